"""Captions in BLIP's style, with its errors, for procedures that have no pictures."""

import re
from collections.abc import Sequence
from random import Random

from stepgraph.language.plain_steps import unpunctuated
from stepgraph.task.procedures import Procedure

WALK = "GotoLocation"  # ALFRED's name for it
_HANDLES = ("PickupObject", "SliceObject", "ToggleObject")
_ENDS = (
    "of on in into onto from to at with and or that that's which is are for by out off up down over under "
    "next near behind before after until if as so then inside you it using around through between sitting"
)
_WORD = rf"(?!(?:{'|'.join(_ENDS.split())}|the|an?|your)\b)[a-z-]+"
_THING = re.compile(rf"\b(?:the|an?|your|some) ((?:{_WORD} ){{0,2}}{_WORD})\b")
_NOT_THINGS = frozenset("left right front side end top middle room way step edge back corner bottom".split())
_PLACES = ("table", "wooden table", "counter", "white surface", "desk", "cutting board", "floor")
_OF_ONE = (
    "{a} on {place}",
    "{a} sitting on {place}",
    "{a} sitting on top of {place}",
    "{place} with {a} on it",
    "there is {a} on {place}",
    "a close up of {a} on {place}",
    "a robot arm and {a} on {place}",
    "a room with {place} and {a} on it",
    "{a} laying on {place}",
    "{a}",
)
_OF_MANY = ("{a} and {b} on {place}", "{place} with {a} and {b} on it", "{a} next to {b} on {place}")
_JUMBLED = (  # BLIP gets the things in a cluttered scene right more often than how they lie
    "{a} with {b} in it on {place}",
    "{a} of fruit with {b} on {place}",
    "{a} and {b} hanging from a hook",
    "{a} filled with things next to {b}",
    "a robot holding {a} over {b}",
    "a cartoon of {a} with {b} on top of it",
    "{a} that is inside of {b}",
    "several objects on {place} with {a} and {b}",
)
_AT_WORK = ("a person holding {a}", "someone is using {a} on {place}", "a person's hand with {a} and {b}")
_MISREAD = 0.15


def things(step: str) -> list[str]:
    """The noun phrases of a step that a camera might see."""
    return [name for name in _THING.findall(unpunctuated(step)) if name.split()[-1] not in _NOT_THINGS]


def describe(seen: Sequence[str], place: str, random: Random, at_work: bool = False) -> str:
    """A caption of one or two things at a place."""
    forms = _AT_WORK if at_work else _OF_ONE if len(seen) == 1 else _OF_MANY
    return random.choice(forms).format(a=_one(seen[0]), b=_one(seen[-1]), place=_one(place))


class CaptionSimulator:
    """After a walk, what lies at the place reached, among distractors; else things from the step done."""

    def __init__(self, procedures: Sequence[Procedure]) -> None:
        self._procedures = [procedure for procedure in procedures if procedure.steps]
        self._by_category: dict[str, list[Procedure]] = {}
        for procedure in self._procedures:
            self._by_category.setdefault(procedure.category, []).append(procedure)

    def caption(self, procedure: Procedure, index: int, random: Random) -> str:
        """The scene after the step at `index`: the procedure's own caption if it has any."""
        if any(procedure.captions):
            return procedure.captions[index]
        seen, place = things(procedure.steps[index])[:2], random.choice(_PLACES)
        calls = [skill.partition(" ")[0] for skill in procedure.skills[index : index + 2]]
        if walked := calls[:1] == [WALK]:
            place = (things(procedure.steps[index]) or [place])[-1]
            seen = things(procedure.steps[index + 1])[:1] if calls[-1] in _HANDLES else []
        if not seen or (len(seen) == 1 and random.random() < 0.6):
            seen.append(self._distractor(random))
        seen = [self._distractor(random) if random.random() < _MISREAD else name for name in seen]
        random.shuffle(seen)
        return describe(seen, place, random, at_work=not walked and random.random() < 0.4)

    def wrong(self, random: Random, like: Procedure | None = None) -> str:
        """The caption of a step drawn from anywhere or, more misleading, from the category of `like`."""
        procedure = random.choice((like and self._by_category.get(like.category)) or self._procedures)
        return self.caption(procedure, random.randrange(len(procedure.steps)), random)

    def cluttered(self, procedure: Procedure, random: Random) -> str:
        """A fixed camera sees the things of the whole task, whichever step was just done."""
        seen = sorted({name for step in procedure.steps for name in things(step)})
        seen = random.sample([*seen, self._distractor(random), "robot arm"], 2)
        form = random.choice([*_JUMBLED, *_OF_MANY])
        return form.format(a=_one(seen[0]), b=_one(seen[1]), place=_one(random.choice(_PLACES)))

    def _distractor(self, random: Random) -> str:
        steps = random.choice(self._procedures).steps
        return (things(random.choice(steps)) or ["bowl"])[0]


def _one(name: str) -> str:
    if name.endswith("s") and not name.endswith("ss"):
        return name
    return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
