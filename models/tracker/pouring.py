"""Steps that name a vessel and move what is in it: "empty the bowl into the pan"."""

import re
from collections.abc import Sequence

from stepgraph.models.tracker.cast import Role
from stepgraph.models.tracker.passage import Passage
from stepgraph.models.tracker.reading import Reading
from stepgraph.task.messages import ROBOT, Entity
from stepgraph.task.places import find_entity

_CONFIDENCE = 0.8
_VERB = (
    r"(?<!the )(?<!\ban )(?<!\ba )\b(?:empt(?:y|ies|ied)|(?:pour|dump|drain|decant)(?:s|ed)?|tip(?:s|ped)?)"
)
_BEFORE = re.compile(rf"{_VERB} (?:out )?(?:the contents of |everything (?:from|in) )?(?:the |an? )?$")
_BEFORE_IT = re.compile(rf"{_VERB} it (?:out )?(?:into|onto|in|on|over|down) (?:the |an? )?$")
_BETWEEN = re.compile(r" (?:out )?(?:into|onto|in|on|over|down) (?:the |an? )?")


def poured(
    passage: Passage, roles: Sequence[Role], known: Sequence[Entity]
) -> tuple[Role | None, list[Reading]]:
    """The vessel that the step empties, and the move of each thing known to be in it."""
    named = [(role, role.span) for role in roles if role.span]
    held = [role for role in roles if role.entity and role.entity.location == ROBOT]
    opening = passage.words[passage.now].start if named else 0
    for index, (target, (first, _)) in enumerate(named):
        start = passage.words[first].start
        vessel = held[-1] if held and _BEFORE_IT.search(passage.text[opening:start]) else None
        if index and not vessel:
            role, (begin, end) = named[index - 1]
            between = passage.text[passage.words[end - 1].end : start]
            if _BETWEEN.fullmatch(between) and _BEFORE.search(
                passage.text[opening : passage.words[begin].start]
            ):
                vessel = role
        if vessel and vessel.entity:
            contents = [e for e in known if e.exists and find_entity(known, e.location) is vessel.entity]
            if contents:
                return vessel, [
                    Reading(e.id, e.name, True, e.location, True, target.name, _CONFIDENCE) for e in contents
                ]
    return None, []
