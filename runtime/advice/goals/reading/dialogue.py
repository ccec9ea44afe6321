"""A goal with the replies and corrections that followed it, taken in order."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.commands import agrees
from stepgraph.language.idioms import plainly
from stepgraph.language.lexicon import lexicon
from stepgraph.language.replies import is_correction, named_in, takes_all, takes_any, with_second_thoughts
from stepgraph.language.requests import Intent, Request, read_requests
from stepgraph.language.resolver import Fit
from stepgraph.language.spelling import mended
from stepgraph.runtime.advice.goals.reading.corrections import corrected
from stepgraph.runtime.advice.goals.reading.interpreter import interpret
from stepgraph.runtime.advice.goals.reading.outcomes import Hint, Question, Refusal, Settled, Unclear, key_of
from stepgraph.runtime.advice.goals.reading.stated_facts import goal_from_facts
from stepgraph.runtime.advice.goals.reading.world import World
from stepgraph.task.goals import Goal
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import SkillSet

LONGEST = 4000  # characters of a goal in words, or of a reply


def read_goal(
    text: str, answers: Sequence[str], scene: Scene, skills: SkillSet
) -> Goal | Question | Refusal | Hint:
    """What a goal asks for in this scene, or the question or reason that stands in the way.

    `answers` are the replies and corrections so far, in order. One that bears on nothing is ignored.
    """
    world = World(scene, skills)
    stated = goal_from_facts(text, world)
    if stated is not None and not any(map(is_correction, answers)):
        return stated
    if len(text) > LONGEST:
        return Refusal(f"the goal is longer than {LONGEST} characters; split it, or give it as facts")
    dialogue = _Dialogue(text, world)
    for answer in answers:
        if len(answer) <= LONGEST:
            dialogue.hear(answer)
    return dialogue.outcome


class _Dialogue:
    def __init__(self, text: str, world: World) -> None:
        self._world, self._settled = world, Settled()
        first, *afterthoughts = with_second_thoughts(self._plain(text))
        self._requests = read_requests(first, world.labels)
        self.outcome = interpret(self._requests, world, self._settled)
        for afterthought in afterthoughts:
            if is_correction(afterthought) and any(request.is_command for request in self._requests):
                self._correct(afterthought)
            else:
                self._revise([*self._requests, *read_requests(afterthought, world.labels)])

    def _plain(self, text: str) -> str:
        return plainly(mended(text, self._world.words))

    def _revise(self, requests: list[Request]) -> None:
        self._requests = requests
        self.outcome = interpret(requests, self._world, self._settled)

    def _correct(self, text: str, old: NounPhrase | None = None) -> None:
        try:
            self._revise(corrected(self._requests, text, self._world, old))
        except Unclear as unclear:
            self.outcome = unclear.outcome

    def hear(self, answer: str) -> None:
        """Take in one reply or correction."""
        text, question = self._plain(answer), self.outcome
        if isinstance(question, Hint):
            return
        if isinstance(question, Question) and self._answers(question, answer, text):
            return
        if is_correction(text):
            self._correct(text)
        elif isinstance(question, Question) and agrees(text) is None:
            requests = read_requests(text, self._world.labels)
            if any(
                r.is_command and r.intent != Intent.OTHER and not r.implied and r.clause.objects
                for r in requests
            ) or (isinstance(interpret(requests, self._world, Settled()), Goal) and requests[0].clause.verb):
                self._restate(requests, text, question)

    def _restate(self, requests: list[Request], text: str, question: Question) -> None:
        """A whole request, given for a reply, takes the place of the part that was unclear."""
        if question.about:
            self._correct(text)
        else:
            ruled_out = [
                request for request in self._requests if request.intent in (Intent.FORBID, Intent.LEAVE)
            ]
            self._revise([*ruled_out, *requests])

    def _answers(self, question: Question, answer: str, text: str) -> bool:
        """Whether the reply answers the question, in which case it is applied."""
        named = named_in(text)
        if question.correction and named:
            self._correct(question.correction, named[1])
            return True
        if question.about is None:
            return False
        key = key_of(question.about)
        if not question.choices:
            if not (named and self._world.resolver.relations.ids(named[1])):
                return False
            self._settled.targets[key] = Link(Role.DESTINATION, named[0] or "to", (named[1],))
        elif agrees(text) is False and question.count in (None, len(question.choices)):
            self.outcome = Refusal(f'nothing else in the world fits "{question.about.text}"')
            return True
        elif chosen := self._chosen(question, answer, text):
            if (
                question.count
                and len(chosen) > question.count
                and not takes_all(text)
                and not (named and named[1].plural)
            ):
                choices = self._world.names.listed(chosen, "or")
                self.outcome = replace(question, text=f"Which do you mean: {choices}?", choices=tuple(chosen))
                return True
            self._settled.things[key] = tuple(chosen)
        else:
            return False
        self._revise(self._requests)
        return True

    def _chosen(self, question: Question, answer: str, text: str) -> list[str]:
        """The choices that a reply picks."""
        world, choices, count = self._world, list(question.choices), question.count
        if exact := [choice for choice in choices if choice.casefold() == answer.strip(" .\"'`").casefold()]:
            return exact
        if takes_all(text) or (agrees(text) and count in (None, len(choices))):
            return choices
        if takes_any(text):
            return sorted(choices, key=world.effort)[: count or 1]
        parts = (
            [named_in(part) for part in text.replace(",", " and ").split(" and ") if part.strip()]
            if not named_in(text)
            else [named_in(text)]
        )
        picked = [self._picked(*part, choices, count) if part else [] for part in parts]
        return list(dict.fromkeys(thing for things in picked for thing in things)) if all(picked) else []

    def _picked(
        self, preposition: str, phrase: NounPhrase, choices: list[str], count: int | None
    ) -> list[str]:
        world = self._world
        readings = [
            phrase,
            NounPhrase(head="one", modifiers=phrase.words, codes=phrase.codes),
            NounPhrase(head="one", links=(Link(Role.PLACE, "in", (phrase,)),)),
        ]
        if preposition:
            readings = [readings[0], readings[-1]]
        if phrase.head == "one" and phrase.count and not phrase.modifiers and not phrase.links:
            if count is None:
                return (
                    sorted(choices, key=world.effort)[: phrase.count] if phrase.count <= len(choices) else []
                )
            readings = [NounPhrase(head="one", codes=(str(phrase.count),))]
        elif phrase.ordinal and not any(lexicon().quality(word) for word in phrase.modifiers):
            return choices[phrase.ordinal - 1 :][:1] if phrase.ordinal > 0 else choices[-1:]
        for reading in readings:
            found = world.resolver.find(reading, lambda entity: entity.id in choices)
            if found.fit > Fit.GUESS and not found.unverified:
                return [entity.id for entity in found.entities]
        return []
