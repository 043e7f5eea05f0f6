"""Mettere alla prova le strategie: quella dello studente, e le nostre nella sua Partita."""

import random

from aiuti_scopa import in_silenzio, insieme, nomi, tutte_le_carte
from aiuti_scopa_arbitro import Arbitro, mescolato
from aiuti_scopa_tavolo import Tavolo, descrivi, leggi_mossa
from scopa import REGOLE_C64, REGOLE_TRADIZIONALI, Vista, scegli

from settebello.prove import dietro_le_quinte, in_blocco

SOGLIA = 0.5
SMAZZATE_PER_GIRO = 12
SMAZZATE_AL_MASSIMO = 840
PROMOSSA, BOCCIATA = 42, -100


def scelte(arbitri):
    """La mossa di scegli in ciascuna smazzata. La Vista non viene da Smazzata.vista."""
    oggetti = tutte_le_carte()

    def carte(quali):
        return [oggetti[c] for c in quali]

    def chiedi(caso):
        arbitro, permesse = caso
        vista = Vista(
            mano=carte(arbitro.mani[arbitro.turno]),
            piatto=carte(arbitro.piatto),
            mie_prese=carte(arbitro.prese[arbitro.turno]),
            sue_prese=carte(arbitro.prese[1 - arbitro.turno]),
            mosse=[(oggetti[carta], carte(presa)) for carta, presa in permesse],
            regole=REGOLE_TRADIZIONALI if arbitro.tradizionali else REGOLE_C64,
        )
        return scegli(vista)

    casi = [(arbitro, arbitro.mosse()) for arbitro in arbitri]
    risposte = []
    for mossa, (_, permesse) in zip(in_blocco(chiedi, casi), casi, strict=True):
        risposte.append(risposta := leggi_mossa(mossa))
        if risposta not in [(carta, sorted(presa)) for carta, presa in permesse]:
            raise AssertionError(
                f"«{descrivi(*risposta)}» non è tra le vista.mosse, che sono: "
                f"{'; '.join(descrivi(*permessa) for permessa in permesse)}."
            )
    return risposte


def _giro(caso):
    """Il vantaggio di scegli in un giro di smazzate: ogni mazzo si gioca dai due posti."""
    mazzi = [mescolato(caso) for _ in range(SMAZZATE_PER_GIRO // 2)]
    al_posto = [[Arbitro(mazzo) for mazzo in mazzi] for _ in range(2)]
    for giocata in range(36):
        suoi, nostri = al_posto[giocata % 2], al_posto[1 - giocata % 2]
        # Con l'ultima carta in mano non c'è quasi mai da scegliere: si risparmia la chiamata.
        liberi = [a for a in suoi if len(a.mani[a.turno]) > 1 or len(a.mosse()) > 1]
        for arbitro in nostri + [a for a in suoi if a not in liberi]:
            arbitro.gioca(*caso.choice(arbitro.mosse()))
        for arbitro, mossa in zip(liberi, scelte(liberi) if liberi else [], strict=True):
            arbitro.gioca(*mossa)
    punti = [[arbitro.punti() for arbitro in arbitri] for arbitri in al_posto]
    return sum(p[posto] - p[1 - posto] for posto in range(2) for p in punti[posto])


def vantaggio_sul_caso(caso):
    """Gioca finché è chiaro da che parte della SOGLIA sta scegli: (vantaggio medio, smazzate).

    È il test sequenziale di Wald. La varianza misurata è sotto 7 a smazzata, quindi una
    strategia che vale un punto scende a BOCCIATA con probabilità sotto exp(-100 / 7), cioè
    meno di una su un milione; arrivare in fondo sotto la soglia (5.4 deviazioni standard) è
    ancora più raro. Chi gioca a caso sale a PROMOSSA meno di una volta su 400.
    """
    vantaggio = smazzate = 0
    while BOCCIATA < vantaggio - SOGLIA * smazzate < PROMOSSA and smazzate < SMAZZATE_AL_MASSIMO:
        vantaggio += _giro(caso)
        smazzate += SMAZZATE_PER_GIRO
    return vantaggio / smazzate, smazzate


def scelte_con_altre_carte_nascoste(caso):
    """Le prime mosse di scegli in due smazzate che sono diverse solo nelle carte nascoste."""
    mazzo = mescolato(caso, 13)

    def prima_mossa(nascoste):
        vista = Tavolo(mazzo[:7] + nascoste).smazzata.vista()
        piatto, mano = in_silenzio(lambda: (vista.piatto, vista.mano))
        assert insieme(piatto) == sorted(mazzo[:4]), "È vista.piatto."
        assert insieme(mano) == sorted(mazzo[4:7]), "È vista.mano."
        random.seed(0)
        return descrivi(*leggi_mossa(scegli(vista)))

    def prime_mosse():
        return prima_mossa(mazzo[7:10]), prima_mossa(mazzo[10:])

    # Una strategia con un generatore tutto suo cambia mossa anche senza sbirciare, ma non venti
    # volte nello stesso modo: le capita meno di una volta su cento miliardi.
    una, altra = prime_mosse()
    sempre = dietro_le_quinte(lambda: all(prime_mosse() == (una, altra) for _ in range(19)))
    return (una, altra) if una != altra and sempre() else (una, una)


class Cronista:
    """Due strategie a caso per gioca_partita, che prendono nota di ogni giocata."""

    def __init__(self, caso):
        self._caso = caso
        self.giocate = []
        self.strategie = [self._strategia(0), self._strategia(1)]

    def _strategia(self, chi):
        def a_caso(vista):
            assert len(self.giocate) < 36 * 30, "Dopo 30 smazzate la partita non è ancora finita."
            mossa = self._caso.choice(list(vista.mosse))
            piatto = nomi(vista.piatto) if len(self.giocate) % 36 == 0 else None
            self.giocate.append((chi, piatto, leggi_mossa(mossa)))
            return mossa

        return a_caso

    def smazzate(self):
        """Per ogni smazzata: chi è stato chiamato a ogni turno, e i punti secondo l'arbitro."""
        assert len(self.giocate) % 36 == 0, "Una smazzata è fatta di 36 chiamate alle strategie."
        for prima in range(0, len(self.giocate), 36):
            chi, piatti, mosse = zip(*self.giocate[prima : prima + 36], strict=True)
            giocate = [carta for carta, _ in mosse]
            mani = [giocate[n + posto : n + 6 : 2] for n in range(0, 36, 6) for posto in range(2)]
            mazzo = piatti[0] + [carta for mano in mani for carta in mano]
            assert len(set(mazzo)) == 40, "In ogni smazzata escono 40 carte diverse."
            arbitro = Arbitro(mazzo)
            for mossa in mosse:
                arbitro.gioca(*mossa)
            yield list(chi), arbitro.punti()
