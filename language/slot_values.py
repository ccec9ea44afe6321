"""The numbers, codes and free text that a step gives for a slot: exactly, or not at all."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from stepgraph.language.clauses import Clause, Role
from stepgraph.language.comparison import SHORTFALLS
from stepgraph.language.grammar import FUNCTION_WORDS, PREPOSITIONS
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import key_of, lexicon
from stepgraph.language.quantities import Figure, Quantity, find_quantities, unit_named
from stepgraph.language.skill_phrases import Fit, Slot
from stepgraph.language.tagging import is_adverb
from stepgraph.language.tokens import tokenize
from stepgraph.task.skills import NUMBER, Parameter

_UNBROKEN = re.compile(r"""(?:[^\s,;()"“”]|(?<=\d),(?=\d))*[^\s,;()"“”.:!?]""")  # "L-204" and "A1-A6" are one
_HARMLESS = frozenset({"back", "again", "first", "too", "as well", "all the way"})


class Said(NamedTuple):
    """A value, and the characters of the step that give it."""

    value: str
    start: int
    end: int


def free_values(slot: Slot, parameter: Parameter, text: str, clause: Clause) -> list[Said]:
    """What a step gives for an argument that is a number or a text, the likeliest first."""
    if parameter.is_numeric:
        return numbers(slot, text, clause)
    if parameter.pattern:
        return codes(slot, text, clause, lambda word: not parameter.objection(word))
    return free_text(slot, text, clause)


def listed_word(slot: Slot, parameter: Parameter, text: str, clause: Clause) -> tuple[str, Said] | None:
    """The value of a list that is said with no noun, and its words: "turn left", "set it to fast"."""
    words = [Said(word, 0, 0) for word in (*clause.manner, *clause.states, clause.particle) if word]
    for said in (*words, *free_text(slot, text, clause)):
        named = [
            key for key, value in parameter.values.items() if key_of(said.value) in map(key_of, value.names)
        ]
        if len(named) == 1:
            return named[0], said
    return None


def numbers(slot: Slot, text: str, clause: Clause) -> list[Said]:
    """The figures that can fill a slot, in its unit, the likeliest first. A range is left as written."""
    labels = {code for phrase in clause.walk() for code in phrase.codes}
    unit, counted = (
        slot.unit or unit_named(slot.name) * (len(slot.name) > 3),
        slot.after - FUNCTION_WORDS - {""},
    )

    def fits(figure: Quantity) -> bool:
        if slot.unit:
            return bool(figure.unit) and (figure.kind == Figure.RANGE or figure.amount(unit) is not None)
        if counted:
            return not counted.isdisjoint(lemmas(text[figure.end :])[:1])
        return figure.value not in labels or _is_announced(slot, text, figure.start)

    def value(figure: Quantity) -> str:
        amount, digits = figure.amount(unit), NUMBER.match(figure.text)
        if amount is None:
            return figure.text
        return digits[0] if digits and float(digits[0]) == amount else f"{amount:.12g}"

    figures = (q for q in find_quantities(text) if q.kind in (Figure.NUMBER, Figure.RANGE) and fits(q))
    return _announced_first(slot, text, [Said(value(q), q.start, q.end) for q in figures])


def codes(slot: Slot, text: str, clause: Clause, is_valid: Callable[[str], bool]) -> list[Said]:
    """The words in a slot's place that are valid in some letter case, or else the codes that stand there."""
    valid, invalid = [], []
    for word in _UNBROKEN.finditer(text, 0, clause.end):
        earlier = [token.word for token in tokenize(text) if clause.start <= token.start < word.start()]
        governing = (PREPOSITIONS[w] for w in reversed(earlier) if w in PREPOSITIONS)
        preposition = next((p for p in governing if p != "of" or slot.follows(p)), "")
        if not earlier or not (slot.follows(preposition) or (slot.leads and not preposition)):
            continue
        forms = [form for form in (word[0], word[0].upper(), word[0].lower()) if is_valid(form)]
        if forms and word[0] not in FUNCTION_WORDS:  # the planner writes in lower case
            valid.append(Said(forms[0], *word.span()))
        elif any(map(str.isdigit, word[0])) and _is_announced(slot, text, word.start()):
            invalid.append(Said(word[0], *word.span()))
    return _announced_first(slot, text, valid or invalid)


def free_text(slot: Slot, text: str, clause: Clause) -> list[Said]:
    """What stands between the slot's neighbouring words, or after its verb."""
    tokens = [(" ".join(lemmas(t.word)), t) for t in tokenize(text) if t.start >= clause.start]
    opening = {clause.verb, clause.particle} if slot.leads and not slot.preposition else ()
    starts = [token.end for word, token in tokens if word and word in slot.before]
    start = next(iter(starts or [token.end for word, token in tokens if word and word in opening]), len(text))
    ends = (token.start for word, token in tokens if word and word in slot.after and token.start > start + 1)
    end = next(ends, len(text))
    value = text[start:end].strip(" :").removesuffix(".").strip("\"“”' ")
    return [Said(value, start, end)] if value else []


def says_no_more(fit: Fit, values: Sequence[Said]) -> bool:
    """Whether a report that gave those values is of the robot doing just what the template says, in full."""
    words, template, plain = lexicon(), fit.template, {said.value for said in values} | _HARMLESS
    for clause in fit.clauses:
        by_robot = (
            not clause.agent or clause.agent.head in ("me", "you") or words.is_a(clause.agent.head, "robot")
        )
        states = (word for word in clause.states if words.state(word) != words.action(clause.action).state)
        rest = (w for w in (*clause.manner, *states, *clause.unread) if w not in plain)
        rest = (w for w in rest if w in SHORTFALLS or not (is_adverb(w) or template.is_keyword(w)))
        amounts = (
            a.text
            for a in clause.quantities
            if not any(clause.text.find(a.text) + clause.start in range(s.start, s.end) for s in values)
        )
        carried = clause.action == "bring" and not fit.has_own_verb  # it may still be in the hand
        if not by_robot or carried or clause.conditions or any(rest) or any(amounts):
            return False
        for link, phrase in ((own, phrase) for own in clause.links for phrase in own.phrases):
            named = any(said.start <= phrase.end and phrase.start < said.end for said in values)
            named |= any(map(template.is_keyword, phrase.words)) or link.role in (
                Role.SOURCE,
                Role.INSTRUMENT,
            )
            named |= phrase.is_pronoun and link.role == Role.OBJECT and clause.verb != "get"  # "got it"
            if not named or link.negated or link.preposition == "towards" or SHORTFALLS & {*phrase.words}:
                return False
    return True


def _is_announced(slot: Slot, text: str, start: int) -> bool:
    return not slot.before.isdisjoint(lemmas(text[:start])[-1:])


def _announced_first(slot: Slot, text: str, found: Sequence[Said]) -> list[Said]:
    return sorted(found, key=lambda said: not _is_announced(slot, text, said.start))
