"""States: open, on, locked, sliced and the lexicon's others. Each is an attribute, `true` or `false`."""

from stepgraph.language.narration.nouns import is_a
from stepgraph.runtime.world.text.participants import Participants
from stepgraph.task.facts import evened
from stepgraph.task.messages import Entity
from stepgraph.task.places import attribute

_CORDLESS = ("phone", "laptop", "tablet", "camera", "radio", "speaker", "vehicle", "robot")


def set_states(entity: Entity, who: Participants, *, sure: bool = True) -> Entity:
    """The entity, given the states that the happening leaves its objects in. Doubtful ones become unknown."""
    states = dict(who.now.states)
    if states.get("locked") == "true":
        states["open"] = "false"
    if states.get("open") == "true" and attribute(entity, "locked"):
        states["locked"] = "false"
    if states.get("plugged") == "false" and attribute(entity, "on") == "true":
        states["on"] = "" if is_a(entity.name, *_CORDLESS) else "false"
    # A world file may have said `closed: true`, which is now out of date.
    outdated = {p.key: "" for p in entity.attributes if evened(p.key, p.value)[0] in states}
    values = {key: value if who.now.certain and sure else "" for key, value in states.items()}
    return who.draft.describe(entity, outdated | values) if states and entity.exists else entity
