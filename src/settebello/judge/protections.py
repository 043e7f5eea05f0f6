"""Saying which protections are in force, from what a worker really obtained."""

from collections.abc import Collection
from contextlib import closing
from functools import cache

from settebello.judge.process.health import fault_from
from settebello.judge.process.launchers import new_launcher
from settebello.judge.protocol import WEBASSEMBLY

_MEANINGS = {
    "rlimit": "rlimit (risorse)",
    "Job Object": "Job Object (memoria e processi)",
    "Landlock": "Landlock (file)",
    "seccomp": "seccomp (rete e processi)",
    WEBASSEMBLY: "WebAssembly (file, rete, processi e memoria)",
    "audit hook": "controllo di file e rete interno a Python (aggirabile da un esperto)",
}


def describe(in_force: Collection[str]) -> str:
    return ", ".join(
        ["processo separato", "limite di CPU", *(_MEANINGS[name] for name in in_force)]
    )


def is_confined(in_force: Collection[str]) -> bool:
    """Whether such a worker is kept from files and network by more than Python's own checks."""
    return WEBASSEMBLY in in_force or {"Landlock", "seccomp"} <= set(in_force)


@cache
def protections() -> str:
    return describe(native_protections())


@cache
def native_protections() -> tuple[str, ...]:
    try:
        with closing(new_launcher()) as launcher, closing(launcher.start()) as worker:
            return tuple(worker.protections)
    except OSError as error:
        raise fault_from(error) from error
