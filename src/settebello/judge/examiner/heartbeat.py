"""Which test an examiner is on. A file, since a message would wake the Judge at every test."""

import json
import os
from pathlib import Path
from typing import NamedTuple

_FILE = "heartbeat"


class Beat(NamedTuple):
    number: int
    test: str
    cpu_seconds: float


class Heartbeat:
    def __init__(self, folder: Path) -> None:
        self._fd = os.open(folder / _FILE, os.O_WRONLY | os.O_CREAT)
        self._beats = 0

    def close(self) -> None:
        os.close(self._fd)

    def begin(self, test: str, cpu_seconds: float) -> None:
        self._beats += 1
        os.lseek(self._fd, 0, os.SEEK_SET)
        os.write(self._fd, json.dumps([self._beats, test, cpu_seconds]).encode() + b"\n")


def last_beat(folder: Path) -> Beat | None:
    try:
        return Beat(*json.loads((folder / _FILE).read_bytes().partition(b"\n")[0]))
    except (OSError, ValueError):
        return None
