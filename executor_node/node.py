"""The executor node: the planner's answers in; calls to the robot's own actions and services out."""

from __future__ import annotations

import time
from typing import Any

from rclpy.lifecycle import TransitionCallbackReturn

from stepgraph.executor_node.driver import Driver
from stepgraph.executor_node.interfaces import Interface
from stepgraph.executor_node.parameters import ExecutorParameters
from stepgraph.node_support.diagnostics import OK, Status
from stepgraph.node_support.managed import ManagedNode
from stepgraph.task.errors import InputError
from stepgraph.task.files.skills import read_skills
from stepgraph.task.skills import SkillSet


class ExecutorNode(ManagedNode[ExecutorParameters]):
    """Until `execute` is true it has no topic, client or action. All but loading happens in callbacks."""

    def __init__(self, started: int = 0) -> None:
        """`started` is when the process began, in nanoseconds of the wall clock."""
        super().__init__("executor_node", ExecutorParameters)
        self._started: int | None = started or time.time_ns()
        self._loaded: tuple[SkillSet, dict[str, Interface]] | None = None
        self._driver: Driver | None = None
        self._deactivated = False
        self._transition = self.create_guard_condition(self._advance)

    def load(self) -> None:
        values = self.values
        if not values.execute:
            self._started = None  # if it is turned on later, no goal from before then is carried out
            return
        self._started = self._started or time.time_ns()
        skills = read_skills(values.skills) if values.skills else SkillSet({})
        interfaces = {}
        for name, skill in skills.skills.items():
            try:
                if skill.run:
                    interfaces[name] = Interface(skill, skill.run)
            except InputError as error:
                raise InputError(f"{values.skills}: in the run of {name}, {error}") from error
        self._loaded = skills, interfaces

    def unload(self) -> None:
        self._loaded, self._deactivated = None, self._driver is not None
        self._transition.trigger()

    def work(self) -> bool:
        return False

    def on_deactivate(self, state: Any) -> TransitionCallbackReturn:
        result = super().on_deactivate(state)
        self._deactivated = True
        self._transition.trigger()
        return result

    def stopping(self) -> bool:
        if self._driver:
            self._driver.halt("the executor was shut down")
        return self._driver is not None

    def tick(self) -> None:
        self._advance()
        if self._driver:
            self._driver.beat()

    def models(self) -> dict[str, str]:
        loaded = self._loaded
        return {"runs": ", ".join(loaded[1]) or "no skill"} if loaded else {"execute": "false"}

    def statuses(self) -> list[Status]:
        driver = self._driver if self._loaded else None
        return [driver.status() if driver else Status("calls", OK, "off; execute:=true turns it on")]

    def _advance(self) -> None:
        if self._loaded and self._started and not self._driver:
            self._driver = Driver(self, self._started)
        if self._driver:
            self._driver.use(self._loaded)
            if self._deactivated:
                self._deactivated = False
                self._driver.halt("the executor was deactivated")
            self._driver.advance()
