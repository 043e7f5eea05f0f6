"""Livello intermedio: conta_punti e Smazzata."""

import pytest
from scopa import Carta, Mazzo, Smazzata, conta_punti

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


def esempio(altre_carte=""):
    """La smazzata della traccia: 3, 4, 5, K sul piatto; 7, K, 2 al primo; 5, 6, Q al secondo."""
    return Smazzata(Mazzo(carte("3p 4f 5c Kp  7q Kc 2f  5q 6p Qc " + altre_carte)))


def test_conta_punti():
    """conta_punti restituisce le cinque voci, ognuna come coppia di punti.

    Carte, denari e primiera si decidono nello stesso modo: scrivi una funzione che ti aiuti."""
    voci = conta_punti([carte("7q 2q Kp"), carte("6p 6f 6q 6c")], [0, 2])
    assert tuple(voci["carte"]) == (0, 1)
    assert tuple(voci["denari"]) == (1, 0)
    assert tuple(voci["settebello"]) == (1, 0)
    assert tuple(voci["primiera"]) == (0, 1)
    assert tuple(voci["scope"]) == (0, 2)


def test_parita():
    """In caso di parità il punto non va a nessuno.

    I casi sono tre: vince il primo, vince il secondo, sono pari."""
    voci = conta_punti([carte("Kq Kp"), carte("Qq Qp")], [0, 0])
    assert tuple(voci["carte"]) == (0, 0)
    assert tuple(voci["denari"]) == (0, 0)
    assert tuple(voci["settebello"]) == (0, 0)
    assert tuple(voci["primiera"]) == (0, 0)


def test_distribuzione():
    """Quattro carte vanno al piatto, poi tre al primo giocatore, poi tre al secondo.

    Dovrai dare le carte anche più avanti: conviene farlo in un metodo a parte."""
    smazzata = esempio()
    assert valori(smazzata.piatto) == [3, 4, 5, 10]
    assert valori(smazzata.mani[0].carte) == [2, 7, 10]
    assert valori(smazzata.mani[1].carte) == [5, 6, 9]
    assert len(smazzata.mazzo) == 0
    assert smazzata.turno == 0
    assert tuple(smazzata.scope) == (0, 0)


def test_mosse():
    """Ogni carta in mano dà una mossa per ogni sua presa, oppure uno scarto.

    Chiama prese_possibili per ogni carta di chi è di turno.

    Una carta senza prese dà comunque una mossa: quella con la presa vuota."""
    mosse = sorted((carta.valore, valori(presa)) for carta, presa in esempio().mosse())
    assert mosse == [(2, []), (7, [3, 4]), (10, [10])]


def test_scarto():
    """Una carta scartata passa dalla mano al piatto, e tocca all'altro giocatore."""
    smazzata = esempio()
    gioca(smazzata, "2f")
    assert valori(smazzata.piatto) == [2, 3, 4, 5, 10]
    assert valori(smazzata.mani[0].carte) == [7, 10]
    assert smazzata.turno == 1


def test_presa():
    """La carta giocata e la sua presa, in qualunque ordine, vanno tra le prese di chi gioca.

    Due liste con le stesse carte in ordine diverso non sono uguali; due set sì."""
    for mossa in ["7q 3p 4f", "7q 4f 3p"]:
        smazzata = esempio()
        gioca(smazzata, mossa)
        assert valori(smazzata.piatto) == [5, 10]
        assert valori(smazzata.prese[0]) == [3, 4, 7]
        assert valori(smazzata.prese[1]) == []


def test_mossa_vietata():
    """Una mossa che non è permessa solleva ValueError e non cambia niente.

    Cerca la mossa tra quelle di mosse() prima di spostare qualunque carta.

    Un set dimentica i doppioni: controlla anche quante sono le carte della presa."""
    smazzata = esempio()
    for mossa in ["7q", "7q 5c", "6p", "Kc 5c 5c", "Kc Kp Kp"]:
        with pytest.raises(ValueError):
            gioca(smazzata, mossa)
        assert valori(smazzata.piatto) == [3, 4, 5, 10]
        assert valori(smazzata.mani[0].carte) == [2, 7, 10]
        assert smazzata.turno == 0


def test_scopa():
    """Chi svuota il piatto fa scopa.

    Guarda il piatto dopo aver tolto la presa."""
    smazzata = esempio()
    gioca(smazzata, "Kc Kp", "5q 5c")
    assert tuple(smazzata.scope) == (0, 0)
    gioca(smazzata, "7q 3p 4f")
    assert tuple(smazzata.scope) == (1, 0)


def test_carte_nuove():
    """Quando le due mani sono vuote arrivano altre tre carte a testa, e il piatto resta."""
    smazzata = esempio("Ap 2p 4p  Ac 3c 7c")
    gioca(smazzata, "7q 3p 4f", "5q 5c", "Kc Kp", "6p", "2f", "Qc")
    assert valori(smazzata.mani[0].carte) == [1, 2, 4]
    assert valori(smazzata.mani[1].carte) == [1, 3, 7]
    assert valori(smazzata.piatto) == [2, 6, 9]
    assert not smazzata.finita


def test_fine_della_smazzata():
    """Dopo l'ultima giocata il piatto va a chi ha preso per ultimo, e non è una scopa.

    Ricorda in un attributo chi ha fatto l'ultima presa."""
    smazzata = esempio()
    gioca(smazzata, "7q 3p 4f", "5q 5c", "Kc Kp", "6p", "2f")
    assert not smazzata.finita
    gioca(smazzata, "Qc")
    assert smazzata.finita
    assert valori(smazzata.piatto) == []
    assert valori(smazzata.prese[0]) == [2, 3, 4, 6, 7, 9, 10, 10]
    assert tuple(smazzata.scope) == (1, 0)


def test_punti():
    """punti() somma le cinque voci di ciascun giocatore.

    Il lavoro lo fa già conta_punti: resta solo da sommare."""
    smazzata = esempio()
    gioca(smazzata, "7q 3p 4f", "5q 5c", "Kc Kp", "6p", "2f", "Qc")
    assert tuple(smazzata.punti()) == (4, 0)
