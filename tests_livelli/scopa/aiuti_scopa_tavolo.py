"""Giocare con la Smazzata dello studente, da soli o accanto all'arbitro."""

from aiuti_scopa import (
    coppia,
    elenco,
    esito,
    in_silenzio,
    insieme,
    nome,
    nomi,
    tutte_le_carte,
    vero,
)
from aiuti_scopa_arbitro import MAZZO, Arbitro, mescolato, per_esteso
from scopa import REGOLE_TRADIZIONALI, Mazzo, Smazzata


def leggi_sigla(mossa):
    """Da "7q:3p+4f" a (carta, presa); uno scarto è soltanto "7q"."""
    carta, *presa = per_esteso(mossa.replace(":", " "))
    return carta, presa


def descrivi(carta, presa):
    return f"{carta} prende {' + '.join(sorted(presa))}" if presa else f"scarta {carta}"


def leggi_mossa(mossa):
    e_una_coppia = isinstance(mossa, list | tuple) and len(mossa) == 2
    assert e_una_coppia, f"Una mossa è una coppia (carta, presa), invece trovo {mossa!r}."
    return nome(mossa[0]), sorted(nomi(elenco(mossa[1], "La presa di una mossa")))


def leggi_mosse(mosse):
    return sorted(descrivi(*leggi_mossa(m)) for m in elenco(mosse, "L'elenco delle mosse"))


def mosse(sigle):
    """Le mosse attese, da sigle come "7q:3p+4f 2c"."""
    return sorted(descrivi(*leggi_sigla(mossa)) for mossa in sigle.split())


def _altri_ordini(mazzo):
    """Lo stesso mazzo, preparato per chi dà le carte alternate, prima le mani o dal fondo."""
    alternate = [mazzo[n + posto] for n in range(4, len(mazzo), 6) for posto in (0, 3, 1, 4, 2, 5)]
    for mani in (mazzo[4:], alternate):
        for ordine in (mazzo[:4] + mani, mani[:6] + mazzo[:4] + mani[6:]):
            yield ordine
            yield ordine[::-1]


class Tavolo:
    """Una Smazzata dello studente, da guidare con le sigle.

    Chi dà le carte nell'ordine sbagliato riceve un mazzo preparato per il suo ordine: così
    perde le prove sulla distribuzione, che chiedono `alla_lettera`, e non tutte le altre.
    """

    def __init__(self, mazzo, tradizionali=False, alla_lettera=False):
        self.oggetti = tutte_le_carte()
        self._regole = [REGOLE_TRADIZIONALI] if tradizionali else []
        self._apri(mazzo)
        if alla_lettera:
            return
        mano = insieme(in_silenzio(lambda: self.smazzata.mani[0].carte))
        if len(mano) != 3 or mano == sorted(mazzo[4:7]):
            return
        for ordine in _altri_ordini(mazzo):
            self._apri(ordine)
            if (self.piatto(), self.mano(0)) == (sorted(mazzo[:4]), sorted(mazzo[4:7])):
                return
        self._apri(mazzo)

    def _apri(self, mazzo):
        self.smazzata = Smazzata(Mazzo([self.oggetti[c] for c in mazzo]), *self._regole)

    def muovi(self, carta, presa):
        self.smazzata.gioca(self.oggetti[carta], [self.oggetti[c] for c in presa])

    def gioca(self, sigle):
        for mossa in sigle.split():
            self.muovi(*leggi_sigla(mossa))
        return self

    def tenta(self, mossa):
        return esito(self.muovi, *leggi_sigla(mossa))

    def mosse(self):
        return sorted(set(leggi_mosse(self.smazzata.mosse())))

    def piatto(self):
        return insieme(self.smazzata.piatto)

    def mano(self, chi):
        return insieme(self.smazzata.mani[chi].carte)

    def prese(self, chi):
        return insieme(self.smazzata.prese[chi])

    def scope(self):
        return coppia(self.smazzata.scope)

    def finita(self):
        return vero(self.smazzata.finita)

    def punti(self):
        return coppia(self.smazzata.punti())

    def stato(self):
        s = self.smazzata
        piatto, mano_0, mano_1, prese, scope, turno = in_silenzio(
            lambda: (s.piatto, s.mani[0].carte, s.mani[1].carte, s.prese, s.scope, s.turno)
        )
        return {
            "il piatto": insieme(piatto),
            "la mano del primo": insieme(mano_0),
            "la mano del secondo": insieme(mano_1),
            "le prese del primo": insieme(prese[0]),
            "le prese del secondo": insieme(prese[1]),
            "le scope": coppia(scope),
            "il turno": turno,
        }

    def rifiuta(self, mossa, perche):
        prima = self.stato()
        assert self.tenta(mossa) == "ValueError", (
            f"La mossa «{descrivi(*leggi_sigla(mossa))}» va rifiutata: {perche}."
        )
        confronta(self.stato(), prima, "Dopo una mossa rifiutata non deve cambiare niente")


def tavolo(sigle, tradizionali=False, alla_lettera=False):
    """Il mazzo è tutto qui: "piatto | mano del primo | mano del secondo | ..."."""
    return Tavolo(per_esteso(sigle.replace("|", " ")), tradizionali, alla_lettera=alla_lettera)


def inizio(sigle, tradizionali=False, alla_lettera=False):
    """Come tavolo, con altre sei carte nel mazzo: la fine della smazzata resta lontana."""
    mazzo = per_esteso(sigle.replace("|", " "))
    mazzo += [c for c in MAZZO if c not in mazzo][:6]
    return Tavolo(mazzo, tradizionali, alla_lettera=alla_lettera)


def confronta(ottenuto, atteso, quando):
    for parte in atteso:
        assert ottenuto[parte] == atteso[parte], f"{quando}: controlla {parte}."


def confronta_stato(gioco, arbitro, quando):
    atteso = {
        "il piatto": sorted(arbitro.piatto),
        "la mano del primo": sorted(arbitro.mani[0]),
        "la mano del secondo": sorted(arbitro.mani[1]),
        "le prese del primo": sorted(arbitro.prese[0]),
        "le prese del secondo": sorted(arbitro.prese[1]),
    }
    confronta(gioco.stato(), atteso, quando)


def confronta_mosse(gioco, arbitro):
    attese = sorted(descrivi(*mossa) for mossa in arbitro.mosse())
    assert leggi_mosse(gioco.smazzata.mosse()) == attese, (
        f"In mano: {', '.join(arbitro.mani[arbitro.turno])}. "
        f"Sul piatto: {', '.join(arbitro.piatto) or 'niente'}."
    )


def smazzata_a_caso(caso, tradizionali=False, a_ogni_turno=None):
    """Gioca le stesse 36 mosse a caso sul tavolo e sull'arbitro, e restituisce tutti e due."""
    mazzo = mescolato(caso)
    gioco, arbitro = Tavolo(mazzo, tradizionali), Arbitro(mazzo, tradizionali)
    while not arbitro.finita:
        if a_ogni_turno:
            a_ogni_turno(gioco, arbitro)
        mossa = caso.choice(arbitro.mosse())
        gioco.muovi(*mossa)
        arbitro.gioca(*mossa)
    return gioco, arbitro
