"""The console's panels, as text. What users and detectors wrote goes through `literal`."""

from collections import defaultdict
from collections.abc import Iterator

from rich.text import Text

from stepgraph.cli.display import literal
from stepgraph.cli.terminal.overview import Overview
from stepgraph.runtime.execution.decisions import State
from stepgraph.task.checks import PROBABILITY, VERDICT, extra
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import relations
from stepgraph.task.vocabulary import Origin, Status

_MOST_ENTITIES = 300
_MOST_STEPS = 30
_UNSHOWN = ("fixed", "person", "position", "placed")
_LEVELS = ("green", "yellow", "red")


def state(view: Overview, now: float) -> tuple[str, str]:
    """One word and its explanation: the executor's if it acts, and otherwise the planner's."""
    answer, execution = view.answer, view.execution
    if not view.health:
        return "starting", "no node has been heard in this namespace"
    planner = view.health.get("planner_node", {}).get("models")
    answers = planner and not planner.level and view.is_alive("planner_node", now)
    acting = execution.state if view.is_alive("executor_node", now) else ""
    if not answers and acting not in (State.RUNNING, State.STOPPING):
        return State.WAITING, "for the planner"
    if acting:
        said = execution.message if execution.state != State.DONE else ""
        return execution.state, said or execution.step.text
    return answer.status or Status.IDLE, "" if answer.status in (Status.OK, Status.DONE) else answer.message


def goal(view: Overview) -> Text:
    """The goal as it was typed, and as it was understood."""
    if not view.task.goal:
        return literal("None yet. Type one below.", "dim")
    answer = view.answer
    follows = f"follows {answer.procedure}, step {answer.procedure_step} of {answer.procedure_length}"
    notes = (view.task.subgoal, follows if answer.procedure else "", view.understood)
    return _lines([literal(view.task.goal, "bold"), *(literal(note, "cyan") for note in notes if note)])


def past_steps(view: Overview) -> list[Text]:
    """A line for each step that is done, and for each failure since."""
    done = [literal(f"✓ {step.text}", "green") for step in view.task.steps[-_MOST_STEPS:]]
    return done + [literal(f"✗ {tried.text} {tried.note}", "red") for tried in view.task.failures]


def next_steps(view: Overview, running: bool) -> list[Text]:
    """A line for each step to come. The first is marked while it is `running`."""
    lines = [literal(f"  {text}") for text in view.remaining]
    if lines and running:
        lines[0] = literal(f"▶ {view.remaining[0]}", "bold yellow")
    if guesses := [first for first in view.answer.candidates[:1] if first.source == Origin.GENERATED]:
        lines.append(literal(f"  (a prediction, {guesses[0].probability:.0%})", "dim"))
    return lines


def world(view: Overview) -> Text:
    """What is in or on what, as a tree, with the latest change marked."""
    entities = [entity for entity in view.world.entities if entity.exists or entity.id in view.changed]
    holders = {edge.subject: edge.object for edge in relations(entities)}
    inside: dict[str, list[Entity]] = defaultdict(list)
    for entity in sorted(entities, key=lambda entity: entity.id):
        inside[holders.get(entity.id, UNKNOWN)].append(entity)

    def branch(place: str, depth: int) -> Iterator[Text]:
        for entity in inside.pop(place, ()):
            yield literal("  " * depth) + _entity(entity, view.changed.get(entity.id))
            yield from branch(entity.id, min(depth + 1, _MOST_STEPS))

    lines = list(branch(UNKNOWN, 0))
    known = {entity.id for entity in entities}
    for place in sorted(inside, key=lambda place: (place in known, place)):  # places that are only words
        lines += [literal(place, "dim"), *branch(place, 1)] if place in inside else []
    if len(lines) > _MOST_ENTITIES:
        lines[_MOST_ENTITIES:] = [literal(f"and {len(lines) - _MOST_ENTITIES} more", "dim")]
    return _lines(lines)


def camera(view: Overview) -> Text:
    """The latest caption, and the latest check of a step."""
    lines = [literal(view.caption, "italic") if view.caption else literal("No caption.", "dim")]
    if check := view.check:
        lines.append(literal(f"{extra(check, VERDICT)} {extra(check, PROBABILITY)}: {check.text}"))
    return _lines(lines)


def health(view: Overview, now: float) -> Text:
    """A line for each node, with the worst that it reports. Those in trouble come first."""
    lines = []
    for node, parts in sorted(view.health.items()):
        name, worst = max(parts.items(), key=lambda part: (part[1].level, part[0] == "models"))
        level, said = worst.level, f"{name}: {worst.message}" if worst.level else "ok"
        if not view.is_alive(node, now):
            level, said = len(_LEVELS), "silent"
        dot = literal("● ", _LEVELS[min(level, 2)])
        lines.append((level, dot + literal(f"{node} ") + literal(said, "dim")))
    return _lines([line for _, line in sorted(lines, key=lambda pair: -pair[0])])


def _entity(entity: Entity, was_at: str | None) -> Text:
    style = "bold magenta" if was_at is not None else "bold" if entity.id == ROBOT else ""
    shown = [f"{pair.key}={pair.value}" for pair in entity.attributes if pair.key not in _UNSHOWN]
    line = literal(entity.id, style) + literal(" ".join(["", *shown]), "dim")
    if not entity.exists:
        return line + literal(" is gone", "magenta")
    moved = was_at not in (None, "", UNKNOWN, entity.location)
    return line + literal(f" ← {was_at}", "magenta") if moved else line


def _lines(lines: list[Text]) -> Text:
    return Text("\n").join(lines)
