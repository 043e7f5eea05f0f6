"""A main file, its modules and its data, laid out as a program."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from settebello.program.cells import NotebookCode
from settebello.program.data import DataFile, laid_out, named_in
from settebello.program.model import Program
from settebello.program.modules import (
    PACKAGE,
    Needed,
    Source,
    common_folder,
    is_module_name,
    path_from,
)


def assembled(
    module: str,
    main: Source,
    needed: Needed,
    data_files: Mapping[str, DataFile],
    lenders: Mapping[Source, list[str]],
) -> tuple[Program, list[str]]:
    """`lenders` are modules from which the main file is made to import some names."""
    folder = main.path.parent
    sources = [main.text, *(source.text for source in needed if source is not main)]
    found, notices = named_in(sources, {**data_files, **_written_data(main)})
    root = common_folder([folder, *needed.values(), *(path.parent for path in found)])
    files = {path_from(root, source): str(source.text) for source in needed if source is not main}
    text = str(main.text)
    for source, names in lenders.items():
        text += f"\nfrom {_dotted(source, folder)} import {', '.join(names)}\n"
    files[f"{module}.py"] = text
    is_importable = is_module_name(main.module_name) and not main.is_notebook
    home = path_from(root, main if is_importable else Source(folder / f"{module}.py", ""))
    if home == f"{module}.py" or (root == folder and main not in needed):
        home = ""
    cells = main.text.cells if isinstance(main.text, NotebookCode) else ()
    data = laid_out(found, root, folder, "\n".join(sources))
    return Program(module, files, main.path.name, cells, data, home), notices


def _dotted(source: Source, folder: PurePosixPath) -> str:
    """As a file in `folder` imports it."""
    top = common_folder([folder, source.path.parent])
    parts = [*source.path.parent.relative_to(top).parts, source.module_name]
    if not all(map(is_module_name, parts)):
        return source.module_name
    level = len(folder.parts) - len(top.parts) + 1
    dotted = ".".join(part for part in parts if part != PACKAGE)
    return dotted if level == 1 and dotted else "." * level + dotted


def _written_data(notebook: Source) -> dict[str, DataFile]:
    return {
        str(notebook.path.parent / name): DataFile(len(text), text.encode)
        for name, text in notebook.written.items()
        if PurePosixPath(name).name and not name.endswith(".py") and name[0] != "/"
    }
