"""The progress and the ranking in a terminal."""

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from settebello.text import one_line
from settebello_docente.scopa.tournament.reports import wording
from settebello_docente.scopa.tournament.standings import Ranking, Standing


def show_results(results: Ranking, console: Console) -> None:
    console.print(f"Torneo di scopa: {wording.summary(results)}", style="bold")
    console.print(_ranking(results))
    console.print(wording.HOW_TO_READ, style="dim")
    if faulty := [standing for standing in results.standings if standing.forfeits]:
        console.print("\nSmazzate perse a tavolino", style="bold")
        console.print(wording.FORFEIT_RULE, style="dim")
        for standing in faulty:
            _show_forfeits(standing, console)
    if results.exclusions:
        console.print("\nFuori dal torneo", style="bold")
        for exclusion in results.exclusions:
            console.print(one_line(f"{exclusion.name}: {exclusion.reason}"))


def _ranking(results: Ranking) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column("", justify="right", no_wrap=True)
    table.add_column("Giocatore", overflow="fold")
    for title in ("Margine", "V-N-P", "A tavolino"):
        table.add_column(title, justify="right", no_wrap=True)
    for standing in results.standings:
        table.add_row(
            str(standing.place),
            Text(one_line(standing.name), style="cyan" if standing.built_in else ""),
            f"{wording.signed(standing.lead.mean)} {wording.give_or_take(standing.lead)}",
            "-".join(map(str, standing.record)),
            Text(str(standing.forfeited or ""), style="red"),
        )
    return table


def _show_forfeits(standing: Standing, console: Console) -> None:
    console.print(one_line(standing.name))
    for forfeit, count in standing.forfeits[: wording.REASONS_SHOWN]:
        line = Text(f"{wording.deals(count)}: {one_line(forfeit.reason)}")
        if forfeit.example:
            line.append(f"\n{one_line(forfeit.example)}", style="dim")
        console.print(Padding.indent(line, 2))
    if others := sum(count for _, count in standing.forfeits[wording.REASONS_SHOWN :]):
        console.print(f"  {wording.deals(others)}: altri motivi, elencati da --json.")
