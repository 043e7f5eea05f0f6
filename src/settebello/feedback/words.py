"""The words that every renderer uses."""

from settebello.judge.model import Failure, Place

CALLS = "La prova"
GOT, EXPECTED = "ottenuto", "atteso"
PYTHON_SAYS = "Python dice"
UNREADABLE = "Python non riesce a leggere il file, quindi nessuna prova può partire."
UNREADABLE_PART = "Python non riesce a leggere una parte del tuo codice."


def where(place: Place) -> str:
    parts = [place.file, *([f"cella {place.cell}"] if place.cell else []), f"riga {place.line}"]
    if place.column:
        parts.append(f"colonna {place.column}")
    if place.function and not place.function.startswith("<"):  # as in <lambda>
        parts.append(f"in {place.function}")
    return ", ".join(parts)


def comparison(failure: Failure) -> list[tuple[str, str]]:
    values = [(GOT, failure.got), (EXPECTED, failure.expected)]
    return values if failure.got or failure.expected else []


def python_words(failure: Failure) -> str:
    """Worth learning to read, unless the message already quotes them."""
    words = list(filter(None, (failure.error_type, failure.error_text)))
    return "" if all(word in failure.message for word in words) else ": ".join(words)
