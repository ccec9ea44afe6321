"""Words that a reading let fall. They are marked unread, so that the goal is asked about and not misread."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from stepgraph.language.clauses import Clause, NounPhrase, Stance, Tense
from stepgraph.language.goals.manners import unmet_manner
from stepgraph.language.goals.requests import MOVES, Intent, Request, is_gapped
from stepgraph.language.grammar import FUNCTION_WORDS, MANNERS, listed
from stepgraph.language.inflection import name_words, singular, verb_lemma
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tokens import tokenize

_SAID_IN_PASSING = listed("robot, top, front, side, back, bottom, place")
_UNDOING = listed("forget, hesitate, why, mind, skip, fail, neglect, stop")  # these cancel a "not"
_HEDGES = listed("almost, nearly, hardly, scarcely, barely, nobody, seldom, rarely")
_BEYOND = re.compile(  # logic that no request can hold, however the words around it are read
    "|".join(
        (
            # Denials with a scope of their own.
            r"\bnot (?:both|all|every\w*|true that|the case that)\b|\bno way (?:should|must|can|will|may)\b",
            r"\bneither (?:in|on|to|into|onto|at)\b|\bno[ -]one (?:wants|needs|would like)\b",
            r"\b(?:is|are)(?:n't| not) (?:allowed|permitted)\b(?! to\b| in\b| on\b)",
            r"\bis (?:forbidden|prohibited)\b|^ ?stop \w+ing the\b",
            # An "only" that asks something of all other things.
            r"\b(?:sure|ensure)(?: that)?(?: there(?: is|'s| are))? (?:only|no one|nothing (?:but|else))\b",
            r"\b(?:leave|keep) (?:only|nothing but)\b",
            r"\bonly (?:\w+ ){1,4}(?:should|must) (?:be|stay|remain)\b",
            r"\bif only\b|\b(?:if|unless) (?:\w+ ){1,4}(?:is|are) the only\b",
            # What may not be asked for at all.
            r"(?<!you )\b(?:might|may) (?:want|need)\b(?! to\b)|\byou (?:always|usually|often)\b",
            r"\bi(?:'ll| will| can) do (?:it|that)\b|\beven (?:if|when)\b",
            r"\b(?:in|into) (?:pieces|slices|chunks|halves)\b",
            r"\b(?:at|by|around) (?:noon|midday|midnight|dawn|dusk|sunset)\b",
            # Choices that take more than one phrase.
            r"\b(?:one|two|three|\d) of each\b|\bthe (?:least|less) \w",
            r"\b(?:small|larg|bigg|tall|short|long|heavi|light)e(?:r|st) of the (?:\w+ ){1,2}(?:and|or)\b",
            r"\b(?:and|but) (?:so|neither) (?:does|do|did)\b(?! not)",
        )
    ),
    re.IGNORECASE,
)
_WITHDRAWN = re.compile(r"(?<=[,.;!?] )(?:no\W*$|(?:wait|hang on|hold on|oops)\b[^.;!?]*)", re.IGNORECASE)
_UNMET = (way for way in sorted(MANNERS - {"right", "in order"}) if unmet_manner(Clause(manner=(way,))))
_WAYS = re.compile(rf"\b(?:{'|'.join(_UNMET)})\b", re.IGNORECASE)
_NARROWING = re.compile(r"(?:,|\bbut| -) (?:only|just|all but|at most|mainly|mostly)\b", re.IGNORECASE)


def audited(clause: Clause, nouns: Container[str]) -> Clause:
    """The clause, with any of the scene's `nouns`, colour or denial that it let fall counted as unread."""
    phrases = [*clause.walk(), *(clause.agent.walk() if clause.agent else ())]
    kept = {
        *clause.states,
        *(phrase.purpose for phrase in phrases),
        *(word for phrase in phrases for word in name_words(phrase.text)),
    }
    kept |= {word for phrase in phrases for link in phrase.links for word in name_words(link.preposition)}
    lost = (
        token.word
        for token in tokenize(clause.text)
        if singular(token.word) in nouns or lexicon().quality(token.word) == "colour"
        if singular(token.word) not in kept | FUNCTION_WORDS and verb_lemma(token.word) != clause.verb
        if token.word not in _SAID_IN_PASSING
    )
    links = (*clause.links, *(link for phrase in phrases for link in phrase.links))
    denies = clause.stance != Stance.ASSERTED or any(link.negated for link in links)
    denies |= any(phrase.excepted or phrase.determiner == "no" or phrase.bound for phrase in phrases)
    said = {token.word for token in tokenize(clause.text)}
    denials = () if denies or said & _UNDOING else sorted(said & {"not", "never"})
    return replace(clause, unread=(*clause.unread, *lost, *denials))


def unheeded(text: str, clauses: Sequence[Clause], requests: Sequence[Request]) -> list[Request]:
    """A request that nothing serves, for the first words of a text that its `requests` do not honour."""
    if not any(request.is_command for request in requests):
        return []
    said = [part.strip() for part in re.split(r"[,.;!?]", text) if _BEYOND.search(part)]
    said += _between(text, clauses)
    deeds = (request for request in requests if request.is_deed)
    said += _WITHDRAWN.findall(text, max((deed.clause.end for deed in deeds), default=len(text)))
    for n, request in enumerate(requests):
        if _is_misread(request, requests[n + 1 :], text):
            said.append(request.clause.text)
        earlier = [other for other in requests[:n] if other.is_command]
        if (request.is_command and _is_hedged(request)) or (earlier and _limits(request, earlier, text)):
            said.append(request.clause.text)
    return [Request(Intent.OTHER, Clause(words, unread=(words,))) for words in said[:1]]


def _between(text: str, clauses: Sequence[Clause]) -> Iterator[str]:
    """The words on how or when that are in no clause: "Tomorrow, shut the door"."""
    spans = [(part.start, part.end) for clause in clauses for part in (clause, *clause.conditions)]
    for way in _WAYS.finditer(text):
        if not any(start <= way.start() < end for start, end in spans):
            yield way[0]


def _is_misread(request: Request, later: Sequence[Request], text: str) -> bool:
    """Whether it is a condition with no "if": "were it off, ...", "lamp off? Then..."."""
    clause = request.clause
    marked = text[clause.end :].startswith("?")
    if not request.is_command:
        inverted = clause.text.casefold().startswith(("were ", "had ", "which "))
        return inverted and clause.stance == Stance.ASKED and bool(clause.objects) and not marked
    return marked and not clause.verb and any(other.is_command for other in later)


def _is_hedged(request: Request) -> bool:
    """ "Almost close it", and the "or" of "the lamp or the fan should be off"."""
    clause = request.clause
    named = {word for phrase in clause.walk() for word in name_words(phrase.text)}
    if not request.implied and _HEDGES & {*name_words(clause.text)} - named:
        return True
    return clause.stance != Stance.DENIED and any("or" in words for words in _joins(clause))


def _joins(clause: Clause) -> Iterator[tuple[str, ...]]:
    """The words between phrases that are read as joined by "and"."""
    for link in clause.links:
        for first, second in pairwise(() if link.either or link.negated else link.phrases):
            end = max(inner.end for inner in first.walk())
            if clause.start <= end <= second.start:
                yield name_words(clause.text[end - clause.start : second.start - clause.start])


def _limits(request: Request, earlier: Sequence[Request], text: str) -> bool:
    """Whether an afterthought changes what the `earlier` requests ask for, and is read as something else."""
    clause, last = request.clause, earlier[-1].clause
    if not request.is_command:  # "bring me the milk, warmed up"
        bare = not (clause.links or clause.agent) and clause.sentence == last.sentence
        changes = lexicon().action(clause.action).state is not None or clause.verb == "expire"
        return bare and changes and clause.tense == Tense.PAST
    if request.intent == Intent.LEAVE:  # "put the plates in the sink, but leave one"
        swept = {p.head for other in earlier for p in other.clause.objects if p.plural and not p.count}
        return any(_is_part_of(phrase, swept) for phrase in clause.objects)
    same_way = (
        clause.links[len(clause.links) > 1 :] == last.links[1:] and request.states == earlier[-1].states
    )
    narrowed = _NARROWING.search(text, max(0, clause.start - 12), clause.start + 8)
    verbless = is_gapped(clause) or not (clause.verb or clause.ensured)  # "..., only the blue one"
    return verbless and bool(narrowed) and (same_way or request.intent not in MOVES)


def _is_part_of(phrase: NounPhrase, heads: set[str]) -> bool:
    counted = (phrase.count and phrase.determiner != "the") or phrase.determiner in ("a", "some")
    return bool(counted and heads) and phrase.head in (*heads, "one", "them")
