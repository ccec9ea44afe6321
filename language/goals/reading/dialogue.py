"""A goal with the replies and corrections that followed it, taken in order."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.commands import agrees
from stepgraph.language.goals.quotes import unsealed
from stepgraph.language.goals.reading.choices import chosen
from stepgraph.language.goals.reading.corrections import corrected
from stepgraph.language.goals.reading.interpreter import Outcome, interpret
from stepgraph.language.goals.reading.outcomes import Hint, Question, Refusal, Settled, Unclear, key_of
from stepgraph.language.goals.reading.stated_facts import goal_from_facts
from stepgraph.language.goals.reading.substitutions import substituted
from stepgraph.language.goals.reading.world import World
from stepgraph.language.goals.requests import RULING_OUT, TARGETS, Intent, Request
from stepgraph.language.lexicon import Lexicon, lexicon
from stepgraph.language.replies import Named, is_correction, named_in, takes_back, with_second_thoughts
from stepgraph.task.goals import Goal
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import SkillSet

LONGEST = 4000  # characters of a goal in words, or of a reply


def read_goal(text: str, answers: Sequence[str], scene: Scene, skills: SkillSet) -> Outcome:
    """The Goal that a text states in this scene, or else a Question, a Refusal or a Hint.

    `answers` are the replies and corrections so far, in order. One that bears on nothing is ignored.
    """
    return _read_goal(text, tuple(answers), tuple(scene), skills, lexicon())


@lru_cache(maxsize=32)  # a task's goal is wanted again at every event, in the scene as the task found it
def _read_goal(text: str, answers: tuple[str, ...], scene: Scene, skills: SkillSet, _: Lexicon) -> Outcome:
    world = World(scene, skills)
    stated = goal_from_facts(text, world)
    if stated is not None and not any(map(is_correction, answers)):
        return stated
    if len(text) > LONGEST:
        return Refusal(f"the goal is longer than {LONGEST} characters; split it, or give it as facts")
    dialogue = _Dialogue(stated.summary if isinstance(stated, Goal) else text, world)
    for answer in answers:
        if len(answer) <= LONGEST and not isinstance(dialogue.outcome, Hint):
            dialogue.take(answer)
    outcome = dialogue.outcome
    return outcome if isinstance(outcome, Goal) else replace(outcome, text=unsealed(outcome.text))


class _Dialogue:
    def __init__(self, text: str, world: World) -> None:
        self._world, self._settled = world, Settled()
        first, *afterthoughts = with_second_thoughts(world.plain(text))
        self._requests = world.requests(first)
        self.outcome = interpret(self._requests, world, self._settled)
        for thought in afterthoughts:
            overrules = is_correction(thought) or takes_back(thought)
            if overrules and any(request.is_command for request in self._requests):
                self._correct(thought)
            else:
                self._revise([*self._requests, *world.requests(thought)])

    def take(self, answer: str) -> None:
        """Take in one reply or correction."""
        text, question = self._world.plain(answer), self.outcome
        if isinstance(question, Question) and self._settles(question, answer, text):
            return
        if is_correction(text) or (
            isinstance(question, Refusal) and (named := named_in(text)) and self._world.ids(named.phrase)
        ):
            self._correct(text)
        elif isinstance(question, Question) and agrees(text) is None:
            self._restate(text, question)

    def _revise(self, requests: list[Request]) -> None:
        self._requests = requests
        self.outcome = interpret(requests, self._world, self._settled)

    def _attempt(self, revised: Callable[[], list[Request]]) -> None:
        try:
            self._revise(revised())
        except Unclear as unclear:
            self.outcome = unclear.outcome

    def _correct(self, text: str) -> None:
        self._attempt(lambda: corrected(self._requests, text, self._world))

    def _substitute(self, named: Named, old: NounPhrase) -> None:
        instead = named._replace(phrase=replace(named.phrase, excepted=(old,)))
        self._attempt(lambda: substituted(self._requests, instead, self._world))

    def _restate(self, text: str, question: Question) -> None:
        """A whole request, given for a reply, takes the place of what was unclear."""
        requests = self._world.requests(text)
        commands = [request for request in requests if request.is_command and request.clause.verb]
        plain = any(request.intent != Intent.OTHER and request.clause.links for request in commands)
        if not (plain or (commands and isinstance(interpret(requests, self._world, Settled()), Goal))):
            return
        targets, things = commands[0].links(*TARGETS), commands[0].clause.objects
        if question.about and not question.choices and targets and all(p.is_pronoun for p in things):
            self._settled.targets[key_of(question.about)] = targets[0]  # "put them in the sink"
            self._revise([*self._requests, *requests[requests.index(commands[0]) + 1 :]])
        elif question.about or any(phrase.is_pronoun for phrase in things):
            self._correct(text)
        else:
            clear = (old for old in self._requests if f'"{old.clause.text}"' not in question.text)
            self._revise([*(old for old in clear if old.intent in RULING_OUT), *requests])

    def _settles(self, question: Question, answer: str, text: str) -> bool:
        """Whether the reply answers the question, in which case it is applied."""
        named = named_in(text)
        if question.polar and agrees(text) is not None:
            self._settled.agreed[question.text] = bool(agrees(text))
            self._revise(self._requests)
        elif question.replacement and named:
            self._substitute(question.replacement, named.phrase)
        elif question.about is None:
            return False
        elif question.choices:
            return self._choose(question, question.about, answer, text)
        elif named and self._world.ids(named.phrase):
            target = Link(Role.DESTINATION, named.preposition or "to", (named.phrase,))
            self._settled.targets[key_of(question.about)] = target
            self._revise(self._requests)
        else:
            return False
        return True

    def _choose(self, question: Question, about: NounPhrase, answer: str, text: str) -> bool:
        world, named = self._world, named_in(text)
        ids = [
            choice for choice in question.choices if choice.casefold() == answer.strip(" .\"'`").casefold()
        ]
        things, complete = (ids, True) if ids else chosen(question, text, world)
        if things and complete:
            self._settled.things[key_of(about)] = tuple(things)
            self._revise(self._requests)
        elif things:
            narrower = f"Which do you mean: {world.names.listed(things, 'or', placed=True)}?"
            self.outcome = replace(question, text=narrower, choices=tuple(things))
        elif question.is_yes_or_no and agrees(text) is False:
            self.outcome = Question(f'Then what does "{about.text}" mean?', about, tuple(world.entities), 1)
        elif question.is_yes_or_no and named and not named.preposition and world.ids(named.phrase):
            self._substitute(named, about)
        else:
            return False
        return True
