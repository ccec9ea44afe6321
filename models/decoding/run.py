"""One search from start to end. Neither step reads a value back, so CUDA can capture both."""

from __future__ import annotations

from typing import NamedTuple

import torch
from torch import Tensor

from stepgraph.models.decoding.beams import Beams, Hypothesis, Search, best_first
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
        self._start, count = len(search.prefix), search.groups * search.width
        slots = self._start + count * (search.max_tokens - 1)
        self._cache = decoder.cache(memory, slots)
        self._slots = torch.arange(slots, device=device)
        self._next = torch.arange(self._start, self._start + count, device=device)  # each beam's next slot
        self._used = self._start
        self._seen = (self._slots < self._start).repeat(batch, count, 1)
        self.beams = Beams(search, batch, device)
        self._rows = list(range(batch))
        self._found: list[list[Hypothesis]] = [[] for _ in self._rows]

        first = self._slots[: self._start]
        causal = (first[:, None] >= first).expand(batch, -1, -1)
        logits = decoder(self._cache, rules.prefix.expand(batch, -1), first, first, causal)
        self._tokens = self.beams.open(self._chances(logits[:, -1:]))[0].flatten(1)

    @property
    def found(self) -> list[list[Hypothesis]]:
        """Each row's hypotheses that have been shed, best first."""
        return [best_first(own, self._rules.search) for own in self._found]

    def step(self, trimmed: bool = False) -> None:
        """`trimmed` saves attention over the empty slots, which a graph's fixed shapes cannot."""
        self._used += len(self._next)
        seen = self._seen | (self._slots == self._next[:, None])
        position, visible = self._start - 1 + self.beams.length, seen[..., : self._used] if trimmed else seen
        logits = self._decoder(self._cache, self._tokens, position, self._next, visible)
        self._next += len(self._next)
        tokens, parents = self.beams.extend(self._unrepeated(self._chances(logits)))
        grouped = seen.unflatten(1, parents.shape[1:])
        self._seen.copy_(grouped.gather(2, parents[..., None].expand_as(grouped)).flatten(1, 2))
        self._tokens.copy_(tokens.flatten(1))

    def shed(self) -> bool:
        """Set finished beams aside, so that they cost nothing more, and say whether any are still going."""
        done = self.beams.done[..., 0]
        over, device = done.all(1).tolist(), done.device
        if 4 * sum(over) < len(over):  # dropping rows copies the cache, so it waits for a quarter of them
            over = [False] * len(over)
        closed = [group for group, everywhere in enumerate(done.all(0).tolist()) if everywhere]
        if not (closed or any(over)):
            return True
        for at, row in enumerate(self._rows):
            self._found[row] += self.beams.hypotheses(at, slice(None) if over[at] else closed)
        if all(over):
            return False
        going = [at for at, ended in enumerate(over) if not ended]
        rows = torch.tensor(going, device=device)
        groups = torch.tensor([n for n in range(done.shape[1]) if n not in closed], device=device)
        if any(over):
            self._cache.keep(rows)
        self.beams.keep(rows, groups)
        self._seen, self._tokens = (
            part.unflatten(1, (done.shape[1], -1))[rows[:, None], groups].flatten(1, 2)
            for part in (self._seen, self._tokens)
        )
        self._rows, self._next = [self._rows[at] for at in going], self._next[: self._tokens.shape[1]]
        return True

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
