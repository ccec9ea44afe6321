"""`stepgraph pack`"""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stepgraph.task.errors import InputError


def pack(
    procedure: Annotated[Path, Argument(help="A procedure file. Several procedures follow one another.")],
    bag: Annotated[Path, Argument(help="The bag folder to create.")],
    video: Annotated[Path | None, Option(help="A video of the task, in place of the photos.")] = None,
    times: Annotated[
        str, Option(help="When each step ends in the video, in seconds or m:ss: 4.5,12,1:03.")
    ] = "",
    interval: Annotated[float, Option(min=0.01, max=3600, help="Seconds between steps, with photos.")] = 3.0,
) -> None:
    """Write a bag from a procedure with photos, or with a video and step times."""
    if bool(video) != bool(times):
        raise InputError("--video and --times go together: give the time at which each step ends")

    from stepgraph.bags.annotations import parse_time
    from stepgraph.bags.packing import pack_photos, pack_video
    from stepgraph.language.manuals import read_procedures

    procedures = read_procedures(procedure)
    if video is None:
        count = pack_photos(procedures, bag, interval)
    elif len(procedures) > 1:
        raise InputError(f"{procedure} holds {len(procedures)} procedures, and a video goes with one")
    else:
        count = pack_video(procedures[0], bag, video, [*map(parse_time, re.findall(r"[^,;\s]+", times))])
    print(f"wrote {count} messages to {bag}")
