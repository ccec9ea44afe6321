"""Every setting of a tracker's training run."""

from pydantic import BaseModel, ConfigDict, Field

from stepgraph.models.tracker.config import TrackerConfig
from stepgraph.training.schedule import Schedule


class Mix(BaseModel):
    """How often each kind of text is drawn. A kind that the data lacks is left out."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    prose: float = Field(default=1.0, ge=0)  # ProPara folders
    household: float = Field(default=1.0, ge=0)  # ProPara folders in which a robot does the steps
    procedures: float = Field(default=1.0, ge=0)  # procedures with `locations`
    stories: float = Field(default=0.0, ge=0)  # made up from stories.yaml


class Prose(BaseModel):
    """How steps are varied where no robot does them. Each is a share."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    hindsight: float = Field(default=0.0, ge=0, le=1)  # of steps come with the later steps
    stateless: float = Field(default=0.0, ge=0, le=1)  # of steps get a scene graph with no states in it
    masked_words: float = Field(default=0.0, ge=0, lt=1)  # so that a small data set is not learned by heart


class Recipe(BaseModel):
    """`model` shapes a new network. From a checkpoint, only what differs from the defaults applies."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    start: str = "default"  # a checkpoint, or `base`
    model: TrackerConfig = TrackerConfig()
    schedule: Schedule
    batch_size: int = Field(default=12, gt=0)
    mix: Mix = Mix()
    prose: Prose = Prose()
    swap_names: float = Field(default=0.0, ge=0, le=1)  # the share of a robot's tasks given other names
    knowledge_rate: float = Field(default=0.5, ge=0, le=1)  # the share of steps that get --knowledge
    frozen_layers: int = Field(default=0, ge=0)
    frozen_int8: bool = False  # on a CPU, run the frozen layers as they run in use, which is faster
    dropout: float = Field(default=0.1, ge=0, lt=1)
    new_module_rate: float = Field(default=1.0, gt=0)  # multiplies the graph's and mention finder's rate
    create_destroy_weight: float = Field(default=1.0, gt=0)
    mention_steps: int = Field(default=4, ge=0)  # sentences a batch for the mention finder
    dev_steps: int = Field(default=200, gt=0)  # of each kind of text
