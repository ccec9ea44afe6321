"""What a caption may do to a scene: mark things as seen, and place those whose place is unknown.

Captions are often wrong, so they add no entity and overrule nothing.
"""

import re
from dataclasses import replace

from stepgraph.task.messages import UNKNOWN, Time
from stepgraph.task.places import attribute, plain
from stepgraph.task.scenes import UNSEEN, Scene
from stepgraph.task.vocabulary import Source

CAPTION_CONFIDENCE = 0.3
_ENDS_PLACE = "and|are|at|behind|beside|by|for|in|is|near|next|of|on|that|to|under|with|[a-z]{3,}ing"
_PLACE = (
    r"(?: (?:that|is|are|sits|[a-z]+ing))* (?:on top of|inside of|inside|on|in) (?:an?|the) "
    rf"(?P<place>(?!(?:middle|front|background|center|air)\b)\w+(?: (?!(?:{_ENDS_PLACE})\b)\w+){{0,2}})"
)


def with_caption(scene: Scene, caption: str, stamp: Time) -> Scene:
    """The scene with what the caption names marked as seen, and placed if its place was unknown."""
    caption = plain(caption)
    entities = []
    for entity in scene:
        name = plain(entity.name)
        mention = rf"\b{re.escape(name)}(?:e?s)?\b"
        present = entity.exists and not attribute(entity, UNSEEN)
        seen = present and name in caption and bool(re.search(mention, caption))
        if seen and entity.location == UNKNOWN and (found := re.search(mention + _PLACE, caption)):
            place = found["place"]
            entity = replace(
                entity, location=place, confidence=CAPTION_CONFIDENCE, source=Source.CAPTION, stamp=stamp
            )
        entities.append(replace(entity, seen=seen or (entity.seen and entity.source == Source.OBSERVATION)))
    return tuple(entities)
