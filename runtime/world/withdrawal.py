"""Taking back a step that turns out to have failed, while keeping what was observed since."""

from dataclasses import dataclass, replace

from stepgraph.task.messages import UNKNOWN
from stepgraph.task.scenes import Scene


@dataclass(frozen=True)
class StepEffect:
    """The scenes on either side of a step. `before` ends with what the step revealed about that time."""

    before: Scene = ()
    after: Scene = ()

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
