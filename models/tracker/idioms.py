"""Forms of words whose meaning is certain. They are matched on a sketch of the step: `move <0> onto <1>`."""

import re
from collections.abc import Sequence

from stepgraph.models.tracker.cast import Role
from stepgraph.models.tracker.reading import Reading
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import ARTICLES, plain
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import find_entity

CONFIDENCE = 0.8
_INTO = r"(?:into|onto|in|inside|on|on top of|to) <(?P<place>\d+)>"
_PLACING = re.compile(
    rf"(?:(?:put|placed?|moved?|set|stack(?:ed)?) <(?P<thing>\d+)>"
    rf"|<(?P<subject>\d+)> (?:\w+ and )?(?:fell|is|are)) {_INTO}"
)
_LIFTING = re.compile(r"(?:unstack(?:ed)?|removed?|take|took|lift(?:ed)?) <(\d+)> (?:from|off|out of) <\d+>")
_POURING = re.compile(
    r"\b(?:empt(?:y|ies|ied)|(?:pour|dump|drain|decant)(?:s|ed)?|tip(?:s|ped)?) (?:out )?"
    r"(?:contents of |everything (?:from|in) )?(?:it|<(?P<vessel>\d+)>) (?:out )?"
    r"(?:into|onto|in|on|over|down) <(?P<place>\d+)>"
)
_HELD = r"(?:it|them|<(?P<thing>\d+)>)"
_LETTING_GO = re.compile(rf"(?:released?|let go of|let|open(?:ed)?(?= <)) {_HELD}(?: go)?")
_PUTTING_BACK = re.compile(rf"(?:put|placed?|set|hang|hung) {_HELD} (?:back|up again)(?: again)?")
_PLACE = r"(?:the|an?) ((?:(?!(?:and|to|with|on|in|by|near|of) )[\w-]+ ){0,2}[\w-]+)[.!]?"
_HOVERING = re.compile(rf"(?:move|moved|hold|held|position|positioned)\b.* (?:over|above) {_PLACE}")
_TAKING = re.compile(rf"(?:pick|picked|take|took|grab|grabbed|lift|lifted)\b.* (?:from|off|out of) {_PLACE}")


def sketch(tokenized: TokenizedStep, roles: Sequence[Role]) -> str:
    """The step without articles, and with each role's number for its name."""
    words = {i: word.text.replace("<", "") for i, word in enumerate(tokenized.words) if i >= tokenized.now}
    for number, role in enumerate(roles):
        if role.span:
            words |= {**dict.fromkeys(range(*role.span), ""), role.span[0]: f"<{number}>"}
    return " ".join(word for word in words.values() if word and word not in ARTICLES).rstrip(" .!")


def plain_move(outline: str, roles: Sequence[Role]) -> tuple[Role | None, str]:
    """What moves and to where, if the whole step is one bare command or statement."""
    if match := _PLACING.fullmatch(outline):
        return roles[int(match["thing"] or match["subject"])], roles[int(match["place"])].name
    if match := _LIFTING.fullmatch(outline):
        return roles[int(match[1])], ROBOT
    return None, ""


def let_go(outline: str, roles: Sequence[Role], earlier: Sequence[str]) -> tuple[Role | None, str]:
    """The one held thing and where it ends, after "release it" or "put it back", which name no place."""
    held = [role for role in roles if role.entity and role.entity.location == ROBOT]
    match = _LETTING_GO.fullmatch(outline) or _PUTTING_BACK.fullmatch(outline)
    if not match or len(held) != 1:
        return None, ""
    named = roles[int(match["thing"])] if match["thing"] else held[0]
    if not (named.name == "gripper" if outline.startswith("open") else named is held[0]):
        return None, ""
    if match.re is _LETTING_GO:
        below = _HOVERING.fullmatch(plain(earlier[-1])) if earlier else None
        return held[0], below[1] if below else UNKNOWN
    own = (step for step in map(plain, reversed(earlier)) if held[0].name.split()[-1] in step)
    source = next(filter(None, map(_TAKING.fullmatch, own)), None)
    return (held[0], source[1]) if source else (None, "")


def poured(outline: str, roles: Sequence[Role], known: Sequence[Entity]) -> tuple[Role | None, list[Reading]]:
    """The vessel of "empty the bowl into the pan", and the move of each thing known to be in it."""
    if not (match := _POURING.search(outline)):
        return None, []
    held = [role for role in roles if role.entity and role.entity.location == ROBOT]
    place = roles[int(match["place"])].name
    for vessel in [roles[int(match["vessel"])]] if match["vessel"] else held:
        inside = [
            e for e in known if e.exists and vessel.entity and find_entity(known, e.location) is vessel.entity
        ]
        if inside:
            return vessel, [Reading(e.id, e.name, True, e.location, True, place, CONFIDENCE) for e in inside]
    return None, []
