"""Enforcing limits from outside. CPU time counts, so a busy machine changes no verdict."""

import threading
from dataclasses import dataclass

from settebello.judge.limits import (
    BACKSTOP_FACTOR,
    BACKSTOP_SECONDS,
    BLOCKED_SECONDS,
    LONG_CALL_SECONDS,
    MEMORY_BYTES,
    OVERRUN_SHARE,
    TEST_SECONDS,
    WATCHDOG_TICK_SECONDS,
    Limits,
)
from settebello.judge.process.launchers import Worker
from settebello.judge.process.running import Running, last_note
from settebello.judge.protocol import Loss


@dataclass(slots=True)
class PendingRequest:
    """A request that the worker has not answered yet. Only the watchdog counts its ticks."""

    limit: float
    deadline: float
    limits: Limits
    ticks: int = 0
    blocked_ticks: int = 0
    cpu_at_start: float = 0.0
    cpu_last_seen: float = 0.0


class Watchdog:
    """Kills the worker when a call goes too far, which ends the read that waits for it.

    Time without CPU is counted in ticks, which unlike the clock slow down with the machine and
    stop while it sleeps.
    """

    def __init__(self, worker: Worker) -> None:
        self.call: PendingRequest | None = None
        self.verdict: Loss | None = None
        # The loop or function of which one run used up the limit, if that is known.
        self.overrun: Running | None = None
        self._worker = worker
        self._since: dict[Running, tuple[float, int]] = {}
        self._ticks = 0
        self._next_look_at_disk = 0.0
        self.begin_test(0.0)
        self._start()

    def _start(self) -> None:
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def begin_test(self, cpu: float) -> None:
        self.waited = 0.0
        self._cpu_at_start, self._ticks_at_start, self._blocked_ticks = cpu, self._ticks, 0

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self.verdict and not self._stopped.wait(WATCHDOG_TICK_SECONDS):
            self._tick()

    def _tick(self) -> None:
        if not self.verdict and (call := self.call) and (verdict := self._judge(call)):
            self.verdict = verdict
            self._worker.interrupt()

    def _judge(self, call: PendingRequest) -> Loss | None:
        meter = self._worker.meter
        cpu = meter.cpu_seconds()
        self._count_tick(call, cpu)
        # Writing takes CPU, and looking is most of what a tick costs.
        if cpu >= self._next_look_at_disk:
            self._next_look_at_disk = cpu + WATCHDOG_TICK_SECONDS / 2 / self._worker.slowness
            if self._worker.wrote_too_much(look_at_open_files=True):
                return Loss.DISK
        if call.ticks > 1 or self._since:
            running = last_note(self._worker.recent_trace()).running
            self._since = {run: self._since.get(run, (cpu, self._ticks)) for run in running}
        if (used := cpu - call.cpu_at_start) > call.limit or cpu > call.deadline:
            enough = cpu - OVERRUN_SHARE * max(call.limits.test, TEST_SECONDS)
            self._blame([run for run, (began, _) in self._since.items() if began < enough])
            is_one_call = used > min(LONG_CALL_SECONDS, call.limit / 2)
            return Loss.TIME if is_one_call or self.overrun else Loss.SLOW
        if meter.memory_bytes() > MEMORY_BYTES:
            return Loss.MEMORY
        blocked = call.blocked_ticks * WATCHDOG_TICK_SECONDS
        if blocked > BLOCKED_SECONDS or self._outlasts(call.ticks, call.limit, BACKSTOP_SECONDS):
            enough = self._ticks - OVERRUN_SHARE * (call.blocked_ticks or call.ticks)
            self._blame([run for run, (_, tick) in self._since.items() if tick < enough])
            return Loss.BLOCKED
        short = dict(call.limits.short)
        for run, (began, tick) in self._since.items():
            if (limit := short.get(run.site)) and (
                max(cpu - began, blocked) > limit
                or self._outlasts(self._ticks - tick, limit, TEST_SECONDS)
            ):
                self.overrun = run
                return Loss.AGAIN
        return Loss.WAITED if self.waited > call.limits.wait else None

    def _blame(self, outermost_first: list[Running]) -> None:
        self.overrun = outermost_first[-1] if outermost_first else None

    def _count_tick(self, call: PendingRequest, cpu: float) -> None:
        if not call.ticks:
            call.cpu_at_start = cpu
        idle = cpu == call.cpu_last_seen and self._worker.meter.is_blocked()
        call.ticks += 1
        call.blocked_ticks = call.blocked_ticks + 1 if idle else 0
        call.cpu_last_seen = cpu
        self._ticks += 1
        self._blocked_ticks += idle
        # Short waits, and all waits where the system does not tell: what no load could explain.
        pending = (self._ticks - self._ticks_at_start) * WATCHDOG_TICK_SECONDS
        unexplained = pending - self._on_a_busy_machine(cpu - self._cpu_at_start)
        self.waited = max(self._blocked_ticks * WATCHDOG_TICK_SECONDS, unexplained)

    def _outlasts(self, ticks: int, cpu_seconds: float, at_least: float) -> bool:
        return ticks * WATCHDOG_TICK_SECONDS > max(at_least, self._on_a_busy_machine(cpu_seconds))

    def _on_a_busy_machine(self, cpu_seconds: float) -> float:
        return BACKSTOP_FACTOR * cpu_seconds * self._worker.slowness
