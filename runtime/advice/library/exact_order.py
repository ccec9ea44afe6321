"""`library_only`: each report must be the step that is due. Words decide, and embeddings do not."""

import re
from collections.abc import Sequence

from stepgraph.language.words import stems
from stepgraph.runtime.advice.library.literals import missing
from stepgraph.runtime.advice.library.place import Deviation, Place
from stepgraph.runtime.advice.library.vocabulary import sense
from stepgraph.runtime.advice.library.wording import Wording, overlap, read_wording
from stepgraph.task.procedures import Procedure

_GOAL_VERBS = frozenset(map(sense, stems("make run use")))  # a dilution is made, run, or just named
_MAX_ADDED = 3
_MISHAPS = frozenset(
    stems("wrong wrongly incorrect incorrectly mistake accidentally almost nearly try attempt")
)
_RELATIONS = [
    re.compile(rf"\b(?:{words})\b")
    for words in (
        "next to|close to|beside|near",
        "under|underneath|beneath|below",
        "behind",
        "above",
        "outside",
    )
]


def same_goal(goal: str, title: str) -> bool:
    ours, theirs = read_wording(goal), read_wording(title)
    # "Prepare plate 7" is a job that "Prepare a plate" does not describe.
    return not missing(ours.literals, theirs.literals) and not _difference(ours, theirs, _GOAL_VERBS, 1)


def follow_exactly(procedures: Sequence[Procedure], reports: Sequence[str]) -> Place | Deviation:
    """The place in whichever of the procedures the reports keep to, if that leaves one next step."""
    for index, report in enumerate(map(read_wording, reports)):
        reasons = [_deviation(procedure, index, report) for procedure in procedures]
        if all(reasons):
            return Deviation(f"{reasons[0]}; take it back with `undo:`")
        procedures = [procedure for procedure, reason in zip(procedures, reasons, strict=True) if not reason]
    done = len(reports)
    if len({procedure.steps[done : done + 1] for procedure in procedures}) > 1:
        names = ", ".join(procedure.id or procedure.origin or procedure.goal for procedure in procedures[:5])
        return Deviation(
            f"several procedures fit and their next steps differ ({names}); give an id as the goal"
        )
    return Place(procedures[0], done)


def _deviation(procedure: Procedure, index: int, report: Wording) -> str:
    name = procedure.id or procedure.goal
    if index == len(procedure.steps):
        return f'"{report.text}" came after the last step of {name}'
    due = read_wording(procedure.steps[index])
    if report.key == due.key:
        return ""
    difference = _difference(report, due)
    fit = -1.0 if difference else overlap(report.words, due.words)
    for other in [*range(index + 1, len(procedure.steps)), *reversed(range(index))] if fit < 1 else ():
        step = read_wording(procedure.steps[other])
        if overlap(report.words, step.words) > fit and not _difference(report, step):
            difference = f"is step {other + 1}"
            break
    return difference and f'step {index + 1} of {name} is "{due.text}", but "{report.text}" {difference}'


def _difference(
    report: Wording, step: Wording, ignored: frozenset[str] = frozenset(), leeway: int = _MAX_ADDED
) -> str:
    """Words may be reordered, swapped for a synonym, left out or added, but not replaced by others."""
    if report.key == step.key:
        return ""
    if absent := missing(step.literals, report.literals):
        return f"does not give {' and '.join(literal.text for literal in absent)}"
    if step.literals and (extra := missing(report.literals, step.literals)):
        return f"also gives {' and '.join(literal.text for literal in extra)}"
    elsewhere = any(bool(near.search(report.key)) != bool(near.search(step.key)) for near in _RELATIONS)
    if report.rules_out(step) or report.opposes(step) or elsewhere or _MISHAPS & (report.words - step.words):
        return "says something else"
    ours, theirs = (_telling(side) - ignored for side in (report, step))
    if step.literals and ours | theirs <= {"put"}:  # "10 µL into A1" needs no verb
        return ""
    added, lacking = ours - theirs, theirs - ours
    if (
        ours.isdisjoint(theirs)
        or (added and lacking)
        or not (added.isdisjoint(_actions(report)) and lacking.isdisjoint(_actions(step)))
        or len(added) > leeway
        or len(lacking) > min(leeway, len(theirs) // 3 if step.literals == () else len(theirs) // 2)
    ):
        return "says something else"
    return ""


def _telling(wording: Wording) -> set[str]:
    values = {literal.value for literal in wording.literals}
    return {_placing(word) for word in wording.words - values}


def _actions(wording: Wording) -> set[str]:
    return set(map(_placing, wording.actions))


def _placing(word: str) -> str:
    """To move a thing somewhere is to put it there."""
    return "put" if word == "move" else word
