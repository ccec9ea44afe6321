"""One search from start to end. Neither step reads a value back, so CUDA can capture both."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor

from stepgraph.models.decoding.beams import Beams, Search
from stepgraph.models.decoding.compiled import CompiledDecoder
from stepgraph.models.decoding.decoder import Decoder, Memory


class Rules(NamedTuple):
    """A search with its tokens already on the device, since a graph cannot copy them there."""

    search: Search
    prefix: Tensor
    penalised: Tensor
    penalties: Tensor
    repeatable: Tensor

    @classmethod
    def on(cls, device: torch.device, search: Search) -> Rules:
        """The search's rules on that device."""
        return cls(
            search,
            torch.tensor(search.prefix, device=device),
            torch.tensor([token for token, _ in search.penalties], dtype=torch.long, device=device),
            torch.tensor([-amount for _, amount in search.penalties], dtype=torch.float, device=device),
            torch.tensor(search.repeatable, dtype=torch.long, device=device),
        )


class Run:
    """Making one reads the prefix and chooses the first tokens; each `step` chooses one more."""

    def __init__(self, decoder: Decoder | CompiledDecoder, rules: Rules, memory: Memory) -> None:
        self._decoder, self._rules = decoder, rules
        search, batch, device = rules.search, len(memory.states), memory.states.device
        self._start, self._count = len(search.prefix), search.groups * search.width
        slots = self._start + self._count * (search.max_tokens - 1)
        self._cache = decoder.cache(memory, slots)
        self._lanes = torch.arange(self._count, device=device)
        self._slots = torch.arange(slots, device=device)
        self._seen = (self._slots < self._start).repeat(batch, self._count, 1)
        self.beams = Beams(search, batch, device)

        first = self._slots[: self._start]
        causal = (first[:, None] >= first).expand(batch, -1, -1)
        logits = decoder(self._cache, rules.prefix.expand(batch, -1), first, first, causal)
        self._tokens = self.beams.open(self._chances(logits[:, -1:]))[0].flatten(1)

    def step(self, written: int | None = None) -> None:
        """A caller that knows how many tokens are `written` saves attention over the empty slots."""
        used = None if written is None else self._start + self._count * written
        position = self.beams.length - 1
        slots = self._start + self._count * position + self._lanes
        seen = self._seen | (self._slots == slots[:, None])
        logits = self._decoder(self._cache, self._tokens, self._start + position, slots, seen[..., :used])
        tokens, parents = self.beams.extend(self._unrepeated(self._chances(logits)))
        grouped = seen.unflatten(1, parents.shape[1:])
        self._seen.copy_(grouped.gather(2, parents[..., None].expand_as(grouped)).flatten(1, 2))
        self._tokens.copy_(tokens.flatten(1))

    def keep(self, rows: Tensor) -> None:
        """Go on with only these rows of the batch."""
        self._cache.keep(rows)
        self.beams.keep(rows)
        self._seen, self._tokens = self._seen[rows], self._tokens[rows]

    def _chances(self, logits: Tensor) -> Tensor:
        search, _, penalised, penalties, _ = self._rules
        chances = logits.log_softmax(-1, dtype=torch.float32)
        if search.penalties:
            chances.index_add_(-1, penalised, penalties.expand(*chances.shape[:2], -1))
        if search.min_tokens:
            chances[..., search.end].masked_fill_(self.beams.length < search.min_tokens, -torch.inf)
        return chances

    def _unrepeated(self, chances: Tensor) -> Tensor:
        if not (penalty := self._rules.search.repeat_penalty):
            return chances
        written = self.beams.written
        costly = (written[..., None] != self._rules.repeatable).all(-1)
        return chances.scatter_(-1, written, chances.gather(-1, written) - penalty * costly)
