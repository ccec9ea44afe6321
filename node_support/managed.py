"""What every node is: a lifecycle node whose callbacks only store, with a worker that does the rest."""

import logging
import time
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from diagnostic_msgs.msg import DiagnosticArray
from lifecycle_msgs.srv import ChangeState
from rclpy.action import ActionServer
from rclpy.callback_groups import ReentrantCallbackGroup
from rclpy.clock import Clock, ClockType
from rclpy.lifecycle import LifecycleNode, TransitionCallbackReturn
from rclpy.task import Future

from stepgraph.node_support.diagnostics import ERROR, OK, WARN, Status, status_prefix
from stepgraph.node_support.logs import RosLog, explain
from stepgraph.node_support.memory import collector_paused, release_memory
from stepgraph.node_support.parameters import P, Parameters
from stepgraph.node_support.worker import Worker
from stepgraph.task.messages import Time

T = TypeVar("T")
STEADY = Clock(clock_type=ClockType.STEADY_TIME)  # simulated time may stand still or run backwards
_TICKS_A_SECOND = 4
log = logging.getLogger(__name__)


class ManagedNode(LifecycleNode, Generic[P]):
    """Topics and services exist from the start, so nothing that is sent early is lost.

    Transitions run on the worker, between two pieces of work, so callbacks go on while models load.
    """

    def __init__(self, name: str, parameters: type[P]) -> None:
        super().__init__(name)
        self._log = RosLog(self.get_logger())
        self.state = "unconfigured"
        self._fault = ""
        self._ticks = 0
        self._declared = Parameters(
            self, name, parameters, lambda n: self.state == "unconfigured" or self.is_live(n)
        )
        self.worker = Worker(lambda: self.state == "active" and self.work())
        self.awaiting = ReentrantCallbackGroup()  # for callbacks that await the worker
        self._diagnostics = self.create_publisher(DiagnosticArray, "/diagnostics", 10)
        self.create_timer(1 / _TICKS_A_SECOND, self._tick, clock=STEADY)
        self._move_transitions_to_worker()

    def load(self) -> None:
        """On the worker: load the models and warm them up."""
        raise NotImplementedError

    def unload(self) -> None:
        """On the worker: let go of whatever `load` took, also if it failed half way."""
        raise NotImplementedError

    def work(self) -> bool:
        """On the worker, while active: do one piece of work, and say whether there was any."""
        raise NotImplementedError

    def models(self) -> dict[str, str]:
        """What is loaded, and the device that it is on."""
        raise NotImplementedError

    def statuses(self) -> list[Status]:
        raise NotImplementedError

    def tick(self) -> None:
        """A callback, a few times a second."""

    def stopping(self) -> bool:
        """On SIGINT or SIGTERM, while topics still work. Says whether it has left anything to be sent."""
        return False

    def is_live(self, parameter: str) -> bool:
        return parameter in self.values.LIVE

    @property
    def values(self) -> P:
        return self._declared.values

    def now(self) -> Time:
        return Time.from_nanoseconds(self.get_clock().now().nanoseconds)

    def start(self) -> None:
        """Start the worker, and with `autostart` configure and activate on it."""
        if self.values.autostart:
            self.worker.submit(self._autostart)
        self.worker.start()

    async def on_worker(self, job: Callable[[], T]) -> T:
        """For a callback in the group `awaiting`: the result of a job that runs on the worker."""
        executor = self.executor
        assert executor is not None
        future = Future(executor=executor)

        def run() -> None:
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)
            executor.wake()

        self.worker.submit(run)
        result: T = await future
        return result

    def on_configure(self, _: Any) -> TransitionCallbackReturn:
        self.state, self._fault, started = "configuring", "", time.monotonic()
        log.info("loading")
        try:
            with collector_paused():
                self.load()
        except Exception as error:
            self._fault = explain(error)
        if self._fault:
            log.error("%s", self._fault)
            self._release("unconfigured")
            return TransitionCallbackReturn.FAILURE
        release_memory()
        loaded = ", ".join(f"{key} {value}" for key, value in self.models().items())
        log.info("loaded in %.1f s: %s", time.monotonic() - started, loaded)
        return self._enter("inactive")

    def on_activate(self, _: Any) -> TransitionCallbackReturn:
        log.info("ready")
        return self._enter("active")

    def on_deactivate(self, _: Any) -> TransitionCallbackReturn:
        return self._enter("inactive")

    def on_cleanup(self, _: Any) -> TransitionCallbackReturn:
        return self._release("unconfigured")

    def on_error(self, _: Any) -> TransitionCallbackReturn:
        return self._release("unconfigured")

    def on_shutdown(self, _: Any) -> TransitionCallbackReturn:
        return self._release("finalized")

    def destroy_node(self) -> None:
        """rclpy leaves these two, which keeps the node in others' graphs and its memory in /dev/shm."""
        for server in [waitable for waitable in self.waitables if isinstance(waitable, ActionServer)]:
            server.destroy()
        super().destroy_node()
        self._state_machine.destroy_when_not_in_use()

    def _enter(self, state: str) -> TransitionCallbackReturn:
        self.state = state
        self._ticks = 0  # diagnostics say so at the next tick
        return TransitionCallbackReturn.SUCCESS

    def _release(self, state: str) -> TransitionCallbackReturn:
        self.unload()
        release_memory()
        return self._enter(state)

    def _autostart(self) -> None:
        if self.trigger_configure() == TransitionCallbackReturn.SUCCESS:
            self.trigger_activate()

    def _move_transitions_to_worker(self) -> None:
        service: Any = next(service for service in self.services if service.srv_type is ChangeState)
        change_state = service.callback

        async def on_request(request: Any, response: Any) -> Any:
            try:
                return await self.on_worker(lambda: change_state(request, response))
            except RuntimeError:  # rclpy raises, and never replies, if the state has no such transition
                log.warning("transition %d is not possible while %s", request.transition.id, self.state)
                return ChangeState.Response(success=False)

        service.callback, service.callback_group = on_request, self.awaiting
        self.awaiting.add_entity(service)

    def _tick(self) -> None:
        self.tick()
        self.worker.wake()
        if self._ticks % _TICKS_A_SECOND == 0:
            name = status_prefix(self.get_namespace(), self.get_name())
            report = DiagnosticArray(status=[s.of(name) for s in (*self._own_statuses(), *self.statuses())])
            report.header.stamp = self.get_clock().now().to_msg()
            self._diagnostics.publish(report)
        self._ticks += 1

    def _own_statuses(self) -> list[Status]:
        state, fault, said = self.state, self._fault, self._log
        level = ERROR if fault else OK if state == "active" else WARN
        counts = {"errors": said.errors, "last_error": said.last_error, "last_warning": said.last_warning}
        return [
            Status("models", level, fault or state, {"state": state, **self.models()}),
            Status("errors", WARN, said.last_error, counts)
            if said.recent_error
            else Status("errors", OK, "none in the last minute", counts),
        ]
