"""Stile chiacchierone: stampa tutto quello che fa, con le emoji, e in fondo ha un gioco suo."""

import random
from dataclasses import dataclass
from itertools import combinations

STUDENTE = ""  # scrivi qui cognome e nome

SEMI = ("picche", "fiori", "quadri", "cuori")
DENARI = "quadri"
LETTERE = {1: "A", 8: "J", 9: "Q", 10: "K"}
PUNTI_PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 8: 10, 9: 10, 10: 10}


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


FACCINE = {"picche": "♠️", "fiori": "♣️", "quadri": "♦️", "cuori": "❤️"}

print("🃏 Benvenuti nella mia SCOPA! 🧹")


def disegna(carte):
    return " ".join(f"[{LETTERE.get(c.valore, c.valore)}{FACCINE[c.seme]}]" for c in carte) or "🕳️"


class Carta:
    def __init__(self, seme, valore):
        if seme not in SEMI or valore not in range(1, 11):
            print("🤨 Ma che carta è", valore, "di", seme, "?")
            raise ValueError("🚫 carta inventata")
        self.seme = seme
        self.valore = valore
        self.nome = f"{LETTERE.get(valore, valore)} di {seme}"

    def __str__(self):
        return self.nome

    def __eq__(self, altra):
        return isinstance(altra, Carta) and self.nome == altra.nome

    def __hash__(self):
        return hash((self.seme, self.valore))

    def __repr__(self):
        return f"Carta({self.seme!r}, {self.valore!r})"


class Mazzo:
    def __init__(self, carte=None):
        if carte is None:
            print("📦 Apro un mazzo nuovo di zecca")
            carte = [Carta(seme, valore) for seme in SEMI for valore in range(1, 11)]
        self.carte = carte.copy()
        self.uscite = 0

    def __len__(self):
        return len(self.carte) - self.uscite

    def mescola(self):
        print("🔀 Mescolo", end="")
        rimaste = self.carte[self.uscite :]
        self.carte, self.uscite = [], 0
        while rimaste:
            print(".", end="", flush=True)
            self.carte.append(rimaste.pop(random.randrange(len(rimaste))))
        print(" fatto! ✨")

    def pesca(self):
        if len(self) == 0:
            print("😱 Il mazzo è finito!")
            raise IndexError("📭 mazzo vuoto")
        self.uscite += 1
        print(f"🎣 Pesco una carta, ne restano {len(self)}")
        return self.carte[self.uscite - 1]


class Mano:
    def __init__(self):
        self.carte = []

    def __len__(self):
        return len(self.carte)

    def __str__(self):
        return "✋ " + disegna(self.carte)

    def aggiungi_carta(self, carta):
        self.carte.append(carta)
        print("➕ Adesso le carte in mano sono", len(self))

    def togli_carta(self, carta):
        print("➖ Via", carta)
        return self.carte.pop(self.carte.index(carta))


def somme(carta, piatto):
    trovate = []
    for quante in range(1, min(len(piatto), carta.valore) + 1):
        print(f"   🔎 provo i gruppi di {quante}...")
        for gruppo in combinations(piatto, quante):
            if sum(c.valore for c in gruppo) == carta.valore:
                print("   💡 trovato:", disegna(gruppo))
                trovate.append(list(gruppo))
    return trovate


def prese_possibili(carta, piatto, regole=REGOLE_C64):
    print(f"🤔 Che cosa prende {carta} su {disegna(piatto)}?")
    if not regole.presa_minima:
        return prese_tradizionali(carta, piatto)
    trovate = somme(carta, piatto)
    return [presa for presa in trovate if len(presa) == len(trovate[0])]


def prese_tradizionali(carta, piatto):
    trovate = somme(carta, piatto)
    if trovate and len(trovate[0]) == 1:
        print("👵 La nonna dice: si prende la carta uguale!")
        return [presa for presa in trovate if len(presa) == 1]
    return trovate


def primiera(carte):
    totale = 0
    for seme in SEMI:
        punti = max([0] + [PUNTI_PRIMIERA[c.valore] for c in carte if c.seme == seme])
        print(f"   {FACCINE[seme]} {punti}")
        totale += punti
    return totale


def ha_tutti_i_semi(carte):
    return all(any(c.seme == seme for c in carte) for seme in SEMI)


def sfida(voce, a, b):
    print(f"⚔️ {voce}: {a} a {b}")
    if a == b:
        print("🤝 Pari!")
        return 0, 0
    return (1, 0) if a > b else (0, 1)


def conta_punti(prese, scope, regole=REGOLE_C64):
    print("🧮 Contiamo!")
    denari = [[c.valore for c in carte if c.seme == DENARI] for carte in prese]
    primiere = [primiera(carte) for carte in prese]
    for chi in (0, 1):
        if not regole.primiera_incompleta and not ha_tutti_i_semi(prese[chi]):
            print(f"😭 Al giocatore {chi} manca un seme")
            primiere[chi] = 0
    return {
        "carte": sfida("carte", len(prese[0]), len(prese[1])),
        "denari": sfida("denari", len(denari[0]), len(denari[1])),
        "settebello": sfida("settebello", denari[0].count(7), denari[1].count(7)),
        "primiera": sfida("primiera", *primiere),
        "scope": scope,
    }


class Smazzata:
    def __init__(self, mazzo, regole=REGOLE_C64):
        print("🎬 Si comincia!")
        self.mazzo, self.regole = mazzo, regole
        self.piatto = [mazzo.pesca() for _ in range(4)]
        self.mani, self.prese, self.scope = (Mano(), Mano()), ([], []), [0, 0]
        self.turno = 0
        self.ultimo = None
        self.dai_carte()

    def dai_carte(self):
        print("🎁 Carte nuove per tutti")
        for chi in (0, 0, 0, 1, 1, 1):
            self.mani[chi].aggiungi_carta(self.mazzo.pesca())

    @property
    def finita(self):
        return len(self.mazzo) == len(self.mani[0]) == len(self.mani[1]) == 0

    def mosse(self):
        mosse = []
        for carta in self.mani[self.turno].carte:
            prese = prese_possibili(carta, self.piatto, self.regole)
            mosse += [(carta, presa) for presa in prese] if prese else [(carta, [])]
        print(f"📋 Ci sono {len(mosse)} mosse")
        return mosse

    def gioca(self, carta, presa):
        chi = self.turno
        print(f"👉 Il giocatore {chi} gioca {carta}")
        if (carta, sorted(presa, key=str)) not in [
            (c, sorted(p, key=str)) for c, p in self.mosse()
        ]:
            print("🚨 Eh no, non si bara!")
            raise ValueError("🚫 mossa non permessa")
        self.mani[chi].togli_carta(carta)
        racconto = "🗑️ Scarto"
        if presa:
            racconto = "😋 Gnam: " + disegna(presa)
            self.ultimo = chi
            self.prese[chi].append(carta)
            for presa_ora in presa:
                self.piatto.remove(presa_ora)
                self.prese[chi].append(presa_ora)
            if not self.piatto and (self.regole.scopa_finale or not self.finita):
                racconto += " 🧹🧹🧹 SCOPAAA!"
                self.scope[chi] += 1
        else:
            self.piatto.append(carta)
        print(racconto)
        if self.finita:
            print("🏁 Fine della smazzata")
            while self.piatto and self.ultimo is not None:
                self.prese[self.ultimo].append(self.piatto.pop())
        elif len(self.mani[0]) + len(self.mani[1]) == 0:
            self.dai_carte()
        self.turno = 1 - chi
        return racconto

    def punti(self):
        voci = conta_punti(self.prese, self.scope, self.regole)
        return sum(v[0] for v in voci.values()), sum(v[1] for v in voci.values())

    def vista(self):
        io = self.turno
        print("👀 Non si sbircia!")
        return Vista(
            self.mani[io].carte.copy(),
            self.piatto.copy(),
            self.prese[io].copy(),
            self.prese[1 - io].copy(),
            self.mosse(),
            self.regole,
        )


class Partita:
    def __init__(self, regole=REGOLE_C64, primo=0, smazzata_singola=False):
        self.regole, self.primo, self.smazzata_singola = regole, primo, smazzata_singola
        self.totali = [0, 0]
        self.smazzate = 0

    @property
    def finita(self):
        if self.smazzata_singola:
            return self.smazzate == 1
        return max(self.totali) >= 11 and self.totali[0] != self.totali[1]

    @property
    def vincitore(self):
        if not self.finita or self.totali[0] == self.totali[1]:
            print("🤷 Nessun vincitore")
            return None
        return self.totali.index(max(self.totali))

    def mazzo_mescolato(self):
        mazzo = Mazzo()
        mazzo.mescola()
        return mazzo

    def nuova_smazzata(self, mazzo=None):
        if self.finita:
            raise ValueError("🛑 la partita è finita")
        smazzata = Smazzata(self.mazzo_mescolato() if mazzo is None else mazzo, self.regole)
        while not self.regole.tre_re_ammessi and [c.valore for c in smazzata.piatto].count(10) > 2:
            print("👑👑👑 Troppi re: a monte!")
            smazzata = Smazzata(self.mazzo_mescolato(), self.regole)
        return smazzata

    def registra(self, punti):
        if self.finita:
            raise ValueError("🛑 la partita è finita")
        self.totali[self.primo] += punti[0]
        self.primo = 1 - self.primo
        self.totali[self.primo] += punti[1]
        self.smazzate += 1
        print(f"📊 Siamo {self.totali[0]} a {self.totali[1]}")

    def gioca_partita(self, strategie):
        while not self.finita:
            smazzata = self.nuova_smazzata()
            while not smazzata.finita:
                carta, presa = strategie[(self.primo + smazzata.turno) % 2](smazzata.vista())
                smazzata.gioca(carta, presa)
            self.registra(smazzata.punti())
        print("🏆 Vince:", self.vincitore)
        return self.vincitore


def scegli(vista):
    """Prende le carte che luccicano di più; se non può, butta quella che luccica di meno."""

    def luccichio(carte):
        return sum(PUNTI_PRIMIERA[c.valore] * (2 if c.seme == DENARI else 1) for c in carte)

    print("🧠 Fammi pensare...", disegna(vista.mano))
    random.shuffle(vista.mosse)
    vista.mosse.sort(key=lambda m: luccichio([m[0], *m[1]]) * (1 if m[1] else -1))
    mossa = vista.mosse.pop()
    print("😎 Ho deciso:", mossa[0])
    return mossa


if __name__ == "__main__":

    def umano(vista):
        print("🍽️ Piatto:", disegna(vista.piatto))
        for numero, (carta, presa) in enumerate(vista.mosse):
            print(f"  {numero}) {carta} ➡️ {disegna(presa)}")
        while True:
            risposta = input("🎮 Che cosa giochi? ")
            if risposta.isdecimal() and int(risposta) < len(vista.mosse):
                return vista.mosse[int(risposta)]
            print("🙈 Non ho capito")

    print("🥳 Hai vinto!" if Partita().gioca_partita([umano, scegli]) == 0 else "🤖 Ho vinto io!")
