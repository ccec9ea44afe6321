"""A procedure as JSON or YAML holds it."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, StringConstraints, field_validator, model_validator

from stepgraph.task.errors import InputError
from stepgraph.task.events import MAX_TEXT
from stepgraph.task.files.procedure_lines import read_lines
from stepgraph.task.files.worlds import scene_of
from stepgraph.task.procedures import Procedure

_Text = Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT)]


class Record(BaseModel):
    """Other keys are the user's own notes."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    goal: _Text
    steps: list[_Text]
    subgoal: str = ""
    id: str = ""
    category: str = ""
    entities: list[_Text] = []
    captions: list[str | None] = []
    images: list[str | None] = []
    skills: list[str | None] = []
    locations: list[dict[str, str] | None] = []
    world: list[Any] | dict[str, Any] | str | None = None

    @model_validator(mode="before")
    @classmethod
    def _even_out(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError("a procedure is a mapping with a goal and steps")
        data = {key.strip().lower(): value for key, value in data.items() if value is not None}
        if "target" in data and "title" in data and isinstance(data.get("steps"), list):
            return _from_authors_sample(data)
        if "goal" not in data and "title" in data:
            data["goal"] = data["title"]
        # A goal alone is a question. Beside an unknown key, the steps are more likely misspelt.
        return (
            data
            if set(data) - {"title", *cls.model_fields} and "world" not in data
            else {"steps": [], **data}
        )

    @field_validator("steps", mode="before")
    @classmethod
    def _as_typed(cls, steps: Any) -> Any:
        if isinstance(steps, str):
            return [line.text for line in read_lines(steps, markdown=False)]
        return [_rejoined(step) for step in steps] if isinstance(steps, list) else steps

    def procedure(self, folder: Path, origin: str) -> Procedure:
        return Procedure(
            goal=self.goal,
            steps=tuple(self.steps),
            subgoal=self.subgoal,
            id=self.id,
            category=self.category,
            entities=tuple(self.entities),
            captions=tuple(caption or "" for caption in self.captions),
            images=tuple(folder / image if image else None for image in self.images),
            skills=tuple(skill or "" for skill in self.skills),
            locations=tuple(places or {} for places in self.locations),
            world=None
            if self.world is None or isinstance(self.world, str)
            else scene_of(self.world, lambda _, problem: InputError(f"{origin}: world: {problem}")),
            origin=origin,
        )


def _rejoined(step: Any) -> Any:
    """YAML reads the step `Incubate: 30 min` as a mapping."""
    if isinstance(step, dict) and len(step) == 1:
        ((before, after),) = step.items()
        if isinstance(after, str):
            return after if before.lower() in ("step", "text") else f"{before}: {after}"
    return step


def _from_authors_sample(sample: dict[str, Any]) -> dict[str, Any]:
    """A line of the planner paper's data is a history and its next step."""
    captions = sample.get("captions")
    return {
        "goal": sample["title"],
        "subgoal": sample.get("method") or "",
        "steps": [*sample["steps"], sample["target"]],
        "captions": [*captions, ""] if captions and isinstance(captions, list) else [],
    }
