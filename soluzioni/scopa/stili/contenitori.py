"""Stile contenitori: set, dict, deque e tuple, copie difensive, eccezioni proprie, altri ordini."""

import copy
import random
from collections import defaultdict, deque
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


_dado = random.Random()


class ErroreDiScopa(ValueError):
    pass


class MazzoFinito(IndexError):
    pass


class Carta:
    __slots__ = ("__dati",)

    def __init__(self, seme, valore):
        if seme not in SEMI or type(valore) is not int or valore not in PUNTI_PRIMIERA:
            raise ErroreDiScopa(seme, valore)
        self.__dati = (seme, valore)

    seme = property(lambda self: self.__dati[0])
    valore = property(lambda self: self.__dati[1])

    def __str__(self):
        return " di ".join((LETTERE.get(self.valore) or str(self.valore), self.seme))

    def __eq__(self, altra):
        if not isinstance(altra, Carta):
            return NotImplemented
        return self.__dati == altra.__dati

    def __hash__(self):
        return hash((self.seme, self.valore))

    def __repr__(self):
        return f"Carta({self.seme!r}, {self.valore!r})"


def _ordinate(carte):
    return sorted(carte, key=lambda c: (-c.valore, c.seme))


class Mazzo:
    """La cima è in fondo alla pila."""

    def __init__(self, carte=None):
        if carte is None:
            carte = _ordinate(Carta(s, v) for s in SEMI for v in PUNTI_PRIMIERA)
        self.__pila = deque()
        self.__pila.extendleft(Carta(c.seme, c.valore) for c in carte)

    def __len__(self):
        return len(self.__pila)

    def mescola(self):
        self.__pila = deque(sorted(self.__pila, key=lambda _: _dado.random()))

    def pesca(self):
        if not self.__pila:
            raise MazzoFinito
        return self.__pila.pop()


class Mano:
    def __init__(self):
        self.__tenute = {}  # un dict ricorda l'ordine di arrivo

    @property
    def carte(self):
        return list(self.__tenute)

    def __len__(self):
        return len(self.__tenute)

    def aggiungi_carta(self, carta):
        self.__tenute[carta] = None

    def togli_carta(self, carta):
        try:
            del self.__tenute[carta]
        except KeyError:
            raise ErroreDiScopa(carta) from None


def _gruppi(valore, piatto):
    per_somma = defaultdict(set, {0: {frozenset()}})
    for c in piatto:
        for somma in range(valore, c.valore - 1, -1):
            per_somma[somma] |= {g | {c} for g in per_somma[somma - c.valore]}
    return sorted(map(_ordinate, per_somma[valore]), key=repr, reverse=True)


def prese_possibili(carta, piatto, regole=REGOLE_C64):
    if not regole.presa_minima:
        return prese_tradizionali(carta, piatto)
    per_lunghezza = defaultdict(list)
    for gruppo in _gruppi(carta.valore, piatto):
        per_lunghezza[len(gruppo)].append(gruppo)
    return per_lunghezza[min(per_lunghezza, default=0)]


def prese_tradizionali(carta, piatto):
    gruppi = _gruppi(carta.valore, piatto)
    return [g for g in gruppi if len(g) == 1] or gruppi


def _per_seme(carte):
    semi = defaultdict(set)
    for c in carte:
        semi[c.seme].add(c.valore)
    return semi


def primiera(carte):
    return sum(max(map(PUNTI_PRIMIERA.get, valori)) for valori in _per_seme(carte).values())


def ha_tutti_i_semi(carte):
    return len(_per_seme(carte)) == len(SEMI)


def conta_punti(prese, scope, regole=REGOLE_C64):
    misure = defaultdict(list)
    for carte in prese:
        denari = _per_seme(carte)[DENARI]
        in_gara = regole.primiera_incompleta or ha_tutti_i_semi(carte)
        misure["primiera"].append(primiera(carte) if in_gara else -1)
        misure["settebello"].append(7 in denari)
        misure["denari"].append(len(denari))
        misure["carte"].append(len(carte))
    punti = defaultdict(lambda: [0, 0], scope=list(scope))
    for voce, (a, b) in misure.items():
        punti[voce][0 if a > b else 1] += a != b
    return punti


class Smazzata:
    def __init__(self, mazzo, regole=REGOLE_C64):
        self.__mazzo = mazzo
        self.regole = regole
        self.__tavolo = {mazzo.pesca() for _ in range(4)}
        self.__mani = {0: set(), 1: set()}
        self.__mucchi = {0: set(), 1: set()}
        self.__scope = []
        self.__giro = deque((0, 1))
        self.__chi_ha_preso = deque(maxlen=1)
        self.__dai()

    def __dai(self):
        for mano in self.__mani.values():
            mano.update(self.__mazzo.pesca() for _ in range(3))

    @property
    def mazzo(self):
        return copy.deepcopy(self.__mazzo)

    @property
    def piatto(self):
        return _ordinate(self.__tavolo)

    @property
    def mani(self):
        copie = (Mano(), Mano())
        for chi, carte in self.__mani.items():
            for c in _ordinate(carte):
                copie[chi].aggiungi_carta(c)
        return copie

    @property
    def prese(self):
        return tuple(map(_ordinate, self.__mucchi.values()))

    @property
    def scope(self):
        return self.__scope.count(0), self.__scope.count(1)

    @property
    def turno(self):
        return self.__giro[0]

    @property
    def finita(self):
        return len(self.__mazzo) + len(self.__mani[0] | self.__mani[1]) == 0

    def mosse(self):
        mosse = deque()
        for c in _ordinate(self.__mani[self.turno]):
            prese = prese_possibili(c, self.piatto, self.regole)
            mosse.extend((c, presa) for presa in prese)
            if not prese:
                mosse.appendleft((c, []))
        return list(mosse)

    def gioca(self, carta, presa):
        gruppo = frozenset(presa)
        permesse = {(c, frozenset(p)) for c, p in self.mosse()}
        if len(gruppo) < len(presa) or (carta, gruppo) not in permesse:
            raise ErroreDiScopa(carta, presa)
        chi = self.turno
        self.__mani[chi].remove(carta)
        self.__tavolo ^= gruppo or {carta}
        if gruppo:
            self.__mucchi[chi] |= gruppo | {carta}
            self.__chi_ha_preso.append(chi)
        if not self.__tavolo and (self.regole.scopa_finale or not self.finita):
            self.__scope.append(chi)
        self.__giro.rotate()
        if self.finita:
            for ultimo in self.__chi_ha_preso:
                self.__mucchi[ultimo] |= self.__tavolo
                self.__tavolo.clear()
        elif not any(self.__mani.values()):
            self.__dai()

    def punti(self):
        if not self.finita:
            raise ErroreDiScopa("la smazzata non è finita")
        voci = conta_punti(self.prese, self.scope, self.regole).values()
        return tuple(sum(voce[chi] for voce in voci) for chi in (0, 1))

    def vista(self):
        io, lui = self.__giro
        prese = self.prese
        return Vista(
            _ordinate(self.__mani[io]),
            self.piatto,
            prese[io],
            prese[lui],
            self.mosse(),
            copy.copy(self.regole),
        )


class Partita:
    def __init__(self, regole=REGOLE_C64, primo=0, smazzata_singola=False):
        self.regole = regole
        self.__ordine = (primo, 1 - primo)
        self.__punti = dict.fromkeys((0, 1), 0)
        self.__singola = smazzata_singola
        self.__chiusa = False

    primo = property(lambda self: self.__ordine[0])
    totali = property(lambda self: tuple(self.__punti.values()))

    @property
    def finita(self):
        return self.__chiusa

    @property
    def vincitore(self):
        a, b = self.totali
        return {(True, False): 0, (False, True): 1}.get((a > b, b > a)) if self.finita else None

    def nuova_smazzata(self, mazzo=None):
        if self.__chiusa:
            raise ErroreDiScopa("partita chiusa")
        if mazzo is None:
            mazzo = Mazzo()
            mazzo.mescola()
        smazzata = Smazzata(mazzo, self.regole)
        re = {Carta(seme, 10) for seme in SEMI}.intersection(smazzata.piatto)
        return smazzata if self.regole.tre_re_ammessi or len(re) < 3 else self.nuova_smazzata()

    def registra(self, punti):
        if self.__chiusa:
            raise ErroreDiScopa("partita chiusa")
        for chi, quanti in zip(self.__ordine, punti, strict=True):
            self.__punti[chi] += quanti
        self.__ordine = self.__ordine[::-1]
        self.__chiusa = self.__singola or (max(self.totali) > 10 and len(set(self.totali)) == 2)

    def gioca_partita(self, strategie):
        while not self.__chiusa:
            smazzata = self.nuova_smazzata()
            coda = deque(strategie[chi] for chi in self.__ordine)
            while not smazzata.finita:
                carta, presa = coda[0](smazzata.vista())
                smazzata.gioca(carta, presa)
                coda.rotate()
            self.registra(smazzata.punti())
        return self.vincitore


def scegli(vista):
    """Scopa, settebello, denari, carte: in quest'ordine. Tra le mosse pari tira a sorte."""
    fasce = defaultdict(list)
    for carta, presa in vista.mosse:
        bottino = {carta, *presa} if presa else set()
        denari = _per_seme(bottino)[DENARI]
        fasce[bottino > set(vista.piatto), 7 in denari, len(denari), len(bottino)].append(
            (carta, list(presa))
        )
    return _dado.choice(fasce[max(fasce)])
