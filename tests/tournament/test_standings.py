import json
from dataclasses import replace

import pytest

from settebello_docente.scopa.tournament.estimates import estimate
from settebello_docente.scopa.tournament.model import Conditions, Entrant, Exclusion, Forfeit, Match
from settebello_docente.scopa.tournament.reports.as_json import to_json
from settebello_docente.scopa.tournament.reports.page import to_page
from settebello_docente.scopa.tournament.round_robin import default_decks, play_round_robin
from settebello_docente.scopa.tournament.standings import Ranking, rank


def results(*matches):
    names = dict.fromkeys(name for match in matches for name in (match.a, match.b))
    return Ranking(Conditions(2, 0), matches, rank([Entrant(n, "avido") for n in names], matches))


@pytest.mark.parametrize(
    ("size", "t"), [(2, 12.706), (4, 3.182), (6, 2.571), (30, 2.045), (1000, 1.962)]
)
def test_the_interval_is_students(size, t):
    mean, half_width = estimate([0, 2] * (size // 2))
    assert mean == 1
    assert half_width == pytest.approx(t / (size - 1) ** 0.5, rel=0.003)


def test_differences_between_opponents_do_not_widen_a_players_interval():
    assert estimate([4, 4, 4], [-2, -2, -2]) == (1, 0)


def test_one_deck_has_no_interval():
    one = results(Match("a", "b", (1.5,)))
    assert json.loads(to_json(one))["incontri"][0]["intervallo"] is None
    assert "± ?" in to_page(one)


def test_the_ranking_is_by_mean_lead_and_ties_share_a_place():
    standings = results(
        Match("a", "b", (1, -1)), Match("a", "c", (-1, -2)), Match("b", "c", (-3, 0))
    ).standings
    assert [(s.place, s.name, s.lead.mean, s.record) for s in standings] == [
        (1, "c", 1.5, (2, 0, 0)),
        (2, "a", -0.75, (0, 1, 1)),
        (2, "b", -0.75, (0, 1, 1)),
    ]


def test_the_page_is_self_contained_and_keeps_text_as_text():
    name = '"><script>x()</script>'
    page = to_page(results(Match(name, "b", (-4, -4), (Forfeit(name, "<img src=x>", "\x1b[2J"),))))
    assert "&lt;script&gt;" in page
    assert "&lt;img" in page
    for active in ("<script", "<img", "<link", "http", "\x1b"):
        assert active not in page


def test_the_page_explains_forfeits_and_absences_above_the_ranking():
    played = results(Match("a", "b", (-4, -4), (Forfeit("a", "Tempo scaduto."),)))
    page = to_page(replace(played, exclusions=[Exclusion("<Ugo>", "Il file è vuoto.")]))
    top = page.partition('<table class="ranking">')[0]
    assert "1 smazzata a tavolino: Tempo scaduto." in top
    assert "&lt;Ugo&gt;</b>, fuori dal torneo: Il file è vuoto." in top


def test_a_player_ties_with_itself_on_every_deck():
    twins = [Entrant("a", "casuale"), Entrant("b", "casuale")]
    assert play_round_robin(twins, Conditions(30, 7), workers=1)[0].leads == (0,) * 30


def test_the_default_size_shrinks_as_the_class_grows():
    assert [2 * default_decks(players) for players in (2, 13, 25, 200)] == [200, 100, 50, 20]
