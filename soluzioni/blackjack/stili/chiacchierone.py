"""Stile chiacchierone: stampa tutto quello che fa, con le emoji, e in fondo ha un gioco suo."""

import random

STUDENTE = ""  # scrivi qui cognome e nome

SEMI = ("picche", "fiori", "quadri", "cuori")
RANGHI = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


FACCINE = {"picche": "♠️", "fiori": "♣️", "quadri": "♦️", "cuori": "❤️"}

print("🎰 Benvenuti al mio casinò! 🎰")


def disegna(carte):
    return " ".join(f"[{c.rango}{FACCINE[c.seme]}]" for c in carte)


class Carta:
    def __init__(self, seme, rango):
        if seme not in SEMI or rango not in RANGHI:
            print("🤨 Mai vista una carta così:", rango, seme)
            raise ValueError("🚫 carta inventata")
        self.seme, self.rango = seme, rango
        self.valore = 11 if rango == "A" else min(RANGHI.index(rango) + 1, 10)

    def __str__(self):
        return f"{self.rango} di {self.seme}"

    def __repr__(self):
        return f"Carta({self.seme!r}, {self.rango!r})"


class Mazzo:
    def __init__(self, carte=None):
        if carte is None:
            print("📦 Apro un mazzo nuovo")
            carte = [Carta(seme, rango) for seme in SEMI for rango in RANGHI]
        self.carte = carte.copy()
        self.uscite = 0

    def __len__(self):
        return len(self.carte) - self.uscite

    def mescola(self):
        print("🔀 Mescolo", end="")
        for posto in range(self.uscite, len(self.carte)):
            altro = random.randrange(posto, len(self.carte))
            self.carte[posto], self.carte[altro] = self.carte[altro], self.carte[posto]
            print(".", end="", flush=True)
        print(" fatto! ✨")

    def pesca(self):
        if len(self) == 0:
            print("😱 Carte finite!")
            raise IndexError("📭 mazzo vuoto")
        self.uscite += 1
        print(f"🎣 Pesco una carta, ne restano {len(self)}")
        return self.carte[self.uscite - 1]


class Mano:
    def __init__(self):
        self.carte = []

    def __str__(self):
        return f"✋ {disegna(self.carte)} = {self.punteggio()}"

    def aggiungi_carta(self, carta):
        self.carte.append(carta)
        print("➕ Carte in mano:", len(self.carte))

    def svuota(self):
        print("🧽 Pulisco la mano")
        del self.carte[:]

    def punteggio(self):
        valori = [c.valore for c in self.carte]
        while sum(valori) > 21 and 11 in valori:
            print("🪄 Un asso scende a 1")
            valori[valori.index(11)] = 1
        return sum(valori)

    def sballata(self):
        if self.punteggio() > 21:
            print("💥 SBALLATO!")
            return True
        return False

    def e_blackjack(self):
        if len(self.carte) == 2 and self.punteggio() == 21:
            print("🤩 BLACKJACK!")
            return True
        return False


class Partecipante:
    def __init__(self, nome):
        self.nome = nome
        self.mano = Mano()
        print(f"👋 Ciao, sono {nome}")

    def vuole_carta(self):
        raise NotImplementedError("vuole_carta va ridefinito nella sottoclasse")

    def gioca_turno(self, mazzo):
        while self.vuole_carta():
            print(f"🙋 {self.nome}: carta!")
            self.mano.aggiungi_carta(mazzo.pesca())
        print(f"🛑 {self.nome} si ferma con {self.mano}")
        return self.mano.punteggio()


class Giocatore(Partecipante):
    def __init__(self, nome="Giocatore", fiches=100, soglia=17):
        super().__init__(nome)
        self.fiches, self.soglia = fiches, soglia

    def vuole_carta(self):
        punti = self.mano.punteggio()
        print(f"🤔 Ho {punti}...")
        return punti < self.soglia and punti < 21

    def punta(self, importo):
        if importo < 0 or importo > self.fiches:
            raise ValueError(f"💸 non puoi puntare {importo}")
        self.fiches -= importo
        print(f"🪙 Punto {importo}, me ne restano {self.fiches}")
        return importo

    def reagisci(self, esito, vincita):
        self.fiches += vincita
        print({"vittoria": "🥳 Evvai!", "pareggio": "😐 Vabbè.", "sconfitta": "😭 Nooo!"}[esito])


class Banco(Partecipante):
    def __init__(self):
        super().__init__(nome="Banco")

    def vuole_carta(self):
        print("🎩 Il banco conta...")
        return self.mano.punteggio() <= 16


class AzioneNonPermessa(Exception):
    """Già scritta: il tavolo la solleva, senza cambiare nulla, se un'azione non si può fare."""


class TavoloBlackjack:
    """Il tavolo non deve stampare, dice la traccia: chiacchierano tutti gli altri."""

    def __init__(self, giocatore=None):
        self.giocatore = giocatore if giocatore else Giocatore()
        self.banco = Banco()
        self.mazzo = Mazzo()
        self.fase, self.esito, self.puntata = "inizio", None, 0

    def controlla(self, azione):
        if azione not in self.azioni():
            raise AzioneNonPermessa(f"🚫 {azione}? Adesso proprio no!")

    def nuova_partita(self, mazzo=None):
        self.controlla("nuova_partita")
        self.giocatore.mano.svuota()
        self.banco.mano.svuota()
        self.mazzo = mazzo
        if mazzo is None:
            self.mazzo = Mazzo()
            self.mazzo.mescola()
        self.fase, self.esito, self.puntata = "pronta", None, 0

    def dai_carte(self, puntata=0):
        self.controlla("dai_carte")
        self.puntata = self.giocatore.punta(puntata)
        for _ in range(2):
            self.banco.mano.aggiungi_carta(self.mazzo.pesca())
            self.giocatore.mano.aggiungi_carta(self.mazzo.pesca())
        self.fase = "turno"

    def carte_visibili(self):
        return self.banco.mano.carte[1:2] if self.fase == "turno" else self.banco.mano.carte[:]

    def punteggio_visibile(self):
        finta = Mano()
        finta.carte = self.carte_visibili()
        return finta.punteggio()

    def finisci(self, esito, volte):
        self.fase, self.esito = "finita", esito
        self.giocatore.reagisci(esito, volte * self.puntata)
        return esito

    def carta(self):
        self.controlla("carta")
        nuova = self.mazzo.pesca()
        self.giocatore.mano.aggiungi_carta(nuova)
        if self.giocatore.mano.sballata():
            self.finisci("sconfitta", 0)
        return nuova

    def stai(self):
        self.controlla("stai")
        suoi = self.banco.gioca_turno(self.mazzo)
        miei = self.giocatore.mano.punteggio()
        if suoi > 21 or miei > suoi:
            return self.finisci("vittoria", 2)
        if miei == suoi:
            return self.finisci("pareggio", 1)
        return self.finisci("sconfitta", 0)

    def gioca_partita(self, mazzo=None):
        self.nuova_partita(mazzo)
        self.dai_carte()
        while self.fase == "turno" and self.giocatore.vuole_carta():
            self.carta()
        return self.esito or self.stai()

    def azioni(self):
        if self.fase in ("inizio", "finita"):
            return ["nuova_partita"]
        if self.fase == "pronta":
            return ["dai_carte"]
        azioni = ["stai"]
        if self.giocatore.mano.punteggio() < 21:
            azioni.append("carta")
            if len(self.giocatore.mano.carte) == 2 and self.puntata <= self.giocatore.fiches:
                azioni.append("raddoppia")
        return azioni

    def raddoppia(self):
        self.controlla("raddoppia")
        self.puntata += self.giocatore.punta(self.puntata)
        self.carta()
        return self.esito or self.stai()

    def gioca_con(self, strategia, puntata=0, mazzo=None):
        self.nuova_partita(mazzo)
        self.dai_carte(puntata)
        while self.fase == "turno":
            risposta = strategia(self.giocatore.mano, self.carte_visibili()[0], self.azioni())
            self.controlla(risposta)
            getattr(self, risposta)()
        return self.esito


def come_il_banco(mano, scoperta, azioni):
    print("🦜 Copio il banco:", mano)
    return "carta" if mano.punteggio() <= 16 else "stai"


def esperta(mano, scoperta, azioni):
    punti = mano.punteggio()
    print(f"🧐 {mano} contro {scoperta}")
    if punti in (10, 11) and "raddoppia" in azioni and scoperta.valore < punti:
        print("🤑 Raddoppio!")
        return "raddoppia"
    if punti <= 11 or (punti <= 16 and scoperta.valore >= 7):
        return "carta"
    return "stai"


def da_tastiera(mano, scoperta, azioni, chiedi=input):
    print(f"{mano}, e il banco mostra {disegna([scoperta])}")
    tentativi = 0
    while True:
        tentativi += 1
        risposta = chiedi(f"🎮 ({tentativi}) {' o '.join(azioni)}? ").lower().strip()
        for azione in azioni:
            if risposta == azione[0]:
                print("👍 Ok,", azione)
                return azione
        print("🙈 Non ho capito, basta l'iniziale")


def simula(strategia, partite, mazzi=None):
    print(f"🧪 Provo {strategia.__name__} per {partite} partite")
    ricco = Giocatore("Paperone", 10 * partite)
    tavolo = TavoloBlackjack(ricco)
    for numero in range(partite):
        esito = tavolo.gioca_con(strategia, 1, mazzi[numero] if mazzi else None)
        print(f"📈 Partita {numero + 1}: {esito}, {ricco.fiches} fiches")
    return (ricco.fiches - 10 * partite) / partite


if __name__ == "__main__":
    tavolo = TavoloBlackjack(Giocatore(input("😀 Come ti chiami? ")))
    while tavolo.giocatore.fiches >= 10:
        print("📣", tavolo.gioca_con(da_tastiera, 10).upper(), "🪙", tavolo.giocatore.fiches)
        if input("🔁 Ancora? (s/n) ") != "s":
            break
    print("👋 Alla prossima!")
