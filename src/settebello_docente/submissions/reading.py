"""From one student's opened files to a submission: a program, or a state with its message."""

from dataclasses import replace

from settebello.program import file_names
from settebello.program.assignment import Assignment
from settebello.program.choice import Candidate, Chooser
from settebello.program.code import code_lines
from settebello.program.modules import Source
from settebello.program.outline import indented_definitions
from settebello_docente.submissions.contents import Contents
from settebello_docente.submissions.model import State, Submission, Unusable
from settebello_docente.submissions.names import declared_name

_MOST_PROBLEMS = 5


def submission_from(contents: Contents, blank: Submission, assignment: Assignment) -> Submission:
    """`blank` says whose the work is."""
    chooser = Chooser(assignment, contents.sources, contents.data)
    candidates = chooser.candidates() or _renamed_attempts(chooser, assignment)
    sources = [candidate.main for candidate in candidates] or chooser.sources
    declared = next(filter(None, (declared_name(source.text) for source in sources)), "")
    blank = replace(blank, declared_name=declared)
    # Beside an untouched skeleton, the file that could not be read is probably the work.
    if not candidates or (contents.problems and not candidates[0].is_begun(assignment)):
        problem = _why_nothing(contents, chooser.sources, assignment)
        return replace(blank, state=problem.state, message=str(problem))
    program, notices = chooser.assemble(candidates)
    if assignment.is_untouched(candidates[0].main.text, candidates[0].defined):
        notices.append(
            "Il file è uguale allo scheletro: forse non è quello giusto, o non era stato salvato."
        )
    notices += _about_the_exercise(candidates[0], assignment)
    notices += [str(problem) for problem in contents.problems[:_MOST_PROBLEMS]]
    return replace(
        blank,
        program=program,
        notices=(*blank.notices, *notices),
        file=str(candidates[0].main.path),
    )


def _renamed_attempts(chooser: Chooser, assignment: Assignment) -> list[Candidate]:
    attempts = [
        source
        for source in chooser.sources
        if not file_names.is_course_material(source.path)
        and assignment.is_renamed_attempt(source.path.name, source.text, source.defined)
    ]
    return [chooser.candidate(max(attempts, key=lambda s: len(s.defined)))] if attempts else []


def _about_the_exercise(graded: Candidate, assignment: Assignment) -> list[str]:
    exercise, main = assignment.exercise, graded.main
    if graded.defined and assignment.required and not assignment.required & graded.defined.keys():
        names = (name for level in exercise.levels for name in level.names if "." not in name)
        return [f"Le prove cercano questi nomi, che nel file non ci sono: {', '.join(names)}."]
    if title := assignment.look_alike(main.path.name, main.text, graded.defined):
        return [
            f"«{main.path.name}» è stato corretto come {exercise.title}, ma potrebbe essere "
            f"l'esercizio {title}: se è così, va corretto con quello."
        ]
    return []


def _why_nothing(contents: Contents, sources: list[Source], assignment: Assignment) -> Unusable:
    exercise = assignment.exercise
    wanted = f"Serve il file {exercise.name}.py."
    if contents.problems:
        return contents.problems[0]
    written = [source for source in sources if code_lines(source.text)]
    for source in written:
        if title := assignment.other_exercise(source.path.name, source.text, source.defined):
            message = f"«{source.path.name}» è l'esercizio {title}, non {exercise.title}."
            return Unusable(State.OTHER_EXERCISE, f"{message} {wanted}")
    for source in sources:
        is_the_work = not written or file_names.is_named_after(exercise.name, source.path.name)
        if is_the_work and source not in written:
            message = f"«{source.path.name}» è vuoto: forse non era stato salvato."
            return Unusable(State.EMPTY, message)
    for suffixes, kind in (
        (file_names.DOCUMENTS, "è un documento, e non si può eseguire"),
        (file_names.OTHER_ARCHIVES, "è un archivio che non so aprire: leggo solo gli zip"),
    ):
        for name in contents.other_files:
            if name.lower().endswith(suffixes):
                return Unusable(State.WRONG_FORMAT, f"«{name}» {kind}. {wanted}")
    for source in written:
        if indented := sorted(assignment.required & indented_definitions(source.text)):
            message = (
                f"In «{source.path.name}» le parti richieste, come {indented[0]}, sono rientrate: "
                "class e def devono stare a inizio riga, o le prove non le trovano."
            )
            return Unusable(State.WRONG_FORMAT, message)
    if written:
        examples = ", ".join(exercise.levels[0].names)
        message = (
            f"«{written[0].path.name}» non sembra l'esercizio {exercise.title}: "
            f"non contiene nessuna delle parti richieste ({examples}…)."
        )
        return Unusable(State.OTHER_EXERCISE, message)
    if contents.other_files:
        message = f"«{contents.other_files[0]}» non è un programma Python. {wanted}"
        return Unusable(State.WRONG_FORMAT, message)
    return Unusable(State.EMPTY, f"La consegna non contiene nessun file. {wanted}")
