"""Fuzzing the decoder: whatever a worker says, the trusted side gets a value or a fault."""

import json
import os
import pickle
from contextlib import closing, suppress
from dataclasses import asdict
from types import SimpleNamespace
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from settebello.judge import StudentFault
from settebello.judge.examiner.verdicts import failure_from
from settebello.judge.limits import MAX_DIGITS, MAX_ITEMS, MAX_KEYS, MAX_NAME_LENGTH, Limits
from settebello.judge.protocol import WireError
from settebello.judge.proxy.faults import failure_of
from settebello.judge.proxy.session import Session
from settebello.judge.worker.channel import Channel
from settebello.judge.worker.values import MUTABLE, VALUE_MODULES
from support.judging import program_of

LIMITS = Limits(1, 1, 100)
SCALARS = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-2, 5),
    st.floats(),
    st.sampled_from(["", "lavoro.py", "input", "exit", "ValueError", "SystemExit", "__class__"]),
    st.text(max_size=3),
)
TAGS = st.sampled_from([*"tflsdrbockpveim", "constant", "zone", "error"])
# A sound value of each kind that crosses by its fields.
FIELDS = {
    "complex": [1.0, 2.0],
    "range": [0, 5, 1],
    "slice": [None, 5, None],
    "date": [2024, 2, 29],
    "time": [1, 2, 3, 4, None, 0],
    "datetime": [2024, 2, 29, 1, 2, 3, 4, None, 0],
    "timedelta": [1, 2, 3],
    "timezone": [["v", "timedelta", [0, 3600, 0]], "A"],
    "ZoneInfo": ["UTC"],
    "Decimal": ["1.5"],
    "Fraction": [1, 3],
    "UUID": ["0" * 32],
    "Path": ["a/b"],
    "PurePosixPath": ["a/b"],
    "PureWindowsPath": ["C:/a"],
}
EXTREMES = st.sampled_from([10**3000, -(10**30), "1e999999999", "sNaN", "../x", "Europe", "\0"])


@st.composite
def library_values(draw, inner):
    name = draw(st.sampled_from(sorted(FIELDS)))
    fields = list(FIELDS[name])
    if draw(st.booleans()):
        fields[draw(st.integers(0, len(fields) - 1))] = draw(EXTREMES | inner)
    return "v", name, fields


def tuples(*fields):
    return st.tuples(st.just("t"), st.tuples(*fields))


def errors(inner):
    pairs = tuples(tuples(st.sampled_from(["errno", "args", "__class__", "batch_step"]), inner))
    state = tuples(st.just(""), tuples(inner), pairs, *[st.none() | inner] * 2, st.booleans())
    kind = st.tuples(st.just("c"), st.integers(0, 3))
    return st.tuples(st.just("e"), st.integers(0, 3), kind, state | inner)


def nest(inner):
    items, numbers = st.lists(inner, max_size=6), st.integers(0, 3)
    return st.one_of(
        st.tuples(st.sampled_from("tf"), items),
        st.tuples(st.sampled_from("lsd"), numbers, items),
        st.tuples(st.just("m"), numbers, st.sampled_from(sorted(MUTABLE)), inner, items),
        st.tuples(st.sampled_from("rck"), numbers),
        st.tuples(st.just("o"), numbers, numbers, st.dictionaries(st.text(max_size=2), inner)),
        st.tuples(st.just("o"), numbers, numbers, st.just({}), SCALARS, inner),
        st.tuples(st.just("="), numbers),
        st.tuples(st.just("a"), numbers, SCALARS, inner),
        library_values(inner),
        errors(inner),
        st.builds(lambda tag, rest: [tag, *rest], TAGS, items),
        items,
    )


VALUES = st.recursive(SCALARS, nest, max_leaves=10)
NAMES = st.sampled_from(
    [
        *(("builtins", name) for name in ("ValueError", "KeyboardInterrupt", "ExceptionGroup")),
        *(("builtins", name) for name in ("OSError", "int", "dict", "tuple", "type")),
        *(("enum", "IntEnum"), ("abc", "ABC"), ("collections", "deque"), ("os", "system")),
        *(("lavoro", name) for name in ("A", "mro", "\0")),
    ]
)
MEMBERS = st.sampled_from(["", "mro _sb_data", "__len__ __eq__ __class__ __hash__=None _abc_impl"])
CLASSES = st.lists(st.tuples(NAMES, st.booleans(), MEMBERS, MEMBERS), max_size=4).map(
    lambda classes: [
        (number, name, module, [*range(number)] * derives, methods, others)
        for number, ((module, name), derives, methods, others) in enumerate(classes)
    ]
)
PLACES = st.none() | tuples(st.just("lavoro.py"), *[SCALARS] * 3)
ERRORS = tuples(
    errors(SCALARS) | VALUES,
    st.just("") | SCALARS,
    PLACES,
    st.just(["t", []]) | VALUES,
    st.just("") | SCALARS,
    st.just(0),
)
REPLIES = st.tuples(
    st.sampled_from(["ok", "ok", "raised", "callback", "gave up", "other"]),
    VALUES | ERRORS,
    st.just([]) | st.tuples(st.lists(VALUES, max_size=2), st.lists(SCALARS, max_size=2)),
    CLASSES,
    st.just("") | SCALARS,
    st.lists(SCALARS, max_size=2),
)


def session_hearing(*replies):
    """A session whose worker loads an empty module, then says these things."""
    script = [("ok", ["t", ["", *[["t", []]] * 3]], [], [], "", []), *replies]

    requests = []

    def receive_reply():
        reply = script.pop(0) if script else ()
        return json.loads(json.dumps([requests[-1][0], *reply]))

    worker = SimpleNamespace(
        channel=SimpleNamespace(send_request=requests.append, receive_reply=receive_reply),
        meter=SimpleNamespace(cpu_seconds=float),
        protections=[],
        close=str,
        wrote_too_much=bool,
    )
    session = Session(program_of("x = 1"), SimpleNamespace(start=lambda: worker))
    watchdog = SimpleNamespace(
        verdict=None, overrun=None, waited=0, stop=lambda: None, begin_test=float
    )
    with mock.patch("settebello.judge.proxy.connection.Watchdog", lambda worker: watchdog):
        session.begin([], 0, LIMITS)
    return session


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(REPLIES, min_size=1, max_size=2))
def test_any_reply_is_a_value_or_a_failure_that_can_be_told(replies):
    hear_and_tell(replies)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(library_values(SCALARS) | nest(SCALARS), CLASSES)
def test_any_value_in_a_sound_reply_can_be_told(value, classes):
    hear_and_tell([("ok", value, [], classes, "", [])])


@pytest.mark.parametrize("name", sorted(VALUE_MODULES))
def test_each_kind_of_value_is_fuzzed_from_a_sound_one(name):
    session = session_hearing(("ok", ["v", name, FIELDS[name]], [], [], "", []))
    assert name in type(session.request("function", "f", ())).__name__


def hear_and_tell(replies):
    session = session_hearing(*replies)
    try:
        session.request("function", "f", ())
        session.request("function", "g", ())
        error = AssertionError()
    except (StudentFault, Exception) as raised:
        error = raised
        assert failure_of(error) is not None
    failure = failure_from(error, session.log)
    assert json.dumps(asdict(failure))
    assert pickle.loads(pickle.dumps(failure)) == failure


@pytest.mark.parametrize(
    "value",
    [
        ["s", 1, list(range(MAX_KEYS + 1))],
        ["s", 1, [["l", 3, []]]],
        ["m", 1, "Counter", None, list(range(2 * MAX_KEYS + 2))],
        ["m", 1, "bytearray", None, [256]],
        ["v", "Decimal", [f"1e{MAX_DIGITS + 1}"]],
        ["v", "Decimal", ["1" * (MAX_DIGITS + 1)]],
        ["v", "Fraction", [1, 10**MAX_DIGITS]],
        ["v", "Fraction", ["1e999999999"]],
        ["v", "range", [0, MAX_ITEMS + 1, 1]],
        ["v", "Path", ["a" * (MAX_NAME_LENGTH + 1)]],
        ["v", "ZoneInfo", ["a" * 1000]],
        ["v", "ZoneInfo", ["../passwd"]],
        ["v", "date", [10**30, 1, 1]],
        ["k", 0],
        ["k", -1],
        ["o", 0, 0, {}],
        json.loads('["t",[' * 100 + "]]" * 100),
        ["t", "text in place of a list"],
    ],
)
def test_a_value_beyond_the_format_is_a_fault(value):
    with pytest.raises(StudentFault):
        session_hearing(("ok", value, [], [], "", [])).request("function", "f", ())


def test_a_list_that_contains_itself_can_be_told():
    session = session_hearing(("ok", ["l", 1, [["r", 1], ["r", 1]]], [], [], "", []))
    value = session.request("function", "f", ())
    assert value[0] is value
    assert [line.text for line in session.log.lines()] == ["f()  # → […, …]"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.binary(max_size=40) | st.sampled_from([b"[" * 3000, b"9" * 3000, b"[1]" + b" " * 2000]))
def test_any_bytes_are_a_message_or_an_error(data):
    with closing(Channel(*(fds := os.pipe()))) as channel:
        os.write(fds[1], data + b"\n")
        with suppress(WireError):
            assert len(json.dumps(channel.receive_reply(limit=2000))) < 2000
