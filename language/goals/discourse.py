"""A goal's text as requests, with what each takes over from its neighbours."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, Role, Stance, Tense
from stepgraph.language.goals.audit import audited, unheeded
from stepgraph.language.goals.fragments import joined, repeated
from stepgraph.language.goals.headings import is_heading
from stepgraph.language.goals.intents import is_on_control, request_of
from stepgraph.language.goals.ordering import in_order
from stepgraph.language.goals.parts import is_part, whole_of
from stepgraph.language.goals.requests import Intent, Request, is_gapped
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.reader import read
from stepgraph.language.tagging import is_place
from stepgraph.language.tokens import tokenize

_MEANS = listed("press, toggle, use, pull, push, slide, flip, rotate, take, touch, move, lower, raise")
_SHOVES = listed("pull, push, slide")
_IF_SO = re.compile(r"\bif (?:so|yes)\W*$", re.IGNORECASE)


def read_requests(text: str, names: Collection[str] = (), after: Sequence[Request] = ()) -> list[Request]:
    """The requests that a text comes `after`, then one for each of its clauses. See `read` for `names`."""
    requests = list(after)
    nouns = {words[-1] for words in map(name_words, names) if words and words[-1].isalpha()}
    for clause in (audited(clause, nouns) for clause in read(text, names)):
        lead = text[max(0, clause.start - 24) : clause.start]
        if requests and requests[-1].clause.stance == Stance.ASKED:
            clause = _after_question(clause, requests[-1].clause, lead)
        request = _with_appositions(request_of(clause, requests[-1] if requests else None))
        request = replace(request, lead=lead)
        requests = _joined(requests, request) if requests else [request]
    requests = [
        replace(request, intent=Intent.HEADING) if is_heading(request, requests[n + 1 :]) else request
        for n, request in enumerate(requests)
    ]
    named = [request for request in requests if request.intent == Intent.FRAGMENT and request.clause.objects]
    if len(named) == 1 and not named[0].clause.verb and not any(r.is_command for r in requests):
        return [replace(r, intent=Intent.FETCH, implied=True) if r in named else r for r in requests]
    old, new = requests[: len(after)], requests[len(after) :]
    return [*old, *unheeded(text, read(text, names), new), *in_order(new)]


def _after_question(clause: Clause, question: Clause, lead: str) -> Clause:
    """ "Is it on? If so..." and "If not..." make the question a condition."""
    follows = clause.connective == "then" and question.verb == "be" and bool(question.objects)
    if not (_IF_SO.search(lead) or follows or clause.connective == "otherwise"):
        return clause
    connective = "unless" if clause.connective == "otherwise" else "if"
    condition = replace(question, stance=Stance.ASSERTED, connective=connective)
    return replace(clause, connective="", conditions=(condition,))


def _with_appositions(request: Request) -> Request:
    """In "the book, the red one" the second phrase only describes the first."""
    clause = request.clause

    def merged(link: Link) -> Link:
        if len(link.phrases) < 2 or link.phrases[-1].head != "one":
            return link
        *others, first, last = link.phrases
        ends = max(inner.end for inner in first.walk() if inner.end <= last.start or inner is first)
        if clause.text[ends - clause.start : last.start - clause.start].strip() not in (",", "(", "-", "—"):
            return link
        both = replace(first, modifiers=(*last.modifiers, *first.modifiers), links=first.links + last.links)
        return replace(link, phrases=(*others, both))

    links = tuple(map(merged, clause.links))
    return request if links == clause.links else request.with_links(links)


def _joined(requests: list[Request], request: Request) -> list[Request]:
    """The requests with one more, which may complete the last or repeat it."""
    *earlier, last = requests
    clause = request.clause
    if _is_means(last, request) and clause.connective in ("to", "and", "then", ""):
        return [*earlier, replace(last, intent=Intent.REMARK), request]
    if clause.connective == "by" and _is_means(request, last):
        return requests
    if clause.connective == "or" and last.is_command and (choice := _as_choice(last, request)):
        return [*earlier, choice]
    if request.intent == Intent.FRAGMENT:
        return joined(requests, request) or [*requests, request]
    if clause.action == "repeat" and request.is_command and (again := repeated(requests, request)):
        return [*requests, *again]
    if request.is_command and _is_awaited(last, request, opens=not earlier):
        condition = replace(last.clause, connective="when")
        return [
            *earlier,
            replace(request, clause=replace(clause, conditions=(*clause.conditions, condition))),
        ]
    if request.is_command and (before := _with_topic(last, request)):
        return [*earlier, before, request]
    if clause.action == "put" and clause.particle in ("on", "in") and last.intent == Intent.TAKE:
        if len(clause.links) == 1 and clause.text.endswith(clause.objects[-1].text):  # "...and put on mat"
            target = Link(Role.DESTINATION, clause.particle, clause.objects)
            request = Request(Intent.PLACE, replace(clause, particle="")).with_links([target])
    elif is_gapped(clause) and _may_be_another_place(request, last):
        onward = (*last.links(Role.OBJECT), Link(Role.DESTINATION, "to", clause.objects))
        then = clause.connective == "then"  # "into the box, then the tray"
        request = request.with_links(onward) if then else replace(request, intent=Intent.FRAGMENT)
    return [*requests, request]


def _is_awaited(last: Request, request: Request, *, opens: bool) -> bool:
    """ "Once the oven is off, open the window" is no call to switch the oven off."""
    said = last.clause
    tied = said.connective == "after" and said.sentence == request.clause.sentence and not last.is_command
    named = {word for phrase in request.clause.walk() for word in phrase.words}
    about = {"it", "them", "there", *(word for phrase in said.walk() for word in phrase.words)}
    unrelated = opens and bool(last.states) and named.isdisjoint(about) and request.intent == Intent.SET
    switched = any(attribute == "on" for attribute, _ in last.states)
    return tied and said.tense == Tense.PRESENT and (switched or unrelated)


def _with_topic(last: Request, request: Request) -> Request | None:
    """What leads up to a request, as that makes it: "the pen, bring it", "once it is in, shut the lid"."""
    said, things = last.clause, request.clause.objects
    pointing = all(phrase.is_pronoun or phrase.head == "him" for phrase in things)
    if last.intent == Intent.FRAGMENT and not said.verb and not said.unread and said.objects and pointing:
        return replace(last, intent=Intent.REMARK)
    awaited = said.connective == "after" and said.sentence == request.clause.sentence
    over = said.tense == Tense.PAST and not {"has", "have"} & {token.word for token in tokenize(said.text)}
    if not awaited or last.is_command or over:
        return None
    stated = said.verb and said.objects and (last.states or last.links(Role.PLACE))
    if said.agent or not stated or is_person(said.objects[0]) or said.action not in ("be", "open", "close"):
        return Request(Intent.OTHER, replace(said, verb="wait", text=f"wait until after {said.text}"))
    named = tuple(whole_of(phrase) or phrase if is_part(phrase, worked=True) else phrase for phrase in things)
    links = (
        replace(k, phrases=named) if k.phrases[0].head == "it" and not pointing else k for k in said.links
    )
    intent = Intent.SET if last.states else Intent.PLACE
    return Request(intent, replace(said, ensured=True), last.states).with_links(links)


def _may_be_another_place(request: Request, last: Request) -> bool:
    """The tray of "put it in the box and the tray" is not plainly a second thing to put there."""
    clause = request.clause
    shares = request.targets == last.targets != [] and request.intent == Intent.PLACE
    return shares and not clause.manner and all(is_place(p.name) for p in clause.objects)


def _as_choice(last: Request, request: Request) -> Request | None:
    """ "In the box or on the tray" as one link."""
    first, second = last.targets, request.targets
    same = not request.clause.objects or request.clause.objects == last.clause.objects
    if not (same and len(first) == len(second) == 1) or request.clause.conditions:
        return None
    either = replace(first[0], preposition="to", phrases=first[0].phrases + second[0].phrases, either=True)
    return last.with_links(either if link is first[0] else link for link in last.clause.links)


def _is_means(means: Request, end: Request) -> bool:
    """ "Press the button" is only the way to "turn on the lamp", which the skill sees to."""
    way, action = means.clause, means.clause.action
    if not (means.is_command and end.is_command and action in _MEANS):
        return False
    if action == "use":
        own = all(lexicon().is_a(phrase.head, "robot part") for phrase in way.objects)
        return end.clause.connective in ("to", "and") and (is_on_control(way) or own)
    tied = bool({"to", "by"} & {way.connective, end.clause.connective})
    shoved = action in _SHOVES and (tied or [phrase.head for phrase in end.clause.objects] == ["it"])
    handled = is_on_control(way) and (tied or way.objects[0].head in ("handle", "knob"))
    return end.intent == Intent.SET and (handled or shoved)
