"""Whether describing words are true of a thing, and which of several is the biggest or the second."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum

from stepgraph.language.grammar import listed
from stepgraph.language.inflection import adjective_lemma, in_dictionary, verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.profiles import Profile, profile
from stepgraph.task.messages import Entity

# These relate a thing to others in the text, so the world cannot confirm them.
RELATIONAL = listed(
    "other, same, different, remaining, matching, matched, corresponding, respective, own, separate"
)
_IDLE = listed(
    "colour, sized, size, shaped, flavored, flavoured, flavor, most, very, available, single, of,"
    "nice, care, kid, child, little bit, actual, usual, particular, random, various"
)
_SIZES = {"tiny": 0, "small": 1, "short": 1, "medium": 2, "large": 3, "tall": 3, "long": 3, "huge": 4}
_AXES = (
    ("top", "middle", "bottom"),
    ("left", "middle", "right"),
    ("front", "middle", "back"),
    ("near", "middle", "far"),
)
_MEASURES = {
    "size": ("large", "small"), "height": ("tall", "short"), "length": ("long", "short"),
    "width": ("wide", "narrow"), "weight": ("heavy", "light"), "volume": ("large", "small"),
    "distance": ("far", "near"),
}  # fmt: skip
_DARK, _PALE = listed("black, navy, brown, maroon, burgundy"), listed("white, ivory, beige, yellow, pink")
_TONES = {"dark": _DARK, "light": _PALE, "pale": _PALE}
_PACKAGES = listed("bottle, can, jar, box, bag")
_NAMED_FOR_THEIR_USE = listed("tableware, cookware, utensil, cleaning supply, key")
_MUST_BE_SEEN = listed("sterile, cooked, sliced, hot, broken, frozen, charged, expired, rotten")


class Verdict(IntEnum):
    """What the world says of a description."""

    NO = 0
    UNKNOWN = 1  # and it may name another thing altogether: "diet" of a coke
    UNSEEN = 2  # but it is only how the thing looks or where it lies: "red" of a mug with no colour
    LOOSELY = 3  # "tan" of a brown sofa
    YES = 4


def judge_words(
    words: Sequence[str], thing: Profile, elsewhere: Callable[[str], Verdict | None]
) -> Iterator[tuple[str, Verdict]]:
    """Each describing word or compound, with its verdict. `elsewhere` judges by the surroundings."""
    at = 0
    while at < len(words):
        ends = range(min(at + 3, len(words)), at + 1, -1)
        end = next((end for end in ends if _is_compound(words[at:end], thing)), at + 1)
        said, at = " ".join(words[at:end]), end
        if said in RELATIONAL or lexicon().canonical(said) in _IDLE:
            continue
        if said in ("side", "hand") and at > 1 and lexicon().quality(words[at - 2]) == "position":
            continue  # "the left side drawer", but not "the side table"
        if said in _TONES and lexicon().quality("".join(words[at : at + 1])) == "colour":
            continue  # "light blue" is blue
        if words[at : at + 1] in (("colored",), ("coloured",)) and not lexicon().quality(said):
            colours = (c for c in lexicon().features_of([said]) if lexicon().quality(c) == "colour")
            said = min(colours, default=said)
        verdict = _own(said, thing)
        if verdict in (Verdict.UNKNOWN, Verdict.UNSEEN):
            verdict = next((v for v in (elsewhere(said), _by_variety(said, thing)) if v is not None), verdict)
        yield said, verdict


def _is_compound(words: Sequence[str], thing: Profile) -> bool:
    name = lexicon().canonical(" ".join(words))
    listed = tuple(words) in lexicon().compounds or words[-1] == "room"
    return listed or name in thing.traits or name in thing.kinds


def _own(said: str, thing: Profile) -> Verdict:
    words = lexicon()
    word = words.canonical(said)
    if word not in thing.traits and words.quality(adjective_lemma(said)):
        word = words.canonical(adjective_lemma(said))
    attribute, value = words.state(word) or (word, "true")
    if attribute in thing.states:
        return Verdict.YES if thing.states[attribute] == value else Verdict.NO
    if word in thing.traits or word in thing.kinds or word in thing.codes:
        return Verdict.YES
    bare = said.removeprefix("un").removeprefix("non")
    if bare != said and (bare in thing.states or bare in thing.traits):
        return Verdict.YES if thing.states.get(bare) == "false" else Verdict.NO
    return _by_knowledge(word, said, thing)


def _by_knowledge(word: str, said: str, thing: Profile) -> Verdict:
    """The verdict on a word that the entity does not have, from what the lexicon knows of it."""
    words = lexicon()
    attribute, value = words.state(word) or (word, "true")
    if word in _TONES and (colours := thing.qualities("colour")) & (_DARK | _PALE):
        return Verdict.LOOSELY if colours & _TONES[word] else Verdict.NO
    family = words.quality(word)
    own = thing.qualities(family) if family not in ("", "condition") else set()
    if own & words.alike(word):
        return Verdict.LOOSELY
    opposed = any(words.are_opposite(word, trait) for trait in thing.traits)
    if opposed or any(_excludes(word, other, family) for other in own):
        return Verdict.NO
    used_so = said.endswith("ing") and verb_lemma(said) in words.uses_of(thing.kinds)
    broader = any(word in words.kinds(trait) for trait in thing.variety)  # "fruit juice" for apple juice
    if used_so or broader or word in features(thing) or words.alike(word) & thing.kinds:
        return Verdict.LOOSELY
    if said == "filled" or (attribute == "full" and "substance" in thing.kinds):
        return Verdict.UNKNOWN
    flavour = family == "colour" and _is_flavour(word, thing)
    if flavour or attribute in _MUST_BE_SEEN or (attribute in ("clean", "wet") and value == "true"):
        return Verdict.UNKNOWN
    return Verdict.UNSEEN if family or _only_describes(said, thing) else Verdict.UNKNOWN


def _only_describes(word: str, thing: Profile) -> bool:
    """A "coffee mug" is the mug and a "comfy sofa" the sofa, but a "pill bottle" is not just any bottle."""
    words = lexicon()
    if word == "hand":  # hand soap, a hand towel
        return not thing.variety
    if thing.variety or thing.kinds & {"substance", "person"} or word in words.features:
        return False
    if words.is_thing(word):
        packed = thing.kinds & _PACKAGES or words.canonical(word) in ("toy", "trash", "recycling bin")
        return not packed and bool(thing.kinds & _NAMED_FOR_THEIR_USE)
    return in_dictionary(word) and "ADJ" in word_classes(word) and not word.endswith("ed")


def features(thing: Profile) -> frozenset[str]:
    """What a thing is known to be from its kind, or from its flavour: jalapeno chips are spicy."""
    flavours = thing.variety if "substance" in thing.kinds else frozenset()
    found = lexicon().features_of(thing.kinds | flavours)
    if "decaf" in thing.traits or "herbal" in thing.traits:
        found -= {"caffeinated"}
    return found - {"sweet"} if "diet" in thing.traits else found


def _excludes(word: str, other: str, family: str) -> bool:
    if family == "position":
        return any(word in axis and other in axis for axis in _AXES) or lexicon().are_opposite(word, other)
    if family == "size":
        return word in _SIZES and other in _SIZES and _SIZES[word] != _SIZES[other]
    return True


def _by_variety(said: str, thing: Profile) -> Verdict | None:
    """A grapefruit soda is not the lime soda."""
    return Verdict.NO if thing.variety and _is_flavour(said, thing) else None


def _is_flavour(word: str, thing: Profile) -> bool:
    """The "orange" of orange juice is no colour."""
    words = lexicon()
    edible = words.is_a(word, "food") and "substance" in thing.kinds and "produce" not in thing.kinds
    return words.is_thing(word) and (edible or not words.quality(word))


def is_comparative(word: str) -> bool:
    """Whether a word picks the extreme of several: bigger, tallest, leftmost."""
    lemma = adjective_lemma(word)
    return lemma != word and (lemma == "light" or lexicon().quality(lemma) in ("size", "position"))


def extreme(word: str, things: Sequence[Entity]) -> list[Entity]:
    """Those that are most as the word says, or none if the world does not rank them all."""
    word = lexicon().canonical(adjective_lemma(word))
    for ranks in _rankings(word, things):
        if len(things) > 1 and None not in ranks and len(set(ranks)) > 1:
            best = max(rank or 0 for rank in ranks)
            return [thing for thing, rank in zip(things, ranks, strict=True) if rank == best]
    return []


def _rankings(word: str, things: Sequence[Entity]) -> Iterator[list[float | None]]:
    for key, pair in _MEASURES.items():
        amounts = [_amount(thing, key) for thing in things if word in pair]
        if len({unit for _, unit in amounts}) == 1:
            yield [value and (value if word == pair[0] else -value) for value, _ in amounts]
    if word in _SIZES and word != "medium":
        sign = 1 if _SIZES[word] > _SIZES["medium"] else -1
        sizes = (profile(thing).qualities("size") & _SIZES.keys() for thing in things)
        yield [sign * _SIZES[min(own)] if own else None for own in sizes]
    for axis in _AXES:
        if word in (axis[0], axis[-1]):
            places = (_index(thing, axis) for thing in things)
            yield [None if place is None else -abs(place - axis.index(word)) for place in places]


def _amount(thing: Entity, key: str) -> tuple[float | None, str]:
    value = next((pair.value for pair in thing.attributes if pair.key.casefold() == key), "")
    found = re.fullmatch(r"\s*([0-9]+(?:\.[0-9]+)?)\s*([a-z]*)\s*", value.casefold())
    return (float(found[1]), found[2]) if found else (None, "")


def _index(thing: Entity, axis: Sequence[str]) -> int | None:
    return next((n for n, word in enumerate(axis) if word in profile(thing).qualities("position")), None)


def nth(ordinal: int, start: str, things: Sequence[Entity]) -> list[Entity]:
    """The thing at that place in a row, counted from `start` ("left") if given. Empty if there is no row."""
    for axis in _AXES:
        row = {_index(thing, axis): thing for thing in things}
        in_a_row = None not in row and len(row) == len(things) > 1
        if in_a_row and ordinal <= len(things) and start in ("", axis[0], axis[-1]):
            ordered = [row[n] for n in sorted(row, key=lambda n: n or 0, reverse=start == axis[-1])]
            return [ordered[ordinal - 1 if ordinal > 0 else -1]]
    return []
