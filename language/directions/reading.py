"""A procedure's outline as directions. Whatever is not understood stays one step, in the author's words."""

import re
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from stepgraph.language.directions import phrases
from stepgraph.language.directions.arranging import arranged, with_otherwise
from stepgraph.language.directions.calls import Names
from stepgraph.language.directions.instructions import commanding, is_prohibition
from stepgraph.language.directions.parameters import Values, fill
from stepgraph.language.directions.phrases import as_sentence, bare, number_in
from stepgraph.task.directions import (
    MAX_ROUNDS,
    AnyOrder,
    Branch,
    Condition,
    Direction,
    Directions,
    Do,
    Entry,
    ForEach,
    Jump,
    Redo,
    Repeat,
    Stop,
    Until,
    Warn,
)
from stepgraph.task.files.procedure_lines import is_warning
from stepgraph.task.outlines import Item
from stepgraph.task.procedures import Procedure


def read_directions(procedure: Procedure, names: Names, values: Values) -> Directions:
    """What a procedure directs, with `values` for its parameters. It may call those in `names`."""
    outline = procedure.outline or tuple(map(Item, procedure.steps))
    return _Reader(names, values, outline).entries(outline, "")
