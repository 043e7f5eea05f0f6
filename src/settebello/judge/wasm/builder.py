"""Run by path, beside the sources in `app/`: makes `worker.cwasm`, with a line for each step."""

import os
import platform
import sys
from pathlib import Path

import wasmtime
from wasmtime.component import Component

# The most that wasmtime accepts. Python then reaches its own recursion limit first.
WASM_STACK_BYTES = 2 * 1024 * 1024
_WORLD = """
package settebello:judge;
world worker {
  import exchange: func(reply: string) -> string;
  export serve: func(thread: u64);
}
"""


def new_engine() -> wasmtime.Engine:
    """A compiled file loads only into an engine with the settings that made it."""
    config = wasmtime.Config()
    config.max_wasm_stack = WASM_STACK_BYTES
    if sys.platform == "linux" and platform.machine() == "x86_64":
        # Not this processor's own features: a CI image is built on one machine and run on others.
        config.target = "x86_64-unknown-linux-gnu"
    return wasmtime.Engine(config)


def _build() -> None:
    import componentize_py

    Path("worker.wit").write_text(_WORLD, encoding="utf-8")
    # Otherwise componentize-py would search the teacher's installed packages.
    Path("nothing", "lib", "site-packages").mkdir(parents=True)
    os.environ["VIRTUAL_ENV"] = os.path.abspath("nothing")
    sys.argv[1:] = ["-q", "-d", "worker.wit", "componentize", "boot", "-p", "app", "-o", "w.wasm"]
    componentize_py.script()
    print("frozen", flush=True)
    Path("worker.cwasm").write_bytes(Component.from_file(new_engine(), "w.wasm").serialize())
    print("compiled", flush=True)


if __name__ == "__main__":
    _build()
