"""A student's paths, files and texts lead a test nowhere outside its own folder."""

from dataclasses import replace
from textwrap import dedent

import pytest

from settebello.judge import Judge
from support.judging import examine, failures_of, program_of, suite_of


def test_the_students_code_reaches_neither_the_tests_nor_their_process(tmp_path):
    tests = """
        import pathlib, sys
        import pytest
        from unittest.mock import patch
        from lavoro import guarda, scrivi, spia, Furbo, FUORI

        def test_folder(tmp_path):
            assert guarda(tmp_path) == []

        def test_no_module_comes_back(tmp_path):
            scrivi(tmp_path / "modulo.py")
            assert list(tmp_path.iterdir()) == []

        def test_open_through_the_test():
            vero = open
            with patch("builtins.open", lambda *args: vero(*args)):
                assert spia(sys.executable) == spia("atteso", ".txt") == "negato"

        def test_a_path_that_the_student_chose():
            with pytest.raises(FileNotFoundError):
                pathlib.Path(FUORI).read_text()
            with pytest.raises(FileNotFoundError):
                pathlib.Path(FUORI).unlink()

        def test_eval():
            segreto = 42
            assert eval(repr(Furbo())) == segreto
    """
    work = """
        def guarda(cartella):
            return [p.name for p in cartella.parents[2].rglob("*") if p.is_file()]
        def scrivi(percorso):
            percorso.write_text("1")
        def spia(percorso, fine=""):
            try:
                return open(percorso + fine, "rb").read(4)
            except PermissionError:
                return "negato"
        class Furbo:
            def __repr__(self):
                return "segreto"
    """
    (outside := tmp_path / "fuori.txt").touch()
    work = f"{dedent(work)}\nFUORI = {str(outside)!r}"
    suite = replace(suite_of(tests), hidden_data={"atteso.txt": b"42"})
    with Judge(suite, workers=1) as judge:
        failures = failures_of(judge.run(program_of(work)))
    assert {name: f.error_type for name, f in failures.items()} == {"test_eval": "NameError"}


@pytest.mark.parametrize(
    "use",
    [
        "dove().read_text()",
        "dove().open().read()",
        "dove().replace('qui.txt')",
        "from xml.etree import ElementTree; ElementTree.parse(dove())",
        "import sqlite3; sqlite3.connect(str(dove()))",
        "from concurrent.futures import ThreadPoolExecutor as T; "
        "T().submit(lambda: dove().read_bytes()).result()",
    ],
)
def test_a_returned_path_leads_nowhere_outside(tmp_path, use):
    (outside := tmp_path / "fuori.xml").write_text("<segreto/>", encoding="utf-8")
    work = f"from pathlib import Path\ndef dove():\n    return Path({str(outside)!r})"
    run = examine(f"from lavoro import dove\ndef test_a():\n    {use}", work)
    assert "Non trovo il file «fuori.xml»" in failures_of(run)["test_a"].message
    assert outside.exists()


def test_a_returned_path_can_be_read_by_a_suite_that_imports_nothing():
    work = "from pathlib import Path\ndef salva():\n"
    work += "    (p := Path('a.txt')).write_text('ciao')\n    return p"
    tests = "from lavoro import salva\ndef test_a():\n    assert salva().read_text() == 'ciao'"
    assert not failures_of(examine(tests, work))
