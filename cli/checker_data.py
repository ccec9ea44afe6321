"""What `stepgraph train checker` and `stepgraph eval checker` share."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from stepgraph.cli import options
from stepgraph.task.errors import InputError

if TYPE_CHECKING:
    from stepgraph.evaluation.checker.samples import Sample
    from stepgraph.evaluation.checker.scores import Score

Data = Annotated[
    list[Path],
    Argument(
        metavar="BAG...", help="Bags, folders of bags or of episodes, or .jsonl files of pairs of images."
    ),
]


def samples_in(
    data: Sequence[Path], annotations: Path | None, instruction_topic: str, image_topic: str, roi: str
) -> Iterator[Sample]:
    """The first is read at once, so that most bad input is refused before a model loads."""
    from stepgraph.bags.annotations import read_annotations
    from stepgraph.evaluation.checker.recordings import Recordings

    rows = read_annotations(annotations) if annotations else ()
    samples = Recordings(rows, instruction_topic, image_topic, options.parse_roi(roi)).samples(data)
    if (first := next(samples, None)) is None:
        raise InputError(
            "there is no step here that a camera can check: that takes a goal, then steps that put, "
            "pick up, open or shut something, with a frame at each"
        )
    return chain([first], samples)


def show_scores(title: str, scores: Mapping[str, Score], as_json: bool) -> None:
    """Print a table, or one JSON object."""
    from rich.box import SIMPLE_HEAD
    from rich.table import Column, Table

    from stepgraph.cli.display import console, literal, print_json

    if as_json:
        rows = {
            name: asdict(one) | {"right": one.right and one.right._asdict()} for name, one in scores.items()
        }
        print_json({"title": title, "scores": rows})
        return
    headings = ("pairs", "confirmed", "contradicted", "unsure", "% right [95%]", "Brier")
    columns = [Column(heading, justify="right", no_wrap=True) for heading in headings]
    table = Table(Column(overflow="fold"), *columns, box=SIMPLE_HEAD, show_edge=False, padding=(0, 0, 0, 1))
    for name, one in scores.items():
        right = "{:.0f} [{:.0f}, {:.0f}]".format(*(100 * share for share in one.right)) if one.right else ""
        counts = (one.pairs, one.confirmed, one.contradicted, one.unsure)
        table.add_row(literal(name), *map(str, counts), literal(right), f"{one.brier:.2f}")
    console.print(literal(title, "bold"), table)
