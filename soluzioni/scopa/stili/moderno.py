"""Stile moderno: dataclass, property, NamedTuple, enum, annotazioni e comprehension."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations, product
from typing import NamedTuple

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


class Posto(IntEnum):
    PRIMO = 0
    SECONDO = 1

    @property
    def altro(self) -> Posto:
        return Posto(1 - self)


class Coppia(NamedTuple):
    primo: int
    secondo: int

    @classmethod
    def al_maggiore(cls, a: int, b: int) -> Coppia:
        return cls(int(a > b), int(b > a))


class Mossa(NamedTuple):
    carta: Carta
    presa: list[Carta]


@dataclass(frozen=True, slots=True, order=True)
class Carta:
    seme: str
    valore: int

    def __post_init__(self) -> None:
        match self.valore:
            case int(n) if 1 <= n <= 10 and self.seme in SEMI:
                pass
            case _:
                raise ValueError(f"{self!r} non esiste")

    def __str__(self) -> str:
        return f"{LETTERE.get(self.valore, self.valore)} di {self.seme}"

    def __hash__(self):
        return hash((self.seme, self.valore))

    def __repr__(self):
        return f"Carta({self.seme!r}, {self.valore!r})"


SETTEBELLO = Carta(DENARI, 7)
TUTTE = tuple(Carta(*coppia) for coppia in product(SEMI, range(1, 11)))


@dataclass
class Mazzo:
    carte: list[Carta] | None = None

    def __post_init__(self) -> None:
        self.carte = [*(TUTTE if self.carte is None else self.carte)]

    def __len__(self) -> int:
        return len(self.carte)

    def mescola(self) -> None:
        self.carte = random.sample(self.carte, k=len(self))

    def pesca(self) -> Carta:
        cima, *self.carte = self.carte  # con il mazzo vuoto esce ValueError, che va bene
        return cima


@dataclass(slots=True)
class Mano:
    carte: list[Carta] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.carte)

    def __iter__(self) -> Iterator[Carta]:
        yield from self.carte

    def aggiungi_carta(self, carta: Carta) -> None:
        self.carte.append(carta)

    def togli_carta(self, carta: Carta) -> None:
        self.carte.remove(carta)


def _somme(carta: Carta, piatto: Sequence[Carta]) -> Iterator[list[list[Carta]]]:
    utili = [c for c in piatto if c.valore <= carta.valore]
    for quante in range(1, len(utili) + 1):
        if gruppi := [
            [*g] for g in combinations(utili, quante) if sum(c.valore for c in g) == carta.valore
        ]:
            yield gruppi


def prese_possibili(
    carta: Carta, piatto: Sequence[Carta], regole: Regole = REGOLE_C64
) -> list[list[Carta]]:
    if regole.presa_minima:
        return next(_somme(carta, piatto), [])
    return prese_tradizionali(carta, piatto)


def prese_tradizionali(carta: Carta, piatto: Sequence[Carta]) -> list[list[Carta]]:
    return [[c] for c in piatto if c.valore == carta.valore] or [
        presa for gruppi in _somme(carta, piatto) for presa in gruppi
    ]


def primiera(carte: Sequence[Carta]) -> int:
    return sum(
        {
            c.seme: PUNTI_PRIMIERA[c.valore]
            for c in sorted(carte, key=lambda c: PUNTI_PRIMIERA[c.valore])
        }.values()
    )


def ha_tutti_i_semi(carte: Iterable[Carta]) -> bool:
    return {c.seme for c in carte} == {*SEMI}


def conta_punti(
    prese: Sequence[list[Carta]], scope: Sequence[int], regole: Regole = REGOLE_C64
) -> dict[str, Coppia]:
    misure: dict[str, Callable[[list[Carta]], int]] = {
        "carte": len,
        "denari": lambda p: sum(c.seme == DENARI for c in p),
        "settebello": lambda p: SETTEBELLO in p,
        "primiera": lambda p: primiera(p) * (regole.primiera_incompleta or ha_tutti_i_semi(p)),
    }
    voci = {voce: Coppia.al_maggiore(*map(misura, prese)) for voce, misura in misure.items()}
    return voci | {"scope": Coppia(*scope)}


@dataclass
class Lato:
    mano: Mano = field(default_factory=Mano)
    prese: list[Carta] = field(default_factory=list)
    scope: int = 0


@dataclass
class Smazzata:
    mazzo: Mazzo
    regole: Regole = REGOLE_C64
    piatto: list[Carta] = field(init=False)
    _lati: tuple[Lato, Lato] = field(init=False, default_factory=lambda: (Lato(), Lato()))
    _giocate: int = field(init=False, default=0)
    _ultimo: Lato | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        self.piatto = [self.mazzo.pesca() for _ in range(4)]
        self._distribuisci()

    def _distribuisci(self) -> None:
        for mano, _ in product(self.mani, range(3)):
            mano.aggiungi_carta(self.mazzo.pesca())

    @property
    def mani(self) -> tuple[Mano, ...]:
        return tuple(lato.mano for lato in self._lati)

    @property
    def prese(self) -> tuple[list[Carta], ...]:
        return tuple(lato.prese for lato in self._lati)

    @property
    def scope(self) -> Coppia:
        return Coppia(*(lato.scope for lato in self._lati))

    @property
    def turno(self) -> Posto:
        return Posto(self._giocate % 2)

    @property
    def finita(self) -> bool:
        return not (self.mazzo or any(self.mani))

    def mosse(self) -> list[Mossa]:
        return [
            Mossa(carta, presa)
            for carta in self.mani[self.turno]
            for presa in prese_possibili(carta, self.piatto, self.regole) or [[]]
        ]

    def gioca(self, carta: Carta, presa: Sequence[Carta]) -> None:
        if not any(m.carta == carta and Counter(m.presa) == Counter(presa) for m in self.mosse()):
            raise ValueError(f"mossa non permessa: {carta=}, {presa=}")
        lato = self._lati[self.turno]
        lato.mano.togli_carta(carta)
        if presa:
            lato.prese += [*presa, carta]
            self.piatto = [c for c in self.piatto if c not in presa]
            self._ultimo = lato
            lato.scope += not self.piatto and (self.regole.scopa_finale or not self.finita)
        else:
            self.piatto = [*self.piatto, carta]
        self._giocate += 1
        if self.finita:
            if self._ultimo is not None:
                self._ultimo.prese += self.piatto
                self.piatto = []
        elif not any(self.mani):
            self._distribuisci()

    def punti(self) -> Coppia:
        voci = conta_punti(self.prese, self.scope, self.regole).values()
        return Coppia(*map(sum, zip(*voci, strict=True)))

    def vista(self) -> Vista:
        return Vista(
            mano=[*self.mani[self.turno]],
            piatto=[*self.piatto],
            mie_prese=[*self.prese[self.turno]],
            sue_prese=[*self.prese[self.turno.altro]],
            mosse=self.mosse(),
            regole=self.regole,
        )


@dataclass
class Partita:
    regole: Regole = REGOLE_C64
    primo: int = 0
    smazzata_singola: bool = False
    _storia: list[Coppia] = field(init=False, default_factory=list)

    @property
    def totali(self) -> Coppia:
        return Coppia(*(sum(riga[posto] for riga in self._storia) for posto in Posto))

    @property
    def finita(self) -> bool:
        if self.smazzata_singola:
            return bool(self._storia)
        meno, piu = sorted(self.totali)
        return piu >= 11 and piu > meno

    @property
    def vincitore(self) -> Posto | None:
        if not self.finita or len({*self.totali}) == 1:
            return None
        return max(Posto, key=self.totali.__getitem__)

    def _in_corso(self) -> None:
        if self.finita:
            raise ValueError("la partita è finita")

    def nuova_smazzata(self, mazzo: Mazzo | None = None) -> Smazzata:
        self._in_corso()
        while True:
            if mazzo is None:
                (mazzo := Mazzo()).mescola()
            smazzata = Smazzata(mazzo=mazzo, regole=self.regole)
            if self.regole.tre_re_ammessi or sum(c.valore == 10 for c in smazzata.piatto) < 3:
                return smazzata
            mazzo = None

    def registra(self, punti: Sequence[int]) -> None:
        self._in_corso()
        self._storia.append(Coppia(*(reversed(punti) if self.primo else punti)))
        self.primo ^= 1

    def gioca_partita(self, strategie: Sequence[Callable[[Vista], Mossa]]) -> Posto | None:
        while not self.finita:
            smazzata = self.nuova_smazzata()
            while not smazzata.finita:
                smazzata.gioca(*strategie[smazzata.turno ^ self.primo](smazzata.vista()))
            self.registra(smazzata.punti())
        return self.vincitore


def _pregio(carta: Carta) -> float:
    return 1 + (carta.seme == DENARI) + 2 * (carta.valore == 7) + 8 * (carta == SETTEBELLO)


def scegli(vista: Vista) -> Mossa:
    """Il bottino della mossa, meno il rischio di regalare una scopa."""
    ignote = {*TUTTE} - {*vista.mano, *vista.piatto, *vista.mie_prese, *vista.sue_prese}
    quante = Counter(c.valore for c in ignote)

    def voto(mossa: Mossa) -> float:
        resto = [c for c in vista.piatto if c not in mossa.presa]
        if mossa.presa:
            bottino = sum(map(_pregio, [mossa.carta, *mossa.presa])) + 10 * (not resto)
        else:
            bottino = -_pregio(mossa.carta) / 3
            resto.append(mossa.carta)
        return bottino - 25 * quante[sum(c.valore for c in resto)] / max(len(ignote), 3)

    return max(map(Mossa._make, vista.mosse), key=voto)
