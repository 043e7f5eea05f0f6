"""Made-up classes of alike names, graded in any order, against a plain record of what is true."""

import random
from pathlib import Path

import pytest

from settebello.errors import UserError
from support.classes import write

NAMES = ["Finti Anna", "Finti Anna Maria", "Finti Luca", "Finta Anna", "De Finti Anna"]
NAMES += ["Pari Ugo 1", "Pari Ugo 2", "Fasulli Omar", "Fasulli Omero", "Posticci Mei"]


@pytest.mark.parametrize("seed", range(6))
def test_each_keeps_their_own_work_and_no_mark_changes_in_silence(school, seed):
    rng = random.Random(seed)
    earned = {name: rng.randrange(2, 11, 2) for name in rng.sample(NAMES, 6)}
    school.hand_in("c", earned)
    write(Path(), {"elenco.csv": "\n".join(["Studente", *NAMES])})
    school.grade("c", *(["--elenco", "elenco.csv"] if seed % 2 else []))
    in_folder, late, given, outdated = set(earned), set(), {}, set()
    for step in range(10):
        before, name, mark = school.marks, rng.choice(NAMES), rng.randrange(2, 11, 2)
        action, arguments = rng.choice(["late", "mail", "folder", "retouch", "remove"]), ["c"]
        is_new_work = action in ("late", "mail", "folder")
        if is_new_work and name in given:
            outdated.add(name)
        if action in ("late", "mail"):
            school.hand_in(f"t{step}", {name if action == "late" else "allegato": mark})
            arguments = [f"t{step}", *(["--studente", name] if action == "mail" else [])]
            earned[name] = mark
            late.add(name)
        elif action == "folder":
            school.hand_in("c", {name: mark})
            earned[name] = mark
            in_folder.add(name)
            late.discard(name)
        elif action == "retouch" and name in earned:
            given[name] = 3 + step / 4
            outdated.discard(name)
            school.retouch(*(f"{who};{value};{who}" for who, value in given.items()))
        elif action == "remove" and name in in_folder - late and len(in_folder) > 3:
            Path(f"c/{name}.py").unlink()
            in_folder.remove(name)
            del earned[name]
            if name in given and not seed % 2:
                with pytest.raises(UserError, match="non è più tra gli studenti"):
                    school.grade("c")
                del given[name]
                school.retouch(*(f"{who};{value};{who}" for who, value in given.items()))
        if is_new_work and rng.random() < 0.3:
            printed = school.grade_in_vain(*arguments)
            assert school.marks == before | {name: given.get(name)}
            assert_told(before, school.marks, printed)
            before = school.marks
        printed, students = school.grade(*arguments), school.students
        assert {n: s.score.mark for n, s in students.items() if s.score} == earned
        retouched = {n: (s.mark, s.override.comment) for n, s in students.items() if s.override.row}
        assert retouched == {who: (value, who) for who, value in given.items()}
        doubted = {n for n, s in students.items() if s.override_is_outdated}
        assert doubted - (set(given) - set(earned)) == outdated & set(given) & set(earned)
        assert_told(before, school.marks, printed)


def assert_told(before, now, printed):
    for who, old in before.items():
        if old is not None and old != now.get(who):
            assert f"  {who}: {old:g}".replace(".", ",") in printed
            copy = max(Path().glob("*/risultati-precedenti/*.csv"), key=lambda p: int(p.stem[10:]))
            assert f"{who};{old:g};".replace(".", ",") in copy.read_text("utf-8")
