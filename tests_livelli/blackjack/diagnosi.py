"""Gli errori noti. Ogni sonda passa solo se il codice ha proprio quel comportamento.

Una prova fallita riceve la prima sonda che passa: le cause vanno prima delle conseguenze.
"""

from contextlib import suppress

import pytest
from aiuti_blackjack import (
    RISERVA,
    carte,
    carte_di,
    con_carte,
    distribuito,
    giocato,
    mano,
    mazzo,
    mescola_scambiando_con_tutte,
    pescate,
    pronto,
    ranghi_di,
    tastiera,
)
from blackjack import Banco, Carta, Giocatore, Mano, Mazzo, TavoloBlackjack, da_tastiera

from settebello.prove import diagnosi

ASSI = ("test_asso_da_11", "test_asso_da_1", "test_piu_assi", "test_mani_a_caso")


def punteggi(*mani):
    return [mano(ranghi).punteggio() for ranghi in mani]


def banco_vuole(*mani):
    return [con_carte(Banco(), ranghi).vuole_carta() for ranghi in mani]


def esito(giocatore, banco):
    tavolo = giocato(giocatore, banco)
    assert (carte_di(tavolo.giocatore), carte_di(tavolo.banco)) == (giocatore, banco)
    return tavolo.esito


def banco_finisce_con(giocatore, banco):
    return carte_di(giocato(giocatore, banco).banco)


def raddoppiato(giocatore, banco, puntata=10, tavolo=None):
    tavolo = distribuito(giocatore, banco, puntata, tavolo)
    tavolo.raddoppia()
    return tavolo


def mescolato():
    nuovo = Mazzo()
    nuovo.mescola()
    return nuovo


# ---------- Carte e mazzo ----------


@diagnosi("test_valore_di_figure_e_asso")
def figure_11_12_13():
    """Dopo il 10 continui a contare: J, Q e K ti valgono 11, 12 e 13, invece di 10."""
    assert [carta.valore for carta in carte("J Q K")] == [11, 12, 13]


@diagnosi("test_pescare_toglie_la_carta")
def pesca_non_toglie():
    """Restituisci la carta ma la lasci nel mazzo: dopo una pescata le carte sono quante prima."""
    tre = Mazzo(carte("2 3 4"))
    assert tre.pesca().rango in ("2", "3", "4")
    assert len(tre) == 3


@diagnosi("test_pesca_dalla_cima")
def pesca_dal_fondo():
    """Peschi dal fondo: da un mazzo 2, 3, 4 ti esce per primo il 4 invece del 2."""
    sei = Mazzo(carte("2 3 4 5 6 7"))
    assert [sei.pesca().rango for _ in range(6)] == ["7", "6", "5", "4", "3", "2"]


@diagnosi("test_pesca_dalla_cima", "test_mazzo_completo")
def seme_di_un_altra_carta():
    """La carta pescata ha il rango della prima e il seme della seconda: 2 di cuori diventa
    di picche.
    """
    tre = Mazzo([Carta("cuori", "2"), Carta("picche", "K"), Carta("fiori", "7")])
    assert pescate(tre, 2) == [("picche", "2"), ("fiori", "K")]


@diagnosi("test_mazzo_completo")
def mazzo_nuovo_vuoto():
    """Mazzo() nasce vuoto: la parte che crea le 52 carte non viene eseguita, o il risultato
    va perso.
    """
    assert len(Mazzo()) == 0
    assert len(Mazzo(carte("2 3"))) == 2


@diagnosi("test_mazzo_completo")
def manca_il_10():
    """Nel tuo mazzo mancano i quattro 10: le carte sono 48 invece di 52."""
    assert len(Mazzo()) == 48
    ranghi = {rango for _, rango in pescate(Mazzo(), 48)}
    assert ranghi == set("A23456789JQK")


@diagnosi("test_mazzo_con_le_carte_date")
def lista_vuota_come_none():
    """Tratti una lista vuota come se mancasse: ottieni un mazzo di 52 carte invece che vuoto."""
    assert [len(Mazzo([])), len(Mazzo(carte("2 3")))] == [52, 2]


@diagnosi("test_mazzo_copia_la_lista")
def lista_non_copiata():
    """Il mazzo usa proprio la lista ricevuta: ogni carta pescata sparisce anche da lì."""
    lista = carte("2 3 4")
    Mazzo(lista).pesca()
    assert len(lista) == 2


@diagnosi("test_mazzo_esaurito")
def mazzo_vuoto_da_none():
    """Quando le carte finiscono restituisci None, invece di sollevare l'errore."""
    una = Mazzo(carte("7"))
    assert una.pesca().rango == "7"
    assert una.pesca() is None


@diagnosi("test_mescolare_conserva_le_carte", "test_mazzo_nuovo_a_ogni_partita")
def shuffle_assegnato():
    """Dopo mescola() al posto delle carte c'è None: shuffle cambia la lista, non ne
    restituisce una.
    """
    assert len(Mazzo()) == 52
    perso = mescolato()
    with pytest.raises(TypeError, match="NoneType"):
        len(perso)


@diagnosi("test_mescolare_cambia_ordine")
def mescola_non_mescola():
    """Dopo mescola() le carte del mazzo sono nello stesso ordine di prima."""
    uscite = pescate(mescolato(), 48)
    assert len(set(uscite)) == 48
    assert uscite == pescate(Mazzo(), 48)


@diagnosi("test_ogni_ordine_ha_la_stessa_probabilita")
def scambi_con_tutto_il_mazzo():
    """Scambi ogni carta con una presa da tutto il mazzo, e così alcuni ordini escono più spesso:
    con tre carte i casi sono 27 e gli ordini 6. Sceglila solo tra quelle non ancora sistemate."""
    assert mescola_scambiando_con_tutte()


# ---------- Mano e partecipanti ----------


@diagnosi("test_mani_indipendenti")
def mani_condivise():
    """Tutte le mani usano la stessa lista: una carta aggiunta a una compare anche nelle altre."""
    prima, seconda = Mano(), Mano()
    prima.aggiungi_carta(*carte("7"))
    assert ranghi_di(seconda.carte) == ["7"]


@diagnosi("test_ognuno_ha_la_sua_mano")
def mano_unica():
    """I partecipanti hanno la stessa Mano, creata una volta sola: le carte di uno sono di tutti."""
    prima = Giocatore("Ada").mano
    assert isinstance(prima, Mano)
    assert Giocatore("Ugo").mano is prima


@diagnosi("test_mano_tiene_le_carte")
def mano_di_cinque_carte():
    """La tua mano si ferma a cinque carte: con 2, 2, 2, 2, 3 la sesta non entra."""
    piena = mano("2 2 2 2 3")
    sesta = Carta("cuori", "4")
    with suppress(Exception):
        piena.aggiungi_carta(sesta)
    assert ranghi_di(piena.carte) == ["2", "2", "2", "2", "3"]


@diagnosi("test_punteggio_non_modifica_nulla", *ASSI)
def punteggio_riscrive_la_mano():
    """Contare i punti modifica le carte: dopo il punteggio di A, A, un asso vale 1 per sempre."""
    assi = mano("A A")
    assert [carta.valore for carta in assi.carte] == [11, 11]
    assi.punteggio()
    assert 1 in [carta.valore for carta in assi.carte]


@diagnosi(*ASSI)
def asso_sempre_11():
    """L'asso non scende mai a 1: con A, A ottieni 22 invece di 12."""
    assert punteggi("A A", "10 5 A", "A 5 10", "A 6") == [22, 26, 26, 17]


@diagnosi("test_piu_assi", "test_mani_a_caso")
def un_solo_asso():
    """Abbassi un solo asso: con A, A, K ottieni 22 invece di 12."""
    assert punteggi("A A", "A A K", "K A A", "A A A A", "A 6") == [12, 22, 22, 34, 17]


@diagnosi(*ASSI)
def asso_al_contrario():
    """La regola dell'asso è al contrario: con K, A ottieni 11 invece di 21; con K, 5, A 26
    invece di 16.
    """
    assert punteggi("K A", "K 5 A") == [11, 26]


@diagnosi("test_blackjack")
def ogni_21_e_blackjack():
    """Chiami blackjack qualsiasi 21: anche 7, 7, 7, che ha tre carte."""
    risposte = [mano(ranghi).e_blackjack() for ranghi in ("7 7 7", "A 10", "10 10", "10 9 5")]
    assert risposte == [True, True, False, False]


@diagnosi("test_banco_vuole_carta")
def banco_sta_con_16():
    """Il tuo banco si ferma un punto troppo presto: con 16 sta, invece di pescare."""
    assert punteggi("10 6") == [16]
    assert banco_vuole("10 5", "10 6", "10 7") == [True, False, False]


@diagnosi("test_banco_vuole_carta")
def banco_pesca_con_17():
    """Il tuo banco si ferma un punto troppo tardi: con 17 pesca, invece di stare."""
    assert punteggi("10 7") == [17]
    assert banco_vuole("10 6", "10 7", "10 8") == [True, True, False]


@diagnosi("test_gioca_turno", "test_turno_del_banco")
def banco_pesca_una_volta():
    """Il banco pesca una carta sola: con 2, 3 prende un 4 e si ferma a 9."""
    banco = con_carte(Banco(), "2 3")
    banco.gioca_turno(mazzo("4 5 6 7"))
    assert carte_di(banco) == "2 3 4"
    assert banco.vuole_carta() is True


@diagnosi("test_gioca_turno", "test_turno_del_banco")
def carta_pescata_e_persa():
    """Peschi prima di decidere: il banco con 19 sta, ma dal mazzo sparisce lo stesso una carta."""
    banco, tre = con_carte(Banco(), "10 9"), mazzo("4 5 6")
    banco.gioca_turno(tre)
    assert (carte_di(banco), len(tre)) == ("10 9", 2)


# ---------- Il tavolo ----------


@diagnosi("test_distribuzione")
def prima_il_giocatore():
    """Cominci a distribuire dal giocatore: la prima carta spetta al banco."""
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita(mazzo("2 3 4 5 6"))
    tavolo.dai_carte()
    assert (carte_di(tavolo.giocatore), carte_di(tavolo.banco)) == ("2 4", "3 5")


@diagnosi("test_punteggio_visibile")
def totale_tradisce_la_coperta():
    """Il punteggio visibile conta anche la carta coperta: con 10 coperto e 9 scoperto mostri 19."""
    assert distribuito("2 3", "10 9").punteggio_visibile() == 19
    assert distribuito("2 3", "4 8").punteggio_visibile() == 12


@diagnosi("test_carta")
def banco_pesca_nel_turno():
    """Il banco pesca già mentre il giocatore chiede carta: deve aspettare che stia."""
    tavolo = distribuito("2 3 4", "2 2")
    tavolo.carta()
    assert (carte_di(tavolo.giocatore), tavolo.fase) == ("2 3 4", "turno")
    assert carte_di(tavolo.banco).startswith("2 2 ")


@diagnosi("test_fasi", "test_turno_del_banco", "test_vince_il_piu_alto")
def stai_non_chiude():
    """Dopo stai() tocca ancora al giocatore: il banco non gioca e la partita non finisce."""
    tavolo = giocato("10 8", "10 2 5")
    assert (tavolo.fase, tavolo.esito, carte_di(tavolo.banco)) == ("turno", None, "10 2")


@diagnosi("test_chi_sballa_perde_subito")
def prima_lo_sballo_del_banco():
    """Se sballano tutti e due fai vincere il giocatore: ma chi sballa per primo ha già perso."""
    assert esito("10 2 10", "10 3 10") == "vittoria"
    assert esito("10 2 10", "10 8") == "sconfitta"


@diagnosi("test_chi_sballa_perde_subito")
def banco_gioca_dopo_lo_sballo():
    """Il banco pesca anche quando il giocatore ha sballato: la partita doveva essere già finita."""
    assert banco_finisce_con("10 10 5", "10 2 6") == "10 2 6"
    in_corso = distribuito("2 3 4", "10 2")
    in_corso.carta()
    assert carte_di(in_corso.banco) == "10 2"


@diagnosi("test_turno_del_banco")
def banco_si_accontenta():
    """Il banco si ferma appena raggiunge il giocatore: contro 12 sta con 13, invece di pescare."""
    assert banco_finisce_con("10 2", "10 3 5") == "10 3"
    assert banco_finisce_con("10 8", "10 3 5") == "10 3 5"


@diagnosi("test_turno_del_banco")
def banco_insegue():
    """Il banco insegue il giocatore: contro 19 pesca con 18, invece di stare e perdere."""
    assert banco_finisce_con("10 9", "10 8 2") == "10 8 2"
    assert banco_finisce_con("10 2", "10 8 2") == "10 8"


@diagnosi("test_vince_il_piu_alto", "test_fasi")
def punti_mai_confrontati():
    """Se nessuno sballa non confronti i punteggi: 20 contro 18 resta senza esito."""
    assert [esito("10 10", "10 8"), esito("10 8", "10 10")] == [None, None]
    assert esito("10 8", "10 5 10") == "vittoria"


@diagnosi("test_vince_il_piu_alto")
def confronto_rovesciato():
    """Fai vincere chi ha meno punti: il giocatore con 20 contro 18 risulta sconfitto."""
    assert [esito("10 10", "10 8"), esito("10 8", "10 10")] == ["sconfitta", "vittoria"]


@diagnosi("test_banco_sballato")
def banco_sballato_vince():
    """Il banco vince anche se sballa: il suo 25 batte il 18 del giocatore."""
    tavolo = giocato("10 8", "10 5 10")
    assert (carte_di(tavolo.banco), tavolo.esito) == ("10 5 10", "sconfitta")
    assert esito("10 10", "10 8") == "vittoria"


@diagnosi("test_pareggio")
def pareggio_al_banco():
    """A pari punti fai vincere il banco: 18 contro 18 risulta una sconfitta."""
    assert [esito("10 8", "9 9"), esito("10 9", "9 9")] == ["sconfitta", "vittoria"]


@diagnosi("test_pareggio")
def pareggio_senza_esito():
    """Manca il caso del pareggio: 18 contro 18 resta senza esito."""
    assert [esito("10 8", "9 9"), esito("10 9", "9 9")] == [None, "vittoria"]


@diagnosi("test_21_non_vince_subito")
def ventuno_vince_subito():
    """Con 21 fai vincere subito il giocatore: ma il banco deve ancora giocare, e può pareggiare."""
    tavolo = distribuito("7 7 7", "10 5 6")
    tavolo.carta()
    assert (tavolo.esito, carte_di(tavolo.banco)) == ("vittoria", "10 5")


@diagnosi("test_21_non_vince_subito")
def ventuno_pari_non_pareggia():
    """Con 21 contro 21 fai vincere qualcuno: è un pareggio come gli altri."""
    assert punteggi("A 10") == [21]
    assert esito("A 10", "A 10") in ("vittoria", "sconfitta")
    assert esito("10 8", "9 9") == "pareggio"


@diagnosi("test_niente_carta_da_21_in_su")
def carta_dopo_lo_sballo():
    """Chi ha sballato può ancora chiedere carta: con 10, 10, 5 ne riceve una quarta."""
    tavolo = giocato("10 10 5", "10 7")
    tavolo.carta()
    assert carte_di(tavolo.giocatore) == f"10 10 5 {RISERVA[0]}"


@diagnosi("test_seconda_partita")
def mani_non_svuotate():
    """Alla nuova partita restano in mano le carte di quella prima."""
    tavolo = pronto("2 3", "4 5", giocato("10 9", "10 8"))
    assert carte_di(tavolo.giocatore) == "10 9" or carte_di(tavolo.banco) == "10 8"
    usata = mano("2 3")
    usata.svuota()
    assert len(usata.carte) == 0


@diagnosi("test_mazzo_nuovo_a_ogni_partita")
def resta_il_mazzo_vecchio():
    """La nuova partita continua con il mazzo di quella prima: mancano le carte già uscite."""
    tavolo = giocato("10 10", "10 8")
    tavolo.nuova_partita()
    assert len(tavolo.mazzo) == len(RISERVA)


@diagnosi("test_mazzo_nuovo_a_ogni_partita")
def tavolo_non_mescola():
    """Il mazzo sa mescolarsi, ma il tavolo non glielo fa fare: la partita parte con le
    carte in ordine.
    """
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita()
    in_ordine = pescate(Mazzo(), 24)
    assert pescate(tavolo.mazzo, 24) == in_ordine
    assert pescate(mescolato(), 24) != in_ordine


@diagnosi("test_partite_a_caso")
def asso_del_banco_vale_1():
    """Un asso pescato dal banco conta sempre 1: con 2, 4, A ha 17, ma continua a pescare."""
    assert banco_finisce_con("10 8", "2 4 A 10").startswith("2 4 A 10")
    assert banco_finisce_con("10 8", "2 7 A 10").startswith("2 7 A 10")
    assert banco_finisce_con("10 8", "A 6 10") == "A 6"


@diagnosi("test_partite_a_caso")
def fante_pescato_vale_11():
    """Il fante chiesto con carta() vale 11: con 5, 5, J ottieni 21 invece di 20."""
    assert punteggi("5 5 J") == [20]
    tavolo = distribuito("5 5 J", "10 9")
    tavolo.carta()
    assert tavolo.giocatore.mano.punteggio() == 21


# ---------- Puntate e strategie ----------


@diagnosi("test_puntata_non_valida")
def puntata_negativa():
    """Accetti una puntata negativa: chi punta -10 guadagna 10 fiches."""
    giocatore = Giocatore("Ada", 100)
    giocatore.punta(-10)
    assert giocatore.fiches == 110


@diagnosi("test_pagamento")
def pareggio_perde_la_puntata():
    """Con il pareggio non restituisci la puntata: chi aveva 100 e punta 10 resta con 90."""
    pari = giocato("10 8", "9 9", 10)
    assert (pari.esito, pari.giocatore.fiches) == ("pareggio", 90)
    assert giocato("10 9", "9 9", 10).giocatore.fiches == 110


@diagnosi("test_raddoppio_chiude_il_turno")
def raddoppio_non_chiude():
    """Dopo il raddoppio tocca ancora al giocatore: gli spettava una sola carta, poi gioca
    il banco.
    """
    tavolo = raddoppiato("5 6 2", "10 8")
    assert (carte_di(tavolo.giocatore), tavolo.fase) == ("5 6 2", "turno")
    assert giocato("10 9", "10 8").fase == "finita"


@diagnosi("test_raddoppio_della_puntata")
def raddoppio_paga_semplice():
    """Il raddoppio non raddoppia le fiches in gioco: chi punta 10 vince o perde 10, invece
    di 20.
    """
    assert raddoppiato("5 6 9", "10 8").giocatore.fiches == 110
    assert raddoppiato("5 6 2", "10 8").giocatore.fiches == 90


@diagnosi("test_raddoppio_senza_fiches")
def raddoppio_senza_fiches():
    """Lasci raddoppiare chi non ha le fiches: anche chi ha appena puntato l'ultima."""
    tavolo = distribuito("5 6 2", "10 8", 1, TavoloBlackjack(Giocatore("Ada", 1)))
    assert tavolo.giocatore.fiches == 0
    tavolo.raddoppia()
    assert carte_di(tavolo.giocatore) == "5 6 2"


@diagnosi("test_ogni_partita_ha_la_sua_puntata")
def raddoppio_si_trascina():
    """La puntata raddoppiata resta per la partita dopo: chi punta di nuovo 25 ne gioca 50."""
    tavolo = distribuito("10 8", "10 9", 25, raddoppiato("5 6 9", "10 8", 25))
    assert tavolo.puntata == 50


@diagnosi("test_da_tastiera")
def maiuscole_e_minuscole():
    """Tratti «s» e «S» in modo diverso: con una delle due ripeti la domanda, invece di stare."""

    def scelta(*risposte):
        chiedi, _ = tastiera(*risposte, "c", "C")
        return da_tastiera(mano("5 6"), *carte("9"), ["carta", "stai"], chiedi)

    assert sorted([scelta("s"), scelta("S")]) == ["carta", "stai"]
