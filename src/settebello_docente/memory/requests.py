"""What the teacher asks of a folder's memory, on the command line."""

from dataclasses import dataclass

# What can be forgotten.
SETTINGS, ROSTER, WORKSHEET, CLASS = "impostazioni", "elenco", "moodle", "classe"


@dataclass(frozen=True)
class Requests:
    forget: tuple[str, ...] = ()
    remove: tuple[str, ...] = ()
    confirm: tuple[str, ...] = ()
    only_add: bool = False
    new_rules: bool = False
    up_to: str | None = None
