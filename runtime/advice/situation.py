"""What one piece of advice is about, and the checks that every source of advice shares."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from stepgraph.runtime.advice.conflicts import check
from stepgraph.runtime.advice.retries import demote_failed
from stepgraph.runtime.settings import Settings
from stepgraph.task.messages import Candidate
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene

if TYPE_CHECKING:
    from stepgraph.runtime.advice.proposals import Grounder


@dataclass(frozen=True)
class Situation:
    """`checked` is false when the world is not known, or is not to be used."""

    task: Task
    scene: Scene
    checked: bool
    settings: Settings
    grounder: Grounder | None

    @cached_property
    def believed(self) -> Scene:
        """The scene, with the hand as the calls of the task's steps leave it."""
        return (
            self.grounder.with_hand(self.task, self.scene) if self.grounder and self.checked else self.scene
        )

    def ground(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        """The candidates with their calls, where there are skills."""
        return self.grounder.ground(candidates, self.task, self.scene) if self.grounder else list(candidates)

    def rank(self, candidates: list[Candidate], scene: Scene | None = None) -> list[Candidate]:
        """Those that the world rules out, or that have failed too often, come last and say why."""
        if self.settings.check_world:
            skills = self.grounder.skills if self.grounder else None
            candidates = check(candidates, self.believed if scene is None else scene, skills)
        failed = [Candidate(e.text, skill=e.skill, arguments=e.arguments) for e in self.task.failures]
        failed = [attempt if attempt.skill else self.ground([attempt])[0] for attempt in failed]
        return demote_failed(candidates, failed, self.settings.max_retries)
