"""What a step claims that a camera could see. A step with any part that it could not see claims nothing."""

from __future__ import annotations

import re

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.reader import read
from stepgraph.task.checks import Change, Claim
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity, Event
from stepgraph.task.places import attribute

_MOST_CLAIMS = 4
_OPENINGS = {"true": Change.OPENED, "false": Change.SHUT}
# Names from the lexicon, and prepositions as the reader evens them out.
_RESHAPING = ("fold", "unfold", "flip", "knock")
_ONTO = ("in", "into", "on", "onto", "to")
_CARRYING = (Motion.TAKE, Motion.PUT, Motion.MOVE, Motion.DISCARD)


def claims_of(step: Event, held: str = "") -> tuple[Claim, ...]:
    """The claims of a call's effects, or of a step's words. `held` is the thing that "it" would mean."""
    if not (step.skill and step.entities):
        return claims_in(step.text, held)
    names = {argument.entity_id: argument.value for argument in step.arguments}
    handed_over = any(_motion(clause) == Motion.GIVE for clause in read(step.text))
    claims = [_effect(entity, names, handed_over) for entity in step.entities]
    return tuple(filter(None, claims)) if all(claims) and len(claims) <= _MOST_CLAIMS else ()


def claims_in(text: str, held: str = "") -> tuple[Claim, ...]:
    """One claim for each thing that the text handles, which is the last that it says of that thing."""
    claims: dict[str, Claim] = {}
    for clause in read(text):
        if not clause.happens or clause.conditions or not clause.objects:
            return ()
        for phrase in clause.objects:
            earlier = claims.get(held) if phrase.is_pronoun else claims.get(_name(phrase))
            held = held if phrase.is_pronoun else _name(phrase)
            claim = _claim(clause, held) if held else None
            # What was opened and then shut again looks as it did.
            if claim is None or (earlier and earlier.change in _OPENINGS.values()):
                return ()
            claims[held] = Claim(Change.HANDLED, held) if _is_several(phrase, claim) else claim
    return tuple(claims.values()) if len(claims) <= _MOST_CLAIMS else ()


def _claim(clause: Clause, thing: str) -> Claim | None:
    action, motion = lexicon().action(clause.action), _motion(clause)
    for state in (action.state, *map(lexicon().state, clause.states)):
        if state and state[0] == "open":
            return Claim(_OPENINGS[state[1]], thing)
    ends = [link for link in clause.links if link.role in (Role.DESTINATION, Role.LANDMARK) and not link.negated]
    if motion in _CARRYING and len(ends) == 1 and (target := _target(ends[0])):
        return Claim(Change.PLACED, thing, target)
    if action.name == "take" and not ends:
        return Claim(Change.HELD, thing)
    # A push with no direction may be of a button, and a thing that is put down may be where it was.
    goes_somewhere = ends or clause.phrases(Role.SOURCE) or clause.manner
    moves = motion in (Motion.TAKE, Motion.GIVE, Motion.DISCARD) or action.name in _RESHAPING
    if moves or (goes_somewhere and (motion in _CARRYING or action.name == "sweep")):
        return Claim(Change.HANDLED, thing)
    return None


def _motion(clause: Clause) -> Motion:
    return lexicon().action(clause.action).motion


def _target(link: Link) -> str:
    """The name of what the thing ends in or on, or "" for a direction, a person or a place beside something."""
    one = len(link.phrases) == 1 or link.either
    if link.role != Role.DESTINATION or link.preposition not in _ONTO or not one:
        return ""
    words = lexicon()
    if any(p.is_pronoun or words.quality(p.head) == "position" or words.is_a(p.head, "person") for p in link.phrases):
        return ""
    return _name(link.phrases[0])


def _name(phrase: NounPhrase) -> str:
    """As a detector knows things: "the lid of the jar" is a jar lid."""
    wholes = [whole for link in phrase.links if link.role == Role.WHOLE for whole in link.phrases[:1]]
    return " ".join(word for part in (*wholes, phrase) for word in part.words)


def _is_several(phrase: NounPhrase, claim: Claim) -> bool:
    """Seeing that one has moved does not show that all have."""
    return claim.change != Change.HANDLED and (phrase.plural or (phrase.count or 1) > 1 or bool(phrase.excepted))


def _effect(entity: Entity, names: dict[str, str], handed_over: bool) -> Claim | None:
    thing = _spoken(entity.name or entity.id)
    if ROBOT in (entity.id, entity.name) or not entity.exists or entity.location == UNKNOWN:
        return None
    if entity.location == ROBOT:
        return Claim(Change.HELD, thing)
    if entity.location:
        target = _spoken(names.get(entity.location, entity.location))
        return Claim(Change.HANDLED, thing) if handed_over else Claim(Change.PLACED, thing, target)
    change = _OPENINGS.get(attribute(entity, "open"))
    return Claim(change, thing) if change else None


def _spoken(name: str) -> str:
    """An id such as `red_cup_2` as a name."""
    return " ".join(re.findall(r"[^\W\d_]+", name.lower())) or name
