"""What goes out on `next_steps`: answers from the worker, and from any thread what cannot wait for it."""

import threading
from dataclasses import replace

from rclpy.node import Node

from stepgraph import msg
from stepgraph.node_support.topics import WAITING, Latch
from stepgraph.runtime.instructions import aside
from stepgraph.task.messages import KeyValue, NextSteps
from stepgraph.task.vocabulary import Status


class Outbox:
    """`held` is true while the latest message says `paused` only because a pause or a cancel is waiting."""

    def __init__(self, node: Node) -> None:
        self._topic = Latch(node, msg.NextSteps, "next_steps")
        self._lock = threading.Lock()
        self._standing = NextSteps(status=Status.IDLE)

    @property
    def held(self) -> bool:
        return any(pair.key == WAITING for pair in self._standing.extras)

    def publish(self, answer: NextSteps) -> None:
        """The answer to an event."""
        with self._lock:
            self._standing = answer
            self._topic.publish(answer)

    def tell(self, text: str, refused: bool) -> None:
        """A refusal, or the reply to a question, beside the standing answer."""
        with self._lock:
            self._topic.publish(aside(self._standing, text, refused))

    def hold(self, kind: str) -> None:
        """Withdraw the standing answer's steps, since an input of that kind is waiting for the worker."""
        with self._lock:
            if self._standing.status == Status.OK:
                self._standing = withheld(self._standing, kind)
                self._topic.publish(self._standing)


def withheld(answer: NextSteps, kind: str) -> NextSteps:
    """The answer as it stands while a pause or a cancel is waiting: nothing is to be executed."""
    message, extras = f"a {kind} is waiting", (*answer.extras, KeyValue(WAITING, kind))
    return replace(answer, status=Status.PAUSED, message=message, candidates=(), extras=extras)
