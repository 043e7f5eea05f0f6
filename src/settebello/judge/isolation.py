"""Which kind of worker runs a program: a process of this Python, or WebAssembly."""

import sys
from contextlib import closing
from enum import StrEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from settebello.judge.model import JudgeFault
from settebello.judge.process.health import fault_from
from settebello.judge.process.launchers import Launcher, new_launcher
from settebello.judge.protections import describe, is_confined, native_protections
from settebello.program.model import Program
from settebello.program.newer_python import Need, need_of

# The version that componentize-py carries.
WASM_PYTHON = (3, 14)
_WASM_NEEDS = ("wasmtime", "componentize_py", "filelock", "platformdirs", f"{__package__}.wasm")


class Isolation(StrEnum):
    WASM = "wasm"
    PROCESS = "processo"


@cache
def has_wasm() -> bool:
    """False with the students' kit, and on a machine for which there are no wheels."""
    return all(map(find_spec, _WASM_NEEDS))


def confines(isolation: Isolation) -> bool:
    """Whether its workers are kept from files and network by more than Python's own checks."""
    return isolation is Isolation.WASM or (
        sys.platform == "linux" and is_confined(native_protections())
    )


def choose_isolation(asked: str | None = None) -> Isolation:
    """For a teacher's command: it is ready when this returns. Only the default may fall back."""
    if asked == Isolation.PROCESS or (not asked and confines(Isolation.PROCESS)):
        return Isolation.PROCESS
    try:
        _try_wasm(_interpreter())
    except JudgeFault as fault:
        instead = f"protezioni: {describe(native_protections())}."
        if asked:
            raise JudgeFault(f"{fault} Con --isolamento processo hai queste {instead}") from fault
        from settebello.console import console

        console(stderr=True).print(f"{fault} Continuo senza, con queste {instead}", soft_wrap=True)
        return Isolation.PROCESS
    return Isolation.WASM


def isolation_key(isolation: str | None) -> str:
    """For a cache of runs. WebAssembly counts either way, since newer Python goes there."""
    if not has_wasm():
        return str(isolation)
    from settebello.judge.wasm.cache import build_key

    return f"{isolation} {build_key()}"


def interpreter_for(program: Program, isolation: Isolation) -> Path | None:
    """The compiled WebAssembly interpreter, built now if need be; None for this Python."""
    if isolation is Isolation.WASM or (has_wasm() and need_of(program)):
        return _interpreter()
    return None


def newer_python_notices(program: Program) -> tuple[str, ...]:
    need = need_of(program)
    return (_notice(program, need),) if need else ()


def _notice(program: Program, need: Need) -> str:
    needed, ours, wasm = (f"{v[0]}.{v[1]}" for v in (need.version, sys.version_info, WASM_PYTHON))
    file = program.main_name if need.file == f"{program.module}.py" else need.file
    fact = f"{file}, riga {need.line}: {need.what} richiede Python {needed}"
    if has_wasm():
        return f"{fact}, quindi le prove hanno usato Python {wasm}."
    return f"{fact}, ma qui c'è Python {ours}: aggiornalo, oppure riscrivi la riga."


def launcher_for(interpreter: Path | None) -> Launcher:
    if interpreter is None:
        return new_launcher()
    from settebello.judge.wasm.launcher import WasmLauncher

    return WasmLauncher(interpreter)


class Launchers:
    """An examiner's: one of each kind, started when it is first needed."""

    def __init__(self) -> None:
        self._started: dict[Path | None, Launcher] = {None: new_launcher()}

    def of(self, interpreter: Path | None) -> Launcher:
        if interpreter not in self._started:
            self._started[interpreter] = launcher_for(interpreter)
        return self._started[interpreter]

    def close(self) -> None:
        for launcher in list(self._started.values()):
            launcher.close()


def _interpreter() -> Path:
    if not has_wasm():
        raise JudgeFault(
            "Qui non posso usare WebAssembly: mancano i pacchetti wasmtime e componentize-py, "
            "che non esistono per tutti i computer."
        )
    from settebello.judge.wasm.cache import compiled_interpreter

    return compiled_interpreter()


@cache
def _try_wasm(interpreter: Path) -> None:
    try:
        with closing(launcher_for(interpreter)) as launcher:
            launcher.start().close()
    except (OSError, JudgeFault) as error:
        raise JudgeFault(f"Qui WebAssembly non parte. {fault_from(error)}") from error
