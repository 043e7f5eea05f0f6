"""Le regole del gioco, scritte una seconda volta, e scorciatoie per preparare mani e tavoli.

Le carte si indicano con i soli ranghi: "A 10 5". Dove non sono il punto della prova si evitano
assi e figure, così un errore sul loro valore non fa fallire anche il resto.
"""

from itertools import pairwise

import pytest
from blackjack import AzioneNonPermessa, Carta, Giocatore, Mano, Mazzo, TavoloBlackjack

from settebello.prove import in_blocco, per_consegna, per_ogni, scambia_con_tutti

SEMI = ("picche", "fiori", "quadri", "cuori")
VALORI = {"A": 11} | {str(n): n for n in range(2, 11)} | {"J": 10, "Q": 10, "K": 10}
TUTTE = [(seme, rango) for seme in SEMI for rango in VALORI]
NUMERI = [str(n) for n in range(2, 11)]
# In fondo a ogni mazzo: chi pesca troppo vede una carta di troppo, non un mazzo vuoto.
RISERVA = ["9", "8"]


# ---------- L'oracolo ----------


def punti(ranghi):
    minimo = sum(1 if rango == "A" else VALORI[rango] for rango in ranghi)
    return minimo + 10 if "A" in ranghi and minimo <= 11 else minimo


def partita_attesa(ranghi, soglia, raddoppio=False):
    """Mano del giocatore, mano del banco ed esito, con le carte in quest'ordine."""
    del_banco, del_giocatore, resto = list(ranghi[0:4:2]), list(ranghi[1:4:2]), iter(ranghi[4:])
    if raddoppio:
        del_giocatore.append(next(resto))
    while not raddoppio and punti(del_giocatore) < min(soglia, 21):
        del_giocatore.append(next(resto))
    if punti(del_giocatore) > 21:
        return del_giocatore, del_banco, "sconfitta"
    while punti(del_banco) < 17:
        del_banco.append(next(resto))
    scarto = 1 if punti(del_banco) > 21 else punti(del_giocatore) - punti(del_banco)
    esito = "vittoria" if scarto > 0 else "sconfitta" if scarto < 0 else "pareggio"
    return del_giocatore, del_banco, esito


def partita_a_caso(caso, soglia, raddoppio=False, tra=tuple(VALORI)):
    """Come partita_attesa, con carte a caso; restituisce le mani come testo."""
    *mani, esito = partita_attesa(caso.sample(list(tra) * 4, 20), soglia, raddoppio)
    return *(" ".join(ranghi) for ranghi in mani), esito


# ---------- Carte e mani ----------


def insieme(chiamate):
    """Le chiamate raggiungono il codice dello studente tutte in una volta."""
    [risposta] = in_blocco(lambda _: chiamate(), [None])
    return risposta


def carte(ranghi):
    """Le carte con questi ranghi; un rango che si ripete cambia seme."""
    usciti = dict.fromkeys(VALORI, 0)
    coppie = []
    for rango in ranghi.split() if isinstance(ranghi, str) else ranghi:
        coppie.append((SEMI[usciti[rango] % 4], rango))
        usciti[rango] += 1
    return list(insieme(lambda: tuple(Carta(seme, rango) for seme, rango in coppie)))


def ranghi_di(carte):
    return [carta.rango for carta in carte]


def riempi(mano, ranghi):
    # Le mani che condividono la lista hanno una prova tutta per loro.
    if len(mano.carte) > 0:
        mano.svuota()
    insieme(lambda: tuple(mano.aggiungi_carta(carta) for carta in carte(ranghi)))
    return mano


def mano(ranghi):
    return riempi(Mano(), ranghi)


def con_carte(partecipante, ranghi):
    riempi(partecipante.mano, ranghi)
    return partecipante


def pescate(mazzo, quante):
    """Seme e rango delle prossime carte del mazzo."""

    def pesca(_):
        carta = mazzo.pesca()
        return carta.seme, carta.rango

    return [tuple(coppia) for coppia in in_blocco(pesca, range(quante))]


@per_consegna
def mescola_scambiando_con_tutte():
    """Un mescolamento giusto lo sembra con probabilità sotto 1e-8."""
    tutte = in_blocco(lambda coppia: Carta(*coppia), TUTTE)
    posto = {id(carta): numero for numero, carta in enumerate(tutte)}

    def mescola_e_pesca(_):
        mazzo = Mazzo(list(tutte))
        mazzo.mescola()
        pesca = mazzo.pesca
        return [pesca() for _ in tutte]

    def numero(carta):
        return posto[id(carta)] if id(carta) in posto else TUTTE.index((carta.seme, carta.rango))

    def rimescola():
        return [list(map(numero, ordine)) for ordine in in_blocco(mescola_e_pesca, range(6))]

    return scambia_con_tutti(rimescola, len(tutte))


def somiglianza(primo, secondo):
    """Quante carte sono nello stesso posto in due mazzi, o quante hanno la stessa carta dopo.

    Tra due mazzi ben mescolati ciascun conto arriva a 14 con probabilità sotto 1/14!, cioè
    1,2e-11. Vale anche per mille scambi, che possono dare solo permutazioni pari.
    """
    stesso_posto = sum(a == b for a, b in zip(primo, secondo, strict=True))
    return max(stesso_posto, len(set(pairwise(primo)) & set(pairwise(secondo))))


# ---------- Mazzi preparati ----------
# Pescare dal fondo o distribuire in un altro ordine deve costare la prova che se ne occupa, non
# tutte le altre: per questo il mazzo si prepara nell'ordine in cui lo studente lo userà.


@per_consegna
def _pesca_dal_fondo():
    try:
        return in_blocco(lambda ranghi: Mazzo(carte(ranghi)).pesca().rango, ["2 3"]) == ["3"]
    except Exception:
        return False


@per_consegna
def _posti():
    """In che posto del mazzo vanno le due carte del banco e le due del giocatore."""
    ranghi = ["2", "3", "4", "5"]
    nel_mazzo = ranghi[::-1] if _pesca_dal_fondo() else ranghi

    def distribuisci(_):
        tavolo = TavoloBlackjack()
        tavolo.nuova_partita(Mazzo(carte(nel_mazzo)))
        tavolo.dai_carte()
        mani = tavolo.banco.mano.carte, tavolo.giocatore.mano.carte
        return [sue[i].rango for sue in mani for i in (0, 1)]

    try:
        [date] = in_blocco(distribuisci, [None])
        if sorted(date) == ranghi:
            return [ranghi.index(rango) for rango in date]
    except Exception:
        pass
    return [0, 2, 1, 3]


def _impilate(ranghi):
    return carte(ranghi[::-1] if _pesca_dal_fondo() else ranghi)


def mazzo(ranghi):
    """Un mazzo da cui escono queste carte, in quest'ordine."""
    return Mazzo(_impilate(ranghi.split()))


def carte_per(giocatore, banco):
    """Le carte di un mazzo che dà queste mani: prima due carte a testa, poi le altre."""
    del_giocatore, del_banco = giocatore.split(), banco.split()
    prime = sorted(zip(_posti(), del_banco[:2] + del_giocatore[:2], strict=True))
    ranghi = [rango for _, rango in prime] + del_giocatore[2:] + del_banco[2:] + RISERVA
    return _impilate(ranghi)


def mazzo_per(giocatore, banco):
    return Mazzo(carte_per(giocatore, banco))


# ---------- Tavoli ----------


def nuovo_tavolo(**del_giocatore):
    _posti()
    return (
        TavoloBlackjack(Giocatore("Ada", **del_giocatore)) if del_giocatore else TavoloBlackjack()
    )


def per_ogni_tavolo(casi, controlla):
    """Come per_ogni, per casi che sono tuple di argomenti e usano mazzi preparati."""
    _posti()
    per_ogni(casi, lambda caso: controlla(*caso))


def pronto(giocatore="10 8", banco="10 7", tavolo=None):
    """Un tavolo dopo nuova_partita."""
    if tavolo is None:
        tavolo = nuovo_tavolo()
    tavolo.nuova_partita(mazzo_per(giocatore, banco))
    return tavolo


def distribuito(giocatore, banco, puntata=0, tavolo=None):
    """Un tavolo dopo dai_carte."""
    tavolo = pronto(giocatore, banco, tavolo)
    if puntata:
        tavolo.dai_carte(puntata)
    else:
        tavolo.dai_carte()
    return tavolo


def giocato(giocatore, banco, puntata=0, tavolo=None):
    """Un tavolo dopo che il giocatore ha chiesto le sue carte e, se non ha sballato, è stato."""
    tavolo = distribuito(giocatore, banco, puntata, tavolo)
    for _ in giocatore.split()[2:]:
        tavolo.carta()
    if punti(giocatore.split()) <= 21:
        tavolo.stai()
    return tavolo


def carte_di(partecipante):
    return " ".join(ranghi_di(partecipante.mano.carte))


def stato(tavolo):
    """Tutto ciò che un'azione rifiutata deve lasciare com'è."""
    giocatore = tavolo.giocatore
    return {
        "fase": tavolo.fase,
        "esito": tavolo.esito,
        "puntata": tavolo.puntata,
        "fiches": giocatore.fiches,
        "giocatore": carte_di(giocatore),
        "banco": carte_di(tavolo.banco),
        "mazzo": len(tavolo.mazzo),
    }


def rifiuta(tavolo, *azioni):
    prima = stato(tavolo)
    for azione in azioni:
        with pytest.raises(AzioneNonPermessa):
            getattr(tavolo, azione)()
    assert stato(tavolo) == prima, "Un'azione rifiutata non deve cambiare nulla"


# ---------- Chi risponde al posto del giocatore ----------


def copione(*mosse):
    """Una strategia che fa queste mosse, e poi sta. Ferma chi la chiama all'infinito."""
    da_fare = [*mosse, *["stai"] * 10]

    def strategia(mano, scoperta, azioni):
        assert da_fare, "La strategia ha risposto «stai», ma continui a chiamarla"
        # Una stringa nuova, come quelle di input: chi la confronta con «is» non la riconosce.
        return "".join(list(da_fare.pop(0)))

    return strategia


def tastiera(*risposte):
    """Una funzione da usare al posto di input, e la lista delle risposte che non ha ancora dato."""
    da_dare = list(risposte)

    def chiedi(domanda=""):
        assert domanda is not None, "Passi None a chiedi, al posto della domanda"
        assert da_dare, f"Chiedi ancora, dopo le risposte {list(risposte)}"
        return da_dare.pop(0)

    return chiedi, da_dare
