"""What a goal says without asking for it, which may still settle its choices."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.goals.quantifiers import is_general
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.mentions import Mention, Use
from stepgraph.language.goals.reading.outcomes import question
from stepgraph.language.goals.reading.selections import Selection
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import Intent, Request
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.resolver import Fit

_REASONS = ("because", "so", "to", "before", "while", "or")


def note(request: Request, draft: Draft, previous: Request | None) -> None:
    """Take from a remark what bears on the choices of the goal, and what its pronouns may stand for."""
    clause, world, mentions = request.clause, draft.world, draft.referents.mentions
    located = request.links(Role.PLACE, Role.DESTINATION) if clause.stance == Stance.ASSERTED else []
    places = [replace(link, role=Role.PLACE) for link in located if link.preposition != "to"]
    others = (phrase for phrase in clause.phrases() if phrase.head not in ("me", "you"))
    spoken = [phrase for phrase in clause.objects if phrase.head not in ("me", "you")] or [
        phrase for phrase in others if not any(phrase in link.phrases for link in places)
    ]
    named = {thing for phrase in spoken for thing in _things(phrase, world)}
    earlier = mentions.selections(Use.MOVED, Use.WORKED, Use.NAMED)
    if request.intent == Intent.FRAGMENT:
        _fragment(request, earlier[:1], world)
    elif spoken and spoken[0].is_pronoun:
        whole = [
            s for s in earlier[:1] if s.is_open or (spoken[0].head == "them" and s.phrase.determiner == "the")
        ]
        _describe(whole, _told(request, places), world)
    elif request.intent == Intent.HEADING:
        draft.referents.around = sorted(t for t in world.ids(*clause.walk()) if world.takes_things(t))[:1]
        draft.announced[clause.text] = _announced(request, world)
    else:
        sets = {Intent.AVERSION: draft.spared, Intent.LIKING: draft.favoured}
        sets.get(request.intent, draft.remarked).update(named)
        _describe([s for s in earlier if s.particular and {*s.things} <= named], places, world)
    # In "it would be good to shut the door", the "to" gives no reason for a request.
    judged = (
        previous and not previous.is_command and previous.clause.verb == "be" and clause.connective == "to"
    )
    said_outright = replace(request, clause=replace(clause, connective="")) if judged else request
    if request.intent == Intent.REMARK and (things := out_of_place(said_outright, world)):
        draft.doubted[clause.text] = things
    if request.intent != Intent.HEADING:
        draft.asides.append(clause.text)
    aside = (*filter(None, [clause.agent]), *clause.phrases(Role.RECIPIENT, Role.OTHER, Role.INSTRUMENT))
    mentions += [
        Mention((p,), Use.PLACE) for p in aside if p not in spoken and world.ids(p) and p.head != "me"
    ]
    mentions += [Mention(link.phrases, Use.PLACE) for link in places]
    plain = [replace(p, links=tuple(k for k in p.links if k.role != Role.DESCRIPTION)) for p in spoken]
    if not earlier and spoken and spoken[0].is_pronoun:  # "it is the pink one"
        plain = [p for link in spoken[0].links if link.role == Role.DESCRIPTION for p in link.phrases]
    if said := tuple(p.plus(*places) for p in plain if not p.is_pronoun):
        mentions.append(Mention(said, Use.NAMED))


def _announced(heading: Request, world: World) -> set[str]:
    """What "empty the tray" or "put the fruit away" takes in, and the next requests have to account for."""
    clause = heading.clause
    named = world.ids(*(phrase for phrase in clause.objects if not is_general(phrase)))
    if clause.verb in ("empty", "unload", "clear"):
        places = (place for place in named if not world.is_a(place, "room"))
        return {thing for place in places for thing in world.contents(place) if world.is_movable(thing)}
    return set(filter(world.is_movable, named)) if clause.action == "store" else set()


def out_of_place(request: Request, world: World) -> set[str]:
    """The things of a remark that may be asking for a change: it names one, or where they are not."""
    clause = request.clause
    told = clause.tense == Tense.PAST and (clause.agent is not None or clause.verb == "be")
    own = clause.agent is not None and is_person(clause.agent)
    if told or own or clause.stance in (Stance.DENIED, Stance.ASKED) or clause.connective in _REASONS:
        return set()
    phrases = [phrase for phrase in (*filter(None, [clause.agent]), *clause.walk()) if not is_general(phrase)]
    named = [world.ids(phrase.unlinked) for phrase in phrases]
    things = next((ids for ids in named if ids and ids != {world.speaker}), set())
    action = lexicon().action(clause.action)
    if (action.motion not in (Motion.NONE, Motion.FALL) or action.state) and not clause.states:
        return set(filter(world.is_thing, things))  # "the card can be recycled"
    if any(
        world.state(t, key) not in ("", value)
        for key, value in request.states
        for t in things
        if len(things) == 1
    ):
        return things
    things = set(filter(world.is_movable, things))
    around = things.union(*map(world.around, things))
    elsewhere = any(ids and not ids & around and all(map(world.takes_things, ids)) for ids in named)
    return things if elsewhere else set()


def _fragment(request: Request, last: Sequence[Selection], world: World) -> None:
    """ "The red one." says which thing was meant. Another scrap that names a thing may be a request."""
    clause = request.clause
    named = [
        phrase.unlinked
        for phrase in clause.walk()
        if not is_general(phrase) or phrase.modifiers or phrase.links
    ]
    things = {entity.id for phrase in named for entity in world.resolver.find(phrase).entities}
    addressed = all(world.is_a(thing, "person") for thing in things) and len(clause.links) == 1
    if len(clause.objects) == len(clause.links) == len(last) == 1:
        found = world.find(clause.objects[0], among=last[0].things)
        if found.is_sure:
            last[0].narrow(found.ids)
            return
    if (things and not addressed) or (last and request.may_matter):
        raise question(f'I do not understand "{clause.text}" there. Please say it another way.')


def _things(phrase: NounPhrase, world: World) -> set[str]:
    """What a phrase names, or else what is like that: whoever loves spice loves spicy things."""
    if phrase.is_pronoun or (is_general(phrase) and not phrase.modifiers):
        return set()
    links = tuple(link for link in phrase.links if link.role != Role.DESCRIPTION)
    if things := world.ids(replace(phrase, links=links)):
        return things
    for words in (phrase.words, *((feature,) for feature in lexicon().features_named(phrase.head))):
        found = world.resolver.find(NounPhrase(head="thing", modifiers=words, plural=True))
        if found.fit > Fit.GUESS and not found.unverified:
            return {*found.ids}
    return set()


def _told(request: Request, places: Sequence[Link]) -> list[Link]:
    """What "it is on the desk" or "it's the red one" says, as links that could follow a noun."""
    clause = request.clause
    told = [*places, *(link for p in clause.objects for link in p.links if link.role == Role.DESCRIPTION)]
    told += [Link(Role.DESCRIPTION, "", (NounPhrase(word, head=word),)) for word in clause.states]
    return [replace(link, negated=clause.stance == Stance.DENIED) for link in told if clause.verb == "be"]


def _describe(selections: Sequence[Selection], told: Sequence[Link], world: World) -> None:
    for selection in selections if told else ():
        found = world.find(NounPhrase(head="thing", plural=True, links=tuple(told)), among=selection.things)
        if found.is_sure:
            selection.narrow(found.ids)
