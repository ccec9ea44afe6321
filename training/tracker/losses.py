"""Equation 8, as cross-entropy over each entity's tag and the ends of its two places."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from stepgraph.models.tracker.graph import Logits
from stepgraph.models.tracker.mentions import MentionFinder, word_vectors
from stepgraph.models.tracker.prediction import Tag
from stepgraph.models.tracker.reasoner import CHANGES
from stepgraph.models.tracker.tokenizing import TokenizedStep
from stepgraph.training.tracker.chunks import UNSURE
from stepgraph.training.tracker.examples import Target

_IDLE_PLACE = 0.3  # the place of what does not change is known from the graph, and counts for less


def _marginal(logits: Tensor, right: Sequence[Sequence[int]]) -> Tensor:
    """For each row, minus the log-probability of any of its right answers; 0 where it has none."""
    allowed = torch.zeros(logits.shape, dtype=torch.bool)
    for row, answers in zip(allowed, right, strict=True):
        row[list(answers) or slice(None)] = True
    return logits.logsumexp(-1) - logits.masked_fill(~allowed.to(logits.device), -torch.inf).logsumexp(-1)


def _answers(target: Target) -> list[tuple[int, ...]]:
    return [*target.before, *target.after]


def scene_losses(
    logits: Logits, targets: Sequence[Target], rare_weight: float = 1.0
) -> tuple[Tensor, Tensor]:
    """The tags' and the places' loss, each summed over entities."""
    tags = _marginal(logits.tags, [target.tags for target in targets])
    pointers = _marginal(logits.pointers.flatten(0, 1), [a for target in targets for a in _answers(target)])
    rare = [rare_weight if target.tags[0] in (Tag.CREATE, Tag.DESTROY) else 1.0 for target in targets]
    active = [1.0 if target.tags[0] in CHANGES else _IDLE_PLACE for target in targets]
    return (
        (tags * tags.new_tensor(rare)).sum(),
        (pointers.view(len(targets), -1).mean(1) * tags.new_tensor(active)).sum(),
    )


def agreement(logits: Logits, targets: Sequence[Target]) -> tuple[int, int]:
    """How many changes are right, with the place after, and how many are predicted or labelled."""
    right = total = 0
    predicted = zip(logits.tags.argmax(-1).tolist(), logits.pointers.argmax(-1).tolist(), strict=True)
    for (tag, pointers), target in zip(predicted, targets, strict=True):
        if tag in CHANGES or target.tags[0] in CHANGES:
            total += 1
            right += tag in target.tags and pointers[-1] in (target.after[1] or pointers[-1:])
    return right, total


def mention_loss(
    finder: MentionFinder, sentences: Sequence[tuple[TokenizedStep, list[int]]], states: Sequence[Tensor]
) -> Tensor:
    """The finder's cross-entropy a word, given labelled sentences and their encoded states."""
    inputs = [tokenized for tokenized, _ in sentences]
    words = pad_sequence([word_vectors(*pair) for pair in zip(inputs, states, strict=True)], batch_first=True)
    labels = pad_sequence([torch.tensor(own) for _, own in sentences], batch_first=True, padding_value=UNSURE)
    logits = finder(words).flatten(0, 1).float()
    total = functional.cross_entropy(logits, labels.flatten().to(logits.device), reduction="sum")
    return total / max(1, int((labels != UNSURE).sum()))
