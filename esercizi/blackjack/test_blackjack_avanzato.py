"""Prove del livello avanzato: puntate, raddoppio, strategie e simulazione.

Nei mazzi preparati la prima e la terza carta vanno al banco, la seconda e la quarta al giocatore.
"""

import pytest
from blackjack import (
    AzioneNonPermessa,
    Carta,
    Giocatore,
    Mano,
    Mazzo,
    TavoloBlackjack,
    come_il_banco,
    da_tastiera,
    esperta,
    simula,
)

VINTA, PARI, PERSA = "K Q 8 J", "K Q J 10", "K Q 9 7"


def mazzo_con(ranghi):
    return Mazzo([Carta("cuori", rango) for rango in ranghi.split()])


def tavolo_con(ranghi, puntata):
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita(mazzo_con(ranghi))
    tavolo.dai_carte(puntata)
    return tavolo


def fiches_stando(ranghi):
    tavolo = tavolo_con(ranghi, 10)
    tavolo.stai()
    return tavolo.giocatore.fiches


def scelta(strategia, ranghi, scoperta, *altro, azioni=("carta", "stai", "raddoppia")):
    mano = Mano()
    for rango in ranghi.split():
        mano.aggiungi_carta(Carta("fiori", rango))
    return strategia(mano, Carta("cuori", scoperta), list(azioni), *altro)


def risponde(*risposte):
    """Una funzione che fa le veci di input."""
    da_dare = list(risposte)

    def chiedi(domanda=""):
        assert da_dare, f"Chiedi ancora, dopo le risposte {list(risposte)}"
        return da_dare.pop(0)

    return chiedi


def test_punta():
    """punta(importo) toglie le fiches; un importo negativo o troppo alto solleva ValueError.

    È un metodo di Giocatore. Prima controlla l'importo, e solo dopo togli le fiches.
    """
    ada = Giocatore("Ada", 30)
    ada.punta(10)
    assert ada.fiches == 20
    with pytest.raises(ValueError):
        ada.punta(21)
    with pytest.raises(ValueError):
        ada.punta(-5)
    assert ada.fiches == 20


def test_puntata_sul_tavolo():
    """dai_carte(puntata) fa puntare il giocatore e ricorda la puntata.

    Torna su dai_carte: finora ignorava il suo parametro.
    """
    tavolo = tavolo_con(VINTA, 10)
    assert tavolo.puntata == 10
    assert tavolo.giocatore.fiches == 90


def test_pagamento():
    """Chi vince riceve il doppio della puntata, chi pareggia la riprende, chi perde niente.

    Torna nel punto in cui decidi l'esito. La puntata è già stata tolta all'inizio.
    """
    assert fiches_stando(VINTA) == 110
    assert fiches_stando(PARI) == 100
    assert fiches_stando(PERSA) == 90


def test_azioni():
    """azioni() elenca le azioni permesse in questo momento.

    Guarda prima la fase; nel turno contano anche i punti, il numero di carte e le fiches.
    """
    tavolo = TavoloBlackjack()
    assert sorted(tavolo.azioni()) == ["nuova_partita"]
    tavolo.nuova_partita(mazzo_con("K 2 8 3 6 Q"))
    assert sorted(tavolo.azioni()) == ["dai_carte"]
    tavolo.dai_carte(10)
    assert sorted(tavolo.azioni()) == ["carta", "raddoppia", "stai"]
    tavolo.carta()
    assert sorted(tavolo.azioni()) == ["carta", "stai"]
    tavolo.carta()
    assert sorted(tavolo.azioni()) == ["stai"]
    tavolo.stai()
    assert sorted(tavolo.azioni()) == ["nuova_partita"]


def test_raddoppia():
    """raddoppia() raddoppia la puntata, dà una sola carta e chiude la partita.

    Raddoppiare è quasi come puntare di nuovo, chiedere una carta e stare.

    Se con quella carta il giocatore sballa, la partita è già finita.
    """
    tavolo = tavolo_con("K 5 8 6 9", 10)
    tavolo.raddoppia()
    assert (tavolo.fase, tavolo.esito, tavolo.puntata) == ("finita", "vittoria", 20)
    assert tavolo.giocatore.fiches == 120
    tavolo = tavolo_con("K Q 8 6 9", 10)
    tavolo.raddoppia()
    assert (tavolo.esito, tavolo.giocatore.fiches) == ("sconfitta", 80)


def test_raddoppio_non_permesso():
    """Senza le fiches, o dopo aver chiesto carta, raddoppia() solleva AzioneNonPermessa.

    Hai già un metodo che sa quali azioni sono permesse.
    """
    tavolo = tavolo_con("K 2 8 3 4 5", 60)
    with pytest.raises(AzioneNonPermessa):
        tavolo.raddoppia()
    assert (tavolo.puntata, tavolo.giocatore.fiches) == (60, 40)
    tavolo = tavolo_con("K 2 8 3 4 5", 10)
    tavolo.carta()
    with pytest.raises(AzioneNonPermessa):
        tavolo.raddoppia()


def test_come_il_banco():
    """La strategia come_il_banco risponde "carta" fino a 16 e "stai" da 17 in su.

    È una funzione, non un metodo: restituisce il nome di un'azione, senza eseguirla.
    """
    assert scelta(come_il_banco, "K 6", "5") == "carta"
    assert scelta(come_il_banco, "K 7", "5") == "stai"


def test_esperta():
    """La strategia esperta segue la prima delle sue quattro regole che si può applicare.

    Scrivi le regole nello stesso ordine della traccia.
    """
    assert scelta(esperta, "5 6", "9") == "raddoppia"
    assert scelta(esperta, "5 6", "9", azioni=["carta", "stai"]) == "carta"
    assert scelta(esperta, "4 6", "K") == "carta"
    assert scelta(esperta, "K 3", "7") == "carta"
    assert scelta(esperta, "K 3", "6") == "stai"
    assert scelta(esperta, "K 7", "A") == "stai"


def test_da_tastiera():
    """da_tastiera accetta l'iniziale di un'azione permessa, e a ogni altra risposta richiede.

    Leggi con il parametro chiedi, non con input.

    Ripulisci la risposta appena letta: via gli spazi, tutto in minuscolo.
    """
    assert scelta(da_tastiera, "5 6", "9", risponde("c")) == "carta"
    assert scelta(da_tastiera, "5 6", "9", risponde(" R ")) == "raddoppia"
    assert scelta(da_tastiera, "5 6", "9", risponde("boh", "", "s")) == "stai"
    assert scelta(da_tastiera, "K A", "9", risponde("c", "s"), azioni=["stai"]) == "stai"


def test_gioca_con():
    """gioca_con() gioca una partita con le mosse della strategia, paga e restituisce l'esito.

    La strategia è un parametro, ma si chiama come ogni altra funzione.

    Va chiamata finché dura il turno, con la mano del giocatore, la carta scoperta e le azioni.
    """
    tavolo = TavoloBlackjack()
    assert tavolo.gioca_con(come_il_banco, 10, mazzo_con("K 2 8 3 4 Q")) == "vittoria"
    assert tavolo.giocatore.fiches == 110
    assert tavolo.gioca_con(esperta, 10, mazzo_con("K 4 8 6 2")) == "sconfitta"
    assert tavolo.giocatore.fiches == 90


def test_strategia_scorretta():
    """Se la strategia risponde con un'azione non permessa, gioca_con solleva AzioneNonPermessa.

    Vale anche per una parola che non è un'azione.
    """

    def bara(mano, scoperta, azioni):
        return "sbircia"

    with pytest.raises(AzioneNonPermessa):
        TavoloBlackjack().gioca_con(bara, 10, mazzo_con(VINTA))


def test_simula():
    """simula restituisce il guadagno medio per partita, puntando ogni volta 1 fiche.

    Il guadagno è la differenza tra le fiches finali e quelle iniziali.

    Quante fiches servono, al massimo, per tutte le partite?
    """
    mazzi = [mazzo_con(ranghi) for ranghi in [VINTA, PERSA, PARI, PERSA]]
    assert simula(come_il_banco, 4, mazzi) == -0.25
    assert simula(esperta, 1, [mazzo_con("K 5 8 6 9")]) == 2
    assert simula(come_il_banco, 1) in (-1, 0, 1)
