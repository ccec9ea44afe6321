"""To open the oven's door is to open the oven."""

from collections.abc import Collection, Sequence

from stepgraph.language.clauses import Role
from stepgraph.language.inflection import name_words
from stepgraph.language.narration.happenings import Happening, Mention
from stepgraph.language.narration.nouns import is_a, is_fixture
from stepgraph.language.narration.references import reference

_WITH_CLOSURES = ("openable", "container", "kitchen appliance", "instrument", "vehicle")
_LID_REACH, _DOOR_REACH = 4, 2  # happenings


def named_owner(
    mention: Mention, now: Happening, story: Sequence[Happening], names: Collection[str]
) -> Mention:
    """A door or lid that is opened or shut, under its owner's name, unless one of `names` is its own."""
    phrase = mention.phrase
    shuts = mention.is_object and now.states.keys() & {"open", "locked"}
    if phrase.head not in ("door", "lid") or not shuts or name_words(mention.name) in map(name_words, names):
        return mention
    owners = [reference(whole).name for whole in phrase.linked(Role.WHOLE)]
    if not owners and phrase.modifiers:
        owners = [mention.name.rpartition(" ")[0]]
    owners = owners or (_with_lids(story) if phrase.head == "lid" else _with_doors(story))
    owner = next((name for name in owners if is_a(name, *_WITH_CLOSURES) and not is_a(name, "closure")), "")
    return mention.renamed(owner) if owner else mention


def _with_lids(story: Sequence[Happening]) -> list[str]:
    """What was named of late. After tubes are put in the centrifuge, the lid is the centrifuge's."""
    recent = [mention for earlier in reversed(story[-_LID_REACH:]) for mention in earlier.things]
    return [m.name for m in sorted(recent, key=lambda m: m.is_several or not is_fixture(m.name))]


def _with_doors(story: Sequence[Happening]) -> list[str]:
    """A cupboard or appliance that was just used, or else the thing last opened or closed."""
    used = [m.name for earlier in reversed(story[-_DOOR_REACH:]) for m in earlier.things]
    opened = [m.name for earlier in story if "open" in earlier.states for m in earlier.objects]
    large = [name for name in (*used, *opened[-1:]) if is_fixture(name) or is_a(name, "vehicle", "autoclave")]
    return [name for name in large if not is_a(name, "drawer")]
