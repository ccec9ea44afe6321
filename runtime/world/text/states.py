"""States: open, on, locked, sliced and the lexicon's others. Each is an attribute, `true` or `false`."""

from collections.abc import Iterator

from stepgraph.language.clauses import Clause, Stance
from stepgraph.language.lexicon import lexicon
from stepgraph.runtime.world.text.amounts import measured, part_of
from stepgraph.runtime.world.text.participants import Participants

_IMPLIED = {("locked", "true"): {"open": "false"}}
_RULED_OUT = {("open", "true"): "locked"}


def set_states(cast: Participants) -> None:
    """Give each object the states that the act's clauses leave it in, or say that it is in."""
    for clause in cast.act.clauses:
        objects = [mention for mention in cast.act.said_in(clause) if mention.is_object]
        for key, value in _states(clause):
            for mention in objects:
                for thing in cast.of(mention):
                    if not thing.entities:
                        cast.draft.describe(cast.entities_of(thing)[0], measured(mention))
                    elif not thing.is_whole and len(thing.entities) == 1:
                        thing.entities = [part_of(thing.entities[0], mention, cast.draft)]
                    thing.is_whole = True
                    for entity in thing.entities:
                        values = {
                            key: "" if is_uncertain(clause) else value,
                            **_IMPLIED.get((key, value), {}),
                        }
                        now = cast.draft.index.by_id.get(entity.id)
                        if now is None:
                            continue
                        if (other := _RULED_OUT.get((key, value))) and any(
                            p.key == other for p in now.attributes
                        ):
                            values[other] = "false"
                        cast.draft.describe(entity, values)


def is_uncertain(clause: Clause) -> bool:
    """Whether the words leave it open that the clause happened."""
    return any(condition.connective in ("if", "unless") for condition in clause.conditions)


def _states(clause: Clause) -> Iterator[tuple[str, str]]:
    told = [state for word in clause.states if (state := lexicon().state(word))]
    if clause.happens:
        yield from filter(None, [lexicon().action(clause.action).state, *told])
    elif clause.stance == Stance.DENIED and clause.verb == "be" and not clause.ensured:
        yield from ((key, "false" if value == "true" else "true") for key, value in told)
