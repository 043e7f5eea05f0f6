"""Carta, Mazzo e Mano."""

from collections import Counter

import pytest
from aiuti_scopa import (
    carta,
    carte,
    esito,
    mano_con,
    mescola_scambiando_con_tutte,
    nome,
    nomi,
    ordini_mescolati,
    pescate,
    solleva,
    tutte_le_carte,
)
from aiuti_scopa_arbitro import MAZZO, SEME, VALORE, per_esteso
from scopa import Carta, Mano, Mazzo

from settebello.prove import per_ogni


def test_carta():
    """Una carta ricorda il suo seme e il suo valore."""
    sette, re = Carta("quadri", 7), Carta("picche", 10)
    assert (sette.seme, sette.valore) == ("quadri", 7)
    assert (re.seme, re.valore) == ("picche", 10)
    for chi, oggetto in tutte_le_carte().items():
        assert (oggetto.seme, oggetto.valore) == (SEME[chi], VALORE[chi])


@pytest.mark.dipende("test_carta")
def test_carta_inesistente():
    """Una carta con un seme sconosciuto, o con un valore fuori da 1-10, solleva ValueError."""
    assert nome(Carta("cuori", 1)) == "A di cuori"
    for seme, valore in [("denari", 7), ("", 7), ("cuori", 0), ("cuori", 11), ("fiori", -3)]:
        assert esito(Carta, seme, valore) == "ValueError", f"Carta({seme!r}, {valore}) non esiste."


@pytest.mark.dipende("test_carta")
def test_nome_della_carta():
    """str(carta) dà nomi come "7 di quadri", con A, J, Q e K al posto di 1, 8, 9 e 10."""

    def controlla(sigla):
        assert str(carta(sigla)) == per_esteso(sigla)[0]

    per_ogni(["7q", "2p", "3f", "4c", "5q", "6p", "Af", "Jc", "Qq", "Kp"], controlla)


@pytest.mark.dipende("test_carta")
def test_carte_uguali():
    """Due carte sono uguali se hanno lo stesso seme e lo stesso valore, e solo allora."""
    sette = carta("7q")
    assert bool(sette == carta("7q")) is True, "Stesso seme e stesso valore."
    assert bool(sette == carta("7c")) is False, "Il seme è diverso."
    assert bool(sette == carta("6q")) is False, "Il valore è diverso."
    assert bool(carta("Jq") == carta("Kq")) is False, "Il valore è diverso."
    assert hash(sette) == hash(carta("7q")), "Lascia __hash__ com'è nel file di partenza."


@pytest.mark.aggiunta
@pytest.mark.dipende("test_carte_uguali", "test_pesca")
def test_confronto_con_un_altro_oggetto():
    """Una carta confrontata con un oggetto che non è una Carta dà False, senza errori.

    Prima di leggere seme e valore dell'altro oggetto, controlla che sia una Carta."""
    sette = carta("7q")
    for altro in [7, "7 di quadri", None]:
        assert bool(sette == altro) is False, f"{altro!r} non è una Carta."
    assert bool(sette == Mazzo(carte("7q"))) is False, "Un mazzo non è una Carta."


@pytest.mark.dipende("test_carta", "test_pesca")
def test_mazzo_completo():
    """Mazzo() ha le 40 carte, dieci per seme, sempre nello stesso ordine."""
    mazzo = Mazzo()
    assert len(mazzo) == 40
    uscite = pescate(mazzo, 40)
    assert [c for c in MAZZO if c not in uscite] == [], "Queste carte mancano dal mazzo."
    assert pescate(Mazzo(), 40) == uscite, "Mazzo() non mescola."


@pytest.mark.dipende("test_carta")
def test_pesca():
    """Da Mazzo(carte) si pescano le carte nell'ordine della lista, a partire dalla prima."""
    mazzo = Mazzo(carte("7q Ap Kc 2f"))
    assert [nome(mazzo.pesca()) for _ in range(4)] == per_esteso("7q Ap Kc 2f")


@pytest.mark.dipende("test_pesca")
def test_carte_nel_mazzo():
    """len(mazzo) conta le carte che restano: una in meno a ogni pescata."""
    mazzo = Mazzo(carte("7q Ap Kc"))
    assert len(mazzo) == 3
    for restano in [2, 1, 0]:
        mazzo.pesca()
        assert len(mazzo) == restano


@pytest.mark.dipende("test_carte_nel_mazzo")
def test_mazzo_vuoto():
    """Pescare da un mazzo vuoto solleva IndexError. Anche Mazzo([]) è vuoto."""
    mazzo = Mazzo(carte("7q"))
    assert nome(mazzo.pesca()) == "7 di quadri"
    assert solleva(mazzo.pesca, errori=(IndexError, ValueError)), "Non ha sollevato nessun errore."
    assert len(Mazzo([])) == 0, "Una lista vuota non è la stessa cosa di None."


@pytest.mark.dipende("test_carte_nel_mazzo")
def test_mazzi_indipendenti():
    """Ogni mazzo ha le sue carte: pescare non cambia gli altri mazzi, né la lista ricevuta."""
    uno, altro = Mazzo(), Mazzo()
    quante = len(altro)
    uno.pesca()
    assert (len(uno), len(altro), len(Mazzo())) == (quante - 1, quante, quante)
    lista = carte("7q Ap Kc")
    Mazzo(lista).pesca()
    assert nomi(lista) == per_esteso("7q Ap Kc"), "La lista passata a Mazzo è cambiata."


@pytest.mark.dipende("test_pesca")
@pytest.mark.rischio(8e-13)
def test_mescola():
    """mescola cambia l'ordine delle carte che restano, senza perderne e senza aggiungerne."""
    mazzo = Mazzo(carte(MAZZO[:16]))
    pescata = nome(mazzo.pesca())
    restano = [c for c in MAZZO[:16] if c != pescata]
    mazzo.mescola()
    assert len(mazzo) == 15
    uscite = pescate(mazzo, 15)
    assert sorted(uscite) == sorted(restano)
    # Un mescolamento giusto lascia 15 carte in ordine una volta su mille miliardi.
    assert uscite != restano, "Le carte sono ancora nell'ordine di prima."


@pytest.mark.dipende("test_mescola")
@pytest.mark.tempo(2)
@pytest.mark.rischio(1e-7)
def test_mescola_senza_trucchi():
    """Dopo mescola, ogni carta può trovarsi in ogni posto, con la stessa probabilità."""
    ordini = ordini_mescolati("Ap 2p 3p 4p", 200)
    # Ogni conteggio è binomiale(200, 1/4): che uno dei 16 esca da 16-90 capita a un mescolamento
    # giusto meno di una volta su dieci milioni. Vedere 8 ordini o meno è molto più raro.
    volte = Counter((chi, posto) for ordine in ordini for posto, chi in enumerate(ordine))
    for chi in per_esteso("Ap 2p 3p 4p"):
        for posto in range(4):
            assert 16 <= volte[chi, posto] <= 90, (
                f"Mescolando 200 volte quattro carte, {chi} finisce {volte[chi, posto]} volte "
                f"al posto {posto + 1}: dovrebbero essere circa 50."
            )
    assert len(set(ordini)) > 8, "Quattro carte hanno 24 ordini possibili: ne escono troppo pochi."


@pytest.mark.aggiunta
@pytest.mark.dipende("test_mescola_senza_trucchi")
@pytest.mark.rischio(1e-8)
def test_mescola_un_mazzo_intero():
    """Anche in un mazzo intero, ogni carta finisce in ogni posto con la stessa probabilità.

    Scambiare ogni carta con una qualsiasi del mazzo favorisce alcuni posti."""
    uno, altro = ordini_mescolati(MAZZO[:20], 2)
    assert uno != altro, "Due mazzi mescolati hanno lo stesso ordine."
    assert not mescola_scambiando_con_tutte(), "In tanti mescolamenti, certi posti escono di più."


@pytest.mark.dipende("test_carta")
def test_mano():
    """Una mano nasce vuota, tiene le carte in ordine di arrivo e sa quante sono."""
    mano = Mano()
    assert (nomi(mano.carte), len(mano)) == ([], 0)
    for quante, oggetto in enumerate(carte("7q Ap Kc"), start=1):
        mano.aggiungi_carta(oggetto)
        assert len(mano) == quante
    assert nomi(mano.carte) == per_esteso("7q Ap Kc")


@pytest.mark.dipende("test_mano", "test_carte_uguali")
def test_togli_carta():
    """togli_carta toglie la carta uguale a quella indicata, e lascia le altre."""
    mano = mano_con(carte("7c 7q Ap"))
    mano.togli_carta(carta("7q"))
    assert nomi(mano.carte) == per_esteso("7c Ap")
    mano.togli_carta(carta("7c"))
    assert (nomi(mano.carte), len(mano)) == (per_esteso("Ap"), 1)


@pytest.mark.dipende("test_mano")
def test_togli_carta_assente():
    """Togliere una carta che non c'è solleva ValueError, e la mano non cambia."""
    oggetti = carte("7q Ap Kc")
    mano = mano_con(oggetti)
    mano.togli_carta(oggetti[2])
    assert esito(mano.togli_carta, carta("2f")) == "ValueError"
    assert nomi(mano.carte) == per_esteso("7q Ap")


@pytest.mark.dipende("test_mano")
def test_mani_indipendenti():
    """Ogni mano ha le sue carte: aggiungerne a una non cambia le altre."""
    una, altra = Mano(), Mano()
    una.aggiungi_carta(carta("7q"))
    assert nomi(una.carte) == ["7 di quadri"]
    assert nomi(altra.carte) == [], "La carta è finita anche nell'altra mano."
