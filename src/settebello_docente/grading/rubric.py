"""The parts of a mark that the teacher judges, and the words that they judge them by."""

from collections.abc import Mapping

from settebello.exercises import LEVELS

TESTS, DESIGN, ORAL = "prove", "progettazione", "orale"
PARTS = (DESIGN, ORAL)
NO_LEVEL = "nessuno"
STEPS = (NO_LEVEL, *LEVELS)

Rubric = Mapping[str, Mapping[str, str]]
_WORDS = {
    DESIGN: (
        "Non c'è abbastanza codice da giudicare.",
        "Il codice si segue a fatica: parti copiate, nomi oscuri, compiti nel posto sbagliato.",
        "Ogni classe fa il suo lavoro, con qualche ripetizione o metodo troppo lungo.",
        "Metodi brevi e nomi chiari; riusa ciò che ha già scritto.",
        "Niente è ripetuto, ogni oggetto cura i suoi dati, e il programma è facile da estendere.",
    ),
    ORAL: (
        "Non sa dire che cosa fa il suo codice.",
        "Riconosce le parti del suo codice, ma le segue solo con un aiuto.",
        "Segue il suo codice passo per passo, in un caso semplice.",
        "Prevede i risultati, e sa trovare un errore.",
        "Motiva le sue scelte, e sa adattare il codice a una nuova richiesta.",
    ),
}
USUAL_RUBRIC: Rubric = {part: dict(zip(STEPS, _WORDS[part], strict=True)) for part in PARTS}
