import json
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("kind", "count"), [("bas", 700), ("prg", 500), ("d64", 300), ("code", 200)]
)
def test_damaged_files_end_in_a_result_or_a_message(kind, count):
    command = [sys.executable, "-m", "support.c64_fuzz", kind, "0", str(count)]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[1], capture_output=True, text=True, timeout=120
    )
    assert done.returncode == 0, done.stderr
    endings = json.loads(done.stdout)
    assert sum(endings.values()) == count
    assert {"end", "error", "refused"} <= endings.keys()
