"""What the release wrote. tests/promises/README.md says how it was recorded."""

import json
import zipfile
from pathlib import Path

RELEASED = Path(__file__).parent.parent / "promises" / "released"


def unpack(folder, *samples):
    for sample in samples:
        with zipfile.ZipFile(RELEASED / f"{sample}.zip") as archive:
            archive.extractall(folder)
    return folder


def recorded(name):
    return json.loads((RELEASED / f"{name}.json").read_bytes())


def verdicts(output_folder):
    results = json.loads((output_folder / "risultati.json").read_bytes())
    return {
        entry["studente"]: {key: entry[key] for key in ("stato", "punti", "voto", "livello")}
        | {"fallite": [test["id"] for test in entry["prove"] if test["esito"] == "fallita"]}
        for entry in results["consegne"]
    }
