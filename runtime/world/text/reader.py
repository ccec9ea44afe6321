"""Reading one step against the world."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stepgraph.language.inflection import name_words
from stepgraph.language.narration import Effect, narrate
from stepgraph.language.narration.wording import reminder
from stepgraph.models.tracker.tokenizing import MAX_STEP_TOKENS
from stepgraph.models.tracker.words import readable
from stepgraph.runtime.world.text.asking import predicted, wording
from stepgraph.runtime.world.text.changes import make_changes
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.moves import spelled_out
from stepgraph.runtime.world.text.participants import PERSON, Participants
from stepgraph.runtime.world.text.readings import Reading
from stepgraph.runtime.world.text.weighing import decided
from stepgraph.task.messages import Entity
from stepgraph.task.places import attribute
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Source

if TYPE_CHECKING:
    from stepgraph.models.tracker import Tracker

log = logging.getLogger(__name__)


class StepReader:
    """The tracker as a robot uses it: one step at a time, with no list of entities."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.name = tracker.name

    @classmethod
    def load(cls, checkpoint: str | Path = "default", **options: Any) -> StepReader:
        """Takes the arguments of `Tracker.load`."""
        from stepgraph.models.tracker import Tracker

        narrate(["Take the mug."])  # loads the dictionaries, which the first step would otherwise wait for
        return cls(Tracker.load(checkpoint, **options))

    def read(self, step: str, earlier: Sequence[str] = (), known: Sequence[Entity] = ()) -> list[Reading]:
        """What a step changes, in order. Nothing is remembered between calls.

        `earlier` are the last few steps, and `known` the whole world, the longest unmentioned first.
        """
        *history, text = (self._cut(text) for text in (*earlier, step))
        if len(text) < len(readable(step)):
            log.warning("the tracker reads only the first %d tokens of a step; split it", MAX_STEP_TOKENS)
        *before, happenings = narrate([*history, text], [entity.name for entity in known])
        story, draft = [happening for told in before for happening in told], Draft(tuple(known))

        def names_a_thing(noun: str) -> bool:
            return any(noun in name_words(name) for name in self.tracker.things_named(text))

        for happening in happenings:
            if happening.happens and (happening.effect != Effect.GO or happening.doer):
                who = Participants(happening, story, draft, names_a_thing)
                guesses = predicted(self.tracker, who, history) if who.objects else {}
                make_changes(who, decided(who, guesses, spelled_out(who)))
                history.append(wording(who))
            story.append(happening)
        return draft.readings

    def _cut(self, step: str) -> str:
        """The step with its capitals, as far as the network can read it."""
        return " ".join(step.replace("_", " ").split())[: len(self.tracker.cut(step))]


def reminders(scene: Scene) -> list[str]:
    """What stands in for the earlier steps where none are kept: the person and the thing last spoken of."""
    spoken = [entity for entity in scene if entity.source != Source.OBSERVATION]
    last = {attribute(entity, PERSON) == "true": entity for entity in spoken}
    return [reminder(e.name, person=person) for person, e in last.items() if e.source == Source.TEXT]
