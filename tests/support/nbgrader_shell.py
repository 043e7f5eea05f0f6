"""Runs `nbgrader` and `settebello` through their real entry points, each in its own process.

Importing nbgrader takes seconds, so one process imports it and forks for every command.
"""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from dataclasses import dataclass


@dataclass
class Done:
    code: int
    text: str


class Shell:
    def __init__(self, home):
        self.environment = os.environ | {
            "PATH": os.pathsep.join((sysconfig.get_path("scripts"), os.environ["PATH"])),
            "JUPYTER_CONFIG_DIR": str(home / "config"),
            "JUPYTER_DATA_DIR": str(home / "data"),
            "JUPYTER_RUNTIME_DIR": str(home / "runtime"),
            "IPYTHONDIR": str(home / "ipython"),
            "COLUMNS": "200",
        }
        self._process = subprocess.Popen(
            [sys.executable, "-P", __file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=self.environment,
            encoding="utf-8",
        )

    def attempt(self, line, folder):
        print(json.dumps([shlex.split(line), str(folder)]), file=self._process.stdin, flush=True)
        return Done(*json.loads(self._process.stdout.readline()))

    def run(self, line, folder):
        done = self.attempt(line, folder)
        assert done.code == 0 and "Traceback" not in done.text, f"{line}\n{done.text}"
        return done.text

    def close(self):
        self._process.communicate()


def _serve():
    import gc
    import importlib

    import nbgrader.api
    from alembic.script import ScriptDirectory
    from nbgrader import dbutil
    from nbgrader.apps.nbgraderapp import main as nbgrader_main

    from settebello_docente.cli import main as settebello_main

    # Every new gradebook would start another Python, which imports nbgrader again, to learn this.
    version = ScriptDirectory(dbutil.ALEMBIC_DIR).get_current_head()
    nbgrader.api.get_alembic_version = lambda: version
    for module in ("plugins", "import_results"):
        importlib.import_module(f"settebello_docente.nbgrader_course.{module}")
    importlib.import_module("sqlalchemy.orm").configure_mappers()
    importlib.import_module("sqlalchemy.dialects.sqlite")
    gc.freeze()
    for request in sys.stdin:
        words, folder = json.loads(request)
        with tempfile.TemporaryFile() as output:
            if (child := os.fork()) == 0:
                os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
                os.dup2(output.fileno(), 1)
                os.dup2(output.fileno(), 2)
                os.chdir(folder)
                sys.argv = words
                _exit_after({"nbgrader": nbgrader_main, "settebello": settebello_main}[words[0]])
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            output.seek(0)
            print(json.dumps([code, output.read().decode("utf-8", "replace")]), flush=True)


def _exit_after(main):
    code = 0
    try:
        main()
    except SystemExit as stop:
        code = int(bool(stop.code))
    except BaseException:
        sys.__excepthook__(*sys.exc_info())
        code = 70
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(code)


if __name__ == "__main__":
    _serve()
