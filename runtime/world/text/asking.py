"""Putting one act to the network, as if its doer were the robot, and reading the answer back."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.language.inflection import lemmas
from stepgraph.language.narration import Which
from stepgraph.language.resolver import same_thing
from stepgraph.models.tracker.prediction import Prediction
from stepgraph.models.tracker.scene import UNDECIDED
from stepgraph.models.tracker.words import readable
from stepgraph.runtime.world.text.identity import fitting
from stepgraph.runtime.world.text.moves import Move, Place
from stepgraph.runtime.world.text.participants import MAX_PARTICIPANTS, Participant, Participants
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE

if TYPE_CHECKING:
    from collections.abc import Sequence

    from stepgraph.models.tracker import Tracker

_STATED = 0.8  # how sure the network must be that an act only says where something is


def predicted(
    tracker: Tracker, cast: Participants, text: str, earlier: Sequence[str]
) -> dict[Participant, Move]:
    """The network's move for each thing. That of a thing that stays has its present location."""
    # Of two that have one name, the network gets the one that the act names.
    listed = {p.name: p for p in sorted(cast.all, key=lambda p: bool(p.mentions)) if p is not cast.doer}
    things = [p for p in cast.all if listed.get(p.name) is p][:MAX_PARTICIPANTS]
    if not things:
        return {}
    names = {p.name for p in things} | {
        m.said.name for m in cast.story if m.said.name and (m.is_thing or m.is_person)
    }
    states = [_state(thing, cast) for thing in things]
    predictions = tracker.predict(text, earlier, [thing.name for thing in things], states, sorted(names))
    moves = {}
    for thing, state, prediction in zip(things, states, predictions, strict=True):
        prediction = _elsewhere(prediction, thing, names)
        outcome = tracker.robot_reasoner.step(state, prediction)
        place, probability = max(prediction.after.items(), key=lambda item: item[1], default=(UNKNOWN, 0.0))
        if outcome.after == UNDECIDED and thing.mentions and probability > _STATED and place in text:
            outcome = replace(outcome, before=place, after=place, confidence=probability)
        if outcome.after in (state, UNDECIDED) or (
            outcome.after == UNKNOWN and state not in (UNDECIDED, ROBOT)
        ):
            moves[thing] = Move(thing.location, confidence=outcome.confidence)
        else:
            moves[thing] = Move(
                _place(outcome.after, cast), _place(outcome.before, cast), min(1.0, outcome.confidence)
            )
    return moves


def wording(cast: Participants, step: str) -> str:
    """The act's own words, with each thing called by its name and the doer left out."""
    clauses = cast.act.clauses
    start, end = min(clause.start for clause in clauses), max(clause.end for clause in clauses)
    edits = {}
    for mention in cast.act.mentions:
        names = [thing.name for thing in cast.of(mention)]
        pronoun = mention.phrase.head in ("it", "them", "there") and not (
            mention.said.count or mention.said.amount
        )
        plain = mention.said.which in (Which.SAME, Which.ANY) and not (
            mention.said.count or mention.said.amount or mention.said.borrows
        )
        if mention.role is None and names:
            edits[mention.phrase.start, mention.phrase.end] = "i"
        elif names and not pronoun and not (plain and names == [mention.said.name]):
            edits[mention.phrase.start, mention.phrase.end] = " and ".join(f"the {name}" for name in names)
    text, at = "", start
    for (first, last), words in sorted(edits.items()):
        if at <= first and last <= end:
            text, at = text + step[at:first] + words, last
    text += step[at:end] + step[end : end + 1].strip(" ,;")
    verb = clauses[0].verb
    return readable(text if verb in (*lemmas(text), "", "be") else f"{verb} {text}")


def _state(thing: Participant, cast: Participants) -> str:
    if thing.location == UNKNOWN or (thing.location == ROBOT != cast.hand):
        return UNDECIDED
    holder = cast.draft.index.find(thing.location)
    return ROBOT if thing.location == cast.hand else readable(holder.name if holder else thing.location)


def _elsewhere(prediction: Prediction, thing: Participant, names: set[str]) -> Prediction:
    """The prediction with only such places as are other things."""
    before, after = (
        {
            place: probability
            for place, probability in odds.items()
            if place in (ROBOT, UNKNOWN)
            or (any(same_thing(place, name) for name in names) and not f" {thing.name}".endswith(f" {place}"))
        }
        for odds in (prediction.before, prediction.after)
    )
    return replace(prediction, before=before, after=after)


def _place(words: str, cast: Participants) -> Place:
    if words in (UNDECIDED, UNKNOWN, GONE, ROBOT):
        return cast.hand if words == ROBOT else words or UNKNOWN
    for same in (str.__eq__, same_thing):
        if named := [thing for thing in cast.all if same(words, readable(thing.name))]:
            return named[-1]
    known = fitting(words, cast.draft)
    return cast.draft.place_name(known[-1]) if known else words
