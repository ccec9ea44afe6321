"""Reading one step against the world."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from stepgraph.language.clauses import Clause
from stepgraph.language.inflection import name_words
from stepgraph.language.reader import read
from stepgraph.models.tracker.tokenizing import MAX_STEP_TOKENS
from stepgraph.models.tracker.words import readable
from stepgraph.runtime.world.text.acts import split_acts
from stepgraph.runtime.world.text.antecedents import with_nouns
from stepgraph.runtime.world.text.asking import predicted, wording
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.runtime.world.text.mentions import mentions_in
from stepgraph.runtime.world.text.moves import spelled_out
from stepgraph.runtime.world.text.outcomes import decided, make_moves
from stepgraph.runtime.world.text.participants import Participants
from stepgraph.runtime.world.text.readings import Reading
from stepgraph.runtime.world.text.states import set_states
from stepgraph.task.messages import Entity

if TYPE_CHECKING:
    from stepgraph.models.tracker import Tracker

log = logging.getLogger(__name__)


class StepReader:
    """The tracker as a robot uses it: one step at a time, with no list of entities."""

    def __init__(self, tracker: Tracker) -> None:
        self.tracker = tracker
        self.name = tracker.name

    @classmethod
    def load(
        cls,
        checkpoint: str | Path = "default",
        *,
        device: str = "auto",
        precision: str = "auto",
        knowledge: str | Path | None = None,
    ) -> StepReader:
        """Takes the arguments of `Tracker.load`."""
        from stepgraph.models.tracker import Tracker

        read("Take the mug.")  # loads the dictionaries, which the first step would otherwise wait for
        return cls(Tracker.load(checkpoint, device=device, precision=precision, knowledge=knowledge))

    def read(self, step: str, earlier: Sequence[str] = (), known: Sequence[Entity] = ()) -> list[Reading]:
        """What a step changes, in order. Nothing is remembered between calls.

        `earlier` are the last few steps, and `known` the whole world, the longest unmentioned first.
        """
        *history, text = (self._cut(text) for text in (*earlier, step))
        if len(text) < len(readable(step)):
            log.warning("the tracker reads only the first %d tokens of a step; split it", MAX_STEP_TOKENS)
        names = [entity.name for entity in known]
        *before, clauses = (_clauses(own, names) for own in (*history, text))
        story = with_nouns([m for own in (*before, clauses) for clause in own for m in mentions_in(clause)])
        thing_words = {word for name in self.tracker.things_named(text) for word in name_words(name)}
        draft = Draft(tuple(known))
        for act in split_acts(clauses, story):
            if not act.happens and not any(clause.verb == "be" for clause in act.clauses):
                continue
            cast = Participants(act, draft, story, thing_words)
            words = wording(cast, text)
            if act.happens:
                make_moves(
                    cast, decided(cast, predicted(self.tracker, cast, words, history), spelled_out(cast))
                )
                history.append(words)
            set_states(cast)
        return draft.readings

    def _cut(self, step: str) -> str:
        """The step with its capitals, as far as the network can read it."""
        return " ".join(step.replace("_", " ").split())[: len(self.tracker.cut(step))]


def _clauses(text: str, names: Sequence[str]) -> list[Clause]:
    """Copies, so that the clauses of a repeated step can be told apart."""
    return [replace(clause) for clause in read(text, names)]
