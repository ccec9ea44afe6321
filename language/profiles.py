"""All that an entity may be called, and all that is known to be true of it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

from stepgraph.language.grammar import listed
from stepgraph.language.inflection import in_dictionary, name_words
from stepgraph.language.lexicon import Lexicon, key_of, lexicon
from stepgraph.language.reader import read_phrase
from stepgraph.task.facts import TRUTHS
from stepgraph.task.messages import Entity, KeyValue

_KIND_KEYS = listed("type, kind, category, class, role, job")
BOOKKEEPING = listed("placed, unseen, former_ids, taken_from, portion")
_TOY_WORDS = {"toy": "toy", "stuffed": "stuffed animal", "plush": "stuffed animal", "lego": "toy"}
_NEVER_SHORT = listed("substance, container, tableware, pet, shape, key, paper, towel, mouse, tie, truck")
_SPOILT = listed("crushed, crumpled, rotten")
_DISPOSABLE = listed("can, bottle, carton, packet, paper, napkin, tissue, food")
_CAMEL_CASE = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")


class Fit(IntEnum):
    """How well a noun names a thing."""

    NONE = 0
    GUESS = 1  # "plate" for a hot plate: worth a question at most
    RELATED = 2  # "cup" for a mug
    KIND = 3  # "fruit" for an apple
    PART = 4  # "mug" for a coffee mug, "milk" for a milk carton
    SYNONYM = 5
    NAME = 6


@dataclass(frozen=True)
class Profile:
    """`names` are canonical, and `spellings` are the keys of those that it bears letter for letter.

    `traits` maps each word that is true of it to the attribute that says so, or to "" if its name does.
    """

    names: Mapping[str, Fit]
    spellings: frozenset[str]
    kinds: frozenset[str]
    noun: str
    variety: frozenset[str]  # the "lime" of lime soda
    package: str
    codes: frozenset[str]
    traits: Mapping[str, str]
    states: Mapping[str, str]

    def qualities(self, family: str) -> set[str]:
        """Its colours, its sizes or the like."""
        own = {word for word, key in self.traits.items() if key in (family, "") or not lexicon().quality(key)}
        return {word for word in own if lexicon().quality(word) == family}


def profile(entity: Entity) -> Profile:
    """What an entity's name, id and attributes say of it."""
    return _profile(entity.name or entity.id, entity.id, entity.attributes, lexicon())


@lru_cache(maxsize=8192)
def _profile(name: str, id_: str, attributes: tuple[KeyValue, ...], words: Lexicon) -> Profile:
    base = _name_profile(_CAMEL_CASE.sub(" ", name), words)
    id_words = name_words(_CAMEL_CASE.sub(" ", id_))
    names, kinds, states = dict(base.names), set(base.kinds), dict(base.states)
    traits = {words.canonical(word): "" for word in id_words if not _is_code(word)} | dict(base.traits)
    codes = {*base.codes, *filter(_is_code, id_words)}
    for pair in (pair for pair in attributes if pair.key not in BOOKKEEPING):
        key, value = words.canonical(pair.key), pair.value.strip().casefold()
        if truth := TRUTHS.get(value):
            attribute, holds = words.state(key) or (key, "true")
            states[attribute] = "true" if truth == holds else "false"
            kinds |= words.kinds(key) if truth == "true" and words.is_thing(key) else set()
            continue
        if key in _KIND_KEYS:
            kinds |= words.kinds(value)
        said = (words.canonical(value), *map(words.canonical, name_words(value)))
        traits |= dict.fromkeys((key, *said), key)
        states |= filter(None, map(words.state, said[:1]))
        codes |= {word for word in said[1:] if _is_code(word) and key != "count" and len(said) < 4}
        if not words.quality(value):
            labels = key in ("content", "label", "title", "brand")
            names.setdefault(said[0], Fit.RELATED if labels else Fit.GUESS)
    if (_SPOILT & {*traits} or "empty" in base.traits) and kinds & _DISPOSABLE:
        kinds.add("trash")
    names |= {kind: Fit.KIND for kind in kinds - base.kinds if names.get(kind, Fit.NONE) < Fit.KIND}
    id_name = " ".join(word for word in id_words if not _is_code(word))
    names.setdefault(words.canonical(id_name), Fit.PART)
    return replace(
        base, names=names, kinds=frozenset(kinds), codes=frozenset(codes), traits=traits, states=states
    )


def _is_code(word: str) -> bool:
    return (len(word) == 1 or any(map(str.isdigit, word))) and not lexicon().is_thing(word)


@lru_cache(maxsize=4096)
def _name_profile(name: str, words: Lexicon) -> Profile:
    phrase = read_phrase(name)
    said = name_words(name) if words.is_thing(name) else phrase.words
    while len(said) > 1 and words.quality(said[0]) and not _starts_with_name(said, words):
        said = said[1:]
    flavoured = len(said) == 2 and words.is_a(said[0], "snack", "dairy", "soda", "juice")
    if flavoured and words.is_a(said[1], "fruit", "chili", "vanilla") and not words.is_thing(" ".join(said)):
        said = said[::-1]  # "yogurt strawberry" is no berry
    noun, package = " ".join(said), phrase.portion
    offers = [(name, Fit.SYNONYM), (" ".join(phrase.words), Fit.SYNONYM), *_names(said, Fit.SYNONYM, words)]
    content = said
    if package:
        offers += _names((package,), Fit.PART, words)
    elif len(said) > 1 and words.is_a(said[-1], "packaging", "portion") and not words.is_misnomer(noun):
        inside = " ".join(said[:-1])
        packed = words.is_a(inside, "substance") or not (words.is_thing(inside) or words.is_thing(noun))
        if packed and not words.is_a(said[-1], "snack"):
            content, package = said[:-1], said[-1]
            vessel = words.is_a(package, "tableware") or package == "pot"
            offers += [(inside, Fit.RELATED)] if vessel else _names(content, Fit.PART, words)
    toy = next((_TOY_WORDS[word] for word in said[:-1] if word in _TOY_WORDS), "")
    if toy and not words.is_a(said[-1], "container", "furniture"):
        offers = [(n, fit if fit > Fit.PART else min(fit, Fit.RELATED)) for n, fit in offers]
        offers += [(kind, Fit.KIND) for kind in words.kinds(toy)]
    names = {words.canonical(offered): fit for offered, fit in sorted(offers, key=lambda offer: offer[1])}
    own = [word for word in name_words(name) if word != "of"]
    described = [word for word in own if word not in said]
    return Profile(
        names=names,
        spellings=frozenset(map(key_of, (name, noun, " ".join(phrase.words)))),
        kinds=frozenset(name for name, fit in names.items() if fit >= Fit.KIND),
        noun=words.canonical(noun),
        variety=frozenset(words.canonical(word) for word in content[:-1] if not words.quality(word)),
        package=package,
        codes=frozenset((*phrase.codes, *filter(_is_code, own))),
        traits={
            words.canonical(word): "name" if word in said and words.is_thing(noun) else "" for word in own
        },
        states=dict(filter(None, map(words.state, described))),
    )


def _starts_with_name(said: Sequence[str], words: Lexicon) -> bool:
    """The "red" of a red bull can is no colour."""
    return any(words.is_thing(" ".join(said[:end])) for end in range(2, len(said) + 1))


def _names(said: Sequence[str], fit: Fit, words: Lexicon) -> Iterator[tuple[str, Fit]]:
    """What a thing with that name answers to: the name, its last words, and its kinds."""
    name = " ".join(said)
    kinds = words.kinds(name)
    yield name, fit
    yield from ((kind, Fit.KIND) for kind in kinds)
    for cut in range(1, len(said)):
        first, last = " ".join(said[:cut]), " ".join(said[cut:])
        # A soldering iron is "the iron" where there is no other, but baking soda is never "the soda".
        short = Fit.GUESS if words.is_a(last, *_NEVER_SHORT) else Fit.RELATED
        own = words.canonical(last) in kinds or (last == said[-1] and not words.is_misnomer(name))
        yield last, Fit.PART if own else short
        if not words.quality(first):
            device = first.endswith(("er", "or")) or not in_dictionary(first)
            unlisted = device and not words.is_thing(first)
            # "The LED" is the LED light, and "the extractor" the extractor fan.
            yield first, Fit.PART if words.is_a(first, last) else Fit.RELATED if unlisted else Fit.GUESS
