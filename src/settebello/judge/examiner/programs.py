"""For tests that run or read a whole program: it runs in the worker, and only its text is here."""

import ast
import builtins
import inspect
import io
import os
import runpy
import shlex
import subprocess
import sys
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self

from settebello.judge.proxy.faults import failure_of
from settebello.judge.refusal import Refusal

_Popen, _run_module = subprocess.Popen, runpy.run_module
_INSTEAD = 'subprocess.run([sys.executable, "{}"], input=…, capture_output=True, text=True)'


class Runner(Protocol):
    in_test: bool
    main_file: str
    # The error with which the last program ended, which the test saw only as a status.
    crash: BaseException | None

    def run(self, file: str, name: str, given: dict[str, Any] | None) -> Any: ...

    def source(self) -> str: ...

    def evaluate(self, mode: str, source: object, *names: object) -> Any: ...


def evaluators(runner: Runner) -> dict[str, Any]:
    """The suite's `eval` and `exec`."""

    def evaluate(mode: str, source: Any, *names: Any) -> Any:
        if runner.in_test:
            return runner.evaluate(mode, source, *names)
        caller = sys._getframe(1)
        return getattr(builtins, mode)(source, *names or (caller.f_globals, caller.f_locals))

    return {mode: partial(evaluate, mode) for mode in ("eval", "exec")}


def serve_programs(runner: Runner, reads_source: bool) -> None:
    """For the rest of this process."""

    def require_test() -> None:
        if not runner.in_test:
            raise Refusal("il programma è eseguito fuori dalle prove", "eseguilo in una fixture")

    def run_path(path_name: Any, init_globals: Any = None, run_name: str | None = None) -> Any:
        require_test()
        return runner.run(Path(path_name).name, run_name or "<run_path>", init_globals or {})

    def run_module(
        mod_name: str,
        init_globals: Any = None,
        run_name: str | None = None,
        alter_sys: bool = False,
    ) -> Any:
        if mod_name.partition(".")[0] in sys.stdlib_module_names:
            return _run_module(mod_name, init_globals, run_name, alter_sys)
        return run_path(f"{mod_name}.py", init_globals, run_name or mod_name)

    class Popen(subprocess.Popen[Any]):
        def __new__(cls, args: Any, *more: Any, **options: Any) -> Any:
            if not runner.in_test:
                return _Popen(args, *more, **options)
            return _Program(runner, args, options)

    def getsource(thing: Any) -> str:
        if not runner.in_test:
            raise Refusal(
                "il testo dello studente è letto fuori dalle prove", "leggilo nella prova"
            )
        return runner.source() if inspect.ismodule(thing) else _definition(runner.source(), thing)

    if reads_source:
        vars(inspect)["getsource"] = getsource
    vars(runpy).update(run_path=run_path, run_module=run_module)
    vars(subprocess)["Popen"] = Popen


def _definition(source: str, thing: Any) -> str:
    node: Any = ast.parse(source)
    for name in str(thing.__qualname__).split("."):
        found = [each for each in node.body if getattr(each, "name", "") == name]
        if not found:
            raise OSError("could not get source code")
        node = found[-1]
    first = min(each.lineno for each in (node, *node.decorator_list))
    return "".join(f"{line}\n" for line in source.split("\n")[first - 1 : node.end_lineno])


class _Typed(io.StringIO):
    def close(self) -> None:
        pass


class _Program:
    """As much of a Popen as makes sense for a program that runs at once, on all its input."""

    def __init__(self, runner: Runner, args: Any, options: dict[str, Any]) -> None:
        self.args = args
        self.returncode: int | None = None
        self._runner, self._options = runner, options
        self._argv = _command_line(args, runner.main_file)
        self._is_text = any(map(options.get, ("text", "universal_newlines", "encoding", "errors")))
        self._outputs: list[Any] = [None, None]
        self.stdin: Any = _Typed() if self._is_text else io.BytesIO()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        instead = _INSTEAD.format(self._runner.main_file)
        raise Refusal(f"non si può usare {name} di un programma mentre gira", instead)

    def communicate(self, input: Any = None, timeout: object = None) -> tuple[Any, Any]:
        if self.returncode is None:
            source: Any = self._options.get("stdin")
            typed = source.read() if hasattr(source, "read") else input or self.stdin.getvalue()
            self._run(typed if isinstance(typed, str) else typed.decode("utf-8", "replace"))
        return self._outputs[0], self._outputs[1]

    def wait(self, timeout: object = None) -> int | None:
        self.communicate()
        return self.returncode

    poll = wait

    def kill(self) -> None:
        pass

    def _run(self, typed: str) -> None:
        options, out = self._options, io.StringIO()
        err = out if options.get("stderr") == subprocess.STDOUT else io.StringIO()
        with ExitStack() as stack:
            stack.callback(vars(sys).update, stdin=sys.stdin, argv=sys.argv)
            sys.stdin, sys.argv = io.StringIO(typed, newline=None), self._argv
            vars(sys.stdin).update(buffer=io.BytesIO(typed.encode()), reconfigure=lambda **_: None)
            stack.enter_context(redirect_stdout(out))
            stack.enter_context(redirect_stderr(err))
            if options.get("cwd"):
                stack.enter_context(chdir(options["cwd"]))
            if options.get("env"):
                stack.callback(_set_environment, dict(os.environ))
                _set_environment(options["env"])
            self.returncode = self._status()
        for position, (name, text) in enumerate({"stdout": out, "stderr": err}.items()):
            target, written = options.get(name), text.getvalue()
            if target == subprocess.PIPE:
                self._outputs[position] = written if self._is_text else written.encode()
            elif target is None:
                getattr(sys, name).write(written)
            elif not isinstance(target, int):
                os.write(target.fileno(), written.encode())

    def _status(self) -> int:
        try:
            self._runner.run(Path(self._argv[0]).name, "__main__", None)
        except SystemExit as leaving:
            if leaving.code is None or isinstance(leaving.code, int):
                return int(leaving.code or 0) % 256
            sys.stderr.write(f"{leaving.code}\n")
            return 1
        except Exception as error:
            if not failure_of(error) and not isinstance(error, EOFError):
                raise
            self._runner.crash = error
            sys.stderr.write(
                f"Traceback (most recent call last):\n{type(error).__name__}: {error}\n"
            )
            return 1
        return 0


def _set_environment(variables: dict[str, str]) -> None:
    os.environ.clear()
    os.environ.update(variables)


def _command_line(args: Any, main_file: str) -> list[str]:
    """The program's `sys.argv`."""
    words = shlex.split(args, posix=os.name != "nt") if isinstance(args, str) else args
    python, *rest = map(os.fsdecode, words)
    while rest and rest[0] in ("-u", "-B", "-I", "-E", "-s", "-S", "-X", "utf8"):
        del rest[0]
    if rest[:1] == ["-m"] and rest[1:]:
        rest[:2] = [f"{rest[1]}.py"]
    if not Path(python).name.lower().startswith("py") or not "".join(rest[:1]).endswith(".py"):
        raise Refusal(
            "una prova può avviare solo il programma dello studente", _INSTEAD.format(main_file)
        )
    return rest
