"""Livello avanzato: puntate, raddoppio, azioni permesse, strategie e simulazione."""

import pytest
from aiuti_blackjack import (
    NUMERI,
    VALORI,
    carte,
    carte_di,
    carte_per,
    copione,
    distribuito,
    giocato,
    mano,
    mazzo_per,
    nuovo_tavolo,
    partita_a_caso,
    per_ogni_tavolo,
    pronto,
    punti,
    ranghi_di,
    rifiuta,
    stato,
    tastiera,
)
from blackjack import (
    AzioneNonPermessa,
    Giocatore,
    Mazzo,
    come_il_banco,
    da_tastiera,
    esperta,
    simula,
)

from settebello.prove import generatore, in_blocco, per_ogni

TRE = ("carta", "stai", "raddoppia")
DUE = ("carta", "stai")
GUADAGNO = {"vittoria": 1, "pareggio": 0, "sconfitta": -1}
VINTA, PARI, PERSA = ("10 10", "10 8"), ("10 8", "9 9"), ("10 8", "10 9")
ESITI = ("test_vince_il_piu_alto", "test_pareggio", "test_chi_sballa_perde_subito")


@pytest.mark.dipende("test_fiches_e_soglia")
def test_punta():
    """punta(importo) toglie l'importo dalle fiches; si può puntare da 0 a tutto.

    Anche 0 e tutte le fiches sono puntate valide.
    """
    giocatore = Giocatore("Ada", 50)
    importo = generatore().randint(1, 49)
    for puntata, restano in [(importo, 50 - importo), (0, 50 - importo), (50 - importo, 0)]:
        giocatore.punta(puntata)
        assert giocatore.fiches == restano


@pytest.mark.dipende("test_punta")
def test_puntata_non_valida():
    """Una puntata negativa, o più alta delle fiches, solleva ValueError e non cambia nulla.

    Prima controlla l'importo, e solo dopo togli le fiches o dai le carte.
    """
    giocatore = Giocatore("Ada", 50)
    for importo in (-10, -1, 51):
        with pytest.raises(ValueError):
            giocatore.punta(importo)
        assert giocatore.fiches == 50
    tavolo = pronto()
    prima = stato(tavolo)
    for importo in (-1, 101):
        with pytest.raises(ValueError):
            tavolo.dai_carte(importo)
    assert stato(tavolo) == prima, "Una puntata rifiutata non deve cambiare nulla"


@pytest.mark.dipende("test_punta", "test_fasi")
def test_puntata_sul_tavolo():
    """dai_carte(puntata) toglie le fiches al giocatore e ricorda la puntata, una volta sola.

    Le fiches si tolgono quando si punta, non a fine partita.
    """
    assert distribuito(*VINTA).puntata == 0
    puntata = generatore().randint(2, 40)
    tavolo = distribuito(*VINTA, puntata)
    assert (tavolo.puntata, tavolo.giocatore.fiches) == (puntata, 100 - puntata), (
        "Guarda puntata e fiches"
    )
    with pytest.raises(AzioneNonPermessa):
        tavolo.dai_carte(5)
    assert (tavolo.puntata, tavolo.giocatore.fiches) == (puntata, 100 - puntata), (
        "Guarda puntata e fiches"
    )


@pytest.mark.dipende(
    "test_puntata_sul_tavolo", *ESITI, "test_banco_sballato", "test_21_non_vince_subito"
)
def test_pagamento():
    """Chi vince riceve il doppio della puntata, chi pareggia la riprende, chi perde niente.

    La puntata è già stata tolta all'inizio. Il blackjack non paga di più.
    """

    def controlla(giocatore, banco, attese):
        tavolo = giocato(giocatore, banco, 10)
        assert tavolo.giocatore.fiches == attese, "Aveva 100 fiches e ne ha puntate 10"

    casi = [(*VINTA, 110), (*PARI, 100), (*PERSA, 90), ("10 9 5", "10 7", 90)]
    per_ogni_tavolo([*casi, ("10 2", "10 5 10", 110), ("A 10", "10 8", 110)], controlla)


@pytest.mark.dipende("test_21_non_vince_subito", *ESITI)
def test_raddoppio_chiude_il_turno():
    """raddoppia() dà una sola carta e chiude la partita: il banco gioca, se non hai sballato.

    Raddoppiare è quasi come chiedere una carta e poi stare.
    """

    def controlla(giocatore, banco, atteso):
        tavolo = distribuito(giocatore, banco)
        tavolo.raddoppia()
        assert carte_di(tavolo.giocatore) == giocatore, "Guarda le carte del giocatore"
        assert (tavolo.fase, tavolo.esito) == ("finita", atteso), "Guarda fase ed esito"
        assert carte_di(tavolo.banco) == banco, "Guarda le carte del banco"

    casi = [("5 6 2", "10 8", "sconfitta"), ("5 6 10", "10 4 5", "vittoria")]
    per_ogni_tavolo([*casi, ("10 10 2", "2 3", "sconfitta")], controlla)


@pytest.mark.dipende("test_raddoppio_chiude_il_turno", "test_pagamento")
def test_raddoppio_della_puntata():
    """Con raddoppia() la puntata raddoppia: si vince o si perde il doppio.

    Le cose da fare sono due: far puntare altrettanto al giocatore e aggiornare la puntata.
    """

    def controlla(giocatore, banco, attese):
        tavolo = distribuito(giocatore, banco, 10)
        tavolo.raddoppia()
        assert tavolo.giocatore.fiches == attese, "Aveva 100 fiches, ne ha puntate 10 e raddoppiato"
        assert tavolo.puntata == 20

    casi = [("5 6 9", "10 8", 120), ("5 6 7", "10 8", 100), ("5 6 2", "10 8", 80)]
    per_ogni_tavolo([*casi, ("10 6 9", "10 8", 80)], controlla)


@pytest.mark.dipende("test_raddoppio_chiude_il_turno", "test_puntata_sul_tavolo", "test_asso_da_11")
def test_raddoppio_non_permesso():
    """Si raddoppia solo durante il turno, con le prime due carte e meno di 21.

    Negli altri casi va sollevata AzioneNonPermessa, prima di toccare le fiches.
    """
    tavolo = pronto("2 3 4", "10 8")
    rifiuta(tavolo, "raddoppia")
    tavolo.dai_carte(10)
    tavolo.carta()
    rifiuta(tavolo, "raddoppia")
    rifiuta(distribuito("A 10", "10 8", 10), "raddoppia")
    rifiuta(giocato(*PERSA, 10), "raddoppia")
    permesso = distribuito("2 3 4", "10 8")
    permesso.raddoppia()
    assert carte_di(permesso.giocatore) == "2 3 4", "Qui il raddoppio è permesso"


@pytest.mark.dipende("test_raddoppio_chiude_il_turno", "test_puntata_sul_tavolo")
def test_raddoppio_senza_fiches():
    """Per raddoppiare, le fiches rimaste devono bastare a puntare altrettanto.

    Se non bastano è l'azione a non essere permessa: l'errore è AzioneNonPermessa.
    """
    rifiuta(distribuito("5 6 2", "10 8", 1, nuovo_tavolo(fiches=1)), "raddoppia")
    rifiuta(distribuito("5 6 2", "10 8", 10, nuovo_tavolo(fiches=19)), "raddoppia")
    tavolo = distribuito("5 6 2", "10 8", 10, nuovo_tavolo(fiches=20))
    tavolo.raddoppia()
    assert carte_di(tavolo.giocatore) == "5 6 2", "Con 20 fiches si può puntare 10 e raddoppiare"


@pytest.mark.dipende("test_raddoppio_della_puntata", "test_seconda_partita")
def test_ogni_partita_ha_la_sua_puntata():
    """La puntata riparte da 0 a ogni nuova partita; le fiches invece restano al giocatore.

    Un raddoppio vale per una partita sola.
    """
    tavolo = distribuito("5 6 2", "10 8", 25)
    tavolo.raddoppia()
    fiches = tavolo.giocatore.fiches
    pronto(*PERSA, tavolo)
    assert tavolo.puntata == 0
    tavolo.dai_carte(25)
    assert (tavolo.puntata, tavolo.giocatore.fiches) == (25, fiches - 25), "Guarda puntata e fiches"


@pytest.mark.dipende("test_fasi", "test_chi_sballa_perde_subito")
def test_azioni_fuori_dal_turno():
    """azioni() dà solo "nuova_partita" all'inizio e alla fine, solo "dai_carte" in "pronta".

    Sono i pulsanti accesi: quelli che non solleverebbero AzioneNonPermessa.
    """
    tavolo = nuovo_tavolo()
    assert sorted(tavolo.azioni()) == ["nuova_partita"]
    assert sorted(pronto(*VINTA, tavolo).azioni()) == ["dai_carte"]
    tavolo.dai_carte()
    tavolo.stai()
    assert sorted(tavolo.azioni()) == ["nuova_partita"]
    assert sorted(giocato("10 9 5", "10 7").azioni()) == ["nuova_partita"]


@pytest.mark.dipende(
    "test_puntata_sul_tavolo", "test_21_non_vince_subito", "test_raddoppio_senza_fiches"
)
def test_azioni_nel_turno():
    """Nel turno azioni() dà "stai", "carta" se hai meno di 21, e "raddoppia" se è permesso.

    Per raddoppiare servono tre cose: due carte, meno di 21, fiches a sufficienza.
    """

    def controlla(giocatore, puntata, attese):
        tavolo = distribuito(giocatore, "10 8", puntata)
        for _ in giocatore.split()[2:]:
            tavolo.carta()
        assert sorted(tavolo.azioni()) == sorted(attese)

    casi = [("10 10", 0, TRE), ("2 3 4", 0, DUE), ("10 9 2", 0, ["stai"]), ("A 10", 0, ["stai"])]
    per_ogni_tavolo([*casi, ("5 6", 50, TRE), ("5 6", 51, DUE)], controlla)


@pytest.mark.dipende("test_punteggio_senza_assi", "test_asso_da_11", "test_asso_da_1")
def test_come_il_banco():
    """La strategia come_il_banco risponde "carta" fino a 16 e "stai" da 17 in su.

    Restituisce il nome di un'azione, e non guarda la carta del banco.
    """
    caso = generatore()

    def controlla(ranghi):
        [scoperta] = carte([caso.choice(NUMERI)])
        attesa = "carta" if punti(ranghi.split()) <= 16 else "stai"
        assert come_il_banco(mano(ranghi), scoperta, list(TRE)) == attesa

    per_ogni(["10 6", "10 7", "5 6", "10 10", "A 6", "A A"], controlla)


def scelta_esperta(ranghi, scoperta, azioni):
    totale, banco = punti(ranghi.split()), VALORI[scoperta]
    if "raddoppia" in azioni and banco < totale and 10 <= totale <= 11:
        return "raddoppia"
    return "carta" if totale < (17 if banco >= 7 else 12) else "stai"


@pytest.mark.dipende("test_punteggio_senza_assi", "test_valore_di_figure_e_asso")
def test_esperta():
    """La strategia esperta segue la prima delle sue quattro regole che si può applicare.

    Scorri le regole della traccia in ordine, con queste carte, e guarda bene i confini.
    """
    mani = {r: mano(r) for r in ["4 5", "4 6", "5 6", "10 2", "10 4", "10 6", "10 7", "10 10"]}
    ranghi = ["2", "6", "7", "9", "10", "A", generatore().choice("3458JQK")]
    scoperte = dict(zip(ranghi, carte(ranghi), strict=True))
    casi = [(m, s, azioni) for azioni in (TRE, DUE) for m in mani for s in scoperte]
    scelte = in_blocco(lambda c: esperta(mani[c[0]], scoperte[c[1]], list(c[2])), casi)

    def controlla(caso):
        ranghi, scoperta, azioni = caso
        assert esperta(mano(ranghi), *carte(scoperta), list(azioni)) == scelta_esperta(*caso)

    per_ogni([c for c, s in zip(casi, scelte, strict=True) if s != scelta_esperta(*c)], controlla)


@pytest.mark.dipende("test_punteggio_senza_assi", "test_nome_della_carta")
def test_da_tastiera():
    """da_tastiera accetta l'iniziale di un'azione permessa, e a ogni altra risposta richiede.

    Ripulisci la risposta una volta sola, appena letta: via gli spazi, tutto in minuscolo.

    Leggi con il parametro chiedi, non con input.
    """

    def controlla(caso):
        risposte, azioni, attesa = caso
        chiedi, non_lette = tastiera(*risposte)
        scelta = da_tastiera(mano("5 6"), *carte("9"), list(azioni), chiedi)
        assert scelta == attesa, f"Guarda le risposte date sono {risposte}"
        assert non_lette == [], "Queste risposte non sono state lette"

    casi = [(["c"], TRE, "carta"), (["s"], TRE, "stai"), (["r"], TRE, "raddoppia")]
    casi += [(["S"], TRE, "stai"), ([" C "], TRE, "carta"), (["x", "", "7", "s"], TRE, "stai")]
    per_ogni([*casi, (["r", "c"], DUE, "carta")], controlla)


@pytest.mark.dipende("test_azioni_nel_turno", "test_carta_coperta")
def test_che_cosa_vede_la_strategia():
    """A ogni mossa la strategia riceve la mano, la carta scoperta e le azioni permesse.

    La carta scoperta è la seconda del banco. Le azioni permesse cambiano dopo ogni mossa.
    """
    viste, mossa = [], copione("carta", "carta")

    def strategia(mano, scoperta, azioni):
        viste.append((ranghi_di(mano.carte), scoperta.rango, sorted(azioni)))
        return mossa(mano, scoperta, azioni)

    nuovo_tavolo().gioca_con(strategia, 0, mazzo_per("2 3 6 10", "10 9"))
    attese = [
        (["2", "3"], "9", sorted(TRE)),
        (["2", "3", "6"], "9", sorted(DUE)),
        (["2", "3", "6", "10"], "9", ["stai"]),
    ]
    assert len(viste) == 3, "Guarda quante volte è stata chiamata la strategia (carta, carta, stai)"
    for numero, (vista, attesa) in enumerate(zip(viste, attese, strict=True), start=1):
        assert vista == attesa, f"Guarda mano, scoperta e azioni ricevute alla mossa {numero}"


@pytest.mark.dipende(
    "test_partite_a_caso",
    "test_pagamento",
    "test_raddoppio_della_puntata",
    "test_ogni_partita_ha_la_sua_puntata",
)
def test_gioca_con():
    """gioca_con() gioca una partita con le mosse della strategia, paga e restituisce l'esito.

    Il tavolo non deve sapere quale strategia sia: la chiama ed esegue la risposta.
    """

    def controlla(puntata, raddoppio, giocatore, banco, atteso):
        mosse = ["raddoppia"] if raddoppio else ["carta"] * (len(giocatore.split()) - 2)
        tavolo = nuovo_tavolo()
        esito = tavolo.gioca_con(copione(*mosse), puntata, mazzo_per(giocatore, banco))
        assert carte_di(tavolo.giocatore) == giocatore, (
            f"Guarda le carte del giocatore, dopo {mosse}"
        )
        assert esito == atteso, f"Il giocatore ha {giocatore}, il banco {banco}"
        fiches = 100 + GUADAGNO[atteso] * puntata * (2 if raddoppio else 1)
        assert tavolo.giocatore.fiches == fiches, "Guarda le fiches a fine partita: ne aveva 100"

    casi = [(10, False, *VINTA, "vittoria"), (10, False, "10 2 10", "10 8", "sconfitta")]
    caso = generatore()
    for soglia, raddoppio in [(15, False), (19, False), (0, True), (0, True)]:
        partita = partita_a_caso(caso, soglia, raddoppio, tra=NUMERI)
        casi.append((caso.randint(1, 50), raddoppio, *partita))
    per_ogni_tavolo(casi, controlla)


@pytest.mark.dipende(
    "test_gioca_con", "test_raddoppio_non_permesso", "test_niente_carta_da_21_in_su"
)
@pytest.mark.rischio(0)
def test_strategia_scorretta():
    """Se la strategia risponde con un'azione non permessa, gioca_con solleva AzioneNonPermessa.

    Vale anche per una parola che non è un'azione.
    """
    tavolo = nuovo_tavolo()
    assert tavolo.gioca_con(copione()) in GUADAGNO
    assert tavolo.puntata == 0, "Questa partita è senza puntata"

    def controlla(*mosse):
        tavolo, preparato = nuovo_tavolo(), mazzo_per("2 3 4", "10 8")
        with pytest.raises(AzioneNonPermessa):
            tavolo.gioca_con(copione(*mosse), 0, preparato)

    parole = [("dividi",), ("abbandona",), ("taglia",), ("nuova_partita",)]
    per_ogni_tavolo([*parole, ("carta", "raddoppia")], controlla)


@pytest.mark.dipende("test_gioca_con")
def test_simula_con_i_mazzi():
    """simula restituisce il guadagno medio per partita, puntando 1 fiche e usando i mazzi dati.

    Il guadagno è la differenza tra le fiches finali e quelle iniziali. Un raddoppio conta doppio.
    """

    def controlla(strategia, partite, atteso):
        mazzi = [mazzo_per(*partita) for partita in partite]
        media = simula(strategia, len(partite), mazzi)
        assert round(media, 9) == round(atteso, 9), (
            f"Guarda le carte di giocatore e banco: {partite}"
        )

    vinta, persa = ("5 6 9", "10 8"), ("5 6 2", "10 8")
    casi = [(copione(), [VINTA], 1), (copione(), [PERSA, PARI, PERSA], -2 / 3)]
    # Chi raddoppia e perde ogni volta deve avere le fiches per farlo fino all'ultima partita.
    casi += [(copione("raddoppia", "raddoppia"), [persa, persa], -2)]
    casi += [(copione("raddoppia"), [vinta], 2)]
    per_ogni_tavolo(casi, controlla)

    def controlla_tante(partite):
        lista = carte_per(*persa)
        mazzi = list(in_blocco(lambda _: Mazzo(list(lista)), range(partite)))
        media = simula(copione(*["raddoppia"] * partite), partite, mazzi)
        assert media == -2, "Ogni partita è raddoppiata e persa: le fiches devono bastare"

    per_ogni([51], controlla_tante)


@pytest.mark.dipende(
    "test_simula_con_i_mazzi", "test_come_il_banco", "test_mazzo_nuovo_a_ogni_partita"
)
@pytest.mark.tempo(3)
@pytest.mark.rischio(8.4e-10)
def test_simula_a_caso():
    """Senza mazzi, simula gioca ogni partita con un mazzo nuovo e mescolato.

    Chi imita il banco perde in media circa 0,08 fiches a partita.
    """
    scoperte, mossa = [], copione(*["stai"] * 12)

    def osserva(mano, scoperta, azioni):
        scoperte.append(scoperta.rango)
        return mossa(mano, scoperta, azioni)

    # Con mazzi mescolati, dodici scoperte dello stesso rango hanno probabilità 13**-11, cioè 6e-13.
    simula(osserva, 12)
    assert len(scoperte) == 12, "Guarda quante partite sono state giocate"
    assert len(set(scoperte)) > 1, "Guarda quanti ranghi diversi ha scoperto il banco in 12 partite"
    # Per la disuguaglianza di Hoeffding, una simulazione giusta si scosta di 0,6 dalla media
    # con probabilità sotto 2 * exp(-120 * 0,6**2 / 2), cioè 8,4e-10.
    media = simula(come_il_banco, 120)
    assert media > -0.681, "Il guadagno medio dovrebbe essere vicino a -0.08"
    assert media < 0.521, "Il guadagno medio dovrebbe essere vicino a -0.08"
