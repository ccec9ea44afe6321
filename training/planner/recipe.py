"""Every setting of a planner's training run."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, NonNegativeFloat

from stepgraph.task.errors import InputError
from stepgraph.training.schedule import Schedule


class _Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Mix(_Settings):
    """What samples are drawn from. Shares are of all samples; the data gets what they leave."""

    categories: dict[str, NonNegativeFloat] = {}  # weight, by how a procedure's category begins
    other_categories: float = Field(default=1.0, ge=0)
    tabletop: float = Field(default=0.0, ge=0, le=0.5)
    errands: float = Field(default=0.0, ge=0, le=0.5)
    episodes: float = Field(default=0.0, ge=0, le=0.2)  # where any are given
    files: dict[str, NonNegativeFloat] = {}  # weight, by how its file's name begins; this comes first
    starter: float = Field(default=0.0, ge=0, le=0.5)
    without_walking: float = Field(default=0.0, ge=0, le=1)  # of the procedures whose skills include walks
    with_world: float = Field(default=0.0, ge=0, le=1)  # of ALFRED's; a third as many of the others
    full_words: int = Field(default=0, ge=0)  # shorter how-to steps are drawn less, in proportion
    max_tokens: int = Field(default=0, ge=0)  # longer inputs cost more, and are drawn less; 0 for no limit
    first_step: bool = True  # also learn to begin from the goal alone


class Captions(_Settings):
    simulate: bool = True  # for procedures that have none
    left_out: float = Field(default=0.55, ge=0, le=1)
    wrong: float = Field(default=0.25, ge=0, le=1)  # of the samples that keep their captions
    real: float = Field(default=0.5, ge=0, le=1)  # of the wrong ones, where episodes are given
    cluttered: float = Field(default=0.0, ge=0, le=1)  # of the rest, where a robot does the steps


class Corpora(_Settings):
    """How often a batch takes its hints from the training data, the starter corpus, or nowhere."""

    large: float = Field(default=0.25, ge=0)
    small: float = Field(default=0.35, ge=0)
    empty: float = Field(default=0.4, ge=0)
    planted: float = Field(default=0.0, ge=0, le=1)  # of the samples with `large` hints: one is the answer
    large_size: int = Field(default=100_000, gt=0)  # procedures


class Contrast(_Settings):
    """The diversity-oriented contrastive loss (section 4.5)."""

    weight: float = Field(default=0.5, ge=0)  # lambda
    temperature: float = Field(default=1.0, gt=0)
    self_negatives: int = Field(default=4, ge=0)
    retrieved_negatives: int = Field(default=1, ge=0)
    share: float = Field(default=1.0, ge=0, le=1)  # of batches; each negative costs a pass of the decoder


class Recipe(_Settings):
    schedule: Schedule
    start: str = "general"
    architecture: dict[str, Any] = {}  # changes to the start's
    decoding: dict[str, Any] = {}
    batch_size: int = Field(default=16, gt=0)
    epochs: float | None = Field(default=None, gt=0)  # ends the run before `schedule.steps` on little data
    dropout: float = Field(default=0.1, ge=0, lt=1)
    done_weight: float = Field(default=1.0, ge=0)
    gate_weight: float = Field(default=0.5, ge=0)
    mix: Mix = Mix()
    captions: Captions = Captions()
    corpora: Corpora = Corpora()
    contrast: Contrast = Contrast()
    dev_samples: int = Field(default=2000, gt=0)
    calibration_samples: int = Field(default=0, ge=0)  # dev answers that probabilities are fitted to
    licence: str = ""  # of the weights; by default the start's


_NO_CONTRAST = {"contrast": {"weight": 0}}
_VARIANTS: dict[str, dict[str, Any]] = {
    "bart": {"architecture": {"max_captions": 0, "selective": False, "retrieval": "none"}, **_NO_CONTRAST},
    "retrieval-bart": {
        "architecture": {"max_captions": 0, "selective": False, "retrieval": "concatenate"},
        **_NO_CONTRAST,
    },
    "cp": {"architecture": {"selective": False, "retrieval": "none"}, **_NO_CONTRAST},
    "cp+m": {"architecture": {"selective": True, "retrieval": "none"}, **_NO_CONTRAST},
    "cp+m+r": {"architecture": {"selective": True, "retrieval": "fusion"}, **_NO_CONTRAST},
    "cp+m+r+cl": {"architecture": {"selective": True, "retrieval": "fusion"}},
}


def variant_changes(name: str) -> dict[str, Any]:
    """What turns a recipe into one row of the paper's tables."""
    if (changes := _VARIANTS.get(name.lower().lstrip("+"))) is None:
        raise InputError(f"there is no variant {name}: give one of {', '.join(_VARIANTS)}")
    return changes
