"""Prove del livello intermedio: una partita intera.

Nei mazzi preparati la prima e la terza carta vanno al banco, la seconda e la quarta al giocatore.
"""

import pytest
from blackjack import AzioneNonPermessa, Carta, Giocatore, Mazzo, TavoloBlackjack


def mazzo_con(ranghi):
    return Mazzo([Carta("cuori", rango) for rango in ranghi.split()])


def tavolo_con(ranghi):
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita(mazzo_con(ranghi))
    tavolo.dai_carte()
    return tavolo


def ranghi_di(carte):
    return [carta.rango for carta in carte]


def esito_stando(ranghi):
    tavolo = tavolo_con(ranghi)
    tavolo.stai()
    return tavolo.esito


def test_tavolo_nuovo():
    """Un tavolo nuovo ha un giocatore, un banco e un mazzo completo, ed è nella fase "inizio".

    Gli attributi da preparare sono sei: li trovi nella traccia.
    """
    tavolo = TavoloBlackjack()
    assert (tavolo.giocatore.nome, tavolo.banco.nome) == ("Giocatore", "Banco")
    assert len(tavolo.mazzo) == 52
    assert (tavolo.fase, tavolo.esito, tavolo.puntata) == ("inizio", None, 0)
    assert TavoloBlackjack(Giocatore("Ada")).giocatore.nome == "Ada"


def test_nuova_partita():
    """nuova_partita() usa il mazzo ricevuto; se non lo riceve, ne mescola uno nuovo.

    Il mazzo va ricordato nell'attributo del tavolo. Quello ricevuto non si mescola.
    """
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita(mazzo_con("2 3 4"))
    assert tavolo.fase == "pronta"
    assert len(tavolo.mazzo) == 3
    tavolo = TavoloBlackjack()
    tavolo.nuova_partita()
    assert len(tavolo.mazzo) == 52
    prime = "".join(tavolo.mazzo.pesca().rango for _ in range(13))
    assert prime != "A2345678910JQK", "Il mazzo non è stato mescolato"


def test_distribuzione():
    """dai_carte() dà quattro carte: banco, giocatore, banco, giocatore.

    Ogni carta esce dal mazzo del tavolo ed entra nella mano di un partecipante.
    """
    tavolo = tavolo_con("2 3 4 5 6")
    assert ranghi_di(tavolo.banco.mano.carte) == ["2", "4"]
    assert ranghi_di(tavolo.giocatore.mano.carte) == ["3", "5"]
    assert tavolo.fase == "turno"


def test_carta():
    """carta() dà una carta al giocatore, e il turno continua.

    Il banco aspetta: gioca solo quando il giocatore sta.
    """
    tavolo = tavolo_con("2 3 4 5 6 7")
    tavolo.carta()
    assert ranghi_di(tavolo.giocatore.mano.carte) == ["3", "5", "6"]
    assert ranghi_di(tavolo.banco.mano.carte) == ["2", "4"]
    assert (tavolo.fase, tavolo.esito) == ("turno", None)


def test_chi_sballa_perde_subito():
    """Se il giocatore sballa la partita finisce con una sconfitta, e il banco non pesca.

    Dopo ogni carta, chiedi alla mano se è sballata.
    """
    tavolo = tavolo_con("2 K 4 Q 5 J 9")
    tavolo.carta()
    assert (tavolo.fase, tavolo.esito) == ("finita", "sconfitta")
    assert ranghi_di(tavolo.banco.mano.carte) == ["2", "4"]


def test_turno_del_banco():
    """Dopo stai() il banco gioca il suo turno e la partita finisce.

    Il banco sa già giocare il suo turno: al tavolo basta dirgli di farlo.
    """
    tavolo = tavolo_con("2 K 4 3 8 5 9")
    tavolo.stai()
    assert ranghi_di(tavolo.banco.mano.carte) == ["2", "4", "8", "5"]
    assert tavolo.fase == "finita"


def test_esito():
    """Se il banco sballa vince il giocatore; altrimenti vince il più alto, o è pareggio.

    Segui l'ultima parte del diagramma di flusso: le domande vanno fatte in quell'ordine.
    """
    assert esito_stando("K Q 8 J") == "vittoria", "Giocatore 20, banco 18"
    assert esito_stando("K Q 9 7") == "sconfitta", "Giocatore 17, banco 19"
    assert esito_stando("K Q J 10") == "pareggio", "Giocatore 20, banco 20"
    assert esito_stando("K Q 6 3 J") == "vittoria", "Giocatore 13, banco 26"


def test_21_non_vince_subito():
    """Con 21 il giocatore deve stare, e il banco può ancora pareggiare.

    Qui il blackjack è un 21 come gli altri.
    """
    tavolo = tavolo_con("K A 4 Q 7")
    assert tavolo.fase == "turno"
    tavolo.stai()
    assert tavolo.esito == "pareggio"


def test_carta_coperta():
    """Durante il turno si vede, e si conta, solo la seconda carta del banco.

    La carta coperta resta nella mano del banco: semplicemente, non la mostri.

    Per contare i punti di alcune carte puoi metterle in una Mano nuova.
    """
    tavolo = tavolo_con("K 5 9 7")
    assert ranghi_di(tavolo.carte_visibili()) == ["9"]
    assert tavolo.punteggio_visibile() == 9
    tavolo.stai()
    assert ranghi_di(tavolo.carte_visibili()) == ["K", "9"]
    assert tavolo.punteggio_visibile() == 19


def test_azioni_non_permesse():
    """Un'azione non permessa solleva AzioneNonPermessa e non cambia nulla.

    Ogni azione comincia con un controllo: la tabella della traccia dice quale.
    """
    with pytest.raises(AzioneNonPermessa):
        TavoloBlackjack().dai_carte()
    tavolo = tavolo_con("K A 9 Q 2 3")
    with pytest.raises(AzioneNonPermessa):
        tavolo.nuova_partita()
    with pytest.raises(AzioneNonPermessa):
        tavolo.carta()
    assert len(tavolo.mazzo) == 2
    tavolo.stai()
    with pytest.raises(AzioneNonPermessa):
        tavolo.stai()


def test_seconda_partita():
    """A ogni nuova partita si riparte da capo: mani vuote, nessun esito, 52 carte.

    Elenca tutto ciò che cambia durante una partita: va rimesso tutto com'era.
    """
    tavolo = tavolo_con("K Q 8 J")
    tavolo.stai()
    tavolo.nuova_partita()
    assert ranghi_di(tavolo.giocatore.mano.carte) == []
    assert ranghi_di(tavolo.banco.mano.carte) == []
    assert tavolo.esito is None
    assert len(tavolo.mazzo) == 52


def test_gioca_partita():
    """gioca_partita() gioca una partita intera, seguendo vuole_carta(), e restituisce l'esito.

    Usa le azioni che hai già scritto.

    Chi ha sballato non può più stare.
    """
    tavolo = TavoloBlackjack()
    assert tavolo.gioca_partita(mazzo_con("K 2 8 3 4 Q")) == "vittoria"
    assert ranghi_di(tavolo.giocatore.mano.carte) == ["2", "3", "4", "Q"]
    assert tavolo.gioca_partita(mazzo_con("K Q 8 6 J")) == "sconfitta"
