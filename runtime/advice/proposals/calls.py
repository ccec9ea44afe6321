"""Which call a step means: by the skills' own phrases, or failing that by meaning."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from stepgraph.language.clauses import Clause
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.reader import read
from stepgraph.language.skill_phrases import STAND_IN, Fit, Template, read_step
from stepgraph.language.slot_values import says_no_more
from stepgraph.language.tokens import tokenize
from stepgraph.runtime.advice.proposals.arguments import Reading
from stepgraph.runtime.advice.proposals.referents import Call, Referents
from stepgraph.task.errors import InputError
from stepgraph.task.facts import Form
from stepgraph.task.skills import Skill, SkillSet

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder

NO_SKILL = "no skill fits"
_SAME_MEANING = 0.75
_MAX_WORDS = 120
_AS_GOOD = 0.25  # a score this close to the best

Fits = Iterable[tuple[Skill, Fit]]


class CallReader:
    """`embedder` is used only for a verb that neither the skill file nor the lexicon has."""

    def __init__(self, skills: SkillSet, embedder: Embedder) -> None:
        self._templates = [
            (skill, Template(text)) for skill in skills.skills.values() for text in skill.phrases
        ]
        self._verbs = frozenset().union(*(template.verbs[0].lemmas for _, template in self._templates))
        self._embedder = embedder

    def likeliest(self, text: str, things: Referents) -> Call | str:
        """The call that a step to be done most likely means, or why there is none."""
        if len(tokenize(text)) > _MAX_WORDS:
            return f"{NO_SKILL}: the step is longer than {_MAX_WORDS} words"
        clauses = [clause for clause in read_step(text, self._verbs) if clause.happens]
        readings, reasons = self._readings(self._fits(text, clauses), text, things)
        readings += self._begun(text, clauses, things)
        if not (readings := readings or self._by_meaning(text, clauses, things)):
            return ": ".join([NO_SKILL, *reasons[:1]])
        # Of one skill said twice, the last counts: "walk to the door, then go to the sink".
        best = max(readings, key=lambda reading: reading.score)
        rivals = [r for r in readings if r.call.name == best.call.name and r.score > best.score - _AS_GOOD]
        if lexicon().action(best.fit.clauses[0].action).motion != Motion.TAKE:
            best = max(rivals, key=lambda reading: (reading.fit.clauses[0].start, reading.score))
        twin = next((r for r in readings if r.score == best.score and r.call.name != best.call.name), None)
        if (
            twin
            and twin.fit.clauses == best.fit.clauses
            and not best.is_literal
            and not _is_loose(best.call.skill)
        ):
            return f"{NO_SKILL}: the step may be {best.call.name} or {twin.call.name}"
        if other := next((clause for clause in clauses if _is_left_out(clause, best, readings)), None):
            return f"{NO_SKILL}: {best.call.name} does not also {other.text.lower()}"
        return best.call

    def certain(self, text: str, things: Referents, expected: Sequence[Call], failed: bool) -> Call | None:
        """The call that a report surely means. Of a failure, only the first clause has to say it."""
        clauses = read_step(text, self._verbs) if len(tokenize(text)) <= _MAX_WORDS else ()
        if not failed and not all(clause.happens for clause in clauses):
            return None
        readings, _ = self._readings(self._fits(text, clauses), text, things, expected)
        readings = [r for r in readings if _tells_all(r, clauses[:1] if failed else clauses, failed)]
        top = max((reading.score for reading in readings), default=0.0)
        calls = {reading.call for reading in readings if reading.score > top - _AS_GOOD / 2}
        calls = calls if len(calls) == 1 else calls.intersection(expected)
        return calls.pop() if len(calls) == 1 else None

    def _fits(self, text: str, clauses: Sequence[Clause]) -> Fits:
        return ((skill, fit) for skill, template in self._templates for fit in template.fits(text, clauses))

    def _readings(
        self, fits: Fits, text: str, things: Referents, expected: Sequence[Call] | None = None
    ) -> tuple[list[Reading], list[str]]:
        readings, reasons = [], []
        for skill, fit in sorted(fits, key=lambda pair: -pair[1].score):
            try:
                readings.append(Reading(skill, fit, text, things, expected))
            except InputError as error:
                reasons.append(str(error))
        # A verb that one skill lists is not another's by being a synonym.
        claimed = [r.fit.clauses[0] for r in readings if r.fit.has_own_verb and r.said]
        return [r for r in readings if r.fit.has_own_verb or r.fit.clauses[0] not in claimed], reasons

    def _begun(self, text: str, clauses: Sequence[Clause], things: Referents) -> list[Reading]:
        """While the goal asks for cold bread, "put the bread in the fridge" is the call that chills it."""
        made = {call.name for call in things.calls}
        fits = (
            (skill, fit)
            for skill, template in self._templates
            if template.verbs[1:] and template.keywords and not any(slot.verb for slot in template.slots)
            if skill.name not in made and _is_asked_for(skill, things.goal)
            for fit in template.fits(text, clauses, begun=True)
            if lexicon().action(fit.clauses[0].action).motion != Motion.MOVE  # that is only the way there
        )
        return [
            reading for reading in self._readings(fits, text, things)[0] if things.is_in_goal(reading.call)
        ]

    def _by_meaning(self, text: str, clauses: Sequence[Clause], things: Referents) -> list[Reading]:
        """Arguments are blanked out first, or the shared nouns would make every action look alike."""
        words = lexicon()
        fits = (
            (skill, Fit(template, (clause,)))
            for clause in clauses[:1]
            for skill, template in self._templates
            if clause.verb and not template.verbs[1:] and template.has_keywords(text)
            if not (words.sense(clause.action) and words.sense(template.verbs[0].action))
            if not words.are_opposite(clause.action, template.verbs[0].action)
        )
        found = [r for r in self._readings(fits, text, things)[0] if len(r.said) == len(r.fit.template.slots)]
        if not found:
            return []
        said = self._embedder.encode([_outline(text, reading) for reading in found])
        cosines = (said * self._embedder.encode([reading.fit.template.outline for reading in found])).sum(1)
        return [found[int(cosines.argmax())]] if cosines.max() >= _SAME_MEANING else []


def _outline(text: str, reading: Reading) -> str:
    for said in sorted(reading.said.values(), key=lambda said: -said.start):
        text = text[: said.start] + f"the {STAND_IN}" * (said.end > 0) + text[said.end :]
    return text.rstrip(" .")


def _is_asked_for(skill: Skill, goal: str) -> bool:
    """Whether the goal names a state that the skill brings about, or an action that does."""
    words = lexicon()
    asked = {words.action(clause.action).state for clause in read(goal)}
    asked |= {words.state(word) for c in read(goal) for p in c.walk() for word in (*p.modifiers, *c.states)}
    verbs = {words.action(words.sense(verb)).state for verb in skill.phrases[0].split()[0].split("|")}
    states = {words.state(fact.key) for fact in skill.effects if fact.kind == Form.HAS}
    return bool(states and asked & (states | verbs) - {None})


def _is_loose(skill: Skill) -> bool:
    return any(parameter.interchangeable for parameter in skill.parameters.values())


def _is_left_out(clause: Clause, reading: Reading, others: Sequence[Reading]) -> bool:
    """Whether a step also asks for something that its call neither does nor needs done first."""
    skill, motion = reading.call.skill, lexicon().action(clause.action).motion
    aside = clause.action in ("", "be", "use", "keep") or clause.connective in (
        "to",
        "by",
        "so",
        "because",
        "while",
    )
    if aside or _is_loose(skill) or _is_covered(clause, reading):
        return False
    is_call = any(other.fit.clauses[0] == clause for other in others)
    needed = {
        Motion.TAKE: any(fact.is_holding for fact in skill.requires),
        Motion.GO: not is_call or any(fact.kind == Form.NEAR for fact in skill.requires),
    }.get(motion, clause.action == "open" and bool(skill.requires))
    return not (needed and clause.end <= reading.fit.clauses[0].start)


def _is_covered(clause: Clause, reading: Reading) -> bool:
    quoted = (said for said in reading.said.values() if said.value)
    return clause in reading.fit.clauses or any(said.start <= clause.start < said.end for said in quoted)


def _tells_all(reading: Reading, clauses: Sequence[Clause], failed: bool) -> bool:
    """Whether the call is all that those clauses of a report say."""
    in_or_on = any(fact.kind == Form.AT and fact.key for fact in reading.call.skill.effects)
    if (in_or_on and not reading.is_literal) or not all(_is_covered(clause, reading) for clause in clauses):
        return False
    return failed or says_no_more(reading.fit, list(reading.said.values()))
