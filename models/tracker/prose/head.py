"""One head: each entity attends to each step's words, hears the other entities, and is followed in time."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from stepgraph.models.tracker.prediction import Tag
from stepgraph.models.tracker.prose.features import STEP_REACH, WORD_REACH, Paragraph

_POINTERS, _POINTER_SIZE, _POINTER_SCALE = 4, 32, 4.0
_ATTENTION_HEADS = 2


class Head(nn.Module):
    def __init__(self, features: int, size: int) -> None:
        super().__init__()
        self.word = nn.Linear(features, size)
        self.is_entity = nn.Embedding(2, size)
        self.offset = nn.Embedding(2 * WORD_REACH + 2, size)
        self.entity = nn.Linear(size, size, bias=False)
        self.attention = nn.Linear(size, _ATTENTION_HEADS)
        self.mix = nn.Linear((_ATTENTION_HEADS + 3) * size + 3, size)
        self.others = nn.Linear(size, size)
        self.time = nn.GRU(size, size // 2, batch_first=True, bidirectional=True)
        self.tag = nn.Linear(size, len(Tag))
        self.query = nn.Linear(size, _POINTERS * _POINTER_SIZE)
        self.key = nn.Linear(size, _POINTERS * _POINTER_SIZE)
        self.unknown = nn.Linear(size, _POINTERS)
        self.distance = nn.Linear(size, _POINTERS * (2 * STEP_REACH + 1))
        self.input_dropout, self.dropout = nn.Dropout(0.3), nn.Dropout(0.2)
        for table in (self.is_entity, self.offset):
            nn.init.normal_(table.weight, std=0.2)

    def forward(self, text: Paragraph) -> tuple[Tensor, Tensor]:
        """The tags' logits, [entities, steps, Tag], and the pointers', [entities, steps, 4, words + 1].

        The pointers are the first and last word of the place before the step, then after it. The last is `?`.
        """
        words = self.word(self.input_dropout(text.vectors)) + self.is_entity(text.mentions.any(0).long())
        entities = self.entity(_mean(text.mentions, words))
        seen = functional.gelu(
            words + self.offset(text.word_offsets) + entities[:, None]
        )  # [entities, words, size]
        states = self._states(text, words, seen)
        queries, keys = (
            self.query(states).unflatten(-1, (_POINTERS, -1)),
            self.key(seen).unflatten(-1, (_POINTERS, -1)),
        )
        pointers = torch.einsum("etpd,ewpd->etpw", queries, keys) / _POINTER_SCALE
        by_distance = self.distance(states).unflatten(-1, (_POINTERS, -1))
        pointers = pointers + by_distance.gather(3, text.step_offsets[:, None].expand_as(pointers))
        return self.tag(states), torch.cat([pointers, self.unknown(states)[..., None]], -1)

    def _states(self, text: Paragraph, words: Tensor, seen: Tensor) -> Tensor:
        """[entities, steps, size]."""
        count, size = len(seen), words.shape[-1]
        scores = self.attention(seen).transpose(1, 2)[:, None] - 1e4 * (1 - text.in_step[:, None])
        attended = torch.einsum("etgw,ewd->etgd", scores.softmax(-1), seen).flatten(2)
        mention = _mean(text.mentions[:, None] * text.in_step, words)
        step = _mean(text.in_step, words).expand(count, -1, -1)
        read = self.dropout(torch.cat([attended, mention, step, mention * attended[..., :size]], -1))
        now = text.named.long()
        earlier = now.cumsum(1) - now
        naming = torch.stack([now, earlier, now.sum(1, keepdim=True) - earlier - now], -1).clamp(max=1)
        states = functional.gelu(self.mix(torch.cat([read, naming], -1)))
        others = (states.sum(0) - states) / max(1, count - 1) ** 0.5
        states = states + functional.gelu(self.others(others)) / 2
        followed: Tensor = self.dropout(states + self.time(states)[0])
        return followed


def _mean(mask: Tensor, vectors: Tensor) -> Tensor:
    return mask @ vectors / mask.sum(-1, keepdim=True).clamp(min=1)
