"""One procedure followed through one task. A run never changes: each report or answer gives a new one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial, reduce
from typing import NamedTuple

from stepgraph.language.directions.calls import Names
from stepgraph.language.directions.conditions import truth_among
from stepgraph.language.directions.loops import Thing, things_answered, things_for
from stepgraph.language.directions.parameters import Values, value_for, values_in
from stepgraph.runtime.advice.library.alignment import Aligner, Beam, Report
from stepgraph.runtime.advice.library.exact_order import deviation
from stepgraph.runtime.advice.library.matching import Scorer
from stepgraph.runtime.advice.library.place import Place, decided, due, settled
from stepgraph.runtime.advice.library.questions import Need, need_at, replied
from stepgraph.runtime.advice.library.route import Fork, Route, Which
from stepgraph.runtime.advice.library.unrolling import unroll
from stepgraph.task.directions import Condition
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Source

Truths = frozenset[tuple[Condition, str, bool]]  # each condition that the world decides, after which step


@dataclass(frozen=True)
class Failure:
    """An attempt that failed."""

    text: str


class Response(NamedTuple):
    """An answer, and what the world decides of the routes."""

    text: str
    truths: Truths = frozenset()


News = Report | Failure | Response


@dataclass(frozen=True)
class Job:
    """All that a route depends on. `goal` is the task's words, and `opening` the world as the task met it."""

    procedure: Procedure
    names: Names
    score: Scorer
    strict: bool
    max_retries: int
    goal: str
    opening: Scene
    values: Values
    loose: bool
    things: Mapping[str, Sequence[Thing]] = field(default_factory=dict)  # from answers, by noun


@dataclass(frozen=True, eq=False)
class Run:
    """`obstacle` is why it cannot be followed any further. `unheard` is an answer that fitted nothing."""

    job: Job
    route: Route
    beam: Beam
    history: tuple[News, ...] = ()
    obstacle: str = ""
    unheard: str = ""

    @classmethod
    def start(cls, job: Job) -> Run:
        """The run before any report."""
        things = partial(things_for, answered=job.things, goal=job.goal, entities=job.opening)
        try:
            route = unroll(job.procedure, job.names, job.values, things)
        except InputError as error:
            obstacle = f"{job.procedure.name} cannot be followed: {error}"
            return cls(job, Route(), ((Place(), 0.0),), obstacle=obstacle)
        return cls(job, route, ((settled(route, Place()), 0.0),))

    @property
    def odds(self) -> float:
        """For the reports so far being this procedure's steps."""
        return self.beam[0][1]

    @property
    def next_text(self) -> str:
        """The words of the step that is due, or "" if none is."""
        return "".join(self.route.steps[owed.at].text for owed in due(self.route, self.beam[0][0])[:1])

    def truths(self, scene: Scene) -> Truths:
        """What a world decides of the route's conditions. What was only said may be of an earlier round."""
        scene = tuple(entity for entity in scene if entity.source not in (Source.TEXT, Source.CAPTION))
        asked = {(fork.condition, fork.after) for fork in self.route.forks.values()}
        return frozenset((*one, truth) for one in asked if (truth := truth_among(scene, *one)) is not None)

    def place(self, truths: Truths) -> Place:
        """The likeliest place, past the forks that the world decides."""
        place, known = self.beam[0][0], {(condition, after): truth for condition, after, truth in truths}
        while not place.pending and isinstance(fork := self.route.at(place.at), Fork):
            if (fork.condition, fork.after) not in known:
                break
            past = decided(self.route, place, {place.at: known[fork.condition, fork.after]})
            place = past._replace(stray=place.stray)
        return place

    def after(self, news: News) -> Run:
        """The run once a report, a failure or an answer has come."""
        if self.obstacle:
            return self
        if isinstance(news, Response):
            return self._answered(news)
        aligner = Aligner(self.route, self.job.score, self.job.strict, self.job.loose)
        if isinstance(news, Failure):
            return self._taking(news, aligner.after_failure(self.beam, news.text))
        beam = aligner.after(self.beam, news)
        left = self.job.strict and beam[0][0].stray
        reason = deviation(self.job.procedure, self.route, beam[0][0], news.text) if left else ""
        return self._taking(news, beam, reason)

    def _taking(self, news: News, beam: Beam, obstacle: str = "") -> Run:
        return replace(self, beam=beam, history=(*self.history, news), obstacle=obstacle, unheard="")

    def _answered(self, response: Response) -> Run:
        job, route, text = self.job, self.route, response.text
        if route.missing:
            first = route.missing[0]
            named = values_in(text, route.missing) if " " in text or "=" in text else {}
            given = named or {first.name: value_for(first, text)}
            if all(given.values()):
                return self._anew(replace(job, values={**job.values, **given}))
            return replace(self, unheard=text)
        # The world may have learned the answer since the question was asked, so that is tried too.
        for truths in (response.truths, Truths()):
            place = self.place(truths)
            need, station = need_at(route, place, job.max_retries), route.at(place.at)
            noun = station.noun if isinstance(station, Which) and need == Need.THINGS else ""
            if noun and (things := things_answered(noun, text)):
                return self._anew(replace(job, things={**job.things, noun: things}))
            if (after := replied(route, place, need, text)) is not None:
                return self._taking(response, ((after, self.odds),))
        return replace(self, unheard=text)

    def _anew(self, job: Job) -> Run:
        """The same reports and answers, on the route of a job that is now better known."""
        return replace(reduce(Run.after, self.history, Run.start(job)), unheard="")
