"""Print the public surface of the installed Settebello as JSON.

Run with the release's Python, it writes released/surface.json. A type that is in no `__all__` is
described under the member that returns or holds it, so it is free to move or change its name.
"""

import builtins
import dataclasses
import dis
import enum
import inspect
import json
import re
import runpy
import sys
import typing
from collections import ChainMap, defaultdict
from functools import cached_property
from importlib import import_module
from pathlib import Path, PurePath
from unittest import mock

import click

PACKAGES = ("c64card", "settebello", "settebello_docente")
# In no `__all__`, but the manual tells users to import them.
DOCUMENTED = {"settebello_docente.grading.results_file": ["read_results", "write_results"]}
PROTOCOLS = (
    "__enter__",
    "__exit__",
    "__iter__",
    "__len__",
    "__getitem__",
    "_repr_html_",
    "_repr_png_",
)


def public_modules():
    for package in PACKAGES:
        root = Path(import_module(package).__file__).parent
        for path in sorted(root.rglob("*.py")):
            if re.search(rb"^__all__\b", path.read_bytes(), re.MULTILINE):
                parts = path.relative_to(root.parent).with_suffix("").parts
                yield import_module(".".join(parts).removesuffix(".__init__"))


def is_ours(thing):
    return inspect.isclass(thing) and thing.__module__.partition(".")[0] in PACKAGES


def literal(value):
    if isinstance(value, enum.Enum):
        return literal(value.value)
    if isinstance(value, PurePath):
        return repr(value.as_posix())
    if value is None or isinstance(value, int | float | str | bytes):
        return repr(value)
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(literal, value))}]"
    return "an object"


def parameters(function):
    return [
        {"name": p.name, "kind": p.kind.name}
        | ({} if p.default is p.empty else {"default": literal(p.default)})
        for p in inspect.signature(function).parameters.values()
    ]


def hints(thing):
    try:
        return typing.get_type_hints(thing)
    except NameError:  # a name imported only for the type checker
        modules = [m for name, m in sys.modules.items() if name.partition(".")[0] in PACKAGES]
        names = {name: value for module in modules for name, value in vars(module).items()}
        own, foreign = vars(inspect.getmodule(thing)), defaultdict(mock.MagicMock)
        return typing.get_type_hints(thing, localns=ChainMap(own, vars(builtins), names, foreign))


def types_in(annotation):
    if is_ours(annotation):
        yield annotation
    for argument in annotation if isinstance(annotation, list) else typing.get_args(annotation):
        yield from types_in(argument)


def held(annotation, known):
    types = [{"members": members(t, known | {t})} for t in types_in(annotation) if t not in known]
    return {"holds": types} if types else {}


def routine(function, known):
    return {"parameters": parameters(function)} | held(hints(function).get("return"), known)


def members(cls, known):
    if issubclass(cls, enum.Enum):
        return {name: {"value": literal(member)} for name, member in cls.__members__.items()}
    found = {}
    for base in filter(is_ours, reversed(cls.__mro__)):
        if inspect.isfunction(init := vars(base).get("__init__")):
            stores = [i for i in dis.get_instructions(init) if i.opname == "STORE_ATTR"]
            found |= {store.argval: {} for store in stores if not store.argval.startswith("_")}
        for name, member in vars(base).items():
            if name.startswith("_") and name not in PROTOCOLS:
                continue
            if isinstance(member, property | cached_property):
                getter = member.fget if isinstance(member, property) else member.func
                found[name] = held(hints(getter).get("return"), known)
            elif inspect.isfunction(member) or isinstance(member, classmethod | staticmethod):
                found[name] = routine(getattr(cls, name), known)
            else:
                found[name] = {}
    return found | {n: held(hint, known) for n, hint in hints(cls).items() if n[0] != "_"}


def describe(thing, known):
    if inspect.isfunction(thing):
        return routine(thing, known)
    if not inspect.isclass(thing):
        return {"value": literal(thing)}
    bases = [base.__name__ for base in thing.__mro__[1:-1] if not is_ours(base) or base in known]
    description = {"bases": bases, "members": members(thing, known)}
    if inspect.isfunction(thing.__init__) and not issubclass(thing, enum.Enum):
        description["parameters"] = parameters(thing)
    if dataclasses.is_dataclass(thing):
        description["fields"] = [field.name for field in dataclasses.fields(thing)]
    return description


def names():
    listed = {module.__name__: module.__all__ for module in public_modules()}
    things = {
        f"{module}.{name}": getattr(import_module(module), name)
        for module, exported in [*listed.items(), *DOCUMENTED.items()]
        for name in exported
    }
    known = frozenset(filter(inspect.isclass, things.values()))
    return {name: describe(thing, known) for name, thing in things.items()}


def command_parameter(parameter):
    info = parameter.to_info_dict()
    kind = info["type"]
    return {
        "required": info["required"],
        "nargs": info["nargs"],
        "multiple": info["multiple"],
        "flag": info.get("is_flag", False),
        "default": literal(info["default"]),
        "type": kind["param_type"].removesuffix("Range"),
    } | {key: kind[key] for key in ("choices", "min", "max") if kind.get(key) is not None}


def commands(command, path, parent=None):
    context = click.Context(command, parent, **command.context_settings)
    declared = command.get_params(context)
    yield (
        path,
        {
            "arguments": [command_parameter(p) for p in declared if isinstance(p, click.Argument)],
            "options": {
                spelling: command_parameter(p)
                for p in declared
                if isinstance(p, click.Option)
                for spelling in sorted(p.opts + p.secondary_opts)
            },
        },
    )
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}", context)


def entry(package):
    """The command that `python -m package` would run."""
    with mock.patch.object(click.Command, "main", autospec=True) as main:
        runpy.run_module(package, run_name="__main__")
    return main.call_args.args[0]


if __name__ == "__main__":
    found = {path: c for package in PACKAGES for path, c in commands(entry(package), package)}
    print(json.dumps({"names": names(), "commands": found}, indent=1))
