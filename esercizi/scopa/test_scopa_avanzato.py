"""Livello avanzato: le regole tradizionali, la Vista, la Partita e la strategia."""

import random

import pytest
from scopa import (
    REGOLE_C64,
    REGOLE_TRADIZIONALI,
    Carta,
    Mazzo,
    Partita,
    Smazzata,
    Vista,
    conta_punti,
    prese_possibili,
    scegli,
)

SEME = {"p": "picche", "f": "fiori", "q": "quadri", "c": "cuori"}
VALORE = {"A": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "J": 8, "Q": 9, "K": 10}


def carte(sigle):
    """Abbrevia gli esempi: "7q Kc" sono il 7 di quadri e il K di cuori."""
    return [Carta(SEME[seme], VALORE[valore]) for valore, seme in sigle.split()]


def valori(gruppo):
    """I valori delle carte, dal più basso: così l'ordine non conta."""
    return sorted(carta.valore for carta in gruppo)


def gioca(smazzata, *mosse):
    """Ogni mossa è la carta giocata seguita dalla presa: "7q 3p 4f", o "2c" per uno scarto."""
    for mossa in mosse:
        carta, *presa = carte(mossa)
        smazzata.gioca(carta, presa)


def a_caso(vista):
    return random.choice(vista.mosse)


def test_prese_tradizionali():
    """Regole tradizionali: si prende una carta uguale se c'è; se no, qualunque somma.

    Scrivi prese_tradizionali, e chiamala quando regole.presa_minima è falso."""
    prese = prese_possibili(Carta("cuori", 10), carte("6p 4c 3f Aq"), REGOLE_TRADIZIONALI)
    assert sorted(valori(presa) for presa in prese) == [[1, 3, 6], [4, 6]]
    prese = prese_possibili(Carta("cuori", 5), carte("2p 3f 5q"), REGOLE_TRADIZIONALI)
    assert sorted(valori(presa) for presa in prese) == [[5]]


def test_primiera_tradizionale():
    """Regole tradizionali: chi non ha tutti i semi non può vincere la primiera.

    Scrivi ha_tutti_i_semi, e usala quando regole.primiera_incompleta è falso."""
    prese = [carte("7p 7f 7c"), carte("7q Kp Kf Kc")]
    assert tuple(conta_punti(prese, [0, 0], REGOLE_C64)["primiera"]) == (1, 0)
    assert tuple(conta_punti(prese, [0, 0], REGOLE_TRADIZIONALI)["primiera"]) == (0, 1)


def test_ultima_scopa():
    """Regole tradizionali: soltanto l'ultima giocata della smazzata non fa scopa.

    Tolta la carta dalla mano, puoi chiedere alla smazzata se è finita."""
    for regole, scope in [(REGOLE_C64, (0, 2)), (REGOLE_TRADIZIONALI, (0, 1))]:
        smazzata = Smazzata(Mazzo(carte("Kp Qp Jp 5c  Kq Jq 2c  Qq 5q 2q")), regole)
        gioca(smazzata, "Kq Kp", "Qq Qp", "Jq Jp", "5q 5c", "2c", "2q 2c")
        assert tuple(smazzata.scope) == scope


def test_vista():
    """La vista mostra quello che sa il giocatore di turno, in liste nuove.

    «Mie» e «sue» cambiano a ogni turno."""
    smazzata = Smazzata(Mazzo(carte("3p 4f 5c Kp  7q Kc 2f  5q 6p Qc")))
    gioca(smazzata, "7q 3p 4f")
    vista = smazzata.vista()
    assert valori(vista.mano) == [5, 6, 9]
    assert valori(vista.piatto) == [5, 10]
    assert valori(vista.mie_prese) == []
    assert valori(vista.sue_prese) == [3, 4, 7]
    assert len(vista.mosse) == 3
    if isinstance(vista.piatto, list):
        vista.piatto.clear()
    assert valori(smazzata.piatto) == [5, 10], "Svuotare vista.piatto ha cambiato la smazzata."


def test_registra():
    """registra dà il primo numero a chi ha aperto, poi cambia il primo giocatore.

    Puoi usare l'attributo primo come indice della lista dei totali."""
    partita = Partita()
    partita.registra((4, 1))
    assert tuple(partita.totali) == (4, 1)
    assert partita.primo == 1
    partita.registra((2, 3))
    assert tuple(partita.totali) == (7, 3)
    assert partita.primo == 0


def test_fine_della_partita():
    """Vince chi ha almeno 11 punti ed è in vantaggio; poi non si registra più niente."""
    partita = Partita()
    partita.registra((11, 11))
    assert not partita.finita
    assert partita.vincitore is None
    partita = Partita()
    partita.registra((10, 11))
    assert partita.finita
    assert partita.vincitore == 1
    with pytest.raises(ValueError):
        partita.registra((1, 3))


def test_smazzata_singola():
    """A smazzata singola si finisce subito, anche in parità.

    Ti serve un attributo per ricordare se hai già registrato dei punti."""
    partita = Partita(smazzata_singola=True)
    assert not partita.finita
    partita.registra((2, 2))
    assert partita.finita
    assert partita.vincitore is None


def test_nuova_smazzata():
    """nuova_smazzata usa il mazzo ricevuto; con le regole tradizionali rifiuta tre K sul piatto."""
    assert len(Partita().nuova_smazzata().mazzo) == 30
    tre_re = "Kp Kf Kq 5c  2p 3p 4p  2f 3f 4f"
    smazzata = Partita().nuova_smazzata(Mazzo(carte(tre_re)))
    assert valori(smazzata.piatto) == [5, 10, 10, 10]
    smazzata = Partita(REGOLE_TRADIZIONALI).nuova_smazzata(Mazzo(carte(tre_re)))
    assert valori(smazzata.piatto).count(10) < 3


def test_gioca_partita():
    """gioca_partita chiama a turno le due strategie, e restituisce il vincitore.

    Quando primo è 1, il turno 0 della smazzata spetta alla seconda strategia."""
    chiamati = []

    def giocatore_0(vista):
        chiamati.append(0)
        return a_caso(vista)

    def giocatore_1(vista):
        chiamati.append(1)
        return a_caso(vista)

    partita = Partita(primo=1)
    vincitore = partita.gioca_partita([giocatore_0, giocatore_1])
    assert chiamati[:4] == [1, 0, 1, 0]
    assert vincitore in (0, 1)
    assert partita.totali[vincitore] >= 11
    assert partita.totali[vincitore] > min(partita.totali)


def test_strategia():
    """scegli restituisce una delle vista.mosse, e non si lascia scappare un'occasione d'oro.

    Dai un voto a ogni mossa, e restituisci quella con il voto più alto.

    Per sapere se batti chi gioca a caso, usa l'esperimento in fondo alla traccia."""
    for mano in ["7q Kc Qf", "Kc 7q Qf", "Kc Qf 7q"] * 3:
        piatto = carte("Aq 6q")
        mosse = [(carta, list(piatto) if carta.valore == 7 else []) for carta in carte(mano)]
        carta, presa = scegli(Vista(carte(mano), piatto, [], [], mosse))
        assert (carta.valore, valori(presa)) == (7, [1, 6]), "Potevi fare scopa con il settebello."
