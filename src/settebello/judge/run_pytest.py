"""A suite's verdicts under plain pytest, to compare with the judge's. Trusted code only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from settebello.exercises import Exercise
from settebello.judge.model import SuiteError
from settebello.judge.plain_pytest import FILE_VARIABLE, ID_PROPERTY, SEED_VARIABLE


def direct_verdicts(exercise: Exercise, path: Path, seed: int = 0) -> dict[str, bool]:
    environment = os.environ | {
        FILE_VARIABLE: str(path.resolve()),
        SEED_VARIABLE: str(seed),
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTEST_ADDOPTS": "",
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }
    with tempfile.TemporaryDirectory() as scratch:
        report, settings = Path(scratch, "report.xml"), Path(scratch, "pytest.ini")
        settings.touch()
        command = [
            *(sys.executable, "-m", "pytest", str(exercise.hidden_dir), "-c", str(settings)),
            *(f"--rootdir={exercise.hidden_dir}", f"--confcutdir={exercise.hidden_dir}"),
            *("-p", "settebello.judge.plain_pytest", "-p", "pytest_timeout"),
            *("-p", "no:cacheprovider", "--import-mode=importlib", "--assert=plain"),
            *("--timeout=60", "--tb=no", f"--junitxml={report}"),
        ]
        done = subprocess.run(
            command, env=environment, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True
        )
        if done.returncode not in (0, 1) or not report.exists():
            output = (done.stdout + done.stderr).decode("utf-8", "replace")
            raise SuiteError(f"pytest non riesce a eseguire {exercise.hidden_dir}:\n{output}")
        return {
            name.attrib["value"]: not {"failure", "error", "skipped"} & {part.tag for part in case}
            for case in ElementTree.parse(report).iter("testcase")
            for name in case.iterfind(f"properties/property[@name='{ID_PROPERTY}']")
        }
