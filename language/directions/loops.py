"""What a "for each" runs over, and its steps for one of those things."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from stepgraph.language.directions.parameters import fill
from stepgraph.language.directions.phrases import number_in, sentences
from stepgraph.language.grammar import FUNCTION_WORDS
from stepgraph.language.inflection import singular
from stepgraph.language.quantities import unit_named
from stepgraph.language.reader import read, read_phrase
from stepgraph.language.resolver import Fit, Resolver
from stepgraph.task.messages import Entity
from stepgraph.task.places import in_natural_order

_MOST = 1000
_CODE = r"#?(?:[^\W\d_]{0,4}-?\d{1,6}[a-z]?|(?-i:[A-Z])|[b-hj-z]|a(?=,| and| to|-))\b(?!\.\d)"
_JOINT = r"(?:,? and |, ?| ?& ?)"
_SPAN = r"(?: ?[-–] ?| to | through )"


class Thing(NamedTuple):
    """One `noun` of a loop. A step calls it `label` ("tube 3"), and `value` fills a `{tube}` ("3")."""

    noun: str
    label: str
    value: str


def noun_of(things: str) -> str:
    """The singular noun of "tube in the rack", "the four bolts" or "{well}"."""
    noun = ""
    for word in re.findall(r"[\w-]+", things.lower()):
        if noun and (word in FUNCTION_WORDS or re.fullmatch(_CODE, word) or word.endswith("ed")):
            break
        noun = noun if word in FUNCTION_WORDS or number_in(word) or re.search(r"\d", word) else word
    return singular(noun)


def things_for(
    things: str, answered: Mapping[str, Sequence[Thing]], goal: str, entities: Sequence[Entity]
) -> Sequence[Thing]:
    """What a loop over `things` runs through: as it lists them, or else an answer, the goal or the world."""
    noun = noun_of(things)
    listed = things_named(noun, things)[0] or _in_words(things)
    named = listed or answered.get(noun) or things_named(noun, goal)[0]
    leaves_out = re.search(r"(?i)\b(?:except|but|excluding)\b", goal)  # the world cannot tell which
    return named or ([] if leaves_out else _in_world(noun, things, entities))


def things_named(noun: str, text: str) -> tuple[list[Thing], str]:
    """The things that a text lists ("tubes 1, 2 and 5", "wells A1-A4") or counts ("three tubes").

    The text is returned too, with "each tube" in their place.
    """
    name = _name(noun)
    listed = re.search(
        rf"(?i)\b(?:the )?{name}(?![^\W\d])(?: in| of|:|=)? ?"
        rf"({_CODE}(?:(?:{_JOINT}|{_SPAN})(?:{name} )?{_CODE})*)",
        _without_amounts(text),
    )
    counts = (re.search(rf"(?i)\b(?:all |the )*(\w+) {kind}{name}\b", text) for kind in ("", r"[^\W\d]+ "))
    counted = next((found for found in counts if found and number_in(found[1])), None)
    if listed and " to " in listed[1] and re.match(rf"(?i)(?:the )?{re.escape(noun)} ", listed[0]):
        source = text[: listed.start(1) + listed[1].index(" to ")]  # "tube 1 to B2"
        return things_named(noun, source)[0], text
    if listed:
        found, codes = listed, list(_codes(re.sub(rf"(?i){name} ", "", listed[1])))
    elif counted and not re.search(r"[^\W\d]\d", counted[1]) and (count := number_in(counted[1])):
        found, codes = counted, [str(number) for number in range(1, min(count, _MOST + 1) + 1)]
    else:
        return [], text
    rest = text[found.end() :]
    exception = rf"(?i),? \(?(?:except(?: for)?|but not|excluding|skipping|not) (?:{name} )?([^)]+)\)?"
    if but := re.match(exception, rest):
        left_out = [thing.value for thing in things_named(noun, f"{noun}s {but[1]}")[0]]
        codes, rest = [code for code in codes if left_out and code not in left_out], rest[but.end() :]
    things = [Thing(noun, f"{noun} {code}", code) for code in dict.fromkeys(codes)]
    return things, f"{text[: found.start()]}each {noun}{rest}"


def without_lists(goal: str, texts: Sequence[str]) -> str:
    """A goal without the things that it names for the loops in `texts`, which start with the title.

    "Spin tubes 1 and 2" becomes "Spin each tube".
    """
    looped = {found for text in texts for found in re.findall(r"(?i)(?:each|every|foreach) ([^,:.]+)", text)}
    for noun in map(noun_of, looped):
        listed, collapsed = things_named(noun, goal)
        if listed and not things_named(noun, texts[0])[0] and f"{{{noun}}}" not in texts[0]:
            goal = collapsed
    return goal


def things_answered(noun: str, answer: str) -> list[Thing]:
    """The things of an answer to "which, or how many?". A number alone is how many."""
    said = answer.strip(".! ")
    if " " not in said and re.fullmatch(r"\d+|[^\W\d]+", said) and number_in(said):
        return things_named(noun, f"{said} {noun}")[0]
    return things_named(noun, said)[0] or things_named(noun, f"{noun} {said}")[0]


def _in_words(things: str) -> list[Thing]:
    """Those of "colour in red, green and blue", where the procedure or a parameter lists them by name."""
    names = re.split(_JOINT, re.split(r" (?:in|of) |: ", things, maxsplit=1)[-1])
    return [Thing(noun_of(things), name, name) for name in names] if len(names) > 1 else []


def for_thing(step: str, thing: Thing) -> str:
    """A step of the loop, for one thing: "Uncap the tube." becomes "Uncap tube 3.". A tube rack stays."""

    def named(said: re.Match[str]) -> str:
        after = (said["next"] or "").lower()
        if after not in ("", "again", "twice", *FUNCTION_WORDS) and not after.endswith("ly"):
            return said[0]
        return thing.label[0].upper() + thing.label[1:] if said[0][0].isupper() else thing.label

    pointing = rf"(?i)\b(?:the current|the next|the|each|this|that) {re.escape(thing.noun)}\b"
    return fill(re.sub(rf"{pointing}(?= (?P<next>[^\W\d]+)|)", named, step), {thing.noun: thing.value})


@lru_cache(maxsize=4096)
def each_in(step: str) -> str:
    """What a step of one sentence is done for: "tube in the rack" of "Uncap each tube in the rack", or ""."""
    if not re.search(r"(?i)\b(?:each|every) (?!of|other|time)", step) or len(sentences(step)) > 1:
        return ""
    phrases = (phrase for clause in read(step) for phrase in clause.walk())
    own = next((phrase for phrase in phrases if re.match(r"(?i)each |every ", phrase.text)), None)
    return step[own.start : max(inner.end for inner in own.walk())].partition(" ")[2] if own else ""


def things_reported(noun: str, report: str, every: Sequence[Thing]) -> tuple[list[Thing], str]:
    """The things that a report lists, or `every` one for "all the tubes", and its words with "the tube"."""
    whole = rf"(?i)\b(?:all|both|each|every)(?: of)?(?: the)?(?: \w+)?? {_name(noun)}\b"
    listed, collapsed = things_named(noun, report)
    said = re.sub(whole, f"the {noun}", collapsed)
    if re.search(whole, report):
        return list(every), said
    # "Two tubes" does not say which.
    return (listed if names_one(noun, report) else []), said


def _without_amounts(text: str) -> str:
    """ "Bolt 1 to 12 Nm" lists one bolt. Each character keeps its place."""
    for number in re.finditer(r"[\d.]*\d ?(°?[^\s\d,.]+)", text):
        if unit_named(number[1].lstrip("°")):
            text = text[: number.start()] + "~" * len(number[0]) + text[number.end() :]
    return text


def _name(noun: str) -> str:
    return rf"{re.escape(noun.removesuffix('y'))}(?:y|ies|e?s)?"


def any_one(noun: str) -> Thing:
    """The thing of a round that is not told from the others."""
    return Thing(noun, f"the {noun}", noun)


def names_one(noun: str, report: str) -> bool:
    """Whether a report says which of its kind it is about, as "tube 2" does."""
    return bool(re.search(rf"(?i)\b{_name(noun)}(?![^\W\d]) ?{_CODE}", report))


def one_more(noun: str) -> str:
    """The condition on which a loop over things that nobody has named goes on."""
    return f"there is another {noun}"


def _in_world(noun: str, things: str, entities: Sequence[Entity]) -> list[Thing]:
    found = Resolver(entities).find(read_phrase(f"each {things}")) if entities else None
    if found is None or found.unverified or found.fit < Fit.KIND:
        return []
    names = Counter(entity.name for entity in entities)
    labels = (e.name if names[e.name] == 1 else e.id.replace("_", " ") for e in found.entities)
    return [
        Thing(noun, label if re.search(r"\d| \w$", label) else f"the {label}", label.removeprefix(f"{noun} "))
        for label in sorted(labels, key=in_natural_order)
    ]


def _codes(listed: str) -> Iterator[str]:
    for part in re.split(_JOINT, listed.replace("#", "").upper(), flags=re.IGNORECASE):
        span = re.fullmatch(rf"(?i)([A-Z]*-?)(\d+){_SPAN}\1?(\d+)|([A-Z])(\d*){_SPAN}([A-Z])\5", part)
        if span and span[2]:
            last = min(int(span[3]), int(span[2]) + _MOST)
            yield from (f"{span[1]}{number:0{len(span[2])}}" for number in range(int(span[2]), last + 1))
        elif span:
            yield from (chr(letter) + span[5] for letter in range(ord(span[4]), ord(span[6]) + 1))
        elif re.fullmatch(_CODE, part, re.IGNORECASE):
            yield part
