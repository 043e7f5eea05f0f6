"""The released names and commands may grow, and may not break."""

import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "released" / "surface.json").read_bytes())
POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(scope="module")
def today():
    recorder = [sys.executable, HERE / "record_surface.py"]
    return json.loads(subprocess.run(recorder, stdout=subprocess.PIPE, check=True).stdout)


def parameter_breaks(old, new, where):
    by_name = {parameter["name"]: parameter for parameter in new}
    for index, was in enumerate(old):
        now = by_name.pop(was["name"], None)
        if now is None:
            yield f"{where}: {was['name']} is gone"
        elif now["kind"] not in (was["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{where}: {was['name']} became {now['kind']}"
        elif was["kind"] in POSITIONAL and new.index(now) != index:
            yield f"{where}: {was['name']} moved"
        elif "default" in was and now.get("default") != was["default"]:
            yield f"{where}: {was['name']} has another default"
    for name, added in by_name.items():
        if "default" not in added and not added["kind"].startswith("VAR_"):
            yield f"{where}: {name} is new and required"


def name_breaks(old, new, where):
    if new is None:
        yield f"{where} is gone"
        return
    if "value" in old and new.get("value") != old["value"]:
        yield f"{where} has another value"
    for key in ("bases", "fields"):
        if lost := [name for name in old.get(key, []) if name not in new.get(key, [])]:
            yield f"{where} lost {key} {lost}"
    if ("parameters" in old) != ("parameters" in new) and "bases" not in old:
        yield f"{where} changed between a call and an attribute"
    elif "parameters" in old:
        yield from parameter_breaks(old["parameters"], new.get("parameters", []), where)
    for name, member in old.get("members", {}).items():
        yield from name_breaks(member, new.get("members", {}).get(name), f"{where}.{name}")
    for held in old.get("holds", []):
        candidates = new.get("holds", [None])
        yield from min((list(name_breaks(held, c, f"{where}[]")) for c in candidates), key=len)


def option_breaks(old, new, where):
    if new is None:
        yield f"{where} is gone"
        return
    same = ["nargs", "multiple", "flag", "type"] + ([] if old["required"] else ["default"])
    yield from (f"{where} has another {key}" for key in same if old[key] != new[key])
    if new["required"] and not old["required"]:
        yield f"{where} became required"
    if (
        not set(old.get("choices", [])) <= set(new.get("choices", []))
        or new.get("min", -math.inf) > old.get("min", -math.inf)
        or new.get("max", math.inf) < old.get("max", math.inf)
    ):
        yield f"{where} accepts fewer values"


def command_breaks(old, new, where):
    if new is None:
        yield f"{where} is gone"
        return
    was, now = ({**dict(enumerate(c["arguments"])), **c["options"]} for c in (old, new))
    for key, option in was.items():
        yield from option_breaks(option, now.get(key), f"{where} {key}")
    # A new spelling of a required option is not a new requirement.
    required = [option for option in was.values() if option["required"]]
    for key, option in now.items():
        is_alias = isinstance(key, str) and option in required
        if key not in was and option["required"] and not is_alias:
            yield f"{where} {key} is new and required"


@pytest.mark.parametrize(
    ("part", "breaks"), [("names", name_breaks), ("commands", command_breaks)], ids=["names", "cli"]
)
def test_nothing_released_is_broken(today, part, breaks):
    old, new = RELEASED[part], today[part]
    assert [found for name in old for found in breaks(old[name], new.get(name), name)] == []


A, B = ({"name": name, "kind": "POSITIONAL_OR_KEYWORD"} for name in "ab")
OPTIONAL = B | {"default": "1"}


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ([A], [A, OPTIONAL], False),
        ([A, B], [A, OPTIONAL], False),
        ([A | {"kind": "KEYWORD_ONLY"}], [A], False),
        ([A], [A, B], True),
        ([A], [B], True),
        ([A, B], [B, A], True),
        ([OPTIONAL], [B], True),
        ([OPTIONAL], [B | {"default": "2"}], True),
        ([A], [A | {"kind": "KEYWORD_ONLY"}], True),
    ],
)
def test_a_method_of_a_returned_type_may_grow_but_not_break(old, new, broken):
    old, new = ({"holds": [{"members": {"method": {"parameters": p}}}]} for p in (old, new))
    assert any(name_breaks(old, new, "function")) == broken


SEED = RELEASED["commands"]["settebello gioca"]["options"]["--seed"]


@pytest.mark.parametrize(
    ("options", "broken"),
    [
        ({"--seed": SEED, "--seme": SEED}, False),
        ({"--seme": SEED}, True),
        ({"--seed": SEED | {"default": "7"}}, True),
        ({"--seed": SEED | {"min": 1}}, True),
        ({"--seed": SEED, "--nome": SEED | {"required": True}}, True),
    ],
)
def test_a_command_may_grow_but_not_break(options, broken):
    old, new = ({"arguments": [], "options": o} for o in ({"--seed": SEED}, options))
    assert any(command_breaks(old, new, "gioca")) == broken
