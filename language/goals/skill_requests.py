"""A request in the words of a skill's phrase. Unlike a step, it may say nothing that the call leaves out."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.goals.manners import unmet_manner
from stepgraph.language.goals.requests import IT, is_gapped
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import lexicon
from stepgraph.language.quantities import find_quantities
from stepgraph.language.skill_phrases import Slot, Template, read_step
from stepgraph.language.slot_values import Said, free_values, listed_word
from stepgraph.task.skills import Skill

Filled = dict[str, tuple[NounPhrase, ...] | str]  # each slot's noun phrases, or its number or text

_EVERYDAY = listed(
    "put, move, bring, give, take, go, open, close, turn on, turn off, throw, stack, drop, insert"
)
_GENERAL = listed("clean, cut, cook, mix, heat")
_IDLE = (("for", "me"), ("", "you"))


def is_everyday(template: Template) -> bool:
    """Whether a phrase only takes, puts, opens or switches whatever fills its slots, or goes there."""
    plain = all(slot.preposition in ("", "from") or slot.follows("to") for slot in template.slots)
    return template.verbs[0].action in _EVERYDAY and bool(template.slots) and plain and not template.keywords


def fill(template: Template, clause: Clause, skill: Skill) -> Filled | None:
    """What a clause puts in the slots of a skill's phrase, some of which may stay empty.

    None if the clause does not follow the phrase, or says anything that it has no room for.
    """
    verb, words = template.verbs[0], lexicon()
    if not clause.verb or (
        is_gapped(clause) and verb.lemmas & {*lemmas(clause.text)[:1]}
    ):  # "..., then dock"
        clause = next(iter(read_step(clause.text, verb.lemmas)), clause)
    senses = {verb.action, *(words.sense(lemma, verb.particle) for lemma in verb.lemmas)} - {""}
    plainly = clause.action in (clause.verb, words.sense(clause.verb)) and clause.particle in (
        verb.particle,
        "",
    )
    same = clause.action in senses or (clause.verb in verb.lemmas and plainly)
    # To clean a thing is to leave it clean by any skill, unless only this one will do.
    only = not skill.effects or bool(clause.phrases(Role.INSTRUMENT))
    general = only and clause.action in _GENERAL and words.covers(clause.action, verb.action)
    if template.verbs[1:] or not (same or general):
        return None
    readings = (replace(clause, links=links) for links in (clause.links, *clause.alternatives))
    found = (_Slots(template, reading, skill).filled() for reading in readings)
    return next((filled for filled in found if filled is not None), None)


class _Slots:
    def __init__(self, template: Template, clause: Clause, skill: Skill) -> None:
        self._template, self._clause, self._skill = template, clause, skill
        self._text = " " * clause.start + clause.text  # so that the clause's offsets hold
        self._values: dict[str, tuple[str, Said]] = {}
        self._links: dict[str, Link] = {}

    def filled(self) -> Filled | None:
        template, clause, parameters = self._template, self._clause, self._skill.parameters
        # The object comes late, since what seems to describe it may be another argument.
        for slot in sorted(template.slots, key=lambda s: (parameters[s.name].is_free, not s.preposition)):
            self._take(slot)
        filled: Filled = {name: value for name, (value, _) in self._values.items()}
        filled |= {name: tuple(map(self._shorn, link.phrases)) for name, link in self._links.items()}
        rest = [link for link in clause.links if not self._is_used(link)]
        for slot in (
            s for s in template.slots if s.leads and not (s.preposition or parameters[s.name].is_free)
        ):
            if isinstance(things := filled.setdefault(slot.name, (IT,)), tuple):
                source = [link for link in rest if link.role == Role.SOURCE]  # it says which thing is meant
                filled[slot.name] = tuple(thing.plus(*source) for thing in things)
                rest = [link for link in rest if link not in source]
        pointed = not self._links and [phrase.head for phrase in clause.objects] == ["it"]  # "...and seal it"
        if rest or not (pointed or template.has_keywords(clause.text, asides=False)) or self._says_more():
            return None
        return filled

    def _take(self, slot: Slot) -> None:
        parameter, clause = self._skill.parameters[slot.name], self._clause
        ways = (
            clause.links if parameter.values and not (slot.leads or slot.preposition) else ()
        )  # "to the left"
        links = (k for k in (*slot.links(clause), *ways) if not (k.either or self._is_taken(k)))
        if parameter.is_free:
            # The "10 mm" of a wrench is no distance, but the "5 mL" of buffer is a volume.
            names = [] if "of" in slot.after or slot.leads else [k.phrases[0] for k in self._links.values()]
            found = free_values(slot, parameter, self._text, clause)
            found = [said for said in found if not any(p.start <= said.start < p.end for p in names)]
            if said := next((s for s in found if not self._is_value(s.start, s.end)), None):
                self._values[slot.name] = said.value, said
        elif link := next(links, None):
            self._links[slot.name] = link
        elif word := listed_word(slot, parameter, self._text, clause):
            self._values[slot.name] = word

    def _is_taken(self, link: Link) -> bool:
        return link in self._links.values() or self._template.is_keyword(link.phrases[0].head)

    def _is_value(self, start: int, end: int) -> bool:
        return any(said.start < end and start < said.end for _, said in self._values.values())

    def _is_said(self, words: str) -> bool:
        """Whether some words of the clause are the phrase's own, or give a value."""
        start = self._text.casefold().rfind(words.casefold())
        given = words in self._values or any(words == said.value for _, said in self._values.values())
        return given or self._template.is_keyword(words) or self._is_value(start, start + len(words))

    def _shorn(self, phrase: NounPhrase) -> NounPhrase:
        """A slot's phrase, without what other slots have taken."""
        links = tuple(link for link in phrase.links if not self._is_used(link))
        measured = phrase.quantity and self._is_said(phrase.quantity.text)
        return replace(phrase, links=links, quantity=None if measured else phrase.quantity)

    def _is_used(self, link: Link) -> bool:
        if link in self._links.values() or (link.preposition, link.phrases[0].head) in _IDLE:
            return True
        phrase, *others = link.phrases
        own = phrase.head == "it" and link.role == Role.OBJECT and bool(self._template.keywords)
        own |= all(map(self._is_said, (*phrase.words, *phrase.codes))) and not phrase.excepted
        own &= not phrase.count or self._is_value(phrase.start, phrase.end)
        whole = self._is_value(phrase.start, phrase.start + 1) and self._is_value(phrase.end - 1, phrase.end)
        return (own or whole) and not (others or link.negated) and all(map(self._is_used, phrase.links))

    def _says_more(self) -> bool:
        clause = self._clause
        ways = replace(clause, manner=tuple(way for way in clause.manner if not self._is_said(way)))
        states = () if lexicon().action(clause.action).state else clause.states
        named = [phrase for link in self._links.values() for each in link.phrases for phrase in each.walk()]
        loose = (q for q in find_quantities(self._text) if not any(p.start <= q.start < p.end for p in named))
        amounts = [amount.text for amount in clause.quantities] + [q.text for q in loose if q.unit]
        return bool(unmet_manner(ways)) or not all(map(self._is_said, (*states, *amounts)))
