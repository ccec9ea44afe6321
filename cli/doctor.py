"""`stepgraph doctor`."""

from collections.abc import Iterator

from typer import Exit

from stepgraph.cli import checkup, options
from stepgraph.cli.checkup import Finding, Health
from stepgraph.runtime.settings import Settings

_STYLES = {Health.OK: "green", Health.WARNING: "yellow", Health.ERROR: "bold red"}


def doctor(
    checkpoint: options.Checkpoint = Settings.checkpoint,
    tracker_checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    captioner: options.Captioner = "",
    checker: options.CheckerOrNone = "default",
    as_json: options.Json = False,
) -> None:
    """Check Python, ROS, CUDA and the models, and say how to fix what is wrong. Uses no network."""
    from stepgraph.cli.display import console, literal, print_json

    healthy = True
    for finding in _examine(checkpoint, tracker_checkpoint, captioner, checker):
        healthy &= finding.status != Health.ERROR
        if as_json:
            print_json(finding)
            continue
        status = literal(f"{finding.status.value:8}", _STYLES[finding.status])
        console.print(status + literal(f"{finding.check}: {finding.message}"), soft_wrap=True)
        if finding.fix:
            console.print(literal(f"{'':8}fix: {finding.fix}", "bold"), soft_wrap=True)
    raise Exit(0 if healthy else 1)


def _examine(checkpoint: str, tracker_checkpoint: str, captioner: str, checker: str) -> Iterator[Finding]:
    yield checkup.python()
    yield from checkup.torch_and_devices()
    yield (packages := checkup.packages())
    yield checkup.node_python()
    yield checkup.ros()
    if packages.status == Health.OK:
        from stepgraph.cli.model_checkup import models

        yield from models(checkpoint, tracker_checkpoint, captioner, [checker])
