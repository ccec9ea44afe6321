"""The closed word classes of English that grounding leans on, as stems. Nouns come from the skill file."""

from __future__ import annotations

from stepgraph.language.words import stems


def _words(text: str) -> frozenset[str]:
    return frozenset(stems(text))


DETERMINERS = _words("the a an this that these those your its their my our some each every both all another")
PRONOUNS = _words("it them one ones")
BREAKS = _words("and then , . ; : ! ? ( ) but so until while after before once when if or")
RELATIVES = _words("that that's which where who is are was you you're sitting located standing")
PARTICLES = _words("up down back away again around here there forward ahead straight")
OPENERS = _words("please now first next finally also robot i we just have has should must will to")
NEGATIONS = _words("not don't never avoid without didn't cannot can't")
EVERY = _words("all each every both")
TWICE = _words("both pair couple twice")
OTHERS = _words("another other next second third remaining new")

# Prepositions of one group may stand in for each other. Those of no group mean only themselves.
DESTINATIONS = _words("to toward towards in into inside within on onto upon at atop")
SOURCES = _words("from off out")
PREPOSITIONS = (
    DESTINATIONS
    | SOURCES
    | _words("of with using for by near beside behind between above over under underneath beneath below")
    | _words("past across along against through opposite outside")
)
# "left of", "next to": the thing after them is a landmark, not a destination.
BEFORE_OF = _words("left right front")
BEFORE_TO = _words("next close closest nearest adjacent")
NEARBY = BEFORE_OF | BEFORE_TO | _words("near beside behind between above under underneath beneath below")
# "the top of the box" and "a slice of bread" are still the box and the bread.
PARTS = _words(
    "top bottom back side edge end corner middle center centre inside rear surface part half area "
    "piece slice bit chunk wedge section bar loaf head roll set pair stack bunch one out off "
    "door seat cushion basin"
)
COLOURS = _words("red orange yellow green blue purple pink brown black white grey gray cyan magenta violet")
ADJECTIVES = COLOURS | _words(
    "small large big little tall short long round square deep shallow dark shiny "
    "metal wooden plastic silver gold"
)
NUMBER_WORDS = {
    stem: str(number)
    for number, stem in enumerate(
        stems("zero one two three four five six seven eight nine ten eleven twelve")
    )
}
LARGE_NUMBER_WORDS = _words(
    "twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million dozen half point minus"
)

# Words that go with a verb: "turn on", "take it out".
VERB_PARTICLES = _words("up down on off out away")
SWITCHES = _words("on off")
TAKING = _words("pick grab grasp grip lift take took taken get got fetch retrieve collect remove")
PUTTING = _words("put place set lay laid drop deposit insert leave store release return load")
MOVING = _words("move transfer bring brought carry")
_SYNONYMS = (
    TAKING,
    PUTTING,
    *map(
        _words,
        (
            "go went walk drive drove navigate head travel proceed approach",
            "close shut",
            "wash rinse clean",
            "cut slice chop dice",
            "heat warm",
            "cool chill refrigerate",
            "mix stir",
            "turn switch",
            "rotate twist",
            "press push",
            "wait pause",
            "discard dispose",
            "inspect examine",
        ),
    ),
)

# One way only: "move to the dock" is going, but "go" moves nothing.
_LOOSER = {
    "go": _words("move return come enter"),
    "put": MOVING | _words("stack"),
    "place": MOVING | _words("stack"),
    "pour": _words("tip add empty decant"),
    "wipe": _words("scrub dry dust"),
    "say": _words("announce speak"),
}

_OPPOSITES = (
    "open close, open shut, on off, up down, in out, left right, top bottom, upper lower, front back, "
    "raise lower, lift lower, push pull, start stop, heat cool, warm cool, heat chill, fill empty, "
    "add remove, insert remove, tighten loosen, attach detach, increase decrease, big small, large small, "
    "clockwise counterclockwise, clockwise anticlockwise, enable disable, connect disconnect"
)
_PAIRS = {frozenset(stems(pair)) for pair in _OPPOSITES.split(", ")}


def are_opposite(first: str, second: str) -> bool:
    """Opposites have close embeddings, so "close the lid" would otherwise pass for "open the lid"."""
    return frozenset((first, second)) in _PAIRS or first == "un" + second or second == "un" + first


def can_stand_for(role: str, other: str) -> bool:
    return role == other or any(role in group and other in group for group in (DESTINATIONS, SOURCES))


def synonyms(verb: str) -> frozenset[str]:
    return _LOOSER.get(verb, frozenset()).union(*(group for group in _SYNONYMS if verb in group))
