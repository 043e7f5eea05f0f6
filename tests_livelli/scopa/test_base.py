"""prese_possibili e primiera."""

import pytest
from aiuti_scopa import (
    carta,
    carte,
    gruppi,
    leggi_prese,
    nomi,
    prese,
    prese_a_caso,
    tutte_le_carte,
    tutte_le_prese,
)
from aiuti_scopa_arbitro import PRIMIERA, mescolato, per_esteso, primiera_giusta
from scopa import prese_possibili, primiera

from settebello.prove import a_campione, generatore, per_ogni


@pytest.mark.dipende("test_carta")
def test_presa_di_una_carta():
    """Una carta prende quella dello stesso valore. Se non prende niente, il risultato è []."""
    assert prese("5q", "5c") == gruppi("5c")
    assert prese("Ap", "Kc Af 6q") == gruppi("Af")
    assert prese("2c", "Kc 6q") == []
    assert prese("7q", "") == []


@pytest.mark.dipende("test_presa_di_una_carta")
def test_presa_di_due_carte():
    """Una carta prende due carte che hanno per somma il suo valore, dovunque siano sul piatto."""
    assert prese("7q", "3p 4f") == gruppi("3p+4f")
    assert prese("5q", "2p 3f Kc") == gruppi("2p+3f")
    assert prese("5q", "3f 7c 2p") == gruppi("2p+3f")
    assert prese("6q", "7c 3p 3f") == gruppi("3p+3f")
    assert prese("6q", "3p 7c") == [], "La stessa carta non si può contare due volte."


@pytest.mark.dipende("test_presa_di_due_carte", "test_figure")
def test_prese_lunghe():
    """Una presa può avere tre, quattro o più carte."""
    assert prese("7q", "Ap 2f 4c") == gruppi("Ap+2f+4c")
    assert prese("7q", "Ap 2f 2c 2q") == gruppi("Ap+2f+2c+2q")
    assert prese("7q", "Ap Af Ac 2p 2f") == gruppi("Ap+Af+Ac+2p+2f")
    assert prese("Kq", "Ap Af Ac Aq 2p 2f 2c") == gruppi("Ap+Af+Ac+Aq+2p+2f+2c")


@pytest.mark.dipende("test_presa_di_due_carte")
def test_figure():
    """Nelle somme J vale 8, Q vale 9 e K vale 10."""
    assert prese("Jq", "5p 3f") == gruppi("5p+3f")
    assert prese("Qq", "Jp Af") == gruppi("Jp+Af")
    assert prese("Kq", "Qp Af") == gruppi("Qp+Af")
    assert prese("Kq", "Jp Kf Qc") == gruppi("Kf")


@pytest.mark.dipende("test_presa_di_una_carta")
def test_carta_uguale_prima_della_somma():
    """Se sul piatto c'è una carta dello stesso valore, non si può prendere una somma."""
    assert prese("5q", "5c 2p 3f") == gruppi("5c")
    assert prese("5q", "2p 3f 5c") == gruppi("5c")


@pytest.mark.dipende(
    "test_presa_di_due_carte", "test_carta_uguale_prima_della_somma", "test_prese_lunghe"
)
@pytest.mark.peso(2)
def test_meno_carte_possibile():
    """Tra più somme valgono solo quelle con meno carte.

    Se puoi prendere due carte non puoi prenderne tre, e se puoi prenderne tre non quattro."""
    assert prese("7q", "Ap 2f 4c 3c") == gruppi("4c+3c")
    assert prese("Kq", "6p 4c 3f Aq") == gruppi("6p+4c")
    assert prese("Kq", "Ap Af 2c 4p 4f") == gruppi("2c+4p+4f")


@pytest.mark.dipende("test_presa_di_due_carte")
def test_tutte_le_prese_una_volta():
    """Se ci sono più prese con lo stesso numero di carte, compaiono tutte, una volta ciascuna."""
    assert tutte_le_prese("6q", "6p 6f") == gruppi("6p 6f")
    assert tutte_le_prese("7q", "3p 4f") == gruppi("3p+4f")
    assert tutte_le_prese("7q", "3p 4f 2c 5q") == gruppi("3p+4f 2c+5q")
    assert tutte_le_prese("7q", "3p 4f 4c") == gruppi("3p+4f 3p+4c")


@pytest.mark.dipende("test_presa_di_due_carte")
def test_il_piatto_non_cambia():
    """prese_possibili non cambia il piatto: chiamata due volte, dà le stesse prese."""
    sette, piatto = carta("7q"), carte("4f Kc 3p")
    for _ in range(2):
        assert sorted(set(leggi_prese(prese_possibili(sette, piatto)))) == gruppi("3p+4f")
        assert nomi(piatto) == per_esteso("4f Kc 3p"), "Il piatto è cambiato."


@pytest.mark.dipende(
    "test_presa_di_due_carte",
    "test_prese_lunghe",
    "test_figure",
    "test_meno_carte_possibile",
    "test_tutte_le_prese_una_volta",
)
@pytest.mark.tempo(2)
def test_prese_a_caso():
    """Le prese sono giuste con qualunque piatto, anche di 13 carte."""
    prese_a_caso(generatore())
    assert tutte_le_prese("Ac", "Kp Kf Kq Kc Qp Jf 7q 6c 5p 4f 3q 2c Ap") == gruppi("Ap")


@pytest.mark.dipende("test_carta")
def test_punti_di_primiera():
    """La primiera somma i PUNTI_PRIMIERA delle carte, non i loro valori."""

    def controlla(rango):
        assert primiera(carte(f"{rango}p {rango}f {rango}q {rango}c")) == 4 * PRIMIERA[rango]

    per_ogni(PRIMIERA, controlla)


@pytest.mark.dipende("test_punti_di_primiera")
@pytest.mark.peso(2)
def test_la_migliore_di_ogni_seme():
    """Per ogni seme conta una sola carta: quella con più punti di primiera.

    Non è sempre quella con il valore più alto: l'asso batte il 5, e il 2 batte il K."""
    assert primiera(carte("7q 6q Kp Kf Kc")) == 51
    assert primiera(carte("6q 7q Kp Kf Kc")) == 51
    assert primiera(carte("5p Ap Kf 2f 7q Jq Qc 6c 3c")) == 67


@pytest.mark.dipende("test_punti_di_primiera")
def test_seme_mancante():
    """Un seme che manca vale 0 nella primiera; gli altri contano lo stesso."""
    assert primiera(carte("7p 7f 7c")) == 63
    assert primiera(carte("Aq")) == 16
    assert primiera([]) == 0


@pytest.mark.dipende("test_punti_di_primiera")
def test_primiera_senza_memoria():
    """primiera non cambia la lista e non ricorda le chiamate precedenti."""
    prese_fatte = carte("Kc 7p 2q 6f")
    assert primiera(prese_fatte) == 61
    assert nomi(prese_fatte) == per_esteso("Kc 7p 2q 6f"), "La lista è cambiata."
    assert primiera(carte("Kp Kf Kq Kc")) == 40, "È la seconda chiamata."


@pytest.mark.dipende(
    "test_punti_di_primiera", "test_la_migliore_di_ogni_seme", "test_seme_mancante"
)
def test_primiere_a_caso():
    """La primiera è giusta con qualunque gruppo di carte."""
    caso, oggetti = generatore(), tutte_le_carte()
    mucchi = [mescolato(caso, quante) for quante in range(1, 41)]

    def calcola(mucchio):
        return primiera([oggetti[c] for c in mucchio])

    def controlla(mucchio, punti):
        assert punti == primiera_giusta(mucchio)

    a_campione(mucchi, calcola, controlla)
