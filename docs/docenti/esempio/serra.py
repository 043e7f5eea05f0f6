"""La serra automatica."""

import logging
import time

log = logging.getLogger(__name__)

SOGLIA = 30
TENTATIVI = 3


class SensoreGuasto(Exception):
    """Il sensore non risponde."""


def media_mobile(valori, n):
    """Le medie di ogni gruppo di n valori consecutivi. Con n < 1 solleva ValueError."""
    if n < 1:
        raise ValueError("n deve essere positivo")
    return [sum(valori[i : i + n]) / n for i in range(len(valori) - n + 1)]


def stato(umidita):
    """'secco' sotto SOGLIA, 'bagnato' sopra 70, altrimenti 'ok'."""
    if umidita < SOGLIA:
        return "secco"
    return "bagnato" if umidita > 70 else "ok"


class Serra:
    """Legge un sensore (che ha leggi()) e comanda una pompa (che ha accendi() e spegni())."""

    def __init__(self, sensore, pompa):
        """L'attributo storico è la lista delle letture, all'inizio vuota."""
        self.sensore = sensore
        self.pompa = pompa
        self.storico = []

    def misura(self):
        """Legge il sensore, aggiunge il valore allo storico e lo restituisce.

        Se leggi() solleva OSError scrive un warning nel logger "serra", chiama time.sleep(1) e
        riprova. Dopo TENTATIVI errori solleva SensoreGuasto, con l'ultimo errore come causa.
        """
        for _ in range(TENTATIVI):
            try:
                valore = self.sensore.leggi()
            except OSError as e:
                ultimo = e
                log.warning("lettura fallita")
                time.sleep(1)
            else:
                self.storico.append(valore)
                return valore
        raise SensoreGuasto("il sensore non risponde") from ultimo

    def innaffia(self, secondi=5):
        """Accende la pompa, chiama time.sleep(secondi) e la spegne, anche se viene interrotta."""
        self.pompa.accendi()
        try:
            time.sleep(secondi)
        finally:
            self.pompa.spegni()

    def controlla(self):
        """Misura, e restituisce True se ha dovuto innaffiare, altrimenti False.

        Se è secco chiama innaffia(secondi=SOGLIA - la misura)."""
        u = self.misura()
        if stato(u) == "secco":
            self.innaffia(secondi=SOGLIA - u)
            return True
        return False
