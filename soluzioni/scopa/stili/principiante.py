# ruff: noqa: B007, E711, E712, E721, RUF005, SIM102, SIM103, SIM114
"""Stile principiante: cicli con gli indici, catene di if, codice ripetuto, forza bruta."""

import random
from dataclasses import dataclass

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


class Carta:
    def __init__(self, seme, valore):
        if seme != "picche" and seme != "fiori" and seme != "quadri" and seme != "cuori":
            raise ValueError
        giusto = False
        for i in range(1, 11):
            if valore == i:
                giusto = True
        if giusto == False:
            raise ValueError
        self.seme = seme
        self.valore = valore

    def __str__(self):
        if self.valore == 1:
            return "A di " + self.seme
        elif self.valore == 8:
            return "J di " + self.seme
        elif self.valore == 9:
            return "Q di " + self.seme
        elif self.valore == 10:
            return "K di " + self.seme
        else:
            return str(self.valore) + " di " + self.seme

    def __eq__(self, altra):
        if type(altra) != Carta:
            return False
        if self.seme == altra.seme:
            if self.valore == altra.valore:
                return True
        return False

    def __hash__(self):
        return hash((self.seme, self.valore))

    def __repr__(self):
        return f"Carta({self.seme!r}, {self.valore!r})"


class Mazzo:
    def __init__(self, carte=None):
        self.lista = []
        if carte == None:
            for i in range(1, 11):
                self.lista.append(Carta("cuori", i))
                self.lista.append(Carta("quadri", i))
                self.lista.append(Carta("fiori", i))
                self.lista.append(Carta("picche", i))
        else:
            for i in range(len(carte)):
                self.lista.append(carte[i])

    def __len__(self):
        n = 0
        for i in range(len(self.lista)):
            n = n + 1
        return n

    def mescola(self):
        if len(self.lista) > 0:
            for i in range(1000):
                a = random.randint(0, len(self.lista) - 1)
                b = random.randint(0, len(self.lista) - 1)
                temp = self.lista[a]
                self.lista[a] = self.lista[b]
                self.lista[b] = temp

    def pesca(self):
        c = self.lista[0]
        self.lista = self.lista[1:]
        return c


class Mano:
    def __init__(self):
        self.carte = []

    def __len__(self):
        return len(self.carte)

    def aggiungi_carta(self, carta):
        self.carte = self.carte + [carta]

    def togli_carta(self, carta):
        posto = -1
        for i in range(len(self.carte)):
            if self.carte[i] == carta:
                posto = i
        if posto == -1:
            raise ValueError("non c'e")
        del self.carte[posto]


def tutte_le_somme(carta, piatto):
    # faccio tutti i gruppi che esistono e poi guardo quali vanno bene
    gruppi = [[]]
    for i in range(len(piatto)):
        for j in range(len(gruppi)):
            gruppi.append(gruppi[j] + [piatto[i]])
    buoni = []
    for i in range(len(gruppi)):
        somma = 0
        for j in range(len(gruppi[i])):
            somma = somma + gruppi[i][j].valore
        if somma == carta.valore:
            buoni.append(gruppi[i])
    return buoni


def prese_possibili(carta, piatto, regole=REGOLE_C64):
    if regole.presa_minima == False:
        return prese_tradizionali(carta, piatto)
    buoni = tutte_le_somme(carta, piatto)
    minimo = 100
    for i in range(len(buoni)):
        if len(buoni[i]) < minimo:
            minimo = len(buoni[i])
    risultato = []
    for i in range(len(buoni)):
        if len(buoni[i]) == minimo:
            risultato.append(buoni[i])
    return risultato


def primiera(carte):
    p = 0
    f = 0
    q = 0
    c = 0
    for i in range(len(carte)):
        x = PUNTI_PRIMIERA[carte[i].valore]
        if carte[i].seme == "picche" and x > p:
            p = x
        elif carte[i].seme == "fiori" and x > f:
            f = x
        elif carte[i].seme == "quadri" and x > q:
            q = x
        elif carte[i].seme == "cuori" and x > c:
            c = x
    return p + f + q + c


def conta_punti(prese, scope, regole=REGOLE_C64):
    d = {}
    d["scope"] = [scope[0], scope[1]]
    d["settebello"] = [0, 0]
    denari0 = 0
    for i in range(len(prese[0])):
        if prese[0][i].seme == "quadri":
            denari0 = denari0 + 1
            if prese[0][i].valore == 7:
                d["settebello"] = [1, 0]
    denari1 = 0
    for i in range(len(prese[1])):
        if prese[1][i].seme == "quadri":
            denari1 = denari1 + 1
            if prese[1][i].valore == 7:
                d["settebello"] = [0, 1]
    if denari0 > denari1:
        d["denari"] = [1, 0]
    elif denari0 < denari1:
        d["denari"] = [0, 1]
    else:
        d["denari"] = [0, 0]
    if len(prese[0]) > len(prese[1]):
        d["carte"] = [1, 0]
    elif len(prese[0]) < len(prese[1]):
        d["carte"] = [0, 1]
    else:
        d["carte"] = [0, 0]
    p0 = primiera(prese[0])
    p1 = primiera(prese[1])
    if regole.primiera_incompleta == False:
        if ha_tutti_i_semi(prese[0]) == False:
            p0 = 0
        if ha_tutti_i_semi(prese[1]) == False:
            p1 = 0
    if p0 > p1:
        d["primiera"] = [1, 0]
    elif p0 < p1:
        d["primiera"] = [0, 1]
    else:
        d["primiera"] = [0, 0]
    return d


class Smazzata:
    def __init__(self, mazzo, regole=REGOLE_C64):
        self.mazzo = mazzo
        self.regole = regole
        self.piatto = [mazzo.pesca(), mazzo.pesca(), mazzo.pesca(), mazzo.pesca()]
        self.mani = [Mano(), Mano()]
        for i in range(3):
            self.mani[0].aggiungi_carta(mazzo.pesca())
        for i in range(3):
            self.mani[1].aggiungi_carta(mazzo.pesca())
        self.prese = [[], []]
        self.scope = [0, 0]
        self.turno = 0
        self.ultimo = -1

    @property
    def finita(self):
        if len(self.mazzo) == 0 and len(self.mani[0]) == 0 and len(self.mani[1]) == 0:
            return True
        else:
            return False

    def mosse(self):
        lista = []
        for i in range(len(self.mani[self.turno])):
            c = self.mani[self.turno].carte[i]
            if len(prese_possibili(c, self.piatto, self.regole)) == 0:
                lista.append([c, []])
            else:
                p = prese_possibili(c, self.piatto, self.regole)
                for j in range(len(p)):
                    lista.append([c, p[j]])
        return lista

    def gioca(self, carta, presa):
        m = self.mosse()
        trovata = False
        for i in range(len(m)):
            if m[i][0] == carta and len(m[i][1]) == len(presa):
                uguali = True
                for j in range(len(m[i][1])):
                    if m[i][1][j] not in presa:
                        uguali = False
                if uguali == True:
                    trovata = True
        if trovata == False:
            raise ValueError("mossa sbagliata")
        self.mani[self.turno].togli_carta(carta)
        if len(presa) == 0:
            self.piatto.append(carta)
        else:
            self.prese[self.turno].append(carta)
            for i in range(len(presa)):
                self.prese[self.turno].append(presa[i])
                self.piatto.remove(presa[i])
            self.ultimo = self.turno
            if len(self.piatto) == 0:
                if self.finita == False:
                    self.scope[self.turno] = self.scope[self.turno] + 1
                elif self.regole.scopa_finale == True:
                    self.scope[self.turno] = self.scope[self.turno] + 1
        if self.turno == 0:
            self.turno = 1
        else:
            self.turno = 0
        if len(self.mani[0]) == 0 and len(self.mani[1]) == 0:
            if len(self.mazzo) > 0:
                self.mani = [Mano(), Mano()]
                for i in range(3):
                    self.mani[0].aggiungi_carta(self.mazzo.pesca())
                for i in range(3):
                    self.mani[1].aggiungi_carta(self.mazzo.pesca())
            elif self.ultimo != -1:
                self.prese[self.ultimo] = self.prese[self.ultimo] + self.piatto
                self.piatto = []

    def punti(self):
        d = conta_punti(self.prese, self.scope, self.regole)
        a = d["carte"][0] + d["denari"][0] + d["settebello"][0] + d["primiera"][0] + d["scope"][0]
        b = d["carte"][1] + d["denari"][1] + d["settebello"][1] + d["primiera"][1] + d["scope"][1]
        return [a, b]

    def vista(self):
        if self.turno == 0:
            return Vista(
                self.mani[0].carte[:],
                self.piatto[:],
                self.prese[0][:],
                self.prese[1][:],
                self.mosse(),
                self.regole,
            )
        else:
            return Vista(
                self.mani[1].carte[:],
                self.piatto[:],
                self.prese[1][:],
                self.prese[0][:],
                self.mosse(),
                self.regole,
            )


def prese_tradizionali(carta, piatto):
    uguali = []
    for i in range(len(piatto)):
        if piatto[i].valore == carta.valore:
            uguali.append([piatto[i]])
    if len(uguali) > 0:
        return uguali
    return tutte_le_somme(carta, piatto)


def ha_tutti_i_semi(carte):
    semi = []
    for i in range(len(carte)):
        if carte[i].seme not in semi:
            semi.append(carte[i].seme)
    return len(semi) == 4


class Partita:
    def __init__(self, regole=REGOLE_C64, primo=0, smazzata_singola=False):
        self.regole = regole
        self.primo = primo
        self.singola = smazzata_singola
        self.totali = [0, 0]
        self.fatte = 0

    @property
    def finita(self):
        if self.singola == True:
            return self.fatte > 0
        if self.totali[0] >= 11 and self.totali[0] > self.totali[1]:
            return True
        if self.totali[1] >= 11 and self.totali[1] > self.totali[0]:
            return True
        return False

    @property
    def vincitore(self):
        if self.finita == True:
            if self.totali[0] > self.totali[1]:
                return 0
            if self.totali[1] > self.totali[0]:
                return 1

    def nuova_smazzata(self, mazzo=None):
        if self.finita == True:
            raise ValueError("finita")
        if mazzo == None:
            mazzo = Mazzo()
            mazzo.mescola()
        s = Smazzata(mazzo, self.regole)
        if self.regole.tre_re_ammessi == False:
            re = 0
            for i in range(4):
                if s.piatto[i].valore == 10:
                    re = re + 1
            if re == 3 or re == 4:
                return self.nuova_smazzata()
        return s

    def registra(self, punti):
        if self.finita == True:
            raise ValueError("finita")
        if self.primo == 0:
            self.totali[0] = self.totali[0] + punti[0]
            self.totali[1] = self.totali[1] + punti[1]
            self.primo = 1
        else:
            self.totali[0] = self.totali[0] + punti[1]
            self.totali[1] = self.totali[1] + punti[0]
            self.primo = 0
        self.fatte = self.fatte + 1

    def gioca_partita(self, strategie):
        while self.finita == False:
            s = self.nuova_smazzata()
            while s.finita == False:
                if s.turno == 0 and self.primo == 0:
                    m = strategie[0](s.vista())
                elif s.turno == 1 and self.primo == 0:
                    m = strategie[1](s.vista())
                elif s.turno == 0 and self.primo == 1:
                    m = strategie[1](s.vista())
                else:
                    m = strategie[0](s.vista())
                s.gioca(m[0], m[1])
            self.registra(s.punti())
        return self.vincitore


def scegli(vista):
    # prendo piu carte che posso
    migliore = 0
    for i in range(len(vista.mosse)):
        if len(vista.mosse[i][1]) > len(vista.mosse[migliore][1]):
            migliore = i
    return vista.mosse[migliore]
