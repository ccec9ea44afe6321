"""Running the tracker over labelled text, in each of the ways that it is scored."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.language.inflection import name_words
from stepgraph.language.narration.nouns import is_piece
from stepgraph.language.reader import read_phrase
from stepgraph.language.resolver import same_thing
from stepgraph.runtime.world import StepReader, World
from stepgraph.task.messages import UNKNOWN, Event
from stepgraph.task.places import attribute
from stepgraph.task.procedures import GONE
from stepgraph.task.vocabulary import Kind

if TYPE_CHECKING:
    from stepgraph.models.tracker import Tracker
    from stepgraph.models.tracker.prose import ProseTracker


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


def as_prose(tracker: ProseTracker, grid: Grid) -> Grid:
    """The prose tracker's states for the grid's entities, with the whole text in view."""
    rows = tracker.follow(grid.steps, list(grid.states))
    return replace(grid, states=dict(zip(grid.states, map(tuple, rows), strict=True)))


def as_on_a_robot(reader: StepReader, grid: Grid) -> Grid:
    """What the tracker node would publish. The labels only name its entities, afterwards."""
    rows, names, sliced = _published(reader, grid.steps)
    for id_, step in () if grid.sparse else sliced.items():
        # In the household labels, slicing ends a thing and makes its slices, which is then what moves.
        row, slices = rows[id_], f"{id_} slice"
        rows[id_] = row[:step] + [GONE] * (len(row) - step)
        for piece in (piece for piece in rows if is_piece(names[piece]) and _means(names[piece], names[id_])):
            rows[piece][:step] = [GONE] * step
        if len(set(row[step:])) > 1 and slices not in rows:
            rows[slices], names[slices] = [GONE] * step + row[step:], f"{names[id_]} slice"
    states = {}
    for participant in sorted(grid.states, key=len, reverse=True):
        fitting = [id_ for id_ in rows if _means(names[id_], participant)]
        alike = [id_ for id_ in fitting if is_piece(names[id_]) == is_piece(participant)]
        best = max(alike or fitting, key=lambda id_: (len(set(rows[id_])), id_ == participant), default=None)
        states[participant] = tuple(rows.pop(best)) if best else (UNKNOWN,) * (len(grid.steps) + 1)
    invented = {f"{id_} (unlisted)": tuple(row) for id_, row in rows.items() if len(set(row)) > 1}
    return replace(grid, states={**{name: states[name] for name in grid.states}, **invented})


def _published(
    reader: StepReader, steps: Sequence[str]
) -> tuple[dict[str, list[str]], dict[str, str], dict[str, int]]:
    """By id: each entity's states, its name, and for a whole that was sliced the number of that step."""
    world = World(reader)
    world.apply(Event(revision=1, kind=Kind.GOAL, text="follow the steps"))
    rows: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    sliced: dict[str, int] = {}
    for number, step in enumerate(steps, 1):
        graph = world.apply(Event(revision=number + 1, kind=Kind.STEP, text=step))
        origins = {change.entity: change.from_location or GONE for change in graph.changes}
        for entity in graph.entities:
            state, names[entity.id] = entity.location if entity.exists else GONE, entity.name
            row = rows.setdefault(entity.id, [UNKNOWN] * number)
            if set(row) == {UNKNOWN}:  # a step may tell where a thing has been all along
                row[:] = [origins.get(entity.id, state)] * len(row)
            row.append(state)
            if attribute(entity, "sliced") == "true" and not is_piece(entity.name):
                sliced.setdefault(entity.id, number)
    for row in rows.values():  # the world may have forgotten it
        row += row[-1:] * (len(steps) + 1 - len(row))
    return rows, names, sliced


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
        words = ([w for w in name_words(text) if w != "of" and not is_piece(w)] for text in (name, synonym))
        short, long = sorted(words, key=len)
        heads = {read_phrase(text).head for text in (name, synonym)}
        akin = len(heads) == 1 or is_piece(name) or is_piece(synonym) or " of " in name + synonym
        if short and {*short} <= {*long} and (akin or same_thing(name, synonym)):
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
