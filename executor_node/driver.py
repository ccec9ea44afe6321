"""The executor's rules, joined to the planner, the robot's servers and the `execution` topic."""

import logging
import time
from dataclasses import replace

from std_msgs.msg import String

from stepgraph import msg
from stepgraph.executor_node.execute_action import ExecuteAction
from stepgraph.executor_node.interfaces import Interface
from stepgraph.executor_node.parameters import ExecutorParameters
from stepgraph.executor_node.planner_link import PlannerLink
from stepgraph.executor_node.players import bag_player
from stepgraph.executor_node.servers import Servers
from stepgraph.node_support.diagnostics import ERROR, OK, WARN, Status
from stepgraph.node_support.managed import ManagedNode
from stepgraph.node_support.topics import latched, ros
from stepgraph.runtime.execution.calls import Outcome
from stepgraph.runtime.execution.decisions import State
from stepgraph.runtime.execution.executor import Executor
from stepgraph.runtime.execution.holds import Hold
from stepgraph.runtime.execution.rivals import Rivals
from stepgraph.task.messages import Execution, Header, Time
from stepgraph.task.skills import SkillSet

_HEARTBEAT = "execution/heartbeat"
_RIVAL = "another executor acts in this namespace, so this one stands by"
_SKEW_NANOSECONDS = 5_000_000_000
log = logging.getLogger(__name__)


class Driver:
    """Every callback stores what it heard and then calls `advance`, so a stop waits for no timer."""

    def __init__(self, node: ManagedNode[ExecutorParameters], started: int) -> None:
        self._node, self._loaded = node, False
        self._started = 0 if node.get_parameter("use_sim_time").value else started
        self._servers = Servers(node, self.advance)
        self._rules = Executor(self._servers)
        self._planner = PlannerLink(node, self._rules, self._is_recent, self.advance)
        self._rivals = Rivals(started / 1e9, time.monotonic())
        self._action: ExecuteAction | None = None
        self._shown, self._hindrance, self._warned = Execution(), "", ""
        self._bag_began: Time | None = None
        self._execution = node.create_publisher(msg.Execution, "execution", latched())
        self._heartbeat = node.create_publisher(String, _HEARTBEAT, 10)
        node.create_subscription(String, _HEARTBEAT, self._on_heartbeat, 10)

    def use(self, loaded: tuple[SkillSet, dict[str, Interface]] | None) -> None:
        """Take the skills that the node has loaded. With None, only a running call is seen out."""
        self._loaded = loaded is not None
        if loaded and loaded[0] is not self._servers.skills:
            self._servers.use(*loaded)

    def halt(self, reason: str) -> None:
        """Cancel the running call now."""
        self._rules.halt(Hold(reason, firm=False))
        self.advance()

    def beat(self) -> None:
        """Call it a few times a second."""
        if self._loaded:
            self._heartbeat.publish(String(data=self._rivals.heartbeat))
        self._planner.overhear(self._rules.attempt is not None)
        if self._may_act(time.monotonic()):
            self._servers.cancel_leftovers()

    def advance(self) -> None:
        """Do whatever is due."""
        now = time.monotonic()
        self._started = self._started or self._node.now().nanoseconds  # simulated time is 0 until it is heard
        self._rules.settle_time = self._node.values.settle_time
        acting = self._may_act(now)
        self._notice_hindrance(now)
        if acting and not self._action:
            self._action = ExecuteAction(self._node, self._rules, self.advance)
        if self._action:
            self._action.prepare()
        shown = self._rules.advance(now, acting and self._node.state == "active")
        if self._rules.attempt:
            self._planner.overhear(True)
        if self._started:
            self._planner.read(now)
        self._planner.write(now)
        if acting and shown != self._shown:
            self._show(shown)
        if self._action:
            self._action.conclude(shown)

    def status(self) -> Status:
        """For `/diagnostics`."""
        rules, shown, missing = self._rules, self._shown, self._servers.missing()
        counts = {str(outcome): rules.outcomes[outcome] for outcome in Outcome if outcome != Outcome.STARTED}
        values = {"state": shown.state, "step": shown.step.text, "last_call": rules.last_call or "", **counts}
        if self._hindrance:
            return Status("calls", ERROR, self._hindrance, values)
        if not self._planner.is_answering(time.monotonic()):
            return Status("calls", WARN, "the planner does not answer", values)
        if missing:
            return Status("calls", WARN, f"nothing serves {', '.join(missing)}", values)
        level = WARN if shown.state in (State.ASK, State.BLOCKED) else OK
        return Status("calls", level, _described(shown), values)

    def _on_heartbeat(self, message: String) -> None:
        self._rivals.take_heartbeat(message.data, time.monotonic())

    def _may_act(self, now: float) -> bool:
        return self._loaded and self._rivals.may_act(now)

    def _notice_hindrance(self, now: float) -> None:
        player = bag_player(self._node)
        hindrance = f"{player} is playing a bag" if player else _RIVAL * self._rivals.is_outranked(now)
        if player:
            stamp = self._node.now()
            early = Time.from_nanoseconds(stamp.nanoseconds - _SKEW_NANOSECONDS)  # it was not seen at once
            self._bag_began = min(self._bag_began or early, early)
            self._rules.holds.bag_played(self._bag_began, stamp)
        else:
            self._bag_began = None
        if hindrance:
            self._rules.halt(Hold(hindrance) if player else Hold("another executor had the task", firm=False))
        if hindrance and hindrance != self._hindrance:
            log.error("%s", hindrance)
        self._hindrance = hindrance

    def _is_recent(self, stamp: Time) -> bool:
        """A stamp from the future is from an earlier run of a simulator."""
        return self._started <= stamp.nanoseconds <= self._node.now().nanoseconds + _SKEW_NANOSECONDS

    def _show(self, shown: Execution) -> None:
        wants_a_person = shown.message and shown.state in (State.ASK, State.BLOCKED, State.PAUSED)
        if wants_a_person and _described(shown) != self._warned:
            log.warning("%s", _described(shown))
        if shown.state != State.WAITING:
            self._warned = _described(shown)
        self._shown, stamped = shown, replace(shown, header=Header(self._node.now()))
        self._execution.publish(ros(stamped))
        if self._action:
            self._action.tell(stamped)


def _described(shown: Execution) -> str:
    return ": ".join(filter(None, (shown.state, shown.message or shown.step.text))) or "starting"
