"""The one thread on which a node loads and runs its models."""

import logging
import threading
from collections import deque
from collections.abc import Callable

log = logging.getLogger(__name__)


class Worker:
    """Runs submitted jobs first, and otherwise `step`, until that returns False for having nothing to do."""

    def __init__(self, step: Callable[[], bool]) -> None:
        self._step = step
        self._jobs: deque[Callable[[], object]] = deque()
        self._change = threading.Condition()
        self._woken = False
        self._in_turn = threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self._run, name="worker", daemon=True).start()

    def submit(self, job: Callable[[], object]) -> None:
        """Queue a job, from any thread."""
        self._jobs.append(job)
        self.wake()

    def wake(self) -> None:
        """Call this after storing anything that the worker may be waiting for."""
        with self._change:
            self._woken = True
            self._change.notify_all()

    def wait(self, condition: Callable[[], bool], seconds: float | None) -> bool:
        """On the worker: whether the condition came true in time, by the wall clock."""
        with self._change:
            return self._change.wait_for(condition, seconds)

    def stop(self, seconds: float) -> None:
        """From another thread: take no more work, and wait that long at most for the piece in hand."""
        self._jobs.clear()
        self._step = lambda: False
        self._in_turn.acquire(timeout=seconds)

    def _run(self) -> None:
        while True:
            self._woken = False
            with self._in_turn:
                worked = self._turn()
            if not worked:
                self.wait(lambda: self._woken, None)

    def _turn(self) -> bool:
        try:
            if not self._jobs:
                return self._step()
            self._jobs.popleft()()
        except Exception as error:  # a node without its worker would look alive and answer nothing
            log.error("unexpected failure: %r", error)
            return bool(self._jobs)
        return True
