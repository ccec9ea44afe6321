"""How many of the things that fit a noun phrase it means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, NounPhrase
from stepgraph.language.grammar import GENERAL_NOUNS, listed
from stepgraph.language.inflection import singular
from stepgraph.language.lexicon import lexicon
from stepgraph.task.messages import Entity
from stepgraph.task.vocabulary import Term

# One word for many things: "the cutlery" is all of it.
_COLLECTIVE = listed(
    "seafood, meat, poultry, alcohol, cardboard, lumber,"
    "fruit, food, trash, laundry, clothing, cutlery, tableware, kitchenware, cookware, glassware, labware,"
    "mail, equipment, produce, stationery, jewelry, dairy, hardware, bedding, linen, ppe, electronics,"
    "makeup, money, grocery, furniture, gear, material, rest, stuff, candy, recycling, footwear, mess,"
    "clutter, lot"
)
_OTHERS = listed("other, remaining, rest, remainder")
_RELATIVE = re.compile(
    r",? (?:that|which)(?:'s|'re| (?:is|has|does|was|(are|have|do|were))|\b)", re.IGNORECASE
)


class Extent(Term):
    ALL = "all"
    ANY = "any"  # so many, whichever
    PARTICULAR = "particular"  # so many, and the speaker knows which
    SOME = "some"  # more than one, perhaps
    BOUNDED = "bounded"  # at most so many


def is_general(phrase: NounPhrase) -> bool:
    """Whether its noun could be anything: "something red", "the items"."""
    return phrase.head in GENERAL_NOUNS


def relative_number(phrase: NounPhrase, clause: Clause) -> bool | None:
    """Whether the "that..." after a phrase of a clause has a plural verb. None if there is no such "that"."""
    said = _RELATIVE.match(clause.text, phrase.end - clause.start) if phrase.end > clause.start else None
    return None if said is None else bool(said[1] or said[0].endswith("'re"))


def as_everything(phrase: NounPhrase) -> NounPhrase:
    """ "Anything red" as "everything red", which is what it means of things to be put away."""
    sweeping = phrase.head == "something" and phrase.text.casefold().startswith("anything")
    return replace(phrase, head="everything", plural=True) if sweeping else phrase


def as_some(phrase: NounPhrase) -> NounPhrase:
    """ "Fruit" as "some fruit", which is what it means of something to be brought."""
    bare = not (phrase.determiner or phrase.plural or phrase.count or phrase.codes)
    mass = phrase.is_a("substance")
    return replace(phrase, determiner="some") if bare and mass else phrase


def means_the_others(phrase: NounPhrase) -> bool:
    """Whether it leaves out what has been named already: "the rest", "another cup"."""
    named = bool(phrase.modifiers) and lexicon().is_thing(" ".join(phrase.words[-2:]))  # a foot rest
    return phrase.determiner == "another" or not _OTHERS.isdisjoint(phrase.words[: -2 if named else None])


def stands_for_earlier(phrase: NounPhrase, gathered: bool) -> bool:
    """Whether it is a pronoun, or as good as one: "both", and "the items" once some are `gathered`."""
    bare = not phrase.modifiers and not phrase.links and phrase.determiner in ("the", "both", "all", "each")
    general = phrase.head == "one" and phrase.determiner != "the"
    return phrase.head in ("it", "them", "there", "him") or (
        bare and (general or (gathered and is_general(phrase)))
    )


def extent_of(phrase: NounPhrase, fitting: Sequence[Entity]) -> tuple[Extent, int | None]:
    """How a phrase chooses among the entities that fit it, and how many it takes (None: all)."""
    determiner = phrase.determiner
    if phrase.bound in ("at most", "fewer than"):
        return Extent.BOUNDED, None
    if phrase.count is not None or determiner == "both":
        count = 2 if phrase.count is None else phrase.count + (phrase.bound == "more than")
        known = determiner in ("the", "my", "your", "its", "both", "all")
        known |= is_general(phrase) and not (determiner or phrase.modifiers or phrase.links)  # "two things"
        return (Extent.PARTICULAR if known else Extent.ANY) if count else Extent.BOUNDED, count
    if determiner in ("all", "each") or phrase.head in ("everything", "everyone"):
        return Extent.ALL, None
    if phrase.portion == "pair" and len(fitting) > 1 and not _is_plural_name(phrase, fitting):
        return Extent.ANY if determiner == "a" else Extent.PARTICULAR, 2
    if phrase.head == "something":
        described = phrase.modifiers or phrase.purpose or phrase.links
        return Extent.ANY if described else Extent.PARTICULAR, 1
    several = phrase.plural and not (_is_plural_name(phrase, fitting) and not phrase.portion)
    if determiner in ("a", "another") and not (several and phrase.portion):
        return Extent.ANY, 1
    if determiner == "some":
        return (Extent.SOME, None) if several else (Extent.ANY, 1)
    collective = lexicon().canonical(phrase.head) in _COLLECTIVE and not phrase.portion
    if several or (collective and not (determiner == "any" and phrase.head in ("fruit", "candy"))):
        return Extent.ALL, None
    alike = len({(entity.name, entity.attributes) for entity in fitting}) == 1
    return Extent.ANY if determiner == "any" or (not determiner and alike) else Extent.PARTICULAR, 1


def _is_plural_name(phrase: NounPhrase, fitting: Sequence[Entity]) -> bool:
    """Whether one thing goes by a plural, as scissors and chips do."""
    return all(
        any(
            word != singular(word) == phrase.head or (word == phrase.head and word.endswith("s"))
            for word in entity.name.casefold().split()
        )
        for entity in fitting
    )
