"""Dalle sigle agli oggetti dello studente, e dai suoi oggetti a dati che si possono confrontare."""

from aiuti_scopa_arbitro import (
    MAZZO,
    SEME,
    VALORE,
    conteggio_giusto,
    mescolato,
    per_esteso,
    prese_giuste,
)
from scopa import (
    REGOLE_TRADIZIONALI,
    Carta,
    Mano,
    Mazzo,
    Partita,
    conta_punti,
    prese_possibili,
)

from settebello.prove import (
    a_campione,
    dietro_le_quinte,
    in_blocco,
    per_consegna,
    scambia_con_tutti,
)

_NOME = {(SEME[carta], VALORE[carta]): carta for carta in MAZZO}


def _lista(carte):
    return per_esteso(carte) if isinstance(carte, str) else list(carte)


def _regole(tradizionali):
    return [REGOLE_TRADIZIONALI] if tradizionali else []


# ---------- Costruire ----------


def carte(quali):
    """Le Carta dello studente, da sigle ("7q Ap") o da una lista di nomi."""
    return [Carta(SEME[c], VALORE[c]) for c in _lista(quali)]


def carta(sigla):
    return carte(sigla)[0]


@dietro_le_quinte
def _nomi_noti():
    """Per identità: rileggere seme e valore costa due chiamate a chi usa le property."""
    return {}


@dietro_le_quinte
def tutte_le_carte():
    """Una Carta per ogni nome, da riusare nelle prove con molti casi."""
    oggetti = dict(zip(MAZZO, in_blocco(lambda c: Carta(SEME[c], VALORE[c]), MAZZO), strict=True))
    _nomi_noti().update({id(oggetto): chi for chi, oggetto in oggetti.items()})
    return oggetti


def in_silenzio(leggi):
    """Più letture in un colpo solo, che non compaiono tra le chiamate mostrate."""
    return dietro_le_quinte(lambda: in_blocco(lambda _: leggi(), [None])[0])()


def mano_con(oggetti):
    mano = Mano()
    for oggetto in oggetti:
        mano.aggiungi_carta(oggetto)
    return mano


def partita_sul(punti_0, punti_1, **opzioni):
    partita = Partita(**opzioni)
    partita.registra((punti_0, punti_1))
    return partita


# ---------- Leggere ----------


def nome(oggetto):
    if noto := _nomi_noti().get(id(oggetto)):
        return noto
    try:
        chiave = (oggetto.seme, oggetto.valore)
    except AttributeError:
        return f"{oggetto!r} (non è una carta)"
    return _NOME.get(chiave) or f"{chiave[1]!r} di {chiave[0]}"


def elenco(valore, che_cosa):
    try:
        return list(valore)
    except TypeError:
        raise AssertionError(f"{che_cosa} deve essere una lista, invece è {valore!r}.") from None


def nomi(oggetti):
    return [nome(oggetto) for oggetto in elenco(oggetti, "Un gruppo di carte")]


def insieme(oggetti):
    """I nomi in ordine alfabetico, per quando l'ordine non conta. Accetta anche le sigle."""
    return sorted(per_esteso(oggetti) if isinstance(oggetti, str) else nomi(oggetti))


def coppia(valore):
    return tuple(valore) if isinstance(valore, list | tuple) else valore


def vero(valore):
    assert not callable(valore), "Si deve leggere senza parentesi: lascia @property sul metodo."
    return bool(valore)


def pescate(mazzo, quante):
    return nomi(in_blocco(lambda _: [mazzo.pesca() for _ in range(quante)], [None])[0])


def solleva(azione, *argomenti, errori=ValueError):
    """Dice se l'azione solleva l'errore previsto."""
    try:
        azione(*argomenti)
    except errori:
        return True
    return False


def esito(azione, *argomenti):
    return "ValueError" if solleva(azione, *argomenti) else "nessun errore"


# ---------- Prese e punti ----------


def in_ordine(prese):
    return sorted(" + ".join(sorted(presa)) for presa in prese)


def gruppi(sigle):
    """Le prese attese, da sigle come "3p+4f 2c+5q"."""
    return in_ordine(per_esteso(gruppo) for gruppo in sigle.split())


def leggi_prese(risultato):
    prese = elenco(risultato, "Il risultato di prese_possibili")
    return in_ordine(nomi(elenco(presa, "Ogni presa")) for presa in prese)


def tutte_le_prese(giocata, piatto, tradizionali=False):
    return leggi_prese(prese_possibili(carta(giocata), carte(piatto), *_regole(tradizionali)))


def prese(giocata, piatto, tradizionali=False):
    """Senza i doppioni: quelli costano soltanto la prova che li cerca."""
    return sorted(set(tutte_le_prese(giocata, piatto, tradizionali)))


def leggi_conteggio(risultato):
    assert isinstance(risultato, dict), f"conta_punti restituisce {risultato!r}, non un dizionario."
    return {voce: coppia(punti) for voce, punti in risultato.items()}


def voce(quale, del_primo, del_secondo, scope=(0, 0), tradizionali=False):
    mucchi = [carte(del_primo), carte(del_secondo)]
    conteggio = leggi_conteggio(conta_punti(mucchi, list(scope), *_regole(tradizionali)))
    assert quale in conteggio, f'Nel dizionario di conta_punti manca la chiave "{quale}".'
    return conteggio[quale]


# ---------- Molti casi ----------


def prese_a_caso(caso, tradizionali=False):
    """Un caso è una lista: la carta giocata, poi il piatto. Le carte basse danno molte somme."""
    oggetti = tutte_le_carte()
    basse, alte = ([c for c in MAZZO if (VALORE[c] > 5) == alta] for alta in (False, True))
    casi = []
    for quante in range(2, 8):
        casi += [mescolato(caso, quante + 1) for _ in range(6)]
        casi += [[caso.choice(alte), *caso.sample(basse, quante)] for _ in range(6)]

    def calcola(nomi):
        giocata, *piatto = (oggetti[c] for c in nomi)
        return prese_possibili(giocata, piatto, *_regole(tradizionali))

    def controlla(nomi, risultato):
        assert leggi_prese(risultato) == in_ordine(prese_giuste(nomi[0], nomi[1:], tradizionali))

    a_campione(casi, calcola, controlla)


def conteggi_a_caso(caso, quante_carte, tradizionali=False):
    """Un caso è una lista di coppie (carta, chi l'ha presa)."""
    oggetti = tutte_le_carte()
    casi = [[(c, caso.randrange(2)) for c in mescolato(caso, n)] for n in quante_carte]

    def mucchi(divise):
        return [[c for c, suo in divise if suo == chi] for chi in range(2)]

    def calcola(divise):
        prese = [[oggetti[c] for c in mucchio] for mucchio in mucchi(divise)]
        return conta_punti(prese, [0, 0], *_regole(tradizionali))

    def controlla(divise, risultato):
        assert leggi_conteggio(risultato) == conteggio_giusto(mucchi(divise), (0, 0), tradizionali)

    a_campione(casi, calcola, controlla)


@per_consegna
def mescola_scambiando_con_tutte():
    """Un mescolamento giusto lo sembra con probabilità sotto 1e-8."""
    posto = {chi: numero for numero, chi in enumerate(MAZZO)}

    def rimescola():
        return [[posto[chi] for chi in ordine] for ordine in ordini_mescolati(MAZZO, 8)]

    return scambia_con_tutti(rimescola, len(MAZZO))


def ordini_mescolati(sigle, volte):
    oggetti = [tutte_le_carte()[c] for c in _lista(sigle)]

    def mescola_e_pesca(_):
        mazzo = Mazzo(list(oggetti))
        mazzo.mescola()
        return [mazzo.pesca() for _ in oggetti]

    return [tuple(nomi(ordine)) for ordine in in_blocco(mescola_e_pesca, range(volte))]
