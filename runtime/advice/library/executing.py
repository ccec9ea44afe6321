"""A procedure's steps as calls of the robot's skills, and the calls that a step takes for granted."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from stepgraph.language.directions.counts import one_piece, pieces_left, with_progress
from stepgraph.runtime.advice.goals.circles import circling
from stepgraph.runtime.advice.goals.search import plan_for
from stepgraph.runtime.advice.library.alignment import Report
from stepgraph.runtime.advice.library.route import Step
from stepgraph.runtime.advice.situation import Situation
from stepgraph.task.goals import Errand, Goal
from stepgraph.task.messages import UNKNOWN, Candidate, Event
from stepgraph.task.places import EntityIndex, attribute
from stepgraph.task.skills import ALTERNATIVES, SLOT
from stepgraph.task.vocabulary import Origin, Source


def candidates_for(
    situation: Situation, steps: Sequence[tuple[Step, int]], confidence: float
) -> tuple[Candidate, ...]:
    """A candidate for each step, given with how much of it is left. Those that can be done come first.

    Where a step's call needs others first, such as opening the fridge, the first of those stands in for it.
    """
    # The site's own step outranks the tracker's reading of text, but not what was observed or executed.
    certain = tuple(entity for entity in situation.scene if entity.source != Source.TEXT)
    candidates = []
    for step, left in steps[: situation.settings.candidates]:
        own = replace(_grounded(situation, step, left), probability=confidence, source=Origin.LIBRARY)
        first = _first_call(situation, own)
        candidates += situation.rank([replace(first, probability=confidence)] if first else [own], certain)
    return tuple(sorted(candidates, key=lambda candidate: bool(candidate.conflict)))


def as_report(situation: Situation, step: Event) -> Report:
    """A step of the task as a report. A call that changes the world may be one that the search inserted."""
    skills = situation.grounder.skills.skills if situation.grounder else {}
    if step.skill:
        return Report(step.text, routine=step.skill in skills and bool(skills[step.skill].effects))
    sentences = (_sentence_of(skill.phrases[0]) for skill in skills.values() if skill.effects)
    spoken = any(sentence.fullmatch(step.text) for sentence in sentences)
    return Report(step.text, in_skill_words=spoken)


def is_on_the_way(situation: Situation, report: str, step: Step) -> bool:
    """Whether a report only prepares a step: it is another skill's call, on its things or their places."""
    if situation.grounder is None:
        return False
    said, own = (situation.ground([Candidate(text)])[0] for text in (report, step.meaning or step.text))
    index = EntityIndex(situation.scene)
    things = [entity for argument in own.arguments if (entity := index.identified(argument.entity_id))]
    involved = {near.id for thing in things for near in (thing, *index.containers(thing))}
    named = {argument.entity_id for argument in said.arguments}
    return bool(named) and said.skill != own.skill and named <= involved


def _grounded(situation: Situation, step: Step, left: int) -> Candidate:
    count = step.count
    shown = meant = step.text
    if count and count.noun and left < count.total:
        shown = meant = pieces_left(count, left)
    elif count and not count.noun:
        shown, meant = with_progress(count.bare, count.total - left, count.total), count.bare
    call = situation.ground([Candidate(step.meaning or meant)])[0]
    if count and situation.grounder:
        whole = situation.ground([Candidate(step.text)])[0] if left == count.total else call
        if whole.skill and any(argument.value == str(left) for argument in whole.arguments):
            return replace(whole, text=step.text if left == count.total else shown)
        if count.noun and (single := situation.ground([Candidate(one_piece(count))])[0]).skill:
            if _takes_a_pile(situation, single):
                conflict = f"the world has the {count.noun}s only as one thing with a count"
                return Candidate(shown, conflict=conflict)
            return replace(single, text=with_progress(single.text, count.total - left, count.total))
    return replace(call, text=shown)


def _takes_a_pile(situation: Situation, call: Candidate) -> bool:
    named = {argument.entity_id for argument in call.arguments[:1]}
    return any(attribute(e, "count") not in ("", "1", UNKNOWN) for e in situation.scene if e.id in named)


def _first_call(situation: Situation, own: Candidate) -> Candidate | None:
    if not (own.skill and situation.grounder and situation.checked and situation.scene):
        return None
    plan = plan_for(Goal((Errand(own.skill, own.arguments),)), situation.grounder.skills, situation.scene)
    if len(plan.steps) < 2:
        return None
    repeats = sum((step.skill, step.arguments) == (own.skill, own.arguments) for step in situation.task.steps)
    return replace(plan.steps[0], conflict=circling(situation.task, plan.steps[0], repeats))


@lru_cache(maxsize=1024)
def _sentence_of(phrase: str) -> re.Pattern[str]:
    """Matches what `SkillSet.describe` makes of a skill's first phrase."""
    pieces = SLOT.split(ALTERNATIVES.sub("", phrase).rstrip("."))[::2]
    return re.compile(".+".join(map(re.escape, pieces)) + r"\.?", re.IGNORECASE)
