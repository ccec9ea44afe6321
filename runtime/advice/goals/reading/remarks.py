"""What a goal says without asking for it. That settles choices, and a few complaints are requests."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance
from stepgraph.language.lexicon import lexicon
from stepgraph.language.quantifiers import is_general
from stepgraph.language.requests import Intent, Request
from stepgraph.language.resolver import Fit
from stepgraph.runtime.advice.goals.reading.draft import Draft
from stepgraph.runtime.advice.goals.reading.referents import Mention, Referents, Use
from stepgraph.runtime.advice.goals.reading.world import World


def note(request: Request, draft: Draft, referents: Referents) -> None:
    """Take from a remark what bears on the choices of the goal, and what its pronouns may stand for."""
    clause, world = request.clause, draft.world
    places = [
        Link(Role.PLACE, "in", link.phrases, either=link.either)
        for link in clause.links
        if link.role in (Role.PLACE, Role.DESTINATION)
        and link.preposition != "to"
        and clause.stance == Stance.ASSERTED
    ]
    spoken = (
        [p for p in clause.phrases() if p.head not in ("me", "you")]
        if request.intent != Intent.REMARK
        else list(clause.objects)
    )
    named = {thing for phrase in spoken for thing in _things(phrase, world)}
    if spoken and spoken[0].is_pronoun and referents.mentions:
        _describe(referents.mentions, clause, places, world)
    elif request.intent == Intent.AVERSION:
        draft.spared |= named
    elif request.intent == Intent.LIKING:
        draft.favoured |= named
    else:
        draft.remarked |= named
        for selection in (
            s for mention in referents.mentions for s in mention.selections or () if s.particular
        ):
            if {*selection.things} <= named:  # "the cup is on the desk"
                _describe([Mention((), Use.NAMED, [selection])], clause, places, world)
    if request.intent != Intent.AVERSION:
        referents.mentions += [Mention(link.phrases, Use.PLACE) for link in places]
        if things := tuple(
            replace(p, links=(*(k for k in p.links if k.role != Role.LIKENESS), *places))
            for p in clause.objects
            if not p.is_pronoun
        ):
            referents.mentions.append(Mention(things, Use.NAMED))
    if clause.agent and clause.agent.head not in ("me", "you", "someone"):
        referents.mentions.insert(0, Mention((clause.agent,), Use.NAMED))


def _things(phrase: NounPhrase, world: World) -> set[str]:
    """What a phrase names, or else what is like that: whoever loves spice loves spicy things."""
    if phrase.is_pronoun or (is_general(phrase) and not phrase.modifiers):
        return set()
    bare = replace(
        phrase, plural=True, links=tuple(link for link in phrase.links if link.role != Role.LIKENESS)
    )
    feature = lexicon().canonical(f"{phrase.head.rstrip('e')}y")
    readings = [bare, NounPhrase(head="thing", modifiers=phrase.words, plural=True)]
    readings += [NounPhrase(head="thing", modifiers=(feature,), plural=True)] * (
        feature in lexicon().features
    )
    found = [world.resolver.find(reading) for reading in readings]
    return next(
        (
            {e.id for e in f.entities}
            for f in found
            if f.fit > Fit.GUESS and not f.doubtful and (f is found[0] or not f.unverified)
        ),
        set(),
    )


def _describe(mentions: Sequence[Mention], clause: Clause, places: Sequence[Link], world: World) -> None:
    """ "It is on the desk" and "it's the red one" say which thing was meant."""
    told = (
        [*places, *(link for link in clause.objects[0].links if link.role == Role.LIKENESS)]
        if clause.objects
        else []
    )
    told += [
        Link(Role.LIKENESS, "", (NounPhrase(word, head=word),))
        for word in clause.states
        if lexicon().quality(word)
    ]
    told = [replace(link, negated=clause.stance == Stance.DENIED) for link in told]
    last = next((m for m in reversed(mentions) if m.use != Use.PLACE and m.selections), None)
    for selection in last.selections or () if last and told else ():
        among = {*selection.things}
        found = world.resolver.find(
            NounPhrase(head="thing", plural=True, links=tuple(told)), lambda e, among=among: e.id in among
        )  # type: ignore[misc]
        if found.entities and not found.unverified:
            if selection.count is None and places:
                selection.things = [entity.id for entity in found.entities]
            selection.prefer({entity.id for entity in found.entities}.__contains__)
