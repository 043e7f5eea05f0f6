"""Enforcing limits from outside. CPU time counts, so a busy machine changes no verdict."""

import threading
from dataclasses import dataclass

from settebello.judge.limits import (
    BACKSTOP_FACTOR,
    BACKSTOP_SECONDS,
    BLOCKED_SECONDS,
    HASTY_CALL_SECONDS,
    MEMORY_BYTES,
    WATCHDOG_TICK_SECONDS,
)
from settebello.judge.process.launchers import Worker
from settebello.judge.protocol import Loss


@dataclass(slots=True)
class PendingRequest:
    """A request that the worker has not answered yet. Only the watchdog counts its ticks."""

    limit: float
    deadline: float
    ticks: int = 0
    blocked_ticks: int = 0
    cpu_at_start: float = 0.0
    cpu_last_seen: float = 0.0


class Watchdog:
    """Kills the worker when a call goes too far, which ends the read that waits for it."""

    def __init__(self, worker: Worker) -> None:
        self.call: PendingRequest | None = None
        self.verdict: Loss | None = None
        self._worker = worker
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self) -> None:
        while not self._stopped.wait(WATCHDOG_TICK_SECONDS):
            if (call := self.call) and (verdict := self._judge(call)):
                self.verdict = verdict
                self._worker.interrupt()
                return

    def _judge(self, call: PendingRequest) -> Loss | None:
        meter = self._worker.meter
        cpu = meter.cpu_seconds()
        if not call.ticks:
            call.cpu_at_start = cpu
        idle = cpu == call.cpu_last_seen and meter.is_blocked()
        call.ticks += 1
        call.blocked_ticks = call.blocked_ticks + 1 if idle else 0
        call.cpu_last_seen = cpu
        if self._worker.wrote_too_much(look_at_open_files=True):
            return Loss.DISK
        if (used := cpu - call.cpu_at_start) > call.limit or cpu > call.deadline:
            return Loss.TIME if used > min(HASTY_CALL_SECONDS, call.limit / 2) else Loss.SLOW
        if meter.memory_bytes() > MEMORY_BYTES:
            return Loss.MEMORY
        # Ticks, unlike the clock, slow down with the machine and stop while it sleeps.
        backstop = max(BACKSTOP_SECONDS, BACKSTOP_FACTOR * call.limit * self._worker.slowness)
        if (
            call.blocked_ticks * WATCHDOG_TICK_SECONDS > BLOCKED_SECONDS
            or call.ticks * WATCHDOG_TICK_SECONDS > backstop
        ):
            return Loss.BLOCKED
        return None
