"""Looking at another process from outside. A process that has gone reads as idle."""

import sys
import time
from pathlib import Path


class _LinuxMeter:
    def __init__(self, pid: int, main_thread: int) -> None:
        self._status = Path(f"/proc/{pid}/task/{main_thread}/stat")
        self._clock = (~pid << 3) | 2  # what clock_getcpuclockid() computes

    def cpu_seconds(self) -> float:
        assert sys.platform == "linux"
        try:
            return time.clock_gettime(self._clock)
        except OSError:
            return 0.0

    def is_blocked(self) -> bool:
        """Waiting for something, as opposed to waiting for its turn on a busy machine."""
        try:
            return self._status.read_bytes().rpartition(b") ")[2][:1] == b"S"
        except OSError:
            return False

    def memory_bytes(self) -> int:
        return 0  # RLIMIT_AS does the work here


class _PortableMeter:
    def __init__(self, pid: int, main_thread: int) -> None:
        import psutil

        self._gone = (psutil.Error, OSError)
        self._process = psutil.Process(pid)

    def cpu_seconds(self) -> float:
        try:
            return sum(self._process.cpu_times()[:2])
        except self._gone:
            return 0.0

    def is_blocked(self) -> bool:
        return False  # these systems do not tell; the wall-clock backstop applies

    def memory_bytes(self) -> int:
        try:
            return self._process.memory_info().rss
        except self._gone:
            return 0


if sys.platform == "linux":
    Meter = _LinuxMeter
elif sys.platform == "win32":
    from settebello.judge.process.windows import ThreadClock

    class Meter(_PortableMeter):
        """Counts the main thread, which Wine reports too. Other threads meet the backstop."""

        def __init__(self, pid: int, main_thread: int) -> None:
            super().__init__(pid, main_thread)
            self._clock = ThreadClock(main_thread)

        def cpu_seconds(self) -> float:
            return self._clock.seconds()

else:
    Meter = _PortableMeter
