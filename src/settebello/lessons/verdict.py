"""The cell after «Tocca a te»."""

import random
import sys

from settebello.errors import UserError
from settebello.lessons.checks import CHECKS, Wrong
from settebello.lessons.lesson import Explanation, lesson


def verifica(nome: str) -> None:
    """Prova la tua risposta a «Tocca a te»: verifica("Tentativi")."""
    if nome not in tuple(CHECKS):
        raise UserError(f"Non so verificare {nome!r}. Scegli tra: {', '.join(CHECKS)}.")
    names = sys._getframe(1).f_globals
    if nome in lesson.sources.stale:
        print(f"❌ La cella di {nome} si è fermata con un errore: correggila ed eseguila di nuovo.")
        return
    if nome not in names:
        print(f"❌ Non trovo {nome}: esegui la cella qui sopra, senza cambiare quel nome.")
        return
    dice = random.getstate()
    random.seed(1)
    try:
        remark = CHECKS[nome](names[nome])
    except Wrong as wrong:
        print(f"❌ {wrong}")
    except BaseException as error:
        failure = lesson.explain(error)
        print(f"❌ Mentre provavo {nome}, il codice si è fermato.")
        lesson.show(Explanation(failure))
    else:
        print(f"✅ Giusto! {remark or ''}".rstrip())
    finally:
        random.setstate(dice)
