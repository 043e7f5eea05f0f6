"""One submission as a test sees it: fresh modules, then requests on its objects."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Protocol

from settebello.judge.limits import LOADING, LOADING_AGAIN, MAX_NOTICES, MAX_SKIPPED, Limits
from settebello.judge.model import Cause, Failure
from settebello.judge.process.launchers import Launcher
from settebello.judge.protocol import (
    FailedStatement,
    Load,
    Loaded,
    Loss,
    Operation,
    Raised,
    RunBatch,
    Setup,
    Skippable,
    Statement,
    Watch,
    Where,
    Wire,
    checked,
    made,
)
from settebello.judge.proxy.batch import Batch, BatchAnswers, refuse_to_look
from settebello.judge.proxy.call_log import CallLog
from settebello.judge.proxy.codec import ProxyCodec
from settebello.judge.proxy.connection import Connection
from settebello.judge.proxy.faults import Reporter, StudentFault, failure_of, top_level_notice
from settebello.judge.proxy.handles import Attribute, Handle, Mirror
from settebello.judge.proxy.mirrors import Mirrors
from settebello.judge.proxy.offers import members_for_worker
from settebello.program.model import Program

_NO_KEYWORDS: dict[str, Wire] = {}
_UNANSWERED = ["error", "non arriva alla fine"]


class Crossings(Protocol):
    """Told of each request that a test makes, with `after_request` called whatever happens."""

    def before_request(self, arguments: Iterable[object]) -> None: ...

    def after_request(self) -> None: ...


class Session:
    def __init__(
        self,
        program: Program,
        launcher: Launcher,
        skipped: Iterable[Statement] = (),
        adapter: Program | None = None,
        data: Mapping[str, bytes] | None = None,
    ) -> None:
        self.load_failure: Failure | None = None
        self.unreadable = False
        self.broken_definitions: dict[str, Failure] = {}
        self.notices: dict[Statement, str] = {}
        # Top-level statements that hang, and those that are merely not worth running again.
        self.skipped = list(skipped)
        self._skippable: set[Statement] = set()
        self.crossings: Crossings | None = None
        self.is_program = False
        # Seconds; see Examination._locate.
        self.dump_stack_after = 0.0
        # What the next worker is told to watch.
        self.watches: list[Watch] = []
        self._program = _behind(adapter, program) if adapter else program
        self._homes = {f"{program.module}.py": program.home or f"{program.module}.py"}
        self._data = {**program.data, **(data or {})}
        self._reporter = Reporter(program, adapter.files if adapter else ())
        self._mirrors = Mirrors(self)
        self._batch: Batch | None = None
        self._codec = ProxyCodec(self._mirrors)
        self.connection = Connection(launcher, self._reporter, self._codec)
        self.log = CallLog(self._codec.classes)

    def begin(self, names: list[str], seed: int, limits: Limits) -> dict[str, object]:
        """Load fresh modules, and return those of `names` that exist."""
        loading = LOADING._replace(wait=limits.wait, short=limits.short)
        while not self.load_failure:
            self.forget_test()
            try:
                found = self._load(names, seed, loading)
            except StudentFault as fault:
                self._skip_statement(fault.failure)
                loading = loading._replace(call=LOADING_AGAIN.call)
            except (Exception, SystemExit) as error:
                if not (failure := failure_of(error)):
                    raise
                self.load_failure = failure
            else:
                self.connection.allow(limits)
                return found
        raise StudentFault(self.load_failure)

    def resume(self, limits: Limits) -> bool:
        """Begin a test that finds the objects of the last one; False if they are lost."""
        if not self.connection.is_sound:
            return False
        self.log, names = CallLog(self._codec.classes), self.log.globals
        self.log.globals = names
        self.connection.begin_test(self._codec)
        self.connection.allow(limits)
        return True

    def forget_test(self) -> None:
        self._codec.undo_changes()
        self._codec, self._batch = ProxyCodec(self._mirrors), None
        self.log = CallLog(self._codec.classes)
        self.connection.begin_test(self._codec)

    @property
    def doubts(self) -> tuple[int, ...]:
        """What the machine could have caused as well as the student: empty if nothing."""
        errors = self._reporter.machine_errors
        return (errors, *self.connection.deaths) if errors or self.connection.deaths else ()

    def close(self) -> None:
        self._codec.undo_changes()
        self.connection.hang_up()

    def _setup(self) -> Setup:
        skipped = [*self.skipped, *self._skippable]
        return Setup(
            self._program.module,
            dict(self._program.files),
            skipped,
            self._homes,
            self._data,
            self.watches,
        )

    def _load(self, names: list[str], seed: int, limits: Limits) -> dict[str, object]:
        self.connection.connect(self._setup)
        self.connection.allow(limits)
        answer, _ = self.connection.ask(Load(names, seed, self.dump_stack_after, self.is_program))
        try:
            loaded = checked(Loaded, answer)
            for fields in loaded.skippable:
                file, line = checked(Skippable, fields)
                self._skippable.add((file, line))
            for fields in loaded.failed:
                statement = checked(FailedStatement, fields)
                failure = self._reporter.error(checked(Raised, statement.raised))
                self._notice(statement.file, statement.line, failure)
                self.broken_definitions[statement.name] = failure
                self.unreadable |= failure.cause is Cause.SYNTAX
            found = dict(zip(loaded.names.split(), loaded.values, strict=True))
        except Exception:
            self.connection.lose(Loss.GARBLED)
        self.log.globals = {v._sb_number: n for n, v in found.items() if isinstance(v, Handle)}
        self._codec.named.update(value for value in found.values() if type(value) is Mirror)
        return found

    def _skip_statement(self, failure: Failure) -> None:
        """A top-level statement hung or killed the worker: load again without it."""
        self.connection.hang_up()
        statement = self._reporter.last_statement(self.connection.trace)
        if not statement or statement in self.skipped or len(self.skipped) >= MAX_SKIPPED:
            self.load_failure = failure
        else:
            self.skipped.append(statement)
            self._notice(*statement, failure)

    def _notice(self, file: str, line: int, failure: Failure) -> None:
        if len(self.notices) < MAX_NOTICES and (place := self._reporter.place(Where(file, line))):
            self.notices.setdefault((file, line), top_level_notice(place, failure, self._program))

    def source_of(self, file: str) -> str | None:
        return self._program.files.get(file)

    def look_up(self, name: str) -> Any:
        """`modulo.nome`, which is not known in advance, but reads as if it had been imported."""
        value = self.request("global", name, ())
        if isinstance(value, Handle | Mirror) and not self.connection.callback_depth:
            self.log.steps.pop()
            if type(value) is Mirror:
                self._codec.named.add(value)
            else:
                self.log.globals[value._sb_number] = name
        return value

    def arrange(self, action: str, *args: object) -> Any:
        """A request that is no part of the test's story."""
        self._codec.start_message()
        operation = Operation("arrange", action, *self._codec.encode_call(args, None))
        return self.connection.ask(operation)[0]

    def read(self, owner: object, name: str) -> Any:
        codec = self._codec
        if not isinstance(owner, Handle) or owner._sb_codec is not codec:
            return self.request("get", name, (owner,))
        number = owner._sb_number
        if name in (attributes := codec.prefetched.get(number, _NO_KEYWORDS)):
            value = wire = attributes[name]
        elif (number, name) in codec.unasked:
            # Once only: a test that waits for it to change must meet the limit on calls.
            value, wire = codec.unasked.pop((number, name))
        else:
            return self.request("get", name, (owner,))
        if not self.connection.callback_depth:
            self.log.steps.append(("get", name, [["o", number]], _NO_KEYWORDS, wire))
        return value

    def request(
        self,
        verb: str,
        name: str,
        args: tuple[object, ...],
        kwargs: Mapping[str, object] | None = None,
    ) -> Any:
        if self._batch:
            return self._batch.add(verb, name, args, kwargs)
        if not (crossings := self.crossings):
            return self._request(verb, name, args, kwargs)
        try:
            crossings.before_request((*args, *kwargs.values()) if kwargs else args)
            return self._request(verb, name, args, kwargs)
        finally:
            crossings.after_request()

    def _request(
        self, verb: str, name: str, args: tuple[object, ...], kwargs: Mapping[str, object] | None
    ) -> Any:
        self._codec.start_message()
        operation = made(Operation, (verb, name, *self._codec.encode_call(args, kwargs)))
        try:
            value, wire = self.connection.ask(operation)
        except BaseException as error:
            failed = (
                ["error", type(error).__name__]
                if isinstance(error, Exception | SystemExit)
                else None
            )
            self.log.steps.append((*operation, failed or _UNANSWERED))
            raise
        if not self.connection.callback_depth:  # what a callback does is the test's own business
            self.log.steps.append((*operation, wire))
        return value

    def request_a(self, kind: type, verb: str, *args: object) -> Any:
        """For operations whose result Python guarantees the type of."""
        if self._batch:
            refuse_to_look()
        value = self.request(verb, "", args)
        if not issubclass(type(value), kind):
            self.connection.lose(Loss.GARBLED)
        return value

    def subclass(self, name: str, bases: Any, namespace: Any, keywords: Any) -> Mirror:
        """A test's subclass of the student's class: its objects live there, its code runs here."""
        mirrored = tuple(base for base in bases if type(base) is Mirror)
        members = tuple(members_for_worker(bases, namespace).items())
        theirs = self.request_a(
            Mirror, "subclass", name, mirrored, tuple(keywords.items()), members
        )
        own = {
            key: member if hasattr(type(member), "__get__") or key[:2] == "__" else Attribute()
            for key, member in namespace.items()
            if key != "__slots__"
        }
        cls = self._mirrors.for_subclass(theirs._sb_index, name, bases, own)
        self._codec.classes[theirs._sb_index] = cls
        return cls

    def batch(self, function: Callable[[Any], object], cases: list[Any]) -> list[Any]:
        if self._batch:
            return [function(case) for case in cases]
        try:
            if self.crossings:
                self.crossings.before_request(cases)
            return self._run_batch(function, cases)
        finally:
            if self.crossings:
                self.crossings.after_request()

    def _run_batch(self, function: Callable[[Any], object], cases: list[Any]) -> list[Any]:
        codec, log = self._codec, self.log
        codec.forget_reads()
        codec.start_message()
        batch = self._batch = Batch(codec.encode_call, first_number=log.promises)
        first, spans, wanted = len(log.steps), [], []
        try:
            for case in cases:
                start = first + len(batch.steps)
                wanted.append(codec.encode(function(case)))
                spans.append(slice(start, first + len(batch.steps)))
        finally:
            self._batch = None
        order = RunBatch(log.promises, batch.steps, ["t", wanted])
        log.add_batch(batch.steps)
        try:
            values, wire = self.connection.ask(order, len(batch.steps))
        except BaseException as error:
            step = vars(error).get("batch_step")
            log.batch_failed(spans, None if step is None else first + step, error)
            raise
        if type(values) is not tuple or len(values) != len(cases):
            self.connection.lose(Loss.GARBLED)
        if self.connection.callback_depth:
            log.unseen.update(range(first, len(log.steps)))
        log.answers.append((order.wanted, wire))
        return BatchAnswers(list(values), log, spans)


def _behind(adapter: Program, program: Program) -> Program:
    """The program is imported as the adapter loads, so that its top-level code is forgiven."""
    entry = f"{adapter.module}.py"
    source = f"import {program.module}\n{adapter.files[entry]}"
    return Program(adapter.module, {**program.files, **adapter.files, entry: source})
