"""What a student is told when a test raises: calls, got and expected, never test source."""

import re
from dataclasses import replace
from functools import lru_cache
from pathlib import PurePath
from typing import Any

import pytest

from settebello.judge.examiner.asserts import Mismatch
from settebello.judge.examiner.pytest_internals import errors_not_raised
from settebello.judge.examiner.unittest_cases import EitherWay, NotRaised
from settebello.judge.model import Cause, Check, Failure, Outcome
from settebello.judge.protocol import Wire
from settebello.judge.proxy.batch import BatchAnswers
from settebello.judge.proxy.call_log import CallLog
from settebello.judge.proxy.faults import failure_of
from settebello.judge.proxy.handles import Handle, Mirror
from settebello.judge.worker import values
from settebello.text import shorten

_EXPECTED = {
    "Eq": "{}",
    "Is": "{}",
    "NotEq": "un valore diverso da {}",
    "IsNot": "qualcosa che non sia lo stesso oggetto: {}",
    "Lt": "meno di {}",
    "LtE": "al massimo {}",
    "Gt": "più di {}",
    "GtE": "almeno {}",
    "SameItems": "{}, in qualunque ordine",
    "IsInstance": "un oggetto di tipo {}",
    "NotIsInstance": "un oggetto che non sia di tipo {}",
    "Regex": "un testo che corrisponde a {}",
    "NotRegex": "un testo che non corrisponde a {}",
    "In": "uno tra {}",
    "NotIn": "un valore che non sia in {}",
}
_WRONG = "Il risultato non è quello atteso."
_FORGOT_RETURN = "Un metodo senza return restituisce None: controlla che ci sia in ogni ramo."
_LACKING = re.compile(r"type '([A-Z]\w*)' has no len|'([A-Z]\w*)' object is not (iter|subscript)")
_UNHASHABLE = re.compile(r"unhashable type: '([A-Z]\w*)'")
_SPECIAL = {"len": "__len__", "iter": "__iter__", "subscript": "__getitem__"}
_TAGS = {"list": "l", "dict": "d", "set": "s", "frozenset": "s"}
_MAX_SHOWN_ITEMS = 60
_FOOTPRINT = re.compile(r"([0-9]{1,9}) (\S+) (.+)")
_LONGEST_FOOTPRINT = 400


def outcome_of(
    check: Check, failure: Failure | None, footprints: list[object], effort: int
) -> Outcome:
    texts = (text for text in footprints if type(text) is str and len(text) < _LONGEST_FOOTPRINT)
    read = list(filter(None, map(_read_footprint, texts)))
    ran, blocks = frozenset(r[0] for r in read), frozenset(r[1] for r in read)
    return Outcome(check, failure, ran, blocks, effort)


@lru_cache(maxsize=2048)
def _read_footprint(text: str) -> tuple[str, tuple[str, int]] | None:
    found = _FOOTPRINT.fullmatch(text)
    return (found[2], (found[3], int(found[1]))) if found else None


def failure_from(error: BaseException, log: CallLog, output: str = "") -> Failure:
    failure = failure_of(error) or _test_failure(error, log)
    lines = [] if failure.cause is Cause.UNWRITTEN else log.lines()
    calls, details = tuple(line.text for line in lines), tuple(line.call for line in lines)
    return replace(failure, calls=calls, call_details=details, output=output)


def _test_failure(error: BaseException, log: CallLog) -> Failure:
    if isinstance(error, Mismatch):
        return _mismatch(error, log)
    if isinstance(error, pytest.skip.Exception | pytest.xfail.Exception):
        return Failure(Cause.SKIPPED, "La prova è stata saltata, quindi non dà punti.")
    if isinstance(error, pytest.fail.Exception | NotRaised):
        names = error.names if isinstance(error, NotRaised) else errors_not_raised(error)
        if names is None:
            return Failure(Cause.WRONG, shorten(str(error), 400))
        message = "Qui serve un errore (raise), invece l'operazione è stata accettata."
        return Failure(Cause.WRONG, message, got="nessun errore", expected=" o ".join(names))
    if isinstance(error, AssertionError):
        return Failure(Cause.WRONG, _WRONG)
    if isinstance(error, FileNotFoundError) and error.filename:
        name = shorten(PurePath(str(error.filename)).name, 80)
        return Failure(Cause.WRONG, f"Non trovo il file «{name}»: va scritto, con questo nome.")
    if isinstance(error, StopIteration | EOFError) and any(s[1] == "input" for s in log.steps):
        return Failure(Cause.WRONG, "Il codice chiama input() più volte di quante ne servono.")
    # The test itself tripped over what it was given. Python's message could quote the test.
    message = "Il risultato non ha la forma che il testo chiede: controlla tipo e contenuto."
    method = ""
    if "NoneType" in str(error):
        message += f" {_FORGOT_RETURN}"
    elif "BoundMethod" in str(error):
        message += " Un attributo, che si legge senza parentesi, è stato scritto come metodo."
    elif lacking := _LACKING.search(str(error)):
        owner, method = lacking[1] or lacking[2], _SPECIAL[lacking[3] or "len"]
        message += f" A {owner} manca il metodo speciale {method}."
    elif unhashable := _UNHASHABLE.search(str(error)):
        method = "__hash__"
        message += f" {unhashable[1]} ha __eq__ ma non __hash__: non può stare in un set o dict."
    elif "not callable" in str(error):
        message += " Un metodo, che si chiama con le parentesi, è stato scritto come attributo."
    return Failure(Cause.WRONG, message, error_type=type(error).__name__, missing_name=method)


def _mismatch(error: Mismatch, log: CallLog) -> Failure:
    got, expected, operator = error.got, error.expected, error.operator
    if type(error) is EitherWay and _was_answered(expected, log) and not _was_answered(got, log):
        got, expected = expected, got
    if isinstance(expected, re.Pattern):
        expected = expected.pattern
    if operator == "Eq" and type(got) is BatchAnswers and type(expected) is list:
        got, expected = _first_difference(got, expected)
    if operator in ("In", "NotIn") and type(expected) is str:
        # `"K" in str(carta)`: here the text on the right is what was got.
        got, expected = expected, got
        pattern = "un testo che contiene {}" if operator == "In" else "un testo che non contiene {}"
    else:
        pattern = _EXPECTED.get(operator, "{}")
    shown_got = log.show(_wire(got))
    if operator == "Between":
        shown_expected = "tra {} e {}".format(*(log.show(_wire(bound)) for bound in expected))
    else:
        shown_expected = pattern.format(log.show(_wire(expected)))
    context = shorten(error.context, 400) if type(error.context) is str else ""
    message = _sentence(context) if context else _WRONG
    if got is None:
        message += f" {_FORGOT_RETURN}"
    elif isinstance(got, Handle) and type(got).__name__ == "method":
        message += " È un metodo, non il suo risultato: mancano le parentesi () per chiamarlo."
    elif shown_got == shown_expected and operator in ("Eq", "Is"):
        message += " I due valori si scrivono allo stesso modo, ma sono oggetti diversi."
    return Failure(Cause.WRONG, message, got=shown_got, expected=shown_expected)


def _was_answered(value: object, log: CallLog) -> bool:
    """Whether it reads as the last thing that the student's code returned."""
    steps = map(log.entry, range(len(log.steps))[log.shown or slice(None)][-20:])
    answers = [step.result for step in steps if step.verb not in ("repr", "plain", "eq")]
    return bool(answers) and log.show(answers[-1]) == log.show(_wire(value))


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def _first_difference(got: BatchAnswers, expected: list[Any]) -> tuple[Any, Any]:
    for index, pair in enumerate(zip(list.__iter__(got), expected, strict=False)):
        if _wire(pair[0]) != _wire(pair[1]):
            got.look_at(index)
            return pair
    return got, expected


def _wire(value: object, depth: int = 0) -> Wire:
    """A value in the call log's notation, got without running any student code."""
    if value is None or type(value) in (bool, int, float, str):
        return value
    if isinstance(value, Handle) and not value._sb_data:
        return ["o", value._sb_number, value._sb_index, {}]
    if type(value) is Mirror or isinstance(value, type):
        return ["text", value.__name__]
    if name := values.kind_of(value):
        return ["v", name, [_wire(field, depth) for field in values.fields_of(name, value)]]
    if (kind := values.data_base(type(value))) in (int, float, str):
        return kind.__getnewargs__(value)[0]
    if kind and depth < 4 and kind is not bytes:
        flat = values.items_of(kind, value)
        items = [_wire(item, depth + 1) for item in flat[:_MAX_SHOWN_ITEMS]]
        items += [None] * (len(flat) - len(items))
        if kind is tuple:
            return ["t", items]
        if kind.__name__ in _TAGS:
            return [_TAGS[kind.__name__], 0, items]
        return ["m", 0, kind.__name__, None, items]
    if type(value).__name__.startswith("Approx") or type(value) is bytes:
        return ["text", repr(value)]
    return ["text", "un metodo" if callable(value) else "…"]
