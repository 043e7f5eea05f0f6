"""What a test arranges around the student's code: patches, listeners, files and the environment.

Before each request the worker is told what has changed; after it, its files come back.
"""

import builtins
import io
import os
import re
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from types import CodeType
from typing import Any

from settebello.exercises.model import Suite
from settebello.judge.examiner import fence
from settebello.judge.examiner.desk import Desk
from settebello.judge.examiner.patches import ABSENT, Patches, Target, put
from settebello.judge.examiner.pickles import serve_pickles
from settebello.judge.examiner.plain_suites import only_calls
from settebello.judge.protocol import Loss, WireError
from settebello.judge.proxy.faults import StudentFault, failure_of, missing_name
from settebello.judge.proxy.session import Session
from settebello.judge.refusal import Refusal


class Surroundings:
    """Also the student's module as a Namespace, and the Runner of whole programs."""

    session: Session

    def __init__(self, desk: Desk, suite: Suite) -> None:
        text = "\n".join(suite.files.values())
        self.desk = desk
        self.patches = Patches(text)
        self.main_file = f"{suite.module}.py"
        self._names_the_file = self.main_file in text or f"{suite.module}.__file__" in text
        self.in_test = False
        self.crash: BaseException | None = None
        self.reads_logs = bool(re.search(r"\b(caplog|assertLogs|assertNoLogs)\b", text))
        self._reads_environment = bool(re.search(r"\b(environ|setenv|delenv|env)\b", text))
        self._watches_requests = (
            desk.is_shared or self.reads_logs or self._reads_environment or not only_calls(suite)
        )
        self._environment = dict(os.environ)
        self._screen = sys.stdout, sys.stderr
        self._depth = 0
        # A test's threads take turns, since the worker serves one request at a time.
        # Between tests the turn is ours, so one that outlives its test waits.
        self._turn = threading.RLock()
        self._turn.acquire()
        self._is_fenced = False
        self._lifted: dict[Target, Any] = {}
        self._filters: object = None
        self._listening = self._warned = self._logging = False
        self._standing: dict[Target, Any] = {}
        self._forget_what_was_told()
        if "pickle" in text:
            serve_pickles(lambda: self.in_test, partial(self._arrange, "pickle"))

    def attend(self, session: Session) -> None:
        self.session, session.crossings = session, self if self._watches_requests else None

    def settle(self, *, has_fixtures: bool) -> None:
        """Once the suite is collected."""
        self._watches_requests |= has_fixtures
        self._standing = self.patches.lift_standing()
        self._screen = sys.stdout, sys.stderr
        self.desk.put_away_suite()

    def tidy(self) -> None:
        """Before fresh modules."""
        self.patches.forget()
        sys.stdout, sys.stderr = self._screen
        self._forget_what_was_told()
        self._lifted = dict(self._standing)
        if self.desk.is_shared:
            vars(tempfile)["_name_sequence"] = map(str, count(1))  # a failure shows these names
            self.desk.tidy()

    @contextmanager
    def testing(self) -> Iterator[None]:
        usual, tempfile.tempdir = tempfile.tempdir, str(self.desk.temporary)
        self.in_test, self.crash, self._filters = True, None, warnings.filters
        if self.desk.is_shared:
            self._put_up_fence()
        self._restore()
        interval = sys.getswitchinterval()
        self._turn.release()
        try:
            yield
        finally:
            self._turn.acquire()
            sys.setswitchinterval(interval)
            self._lifted = self.patches.lift()  # a fixture of wider scope may still hold some
            self.in_test, tempfile.tempdir = False, usual

    def explained(self, error: BaseException) -> BaseException:
        """What lies behind a test's error, where that says more."""
        crash, self.crash = self.crash, None
        if isinstance(error, FileNotFoundError) and self._is_the_program(error):
            refusal = Refusal(
                f"il file {self.main_file} non è accanto alle prove, che non possono leggerlo",
                "eseguilo con runpy.run_path, o leggilo con inspect.getsource",
            )
            return refusal.with_traceback(error.__traceback__)
        is_a_check = isinstance(error, AssertionError | subprocess.CalledProcessError)
        return crash if crash and is_a_check else error

    def _is_the_program(self, error: OSError) -> bool:
        """Not if the student's code chose the name, to stop everyone's marking."""
        is_named = os.path.basename(str(error.filename)) == self.main_file
        thrown = self.session.connection.thrown
        return is_named and self._names_the_file and not failure_of(error) and error not in thrown

    def before_request(self, arguments: Iterable[object]) -> None:
        self._turn.acquire()
        self._depth += 1
        if self._depth == 1 and self.in_test:
            self._lifted = self.patches.lift()
            if self._lifted or self._told:
                self._tell_patches()
            if not self._listening and (sys.stdout, sys.stderr) != self._screen:
                self._listening = True
                self.session.arrange("listen", lambda text: sys.stderr.write(text))
            if not self._warned and warnings.filters is not self._filters:
                self._warned = True
                self.session.arrange("pass_on_warnings", _warn)
            if self.reads_logs and not self._logging:
                self._logging = True
                self.session.arrange("pass_on_logs", _log)
            if self._reads_environment:
                self._tell_environment()
            if self.desk.is_shared:
                self._send_files(arguments)

    def after_request(self) -> None:
        try:
            if self._depth == 1 and self._is_sharing and self.session.connection.is_sound:
                self._fetch_files()
        finally:
            self._depth -= 1
            if self._lifted and not self._depth and self.in_test:
                self._restore()
            self._turn.release()

    def get(self, name: str) -> Any:
        return self.session.look_up(name)

    def set(self, name: str, value: object) -> None:
        self._put_up_fence()
        self._arrange("set_global", name, value)

    def delete(self, name: str) -> None:
        self._arrange("delete_global", name)

    def everything(self) -> dict[str, Any]:
        names = self._arrange("globals")
        if type(names) is not dict:
            self.session.connection.lose(Loss.GARBLED)
        return names

    def run_again(self) -> None:
        self._run(self.main_file, self.main_file.removesuffix(".py"), True, None)

    def run(self, file: str, name: str, given: dict[str, Any] | None) -> Any:
        return self._run(file, name, False, given)

    def source(self) -> str:
        return self.session.source_of(self.main_file) or ""

    def evaluate(self, mode: str, source: object, *names: object) -> Any:
        """`eval` and `exec` in a test: the text may be the student's, as in `eval(repr(x))`."""
        if type(source) is CodeType:
            raise Refusal(f"in una prova {mode} accetta solo un testo", "usa runpy.run_path")
        if type(source) is not str:
            raise TypeError(type(source).__name__)
        given = [each for each in names if each is not None][-1:]
        self.session.log.steps.append(("function", mode, [source], {}, None))
        return self._arrange("evaluate", mode, source, *given)

    def _run(self, file: str, name: str, is_import: bool, given: object) -> Any:
        if self.session.source_of(file) is None:
            raise StudentFault(missing_name(file, None))
        words = [word for word in sys.argv[1:] if type(word) is str] if self._has_argv() else []
        shown = {"tastiera": _yet_to_read(sys.stdin)} if type(sys.stdin) is io.StringIO else {}
        self.session.log.steps.append(("function", "esegui", [file, *words], shown, None))
        return self._arrange("run", file, name, is_import, given)

    def _has_argv(self) -> bool:
        return sys.argv is not self.patches.argv

    def _arrange(self, action: str, *arguments: object) -> Any:
        try:
            self.before_request(arguments)
            return self.session.arrange(action, *arguments)
        finally:
            self.after_request()

    def _forget_what_was_told(self) -> None:
        self._told: dict[Target, Any] = {}
        self._told_environment = self._environment
        self._listening = self._warned = self._logging = False
        self._is_sharing = False
        self._lifted = {}

    def _restore(self) -> None:
        while self._lifted:
            (owner, name), value = self._lifted.popitem()
            put(owner, name, value)

    def _tell_patches(self) -> None:
        self._put_up_fence()
        told, self._told = self._told, {k: v for k, v in self._lifted.items() if v is not ABSENT}
        for target in [*self._told, *(told.keys() - self._told)]:
            value = self._told.get(target, ABSENT)
            if value is not told.get(target, ABSENT):
                if target == (builtins, "input") and value is not ABSENT:
                    value = self._logged(value)
                address = self.patches.address(target) or ()
                self.session.arrange("patch", *address, *([] if value is ABSENT else [value]))

    def _logged(self, ask: Callable[..., object]) -> Callable[..., object]:
        """A failure shows what was typed."""

        def input(*prompt: object) -> object:
            if type(answer := ask(*prompt)) is str:
                shown = [text for text in prompt if type(text) is str]
                self.session.log.steps.append(("function", "input", shown, {}, answer))
            return answer

        return input

    def _tell_environment(self) -> None:
        told, now = self._told_environment, dict(os.environ)
        self._told_environment = now
        for name in sorted(told.keys() | now.keys()):
            if told.get(name) != now.get(name):
                is_the_teachers = now.get(name) == self._environment.get(name)
                self.session.arrange(
                    "set_variable", name, None if is_the_teachers else now.get(name)
                )

    def _send_files(self, arguments: Iterable[object]) -> None:
        self.desk.hand_over([*arguments, *sys.argv, *self._lifted.get((sys, "argv"), ())])
        changes, cwd = self.desk.changes(), self.desk.cwd()
        if cwd is None:
            raise Refusal("la prova è uscita dalla sua cartella", "usa monkeypatch.chdir(tmp_path)")
        if changes or cwd != "." or not self._is_sharing:
            spellings = str(self.desk.path), self.desk.path.as_posix()
            self._is_sharing = True
            self.session.arrange("share_folder", spellings, tuple(changes), cwd)

    def _fetch_files(self) -> None:
        try:
            self.desk.take_in(self.session.arrange("folder_changes"))
        except WireError:
            self.session.connection.lose(Loss.SIZE)

    def _put_up_fence(self) -> None:
        if not self._is_fenced:
            self._is_fenced = True
            fence.put_up(self.desk, lambda: self.in_test, self._is_called_back)

    def _is_called_back(self) -> bool:
        connection = self.session.connection
        return connection.callback_depth >= self._depth > 0 and connection.is_sound


def _yet_to_read(keyboard: io.StringIO) -> str:
    return keyboard.getvalue()[keyboard.tell() :]


def _warn(kind: object, text: str) -> None:
    if isinstance(kind, type) and issubclass(kind, Warning):
        warning = kind.__new__(kind)
        warning.args = (str(text),)
        warnings.warn(warning, stacklevel=1)


def _log(name: str, level: int, text: str, trace: str, has_level: bool) -> None:
    """A level that the student gave a logger holds, unless the test has given it another."""
    import logging

    logger = logging.getLogger(str(name))
    if logger.isEnabledFor(int(level)) or (has_level and not logger.level):
        record = logger.makeRecord(logger.name, int(level), "", 0, str(text), (), None)
        record.exc_text = str(trace) or None
        logger.handle(record)
