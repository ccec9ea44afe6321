"""Which procedure a task follows, as its goal, its reports and its answers come in."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from stepgraph.language.commands import Reply, read_reply
from stepgraph.language.comparison import Match, compare
from stepgraph.language.topics import differ_in_values, is_near_miss, is_one_step, is_same_job
from stepgraph.language.words import text_key
from stepgraph.runtime.advice.library.alignment import Report
from stepgraph.runtime.advice.library.catalogue import Catalogue
from stepgraph.runtime.advice.library.jobs import REPORTS_WEIGHED, Agreement, Signs, job_odds, signs_of
from stepgraph.runtime.advice.library.runs import News, Response, Run

# The odds from which a procedure is followed, stays followed, and is asked about.
SURE, KEPT, NEAR = 1.0, 0.5, -2.5
_HOPELESS = -6.0  # at the goal: no reports make up for it
_ELSEWHERE = 0.4  # the distance from which a goal ends in another place than the procedure
_LEAD = 1.0  # that it needs over a procedure for another job
_STEPS = 0.1  # the weight of its reports' odds, in choosing among procedures
_OUT_OF_THE_RACE = 40.0


class Naming(Enum):
    """How a goal names its contenders."""

    PLAIN = auto()  # by id or title, or a person has confirmed it
    QUALIFIED = auto()  # by id, with words that the procedure has no use for
    LOOSE = auto()


class Standing(Enum):
    FOLLOWED = auto()
    IN_DOUBT = auto()
    UNMATCHED = auto()


class Contender(NamedTuple):
    """`goal` and `title` are those of its `Request`. `lead` is the odds that its subgoal adds.

    `first` are the odds of the task's first report as one of its steps.
    """

    run: Run
    goal: str
    title: str
    lead: float = 0.0
    first: float = 0.0

    @property
    def steps(self) -> list[str]:
        return list(dict.fromkeys(step.wordings[0] for step in self.run.route.steps.values()))


@dataclass(frozen=True, eq=False)
class Choice:
    """`earlier` is the standing before the latest report.

    A task that has `followed` a procedure may fall into doubt, but only an answer takes it out of it.
    """

    contenders: tuple[Contender, ...]
    catalogue: Catalogue
    naming: Naming
    reports: tuple[str, ...] = ()
    earlier: Standing | None = None
    followed: bool = False

    @cached_property
    def ranked(self) -> list[tuple[Contender, float]]:
        """Each contender with the log odds that it is the task's job, the best first."""
        scored = [(contender, self._odds(contender)) for contender in self.contenders]
        return sorted(scored, key=lambda pair: (bool(pair[0].run.obstacle), -self._merit(*pair)))

    @cached_property
    def rivals(self) -> list[Contender]:
        """Those that fit about as well as the best, and would go on differently."""
        (best, odds), *others = self.ranked
        strict, least = best.run.job.strict, self._merit(best, odds) - _LEAD
        close = [c for c, own in others if not c.run.obstacle and (strict or self._merit(c, own) > least)]
        alike = Match.SAME if strict else Match.ALIKE
        return [c for c in close if compare(c.run.next_text, best.run.next_text) < alike]

    @cached_property
    def standing(self) -> Standing:
        if not self.ranked:
            return Standing.UNMATCHED
        best, odds = self.ranked[0]
        # A report that fits nothing is asked about as such, and calls no more than that into doubt.
        kept = self.earlier == Standing.FOLLOWED and (odds > KEPT or best.run.beam[0][0].stray)
        if (kept or odds > SURE) and not self.rivals:
            return Standing.FOLLOWED
        near = odds > SURE or (odds > NEAR and self.earlier != Standing.UNMATCHED)
        return Standing.IN_DOUBT if near or self.followed else Standing.UNMATCHED

    def signs(self, contender: Contender) -> Signs | None:
        """What speaks for and against a contender's being the task's job."""
        task = [contender.goal, *self.reports[:REPORTS_WEIGHED]]
        run = contender.run
        mean, skipped = run.odds / max(1, len(self.reports)), len(run.beam[0][0].skipped)
        agreement = Agreement(contender.first, mean, skipped)
        return signs_of(task, [contender.title, *contender.steps], agreement, self.catalogue)

    def after(self, news: News) -> Choice:
        """The choice once a report, a failure or an answer has come."""
        if isinstance(news, Response) and self.standing != Standing.FOLLOWED:
            return self._answered(news.text) if self.standing == Standing.IN_DOUBT else self
        reported = isinstance(news, Report) and not news.routine
        moved = tuple(c._replace(run=c.run.after(news)) for c in self._in_the_race())
        if reported and not self.reports:
            moved = tuple(c._replace(first=c.run.odds) for c in moved)
        return replace(
            self,
            contenders=moved,
            reports=(*self.reports, news.text) if reported else self.reports,
            earlier=self.standing,
            followed=self.followed or self.standing == Standing.FOLLOWED,
        )

    def _in_the_race(self) -> list[Contender]:
        best = max((c.run.odds for c in self.contenders if not c.run.obstacle), default=0.0)
        hopeful = [c for c, odds in self.ranked if self.reports or odds > _HOPELESS]
        return [c for c in self.contenders if c.run.odds >= best - _OUT_OF_THE_RACE and c in hopeful]

    def _answered(self, text: str) -> Choice:
        best, reply = self.ranked[0][0], read_reply(text)
        if chosen := [best] if reply == Reply.YES else [c for c in self.contenders if _is_meant(c, text)]:
            return replace(self, contenders=tuple(chosen), naming=Naming.PLAIN)
        if reply != Reply.NO:
            return self
        # What is less like the task than the one refused is not asked about in turn.
        others = tuple(c for c, odds in self.ranked[1:] if odds > SURE or c in self.rivals)
        return replace(self, contenders=others, earlier=None, followed=False)

    def _odds(self, contender: Contender) -> float:
        if self.naming != Naming.LOOSE:
            return math.inf if self.naming == Naming.PLAIN else KEPT
        goal, title, steps = contender.goal, contender.title, contender.steps
        signs = self.signs(contender)
        if (odds := job_odds(signs)) <= KEPT or signs is None:
            return odds
        # Reports that fit can make up for another word, but not for another value or destination.
        close = is_near_miss(goal, title, self.catalogue.distance) or is_one_step(goal, title, steps)
        other = signs.end_asked > _ELSEWHERE or differ_in_values(goal, title, steps)
        return KEPT if other or (close and not self.reports) else odds

    def _merit(self, contender: Contender, odds: float) -> float:
        run = contender.run
        return contender.lead + (odds + _STEPS * run.odds if self.naming == Naming.LOOSE else run.odds)


def _is_meant(contender: Contender, answer: str) -> bool:
    procedure, names = contender.run.job.procedure, contender.run.job.names
    if any(names.procedures[number] is procedure for number in names.mentioned_in(answer)[0]):
        return True
    titles = filter(None, (procedure.goal, contender.title, procedure.subgoal))
    return any(text_key(answer) == text_key(title) or is_same_job(answer, title) for title in titles)
