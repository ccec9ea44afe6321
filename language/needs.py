"""Requests that a speaker makes by saying how things are: "I am thirsty", "it is too dark in here"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas, name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.requests import Intent, Request, with_links

_FELT = listed("drink, eat")  # needs that leave no doubt of what is wanted
_COMPLAINTS = {"dark": ("light", "true")}


def implied_requests(requests: Sequence[Request]) -> list[Request]:
    """The requests, with what the remarks among them add.

    A need gives its use to a vague "something". With no request at all, a plain need becomes one.
    """
    remarks = [
        request.clause
        for request in requests
        if not request.is_command and request.clause.stance != Stance.DENIED
    ]
    uses = {use for clause in remarks for use in uses_called_for(clause.text)}
    use = next(iter(uses)) if len(uses) == 1 else ""
    if any(
        request.is_command and request.intent != Intent.FORBID and request.clause.verb for request in requests
    ):
        return [_with_use(request, use) if request.is_command else request for request in requests]
    return [*requests, *(request for clause in remarks if (request := _from_complaint(clause)))]


def uses_called_for(text: str) -> set[str]:
    """What a thing has to be good for to meet the needs in a text: `clean` for "I spilled my tea"."""
    needs = lexicon().needs
    return {needs[word] for word in (*name_words(text), *lemmas(text)) if word in needs}


def _with_use(request: Request, use: str) -> Request:
    def useful(phrase: NounPhrase) -> NounPhrase:
        if phrase.head != "something":
            return phrase
        modifiers = tuple(word for word in phrase.modifiers if word not in ("helpful", "useful"))
        links = tuple(link for link in phrase.links if link.preposition not in ("liked", "for"))
        bare = replace(phrase, modifiers=modifiers, links=links)
        return replace(bare, purpose=use) if use and not phrase.purpose else phrase

    links = tuple(replace(link, phrases=tuple(map(useful, link.phrases))) for link in request.clause.links)
    return (
        request
        if links == request.clause.links
        else replace(request, clause=with_links(request.clause, links))
    )


def _from_complaint(clause: Clause) -> Request | None:
    if clause.tense != Tense.PRESENT or clause.stance != Stance.ASSERTED:
        return None
    said, who = name_words(clause.text), clause.agent or next(iter(clause.objects), None)
    use = next((use for word in said if (use := lexicon().needs.get(word, "")) in _FELT), "")
    if use and who and is_person(who):
        thing = NounPhrase(f"something to {use}", clause.start, clause.end, "something", purpose=use)
        links = (Link(Role.OBJECT, "", (thing,)), Link(Role.RECIPIENT, "to", (replace(who, links=()),)))
        return Request(
            Intent.FETCH, Clause(clause.text, verb="bring", action="bring", links=links), implied=True
        )
    for word, (kind, value) in _COMPLAINTS.items():
        if word in said and who and (who.head == "it" or lexicon().is_a(" ".join(who.words), "room")):
            rooms = [
                p
                for p in (who, *clause.phrases(Role.PLACE))
                if lexicon().is_a(" ".join(p.words), "room") and p.head != "room"
            ]
            where = tuple(Link(Role.PLACE, "in", (replace(room, links=()),)) for room in rooms)
            device = NounPhrase(f"the {kind}", clause.start, clause.end, kind, determiner="the", links=where)
            return Request(
                Intent.SET,
                Clause(clause.text, links=(Link(Role.OBJECT, "", (device,)),)),
                (("on", value),),
                implied=True,
            )
    return None
