"""Blackjack: un giocatore contro il banco.

Le regole e i livelli sono nella traccia (README.md). Scrivi un livello alla volta, senza
cambiare i nomi e i parametri che trovi qui. Puoi aggiungere tutti i metodi che ti servono.
"""

import random

STUDENTE = ""  # scrivi qui cognome e nome

SEMI = ("picche", "fiori", "quadri", "cuori")
RANGHI = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
LIMITE = 21  # chi lo supera sballa


# ---------- Livello iniziale: carte e mazzo ----------


class Carta:
    """Una carta da gioco, con gli attributi seme, rango e valore."""

    def __init__(self, seme, rango):
        """Ricorda seme e rango, e calcola il valore.

        L'asso vale 11, le figure 10, le altre carte il loro numero.
        Se il seme non è in SEMI o il rango non è in RANGHI, solleva ValueError.
        """
        raise NotImplementedError

    def __str__(self):
        """Restituisce il nome della carta, per esempio "K di cuori"."""
        raise NotImplementedError

    def __repr__(self):
        """Già scritto: è come appare la carta quando stampi una lista."""
        return f"Carta({self.seme!r}, {self.rango!r})"


class Mazzo:
    """Un mazzo di carte, da cui si pesca dalla cima."""

    def __init__(self, carte=None):
        """Senza argomenti, crea le 52 carte in ordine: seme per seme, dall'asso al re.

        Se riceve una lista di carte (anche vuota) ne tiene una copia: la prima è in cima.
        """
        raise NotImplementedError

    def __len__(self):
        """Restituisce quante carte restano: è ciò che risponde len(mazzo)."""
        raise NotImplementedError

    def mescola(self):
        """Mette in ordine casuale le carte che restano, usando il modulo random."""
        raise NotImplementedError

    def pesca(self):
        """Toglie la carta in cima e la restituisce. Se il mazzo è vuoto, solleva IndexError."""
        raise NotImplementedError


# ---------- Livello base: mano e partecipanti ----------


class Mano:
    """Le carte di un partecipante: sono nell'attributo carte, in ordine di arrivo."""

    def __init__(self):
        """Crea una mano vuota."""
        raise NotImplementedError

    def aggiungi_carta(self, carta):
        """Mette la carta in fondo alla mano."""
        raise NotImplementedError

    def svuota(self):
        """Toglie tutte le carte."""
        raise NotImplementedError

    def punteggio(self):
        """Restituisce i punti della mano, senza modificare né la mano né le carte.

        Ogni asso conta 11, ma scende a 1 se altrimenti la mano supera 21.
        """
        raise NotImplementedError

    def sballata(self):
        """Restituisce True se il punteggio supera 21, altrimenti False."""
        raise NotImplementedError

    def e_blackjack(self):
        """Restituisce True se la mano fa 21 con due sole carte, altrimenti False."""
        raise NotImplementedError


class Partecipante:
    """Ciò che il giocatore e il banco hanno in comune: gli attributi nome e mano."""

    def __init__(self, nome):
        """Ricorda il nome e crea una Mano vuota, tutta sua."""
        raise NotImplementedError

    def vuole_carta(self):
        """Già scritto, lascialo così: ogni sottoclasse lo ridefinisce a modo suo."""
        raise NotImplementedError("vuole_carta va ridefinito nella sottoclasse")

    def gioca_turno(self, mazzo):
        """Pesca dal mazzo e aggiunge alla mano una carta alla volta, finché ne vuole."""
        raise NotImplementedError


class Giocatore(Partecipante):
    """Chi sfida il banco. In più ha gli attributi fiches e soglia."""

    def __init__(self, nome="Giocatore", fiches=100, soglia=17):
        """Fa preparare nome e mano a Partecipante, poi ricorda fiches e soglia."""
        raise NotImplementedError

    def vuole_carta(self):
        """Restituisce True se il punteggio è sotto la soglia. Da 21 in su, sempre False."""
        raise NotImplementedError

    def punta(self, importo):
        """(Livello avanzato) Toglie l'importo dalle fiches.

        Se l'importo è negativo o supera le fiches, solleva ValueError e non cambia nulla.
        """
        raise NotImplementedError


class Banco(Partecipante):
    """Il banco non sceglie: segue una regola fissa."""

    def __init__(self):
        """Crea un partecipante di nome "Banco"."""
        raise NotImplementedError

    def vuole_carta(self):
        """Restituisce True fino a 16 punti, False da 17 in su."""
        raise NotImplementedError


# ---------- Livello intermedio: il tavolo ----------


class AzioneNonPermessa(Exception):
    """Già scritta: il tavolo la solleva, senza cambiare nulla, se un'azione non si può fare."""


class TavoloBlackjack:
    """Fa rispettare le regole di una partita.

    Attributi: giocatore, banco, mazzo, puntata,
    fase ("inizio", "pronta", "turno" o "finita"),
    esito ("vittoria", "sconfitta" o "pareggio" per il giocatore; None finché non si sa).
    """

    def __init__(self, giocatore=None):
        """Fa sedere il giocatore (se manca, ne crea uno) davanti a un nuovo Banco.

        Il mazzo è completo, la puntata è 0, la fase è "inizio" e l'esito è None.
        """
        raise NotImplementedError

    def nuova_partita(self, mazzo=None):
        """Svuota le mani, azzera puntata ed esito e passa alla fase "pronta".

        Se riceve un mazzo usa proprio quello, senza mescolarlo; altrimenti ne crea uno
        completo e lo mescola. È permessa nelle fasi "inizio" e "finita".
        """
        raise NotImplementedError

    def dai_carte(self, puntata=0):
        """Dà quattro carte (banco, giocatore, banco, giocatore) e passa alla fase "turno".

        È permessa nella fase "pronta". La puntata serve solo al livello avanzato: se non è 0,
        prima di dare le carte il giocatore la punta e il tavolo la ricorda.
        """
        raise NotImplementedError

    def carte_visibili(self):
        """Restituisce la lista delle carte del banco che il giocatore può vedere.

        Nella fase "turno" la prima è coperta; nelle altre fasi si vedono tutte.
        """
        raise NotImplementedError

    def punteggio_visibile(self):
        """Restituisce il punteggio del banco, contando solo le carte visibili."""
        raise NotImplementedError

    def carta(self):
        """Dà una carta al giocatore. Se sballa, la partita finisce e il banco non gioca.

        È permessa nella fase "turno", se il giocatore ha meno di 21.
        """
        raise NotImplementedError

    def stai(self):
        """Fa giocare il banco, decide l'esito e passa alla fase "finita".

        È permessa nella fase "turno".
        """
        raise NotImplementedError

    def gioca_partita(self, mazzo=None):
        """Gioca una nuova partita intera, senza puntata, e ne restituisce l'esito.

        Il giocatore chiede carta finché vuole_carta() dice di sì; poi, se non ha sballato, sta.
        Il parametro mazzo funziona come in nuova_partita.
        """
        raise NotImplementedError

    # ---------- Livello avanzato: puntate e strategie ----------

    def azioni(self):
        """Restituisce la lista dei nomi delle azioni permesse in questo momento.

        I nomi sono "nuova_partita", "dai_carte", "carta", "stai" e "raddoppia".
        """
        raise NotImplementedError

    def raddoppia(self):
        """Raddoppia la puntata, dà una sola carta al giocatore e chiude il suo turno.

        È permessa nella fase "turno", se il giocatore ha due carte, meno di 21 e le fiches
        per puntare altrettanto.
        """
        raise NotImplementedError

    def gioca_con(self, strategia, puntata=0, mazzo=None):
        """Gioca una nuova partita intera seguendo una strategia, e ne restituisce l'esito.

        Finché dura il turno chiama strategia(mano, scoperta, azioni) ed esegue la risposta.
        Se la risposta non è tra le azioni permesse, solleva AzioneNonPermessa.
        """
        raise NotImplementedError


# Una strategia è una funzione: riceve la Mano del giocatore, la Carta scoperta del banco e la
# lista delle azioni permesse, e restituisce una di quelle azioni.


def come_il_banco(mano, scoperta, azioni):
    """La strategia che imita il banco: "carta" fino a 16, "stai" da 17 in su."""
    raise NotImplementedError


def esperta(mano, scoperta, azioni):
    """La strategia che guarda la carta del banco. Vale la prima regola che si può applicare.

    1. Con 10 o 11: "raddoppia", se è permesso e la scoperta vale meno della mano.
    2. Fino a 11: "carta".
    3. Da 12 a 16: "carta", se la scoperta vale 7 o più.
    4. Altrimenti: "stai".
    """
    raise NotImplementedError


def da_tastiera(mano, scoperta, azioni, chiedi=input):
    """La strategia in cui decidi tu: legge la risposta con chiedi(domanda).

    La risposta è l'iniziale di un'azione permessa (c, s oppure r), maiuscola o minuscola,
    anche con spazi intorno. A ogni altra risposta ripete la domanda.
    """
    raise NotImplementedError


def simula(strategia, partite, mazzi=None):
    """Gioca tante partite puntando 1 fiche, e restituisce il guadagno medio per partita.

    Le fiches devono bastare sempre, anche per raddoppiare. Se riceve la lista mazzi, usa un
    mazzo della lista per ogni partita, in ordine; altrimenti ogni volta uno nuovo, mescolato.
    """
    raise NotImplementedError
