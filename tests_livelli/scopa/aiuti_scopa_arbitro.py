"""Le regole della scopa, riscritte senza il codice dello studente: danno i valori attesi.

Qui una carta è il suo nome, come "7 di quadri". Nelle prove si abbrevia in "7q".
"""

from copy import copy

SEMI = ("picche", "fiori", "quadri", "cuori")
RANGHI = ("A", "2", "3", "4", "5", "6", "7", "J", "Q", "K")
PRIMIERA = dict(zip(RANGHI, (16, 12, 13, 14, 15, 18, 21, 10, 10, 10), strict=True))

MAZZO = [f"{rango} di {seme}" for seme in SEMI for rango in RANGHI]
SEME = {carta: carta[5:] for carta in MAZZO}
VALORE = {carta: RANGHI.index(carta[0]) + 1 for carta in MAZZO}
_PER_SIGLA = {carta[0] + SEME[carta][0]: carta for carta in MAZZO}


def per_esteso(sigle):
    """Da "7q Ap" a ["7 di quadri", "A di picche"]."""
    return [_PER_SIGLA[sigla] for sigla in sigle.replace("+", " ").split()]


def mescolato(caso, quante=40):
    return caso.sample(MAZZO, quante)


def _somme(totale, carte):
    for posto, carta in enumerate(carte):
        resto = totale - VALORE[carta]
        if resto == 0:
            yield [carta]
        elif resto > 0:
            for altre in _somme(resto, carte[posto + 1 :]):
                yield [carta, *altre]


def prese_giuste(carta, piatto, tradizionali=False):
    prese = list(_somme(VALORE[carta], piatto))
    minimo = min(map(len, prese), default=0)
    return [p for p in prese if len(p) == minimo or (tradizionali and minimo > 1)]


def primiera_giusta(carte):
    in_salita = sorted(carte, key=lambda carta: PRIMIERA[carta[0]])
    return sum({SEME[carta]: PRIMIERA[carta[0]] for carta in in_salita}.values())


def conteggio_giusto(prese, scope, tradizionali=False):
    def gara(misura):
        primo, secondo = map(misura, prese)
        return (int(primo > secondo), int(secondo > primo))

    def esclusa(carte):
        return tradizionali and len({SEME[carta] for carta in carte}) < 4

    return {
        "carte": gara(len),
        "denari": gara(lambda carte: sum(SEME[carta] == "quadri" for carta in carte)),
        "settebello": gara(lambda carte: "7 di quadri" in carte),
        "primiera": gara(lambda carte: 0 if esclusa(carte) else primiera_giusta(carte)),
        "scope": tuple(scope),
    }


class Arbitro:
    """Una smazzata. Si fida delle mosse che riceve."""

    def __init__(self, mazzo, tradizionali=False):
        self.tradizionali = tradizionali
        self.piatto, self.mazzo = mazzo[:4], mazzo[4:]
        self.prese, self.scope = [[], []], [0, 0]
        self.turno = self.ultimo = 0
        self._distribuisci()

    def _distribuisci(self):
        self.mani, self.mazzo = [self.mazzo[:3], self.mazzo[3:6]], self.mazzo[6:]

    def copia(self):
        altro = copy(self)
        altro.piatto, altro.scope = self.piatto[:], self.scope[:]
        altro.mani, altro.prese = [m[:] for m in self.mani], [p[:] for p in self.prese]
        return altro

    def mosse(self):
        return [
            (carta, presa)
            for carta in self.mani[self.turno]
            for presa in prese_giuste(carta, self.piatto, self.tradizionali) or [[]]
        ]

    def gioca(self, carta, presa):
        chi, self.turno = self.turno, 1 - self.turno
        self.mani[chi].remove(carta)
        if not self.mani[1]:
            self._distribuisci()
        if presa:
            self.ultimo = chi
            self.prese[chi] += [carta, *presa]
            self.piatto = [c for c in self.piatto if c not in presa]
            if not self.piatto and not (self.tradizionali and self.finita):
                self.scope[chi] += 1
        else:
            self.piatto.append(carta)
        if self.finita:
            self.prese[self.ultimo] += self.piatto
            self.piatto = []

    @property
    def finita(self):
        return not self.mani[1]

    def punti(self):
        voci = conteggio_giusto(self.prese, self.scope, self.tradizionali).values()
        return tuple(map(sum, zip(*voci, strict=True)))
