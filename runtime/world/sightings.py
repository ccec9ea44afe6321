"""What a caption may do to a scene: mark things as seen, and place those whose place is unknown.

Captions are often wrong, so they add no entity and overrule nothing.
"""

from dataclasses import replace

from stepgraph.language.captions import place_in
from stepgraph.task.messages import UNKNOWN, Time
from stepgraph.task.places import attribute
from stepgraph.task.scenes import UNSEEN, Scene
from stepgraph.task.vocabulary import Source

CAPTION_CONFIDENCE = 0.3


def with_caption(scene: Scene, caption: str, stamp: Time) -> Scene:
    """The scene with what the caption names marked as seen, and placed if its place was unknown."""
    entities = []
    for entity in scene:
        place = place_in(caption, entity.name) if entity.exists and not attribute(entity, UNSEEN) else None
        seen = place is not None
        if place and entity.location == UNKNOWN:
            entity = replace(
                entity, location=place, confidence=CAPTION_CONFIDENCE, source=Source.CAPTION, stamp=stamp
            )
        entities.append(replace(entity, seen=seen or (entity.seen and entity.source == Source.OBSERVATION)))
    return tuple(entities)
