"""From a file or from flags to procedures, and from a procedure to the events of a robot doing it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from stepgraph.models.captioner import captioning_is_on
from stepgraph.task.errors import InputError
from stepgraph.task.events import checked
from stepgraph.task.files.procedures import read_procedures
from stepgraph.task.messages import Event
from stepgraph.task.procedures import Procedure


def read_queries(
    file: Path | None,
    goal: str = "",
    subgoal: str = "",
    steps: Sequence[str] | None = None,
    images: Sequence[Path] | None = None,
    *,
    captioner: str = "",
    device: str = "auto",
    precision: str = "auto",
) -> list[list[Event]]:
    """The events of each procedure, with its photos captioned. Mistakes show before any model loads."""
    if file is not None and (goal or subgoal or steps or images):
        raise InputError("give a FILE, or --goal with --step and --image, but not both")
    if file is not None:
        shown = [_shown(procedure) for procedure in read_procedures(file)]
    elif goal:
        shown = [_from_flags(Procedure(goal, tuple(steps or ()), subgoal), images or ())]
    else:
        raise InputError("give a FILE of procedures, or --goal")
    photos = list(dict.fromkeys(photo for pairs in shown for event, photo in pairs if photo))
    captions = _captions(photos, captioner, device, precision) if captioning_is_on(captioner) else {}
    return [
        [
            replace(event, caption=captions.get(photo, event.caption)) if photo else event
            for event, photo in pairs
        ]
        for pairs in shown
    ]


def _shown(procedure: Procedure) -> list[tuple[Event, Path | None]]:
    """Each event, with the photo that is still to be captioned for it."""
    none = [""] * len(procedure.steps)
    pairs: list[tuple[Event, Path | None]] = [(Event(kind="goal", text=procedure.goal), None)]
    if procedure.subgoal:
        pairs.append((Event(kind="subgoal", text=procedure.subgoal), None))
    for step, caption, photo in zip(
        procedure.steps, procedure.captions or none, procedure.images or [None] * len(none), strict=True
    ):
        pairs.append((Event(kind="step", text=step, caption=caption), None if caption else photo))
    try:
        return [(checked(event), photo) for event, photo in pairs]
    except InputError as error:
        raise InputError(f"{procedure.origin}: {error}" if procedure.origin else str(error)) from error


def _from_flags(procedure: Procedure, images: Sequence[Path]) -> list[tuple[Event, Path | None]]:
    """The last photo goes with the last step, and so on backwards; one more shows the scene at the goal."""
    pairs = _shown(procedure)
    places = [number for number, (event, _) in enumerate(pairs) if event.kind != "subgoal"]
    if len(images) > len(places):
        raise InputError(
            f"there are {len(images)} images for {len(procedure.steps)} steps; "
            "give at most one a step and one for the goal"
        )
    for place, photo in zip(reversed(places), reversed(images), strict=False):
        pairs[place] = (pairs[place][0], photo)
    return pairs


def _captions(photos: Sequence[Path], name: str, device: str, precision: str) -> dict[Path, str]:
    if not photos:
        return {}
    from stepgraph.task.images import read_image

    for photo in photos:
        read_image(photo)

    from stepgraph.models.captioner import Captioner

    captioner = Captioner.load(name, device=device, precision=precision)
    return {photo: captioner.caption(read_image(photo)) for photo in photos}
