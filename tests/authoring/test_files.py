"""Scaffolding, generated files, and the errors of the author's two TOML files."""

import shutil
from dataclasses import replace

import pytest

from settebello.errors import UserError
from settebello.exercises import find_exercise
from settebello_docente.authoring import generated
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.authoring.scaffold import write_exercise
from support.classes import write

MANIFEST, MISTAKES = "esercizi/conto/esercizio.toml", "soluzioni/conto/errori.toml"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("part", ["esercizi", "soluzioni", "tests_livelli"])
def test_nothing_is_written_if_any_folder_exists(tmp_path, part):
    before = contents(write(tmp_path, {f"{part}/conto/mio.txt": "mio"}))
    with pytest.raises(UserError, match="esiste già"):
        write_exercise("conto", tmp_path)
    assert contents(tmp_path) == before


def test_the_teachers_conftest_stays(tmp_path):
    write_exercise("conto", write(tmp_path, {"tests_livelli/conftest.py": "# mio"}))
    assert (tmp_path / "tests_livelli/conftest.py").read_text() == "# mio"


def test_a_failed_attempt_leaves_no_half_exercise(tmp_path):
    before = contents(write(tmp_path, {"tests_livelli": "a file, where a folder must go"}))
    with pytest.raises(UserError, match="Non riesco a scrivere"):
        write_exercise("conto", tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["Conto", "città", "../su", "2a", "class", "random", "scopa", ""])
def test_a_bad_name_is_refused(tmp_path, name):
    with pytest.raises(UserError, match=f"«{name}»"):
        write_exercise(name, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (MANIFEST, "formato = 1", "", "«formato» manca"),
        (MANIFEST, "formato = 1", "formato = 2", "viene da una versione più recente"),
        (MANIFEST, '"Il salvadanaio"', "3", "«titolo» deve essere un testo"),
        (MANIFEST, '"Il salvadanaio"', "Il salvadanaio", "riga 2, colonna 10"),
        (MANIFEST, "domanda =", "domande =", "«domande» non esiste"),
        (MANIFEST, "livelli.base", "livelli.medio", "«livelli.medio» non esiste"),
        (MANIFEST, 'nomi = ["in_monete"]', "", "riga 18: la chiave «livelli.avanzato.nomi» manca"),
        (MANIFEST, '["in_monete"]', '"in_monete"', "«livelli.avanzato.nomi» deve essere un elenco"),
        (MISTAKES, "while centesimi", "for centesimi", "«errore[2].modifiche[1].da» deve compar"),
        (MISTAKES, '"if centesimi', '"while centesimi', "«errore[2].modifiche» lascia"),
        (MISTAKES, "monete_mai_ripetute", "saldo_sostituito", "«errore[2].nome» ripete"),
    ],
)
def test_an_error_names_the_file_and_the_key(tmp_path, file, old, new, message):
    path = write_exercise("conto", tmp_path).root / file
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(UserError) as error:
        known_mistakes(find_exercise("conto", tmp_path))
    assert str(error.value).startswith(str(path))
    assert message in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_windows_mean_the_same(tmp_path, encoding):
    exercise = write_exercise("conto", tmp_path)
    mistakes = known_mistakes(exercise)
    for path, data in contents(tmp_path).items():
        path.write_bytes(data.decode().replace("\n", "\r\n").encode(encoding))
    assert find_exercise("conto", tmp_path) == exercise
    assert known_mistakes(exercise) == mistakes
    assert generated.stale_files(exercise) == {}


def test_a_bundled_exercise_also_has_a_notebook_to_keep_current(tmp_path, monkeypatch):
    original = find_exercise("scopa")
    exercise = replace(original, root=tmp_path)
    shutil.copytree(original.solution_dir, exercise.solution_dir)
    monkeypatch.setattr(generated, "bundled_root", lambda: tmp_path)
    notebook = write(tmp_path, {"notebooks/compiti/scopa.ipynb": "{}"}) / "notebooks/compiti"
    assert generated.regenerate(exercise) == [exercise.skeleton, notebook / "scopa.ipynb"]
    assert "def prese_possibili" in (notebook / "scopa.ipynb").read_text("utf-8")
    assert generated.stale_files(exercise) == {}
