"""Whether a label or a signature names a person, and whether two of them name the same one."""

import re

from settebello_docente.submissions.names import (
    COMMON_WORDS,
    SURNAME_PARTICLES,
    rotations,
    tidy,
    words,
)

CLASS_NAME = re.compile(r"(?<![^\W_])\d[ °^ª]?[A-Za-z]{1,3}(?![^\W_])")
_GROUPS = re.compile(
    "fil[ae]|grupp[oi]|turno|class[ei]|sezione|ritard(o|i|atari|atarie)|late|recuper[oi]|assenti"
    "|consegne|riconsegne|compiti|verifiche|studenti|alunni|classroom|drive|submissions|altri"
    "|varie|lavori|submitted|consegnati"
)
_SEATS = re.compile("pc|postazione|computer|studente|alunno|partecipante|participant|anon")
# What files, versions and folders are called, and what an unfilled signature says.
_THINGS = re.compile(
    "vecchi[oa]|nuov[oa]|bozz[ae]|prov[ae]|tests?|old|new|backup|bak|final|draft|version[ei]?|ver"
    "|ultim[oa]|prim[oa]|second[oa]|terz[oa]|quart[oa]|quinta|uno|due|tre|bis|ok|def|fix|tmp|temp"
    "|corrett[oa]|giust[oa]|sbagliat[oa]|complet[oa]|finit[oa]|funziona(nte)?|sistemat[oa]|vero"
    "|aggiornat[oa]|modificat[oa]|definitiva|originale|tentativo|brutta|bella|riconsegna|soluzione"
    "|mi[oa]|tuo|il|lo|la|le|in|da|del|con|per|non|the|my|src|app|game|file|cartella|download"
    "|cart[ae]|mazzo|mano|tavolo|partita|classi|part[ei]|modul[oi]|livello|iniziale|base"
    "|intermedio|avanzato|esercizi|notebooks?|kit|settebello|informatica|scuola|casa|laboratorio"
    "|lab|desktop|documenti|pycharm|projects?|script|black|jack|correggere|nome|cognome|scrivi|qui"
    "|gennaio|febbraio|marzo|aprile|maggio|giugno|settembre|ottobre|novembre|dicembre"
    "|(lune|marte|mercole|giove|vener)di|sabato"
)
_DIMINUTIVE = re.compile("(in[oa]|ett[oa]|ucci[oa]|y)$")
_NICKNAMES = {
    **dict.fromkeys(("beppe", "peppe", "pino"), "giuseppe"),
    **dict.fromkeys(("checco", "ciccio", "cecco"), "francesco"),
    **dict.fromkeys(("toni", "tony", "nino"), "antonio"),
    **{"gigi": "luigi", "sandro": "alessandro", "gianni": "giovanni", "pippo": "filippo"},
    **{"lele": "emanuele", "mimmo": "domenico", "toto": "salvatore", "lollo": "lorenzo"},
    **{"teo": "matteo", "ricky": "riccardo", "tommy": "tommaso", "alex": "alessandro"},
}
_CLIPPED_LENGTHS = (3, 4)


def _plain_words(module: str, label: str) -> list[str]:
    return words(CLASS_NAME.sub(" ", re.sub(re.escape(module), " ", tidy(label), flags=re.I)))


def person_words(module: str, label: str) -> list[str]:
    """`blackjack_Finti_4B_finale` -> finti."""
    return [
        word
        for word in _plain_words(module, label)
        if len(word) > 1
        and word not in COMMON_WORDS
        and not any(kind.fullmatch(word) for kind in (_THINGS, _GROUPS, _SEATS))
    ]


def names_somebody(module: str, label: str) -> bool:
    """A person, or the seat that stands for one."""
    is_seat = any(map(_SEATS.fullmatch, words(label)))
    return is_seat or bool(person_words(module, label))


def names_a_group(module: str, label: str) -> bool:
    """`in ritardo`, `Fila A`, `4B`."""
    grouping = CLASS_NAME.search(label) or any(map(_GROUPS.fullmatch, words(label)))
    return bool(grouping) and not names_somebody(module, label)


def capitalised_words(module: str, label: str) -> int:
    """In a file's name, only capitals tell `Finti Anna` from `panno_verde`."""
    written = re.findall(r"[A-ZÀ-Þ][^\W\d_]*(?:['’][^\W\d_]+)?", tidy(label))
    return sum(len(person_words(module, word)) for word in written)


def is_full_signature(module: str, signature: str) -> bool:
    """Two words or more, and no player's handle such as `dark_lord99`."""
    spaced = CLASS_NAME.sub(" ", signature).strip()
    is_handle = " " not in spaced or re.search(r"[^\W\d]\d", spaced)
    return not is_handle and len(person_words(module, signature)) > 1


def agree(module: str, one: str, other: str) -> bool:
    """One may be a part, another order or a familiar form of the other."""
    few, many = sorted((person_words(module, one), person_words(module, other)), key=len)
    if not few or "".join(few) in map("".join, rotations(many)):
        return True
    if len(few) == 1 and share_a_word(module, one, other):
        return True
    if len(few) > 1 and (extra := {*many} - {*few}) and extra <= SURNAME_PARTICLES:
        return False  # De Finti is not Finti
    return all(any(_is_form_of(a, b) or _is_form_of(b, a) for b in many) for a in few)


def share_a_word(module: str, one: str, other: str) -> bool:
    """Also inside a name that is run together, such as `afinti`."""
    ours, theirs = person_words(module, one), person_words(module, other)
    pairs = ((a, b) for a in ours for b in theirs)
    return any(a == b or (min(len(a), len(b)) > 2 and (a in b or b in a)) for a, b in pairs)


def _is_form_of(familiar: str, name: str) -> bool:
    stem = _DIMINUTIVE.sub("", familiar)
    is_clipped = len(familiar) in _CLIPPED_LENGTHS and name.startswith(familiar)
    return name in (familiar, _NICKNAMES.get(familiar)) or is_clipped or stem == name[:-1]
