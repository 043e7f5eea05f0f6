"""The table of marks."""

from collections.abc import Iterator

from settebello.console import console
from settebello.text import one_line, shorten
from settebello_docente.grading.parts import AWAITS_TEACHER
from settebello_docente.grading.results import Results
from settebello_docente.reports.overview import Overview
from settebello_docente.reports.wording import count, number, part_headings, part_marks, remarks


def print_results(results: Results) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    # With the parts' columns it must still fit 80 characters.
    table = Table(
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        show_edge=False,
        collapse_padding=bool(results.part_names),
    )
    table.add_column("Studente", overflow="fold")
    table.add_column("Voto", justify="right", no_wrap=True)
    table.add_column("Punti", justify="right", no_wrap=True)
    table.add_column("Livello", no_wrap=True)
    for heading in part_headings(results):
        table.add_column(heading if len(heading) < 6 else f"{heading[:4]}.", justify="right")
    table.add_column("Note", overflow="fold")
    for student in results.students:
        # The summary says why, once.
        notes = ["provvisorio" if AWAITS_TEACHER in note else note for note in remarks(student)]
        if results.is_failing(student):
            notes.insert(0, "insufficiente")
        if comment := student.override.comment:
            notes.append(f"«{shorten(one_line(comment), 60)}»")
        if student.notices:
            notes.append(count(len(student.notices), "avviso", "avvisi"))
        cells: list[Text | str] = ["-", "-", "-"]
        if student.mark is not None:
            colour = "red" if results.is_failing(student) else "green"
            cells[0] = Text(number(student.mark), f"bold {colour}")
        if score := student.score:
            cells[1] = number(score.points)
        if student.score or student.level:
            cells[2] = student.level or "nessuno"
        cells += ["-" if mark is None else number(mark) for mark in part_marks(results, student)]
        table.add_row(shorten(one_line(student.student), 60), *cells, ", ".join(notes))
    terminal = console()
    terminal.print(one_line(results.title), style="bold")
    terminal.print(table)
    terminal.print()
    for line in _summary(results):
        terminal.print(one_line(line), soft_wrap=True)


def _summary(results: Results) -> Iterator[str]:
    overview = Overview(results)
    parts = [count(overview.graded, "consegna corretta", "consegne corrette")]
    if overview.mean is not None:
        parts.append(count(overview.sufficient, "sufficiente", "sufficienti"))
        parts.append(f"media {number(overview.mean)}")
    yield ", ".join(parts) + "."
    if overview.failing:
        yield f"Voti insufficienti: {overview.failing}."
    if overview.provisional:
        yield f"Voti provvisori, da non mettere nel registro: {overview.provisional}."
    if any(student.provisional == AWAITS_TEACHER for student in results.students):
        columns = " e ".join(part_headings(results)[1:])
        yield f"Compila {columns} nei ritocchi e ripeti il comando. La rubrica è in classe.html."
    for student in results.students:
        if student.mark is None:
            yield f"Senza voto: {student.student}. {student.message}"
        if student.override_is_outdated:
            yield (
                f"Il lavoro di {student.student} è cambiato dopo il tuo ritocco, che vale ancora. "
                f'Cambialo o toglilo in ritocchi.csv, oppure usa --conferma "{student.student}".'
            )
        if student.to_regrade:
            yield (
                f"Il voto di {student.student} viene da altre prove o regole: "
                f"ricorreggi «{student.origin}»."
            )
    for doubt in results.doubts:
        yield f"Da verificare: {doubt}"
    if results.ignored:
        yield f"File che non sono consegne: {', '.join(results.ignored)}."
    yield f"Protezioni: {results.protections}"
