"""What the model's parts earn, and never earn, in the two bundled exercises."""

import random
import re
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

import settebello_docente
from settebello.exercises import LEVELS, find_exercise
from settebello.feedback.problems import problems_of
from settebello.files import read_text
from settebello.judge import Judge, Program
from settebello_docente.authoring.mistakes import known_mistakes
from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.follow_through.model import Model
from settebello_docente.grading.follow_through.solution import Solution
from settebello_docente.grading.follow_through.spans import Spans
from settebello_docente.grading.marks import score
from settebello_docente.grading.settings import FIRST_RULES, NEW_RULES, Settings
from settebello_docente.masters import cut_off

NAMES = ("blackjack", "scopa")
WRONG_VALUE = "self.valore = 10", "self.valore = 9"
NO_BETS = (
    ("if puntata != 0:", "if False:"),
    ("        self._paga()\n", ""),
)
NO_TRADITION = (
    ("if not regole.presa_minima:", "if False:"),
    ("if regole.primiera_incompleta or ha_tutti_i_semi(carte):", "if True:"),
)
SHUFFLE = "random.shuffle(self._carte)"
SWAP = "self._carte[i], self._carte[j] = self._carte[j], self._carte[i]"


class Marker:
    """Grades programs, and keeps the programs of the last one's reruns."""

    def __init__(self, exercise, judge):
        self.exercise, self.judge, self.model = exercise, judge, Model.read(exercise)
        self.master, self.reruns, self._scores = self.model.master, [], {}
        passes = judge.passes

        def spy(program, *arguments, **options):
            self.reruns.append(program)
            return passes(program, *arguments, **options)

        judge.passes = spy

    def score(self, source, *edits, rules=NEW_RULES):
        for old, new in edits:
            assert source.count(old) == 1, old
            source = source.replace(old, new)
        if (source, rules) not in self._scores:
            self.reruns.clear()
            program = Program.from_source(self.exercise.name, source)
            run = Assessor(self.exercise, rules, self.model)(self.judge, program, 0)
            self._scores[source, rules] = score(run.outcomes, Settings(rules=rules), run.followed)
        return self._scores[source, rules]


@pytest.fixture(scope="module")
def markers():
    with ExitStack() as stack:

        @cache
        def marker(name):
            exercise = find_exercise(name)
            return Marker(exercise, stack.enter_context(Judge(exercise.hidden_suite(), workers=1)))

        yield marker


@pytest.fixture
def blackjack(markers):
    return markers("blackjack")


@pytest.fixture
def scopa(markers):
    return markers("scopa")


@pytest.mark.parametrize("name", NAMES)
def test_the_stored_spans_are_about_todays_exercise(name):
    model = Model.read(exercise := find_exercise(name))
    solution = Solution(model.master, exercise, exercise.hidden_suite().files)
    assert Spans(solution, model.stored_spans).is_stored, "run: settebello verifica --aggiorna"


@pytest.mark.parametrize("name", NAMES)
def test_another_style_gets_ten_and_is_run_only_once(markers, name):
    marker = markers(name)
    style = read_text(marker.exercise.solution_dir / "stili/contenitori.py")  # verifica tries all
    assert (marker.score(style).mark, marker.reruns) == (10, [])


@pytest.mark.parametrize("name", NAMES)
def test_the_skeleton_and_the_cut_off_solutions_get_only_their_own_points(markers, name):
    marker = markers(name)
    sources = (
        read_text(marker.exercise.skeleton),
        *(cut_off(marker.exercise, n) for n in LEVELS[:3]),
    )
    scores = [(found.points, found.mark) for found in map(marker.score, sources)]
    assert scores == [(0, 2), (25, 4), (50, 6), (75, 8)]


def test_a_slip_costs_only_its_own_level_and_few_reruns(blackjack):
    found = blackjack.score(blackjack.master, WRONG_VALUE)
    assert [found.level_points[level] < 25 for level in LEVELS] == [True, False, False, False]
    assert list(found.followed_points) == list(LEVELS[1:])
    assert len(blackjack.reruns) <= 3
    off = replace(NEW_RULES, follow_through=False)
    unfollowed = blackjack.score(blackjack.master, WRONG_VALUE, rules=off)
    regained = sum(found.followed_points.values())
    assert unfollowed.points == pytest.approx(found.points - regained, abs=0.05)


def test_a_syntax_error_costs_only_its_own_level(blackjack):
    found = blackjack.score(blackjack.master, ("while totale > LIMITE and assi > 0:", "while"))
    assert [found.level_points[level] < 25 for level in LEVELS] == [False, True, False, False]


def test_a_class_above_its_base_costs_only_its_own_level(blackjack):
    master = blackjack.master
    dealer = master[master.index("class Banco(") : master.index("# ---------- Livello intermedio")]
    found = blackjack.score(
        master, (dealer, ""), ("class Partecipante:", f"{dealer}class Partecipante:")
    )
    assert [found.level_points[level] < 25 for level in LEVELS] == [False, True, False, False]


def test_a_dataclass_is_not_blamed_for_the_init_that_it_does_not_need(blackjack):
    master = blackjack.master
    init = master[master.index("    def __init__(self, seme") : master.index("    def __str__")]
    fields = """\
    seme: str
    rango: str

    def __post_init__(self):
        if self.seme not in SEMI or self.rango not in RANGHI:
            raise ValueError

    @property
    def valore(self):
        return {"A": 11, "J": 10, "Q": 10, "K": 11}.get(self.rango) or int(self.rango)

"""
    decorated = "from dataclasses import dataclass\n@dataclass\nclass Carta:"
    source = master.replace(init, fields).replace("class Carta:", decorated)
    assessor = Assessor(blackjack.exercise, NEW_RULES, blackjack.model)
    run = assessor(blackjack.judge, Program.from_source("blackjack", source), 0)
    assert [p.failure.place.function for p in problems_of(run.outcomes)] == ["Carta.valore"]


def test_what_runs_in_several_threads_parses_one_source_at_a_time():
    """Python 3.11's `ast.parse` can raise SystemError in two threads at once."""
    root = Path(settebello_docente.__file__).parent
    files = [*root.glob("grading/**/*.py"), *root.glob("oral/*.py")]
    calls = re.compile(r"^ .*\bast\.parse\(", re.M)
    assert [file.name for file in files if calls.search(read_text(file))] == []


def test_a_level_left_out_earns_nothing_and_gets_no_stand_in(blackjack):
    unfinished = blackjack.score(cut_off(blackjack.exercise, "base"), WRONG_VALUE)
    assert [unfinished.level_points[level] for level in LEVELS[1:]] == [25, 0, 0]
    heading = "# ---------- Livello base"
    empty_cards = read_text(blackjack.exercise.skeleton).partition(heading)[0]
    skipped = blackjack.score(empty_cards + "".join(blackjack.master.partition(heading)[1:]))
    assert (skipped.level_points["iniziale"], skipped.followed) == (0, ())


@pytest.mark.parametrize(
    ("name", "left_out", "slip"),
    [
        ("blackjack", NO_BETS, ('self.fase = "turno"\n', 'self.fase == "turno"\n')),
        ("blackjack", NO_BETS, ("punti_giocatore > punti_banco", "punti_giocatore >= punti_banco")),
        ("blackjack", NO_BETS, WRONG_VALUE),
        ("scopa", NO_TRADITION, ("minimo = min(len", "minimo = max(len")),
        ("scopa", NO_TRADITION, ("Carta(DENARI, 7)))", "Carta(DENARI, 6)))")),
    ],
)
def test_the_model_never_writes_the_bets_or_the_traditional_rules(markers, name, left_out, slip):
    marker = markers(name)
    without, worse = (marker.score(marker.master, *left_out, *more) for more in ([], [slip]))
    assert worse.level_points["avanzato"] <= without.level_points["avanzato"] < 25
    assert worse.points < without.points


@pytest.mark.parametrize(("name", "chains"), [("blackjack", 3), ("scopa", 1)])
def test_adding_a_mistake_never_raises_the_points(markers, name, chains):
    marker, chance = markers(name), random.Random(13)
    mistakes = known_mistakes(marker.exercise)
    for _ in range(chains):
        source, points = marker.master, 100
        for mistake in chance.sample(mistakes, 3):
            source = mistake.made_in(source) or source
            before, points = points, marker.score(source).points
            assert points <= before, mistake.name


def test_student_code_cannot_call_the_model_for_its_own_work(blackjack):
    borrowing = (
        "permesse = self._azioni_semplici()",
        "permesse = [getattr(self, n) for n in dir(self) if 'azioni_' in n][0]()",
    )
    # The student has no such helper for the advanced level, but the model's nuova_partita does.
    source = blackjack.master.replace(*borrowing).replace("_azioni_semplici", "_lecite")
    honest = blackjack.score(source)
    slip = 'self.esito = None\n        self.fase = "pronta"', 'self.fase = "pronta"'
    lure = blackjack.score(source, slip)
    assert lure.level_points["avanzato"] <= honest.level_points["avanzato"] < 25
    assert any("def _stand_in" in program.files["blackjack.py"] for program in blackjack.reruns)


@pytest.mark.parametrize("name", NAMES)
def test_the_biased_shuffle_costs_points_only_under_the_new_rules(markers, name):
    marker, size = markers(name), "len(self._carte)"
    biased = SHUFFLE, f"for i in range({size}): j = random.randrange({size}); {SWAP}"
    source = cut_off(marker.exercise, "iniziale")
    assert 22 < marker.score(source, biased).points < 25
    assert marker.score(source, biased, rules=FIRST_RULES).points == 25
    pair = f"random.randrange({size}), random.randrange({size})"
    swaps = SHUFFLE, f"for _ in range(1000 if self._carte else 0): i, j = {pair}; {SWAP}"
    assert marker.score(source, swaps).points == 25


def test_an_equality_that_raises_costs_points_only_under_the_new_rules(scopa):
    source = cut_off(scopa.exercise, "iniziale")
    careless = "if not isinstance(altra, Carta):", "if False:"
    assert 22 < scopa.score(source, careless).points < 25
    assert scopa.score(source, careless, rules=FIRST_RULES).points == 25
