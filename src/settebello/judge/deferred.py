"""What a suite does with a student's names while it is collected, recorded to be done later.

`Cerchio(2)` in a `parametrize` is a recipe, followed for each student. Looking at its result
is refused, so the list of tests is the same for everyone.
"""

import copy
import operator
import sys
import types
from collections.abc import Callable, Iterator
from typing import Any

from settebello.judge.refusal import Refusal, RefusingName

_PLAIN = (int, float, str, bytes, list, tuple, dict, set, frozenset)
_MAX_NESTING = 12


class Recipe:
    def __init__(self, make: Callable[..., Any], operands: tuple[Any, ...], name: str) -> None:
        self.make, self.operands = make, operands
        # For a name or an attribute; "" for what a call returns.
        self.name = name
        self.file = ""
        self.is_used = False

    @property
    def builds(self) -> bool:
        return self.make is _call or any(recipe.builds for recipe in recipes_in(self.operands))


class Script:
    """All the recipes of a suite, and their results for the module now loaded."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.recipes: list[Recipe] = []
        self.refusals: list[Refusal] = []
        # None while the suite is being collected.
        self.resolve: Callable[[str], Any] | None = None
        self._results: dict[Recipe, Any] = {}

    def start(self, resolve: Callable[[str], Any]) -> None:
        self.resolve = resolve
        self._results.clear()

    def name(self, name: str) -> Any:
        return self.do(self._look_up, name, name=name)

    def is_name(self, recipe: Recipe) -> bool:
        return recipe.make == self._look_up

    def do(self, make: Callable[..., Any], *operands: Any, name: str = "") -> Any:
        if self.resolve:
            return make(*realised(operands))
        for operand in recipes_in(operands):
            operand.is_used = True
        self.recipes.append(recipe := Recipe(make, operands, name))
        recipe.file = self._place()[0]
        deferred = object.__new__(Deferred)
        object.__setattr__(deferred, "_sb_state", (self, recipe))
        return deferred

    def result(self, recipe: Recipe) -> Any:
        """If the recipe fails, a stand-in that fails each test which uses it."""
        if recipe not in self._results:
            try:
                self._results[recipe] = recipe.make(*realised(recipe.operands))
            except Refusal:
                raise
            except BaseException as error:
                self._spoil(recipe, error)
        return self._results[recipe]

    def refuse(self, what: str, instead: str) -> None:
        """Collecting goes on, so that all refusals are found at once."""
        self.refusals.append(refusal := Refusal(what, instead))
        refusal.place = self._place()

    def _spoil(self, recipe: Recipe, error: BaseException) -> None:
        self._results[recipe] = failed = RefusingName(lambda: error)
        if not recipe.is_used:  # `conto.versa(5)` leaves `conto` unfit
            while receiver := next(recipes_in(recipe.operands[:1]), None):
                if (recipe := receiver).make is _call:
                    self._results[recipe] = failed

    def _look_up(self, name: str) -> Any:
        assert self.resolve
        return self.resolve(name)

    def _place(self) -> tuple[str, int]:
        frame: types.FrameType | None = sys._getframe()
        while frame and not frame.f_code.co_filename.startswith(self.folder):
            frame = frame.f_back
        return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)


def _call(function: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
    return function(*args, **kwargs)


def _subclass(name: str, bases: tuple[type, ...], body: dict[str, Any]) -> type:
    return types.new_class(name, bases, exec_body=lambda namespace: namespace.update(body))


def _recorded(make: Callable[..., Any], reflected: bool = False) -> Any:
    def method(self: "Deferred", *others: Any) -> Any:
        return self._sb_state[0].do(make, *((*others, self) if reflected else (self, *others)))

    return method


def _looked_at(look: Callable[..., Any], meanwhile: Callable[[], Any]) -> Any:
    def method(self: "Deferred", *others: Any) -> Any:
        script = self._sb_state[0]
        if script.resolve:
            return look(*realised((self, *others)))
        script.refuse(
            f"fuori dalle funzioni si può usare «{self!r}», ma non guardarne il valore: "
            "l'elenco delle prove dev'essere uguale per tutti",
            "sposta il confronto, il ciclo o la conversione dentro la prova o in una fixture",
        )
        return meanwhile()

    return method


class _Heir(type):
    """`class Finta(Forma)` gives a recipe too."""

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        if not (written := body.pop("__orig_bases__", None)):
            return super().__new__(cls, name, bases, body)
        script = next(base._sb_state[0] for base in written if type(base) is Deferred)
        if any(member.startswith("test_") for member in body):
            script.refuse(
                f"la classe di prove {name} deriva da una classe dello studente",
                "crea l'oggetto dello studente dentro le prove",
            )
        return script.do(_subclass, name, written, body, name=name)


_BASE = _Heir("Deferred", (), {})


class Deferred:
    """Where one is left in place during a test, it acts as its result."""

    __slots__ = ("_sb_state",)
    _sb_state: tuple[Script, Recipe]

    def __getattr__(self, name: str) -> Any:
        script, recipe = self._sb_state
        if not script.resolve:
            if name in ("__name__", "__qualname__") and recipe.name:
                return recipe.name
            if name.startswith(("_", "pytest")):  # pytest inspects every global of a module
                raise AttributeError(name)
        return script.do(getattr, self, name, name=name)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._sb_state[0].do(_call, self, args, kwargs)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[Any, ...]:
        return (realised(self),) if self._sb_state[0].resolve else (_BASE,)

    def __repr__(self) -> str:
        script, recipe = self._sb_state
        if script.resolve:
            return repr(realised(self))
        return recipe.name or f"{recipe.operands[0]!r}(…)"

    def __eq__(self, other: object) -> Any:
        if self._sb_state[0].resolve or isinstance(other, _PLAIN):
            return _looked_at(operator.eq, bool)(self, other)
        return self is other  # `typing` compares the names in an annotation

    __hash__ = object.__hash__
    __setattr__, __delattr__ = _recorded(setattr), _recorded(delattr)
    __getitem__, __setitem__ = _recorded(operator.getitem), _recorded(operator.setitem)
    __neg__ = _recorded(operator.neg)
    __bool__, __len__ = _looked_at(bool, lambda: True), _looked_at(len, int)
    __str__, __format__ = _looked_at(str, str), _looked_at(format, str)
    __int__, __float__ = _looked_at(int, int), _looked_at(float, float)
    __index__, __contains__ = _looked_at(operator.index, int), _looked_at(operator.contains, bool)
    __iter__ = _looked_at(iter, lambda: iter(()))
    __lt__, __le__ = _looked_at(operator.lt, bool), _looked_at(operator.le, bool)
    __gt__, __ge__ = _looked_at(operator.gt, bool), _looked_at(operator.ge, bool)
    __instancecheck__ = _looked_at(lambda cls, value: isinstance(value, cls), bool)
    __subclasscheck__ = _looked_at(lambda cls, other: issubclass(other, cls), bool)


for _name in ("add", "sub", "mul", "truediv", "floordiv", "mod", "pow", "or", "and"):
    setattr(Deferred, f"__{_name}__", _recorded(getattr(operator, f"__{_name}__")))
    setattr(Deferred, f"__r{_name}__", _recorded(getattr(operator, f"__{_name}__"), True))


def _parts(value: Any) -> Any:
    kind = type(value)
    if issubclass(kind, dict):
        return [*value, *value.values()]
    if issubclass(kind, list | tuple | set | frozenset):
        return value
    is_record = kind is types.SimpleNamespace or "__dataclass_fields__" in vars(kind)
    return getattr(value, "__dict__", {}).values() if is_record and type(kind) is type else ()


def _deferred_in(value: Any, depth: int = 0) -> Iterator[Deferred]:
    if type(value) is Deferred:
        yield value
    elif depth < _MAX_NESTING:
        for part in _parts(value):
            yield from _deferred_in(part, depth + 1)


def recipes_in(value: Any) -> Iterator[Recipe]:
    return (deferred._sb_state[1] for deferred in _deferred_in(value))


def realised(value: Any) -> Any:
    """The value with each recipe's result in its place. What holds none is not copied."""
    kind = type(value)
    if kind is Deferred:
        script, recipe = value._sb_state
        return script.result(recipe)
    if not any(recipes_in(value)):
        return value
    if issubclass(kind, tuple):
        return tuple.__new__(kind, map(realised, value))
    if issubclass(kind, list | set | frozenset):
        return kind(map(realised, value))
    other = copy.copy(value)
    if issubclass(kind, dict):
        other.clear()
        other.update({realised(key): realised(item) for key, item in value.items()})
    else:
        vars(other).update(realised(vars(value)))
    return other


def required(value: Any) -> Any:
    """As `realised`, but the failure of a recipe is raised now."""
    for deferred in _deferred_in(value):
        if type(result := realised(deferred)) is RefusingName:
            result._refuse()
    return realised(value)
