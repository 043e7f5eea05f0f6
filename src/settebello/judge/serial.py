"""Runs as JSON, for caches and for crossing between trusted processes."""

from typing import Any

from settebello.judge.model import Call, Cause, Check, Failure, Outcome, Place, Run


def check_to_json(check: Check) -> dict[str, Any]:
    return vars(check) | {"hints": list(check.hints), "depends_on": list(check.depends_on)}


def check_from_json(data: dict[str, Any]) -> Check:
    return Check(**_thawed(data))


def failure_to_json(failure: Failure | None) -> dict[str, Any] | None:
    if failure is None:
        return None
    place = dict(vars(failure.place)) if failure.place else None
    return vars(failure) | {
        "cause": failure.cause.value,
        "calls": list(failure.calls),
        "place": place,
        "call_details": [
            vars(call) | {"arguments": list(map(list, call.arguments))}
            for call in failure.call_details
        ],
    }


def failure_from_json(data: dict[str, Any] | None) -> Failure | None:
    if data is None:
        return None
    place = Place(**data["place"]) if data["place"] else None
    details = tuple(
        Call(**call | {"arguments": tuple(map(tuple, call["arguments"]))})
        for call in data.get("call_details", ())
    )
    return Failure(**_thawed(data, cause=Cause(data["cause"]), place=place, call_details=details))


def run_to_json(run: Run) -> dict[str, Any]:
    return vars(run) | {
        "outcomes": [[check_to_json(o.check), failure_to_json(o.failure)] for o in run.outcomes],
        "notices": list(run.notices),
        "load_failure": failure_to_json(run.load_failure),
    }


def run_from_json(data: dict[str, Any]) -> Run:
    outcomes = tuple(Outcome(check_from_json(c), failure_from_json(f)) for c, f in data["outcomes"])
    load_failure = failure_from_json(data["load_failure"])
    return Run(**_thawed(data, outcomes=outcomes, load_failure=load_failure))


def _thawed(data: dict[str, Any], **parts: Any) -> dict[str, Any]:
    return {key: tuple(v) if type(v) is list else v for key, v in data.items()} | parts
