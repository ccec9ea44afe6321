"""Finding the procedure that a task follows, and the place in it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from stepgraph.language.directions.calls import Names, code_and_title
from stepgraph.language.directions.parameters import SLOT, fill, fits_template, says_more
from stepgraph.language.directions.reading import refuse_cycles
from stepgraph.language.gists import gist
from stepgraph.language.topics import is_same_job
from stepgraph.language.words import text_key
from stepgraph.models.embedder import Embedder
from stepgraph.models.paraphrases import ParaphraseEmbedder
from stepgraph.runtime.advice.library.alignment import Report
from stepgraph.runtime.advice.library.catalogue import Catalogue
from stepgraph.runtime.advice.library.choosing import Choice, Contender, Naming
from stepgraph.runtime.advice.library.exact_order import exact_odds
from stepgraph.runtime.advice.library.jobs import REPORTS_WEIGHED
from stepgraph.runtime.advice.library.odds import step_odds, subgoal_odds
from stepgraph.runtime.advice.library.requests import request_for
from stepgraph.runtime.advice.library.runs import Failure, Job, News, Response, Run, Truths
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Event
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import MAX_STEPS_KEPT, Task
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Source

log = logging.getLogger(__name__)
_ALL_WEIGHED = 8  # procedures that one goal names; of more, the task's words pick some


class Library:
    """It never changes, and keeps nothing about a task: the same question always gets the same answer."""

    def __init__(self, procedures: Sequence[Procedure], embedder: Embedder) -> None:
        """A procedure with no steps or too many, or calls in a circle, raise InputError."""
        for procedure in procedures:
            if not 1 <= len(procedure.steps) <= MAX_STEPS_KEPT:
                raise InputError(
                    f'{procedure.origin or "the library"}: "{procedure.goal}" has {len(procedure.steps):,} '
                    f"steps; a library procedure needs a list of 1 to {MAX_STEPS_KEPT:,}"
                )
        self.procedures = tuple(procedures)
        self._names = Names(self.procedures)
        refuse_cycles(self._names)
        for numbers in self._names.shared_ids[:5]:
            first, second = (self.procedures[number] for number in numbers[:2])
            log.warning("%s: the id %s is also used at %s", second.origin, second.id, first.origin)
        self._templates = {
            n: code_and_title(p.goal)[1] for n, p in enumerate(procedures) if SLOT.search(p.goal)
        }
        self._catalogue = Catalogue(self.procedures, ParaphraseEmbedder(embedder))
        # A task's history comes back at every step, so what each event led to is remembered.
        self._named = lru_cache(maxsize=32)(self._named_by)
        self._start = lru_cache(maxsize=32)(self._first_choice)
        self._after = lru_cache(maxsize=4 * MAX_STEPS_KEPT)(Choice.after)
        self._score = lru_cache(maxsize=8192)(self._loose_odds)
        is_same_job("Load the word lists now.", "Not at the first step.")

    def __len__(self) -> int:
        return len(self.procedures)

    def choose(
        self,
        task: Task,
        scene: Scene = (),
        strict: bool = False,
        max_retries: int = Settings.max_retries,
        as_report: Callable[[Event], Report] = lambda step: Report(step.text),
    ) -> Choice:
        """The procedures that a task may be following, each with its run, after all its steps and answers.

        `strict` allows no step out of order, and no guess at the goal.
        """
        reports = list(map(as_report, task.steps))
        numbers, naming = self._named(task.goal, task.subgoal, strict)
        if len(numbers) > _ALL_WEIGHED and not strict:
            numbers = self._likeliest(numbers, task, [r.text for r in reports if not r.routine])
        opening = tuple(e for e in task.opening or scene if e.source not in (Source.TEXT, Source.SKILL))
        choice = self._start(numbers, naming, task.goal, task.subgoal, opening, strict, max_retries)
        for news in _in_order(task, reports):
            if isinstance(news, Response):
                news = news._replace(truths=Truths().union(*(c.run.truths(scene) for c in choice.contenders)))
            choice = self._after(choice, news)
        return choice

    def nearest(self, goal: str) -> list[Procedure]:
        """The few procedures whose goals are most like this one, the best first."""
        return [self.procedures[number] for number in self._catalogue.nearest(goal, ())]

    def _named_by(self, goal: str, subgoal: str, strict: bool) -> tuple[tuple[int, ...], Naming]:
        """The procedures worth following, and how plainly the goal names them."""
        procedures, (named, rest) = self.procedures, self._names.mentioned_in(goal)
        if named and not self._names.with_goal(goal):
            asked = request_for(procedures[named[0]], rest)
            texts = [asked.title, *(fill(step, asked.values) for step in procedures[named[0]].steps)]
            if not says_more(asked.goal, [*texts, *asked.values.values(), *asked.values]):
                return tuple(named), Naming.PLAIN
            return () if strict else tuple(named), Naming.QUALIFIED
        named = self._names.with_goal(goal)
        near = [] if named else self._catalogue.nearest(goal, [subgoal] * bool(subgoal and not strict))
        named = named or [n for n in near if is_same_job(*request_for(procedures[n], goal)[:2])]
        if len({text_key(procedures[number].goal) for number in named}) == 1:
            named = self._names.with_goal(procedures[named[0]].goal)
        named = named or [number for number, title in self._templates.items() if fits_template(goal, title)]
        if strict and subgoal:
            with_subgoal = [number for number in named if procedures[number].subgoal]
            named = [n for n in with_subgoal if is_same_job(subgoal, procedures[n].subgoal)] or named
        return (tuple(named), Naming.PLAIN) if named or strict else (tuple(sorted(near)), Naming.LOOSE)

    def _likeliest(self, numbers: Sequence[int], task: Task, reports: Sequence[str]) -> tuple[int, ...]:
        reports = reports[:REPORTS_WEIGHED]
        keys = list(map(text_key, reports))
        quoted = [n for n in numbers if list(map(text_key, self.procedures[n].steps[: len(keys)])) == keys]
        others = [*filter(None, [task.subgoal]), *reports]
        return tuple(sorted(self._catalogue.nearest(task.goal, others, among=quoted or numbers)))

    def _first_choice(
        self,
        numbers: Sequence[int],
        naming: Naming,
        goal: str,
        subgoal: str,
        opening: Scene,
        strict: bool,
        retries: int,
    ) -> Choice:
        named, rest = self._names.mentioned_in(goal)
        words = rest.strip(" ,:") if named and not self._names.with_goal(goal) else goal  # an id is no value
        loose = naming == Naming.LOOSE
        own_names = gist(words).things if loose else frozenset()
        score = exact_odds if strict else partial(self._score, own_names)
        said, contenders = "; ".join(filter(None, (words, subgoal))), []
        for procedure in (self.procedures[number] for number in numbers):
            asked, lead = request_for(procedure, words, subgoal), 0.0
            job = Job(procedure, self._names, score, strict, retries, said, opening, asked.values, loose)
            if subgoal and procedure.subgoal and not strict:
                ours, theirs = self._catalogue.encode([subgoal, procedure.subgoal])
                lead = subgoal_odds(subgoal, procedure.subgoal, float(ours @ theirs))
            contenders.append(Contender(Run.start(job), asked.goal, asked.title, lead))
        return Choice(tuple(contenders), self._catalogue, naming)

    def _loose_odds(self, own_names: frozenset[str], report: str, steps: tuple[str, ...]) -> list[float]:
        vectors = self._catalogue.encode([report, *steps])
        pairs = zip(steps, (vectors[1:] @ vectors[0]).tolist(), strict=True)
        distance = self._catalogue.distance
        return [step_odds(report, step, cosine, own_names, distance) for step, cosine in pairs]


def _in_order(task: Task, reports: Sequence[Report]) -> list[News]:
    timed: list[tuple[tuple[float, float], News]] = [
        *(((number + 0.5, 0), report) for number, report in enumerate(reports)),
        *(((answer.steps_done, n + 0.5), Response(answer.text)) for n, answer in enumerate(task.answers)),
        *(((mishap.steps_done, mishap.answers), Failure(mishap.text)) for mishap in task.mishaps),
    ]
    return [news for _, news in sorted(timed, key=lambda pair: pair[0])]
