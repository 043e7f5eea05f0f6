"""A death or a system error is the student's only if it comes again on a sound machine."""

from contextlib import closing

from settebello.judge.limits import ATTEMPT_PAUSES, LOADING
from settebello.judge.model import JudgeFault
from settebello.judge.process.health import KILLED, require_full_allowance, require_writable_disk
from settebello.judge.process.launchers import Launcher
from settebello.judge.proxy.faults import StudentFault
from settebello.judge.proxy.session import Session
from settebello.program.model import Program

_CONTROL = Program.from_source("controllo", "UNO = 1\ndef uno(): return UNO")


class Confirmation:
    """For the repeats of one piece of work."""

    def __init__(self) -> None:
        self._seen: list[tuple[int, ...]] = []

    def stands(self, session: Session, launcher: Launcher) -> bool:
        """False asks for a repeat. `launcher` must have no worker running."""
        if session.doubts or session.load_failure:
            _require_right_work_to_run(launcher)
        if not session.doubts:
            return True
        if session.doubts[0]:
            require_full_allowance()
        if session.doubts in self._seen:
            return True
        self._seen.append(session.doubts)
        if len(self._seen) < len(ATTEMPT_PAUSES):
            return False
        # It fails each time, at another point. Only under seccomp is a kill ruled out.
        if "seccomp" in session.connection.protections:
            return True
        raise JudgeFault(KILLED)


def _require_right_work_to_run(launcher: Launcher) -> None:
    with closing(Session(_CONTROL, launcher)) as control:
        try:
            control.begin([], 0, LOADING)
            control.request("function", "uno", ())
        except StudentFault as fault:
            require_writable_disk()
            why = fault.failure.error_text or fault.failure.message
            raise JudgeFault(f"Qui non gira nemmeno un programma giusto: {why}") from None
