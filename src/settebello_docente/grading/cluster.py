"""Judging on a dask cluster. The scheduler runs again whatever a lost worker was judging."""

import atexit
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager
from functools import partial

from settebello.errors import UserError
from settebello.judge import Check, Judge, Program, Run, Suite, engine_digest
from settebello.judge.isolation import choose_isolation
from settebello_docente.grading.assessor import Assessor
from settebello_docente.grading.runners import Runner

_WAIT_SECONDS = 10
_CARRY_ON = "Ciò che è stato corretto resta: ripeti il comando per continuare."

# In a dask worker: one judge for each suite, shared by the worker's threads.
_judges: dict[str, Judge] = {}
_judges_lock = threading.Lock()


@contextmanager
def cluster_runner(
    suite: Suite, assessor: Assessor, address: str, isolation: str | None = None
) -> Iterator[Runner]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.addressing import get_address_host_port
    except ImportError as error:
        raise UserError(
            'Per --cluster serve dask: installalo con pip install ".[cluster]".'
        ) from error
    try:
        get_address_host_port(address, strict=False)  # Client would retry a malformed one
        client = Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UserError(
            f"Non riesco a collegarmi al cluster «{address}»: controlla che lo scheduler sia "
            "acceso e che l'indirizzo abbia la forma tcp://macchina:8786."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WAIT_SECONDS)
        except TimeoutError as error:
            raise UserError(f"Al cluster «{address}» non è collegato nessun worker.") from error
        if not all(client.run(_probe()).values()):
            raise UserError("Settebello va installato su ogni macchina del cluster.")
        executor, engine = client.get_executor(pure=False), engine_digest()
        try:
            yield Runner(
                executor,
                partial(_run, suite, assessor, engine, isolation),
                lambda: executor.submit(_checks, suite, engine, isolation).result(),
                capacity=sum(client.nthreads().values()),
            )
        except (KilledWorker, CancelledError, ConnectionError) as error:
            raise UserError(f"Il cluster «{address}» non risponde più. {_CARRY_ON}") from error


def _probe() -> object:
    # A nested function travels by value, so it also runs where Settebello is missing.
    def is_installed() -> bool:
        from importlib.util import find_spec

        return find_spec("settebello_docente") is not None

    return is_installed


def _run(
    suite: Suite,
    assessor: Assessor,
    engine: str,
    isolation: str | None,
    program: Program,
    seed: int,
) -> Run:
    return assessor(_judge(suite, engine, isolation), program, seed)


def _checks(suite: Suite, engine: str, isolation: str | None) -> tuple[Check, ...]:
    return _judge(suite, engine, isolation).checks


def _judge(suite: Suite, engine: str, isolation: str | None) -> Judge:
    from distributed import get_worker

    key = f"{suite.digest} {isolation}"
    with _judges_lock:
        if key not in _judges:
            if engine != engine_digest():
                raise UserError("Sul cluster c'è una versione di Settebello diversa da questa.")
            stack = ExitStack()
            atexit.register(stack.close)
            judge = Judge(suite, get_worker().state.nthreads, isolation=choose_isolation(isolation))
            _judges[key] = stack.enter_context(judge)
        return _judges[key]
