"""What goes out on `next_steps`: answers from the worker, and from any thread what cannot wait for it."""

import threading
from dataclasses import replace

from rclpy.node import Node

from stepgraph import msg
from stepgraph.node_support.topics import Latch
from stepgraph.runtime.instructions import aside
from stepgraph.task.messages import NextSteps
from stepgraph.task.vocabulary import Status

_WITHHELD = "a pause is waiting"


class Outbox:
    """`held` is true while the latest answer says `paused` only because a pause is waiting."""

    def __init__(self, node: Node) -> None:
        self._topic = Latch(node, msg.NextSteps, "next_steps")
        self._lock = threading.Lock()
        self._standing = NextSteps(status=Status.IDLE)

    @property
    def held(self) -> bool:
        return self._standing.message.startswith(_WITHHELD)

    def publish(self, answer: NextSteps) -> None:
        """The answer to an event."""
        with self._lock:
            self._standing = answer
            self._topic.publish(answer)

    def tell(self, text: str, refused: bool) -> None:
        """A refusal, or the reply to a question, beside the standing answer."""
        with self._lock:
            self._topic.publish(aside(self._standing, text, refused))


def withheld(answer: NextSteps) -> NextSteps:
    """The answer as it stands while a pause is waiting: nothing is to be executed."""
    return replace(answer, status=Status.PAUSED, message=_WITHHELD, candidates=())
