"""The settings stored with a tracker checkpoint."""

from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from stepgraph.models.checkpoint import read_config
from stepgraph.task.errors import ModelError

KIND = "tracker"


class Decoding(BaseModel):
    """How the state reasoner weighs the network's scores. Chosen on dev."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    transition_weight: float = Field(default=0.0, ge=0)
    idle_sharing: float = Field(default=0.0, ge=0, le=1)  # how far the three ways not to change count as one
    create_bias: float = 0.0
    move_bias: float = 0.0
    destroy_bias: float = 0.0
    vague_move_cost: float = 0.0  # against a move that goes to `?`
    unknown_bias: float = 0.0  # toward `?` over a place in the text
    hindsight: float = Field(default=0.0, ge=0, le=1)  # the weight of a second reading, with the later steps
    remembers: bool = True  # whether a step's scene graph holds the states decided so far


class TrackerConfig(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    base: str = "FacebookAI/roberta-base"
    pretrained: bool = True
    lora_rank: int = Field(default=16, ge=0)  # 0 tunes, and stores, the whole encoder
    graph_encoder: bool = True
    context_encoder: bool = True
    graph_size: int = Field(default=128, gt=0, multiple_of=4)
    entity_size: int = Field(default=512, gt=0)
    mention_layer: int = Field(default=6, ge=0)
    whole: Decoding = Decoding()
    stepwise: Decoding = Decoding()
    robot: Decoding = Decoding()


def read_tracker_config(folder: Path) -> TrackerConfig:
    """The settings in a checkpoint's folder. A bad one raises ModelError, which names it."""
    try:
        return TrackerConfig(**read_config(folder, KIND))
    except ValidationError as error:
        problem = error.errors()[0]
        raise ModelError(f"{folder} has a bad setting, {problem['loc'][0]}: {problem['msg']}") from error
