"""The clients of the robot's actions and services."""

from __future__ import annotations

import logging
import uuid
import zlib
from collections.abc import Callable
from typing import Any

from action_msgs.msg import GoalStatus, GoalStatusArray
from rclpy.action import ActionClient
from rclpy.action.client import ClientGoalHandle
from rclpy.qos import qos_profile_action_status_default
from unique_identifier_msgs.msg import UUID

from stepgraph.executor_node.interfaces import Interface
from stepgraph.executor_node.parameters import ExecutorParameters
from stepgraph.node_support.managed import ManagedNode
from stepgraph.runtime.execution.attempts import Attempt
from stepgraph.runtime.execution.calls import Call, Outcome
from stepgraph.task.errors import InputError
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import SkillSet

_UNDER_WAY = (GoalStatus.STATUS_ACCEPTED, GoalStatus.STATUS_EXECUTING)
log = logging.getLogger(__name__)


class Servers:
    """Goal ids start with a mark of the namespace, by which an executor knows those of one that has gone."""

    def __init__(self, node: ManagedNode[ExecutorParameters], changed: Callable[[], None]) -> None:
        self.skills = SkillSet({})
        self._node, self._changed = node, changed
        self._mark = f"{zlib.crc32(f'stepgraph{node.get_namespace()}'.encode()):08x}"
        self._interfaces: dict[str, Interface] = {}
        self._clients: dict[tuple[str, str], Any] = {}
        self._under_way: dict[ActionClient, set[str]] = {}
        self._latest: Attempt | None = None

    def use(self, skills: SkillSet, interfaces: dict[str, Interface]) -> None:
        """Connect to the servers of these skills."""
        self.skills, self._interfaces = skills, interfaces
        for interface in interfaces.values():
            self._client(interface)

    def new_id(self) -> str:
        """See `Robot.new_id`."""
        return self._mark + uuid.uuid4().hex[len(self._mark) :]

    def attempt(self, call: Call, scene: Scene | None) -> Attempt:
        """See `Robot.attempt`."""
        interface = self._interfaces.get(call.step.skill)
        if interface is None:
            raise InputError(f"the skill {call.step.skill} has no `run`")
        message = None if scene is None else interface.message(call.step, scene, self._node.now())
        kind = _ActionLink if interface.binding.action else _ServiceLink
        link = kind(self._client(interface), interface, call.id, message, self._changed)
        self._latest = Attempt(call, interface.binding, link, self._node.values.server_timeout, scene is None)
        return self._latest

    def cancel_leftovers(self) -> None:
        """Cancel, once each, our goals that run unwatched. This needs no planner."""
        latest = self._latest
        watched = {latest.call.id} if latest and latest.call.outcome != Outcome.UNKNOWN else set()
        for client, ids in self._under_way.items():
            for id_ in ids - watched if client.server_is_ready() else ():
                log.warning("cancelling the leftover goal %s", id_)
                _handle(client, id_).cancel_goal_async()
                ids.remove(id_)

    def missing(self) -> list[str]:
        """The names that nothing serves."""
        bound = self._interfaces.values()
        return sorted({each.binding.name for each in bound if not _is_ready(self._client(each))})

    def _client(self, interface: Interface) -> Any:
        node, binding = self._node, interface.binding
        key = (binding.name, binding.interface)
        if key not in self._clients and binding.service:
            self._clients[key] = node.create_client(interface.kind, binding.name)
        elif key not in self._clients:
            name = node.resolve_service_name(binding.name)  # so that remapping it works, as for a service
            client = self._clients[key] = ActionClient(node, interface.kind, name)
            node.create_subscription(
                GoalStatusArray,
                f"{name}/_action/status",
                lambda report: self._on_status(client, report),
                qos_profile_action_status_default,
            )
        return self._clients[key]

    def _on_status(self, client: ActionClient, report: GoalStatusArray) -> None:
        goals = (goal.goal_info.goal_id for goal in report.status_list if goal.status in _UNDER_WAY)
        ids = {id_ for goal in goals if (id_ := bytes(goal.uuid).hex()).startswith(self._mark)}
        if self._latest and self._latest.call.id in ids:
            self._latest.accepted()  # the response that says so may have been lost
        self._under_way[client] = ids


class _Link:
    def __init__(
        self, client: Any, interface: Interface, id_: str, message: Any, changed: Callable[[], None]
    ) -> None:
        self._client, self._interface, self._id, self._message = client, interface, id_, message
        self._changed = changed

    def is_ready(self) -> bool:
        return _is_ready(self._client)

    def _then(self, future: Any, take: Callable[[Any], None]) -> None:
        def done(_: Any) -> None:
            take(future.result())
            self._changed()

        future.add_done_callback(done)


class _ServiceLink(_Link):
    def send(self, attempt: Attempt) -> None:
        future = self._client.call_async(self._message)
        self._then(future, lambda response: attempt.finished(self._interface.objection(response)))


class _ActionLink(_Link):
    def send(self, attempt: Attempt) -> None:
        future = self._client.send_goal_async(self._message, goal_uuid=_goal_id(self._id))
        self._then(future, lambda goal: attempt.accepted() if goal.accepted else attempt.rejected())

    def cancel(self) -> None:
        _handle(self._client, self._id).cancel_goal_async()

    def ask_result(self, attempt: Attempt) -> None:
        def take(reply: Any) -> None:
            if reply.status == GoalStatus.STATUS_CANCELED:
                attempt.cancelled()
            elif reply.status in (GoalStatus.STATUS_SUCCEEDED, GoalStatus.STATUS_ABORTED):
                aborted = reply.status == GoalStatus.STATUS_ABORTED
                attempt.finished(self._interface.objection(reply.result, aborted))
            else:
                attempt.forgotten()

        self._then(_handle(self._client, self._id).get_result_async(), take)


def _is_ready(client: Any) -> bool:
    return bool(client.server_is_ready() if isinstance(client, ActionClient) else client.service_is_ready())


def _goal_id(id_: str) -> UUID:
    return UUID(uuid=list(bytes.fromhex(id_)))


def _handle(client: ActionClient, id_: str) -> ClientGoalHandle:
    """A handle from the id alone, for a goal that is not accepted yet or that another process sent."""
    return ClientGoalHandle(client, _goal_id(id_), None)
