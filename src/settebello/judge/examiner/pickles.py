"""`pickle` for tests. Loading one can run any code, so the student's are loaded in the worker."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from settebello.judge.refusal import Refusal


def serve_pickles(in_test: Callable[[], bool], in_worker: Callable[..., Any]) -> None:
    """For the rest of this process."""
    dumps_here, loads_here = pickle.dumps, pickle.loads
    # These may hold expected values, so they never go to the worker.
    made_here: set[bytes] = set()

    def dumps(obj: object, protocol: int | None = None, **options: Any) -> Any:
        if not in_test():
            return dumps_here(obj, protocol, **options)
        with suppress(Refusal, pickle.PicklingError):
            made_here.add(data := dumps_here(obj, protocol, **options))
            return data
        return in_worker("dumps", obj, protocol)

    def loads(data: bytes, /, **options: Any) -> Any:
        if in_test() and bytes(data) not in made_here:
            return in_worker("loads", bytes(data))
        return loads_here(data, **options)

    def dump(obj: object, file: IO[bytes], protocol: int | None = None, **options: Any) -> None:
        file.write(dumps(obj, protocol, **options))

    def load(file: IO[bytes], **options: Any) -> Any:
        return loads(file.read(), **options)

    vars(pickle).update(dumps=dumps, loads=loads, dump=dump, load=load)
