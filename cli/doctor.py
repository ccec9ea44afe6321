"""`stepgraph doctor`."""

from typer import Exit

from stepgraph.cli import options
from stepgraph.runtime.settings import Settings

_STYLES = {"ok": "green", "warning": "yellow", "error": "bold red"}


def doctor(
    checkpoint: options.Checkpoint = Settings.checkpoint,
    tracker_checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    captioner: options.Captioner = "",
    as_json: options.Json = False,
) -> None:
    """Check Python, ROS, CUDA and the models, and say how to fix what is wrong. Uses no network."""
    from stepgraph.cli.checkup import examine
    from stepgraph.cli.display import console, literal, print_json

    healthy = True
    for finding in examine(checkpoint, tracker_checkpoint, captioner):
        healthy &= finding.status != "error"
        if as_json:
            print_json(finding)
            continue
        status = literal(f"{finding.status:8}", _STYLES[finding.status])
        console.print(status + literal(f"{finding.check}: {finding.message}"), soft_wrap=True)
        if finding.fix:
            console.print(literal(f"{'':8}fix: {finding.fix}", "bold"), soft_wrap=True)
    raise Exit(0 if healthy else 1)
