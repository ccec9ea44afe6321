"""`--output`: a bag's inputs and our answers to them, as a bag for RViz or Foxglove."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from stepgraph.bags import message_types as types
from stepgraph.bags.reader import Bag, Topic
from stepgraph.bags.topics import Topics
from stepgraph.bags.writer import BagWriter
from stepgraph.evaluation.replay.runs import Row, Run
from stepgraph.runtime.markers import world_markers
from stepgraph.task.errors import InputError
from stepgraph.task.events import INSTRUCTION_KINDS
from stepgraph.task.messages import Caption, Header


def write_output(path: Path, bag: Bag, topics: Topics, run: Run) -> None:
    """Inputs keep their topics and bytes. Our outputs go in the namespace of the instructions."""
    namespace = topics.instructions.name.rpartition("/")[0] if topics.instructions else ""
    with BagWriter(path) as writer:
        inputs = (topics.images, topics.captions, topics.observations, topics.detections)
        copied = [_copies(writer, bag, topic) for topic in inputs if topic]
        ours = ((row.time, partial(_write_row, writer, namespace, row)) for row in run.rows)
        for _, write in heapq.merge(*copied, ours, key=lambda pair: pair[0]):
            write()


def _copies(writer: BagWriter, bag: Bag, topic: Topic) -> Iterator[tuple[int, partial[None]]]:
    for index, time in enumerate(topic.times.tolist()):
        try:
            data = bag.fetch(topic, index)
            yield time, partial(writer.copy, topic.name, topic.type, time, data, bag.typestore(topic))
        except InputError as error:
            bag.warn(f"a message on {topic.name} was left out of the output: {error}")


def _write_row(writer: BagWriter, namespace: str, row: Row) -> None:
    event = row.event
    said = f"{event.kind}: {event.text}".strip() if event.kind else event.text
    typed = event.kind in ("", *INSTRUCTION_KINDS)
    messages = {
        "instruction": types.message_class(types.STRING)(said) if typed else None,
        "events": event if event.revision else None,
        "caption": Caption(Header(event.frame_stamp), event.caption) if event.caption else None,
        "world_state": row.world,
        "world_markers": world_markers(row.world, "map", types.make) if row.world else None,
        "next_steps": row.answer if event.revision else None,
    }
    for name, message in messages.items():
        if message is not None:
            writer.write(f"{namespace}/{name}", row.time, message)
