"""Landlock for files and seccomp for everything else. Neither needs root."""

import ctypes
import os
import stat
import struct
import sys

from .syscalls import seccomp_filter

assert sys.platform == "linux"

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_WRITE_FILE, _READ_FILE, _READ_DIR, _REMOVE_DIR, _REMOVE_FILE = 2, 4, 8, 16, 32
_MAKE_DIR, _MAKE_REGULAR, _REFER, _TRUNCATE = 1 << 7, 1 << 8, 1 << 13, 1 << 14
_FILE_RIGHTS = _WRITE_FILE | _READ_FILE | _TRUNCATE
_READ = _READ_FILE | _READ_DIR
# _REFER lets a file move between two folders that both have it, so only within the scratch folder.
_WRITE = _READ | _FILE_RIGHTS | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_REGULAR | _REFER
_RIGHTS_BY_ABI = {1: 13, 2: 14, 3: 15, 4: 15}  # how many rights each version knows; later, 16
_PR_SET_PDEATHSIG, _PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS = 1, 22, 38
_SIGKILL, _SECCOMP_MODE_FILTER = 9, 2
_O_PATH = getattr(os, "O_PATH", 0o10000000)  # some conda builds lack the name

_libc = ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: int | bytes) -> int:
    widened = (ctypes.c_long(a) if isinstance(a, int) else a for a in arguments)
    return int(getattr(_libc, function)(*widened))


class Kernel:
    def __init__(self, readable: list[str], scratch: str) -> None:
        self._filter = seccomp_filter(os.uname().machine) if sys.maxsize > 2**32 else b""
        self._ruleset = -1
        abi = _call("syscall", _CREATE_RULESET, 0, 0, 1)
        if abi > 0:
            self._known = (1 << _RIGHTS_BY_ABI.get(abi, 16)) - 1
            self._ruleset = _call("syscall", _CREATE_RULESET, struct.pack("Q", self._known), 8, 0)
            for path in (*readable, *_shared_libraries(), "/etc/ld.so.cache", "/dev/urandom"):
                self._allow(path, _READ)
            for path in (scratch, os.devnull):
                self._allow(path, _WRITE)
            # Imports list these folders. Listing gives away no file's content.
            for path in sys.path:
                self._allow(path, _READ_DIR)

    def _allow(self, path: str, rights: int) -> None:
        try:
            fd = os.open(path, _O_PATH)
        except OSError:
            return
        if not stat.S_ISDIR(os.fstat(fd).st_mode):
            rights &= _FILE_RIGHTS
        rule = struct.pack("=Qi", rights & self._known, fd)
        _call("syscall", _ADD_RULE, self._ruleset, 1, rule, 0)
        os.close(fd)

    def enter(self) -> list[str]:
        in_force = []
        _call("prctl", _PR_SET_PDEATHSIG, _SIGKILL, 0, 0, 0)
        _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if self._ruleset >= 0:
            if _call("syscall", _RESTRICT_SELF, self._ruleset, 0) == 0:
                in_force.append("Landlock")
            os.close(self._ruleset)
        if self._filter:
            instructions = ctypes.create_string_buffer(self._filter)
            program = struct.pack("HP", len(self._filter) // 8, ctypes.addressof(instructions))
            if _call("prctl", _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, program, 0, 0) == 0:
                in_force.append("seccomp")
        return in_force


def _shared_libraries() -> list[str]:
    """What the standard library's extension modules may need to load."""
    try:
        with open("/proc/self/maps", encoding="utf-8", errors="surrogateescape") as maps:
            folders = {os.path.dirname(line[line.index("/") :]) for line in maps if ".so" in line}
    except OSError:
        return []
    allowed = []
    for folder in folders:
        names = os.listdir(folder)
        if any(name.startswith("python3") for name in names):  # site-packages may lie below
            allowed += [os.path.join(folder, name) for name in names if ".so" in name]
        else:
            allowed.append(folder)
    return allowed
