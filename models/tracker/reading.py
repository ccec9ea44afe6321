"""What the tracker makes of one step."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reading:
    """One entity before and after a step. `entity_id` is empty for one that the world does not know yet."""

    entity_id: str
    name: str
    existed_before: bool
    location_before: str
    exists: bool
    location: str
    confidence: float
    attributes: None = None
