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
        ### BEGIN SOLUTION
        if seme not in SEMI or valore not in range(1, 11):
            raise ValueError("Questa carta non esiste")
        self.seme = seme
        self.valore = valore
        ### END SOLUTION

    def __str__(self):
        """Restituisce il nome della carta, come "7 di quadri" o "K di cuori"."""
        ### BEGIN SOLUTION
        return f"{LETTERE.get(self.valore, self.valore)} di {self.seme}"
        ### END SOLUTION

    def __eq__(self, altra):
        """Dice se altra è una Carta con lo stesso seme e lo stesso valore."""
        ### BEGIN SOLUTION
        if not isinstance(altra, Carta):
            return False  # ciò che non è una carta non ha seme e valore da confrontare
        return self.seme == altra.seme and self.valore == altra.valore
        ### END SOLUTION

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
        ### BEGIN SOLUTION
        if carte is None:
            carte = [Carta(seme, valore) for seme in SEMI for valore in range(1, 11)]
        self._carte = list(carte)
        ### END SOLUTION

    def __len__(self):
        """Restituisce quante carte restano nel mazzo."""
        ### BEGIN SOLUTION
        return len(self._carte)
        ### END SOLUTION

    def mescola(self):
        """Mette in ordine casuale le carte che restano."""
        ### BEGIN SOLUTION
        random.shuffle(self._carte)
        ### END SOLUTION

    def pesca(self):
        """Toglie la carta in cima e la restituisce. Solleva IndexError se il mazzo è vuoto."""
        ### BEGIN SOLUTION
        if not self._carte:
            raise IndexError("Il mazzo è vuoto")
        return self._carte.pop(0)
        ### END SOLUTION


class Mano:
    """Le carte che un giocatore tiene in mano."""

    def __init__(self):
        """Crea l'attributo carte: una lista vuota."""
        ### BEGIN SOLUTION
        self.carte = []
        ### END SOLUTION

    def __len__(self):
        """Restituisce quante carte ci sono nella mano."""
        ### BEGIN SOLUTION
        return len(self.carte)
        ### END SOLUTION

    def aggiungi_carta(self, carta):
        """Mette la carta in fondo alla mano."""
        ### BEGIN SOLUTION
        self.carte.append(carta)
        ### END SOLUTION

    def togli_carta(self, carta):
        """Toglie la carta dalla mano. Solleva ValueError se non c'è."""
        ### BEGIN SOLUTION
        self.carte.remove(carta)  # se la carta non c'è, remove solleva già ValueError
        ### END SOLUTION


# ---------- Livello base ----------


### BEGIN SOLUTION
def _gruppi_con_somma(somma, piatto):
    """Restituisce tutti i gruppi di carte del piatto i cui valori danno quella somma."""
    gruppi = []
    for quante in range(1, len(piatto) + 1):
        for gruppo in combinations(piatto, quante):
            if sum(c.valore for c in gruppo) == somma:
                gruppi.append(list(gruppo))
    return gruppi


### END SOLUTION


def prese_possibili(carta, piatto, regole=REGOLE_C64):
    """Restituisce la lista delle prese permesse: ogni presa è una lista di carte del piatto.

    Tra i gruppi che hanno per somma il valore della carta, valgono solo quelli con meno carte.
    Se la carta non prende niente, la lista è vuota. Il piatto non cambia.
    Al livello avanzato: se regole.presa_minima è falso, valgono le prese_tradizionali.
    """
    ### BEGIN SOLUTION
    if not regole.presa_minima:
        return prese_tradizionali(carta, piatto)
    prese = _gruppi_con_somma(carta.valore, piatto)
    if not prese:
        return []
    minimo = min(len(presa) for presa in prese)
    return [presa for presa in prese if len(presa) == minimo]
    ### END SOLUTION


def primiera(carte):
    """Somma i PUNTI_PRIMIERA della carta migliore di ogni seme. Un seme che manca vale 0."""
    ### BEGIN SOLUTION
    totale = 0
    for seme in SEMI:
        punti = [PUNTI_PRIMIERA[c.valore] for c in carte if c.seme == seme]
        totale += max(punti, default=0)
    return totale
    ### END SOLUTION


# ---------- Livello intermedio ----------


### BEGIN SOLUTION
def _punto_al_maggiore(primo, secondo):
    """Dà un punto a chi ha il numero più alto, e a nessuno se i due numeri sono uguali."""
    if primo > secondo:
        return (1, 0)
    if secondo > primo:
        return (0, 1)
    return (0, 0)


### END SOLUTION


def conta_punti(prese, scope, regole=REGOLE_C64):
    """Conta i punti di una smazzata, voce per voce.

    prese sono le due liste di carte prese, scope i due numeri di scope fatte.
    Restituisce un dizionario con le chiavi "carte", "denari", "settebello", "primiera" e
    "scope": ogni valore è la coppia (punti del primo giocatore, punti del secondo).
    Al livello avanzato: se regole.primiera_incompleta è falso, chi non ha tutti i semi
    non può vincere la primiera.
    """
    ### BEGIN SOLUTION
    denari, settebelli, primiere = [], [], []
    for carte in prese:
        denari.append(len([c for c in carte if c.seme == DENARI]))
        settebelli.append(carte.count(Carta(DENARI, 7)))
        if regole.primiera_incompleta or ha_tutti_i_semi(carte):
            primiere.append(primiera(carte))
        else:
            primiere.append(0)
    return {
        "carte": _punto_al_maggiore(len(prese[0]), len(prese[1])),
        "denari": _punto_al_maggiore(denari[0], denari[1]),
        "settebello": (settebelli[0], settebelli[1]),
        "primiera": _punto_al_maggiore(primiere[0], primiere[1]),
        "scope": (scope[0], scope[1]),
    }
    ### END SOLUTION


class Smazzata:
    """Si gioca finché le carte finiscono. Il primo giocatore è lo 0, il secondo è l'1."""

    def __init__(self, mazzo, regole=REGOLE_C64):
        """Dà le carte senza mescolare: quattro al piatto, tre al primo, tre al secondo.

        Crea gli attributi mazzo, regole, piatto (una lista di carte), mani (due Mano),
        prese (due liste di carte), scope (due numeri) e turno (0 oppure 1).
        """
        ### BEGIN SOLUTION
        self.mazzo = mazzo
        self.regole = regole
        self.piatto = [mazzo.pesca() for _ in range(4)]
        self.mani = [Mano(), Mano()]
        self.prese = [[], []]
        self.scope = [0, 0]
        self.turno = 0
        self._ultimo_a_prendere = None
        self._dai_carte()
        ### END SOLUTION

    @property
    def finita(self):
        """Dice se il mazzo e le due mani sono vuoti. Si legge senza parentesi."""
        ### BEGIN SOLUTION
        return len(self.mazzo) == 0 and self._mani_vuote()
        ### END SOLUTION

    def mosse(self):
        """Restituisce la lista delle coppie (carta, presa) permesse al giocatore di turno.

        Una carta che non prende niente si scarta: la sua presa è la lista vuota.
        """
        ### BEGIN SOLUTION
        mosse = []
        for carta in self.mani[self.turno].carte:
            prese = prese_possibili(carta, self.piatto, self.regole)
            for presa in prese:
                mosse.append((carta, presa))
            if not prese:
                mosse.append((carta, []))
        return mosse
        ### END SOLUTION

    def gioca(self, carta, presa):
        """Fa la mossa del giocatore di turno, poi passa il turno.

        Se la mossa non è permessa solleva ValueError, senza cambiare niente.
        Quando le mani sono vuote dà altre carte; se sono finite anche quelle del mazzo,
        il piatto va a chi ha preso per ultimo.
        Al livello avanzato: se regole.scopa_finale è falso, l'ultima giocata non fa scopa.
        """
        ### BEGIN SOLUTION
        if not self._permessa(carta, presa):
            raise ValueError("Questa mossa non è permessa")
        self.mani[self.turno].togli_carta(carta)
        if presa:
            self._prendi(carta, presa)
        else:
            self.piatto.append(carta)
        self.turno = 1 - self.turno
        if self.finita:
            self._assegna_il_piatto()
        elif self._mani_vuote():
            self._dai_carte()
        ### END SOLUTION

    def punti(self):
        """A smazzata finita, restituisce la coppia (punti del primo, punti del secondo)."""
        ### BEGIN SOLUTION
        voci = conta_punti(self.prese, self.scope, self.regole).values()
        return (sum(voce[0] for voce in voci), sum(voce[1] for voce in voci))
        ### END SOLUTION

    def vista(self):
        """Livello avanzato: restituisce la Vista del giocatore di turno, fatta di liste nuove."""
        ### BEGIN SOLUTION
        return Vista(
            mano=list(self.mani[self.turno].carte),
            piatto=list(self.piatto),
            mie_prese=list(self.prese[self.turno]),
            sue_prese=list(self.prese[1 - self.turno]),
            mosse=self.mosse(),
            regole=self.regole,
        )
        ### END SOLUTION

    ### BEGIN SOLUTION
    def _dai_carte(self):
        for mano in self.mani:
            for _ in range(3):
                mano.aggiungi_carta(self.mazzo.pesca())

    def _mani_vuote(self):
        return all(len(mano) == 0 for mano in self.mani)

    def _permessa(self, carta, presa):
        for sua_carta, sua_presa in self.mosse():
            stesse_carte = len(presa) == len(sua_presa) and set(presa) == set(sua_presa)
            if carta == sua_carta and stesse_carte:
                return True
        return False

    def _prendi(self, carta, presa):
        self.prese[self.turno] += [carta, *presa]
        self.piatto = [c for c in self.piatto if c not in presa]
        self._ultimo_a_prendere = self.turno
        if not self.piatto and (self.regole.scopa_finale or not self.finita):
            self.scope[self.turno] += 1

    def _assegna_il_piatto(self):
        if self._ultimo_a_prendere is not None:
            self.prese[self._ultimo_a_prendere] += self.piatto
            self.piatto = []

    ### END SOLUTION


# ---------- Livello avanzato ----------


def prese_tradizionali(carta, piatto):
    """Restituisce le prese permesse dalle regole tradizionali. Serve a prese_possibili.

    Se sul piatto ci sono carte dello stesso valore se ne prende una; se no, qualunque somma.
    """
    ### BEGIN SOLUTION
    uguali = [[c] for c in piatto if c.valore == carta.valore]
    if uguali:
        return uguali
    return _gruppi_con_somma(carta.valore, piatto)
    ### END SOLUTION


def ha_tutti_i_semi(carte):
    """Dice se tra le carte ce n'è almeno una per ogni seme. Serve a conta_punti."""
    ### BEGIN SOLUTION
    return {c.seme for c in carte} == set(SEMI)
    ### END SOLUTION


class Partita:
    """Più smazzate tra i giocatori 0 e 1, che fanno a turno il primo giocatore."""

    def __init__(self, regole=REGOLE_C64, primo=0, smazzata_singola=False):
        """Crea gli attributi regole, primo (chi apre la smazzata) e totali (due numeri)."""
        ### BEGIN SOLUTION
        self.regole = regole
        self.primo = primo
        self.totali = [0, 0]
        self._smazzata_singola = smazzata_singola
        self._ha_registrato = False
        ### END SOLUTION

    @property
    def finita(self):
        """Dice se qualcuno ha almeno 11 punti ed è in vantaggio.

        Una partita a smazzata singola, invece, finisce appena si registrano i punti.
        """
        ### BEGIN SOLUTION
        if self._smazzata_singola:
            return self._ha_registrato
        return max(self.totali) >= TRAGUARDO and self.totali[0] != self.totali[1]
        ### END SOLUTION

    @property
    def vincitore(self):
        """È 0 oppure 1; è None se la partita non è finita o è finita in parità."""
        ### BEGIN SOLUTION
        if not self.finita or self.totali[0] == self.totali[1]:
            return None
        return self.totali.index(max(self.totali))
        ### END SOLUTION

    def nuova_smazzata(self, mazzo=None):
        """Restituisce una Smazzata con quel mazzo, o con un mazzo nuovo e mescolato.

        Se regole.tre_re_ammessi è falso, finché sul piatto ci sono tre o quattro re la rifà
        con un mazzo nuovo e mescolato. Solleva ValueError se la partita è finita.
        """
        ### BEGIN SOLUTION
        if self.finita:
            raise ValueError("La partita è finita")
        if mazzo is None:
            mazzo = self._mazzo_mescolato()
        smazzata = Smazzata(mazzo, self.regole)
        while self._da_rifare(smazzata):
            smazzata = Smazzata(self._mazzo_mescolato(), self.regole)
        return smazzata
        ### END SOLUTION

    def registra(self, punti):
        """Aggiunge ai totali i punti di una smazzata, poi cambia il primo giocatore.

        punti è la coppia (punti di chi ha aperto la smazzata, punti dell'altro).
        Solleva ValueError se la partita è finita.
        """
        ### BEGIN SOLUTION
        if self.finita:
            raise ValueError("La partita è finita")
        secondo = 1 - self.primo
        self.totali[self.primo] += punti[0]
        self.totali[secondo] += punti[1]
        self.primo = secondo
        self._ha_registrato = True
        ### END SOLUTION

    def gioca_partita(self, strategie):
        """Gioca finché la partita è finita e restituisce il vincitore.

        strategie sono due funzioni come scegli: una per il giocatore 0 e una per l'1.
        """
        ### BEGIN SOLUTION
        while not self.finita:
            smazzata = self.nuova_smazzata()
            in_ordine = [strategie[self.primo], strategie[1 - self.primo]]
            while not smazzata.finita:
                strategia = in_ordine[smazzata.turno]
                carta, presa = strategia(smazzata.vista())
                smazzata.gioca(carta, presa)
            self.registra(smazzata.punti())
        return self.vincitore
        ### END SOLUTION

    ### BEGIN SOLUTION
    def _mazzo_mescolato(self):
        mazzo = Mazzo()
        mazzo.mescola()
        return mazzo

    def _da_rifare(self, smazzata):
        re_sul_piatto = [c for c in smazzata.piatto if c.valore == RE]
        return len(re_sul_piatto) >= 3 and not self.regole.tre_re_ammessi

    ### END SOLUTION


def scegli(vista):
    """La tua strategia: restituisce una delle vista.mosse. Deve battere chi gioca a caso."""
    ### BEGIN SOLUTION
    # Una mossa è la coppia (carta, presa): scelgo quella che prende più carte.
    return max(vista.mosse, key=lambda mossa: len(mossa[1]))
    ### END SOLUTION
