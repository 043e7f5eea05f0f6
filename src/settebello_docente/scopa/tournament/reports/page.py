"""The page to project in class: one file, with no script and nothing to fetch."""

from pathlib import Path

from settebello.text import one_line
from settebello_docente.scopa.tournament.reports import wording
from settebello_docente.scopa.tournament.standings import Ranking
from settebello_docente.templating import page_templates


def to_page(results: Ranking) -> str:
    leads = [standing.lead for standing in results.standings]
    low = min(lead.mean - (lead.half_width or 0) for lead in leads) - 0.1
    high = max(lead.mean + (lead.half_width or 0) for lead in leads) + 0.1

    def along_axis(points: float) -> str:
        return f"{100 * (points - low) / (high - low):.1f}%"

    templates = page_templates(Path(__file__).parent)
    templates.filters["line"] = one_line
    return templates.get_template("page.html.j2").render(results=results, w=wording, at=along_axis)
