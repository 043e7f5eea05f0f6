"""conta_punti e Smazzata, con le REGOLE_C64."""

import pytest
from aiuti_scopa import carta, carte, conteggi_a_caso, esito, insieme, nomi, voce
from aiuti_scopa_arbitro import per_esteso
from aiuti_scopa_tavolo import (
    confronta,
    confronta_mosse,
    confronta_stato,
    inizio,
    mosse,
    smazzata_a_caso,
    tavolo,
)
from scopa import Mano, conta_punti

from settebello.prove import generatore, per_ogni

# Mazzi di dieci carte, con le loro sei giocate.
AVANZI_AL_PRIMO = ("5c Kp Kf Kc | 5q Qc 7c | 6f 4f Jf", "5q:5c Jf Qc 6f 7c 4f")
AVANZI_AL_SECONDO = ("5c Kp 7q Kc | Kq Qc 4c | 5f 6f Jf", "Kq:Kp 5f:5c Qc Jf 4c 6f")


@pytest.mark.dipende("test_carta")
def test_punto_delle_carte():
    """Il punto delle carte va a chi ne ha prese di più."""
    assert voce("carte", "Kp Kf Kq Kc 2p", "7p 7f 7q 7c") == (1, 0)
    assert voce("carte", "7p 7f 7q 7c", "Kp Kf Kq Kc 2p") == (0, 1)


@pytest.mark.dipende("test_carta")
def test_punto_dei_denari():
    """Il punto dei denari va a chi ha preso più carte di quadri."""
    assert voce("denari", "Aq 2q 2p 2f 2c", "Kq Kp Kf Kc Qp Qf Qc") == (1, 0)
    assert voce("denari", "Kq Kp Kf Kc Qp Qf Qc", "Aq 2q 2p 2f 2c") == (0, 1)


@pytest.mark.dipende("test_carte_uguali")
def test_punto_del_settebello():
    """Il punto del settebello va a chi ha preso il 7 di quadri, e a nessun altro."""
    assert voce("settebello", "Kp 7q Kf Kc", "7p 7f 7c 6q") == (1, 0)
    assert voce("settebello", "7p 7f 7c 6q", "Kp Kf Kc 7q") == (0, 1)
    assert voce("settebello", "7p 7f 7c 6q", "Kp Kf Kc Jq") == (0, 0)


@pytest.mark.dipende(
    "test_punti_di_primiera", "test_la_migliore_di_ogni_seme", "test_seme_mancante"
)
def test_punto_della_primiera():
    """Il punto della primiera va a chi ha la primiera più alta, anche se gli manca un seme."""
    assert voce("primiera", "6p 6f 6q 6c", "7q Kp Kf Kc Qc") == (1, 0)
    assert voce("primiera", "7q Kp Kf Kc Qc", "6p 6f 6q 6c") == (0, 1)
    assert voce("primiera", "7p 7f 7c", "7q Kp Kf Kc") == (1, 0), "63 contro 51."


@pytest.mark.dipende("test_carta")
def test_punti_delle_scope():
    """Ogni scopa vale un punto per chi l'ha fatta. conta_punti non cambia quello che riceve."""
    assert voce("scope", "Kp Kf Kq Kc", "7p 7f 7q 7c", scope=(3, 1)) == (3, 1)
    assert voce("scope", "Kp Kf Kq Kc", "7p 7f 7q 7c", scope=(0, 2)) == (0, 2)
    prese, scope = [carte("Kp 7q 2f Ac"), carte("3q 6c Jp 4f")], [1, 2]
    conta_punti(prese, scope)
    assert [nomi(p) for p in prese] == [per_esteso("Kp 7q 2f Ac"), per_esteso("3q 6c Jp 4f")]
    assert scope == [1, 2]


@pytest.mark.dipende("test_punto_delle_carte", "test_punto_dei_denari", "test_punto_della_primiera")
def test_parita():
    """Se carte, denari o primiera sono pari, quel punto non va a nessuno."""
    for quale in ["carte", "denari", "primiera"]:
        assert voce(quale, "Kp Kf Kq Kc", "Qp Qf Qq Qc") == (0, 0), f"La voce è «{quale}»."
    assert voce("carte", "Kp Kf Kq Kc Jp", "Qp Qf Qq Qc") == (1, 0), "Qui non c'è parità."


@pytest.mark.dipende(
    "test_punto_delle_carte",
    "test_punto_dei_denari",
    "test_punto_del_settebello",
    "test_punto_della_primiera",
    "test_parita",
    "test_primiere_a_caso",
)
def test_conteggi_a_caso():
    """Le cinque voci sono giuste comunque siano divise le carte."""
    conteggi_a_caso(generatore(), [*range(1, 21), *[40] * 10])


@pytest.mark.dipende("test_pesca", "test_mano", "test_mani_indipendenti")
def test_distribuzione():
    """Una smazzata comincia con quattro carte sul piatto, tre al primo e tre al secondo.

    Le carte si danno in quest'ordine, tre alla volta, senza mescolare il mazzo."""
    gioco = inizio("Ap 2f 3q 4c | 5p 6f 7q | Jc Qp Kf", alla_lettera=True)
    assert gioco.piatto() == insieme("Ap 2f 3q 4c"), "È il piatto."
    assert gioco.mano(0) == insieme("5p 6f 7q"), "È la mano del primo."
    assert gioco.mano(1) == insieme("Jc Qp Kf"), "È la mano del secondo."
    assert isinstance(gioco.smazzata.mani[0], Mano), "Le mani sono oggetti della classe Mano."
    assert len(gioco.smazzata.mazzo) == 6, "Sono le carte rimaste nel mazzo."
    assert (gioco.prese(0), gioco.prese(1), gioco.scope()) == ([], [], (0, 0))
    assert gioco.smazzata.turno == 0
    assert gioco.smazzata.regole.presa_minima is True, "Se non le indichi, valgono le REGOLE_C64."


@pytest.mark.dipende("test_distribuzione", "test_presa_di_una_carta")
def test_smazzate_indipendenti():
    """Ogni smazzata ha il suo piatto, le sue mani, le sue prese e le sue scope."""
    una = inizio("3p 7p 6p 5c | 3q 6q 2q | 7q 5q Aq").gioca("3q:3p 7q:7p 6q:6p 5q:5c 2q")
    prima = una.stato()
    altra = inizio("Kp Kf Qp Qf | Ac 2c Kc | 4q Jq 6c")
    assert altra.piatto() == insieme("Kp Kf Qp Qf"), "È il piatto della seconda smazzata."
    assert altra.mano(0) == insieme("Ac 2c Kc"), "È la mano del primo nella seconda smazzata."
    assert (altra.prese(0), altra.scope()) == ([], (0, 0)), "È la seconda smazzata."
    altra.gioca("Kc:Kp")
    assert una.stato() == prima, "La prima smazzata è cambiata."


@pytest.mark.dipende(
    "test_distribuzione",
    "test_presa_di_due_carte",
    "test_meno_carte_possibile",
    "test_tutte_le_prese_una_volta",
    "test_smazzate_indipendenti",
    "test_carta_uguale_prima_della_somma",
)
@pytest.mark.peso(2)
def test_mosse():
    """Ogni carta in mano dà una mossa per ciascuna sua presa, oppure uno scarto se non prende.

    Si può giocare qualunque carta, anche se un'altra prenderebbe."""

    def controlla(caso):
        piatto_e_mano, permesse = caso
        gioco = inizio(f"{piatto_e_mano} | Aq 4q 6q")
        prima = gioco.stato()
        assert gioco.mosse() == mosse(permesse)
        confronta(gioco.stato(), prima, "Chiamare mosse non deve cambiare la smazzata")

    casi = [
        ("Kp Kf Qp Qf | Ac 2c 3c", "Ac 2c 3c"),
        ("5c Kp Kf Qp | 5q 2c 3c", "5q:5c 2c 3c"),
        ("5c 3p 4f Kp | 5q 7c 2c", "5q:5c 7c:3p+4f 2c"),
        ("3p 4f 2c 5c | 7q 5q Ac", "7q:3p+4f 7q:2c+5c 5q:5c Ac"),
    ]
    per_ogni(casi, controlla)


@pytest.mark.dipende("test_distribuzione", "test_mosse")
def test_scarto():
    """Una carta scartata passa dalla mano al piatto."""
    gioco = inizio("Kp Kf Qp Qf | Ac 2c 3c | 4q 5q 6q").gioca("2c")
    assert gioco.piatto() == insieme("Kp Kf Qp Qf 2c"), "È il piatto."
    assert gioco.mano(0) == insieme("Ac 3c"), "È la mano del primo."
    assert (gioco.prese(0), gioco.prese(1)) == ([], []), "Sono le prese."


@pytest.mark.dipende("test_distribuzione", "test_mosse", "test_carte_uguali")
@pytest.mark.peso(2)
def test_presa():
    """La carta giocata e quelle che prende dal piatto vanno tra le prese di chi gioca."""
    gioco = inizio("3p 4f 4c Kp | 7q Ac 2c | Kq 5q 6q").gioca("7q:3p+4f")
    assert gioco.piatto() == insieme("4c Kp"), "È il piatto."
    assert gioco.prese(0) == insieme("7q 3p 4f"), "Sono le prese del primo."
    assert gioco.mano(0) == insieme("Ac 2c"), "È la mano del primo."
    gioco = inizio("3p 4f 4c Kp | 4q 3c 2c | Kq 5q 6q").gioca("4q:4c Kq:Kp 3c:3p")
    assert gioco.prese(0) == insieme("4q 4c 3c 3p"), "Sono le prese del primo."
    assert gioco.prese(1) == insieme("Kq Kp"), "Sono le prese del secondo."


@pytest.mark.dipende("test_presa", "test_carte_uguali", "test_prese_lunghe")
def test_presa_in_qualunque_ordine():
    """gioca accetta le carte della presa in qualunque ordine, anche se sono oggetti nuovi."""

    def controlla(presa):
        gioco = inizio("Ap 2f 4c Kp | 7q 3c Jc | Kq 5q 6q")
        assert esito(gioco.smazzata.gioca, carta("7q"), carte(presa)) == "nessun errore"
        assert len(gioco.piatto()) < 4, "La presa è ancora sul piatto."

    per_ogni(["Ap 2f 4c", "4c 2f Ap", "2f Ap 4c"], controlla)


@pytest.mark.dipende("test_scarto", "test_presa")
def test_turni():
    """Dopo ogni giocata, presa o scarto che sia, tocca all'altro giocatore."""
    gioco = inizio("Kp Kf Qp Qf | Ac 2c 3c | Kq 5q 6q").gioca("2c")
    assert gioco.smazzata.turno == 1
    assert gioco.gioca("Kq:Kp").smazzata.turno == 0
    assert gioco.mano(1) == insieme("5q 6q"), "È la mano del secondo."


@pytest.mark.dipende("test_distribuzione", "test_scarto")
def test_carta_non_in_mano():
    """Giocare una carta che non si ha in mano solleva ValueError e non cambia niente."""
    gioco = inizio("Kp Kf Qp 5c | Ac 2c 3c | Kq 4q 6q")
    gioco.rifiuta("4q", "la carta è dell'avversario")
    gioco.rifiuta("Kq:Kp", "la carta è dell'avversario")
    gioco.rifiuta("5c:5c", "la carta è sul piatto")
    assert gioco.gioca("2c").mano(0) == insieme("Ac 3c"), "La mossa permessa deve riuscire."


@pytest.mark.dipende("test_mosse", "test_presa", "test_meno_carte_possibile")
def test_presa_vietata():
    """Una presa che non è tra le mosse solleva ValueError e non cambia niente."""
    gioco = inizio("3p Ap 2f 4c | 6q 4q 7q | 6c 5q Kq")
    gioco.rifiuta("6q:4c", "la somma è sbagliata")
    gioco.rifiuta("6q:2f+4c+Ap", "la somma è sbagliata")
    gioco.rifiuta("6q:3p+3p", "la stessa carta è presa due volte")
    gioco.rifiuta("7q:4c+4c", "la stessa carta è presa due volte")
    gioco.rifiuta("4q:4c+4c", "la stessa carta è presa due volte")
    gioco.rifiuta("6q:6c", "quella carta non è sul piatto")
    gioco.rifiuta("4q:3p+Ap", "c'è una carta dello stesso valore")
    gioco.rifiuta("7q:Ap+2f+4c", "si può prendere con meno carte")
    assert gioco.gioca("4q:4c").mano(0) == insieme("6q 7q"), "La mossa permessa deve riuscire."


@pytest.mark.dipende("test_mosse", "test_scarto")
def test_scarto_vietato():
    """Una carta che può prendere non si può scartare: ValueError, e non cambia niente."""
    gioco = inizio("5c 3p 4f Kp | 5q 7c 2c | Aq 4q 6q")
    gioco.rifiuta("5q", "può prendere il 5 di cuori")
    gioco.rifiuta("7c", "può prendere il 3 e il 4")
    assert gioco.gioca("2c").mano(0) == insieme("5q 7c"), "Il 2 non prende: si può scartare."


@pytest.mark.dipende("test_presa", "test_turni", "test_prese_lunghe")
@pytest.mark.peso(2)
def test_scopa():
    """Chi prende tutte le carte del piatto fa scopa."""
    gioco = inizio("Kp 3p 4f 5c | Kq 7q 6p | 5q 6q 2q")
    assert gioco.gioca("Kq:Kp 5q:5c").scope() == (0, 0), "Il piatto non è ancora vuoto."
    assert gioco.gioca("7q:3p+4f").scope() == (1, 0)
    assert gioco.gioca("6q").scope() == (1, 0), "Uno scarto non è una scopa."
    assert gioco.gioca("6p:6q").scope() == (2, 0)
    assert inizio("Kp 3p 4f 2c | Kq Ac 6p | Qq 6q 2q").gioca("Kq:Kp Qq:3p+4f+2c").scope() == (0, 1)


@pytest.mark.dipende("test_scopa", "test_fine_della_smazzata", "test_carte_nuove")
def test_scopa_a_mazzo_finito():
    """Con le REGOLE_C64 la scopa vale anche nell'ultima mano, e anche all'ultima giocata."""
    gioco = tavolo("Kp Qp Jp 5c | Kq Jq 2c | Qq 5q 2q").gioca("Kq:Kp Qq:Qp Jq:Jp 5q:5c")
    assert gioco.scope() == (0, 1)
    assert gioco.gioca("2c 2q:2c").scope() == (0, 2), "Era l'ultima giocata."


@pytest.mark.dipende("test_scarto", "test_presa", "test_turni")
def test_carte_nuove():
    """Solo quando le due mani sono vuote arrivano tre carte al primo e tre al secondo.

    Il piatto resta com'è, e ricomincia il primo giocatore."""
    gioco = tavolo("5c Kp Kf Kc | 5q Qc 7c | 6f 4f Jf | Ap 2p 3p | Aq 2q 3q", alla_lettera=True)
    assert gioco.gioca("5q:5c Jf").mano(0) == insieme("Qc 7c"), "È la mano del primo."
    assert gioco.gioca("Qc 6f 7c").mano(0) == [], "Il secondo ha ancora una carta."
    assert gioco.gioca("4f").mano(0) == insieme("Ap 2p 3p"), "È la mano del primo."
    assert gioco.mano(1) == insieme("Aq 2q 3q"), "È la mano del secondo."
    assert gioco.piatto() == insieme("Kp Kf Kc Jf Qc 6f 7c 4f"), "È il piatto."
    assert gioco.smazzata.turno == 0


@pytest.mark.dipende("test_scarto", "test_presa", "test_turni")
def test_fine_della_smazzata():
    """La smazzata è finita quando il mazzo e le due mani sono vuoti: poi non si gioca più."""
    mazzo, giocate = AVANZI_AL_PRIMO
    assert inizio(mazzo).gioca(giocate).finita() is False, "Il mazzo non era vuoto."
    gioco = tavolo(mazzo)
    for mossa in giocate.split():
        assert gioco.finita() is False, "Ci sono ancora carte in mano."
        gioco.gioca(mossa)
    assert gioco.finita() is True
    assert gioco.mosse() == []
    gioco.rifiuta("4f", "la smazzata è finita")


@pytest.mark.dipende("test_presa", "test_fine_della_smazzata", "test_carte_nuove")
@pytest.mark.peso(2)
def test_avanzi():
    """Le carte che restano sul piatto vanno a chi ha preso per ultimo, e non sono una scopa."""
    gioco = tavolo(AVANZI_AL_PRIMO[0]).gioca(AVANZI_AL_PRIMO[1])
    assert (len(gioco.prese(0)), len(gioco.prese(1))) == (10, 0), "Ha preso solo il primo."
    assert gioco.piatto() == [], "È il piatto."
    assert gioco.scope() == (0, 0), "Sono le scope."
    gioco = tavolo(AVANZI_AL_SECONDO[0]).gioca(AVANZI_AL_SECONDO[1])
    assert gioco.prese(1) == insieme("5f 5c 7q Kc Qc Jf 4c 6f"), "Il secondo ha preso per ultimo."
    assert gioco.prese(0) == insieme("Kq Kp"), "Sono le prese del primo."
    gioco = tavolo("Kp Kf Kq Kc | Qp 7p 5p | Jp 6p 4p").gioca("Qp Jp 7p 6p 5p 4p")
    assert (len(gioco.piatto()), gioco.prese(0), gioco.prese(1)) == (10, [], []), (
        "Nessuno ha preso."
    )


@pytest.mark.dipende(
    "test_conteggi_a_caso",
    "test_punti_delle_scope",
    "test_scopa",
    "test_avanzi",
    "test_carte_nuove",
    "test_scopa_a_mazzo_finito",
)
@pytest.mark.peso(2)
def test_punti_della_smazzata():
    """punti() somma le cinque voci: prima il totale del primo giocatore, poi quello del secondo."""

    def controlla(caso):
        mazzo, giocate, punti, perche = caso
        gioco = tavolo(mazzo).gioca(giocate)
        assert gioco.punti() == punti, perche
        assert gioco.punti() == punti, "È la seconda chiamata."

    casi = [
        (
            "7c Kp Kf Kc | 7q Qc 5c | 6f 4f Jf",
            "7q:7c Jf Qc 6f 5c 4f",
            (4, 0),
            "Il primo ha preso tutto, anche il settebello che ha giocato.",
        ),
        (
            "7c Kp Kf Kc | 7q Qc 5c | Kq 4f Jf",
            "7q:7c Kq:Kp Qc Jf 5c 4f",
            (1, 2),
            "Il primo ha il settebello; il secondo, carte e primiera.",
        ),
        (*AVANZI_AL_SECONDO, (0, 3), "Il settebello è tra gli avanzi, e i denari sono pari."),
        (
            "Ap 2f 3c 4p | Kq 6q 5q | 7q 7p 5c | 6c 6p Qc | Jf Jc 2c",
            "Kq:Ap+2f+3c+4p 7q 6q 7p:7q 5q 5c:5q 6c:6q Jf 6p Jc:Jf Qc 2c",
            (2, 3),
            "Il primo ha due scope; il secondo, carte, settebello e primiera.",
        ),
    ]
    per_ogni(casi, controlla)


@pytest.mark.dipende(
    "test_prese_a_caso",
    "test_mosse",
    "test_presa_in_qualunque_ordine",
    "test_carte_nuove",
    "test_scopa_a_mazzo_finito",
    "test_avanzi",
    "test_punti_della_smazzata",
    "test_smazzate_indipendenti",
)
@pytest.mark.peso(2)
def test_smazzate_a_caso():
    """In una smazzata intera le mosse sono sempre giuste, e alla fine tornano carte e punti."""
    caso = generatore()

    def controlla(_):
        gioco, arbitro = smazzata_a_caso(caso, a_ogni_turno=confronta_mosse)
        assert gioco.finita() is True, "Sono state giocate tutte le 36 carte."
        confronta_stato(gioco, arbitro, "A fine smazzata")
        assert gioco.scope() == tuple(arbitro.scope), "Sono le scope."
        assert gioco.punti() == arbitro.punti()

    per_ogni(range(2), controlla)
