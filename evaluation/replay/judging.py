"""Each answer against what really came next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from stepgraph.evaluation.replay.locations import Fact, check_world
from stepgraph.evaluation.replay.outcomes import Attempt, attempts, check_in
from stepgraph.evaluation.replay.runs import Row, Run
from stepgraph.evaluation.text_metrics import SAME_MEANING
from stepgraph.language import comparison
from stepgraph.task.checks import Check
from stepgraph.task.events import REMARK_KINDS
from stepgraph.task.messages import NextSteps
from stepgraph.task.procedures import Procedure
from stepgraph.task.vocabulary import Kind, Status

if TYPE_CHECKING:
    from stepgraph.models.embedder import Embedder


@dataclass(frozen=True)
class Match:
    rank: int  # of the first candidate that means the true step, from 1; 0 if none does
    similarity: float  # the first candidate's cosine with it


@dataclass(frozen=True)
class Judged:
    """A row is scored if it has a `truth`, or if the task was `finished` there."""

    bag: str
    seconds: float
    row: Row
    truth: str = ""
    finished: bool = False
    verdict: Match | None = None
    compared: Match | None = None
    facts: tuple[Fact, ...] = ()
    attempt: Attempt | None = None  # on the row that starts a call
    check: Check | None = None

    @property
    def merit(self) -> float:
        """Lowest for the worst step: done too early, then misses, late matches and hits, then the rest."""
        if self.verdict is None or self.row.answer is None:
            return 20.0
        if self.row.answer.status == Status.DONE:
            return -2.0
        return self.verdict.similarity + (2 + 10 / self.verdict.rank if self.verdict.rank else 0)


def judge(run: Run, embedder: Embedder, labels: Sequence[Procedure] = ()) -> Iterator[Judged]:
    """Each row of the run with its truth and scores. `labels` are procedures with `locations`."""
    facts = check_world(run, labels)
    calls = attempts(run.rows)
    for number, (row, following) in enumerate(zip(run.rows, [*run.rows[1:], None], strict=False)):
        scored = _is_prediction(row, following)
        step = row.moment.next_step if scored else None
        yield Judged(
            run.name,
            (row.time - run.start) / 1e9,
            row,
            truth=step.text if step else "",
            finished=scored and row.moment.finished,
            verdict=_match(row.answer, step.text, embedder) if step and row.answer else None,
            compared=_match(row.compared, step.text, embedder) if step and row.compared else None,
            facts=facts.get(number, ()),
            attempt=calls.get(number),
            check=check_in(row.event),
        )


def _is_prediction(row: Row, following: Row | None) -> bool:
    """A busy detector or executor must not make one step count many times, and a pause predicts nothing."""
    if row.answer is None or row.answer.status == Status.PAUSED or row.event.kind in REMARK_KINDS:
        return False
    return following is None or not row.event.kind == following.event.kind == Kind.OBSERVATION


def _match(answer: NextSteps, truth: str, embedder: Embedder) -> Match:
    texts = [candidate.text for candidate in answer.candidates]
    vectors = embedder.encode([truth, *texts])
    cosines = [round(float(cosine), 4) for cosine in vectors[1:] @ vectors[0]]
    # Embeddings put "open the door" beside "close the door", and "rack 3" beside "rack 4".
    matches = [
        cosine >= SAME_MEANING and comparison.compare(text, truth) >= comparison.Match.UNRELATED
        for text, cosine in zip(texts, cosines, strict=True)
    ]
    return Match(matches.index(True) + 1 if any(matches) else 0, cosines[0] if cosines else 0.0)
