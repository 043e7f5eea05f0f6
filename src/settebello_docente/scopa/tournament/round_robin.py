"""Everyone against everyone, on as many processes as there are cores."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
    as_completed,
)
from contextlib import contextmanager
from itertools import combinations, repeat
from multiprocessing import get_context, parent_process

from settebello.judge.model import JudgeFault
from settebello.judge.pool import available_cores
from settebello.judge.process.health import KILLED
from settebello_docente.scopa.tournament.legs import Leg, Outcome, play_leg, qualify
from settebello_docente.scopa.tournament.model import Conditions, Entrant, Match

_DECKS_IN_A_LEG = 25
_DECKS_FOR_EACH_PLAYER = 600
_MOST_WORKERS = 61  # Windows allows no more


def default_decks(players: int) -> int:
    """For each match: the more opponents, the fewer decks it takes to place a player."""
    return max(10, min(100, _DECKS_FOR_EACH_PLAYER // (players - 1)))


def play_round_robin(
    entrants: Sequence[Entrant],
    settings: Conditions,
    workers: int | None = None,
    advance: Callable[[int], None] = lambda deals: None,
) -> list[Match]:
    """Matches in the entrants' order. `advance` is told of the deals as they finish."""
    with _pool(workers) as pool:
        qualified = list(pool.map(qualify, entrants, repeat(settings)))
        schedule = [
            # Nobody plays twice in a round, and all the tables of a round get the same decks.
            _legs(a, b, (i + j) % len(entrants), settings)
            for (i, a), (j, b) in combinations(enumerate(qualified), 2)
        ]
        futures = [[pool.submit(play_leg, leg) for leg in legs] for legs in schedule]
        for finished in as_completed(future for match in futures for future in match):
            advance(len(finished.result()))
    return [
        _match(legs[0].seats, [future.result() for future in match])
        for legs, match in zip(schedule, futures, strict=True)
    ]


def _legs(a: Entrant, b: Entrant, round: int, settings: Conditions) -> list[Leg]:
    decks = range(settings.decks)
    return [
        Leg(seats, round, decks[start : start + _DECKS_IN_A_LEG], settings)
        for start in decks[::_DECKS_IN_A_LEG]
        for seats in ((a, b), (b, a))
    ]


def _match(players: tuple[Entrant, Entrant], legs: list[list[Outcome]]) -> Match:
    a_first = [lead for leg in legs[0::2] for lead, _ in leg]
    b_first = [lead for leg in legs[1::2] for lead, _ in leg]
    return Match(
        a=players[0].name,
        b=players[1].name,
        leads=tuple((won - lost) / 2 for won, lost in zip(a_first, b_first, strict=True)),
        forfeits=tuple(forfeit for leg in legs for _, forfeit in leg if forfeit),
    )


@contextmanager
def _pool(workers: int | None) -> Iterator[Executor]:
    count = min(workers or available_cores(), _MOST_WORKERS)
    pool = (
        ThreadPoolExecutor(1)
        if count == 1
        else ProcessPoolExecutor(count, get_context("spawn"), _follow_the_parent)
    )
    try:
        yield pool
    except BrokenExecutor as error:
        raise JudgeFault(KILLED) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_the_parent() -> None:
    """Ctrl-C is the parent's to handle; were it killed, idle workers would wait for ever."""

    def end_with_it() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_it, daemon=True).start()
