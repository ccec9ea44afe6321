"""A task's goal, read against one procedure: the values that it gives, and what is left to compare."""

from __future__ import annotations

from typing import NamedTuple

from stepgraph.language.comparison import missing
from stepgraph.language.directions.calls import code_and_title, short_title
from stepgraph.language.directions.loops import without_lists
from stepgraph.language.directions.parameters import fill, parameters_of, values_in, without_slots
from stepgraph.language.gists import gist
from stepgraph.language.quantities import Figure
from stepgraph.task.procedures import Procedure


class Request(NamedTuple):
    """`goal` and `title` lack what only one of them can say: a loop's things, open parameters, an id."""

    goal: str
    title: str
    values: dict[str, str]


def request_for(procedure: Procedure, goal: str, subgoal: str = "") -> Request:
    """What a goal and subgoal ask of a procedure."""
    code, title = code_and_title(procedure.goal)
    parameters = parameters_of([title, *procedure.steps])
    given = (goal, subgoal) if parameters else ()
    values = {name: value for text in given for name, value in values_in(text, parameters, title).items()}
    goal, title = without_lists(goal, [title, *procedure.steps]), without_slots(fill(title, values)) or title
    if gist(goal).words.isdisjoint(gist(title).words - gist(short_title(title)).words):
        title = short_title(title)
    # "K-2 assembly" is not "K-1 Assembly".
    coded = code and any(value.kind == Figure.CODE for value in missing(gist(goal), gist(title)))
    return Request(goal, f"{title} {code}" if coded and not parameters else title, values)
