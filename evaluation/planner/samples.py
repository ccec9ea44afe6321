"""What a planner is asked in an evaluation: every prefix of at least one step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal

from stepgraph.evaluation.planner.captions import CaptionSimulator
from stepgraph.models.planner.query import Query
from stepgraph.task.errors import InputError
from stepgraph.task.procedures import Procedure

CaptionMode = Literal["own", "none", "simulated", "wrong"]


@dataclass(frozen=True)
class Sample:
    procedure: Procedure
    task: int  # the procedure's number, by which samples are resampled together
    query: Query

    @property
    def done(self) -> int:
        return len(self.query.steps)

    @property
    def target(self) -> str:
        """Empty where the task is over."""
        return "".join(self.procedure.steps[self.done : self.done + 1])


def samples_of(
    procedures: Sequence[Procedure], captions: CaptionMode = "own", limit: int = 0
) -> list[Sample]:
    """With a limit, a draw that depends on nothing but the procedures."""
    places = [(task, done) for task, p in enumerate(procedures) for done in range(1, len(p.steps) + 1)]
    if 0 < limit < len(places):
        places = sorted(Random(0).sample(places, len(places))[:limit])
    simulator, samples = CaptionSimulator(procedures), []
    for task, done in places:
        procedure, random = procedures[task], Random(f"{task} {done}")
        query = Query.after(procedure, done)
        if captions == "none":
            query = replace(query, captions=())
        elif captions == "simulated":
            query = replace(
                query, captions=tuple(simulator.caption(procedure, n, random) for n in range(done))
            )
        elif captions == "wrong":
            query = replace(query, captions=tuple(simulator.wrong(random) for _ in range(done)))
        samples.append(Sample(procedure, task, query))
    if not any(sample.target for sample in samples):
        raise InputError("there is no next step to predict: a procedure needs at least two steps")
    return samples


def whole_procedures(procedures: Sequence[Procedure]) -> list[Procedure]:
    """The authors' data has a line for each step, its history included. Those lines become one procedure.

    Left apart, each would look like a finished task, and early steps would count many times.
    """
    whole: dict[int, Procedure] = {}
    started: dict[tuple[str, str], list[int]] = {}
    for number, line in sorted(enumerate(procedures), key=lambda pair: len(pair[1].steps)):
        history = line.steps[:-1]
        others = (
            [] if line.id or line.skills or line.images else started.setdefault((line.goal, line.subgoal), [])
        )
        earlier = next((n for n in others if history and whole[n].steps[-len(history) :] == history), None)
        if earlier is None:
            whole[number] = line
            others.append(number)
            continue
        before, kept = whole[earlier], len(whole[earlier].steps) - len(history)
        captions = (*(before.captions or [""] * kept)[:kept], *line.captions) if line.captions else ()
        whole[earlier] = replace(line, steps=(*before.steps, line.steps[-1]), captions=captions, locations=())
    return [whole[number] for number in sorted(whole)]
