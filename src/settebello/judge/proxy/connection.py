"""One worker at a time, under its watchdog: requests out, and replies in, each one checked."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NoReturn

from settebello.judge.limits import (
    LOADING,
    MAX_BYTES_PER_TEST,
    MAX_CALLBACK_DEPTH,
    MAX_FOOTPRINTS,
    MAX_HEARD_OUTPUT,
    MAX_KEPT_OUTPUT,
    SECONDS_PER_BATCH_STEP,
    Limits,
)
from settebello.judge.model import Cause, Failure, JudgeFault, Place
from settebello.judge.process.health import KILLED, fault_from, require_writable_disk, was_killed
from settebello.judge.process.launchers import Launcher, Worker
from settebello.judge.process.running import Running, last_note
from settebello.judge.process.watchdog import PendingRequest, Watchdog
from settebello.judge.protocol import (
    CALLBACK,
    GAVE_UP,
    OK,
    RAISED,
    STOPPED,
    WEBASSEMBLY,
    Callback,
    CallbackRaised,
    CallbackReturned,
    GaveUp,
    Loss,
    MessageTooLong,
    Order,
    Raised,
    Reply,
    Setup,
    Site,
    Where,
    Wire,
    WireError,
    checked,
    flattened,
    named_values,
)
from settebello.judge.proxy.codec import ProxyCodec
from settebello.judge.proxy.faults import Reporter, StudentFault, failure_for, failure_of
from settebello.judge.refusal import Refusal
from settebello.judge.worker.wire import SCALARS

_BEYOND_CATCHING = (Cause.INPUT, Cause.EXIT, Cause.MEMORY)


class Connection:
    def __init__(self, launcher: Launcher, reporter: Reporter, codec: ProxyCodec) -> None:
        self.protections: list[str] = []
        # A test may listen to what is printed, and catch `sys.exit`: both happen here too.
        self.echo = False
        # Of the workers that have ended: the last one's trace, and the CPU time of them all.
        self.trace = ""
        self._cpu_of_ended = 0.0
        self._waited = 0.0
        # What has used up a full limit; or the functions on the stack, when no one place has.
        self.overruns: list[Site] = []
        self.stalls: list[list[str]] = []
        # Once set, nothing learnt through this connection counts, whatever a test has caught.
        self.breakdown: JudgeFault | None = None
        # The requests during which a worker died or spoke nonsense.
        self.deaths: list[int] = []
        self._ticket = 0
        self._launcher = launcher
        self._reporter = reporter
        self._worker: Worker | None = None
        self._watchdog: Watchdog
        self._limits = LOADING
        self._calls_left = 0
        self._cpu_at_start = 0.0
        self.begin_test(codec)

    @property
    def cpu_seconds(self) -> float:
        # A worker that has gone reads as idle.
        living = max(self._cpu_at_start, self._worker.meter.cpu_seconds()) if self._worker else 0
        return self._cpu_of_ended + living

    @property
    def waited_seconds(self) -> float:
        return self._waited + (self._watchdog.waited if self._worker else 0)

    def begin_test(self, codec: ProxyCodec) -> None:
        self._codec = codec
        # Once set, the test has failed, whatever it goes on to catch.
        self.fault: Failure | None = None
        # Whether the clock, and not the code, chose the call at which the test stopped.
        self.cut_short = False
        self.output = ""
        self.footprints: list[object] = []
        self.callback_depth = 0
        # What the test's own functions raised when the student's code called them.
        self.thrown: list[BaseException] = []

    @property
    def is_sound(self) -> bool:
        return bool(self._worker and not self.fault and not self._watchdog.verdict)

    def connect(self, setup: Callable[[], Setup]) -> None:
        """Keep the worker if it is sound, or start another."""
        if self._worker and self._watchdog.verdict:  # it fired just as the last call returned
            self.hang_up()
        if self._worker:
            self._worker.empty_scratch()
            return
        worker = self._launcher.start()
        worker.channel.send_request(tuple(setup()))
        self._worker, self._watchdog, self._cpu_at_start = worker, Watchdog(worker), 0.0
        self.protections = worker.protections

    def allow(self, limits: Limits) -> None:
        assert self._worker is not None
        self._limits, self._calls_left = limits, limits.calls
        self._worker.channel.bytes_received = 0
        self._cpu_at_start = self._worker.meter.cpu_seconds()
        self._waited = self.waited_seconds
        self._watchdog.begin_test(self._cpu_at_start)

    def hang_up(self) -> None:
        if self._worker:
            self._watchdog.stop()
            self._cpu_of_ended, self._waited = self.cpu_seconds, self.waited_seconds
            worker, self._worker = self._worker, None
            try:
                self.trace = worker.close()
            except Exception as error:
                self._break_down(error)

    def review(self, *, failed: bool) -> None:
        """After a test or a call: raises JudgeFault unless what happened is the student's doing."""
        if self.breakdown:
            raise self.breakdown
        if self._worker and self._worker.wrote_too_much():
            with suppress(StudentFault):
                self.lose(Loss.DISK)
        elif failed:
            require_writable_disk()  # the student's code may have caught a failed write

    def _break_down(self, error: Exception) -> NoReturn:
        self.breakdown = self.breakdown or fault_from(error)
        raise self.breakdown from None

    def lose(self, loss: Loss, place: Place | None = None) -> NoReturn:
        if self.breakdown:
            raise self.breakdown
        if self._worker and self._worker.wrote_too_much():
            loss = Loss.DISK
        if loss in (Loss.CRASH, Loss.GARBLED):
            self.deaths.append(self._ticket)
        overrun = self._watchdog.overrun if self._worker else None
        self.hang_up()
        self.cut_short = loss in (Loss.SLOW, Loss.DISK, Loss.WAITED)
        self._note_overrun(loss, overrun)
        if overrun and overrun.loop and loss is not Loss.BLOCKED:
            place = self._reporter.known_place(Where(overrun.file, overrun.line, overrun.function))
        if self.cut_short:
            place = None
        elif loss in (Loss.TIME, Loss.AGAIN, Loss.MEMORY):
            place = place or self._reporter.endless_place(self.trace)
        else:
            place = place or self._reporter.last_place(self.trace)
        self._fail(loss, place)

    def _note_overrun(self, loss: Loss, overrun: Running | None = None) -> None:
        if loss in (Loss.MEMORY, Loss.ENDLESS):  # only the outermost has surely seen it all
            self.overruns += [run.site for run in last_note(self.trace).running[:1]]
        elif overrun:
            self.overruns.append(overrun.site)
        elif loss in (Loss.TIME, Loss.BLOCKED):
            self.stalls.append(self._reporter.last_functions(self.trace))

    def _fail(self, loss: Loss, place: Place | None) -> NoReturn:
        self.fault = failure_for(loss, place)
        raise StudentFault(self.fault)

    def ask(self, order: Order, steps: int = 0) -> tuple[Any, Wire]:
        """Send an order and serve callbacks until its answer comes: the value, and its wire."""
        try:
            return self._ask(order, steps)
        except Exception as error:
            ours = not failure_of(error) and not any(error is thrown for thrown in self.thrown)
            # These two come of an answer that is too large or deep for a test to hand back.
            if ours and not isinstance(error, WireError | RecursionError):
                self._break_down(error)
            raise

    def _ask(self, order: Order, steps: int) -> tuple[Any, Wire]:
        ticket = self._ticket = self._ticket + 1
        while True:
            answer = self._exchange(ticket, order, steps)
            try:
                reply = checked(Reply, answer)
                value = self._take_in(reply, ticket)
                if reply.status == OK:
                    return value, reply.value
                if reply.status == RAISED:
                    error = self._exception(checked(Raised, value))
                elif reply.status == CALLBACK:
                    number, args, pairs = checked(Callback, value)
                    function, kwargs = self._codec.offers.callback(number), named_values(pairs)
                else:
                    raise WireError("unknown status")
            except (OSError, MemoryError):
                raise
            except Exception:
                self.lose(Loss.GARBLED)
            if reply.status == RAISED:
                raise error
            order = self._serve_callback(function, args, kwargs)

    def _exchange(self, ticket: int, order: Order, steps: int) -> object:
        if self.fault or not self._worker:
            raise StudentFault(self.fault or failure_for(Loss.CRASH))
        worker, watchdog, limits = self._worker, self._watchdog, self._limits
        channel = worker.channel
        self._calls_left -= 1
        if self._calls_left < 0:
            self.lose(Loss.ENDLESS)
        if channel.bytes_received > MAX_BYTES_PER_TEST:
            self.lose(Loss.SIZE)
        self._codec.forget_reads()
        request = flattened(ticket, order, self._codec.changes())
        seconds = limits.call + steps * SECONDS_PER_BATCH_STEP
        watchdog.call = PendingRequest(seconds, self._cpu_at_start + limits.test, limits)
        try:
            channel.send_request(request)
            reply = channel.receive_reply()
            if not watchdog.verdict:
                return reply
            loss: Loss = Loss.SLOW if watchdog.verdict is Loss.TIME else watchdog.verdict
        except (EOFError, OSError):
            loss = watchdog.verdict or Loss.CRASH
            # Such a worker can signal no process, not even itself.
            cannot_signal = "seccomp" in self.protections or WEBASSEMBLY in self.protections
            if loss is Loss.CRASH and cannot_signal and was_killed(worker.pid):
                raise JudgeFault(KILLED) from None
        except MessageTooLong:
            loss = Loss.SIZE
        except WireError:
            loss = Loss.GARBLED
        finally:
            watchdog.call = None
        self.lose(loss)

    def _take_in(self, reply: Reply, ticket: int) -> object:
        """Learn all that a reply tells, and return its value."""
        if reply.ticket != ticket:
            raise WireError("out of turn")
        if reply.status in (GAVE_UP, STOPPED):
            loss, where = checked(GaveUp, reply.value)
            place = None if where is None else self._reporter.place(checked(Where, where))
            if reply.status == GAVE_UP:
                self.lose(Loss(loss), place)
            self.footprints += reply.footprints[: MAX_FOOTPRINTS - len(self.footprints)]
            self._fail(Loss(loss), place)
        if reply.classes:
            self._codec.learn_classes(reply.classes)
        value = reply.value if type(reply.value) in SCALARS else self._codec.decode(reply.value)
        if reply.changes:
            self._codec.apply(reply.changes)
        if reply.footprints:
            self.footprints += reply.footprints[: MAX_FOOTPRINTS - len(self.footprints)]
        if reply.output:
            self._keep(reply.output[:MAX_HEARD_OUTPUT])
        return value

    def _keep(self, output: str) -> None:
        self.output += output[: MAX_KEPT_OUTPUT - len(self.output)]
        if self.echo:
            sys.stdout.write(output.encode("utf-8", "replace").decode())

    def _exception(self, raised: Raised) -> BaseException:
        """The student's exception as a real one, so that `pytest.raises` works on it."""
        error = raised.error
        if any(error is thrown for thrown in self.thrown):
            assert isinstance(error, BaseException)
            return error
        failure = self._reporter.error(raised)
        if failure.cause in _BEYOND_CATCHING and not (self.echo and type(error) is SystemExit):
            if failure.cause is Cause.MEMORY:
                self.hang_up()
                self._note_overrun(Loss.MEMORY)
            self.fault = failure
            raise StudentFault(failure)
        assert isinstance(error, BaseException)
        vars(error).update(student_failure=failure, batch_step=raised.batch_step)
        return error

    def _serve_callback(
        self, function: Callable[..., object], args: tuple[object, ...], kwargs: dict[str, object]
    ) -> CallbackReturned | CallbackRaised:
        if self.callback_depth >= MAX_CALLBACK_DEPTH:
            self.lose(Loss.ENDLESS)
        self.callback_depth += 1
        try:
            return CallbackReturned(self._encode_result(function(*args, **kwargs)))
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            self.thrown.append(error)
            return CallbackRaised(self._encode_result(error))
        except BaseException:
            self.hang_up()  # the worker would wait for this answer for ever
            raise
        finally:
            self.callback_depth -= 1

    def _encode_result(self, result: object) -> Wire:
        self._codec.start_message()
        try:
            return self._codec.encode(result)
        except Refusal as refusal:  # the student chose the arguments, so the suite is not to blame
            raise TypeError from refusal
