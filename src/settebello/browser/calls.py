"""The page's script calls `module.function` of this package, with JSON both ways."""

import json
from functools import lru_cache
from importlib import import_module

from c64card.encoding import decode
from settebello import files
from settebello.browser import host, judge
from settebello.errors import UserError
from settebello.judge.process.health import fault_from


def start(given: host.Host) -> None:
    host.host = given
    judge.take_over()
    # Each verdict reads the skeletons and manifests again, and decoding is slow here.
    vars(files).update(decode=lru_cache(32)(decode))


def call(name: str, arguments: str) -> str:
    module, _, function = name.rpartition(".")
    try:
        called = getattr(import_module(f"{__package__}.{module}"), function)
        return json.dumps({"value": called(**json.loads(arguments))})
    except Exception as error:
        told = error if isinstance(error, UserError) else fault_from(error)
        return json.dumps({"error": str(told)})
