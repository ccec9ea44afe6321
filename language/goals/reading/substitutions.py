"""A correction that only names a thing, "the blue one instead", put where it belongs in the goal."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.goals.reading.outcomes import Question, Unclear
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import MOVES, TARGETS, Intent, Request
from stepgraph.language.lexicon import lexicon
from stepgraph.language.replies import Named
from stepgraph.language.things import holds_things


class _Slot(NamedTuple):
    role: Role
    phrase: NounPhrase
    attribute: str  # which the request changes, if it moves nothing


def substituted(requests: Sequence[Request], named: Named, world: World) -> list[Request]:
    """The requests with the named thing for the one that it turns down, or else the one most like it.

    Raises Unclear if that could be more than one, or none.
    """
    slots = _slots(requests)
    old, new = next(iter(named.phrase.excepted), None), replace(named.phrase, excepted=())
    if old:
        fitting = [slot for slot in slots if is_same(old, slot.phrase, world)]
        fitting = fitting or [s for s in slots if world.ids(completed(old, s.phrase)) & world.ids(s.phrase)]
    else:
        fitting = _likeliest(slots, named.preposition, new, world)
    moves = [request for request in requests if request.intent in MOVES]
    if not fitting and not old and len(moves) == 1 and (named.preposition or is_person(new)):
        target = Link(Role.DESTINATION, named.preposition or "to", (new,))
        sent = Request(Intent.PLACE, moves[0].clause).with_links((*moves[0].clause.links, target))
        return [sent if request is moves[0] else request for request in requests]
    if len(fitting) != 1:
        options = " or ".join(f'"{slot.phrase.text}"' for slot in fitting or slots)
        text = (
            f'What does "{new.text}" replace: {options}?' if options else "Please say the whole goal again."
        )
        raise Unclear(Question(text, replacement=named))
    replaced = fitting[0].phrase
    return with_phrase(requests, replaced, _in_place_of(replaced, new, old), named.preposition)


def _slots(requests: Sequence[Request]) -> list[_Slot]:
    slots = {
        (phrase.words, phrase.codes): _Slot(link.role, phrase, request.states[0][0] if request.states else "")
        for request in requests
        if request.is_command and request.intent != Intent.FORBID
        for link in request.clause.links
        for phrase in link.phrases
        if phrase.head not in ("it", "them", "there")
    }
    return list(slots.values())


def _in_place_of(replaced: NounPhrase, new: NounPhrase, old: NounPhrase | None) -> NounPhrase:
    if old and new.head == "one" and not (new.modifiers or new.links or new.count):  # "not the red one"
        kept = tuple(word for word in replaced.modifiers if word not in old.modifiers)
        return replace(replaced, text=f"{replaced.text} ", modifiers=kept, excepted=(*replaced.excepted, old))
    new = completed(new, replaced)
    if "other" in new.modifiers:
        return replace(new, modifiers=tuple(w for w in new.modifiers if w != "other"), excepted=(replaced,))
    return new


def is_same(said: NounPhrase, other: NounPhrase, world: World) -> bool:
    """Whether a correction's phrase names what a phrase of the goal does."""
    said = replace(said, head=other.head) if said.head == "one" and not said.codes else said
    alike = (said.head, said.codes) == (other.head, other.codes) and not said.links
    if alike and {*said.modifiers} <= {*other.modifiers}:
        return True
    return bool(world.ids(said)) and world.ids(said) == world.ids(other)


def _lacks_noun(phrase: NounPhrase) -> bool:
    words = lexicon()
    return phrase.head in ("one", "other") or (
        bool(words.quality(phrase.head)) and not words.is_thing(phrase.head)
    )


def completed(new: NounPhrase, old: NounPhrase) -> NounPhrase:
    """ "The blue one", or just "blue" or "three", with the noun of the phrase that it replaces."""
    if not _lacks_noun(new):
        return new
    if new.count and not new.modifiers and not new.links:
        return replace(old, text=new.text, count=new.count, plural=new.count > 1, determiner="")
    described = new.modifiers if new.head == "one" else new.words
    modifiers = (*described, *(word for word in old.modifiers if not lexicon().quality(word)))
    determiner = new.determiner or old.determiner
    return replace(new, head=old.head, modifiers=modifiers, determiner=determiner, plural=old.plural)


def _likeliest(slots: Sequence[_Slot], preposition: str, new: NounPhrase, world: World) -> list[_Slot]:
    """The phrases that a new one could stand in for: by its noun, and else by what sort of thing it is."""
    if preposition or is_person(new):
        return [slot for slot in slots if slot.role in ((Role.SOURCE,) if preposition == "from" else TARGETS)]
    slots = [slot for slot in slots if slot.phrase.head != "me"]
    moved, places = ([slot for slot in slots if slot.role in roles] for roles in ((Role.OBJECT,), TARGETS))
    if _lacks_noun(new):
        possible = [slot for slot in moved if new.count] or slots
        twins = [s for s in possible if len(world.ids(NounPhrase(head=s.phrase.head))) > 1]
        possible = twins if twins and "other" in new.words else possible
        possible = [slot for slot in possible if world.ids(completed(new, slot.phrase))] or possible
        return [slot for slot in possible if not is_same(new, slot.phrase, world)] or possible
    noun = lexicon().canonical(new.head)
    if namesakes := [slot for slot in slots if lexicon().canonical(slot.phrase.head) == noun]:
        return [slot for slot in namesakes if not is_same(new, slot.phrase, world)] or namesakes[:1]
    things = world.ids(new) or {new.head}
    worked = [slot for slot in moved if any(world.state(thing, slot.attribute) for thing in things)]
    moved = [slot for slot in moved if not slot.attribute]
    holds = any(holds_things(world.profile(thing).noun) for thing in things)
    if not any(map(world.is_movable, things)):
        return [*worked, *places * (holds or not worked)] or moved
    if not holds:
        return [*worked, *moved]
    holders = (s for s in moved if any(map(world.takes_things, world.ids(s.phrase) or {s.phrase.head})))
    return [*worked, *holders, *places] or moved


def with_phrase(
    requests: Sequence[Request], old: NounPhrase, new: NounPhrase, preposition: str = ""
) -> list[Request]:
    """The requests with one phrase for another wherever it stands, after a new `preposition` if given."""

    def changed(link: Link) -> Link:
        phrases = tuple(new if (p.words, p.codes) == (old.words, old.codes) else p for p in link.phrases)
        before = preposition or ("to" if link.role in TARGETS else link.preposition)
        return link if phrases == link.phrases else replace(link, phrases=phrases, preposition=before)

    def revised(request: Request) -> Request:
        request = request.with_links(map(changed, request.clause.links))
        stale = new in request.clause.objects and new.head != old.head  # it said where the old thing was
        return request.with_links(k for k in request.clause.links if not (stale and k.role == Role.SOURCE))

    return [revised(r) if r.is_command and r.intent != Intent.FORBID else r for r in requests]
