"""One step of a grid as the network will meet it in use, with what it should predict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.models.tracker.knowledge import Knowledge
from stepgraph.models.tracker.mentions import OUTSIDE
from stepgraph.models.tracker.prediction import Tag
from stepgraph.models.tracker.scene import UNDECIDED, Scene, build_scene, mentions_of
from stepgraph.models.tracker.tokenizing import StepTokenizer, TokenizedStep
from stepgraph.models.tracker.words import WORD, Span, occurrences, overlap, readable, stems
from stepgraph.runtime.world.text.participants import MAX_PARTICIPANTS
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE
from stepgraph.training.tracker.chunks import UNSURE, label_words, spans_of
from stepgraph.training.tracker.recipe import Prose
from stepgraph.training.tracker.stories import STORY

_PRONOUNS = frozenset("it them they both everything one these those each all".split())
_RECALLED = 4  # of the earlier noun phrases are listed with a pronoun
_LISTED = 0.3  # of a robot's steps come with the grid's own entities, not with what the step names
_FORGETFUL = 0.55  # lose their earlier steps, so that the graph has to remember
_INFORMED = 0.3  # know where things start, as with a detector
_STATE_NOISE = 0.2  # of prose entities lose their state, as after a wrong prediction

Pointer = tuple[
    tuple[int, ...], tuple[int, ...]
]  # the right first tokens and last tokens; none if unlabelled
_NOWHERE: Pointer = ((0,), (0,))
_UNLABELLED: Pointer = ((), ())


@dataclass(frozen=True)
class Target:
    tags: tuple[Tag, ...]  # any of them is right
    before: Pointer
    after: Pointer


@dataclass(frozen=True)
class Example:
    tokenized: TokenizedStep
    scene: Scene
    targets: tuple[Target, ...]


def gold_tag(row: Sequence[str], step: int) -> Tag:
    """What happens to an entity at a step, counted from 0."""
    before, after = row[step : step + 2]
    if before == GONE:
        return Tag.CREATE if after != GONE else Tag.NOT_YET if set(row[: step + 1]) == {GONE} else Tag.GONE
    return Tag.DESTROY if after == GONE else Tag.EXIST if before == after else Tag.MOVE


def known_names(grid: Grid, words: Sequence[str]) -> list[Span]:
    """Where a robot's labelled things and places stand among words. Prose labels are too loose for this."""
    among = [stem for word in words for stem in stems(word)[:1]]
    names = {*grid.states, *(place for row in grid.states.values() for place in row)} - {ROBOT, UNKNOWN, GONE}
    found = {span for name in names for span in occurrences(name, among)} if grid.robot else set()
    # "Water the plant" and "slice the bread" use a name as a verb.
    found = {
        (s, e) for s, e in found if e - s > 1 or (s and "".join(words[e : e + 1]) not in ("the", "it", "a"))
    }
    return sorted(s for s in found if not any(s != o and o[0] <= s[0] and s[1] <= o[1] for o in found))


def mention_labels(grid: Grid, words: Sequence[str]) -> list[int]:
    """What the mention finder should say of each of a step's words."""
    labels = label_words(words, known_names(grid, words))
    return [OUTSIDE if label == UNSURE and grid.id == STORY else label for label in labels]


def make_example(
    tokenize: StepTokenizer,
    grid: Grid,
    step: int,
    random: Random,
    knowledge: Knowledge | None = None,
    prose: Prose | None = None,
) -> Example | None:
    """None if the step can touch nothing."""
    text, earlier = grid.steps[step], grid.steps[:step]
    names, extras = list(grid.states), list[str]()
    if grid.robot and (grid.sparse or grid.id == STORY or random.random() > _LISTED):
        if random.random() < _FORGETFUL and _stands_alone(grid, step):
            earlier = ()
        names, extras = _listed(tokenize(text, earlier, robot=True), grid, step)
    elif random.random() < 0.5:
        random.shuffle(names)
    if not (names := names[:MAX_PARTICIPANTS]):
        return None
    prose = prose if prose and not grid.robot else Prose()
    later = grid.steps[step + 1 :] if random.random() < prose.hindsight else ()
    tokenized = tokenize(text, earlier, names, robot=grid.robot, later=later)
    tokenized = tokenize.masked(tokenized, lambda: random.random() < prose.masked_words)
    noise = 1.0 if random.random() < prose.stateless else _STATE_NOISE
    things = _things(tokenized, grid)
    informed = grid.robot and random.random() < _INFORMED
    states, targets = [], []
    for name in names:
        row = (UNKNOWN,) * (step + 2) if name in extras else grid.states[name]
        settled = informed or len(set(row[: step + 1])) > 1
        lost = row[step] == UNKNOWN if grid.robot else random.random() < noise
        states.append(readable(row[step]) if settled and not lost else UNDECIDED)
        targets.append(_target(tokenized, things, grid, name, row, step))
    return Example(tokenized, build_scene(tokenized, things, states, knowledge), tuple(targets))


def _things(tokenized: TokenizedStep, grid: Grid) -> list[Span]:
    words = [word.text for word in tokenized.words[: tokenized.later]]
    earlier, now = (
        spans_of(mention_labels(grid, part)) for part in (words[: tokenized.now], words[tokenized.now :])
    )
    return [*earlier, *((start + tokenized.now, end + tokenized.now) for start, end in now)]


def _stands_alone(grid: Grid, step: int) -> bool:
    """Whether all that changes is held or named in the step itself, and so is where it goes."""
    among = stems(grid.steps[step])
    held = any(row[step] == ROBOT for row in grid.states.values())
    return (held or not _PRONOUNS & set(WORD.findall(readable(grid.steps[step])))) and all(
        (row[step] == ROBOT or occurrences(name, among))
        and (row[step + 1] in (ROBOT, GONE) or occurrences(row[step + 1], among))
        for name, row in grid.states.items()
        if row[step] != row[step + 1]
    )


def _listed(tokenized: TokenizedStep, grid: Grid, step: int) -> tuple[list[str], list[str]]:
    """The names that the online tracker would list, and those of them that the grid does not label."""
    things = _things(tokenized, grid)
    pronoun = _PRONOUNS & {word.text for word in tokenized.words[tokenized.now :]}
    named = [span for span in things if span[0] >= tokenized.now]
    recalled = (
        [span for span in things if span[0] < tokenized.now][-_RECALLED:] if pronoun or not named else []
    )
    spans = {name: mentions_of(name, tokenized, things) for name in grid.states}

    def meant(span: Span) -> list[str]:
        fitting = [name for name in spans if any(overlap(span, own) for own in spans[name])]
        exact = [name for name in fitting if stems(name) == tokenized.stems[slice(*span)]]
        moving = [name for name in fitting if gold_tag(grid.states[name], step) == Tag.MOVE]
        return exact or moving or fitting or [tokenized.phrase(span)]

    active = [name for name, row in grid.states.items() if row[step] == ROBOT or row[step] != row[step + 1]]
    names = [*(n for span in named for n in meant(span)), *active, *(n for s in recalled for n in meant(s))]
    names = list(dict.fromkeys(names))
    return names, [name for name in names if name not in grid.states]


def _target(
    tokenized: TokenizedStep, things: Sequence[Span], grid: Grid, name: str, row: Sequence[str], step: int
) -> Target:
    tag = gold_tag(row, step)
    before, after = (_pointer(tokenized, things, grid, place) for place in row[step : step + 2])
    if grid.sparse and set(row[: step + 1]) == {UNKNOWN}:  # the labels have said nothing of it so far
        if tag == Tag.MOVE and row[step + 1] != ROBOT:
            return Target((Tag.MOVE, Tag.CREATE, Tag.EXIST), _UNLABELLED, after)
        if name in grid.states:
            return Target((tag,), _UNLABELLED, _UNLABELLED if tag == Tag.EXIST else after)
    if grid.robot and name not in grid.states and not any(name in other for other in grid.states.values()):
        return Target((tag,), _UNLABELLED, _UNLABELLED)
    return Target((tag,), before, after)


def _pointer(tokenized: TokenizedStep, things: Sequence[Span], grid: Grid, place: str) -> Pointer:
    if place in (GONE, UNKNOWN):
        return _UNLABELLED if place == GONE else _NOWHERE
    if place == ROBOT and tokenized.robot:
        spans = [(0, 1)]
    else:
        spans = occurrences(place, tokenized.stems) or mentions_of(place, tokenized, things)
    if not spans:
        return _NOWHERE if grid.robot else _UNLABELLED
    # Labels differ on "bowl" and "red bowl"; online, a place grows to its whole noun phrase anyway.
    free = grid.sparse or grid.id == STORY
    starts = [index for start, end in spans for index in range(start, end if free else start + 1)]
    return (
        tuple(tokenized.words[index].first for index in starts),
        tuple(tokenized.words[end - 1].last for _, end in spans),
    )
