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
        ### BEGIN SOLUTION
        if seme not in SEMI or rango not in RANGHI:
            raise ValueError(f"La carta {rango} di {seme} non esiste")
        self.seme = seme
        self.rango = rango
        if rango == "A":
            self.valore = 11
        elif rango in ("J", "Q", "K"):
            self.valore = 10
        else:
            self.valore = int(rango)
        ### END SOLUTION

    def __str__(self):
        """Restituisce il nome della carta, per esempio "K di cuori"."""
        ### BEGIN SOLUTION
        return f"{self.rango} di {self.seme}"
        ### END SOLUTION

    def __repr__(self):
        """Già scritto: è come appare la carta quando stampi una lista."""
        return f"Carta({self.seme!r}, {self.rango!r})"


class Mazzo:
    """Un mazzo di carte, da cui si pesca dalla cima."""

    def __init__(self, carte=None):
        """Senza argomenti, crea le 52 carte in ordine: seme per seme, dall'asso al re.

        Se riceve una lista di carte (anche vuota) ne tiene una copia: la prima è in cima.
        """
        ### BEGIN SOLUTION
        if carte is None:
            carte = [Carta(seme, rango) for seme in SEMI for rango in RANGHI]
        self._carte = list(carte)
        ### END SOLUTION

    def __len__(self):
        """Restituisce quante carte restano: è ciò che risponde len(mazzo)."""
        ### BEGIN SOLUTION
        return len(self._carte)
        ### END SOLUTION

    def mescola(self):
        """Mette in ordine casuale le carte che restano, usando il modulo random."""
        ### BEGIN SOLUTION
        random.shuffle(self._carte)
        ### END SOLUTION

    def pesca(self):
        """Toglie la carta in cima e la restituisce. Se il mazzo è vuoto, solleva IndexError."""
        ### BEGIN SOLUTION
        if not self._carte:
            raise IndexError("Il mazzo è vuoto")
        return self._carte.pop(0)
        ### END SOLUTION


# ---------- Livello base: mano e partecipanti ----------


class Mano:
    """Le carte di un partecipante: sono nell'attributo carte, in ordine di arrivo."""

    def __init__(self):
        """Crea una mano vuota."""
        ### BEGIN SOLUTION
        self.carte = []
        ### END SOLUTION

    def aggiungi_carta(self, carta):
        """Mette la carta in fondo alla mano."""
        ### BEGIN SOLUTION
        self.carte.append(carta)
        ### END SOLUTION

    def svuota(self):
        """Toglie tutte le carte."""
        ### BEGIN SOLUTION
        self.carte.clear()
        ### END SOLUTION

    def punteggio(self):
        """Restituisce i punti della mano, senza modificare né la mano né le carte.

        Ogni asso conta 11, ma scende a 1 se altrimenti la mano supera 21.
        """
        ### BEGIN SOLUTION
        totale = 0
        assi = 0
        for carta in self.carte:
            totale += carta.valore
            if carta.rango == "A":
                assi += 1
        while totale > LIMITE and assi > 0:
            totale -= 10  # un asso scende da 11 a 1
            assi -= 1
        return totale
        ### END SOLUTION

    def sballata(self):
        """Restituisce True se il punteggio supera 21, altrimenti False."""
        ### BEGIN SOLUTION
        return self.punteggio() > LIMITE
        ### END SOLUTION

    def e_blackjack(self):
        """Restituisce True se la mano fa 21 con due sole carte, altrimenti False."""
        ### BEGIN SOLUTION
        return len(self.carte) == 2 and self.punteggio() == LIMITE
        ### END SOLUTION


class Partecipante:
    """Ciò che il giocatore e il banco hanno in comune: gli attributi nome e mano."""

    def __init__(self, nome):
        """Ricorda il nome e crea una Mano vuota, tutta sua."""
        ### BEGIN SOLUTION
        self.nome = nome
        self.mano = Mano()
        ### END SOLUTION

    def vuole_carta(self):
        """Già scritto, lascialo così: ogni sottoclasse lo ridefinisce a modo suo."""
        raise NotImplementedError("vuole_carta va ridefinito nella sottoclasse")

    def gioca_turno(self, mazzo):
        """Pesca dal mazzo e aggiunge alla mano una carta alla volta, finché ne vuole."""
        ### BEGIN SOLUTION
        while self.vuole_carta():
            self.mano.aggiungi_carta(mazzo.pesca())
        ### END SOLUTION


class Giocatore(Partecipante):
    """Chi sfida il banco. In più ha gli attributi fiches e soglia."""

    def __init__(self, nome="Giocatore", fiches=100, soglia=17):
        """Fa preparare nome e mano a Partecipante, poi ricorda fiches e soglia."""
        ### BEGIN SOLUTION
        super().__init__(nome)
        self.fiches = fiches
        self.soglia = soglia
        ### END SOLUTION

    def vuole_carta(self):
        """Restituisce True se il punteggio è sotto la soglia. Da 21 in su, sempre False."""
        ### BEGIN SOLUTION
        return self.mano.punteggio() < min(self.soglia, LIMITE)
        ### END SOLUTION

    def punta(self, importo):
        """(Livello avanzato) Toglie l'importo dalle fiches.

        Se l'importo è negativo o supera le fiches, solleva ValueError e non cambia nulla.
        """
        ### BEGIN SOLUTION
        if importo < 0 or importo > self.fiches:
            raise ValueError(f"Puoi puntare da 0 a {self.fiches} fiches")
        self.fiches -= importo
        ### END SOLUTION


class Banco(Partecipante):
    """Il banco non sceglie: segue una regola fissa."""

    def __init__(self):
        """Crea un partecipante di nome "Banco"."""
        ### BEGIN SOLUTION
        super().__init__("Banco")
        ### END SOLUTION

    def vuole_carta(self):
        """Restituisce True fino a 16 punti, False da 17 in su."""
        ### BEGIN SOLUTION
        return self.mano.punteggio() <= 16
        ### END SOLUTION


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
        ### BEGIN SOLUTION
        if giocatore is None:
            giocatore = Giocatore()
        self.giocatore = giocatore
        self.banco = Banco()
        self.mazzo = Mazzo()
        self.puntata = 0
        self.fase = "inizio"
        self.esito = None
        ### END SOLUTION

    def nuova_partita(self, mazzo=None):
        """Svuota le mani, azzera puntata ed esito e passa alla fase "pronta".

        Se riceve un mazzo usa proprio quello, senza mescolarlo; altrimenti ne crea uno
        completo e lo mescola. È permessa nelle fasi "inizio" e "finita".
        """
        ### BEGIN SOLUTION
        self._controlla("nuova_partita")
        if mazzo is None:
            mazzo = Mazzo()
            mazzo.mescola()
        self.mazzo = mazzo
        self.giocatore.mano.svuota()
        self.banco.mano.svuota()
        self.puntata = 0
        self.esito = None
        self.fase = "pronta"
        ### END SOLUTION

    def dai_carte(self, puntata=0):
        """Dà quattro carte (banco, giocatore, banco, giocatore) e passa alla fase "turno".

        È permessa nella fase "pronta". La puntata serve solo al livello avanzato: se non è 0,
        prima di dare le carte il giocatore la punta e il tavolo la ricorda.
        """
        ### BEGIN SOLUTION
        self._controlla("dai_carte")
        if puntata != 0:
            self.giocatore.punta(puntata)
            self.puntata = puntata
        for _ in range(2):
            self.banco.mano.aggiungi_carta(self.mazzo.pesca())
            self.giocatore.mano.aggiungi_carta(self.mazzo.pesca())
        self.fase = "turno"
        ### END SOLUTION

    def carte_visibili(self):
        """Restituisce la lista delle carte del banco che il giocatore può vedere.

        Nella fase "turno" la prima è coperta; nelle altre fasi si vedono tutte.
        """
        ### BEGIN SOLUTION
        if self.fase == "turno":
            return self.banco.mano.carte[1:]
        return list(self.banco.mano.carte)
        ### END SOLUTION

    def punteggio_visibile(self):
        """Restituisce il punteggio del banco, contando solo le carte visibili."""
        ### BEGIN SOLUTION
        visibili = Mano()
        for carta in self.carte_visibili():
            visibili.aggiungi_carta(carta)
        return visibili.punteggio()
        ### END SOLUTION

    def carta(self):
        """Dà una carta al giocatore. Se sballa, la partita finisce e il banco non gioca.

        È permessa nella fase "turno", se il giocatore ha meno di 21.
        """
        ### BEGIN SOLUTION
        self._controlla("carta")
        self.giocatore.mano.aggiungi_carta(self.mazzo.pesca())
        if self.giocatore.mano.sballata():
            self._concludi()
        ### END SOLUTION

    def stai(self):
        """Fa giocare il banco, decide l'esito e passa alla fase "finita".

        È permessa nella fase "turno".
        """
        ### BEGIN SOLUTION
        self._controlla("stai")
        self.banco.gioca_turno(self.mazzo)
        self._concludi()
        ### END SOLUTION

    def gioca_partita(self, mazzo=None):
        """Gioca una nuova partita intera, senza puntata, e ne restituisce l'esito.

        Il giocatore chiede carta finché vuole_carta() dice di sì; poi, se non ha sballato, sta.
        Il parametro mazzo funziona come in nuova_partita.
        """
        ### BEGIN SOLUTION
        self.nuova_partita(mazzo)
        self.dai_carte()
        while self.giocatore.vuole_carta():
            self.carta()
        if self.fase == "turno":
            self.stai()
        return self.esito
        ### END SOLUTION

    ### BEGIN SOLUTION
    def _azioni_semplici(self):
        """Le azioni permesse in questo momento, senza contare il raddoppio."""
        if self.fase == "pronta":
            return ["dai_carte"]
        if self.fase != "turno":
            return ["nuova_partita"]
        if self.giocatore.mano.punteggio() < LIMITE:
            return ["carta", "stai"]
        return ["stai"]

    def _controlla(self, azione):
        if azione not in self._azioni_semplici():
            raise AzioneNonPermessa(f"Ora non puoi scegliere {azione}")

    def _decidi_esito(self):
        if self.giocatore.mano.sballata():
            return "sconfitta"
        punti_giocatore = self.giocatore.mano.punteggio()
        punti_banco = self.banco.mano.punteggio()
        if self.banco.mano.sballata() or punti_giocatore > punti_banco:
            return "vittoria"
        if punti_giocatore == punti_banco:
            return "pareggio"
        return "sconfitta"

    def _paga(self):
        if self.esito == "vittoria":
            self.giocatore.fiches += 2 * self.puntata
        elif self.esito == "pareggio":
            self.giocatore.fiches += self.puntata

    def _concludi(self):
        self.esito = self._decidi_esito()
        self._paga()
        self.fase = "finita"

    ### END SOLUTION

    # ---------- Livello avanzato: puntate e strategie ----------

    def azioni(self):
        """Restituisce la lista dei nomi delle azioni permesse in questo momento.

        I nomi sono "nuova_partita", "dai_carte", "carta", "stai" e "raddoppia".
        """
        ### BEGIN SOLUTION
        permesse = self._azioni_semplici()
        due_carte = len(self.giocatore.mano.carte) == 2
        if "carta" in permesse and due_carte and self.giocatore.fiches >= self.puntata:
            permesse.append("raddoppia")
        return permesse
        ### END SOLUTION

    def raddoppia(self):
        """Raddoppia la puntata, dà una sola carta al giocatore e chiude il suo turno.

        È permessa nella fase "turno", se il giocatore ha due carte, meno di 21 e le fiches
        per puntare altrettanto.
        """
        ### BEGIN SOLUTION
        if "raddoppia" not in self.azioni():
            raise AzioneNonPermessa("Ora non puoi raddoppiare")
        self.giocatore.punta(self.puntata)
        self.puntata *= 2
        self.carta()
        if not self.giocatore.mano.sballata():
            self.stai()
        ### END SOLUTION

    def gioca_con(self, strategia, puntata=0, mazzo=None):
        """Gioca una nuova partita intera seguendo una strategia, e ne restituisce l'esito.

        Finché dura il turno chiama strategia(mano, scoperta, azioni) ed esegue la risposta.
        Se la risposta non è tra le azioni permesse, solleva AzioneNonPermessa.
        """
        ### BEGIN SOLUTION
        self.nuova_partita(mazzo)
        self.dai_carte(puntata)
        while self.fase == "turno":
            scoperta = self.carte_visibili()[0]
            scelta = strategia(self.giocatore.mano, scoperta, self.azioni())
            if scelta == "carta":
                self.carta()
            elif scelta == "stai":
                self.stai()
            elif scelta == "raddoppia":
                self.raddoppia()
            else:
                raise AzioneNonPermessa(f"Ora non puoi scegliere {scelta}")
        return self.esito
        ### END SOLUTION


# Una strategia è una funzione: riceve la Mano del giocatore, la Carta scoperta del banco e la
# lista delle azioni permesse, e restituisce una di quelle azioni.


def come_il_banco(mano, scoperta, azioni):
    """La strategia che imita il banco: "carta" fino a 16, "stai" da 17 in su."""
    ### BEGIN SOLUTION
    if mano.punteggio() <= 16:
        return "carta"
    return "stai"
    ### END SOLUTION


def esperta(mano, scoperta, azioni):
    """La strategia che guarda la carta del banco. Vale la prima regola che si può applicare.

    1. Con 10 o 11: "raddoppia", se è permesso e la scoperta vale meno della mano.
    2. Fino a 11: "carta".
    3. Da 12 a 16: "carta", se la scoperta vale 7 o più.
    4. Altrimenti: "stai".
    """
    ### BEGIN SOLUTION
    punti = mano.punteggio()
    if punti in (10, 11) and "raddoppia" in azioni and scoperta.valore < punti:
        return "raddoppia"
    if punti <= 11 or (punti <= 16 and scoperta.valore >= 7):
        return "carta"
    return "stai"
    ### END SOLUTION


def da_tastiera(mano, scoperta, azioni, chiedi=input):
    """La strategia in cui decidi tu: legge la risposta con chiedi(domanda).

    La risposta è l'iniziale di un'azione permessa (c, s oppure r), maiuscola o minuscola,
    anche con spazi intorno. A ogni altra risposta ripete la domanda.
    """
    ### BEGIN SOLUTION
    domanda = f"Hai {mano.punteggio()}, il banco mostra {scoperta}. {' / '.join(azioni)}? "
    while True:
        risposta = chiedi(domanda).strip().lower()
        for azione in azioni:
            if risposta == azione[0]:
                return azione
    ### END SOLUTION


def simula(strategia, partite, mazzi=None):
    """Gioca tante partite puntando 1 fiche, e restituisce il guadagno medio per partita.

    Le fiches devono bastare sempre, anche per raddoppiare. Se riceve la lista mazzi, usa un
    mazzo della lista per ogni partita, in ordine; altrimenti ogni volta uno nuovo, mescolato.
    """
    ### BEGIN SOLUTION
    fiches_iniziali = 2 * partite  # in una partita se ne perdono al massimo due
    giocatore = Giocatore(fiches=fiches_iniziali)
    tavolo = TavoloBlackjack(giocatore)
    for numero in range(partite):
        mazzo = None if mazzi is None else mazzi[numero]
        tavolo.gioca_con(strategia, 1, mazzo)
    return (giocatore.fiches - fiches_iniziali) / partite
    ### END SOLUTION
