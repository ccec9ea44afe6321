"""What a step claims that a camera could see. A part that it could not see is an `OTHER` claim."""

from __future__ import annotations

import re

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.reader import read
from stepgraph.task.checks import Change, Claim
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, Event
from stepgraph.task.places import attribute

_MOST_CLAIMS = 4
_UNCHECKED = Claim(Change.OTHER, "")
_OPENINGS = {"true": Change.OPENED, "false": Change.SHUT}
# Names from the lexicon, and prepositions as the reader evens them out.
_MOVING, _SHOVING = ("move", "fold", "unfold", "flip", "knock", "stack"), ("push", "pull")
_DIRECTIONS = {"left", "right", "forward", "backward", "aside", "away"}
_NO_THINGS = ("gripper", "hand", "finger", "arm", "robot", "picture", "photo", "measurement", "look", "break")
_ONTO = ("in", "into", "on", "onto", "to")
_CARRYING = (Motion.TAKE, Motion.PUT, Motion.MOVE, Motion.DISCARD)


def claims_of(step: Event, held: str = "") -> tuple[Claim, ...]:
    """The claims of a call's effects, or of a step's words. `held` is the thing that "it" would mean."""
    if not (step.skill and step.entities):
        return claims_in(step.text, held)
    names = {argument.entity_id: argument.value for argument in step.arguments}
    handed_over = any(_motion(clause) == Motion.GIVE for clause in read(step.text))
    return _checkable([_effect(entity, names, handed_over) for entity in step.entities])


def claims_in(text: str, held: str = "") -> tuple[Claim, ...]:
    """One claim for each thing that the text handles, which is the last that it says of that thing."""
    claims: dict[str, Claim] = {}
    for clause in read(text):
        if clause.conditions or _motion(clause) == Motion.GO or (clause.objects and not clause.happens):
            return ()
        if clause.verb != "be" and (not clause.objects or clause.unread):
            claims[""] = _UNCHECKED
        for phrase in clause.objects:
            if phrase.is_pronoun and len(claims) > 1 and claims.get(held, _UNCHECKED).change != Change.HELD:
                return ()  # "it" may be any of them
            held = held if phrase.is_pronoun else _name(phrase)
            claim = _claim(clause, held) if held and not _is_no_thing(phrase) else _UNCHECKED
            if claim.change != Change.OTHER and _is_several(phrase):
                claim = Claim(Change.HANDLED, held)
            claims = _followed_by(claims, held, claim, clause)
    return _checkable(list(claims.values()))


def _followed_by(claims: dict[str, Claim], thing: str, claim: Claim, clause: Clause) -> dict[str, Claim]:
    earlier = claims.get(thing, _UNCHECKED)
    if earlier.change in _OPENINGS.values():  # what was opened and then shut again looks as it did
        return claims | {thing: _UNCHECKED}
    if claim.change != Change.OTHER:
        return claims | {thing: claim}
    # A thing that was picked up for something else may have been put back.
    kept = {name: one for name, one in claims.items() if one.change != Change.HELD}
    return kept | {thing if lexicon().covers("put", clause.action) else "": claim}


def _checkable(claims: list[Claim]) -> tuple[Claim, ...]:
    seen = any(claim.change != Change.OTHER for claim in claims)
    return tuple(dict.fromkeys(claims)) if seen and len(claims) <= _MOST_CLAIMS else ()


def _claim(clause: Clause, thing: str) -> Claim:
    action, motion = lexicon().action(clause.action), _motion(clause)
    if clause.verb == "be":  # it tells of no change
        return _UNCHECKED
    for state in (action.state, *map(lexicon().state, clause.states)):
        if state and state[0] == "open":
            return Claim(_OPENINGS[state[1]], thing)
    ends = [k for k in clause.links if k.role in (Role.DESTINATION, Role.LANDMARK) and not k.negated]
    if action.name in _SHOVING:  # "push the lever on the toaster" says where the lever is
        ends = [link for link in ends if link.preposition not in ("on", "in")]
    if motion in _CARRYING and len(ends) == 1 and (target := _target(ends[0])):
        return Claim(Change.PLACED, thing, target)
    if action.name == "take" and not ends and clause.verb != "pull":
        return Claim(Change.HELD, thing)
    # A push with no direction may be of a button, and a thing that is put down may be where it was.
    goes_somewhere = ends or clause.phrases(Role.SOURCE) or set(clause.manner) & _DIRECTIONS
    moves = motion in (Motion.TAKE, Motion.GIVE, Motion.DISCARD) or action.name in _MOVING
    if moves or (goes_somewhere and (motion in _CARRYING or action.name == "sweep")):
        return Claim(Change.HANDLED, thing)
    return _UNCHECKED


def _motion(clause: Clause) -> Motion:
    return clause.motion


def _target(link: Link) -> str:
    """What the thing ends in or on, or "" for a direction, a person or a place beside something."""
    one = len(link.phrases) == 1 or link.either
    if link.role != Role.DESTINATION or link.preposition not in _ONTO or not one:
        return ""
    words = lexicon()
    if any(
        p.is_pronoun or words.quality(p.head) == "position" or words.is_a(p.head, "person")
        for p in link.phrases
    ):
        return ""
    return _name(link.phrases[0])


def _name(phrase: NounPhrase) -> str:
    """As a detector knows things: "the lid of the jar" is a jar lid."""
    wholes = [whole for link in phrase.links if link.role == Role.WHOLE for whole in link.phrases[:1]]
    return " ".join(word for part in (*wholes, phrase) for word in part.words)


def _is_several(phrase: NounPhrase) -> bool:
    """Seeing that one has moved does not show that all have."""
    return phrase.plural or (phrase.count or 1) > 1 or bool(phrase.excepted)


def _is_no_thing(phrase: NounPhrase) -> bool:
    """As in "open the gripper" and "take a picture"."""
    return phrase.head in _NO_THINGS or phrase.quantity is not None


def _effect(entity: Entity, names: dict[str, str], handed_over: bool) -> Claim:
    thing = _spoken(entity.name or names.get(entity.id, entity.id))
    if ROBOT in (entity.id, entity.name) or not entity.exists or entity.location == UNKNOWN:
        return _UNCHECKED
    if entity.location == ROBOT:
        return Claim(Change.HELD, thing)
    if entity.location:
        target = _spoken(names.get(entity.location, entity.location))
        return Claim(Change.HANDLED, thing) if handed_over else Claim(Change.PLACED, thing, target)
    change = _OPENINGS.get(attribute(entity, "open"))
    return Claim(change, thing) if change else _UNCHECKED


def _spoken(name: str) -> str:
    """An id such as `red_cup_2` as a name."""
    return " ".join(re.findall(r"[^\W\d_]+", name.lower())) or name
