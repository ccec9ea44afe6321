"""What sort of thing a noun phrase names: the robot, a person, a side, a piece, a fixture."""

import re
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import NounPhrase, Role
from stepgraph.language.grammar import PRONOUNS, listed
from stepgraph.language.inflection import in_dictionary, name_words
from stepgraph.language.lexicon import lexicon

_ABSTRACT = listed(
    "left, right, side, top, bottom, front, back, middle, center, centre, edge, end, corner, way, step, turn,"
    "time, moment, direction, place, position, surface, length, heat, temperature, speed, home, inside, look,"
    "break, minute, second, hour, day, morning, afternoon, evening, night, mind, care, job, task,"
    "work, shift, here, nothing, something, spot, space, gap, air, pose, height, attempt, try, grip,"
    "grasp, cycle, hold, while, chance, mistake, problem, music,"
    "myself, himself, herself"
)
_SPOTS = listed("spot, place, position, corner, space, gap")
_TITLES = listed("mr, mrs, ms, miss, dr, doctor, nurse, prof, professor, sister, officer, chef")
_ON_THE_BODY = listed("hand, arm, pocket, shoulder, wrist, neck, head, lap")
_ROBOT_PARTS = listed("head, base, camera, wheel, sensor, body, shoulder, mast, lidar, claw, effector")


def is_a(name: str, *kinds: str) -> bool:
    """Whether a name is of any of those kinds, whatever its codes: "drawer 2" is a container."""
    words = [word for word in name_words(name) if len(word) > 1 and word.isalpha()]
    outer = words[: words.index("of")] if "of" in words else words
    return lexicon().is_a(" ".join(words), *kinds) or lexicon().is_a(" ".join(outer), *kinds)


def is_listed(name: str) -> bool:
    """Whether the lexicon knows what sort of thing has this name."""
    return any(lexicon().is_thing(word) for word in name_words(name) if not lexicon().quality(word))


def is_fixture(name: str) -> bool:
    """Whether a thing of this name stays where it is, and things come to it."""
    large = ("fridge", "freezer", "stove", "oven", "microwave", "dishwasher", "washing machine", "dryer")
    return is_a(name, "furniture", "fitting", "room", "area", "centrifuge", "incubator", *large)


def is_piece(name: str) -> bool:
    """Whether a name is that of a piece of something: "slice of bread", "bread slice"."""
    return any(word in ("slice", "piece", "chunk", "wedge") for word in name_words(name))


def is_abstract(phrase: NounPhrase) -> bool:
    """Whether a phrase is a side, a moment or a direction. "Counter top" is a thing."""
    describing = all(not lexicon().is_thing(word) or is_a(word, "abstraction") for word in phrase.modifiers)
    return not phrase.codes and (not phrase.head or (phrase.head in _ABSTRACT and describing))


def is_a_spot(phrase: NounPhrase) -> bool:
    """Whether a phrase is only room for something: "a spot on the shelf", "some space"."""
    return (phrase.head in _SPOTS and is_abstract(phrase)) or phrase.text.lower() in ("room", "some room")


def is_on_the_body(phrase: NounPhrase) -> bool:
    """Whether what is there is with its owner: "her hand", "Bob's pocket"."""
    return phrase.head in _ON_THE_BODY


def is_robot(phrase: NounPhrase) -> bool:
    """Whether a phrase is the robot or a part of it. "The lamp's arm" and "the other robot" are not."""
    owners = phrase.linked(Role.WHOLE)
    if phrase.head == "you" or phrase.codes or not all(map(is_robot, owners)):
        return phrase.head == "you"
    its = phrase.text.lower().startswith("its ") and phrase.head != "pocket"
    own = bool(owners) or phrase.determiner in ("my", "your") or its
    if phrase.head in _ROBOT_PARTS | _ON_THE_BODY and own:
        return True
    if is_a(phrase.name, "robot"):
        return len(phrase.words) == 1
    parts = [word for word in phrase.words if lexicon().quality(word) != "position"]
    described = all(w in ("robotic", "other", "both", *_ROBOT_PARTS) or is_a(w, "robot part") for w in parts)
    if is_a(phrase.name, "robot part"):
        return own or described or lexicon().is_thing(phrase.name)
    return described and (len(parts) > 1 or parts in (["head"], ["mast"]))


def is_somebody(phrase: NounPhrase, role: Role | None) -> bool:
    """Whether a phrase is a person other than the speaker. `role` is None for the one who acts."""
    if phrase.head in ("me", "you") or not phrase.words:
        return False
    bare = not (phrase.determiner or phrase.codes or phrase.count or lexicon().is_thing(phrase.head))
    unmarked = phrase.text.istitle() and not (phrase.determiner or phrase.codes or phrase.plural)
    if unmarked and role == Role.RECIPIENT:
        return True  # Lily, Rose
    if bare and role in (None, Role.RECIPIENT) and phrase.head not in PRONOUNS:
        return not in_dictionary(phrase.head) or not phrase.plural  # a name, even in lower case
    if bare and phrase.start == 0 and in_dictionary(phrase.head) and phrase.head not in PRONOUNS:
        return is_a(phrase.head, "person")  # its capital only opens the sentence
    introduced = any(is_a(w, "person") for w in phrase.modifiers)
    if introduced and phrase.text.rpartition(" ")[2].istitle() and not lexicon().is_thing(phrase.head):
        return True  # my colleague Ruth
    return (bare and phrase.words[0] in _TITLES) or is_person(phrase)


def owners(phrase: NounPhrase) -> list[NounPhrase]:
    """The people to whom a thing is said to belong: the Bob of "Bob's pocket"."""
    bare = (replace(p, text=re.sub("['’]s$", "", p.text), determiner="") for p in phrase.linked(Role.WHOLE))
    return [owner for owner in bare if is_somebody(owner, Role.WHOLE)]
