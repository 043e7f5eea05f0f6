"""Fetching what the page needs, and the parts of its Python that run anywhere."""

import ast
import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from settebello.browser.opening import completed
from settebello.errors import UserError
from settebello.exercises import list_exercises
from settebello_docente.kit.browser import toolchain
from settebello_docente.kit.public import public_files
from support.page import needs_npm, solution
from support.small_course import python


def build_from_nothing(folder, **npm):
    settings = {"cache": folder / "npm", **npm}
    environment = {f"npm_config_{name}": str(value) for name, value in settings.items()}
    environment |= {"SETTEBELLO_CACHE": str(folder / "cache"), "NO_PROXY": "127.0.0.1"}
    command = ("-m", "settebello_docente", "kit", "kit", "--browser")
    done = python(*command, cwd=folder, env=os.environ | environment)
    assert done.returncode
    assert "Traceback" not in done.stderr
    assert not (folder / "kit").exists()
    assert not [path for path in (folder / "cache/browser").iterdir() if path.is_dir()]
    return " ".join(done.stderr.split())


@needs_npm
def test_with_no_network_the_teacher_is_told_a_way_out(tmp_path):
    assert "su un altro computer" in build_from_nothing(tmp_path, offline="true")


@needs_npm
def test_a_package_with_another_hash_is_refused(tmp_path):
    lock = json.loads((toolchain.WEB / "package-lock.json").read_bytes())["packages"]

    class Registry(BaseHTTPRequestHandler):
        def do_GET(self):
            name = self.path[1:].replace("%2f", "/")
            version = lock.get(f"node_modules/{name}", {}).get("version", "")
            entry = {"name": name, "version": version, "dist": {"tarball": f"{address}x.tgz"}}
            listing = json.dumps({"name": name, "versions": {version: entry}}).encode()
            self.send_response(200)
            self.end_headers()
            self.wfile.write(listing if version else bytes(1024))

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Registry) as server:
        address = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        said = build_from_nothing(tmp_path, registry=address)
        server.shutdown()
    assert "l'impronta è diversa" in said


def test_with_no_npm_the_teacher_is_told_of_the_extra(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(toolchain, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"\[browser\]"):
        toolchain.run_script("bundle.mjs")


def test_every_package_has_a_hash_and_no_address():
    packages = json.loads((toolchain.WEB / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert all(
        p["integrity"].startswith("sha512-") and "resolved" not in p for p in packages.values()
    )


@pytest.mark.parametrize("exercise", list_exercises(), ids=lambda exercise: exercise.name)
def test_work_begun_on_fewer_levels_gets_the_rest_of_the_skeleton(exercise):
    def parts(source):
        nodes = ast.walk(ast.parse(source))
        return sorted(ast.dump(node) for node in nodes if isinstance(node, ast.FunctionDef))

    whole = exercise.skeleton.read_text(encoding="utf-8")
    for level in exercise.level_names:
        begun = public_files(exercise.up_to(level))[exercise.skeleton.name].decode()
        assert parts(completed(exercise.name, begun)) == parts(whole)
    assert completed(exercise.name, solution(exercise.name)) == solution(exercise.name)
