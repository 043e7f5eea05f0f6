"""Gli errori noti. Ogni sonda passa solo se il codice ha proprio quel comportamento.

Una prova fallita riceve la prima sonda che passa: le cause vanno prima delle conseguenze.
"""

from aiuti_scopa import (
    carta,
    carte,
    coppia,
    gruppi,
    insieme,
    mescola_scambiando_con_tutte,
    nome,
    nomi,
    partita_sul,
    pescate,
    prese,
    solleva,
    tutte_le_prese,
    vero,
    voce,
)
from aiuti_scopa_arbitro import MAZZO, per_esteso
from aiuti_scopa_sfide import Cronista, scelte_con_altre_carte_nascoste
from aiuti_scopa_tavolo import inizio, mosse, tavolo
from scopa import Mano, Mazzo, Partita, Vista, primiera, scegli

from settebello.prove import diagnosi, generatore

# ---------- Carte, mazzo e mano ----------


@diagnosi("test_carte_uguali", "test_togli_carta")
def uguali_senza_seme():
    """Confronti solo i valori: per il tuo codice il 7 di quadri è uguale al 7 di cuori."""
    assert carta("7q") == carta("7c")
    assert not bool(carta("7q") == carta("6q"))


@diagnosi("test_carte_uguali", "test_togli_carta", "test_presa_in_qualunque_ordine")
def uguali_per_identita():
    """Una carta risulta uguale solo a se stessa: due 7 di quadri creati a parte sono diversi."""
    sette = carta("7q")
    assert sette == sette
    assert not bool(sette == carta("7q"))


@diagnosi("test_confronto_con_un_altro_oggetto")
def uguali_senza_controllo():
    """Il tuo __eq__ legge seme e valore anche di ciò che non è una carta, e lì si ferma con un
    errore. Controlla prima, con isinstance, che l'altro oggetto sia una Carta."""
    sette, mazzo = carta("7q"), Mazzo(carte("7q"))
    assert sette == carta("7q")
    assert solleva(lambda: sette == mazzo, errori=AttributeError)


@diagnosi("test_mescola_un_mazzo_intero")
def scambi_con_tutto_il_mazzo():
    """Scambi ogni carta con una presa da tutto il mazzo, e così alcuni ordini escono più spesso:
    con tre carte i casi sono 27 e gli ordini 6. Sceglila solo tra quelle non ancora sistemate."""
    assert mescola_scambiando_con_tutte()


@diagnosi("test_mazzo_completo", "test_carta_inesistente")
def mazzo_con_figure_alte():
    """Nel tuo mazzo le figure valgono 11, 12 e 13. Nella scopa J vale 8, Q vale 9 e K vale 10."""
    mazzo = Mazzo()
    assert {mazzo.pesca().valore for _ in range(40)} == {1, 2, 3, 4, 5, 6, 7, 11, 12, 13}


@diagnosi("test_mazzo_completo")
def mazzo_senza_re():
    """Nel tuo mazzo mancano i K: i valori si fermano a 9. Ricorda dove si ferma un range."""
    assert len(Mazzo()) == 36
    assert set(pescate(Mazzo(), 36)) == {c for c in MAZZO if not c.startswith("K")}


@diagnosi("test_pesca", "test_distribuzione", "test_carte_nuove")
def pesca_dal_fondo():
    """Peschi dal fondo: la carta in cima al mazzo è la prima della lista, non l'ultima."""
    assert pescate(Mazzo(carte("7q Ap Kc")), 3) == per_esteso("Kc Ap 7q")


@diagnosi("test_pesca", "test_carte_nel_mazzo")
def pesca_senza_togliere():
    """La carta pescata resta nel mazzo: pescando di nuovo esce ancora la stessa."""
    mazzo = Mazzo(carte("7q Ap Kc"))
    assert nome(mazzo.pesca()) == nome(mazzo.pesca()) in MAZZO
    assert len(mazzo) == 3


@diagnosi("test_mazzo_vuoto")
def lista_vuota_come_none():
    """Mazzo([]) ti dà 40 carte: tratti la lista vuota come se non avessi ricevuto niente."""
    assert (len(Mazzo([])), len(Mazzo(carte("7q")))) == (40, 1)


@diagnosi("test_mazzi_indipendenti")
def mazzo_senza_copia():
    """Il mazzo usa proprio la lista che riceve, non una copia: pescando si accorcia anche
    quella."""
    lista = carte("7q Ap Kc")
    Mazzo(lista).pesca()
    assert len(lista) == 2


@diagnosi("test_mescola", "test_mescola_senza_trucchi")
def shuffle_assegnato():
    """Dopo mescola le carte non sono più una lista. Forse tieni il risultato di shuffle, che è
    None."""
    mazzo = Mazzo(carte("7q Ap Kc"))
    assert len(mazzo) == 3
    mazzo.mescola()
    assert solleva(len, mazzo, errori=TypeError)


@diagnosi("test_mani_indipendenti", "test_distribuzione")
def mani_condivise():
    """Tutte le mani usano la stessa lista: una carta aggiunta a una compare anche nelle altre."""
    una, altra = Mano(), Mano()
    una.aggiungi_carta(carta("7q"))
    assert nomi(altra.carte) == ["7 di quadri"]


# ---------- Prese ----------


@diagnosi("test_presa_di_una_carta", "test_presa_di_due_carte", "test_prese_lunghe", "test_figure")
def mai_tutto_il_piatto():
    """Non provi mai a prendere tutto il piatto: un 7 prende da 3, 4, K, ma non da 3, 4."""
    assert prese("7q", "3p 4f") == prese("7q", "Ap 2f 4c") == []
    assert prese("7q", "3p 4f Kc") == gruppi("3p+4f")


@diagnosi("test_carta_uguale_prima_della_somma", "test_prese_a_caso")
def somma_con_carta_uguale():
    """Permetti una somma anche se c'è la carta uguale: un 5 su 5, 2, 3 può prendere solo il 5."""
    assert prese("5q", "5c 2p 3f") == gruppi("5c 2p+3f")


@diagnosi("test_meno_carte_possibile", "test_prese_a_caso")
def tutte_le_somme():
    """Permetti anche le somme più lunghe: un K su 6, 4, 3, A può prendere solo 6 + 4."""
    assert prese("Kq", "6p 4c 3f Aq") == gruppi("6p+4c 6p+3f+Aq")


@diagnosi("test_tutte_le_prese_una_volta", "test_prese_a_caso")
def permutazioni():
    """Conti la stessa presa più volte: 3 + 4 e 4 + 3 sono una presa sola."""
    assert tutte_le_prese("7q", "3p 4f") == gruppi("3p+4f 4f+3p")


@diagnosi("test_presa_di_due_carte", "test_prese_a_caso")
def solo_con_l_ultima_carta():
    """Trovi una somma solo se usa l'ultima carta del piatto: un 5 prende da K, 2, 3, ma non da
    2, 3, K. Controlla l'indentazione dentro i cicli."""
    assert prese("5q", "2p 3f Kc") == []
    assert prese("5q", "Kc 2p 3f") == prese("5q", "2p Kc 3f") == gruppi("2p+3f")


@diagnosi("test_figure", "test_prese_a_caso")
def figure_alte():
    """Nelle somme le tue figure valgono 11, 12 e 13: J vale 8, quindi prende 5 + 3 e non 5 + 6."""
    assert prese("Jq", "5p 3f") == []
    assert prese("Jq", "5p 6f") == gruppi("5p+6f")
    assert prese("Kq", "7p 6f") == gruppi("7p+6f")
    assert prese("Jq", "5p 7f") == []


@diagnosi("test_prese_lunghe", "test_prese_a_caso")
def al_massimo_due_carte():
    """Cerchi solo prese di una o due carte: un 7 può prendere anche A + 2 + 4."""
    assert prese("7q", "Ap 2f 4c") == prese("7q", "Ap 2f 4c Kc") == []
    assert prese("7q", "3p 4f") == gruppi("3p+4f")


@diagnosi("test_tutte_le_prese_una_volta", "test_prese_a_caso")
def solo_la_prima_presa():
    """Ti fermi alla prima presa che trovi: un 7 su 3, 4, 2, 5 ne ha due, e servono tutte."""
    assert prese("7q", "3p 4f 2c 5q") in (gruppi("3p+4f"), gruppi("2c+5q"))
    assert prese("7q", "3p 4f Kc Kq") == gruppi("3p+4f")
    assert prese("7q", "Kc Kq 2c 5q") == gruppi("2c+5q")


# ---------- Primiera ----------


@diagnosi("test_punti_di_primiera", "test_primiera_senza_memoria")
def primiera_accumulata():
    """La primiera si somma a quella calcolata prima: quattro 7 danno 84, poi 168."""
    assert [primiera(carte("7p 7f 7q 7c")) for _ in range(2)] == [84, 168]


@diagnosi("test_punti_di_primiera", "test_la_migliore_di_ogni_seme")
def primiera_conta_i_sette():
    """Conti quanti sono i 7. La primiera invece somma dei punti: quattro 7 valgono 84, non 4."""
    assert [primiera(carte(c)) for c in ["7p 7f 7q 7c", "7p 7f 6q Ac", "6p 6f 6q 6c"]] == [4, 2, 0]


@diagnosi("test_la_migliore_di_ogni_seme", "test_primiere_a_caso")
def primiera_della_peggiore():
    """In ogni seme conti la carta peggiore: con quattro 7 e quattro K ottieni 40 invece di 84."""
    assert primiera(carte("7p 7f 7q 7c Kp Kf Kq Kc")) == 40
    assert primiera(carte("7q 2q 6q Kp Kf Kc")) == 42


@diagnosi("test_la_migliore_di_ogni_seme", "test_primiere_a_caso")
def primiera_del_valore_piu_alto():
    """In ogni seme scegli la carta con il valore più alto, non quella con più punti di primiera:
    tra un K e un 7 conta il 7."""
    assert primiera(carte("7q Kq 6q Kp Kf Kc")) == 40
    assert primiera(carte("2q 7q 6q Kp Kf Kc")) == 51


@diagnosi("test_la_migliore_di_ogni_seme", "test_primiere_a_caso")
def piu_carte_per_seme():
    """Conti più carte dello stesso seme: 7 e 6 di quadri ti danno 39, ma vale solo il 7, cioè
    21."""
    assert primiera(carte("7q 6q")) == 39


@diagnosi("test_seme_mancante", "test_primiere_a_caso")
def errore_col_seme_mancante():
    """Se manca un seme il tuo codice si ferma con un errore: quel seme deve valere 0."""
    assert primiera(carte("7p 7f 7q 7c")) == 84
    assert solleva(primiera, carte("7p 7f 7c"), errori=(ValueError, LookupError, TypeError))


_UGUALE_SOMMA_SCARTO = "5c 3p 4f Kp | 5q 7c 2c | Aq 4q 6q"
_AL_PRIMO = ("5c Kp Kf Kc | 5q Qc 7c | 6f 4f Jf", "5q:5c Jf Qc 6f 7c 4f")
_AL_SECONDO = ("5c Kp Kf Kc | Jf Qc 7c | 6f 4f 5q", "Jf 5q:5c Qc 6f 7c 4f")

# ---------- Conteggio ----------

_PARI = ("Kp Kf Kq Kc", "Qp Qf Qq Qc")
_DISPARI = ("Kp Kf Kq Kc 7q", "Qp Qf Qq Qc")


def _in_parita_vince(punti, quali=("carte", "primiera")):
    decise_bene = [
        v for v in quali if (voce(v, *_DISPARI), voce(v, *_DISPARI[::-1])) == ((1, 0), (0, 1))
    ]
    return any(voce(v, *_PARI) == punti for v in decise_bene)


@diagnosi("test_parita", "test_conteggi_a_caso")
def parita_al_primo():
    """In parità dai il punto al primo giocatore: non deve andare a nessuno."""
    assert _in_parita_vince((1, 0))


@diagnosi("test_parita", "test_conteggi_a_caso")
def parita_al_secondo():
    """In parità dai il punto al secondo giocatore: non deve andare a nessuno."""
    assert _in_parita_vince((0, 1))


@diagnosi("test_parita", "test_conteggi_a_caso")
def denari_pari_a_punto():
    """Assegni il punto dei denari anche quando sono pari: non deve andare a nessuno."""
    assert any(_in_parita_vince(punti, ["denari"]) for punti in [(1, 0), (0, 1), (1, 1)])


@diagnosi("test_punto_dei_denari", "test_conteggi_a_caso")
def denari_mai_contati():
    """Il punto dei denari non va mai a nessuno. In questo mazzo il loro seme si chiama "quadri"."""
    tanti = "Aq 2q 3q 4q 5q 6q 7q Jq Qq Kq Ap Af Ac"
    assert voce("denari", tanti, "2p 2f 2c") == voce("denari", "2p 2f 2c", tanti) == (0, 0)


def _con_il_settebello(dove):
    """I punti di chi prende tutto, con il settebello sul piatto, in mano o tra gli avanzi."""
    mazzo, presa = {
        "piatto": ("7q Kp Kf Kc | 7c Qc 5c", "7c:7q"),
        "mano": ("7c Kp Kf Kc | 7q Qc 5c", "7q:7c"),
        "avanzi": ("7q Kp Kf Kc | Kq Qc 5c", "Kq:Kp"),
    }[dove]
    return tavolo(f"{mazzo} | 6f 4f Jf").gioca(f"{presa} Jf Qc 6f 5c 4f").punti()


@diagnosi("test_punti_della_smazzata", "test_smazzate_a_caso")
def settebello_solo_dal_piatto():
    """Conti il settebello solo se viene preso dal piatto: vale anche quando è la carta che prende,
    o quando arriva con gli avanzi."""
    assert _con_il_settebello("piatto") == (4, 0)
    assert (3, 0) in (_con_il_settebello("mano"), _con_il_settebello("avanzi"))
    gioco = tavolo("7c Kp Kf Kc | 7q Qc 5c | 6f 4f Jf").gioca("7q:7c Jf Qc 6f 5c 4f")
    assert len(gioco.prese(0)) == 10
    assert len(tavolo(_AL_PRIMO[0]).gioca(_AL_PRIMO[1]).prese(0)) == 10


@diagnosi("test_punti_della_smazzata", "test_smazzate_a_caso")
def settebello_due_volte():
    """Nel totale il settebello entra due volte, e la primiera nessuna."""
    gioco = tavolo("7c Kp Kf Kc | 7q Qc 5c | Kq 4f Jf").gioca("7q:7c Kq:Kp Qc Jf 5c 4f")
    assert gioco.punti() == (2, 1)
    assert tavolo(_AL_PRIMO[0]).gioca(_AL_PRIMO[1]).punti() == (2, 0)


# ---------- Mosse ----------


@diagnosi("test_distribuzione", "test_carte_nuove")
def carte_alternate():
    """Dai le carte una a te e una a me: invece vanno tre di fila al primo, poi tre al secondo."""
    gioco = inizio("Ap 2f 3q 4c | 5p 6f 7q | Jc Qp Kf", alla_lettera=True)
    assert (gioco.mano(0), gioco.mano(1)) == (insieme("5p 7q Qp"), insieme("6f Jc Kf"))


@diagnosi("test_distribuzione")
def smazzata_che_mescola():
    """La Smazzata mescola il mazzo che riceve: deve dare le carte nell'ordine in cui le trova."""
    assert pescate(Mazzo(carte(MAZZO[:10])), 10) == MAZZO[:10]
    piatti = {tuple(inizio(_UGUALE_SOMMA_SCARTO, alla_lettera=True).piatto()) for _ in range(4)}
    assert len(piatti) > 1 and all(len(piatto) == 4 for piatto in piatti)


@diagnosi("test_smazzate_indipendenti", "test_mosse")
def smazzate_condivise():
    """Le smazzate condividono le stesse liste: nella seconda ritrovi le carte della prima."""
    una = inizio(_UGUALE_SOMMA_SCARTO)
    assert (len(una.piatto()), len(una.mano(0))) == (4, 3)
    altra = inizio("Kp Kf Qp Qf | Ac 2p Kc | 4c Jq 6c")
    assert "5 di cuori" in altra.piatto() or "5 di quadri" in altra.mano(0)


@diagnosi("test_mosse")
def obbligo_di_prendere():
    """Obblighi a giocare una carta che prende: con 5 e 2 in mano e un 5 sul piatto si può anche
    scartare il 2."""
    assert inizio(_UGUALE_SOMMA_SCARTO).mosse() == mosse("5q:5c 7c:3p+4f")
    assert inizio("Kp Kf Qp Qf | Ac 2c 3c | 4q 5q 6q").mosse() == mosse("Ac 2c 3c")


@diagnosi("test_mosse")
def carta_uguale_su_tutta_la_mano():
    """Se una carta ne prende una uguale, vieti le altre carte della mano. La regola delle meno
    carte vale per ogni carta separatamente."""
    gioco = inizio(_UGUALE_SOMMA_SCARTO)
    assert gioco.mosse() in (mosse("5q:5c"), mosse("5q:5c 2c"))
    assert mosse("7c:3p+4f")[0] in inizio("Kc 3p 4f Kp | 5q 7c 2c | Aq 4q 6q").mosse()


def _scarti_vietati():
    return [inizio(_UGUALE_SOMMA_SCARTO).tenta(mossa) for mossa in ["5q", "7c", "7c:Kp"]]


@diagnosi("test_scarto_vietato")
def scarto_controlla_solo_le_somme():
    """Lasci scartare un 5 con un 5 sul piatto: anche chi può prendere una sola carta deve farlo."""
    assert _scarti_vietati() == ["nessun errore", "ValueError", "ValueError"]


@diagnosi("test_scarto_vietato")
def scarto_mai_controllato():
    """Non controlli gli scarti: un 7 con 3 e 4 sul piatto deve prendere, non si può scartare."""
    assert _scarti_vietati() == ["nessun errore", "nessun errore", "ValueError"]


@diagnosi("test_presa_vietata")
def stessa_carta_due_volte():
    """Non ti accorgi in tempo di una carta che compare due volte nella presa, come 3 + 3 con un
    solo 3 sul piatto."""

    def senza_danni(mossa):
        gioco = inizio("3p Ap 2f 4c | 6q 4q 7q | 6c 5q Kq")
        prima = gioco.stato()
        return gioco.tenta(mossa) == "ValueError" and gioco.stato() == prima

    assert senza_danni("6q:4c") and senza_danni("6q:6c")
    assert not (senza_danni("6q:3p+3p") and senza_danni("4q:4c+4c"))


@diagnosi("test_presa_in_qualunque_ordine")
def presa_in_un_solo_ordine():
    """Accetti una presa solo con le carte in un certo ordine: 3 + 4 e 4 + 3 sono la stessa
    presa."""
    esiti = {inizio(_UGUALE_SOMMA_SCARTO).tenta(mossa) for mossa in ["7c:3p+4f", "7c:4f+3p"]}
    assert esiti == {"nessun errore", "ValueError"}


@diagnosi("test_presa")
def posizioni_tra_le_prese():
    """Tra le prese finiscono dei numeri, forse le posizioni sul piatto: devono finirci le carte."""
    gioco = inizio(_UGUALE_SOMMA_SCARTO).gioca("7c:3p+4f")
    assert any(isinstance(elemento, int) for elemento in gioco.smazzata.prese[0])


@diagnosi("test_presa")
def carta_giocata_sparita():
    """La carta giocata sparisce: un 7 che prende 3 + 4 porta tra le prese tre carte, non due."""
    gioco = inizio(_UGUALE_SOMMA_SCARTO).gioca("7c:3p+4f")
    assert gioco.prese(0) == insieme("3p 4f")
    assert "7 di cuori" not in gioco.mano(0) + gioco.piatto() + gioco.prese(1)


@diagnosi("test_presa")
def toglie_mentre_scorre():
    """Di due carte vicine prese dal piatto, la seconda ci resta. Succede a chi toglie elementi da
    una lista mentre la scorre con un for."""
    assert inizio(_UGUALE_SOMMA_SCARTO).gioca("7c:3p+4f").piatto() == insieme("5c 4f Kp")
    assert inizio("3p 5c 4f Kp | 5q 7c 2c | Aq 4q 6q").gioca("7c:3p+4f").piatto() == insieme(
        "5c Kp"
    )


# ---------- Carte nuove e fine della smazzata ----------


def _carte_prese(mazzo, giocate):
    gioco = tavolo(mazzo).gioca(giocate)
    return len(gioco.prese(0)), len(gioco.prese(1))


@diagnosi("test_carte_nuove", "test_scopa", "test_scopa_a_mazzo_finito", "test_avanzi")
def ultima_carta_sparita():
    """L'ultima carta di una mano sparisce: non arriva né sul piatto né tra le prese."""
    gioco = inizio(_AL_PRIMO[0]).gioca("5q:5c Jf Qc 6f")
    assert "Q di cuori" in gioco.piatto()
    gioco.gioca("7c")
    assert "7 di cuori" not in gioco.piatto() + gioco.mano(0) + gioco.prese(0) + gioco.prese(1)


@diagnosi("test_carte_nuove", "test_turni", "test_presa")
def carte_nuove_a_ogni_giro():
    """Dai altre carte dopo ogni giro: si danno solo quando le due mani sono vuote."""
    gioco = inizio(_AL_PRIMO[0])
    assert len(gioco.gioca("5q:5c").mano(0)) == 2
    assert len(gioco.gioca("Jf").mano(0)) > 2


@diagnosi("test_carte_nuove")
def piatto_raccolto_a_ogni_mano():
    """Assegni il piatto ogni volta che le mani si svuotano: va fatto solo a fine smazzata."""
    gioco = inizio(_AL_PRIMO[0]).gioca(_AL_PRIMO[1])
    assert (gioco.piatto(), len(gioco.prese(0) + gioco.prese(1))) == ([], 10)
    assert len(gioco.mano(0)) == 3


@diagnosi("test_fine_della_smazzata", "test_scopa_a_mazzo_finito", "test_smazzate_a_caso")
def finita_a_mazzo_vuoto():
    """Per te la smazzata finisce appena il mazzo è vuoto, ma restano sei carte in mano da
    giocare."""
    assert (inizio(_AL_PRIMO[0]).finita(), tavolo(_AL_PRIMO[0]).finita()) == (False, True)


@diagnosi("test_avanzi")
def avanzi_al_secondo():
    """Gli avanzi vanno sempre al secondo, che gioca per ultimo: spettano a chi ha preso per
    ultimo."""
    assert (_carte_prese(*_AL_PRIMO), _carte_prese(*_AL_SECONDO)) == ((2, 8), (0, 10))


@diagnosi("test_avanzi")
def avanzi_al_primo():
    """Gli avanzi vanno sempre al primo, anche se l'ultima presa è del secondo. Chi ha preso per
    ultimo va ricordato tra una giocata e l'altra."""
    assert (_carte_prese(*_AL_PRIMO), _carte_prese(*_AL_SECONDO)) == ((10, 0), (8, 2))


@diagnosi("test_avanzi")
def avanzi_dimenticati():
    """Le carte rimaste sul piatto alla fine non vanno a nessuno: spettano a chi ha preso per
    ultimo."""
    assert (_carte_prese(*_AL_PRIMO), _carte_prese(*_AL_SECONDO)) == ((2, 0), (0, 2))


# ---------- Scope ----------


def _scope_nell_ultima_mano(tradizionali):
    """Quante scope si contano alla quarta, alla quinta e alla sesta giocata dell'ultima mano."""

    def scope(mazzo, giocate):
        mazzo = f"Kp Qp Jp 5c | {mazzo}"
        assert sum(inizio(mazzo, tradizionali).gioca(giocate).scope()) == 1
        return sum(tavolo(mazzo, tradizionali).gioca(giocate).scope())

    return (
        scope("Kq Jq 2c | Qq 5q 2q", "Kq:Kp Qq:Qp Jq:Jp 5q:5c"),
        scope("Kq Jq 7c | Qq 2q 3q", "Kq:Kp Qq:Qp Jq:Jp 2q 7c:5c+2q"),
        scope("Kq Jq 2c | Qq Aq Jc", "Kq:Kp Qq:Qp Jq:Jp Aq 2c Jc:5c+Aq+2c"),
    )


def _scope_di_una_e_di_piu_carte():
    una = inizio("Kp 3p 4f 5c | Kq 5q 6p | 7q 6q 2q").gioca("Kq:Kp 7q:3p+4f 5q:5c")
    tante = inizio("Ap 2f 3c 4p | Kq 6q 5q | 7q 7p 5c").gioca("Kq:Ap+2f+3c+4p")
    assert una.piatto() == tante.piatto() == []
    return una.scope(), tante.scope()


@diagnosi("test_scopa")
def scopa_di_una_sola_carta():
    """Conti la scopa solo se sul piatto c'era una carta: anche un 7 che prende 3 + 4 può
    svuotarlo."""
    assert _scope_di_una_e_di_piu_carte() == ((1, 0), (0, 0))


@diagnosi("test_scopa")
def scopa_persa():
    """Il piatto si svuota, ma le scope restano a 0. Se le conti, il numero non arriva
    nell'attributo."""
    assert _scope_di_una_e_di_piu_carte() == ((0, 0), (0, 0))


@diagnosi("test_avanzi")
def avanzi_come_scopa():
    """Conti una scopa a chi riceve gli avanzi: la scopa si fa solo con una presa."""
    gioco = tavolo(_AL_PRIMO[0]).gioca("5q:5c Jf Qc 6f 7c")
    assert gioco.scope() == (0, 0)
    assert sum(gioco.gioca("4f").scope()) == 1


@diagnosi("test_scopa_a_mazzo_finito")
def scopa_finale_negata():
    """Non conti la scopa dell'ultima giocata: con le REGOLE_C64 vale anche quella."""
    assert _scope_nell_ultima_mano(False) == (1, 1, 0)


@diagnosi("test_ultima_scopa_tradizionale")
def scopa_finale_tradizionale():
    """Conti la scopa dell'ultima giocata anche con le regole tradizionali, che la escludono."""
    assert _scope_nell_ultima_mano(True) == (1, 1, 1)


@diagnosi("test_scopa_a_mazzo_finito", "test_ultima_scopa_tradizionale")
def niente_scope_nell_ultima_mano():
    """Da quando il mazzo è vuoto non conti più le scope, ma valgono anche nell'ultima mano."""
    assert _scope_di_una_e_di_piu_carte() == ((1, 0), (1, 0))
    assert any(_scope_nell_ultima_mano(t) == (0, 0, 0) for t in (False, True))


@diagnosi("test_scopa_a_mazzo_finito", "test_ultima_scopa_tradizionale")
def niente_scopa_alla_penultima():
    """Non conti la scopa della penultima giocata: l'avversario ha ancora una carta, quindi vale."""
    assert any(_scope_nell_ultima_mano(t)[:2] == (1, 0) for t in (False, True))


# ---------- Regole tradizionali e vista ----------


@diagnosi("test_prese_tradizionali")
def tradizionali_senza_carta_uguale():
    """Anche con le regole tradizionali la carta uguale viene prima: un 5 su 5, 2, 3 prende solo
    il 5."""
    assert prese("5q", "5c 2p 3f", tradizionali=True) == gruppi("5c 2p+3f")


@diagnosi("test_la_vista_e_una_copia")
def vista_senza_copie():
    """La vista contiene le liste vere della smazzata: una strategia potrebbe cambiarle e barare."""
    smazzata = inizio("5c 3p 4f Kp | 5q 7c 2c | Aq 4q 6q").smazzata
    vista = smazzata.vista()
    assert (
        vista.piatto is smazzata.piatto
        or vista.mano is smazzata.mani[0].carte
        or vista.mie_prese is smazzata.prese[0]
        or vista.sue_prese is smazzata.prese[1]
    )


@diagnosi("test_vista")
def vista_del_primo():
    """Le mie_prese sono sempre quelle del primo giocatore: devono essere di chi è di turno."""
    gioco = inizio("5c Kp 3p Qf | 5q Ac 2c | Kq 4q 6q")
    for mossa in ["5q:5c", "Kq:Kp"]:
        assert insieme(gioco.gioca(mossa).smazzata.vista().mie_prese) == insieme("5q 5c")


# ---------- Partita ----------


def _finita(*punti):
    return vero(partita_sul(*punti).finita)


def _chi_apre_la_seconda():
    return {partita_sul(0, 0).primo for _ in range(30)}


@diagnosi("test_fine_della_partita", "test_totali", "test_primo_giocatore")
def finita_subito():
    """Per te la partita è già finita sul 3 a 1: servono almeno 11 punti. Rileggi la condizione."""
    assert _finita(3, 1) and _finita(2, 1)


@diagnosi("test_primo_giocatore", "test_totali")
def primo_non_alternato():
    """Apre sempre lo stesso giocatore: dopo ogni smazzata registrata tocca all'altro."""
    assert _chi_apre_la_seconda() == {0}
    assert partita_sul(0, 0, primo=1).primo == 1


@diagnosi("test_primo_giocatore", "test_totali")
def primo_a_caso():
    """Scegli a caso chi apre: i due giocatori devono alternarsi."""
    assert _chi_apre_la_seconda() == {0, 1}


@diagnosi("test_totali")
def totali_non_scambiati():
    """Dai sempre il primo numero al giocatore 0: spetta a chi ha aperto quella smazzata."""
    assert Partita(primo=1).primo == 1
    assert coppia(partita_sul(3, 1).totali) == coppia(partita_sul(3, 1, primo=1).totali) == (3, 1)


@diagnosi("test_fine_della_partita", "test_vincitore")
def finita_in_parita():
    """Fai finire la partita sull'11 a 11: in parità si gioca un'altra smazzata."""
    assert _finita(11, 11) and not _finita(10, 10)


@diagnosi("test_fine_della_partita")
def piu_di_undici():
    """Chiedi più di 11 punti: 11 bastano, se si è in vantaggio."""
    assert _finita(12, 0) and not _finita(11, 0)


@diagnosi("test_fine_della_partita")
def due_punti_di_vantaggio():
    """Chiedi due punti di vantaggio: ne basta uno, e sull'11 a 10 la partita è finita."""
    assert _finita(11, 9) and not _finita(11, 10) and not _finita(13, 12)


@diagnosi("test_vincitore")
def vince_l_ultimo_a_undici():
    """Se tutti e due arrivano a 11 fai vincere il giocatore 1, anche quando perde 13 a 11."""
    punteggi = [(13, 11), (11, 13), (12, 3), (3, 12)]
    assert [partita_sul(*punti).vincitore for punti in punteggi] == [1, 1, 0, 1]


@diagnosi("test_vincitore")
def punteggi_come_testo():
    """Per te 9 batte 12, come in ordine alfabetico: forse confronti i punteggi come testo."""
    punteggi = [(12, 9), (9, 12), (13, 11), (11, 13)]
    assert [partita_sul(*punti).vincitore for punti in punteggi] == [1, 0, 0, 1]


@diagnosi("test_nuova_smazzata", "test_gioca_partita")
def mazzo_non_rinnovato():
    """La seconda smazzata usa quello che resta del mazzo della prima: serve un mazzo nuovo."""
    partita = Partita()
    assert len(partita.nuova_smazzata().mazzo) == 30
    partita.registra((0, 0))
    assert len(partita.nuova_smazzata().mazzo) == 20


@diagnosi("test_nuova_smazzata")
def mazzo_non_mescolato():
    """Le smazzate usano il mazzo in ordine: mescola funziona, ma qui non viene chiamato."""
    in_ordine, mescolato = pescate(Mazzo(), 40), Mazzo()
    mescolato.mescola()
    assert pescate(mescolato, 40) != in_ordine
    assert pescate(Partita().nuova_smazzata().mazzo, 30) == in_ordine[10:]


@diagnosi("test_gioca_partita")
def strategie_non_scambiate():
    """Fai aprire sempre la prima strategia: quando primo è 1, comincia la seconda."""
    for primo in range(2):
        partita, cronista = Partita(primo=primo, smazzata_singola=True), Cronista(generatore())
        assert partita.primo == primo
        partita.gioca_partita(cronista.strategie)
        assert [chi for chi, _, _ in cronista.giocate[:2]] == [0, 1]


# ---------- Strategia ----------


@diagnosi("test_strategia_onesta")
def sbircia():
    """La tua strategia conosce le carte dell'avversario: deve decidere solo da quello che vede."""
    caso = generatore()
    assert any(len(set(scelte_con_altre_carte_nascoste(caso))) == 2 for _ in range(60))


def _posti_scelti():
    """Per ogni posto in cui sta una scopa col settebello, i posti delle mosse che scegli fa."""
    piatto, posti = carte("Aq 6q"), []
    for sigle in ["7q Kc Qf", "Kc 7q Qf", "Kc Qf 7q"]:
        mano = carte(sigle)
        permesse = [(c, list(piatto) if c.valore == 7 else []) for c in mano]
        viste = [Vista(list(mano), list(piatto), [], [], list(permesse)) for _ in range(40)]
        posti.append({nomi(mano).index(nome(scegli(vista)[0])) for vista in viste})
    return posti


@diagnosi("test_batte_il_caso")
def prima_mossa():
    """Giochi sempre la prima mossa dell'elenco, anche quando un'altra farebbe scopa."""
    assert _posti_scelti() == [{0}] * 3


@diagnosi("test_batte_il_caso")
def mossa_a_caso():
    """Scegli a caso anche quando potresti fare scopa: così puoi solo pareggiare con il caso."""
    assert _posti_scelti() == [{0, 1, 2}] * 3
