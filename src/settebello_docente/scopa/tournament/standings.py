"""From matches to a ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from settebello_docente.scopa.tournament.estimates import Estimate, estimate
from settebello_docente.scopa.tournament.model import Conditions, Entrant, Exclusion, Forfeit, Match


@dataclass(frozen=True)
class Standing:
    place: int
    name: str
    built_in: bool
    # In points a deal: over all the opponents, and against each one.
    lead: Estimate
    against: dict[str, Estimate]
    # The first forfeit for each reason, and how many there were; the commonest first.
    forfeits: list[tuple[Forfeit, int]]

    @property
    def record(self) -> tuple[int, int, int]:
        """Matches won, drawn and lost."""
        means = [lead.mean for lead in self.against.values()]
        return sum(m > 0 for m in means), sum(m == 0 for m in means), sum(m < 0 for m in means)

    @property
    def forfeited(self) -> int:
        return sum(count for _, count in self.forfeits)


@dataclass(frozen=True)
class Ranking:
    settings: Conditions
    matches: Sequence[Match]
    standings: Sequence[Standing]
    exclusions: Sequence[Exclusion] = ()


def rank(entrants: Sequence[Entrant], matches: Sequence[Match]) -> list[Standing]:
    """By mean lead. Equal leads share a place."""
    leads: dict[str, dict[str, Sequence[float]]] = {entrant.name: {} for entrant in entrants}
    for match in matches:
        leads[match.a][match.b] = match.leads
        leads[match.b][match.a] = [0.0 - lead for lead in match.leads]
    # Sums of half points are exact, so they tell true ties where the means might not.
    totals = {name: sum(map(sum, mine.values())) for name, mine in leads.items()}
    forfeits = [forfeit for match in matches for forfeit in match.forfeits]
    return [
        Standing(
            place=1 + sum(total > totals[entrant.name] for total in totals.values()),
            name=entrant.name,
            built_in=isinstance(entrant.player, str),
            lead=estimate(*leads[entrant.name].values()),
            against={rival: estimate(sample) for rival, sample in leads[entrant.name].items()},
            forfeits=_by_reason([f for f in forfeits if f.player == entrant.name]),
        )
        for entrant in sorted(entrants, key=lambda entrant: -totals[entrant.name])
    ]


def _by_reason(forfeits: list[Forfeit]) -> list[tuple[Forfeit, int]]:
    first = {forfeit.reason: forfeit for forfeit in reversed(forfeits)}
    counts = Counter(forfeit.reason for forfeit in forfeits)
    return [(first[reason], count) for reason, count in counts.most_common()]
