"""Livello iniziale: Carta e Mazzo."""

import pytest
from aiuti_blackjack import (
    NUMERI,
    SEMI,
    TUTTE,
    carte,
    mescola_scambiando_con_tutte,
    pescate,
    ranghi_di,
    somiglianza,
)
from blackjack import Carta, Mazzo

from settebello.prove import generatore, in_blocco, per_ogni


def test_seme_e_rango():
    """Ogni carta ricorda il suo seme e il suo rango.

    Ciò che un oggetto deve ricordare va in un attributo di self.
    """

    def controlla(caso):
        carta = Carta(*caso)
        Carta("fiori", "3")
        assert (carta.seme, carta.rango) == caso

    per_ogni([("cuori", "K"), ("picche", "A"), *generatore().sample(TUTTE, 3)], controlla)


@pytest.mark.dipende("test_seme_e_rango")
def test_valore_dei_numeri():
    """Le carte da 2 a 10 valgono il loro numero.

    Il rango è una stringa, il valore è un numero intero.
    """
    caso = generatore()

    def controlla(rango):
        assert Carta(caso.choice(SEMI), rango).valore == int(rango)

    per_ogni(NUMERI, controlla)


@pytest.mark.dipende("test_seme_e_rango")
def test_valore_di_figure_e_asso():
    """J, Q e K valgono 10; l'asso vale 11.

    Per la carta l'asso vale sempre 11: a contarlo 1 ci penserà la mano.
    """
    caso = generatore()
    valori = {"J": 10, "Q": 10, "K": 10, "A": 11}

    def controlla(rango):
        assert Carta(caso.choice(SEMI), rango).valore == valori[rango]

    per_ogni(valori, controlla)


@pytest.mark.dipende("test_seme_e_rango")
def test_carta_inesistente():
    """Un seme o un rango che non esiste fa sollevare ValueError.

    Basta che sia sbagliato uno dei due. Quelli giusti sono in SEMI e in RANGHI.
    """
    assert Carta("cuori", "7").rango == "7"

    def controlla(caso):
        with pytest.raises(ValueError):
            Carta(*caso)

    sbagliate = [("coppe", "7"), ("cuori", "1"), ("fiori", "11"), ("quadri", "Z"), ("K", "cuori")]
    per_ogni([*sbagliate, ("cuori", ""), ("", "A")], controlla)


@pytest.mark.dipende("test_seme_e_rango")
def test_nome_della_carta():
    """str(carta) dà il rango, la parola «di» e il seme: "K di cuori".

    Il metodo __str__ restituisce il testo, non lo stampa.
    """

    def controlla(caso):
        seme, rango = caso
        assert str(Carta(seme, rango)) == f"{rango} di {seme}"

    per_ogni([("cuori", "K"), ("fiori", "10"), *generatore().sample(TUTTE, 2)], controlla)


@pytest.mark.dipende("test_seme_e_rango")
def test_mazzo_con_le_carte_date():
    """Mazzo(carte) contiene solo le carte della lista, anche se è vuota.

    Una lista vuota e None sono due cose diverse, anche se in un if sono false tutte e due.
    """

    def controlla(quante):
        assert len(Mazzo(carte(NUMERI[:quante]))) == quante

    per_ogni([2, generatore().randint(3, 6), 0], controlla)


@pytest.mark.dipende("test_mazzo_con_le_carte_date")
def test_pescare_toglie_la_carta():
    """Ogni carta pescata esce dal mazzo.

    Leggere un elemento di una lista non lo toglie dalla lista.
    """
    mazzo = Mazzo(carte("2 3 4"))
    for restano in (2, 1, 0):
        mazzo.pesca()
        assert len(mazzo) == restano


@pytest.mark.dipende("test_pescare_toglie_la_carta")
def test_pesca_dalla_cima():
    """pesca() restituisce le carte nell'ordine della lista, a partire dalla prima.

    La cima del mazzo è l'inizio della lista, non la fine.
    """

    def controlla(lista):
        mazzo = Mazzo([Carta(seme, rango) for seme, rango in lista])
        for attesa in lista:
            carta = mazzo.pesca()
            assert (carta.seme, carta.rango) == attesa

    per_ogni([[("cuori", "2"), ("picche", "K")], generatore().sample(TUTTE, 5)], controlla)


@pytest.mark.dipende("test_pescare_toglie_la_carta")
def test_mazzo_esaurito():
    """Pescare da un mazzo vuoto solleva IndexError.

    Un errore si solleva, non si stampa e non si restituisce: chi pesca deve accorgersene.
    """
    mazzo = Mazzo(carte("7"))
    assert mazzo.pesca().rango == "7"
    with pytest.raises(IndexError):
        mazzo.pesca()


@pytest.mark.dipende("test_pescare_toglie_la_carta")
def test_mazzo_completo():
    """Mazzo() contiene le 52 carte: i 13 ranghi di ognuno dei 4 semi.

    Serve una carta per ogni coppia di seme e rango.
    """
    mazzo = Mazzo()
    assert len(mazzo) == 52
    uscite = pescate(mazzo, 52)
    mancanti = [carta for carta in TUTTE if carta not in uscite]
    assert mancanti == [], "Pescando tutto il mazzo, queste carte non escono"


@pytest.mark.dipende("test_mazzo_completo", "test_pesca_dalla_cima")
def test_mazzo_in_ordine():
    """Mazzo() non è mescolato: un seme dopo l'altro come in SEMI, ognuno dall'asso al re.

    Con due cicli annidati, quello interno è quello che cambia più in fretta.
    """
    uscite = pescate(Mazzo(), 52)
    for posto, (uscita, attesa) in enumerate(zip(uscite, TUTTE, strict=True), start=1):
        assert uscita == attesa, f"Guarda la carta numero {posto} di un mazzo nuovo"


@pytest.mark.dipende("test_pescare_toglie_la_carta")
def test_mazzo_copia_la_lista():
    """Il mazzo tiene una copia della lista ricevuta: pescare non cambia l'originale.

    Un assegnamento non copia una lista: le dà soltanto un secondo nome.
    """
    lista = carte("2 3 4")
    mazzo = Mazzo(lista)
    mazzo.pesca()
    assert ranghi_di(lista) == ["2", "3", "4"], "Guarda la lista passata al mazzo, dopo una pescata"
    lista.clear()
    assert len(mazzo) == 2, "La lista passata al mazzo è stata svuotata, ma il mazzo no"


@pytest.mark.dipende("test_pescare_toglie_la_carta", "test_mazzo_completo")
def test_mazzi_indipendenti():
    """Pescare da un mazzo non cambia gli altri mazzi.

    Una lista scritta nel corpo della classe è una sola per tutti gli oggetti.
    """
    primo, secondo = Mazzo(), Mazzo()
    primo.pesca()
    assert len(secondo) - len(primo) == 1, "Guarda quante carte ha in più il secondo mazzo"
    assert len(Mazzo()) - len(primo) == 1, "Guarda quante carte ha in più un terzo mazzo, nuovo"


@pytest.mark.dipende("test_pescare_toglie_la_carta")
@pytest.mark.rischio(0)
def test_mescolare_conserva_le_carte():
    """mescola() non perde e non aggiunge carte, e quelle già pescate restano fuori.

    Le carte che restano non sono sempre 52.
    """

    def controlla(ranghi):
        mazzo = Mazzo(carte(ranghi))
        uscite = [mazzo.pesca()]
        mazzo.mescola()
        assert len(mazzo) == len(ranghi) - 1
        uscite += [mazzo.pesca() for _ in ranghi[1:]]
        assert sorted(ranghi_di(uscite)) == sorted(ranghi), (
            "Guarda tutte le carte uscite, riordinate"
        )

    per_ogni([("2", "3", "4"), tuple(generatore().sample(NUMERI, 8))], controlla)


@pytest.mark.dipende("test_pescare_toglie_la_carta", "test_mescolare_conserva_le_carte")
@pytest.mark.rischio(3e-11)
def test_mescolare_cambia_ordine():
    """Due mazzi mescolati hanno ordini del tutto diversi.

    Va mescolata la lista del mazzo, non una sua copia; e pochi scambi non bastano.
    """
    primo, secondo = Mazzo(), Mazzo()
    primo.mescola()
    secondo.mescola()
    # Un mescolamento giusto fallisce con probabilità sotto 3e-11: vedi somiglianza.
    uguali = somiglianza(pescate(primo, 48), pescate(secondo, 48))
    assert uguali < 14, "Guarda quante carte sono nello stesso posto, o nella stessa sequenza"


@pytest.mark.dipende("test_mescolare_conserva_le_carte", "test_mescolare_cambia_ordine")
@pytest.mark.rischio(4.1e-10)
def test_ogni_carta_puo_finire_in_cima():
    """Dopo mescola(), in cima può esserci qualsiasi carta.

    Controlla che tra le posizioni scelte a caso ci siano anche la prima e l'ultima.
    """
    quattro = carte("2 3 4 5")

    def cima(_):
        mazzo = Mazzo(list(quattro))
        mazzo.mescola()
        return mazzo.pesca().rango

    # Un mescolamento giusto fallisce con probabilità sotto 4 * (3/4)**80, cioè 4,1e-10.
    viste = sorted(set(in_blocco(cima, range(80))))
    assert viste == ["2", "3", "4", "5"], (
        "Guarda le carte viste in cima mescolando 80 volte 2, 3, 4, 5"
    )


@pytest.mark.aggiunta
@pytest.mark.dipende("test_ogni_carta_puo_finire_in_cima")
@pytest.mark.rischio(1e-8)
def test_ogni_ordine_ha_la_stessa_probabilita():
    """Dopo mescola(), ogni ordine delle carte è ugualmente probabile.

    Scambiare ogni carta con una qualsiasi del mazzo favorisce alcuni ordini.
    """
    primo, secondo = Mazzo(), Mazzo()
    primo.mescola()
    secondo.mescola()
    assert pescate(primo, 12) != pescate(secondo, 12), "Due mazzi mescolati cominciano uguali"
    assert not mescola_scambiando_con_tutte(), "In tanti mescolamenti, certi ordini escono di più"
