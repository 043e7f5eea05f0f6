from pathlib import Path

import pytest

from settebello.errors import UserError
from settebello.exercises import LEVELS
from settebello.judge import Cause, Check, Failure, Outcome
from settebello_docente.grading.marks import level_for, score
from settebello_docente.grading.settings import (
    FIRST_RULES,
    NEW_RULES,
    Rules,
    Settings,
    read_settings,
)


def outcomes(*passed):
    """Ten tests a level, of which this many pass."""
    return [
        Outcome(Check(f"{level}{n}", level, ""), None if n < count else Failure(Cause.WRONG, ""))
        for level, count in zip(LEVELS, passed, strict=True)
        for n in range(10)
    ]


@pytest.fixture
def settings_of(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "voti.toml").write_bytes(text.encode(encoding))
        return read_settings(tmp_path / "voti.toml")

    return read


@pytest.mark.parametrize(
    ("toml", "passed", "expected"),
    [
        ("", (0, 0, 0, 0), (0, 2, None)),
        ("", (10, 0, 0, 0), (25, 4, "iniziale")),
        ("", (10, 9, 0, 0), (47.5, 5.5, "iniziale")),
        ("", (10, 10, 10, 10), (100, 10, "avanzato")),
        ("", (9, 10, 10, 10), (97.5, 9.5, "avanzato")),
        ("", (9, 9, 9, 7), (85, 8.5, "intermedio")),
        ("", (9, 0, 0, 0), (22.5, 3.5, None)),
        ("regole.livello_dal_voto = false", (9, 10, 10, 10), (97.5, 9.5, None)),
        ("soglie.base = 100", (9, 10, 10, 10), (97.5, 9.5, "avanzato")),
        ("soglie.base = 80", (9, 10, 10, 10), (97.5, 9.5, None)),
        ("voto.minimo = 6", (0, 0, 0, 0), (0, 6, None)),
        ("soglie.iniziale = 90", (9, 10, 0, 0), (47.5, 5.5, "base")),
        ('voto.arrotondamento = "vicino"', (10, 9, 0, 0), (47.5, 6, "base")),
        ('voto.arrotondamento = "eccesso"', (1, 0, 0, 0), (2.5, 2.5, None)),
        ("voto.passo = 0.1", (3, 0, 0, 0), (7.5, 2.6, None)),
        ("voto.minimo = 4", (10, 10, 0, 0), (50, 7, "base")),
        ("voto = {minimo = 0, massimo = 100}", (10, 10, 4, 0), (60, 60, "base")),
        ("pesi.avanzato = 0", (10, 10, 10, 0), (75, 10, "intermedio")),
    ],
)
def test_points_mark_and_level(settings_of, toml, passed, expected):
    result = score(outcomes(*passed), settings_of(toml))
    assert (result.points, result.mark, result.level) == expected


def test_a_good_mark_never_comes_with_a_low_level():
    levels = [level_for(half / 2, Settings()) for half in range(4, 21)]
    assert (
        levels
        == [None] * 4 + ["iniziale"] * 4 + ["base"] * 4 + ["intermedio"] * 2 + ["avanzato"] * 3
    )


@pytest.mark.parametrize(
    ("toml", "rules"),
    [
        ("seme = 1", FIRST_RULES),
        ("[regole]", NEW_RULES),
        ("[regole]\nconseguenze = false", Rules(follow_through=False)),
    ],
)
def test_earlier_rules_hold_until_the_settings_name_some(tmp_path, toml, rules):
    (tmp_path / "voti.toml").write_text(toml, "utf-8")
    assert read_settings(tmp_path / "voti.toml", FIRST_RULES).rules == rules


def test_a_tests_weight_counts_within_its_level():
    heavy = Outcome(Check("pesante", "base", "", weight=10))
    assert score([*outcomes(0, 0, 0, 0), heavy], Settings()).level_points["base"] == 12.5


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_settings_however_they_are_saved(settings_of, encoding):
    text = "# perché\r\nSeme = 7\r\n\r\n[Voto]\r\nMINIMO = 3\r\n"
    assert settings_of(text, encoding) == Settings(seed=7, floor=3)


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ("formato = 2", "più recente"),
        ("peso = 1", "«peso»"),
        ("pesi.facile = 1", "«pesi.facile»"),
        ("pesi.base = -1", "«pesi.base»"),
        ("pesi.base = nan", "«pesi.base»"),
        ("pesi.base = true", "«pesi.base»"),
        ("pesi = {iniziale = 0, base = 0, intermedio = 0, avanzato = 0}", "«pesi»"),
        ("soglie.base = 0.8", "scrivi 80"),
        ('voto.minimo = "2,5"', "«voto.minimo»"),
        ("voto.minimo = 10", "«voto.minimo»"),
        ("voto.passo = 0", "«voto.passo»"),
        ("voto.passo = 0,5", "riga 1"),
        ('voto.arrotondamento = "su"', "«voto.arrotondamento»"),
        ('regole.sintassi = "no"', "«regole.sintassi»"),
        ("regole.altra = true", "«regole.altra»"),
        ("seme = 1\nSeme = 2", "ripetuta"),
    ],
)
def test_bad_settings_name_the_file_and_the_key(settings_of, toml, named):
    with pytest.raises(UserError, match=r"voti\.toml") as error:
        settings_of(toml)
    assert named in str(error.value)


def test_the_guide_shows_the_real_defaults(settings_of):
    guide = (Path(__file__).parents[2] / "docs/docenti/voti.md").read_text("utf-8")
    assert settings_of(guide.split("```toml")[1].split("```")[0]) == Settings()
