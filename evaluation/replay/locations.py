"""The tracked world against a procedure's `locations`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from stepgraph.bags.hindsight import Episode
from stepgraph.evaluation.replay.runs import Run
from stepgraph.language.inflection import name_words
from stepgraph.language.manuals import read_procedures
from stepgraph.task.errors import InputError
from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.places import find_entity, plain
from stepgraph.task.procedures import GONE, Procedure
from stepgraph.task.vocabulary import Kind


@dataclass(frozen=True)
class Fact:
    entity: str
    expected: str
    tracked: str
    right: bool


def read_labels(*paths: str) -> list[Procedure]:
    """The files' procedures that have `locations`. Raises InputError if none has."""
    labelled = [procedure for procedure in read_procedures(*paths) if any(procedure.locations)]
    if not labelled:
        raise InputError(f"{', '.join(paths)}: no procedure has `locations`, so the world cannot be scored")
    return labelled


def check_world(run: Run, procedures: Sequence[Procedure]) -> dict[int, tuple[Fact, ...]]:
    """The labelled facts after each step that stands, by the number of its row."""
    tasks: dict[int, list[int]] = defaultdict(list)
    for number, row in enumerate(run.rows):
        if row.event.kind == Kind.STEP and row.moment.episode:
            tasks[id(row.moment.episode)].append(number)
    facts = {}
    for numbers in tasks.values():
        episode = run.rows[numbers[0]].moment.episode
        assert episode is not None
        labels = dict(_labels(episode, run.name, procedures))
        for number in numbers:
            row = run.rows[number]
            if row.world and (places := labels.get(row.moment.steps_done - 1)):
                facts[number] = tuple(_fact(row.world.entities, *place) for place in places.items())
    return facts


def _labels(
    episode: Episode, bag: str, procedures: Sequence[Procedure]
) -> Iterator[tuple[int, Mapping[str, str]]]:
    """Steps are paired by their text, or by their order where the wording differs and the count does not."""
    steps = [_key(step.text) for step in episode.steps]
    fitting = [p for p in procedures if p.id == bag] or [
        p for p in procedures if _key(p.goal) == _key(episode.goal)
    ]
    fitting = fitting or [p for p in procedures if list(map(_key, p.steps)) == steps]
    if not fitting:
        return
    pairings = [(p, SequenceMatcher(None, steps, list(map(_key, p.steps)), autojunk=False)) for p in fitting]
    procedure, matcher = max(pairings, key=lambda pairing: pairing[1].ratio())
    for _, start, end, other_start, other_end in matcher.get_opcodes():
        if end - start == other_end - other_start:
            yield from enumerate(procedure.locations[other_start:other_end], start)


def _key(text: str) -> tuple[str, ...]:
    return name_words(plain(text))


def _same_thing(one: str, other: str) -> bool:
    """One name may say more than the other: "blue block" is "block", but is not "red block"."""
    shorter, longer = sorted([_key(one), _key(other)], key=len)
    return shorter == longer or (bool(shorter) and longer[-len(shorter) :] == shorter)


def _fact(entities: Sequence[Entity], name: str, expected: str) -> Fact:
    entity = find_entity(entities, name) or next(
        (e for e in reversed(entities) if _same_thing(e.name, name)), None
    )
    if entity is None:  # a thing that the world has not heard of is neither placed nor said to exist
        return Fact(name, expected, "not tracked", expected in (UNKNOWN, GONE))
    tracked = entity.location if entity.exists else GONE
    if {expected, tracked} & {UNKNOWN, GONE}:
        return Fact(name, expected, tracked, expected == tracked)
    return Fact(name, expected, tracked, _same_thing(expected, tracked))
