"""La scopa: dalle carte alla partita a 11 punti. La traccia è in README.md."""

import random
from dataclasses import dataclass
from itertools import combinations

STUDENTE = ""  # scrivi qui cognome e nome

SEMI = ("picche", "fiori", "quadri", "cuori")
DENARI = "quadri"
LETTERE = {1: "A", 8: "J", 9: "Q", 10: "K"}
PUNTI_PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}
RE = 10  # il valore del K
TRAGUARDO = 11  # i punti che servono per vincere la partita


@dataclass(frozen=True)
class Regole:
    """Già scritta: i quattro casi in cui le due varianti della scopa sono diverse."""

    presa_minima: bool  # bisogna prendere meno carte possibile
    scopa_finale: bool  # la scopa vale anche all'ultima giocata della smazzata
    primiera_incompleta: bool  # si può vincere la primiera anche se manca un seme
    tre_re_ammessi: bool  # si gioca anche con tre o quattro re sul piatto iniziale


REGOLE_C64 = Regole(
    presa_minima=True, scopa_finale=True, primiera_incompleta=True, tre_re_ammessi=True
)
REGOLE_TRADIZIONALI = Regole(
    presa_minima=False, scopa_finale=False, primiera_incompleta=False, tre_re_ammessi=False
)


@dataclass
class Vista:
    """Già scritta: quello che vede il giocatore di turno, e niente di più."""

    mano: list  # le carte che ha in mano
    piatto: list  # le carte sul piatto
    mie_prese: list  # le carte che ha già preso
    sue_prese: list  # le carte che ha già preso l'avversario
    mosse: list  # le coppie (carta, presa) tra cui può scegliere
    regole: Regole = REGOLE_C64


# ---------- Livello iniziale ----------


class Carta:
    """Una carta: un seme e un valore da 1 a 10 (A = 1, J = 8, Q = 9, K = 10)."""

    def __init__(self, seme, valore):
        """Crea gli attributi seme e valore. Solleva ValueError se la carta non esiste."""
        raise NotImplementedError

    def __str__(self):
        """Restituisce il nome della carta, come "7 di quadri" o "K di cuori"."""
        raise NotImplementedError

    def __eq__(self, altra):
        """Dice se altra è una Carta con lo stesso seme e lo stesso valore."""
        raise NotImplementedError

    def __hash__(self):
        """Già scritto: permette di mettere le carte in un set."""
        return hash((self.seme, self.valore))

    def __repr__(self):
        """Già scritto: mostra la carta quando stampi una lista."""
        return f"Carta({self.seme!r}, {self.valore!r})"


class Mazzo:
    """Un mazzo di carte coperte, da cui si pesca una carta alla volta."""

    def __init__(self, carte=None):
        """Crea un mazzo con una copia della lista carte: la prima è quella in cima.

        Senza la lista, crea il mazzo completo di 40 carte, non mescolato.
        """
        raise NotImplementedError

    def __len__(self):
        """Restituisce quante carte restano nel mazzo."""
        raise NotImplementedError

    def mescola(self):
        """Mette in ordine casuale le carte che restano."""
        raise NotImplementedError

    def pesca(self):
        """Toglie la carta in cima e la restituisce. Solleva IndexError se il mazzo è vuoto."""
        raise NotImplementedError


class Mano:
    """Le carte che un giocatore tiene in mano."""

    def __init__(self):
        """Crea l'attributo carte: una lista vuota."""
        raise NotImplementedError

    def __len__(self):
        """Restituisce quante carte ci sono nella mano."""
        raise NotImplementedError

    def aggiungi_carta(self, carta):
        """Mette la carta in fondo alla mano."""
        raise NotImplementedError

    def togli_carta(self, carta):
        """Toglie la carta dalla mano. Solleva ValueError se non c'è."""
        raise NotImplementedError


# ---------- Livello base ----------


def prese_possibili(carta, piatto, regole=REGOLE_C64):
    """Restituisce la lista delle prese permesse: ogni presa è una lista di carte del piatto.

    Tra i gruppi che hanno per somma il valore della carta, valgono solo quelli con meno carte.
    Se la carta non prende niente, la lista è vuota. Il piatto non cambia.
    Al livello avanzato: se regole.presa_minima è falso, valgono le prese_tradizionali.
    """
    raise NotImplementedError


def primiera(carte):
    """Somma i PUNTI_PRIMIERA della carta migliore di ogni seme. Un seme che manca vale 0."""
    raise NotImplementedError


# ---------- Livello intermedio ----------


def conta_punti(prese, scope, regole=REGOLE_C64):
    """Conta i punti di una smazzata, voce per voce.

    prese sono le due liste di carte prese, scope i due numeri di scope fatte.
    Restituisce un dizionario con le chiavi "carte", "denari", "settebello", "primiera" e
    "scope": ogni valore è la coppia (punti del primo giocatore, punti del secondo).
    Al livello avanzato: se regole.primiera_incompleta è falso, chi non ha tutti i semi
    non può vincere la primiera.
    """
    raise NotImplementedError


class Smazzata:
    """Si gioca finché le carte finiscono. Il primo giocatore è lo 0, il secondo è l'1."""

    def __init__(self, mazzo, regole=REGOLE_C64):
        """Dà le carte senza mescolare: quattro al piatto, tre al primo, tre al secondo.

        Crea gli attributi mazzo, regole, piatto (una lista di carte), mani (due Mano),
        prese (due liste di carte), scope (due numeri) e turno (0 oppure 1).
        """
        raise NotImplementedError

    @property
    def finita(self):
        """Dice se il mazzo e le due mani sono vuoti. Si legge senza parentesi."""
        raise NotImplementedError

    def mosse(self):
        """Restituisce la lista delle coppie (carta, presa) permesse al giocatore di turno.

        Una carta che non prende niente si scarta: la sua presa è la lista vuota.
        """
        raise NotImplementedError

    def gioca(self, carta, presa):
        """Fa la mossa del giocatore di turno, poi passa il turno.

        Se la mossa non è permessa solleva ValueError, senza cambiare niente.
        Quando le mani sono vuote dà altre carte; se sono finite anche quelle del mazzo,
        il piatto va a chi ha preso per ultimo.
        Al livello avanzato: se regole.scopa_finale è falso, l'ultima giocata non fa scopa.
        """
        raise NotImplementedError

    def punti(self):
        """A smazzata finita, restituisce la coppia (punti del primo, punti del secondo)."""
        raise NotImplementedError

    def vista(self):
        """Livello avanzato: restituisce la Vista del giocatore di turno, fatta di liste nuove."""
        raise NotImplementedError


# ---------- Livello avanzato ----------


def prese_tradizionali(carta, piatto):
    """Restituisce le prese permesse dalle regole tradizionali. Serve a prese_possibili.

    Se sul piatto ci sono carte dello stesso valore se ne prende una; se no, qualunque somma.
    """
    raise NotImplementedError


def ha_tutti_i_semi(carte):
    """Dice se tra le carte ce n'è almeno una per ogni seme. Serve a conta_punti."""
    raise NotImplementedError


class Partita:
    """Più smazzate tra i giocatori 0 e 1, che fanno a turno il primo giocatore."""

    def __init__(self, regole=REGOLE_C64, primo=0, smazzata_singola=False):
        """Crea gli attributi regole, primo (chi apre la smazzata) e totali (due numeri)."""
        raise NotImplementedError

    @property
    def finita(self):
        """Dice se qualcuno ha almeno 11 punti ed è in vantaggio.

        Una partita a smazzata singola, invece, finisce appena si registrano i punti.
        """
        raise NotImplementedError

    @property
    def vincitore(self):
        """È 0 oppure 1; è None se la partita non è finita o è finita in parità."""
        raise NotImplementedError

    def nuova_smazzata(self, mazzo=None):
        """Restituisce una Smazzata con quel mazzo, o con un mazzo nuovo e mescolato.

        Se regole.tre_re_ammessi è falso, finché sul piatto ci sono tre o quattro re la rifà
        con un mazzo nuovo e mescolato. Solleva ValueError se la partita è finita.
        """
        raise NotImplementedError

    def registra(self, punti):
        """Aggiunge ai totali i punti di una smazzata, poi cambia il primo giocatore.

        punti è la coppia (punti di chi ha aperto la smazzata, punti dell'altro).
        Solleva ValueError se la partita è finita.
        """
        raise NotImplementedError

    def gioca_partita(self, strategie):
        """Gioca finché la partita è finita e restituisce il vincitore.

        strategie sono due funzioni come scegli: una per il giocatore 0 e una per l'1.
        """
        raise NotImplementedError


def scegli(vista):
    """La tua strategia: restituisce una delle vista.mosse. Deve battere chi gioca a caso."""
    raise NotImplementedError
