# ruff: noqa: B007, E711, E712, RUF005, SIM102, SIM103, SIM114
"""Stile principiante: cicli con gli indici, catene di if, codice ripetuto, mille scambi."""

import random

STUDENTE = ""  # scrivi qui cognome e nome

SEMI = ("picche", "fiori", "quadri", "cuori")
RANGHI = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Carta:
    def __init__(self, seme, rango):
        trovato = False
        for i in range(len(SEMI)):
            if SEMI[i] == seme:
                trovato = True
        if trovato == False:
            raise ValueError
        self.seme = seme
        self.rango = rango
        if rango == "A":
            self.valore = 11
        elif rango == "J" or rango == "Q" or rango == "K":
            self.valore = 10
        elif rango in RANGHI:
            self.valore = int(rango)
        else:
            raise ValueError

    def __str__(self):
        return self.rango + " di " + self.seme

    def __repr__(self):
        return f"Carta({self.seme!r}, {self.rango!r})"


class Mazzo:
    def __init__(self, carte=None):
        self.mazzo = []
        if carte == None:
            for i in range(4):
                for j in range(13):
                    self.mazzo.append(Carta(SEMI[i], RANGHI[j]))
        else:
            for i in range(len(carte)):
                self.mazzo.append(carte[i])

    def __len__(self):
        return len(self.mazzo)

    def mescola(self):
        if len(self.mazzo) == 0:
            return
        for i in range(1000):
            a = random.randint(0, len(self.mazzo) - 1)
            b = random.randint(0, len(self.mazzo) - 1)
            temp = self.mazzo[a]
            self.mazzo[a] = self.mazzo[b]
            self.mazzo[b] = temp

    def pesca(self):
        c = self.mazzo[0]
        nuovo = []
        for i in range(1, len(self.mazzo)):
            nuovo.append(self.mazzo[i])
        self.mazzo = nuovo
        return c


class Mano:
    def __init__(self):
        self.carte = []

    def aggiungi_carta(self, carta):
        self.carte = self.carte + [carta]

    def svuota(self):
        self.carte = []

    def punteggio(self):
        # provo tutti i modi di contare gli assi e tengo il migliore
        totali = [0]
        for i in range(len(self.carte)):
            nuovi = []
            for j in range(len(totali)):
                nuovi.append(totali[j] + self.carte[i].valore)
                if self.carte[i].rango == "A":
                    nuovi.append(totali[j] + 1)
            totali = nuovi
        migliore = min(totali)
        for i in range(len(totali)):
            if totali[i] > migliore and totali[i] <= 21:
                migliore = totali[i]
        return migliore

    def sballata(self):
        if self.punteggio() > 21:
            return True
        else:
            return False

    def e_blackjack(self):
        if len(self.carte) == 2:
            if self.punteggio() == 21:
                return True
        return False


class Partecipante:
    def __init__(self, nome):
        self.nome = nome
        self.mano = Mano()

    def vuole_carta(self):
        raise NotImplementedError("vuole_carta va ridefinito nella sottoclasse")

    def gioca_turno(self, mazzo):
        while True:
            if self.vuole_carta() == False:
                break
            c = mazzo.pesca()
            self.mano.aggiungi_carta(c)


class Giocatore(Partecipante):
    def __init__(self, nome="Giocatore", fiches=100, soglia=17):
        Partecipante.__init__(self, nome)
        self.fiches = fiches
        self.soglia = soglia

    def vuole_carta(self):
        if self.mano.punteggio() >= 21:
            return False
        elif self.mano.punteggio() < self.soglia:
            return True
        else:
            return False

    def punta(self, importo):
        if importo < 0:
            raise ValueError
        if importo > self.fiches:
            raise ValueError
        self.fiches = self.fiches - importo


class Banco(Partecipante):
    def __init__(self):
        Partecipante.__init__(self, "Banco")

    def vuole_carta(self):
        if self.mano.punteggio() <= 16:
            return True
        else:
            return False


class AzioneNonPermessa(Exception):
    """Già scritta: il tavolo la solleva, senza cambiare nulla, se un'azione non si può fare."""


class TavoloBlackjack:
    def __init__(self, giocatore=None):
        if giocatore == None:
            self.giocatore = Giocatore()
        else:
            self.giocatore = giocatore
        self.banco = Banco()
        self.mazzo = Mazzo()
        self.fase = "inizio"
        self.esito = None
        self.puntata = 0

    def nuova_partita(self, mazzo=None):
        if self.fase == "pronta" or self.fase == "turno":
            raise AzioneNonPermessa
        self.giocatore.mano = Mano()
        self.banco.mano = Mano()
        self.puntata = 0
        self.esito = None
        if mazzo == None:
            self.mazzo = Mazzo()
            self.mazzo.mescola()
        else:
            self.mazzo = mazzo
        self.fase = "pronta"

    def dai_carte(self, puntata=0):
        if self.fase != "pronta":
            raise AzioneNonPermessa
        if puntata != 0:
            self.giocatore.punta(puntata)
            self.puntata = puntata
        c1 = self.mazzo.pesca()
        c2 = self.mazzo.pesca()
        c3 = self.mazzo.pesca()
        c4 = self.mazzo.pesca()
        self.banco.mano.carte = [c1, c3]
        self.giocatore.mano.carte = [c2, c4]
        self.fase = "turno"

    def carte_visibili(self):
        if self.fase == "turno":
            return [self.banco.mano.carte[1]]
        else:
            return self.banco.mano.carte

    def punteggio_visibile(self):
        if self.fase == "turno":
            return self.banco.mano.carte[1].valore
        else:
            return self.banco.mano.punteggio()

    def carta(self):
        if self.fase != "turno":
            raise AzioneNonPermessa
        if self.giocatore.mano.punteggio() >= 21:
            raise AzioneNonPermessa
        self.giocatore.mano.aggiungi_carta(self.mazzo.pesca())
        if self.giocatore.mano.punteggio() > 21:
            self.esito = "sconfitta"
            self.fase = "finita"

    def stai(self):
        if self.fase != "turno":
            raise AzioneNonPermessa
        while self.banco.mano.punteggio() < 17:
            self.banco.mano.aggiungi_carta(self.mazzo.pesca())
        if self.banco.mano.punteggio() > 21:
            self.esito = "vittoria"
            self.giocatore.fiches = self.giocatore.fiches + self.puntata * 2
        elif self.giocatore.mano.punteggio() > self.banco.mano.punteggio():
            self.esito = "vittoria"
            self.giocatore.fiches = self.giocatore.fiches + self.puntata * 2
        elif self.giocatore.mano.punteggio() == self.banco.mano.punteggio():
            self.esito = "pareggio"
            self.giocatore.fiches = self.giocatore.fiches + self.puntata
        else:
            self.esito = "sconfitta"
        self.fase = "finita"

    def gioca_partita(self, mazzo=None):
        self.nuova_partita(mazzo)
        self.dai_carte()
        while self.giocatore.vuole_carta() == True:
            self.carta()
        if self.fase == "turno":
            self.stai()
        return self.esito

    def azioni(self):
        if self.fase == "inizio":
            return ["nuova_partita"]
        elif self.fase == "finita":
            return ["nuova_partita"]
        elif self.fase == "pronta":
            return ["dai_carte"]
        elif self.giocatore.mano.punteggio() == 21:
            return ["stai"]
        elif len(self.giocatore.mano.carte) == 2 and self.giocatore.fiches >= self.puntata:
            return ["carta", "stai", "raddoppia"]
        else:
            return ["carta", "stai"]

    def raddoppia(self):
        if len(self.azioni()) != 3:
            raise AzioneNonPermessa
        self.giocatore.fiches = self.giocatore.fiches - self.puntata
        self.puntata = self.puntata * 2
        self.carta()
        if self.fase == "turno":
            self.stai()

    def gioca_con(self, strategia, puntata=0, mazzo=None):
        self.nuova_partita(mazzo)
        self.dai_carte(puntata)
        while self.fase == "turno":
            r = strategia(self.giocatore.mano, self.banco.mano.carte[1], self.azioni())
            if r == "carta":
                self.carta()
            elif r == "stai":
                self.stai()
            elif r == "raddoppia":
                self.raddoppia()
            else:
                raise AzioneNonPermessa
        return self.esito


def come_il_banco(mano, scoperta, azioni):
    if mano.punteggio() <= 16:
        return "carta"
    if mano.punteggio() >= 17:
        return "stai"


def esperta(mano, scoperta, azioni):
    if mano.punteggio() == 10 or mano.punteggio() == 11:
        for i in range(len(azioni)):
            if azioni[i] == "raddoppia":
                if scoperta.valore < mano.punteggio():
                    return "raddoppia"
    if mano.punteggio() <= 11:
        return "carta"
    if mano.punteggio() >= 12 and mano.punteggio() <= 16 and scoperta.valore >= 7:
        return "carta"
    return "stai"


def da_tastiera(mano, scoperta, azioni, chiedi=input):
    r = chiedi("cosa fai? ")
    r = r.strip()
    if (r == "c" or r == "C") and "carta" in azioni:
        return "carta"
    elif (r == "s" or r == "S") and "stai" in azioni:
        return "stai"
    elif (r == "r" or r == "R") and "raddoppia" in azioni:
        return "raddoppia"
    else:
        return da_tastiera(mano, scoperta, azioni, chiedi)


def simula(strategia, partite, mazzi=None):
    totale = 0
    for i in range(partite):
        t = TavoloBlackjack()
        if mazzi == None:
            t.gioca_con(strategia, 1)
        else:
            t.gioca_con(strategia, 1, mazzi[i])
        totale = totale + t.giocatore.fiches - 100
    return totale / partite
