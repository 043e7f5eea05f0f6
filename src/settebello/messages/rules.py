"""Errors that Python's message alone explains. The first pattern that matches wins."""

_NO_PARENTHESES = "Stai usando un metodo al posto del suo risultato: mancano le parentesi ()."
_IS_NONE = (
    "Qui un valore è None. Di solito un metodo ha dimenticato return, oppure hai assegnato il "
    "risultato di shuffle, sort o append, che non restituiscono niente."
)
RULES = (
    (
        r"(?:Syntax|Value)Error: source code .* null bytes",
        "Il file contiene caratteri nulli: salvalo di nuovo come testo semplice, in UTF-8.",
    ),
    (
        r"TypeError: '(?:builtin_function_or_)?method' object is not subscriptable",
        "Gli argomenti di un metodo vanno tra parentesi tonde, non quadre.",
    ),
    (r"TypeError: .*'(?:method|function|builtin_function_or_method)'", _NO_PARENTHESES),
    (r"AttributeError: '(?:method|function|builtin_function_or_method)' object", _NO_PARENTHESES),
    (r"(?:Type|Attribute)Error: .*'NoneType'", _IS_NONE),
    (
        r"TypeError: __(str|repr)__ returned non-string",
        "__{0}__ deve restituire un testo con return, non stamparlo.",
    ),
    (
        r"TypeError: __init__\(\) should return None",
        "__init__ prepara l'oggetto e non restituisce niente: togli il valore dopo return.",
    ),
    (
        r"TypeError: (\S+)\(\) missing 1 required positional argument: 'self'",
        "{0} è chiamato sulla classe invece che su un oggetto: forse mancano le parentesi () "
        "che lo creano.",
    ),
    (
        r"TypeError: object\.__init__\(\) takes exactly one",
        "Qui super() non ha a chi passare gli argomenti: la classe base va scritta tra parentesi, "
        "dopo il nome della classe.",
    ),
    (
        r"TypeError: (\S+)\(\) missing \d+ required .*?: (.*)",
        "Alla chiamata di {0} manca un valore per {1}: va scritto tra le parentesi.",
    ),
    (
        r"TypeError: (\S+)\(\) takes .* given",
        "{0} riceve più argomenti di quanti ne dichiara: confronta i parametri con la traccia.",
    ),
    (
        r"TypeError: (\S+)\(\) got an unexpected keyword argument '(\w+)'",
        "{0} non ha un parametro «{1}»: usa i nomi scritti nella traccia.",
    ),
    (
        r"TypeError: descriptor '__init__' (?:of|requires).* 'super'",
        "A super mancano le parentesi: si scrive super().__init__(...).",
    ),
    (
        r"TypeError: '(?:list|tuple|dict)' object is not callable",
        "Per prendere un elemento servono le parentesi quadre, non le tonde; "
        "per avere la raccolta intera, nessuna parentesi.",
    ),
    (
        r"TypeError: '(\w+)' object is not callable",
        "Questo è un valore ({0}), non un metodo: togli le parentesi.",
    ),
    (
        r"TypeError: object of type '(\w+)' has no len",
        "len() non funziona su {0}: applicalo alla lista, o scrivi il metodo __len__.",
    ),
    (
        r"TypeError: 'int' object is not iterable",
        "Un numero non si può scorrere: scorri la lista stessa, oppure usa range(numero).",
    ),
    (
        r"TypeError: (?:argument of type )?'(\w+)' (?:object )?is not (?:a container or )?iterable",
        "Qui serve una lista, non un oggetto {0}: usa l'attributo che contiene la lista. "
        "Per aggiungere a una lista un solo elemento c'è append.",
    ),
    (
        r"TypeError: '(\w+)' object (?:is not subscriptable|does not support item)",
        "Su un valore di tipo {0} non si possono usare così le parentesi quadre.",
    ),
    (
        r"TypeError: .*unhashable type: '(\w+)'",
        "Un valore di tipo {0} non può stare in un insieme né fare da chiave. Una classe con "
        "__eq__ ha bisogno anche di __hash__.",
    ),
    (
        r"TypeError: can only concatenate list",
        "A una lista si può sommare solo un'altra lista: per un elemento usa append.",
    ),
    (
        r"TypeError: (?:can only concatenate str|unsupported operand.*'(?:int|float)' and 'str')",
        "Un testo non si somma a un valore di altro tipo: converti il testo con int(), "
        "oppure il valore con str().",
    ),
    (
        r"TypeError: '\S+' not supported .* (?:'str' and 'int'|'int' and 'str')",
        'Stai confrontando un testo con un numero ("7" non è 7): converti il testo con int().',
    ),
    (
        r"TypeError: unsupported operand type\(s\) for (\S+): '(\w+)' and '(\w+)'",
        "Non si può fare {0} tra {1} e {2}: usa l'attributo che contiene il numero.",
    ),
    (
        r"TypeError: '(\S+)' not supported between instances of '(\w+)' and '(\w+)'",
        "Non si può fare {0} tra {1} e {2}: usa l'attributo che contiene il numero.",
    ),
    (
        r"TypeError: \w+ indices must be integers",
        "Tra le parentesi quadre di una lista ci va una posizione, cioè un numero intero.",
    ),
    (
        r"UnboundLocalError: .*variable '(\w+)'",
        "«{0}» è usata prima di ricevere un valore: assegnale quello di partenza più in alto. "
        "Se invece è un attributo, scrivi self.{0}.",
    ),
    (
        r"AttributeError: (?:property '(\w+)' of .* has no setter)",
        "«{0}» è una property in sola lettura: non le si può assegnare un valore.",
    ),
    (r"FrozenInstanceError: ", "Questo oggetto non si può modificare dopo averlo creato."),
    (
        r"IndexError: (?:pop from empty|Cannot choose from an empty)",
        "La lista è vuota: controllalo prima di prenderne un elemento.",
    ),
    (
        r"IndexError: .*out of range",
        "Quella posizione nella lista non c'è: si conta da 0 e l'ultima è len(...) - 1.",
    ),
    (
        r"KeyError: (.*)",
        'Nel dizionario non c\'è la chiave {0}: controlla anche il tipo ("7" non è 7).',
    ),
    (
        r"ValueError: invalid literal for int\(\).*: (.*)",
        "int() non può trasformare {0} in un numero: tratta quel caso a parte.",
    ),
    (
        r"ValueError: list\.(?:remove|index)\(x\)",
        "L'elemento che cerchi non è nella lista. Tra oggetti, il confronto dipende da __eq__.",
    ),
    (
        r"ValueError: (max|min)\(\) .*empty",
        "{0}() ha ricevuto una lista vuota: tratta quel caso a parte.",
    ),
    (
        r"ValueError: (?:too many|not enough) values to unpack",
        "Il numero di variabili a sinistra non è quello dei valori a destra.",
    ),
    (
        r"ZeroDivisionError: ",
        "C'è una divisione per zero: controlla il divisore prima di dividere.",
    ),
    (
        r"RecursionError: ",
        "Ricorsione infinita: un metodo chiama sé stesso senza fermarsi mai. Cerca su questa "
        "riga la chiamata, o la property, che riporta qui.",
    ),
    (
        r"RuntimeError: .*changed size during iteration",
        "Modifichi una raccolta mentre la scorri: scorri una copia.",
    ),
    (
        r"ModuleNotFoundError: No module named '(.*)'",
        "Non trovo il modulo «{0}»: nelle prove ci sono solo la libreria standard e i tuoi file.",
    ),
    (
        r"ImportError: cannot import name '(\w+)'",
        "In quel modulo non c'è «{0}», oppure due file si importano a vicenda.",
    ),
    (
        r"PermissionError: ",
        "Durante le prove il codice non può usare la rete, altri programmi o i file fuori dalla "
        "sua cartella.",
    ),
)
