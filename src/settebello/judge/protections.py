"""Saying which protections are in force, from what a worker really obtained."""

from contextlib import closing
from functools import cache

from settebello.judge.process.health import fault_from
from settebello.judge.process.launchers import new_launcher

_MEANINGS = {
    "rlimit": "rlimit (risorse)",
    "Job Object": "Job Object (memoria e processi)",
    "Landlock": "Landlock (file)",
    "seccomp": "seccomp (rete e processi)",
    "audit hook": "controllo di file e rete interno a Python (aggirabile da un esperto)",
}


def describe(in_force: list[str]) -> str:
    return ", ".join(
        ["processo separato", "limite di CPU", *(_MEANINGS[name] for name in in_force)]
    )


@cache
def protections() -> str:
    try:
        with closing(new_launcher()) as launcher, closing(launcher.start()) as worker:
            return describe(worker.protections)
    except OSError as error:
        raise fault_from(error) from error
