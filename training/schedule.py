"""How long and how fast a run trains, and how far it has come."""

import math
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict, Field


class Schedule(BaseModel):
    """How long and how fast to train. A step is one batch on each process."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    steps: int = Field(ge=0)  # 0 scores and stores the start as it is
    learning_rate: float = Field(gt=0)
    warmup_steps: int = Field(default=0, ge=0)
    restarts: int = Field(default=0, ge=0)  # of the cosine decay
    weight_decay: float = Field(default=0.01, ge=0)
    epsilon: float = Field(default=1e-8, gt=0)
    max_gradient_norm: float = Field(default=1.0, gt=0)
    evaluate_every: int = Field(default=200, gt=0)
    save_every: int = Field(default=25, gt=0)
    patience: int = Field(default=0, ge=0)  # dev scores without a gain before it stops; 0 never stops
    seed: int = Field(default=0, ge=0)
    bf16: bool = False  # mixed precision, on hardware that has it

    def rate(self, step: int) -> float:
        """The share of the learning rate at a step, counted from 0."""
        if step < self.warmup_steps:
            return (step + 1) / self.warmup_steps
        done = (step - self.warmup_steps) / max(1, self.steps - self.warmup_steps)
        return (1 + math.cos(math.pi * (done * (self.restarts + 1) % 1))) / 2


@dataclass
class Progress:
    step: int = 0
    samples: int = 0
    best_step: int = 0
    best_score: float | None = None
    scores: list[tuple[int, float]] = field(default_factory=list)
