"""A planner checkpoint's settings."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from stepgraph.models.checkpoint import CONFIG, read_config
from stepgraph.models.planner.query import MAX_FACTS
from stepgraph.task.errors import ModelError


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Architecture(_Settings):
    """What the network is made of, and how much it reads."""

    base: str = "facebook/bart-base"
    rank: int = Field(default=32, ge=0)  # of the low-rank delta; 0 tunes and stores every weight
    selective: bool = True
    retrieval: Literal["fusion", "concatenate", "none"] = "fusion"  # concatenate is Retrieval-BART
    max_steps: int = Field(default=10, gt=0, le=10)
    max_captions: int = Field(default=2, ge=0, le=11)  # only the newest scenes are read
    max_facts: int = Field(default=0, ge=0, le=MAX_FACTS)  # of the world
    caption_gate: bool = False  # the selective encoder may shut a caption out altogether
    hints: int = Field(default=5, gt=0, le=10)
    min_similarity: float = Field(default=0.4, ge=-1, le=1)  # of a corpus step to the last step
    context: float = Field(default=0.0, ge=0, le=1)  # the say of the goal and the step before in retrieval


class Decoding(_Settings):
    """How hypotheses are searched for and turned into candidates."""

    beams: int = Field(default=5, gt=0)
    per_opening: int = Field(default=1, ge=0)  # beams that may share a first token; 0 is the plain search
    length_penalty: float = 1.0
    repeat_penalty: float = Field(default=0.0, ge=0)  # nats, against "a brush or a brush"
    consensus: float = Field(default=0.0, ge=0)  # weight of agreement with the other hypotheses
    opening_weight: float = 0.0  # of the first token's log-probability, which mostly decides the action
    length_reward: float = 0.0  # for each word
    recurrence: float = Field(default=0.5, ge=0, le=1)  # the support that lets a done step come again
    recall: bool = False  # a corpus step may itself be the first candidate


class Calibration(_Settings):
    """Logistic maps from the network's scores to probabilities, fitted on dev."""

    done: tuple[float, float] = (1.0, 0.0)  # scale and bias of the logit
    candidate: tuple[float, float, float, float] = (0.5, 1.0, -1.0, 1.0)  # of `Option.features`
    recalled: tuple[float, float, float, float] = (8.0, 1.0, 2.0, -9.0)  # of `Recalled.features`
    done_threshold: float = Field(default=0.5, gt=0, lt=1)
    weak: float = Field(default=0.0, ge=0, lt=1)  # a first candidate less probable is more often wrong


class PlannerConfig(_Settings):
    architecture: Architecture = Architecture()
    decoding: Decoding = Decoding()
    calibration: Calibration = Calibration()
    licence: str = ""


def read_planner_config(folder: Path) -> PlannerConfig:
    """The settings in a checkpoint's folder. A bad one raises ModelError, which names it."""
    try:
        return PlannerConfig.model_validate(read_config(folder, "planner"))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise ModelError(f"{folder / CONFIG}: {where}: {first['msg']}") from error
