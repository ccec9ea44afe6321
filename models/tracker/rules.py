"""The rules between the network and a robot's world: what a step may and may not change."""

import re
from collections.abc import Sequence
from dataclasses import replace

from stepgraph.models.tracker.cast import PRONOUNS, Role
from stepgraph.models.tracker.identity import label, parse_name, resolve
from stepgraph.models.tracker.idioms import CONFIDENCE, let_go, plain_move, poured, sketch
from stepgraph.models.tracker.prediction import Prediction
from stepgraph.models.tracker.reading import Reading
from stepgraph.models.tracker.reasoner import Outcome, StateReasoner
from stepgraph.models.tracker.scene import UNDECIDED
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import plain
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.procedures import GONE

_STATED = 0.8  # how sure the network must be that a step only says where something is
_PREPOSITIONS = frozenset(
    "to toward towards past by around at of from near behind beside through across along face facing".split()
)
_CARRYING = re.compile(r"\b(?:carry|carrying|bring|take)\b.* (?:to|toward|towards)\b")
_RELEASING = re.compile(
    r"\b(?:put|place|set|drop|leave|throw|toss|give|hand|lay|(?:and|then) \w+ (?:it|them))\b"
)
_DOOR = re.compile(r" doors?$")


def state_of(role: Role) -> str:
    """A thing that is named again after it was used up is read afresh."""
    entity = role.entity
    if entity is None or not entity.exists or entity.location in ("", UNKNOWN):
        return UNDECIDED
    return ROBOT if entity.location == ROBOT else plain(entity.location)


def settle(
    tokenized: TokenizedStep,
    roles: Sequence[Role],
    predictions: Sequence[Prediction],
    reasoner: StateReasoner,
    known: Sequence[Entity],
    earlier: Sequence[str],
) -> list[Reading]:
    """The readings of one step."""
    step = (
        tokenized.phrase((tokenized.now, len(tokenized.words)))
        if tokenized.now < len(tokenized.words)
        else ""
    )
    outline = sketch(tokenized, roles)
    vessel, contents = poured(outline, roles, known)
    moved, destination = plain_move(outline, roles)
    dropped, landing = let_go(outline, roles, earlier)
    # With two things in hand, a step that names one of them is not about the other.
    particular = not PRONOUNS & {*outline.split()} and any(r.span and state_of(r) == ROBOT for r in roles)
    pairs = []
    for role, prediction in zip(roles, predictions, strict=True):
        outcome = _outcome(role, _without_itself(role, prediction), reasoner, step)
        if role is dropped:
            outcome = Outcome(ROBOT, landing, CONFIDENCE)
        elif role is vessel or (particular and not role.span):
            outcome = _unchanged(role)
        elif role is moved and outcome.before == outcome.after != destination:
            outcome = Outcome(state_of(role), destination, CONFIDENCE)
        if all(role.entity is None or role.entity.id != content.entity_id for content in contents):
            pairs.append((role, _reading(role, outcome, known)))
    places = [parse_name(r.location) for _, r in pairs if _changed(r) or not r.entity_id]
    return contents + [
        reading
        for role, reading in pairs
        if _changed(reading)
        or _worth_noting(tokenized, role, reading)
        or (role.span and parse_name(role.name) in places)
    ]


def _unchanged(role: Role) -> Outcome:
    return Outcome(state_of(role), state_of(role), 1.0)


def _without_itself(role: Role, prediction: Prediction) -> Prediction:
    own = parse_name(role.name)
    before, after = (
        {
            place: p
            for place, p in odds.items()
            if not ((n := parse_name(place)).fits(own) and n.words <= own.words)
        }
        for odds in (prediction.before, prediction.after)
    )
    return replace(prediction, before=before, after=after)


def _outcome(role: Role, prediction: Prediction, reasoner: StateReasoner, step: str) -> Outcome:
    state = state_of(role)
    outcome = reasoner.step(state, prediction)
    if state == ROBOT and _CARRYING.search(step) and not _RELEASING.search(step):
        return _unchanged(role)
    if outcome.before == UNKNOWN != outcome.after:
        outcome = replace(outcome, before=_stated_source(prediction, step))
    if "open" in step:  # "open the fridge door and put it inside"
        outcome = replace(outcome, before=_DOOR.sub("", outcome.before), after=_DOOR.sub("", outcome.after))
    if outcome.after == UNKNOWN and state not in (UNDECIDED, ROBOT):
        return Outcome(state, state, outcome.confidence)  # nudged, but to no other place
    if outcome.after == UNDECIDED and role.span and prediction.after:
        place, probability = max(prediction.after.items(), key=lambda item: item[1])
        if probability > _STATED and place != UNKNOWN and place in step:
            return Outcome(place, place, probability)
    return outcome


def _stated_source(prediction: Prediction, step: str) -> str:
    """Household labels often leave a source unknown that the text gives, and the network follows them."""
    said = [
        p
        for p in prediction.before
        if re.search(rf"\b(?:from|off|off of|out of) (?:the )?{re.escape(p)}\b", step)
    ]
    return max(said, key=prediction.before.__getitem__, default=UNKNOWN)


def _reading(role: Role, outcome: Outcome, known: Sequence[Entity]) -> Reading:
    entity = role.entity
    confidence = round(min(1.0, outcome.confidence), 3)
    after = _location(outcome.after, entity, known)
    if entity is None:
        before = _location(outcome.before, entity, known)
        return Reading(
            "", role.name, outcome.before != GONE, before, outcome.after != GONE, after, confidence
        )
    name = entity.name if plain(entity.name) == role.name else role.name
    was = entity.location or UNKNOWN
    if outcome.after in (state_of(role), UNDECIDED) or (outcome.after == GONE and not entity.exists):
        return Reading(
            entity.id, name, entity.exists, was, entity.exists, was, min(entity.confidence, confidence)
        )
    before = was if was != UNKNOWN else _location(outcome.before, entity, known)
    if _same_place(was, after, known):
        after = was
    return Reading(entity.id, name, entity.exists, before, outcome.after != GONE, after, confidence)


def _location(state: str, entity: Entity | None, known: Sequence[Entity]) -> str:
    """A place that is a known thing goes by that thing's fuller name: "the bowl" may be "red bowl"."""
    if state in (UNDECIDED, GONE, UNKNOWN, ROBOT):
        return ROBOT if state == ROBOT else UNKNOWN
    others = [other for other in known if other is not entity and other.exists]
    meant = resolve(state, "", others)
    if len(meant) == 1 and parse_name(state).words < parse_name(meant[0].name).words:
        return plain(meant[0].name)
    return state


def _same_place(old: str, new: str, known: Sequence[Entity]) -> bool:
    """Whether the new name only shortens the old one, which may be an entity's id."""
    was = parse_name(next((label(entity) for entity in known if entity.id == old), old))
    return UNKNOWN not in (old, new) and parse_name(new).fits(was) and parse_name(new).words <= was.words


def _changed(reading: Reading) -> bool:
    return (reading.existed_before, reading.location_before) != (reading.exists, reading.location)


def _worth_noting(tokenized: TokenizedStep, role: Role, reading: Reading) -> bool:
    """Whatever the step names, but for a new landmark that it only passes."""
    if role.span is None:
        return False
    lead = {word.text for word in tokenized.words[max(tokenized.now, role.span[0] - 2) : role.span[0]]}
    return role.entity is not None or reading.location != UNKNOWN or not lead & _PREPOSITIONS
