"""Running the tracker over labelled text, in each of the three ways that it is scored."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.language.inflection import name_words
from stepgraph.language.narration.nouns import is_piece
from stepgraph.language.reader import read_phrase
from stepgraph.runtime.world import StepReader, World
from stepgraph.task.messages import UNKNOWN, Event
from stepgraph.task.places import attribute
from stepgraph.task.procedures import GONE
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.models.tracker import Tracker


def with_entities_given(tracker: Tracker, grid: Grid, *, online: bool) -> Grid:
    """Offline, the state reasoner sees every step's prediction. Online, a decision stands once it is made."""
    from stepgraph.models.tracker.paragraphs import predict_paragraph

    config = tracker.network.config
    decoding = config.robot if grid.robot else config.stepwise if online else config.whole
    if online:
        decoding = decoding.model_copy(update={"hindsight": 0.0})
    reasoner = tracker.reasoner(decoding)
    rows = predict_paragraph(tracker, grid.steps, list(grid.states), decoding, robot=grid.robot)
    decode = reasoner.stepwise if online else reasoner.whole
    return replace(grid, states={n: tuple(decode(row)) for n, row in zip(grid.states, rows, strict=True)})


def as_on_a_robot(reader: StepReader, grid: Grid) -> Grid:
    """What the tracker node would publish. The labels only name its entities, afterwards."""
    world = World(reader)
    world.apply(Event(revision=1, kind=Kind.GOAL, text="follow the steps"))
    rows: dict[str, list[str]] = {}
    handled: set[str] = set()
    for index, step in enumerate(grid.steps):
        graph = world.apply(Event(revision=index + 2, kind=Kind.STEP, text=step))
        origins = {change.entity: change.from_location or GONE for change in graph.changes}
        handled |= {e.id for e in graph.entities if e.id in origins and attribute(e, "sliced") == "true"}
        for entity in graph.entities:
            # The household labels count a thing as gone once it is sliced, until its slices are handled.
            cut_up = not grid.sparse and attribute(entity, "sliced") == "true"
            state = entity.location if entity.exists and not (cut_up and entity.id not in handled) else GONE
            row = rows.setdefault(entity.id, [UNKNOWN] * (index + 1))
            if set(row) == {UNKNOWN}:  # a step may tell where a thing has been all along
                row[:] = [origins.get(entity.id, state)] * len(row)
            row.append(state)
    for row in rows.values():  # the world may have forgotten it
        row += row[-1:] * (len(grid.steps) + 1 - len(row))
    names = {entity.id: entity.name for entity in world.graph.entities}
    states = {}
    for participant in sorted(grid.states, key=len, reverse=True):
        fitting = [id_ for id_ in rows if _means(names.get(id_, id_), participant)]
        best = max(fitting, key=lambda id_: (len(set(rows[id_])), id_ == participant), default=None)
        states[participant] = tuple(rows.pop(best)) if best else (UNKNOWN,) * (len(grid.steps) + 1)
    invented = {f"{id_} (unlisted)": tuple(row) for id_, row in rows.items() if len(set(row)) > 1}
    return replace(grid, states={**{name: states[name] for name in grid.states}, **invented})


def with_gold_wording(predicted: Grid, gold: Grid) -> Grid:
    """A place goes by the labels' word for it where one name extends the other: `round table` and `table`."""
    places = sorted({place for row in gold.states.values() for place in row} - {UNKNOWN, GONE})

    def reworded(row: Sequence[str], labels: Sequence[str]) -> tuple[str, ...]:
        return tuple(next((own for own in (*labels, *places) if _means(p, own)), p) for p in row)

    states = {name: reworded(row, gold.states.get(name, ())) for name, row in predicted.states.items()}
    return replace(predicted, states=states)


def _means(name: str, label: str) -> bool:
    """Whether one name only says more than the other: "red mug" and "mug", but not "mug rack"."""
    for synonym in label.split(";"):
        short, long = sorted((name_words(text.replace(" of ", " ")) for text in (name, synonym)), key=len)
        heads = {read_phrase(text).head for text in (name, synonym)}
        if (
            short
            and {*short} <= {*long}
            and (len(heads) == 1 or is_piece(name) or is_piece(synonym) or " of " in name + synonym)
        ):
            return True
    return name == label


def location_accuracy(gold: Sequence[Grid], predicted: Sequence[Grid]) -> dict[str, float]:
    """For procedures with `locations`: the share of changes, and of last scenes, that are right."""
    changes, tasks = [], []
    for own, other in zip(gold, predicted, strict=True):
        states = with_gold_wording(other, own).states
        rows = [(row, states[name]) for name, row in own.states.items()]
        changes += [
            row[t] == found[t] for row, found in rows for t in range(1, len(row)) if row[t] != row[t - 1]
        ]
        tasks.append(all(row[-1] in (found[-1], UNKNOWN) for row, found in rows))
    return {"changes": sum(changes) / (len(changes) or 1), "last_scenes": sum(tasks) / len(tasks)}
