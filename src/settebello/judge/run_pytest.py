"""A suite's verdicts under plain pytest, to compare with the judge's. Trusted code only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from settebello.exercises import Exercise
from settebello.exercises.model import Suite
from settebello.judge.model import SuiteError
from settebello.judge.plain_pytest import COPY_VARIABLE, FILE_VARIABLE, ID_PROPERTY, SEED_VARIABLE
from settebello.judge.worker.shared_folder import SharedFolder


def direct_verdicts(exercise: Exercise, path: Path, seed: int = 0) -> dict[str, bool]:
    environment = os.environ | {
        FILE_VARIABLE: str(path.resolve()),
        SEED_VARIABLE: str(seed),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTEST_ADDOPTS": "",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    with tempfile.TemporaryDirectory() as scratch:
        report, settings = Path(scratch, "report.xml"), Path(scratch, "pytest.ini")
        settings.touch()
        folder = Path(scratch, exercise.name).resolve()
        _copy(exercise.hidden_suite(), path, folder)
        environment[COPY_VARIABLE] = str(folder)
        command = [
            *(sys.executable, "-m", "pytest", str(folder), "-c", str(settings)),
            *(f"--rootdir={folder}", f"--confcutdir={folder}"),
            *("-p", "settebello.judge.plain_pytest", "-p", "pytest_timeout"),
            *("-p", "no:cacheprovider", "--import-mode=importlib", "--assert=plain"),
            *("--timeout=60", "--tb=no", f"--junitxml={report}"),
        ]
        done = subprocess.run(
            command, env=environment, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True
        )
        if done.returncode not in (0, 1) or not report.exists():
            output = (done.stdout + done.stderr).decode("utf-8", "replace")
            raise SuiteError(f"pytest non riesce a eseguire {exercise.hidden_dir}:\n{output}")
        return {
            name.attrib["value"]: not {"failure", "error", "skipped"} & {part.tag for part in case}
            for case in ElementTree.parse(report).iter("testcase")
            for name in case.iterfind(f"properties/property[@name='{ID_PROPERTY}']")
        }


def _copy(suite: Suite, program: Path, folder: Path) -> None:
    """Tests, data and program side by side, as a teacher would keep them."""
    files = {name: text.encode() for name, text in suite.files.items()}
    files |= {**suite.data, **suite.hidden_data, f"{suite.module}.py": program.read_bytes()}
    SharedFolder(str(folder), {}).apply(list(files.items()))
