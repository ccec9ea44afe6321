"""The planner node's parameters. `config/stepgraph.yaml` lists them with their defaults."""

from typing import Literal

from pydantic import Field, field_validator

from stepgraph.models.captioner import captioning_is_on
from stepgraph.models.checker import checking_is_on
from stepgraph.node_support.parameters import NodeParameters, Paths
from stepgraph.runtime.settings import MAX_CANDIDATES, MAX_FRAME_AGE, Settings
from stepgraph.runtime.world.detectors import DetectorSettings

_A_YEAR = 365 * 86400


class PlannerParameters(NodeParameters):
    LIVE = (
        "candidates",
        "explain",
        "max_retries",
        "check_world",
        "world_timeout",
        "roi",
        "max_frame_age",
        "frame_after_step",
        "caption_rate",
        "caption_ahead",
        "min_score",
        "unseen_after",
        "jitter",
    )

    checkpoint: str = Field(
        Settings.checkpoint, description="general, household, or a folder from `stepgraph train planner`."
    )
    corpus: Paths = Field(
        (), description="Procedures to take hints from, or none. Empty: the starter corpus."
    )
    library: Paths = Field((), description="Files and folders of the site's own procedures.")
    mode: Literal["auto", "library_only"] = Field(
        "auto", description="auto, or library_only to follow the library exactly and never generate."
    )
    skills: str = Field("", description="A YAML file of the robot's skills, or tabletop, mobile or alfred.")
    lexicon: str = Field("", description="A YAML file of the site's own words.")
    candidates: int = Field(
        Settings.candidates, ge=1, le=MAX_CANDIDATES, description="How many next steps to give."
    )
    explain: bool = Field(Settings.explain, description="Fill `evidence` with how much each input counted.")
    max_retries: int = Field(
        Settings.max_retries, ge=1, le=100, description="Failures after which a step drops below the others."
    )
    check_world: bool = Field(
        Settings.check_world, description="Plan from the world, and demote steps that it rules out."
    )
    world_timeout: float = Field(
        2.0, ge=0, le=600, description="Seconds to wait for the tracker's scene before answering without."
    )

    captioner: str = Field(
        "", description="A BLIP model id or folder, or none to listen on caption_in. Empty: BLIP-large."
    )
    caption_size: int = Field(
        0, ge=0, le=768, description="Pixels a side that BLIP looks at; 224 is faster. 0: the model's own."
    )
    roi: tuple[int, ...] = Field(
        (0, 0, 0, 0), description="The part of a frame to caption: x, y, width, height. 0 reaches the edge."
    )
    max_frame_age: float = Field(
        MAX_FRAME_AGE, ge=0, le=_A_YEAR, description="Seconds after which a frame is too old. 0: never."
    )
    frame_after_step: float = Field(
        0.0, ge=0, le=60, description="Seconds to wait for a frame newer than the instruction; true is 1."
    )
    caption_rate: float = Field(
        0.0, ge=0, le=100, description="Captions a second of a changing picture between instructions."
    )
    caption_ahead: bool = Field(
        True, description="Caption a picture once it is still, so that the next instruction need not wait."
    )

    checker: str = Field(
        "none", description="Checks steps with the camera: default, none, or a folder from `train checker`."
    )
    look_for: Paths = Field(
        (), description="Names of things to find in the camera's picture, with no detector."
    )

    detection_labels: str = Field(
        "", description="A file of names, one a line, for classes that come as numbers."
    )
    min_score: float = Field(
        DetectorSettings.min_score, ge=0, le=1, description="Detections that score less are left out."
    )
    unseen_after: float = Field(
        DetectorSettings.unseen_after,
        ge=0,
        le=_A_YEAR,
        description="Seconds after which a thing that is no longer reported is unseen. 0: never.",
    )
    jitter: float = Field(
        DetectorSettings.jitter,
        ge=0,
        le=1e6,
        description="How far an observed decimal number may stray and be no news.",
    )

    state_dir: str = Field("", description="The folder of the journal. Empty: nothing outlives the process.")
    state_max_age: float = Field(
        3600.0, ge=0, le=_A_YEAR, description="Seconds after which a restored task is closed. 0: never."
    )

    @field_validator("roi")
    @classmethod
    def _a_rectangle(cls, roi: tuple[int, ...]) -> tuple[int, ...]:
        if len(roi) not in (0, 4) or any(number < 0 for number in roi):
            raise ValueError("it is x, y, width and height in pixels, none of them negative")
        return roi

    @field_validator("state_dir")
    @classmethod
    def _none_as_in_launch(cls, folder: str) -> str:
        return "" if folder.lower() == "none" else folder

    def detector_settings(self) -> DetectorSettings:
        return DetectorSettings(self.min_score, self.unseen_after, self.jitter)

    @property
    def checks(self) -> bool:
        return checking_is_on(self.checker)

    @property
    def uses_pictures(self) -> bool:
        return self.captions_itself or self.checks or bool(self.look_for)

    @property
    def captions_itself(self) -> bool:
        return captioning_is_on(self.captioner)
