"""One call on its way to a server and back: when it is sent, when it is cancelled, and what is known."""

import math
from dataclasses import replace
from typing import Protocol, runtime_checkable

from stepgraph.runtime.execution.calls import Call, Outcome
from stepgraph.task.bindings import Binding

ACCEPT_SECONDS = 10.0
CANCEL_SECONDS = 10.0
_REPEAT_SECONDS = 1.0
_GONE_SECONDS = 2.0  # a server looks absent for a moment whenever one of the same name comes or goes


class Link(Protocol):
    """To the server of one call. What comes back goes to the methods of the `Attempt` that is given."""

    def is_ready(self) -> bool:
        """Whether the server is there."""

    def send(self, attempt: "Attempt") -> None:
        """Send the call."""


@runtime_checkable
class ActionLink(Link, Protocol):
    def cancel(self) -> None:
        """Ask the server to stop the goal."""

    def ask_result(self, attempt: "Attempt") -> None:
        """The server gives the result once there is one."""


class Attempt:
    """`call.outcome` leaves `STARTED` once, and the link sends at most once.

    A `leftover` is the call of an executor that has gone: it is never sent, only stopped and asked about.
    """

    def __init__(
        self, call: Call, binding: Binding, link: Link, server_timeout: float, leftover: bool = False
    ) -> None:
        self.call = call
        self.stopping = "the executor was restarted" if leftover else ""
        self._binding, self._link, self._server_timeout = binding, link, server_timeout
        self._leftover = self._accepted = leftover
        self._timed_out = False
        self._begun = self._sent = self._cancelled = self._asked = self._seen = -math.inf

    @property
    def is_over(self) -> bool:
        return self.call.outcome != Outcome.STARTED

    def stop(self, reason: str) -> None:
        """Have the next `advance` cancel it. A service cannot be cancelled, so its response is awaited."""
        self.stopping = self.stopping or reason

    def advance(self, now: float) -> None:
        """Do what is due at `now`, in seconds of a steady clock."""
        if not self.is_over and self._sent == -math.inf:
            self._begin(now)
        if not self.is_over and self._sent != -math.inf:
            self._watch(now)

    def accepted(self) -> None:
        """The server has taken the goal."""
        if not self._accepted:  # a server passes over the cancelling of a goal that it does not have yet
            self._accepted, self._cancelled = True, -math.inf

    def rejected(self) -> None:
        """The server has refused the goal, so nothing has moved."""
        self._end(Outcome.FAILED, f"{self._binding.name} rejected the goal")

    def finished(self, objection: str) -> None:
        """The server came to the end of the call. `objection` is why that was no success, or ""."""
        if objection and self.stopping and self._binding.action:
            self.cancelled()  # some servers abort a goal that they are asked to cancel
        else:
            self._end(Outcome.FAILED if objection else Outcome.SUCCEEDED, objection)

    def cancelled(self) -> None:
        """The goal has stopped short of its end."""
        outcome = Outcome.TIMED_OUT if self._timed_out else Outcome.INTERRUPTED
        self._end(outcome, self.stopping or "another program cancelled it")

    def forgotten(self) -> None:
        """The server knows no such goal: it was restarted, or never got it."""
        self._end(Outcome.UNKNOWN, f"{self._binding.name} does not know the goal")

    def _begin(self, now: float) -> None:
        if self._begun == -math.inf:
            self._begun = now
        if self._leftover and self._binding.service:
            self._end(Outcome.UNKNOWN, self.stopping)
        elif self.stopping and not self._leftover:
            self._end(Outcome.WITHDRAWN, self.stopping)
        elif self._link.is_ready():
            self._sent = self._seen = now
            if not self._leftover:
                self._link.send(self)
        elif now - self._begun >= self._server_timeout:
            outcome = Outcome.UNKNOWN if self._leftover else Outcome.FAILED
            self._end(outcome, f"nothing serves {self._binding.name} as {self._binding.interface}")

    def _watch(self, now: float) -> None:
        name, seconds, taken = self._binding.name, self._binding.seconds, now - self._sent
        if isinstance(self._link, ActionLink):
            self._watch_goal(self._link, now, taken)
        elif taken >= seconds:
            self._end(Outcome.UNKNOWN, f"{name} did not respond within {seconds:g} s")
        if self._link.is_ready():
            self._seen = now
        elif now - self._seen >= _GONE_SECONDS:
            self._end(Outcome.UNKNOWN, f"the server of {name} has gone")

    def _watch_goal(self, link: ActionLink, now: float, taken: float) -> None:
        name, seconds = self._binding.name, self._binding.seconds
        if taken >= seconds and not self.stopping:
            self._timed_out, self.stopping = True, f"it took more than {seconds:g} s"
        if self.stopping and now - self._cancelled >= _REPEAT_SECONDS:
            self._cancelled = now
            link.cancel()
        # A server that was restarted looks like the old one until it is asked. It is asked ever more rarely.
        if self._accepted and now - self._asked >= max(_REPEAT_SECONDS, taken / 4):
            self._asked = now
            link.ask_result(self)
        if not self._accepted and taken >= ACCEPT_SECONDS:
            self._end(Outcome.UNKNOWN, f"{name} neither accepted nor rejected the goal")
        elif taken >= seconds + CANCEL_SECONDS:
            self._end(Outcome.UNKNOWN, f"{self.stopping}, and {name} has not stopped")

    def _end(self, outcome: Outcome, note: str) -> None:
        if not self.is_over:
            self.call = replace(self.call, outcome=outcome, note=note)
