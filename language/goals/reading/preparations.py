"""Things that a request describes as they have yet to be made: "a clean cup", "a mug with a pen in it"."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.outcomes import question
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import IT, MOVES, TARGETS, Intent, Request
from stepgraph.language.lexicon import lexicon


def with_preparation(request: Request, draft: Draft) -> list[Request]:
    """The request, with those that bring about what it describes and the world lacks."""
    world, things, places = draft.world, request.clause.objects, request.clause.phrases(*TARGETS)
    if request.intent not in MOVES or len(things) != 1 or len(places) > 1:
        return [request]
    if not world.has(things[0]):
        return _made_so(request, world) or _filled(request, draft) or [request]
    return (_carried_on(request, places[0], draft) if places else []) or [request]


def _made_so(request: Request, world: World) -> list[Request]:
    """ "Put a clean cup away" as "clean a cup, and put it away", if a skill cleans."""
    thing = request.clause.objects[0]
    states = {word: state for word in thing.modifiers if (state := lexicon().state(word))}
    made = {word: state for word, state in states.items() if state[1] == "true" and world.spelled(state)}
    if not made or {"open", "on"} & {key for key, _ in made.values()} or thing.determiner == "the":
        return []
    plain = replace(thing, modifiers=tuple(word for word in thing.modifiers if word not in made))
    preparing = Request(Intent.SET, replace(request.clause, ensured=True, manner=()), tuple(made.values()))
    preparing = preparing.with_links(request.links(Role.SOURCE)).with_objects([plain])
    return [preparing, request.with_objects([replace(IT, plural=plain.plural)])]


def _filled(request: Request, draft: Draft) -> list[Request]:
    """ "Bring a mug with a pen in it" as "put a pen in a mug, and bring the mug"."""
    world, clause, said = draft.world, request.clause, request.clause.objects[0]
    holder, contents = _apart(said, Role.CONTENT, draft)
    if not contents or not all(_is_portable(phrase, world) for phrase in contents.phrases):
        return []
    discarded = any(world.is_a(place, "bin") for place in world.ids(*clause.phrases(*TARGETS)))
    plain = said.determiner == "a" and request.says_inside and not discarded
    things = " and ".join(phrase.text for phrase in contents.phrases)
    offer = f'Nothing fits "{said.text} with {things}". Shall I put {things} in or on it first?'
    if not (plain and request.intent in (Intent.PLACE, Intent.FETCH)) and not draft.settled.says_yes(offer):
        return []
    filling = _placing(request, contents.phrases, Link(Role.DESTINATION, "to", (holder,)))
    return [filling, request.with_objects([replace(holder, determiner="the")])]


def _carried_on(request: Request, place: NounPhrase, draft: Draft) -> list[Request]:
    """ "Put an egg in a pot in the fridge", where no pot is there, sends the pot there too."""
    world, thing = draft.world, request.clause.objects[0]
    for held in (link.phrases[0] for link in place.links if link.role == Role.CONTENT):
        tells = world.ids(place) < world.ids(place.unlinked)
        if held.determiner == "a" and not tells and any(map(world.takes_things, world.ids(thing))):
            raise question(f'Is "{held.text}" to be in "{thing.text}"? Please say it another way.')
    holder, where = _apart(place, Role.PLACE, draft)
    if not where or world.has(place) or request.intent != Intent.PLACE or not world.has(where.phrases[0]):
        return []
    there = f"{where.preposition} {where.phrases[0].text}"
    offer = f'Nothing fits "{place.text} {there}". Shall I put it {there} afterwards?'
    if place.determiner != "a" and not draft.settled.says_yes(offer):
        return []
    links = (replace(k, phrases=(holder,)) if k.phrases == (place,) else k for k in request.clause.links)
    onward = _placing(request, (replace(holder, determiner="the"),), replace(where, role=Role.DESTINATION))
    return [request.with_links(links), onward]


def _apart(phrase: NounPhrase, role: Role, draft: Draft) -> tuple[NounPhrase, Link | None]:
    """A phrase without its link in that role, and the link, if it then names one loose holder of things."""
    world, links = draft.world, [link for link in phrase.links if link.role == role]
    holder = phrase.minus(*links)
    if len(links) != 1 or links[0].negated or links[0].either or not _is_portable(holder, world):
        return phrase, None
    if draft.referents.mentions.arrivals:  # an earlier request may have seen to it
        return phrase, None
    return holder, links[0] if all(map(world.takes_things, world.ids(holder))) else None


def _is_portable(phrase: NounPhrase, world: World) -> bool:
    """Whether it names one thing that can be put into another, and is neither poured nor a part."""
    things = world.ids(phrase)
    single = bool(things) and phrase.determiner != "no" and not phrase.count and not phrase.portion
    return single and all(world.is_movable(t) and not world.is_a(t, "poured", "closure") for t in things)


def _placing(request: Request, things: tuple[NounPhrase, ...], target: Link) -> Request:
    clause = replace(request.clause, action="put", manner=(), states=(), quantities=())
    return Request(Intent.PLACE, clause).with_links([Link(Role.OBJECT, "", things), target])
