"""The tracker node's parameters. `config/stepgraph.yaml` lists them with their defaults."""

from pydantic import Field

from stepgraph.node_support.parameters import NodeParameters
from stepgraph.runtime.settings import Settings


class TrackerParameters(NodeParameters):
    LIVE = ("marker_frame",)

    tracker_checkpoint: str = Field(
        Settings.tracker_checkpoint, description="default, or a folder from `stepgraph train tracker`."
    )
    knowledge: str = Field("", description="A file of ConceptNet triples. Empty: none are used.")
    world: str = Field("", description="A YAML file of what is in the room at the start.")
    lexicon: str = Field("", description="A YAML file of the site's own words.")
    marker_frame: str = Field(
        "map", min_length=1, description="The TF frame that world_markers are drawn in."
    )
