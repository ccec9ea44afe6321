"""A goal as advice: what it means, and the next call of a proven plan or why there is none."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from stepgraph.language.commands import agrees
from stepgraph.language.goals.reading import Hint, Question, Refusal, read_goal
from stepgraph.language.inflection import name_words
from stepgraph.runtime.advice.goals.circles import circling
from stepgraph.runtime.advice.goals.moves import identity
from stepgraph.runtime.advice.goals.relevance import Limits
from stepgraph.runtime.advice.goals.search import Plan, plan_for
from stepgraph.runtime.advice.situation import Situation
from stepgraph.task.errors import InputError
from stepgraph.task.goals import Condition, Goal
from stepgraph.task.messages import ROBOT, UNKNOWN, Candidate, Entity, KeyValue, NextSteps
from stepgraph.task.progress import Task
from stepgraph.task.scenes import Scene, is_missing
from stepgraph.task.skills import SkillSet
from stepgraph.task.vocabulary import Source, Status

if TYPE_CHECKING:
    from stepgraph.runtime.advice.proposals import Grounder

PLAN = "plan"  # an extra of an answer: the steps that are left, one a line
_FIRST_SHARE = 0.9  # of the probability, where other calls could come first too
_NO_WORLD = "the world is not known, so nothing can be proven; is the tracker running?"
Guesses = Callable[[str, Scene], Sequence[str]]  # goals that a remark may hint at, likeliest first


@dataclass(frozen=True)
class Advice:
    """An answer, and all the steps that are left if they are proven."""

    answer: NextSteps
    plan: tuple[Candidate, ...] = ()


def pursue(situation: Situation, guesses: Guesses) -> Advice | None:
    """Advice from the skill file and the world. None where only the planner can give any."""
    grounder = situation.grounder
    if grounder is None or not situation.settings.check_world or not grounder.skills.can_prove:
        return None
    if not situation.checked:
        return (
            Advice(NextSteps(status=Status.BLOCKED, message=_NO_WORLD))
            if grounder.skills.takes_entities
            else None
        )
    pursuit = _Pursuit(situation, grounder)
    reading = pursuit.reading(guesses)
    if isinstance(reading, Goal):
        return pursuit.towards(reading)
    described = any(entity.source in (Source.WORLD, Source.OBSERVATION) for entity in situation.scene)
    if not (described or grounder.skills.takes_entities):
        return None
    status = Status.ASK if isinstance(reading, Question) else Status.BLOCKED
    return Advice(NextSteps(status=status, message=reading.text))


def understood(text: str, scene: Scene, grounder: Grounder) -> Goal:
    """The goal that a text states. One that is not clear raises InputError, with the question or reason."""
    reading = read_goal(text, (), scene, grounder.skills)
    if not isinstance(reading, Goal):
        raise InputError(f"the goal is not understood: {reading.text}")
    return reading


class _Pursuit:
    def __init__(self, situation: Situation, grounder: Grounder) -> None:
        task = situation.task
        self._situation, self._skills = situation, grounder.skills
        self._answers = [answer.text for answer in task.answers]
        said = " ".join([task.goal, task.subgoal, *self._answers])
        listed = _listed_things(said, situation.scene, grounder.skills)
        self._scene = (*situation.scene, *listed)
        self._opening = _as_first_met(self._scene, task)

    def reading(self, guesses: Guesses) -> Goal | Question | Refusal:
        """What the subgoal and then the goal ask for."""
        task = self._situation.task
        goal = self._read(task.goal, guesses)
        if not task.subgoal:
            return goal
        first = self._read(task.subgoal, guesses)
        if not isinstance(first, Goal):
            return first
        if isinstance(goal, Goal):
            return _after(first, goal)
        # A subgoal may be the way to what the goal lacks: "open the drawer", to see into it.
        return first if self._plan(first).steps else goal

    def _read(self, text: str, guesses: Guesses) -> Goal | Question | Refusal:
        answers = list(self._answers)
        reading = read_goal(text, answers, self._opening, self._skills)
        while isinstance(reading, Question) and (choice := self._plain_choice(reading)) not in ("", *answers):
            answers.append(choice)
            reading = read_goal(text, answers, self._opening, self._skills)
        return self._from_hint(guesses(text, self._opening)) if isinstance(reading, Hint) else reading

    def _plain_choice(self, question: Question) -> str:
        """The only choice that a step has already acted on, or else the only one that is still seen."""
        if question.count != 1 or len(question.choices) < 2:
            return ""
        steps = () if self._answers else self._situation.task.steps
        handled = {argument.entity_id for step in steps for argument in step.arguments}
        seen = {entity.id for entity in self._scene if not is_missing(entity)}
        left = handled.intersection(question.choices) or seen.intersection(question.choices)
        return left.pop() if len(left) == 1 else ""

    def _from_hint(self, guesses: Sequence[str]) -> Goal | Question | Refusal:
        """A guess is acted on only after a yes. Any other reply may say what is wanted."""
        answers = self._answers
        readings = (read_goal(guess, (), self._opening, self._skills) for guess in guesses)
        goals = (goal for goal in readings if isinstance(goal, Goal))
        guess = next((goal for goal in goals if plan_for(goal, self._skills, self._opening).steps), None)
        for number, answer in enumerate(answers):
            if guess and agrees(answer):
                return guess
            reading = read_goal(answer, answers[number + 1 :], self._opening, self._skills)
            if agrees(answer) is None and not isinstance(reading, Hint):
                return reading
            guess = None
        return Question(f"Shall I do this: {guess.summary}?" if guess else "What would you like me to do?")

    def towards(self, goal: Goal) -> Advice:
        """The next call and the rest of the plan, or `done`, or `blocked` with the reason."""
        plan = self._plan(goal)
        meaning = f"understood: {goal.summary}"
        if plan.obstacle:
            retry = "; `answer: retry` tries again" if self._given_up() else ""
            return Advice(NextSteps(status=Status.BLOCKED, message=f"{plan.obstacle}{retry} ({meaning})"))
        if not plan.steps:
            return Advice(NextSteps(status=Status.DONE, message=meaning, done_probability=1.0))
        if vain := circling(self._situation.task, plan.steps[0], max(Counter(goal.wants).values()) - 1):
            again = f'"{plan.steps[0].text}" {vain}'
            return Advice(NextSteps(status=Status.BLOCKED, message=f"{again} ({meaning})"))
        others = [
            replace(c, probability=(1 - _FIRST_SHARE) / len(plan.alternatives)) for c in plan.alternatives
        ]
        first = replace(plan.steps[0], probability=_FIRST_SHARE if others else 1.0)
        left = KeyValue(PLAN, "\n".join(step.text for step in plan.steps))
        answer = NextSteps(status=Status.OK, message=meaning, candidates=(first, *others), extras=(left,))
        return Advice(answer, plan.steps)

    def _plan(self, goal: Goal) -> Plan:
        situation, task = self._situation, self._situation.task
        lost = frozenset(entity.id for entity in situation.scene if is_missing(entity))
        return plan_for(
            goal,
            self._skills,
            [replace(e, location=UNKNOWN) if e.id in lost else e for e in self._scene],
            opening=self._opening,
            steps=task.steps,
            limits=Limits(failed=self._given_up(), lost=lost),
            alternatives=situation.settings.candidates - 1,
        )

    def _given_up(self) -> dict[tuple[str, ...], int]:
        task, allowed = self._situation.task, self._situation.settings.max_retries
        counts = Counter(identity(e.skill, e.arguments) for e in (*task.setbacks, *task.failures) if e.skill)
        return {call: count for call, count in counts.items() if count >= allowed}


def _after(first: Goal, goal: Goal) -> Goal:
    """One goal of two. What the first leaves in the hand is dealt with next."""
    held = {
        t
        for want in first.wants
        if isinstance(want, Condition) and want.places == (ROBOT,)
        for t in want.things
    }
    rest = sorted(goal.wants, key=lambda want: not (isinstance(want, Condition) and held & set(want.things)))
    return Goal(
        (*first.wants, *(want for want in rest if want not in first.wants)),
        first.untouched | goal.untouched,
        (*first.kept, *goal.kept),
        f"{first.summary}; then {goal.summary}",
    )


def _listed_things(text: str, scene: Scene, skills: SkillSet) -> list[Entity]:
    """The values of the skills' lists that a text names and the world lacks. They are always valid."""
    values = {v for s in skills.skills.values() for p in s.parameters.values() for v in p.values.values()}
    if not values:
        return []
    said = set(name_words(text))
    known = {name_words(name) for entity in scene for name in (entity.id, entity.name)}
    return [
        Entity(value.value, named[0], location=UNKNOWN)
        for value in sorted(values, key=lambda value: value.value)
        if (named := [name for name in value.names if said.issuperset(name_words(name))])
        and known.isdisjoint(map(name_words, (value.value, *value.names)))
    ]


def _as_first_met(scene: Scene, task: Task) -> Scene:
    """Today's entities as the task first met them, with what has been learned since but not what it did.

    They keep their first order. A scene's own changes with every step, and the plan's would follow it.
    """
    now = {entity.id: entity for entity in scene}
    met = {entity.id: entity for entity in task.opening if entity.id in now}
    done = {(e.id, pair.key) for step in task.steps for e in step.entities for pair in e.attributes}
    entities = []
    for id_ in (*met, *sorted(now.keys() - met.keys())):
        first = met.get(id_, now[id_])
        learned = (pair for pair in now[id_].attributes if (id_, pair.key) not in done)
        attributes = {pair.key: pair for pair in (*learned, *first.attributes)}
        entities.append(replace(first, name=now[id_].name, attributes=tuple(attributes.values())))
    return tuple(entities)
