"""One submission as a test sees it: fresh modules, then requests on its objects."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from settebello.judge.boundary.batch import Batch, Results, refuse_to_look
from settebello.judge.boundary.call_log import CallLog
from settebello.judge.boundary.conversation import Conversation, named_values, require
from settebello.judge.boundary.faults import (
    Reporter,
    StudentFault,
    failure_for,
    failure_of,
    top_level_notice,
)
from settebello.judge.boundary.handles import Handle
from settebello.judge.boundary.imports import Imports
from settebello.judge.boundary.link import Link
from settebello.judge.boundary.lookahead import NO_PREDICTION, Lookahead, Misprediction
from settebello.judge.model import Failure
from settebello.judge.process.launchers import Launcher
from settebello.judge.process.watchdog import LOADING, Limits
from settebello.program.model import Program

_MAX_SKIPPED = 12
_MAX_NOTICES = 10
_NO_KEYWORDS: dict[str, Any] = {}
_UNANSWERED = ["error", "non arriva alla fine"]


class Session:
    def __init__(
        self,
        program: Program,
        launcher: Launcher,
        skipped: Iterable[tuple[str, int]] = (),
        adapter: Program | None = None,
    ) -> None:
        self.load_failure: Failure | None = None
        self.broken_definitions: dict[str, Failure] = {}
        self.notices: dict[tuple[str, int], str] = {}
        self.skipped = list(skipped)
        self._demos: set[tuple[str, int]] = set()
        self.protections: list[str] = []
        self.before_crossing: Callable[[], None] | None = None
        # Set by `pytest.raises`: the error must come from the very call that the test means.
        self.expects_error = False
        # Seconds; see Examination._locate.
        self.dump_stack_after = 0.0
        self.lookahead = Lookahead()
        self._program = _behind(adapter, program) if adapter else program
        self._launcher = launcher
        self._reporter = Reporter(program, adapter.files if adapter else ())
        self.conversation = Conversation(self._reporter)
        self._mirrors: dict[Any, type] = {}
        self._batch: Batch | None = None
        self._imports = Imports(self, self._mirrors)
        self.log = CallLog(self._imports.classes)

    def begin(self, names: list[str], seed: int, limits: Limits, predict: bool = False) -> Any:
        """Load fresh modules, and return a dict of those of `names` that exist."""
        loading = LOADING
        while not self.load_failure:
            self._imports.undo_changes()
            self._imports = Imports(self, self._mirrors)
            self.log = CallLog(self._imports.classes)
            self.conversation.restart(self._imports)
            self.lookahead.restart(self._imports, predict)
            self._batch, self.expects_error = None, False
            try:
                found = self._load(names, seed, loading, self.dump_stack_after)
            except StudentFault as fault:
                self._skip_statement(fault.failure)
                loading = replace(LOADING, call=1.0)
            except Exception as error:
                if not (failure := failure_of(error)):
                    raise
                self.load_failure = failure
            else:
                self.allow(limits)
                return found
        raise StudentFault(self.load_failure)

    def allow(self, limits: Limits) -> None:
        assert self.conversation.link is not None
        self.conversation.link.allow(limits)

    def close(self) -> None:
        self._imports.undo_changes()
        self.conversation.hang_up()

    def _load(self, names: list[str], seed: int, limits: Limits, trace_after: float) -> Any:
        conversation = self.conversation
        if conversation.link and conversation.link.condemned:
            conversation.hang_up()
        if conversation.link:
            conversation.link.worker.empty_scratch()
        else:
            files = dict(self._program.files)
            skipped = [*self.skipped, *self._demos]
            setup = {"module": self._program.module, "files": files, "skipped": skipped}
            conversation.link = Link(self._launcher, setup)
            self.protections = conversation.link.worker.protections
        self.allow(limits)
        answer, _ = self._ask(["load", "", [names, seed, trace_after], _NO_KEYWORDS])
        try:
            pairs, problems, demos = require(answer)
            self._demos.update(
                (require(f, str), require(n, int)) for f, n in map(require, require(demos))
            )
            for file, line, name, error in map(require, require(problems)):
                failure = conversation.failure(*require(error))
                self._notice(require(file, str), line, failure)
                self.broken_definitions[require(name, str)] = failure
            found = named_values(pairs)
        except Exception:
            conversation.lose("garbled")
        self.log.globals = {v._sb_number: n for n, v in found.items() if isinstance(v, Handle)}
        return found

    def _skip_statement(self, failure: Failure) -> None:
        """A top-level statement hung or killed the worker: load again without it."""
        self.conversation.hang_up()
        statement = self._reporter.last_statement(self.conversation.trace)
        if not statement or statement in self.skipped or len(self.skipped) >= _MAX_SKIPPED:
            self.load_failure = failure
        else:
            self.skipped.append(statement)
            self._notice(*statement, failure)

    def _notice(self, file: str, line: int, failure: Failure) -> None:
        if len(self.notices) < _MAX_NOTICES and (place := self._reporter.place(file, line)):
            self.notices.setdefault((file, line), top_level_notice(place, failure))

    def read(self, owner: Any, name: str) -> Any:
        if isinstance(owner, Handle) and owner._sb_imports is self._imports:
            attributes = self._imports.prefetched.get(owner._sb_number)
            if attributes and name in attributes:
                value, wires = attributes[name], [["o", owner._sb_number]]
                if not self.conversation.depth:
                    self.log.steps.append(("get", name, wires, _NO_KEYWORDS, value))
                return value
        return self.request("get", name, (owner,))

    def request(self, operation: str, name: str, args: tuple[Any, ...], kwargs: Any = None) -> Any:
        if self._batch:
            return self._batch.add(operation, name, args, kwargs)
        imports, lookahead = self._imports, self.lookahead
        imports.start_message()
        step = [operation, name, *imports.encode_call(args, kwargs)]
        value = NO_PREDICTION
        if lookahead.active and not (self.expects_error or self.conversation.depth):
            value, wire = lookahead.predict(step, args[0] if args else None)
        if value is NO_PREDICTION:
            try:
                value, wire = self._ask(step)
            except BaseException as error:
                self.expects_error = False
                failed = ["error", type(error).__name__]
                self.log.steps.append(
                    [*step, failed if isinstance(error, Exception) else _UNANSWERED]
                )
                raise
            if lookahead.active and args:
                lookahead.learn(operation, name, args[0], value)
        if not self.conversation.depth:  # what a callback does is the test's own business
            step.append(wire)
            self.log.steps.append(step)
        return value

    def request_a(self, kind: type, operation: str, *args: Any) -> Any:
        """For operations whose result Python guarantees the type of."""
        if self._batch:
            refuse_to_look()
        value = self.request(operation, "", args)
        if type(value) is not kind:
            self.conversation.lose("garbled")
        return value

    def confirm_predictions(self) -> None:
        if self.lookahead.waiting and not self.conversation.fault:
            self._imports.start_message()
            self._ask(["nothing", "", [], _NO_KEYWORDS])

    def batch(self, function: Callable[[Any], Any], cases: list[Any]) -> list[Any]:
        if self._batch:
            return [function(case) for case in cases]
        imports, log = self._imports, self.log
        imports.prefetched.clear()
        imports.start_message()
        batch = self._batch = Batch(imports, first_number=log.promises)
        first, spans, wanted = len(log.steps), [], []
        try:
            for case in cases:
                start = first + len(batch.steps)
                wanted.append(imports.encode(function(case)))
                spans.append(slice(start, first + len(batch.steps)))
        finally:
            self._batch = None
        request = ["batch", log.promises, batch.steps, ["t", wanted]]
        log.add_batch(batch.steps)
        try:
            values, wire = self._ask(request, len(batch.steps))
        except BaseException as error:
            self.expects_error = False
            step = vars(error).get("batch_step")
            log.batch_failed(spans, None if step is None else first + step, error)
            raise
        if type(values) is not tuple or len(values) != len(cases):
            self.conversation.lose("garbled")
        if self.conversation.depth:
            log.unseen.update(range(first, len(log.steps)))
        log.answers.append((["t", wanted], wire))
        return Results(list(values), log, spans)

    def _ask(self, request: list[Any], steps: int = 0) -> tuple[Any, Any]:
        if self.before_crossing:
            self.before_crossing()
        lookahead = self.lookahead
        try:
            answer = self.conversation.ask(request, lookahead.take(), steps)
        except Misprediction as wrong:
            lookahead.unlearn(wrong.args[0])
            # Seen only if the worker lied: otherwise the test is now run again.
            self.conversation.fault = failure_for("garbled")
            raise StudentFault(self.conversation.fault) from None
        except Exception:
            lookahead.unconfirmed = []
            raise
        lookahead.unconfirmed = []
        return answer


def _behind(adapter: Program, program: Program) -> Program:
    """The program is imported as the adapter loads, so that its top-level code is forgiven."""
    entry = f"{adapter.module}.py"
    source = f"import {program.module}\n{adapter.files[entry]}"
    return Program(adapter.module, {**program.files, **adapter.files, entry: source})
