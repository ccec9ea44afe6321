"""A skill's phrase, such as "put|lay the {object} on the {target}", and the clauses of a step that fit it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.grammar import (
    AT,
    DETERMINERS,
    FUNCTION_WORDS,
    MANNERS,
    PARTICLES,
    PREPOSITIONS,
    listed,
)
from stepgraph.language.inflection import lemmas, verb_lemma
from stepgraph.language.lexicon import Lexicon, Motion, lexicon
from stepgraph.language.quantities import find_quantities
from stepgraph.language.reader import read
from stepgraph.language.tokens import tokenize
from stepgraph.task.skills import SLOT

STAND_IN = "thing"
GOAL_PREPOSITIONS = listed("to, towards, in, into, on, onto, at")  # these may stand for each other
_OWN_VERB, _SYNONYM, _BROADER, _KEYWORD = 1.0, 0.7, 0.5, 0.6

Choice = frozenset[str]


@dataclass(frozen=True)
class Slot:
    """An argument's place: under which verb and preposition, and between which words.

    It `leads` if it is the first thing that its verb names.
    """

    name: str
    verb: int = 0
    preposition: str = ""
    leads: bool = True
    before: Choice = Choice()
    after: Choice = Choice()
    unit: str = ""

    def follows(self, preposition: str) -> bool:
        """Whether what a step says after that preposition can fill it."""
        return preposition == self.preposition or {preposition, self.preposition} <= GOAL_PREPOSITIONS

    def links(self, clause: Clause) -> list[Link]:
        """The links of a clause that can fill it, the likeliest first."""
        own = [link for link in clause.links if not link.negated]
        inner = [link for phrase in clause.walk() for link in phrase.links if not link.negated]
        objects = [link for link in own if link.role == Role.OBJECT]
        if not self.preposition:
            return objects or [link for link in own if link.role == Role.DESTINATION and not link.preposition]
        bare = [link for link in own if not link.preposition and link.role != Role.OBJECT]
        stated = [link for link in own if self.follows(link.preposition)] or bare * self.follows("to")
        within = [link for link in inner if self.follows(link.preposition)]
        within += [link for link in (*own, *inner) if self.follows("on") and _is_side(link, clause)]
        words = lexicon()
        heads = words.action(clause.action).motion == Motion.GO or clause.action in ("face", "find", "check")
        heads |= not words.sense(clause.action)
        if self.preposition == "of":  # "10 mL buffer", "a photo of the vase"
            return (stated or objects) + within
        direct = self.leads and heads  # "face the sink"
        return stated + objects * (direct and not stated) + within * bool(stated or not (direct and objects))


@dataclass(frozen=True)
class Verb:
    lemmas: Choice
    particle: str = ""
    action: str = ""

    def fit(self, clause: Clause) -> float:
        """How well a clause's verb stands for this one; 0 for not at all."""
        return _verb_fit(self, clause.verb, clause.particle, clause.action, lexicon())


@lru_cache(maxsize=65536)
def _verb_fit(verb: Verb, lemma: str, particle: str, action: str, words: Lexicon) -> float:
    ours, theirs = words.action(verb.action), words.action(action)
    if words.are_opposite(ours.name, action) or words.are_opposite(verb.particle, particle):
        return 0.0
    if lemma in verb.lemmas and verb.particle not in {"on", "off"} - {particle}:
        return _OWN_VERB
    if theirs.motion == Motion.POUR != ours.motion:  # to pour a cup is not to put it anywhere
        return _SYNONYM * (theirs.broader == ours.name)
    alike = Motion.PUT == ours.motion == theirs.motion or (ours.name, action) == ("pour", "empty")
    if alike or words.covers(ours.name, action):
        return _SYNONYM
    return _BROADER * (bool(action) and ours.broader == action)


@dataclass(frozen=True)
class Fit:
    """`clauses` stand for the template's verbs."""

    template: Template
    clauses: tuple[Clause, ...]
    score: float = 0.0

    @property
    def has_own_verb(self) -> bool:
        return self.clauses[0].verb in self.template.verbs[0].lemmas


class Template:
    """It starts with its verb. `keywords` are its other telling words, each with its alternatives.

    Some of those are `asides`, which say with what or where it is done, and which a goal may leave out.
    """

    def __init__(self, text: str) -> None:
        self.verbs: list[Verb] = []
        self.slots: list[Slot] = []
        self.keywords: list[Choice] = []
        self.asides: list[Choice] = []
        chunks = SLOT.sub(r" \g<0> ", text.rstrip(". ").replace(",", " , ")).split()
        firsts = [chunk.split("|")[0] for chunk in chunks]
        self.outline = SLOT.sub(STAND_IN, " ".join(firsts))
        self._read([*map(str.lower, firsts), "", ""], [*chunks, ""])
        actions = {clause.verb: clause.action for clause in read(self.outline)}
        for number, verb in enumerate(self.verbs):
            first = verb.action
            action = lexicon().sense(first, verb.particle) if verb.particle else ""
            self.verbs[number] = replace(verb, action=action or actions.get(first) or first)

    def _read(self, words: list[str], chunks: list[str]) -> None:
        choices = [Choice(" ".join(lemmas(option)) for option in chunk.split("|")) for chunk in chunks]
        at, preposition, opening, leads = 0, "", True, True
        while word := words[at]:
            ahead = (" ".join(words[at : at + length]) for length in range(5, 0, -1))
            written = next((said for said in ahead if said in PREPOSITIONS), "")
            ends = words[at + 1] in ("", ",", "and", "then")
            if slot := SLOT.fullmatch(chunks[at]):
                back = at - 1 - (words[at - 1] in ("the", "a", "an"))
                before, after = (Choice() if "{" in chunks[n] else choices[n] for n in (back, at + 1))
                unit = "".join(q.unit for q in find_quantities(f"1 {chunks[at + 1].split('|')[0]}")[:1])
                self.slots.append(Slot(slot[1], len(self.verbs) - 1, preposition, leads, before, after, unit))
                at, leads = at + bool(unit), False
            elif word in (",", "and", "then"):
                opening = words[at + 1] not in DETERMINERS and "{" not in words[at + 1]
            elif opening and (self.verbs or word != "please"):
                own = Choice(map(verb_lemma, chunks[at].lower().split("|")))
                self.verbs.append(Verb(own, action=verb_lemma(word)))
                preposition, opening, leads = "", False, True
            elif self.verbs and self._is_particle(word, written, ends or not written, leads):
                self.verbs[-1] = replace(self.verbs[-1], particle=word)
            elif written and not (ends and word in MANNERS):  # but "look around"
                at, preposition = at + written.count(" "), PREPOSITIONS[written]
            elif ((word in MANNERS and ends) or word not in FUNCTION_WORDS | {"please"}) and all(choices[at]):
                self.keywords.append(choices[at])
                still = lexicon().action(lexicon().sense(self.verbs[-1].action)).motion == Motion.NONE
                self.asides += [choices[at]] * (
                    preposition in ("with", "from") or (still and preposition in AT)
                )
                leads &= "{" in words[at + 1]
            at += 1
        self.verbs = self.verbs or [Verb(Choice())]

    def _is_particle(self, word: str, preposition: str, alone: bool, leads: bool) -> bool:
        listed_so = leads and " " not in preposition and lexicon().sense(self.verbs[-1].action, word)
        return word in PARTICLES and bool(alone or listed_so)

    def is_keyword(self, word: str) -> bool:
        """Whether a word, or a synonym of it, is one of the template's."""
        return any(_has(choice, [word]) for choice in self.keywords)

    def fits(self, text: str, clauses: Sequence[Clause], begun: bool = False) -> Iterator[Fit]:
        """Each place where a step has the verbs, in order, given that it has all the keywords.

        With `begun`, the first verb is enough.
        """
        for number, first in enumerate(clauses):
            found, rest = [(first, self.verbs[0].fit(first))], iter(clauses[number + 1 :])
            for verb in self.verbs[1:] if found[0][1] and not begun else ():
                found.append(next(((c, fit) for c in rest if (fit := verb.fit(c))), (first, 0.0)))
            fitting, scores = zip(*found, strict=True)
            if all(scores) and self.has_keywords(text):
                yield Fit(self, fitting, sum(scores) + _KEYWORD * len(self.keywords))

    def has_keywords(self, text: str, *, asides: bool = True) -> bool:
        """Whether a text has every one of them."""
        return all(
            _has(choice, lemmas(text)) for choice in self.keywords if asides or choice not in self.asides
        )


def template_of(phrase: str) -> Template:
    """A skill's phrase, read once for the lexicon in use."""
    return _template_of(phrase, lexicon())


@lru_cache(maxsize=1024)
def _template_of(phrase: str, _: Lexicon) -> Template:
    return Template(phrase)


def _is_side(link: Link, clause: Clause) -> bool:
    """The left side of a table is still the table."""
    names = (phrase.name for phrase in link.phrases if f"side of {phrase.text}" in clause.text)
    return any(lexicon().is_a(name, "furniture", "fitting", "kitchen appliance") for name in names)


def _has(choice: Choice, words: Collection[str]) -> bool:
    said = {form for word in words for form in (*lemmas(word), lexicon().canonical(word))}
    return any(said.issuperset(option.split()) or lexicon().canonical(option) in said for option in choice)


def read_step(text: str, verbs: Collection[str]) -> tuple[Clause, ...]:
    """The clauses of a step. Each of `verbs` is taken for one, even "degas" in "degas tube 7"."""
    clauses = read(text)
    for clause in clauses:
        start = min((phrase.start for phrase in clause.phrases()), default=clause.start)
        token = next((token for token in tokenize(text) if token.start == start), None)
        if token and not clause.verb and (verb := verb_lemma(token.word)) in verbs and len(token.text) > 2:
            known = text[:start] + "use".ljust(len(token.text)) + text[token.end :]
            action = lexicon().sense(verb) or verb
            again = read_step(known, verbs)
            return tuple(
                replace(c, verb=verb, action=action) if c.start <= start < c.end else c for c in again
            )
    return clauses


def wholes(phrase: NounPhrase) -> list[NounPhrase]:
    """The table, for "the edge of the table" and "the table top"."""
    is_side = lexicon().quality(phrase.head) == "position"
    if not (is_side or lexicon().is_a(phrase.head, "part", "abstraction", "portion")):
        return []
    named = [inner for link in phrase.links if link.role == Role.WHOLE for inner in link.phrases]
    shorter = [replace(phrase, head=last, modifiers=phrase.modifiers[:-1]) for last in phrase.modifiers[-1:]]
    return [*(whole for inner in named for whole in (inner, *wholes(inner))), *shorter]
