"""Livello intermedio: una partita intera al TavoloBlackjack, senza puntate."""

import pytest
from aiuti_blackjack import (
    NUMERI,
    RISERVA,
    carte_di,
    distribuito,
    giocato,
    mazzo,
    mazzo_per,
    nuovo_tavolo,
    partita_a_caso,
    per_ogni_tavolo,
    pescate,
    pronto,
    ranghi_di,
    rifiuta,
    somiglianza,
)
from blackjack import Banco, Giocatore, TavoloBlackjack

from settebello.prove import generatore


def controlla_esito(giocatore, banco, atteso):
    tavolo = giocato(giocatore, banco)
    assert tavolo.esito == atteso, f"Il giocatore ha {giocatore}, il banco {banco}"


@pytest.mark.dipende("test_partecipanti", "test_mazzo_completo", "test_fiches_e_soglia")
def test_tavolo_nuovo():
    """Un tavolo nuovo ha un giocatore, un banco e un mazzo completo, e non ha ancora dato carte.

    Se riceve un giocatore, fa sedere proprio quello.
    """
    tavolo = TavoloBlackjack()
    assert (tavolo.fase, tavolo.esito, tavolo.puntata) == ("inizio", None, 0)
    assert isinstance(tavolo.giocatore, Giocatore), "tavolo.giocatore deve essere un Giocatore"
    assert isinstance(tavolo.banco, Banco), "tavolo.banco deve essere un Banco"
    assert (carte_di(tavolo.giocatore), carte_di(tavolo.banco)) == ("", ""), "Guarda le due mani"
    assert len(tavolo.mazzo) == 52
    ada = Giocatore("Ada")
    assert TavoloBlackjack(ada).giocatore is ada


@pytest.mark.dipende(
    "test_tavolo_nuovo", "test_pescare_toglie_la_carta", "test_ognuno_ha_la_sua_mano"
)
def test_distribuzione():
    """dai_carte() dà quattro carte dal mazzo ricevuto: banco, giocatore, banco, giocatore.

    Si comincia dal banco e ci si alterna. Il mazzo passato a nuova_partita non va mescolato.
    """
    a, b, c, d, *_ = ranghi = generatore().sample(NUMERI, 6)
    preparato = mazzo(" ".join(ranghi))
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita(preparato)
    tavolo.dai_carte()
    assert carte_di(tavolo.banco) == f"{a} {c}", "Guarda le carte del banco"
    assert carte_di(tavolo.giocatore) == f"{b} {d}", "Guarda le carte del giocatore"
    assert len(preparato) == 2, "Guarda le carte rimaste nel mazzo passato a nuova_partita"


@pytest.mark.dipende("test_distribuzione")
def test_tavoli_indipendenti():
    """Ciò che succede a un tavolo non cambia gli altri tavoli.

    Ogni tavolo crea il suo banco e, se non lo riceve, il suo giocatore.
    """
    primo = distribuito("2 3", "4 5")
    secondo = distribuito("6 7", "8 9")
    assert (carte_di(primo.giocatore), carte_di(primo.banco)) == ("2 3", "4 5"), (
        "Guarda il primo tavolo"
    )
    assert (carte_di(secondo.giocatore), carte_di(secondo.banco)) == ("6 7", "8 9"), (
        "Guarda il secondo"
    )


@pytest.mark.dipende("test_distribuzione", "test_mano_tiene_le_carte")
def test_carta():
    """carta() dà al giocatore la prossima carta del mazzo; il banco aspetta.

    Il banco gioca solo quando il giocatore ha finito. La soglia qui non conta: decide chi chiama.
    """
    ranghi = ["2", "3", "2", "4", "7", "2"]
    tavolo = distribuito(" ".join(ranghi), "2 2")
    for quante in range(3, 7):
        tavolo.carta()
        assert carte_di(tavolo.giocatore) == " ".join(ranghi[:quante]), (
            "Guarda le carte del giocatore"
        )
        assert carte_di(tavolo.banco) == "2 2", "Guarda le carte del banco"


@pytest.mark.dipende("test_carta")
def test_fasi():
    """Una partita passa per le fasi "pronta", "turno" e "finita"; prima della fine l'esito è None.

    Nella traccia, la tabella delle azioni dice in che fase si arriva dopo ognuna.
    """
    tavolo = pronto("10 2 6", "10 7")
    assert (tavolo.fase, tavolo.esito) == ("pronta", None), "Guarda fase ed esito"
    tavolo.dai_carte()
    assert (tavolo.fase, tavolo.esito) == ("turno", None), "Guarda fase ed esito"
    tavolo.carta()
    assert (tavolo.fase, tavolo.esito) == ("turno", None), "Guarda fase ed esito"
    tavolo.stai()
    assert tavolo.fase == "finita"


@pytest.mark.dipende("test_carta", "test_sballata")
def test_chi_sballa_perde_subito():
    """Se il giocatore sballa la partita finisce con una sconfitta, e il banco non pesca.

    Dopo ogni carta, controlla subito se il giocatore ha superato 21.
    """

    def controlla(giocatore, banco):
        tavolo = giocato(giocatore, banco)
        assert (tavolo.fase, tavolo.esito) == ("finita", "sconfitta"), "Guarda fase ed esito"
        assert carte_di(tavolo.banco) == banco, "Guarda le carte del banco"

    per_ogni_tavolo([("10 9 3", "10 7"), ("10 10 5", "2 3"), ("10 2 10", "10 4")], controlla)


@pytest.mark.dipende("test_distribuzione", "test_gioca_turno", "test_banco_vuole_carta")
def test_turno_del_banco():
    """Dopo stai() il banco pesca fino a 16 e si ferma da 17, senza guardare il giocatore.

    Il banco sa già giocare il suo turno: al tavolo basta dirgli di farlo.
    """

    def controlla(giocatore, banco):
        tavolo = giocato(giocatore, banco)
        assert carte_di(tavolo.banco) == banco, f"Guarda le carte del banco, contro {giocatore}"
        assert len(tavolo.mazzo) == len(RISERVA), "Guarda le carte rimaste nel mazzo"

    casi = [("10 8", "10 9"), ("10 8", "10 6 3"), ("10 8", "2 3 4 5 6")]
    per_ogni_tavolo([*casi, ("10 2", "10 3 5"), ("10 9", "10 7")], controlla)


@pytest.mark.dipende("test_fasi", "test_chi_sballa_perde_subito")
def test_carta_coperta():
    """Durante il turno si vede solo la seconda carta del banco; a partita finita, tutte.

    La carta coperta resta nella mano del banco: semplicemente, non la mostri.
    """
    tavolo = pronto("2 3 4", "10 9")
    assert ranghi_di(tavolo.carte_visibili()) == []
    tavolo.dai_carte()
    assert ranghi_di(tavolo.carte_visibili()) == ["9"]
    tavolo.carta()
    assert ranghi_di(tavolo.carte_visibili()) == ["9"]
    tavolo.stai()
    assert ranghi_di(tavolo.carte_visibili()) == ["10", "9"]
    assert ranghi_di(giocato("10 9 5", "10 8").carte_visibili()) == ["10", "8"]


@pytest.mark.dipende("test_carta_coperta", "test_piu_assi", "test_turno_del_banco")
def test_punteggio_visibile():
    """punteggio_visibile() conta solo le carte del banco che si vedono.

    Chi conosce il totale e la carta scoperta, indovina quella coperta. Gli assi seguono la
    solita regola.
    """

    def controlla(banco, durante, dopo):
        tavolo = pronto("10 8", banco)
        assert tavolo.punteggio_visibile() == 0
        tavolo.dai_carte()
        assert tavolo.punteggio_visibile() == durante
        tavolo.stai()
        assert tavolo.punteggio_visibile() == dopo

    per_ogni_tavolo([("10 9", 9, 19), ("A A 7", 11, 19)], controlla)


@pytest.mark.dipende("test_fasi", "test_punteggio_senza_assi")
def test_vince_il_piu_alto():
    """Se nessuno sballa, vince chi ha più punti.

    L'esito è dal punto di vista del giocatore, e si decide dopo che il banco ha pescato.
    """
    casi = [("10 10", "10 8", "vittoria"), ("10 8", "10 9", "sconfitta")]
    casi += [("10 9", "10 8", "vittoria"), ("10 10", "10 2 9", "sconfitta")]
    per_ogni_tavolo(casi, controlla_esito)


@pytest.mark.dipende("test_vince_il_piu_alto", "test_fasi")
def test_pareggio():
    """A pari punti la partita finisce in pareggio.

    Confrontando due numeri, i casi possibili sono tre.
    """
    casi = [("10 8", "9 9", "pareggio"), ("10 4 6", "10 10", "pareggio")]
    per_ogni_tavolo([*casi, ("10 7", "10 8", "sconfitta")], controlla_esito)


@pytest.mark.dipende("test_vince_il_piu_alto", "test_turno_del_banco")
def test_banco_sballato():
    """Se il banco supera 21 vince il giocatore, anche con pochi punti.

    Prima di confrontare i punteggi, guarda se qualcuno ha sballato.
    """
    casi = [("10 8", "10 5 10", "vittoria"), ("2 3", "10 2 10", "vittoria")]
    per_ogni_tavolo([*casi, ("10 8", "10 2 9", "sconfitta")], controlla_esito)


@pytest.mark.dipende("test_pareggio", "test_turno_del_banco", "test_asso_da_11", "test_carta")
def test_21_non_vince_subito():
    """Con 21, anche di due carte, il giocatore deve stare e il banco gioca: può pareggiare.

    Qui il blackjack è un 21 come gli altri, per il giocatore e per il banco.
    """

    def controlla(giocatore, banco, atteso):
        tavolo = distribuito(giocatore, banco)
        for _ in giocatore.split()[2:]:
            tavolo.carta()
        assert tavolo.esito is None, "Il giocatore ha 21, ma il banco non ha ancora giocato"
        tavolo.stai()
        assert tavolo.esito == atteso, f"Il giocatore ha {giocatore}, il banco {banco}"

    casi = [("7 7 7", "10 5 6", "pareggio"), ("7 7 7", "10 10", "vittoria")]
    casi += [("A 10", "A 10", "pareggio"), ("A 10", "10 5 6", "pareggio")]
    per_ogni_tavolo([*casi, ("7 7 7", "10 A", "pareggio")], controlla)


@pytest.mark.dipende("test_chi_sballa_perde_subito", "test_fasi")
def test_niente_carta_da_21_in_su():
    """Con 21, o dopo aver sballato, carta() solleva AzioneNonPermessa e non cambia nulla.

    Prima controlla se l'azione è permessa, e solo dopo pesca.
    """
    tavolo = distribuito("10 9 2", "10 7")
    tavolo.carta()
    rifiuta(tavolo, "carta")
    rifiuta(giocato("10 10 5", "10 7"), "carta", "stai", "dai_carte")


@pytest.mark.dipende("test_fasi")
def test_azioni_fuori_fase():
    """Un'azione chiamata nella fase sbagliata solleva AzioneNonPermessa e non cambia nulla.

    Nella traccia, la tabella delle azioni dice quando è permessa ognuna.
    """
    tavolo = nuovo_tavolo()
    rifiuta(tavolo, "dai_carte", "carta", "stai")
    rifiuta(pronto("10 8", "10 7", tavolo), "carta", "stai", "nuova_partita")
    tavolo.dai_carte()
    rifiuta(tavolo, "dai_carte", "nuova_partita")
    tavolo.stai()
    rifiuta(tavolo, "carta", "stai", "dai_carte")


@pytest.mark.dipende("test_fasi", "test_svuota")
def test_seconda_partita():
    """nuova_partita() svuota le mani e cancella l'esito: si riparte da capo.

    Elenca tutto ciò che cambia durante una partita: va rimesso tutto com'era.
    """
    tavolo = pronto("2 3", "4 5", giocato("10 10", "10 8"))
    assert (carte_di(tavolo.giocatore), carte_di(tavolo.banco)) == ("", ""), "Guarda le due mani"
    assert (tavolo.fase, tavolo.esito, tavolo.puntata) == ("pronta", None, 0)
    tavolo.dai_carte()
    assert (carte_di(tavolo.giocatore), carte_di(tavolo.banco)) == ("2 3", "4 5"), (
        "Guarda le due mani"
    )
    assert ranghi_di(tavolo.carte_visibili()) != ["4", "5"], "Una carta deve tornare coperta"


@pytest.mark.dipende("test_fasi", "test_mazzo_completo", "test_mescolare_cambia_ordine")
@pytest.mark.rischio(3e-11)
def test_mazzo_nuovo_a_ogni_partita():
    """Senza un mazzo, nuova_partita() ne prende uno nuovo di 52 carte e lo mescola.

    Vale per ogni partita, non solo per la prima.
    """
    usato, nuovo = giocato("10 10", "10 8"), TavoloBlackjack()
    for tavolo in (nuovo, usato):
        tavolo.nuova_partita()
        assert len(tavolo.mazzo) == 52
    # Un mescolamento giusto fallisce con probabilità sotto 3e-11: vedi somiglianza.
    uguali = somiglianza(pescate(usato.mazzo, 24), pescate(nuovo.mazzo, 24))
    assert uguali < 14, "Guarda quante delle prime 24 carte sono nello stesso ordine ai due tavoli"


@pytest.mark.dipende(
    "test_giocatore_vuole_carta",
    "test_fasi",
    "test_chi_sballa_perde_subito",
    "test_turno_del_banco",
    "test_vince_il_piu_alto",
    "test_seconda_partita",
    "test_mazzo_nuovo_a_ogni_partita",
)
@pytest.mark.rischio(0)
def test_gioca_partita():
    """gioca_partita() gioca una partita intera, seguendo vuole_carta(), e restituisce l'esito.

    Usa le azioni che hai già scritto. Chi ha sballato non può più stare.
    """

    def controlla(soglia, giocatore, banco, atteso):
        tavolo = nuovo_tavolo(soglia=soglia)
        assert tavolo.gioca_partita(mazzo_per(giocatore, banco)) == atteso
        assert carte_di(tavolo.giocatore) == giocatore, "Guarda le carte del giocatore"
        assert tavolo.gioca_partita() in ("vittoria", "sconfitta", "pareggio")

    casi = [(17, "10 10", "10 8", "vittoria"), (17, "2 3 4 10", "10 8", "vittoria")]
    casi += [(12, "10 3", "10 8", "sconfitta"), (20, "10 9 5", "10 8", "sconfitta")]
    per_ogni_tavolo(casi, controlla)


@pytest.mark.dipende(
    "test_mani_a_caso",
    "test_banco_con_un_asso",
    "test_turno_del_banco",
    "test_pareggio",
    "test_banco_sballato",
    "test_21_non_vince_subito",
    "test_gioca_partita",
)
def test_partite_a_caso():
    """Con qualsiasi carta, assi e figure compresi, la partita segue le regole.

    Rigioca questa partita su un foglio, con il diagramma di flusso accanto.
    """

    def controlla(soglia, giocatore, banco, atteso):
        tavolo = nuovo_tavolo(soglia=soglia)
        esito = tavolo.gioca_partita(mazzo_per(giocatore, banco))
        assert carte_di(tavolo.giocatore) == giocatore, "Guarda le carte del giocatore"
        assert carte_di(tavolo.banco) == banco, "Guarda le carte del banco"
        assert esito == atteso, f"Il giocatore ha {giocatore}, il banco {banco}"

    casi = [(17, "10 8", "2 4 A", "vittoria"), (17, "5 5 J", "Q K", "pareggio")]
    casi += [(17, "A 5 K 2", "A A 10 6", "pareggio"), (21, "K Q A", "10 6 A", "vittoria")]
    caso = generatore()
    for soglia in (12, 14, 15, 16, 17, 17, 18, 19):
        casi.append((soglia, *partita_a_caso(caso, soglia)))
    per_ogni_tavolo(casi, controlla)
