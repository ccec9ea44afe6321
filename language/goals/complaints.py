"""Requests that a speaker makes by saying how things are: "I am thirsty", "it is too dark in here"."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.goals.requests import ME, Intent, Request
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas, name_words
from stepgraph.language.lexicon import lexicon

NO_HINT, HELPING_STEP, HELPING_GOALS = "Help me.", "Get the {}.", ("bring me a {}", "pick up a {}")
_PLAIN_NEEDS = listed("drink, eat, relieve, bandage, blow, charge")  # these leave no doubt of what helps
_REMEDIES = {
    word: remedy
    for words, remedy in {
        "dark, dim, gloomy": ("light", ("on", "true")),
        "bright, blinding": ("light", ("on", "false")),
        "draught, draft, draughty, drafty": ("window", ("open", "false")),
        "rain, raining, blowing": ("window", ("open", "false")),
        "stuffy": ("window", ("open", "true")),
    }.items()
    for word in listed(words)
}


def with_implied(requests: Sequence[Request]) -> list[Request]:
    """The requests, with what the remarks among them add.

    A need gives its use to a vague "something". With no request at all, a plain need becomes one.
    """
    remarks = [r.clause for r in requests if not r.is_command and r.clause.stance != Stance.DENIED]
    if any(request.is_command and request.intent != Intent.FORBID for request in requests):
        uses = {use for clause in remarks for use in _uses_called_for(clause.text)}
        liking = any(request.intent == Intent.LIKING for request in requests)
        use = uses.pop() if len(uses) == 1 else ""
        return [_with_use(request, use, liking) if request.is_command else request for request in requests]
    implied = {request.clause.links: request for clause in remarks if (request := _implied(clause))}
    talk = (replace(r, intent=Intent.REMARK) if r.intent == Intent.FRAGMENT else r for r in requests)
    return [*talk, *implied.values()] if implied else list(requests)


def helping(remark: str, names: Iterable[str]) -> list[str]:
    """Those of the named things that could help whoever makes a remark: all, if it shows no need."""
    uses, words = _uses_called_for(remark), lexicon()
    return [name for name in names if not uses or uses & words.uses_of(words.kinds(name))]


def _uses_called_for(remark: str) -> set[str]:
    """What a thing would have to be for, to help whoever says that: "clean" for "I spilled my tea"."""
    needs = lexicon().needs
    return {needs[word] for word in (*name_words(remark), *lemmas(remark)) if word in needs}


def _with_use(request: Request, use: str, liking: bool) -> Request:
    def useful(phrase: NounPhrase) -> NounPhrase:
        if phrase.head != "something" or phrase.purpose not in ("", "help") or not (use or liking):
            return phrase
        modifiers = tuple(word for word in phrase.modifiers if word not in ("helpful", "useful"))
        links = tuple(link for link in phrase.links if link.preposition not in ("liked", "for"))
        return replace(phrase, modifiers=modifiers, links=links, purpose="" if modifiers else use)

    links = tuple(replace(link, phrases=tuple(map(useful, link.phrases))) for link in request.clause.links)
    return request if links == request.clause.links else request.with_links(links)


def _implied(clause: Clause) -> Request | None:
    who = clause.agent or next(iter(clause.objects), None)
    if who is None or clause.tense == Tense.PAST or clause.stance == Stance.ASKED:
        return None
    said = name_words(clause.text)
    if "without" in said and clause.stance == Stance.ATTEMPTED:  # "I can't see without my glasses"
        links = (link for inner in clause.walk() for link in inner.links)
        return _fetching(next((k.phrases for k in (*clause.links, *links) if k.preposition == "without"), ()))
    if clause.action in ("watch", "listen") and clause.stance == Stance.INTENDED and clause.objects:
        devices = tuple(replace(phrase, determiner="the") for phrase in clause.objects)
        switched = Request(Intent.SET, Clause(clause.text), (("on", "true"),), implied=True)
        return switched.with_objects(devices)
    if len(uses := _uses_called_for(clause.text) & _PLAIN_NEEDS) == 1 and (
        is_person(who) or who.determiner == "my"
    ):
        use = uses.pop()
        thing = NounPhrase(f"something to {use}", clause.start, clause.end, "something", purpose=use)
        return _fetching((thing,), who.unlinked if is_person(who) else ME)
    if who.head == "it" or who.head in _REMEDIES or _is_room(who):
        return next((_remedy(clause, word) for word in said if word in _REMEDIES), None)
    if clause.verb == "be" and any(
        lexicon().canonical(phrase.head) == "trash" for link in who.links for phrase in link.phrases
    ):  # "the wrapper is rubbish"
        things = (Link(Role.OBJECT, "", (replace(who, links=who.links[:-1]),)),)
        return Request(Intent.DISCARD, Clause(clause.text, action="discard", links=things), implied=True)
    return None


def _is_room(phrase: NounPhrase) -> bool:
    return phrase.is_a("room")


def _fetching(things: tuple[NounPhrase, ...], to: NounPhrase = ME) -> Request | None:
    links = (Link(Role.OBJECT, "", things), Link(Role.RECIPIENT, "to", (to,)))
    return Request(Intent.FETCH, Clause(action="give", links=links), implied=True) if things else None


def _remedy(clause: Clause, complaint: str) -> Request:
    kind, state = _REMEDIES[complaint]
    rooms = (phrase for phrase in clause.walk() if _is_room(phrase) and phrase.head != "room")
    where = tuple(Link(Role.PLACE, "in", (room.unlinked,)) for room in rooms)
    device = NounPhrase(f"the {kind}", clause.start, clause.end, kind, determiner="the", links=where)
    links = (Link(Role.OBJECT, "", (device,)),)
    return Request(Intent.SET, Clause(clause.text, links=links), (state,), implied=True)
