"""Taking back a step that turns out to have failed, while keeping what was observed since."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from stepgraph.task.messages import UNKNOWN, Entity
from stepgraph.task.scenes import Scene


@dataclass(frozen=True)
class StepEffect:
    """The scenes on either side of a step. `before` ends with what the step revealed about that time."""

    before: Scene = ()
    after: Scene = ()

    def glimpsed(self, stated: Sequence[Entity], scene: Scene) -> StepEffect:
        """After an observation has led to `scene`: what it gave no place still has the step's."""
        unplaced = {entity.id for entity in stated if entity.exists and not entity.location.strip()}
        now = {entity.id: entity for entity in scene if entity.id in unplaced}
        stayed = {e.id for e in self.after if e.id in now and now[e.id].location == e.location}
        after = (replace(now[e.id], attributes=e.attributes) if e.id in stayed else e for e in self.after)
        return replace(self, after=tuple(after)) if now else self

    def withdrawn_from(self, scene: Scene) -> Scene:
        """`scene`, with each place and state that still rests on this step put back."""
        before, after = ({entity.id: entity for entity in side} for side in (self.before, self.after))
        entities = []
        for entity in scene:
            if stepped := after.get(entity.id):
                old = before.get(entity.id) or replace(stepped, location=UNKNOWN, attributes=())
                if entity.attributes == stepped.attributes:
                    entity = replace(entity, attributes=old.attributes)
                if replace(entity, seen=stepped.seen, attributes=stepped.attributes) == stepped:
                    entity = replace(old, attributes=entity.attributes)
            entities.append(entity)
        return tuple(entities)
