"""Whom "he" and "she" stand for."""

from collections.abc import Sequence

from stepgraph.language.clauses import Role
from stepgraph.language.grammar import listed
from stepgraph.language.narration.happenings import Happening, Mention
from stepgraph.language.narration.nouns import owners
from stepgraph.language.narration.references import reference
from stepgraph.language.tokens import tokenize

_FEMALE = listed(
    "she, her, mrs, ms, miss, woman, girl, lady, mother, grandma, sister, wife, daughter, mum, mom"
)
_MALE = listed("he, him, mr, man, boy, father, grandpa, brother, husband, son, dad")


def named_person(mention: Mention, now: Happening, story: Sequence[Happening]) -> Mention:
    """The mention with the last name that can be meant: a recipient's, if he now handles a thing."""
    if mention.phrase.head != "him":
        return mention
    own = mention.phrase.determiner == "its"  # "her pocket"
    if own and now.doer:
        return mention.renamed(now.doer.name)
    shared = mention.role is None and mention.phrase.end <= now.clause.start  # "she came and took it"
    if shared and story and (doer := story[-1].doer) and doer.phrase == mention.phrase:
        return mention.renamed(doer.name)
    unlike = _MALE if mention.phrase.text.lower() in _FEMALE else _FEMALE
    people = [m for earlier in story for m in _people(earlier)]
    excluded = {m.name for m in people if unlike & {t.word for t in tokenize(f"{m.name} {m.phrase.text}")}}
    excluded |= {now.doer.name} if now.doer and mention.role else set()
    for earlier in reversed(story):
        named = [m for m in _people(earlier) if m.name not in excluded]
        if mention.is_object:  # "passed the baby to Ann, and she laid him down"
            named = [m for m in named if m.is_object] or named
        if named:
            return mention.renamed(named[-1 if now.objects else 0].name)
    return mention


def named_belonging(mention: Mention, now: Happening, story: Sequence[Happening]) -> Mention:
    """ "Hers", in a clause about Anna, is what was last called Anna's."""
    for earlier in reversed(story if now.doer else ()):
        for thing in earlier.things:
            if now.doer and now.doer.name in (reference(owner).name for owner in owners(thing.phrase)):
                return mention.renamed(thing.name)
    return mention


def _people(happening: Happening) -> list[Mention]:
    """Those who act or are named in it, or else the Tariq of "Tariq's guitar"."""
    named = [m for m in (happening.doer, *happening.mentions) if m and m.is_person and m.name]
    owning = [owner for mention in happening.objects for owner in owners(mention.phrase)]
    return named or [Mention(owner, reference(owner), Role.WHOLE) for owner in owning]
