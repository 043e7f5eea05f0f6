"""Requests to a worker and its replies, each checked before anything is made of it."""

import builtins
import sys
from dataclasses import replace
from itertools import count
from typing import Any, NoReturn

from settebello.judge.binding import Refusal
from settebello.judge.boundary.faults import Reporter, StudentFault, failure_for
from settebello.judge.boundary.imports import Imports
from settebello.judge.boundary.link import Link, LinkLost
from settebello.judge.boundary.lookahead import Misprediction
from settebello.judge.model import Cause, Failure, Place
from settebello.judge.worker.console import MAX_OUTPUT_PER_TEST
from settebello.judge.worker.wire import WireError

MAX_KEPT_OUTPUT = 2_000
_MAX_CALLBACK_DEPTH = 20
_BEYOND_CATCHING = (Cause.INPUT, Cause.EXIT, Cause.MEMORY)


def require(value: Any, kind: type = tuple) -> Any:
    """Checked before use, since unpacking or hashing a handle would call the student's code."""
    if type(value) is not kind:
        raise WireError(f"expected {kind.__name__}")
    return value


def named_values(pairs: Any) -> dict[str, Any]:
    return {require(name, str): value for name, value in map(require, require(pairs))}


class Conversation:
    def __init__(self, reporter: Reporter) -> None:
        self.link: Link | None = None
        # Once set, the test has failed, whatever it goes on to catch.
        self.fault: Failure | None = None
        self.output = ""
        self.echo = False
        self.trace = ""
        self.cpu_seconds = 0.0
        self.depth = 0
        self._reporter = reporter
        self._tickets = count(1)
        self._thrown: list[BaseException] = []
        self._imports: Imports

    def restart(self, imports: Imports) -> None:
        self._imports, self.fault, self._thrown, self.depth = imports, None, [], 0
        self.output = ""

    def hang_up(self) -> None:
        if self.link:
            link, self.link = self.link, None
            self.trace = link.close()
            self.cpu_seconds += link.cpu_seconds

    def lose(self, reason: str, place: Place | None = None) -> NoReturn:
        failure = failure_for(reason, place)
        self.hang_up()
        self.fault = replace(failure, place=place or self._reporter.last_place(self.trace))
        raise StudentFault(self.fault)

    def ask(self, request: list[Any], predicted: list[Any], steps: int = 0) -> tuple[Any, Any]:
        """Send a request and serve callbacks until its answer comes: the value, and its wire."""
        ticket, imports = next(self._tickets), self._imports
        while True:
            if self.fault or not self.link:
                raise StudentFault(self.fault or failure_for("crash"))
            imports.prefetched.clear()
            try:
                message = [ticket, predicted, *request, imports.changes()]
                reply = self.link.exchange(message, steps + len(predicted))
            except LinkLost as lost:
                self.lose(lost.args[0])
            status, value, wire = self._decode(reply, ticket)
            if status == "ok":
                return value, wire
            if status == "raised":
                raise value
            if status == "mispredicted":
                raise Misprediction(value)
            request, predicted = self._serve_callback(*value), []

    def _decode(self, reply: Any, ticket: int) -> tuple[str, Any, Any]:
        imports = self._imports
        try:
            echoed, status, wire, changes, classes, output = reply
            if echoed != ticket:
                raise WireError("out of turn")
            if status == "fatal":
                reason, where = wire
                self.lose(reason, where and self._reporter.place(*where))
            if classes:
                imports.learn_classes(classes)
            value = imports.decode(wire) if type(wire) in (list, dict) else wire
            if changes:
                imports.apply(changes)
            if output:
                self._keep(require(output, str)[:MAX_OUTPUT_PER_TEST])
            if status != "ok":
                value = self._interpret(status, value)
        except Exception:
            self.lose("garbled")
        return status, value, wire

    def _interpret(self, status: str, value: Any) -> Any:
        if status == "raised":
            return self._exception(*require(value))
        if status == "mispredicted":
            return require(value, int)
        if status == "callback":
            number, args, pairs = require(value)
            return self._imports.offer(number), require(args), named_values(pairs)
        raise WireError("unknown status")

    def _keep(self, output: str) -> None:
        self.output += output[: MAX_KEPT_OUTPUT - len(self.output)]
        if self.echo:
            sys.stdout.write(output.encode("utf-8", "replace").decode())

    def failure(
        self, kind: Any, text: Any, where: Any, known: Any, own: Any, missing: Any, step: Any
    ) -> Failure:
        if type(kind) is not str and not isinstance(kind, type):
            raise WireError("bad exception")
        where = None if where is None else require(where)
        if where is not None:
            require(where[0], str)
        failure = self._reporter.error(kind, text, where, require(known))
        return replace(failure, missing_name=require(missing, str)[:80])

    def _exception(
        self, kind: Any, text: Any, where: Any, known: Any, own: Any, missing: Any, step: Any
    ) -> Any:
        """The student's exception as a real one, so that `pytest.raises` works on it."""
        attributes = {k: v for k, v in named_values(own).items() if k[:1] != "_"}
        if "from_test" in attributes:
            return self._thrown[require(attributes["from_test"], int)]
        failure = self.failure(kind, text, where, known, own, missing, step)
        if failure.cause in _BEYOND_CATCHING:
            if failure.cause is Cause.MEMORY:
                self.hang_up()
            self.fault = failure
            raise StudentFault(failure)
        error = Exception() if issubclass(kind, BaseExceptionGroup) else kind.__new__(kind)
        error.args = (text,)
        vars(error).update(attributes, student_failure=failure, batch_step=require(step, int))
        return error

    def _encode_result(self, result: Any) -> Any:
        self._imports.start_message()
        try:
            return self._imports.encode(result)
        except Refusal as refusal:  # the student chose the arguments, so the suite is not to blame
            raise TypeError from refusal

    def _serve_callback(self, function: Any, args: Any, kwargs: Any) -> list[Any]:
        if self.depth >= _MAX_CALLBACK_DEPTH:
            self.lose("endless")
        self.depth += 1
        try:
            return ["return", "", [self._encode_result(function(*args, **kwargs))], {}]
        except Exception as error:
            # Only the type crosses: the message may hold an expected value.
            self._thrown.append(error)
            self._imports.start_message()
            names = (c.__name__ for c in type(error).__mro__ if c in vars(builtins).values())
            return ["throw", next(names), [len(self._thrown) - 1], {}]
        except BaseException:
            self.hang_up()  # the worker would wait for this answer for ever
            raise
        finally:
            self.depth -= 1
