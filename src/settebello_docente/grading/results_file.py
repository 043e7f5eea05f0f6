"""Reading and writing risultati.json (docs/formats.md)."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from settebello.errors import UserError
from settebello.exercises import Level
from settebello.files import read_text, write_atomically
from settebello.formats import require_known_format
from settebello.judge.model import Cause, Check, Failure, Outcome, Place
from settebello.tables import Table
from settebello_docente.grading.marks import Score, max_points
from settebello_docente.grading.results import Override, Results, StudentResult
from settebello_docente.grading.settings import settings_from
from settebello_docente.submissions.model import Identity, State

FORMAT = 1
RESULTS_FILE = "risultati.json"
PASSED, FAILED = "superata", "fallita"

_Json = dict[str, Any]
_FAILURE_TEXTS = {
    "ottenuto": "got",
    "atteso": "expected",
    "tipo_errore": "error_type",
    "testo_errore": "error_text",
    "id_diagnosi": "diagnosis_id",
    "diagnosi": "diagnosis",
    "conseguenza_di": "follows_from",
    "stampato": "output",
}
_STUDENT_TEXTS = {
    "messaggio": "message",
    "origine": "origin",
    "file": "file",
    "nome_dichiarato": "declared_name",
}
_IDENTITY = {
    "cognome": "surname",
    "nome": "first_name",
    "id_moodle": "moodle_id",
    "da_verificare": "in_doubt",
}
_PLACE_KEYS = ("file", "riga", "funzione", "colonna", "testo")


def write_results(path: Path, results: Results) -> None:
    """One submission a line: a large class never exists as one tree of dictionaries."""
    head = _dump(_head_to_json(results), indent=1).removesuffix(b"\n}")
    parts, highest = [head, b',\n "consegne": ['], max_points(results.settings)
    for index, student in enumerate(results.students):
        parts += [b",\n  " if index else b"\n  ", _dump(_student_to_json(student, highest))]
    write_atomically(path, b"".join([*parts, b"\n ]\n}\n"]))


def read_results(path: Path) -> Results:
    try:
        data = json.loads(read_text(path))
        require_known_format(data["formato"], FORMAT, path)
        return _results_from_json(path, data)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(
            f"{path} non è un file di risultati di Settebello, o è danneggiato."
        ) from error


def _dump(data: _Json, indent: int | None = None) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=indent).encode("utf-8", "backslashreplace")


def _head_to_json(results: Results) -> _Json:
    return {
        "formato": FORMAT,
        "esercizio": results.exercise,
        "titolo": results.title,
        "isolamento": results.protections,
        "impostazioni": results.settings.to_json(),
        "livelli": [
            {"nome": lv.name, "titolo": lv.title, "nomi": lv.names, "suggerimenti": lv.hints}
            for lv in results.levels
        ],
        "requisiti": [
            {
                "id": check.id,
                "livello": check.level,
                "regola": check.rule,
                "suggerimenti": check.hints,
                "peso": check.weight,
                "dipende": check.depends_on,
            }
            for check in results.checks
        ],
        "carte": dict(results.cards),
        "ignorati": results.ignored,
        "da_verificare": results.doubts,
    }


def _results_from_json(path: Path, data: _Json) -> Results:
    checks = {
        c["id"]: Check(
            c["id"],
            c["livello"],
            c["regola"],
            tuple(c["suggerimenti"]),
            c["peso"],
            tuple(c["dipende"]),
        )
        for c in data["requisiti"]
    }
    return Results(
        exercise=data["esercizio"],
        title=data["titolo"],
        protections=data["isolamento"],
        settings=settings_from(Table(path, data["impostazioni"], "impostazioni.")),
        levels=tuple(
            Level(lv["nome"], lv["titolo"], tuple(lv["nomi"]), tuple(lv["suggerimenti"]))
            for lv in data["livelli"]
        ),
        checks=tuple(checks.values()),
        students=tuple(_student_from_json(student, checks) for student in data["consegne"]),
        ignored=tuple(data["ignorati"]),
        cards=data["carte"],
        doubts=tuple(data["da_verificare"]),
    )


def _student_to_json(result: StudentResult, highest: float) -> _Json:
    score = result.score
    return {
        "studente": result.student,
        "stato": result.state.value,
        "punti": score and score.points,
        "punti_massimi": _plain(highest),
        "voto": result.mark,
        "livello": score and score.level,
        "punti_per_livello": score and dict(score.level_points),
        "voto_automatico": score and score.mark,
        "voto_docente": result.override.mark,
        "commento": result.override.comment,
        **{key: getattr(result.identity, name) for key, name in _IDENTITY.items()},
        **{key: getattr(result, name) for key, name in _STUDENT_TEXTS.items()},
        "avvisi": result.notices,
        "errore": result.load_failure and _failure_to_json(result.load_failure),
        "prove": [
            {"id": outcome.check.id, "livello": outcome.check.level}
            | (
                {"esito": FAILED} | _failure_to_json(outcome.failure)
                if outcome.failure
                else {"esito": PASSED, "messaggio": ""}
            )
            for outcome in result.outcomes
        ],
    }


def _plain(number: float) -> float:
    return int(number) if number.is_integer() else number


def _student_from_json(data: _Json, checks: Mapping[str, Check]) -> StudentResult:
    score = None
    if data["punti"] is not None:
        points, mark = float(data["punti"]), float(data["voto_automatico"])
        score = Score(points, mark, data["livello"], data["punti_per_livello"])
    return StudentResult(
        student=data["studente"],
        state=State(data["stato"]),
        score=score,
        identity=Identity(**{name: data[key] for key, name in _IDENTITY.items()}),
        override=Override(data["voto_docente"], data["commento"]),
        notices=tuple(data["avvisi"]),
        outcomes=tuple(
            Outcome(
                checks[test["id"]], None if test["esito"] == PASSED else _failure_from_json(test)
            )
            for test in data["prove"]
        ),
        load_failure=data["errore"] and _failure_from_json(data["errore"]),
        **{name: data[key] for key, name in _STUDENT_TEXTS.items()},
    )


def _failure_to_json(failure: Failure) -> _Json:
    place = failure.place
    details = {
        **{key: getattr(failure, name) for key, name in _FAILURE_TEXTS.items()},
        "chiamate": failure.calls,
        "posizione": place and dict(zip(_PLACE_KEYS, vars(place).values(), strict=True)),
    }
    filled = {key: value for key, value in details.items() if value}
    return {"messaggio": failure.message, "causa": failure.cause.value} | filled


def _failure_from_json(data: _Json) -> Failure:
    place = data.get("posizione")
    return Failure(
        cause=Cause(data["causa"]),
        message=data["messaggio"],
        calls=tuple(data.get("chiamate", ())),
        place=Place(*(place[key] for key in _PLACE_KEYS)) if place else None,
        **{name: data.get(key, "") for key, name in _FAILURE_TEXTS.items()},
    )
