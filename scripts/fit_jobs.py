"""Fits the `WEIGHTS` of `runtime/advice/library/jobs.py`, and prints them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np
import typer
import yaml
from sklearn.linear_model import LogisticRegression

from stepgraph.evaluation.library import find_runs
from stepgraph.language.manuals import read_procedures
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.retrieval import starter_corpus
from stepgraph.runtime.advice.library import Library
from stepgraph.runtime.advice.library.choosing import Naming
from stepgraph.runtime.advice.library.jobs import Signs
from stepgraph.task.messages import Event
from stepgraph.task.procedures import Procedure
from stepgraph.task.progress import Task

_LIBRARY = 20
_WORDING_WEIGHT = 5.0  # there are few of them, and they alone are of other trades
Sample = tuple[Signs | None, bool, float]


def fit(described: Path, wordings: Path, jobs: int = 1000) -> None:
    """DESCRIBED is as for `stepgraph eval library`, and WORDINGS is `training/text/goal-wordings.yaml`."""
    embedder, runs = Embedder.load(), find_runs(read_procedures(described))
    # The map of `fit_paraphrases.py` has seen these, so their cosines would be too good.
    seen = set(map(id, Random(0).sample(runs, min(2400, len(runs) // 2))))
    runs = Random(1).sample([run for run in runs if id(run) not in seen], min(jobs, len(runs) // 2))
    groups = (runs[start : start + _LIBRARY] for start in range(0, len(runs), _LIBRARY))
    samples = [sample for group in groups for sample in _described(group, embedder)]
    samples += _reworded(yaml.safe_load(wordings.read_text()), embedder)
    signs, same, weights = zip(*(sample for sample in samples if sample[0]), strict=True)
    model = LogisticRegression(C=1.7, max_iter=2000).fit(np.array(signs)[:, :-1], same, weights)
    print(Signs(*np.round([*model.coef_[0], *model.intercept_], 2).tolist()))


def _described(runs: Sequence[Sequence[Procedure]], embedder: Embedder) -> Iterator[Sample]:
    library = Library([run[0] for run in runs], embedder)
    embedder.encode([text for run in runs for text in (run[1].goal, *run[1].steps)])
    for own, query, *_ in runs:
        for done in range(len(query.steps) + 1):
            choice = library.choose(
                Task(goal=query.goal, steps=tuple(Event(text=s) for s in query.steps[:done]))
            )
            for contender in choice.contenders:
                procedure = contender.run.job.procedure
                if procedure is own or _handling(procedure) != _handling(own):
                    yield choice.signs(contender), procedure is own, 1.0


def _handling(procedure: Procedure) -> object:
    """Equal for two recordings of one job, which are no examples of different ones."""
    return {call for call in procedure.skills if not call.startswith("Goto")} or procedure.id


def _reworded(wordings: dict[str, dict[str, list[str]]], embedder: Embedder) -> Iterator[Sample]:
    library = Library(starter_corpus(), embedder)
    for title, kinds in wordings.items():
        for goal in (*kinds["same"], *kinds["other"]):
            choice, same = library.choose(Task(goal=goal)), goal in kinds["same"]
            for contender in choice.contenders if choice.naming == Naming.LOOSE else ():
                if (titled := contender.run.job.procedure.goal == title) or same:
                    yield choice.signs(contender), titled and same, _WORDING_WEIGHT


if __name__ == "__main__":
    typer.run(fit)
