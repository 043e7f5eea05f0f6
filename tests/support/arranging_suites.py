"""Suites that arrange files, the keyboard and patches, and the work that they test."""

WORK = """
import copy, csv, datetime, io, json, logging, os, random, shutil, sys, time, warnings
from datetime import date
from pathlib import Path
from random import randint

IVA = 22

class Vuoto(ValueError):
    pass

class Cerchio:
    def __init__(self, raggio):
        if raggio <= 0:
            raise Vuoto(raggio)
        self.raggio = raggio
    def __repr__(self):
        return f"Cerchio({self.raggio})"
    def __eq__(self, altro):
        return self.raggio == altro.raggio
    def cresci(self):
        self.raggio += 1
    def doppio(self):
        return 2 * self.raggio
    @property
    def diametro(self):
        return 2 * self.raggio

def salva(percorso, dati):
    with open(percorso, "w", encoding="utf-8") as file:
        json.dump(dati, file)
    return percorso
def leggi(percorso="listino.csv"):
    with open(percorso, encoding="utf-8") as file:
        return list(csv.reader(file))
def accanto():
    return (Path(__file__).parent / "listino.csv").read_text()
def elenca(cartella):
    return sorted(p.name for p in Path(cartella).iterdir())
def cancella(percorso):
    os.remove(percorso)
def archivia(cartella):
    os.chdir(cartella)
    os.mkdir("vecchi")
    shutil.copy("a", "b")
    shutil.copy2("a", "c")
    os.rename("b", "vecchi/b")
    shutil.move("c", "vecchi")
    shutil.copytree("vecchi", "copia")
def riconosci(cosa):
    return [c.__name__ for c in (Cerchio, date, io.TextIOBase) if isinstance(cosa, c)]
def copie(cosa):
    una, altra = copy.copy(cosa), copy.deepcopy([cosa])[0]
    una.n, altra.n = 2, 3
    una.voci.append("condivisa")
    altra.voci.append("sua")
    return una, altra
def annota():
    registro = logging.getLogger("cassa")
    registro.setLevel(logging.INFO)
    registro.debug("taciuto")
    registro.info("aperta")
    logging.getLogger("altro").info("taciuto")
    try:
        {}["resto"]
    except KeyError:
        registro.exception("guasta")
def chiedi():
    while not (testo := input("Numero: ")).isdigit():
        print("Riprova", file=sys.stderr)
    return int(testo)
def righe():
    return [riga.strip() for riga in sys.stdin]
def dado():
    return random.randint(1, 6)
def altro_dado():
    return randint(1, 6)
def due_dadi():
    return dado() + dado()
def con_iva(prezzo):
    return prezzo + prezzo * IVA // 100
def anno():
    return date.today().year
def domani():
    return datetime.date.today() + datetime.timedelta(1)
def aspetta():
    time.sleep(3)
    return time.time()
def esci():
    sys.exit(3)
def avvisa():
    warnings.warn("vecchio", DeprecationWarning)
    logging.getLogger("negozio").error("manca %s", "pane")
def variabile():
    return os.environ.get("NEGOZIO")
def conta(n):
    for i in range(n):
        print(i)
"""
FILES = """
import json, os, tempfile, unittest
from pathlib import Path
import pytest
from lavoro import accanto, archivia, cancella, elenca, leggi, salva

def test_written(tmp_path):
    assert salva(tmp_path / "a.json", {"è": 1}) == tmp_path / "a.json"
    assert json.loads((tmp_path / "a.json").read_text()) == {"è": 1}

def test_read_and_removed(tmp_path):
    file = tmp_path / "a.csv"
    for text in ("1,2", "3,4"):
        file.write_text(text)
        assert leggi(str(file)) == [text.split(",")]
    assert elenca(tmp_path) == ["a.csv"]
    cancella(file)
    assert not file.exists()

def test_in_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    salva("a.json", 1)
    salva("b.json", 2)
    assert sorted(os.listdir(tmp_path)) == ["a.json", "b.json"]

def test_copied_and_moved(tmp_path):
    (tmp_path / "a").write_text("x")
    archivia(tmp_path)
    found = {p.relative_to(tmp_path).as_posix() for p in tmp_path.rglob("?") if p.read_text()}
    assert found == {"a", "vecchi/b", "vecchi/c", "copia/b", "copia/c"}

def test_data():
    assert leggi() == [["pane", "2"]] and accanto() == "pane,2"
    assert leggi(Path(__file__).parent / "segreto.csv") == [["vino", "9"]]

@pytest.mark.parametrize("again", [1, 2])
def test_a_tidy_folder(again):
    assert not os.path.exists("qui.json") and open("listino.csv").read() == "pane,2"
    salva("qui.json", 1)
    salva("listino.csv", 1)
    assert open("qui.json").read() == "1"

def test_missing_for_the_student(tmp_path):
    with pytest.raises(FileNotFoundError):
        leggi(tmp_path / "no.csv")

def test_fails_on_a_file_never_written(tmp_path):
    salva(tmp_path / "a.json", 1)
    (tmp_path / "b.json").read_text()

class Temporanei(unittest.TestCase):
    def setUp(self):
        self.folder = tempfile.TemporaryDirectory()
        self.addCleanup(self.folder.cleanup)
    def test_tempfile(self):
        salva(path := os.path.join(self.folder.name, "a.json"), [1])
        self.assertTrue(os.path.isfile(path))
"""
PATCHES = """
import datetime, inspect, io, pickle, random, types, unittest
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock, PropertyMock, call, create_autospec, mock_open, patch
import pytest
import lavoro
from lavoro import *

def test_input(monkeypatch, capsys):
    answers = iter(["x", "7"])
    monkeypatch.setattr("builtins.input", lambda prompt="": next(answers))
    assert chiedi() == 7 and capsys.readouterr() == ("", "Riprova\\n")

@patch("sys.stdin", io.StringIO("5\\na\\nb\\n"))
def test_stdin(capsys):
    assert chiedi() == 5 and righe() == ["a", "b"] and capsys.readouterr().out == "Numero: "
    with pytest.raises(EOFError):
        chiedi()

def test_fails_on_too_few_answers():
    with patch("builtins.input", side_effect=["x"]):
        chiedi()

def test_interrupted():
    with patch("builtins.input", side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        chiedi()

def test_random(monkeypatch):
    with patch("random.randint", side_effect=[10, 20]) as fake:
        assert due_dadi() == 30
    assert fake.call_args_list == [call(1, 6)] * 2 and dado() < 7
    with patch("lavoro.random.randint", return_value=9), patch("lavoro.randint", return_value=8):
        assert (dado(), altro_dado()) == (9, 8)
    monkeypatch.setattr(random, "randint", lambda a, b: 11)
    assert dado() == 11

def test_no_patch_is_left():
    assert due_dadi() <= 12

def test_own_module(monkeypatch):
    monkeypatch.setattr(lavoro, "IVA", 50)
    assert con_iva(100) == 150
    with patch.object(lavoro, "dado", return_value=50), patch.object(Cerchio, "doppio") as fake:
        assert due_dadi() == 100
        Cerchio(1).doppio()
    fake.assert_called_once_with()
    assert due_dadi() <= 12 and Cerchio(1).doppio() == 2

def test_clock():
    with patch("lavoro.date") as date, patch("time.sleep") as sleep:
        date.today.return_value = datetime.date(1999, 1, 1)
        with patch("time.time", return_value=5):
            assert (anno(), aspetta()) == (1999, 5)
    sleep.assert_called_once_with(3)

class Natale(datetime.date):
    @classmethod
    def today(cls):
        return cls(2020, 12, 25)

class Fermo:
    @staticmethod
    def today():
        return datetime.date(2001, 1, 1)

def test_a_calendar_of_the_test(monkeypatch):
    monkeypatch.setattr(lavoro, "date", Fermo)
    assert anno() == 2001
    expected = datetime.date(2020, 12, 26)
    for target in ("datetime.date", "lavoro.datetime.date"):
        with patch(target, Natale):
            assert domani() == expected

def test_threads():
    cerchio = Cerchio(1)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: cerchio.doppio(), range(200))) == {2}

def test_source():
    assert inspect.getsource(esci) == "def esci():\\n    sys.exit(3)\\n"
    assert inspect.getsource(Cerchio.cresci) in inspect.getsource(lavoro)

def test_fails_through_the_module():
    assert lavoro.conta(0)

def test_pickle():
    assert pickle.loads(pickle.dumps([Cerchio(2)]))[0].doppio() == 4
    assert pickle.loads(pickle.dumps({1: {2}})) == {1: {2}}

def test_mock_open():
    with patch("builtins.open", mock_open(read_data="a,b\\n")) as fake:
        assert leggi("x") == [["a", "b"]]
        salva("y", 1)
    fake().write.assert_called_once_with("1")

def test_exit():
    with pytest.raises(SystemExit) as leaving:
        esci()
    assert leaving.value.code == 3

def test_fails_on_exit():
    esci()

def test_warnings_and_logs(caplog):
    with pytest.warns(DeprecationWarning, match="vecchio"):
        avvisa()
    assert caplog.messages == ["manca pane"]

def test_a_logger_with_its_own_level_and_a_traceback(caplog):
    annota()
    assert caplog.messages == ["aperta", "guasta"] and "KeyError: 'resto'" in caplog.text

def test_what_a_double_passes_for():
    doubles = Mock(spec=Cerchio), create_autospec(Cerchio, instance=True), Mock(spec=datetime.date)
    assert [*map(riconosci, doubles)] == [["Cerchio"], ["Cerchio"], ["date"]]
    assert (riconosci(io.StringIO()), riconosci(Mock())) == (["TextIOBase"], [])

@pytest.mark.parametrize("double", [types.SimpleNamespace, Mock])
def test_a_double_is_copied(double):
    cosa = double(n=1, voci=[])
    una, altra = copie(cosa)
    assert (cosa.n, una.n, altra.n) == (1, 2, 3)
    assert (cosa.voci, altra.voci) == (["condivisa"], ["sua"])

def test_property_mock():
    with patch.object(Cerchio, "diametro", new_callable=PropertyMock, return_value=9) as fake:
        cerchio = Cerchio(1)
        cerchio.diametro = 4
        assert cerchio.diametro == 9 and fake.mock_calls == [call(4), call()]
    assert cerchio.diametro == 2

def test_environment(monkeypatch):
    monkeypatch.setenv("NEGOZIO", "aperto")
    assert variabile() == "aperto"

def test_long_output(capsys):
    conta(9000)
    assert capsys.readouterr().out.endswith("8999\\n")

def test_eval():
    assert eval(repr(Cerchio(2))) == Cerchio(2)

class Stampe(unittest.TestCase):
    @patch("sys.stdout", new_callable=io.StringIO)
    def test_stdout(self, out):
        conta(2)
        self.assertEqual(out.getvalue(), "0\\n1\\n")
    @patch("builtins.print")
    def test_print(self, fake):
        conta(1)
        fake.assert_called_once_with(0)
"""
NAMES = """
import pytest
import lavoro
from lavoro import Cerchio, Vuoto

COMUNE = Cerchio(1)
COMUNE.cresci()
SEEN = []

class Ruota(Cerchio):
    def doppio(self):
        return -super().doppio()

@pytest.mark.parametrize(("cerchio", "atteso"), [(Cerchio(1), 2), (Ruota(2), -4)])
def test_objects(cerchio: Cerchio, atteso):
    assert cerchio.doppio() == atteso

@pytest.mark.parametrize("error", [Vuoto, lavoro.Vuoto, ValueError])
def test_classes(error):
    with pytest.raises(error):
        Cerchio(0)

@pytest.mark.parametrize("cerchio", [Cerchio(-1)])
def test_fails_on_a_recipe(cerchio):
    pass

@pytest.mark.parametrize("raggio", [3, 4])
def test_shared(raggio):
    COMUNE.cresci()
    SEEN.append(raggio)
    assert COMUNE.raggio == raggio == len(SEEN) + 2
"""
PROGRAM = """
import io, sys
if sys.argv[1:] == ["accenti"]:
    sys.stdin.reconfigure(encoding="utf-8")
    sys.stdin = io.TextIOWrapper(sys.stdin.buffer, encoding="utf-8")
    sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding="utf-8")
    print(input().upper())
    sys.exit()
numero = int(input("Numero: "))
print(10 // numero, *sys.argv[1:])
if __name__ == "__main__":
    open("fatto.txt", "w").write("sì")
    sys.exit(numero - 1)
"""
RUNS = """
import importlib, io, runpy, subprocess, sys
from pathlib import Path
import pytest

def esegui(typed, *words):
    command = [sys.executable, "lavoro.py", *words]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=30)

def test_subprocess():
    done = esegui("2\\n", "a")
    assert (done.stdout, done.returncode) == ("Numero: 5 a\\n", 1) and Path("fatto.txt").exists()

def test_streams_wrapped_for_accents():
    assert [esegui(typed, "accenti").stdout for typed in "èa"] == ["È\\n", "A\\n"]

def test_fails_on_a_crash():
    assert esegui("0\\n").stdout == "Numero: mai"

def test_runpy(monkeypatch, capsys):
    monkeypatch.setattr("builtins.input", lambda prompt: "5")
    monkeypatch.setattr("sys.argv", ["lavoro.py"])
    assert runpy.run_path("lavoro.py")["numero"] == 5 and capsys.readouterr().out == "2\\n"
    with pytest.raises(SystemExit):
        runpy.run_module("lavoro", run_name="__main__")

def test_import(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\\n2\\n"))
    import lavoro
    assert lavoro.numero == 1 and importlib.reload(lavoro).numero == 2
"""
# What the student is told of each test that is meant to fail.
TOLD = {
    "test_fails_on_a_file_never_written": "Non trovo il file «b.json»",
    "test_fails_on_too_few_answers": "più volte",
    "test_fails_through_the_module": "('conta(0)  #",
    "test_fails_on_exit": "chiude il programma",
    "test_fails_on_a_recipe": "Vuoto",
    "test_fails_on_a_crash": 'esegui("lavoro.py", tastiera="0',
}
