"""The events that the executor sends to the planner: one at a time, and each until it is answered."""

import uuid
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from stepgraph.runtime.execution.calls import TASK_ID
from stepgraph.task.messages import Event, KeyValue, NextSteps

OWN_PREFIX = "executor-"
OnReply = Callable[[NextSteps], object]


class Outbox:
    """A reply is given to it only once the log has been read up to that reply."""

    def __init__(self) -> None:
        self._waiting: deque[tuple[Event, OnReply | None]] = deque()

    @property
    def first(self) -> Event | None:
        """The event to send now. Sending it again adds nothing, since it has a request id."""
        return self._waiting[0][0] if self._waiting else None

    def put(self, event: Event, on_reply: OnReply | None = None) -> None:
        """`on_reply` gets the planner's own reply, whose revision is 0 if no event was made."""
        request_id = OWN_PREFIX + (event.request_id or uuid.uuid4().hex)
        self._waiting.append((replace(event, request_id=request_id), on_reply))

    def take_reply(self, reply: NextSteps) -> None:
        """Take a result of the `instruct` action."""
        if self.first and self.first.request_id == reply.request_id:
            _, on_reply = self._waiting.popleft()
            if on_reply:
                on_reply(reply)


def only_for(task_id: str, log_id: str, event: Event) -> Event:
    """The event, marked so that the planner refuses it unless that task is still the open one."""
    return replace(event, log_id=log_id, extras=(*event.extras, KeyValue(TASK_ID, task_id)))
