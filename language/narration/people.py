"""Whom "he" and "she" stand for."""

from collections.abc import Sequence

from stepgraph.language.grammar import listed
from stepgraph.language.narration.happenings import Happening, Mention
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
    unlike = _MALE if mention.phrase.text.lower() in _FEMALE else _FEMALE
    people = [m for h in story for m in (h.doer, *h.mentions) if m and m.is_person and m.name]
    excluded = {m.name for m in people if unlike & {t.word for t in tokenize(f"{m.name} {m.phrase.text}")}}
    excluded |= {now.doer.name} if now.doer and mention.role else set()
    for earlier in reversed(story):
        named = [m for m in (earlier.doer, *earlier.mentions) if m in people and m.name not in excluded]
        if named:
            return mention.renamed(named[-1 if now.objects else 0].name)
    return mention
