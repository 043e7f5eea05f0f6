"""What a student is told of the syntax errors that were set aside so that the rest could run."""

from dataclasses import replace

from settebello.feedback.excerpts import with_code
from settebello.feedback.words import where
from settebello.judge.limits import MAX_NOTICES
from settebello.judge.model import Cause, Failure, Place
from settebello.messages import explain_syntax
from settebello.program.model import Program
from settebello.program.repair import Cost, Damage, repaired
from settebello.text import shorten

_CONSEQUENCES = {
    Cost.FUNCTION: "{name} conta come non scritto; tutto il resto vale.",
    Cost.STATEMENT: "L'istruzione è stata saltata; tutto il resto vale.",
    Cost.COLON: "Per le prove sono stati aggiunti, ma nel tuo file mancano ancora.",
    Cost.PASTED: "Per le prove è stata ignorata, ma dal tuo file va tolta.",
}
_PASTED = "Questa riga non è Python: forse è stata incollata insieme al codice."


class SyntaxErrors:
    """`runnable` is the program to run in place of the student's, with the same line numbers."""

    def __init__(self, program: Program, *, keep_newer: bool = False) -> None:
        self._program = program
        self.runnable, damages = repaired(program, keep_newer=keep_newer)
        self._found = [(damage, self._failure(damage)) for damage in damages]

    def __bool__(self) -> bool:
        return bool(self._found)

    @property
    def notices(self) -> tuple[str, ...]:
        notices = [
            f"{where(replace(place, column=0, function=''))}: {failure.message} "
            + _CONSEQUENCES[damage.cost].format(name=damage.name or "Questo metodo")
            for damage, failure in self._found[:MAX_NOTICES]
            if (place := with_code(failure, self._program).place)
        ]
        if len(self._found) > MAX_NOTICES:
            notices.append(f"In tutto gli errori di sintassi sono {len(self._found)}.")
        return tuple(notices)

    def behind(self, failure: Failure) -> Failure:
        """The syntax error, if the test reached its function or missed what its line defines."""
        place = failure.place
        for damage, own in self._found:
            if damage.cost is Cost.FUNCTION and failure.cause is Cause.SYNTAX and place:
                is_cause = own.place and (own.place.file, own.place.line) == (
                    place.file,
                    place.line,
                )
            elif damage.cost is Cost.STATEMENT and damage.name:
                is_undefined = failure.error_type in ("NameError", "AttributeError")
                is_cause = failure.missing_name == damage.name or (
                    is_undefined and f"'{damage.name}'" in failure.error_text
                )
            else:
                continue
            if is_cause:
                return own
        return failure

    def _failure(self, damage: Damage) -> Failure:
        program, (kind, text, line, column) = self._program, damage.error
        code = shorten(program.files[damage.file].split("\n")[line - 1].rstrip(), 200)
        place = Place(
            program.main_name if damage.file == f"{program.module}.py" else damage.file,
            line,
            shorten(damage.name, 80) if damage.cost is Cost.FUNCTION else "",
            min(max(column, 0), len(code) + 1),
            code,
        )
        message = _PASTED if damage.cost is Cost.PASTED else explain_syntax(kind, text, code)
        text = shorten(text, 300)
        return Failure(Cause.SYNTAX, message, place=place, error_type=kind, error_text=text)
