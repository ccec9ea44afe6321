"""What sentence embeddings get wrong: they put "open" near "close", and "spin" far from "centrifuge"."""

from functools import lru_cache

from lemminflect import getAllLemmas

from stepgraph.language.words import stems
from stepgraph.runtime.advice.proposals.english import BREAKS, DETERMINERS, OPENERS, PREPOSITIONS, PRONOUNS

FILLERS = (BREAKS | DETERMINERS | OPENERS | PREPOSITIONS | PRONOUNS).union(
    stems("is are was were be been had do did done you she he they i've we've it's there as how please"),
    stems("that's which where ok okay finished successfully carefully already up down back again well"),
)
_ALIKE = (
    "take pick grab grasp grip lift get fetch retrieve collect remove unload",
    "put place set lay drop deposit insert load add pour pipette pipet dispense transfer store return",
    "go walk drive navigate head travel proceed approach",
    "close shut seal cap cover",
    "open uncap unseal uncover",
    "wash rinse clean",
    "cut slice chop dice",
    "heat warm cook",
    "cool chill cold",
    "mix stir vortex",
    "spin centrifuge",
    "turn switch power",
    "press push",
    "start begin run",
    "discard dispose throw eject",
    "inspect examine check look verify",
    "read measure",
    "record note write log",
    "attach fit mount install",
    "prepare make prep assemble build perform",
    "fridge refrigerator",
    "sofa couch",
    "block cube",
    "bin trash garbage",
    "gray grey",
    "cabinet cupboard",
    "tv television",
    "disc disk cd dvd",
    "shelf shelves",
    "knife knives",
    "counter countertop worktop",
    "cloth rag washcloth",
)
_OPPOSITES = (
    "take put, open close, on off, left right, top bottom, upper lower, raise lower, push pull, start stop, "
    "heat cool, fill empty, tighten loosen, attach detach, attach remove, increase decrease, large small, "
    "big small, clockwise counterclockwise, clockwise anticlockwise, enable disable, connect disconnect, "
    "lock unlock, screw unscrew, plug unplug, pack unpack, wrap unwrap, fold unfold, freeze thaw"
)
# Two people who describe one job choose these freely, so they say little about which job it is.
_INCIDENTAL = (
    "take put go turn move carry bring hold face stand sit step find reach stop open close start prepare use "
    "continue leave keep veer cross left right around forward ahead straight front side top bottom end "
    "middle center edge room wall door floor area way direction other next near closest nearest far farthest "
    "few several bit slightly away small large big little long round piece hand metal wooden wood "
    "second corner"
)
_SENSES = {stem: stems(group)[0] for group in _ALIKE for stem in stems(group)}


def sense(stem: str) -> str:
    """One stem for all the words that can stand in for each other in a step."""
    return _SENSES.get(stem, stem)


INCIDENTAL = frozenset(map(sense, stems(_INCIDENTAL)))
_PAIRS = [tuple(map(sense, stems(pair))) for pair in _OPPOSITES.split(", ")]
_PAIRS += [pair[::-1] for pair in _PAIRS]


@lru_cache(maxsize=65536)
def opposites(word: str) -> frozenset[str]:
    return frozenset(other for one, other in _PAIRS if one == word)


@lru_cache(maxsize=65536)
def verb_stem(word: str) -> str:
    """Stemming alone misses "took" and "spun"."""
    lemmas = getAllLemmas(word.lower(), "VERB").get("VERB", ())
    return stems(word if not lemmas or word.lower() in lemmas else lemmas[0])[0]
