"""`stepgraph caption`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stepgraph.cli import options
from stepgraph.models.captioner import captioning_is_on
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Caption, Header

_AT_ONCE = 4


def caption(
    images: Annotated[list[Path], Argument(metavar="IMAGE...", help="Photos: JPEG, PNG, WebP and the like.")],
    captioner: Annotated[str, Option(help="A BLIP model id or folder. Default: BLIP-large.")] = "",
    size: Annotated[
        int, Option(help="Side in pixels that BLIP sees; 224 is faster and rougher. 0: its own.")
    ] = 0,
    device: options.Device = "auto",
    precision: options.Precision = "auto",
    json: options.Json = False,
) -> None:
    """Say what each image shows."""
    from stepgraph.cli.display import console, literal, print_json
    from stepgraph.task.images import read_image

    if not captioning_is_on(captioner):
        raise InputError("caption needs a captioner; leave --captioner out for BLIP-large")
    # A bad file is reported before the model loads. Its pixels are not kept, as there may be thousands.
    for path in images:
        read_image(path)

    from stepgraph.models.captioner import Captioner

    model = Captioner.load(captioner, device=device, precision=precision, size=size)
    for start in range(0, len(images), _AT_ONCE):
        paths = images[start : start + _AT_ONCE]
        for path, text in zip(paths, model.caption_many(map(read_image, paths)), strict=True):
            if json:
                print_json(Caption(header=Header(frame_id=str(path)), text=text))
            else:
                console.print(literal(f"{path}: ", "dim") + literal(text), soft_wrap=True)
