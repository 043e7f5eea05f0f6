"""Syntax errors. Each rule pairs a pattern in Python's message with what to do about it."""

import re

from settebello.program.outline import bare

_BY_MESSAGE = (
    (r"expected ':'", "Mancano i due punti (:) in fondo alla riga."),
    (
        r"expected an indented block",
        "La riga prima finisce con i due punti, quindi serve un'istruzione rientrata di altri 4 "
        "spazi.",
    ),
    (r"unexpected indent", "Questa riga è rientrata troppo: allineala con quella che la precede."),
    (
        r"unindent does not match",
        "Il rientro di questa riga non corrisponde a nessun blocco aperto: usa 4 spazi per "
        "livello.",
    ),
    (
        r"inconsistent use of tabs",
        "Nei rientri ci sono sia spazi sia tabulazioni: usa sempre 4 spazi.",
    ),
    (r"'(.)' was never closed", "La parentesi {0} aperta qui non viene mai chiusa."),
    (r"unmatched '(.)'", "La parentesi {0} chiude qualcosa che non è mai stato aperto."),
    (
        r"closing parenthesis '(.)' does not match opening parenthesis '(.)'",
        "La parentesi {1} è chiusa da {0}, che è di un altro tipo.",
    ),
    (r"unterminated triple-quoted", "Il testo aperto qui con tre virgolette non viene mai chiuso."),
    (
        r"unterminated (?:f-)?string",
        "Un testo non è chiuso: mancano le virgolette, oppure un apostrofo lo chiude in anticipo.",
    ),
    (
        r"Maybe you meant '=='",
        "Per confrontare serve ==; un solo = assegna, e alla sua sinistra vuole una variabile.",
    ),
    (r"expected 'except' or 'finally'", "Dopo il blocco di try serve un except."),
    (r"cannot assign to", "A sinistra di = ci va una variabile o un attributo."),
    (r"forgot a comma", "Tra due elementi manca una virgola, oppure un operatore."),
    (r"Missing parentheses in call to 'print'", "print vuole le parentesi: print(...)."),
    (r"'return' outside function", "Questo return è fuori dalla funzione: controlla il rientro."),
    (r"'(break|continue)' (?:outside|not properly in) loop", "{0} vale solo dentro un ciclo."),
    (
        r"invalid (?:non-printable )?character",
        "C'è un carattere che Python non accetta, come le virgolette curve di Word: riscrivilo.",
    ),
    (r"invalid \w+ literal", "Un nome non può cominciare con una cifra; per moltiplicare serve *."),
    (
        r"non-default argument follows|without a default follows",
        "I parametri con un valore predefinito vanno dopo tutti gli altri.",
    ),
    (
        r"f-string",
        "Dentro le graffe di questa f-string c'è un errore: controlla graffe e virgolette.",
    ),
    (r"null bytes", "Il file contiene caratteri nulli: salvalo di nuovo come testo semplice."),
)
# Habits from other languages, and the like: the line says more than Python's message does.
_BY_LINE = (
    (r"^else\s+if\b", "In Python «else if» si scrive elif."),
    (r"^else\s+[^\s:][^:]*:$", "else non vuole una condizione: se ne serve una, usa elif."),
    (r"^elif\s*:", "elif vuole una condizione: per tutti gli altri casi usa else."),
    (r"&&|\|\|", "In Python si scrive and e or, non && e ||."),
    (r"\w(\+|-)\1\s*;?$", "In Python non c'è {0}{0}: si scrive {0}= 1."),
    (r"=<|=>", "Gli operatori di confronto si scrivono <= e >=."),
    (r"^(?:if|elif|while|return)\b.*!\s*[\w(]", "In Python la negazione si scrive not."),
    (r"\bnew\s+(\w+)", "In Python un oggetto si crea senza new: basta {0}(...)."),
    (r"^throw\b", "In Python un errore si solleva con raise."),
    (r"^(?://|/\*)", "In Python un commento comincia con #."),
    (
        r"^(int|float|str|String|bool|var|let|const)\s+\w+\s*=",
        "In Python davanti a una variabile non si scrive il tipo: togli «{0}».",
    ),
    (
        r"^(?:if|elif|else|for|while|def|class)\b[^:]*[\w)]\s*\{$",
        "In Python un blocco non sta tra graffe: comincia con i due punti ed è rientrato.",
    ),
    (
        r"^(If|Elif|Else|For|While|Def|Class|Return|Raise|Import)\b",
        "Le parole di Python si scrivono in minuscolo: correggi «{0}».",
    ),
    (r"^def_\w*\(", "Dopo def ci vuole uno spazio, e poi il nome del metodo."),
    (r"^def\s+\w+\s*:", "Dopo il nome di un metodo servono le parentesi, con dentro self."),
    (r"^\w+\(self\b[^()]*\)\s*:$", "Un metodo comincia con def."),
)
_MISPLACED_BRANCH = "else ed elif devono seguire un if, con lo stesso rientro."


def explain_syntax_error(error: SyntaxError) -> str:
    return explain_syntax(type(error).__name__, error.msg, error.text or "")


def explain_syntax(error_type: str, text: str, line: str) -> str:
    code = bare(line).strip()
    # A wrong indent or an open quote makes the rest of the line meaningless.
    readable = error_type == "SyntaxError" and "unterminated" not in text
    for rules, subject in ((_BY_LINE, code if readable else ""), (_BY_MESSAGE, text)):
        for pattern, advice in rules:
            if match := re.search(pattern, subject):
                return f"Errore di sintassi. {advice.format(*match.groups())}"
    if re.match(r"else\s*:|elif\b.*:$", code):
        return f"Errore di sintassi. {_MISPLACED_BRANCH}"
    what = "il rientro" if error_type != "SyntaxError" else "parentesi, virgolette e due punti"
    return (
        f"Errore di sintassi. Python non capisce questa riga: controlla {what}, "
        "anche in quella prima."
    )
