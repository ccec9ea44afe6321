"""From a file or from flags to procedures, and from a procedure to the events of a robot doing it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from stepgraph.language.manuals import read_procedures
from stepgraph.models.captioner import captioning_is_on
from stepgraph.runtime.loading import load_start
from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.messages import Event
from stepgraph.task.procedures import Procedure
from stepgraph.task.scenes import Scene
from stepgraph.task.vocabulary import Kind


@dataclass(frozen=True)
class Query:
    """The events of a robot doing a procedure, and the world that it starts in."""

    events: list[Event]
    start: Scene


def read_queries(
    file: Path | None,
    goal: str = "",
    subgoal: str = "",
    steps: Sequence[str] | None = None,
    images: Sequence[Path] | None = None,
    answers: Sequence[str] | None = None,
    captioner: str = "",
    settings: Settings | None = None,
) -> list[Query]:
    """Each procedure, with its photos captioned. One with no world of its own starts in that of `settings`.

    Mistakes show before any model loads.
    """
    start = load_start(settings := settings or Settings())
    if file is not None and (goal or subgoal or steps or images or answers):
        raise InputError("give a FILE, or --goal with --step, --image and --answer, but not both")
    if file is not None:
        procedures = read_procedures(file)
        shown = [_shown(procedure) for procedure in procedures]
    elif goal:
        procedures = [Procedure(goal, tuple(steps or ()), subgoal)]
        replies = [(checked(Event(kind=Kind.ANSWER, text=answer)), None) for answer in answers or ()]
        shown = [[*_from_flags(procedures[0], images or ()), *replies]]
    else:
        raise InputError("give a FILE of procedures, or --goal")
    photos = list(dict.fromkeys(photo for pairs in shown for event, photo in pairs if photo))
    captions = _captions(photos, captioner, settings) if photos and captioning_is_on(captioner) else {}
    return [
        Query(
            [replace(e, caption=captions.get(photo, e.caption)) if photo else e for e, photo in pairs],
            start if procedure.world is None else procedure.world,
        )
        for procedure, pairs in zip(procedures, shown, strict=True)
    ]


def _shown(procedure: Procedure) -> list[tuple[Event, Path | None]]:
    """Each event, with the photo that is still to be captioned for it."""
    none = [""] * len(procedure.steps)
    pairs: list[tuple[Event, Path | None]] = [(Event(kind=Kind.GOAL, text=procedure.goal), None)]
    if procedure.subgoal:
        pairs.append((Event(kind=Kind.SUBGOAL, text=procedure.subgoal), None))
    for step, caption, photo in zip(
        procedure.steps, procedure.captions or none, procedure.images or [None] * len(none), strict=True
    ):
        pairs.append((Event(kind=Kind.STEP, text=step, caption=caption), None if caption else photo))
    try:
        return [(checked(event), photo) for event, photo in pairs]
    except InputError as error:
        raise InputError(f"{procedure.origin}: {error}" if procedure.origin else str(error)) from error


def _from_flags(procedure: Procedure, images: Sequence[Path]) -> list[tuple[Event, Path | None]]:
    """The last photo goes with the last step, and so on backwards; one more shows the scene at the goal."""
    pairs = _shown(procedure)
    places = [number for number, (event, _) in enumerate(pairs) if event.kind != Kind.SUBGOAL]
    if len(images) > len(places):
        raise InputError(
            f"there are {len(images)} images for {len(procedure.steps)} steps; "
            "give at most one a step and one for the goal"
        )
    for place, photo in zip(reversed(places), reversed(images), strict=False):
        pairs[place] = (pairs[place][0], photo)
    return pairs


def _captions(photos: Sequence[Path], name: str, settings: Settings) -> dict[Path, str]:
    from stepgraph.task.images import read_image

    for photo in photos:
        read_image(photo)

    from stepgraph.models.captioner import Captioner

    captioner = Captioner.load(name, **settings.hardware)
    return {photo: captioner.caption(read_image(photo)) for photo in photos}
