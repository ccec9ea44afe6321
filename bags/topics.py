"""Finds the topics of one robot in a bag."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from stepgraph.bags import message_types as types
from stepgraph.bags.reader import Bag, Topic
from stepgraph.task.errors import InputError


@dataclass(frozen=True)
class Topics:
    instructions: Topic | None = None  # of events, or of strings
    images: Topic | None = None
    observations: Topic | None = None
    captions: Topic | None = None
    next_steps: Topic | None = None
    world_state: Topic | None = None
    detections: Topic | None = None


def choose_topics(
    bag: Bag,
    instruction_topic: str = "",
    image_topic: str = "",
    detections_topic: str = "",
    *,
    annotated: bool = False,
) -> Topics:
    """A topic given by name is taken, and `none` takes none. Annotations replace instructions."""
    instructions = None if annotated else _instructions(bag, instruction_topic)
    namespace = _namespace(instructions) if instructions else None

    def beside(type_name: str, name: str = "") -> Topic | None:
        found = [topic for topic in _of_type(bag, type_name) if topic.name.endswith(name)]
        own = [topic for topic in found if _namespace(topic) == namespace]
        several_robots = len({_namespace(topic) for topic in _named_instructions(bag)}) > 1
        return own[0] if own else found[0] if len(found) == 1 and not several_robots else None

    return Topics(
        instructions,
        _images(bag, image_topic, namespace or ""),
        beside(types.OBSERVATION),
        beside(types.CAPTION, "/caption_in"),
        beside(types.NEXT_STEPS),
        beside(types.SCENE_GRAPH),
        _detections(bag, detections_topic, instructions),
    )


def _instructions(bag: Bag, name: str) -> Topic:
    if name:
        return _by_name(bag, name, _of_type(bag, types.EVENT, types.STRING), "instructions")
    return _only(bag, instruction_topics(bag), "instruction")


def instruction_topics(bag: Bag) -> list[Topic]:
    """One for each robot in the bag."""
    strings = _of_type(bag, types.STRING)
    found = _named_instructions(bag) or [topic for topic in strings if _starts_with_goal(bag, topic)]
    if not found:
        hint = f"Choose one of {_list(strings)} with --instruction-topic, or give" if strings else "Give"
        raise InputError(
            f"{bag.path}: no instructions among its {bag.message_count} messages. {hint} --annotations"
        )
    return found


def _named_instructions(bag: Bag) -> list[Topic]:
    """Each robot's events, or its instructions where its events were not recorded."""
    events = _of_type(bag, types.EVENT)
    logged = {_namespace(topic) for topic in events}
    strings = _of_type(bag, types.STRING)
    named = [topic for topic in strings if topic.name.endswith("/instruction")]
    if not events and not named:
        return [topic for topic in strings if "instruction" in topic.name.lower()]
    return events + [topic for topic in named if _namespace(topic) not in logged]


def _starts_with_goal(bag: Bag, topic: Topic) -> bool:
    with suppress(InputError):
        text = bag.message(topic, 0).data
        return bool(text.lstrip().lower().startswith("goal:"))
    return False


def _images(bag: Bag, name: str, namespace: str) -> Topic | None:
    found = _of_type(bag, *types.IMAGES)
    if name.lower() == "none":
        return None
    if name:
        return _by_name(bag, name, found, "images")
    # One camera is often recorded raw and compressed, and beside its depth.
    copies = {f"{topic.name}/compressed" for topic in found}
    found = [topic for topic in found if topic.name not in copies and "depth" not in _last_parts(topic)]
    found = [topic for topic in found if topic.name.startswith(f"{namespace}/")] or found
    return _only(bag, found, "image") if found else None


def _detections(bag: Bag, name: str, instructions: Topic | None) -> Topic | None:
    found = _of_type(bag, *types.DETECTIONS)
    if name:
        return None if name.lower() == "none" else _by_name(bag, name, found, "detections")
    namespace = _namespace(instructions) if instructions else ""
    if len({_namespace(topic) for topic in _named_instructions(bag)}) > 1:  # several robots
        found = [topic for topic in found if topic.name.startswith(f"{namespace}/")]
    found = [topic for topic in found if topic.name == f"{namespace}/detections"] or found
    if len(found) > 1 and not (instructions and instructions.type == types.EVENT):
        bag.warn(f"no detections were used; choose one of {_list(found)} with --detections-topic")
    return found[0] if len(found) == 1 else None


def _last_parts(topic: Topic) -> str:
    """Without the camera's own name: `/depth_camera/color/image_raw` is colour."""
    parts = topic.name.lower().removesuffix("/compressed").split("/")
    return "/".join(part for part in parts[-2:] if "cam" not in part)


def _by_name(bag: Bag, name: str, found: Sequence[Topic], what: str) -> Topic:
    by_name = {topic.name: topic for topic in found}
    full_name = f"/{name.strip('/')}"
    topic = by_name.get(full_name) or by_name.get(f"{full_name}/compressed")
    if topic is None:
        raise InputError(f"{bag.path}: no {what} on {name}. Topics of that type: {_list(found) or 'none'}")
    return topic


def _only(bag: Bag, found: Sequence[Topic], kind: str) -> Topic:
    if len(found) > 1:
        raise InputError(f"{bag.path}: several {kind} topics: {_list(found)}. Choose one with --{kind}-topic")
    return found[0]


def _of_type(bag: Bag, *type_names: str) -> list[Topic]:
    return [topic for topic in bag.topics if topic.type in type_names]


def _namespace(topic: Topic) -> str:
    return topic.name.rpartition("/")[0]


def _list(topics: Sequence[Topic]) -> str:
    return ", ".join(f"{topic.name} ({topic.count})" for topic in topics)
