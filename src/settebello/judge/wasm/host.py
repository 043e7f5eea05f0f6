"""The process that stands in for a worker, and carries its messages to and from an instance.

Each worker is a fresh instance. It gets the scratch folder and nothing else: no network, no
environment, none of this process's streams. When an instance stops by itself, or is stopped in
the middle of a call, this process ends with it.
"""

import os
import sys
import threading
import traceback
from contextlib import suppress
from pathlib import Path

from wasmtime import Store, WasiConfig, WasmtimeError
from wasmtime.component import Component, Linker

from ..limits import FILE_BYTES, MEMORY_BYTES, OPEN_FILES, TRACE_TAIL_BYTES
from ..protocol import NEXT_WORKER
from ..worker.channel import Pipes
from ..worker.scratch import remove_folder
from .builder import WASM_STACK_BYTES, new_engine
from .callback import Import

_TRACE_FD = 2
_TRACE_BYTES = 32 * TRACE_TAIL_BYTES
_OWN_STACK_BYTES = 4 * 1024 * 1024


class _Dismissed(Exception):
    pass


class _Host(Pipes):
    def __init__(self, interpreter: str, scratch: str) -> None:
        super().__init__(os.dup(0), os.dup(1))
        self._scratch = scratch
        self._engine = new_engine()
        if sys.platform == "win32":  # a mapped file is locked there, and Wine refuses to map it
            self._component = Component.deserialize(self._engine, Path(interpreter).read_bytes())
        else:
            self._component = Component.deserialize_file(self._engine, interpreter)
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        self._import = Import(self._linker, b"exchange", self._exchange)
        self._trace_room = 0

    def serve(self) -> None:
        while True:
            self._trace_room = 0
            try:
                self._run_instance()
            except _Dismissed:
                continue
            return

    def _run_instance(self) -> None:
        wasi = WasiConfig()
        wasi.preopen_dir(self._scratch, "/")
        wasi.stderr_custom = self._trace
        with Store(self._engine) as store:
            store.set_wasi(wasi)
            store.set_limits(memory_size=MEMORY_BYTES)
            function = self._linker.instantiate(store, self._component).get_func(store, "serve")
            assert function is not None
            try:
                function(store, threading.get_native_id())
            except WasmtimeError as stop:
                error, self._import.error = self._import.error, None
                raise error or stop from None

    def _exchange(self, reply: bytes) -> bytes:
        """At most one line for each request, so no instance can speak for the next one."""
        if line := reply.partition(b"\n")[0]:
            self._write(line + b"\n")
        request = self._read_frame()
        if request == NEXT_WORKER:
            raise _Dismissed
        # As Latin-1 text: a list of bytes would be copied item by item.
        return request.decode("latin-1").encode()

    def _trace(self, data: bytes) -> None:
        if self._trace_room <= 0:  # only its end is ever read
            os.ftruncate(_TRACE_FD, 0)
            os.lseek(_TRACE_FD, 0, os.SEEK_SET)
            self._trace_room = _TRACE_BYTES
        self._trace_room -= os.write(_TRACE_FD, data[:TRACE_TAIL_BYTES])


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        # wasmtime reserves gigabytes of addresses, which an examiner's own limit would refuse.
        addresses = resource.getrlimit(resource.RLIMIT_AS)[1]
        for limit, value in (
            (resource.RLIMIT_AS, addresses),
            (resource.RLIMIT_FSIZE, FILE_BYTES),
            (resource.RLIMIT_NOFILE, OPEN_FILES),
            (resource.RLIMIT_CORE, 0),
        ):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (value, value))


def _serve(interpreter: str, scratch: str) -> None:
    try:
        _Host(interpreter, scratch).serve()
    except (EOFError, BrokenPipeError):
        threading.Event().wait()  # the owner has gone, which the main thread deals with
    except WasmtimeError as error:
        print(str(error)[-1000:], file=sys.stderr, flush=True)
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(0)


def main(interpreter: str, scratch: str, lifeline_fd: str = "") -> None:
    _limit_resources()
    threading.stack_size(WASM_STACK_BYTES + _OWN_STACK_BYTES)
    threading.Thread(target=_serve, args=(interpreter, scratch)).start()
    if lifeline_fd:  # on Windows a Job Object ends this process with its owner
        os.read(int(lifeline_fd), 1)
        remove_folder(os.path.dirname(scratch))
        os._exit(0)
    threading.Event().wait()
