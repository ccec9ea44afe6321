"""Training the prose tracker by cross-validation. Each fold's head is kept, and they vote."""

from __future__ import annotations

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import torch
from torch import Tensor, nn
from torch.nn import functional

from stepgraph.evaluation.tracker.document_level import score_documents
from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.evaluation.tracker.propara import to_actions
from stepgraph.language.words import stem
from stepgraph.models.checkpoint import write_checkpoint
from stepgraph.models.tracker.prose.features import Paragraph, paragraph
from stepgraph.models.tracker.prose.tracker import KIND, ProseTracker
from stepgraph.models.tracker.reasoner import CHANGES
from stepgraph.models.tracker.words import occurrences
from stepgraph.task.errors import InputError
from stepgraph.task.files.text import read_text
from stepgraph.task.messages import UNKNOWN
from stepgraph.task.procedures import GONE
from stepgraph.training.tracker.examples import gold_tag
from stepgraph.training.tracker.run import count_transitions

EPOCHS = 7
_LEARNING_RATE, _WEIGHT_DECAY, _BATCH = 4e-3, 0.1, 4
_PLACE_WEIGHT, _IDLE_PLACE = 0.3, 0.3
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Example:
    """`tags` is [entities, steps]. `pointers` marks the right words, in the shape of a head's logits."""

    grid: Grid
    text: Paragraph
    tags: Tensor
    pointers: Tensor


def read_topics(folders: Sequence[Path]) -> dict[str, str]:
    """Each paragraph's topic, from any `prompts.tsv` that has ProPara's header."""
    tables = [
        read_text(path).splitlines() for folder in folders if (path := folder / "prompts.tsv").is_file()
    ]
    rows = [dict(zip(t[0].split("\t"), line.split("\t"), strict=False)) for t in tables for line in t[1:]]
    return {row["paragraph"]: row["topic"] for row in rows if {"paragraph", "topic"} <= row.keys()}


def fit(
    tracker: ProseTracker,
    grids: Sequence[Grid],
    extra: Sequence[Grid],
    topics: Mapping[str, str],
    epochs: int,
) -> float:
    """Train every head, and return the F1, from 0 to 1, of each on the topics that it did not see.

    `extra` text is learned from in all but the last epoch, and never scored.
    """
    order = sorted({topics.get(grid.id, grid.id) for grid in grids})
    if len(order) < len(tracker.heads):
        raise InputError(
            f"{len(tracker.heads)} folds need as many topics or paragraphs; there are {len(order)}"
        )
    Random(0).shuffle(order)
    states = [tracker.encode(grid.steps) for grid in (*grids, *extra)]
    tracker.projection.fit(torch.cat(states[: len(grids)]))
    tracker.transitions.copy_(count_transitions(grids))
    examples = [
        _example(grid, tracker.projection(own)) for grid, own in zip((*grids, *extra), states, strict=True)
    ]
    own, predicted = examples[: len(grids)], []
    for fold, head in enumerate(tracker.heads):
        log.info("fold %d of %d", fold + 1, len(tracker.heads))
        held = set(order[fold :: len(tracker.heads)])
        _train(
            head,
            [e for e in own if topics.get(e.grid.id, e.grid.id) not in held],
            examples[len(grids) :],
            epochs,
        )
        for example in (e for e in own if topics.get(e.grid.id, e.grid.id) in held):
            rows = tracker.decode(example.text, names := list(example.grid.states), [head])
            predicted.append(replace(example.grid, states=dict(zip(names, map(tuple, rows), strict=True))))
    return score_documents(to_actions(grids), to_actions(predicted))["f1"]


def save(tracker: ProseTracker, folder: Path, data: Sequence[str], score: float) -> None:
    """Write the checkpoint, with a card that names its `data` and its cross-validated F1."""
    card = f"""# A stepgraph prose tracker

Heads on a frozen `{tracker.config.base}`, trained on {", ".join(data)}.
The terms of the base model and of the data apply.

Cross-validated document F1: {100 * score:.1f}.
"""
    write_checkpoint(folder, KIND, tracker.config.model_dump(), tracker.state_dict(), card)


def _example(grid: Grid, vectors: Tensor) -> _Example:
    text, steps = paragraph(grid.steps, list(grid.states), vectors), range(len(grid.steps))
    stems = [stem(word) for word in text.words]
    ends = torch.zeros(len(grid.states), len(steps) + 1, 2, len(stems) + 1, dtype=torch.bool)
    for marks, row in zip(ends, grid.states.values(), strict=True):
        for mark, place in zip(marks, row, strict=True):
            mark[:, -1] = place == UNKNOWN
            for start, end in () if place in (UNKNOWN, GONE) else occurrences(place, stems):
                mark[0, start] = mark[1, end - 1] = True
    tags = torch.tensor([[gold_tag(row, step) for step in steps] for row in grid.states.values()])
    return _Example(grid, text, tags, torch.cat([ends[:, :-1], ends[:, 1:]], 2))


def _train(head: nn.Module, own: list[_Example], extra: Sequence[_Example], epochs: int) -> None:
    random = Random(0)
    pools = [own + random.sample(extra, min(len(own), len(extra))) for _ in range(epochs - 1)] + [own]
    order = [example for pool in pools for example in random.sample(pool, len(pool))]
    batches = [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]
    optimizer = torch.optim.AdamW(head.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, _LEARNING_RATE, total_steps=max(len(batches), 20), pct_start=0.1, anneal_strategy="linear"
    )
    head.train()
    for batch in batches:
        optimizer.zero_grad()
        (torch.stack([_loss(head, example) for example in batch]).sum() / 100).backward()
        nn.utils.clip_grad_norm_(head.parameters(), 1.0)
        optimizer.step()
        schedule.step()
    head.eval()


def _loss(head: nn.Module, example: _Example) -> Tensor:
    tags, pointers = head(example.text)
    missed = pointers.logsumexp(-1) - pointers.masked_fill(~example.pointers, -1e4).logsumexp(-1)
    changes = torch.isin(example.tags, torch.tensor(CHANGES))
    weights = torch.where(changes, 1.0, _IDLE_PLACE)[..., None] * example.pointers.any(-1)
    tagging = functional.cross_entropy(tags.flatten(0, 1), example.tags.flatten(), reduction="sum")
    loss: Tensor = tagging + _PLACE_WEIGHT * (missed * weights).sum()
    return loss
