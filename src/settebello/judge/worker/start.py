"""Bringing up a confined worker, from a new process or by forking a clean one."""

import _thread
import faulthandler
import gc
import importlib
import os
import signal
import sys
from contextlib import suppress
from typing import NoReturn

from ..protocol import Greeting
from .channel import Channel
from .confinement import Confinement
from .scratch import remove_folder
from .server import Server

# Loaded once, before the fork, because most students import them.
_COMMON_MODULES = ("collections", "copy", "dataclasses", "enum", "functools", "math", "typing")


def main(mode: str, scratch: str, control_fd: str = "") -> None:
    os.chdir(scratch)
    if mode == "spawn":
        _work(Confinement(scratch), os.dup(0), os.dup(1), os.dup(2))
    try:
        _serve_forks(Confinement(scratch), int(control_fd))
    except ConnectionError:
        pass  # the trusted process is gone
    finally:
        remove_folder(os.path.dirname(scratch))


def _work(confinement: Confinement, read_fd: int, write_fd: int, trace_fd: int) -> NoReturn:
    null = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1, 2):
        os.dup2(null, fd)
    os.close(null)
    channel = Channel(read_fd, write_fd)
    faulthandler.enable(trace_fd, all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, trace_fd, all_threads=False)
    gc.set_threshold(20_000)
    sys.dont_write_bytecode = True
    sys.argv = [""]
    server = Server(channel, trace_fd)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR2, server.watch_loops)
        # Under the kernel's filter only others can send it: it must not pass for an exception.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Nothing of the student's is in this process yet, so this greeting can be believed.
    channel.send_reply(Greeting(_thread.get_native_id(), confinement.enter()))
    server.serve()


def _serve_forks(confinement: Confinement, control_fd: int) -> None:
    """Fork a worker for each request. This process never sees a test or a submission."""
    if sys.platform == "win32":
        raise NotImplementedError("Windows has no fork")
    import socket

    for name in _COMMON_MODULES:
        importlib.import_module(name)
    gc.freeze()
    leave = os._exit
    control = socket.socket(fileno=control_fd)
    while True:
        _, fds, _, _ = socket.recv_fds(control, 1, 3)
        if not fds:
            return
        pid = os.fork()
        if pid == 0:
            try:
                control.close()
                os.setsid()
                _work(confinement, *fds)
            finally:
                leave(1)
        for fd in fds:
            os.close(fd)
        try:
            control.sendall(pid.to_bytes(4))
            # A byte ends this worker; so does the end of the trusted process.
            control.recv(1)
        finally:
            os.kill(pid, signal.SIGKILL)
            with suppress(OSError):
                os.killpg(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
        control.sendall(b".")
