"""The entities that a name fits. The resolver finds them, and this judges the near misses."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration import Mention
from stepgraph.language.narration.nouns import is_piece
from stepgraph.language.reader import read_phrase
from stepgraph.language.resolver import Fit, same_thing
from stepgraph.runtime.world.text.draft import Draft
from stepgraph.task.messages import Entity
from stepgraph.task.vocabulary import Source


def fitting(name: str, draft: Draft, among: Callable[[Entity], bool] | None = None) -> list[Entity]:
    """The entities that a name may mean, even those that are gone, the longest unmentioned first.

    With `among`, only those that it allows, for which a loose name will do: "the cup" for a held mug.
    """
    phrase, loosely = read_phrase(name), among is not None
    # A state that was noted may have passed: the flask that was filled can be "the empty flask".
    stateless = replace(phrase, modifiers=tuple(w for w in phrase.modifiers if not lexicon().state(w)))
    for asked in dict.fromkeys((phrase, stateless)):
        found = draft.resolver.find(asked, among)
        entities = [entity for entity in found.entities if _may_be(name, entity, found.unverified, loosely)]
        if entities and found.fit > (Fit.GUESS if loosely else Fit.RELATED):
            return entities
    return [] if loosely else draft.index.named(name)


def _may_be(name: str, entity: Entity, unverified: Sequence[str], loosely: bool) -> bool:
    """ "The red mug" may be the mug that was picked up. "The coffee table" is not "the table"."""
    own, said = ({lexicon().canonical(word) for word in name_words(text)} for text in (entity.name, name))
    noted = {(pair.key, pair.value) for pair in entity.attributes}  # "the dirty plate" may have been washed
    news = [word for word in said - own if lexicon().state(word) not in noted]
    opposed = any(lexicon().are_opposite(one, other) for one in own - said for other in news)
    if opposed or (is_piece(name) and not is_piece(entity.name)):
        return False
    if all(map(lexicon().state, unverified)):
        return True
    told = entity.source == Source.TEXT
    if all(map(lexicon().quality, unverified)):
        return loosely or own <= said or not told
    labelled = any(word in read_phrase(name).codes for word in unverified)
    return own <= said and (not told or (loosely and not labelled))


def located(entities: Sequence[Entity], places: Sequence[Mention], draft: Draft) -> list[Entity]:
    """Those that are directly at one of the places, or else somewhere within one."""
    names = [place.name for place in places if place.name]
    ids = {entity.id for name in names for entity in fitting(name, draft)}
    chains = [(e, [outer.id for outer in draft.index.containers(e)]) for e in entities if names]
    direct = [
        entity
        for entity, chain in chains
        if (chain[0] in ids if chain else any(same_thing(name, entity.location) for name in names))
    ]
    return direct or [entity for entity, chain in chains if ids.intersection(chain)]
