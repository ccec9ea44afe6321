"""`stepgraph check`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stepgraph.cli import options
from stepgraph.task.checks import Verdict
from stepgraph.task.errors import InputError

_STYLES = {Verdict.CONFIRMED: "green", Verdict.CONTRADICTED: "red", Verdict.UNSURE: "yellow"}


def check(
    file: Annotated[
        Path, Argument(metavar="FILE", help="JSON Lines of a step, and the images before and after it.")
    ],
    checker: options.Checker = "default",
    pictures: Annotated[Path | None, Option(help="A new folder for a picture of each check.")] = None,
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    as_json: options.Json = False,
) -> None:
    """Say whether each step worked, from the pictures before and after it."""
    from PIL import Image

    from stepgraph.cli.display import console, literal, print_json
    from stepgraph.runtime.checking.claims import claims_in
    from stepgraph.runtime.checking.drawing import draw_check
    from stepgraph.runtime.checking.pairs import read_pairs
    from stepgraph.task.images import read_image

    pairs = read_pairs(file)
    # A bad image is reported before the model loads. Its pixels are not kept, as there may be thousands.
    for path in {path for pair in pairs for path in (pair.before, pair.after)}:
        read_image(path)
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
        if any(pictures.iterdir()):
            raise InputError(f"{pictures} is not empty; give --pictures a new folder")

    from stepgraph.models.checker import Checker

    model = Checker.load(checker, device=device, precision=precision)
    for number, pair in enumerate(pairs, 1):
        before, after = read_image(pair.before), read_image(pair.after)
        found = model.check(claims_in(pair.step), before, after)
        if as_json:
            result = {
                "verdict": found.verdict,
                "probability": round(found.probability, 3),
                "reason": found.reason,
            }
            print_json({**pair.model_dump(exclude={"worked"}), **result})
        else:
            verdict = literal(f"{found.verdict:<12} {found.probability:.2f}  ", _STYLES[found.verdict])
            console.print(
                verdict + literal(pair.step) + literal(f"  ({found.reason})", "dim"), soft_wrap=True
            )
        if pictures:
            Image.fromarray(draw_check(pair.step, found, before, after)).save(pictures / f"{number:04}.png")
