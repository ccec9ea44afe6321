"""`stepgraph replay`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from stepgraph.cli import options
from stepgraph.runtime.settings import JITTER, MAX_FRAME_AGE, MIN_SCORE, UNSEEN_AFTER, Settings
from stepgraph.task.errors import InputError, StepgraphError
from stepgraph.task.messages import KeyValue

if TYPE_CHECKING:
    from stepgraph.evaluation.replay.runs import Row


def replay(
    context: Context,
    bags: Annotated[list[Path], Argument(metavar="BAG...", help="Bags, or folders of bags.")],
    annotations: options.Annotations = None,
    instruction_topic: options.InstructionTopic = "",
    image_topic: options.ImageTopic = "",
    detections_topic: Annotated[str, Option(help="A detector's vision_msgs topic, or none.")] = "",
    report: Annotated[Path | None, Option(help="A folder for report.html, .json and .csv.")] = None,
    output: Annotated[Path | None, Option(help="A new bag for the inputs and our outputs.")] = None,
    compare: Annotated[str, Option(help="A second checkpoint, run on the same events.")] = "",
    recorded: Annotated[bool, Option("--recorded", help="Score the next_steps in the bag itself.")] = False,
    procedure: Annotated[
        list[str] | None, Option(help="Procedures with locations, to score the world against.")
    ] = None,
    fail_under: Annotated[
        list[str] | None, Option(help="Exit with 1 if top1 is under this, from 0 to 1; or NAME=NUMBER.")
    ] = None,
    checkpoint: options.Checkpoint = Settings.checkpoint,
    corpus: options.Corpus = None,
    library: options.Library = None,
    mode: options.Mode = Settings.mode,
    skills: options.Skills = "",
    world: options.World = "",
    lexicon: options.Lexicon = "",
    check_world: options.CheckWorld = Settings.check_world,
    max_retries: Annotated[int, Option(help="Failures before a step makes way.")] = Settings.max_retries,
    tracker_checkpoint: options.TrackerCheckpoint = Settings.tracker_checkpoint,
    knowledge: options.Knowledge = "",
    candidates: options.Candidates = Settings.candidates,
    explain: options.Explain = False,
    captioner: options.Captioner = "",
    caption_size: Annotated[int, Option(min=0, help="Pixels a side that BLIP looks at; 224 is faster.")] = 0,
    max_frame_age: Annotated[
        float, Option(min=0, help="Seconds before a frame is stale; 0 for never.")
    ] = MAX_FRAME_AGE,
    roi: options.Roi = "",
    detection_labels: Annotated[str, Option(help="Names, one a line, for classes that are numbers.")] = "",
    min_score: Annotated[
        float, Option(min=0, max=1, help="Leave out detections that score less.")
    ] = MIN_SCORE,
    unseen_after: Annotated[
        float,
        Option(
            min=0, max=1e8, help="Seconds before a thing that is no longer reported is unseen; 0 for never."
        ),
    ] = UNSEEN_AFTER,
    jitter: Annotated[
        float, Option(min=0, help="How far an observed decimal may stray and be no news.")
    ] = JITTER,
    device: options.Device = Settings.device,
    precision: options.Precision = Settings.precision,
    as_json: options.Json = False,
) -> None:
    """Score the planner on recorded runs: what it proposes against what really came next."""
    from stepgraph.bags.annotations import read_annotations
    from stepgraph.bags.playback import FrameSettings
    from stepgraph.cli.display import print_json
    from stepgraph.evaluation.replay.batch import Batch
    from stepgraph.evaluation.replay.judging import judge
    from stepgraph.evaluation.replay.locations import read_labels
    from stepgraph.evaluation.replay.models import Models
    from stepgraph.evaluation.replay.report import Report
    from stepgraph.evaluation.replay.scores import summarize
    from stepgraph.evaluation.replay.thresholds import parse_thresholds, shortfalls
    from stepgraph.runtime.world import detectors

    settings = options.settings_of(context, explain=explain or report is not None)
    if compare and mode == "library_only":
        raise InputError("--compare needs a planner, and --mode library_only uses none")
    thresholds, labels = parse_thresholds(fail_under or ()), read_labels(*procedure) if procedure else []
    files = Report(report) if report else None  # fail now, not after an hour of replay
    frame_settings = FrameSettings(
        max_frame_age=max_frame_age,
        roi=options.parse_roi(roi),
        detectors=detectors.DetectorSettings(min_score, unseen_after, jitter),
        detection_labels=detectors.read_labels(detection_labels),
    )
    models = Models(
        settings, frame_settings, captioner, caption_size, compare, recorded, thumbnails=report is not None
    )
    annotated = read_annotations(annotations) if annotations else ()
    batch = Batch(models, annotated, instruction_topic, image_topic, output, detections_topic)
    results = (replace(batch, on_row=_print_answer) if as_json else batch).replay(bags)

    judged = [item for run in results.runs for item in judge(run, models.embedder, labels)]
    if labels and not any(item.facts for item in judged):
        results.warn("the world was not scored: no tracked task has the goal or the steps of a --procedure")
    if not any(item.truth for item in judged):
        results.warn("no prediction was scored: that takes a goal and at least one step after it")
    summary = summarize(results, judged, candidates, recorded=recorded)
    page = files.write(summary, judged) if files else None
    if as_json:
        print_json({"summary": summary})
    else:
        _show(summary, page)
    problems = list(shortfalls(thresholds, summary["scores"]))
    if results.failed:
        problems.append(
            f"{len(results.failed)} of {len(results.failed) + len(results.runs)} bags could not be replayed"
        )
    if problems:
        raise StepgraphError("; ".join(problems))


def _print_answer(bag: str, row: "Row") -> None:
    from stepgraph.cli.display import print_json

    if row.answer:
        print_json(replace(row.answer, extras=(*row.answer.extras, KeyValue("bag", bag))))


def _show(summary: dict[str, Any], page: Path | None) -> None:
    from rich.box import SIMPLE_HEAD
    from rich.table import Table

    from stepgraph.cli.display import console, literal
    from stepgraph.evaluation.replay.score_lines import outcome_lines, score_lines

    compare, bags = summary["compare"], summary["bags"]
    table = Table("", box=SIMPLE_HEAD)
    for heading in [summary["model"], *([compare["model"], "difference [95%]"] if compare else [])]:
        table.add_column(literal(heading), justify="right", overflow="fold")
    for line in score_lines(summary):
        style = {"better": "green", "worse": "red"}.get(line.trend, "")
        paired = [literal(line.compared), literal(line.difference, style)] if compare else []
        table.add_row(line.label, line.value, *paired)
    console.print(
        f"{summary['scores']['predictions']} predictions scored, from "
        f"{sum(bag['messages'] for bag in bags):,} messages in {len(bags)} bag{'s' * (len(bags) > 1)}"
    )
    console.print(table)
    for text in outcome_lines(summary):
        console.print(text)
    if page:
        console.print(literal(f"report: {page}"), soft_wrap=True)
