"""The scene graph before a step: Global, the entities, their places, and concepts from ConceptNet."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import permutations

from stepgraph.language.grammar import CLAUSE_ENDS
from stepgraph.models.tracker.knowledge import RELATIONS, Knowledge
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.models.tracker.words import Span, occurrences, overlap, stems
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE

UNDECIDED = ""  # an entity's state is this, GONE, or its location
MAX_CONCEPTS = 4  # an entity

Kind = IntEnum("Kind", "GLOBAL PLACE ROBOT CONCEPT UNDECIDED ABSENT SOMEWHERE LOCATED HELD", start=0)
Named = IntEnum("Named", "NEVER EARLIER FIRST_NOW AGAIN", start=0)
Edge = IntEnum(
    "Edge", "SELF GLOBAL LOCATED_IN HOLDS ENTITY_ENTITY ENTITY_PLACE PLACE_ENTITY PLACE_PLACE", start=0
)
EDGE_TYPES = len(Edge) + 2 * len(RELATIONS)

_KINDS = {UNDECIDED: Kind.UNDECIDED, GONE: Kind.ABSENT, UNKNOWN: Kind.SOMEWHERE, ROBOT: Kind.HELD}


@dataclass(frozen=True)
class Node:
    name: str
    kind: Kind
    named: Named = Named.NEVER
    tokens: tuple[int, ...] = ()  # its mentions; a node with none is represented by its name


@dataclass
class Scene:
    """Node 0 is Global and the input's entities follow it. An edge is (source, target, type)."""

    nodes: list[Node] = field(default_factory=list)
    edges: list[tuple[int, int, int]] = field(default_factory=list)

    def add(self, node: Node) -> int:
        """Add a node, and return its index."""
        self.nodes.append(node)
        return len(self.nodes) - 1

    def link(self, source: int, target: int, forward: int, backward: int) -> None:
        """Join two nodes with an edge each way, of those two types."""
        self.edges += [(source, target, forward), (target, source, backward)]

    def find(self, name: str) -> int | None:
        """The index of the node with that name, if there is one."""
        return next((i for i, node in enumerate(self.nodes) if i and stems(node.name) == stems(name)), None)


def how_named(spans: Sequence[Span], now: int) -> Named:
    """Whether a thing's mentions lie before the word `now`, from it on, both or neither."""
    return Named(any(start < now for start, _ in spans) + 2 * any(start >= now for start, _ in spans))


def build_scene(
    tokenized: TokenizedStep,
    things: Sequence[Span],
    states: Sequence[str],
    knowledge: Knowledge | None = None,
) -> Scene:
    """`things` are the noun phrases among the input's words, and `states` the entities' before the step."""
    scene = Scene([Node("", Kind.GLOBAL, tokens=(0,))])
    arguments = _add_entities(scene, tokenized, things, states)
    for span in things:
        if span[0] >= tokenized.now and not any(overlap(span, taken) for taken, _ in arguments):
            arguments.append((span, _place(scene, tokenized, tokenized.phrase(span))))
    if tokenized.robot:
        scene.add(Node(ROBOT, Kind.ROBOT, tokens=tuple(tokenized.tokens((0, 1)))))
    for entity, state in enumerate(states, 1):
        if state not in (UNDECIDED, GONE, UNKNOWN):
            scene.link(entity, _place(scene, tokenized, state), Edge.LOCATED_IN, Edge.HOLDS)
    _link_arguments(scene, tokenized, arguments)
    if knowledge is not None:
        _add_concepts(scene, tokenized.names, knowledge)
    for index, node in enumerate(scene.nodes):
        scene.edges.append((index, index, Edge.SELF))
        if node.kind not in (Kind.GLOBAL, Kind.CONCEPT, Kind.ABSENT):  # the node mask
            scene.link(0, index, Edge.GLOBAL, Edge.GLOBAL)
    return scene


def mentions_of(name: str, tokenized: TokenizedStep, things: Sequence[Span]) -> list[Span]:
    """Where the name stands, and where a noun phrase shortens it ("mug" for "red mug"), up to this step."""
    wanted = stems(name)
    short = [span for span in things if tokenized.stems[span[0] : span[1]] == wanted[span[0] - span[1] :]]
    return sorted({*occurrences(name, tokenized.stems[: tokenized.later]), *short})


def _add_entities(
    scene: Scene, tokenized: TokenizedStep, things: Sequence[Span], states: Sequence[str]
) -> list[tuple[Span, int]]:
    arguments = []
    for name, slot, state in zip(tokenized.names, tokenized.slots, states, strict=True):
        spans = mentions_of(name, tokenized, things)
        now = [span for span in spans if span[0] >= tokenized.now]
        tokens = tuple(token for span in now for token in tokenized.tokens(span)) or tuple(slot)
        index = scene.add(
            Node(name, _KINDS.get(state, Kind.LOCATED), how_named(spans, tokenized.now), tokens)
        )
        arguments += [(span, index) for span in now]
    return arguments


def _place(scene: Scene, tokenized: TokenizedStep, name: str) -> int:
    if (index := scene.find(name)) is not None:
        return index
    spans = occurrences(name, tokenized.stems[: tokenized.later])
    tokens = tuple(token for span in spans for token in tokenized.tokens(span))
    return scene.add(Node(name, Kind.PLACE, how_named(spans, tokenized.now), tokens))


def _link_arguments(scene: Scene, tokenized: TokenizedStep, arguments: Sequence[tuple[Span, int]]) -> None:
    """The noun phrases of one clause are taken as the arguments of its verb."""
    starts = {start for (start, _), _ in arguments}
    # "and" before a noun phrase joins a list, not two clauses.
    ends = [
        index
        for index, word in enumerate(tokenized.stems)
        if word in CLAUSE_ENDS and (word == "." or index + 1 not in starts)
        if tokenized.stems[index + 1 : index + 2] != ("the",)
    ]
    members = sorted({(sum(end < start for end in ends), node) for (start, _), node in arguments})
    for (clause, source), (other_clause, target) in permutations(members, 2):
        if clause == other_clause:
            places = 2 * (source > len(tokenized.names)) + (target > len(tokenized.names))
            scene.edges.append((source, target, Edge.ENTITY_ENTITY + places))


def _add_concepts(scene: Scene, names: Sequence[str], knowledge: Knowledge) -> None:
    present = {stems(node.name): index for index, node in enumerate(scene.nodes)}
    for entity, name in enumerate(names, 1):
        for rank, (relation, concept) in enumerate(knowledge.neighbours(name)):
            key = stems(concept)
            if key not in present and rank < MAX_CONCEPTS:
                present[key] = scene.add(Node(concept, Kind.CONCEPT))
            if key in present:
                forward = len(Edge) + 2 * relation
                scene.link(entity, present[key], forward, forward + 1)
