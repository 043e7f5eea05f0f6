"""What a test may try, and the judge cannot do."""

from collections.abc import Callable
from typing import NoReturn


class Refusal(BaseException):
    """A test did something that cannot work across the boundary: the author's to mend."""

    def __init__(self, what: str, instead: str = "") -> None:
        super().__init__(what)
        self.what, self.instead = what, instead
        # The file and line, when the traceback does not tell them.
        self.place: tuple[str, int] | None = None


class RefusingName:
    """Stands for a name, and raises `error()` at any attempt to use it."""

    def __init__(self, error: Callable[[], BaseException]) -> None:
        self._error = error

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise self._error()

    def __getattr__(self, name: str) -> NoReturn:
        # pytest inspects every global of a test module.
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self._refuse()

    __call__ = __iter__ = __len__ = __getitem__ = __bool__ = __contains__ = _refuse
    __instancecheck__ = __subclasscheck__ = __mro_entries__ = __eq__ = _refuse
    __hash__ = object.__hash__
