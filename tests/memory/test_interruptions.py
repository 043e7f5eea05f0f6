"""A full disk or Ctrl-C at each write of a later grading: repeating it gives the clean bytes."""

import errno
import os
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest

from settebello.errors import UserError
from support.classes import write

OUTPUT = Path("risultati")
FULL = OSError(errno.ENOSPC, "No space left on device")


def resubmission(school):
    school.retouch("Finti Anna;5")
    school.hand_in("tardi", {"Finti Anna": 8, "Tardivi Zeno": 6})
    return ["tardi"]


def renamed_under_a_new_scale(school):
    Path("c/Finti Anna.py").rename("c/Finti Annalisa.py")
    write(Path(), {"voti.toml": "voto.minimo = 4\n"})
    return ["c", "--impostazioni", "voti.toml", "--dimentica", "elenco"]


def another_class(school):
    school.hand_in("d", {"Bugiardi Ugo": 2, "Inventati Luca": 8})
    return ["d"]


def contents():
    """The cache holds CPU times, and the ledger the versions that it has seen."""
    files = (path for path in OUTPUT.rglob("*") if path.is_file())
    return {p: p.read_bytes() for p in files if not any(n.startswith(".") for n in p.parts)}


@pytest.mark.parametrize("change", [resubmission, renamed_under_a_new_scale, another_class])
def test_the_repeated_grading_gives_the_clean_bytes(school, monkeypatch, change):
    school.hand_in("c", {"Fasulli Omar": 6, "Finti Anna": 4})
    write(Path(), {"elenco.csv": "Studente\nFinti Anna\nFasulli Omar\n"})
    school.grade("c", "--elenco", "elenco.csv")
    arguments = change(school)
    shutil.copytree(OUTPUT, "prima")
    before, replace = contents(), os.replace
    school.grade(*arguments)
    clean = contents()
    for fatal in count():
        shutil.rmtree(OUTPUT)
        shutil.copytree("prima", OUTPUT)
        writes = count()

        def failing(draft, path, writes=writes, fatal=fatal):
            if next(writes) == fatal:
                raise FULL if fatal % 2 else KeyboardInterrupt
            replace(draft, path)

        with monkeypatch.context() as patch, suppress(UserError):
            patch.setattr(os, "replace", failing)
            school.grade(*arguments)
        if next(writes) <= fatal:
            break
        damaged = [p for p, data in contents().items() if data not in (before.get(p), clean.get(p))]
        assert not damaged
        school.grade(*arguments)
        now = contents()
        assert [path for path in now | clean if now.get(path) != clean.get(path)] == [], fatal
    assert fatal > 5
