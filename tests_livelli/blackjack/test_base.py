"""Livello base: Mano, Partecipante, Giocatore e Banco."""

import pytest
from aiuti_blackjack import (
    NUMERI,
    VALORI,
    carte,
    carte_di,
    con_carte,
    mano,
    mazzo,
    punti,
    ranghi_di,
)
from blackjack import Banco, Giocatore, Mano, Partecipante

from settebello.prove import a_campione, generatore, per_ogni


def controlla_punteggio(ranghi):
    assert mano(ranghi).punteggio() == punti(ranghi)


def controlla_punteggi(*mani):
    per_ogni([ranghi.split() for ranghi in mani], controlla_punteggio)


@pytest.mark.dipende("test_seme_e_rango")
def test_mano_tiene_le_carte():
    """Una mano nasce vuota e tiene le carte in ordine di arrivo, senza un numero massimo.

    L'attributo carte contiene gli oggetti Carta, non i loro valori.
    """
    assert ranghi_di(Mano().carte) == []

    def controlla(ranghi):
        assert ranghi_di(mano(ranghi).carte) == ranghi

    per_ogni([["7"], ["9", "2", "5"], list("23232A2A3AA4")], controlla)


@pytest.mark.dipende("test_mano_tiene_le_carte")
def test_mani_indipendenti():
    """Aggiungere una carta a una mano non cambia le altre mani.

    Una lista scritta nel corpo della classe, o come valore predefinito di un parametro, è una
    sola per tutti gli oggetti.
    """
    prima, seconda = Mano(), Mano()
    prima.aggiungi_carta(*carte("7"))
    assert ranghi_di(prima.carte) == ["7"]
    assert ranghi_di(seconda.carte) == [], "Guarda le carte della seconda mano"


@pytest.mark.dipende("test_mano_tiene_le_carte")
def test_punteggio_senza_assi():
    """Senza assi, il punteggio è la somma dei valori delle carte, anche oltre 21.

    Il risultato va restituito solo dopo aver contato tutte le carte.
    """
    a_caso = " ".join(generatore().sample(NUMERI, 4))
    controlla_punteggi("2 3", "10 9 2", "10 9 5", a_caso, "")


@pytest.mark.dipende("test_punteggio_senza_assi")
def test_svuota():
    """svuota() toglie tutte le carte, e la mano riparte da zero.

    Se tieni il conto dei punti o degli assi in altri attributi, anche quelli vanno azzerati.
    """
    usata = mano("A 9 5")
    usata.svuota()
    assert ranghi_di(usata.carte) == []
    for carta in carte("10 9 8"):
        usata.aggiungi_carta(carta)
    assert usata.punteggio() == 27


@pytest.mark.dipende("test_punteggio_senza_assi", "test_valore_di_figure_e_asso")
def test_asso_da_11():
    """L'asso conta 11, se così la mano non supera 21.

    21 è un punteggio valido: l'asso scende solo se si va oltre.
    """
    controlla_punteggi("A", "A 6", "10 A", "A 10", "4 A 6")


@pytest.mark.dipende("test_punteggio_senza_assi", "test_valore_di_figure_e_asso")
def test_asso_da_1():
    """L'asso scende a 1 se altrimenti la mano supera 21, in qualunque ordine arrivino le carte.

    Il valore dell'asso si può decidere solo dopo aver visto tutte le carte.
    """
    controlla_punteggi("10 5 A", "A 5 10", "6 A 5", "10 10 A", "A 10 10 5")


@pytest.mark.dipende("test_asso_da_1", "test_asso_da_11")
def test_piu_assi():
    """Ogni asso scende a 1, finché serve per non sballare.

    Dopo aver abbassato un asso, chiediti di nuovo se la mano supera 21.
    """
    controlla_punteggi("A A", "A A K", "A A 9", "A A A A", "A 7 A A A", "A A 10 10")


@pytest.mark.dipende("test_asso_da_1")
def test_punteggio_non_modifica_nulla():
    """punteggio() non modifica né la mano né le carte: richiamato, dà lo stesso risultato.

    Fai i conti con variabili locali, senza toccare gli attributi.
    """
    con_assi = mano("A 9 A 5")
    prima = con_assi.punteggio()
    assert con_assi.punteggio() == prima, "Il secondo calcolo deve dare lo stesso risultato"
    dopo = [(carta.rango, carta.valore) for carta in con_assi.carte]
    assert dopo == [("A", 11), ("9", 9), ("A", 11), ("5", 5)], "Guarda rango e valore delle carte"
    con_assi.aggiungi_carta(*carte("10"))
    assert con_assi.punteggio() != prima, "Con una carta in più il punteggio deve cambiare"


@pytest.mark.dipende(
    "test_valore_dei_numeri",
    "test_valore_di_figure_e_asso",
    "test_punteggio_senza_assi",
    "test_asso_da_11",
    "test_asso_da_1",
    "test_piu_assi",
)
def test_mani_a_caso():
    """Il punteggio è giusto per qualsiasi mano.

    Calcola su un foglio il punteggio di questa mano, poi segui il tuo codice riga per riga.
    """
    caso = generatore()
    ranghi = [*VALORI] * 2 + ["A"] * 2 + ["2", "3"]
    mani = sorted((caso.sample(ranghi, caso.randint(2, 6)) for _ in range(40)), key=len)

    def calcola(ranghi):
        nuova = Mano()
        for carta in carte(ranghi):
            nuova.aggiungi_carta(carta)
        return nuova.punteggio()

    def controlla(ranghi, punteggio):
        assert punteggio == punti(ranghi)

    # controlla_punteggio svuota la mano: le liste condivise costano solo la prova che le cerca.
    a_campione(mani, calcola, controlla, riprova=controlla_punteggio)


@pytest.mark.dipende("test_punteggio_senza_assi", "test_asso_da_1")
def test_sballata():
    """Una mano è sballata se il suo punteggio supera 21.

    Con 21 esatto non si sballa. Il punteggio lo sai già calcolare: non rifare la somma.
    """

    def controlla(ranghi):
        assert mano(ranghi).sballata() is (punti(ranghi.split()) > 21)

    per_ogni(["10 9", "10 9 2", "10 9 3", "10 9 8", "10 5 A"], controlla)


@pytest.mark.dipende("test_asso_da_11")
def test_blackjack():
    """È blackjack solo un 21 fatto con due carte.

    Le condizioni sono due, e servono tutte e due.
    """
    casi = {"A 10": True, "K A": True, "7 7 7": False, "10 10": False, "A 9": False}
    casi |= {"A A": False, "A 10 10": False, "A": False}

    def controlla(ranghi):
        assert mano(ranghi).e_blackjack() is casi[ranghi]

    per_ogni(casi, controlla)


@pytest.mark.dipende("test_mano_tiene_le_carte")
def test_partecipanti():
    """Giocatore e Banco derivano da Partecipante: hanno un nome e una Mano vuota.

    Se una sottoclasse ha il suo __init__, quello della superclasse non parte da solo.
    """
    for partecipante, nome in [(Giocatore("Ada"), "Ada"), (Banco(), "Banco")]:
        assert partecipante.nome == nome
        assert isinstance(partecipante, Partecipante), f"{nome} deve essere un Partecipante"
        assert isinstance(partecipante.mano, Mano), "L'attributo mano deve essere una Mano"
        assert ranghi_di(partecipante.mano.carte) == []


@pytest.mark.dipende("test_partecipanti", "test_mani_indipendenti")
def test_ognuno_ha_la_sua_mano():
    """Ogni partecipante ha una mano tutta sua.

    Il valore predefinito di un parametro viene creato una volta sola, non a ogni chiamata.
    """
    tutti = [Giocatore("Ada"), Giocatore("Ugo"), Banco(), Banco()]
    for partecipante, carta in zip(tutti, carte("2 3 4 5"), strict=True):
        partecipante.mano.aggiungi_carta(carta)
    mani = [carte_di(partecipante) for partecipante in tutti]
    assert mani == ["2", "3", "4", "5"], "Guarda le mani dei quattro partecipanti"


@pytest.mark.dipende("test_partecipanti")
def test_fiches_e_soglia():
    """Il giocatore ricorda fiches e soglia; senza argomenti ha 100 fiches e soglia 17.

    Negli attributi vanno i valori ricevuti, non numeri fissi.
    """
    fiches = generatore().randint(1, 99)
    ada, ugo, anonimo = Giocatore("Ada", fiches, 15), Giocatore("Ugo", fiches=0), Giocatore()
    assert (ada.fiches, ada.soglia) == (fiches, 15), "Guarda fiches e soglia di Ada"
    assert (ugo.fiches, ugo.soglia) == (0, 17), "Guarda fiches e soglia di Ugo"
    assert (anonimo.nome, anonimo.fiches, anonimo.soglia) == ("Giocatore", 100, 17)


@pytest.mark.dipende("test_fiches_e_soglia", "test_punteggio_senza_assi")
def test_giocatore_vuole_carta():
    """Il giocatore vuole carta se è sotto la sua soglia; da 21 in su, mai.

    Chi ha proprio tanti punti quanti la soglia si ferma. La soglia può anche superare 21.
    """

    def controlla(caso):
        soglia, ranghi, atteso = caso
        assert con_carte(Giocatore("Ada", soglia=soglia), ranghi).vuole_carta() is atteso

    n = generatore().randint(3, 9)
    casi = [(17, "10 6", True), (17, "10 7", False), (12, "10 5", False)]
    casi += [(10 + n, f"10 {n - 1}", True), (10 + n, f"10 {n}", False)]
    casi += [(30, "10 10", True), (30, "10 9 2", False), (30, "10 9 5", False)]
    per_ogni(casi, controlla)


def controlla_banco(ranghi):
    assert con_carte(Banco(), ranghi).vuole_carta() is (punti(ranghi.split()) <= 16)


@pytest.mark.dipende("test_partecipanti", "test_punteggio_senza_assi")
def test_banco_vuole_carta():
    """Il banco vuole carta fino a 16 e si ferma da 17 in su.

    Controlla i due casi al confine: 16 e 17.
    """
    per_ogni(["10 6", "10 7", "2 3", "10 10", "2 3 4 2 5", "10 9 2", "10 6 8"], controlla_banco)


@pytest.mark.dipende("test_banco_vuole_carta", "test_asso_da_11", "test_asso_da_1")
def test_banco_con_un_asso():
    """Il banco conta gli assi come tutti, e si ferma anche su un 17 fatto con un asso da 11.

    Al banco basta il punteggio della sua mano: non deve guardare le singole carte.
    """
    per_ogni(["A 6", "A 5", "2 4 A", "A 7", "A 5 10"], controlla_banco)


@pytest.mark.dipende("test_banco_vuole_carta", "test_pescare_toglie_la_carta")
def test_gioca_turno():
    """gioca_turno pesca una carta alla volta finché il partecipante ne vuole, e non una di più.

    Prima si decide, poi si pesca; e dopo ogni carta si decide di nuovo.
    """
    da_pescare = mazzo("2 3 4 10 6 7 9 8")
    banco = Banco()
    banco.gioca_turno(da_pescare)
    assert carte_di(banco) == "2 3 4 10", "Guarda le carte del banco"
    assert len(da_pescare) == 4, "Guarda le carte rimaste nel mazzo"
    banco.gioca_turno(da_pescare)
    assert len(da_pescare) == 4, "Il banco ha già 19: nel mazzo devono restare le stesse carte"
    giocatore = con_carte(Giocatore("Ada", soglia=12), "")
    giocatore.gioca_turno(da_pescare)
    assert carte_di(giocatore) == "6 7", "Guarda le carte di Ada"
