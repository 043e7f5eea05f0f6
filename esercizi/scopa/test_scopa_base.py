"""Livello base: prese_possibili e primiera."""

from scopa import Carta, prese_possibili, primiera

SEME = {"p": "picche", "f": "fiori", "q": "quadri", "c": "cuori"}
VALORE = {"A": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "J": 8, "Q": 9, "K": 10}


def carte(sigle):
    """Abbrevia gli esempi: "7q Kc" sono il 7 di quadri e il K di cuori."""
    return [Carta(SEME[seme], VALORE[valore]) for valore, seme in sigle.split()]


def valori(gruppo):
    """I valori delle carte, dal più basso: così l'ordine non conta."""
    return sorted(carta.valore for carta in gruppo)


def prese(giocata, piatto):
    """Le prese possibili, ognuna come lista di valori."""
    return sorted(valori(presa) for presa in prese_possibili(carte(giocata)[0], carte(piatto)))


def test_presa_di_una_carta():
    """Una carta prende quella dello stesso valore; se non prende, il risultato è [].

    Il risultato è una lista di prese, e ogni presa è una lista di carte: anche se è una sola."""
    assert prese("5q", "5c Kp") == [[5]]
    assert prese("2q", "5c Kp") == []


def test_presa_con_una_somma():
    """Una carta prende più carte che, sommate, danno il suo valore.

    combinations elenca i gruppi di due carte, di tre carte, e così via.

    Un gruppo può essere grande quanto tutto il piatto."""
    assert prese("7q", "3p 4f Kc") == [[3, 4]]
    assert prese("Jq", "Ap 2f 5c") == [[1, 2, 5]]
    assert prese("Kq", "Ap 2f 3c 4c") == [[1, 2, 3, 4]]
    assert prese("6q", "3p Qc") == []


def test_meno_carte_possibile():
    """Valgono solo le prese con meno carte.

    Se hai trovato una presa di due carte, quelle di tre non servono più."""
    assert prese("5q", "2p 3f 5c") == [[5]]
    assert prese("Kq", "6p 4c 3f Aq") == [[4, 6]]


def test_piu_prese():
    """Se più prese hanno lo stesso numero di carte, compaiono tutte, una volta sola.

    Non fermarti alla prima presa che trovi."""
    assert prese("7q", "3p 4f 2c 5q") == [[2, 5], [3, 4]]
    assert prese("6q", "6p 6f Kc") == [[6], [6]]


def test_punti_di_primiera():
    """La primiera somma i punti di una carta per seme.

    I punti di ogni valore sono nel dizionario PUNTI_PRIMIERA."""
    assert primiera(carte("7p 7f 7q 7c")) == 84
    assert primiera(carte("6p Af 2q Kc")) == 56


def test_la_migliore_di_ogni_seme():
    """In ogni seme conta solo la carta con più punti di primiera.

    Confronta i punti, non i valori: l'asso batte il 5, e il 2 batte il K."""
    assert primiera(carte("7q 6q Kp Kf Kc")) == 51
    assert primiera(carte("5p Ap Kf 2f 7q 6c")) == 67


def test_seme_mancante():
    """Un seme che manca vale 0.

    Attenzione: max di una lista vuota solleva un errore."""
    assert primiera(carte("7p 7f 7c")) == 63
    assert primiera([]) == 0
