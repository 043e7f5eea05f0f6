"""A line that is legal Python but may not be what was meant."""

from enum import StrEnum
from typing import NamedTuple

from settebello.program.syntax_tree import Edit

# How much likelier a line is to be the mistake, for looking the way it does.
# An evident slip is one whatever has failed; the others are named only once their fix has worked.
EVIDENT, LIKELY, COMMON, POSSIBLE, REMOTE = 100.0, 8.0, 2.0, 1.0, 0.4


class Kind(StrEnum):
    RETURN = "return_mancante"
    PRINT = "print_per_return"
    SELF = "self_mancante"
    UNCALLED = "metodo_non_chiamato"
    NO_EFFECT = "riga_senza_effetto"
    NONE = "none_assegnato"
    SHARED = "dato_condiviso"
    COPY = "copia_mancante"
    CHANGED_IN_LOOP = "lista_cambiata_nel_ciclo"
    NAME = "nome_quasi_giusto"
    OFF_BY_ONE = "sbaglio_di_uno"
    CONDITION = "condizione"
    ORDER = "argomenti_scambiati"
    INDENT = "rientro"
    LOOP = "ciclo"
    CONSTANT = "costante_cambiata"


# What a teacher would go over again.
LESSONS: dict[str, str] = {
    Kind.RETURN: "Manca un return.",
    Kind.PRINT: "C'è print al posto di return.",
    Kind.SELF: "Manca self davanti a un attributo.",
    Kind.UNCALLED: "Un metodo o una classe sono nominati senza le parentesi.",
    Kind.NO_EFFECT: "Una riga calcola qualcosa e non lo usa.",
    Kind.NONE: "Viene assegnato il risultato di un metodo che restituisce None.",
    Kind.SHARED: "Più oggetti condividono un dato che dovrebbe essere di ciascuno.",
    Kind.COPY: "Una lista viene condivisa invece che copiata.",
    Kind.CHANGED_IN_LOOP: "Una lista viene modificata mentre la si scorre.",
    Kind.NAME: "Un nome è diverso da quello richiesto.",
    Kind.OFF_BY_ONE: "Un confronto, un intervallo o una posizione sbagliano di uno.",
    Kind.CONDITION: "Una condizione non dice quello che dovrebbe.",
    Kind.ORDER: "Gli argomenti di una chiamata sono scambiati.",
    Kind.INDENT: "Un'istruzione ha il rientro sbagliato.",
    Kind.LOOP: "Un ciclo manca, o non accumula il risultato.",
    Kind.CONSTANT: "Una costante dello scheletro è stata cambiata.",
}


class Slip(NamedTuple):
    """`fix` is for trying out, and is never shown."""

    message: str
    line: int | None = None
    kind: Kind | None = None
    fix: tuple[Edit, ...] = ()
    odds: float = POSSIBLE
    # The function at fault, when it is not the one that holds the line.
    function: str = ""
