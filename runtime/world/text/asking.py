"""Putting one happening to the network, as if its doer were the robot, and reading the answer back."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.language.narration import Effect
from stepgraph.language.narration.wording import as_told_by_the_doer
from stepgraph.language.resolver import same_thing
from stepgraph.models.tracker.prediction import Prediction
from stepgraph.models.tracker.scene import UNDECIDED
from stepgraph.models.tracker.words import readable
from stepgraph.runtime.world.text.moves import Move, Place
from stepgraph.runtime.world.text.participants import MAX_PARTICIPANTS, Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE

if TYPE_CHECKING:
    from stepgraph.models.tracker import Tracker

_MAX_HELD = 4
_LONGEST_NAME = 40  # characters, so that any list of names fits the encoder


def wording(who: Participants) -> str:
    """The happening's words as the network gets them, with each thing called by its entity's name."""
    names = {mention: [thing.name for thing in who.of(mention)] for mention in who.now.mentions}
    return readable(as_told_by_the_doer(who.now, names))


def predicted(tracker: Tracker, who: Participants, earlier: Sequence[str]) -> dict[Participant, Move]:
    """The network's move for each thing that the happening names. One that stays has its present location."""
    held = [Participant(entity.name.lower(), None, entity) for entity in who.held[-_MAX_HELD:]]
    listed: dict[str, Participant] = {}
    for thing in (*who.all, *held):  # the network could not tell two of one name apart
        listed.setdefault(thing.name[-_LONGEST_NAME:], thing)
    names = list(listed)[:MAX_PARTICIPANTS]
    states = [_state(listed[name], who) for name in names]
    spoken = {m.name for h in who.story[-len(earlier) - 2 :] for m in h.mentions if m.name and m.is_thing}
    predictions = tracker.predict(wording(who), earlier, names, states, sorted({*names, *spoken}))
    moves = {}
    for name, state, prediction in zip(names, states, predictions, strict=True):
        thing = listed[name]
        outcome = tracker.robot_reasoner.step(state, _among_participants(prediction, thing, who))
        if outcome.after in (state, UNDECIDED):
            moves[thing] = Move(thing.location, confidence=outcome.confidence)
        else:
            after, before = (
                _place(words, thing, who) or UNKNOWN for words in (outcome.after, outcome.before)
            )
            moves[thing] = Move(after, before, min(1.0, outcome.confidence))
    return moves


def _state(thing: Participant, who: Participants) -> str:
    if who.holds(thing):
        return ROBOT
    if thing.location in (UNKNOWN, ROBOT):
        return UNDECIDED
    holder = who.draft.index.find(thing.location)
    return readable(holder.name if holder else thing.location)


def _among_participants(prediction: Prediction, thing: Participant, who: Participants) -> Prediction:
    """The prediction with only such places as the happening names, or its doer has just gone to."""
    before, after = (
        {words: odds for words, odds in places.items() if _place(words, thing, who)}
        for places in (prediction.before, prediction.after)
    )
    return replace(prediction, before=before, after=after)


def _place(words: str, thing: Participant, who: Participants) -> Place | None:
    if words in (UNKNOWN, GONE, ROBOT):
        return who.hand if words == ROBOT else words
    others = [other for other in who.all if other.name != thing.name]
    exact = (other for other in others if readable(other.name) == words)
    alike = (other for other in others if words and same_thing(words, other.name))
    visited = [m.name for h in who.story[-1:] if h.effect == Effect.GO for m in h.mentions if m.is_thing]
    beside = words if who.now.effect == Effect.TAKE and words in visited else None
    return next(exact, None) or next(alike, None) or beside
