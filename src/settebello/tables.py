"""Typed access to a TOML file, with errors that name the file and the key."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from settebello.errors import UserError
from settebello.files import read_text
from settebello.formats import require_known_format


@dataclass(frozen=True)
class Table:
    path: Path
    values: dict[str, Any]
    prefix: str = ""

    @classmethod
    def read(cls, path: Path) -> "Table":
        try:
            return cls(path, tomllib.loads(read_text(path)))
        except tomllib.TOMLDecodeError as error:
            at = re.search(r"line (\d+), column (\d+)", str(error))
            where = f"riga {at[1]}, colonna {at[2]}" if at else "in fondo al file"
            raise UserError(
                f"{path}, {where}: non è TOML valido. Controlla virgolette, parentesi e chiavi "
                "ripetute; i decimali vogliono il punto."
            ) from error

    def error(self, key: str, problem: str) -> UserError:
        return UserError(f"{self.path}: la chiave «{self.prefix}{key}» {problem}.")

    def check_format(self, supported: int) -> None:
        require_known_format(self.get("formato", int, "un numero intero"), supported, self.path)

    def allow_only(self, *keys: str) -> None:
        for key in self.values:
            if key not in keys:
                raise self.error(key, f"non esiste; quelle ammesse sono {', '.join(keys)}")

    def get(self, key: str, kind: type, described: str, default: Any = None) -> Any:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(key, "manca")
        if type(value) is not kind:
            raise self.error(key, f"deve essere {described}")
        return value

    def text(self, key: str, default: str | None = None) -> str:
        return str(self.get(key, str, "un testo tra virgolette", default))

    def texts(self, key: str, default: list[str] | None = None) -> tuple[str, ...]:
        return tuple(self._list(key, str, 'un elenco di testi, come ["uno", "due"]', default))

    def table(self, key: str, default: dict[str, Any] | None = None) -> "Table":
        values = self.get(key, dict, "una tabella", default)
        return Table(self.path, values, f"{self.prefix}{key}.")

    def tables(self, key: str, default: list[Any] | None = None) -> list["Table"]:
        return [
            Table(self.path, values, f"{self.prefix}{key}[{number}].")
            for number, values in enumerate(
                self._list(key, dict, "un elenco di tabelle", default), 1
            )
        ]

    def _list(self, key: str, kind: type, described: str, default: list[Any] | None) -> list[Any]:
        items = self.get(key, list, described, default)
        if any(type(item) is not kind for item in items):
            raise self.error(key, f"deve essere {described}")
        return list(items)
