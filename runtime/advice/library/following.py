"""A site's procedure as advice."""

from dataclasses import replace

from stepgraph.runtime.advice.library.library import Library
from stepgraph.runtime.advice.library.place import Deviation
from stepgraph.runtime.advice.situation import Situation
from stepgraph.task.messages import Candidate, NextSteps
from stepgraph.task.vocabulary import Origin, Source, Status


def follow(library: Library, situation: Situation, strict: bool) -> NextSteps | None:
    """The next step of the task's procedure. None if it has none, unless `strict` wants the reason."""
    task = situation.task
    place = library.follow(task.goal, [step.text for step in task.steps], subgoal=task.subgoal, strict=strict)
    if isinstance(place, Deviation):
        return NextSteps(status=Status.NO_MATCH, message=place.reason) if strict else None
    procedure = place.procedure
    answer = NextSteps(
        procedure=procedure.id or procedure.goal,
        procedure_step=min(place.next_index + 1, len(procedure.steps)),
        procedure_length=len(procedure.steps),
        skipped=place.skipped,
    )
    if place.next_index == len(procedure.steps):
        return replace(answer, status=Status.DONE, done_probability=1.0)
    step = Candidate(procedure.steps[place.next_index], place.confidence, Origin.LIBRARY)
    step = replace(situation.ground([step])[0], text=step.text)
    # The site's own step outranks the tracker's reading of text, but not what was observed or executed.
    certain = tuple(entity for entity in situation.scene if entity.source != Source.TEXT)
    return replace(answer, status=Status.OK, candidates=tuple(situation.rank([step], certain)))
