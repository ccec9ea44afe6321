"""Options that several commands share. Their defaults are those of `Settings`."""

import re
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option

from stepgraph.runtime.settings import Settings
from stepgraph.task.errors import InputError

ProcedureFile = Annotated[
    Path | None, Argument(metavar="FILE", help="Procedures: JSON Lines, JSON, YAML, Markdown or text.")
]
Goal = Annotated[str, Option("--goal", help="The goal, in place of a file.")]
Subgoal = Annotated[str, Option("--subgoal", help="The subgoal that goes with --goal.")]
Steps = Annotated[list[str] | None, Option("--step", help="A step already done; repeat it in order.")]
Answers = Annotated[list[str] | None, Option("--answer", help="The reply to a question; repeat it in order.")]
Images = Annotated[list[Path] | None, Option("--image", help="A photo after a step; the last is the newest.")]

Checkpoint = Annotated[
    str, Option("--checkpoint", help="general, household, or a folder from `train planner`.")
]
TrackerCheckpoint = Annotated[str, Option(help="default, or a folder from `train tracker`.")]
Corpus = Annotated[
    list[str] | None,
    Option("--corpus", help="Procedures to take hints from, or none. Default: the starter corpus."),
]
Library = Annotated[
    list[str] | None, Option("--library", help="The site's own procedures: a file, folder or bag.")
]
NodeLibrary = Annotated[
    list[str] | None, Option("--library", help="The site's own procedures: a file or folder.")
]
Mode = Annotated[str, Option("--mode", help="auto, or library_only to never generate.")]
Skills = Annotated[
    str, Option("--skills", help="A YAML file of the robot's skills, or tabletop, mobile or alfred.")
]
World = Annotated[str, Option("--world", help="A YAML file of what is in the room at the start.")]
Lexicon = Annotated[str, Option("--lexicon", help="A YAML file of the site's own words.")]
CheckWorld = Annotated[bool, Option(help="Plan from the world, and demote steps that it rules out.")]
Knowledge = Annotated[str, Option("--knowledge", help="ConceptNet triples for the tracker.")]
Candidates = Annotated[int, Option("--candidates", help="How many next steps to give.")]
Explain = Annotated[bool, Option("--explain", help="Say how much each input counted.")]
Captioner = Annotated[
    str, Option("--captioner", help="A BLIP model id or folder, or none. Default: BLIP-large.")
]
Checker = Annotated[str, Option("--checker", help="default, or a folder from `train checker`.")]
CheckerOrNone = Annotated[str, Option("--checker", help="default, none, or a folder from `train checker`.")]
Annotations = Annotated[
    Path | None, Option(help="A CSV of bag, time and instruction, for bags that have no instructions.")
]
InstructionTopic = Annotated[str, Option(help="The topic of events or instructions.")]
ImageTopic = Annotated[str, Option(help="The camera's topic, or none.")]
Roi = Annotated[str, Option(help="The part of each frame to look at: X,Y,WIDTH,HEIGHT.")]
Device = Annotated[str, Option("--device", help="auto, cpu, cuda or cuda:N.")]
Precision = Annotated[str, Option("--precision", help="auto, fp32, fp16 or int8.")]
Json = Annotated[bool, Option("--json", help="Print JSON Lines and nothing else.")]


def settings_of(context: Context, **changes: Any) -> Settings:
    """From those of a command's options that are named after a setting."""
    names = {field.name for field in fields(Settings)}
    given = {name: value for name, value in context.params.items() if name in names and value is not None}
    given = {name: tuple(value) if isinstance(value, list) else value for name, value in given.items()}
    return Settings(**{**given, **changes})


def parse_roi(text: str) -> tuple[int, ...]:
    """The four numbers of `--roi`, or none if it is empty."""
    if text and not re.fullmatch(r"[\[( ]*\d+([, ]+\d+){3}[\]) ]*", text):
        raise InputError(f"--roi {text}: give four whole numbers, X,Y,WIDTH,HEIGHT")
    return tuple(map(int, re.findall(r"\d+", text)))
