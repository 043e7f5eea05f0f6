"""Le regole tradizionali, la Vista, la Partita e la strategia."""

import pytest
from aiuti_scopa import (
    carte,
    conteggi_a_caso,
    coppia,
    esito,
    gruppi,
    insieme,
    partita_sul,
    prese,
    prese_a_caso,
    vero,
    voce,
)
from aiuti_scopa_arbitro import Arbitro, mescolato
from aiuti_scopa_sfide import (
    SOGLIA,
    Cronista,
    scelte,
    scelte_con_altre_carte_nascoste,
    vantaggio_sul_caso,
)
from aiuti_scopa_tavolo import (
    confronta,
    confronta_mosse,
    inizio,
    leggi_mosse,
    mosse,
    smazzata_a_caso,
    tavolo,
)
from scopa import REGOLE_TRADIZIONALI, Mazzo, Partita, Smazzata, Vista

from settebello.prove import generatore, per_ogni


@pytest.mark.dipende("test_prese_a_caso")
def test_prese_tradizionali():
    """Regole tradizionali: si prende una carta uguale se c'è; se no, qualunque somma."""
    assert prese("Kq", "6p 4c 3f Aq", tradizionali=True) == gruppi("6p+4c 6p+3f+Aq")
    assert prese("5q", "2p 3f 5c 5p", tradizionali=True) == gruppi("5c 5p")
    assert prese("2q", "Kp 3f", tradizionali=True) == []
    prese_a_caso(generatore(), tradizionali=True)


@pytest.mark.dipende("test_conteggi_a_caso")
def test_primiera_tradizionale():
    """Regole tradizionali: chi non ha tutti e quattro i semi non può vincere la primiera."""
    assert voce("primiera", "7p 7f 7c", "7q Kp Kf Kc", tradizionali=True) == (0, 1)
    assert voce("primiera", "7c Kp Kf Kq", "7p 7f 7q 6q", tradizionali=True) == (1, 0)
    assert voce("primiera", "7p 7f 7c", "Kp Kq", tradizionali=True) == (0, 0), (
        "Manca a tutti e due."
    )
    conteggi_a_caso(generatore(), range(6, 26), tradizionali=True)


@pytest.mark.dipende("test_scopa_a_mazzo_finito", "test_prese_tradizionali", "test_avanzi")
def test_ultima_scopa_tradizionale():
    """Regole tradizionali: l'ultima giocata della smazzata non fa scopa; tutte le altre sì."""
    mazzo, giocate = "Kp Qp Jp 5c | Kq Jq 2c | Qq 5q 2q", "Kq:Kp Qq:Qp Jq:Jp 5q:5c 2c 2q:2c"
    gioco = tavolo(mazzo, tradizionali=True).gioca(giocate)
    assert gioco.scope() == (0, 1), "Vale la scopa della quarta giocata, non quella dell'ultima."
    gioco = inizio(mazzo, tradizionali=True).gioca(giocate)
    assert gioco.scope() == (0, 2), "Nel mazzo c'erano ancora carte."
    gioco = tavolo("Kp Qp Jp 5c | Kq Jq 7c | Qq 2q 3q", tradizionali=True)
    gioco.gioca("Kq:Kp Qq:Qp Jq:Jp 2q 7c:5c+2q 3q")
    assert gioco.scope() == (1, 0), "La scopa era alla penultima giocata."


@pytest.mark.dipende(
    "test_smazzate_a_caso",
    "test_prese_tradizionali",
    "test_primiera_tradizionale",
    "test_ultima_scopa_tradizionale",
)
def test_smazzata_tradizionale():
    """Una smazzata usa le sue regole per le mosse e per i punti."""
    gioco = inizio("6p 4c 3f Aq | Kq 2c 2p | 5q 7q Jq", tradizionali=True)
    assert gioco.mosse() == mosse("Kq:6p+4c Kq:6p+3f+Aq 2c 2p")
    assert gioco.gioca("Kq:6p+3f+Aq").piatto() == insieme("4c"), "È il piatto."
    gioco = tavolo("7c Kp Kf Kc | 7p Qc 5c | 6f 4f Jf", tradizionali=True)
    assert gioco.gioca("7p:7c Jf Qc 6f 5c 4f").punti() == (1, 0), "Nessuno ha carte di quadri."

    def controlla(caso):
        gioco, arbitro = smazzata_a_caso(caso, True, confronta_mosse)
        assert gioco.punti() == arbitro.punti()

    per_ogni([generatore()], controlla)


@pytest.mark.dipende("test_mosse", "test_presa", "test_turni")
def test_vista():
    """vista() mostra quello che sa il giocatore di turno: la sua mano, il piatto, prese e mosse."""
    mazzo = "5c Kp 3p Qf | 5q Ac 2c | Kq 4q 6q"
    gioco = inizio(mazzo).gioca("5q:5c")
    for mano, piatto, mie, sue, permesse in [
        ("Kq 4q 6q", "Kp 3p Qf", "", "5q 5c", "Kq:Kp 4q 6q"),
        ("Ac 2c", "3p Qf", "5q 5c", "Kq Kp", "Ac 2c"),
    ]:
        vista = gioco.smazzata.vista()
        assert isinstance(vista, Vista), "vista() deve restituire un oggetto della classe Vista."
        assert insieme(vista.mano) == insieme(mano), "È vista.mano."
        assert insieme(vista.piatto) == insieme(piatto), "È vista.piatto."
        assert insieme(vista.mie_prese) == insieme(mie), "È vista.mie_prese."
        assert insieme(vista.sue_prese) == insieme(sue), "È vista.sue_prese."
        assert leggi_mosse(vista.mosse) == mosse(permesse), "È vista.mosse."
        assert vista.regole.presa_minima is True, "vista.regole sono quelle della smazzata."
        gioco.gioca(permesse.split()[0])
    vista = inizio(mazzo, tradizionali=True).smazzata.vista()
    assert vista.regole.presa_minima is False, "vista.regole sono quelle della smazzata."


@pytest.mark.dipende("test_vista")
def test_la_vista_e_una_copia():
    """Chi modifica le liste della vista non cambia la smazzata."""
    gioco = inizio("5c Kp 3p Qf | 5q 3c 2c | Kq 4q 6q").gioca("5q:5c Kq:Kp")
    prima, permesse = gioco.stato(), gioco.mosse()
    vista = gioco.smazzata.vista()
    for parte in ["mano", "piatto", "mie_prese", "sue_prese", "mosse"]:
        lista = getattr(vista, parte)
        assert len(lista) == 2, f"Sono gli elementi di vista.{parte}."
        if isinstance(lista, list):
            lista.clear()
        confronta(gioco.stato(), prima, f"Svuotare vista.{parte} non deve cambiare la smazzata")
    assert gioco.mosse() == permesse, "Svuotare vista.mosse non deve cambiare la smazzata."


def test_primo_giocatore():
    """Il primo giocatore è quello scelto all'inizio, e cambia dopo ogni smazzata registrata."""
    for partita, attesi in [(Partita(), [0, 1, 0, 1]), (Partita(primo=1), [1, 0, 1, 0])]:
        for smazzate, atteso in enumerate(attesi):
            assert partita.primo == atteso, f"Le smazzate registrate sono {smazzate}."
            if smazzate < 3:
                partita.registra((1, 1))


@pytest.mark.dipende("test_primo_giocatore")
def test_totali():
    """registra dà il primo numero a chi ha aperto la smazzata, e il secondo all'altro."""
    partita = Partita()
    assert coppia(partita.totali) == (0, 0)
    for punti, totali in [((3, 1), (3, 1)), ((4, 2), (5, 5)), ((1, 3), (6, 8))]:
        partita.registra(punti)
        assert coppia(partita.totali) == totali
    assert coppia(Partita().totali) == (0, 0), "È una nuova partita."
    assert coppia(partita_sul(3, 1, primo=1).totali) == (1, 3), "Ha aperto il giocatore 1."


@pytest.mark.dipende("test_totali")
@pytest.mark.peso(2)
def test_fine_della_partita():
    """La partita finisce quando qualcuno ha almeno 11 punti ed è in vantaggio."""
    assert vero(Partita().finita) is False

    def controlla(caso):
        punti, finita = caso
        assert vero(partita_sul(*punti).finita) is finita, f"Il punteggio è {punti}."

    per_ogni([(p, False) for p in [(3, 1), (10, 9), (0, 10), (11, 11), (12, 12)]], controlla)
    controlla(((300, 300), False))  # oltre il 256, «is» non vale più come ==
    per_ogni([(p, True) for p in [(11, 0), (2, 11), (11, 10), (12, 13), (9, 14)]], controlla)
    partita = partita_sul(11, 11)
    partita.registra((2, 1))
    assert vero(partita.finita) is True, "Dall'11 a 11 uno dei due è passato in vantaggio."


@pytest.mark.dipende("test_fine_della_partita")
def test_vincitore():
    """Il vincitore è chi ha più punti a partita finita; prima è None."""

    def controlla(caso):
        punti, vincitore = caso
        assert partita_sul(*punti).vincitore == vincitore, f"Il punteggio è {punti}."

    per_ogni([((12, 3), 0), ((3, 12), 1), ((13, 11), 0), ((11, 13), 1), ((12, 9), 0)], controlla)
    per_ogni([((10, 2), None), ((2, 10), None), ((11, 11), None)], controlla)


@pytest.mark.dipende("test_totali", "test_vincitore")
def test_smazzata_singola():
    """A smazzata singola la partita finisce dopo una smazzata, anche in parità."""
    partita = Partita(smazzata_singola=True)
    assert (vero(partita.finita), partita.vincitore) == (False, None), "Sono finita e vincitore."

    def controlla(caso):
        punti, vincitore = caso
        partita = partita_sul(*punti, smazzata_singola=True)
        assert (vero(partita.finita), partita.vincitore) == (True, vincitore), (
            f"Sono finita e vincitore, sul punteggio di {punti}."
        )

    per_ogni([((3, 1), 0), ((0, 4), 1), ((2, 2), None), ((300, 300), None)], controlla)


@pytest.mark.dipende("test_fine_della_partita")
def test_partita_finita():
    """A partita finita, registra e nuova_smazzata sollevano ValueError e non cambiano niente."""
    partita = partita_sul(13, 2)
    primo = partita.primo
    assert esito(partita.registra, (1, 3)) == "ValueError"
    assert esito(partita.nuova_smazzata) == "ValueError"
    assert (coppia(partita.totali), partita.primo) == ((13, 2), primo), "Sono totali e primo."


@pytest.mark.dipende(
    "test_distribuzione", "test_mazzo_completo", "test_mescola", "test_smazzate_indipendenti"
)
@pytest.mark.rischio(1.2e-10)
def test_nuova_smazzata():
    """nuova_smazzata usa il mazzo che riceve; se no, ogni volta un mazzo nuovo e mescolato."""
    partita = Partita()
    smazzata = partita.nuova_smazzata(Mazzo(carte("Ap 2f 3q 4c 5p 6f 7q Jc Qp Kf")))
    assert isinstance(smazzata, Smazzata), "nuova_smazzata deve restituire una Smazzata."
    assert insieme(smazzata.piatto) == insieme("Ap 2f 3q 4c"), "È il piatto."
    assert partita.primo == 0, "Il primo giocatore cambia soltanto con registra."
    piatti = set()
    for _ in range(3):
        partita.registra((0, 0))
        smazzata = partita.nuova_smazzata()
        assert len(smazzata.mazzo) == 30, "Sono le carte che restano nel mazzo."
        piatti.add(tuple(insieme(smazzata.piatto)))
    # Tre mazzi mescolati bene danno lo stesso piatto una volta su otto miliardi.
    assert len(piatti) > 1, "Tre smazzate cominciano con lo stesso piatto."
    for partita, minima in [(Partita(), True), (Partita(REGOLE_TRADIZIONALI), False)]:
        assert partita.regole.presa_minima is minima, "partita.regole sono quelle ricevute."
        regole = partita.nuova_smazzata().regole
        assert regole.presa_minima is minima, "La smazzata ha le regole della partita."


@pytest.mark.dipende("test_nuova_smazzata")
@pytest.mark.rischio(0)
def test_tre_re():
    """Con tre o quattro K sul piatto si ridanno le carte, ma solo con le regole tradizionali."""

    def apri(partita, piatto):
        return partita.nuova_smazzata(Mazzo(carte(f"{piatto} 2p 3p 4p 2f 3f 4f")))

    for piatto in ["Kp Kf Kq 5c", "5c Kf Kq Kc", "Kp Kf Kq Kc"]:
        smazzata = apri(Partita(REGOLE_TRADIZIONALI), piatto)
        re = [c for c in insieme(smazzata.piatto) if c.startswith("K")]
        assert len(re) < 3, f"Sul piatto ci sono ancora {len(re)} K."
        assert len(smazzata.mazzo) == 30, "Le carte si ridanno con un mazzo nuovo."
        assert smazzata.regole.presa_minima is False, "La smazzata ha le regole della partita."
        assert insieme(apri(Partita(), piatto).piatto) == insieme(piatto), "Sono le REGOLE_C64."
    for piatto in ["Kp Kf Qq Jc", "Qp Qf Qq Kc"]:
        smazzata = apri(Partita(REGOLE_TRADIZIONALI), piatto)
        assert insieme(smazzata.piatto) == insieme(piatto), "I K sono meno di tre."


@pytest.mark.dipende(
    "test_smazzate_a_caso",
    "test_vista",
    "test_totali",
    "test_vincitore",
    "test_smazzata_singola",
    "test_nuova_smazzata",
    "test_fine_della_partita",
)
@pytest.mark.peso(2)
@pytest.mark.rischio(1e-10)
def test_gioca_partita():
    """gioca_partita chiama a turno le due strategie fino alla fine, e restituisce il vincitore.

    La prima strategia è sempre del giocatore 0, anche quando apre il giocatore 1."""
    # Dal 4 a 4 servono quasi sempre più smazzate; apre il giocatore 1.
    # Il Cronista si ferma a 30: ci vogliono 17 smazzate pari di fila, ognuna meno di 1 volta su 4.
    partita, cronista = partita_sul(4, 4), Cronista(generatore())
    vincitore = partita.gioca_partita(cronista.strategie)
    totali, primo = [4, 4], 1
    for chiamati, punti in cronista.smazzate():
        assert max(totali) < 11 or totali[0] == totali[1], f"Si gioca ancora sul {totali}."
        assert chiamati[:2] == [primo, 1 - primo], f"Questa smazzata la apre il giocatore {primo}."
        assert chiamati == [primo, 1 - primo] * 18, "Le due strategie si chiamano a turno."
        totali[primo] += punti[0]
        totali[1 - primo] += punti[1]
        primo = 1 - primo
    assert coppia(partita.totali) == tuple(totali), "Sono i totali alla fine."
    assert max(totali) >= 11 and totali[0] != totali[1], f"La partita si ferma sul {totali}."
    assert vincitore == totali.index(max(totali)), f"La partita finisce {totali}."
    for punti, atteso in [((12, 3), 0), ((3, 12), 1)]:
        vincitore = partita_sul(*punti).gioca_partita(cronista.strategie)
        assert vincitore == atteso, f"La partita era già finita {punti}."


@pytest.mark.dipende("test_vista")
@pytest.mark.rischio(1e-10)
def test_strategia_onesta():
    """scegli restituisce una delle vista.mosse, e non guarda le carte nascoste."""
    caso = generatore()
    arbitri = []
    for tradizionali in [False, True]:
        arbitro = Arbitro(mescolato(caso), tradizionali)
        while not arbitro.finita:
            arbitri.append(arbitro.copia())
            arbitro.gioca(*caso.choice(arbitro.mosse()))
    scelte(arbitri)

    def controlla(_):
        una, altra = scelte_con_altre_carte_nascoste(caso)
        assert una == altra, "La vista è la stessa, ma la mossa cambia con le carte nascoste."

    per_ogni(range(10), controlla)


@pytest.mark.dipende("test_strategia_onesta")
@pytest.mark.peso(3)
@pytest.mark.tempo(6)
@pytest.mark.rischio(1e-6)
def test_batte_il_caso():
    """scegli batte chi gioca a caso di almeno mezzo punto a smazzata.

    Prendere è quasi sempre meglio che scartare, e più carte prendi meglio è."""
    # Una strategia che vale un punto fallisce meno di una volta su un milione: il conto è in
    # vantaggio_sul_caso. Prendere appena si può ne vale 1.1; giocare la prima mossa, 0.
    vantaggio, smazzate = vantaggio_sul_caso(generatore())
    assert round(vantaggio, 2) >= SOGLIA, f"È il tuo vantaggio medio in {smazzate} smazzate."
