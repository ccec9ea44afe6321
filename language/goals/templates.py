"""Whether a clause follows a skill's phrase, such as "wipe the {surface} with the {tool}"."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from stepgraph.language.clauses import Amount, Clause, Link, NounPhrase, Role
from stepgraph.language.goals.manners import unmet_manner
from stepgraph.language.goals.requests import IT
from stepgraph.language.grammar import listed
from stepgraph.language.lexicon import Lexicon, lexicon
from stepgraph.language.quantities import Quantity
from stepgraph.language.reader import read, read_phrase
from stepgraph.task.skills import NUMBER, SLOT, Skill

Filled = dict[str, tuple[NounPhrase, ...] | str]  # each slot's noun phrases, or its number or text

_EVERYDAY = listed(
    "put, move, bring, give, take, go, open, close, turn on, turn off, throw, stack, drop, insert"
)
_GENERAL = listed("clean, cut, cook, mix, heat")
_ARTICLES = listed("the, a, an")
_IDLE = (("for", "me"), ("", "you"))
_WORDINGS = 24


def is_everyday(phrase: str) -> bool:
    """Whether a phrase only takes, puts, opens or switches whatever fills its slots, or goes there."""
    return all(
        clause.action in _EVERYDAY
        and not clause.phrases(Role.LANDMARK, Role.INSTRUMENT)
        and not clause.manner
        and clause.links
        and all(SLOT.fullmatch(inner.head) for inner in clause.walk())
        for clause in _wordings(phrase, lexicon())[:1]
    )


def fill(phrase: str, clause: Clause, skill: Skill) -> Filled | None:
    """What a clause puts in the slots of a skill's phrase, some of which may stay empty.

    None if the clause does not follow the phrase, or says anything that it has no room for.
    """
    free = {name for name, parameter in skill.parameters.items() if parameter.is_free}
    spoken = any(parameter.type in ("text", "list") for parameter in skill.parameters.values())
    if spoken and (filled := _word_for_word(phrase, clause, skill)) is not None:
        return filled
    for template in _wordings(phrase, lexicon()):
        same = template.action == clause.action
        same |= (template.verb, template.particle) == (clause.verb, clause.particle)
        # To clean a thing is to leave it clean by any skill, unless only this one will do.
        only = not skill.effects or bool(clause.phrases(Role.INSTRUMENT))
        general = only and clause.action in _GENERAL and lexicon().covers(clause.action, template.action)
        for links in (clause.links, *clause.alternatives) if (same or general) and template.verb else ():
            if (filled := _Matching(template, replace(clause, links=links), free).filled()) is not None:
                return filled
    return None if is_everyday(phrase) else _word_for_word(phrase, clause, skill)


@lru_cache(maxsize=1024)
def _wordings(phrase: str, _: Lexicon) -> tuple[Clause, ...]:
    choices = [word.split("|") for word in phrase.split()]
    readings = (read(" ".join(words)) for words in islice(product(*choices), _WORDINGS))
    return tuple(clauses[0] for clauses in readings if len(clauses) == 1)


def _word_for_word(phrase: str, clause: Clause, skill: Skill) -> Filled | None:
    """For phrases that grammar makes little of: "say {words}", "push the {box} {direction}", "dock"."""
    parts, values = [], {}
    for word in phrase.rstrip(".").split():
        slot = SLOT.search(word)
        parameter = skill.parameters[slot[1]] if slot else None
        if parameter and parameter.type == "list":
            names = {name.casefold(): v.value for v in parameter.values.values() for name in v.names}
            values[parameter.name] = names
            parts.append(rf"(?:to )?(?:the )?(?P<{parameter.name}>{'|'.join(map(re.escape, names))})")
        elif parameter:
            parts.append(rf"(?P<{parameter.name}>{NUMBER.pattern if parameter.is_numeric else '.+?'})")
        elif word.casefold() not in _ARTICLES:
            parts.append(rf"(?:(?:the|an?) )?(?:{'|'.join(map(re.escape, word.split('|')))})")
    said = re.search(rf"(?:^|(?<= )){' '.join(parts)}(?: please| for me| now)*$", clause.text, re.IGNORECASE)
    if said is None or any(other.links for other in read(clause.text[: said.start()] + " wait")):
        return None
    filled: Filled = {}
    for name, words in said.groupdict().items():
        if skill.parameters[name].type == "entity":
            filled[name] = tuple(map(read_phrase, words.split(" and ")))
        else:
            filled[name] = values[name][words.casefold()] if name in values else words.strip("\"'“”")
    return filled


def _pieces(clause: Clause) -> Iterator[Link]:
    """A phrase's links, those within its noun phrases too."""
    yield from clause.links
    yield from (link for inner in clause.walk() for link in inner.links)


class _Matching:
    def __init__(self, template: Clause, clause: Clause, free: Container[str]) -> None:
        self._template, self._clause, self._free = template, clause, free
        # "For me" and "yourself" add nothing.
        self._links = [k for k in clause.links if (k.preposition, k.phrases[0].head) not in _IDLE]
        self._amounts = [*clause.quantities]
        self._filled: Filled = {}

    def filled(self) -> Filled | None:
        template, clause = self._template, self._clause
        if {*template.manner, *template.states} - {*clause.manner, *clause.states}:
            return None
        if unmet_manner(replace(clause, manner=tuple({*clause.manner} - {*template.manner}))):
            return None
        if {*clause.states} - {*template.states} and not lexicon().action(clause.action).state:
            return None
        inner_first = sorted(_pieces(template), key=lambda link: link.role == Role.OBJECT)
        if not all(map(self._link, inner_first)) or not all(map(self._amount, template.quantities)):
            return None
        source = [link for link in self._links if link.role == Role.SOURCE]
        if source and (slot := self._object_slot()):  # it only says which thing is meant
            said = self._filled[slot]
            assert not isinstance(said, str)
            self._filled[slot] = tuple(replace(phrase, links=(*phrase.links, *source)) for phrase in said)
            self._links = [link for link in self._links if link not in source]
        return None if self._links or self._amounts else self._filled

    def _object_slot(self) -> str:
        names = (name for phrase in self._template.objects for name in SLOT.findall(phrase.head))
        return next((name for name in names if isinstance(self._filled.get(name), tuple)), "")

    def _take(self, wanted: Link) -> Link | None:
        """Take out the link that answers one of the phrase's, from within a noun phrase if need be."""
        targets = (Role.DESTINATION, Role.RECIPIENT)

        def answers(link: Link) -> bool:
            if link.negated or link.either:
                return False
            if wanted.role in (Role.LANDMARK, Role.OTHER):
                return link.preposition == wanted.preposition
            return (
                link.role == wanted.role
                or {link.role, wanted.role} <= {*targets}
                or link.preposition == wanted.preposition != ""
            )

        for link in filter(answers, self._links):
            self._links.remove(link)
            return link
        for n, outer in enumerate(self._links):
            *others, last = outer.phrases
            for link in filter(answers, last.links):
                shorn = replace(last, links=tuple(other for other in last.links if other is not link))
                self._links[n] = replace(outer, phrases=(*others, shorn))
                return link
        return None

    def _link(self, wanted: Link) -> bool:
        pattern, link = wanted.phrases[0], self._take(wanted)
        slots = SLOT.findall(" ".join((*pattern.words, *pattern.codes)))
        if link is None:
            if slots and slots[0] in self._free:
                return self._amount(Amount(f"{{{slots[0]}}}", None)) or True
            if slots and wanted.role == Role.OBJECT:
                self._filled[slots[0]] = (IT,)
            return bool(slots) or wanted.role not in (Role.OBJECT, Role.DESTINATION)
        said = link.phrases
        if pattern.quantity:
            self._amounts += filter(None, [said[0].quantity])
            said = tuple(replace(phrase, quantity=None) for phrase in said)
            if not self._amount(pattern.quantity):
                return False
        literal = [word for word in pattern.words if not SLOT.fullmatch(word)]
        if slots and slots[0] not in self._free:
            self._filled[slots[0]] = said
            return True
        if slots and len(said) == 1:
            codes = [
                said[0].text[-len(code) :] if said[0].text.casefold().endswith(code) else code
                for code in said[0].codes
            ]
            self._filled[slots[0]] = codes[-1] if codes else said[0].text
            return not said[0].links
        named = {*map(lexicon().canonical, literal)}
        return (
            not slots
            and len(said) == 1
            and not said[0].links
            and (said[0].head == "it" or {*map(lexicon().canonical, said[0].words)} <= named)
        )

    def _amount(self, wanted: Amount) -> bool:
        slot = SLOT.search(wanted.text)
        for amount in self._amounts:
            if amount.value is None or amount.upto is not None:
                continue
            value = (
                amount.value
                if amount.unit == wanted.unit or not amount.unit
                else _converted(amount, wanted.unit)
            )
            if value is not None and (slot or value == wanted.value):
                self._amounts.remove(amount)
                self._filled |= {slot[1]: f"{value:.12g}"} if slot else {}
                return True
        return bool(slot)


def _converted(amount: Amount, unit: str) -> float | None:
    return (
        Quantity("number", str(amount.value), amount.unit, amount.text, 0, 0).amount(unit) if unit else None
    )
