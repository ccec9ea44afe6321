"""The executor node's parameters. `config/stepgraph.yaml` lists them with their defaults."""

from pydantic import Field

from stepgraph.node_support.parameters import NodeParameters


class ExecutorParameters(NodeParameters):
    LIVE = ("server_timeout", "settle_time")

    execute: bool = Field(False, description="true lets the executor run calls.")
    skills: str = Field("", description="The same skill file as the planner's.")
    server_timeout: float = Field(
        5.0, ge=0, le=3600, description="Seconds to wait for a missing server before the call has failed."
    )
    settle_time: float = Field(
        1.0,
        ge=0,
        le=3600,
        description="Seconds that detectors get before a retry, and before a task is closed.",
    )
