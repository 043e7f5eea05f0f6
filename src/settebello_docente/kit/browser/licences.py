"""The licence of everything that the page carries."""

import json
from collections.abc import Iterable
from importlib import metadata

from settebello_docente.kit.browser.runtime import library_licences
from settebello_docente.kit.browser.toolchain import WEB, toolchain


def licences(bundled: Iterable[str]) -> dict[str, str]:
    """`bundled` names the npm packages whose code is in the page's scripts."""
    texts = {"Settebello": metadata.distribution("settebello").read_text("licenses/LICENSE") or ""}
    for name in bundled:
        folder = toolchain() / "node_modules" / name
        package = json.loads((folder / "package.json").read_bytes())
        files = [*folder.glob("LICENSE*")] or sorted((WEB / "licences" / name).iterdir())
        text = "\n\n".join(file.read_text(encoding="utf-8") for file in files)
        texts[f"{name} {package['version']} ({package['license']})"] = text
    return texts | library_licences()
