"""Nobody gets another's work without a flag, and one student's files raise none. All made up."""

import random
import re

import pytest

from settebello_docente.archives import zipped
from settebello_docente.demo.editing import signed
from settebello_docente.roster.authorship import with_signatures_noticed
from settebello_docente.roster.matching import match_roster
from settebello_docente.roster.people import Person
from settebello_docente.submissions.collection import list_class
from settebello_docente.submissions.disk import disk_item
from settebello_docente.submissions.model import Entry, Identity
from settebello_docente.submissions.names import words
from settebello_docente.submissions.namesakes import told_apart
from settebello_docente.submissions.reader import Reader
from support.classes import RIGHT, write

PUPILS = ("Finti Anna", "Finti Luca", "Fasulli Giuseppe", "Posticci Mei")
HEAD, TAIL = RIGHT[: RIGHT.index("def meta")], RIGHT[RIGHT.index("def meta") :]
with_and_without_roster = pytest.mark.parametrize("roster", [PUPILS, ()], ids=["roster", "none"])


def work(number, signature=""):
    code = RIGHT.replace("2 * n", f"2 * n + 0 * {number}")
    return signed(code, signature) if signature else code


def number_of(submission):
    found = submission.program and re.search(r"0 \* (\d+)", submission.program.files["conti.py"])
    return int(found[1]) if found else None


def identified(path, exercise, roster, works=None):
    reader = Reader(exercise)
    people = [Person(name, Identity(), (works or {}).get(name, "")) for name in roster]
    entries, doubts = match_roster(list_class(path, reader).entries, people, reader)
    return [reader.read(entry) for entry in told_apart(entries) if entry.items], doubts


@pytest.fixture
def handed_in(tmp_path, conti):
    """By the number of each graded work: whom it went to, or "?" if it is flagged."""

    def identify(files, roster, works=None):
        folder = write(tmp_path / "consegne", files | {"Posticci Mei.py": work(0)})
        found, identify.doubts = identified(folder, conti, roster, works)
        identify.notices = " ".join(notice for s in found for notice in s.notices)
        return {n: "?" if s.identity.in_doubt else s.student for s in found if (n := number_of(s))}

    return identify


@with_and_without_roster
@pytest.mark.parametrize(
    "name", ["Finti Anna.py", "Finti Anna/conti.py", "conti_finti_anna.py", "4B/anna_finti.py"]
)
@pytest.mark.parametrize("signature", ["Fasulli Giuseppe", "Luca Finti", "Posticci", "Ugo Altrove"])
def test_a_file_signed_by_another_is_flagged(handed_in, roster, name, signature):
    assert handed_in({name: work(1, signature)}, roster) == {1: "?"}
    [doubt] = handed_in.doubts
    assert "colonna Consegna" in doubt
    assert signature not in handed_in.notices


@pytest.mark.parametrize("name", ["Finti Anna.py", "D'Esempio Anna.py"])
def test_a_particle_makes_another_surname(handed_in, name):
    assert handed_in({name: work(1, "De Finti Anna")}, ()) == {1: "?"}


def test_the_teacher_settles_it(handed_in):
    files = {"4B/Finti Anna.py": work(1, "Finti Luca"), "4B/Fasulli.py": work(2)}
    found = handed_in(files, PUPILS, {"Finti Luca": "4B/Finti Anna.py"})
    assert (found, handed_in.doubts) == ({1: "Finti Luca", 2: "Fasulli Giuseppe"}, [])


@pytest.mark.parametrize("name", ["luca.py", "conti_luca.py"])
@pytest.mark.parametrize("signature", ["Finti Anna", "Luca Altrove"])
def test_a_fragment_of_the_files_name_never_beats_the_signature(handed_in, name, signature):
    assert handed_in({name: work(1, signature)}, PUPILS) == {1: "?"}


@with_and_without_roster
@pytest.mark.parametrize(
    "signature",
    [
        *("", "Beppe", "Beppe Fasulli", "Giuseppino Fasulli", "FASULLI", "giuseppe fasulli"),
        *("Fasulli Giuseppe 4B", "Fasulli G.", "dark_lord99", "Il Mago", "Cognome Nome"),
    ],
)
def test_ones_own_signature_raises_no_doubt(handed_in, roster, signature):
    found = handed_in({"Fasulli Giuseppe.py": work(1, signature)}, roster)
    assert (found, handed_in.doubts) == ({1: "Fasulli Giuseppe"}, [])


@with_and_without_roster
@pytest.mark.parametrize(
    "files",
    [
        {"conti.py": work(1), "conti (1).py": work(2), "conti_vecchio.py": work(3)},
        {"conti.py": work(1, "Anna"), "bozze/tentativo2.py": work(2, "Finti Anna 4B")},
        {"v1/conti.py": work(1), "v2/conti.py": work(2), "Relazione Tecnica.pdf": ""},
        {"conti.py": "from aiuti import *\n" + work(1), "aiuti.py": TAIL, "boh.py": HEAD},
    ],
)
def test_one_students_versions_stay_together(handed_in, roster, files):
    found = handed_in({"Finti Anna.zip": zipped(files)}, roster)
    assert (found, handed_in.doubts) == ({1: "Finti Anna"}, [])


@with_and_without_roster
@pytest.mark.parametrize("group", ["in ritardo", "Fila A", "4B/Fila B", "quelli rimasti", "c.zip"])
def test_a_grouping_folder_is_opened(handed_in, roster, group):
    pair = {"Finti Anna.py": work(1), "Finti Luca/conti.py": work(2)}
    inside = {f"{group}/{name}": text for name, text in pair.items()}
    files = {group: zipped(pair)} if group.endswith(".zip") else inside
    assert handed_in(files, roster) == {1: "Finti Anna", 2: "Finti Luca"}


def test_a_lone_student_in_a_courses_folder_keeps_their_name(tmp_path, conti):
    write(tmp_path, {"corso/submitted/afinti/conti/conti.py": work(1)})
    found, _ = identified(tmp_path / "corso", conti, ())
    assert [submission.student for submission in found] == ["afinti"]


@with_and_without_roster
def test_a_small_classroom_zip(tmp_path, conti, roster):
    files = {"conti.py": work(1), "conti(1).py": work(2, "Finti Anna")}
    write(tmp_path, {"classroom.zip": zipped(files)})
    found, _ = identified(tmp_path / "classroom.zip", conti, roster)
    assert {s.student: number_of(s) for s in found} == {"conti": 1, "Finti Anna": 2}


@with_and_without_roster
@pytest.mark.parametrize(
    "files",
    [
        {"Finti Anna/conti.py": work(1, "Finti Luca"), "Finti Anna/mio.py": work(2)},
        {"Finti Anna/Fasulli Giuseppe.py": work(1), "Finti Anna/conti.py": work(2)},
        {"Finti/conti.py": work(1, "Finti Anna"), "Finti/mio.py": work(2, "Finti Luca")},
        {"Finti Anna.py": work(1), "in ritardo/Finti Anna.py": work(2)},
        {"Finti Anna.py": work(1), "anna finti (1).py": work(2)},
        {"Finti Anna.py": work(1), "Finti Anna riconsegna.py": work(2)},
    ],
)
def test_two_programs_under_one_name_are_graded_apart(handed_in, roster, files):
    assert handed_in(files, roster) == {1: "?", 2: "?"}


@with_and_without_roster
def test_a_platform_decides_but_another_signature_is_noticed(handed_in, roster):
    anna, luca = (f"4B/{name}_{len(name)}_assignsubmission_file" for name in PUPILS[:2])
    files = {f"{anna}/conti.py": work(1, "Posticci Mei"), f"{anna}/mio.py": work(2)}
    found = handed_in(files | {f"{luca}/conti.py": work(3, "Finti Anna")}, roster)
    assert found == {2: "Finti Anna", 3: "Finti Luca"}
    assert handed_in.notices.count("un'altra persona") == len(handed_in.doubts) == 2
    assert "Posticci" not in handed_in.notices


def test_nbgraders_accounts(tmp_path, conti):
    signatures = {"s1": "Finti Luca", "s2": "Luca", "st03": "Ugo Altrove", "mposticci": "Mei"}
    write(tmp_path, {f"{account}/conti.py": work(1, name) for account, name in signatures.items()})
    entries = [
        Entry(account, (disk_item(tmp_path / account),), key=account) for account in signatures
    ]
    checked = with_signatures_noticed(entries, {"s1": PUPILS[0], "s2": PUPILS[1]}, Reader(conti))
    assert [entry.student for entry in checked if entry.notices] == ["s1"]


def test_canvas_names_may_hold_underscores(tmp_path, conti):
    files = {"de_finti_anna_LATE_11_501_a_1_2_b.py": work(1), "omar_f_12_502_conti.py": work(2)}
    found, _ = identified(write(tmp_path, files), conti, ())
    assert [s.key for s in found] == ["canvas:de_finti_anna_11", "canvas:omar_f_12"]


SURNAMES = ("Finti", "Fintini", "De Finti", "Fasulli", "Fasullo", "D'Esempio")
FIRST_NAMES = ("Mario", "Maria", "Luca", "Lucia", "Nicolò", "Omar")
GROUPS = ("", "", "in ritardo/", "Fila A/", "4B/Fila B/", "quelli rimasti/", "varie/4B/")


def made_up_class(chance):
    """The roster, the files, and the author of each numbered work."""
    roster = chance.sample([f"{s} {n}" for s in SURNAMES for n in FIRST_NAMES], 6)
    files, authors = {}, {}
    for number, pupil in enumerate(chance.choices(roster, k=5), 1):
        # A work under a classmate's name, or under none, is signed: else nothing could tell.
        filed = pupil if chance.random() < 0.8 else chance.choice(roster)
        surname, _, first = filed.rpartition(" ")
        label = chance.choice(
            [filed, f"{first} {surname}", f"{filed.lower()} 4B", f"conti_{filed}"]
        )
        name = chance.choice(
            [f"{label}.py", f"{label}/conti.py", f"{label}/src/mio.py", f"conti ({number}).py"]
        )
        path = chance.choice(GROUPS) + name
        if path.lower() not in map(str.lower, files):
            is_signed = filed != pupil or chance.random() < 0.6
            files[path], authors[number] = work(number, pupil * is_signed), pupil
    return roster, files, authors


@pytest.mark.parametrize("seeds", [range(start, start + 50) for start in (0, 50, 100)])
@pytest.mark.parametrize("has_roster", [True, False])
def test_no_work_goes_astray_in_silence(tmp_path, conti, seeds, has_roster):
    for seed in seeds:
        roster, files, authors = made_up_class(random.Random(seed))
        path = write(tmp_path, {"4B.zip": zipped(files)}) / "4B.zip"
        found, doubts = identified(path, conti, roster if has_roster else ())
        assert len({s.key for s in found}) == len(found), seed
        for submission in found:
            named = [
                p for p in roster if {*words(p)} == {*words(submission.student)} - {"b", "conti"}
            ]
            if named and not submission.identity.in_doubt:
                assert named == [authors[number_of(submission)]], (seed, list(files))
        assert bool(doubts) == any(s.identity.in_doubt for s in found), seed
        graded = set(map(number_of, found))
        said = " ".join([*doubts, *(notice for s in found for notice in s.notices)])
        for name, number in zip(files, authors, strict=True):
            assert number in graded or name.rpartition("/")[2] in said, (seed, name)
