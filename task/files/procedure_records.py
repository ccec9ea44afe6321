"""A procedure as JSON or YAML holds it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainValidator,
    StringConstraints,
    field_validator,
    model_validator,
)

from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.files.procedure_lines import SIGNAL_WORDS, is_warning
from stepgraph.task.files.procedure_sections import as_items, read_sections
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.outlines import Item, with_warnings
from stepgraph.task.procedures import Procedure

_Text = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT)]
_WORDS = ("step", "text", "action", "instruction", "do", "then", "steps", "substeps")
_CONTROLS = "if unless for_each foreach for in repeat times while until call see goto go_to".split()
_OTHERWISE = ("else", "otherwise")
_WARNINGS = (*SIGNAL_WORDS, "warnings", "cautions", "safety", "never", "do_not")
_REMARKS = "id label name title number note notes comment duration image tool tools optional".split()


def _item(step: Any) -> Item:
    """A step as Markdown would give it: `{if: it leaks, then: [...]}` is "if it leaks:" with parts."""
    if isinstance(step, Item):
        return step
    if isinstance(step, dict) and step:
        item = _keyed(
            {str(key).strip().lower().replace(" ", "_"): value for key, value in step.items()}, step
        )
    elif isinstance(step, str) and step.strip():
        item = Item(step.strip())
    else:
        raise ValueError("a step is a text, or a text with a list of steps under it")
    if len(item.whole) > MAX_TEXT:
        raise ValueError(f"a step has at most {MAX_TEXT:,} characters")
    return item


def _keyed(step: dict[str, Any], written: dict[str, Any]) -> Item:
    if len(step) == 1 and not set(step) & set(_WORDS):  # YAML reads `Incubate: 30 min` as a mapping
        ((before, after),) = written.items()
        if isinstance(after, list) and is_warning(before):
            return Item(Item(f"{before}:", parts=_items(after)).whole)
        return (
            Item(f"{before}: {after}") if isinstance(after, str) else Item(f"{before}:", parts=_items(after))
        )
    if unknown := set(step) - {*_WORDS, *_CONTROLS, *_OTHERWISE, *_WARNINGS, *_REMARKS}:
        raise ValueError(f"{min(unknown)} is not a known key of a step")
    texts = [step[key] for key in _WORDS if isinstance(step.get(key), str) and not step[key].isdigit()]
    listed = [part for key in _WORDS if isinstance(step.get(key), list) for part in step[key]]
    parts = _items([*texts, *listed])
    parts += tuple(Item(f"{key}:", parts=_items(step[key])) for key in _OTHERWISE if key in step)
    if str(step.get("optional")).lower() in ("true", "yes"):
        step = {"if": "needed", **step}
    if head := " ".join(f"{key} {', '.join(_texts(step[key]))}" for key in _CONTROLS if key in step):
        item = Item(head + ":" * bool(parts), parts=parts)
    elif len(texts) == 1:
        item = replace(parts[0], parts=parts[1:])
    else:
        item = Item(f"{_item(step.get('name', step.get('title'))).text}:", parts=parts)
    label = step.get("id", step.get("label", ""))  # for a `goto`
    return replace(item, warnings=warnings_in(step), number=label.lower() if isinstance(label, str) else "")


def _items(steps: Any) -> tuple[Item, ...]:
    return _without_warnings([_item(step) for step in (steps if isinstance(steps, list) else [steps])])


def _without_warnings(items: list[Item]) -> tuple[Item, ...]:
    """An item that is a warning goes with the step after it."""
    entries = [item.text if is_warning(item.text) and not item.parts else item for item in items]
    return with_warnings(entries) or tuple(items)


def _texts(value: Any) -> list[str]:
    return [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]


def warnings_in(data: dict[str, Any]) -> tuple[str, ...]:
    """The warnings that a mapping gives under keys such as `warning` and `never`, each after its key."""
    labels = {key: key.upper().replace("_", " ").removesuffix("S") for key in _WARNINGS if key in data}
    return tuple(f"{label}: {text}" for key, label in labels.items() for text in _texts(data[key]))


class Record(BaseModel):
    """Other keys are the user's own notes."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    goal: _Text
    steps: list[Annotated[Item, PlainValidator(_item)]]
    subgoal: str = ""
    id: str = ""
    category: str = ""
    entities: list[_Text] = []
    captions: list[str | None] = []
    images: list[str | None] = []
    skills: list[str | None] = []
    locations: list[dict[str, str] | None] = []
    world: list[Any] | dict[str, Any] | str | None = None
    warnings: tuple[str, ...] = ()
    notes: Any = None

    @model_validator(mode="before")
    @classmethod
    def _even_out(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("a procedure is a mapping with a goal and steps")
        data = {key.strip().lower(): value for key, value in data.items() if value is not None}
        if "target" in data and "title" in data and isinstance(data.get("steps"), list):
            return _from_authors_sample(data)
        data["goal"] = data.get("goal", data.get("title", data.get("name")))
        data = {key: value for key, value in data.items() if value is not None}
        # A goal alone is a question. Beside an unknown key, the steps are more likely misspelt.
        if "world" in data or set(data) <= {"title", *cls.model_fields}:
            data.setdefault("steps", [])
        return data | {"warnings": warnings_in(data), "notes": data.get("notes", data.get("note"))}

    @field_validator("steps", mode="before")
    @classmethod
    def _as_typed(cls, steps: Any) -> Any:
        if not isinstance(steps, str):
            return steps
        listings = [listing for part in read_sections(steps, False).walk() for listing in part.listings]
        return [
            step
            for listing in listings
            for step in (*(line.text for line in listing.above), *as_items(listing.entries))
        ]

    def procedure(self, folder: Path, origin: str, warnings: Sequence[str] = ()) -> Procedure:
        """The procedure, read at `origin`, with its file's `warnings`. Images are relative to `folder`."""
        recorded = self.captions or self.images or self.skills or self.locations  # one a step, as they stand
        outline = with_warnings(
            [*warnings, *self.warnings, *(self.steps if recorded else _without_warnings(self.steps))]
        )
        if outline and self.notes:
            outline = (replace(outline[0], notes=tuple(_texts(self.notes))), *outline[1:])
        world = None
        if isinstance(self.world, list | dict):
            world = scene_of(self.world, lambda _, problem: InputError(f"{origin}: world: {problem}"))
        return Procedure(
            goal=self.goal,
            steps=tuple(item.whole for item in outline),
            subgoal=self.subgoal,
            id=self.id,
            category=self.category,
            entities=tuple(self.entities),
            captions=tuple(caption or "" for caption in self.captions),
            images=tuple(folder / image if image else None for image in self.images),
            skills=tuple(skill or "" for skill in self.skills),
            locations=tuple(places or {} for places in self.locations),
            world=world,
            origin=origin,
            outline=outline,
        )


def _from_authors_sample(sample: dict[str, Any]) -> dict[str, Any]:
    """A line of the planner paper's data is a history and its next step."""
    captions = sample.get("captions")
    return {
        "goal": sample["title"],
        "subgoal": sample.get("method") or "",
        "steps": [*sample["steps"], sample["target"]],
        "captions": [*captions, ""] if captions and isinstance(captions, list) else [],
    }
