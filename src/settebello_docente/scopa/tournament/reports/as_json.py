"""`torneo --json`. Fields may be added, never changed (docs/docenti/torneo.md)."""

import json

from settebello_docente.scopa.tournament.estimates import Estimate, estimate
from settebello_docente.scopa.tournament.standings import Ranking, Standing

FORMAT = 1


def to_json(results: Ranking) -> str:
    settings = results.settings
    document = {
        "formato": FORMAT,
        "regole": settings.rules.value,
        "seed": settings.seed,
        "incontri": [
            {"a": m.a, "b": m.b, "smazzate": 2 * len(m.leads), **_margin(estimate(m.leads))}
            for m in results.matches
        ],
        "classifica": [_standing(standing) for standing in results.standings],
        "esclusi": [{"giocatore": e.name, "motivo": e.reason} for e in results.exclusions],
    }
    return json.dumps(document, indent=2)


def _margin(lead: Estimate) -> dict[str, float | None]:
    half_width = None if lead.half_width is None else round(lead.half_width, 4)
    return {"margine": round(lead.mean, 4), "intervallo": half_width}


def _standing(standing: Standing) -> dict[str, object]:
    return {
        "posto": standing.place,
        "giocatore": standing.name,
        **_margin(standing.lead),
        **dict(zip(("vinti", "pari", "persi"), standing.record, strict=True)),
        "a_tavolino": [
            {"smazzate": count, "motivo": forfeit.reason, "esempio": forfeit.example}
            for forfeit, count in standing.forfeits
        ],
    }
