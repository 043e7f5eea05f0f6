"""Reading and writing risultati.json (docs/maintainers/formats.md)."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, replace
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

from cattrs import Converter
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from settebello.errors import UserError
from settebello.exercises import Level
from settebello.files import read_text, write_atomically
from settebello.formats import require_known_format
from settebello.judge.model import Call, Check, Failure, Outcome, Place
from settebello.program.model import CellSpan, Program
from settebello.tables import Table
from settebello_docente.design.remark import Remark
from settebello_docente.grading.marks import Score, max_points
from settebello_docente.grading.results import (
    Combined,
    Override,
    PartMark,
    Results,
    StudentResult,
    Terms,
)
from settebello_docente.grading.settings import FIRST_RULES, Settings, settings_from
from settebello_docente.submissions.model import Identity

FORMAT = 1
RESULTS_FILE = "risultati.json"
PASSED, FAILED = "superata", "fallita"

_ASSIGNED, _TERMS, _UNCOUNTED = "punti_assegnati", "criteri", "prove_fuori_voto"

_Json = dict[str, Any]
_Head = TypeVar("_Head", Results, Terms)
_converter = Converter(detailed_validation=False)
_to_json, _from_json = _converter.unstructure, _converter.structure


class DamagedResults(UserError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"{path} non è un file di risultati di Settebello, o è danneggiato.")


def _as_written(value: object, kind: type) -> object:
    """Left to itself, cattrs would read null as the text "None", and "false" as true."""
    if type(value) not in ((int, float) if kind is float else (kind,)):
        raise TypeError(value)
    return value


def _store(cls: type, optional: Mapping[str, str] = {}, /, **required: str) -> None:
    """Give each field its key; a field without one is not stored. A class follows those it holds.

    An `optional` key is left out at the field's default, so earlier files may lack it.
    """
    keys = {**required, **optional}
    overrides: dict[str, Any] = {field.name: override(omit=True) for field in fields(cls)} | {
        name: override(rename=key, omit_if_default=name in optional) for name, key in keys.items()
    }
    build: Any = make_dict_structure_fn(cls, _converter, **overrides)
    needed = set(required.values())

    def structure(data: _Json, _: type) -> Any:
        if not needed <= data.keys():
            raise KeyError(needed - data.keys())
        return build(data)

    _converter.register_structure_hook(cls, structure)
    _converter.register_unstructure_hook(
        cls, make_dict_unstructure_fn(cls, _converter, **overrides)
    )


for _kind in (str, int, float, bool):
    _converter.register_structure_hook(_kind, _as_written)
_converter.register_structure_hook(StrEnum, lambda value, kind: kind(value))
_converter.register_structure_hook(date, lambda text, _: date.fromisoformat(text))
_converter.register_unstructure_hook(date, date.isoformat)
_converter.register_unstructure_hook(Settings, Settings.to_json)
_converter.register_structure_hook(Settings, lambda table, _: settings_from(table, FIRST_RULES))

_store(
    Place,
    {"cell": "cella", "code": "codice"},
    file="file",
    line="riga",
    function="funzione",
    column="colonna",
    text="testo",
)
_store(
    Call,
    {
        "receiver": "classe",
        "method": "metodo",
        "arguments": "argomenti",
        "result": "risultato",
        "subject": "oggetto",
    },
)
_store(
    Failure,
    {
        "calls": "chiamate",
        "got": "ottenuto",
        "expected": "atteso",
        "place": "posizione",
        "error_type": "tipo_errore",
        "error_text": "testo_errore",
        "diagnosis_id": "id_diagnosi",
        "diagnosis": "diagnosi",
        "follows_from": "conseguenza_di",
        "output": "stampato",
        "missing_name": "nome_mancante",
        "call_details": "dettagli_chiamate",
        "suspects": "dove_cercare",
        "slip": "svista",
    },
    cause="causa",
    message="messaggio",
)
_store(Level, name="nome", title="titolo", names="nomi", hints="suggerimenti")
_store(
    Check,
    id="id",
    level="livello",
    rule="regola",
    hints="suggerimenti",
    weight="peso",
    depends_on="dipende",
)
_SCORE_KEYS = {
    "points": "punti",
    "mark": "voto_automatico",
    "level": "livello",
    "level_points": "punti_per_livello",
}
_store(
    Score,
    {"followed_points": "punti_riconosciuti", "followed": "prove_riconosciute"},
    **_SCORE_KEYS,
)
_store(PartMark, {"step": "rubrica"}, mark="voto")
_store(Combined, mark="voto", level="livello")
_store(Terms, settings="impostazioni", levels="livelli", checks="requisiti")
_store(
    Override,
    {
        "parts": "parti",
        "level": "livello_docente",
        "level_of_mark": "livello_del_voto_docente",
        "typed": "voto_scritto",
        "row": "impronta_ritocco",
        "judged": "impronta_valutata",
    },
    mark="voto_docente",
    comment="commento",
)
_store(
    Identity, surname="cognome", first_name="nome", moodle_id="id_moodle", in_doubt="da_verificare"
)
_store(
    Remark,
    {"cell": "cella"},
    kind="tipo",
    file="file",
    line="riga",
    function="funzione",
    reason="messaggio",
)
_converter.register_unstructure_hook(CellSpan, list)
_store(
    Program,
    {"shown_as": "nome", "cells": "celle", "home": "percorso"},
    module="modulo",
    files="file",
)
_store(
    StudentResult,
    {
        "design": "osservazioni",
        "program": "codice",
        "provisional": "provvisorio",
        "work_digest": "impronta",
        "to_regrade": "da_ricorreggere",
        "combined": "con_le_parti",
    },
    student="studente",
    state="stato",
    message="messaggio",
    notices="avvisi",
    load_failure="errore",
    origin="origine",
    file="file",
    declared_name="nome_dichiarato",
)
_store(
    Results,
    {"date": "data"},
    exercise="esercizio",
    title="titolo",
    protections="isolamento",
    settings="impostazioni",
    levels="livelli",
    checks="requisiti",
    students="consegne",
    ignored="ignorati",
    cards="carte",
    doubts="da_verificare",
)


def write_results(path: Path, results: Results) -> None:
    """One submission a line: a large class never exists as one tree of dictionaries."""
    head = {"formato": FORMAT} | _head_to_json(replace(results, students=()))
    del head["consegne"]
    parts = [_dump(head, indent=1).removesuffix(b"\n}"), b',\n "consegne": [']
    for index, student in enumerate(results.students):
        highest = max_points(results.settings_of(student))
        parts += [b",\n  " if index else b"\n  ", _dump(_student_to_json(student, highest))]
    write_atomically(path, b"".join([*parts, b"\n ]\n}\n"]))


def read_results(path: Path) -> Results:
    with _opened(path) as data:
        head = _head_from_json(data | {"consegne": ()}, Results, path)
        checks = {check.id: check for check in head.checks}
        students = (_student_from_json(student, checks, path) for student in data["consegne"])
        return replace(head, students=tuple(students))


def _head_to_json(head: Results | Terms) -> _Json:
    assigned = dict(head.settings.assigned)
    return {**_to_json(head), **({_ASSIGNED: assigned} if assigned else {})}


def _head_from_json(data: _Json, kind: type[_Head], path: Path) -> _Head:
    settings = Table(path, data["impostazioni"], "impostazioni.")
    head = _from_json(data | {"impostazioni": settings}, kind)
    if assigned := _from_json(data.get(_ASSIGNED, {}), dict[str, float]):
        points = {level.name: assigned[level.name] for level in head.levels}
        return replace(head, settings=replace(head.settings, assigned=points))
    return head


@contextmanager
def _opened(path: Path) -> Iterator[_Json]:
    try:
        data = json.loads(read_text(path))
        require_known_format(data["formato"], FORMAT, path)
        yield data
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise DamagedResults(path) from error


def _dump(data: _Json, indent: int | None = None) -> bytes:
    return json.dumps(data, ensure_ascii=False, indent=indent).encode("utf-8", "backslashreplace")


def _student_to_json(result: StudentResult, highest: float) -> _Json:
    """A student is one flat object, and so is each test."""
    return {
        **_to_json(result),
        "osservazioni": list(map(_to_json, result.design)),
        "voto": result.mark,
        "punti_massimi": int(highest) if highest.is_integer() else highest,
        **(_to_json(result.score) if result.score else dict.fromkeys(_SCORE_KEYS.values())),
        **_to_json(result.override),
        **_to_json(result.identity),
        **({_TERMS: _head_to_json(result.terms)} if result.terms else {}),
        "prove": list(map(_outcome_to_json, result.outcomes)),
        **({_UNCOUNTED: list(map(_outcome_to_json, result.uncounted))} if result.uncounted else {}),
    }


def _outcome_to_json(outcome: Outcome) -> _Json:
    test = {"id": outcome.check.id, "livello": outcome.check.level}
    if outcome.failure:
        return {**test, "esito": FAILED, **_to_json(outcome.failure)}
    return test | {"esito": PASSED, "messaggio": ""}


def _student_from_json(data: _Json, checks: Mapping[str, Check], path: Path) -> StudentResult:
    if terms := _head_from_json(data[_TERMS], Terms, path) if _TERMS in data else None:
        checks = {**checks, **{check.id: check for check in terms.checks}}

    def outcome(test: _Json) -> Outcome:
        failure = None if test["esito"] == PASSED else _from_json(test, Failure)
        return Outcome(checks[test["id"]], failure)

    return replace(
        _from_json(data, StudentResult),
        score=None if data["punti"] is None else _from_json(data, Score),
        override=_from_json(data, Override),
        identity=_from_json(data, Identity),
        terms=terms,
        outcomes=tuple(map(outcome, data["prove"])),
        uncounted=tuple(map(outcome, data.get(_UNCOUNTED, ()))),
    )
