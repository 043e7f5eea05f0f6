"""A pair of pipes, carrying a message at a time."""

import json
import marshal
import os
from typing import Any

from ..limits import MAX_MESSAGE_BYTES
from ..protocol import MessageTooLong, WireError
from .cpython import to_json

_from_json = json.JSONDecoder().raw_decode


class Pipes:
    def __init__(self, read_fd: int, write_fd: int) -> None:
        self._reader = open(read_fd, "rb", buffering=65536)  # noqa: SIM115
        self._write_fd = write_fd

    def close(self) -> None:
        self._reader.close()
        os.close(self._write_fd)

    def _write_frame(self, data: bytes) -> None:
        self._write(len(data).to_bytes(4) + data)

    def _read_frame(self) -> bytes:
        size = int.from_bytes(self._reader.read(4))
        data = self._reader.read(size)
        if not size or len(data) < size:
            raise EOFError
        return data

    def _write(self, data: bytes) -> None:
        try:
            while data:
                data = data[os.write(self._write_fd, data) :]
        except OSError as error:  # Windows reports a closed pipe as EINVAL
            raise BrokenPipeError from error


class Channel(Pipes):
    """To a worker goes marshal, which is quick; from it comes JSON, which is safe to read."""

    bytes_received = 0

    def send_request(self, message: tuple[Any, ...]) -> None:
        self._write_frame(marshal.dumps(message, 2))

    def receive_request(self) -> Any:
        return marshal.loads(self._read_frame())

    def send_reply(self, message: tuple[object, ...]) -> None:
        try:
            data = (to_json(message) + "\n").encode()
        except ValueError as error:
            raise WireError("a number is too long") from error
        self._write(data)

    def receive_reply(self, limit: int = MAX_MESSAGE_BYTES) -> object:
        line = self._reader.readline(limit)
        self.bytes_received += len(line)
        if not line.endswith(b"\n"):
            raise MessageTooLong if len(line) == limit else EOFError
        try:
            return _from_json(line.decode())[0]
        except (ValueError, RecursionError) as error:
            raise WireError("not JSON") from error
