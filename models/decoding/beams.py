"""Beam search as tensors of fixed shape, changed in place, so that it never leaves the device."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor

_NEVER = -1e9


@dataclass(frozen=True)
class Search:
    """With no `per_opening` and no penalties, this is transformers' search with `early_stopping=True`.

    `max_tokens` counts the end token, and `min_tokens` does not. `penalties` are taken from tokens'
    log-probabilities. With `per_opening`, each of the likeliest first tokens gets that many beams.
    `repeat_penalty` is taken from each token that a beam has written already, unless it is `repeatable`.
    """

    prefix: tuple[int, ...]
    end: int
    beams: int = 5
    max_tokens: int = 40
    min_tokens: int = 0
    length_penalty: float = 1.0
    per_opening: int = 0
    penalties: tuple[tuple[int, float], ...] = ()
    repeat_penalty: float = 0.0
    repeatable: tuple[int, ...] = ()

    @property
    def width(self) -> int:
        """How many beams compete with each other."""
        return min(self.per_opening or self.beams, self.beams)

    @property
    def groups(self) -> int:
        return -(-self.beams // self.width)


@dataclass(frozen=True)
class Hypothesis:
    """`tokens` has no prefix or end; `length` counts the end; `opening` is the first log-probability."""

    tokens: tuple[int, ...]
    log_probability: float
    length: int
    opening: float
    score: float


def best_first(hypotheses: list[Hypothesis], search: Search) -> list[Hypothesis]:
    """As many of the best as the search has beams."""
    return sorted(hypotheses, key=lambda hypothesis: -hypothesis.score)[: search.beams]


def _take(values: Tensor, order: Tensor) -> Tensor:
    """Along the beams' axis of [batch, groups, beams, any]."""
    return values.gather(2, order[..., None].expand(-1, -1, -1, values.shape[-1]))


class Beams:
    """The running beams and the best finished ones. Tensors are [batch, groups, width, ...].

    A trail is one beam's record: its tokens, then the log-probability of each. Both fit single precision.
    """

    def __init__(self, search: Search, batch: int, device: torch.device) -> None:
        self.search = search
        shape = (batch, search.groups, search.width)
        self.length = torch.zeros(1, dtype=torch.long, device=device)
        self.totals = torch.full(shape, _NEVER, device=device)
        self.totals[..., 0].zero_()
        self.trails = torch.zeros(*shape, 2, search.max_tokens, device=device).flatten(-2)
        self.scores = torch.full(shape, _NEVER, device=device)
        self.finished = torch.zeros_like(self.trails)
        self.done = torch.zeros(*shape[:2], 1, dtype=torch.bool, device=device)

    @property
    def written(self) -> Tensor:
        """The running beams' [batch, beams, max_tokens] tokens, 0 where there is none yet."""
        return self.trails[..., : self.search.max_tokens].flatten(1, 2).long()

    def open(self, chances: Tensor) -> tuple[Tensor, Tensor]:
        """As `extend`, from the [batch, 1, vocabulary] log-probabilities after the prefix."""
        batch, groups, width = self.totals.shape
        if not self.search.per_opening:
            return self.extend(chances.expand(batch, width, -1))
        best, tokens = chances[:, 0].topk(groups)
        # A group's only real continuation is its own first token.
        chances = best.new_full((batch, groups, width, 2 * width), _NEVER)
        chances[..., 0].copy_(best[..., None])
        return self._choose(chances, tokens[..., None, None].expand_as(chances))

    def extend(self, chances: Tensor) -> tuple[Tensor, Tensor]:
        """Add a token to every beam, given [batch, beams, vocabulary] log-probabilities.

        Returns the new beams' tokens and parents, both [batch, groups, width].
        """
        best, tokens = _best(chances, 2 * self.search.width)
        return self._choose(best.view(*self.totals.shape, -1), tokens.view(*self.totals.shape, -1))

    def keep(self, rows: Tensor, groups: Tensor) -> None:
        """Go on with only these rows of the batch, and in them only these groups."""
        self.totals, self.trails, self.done, self.scores, self.finished = (
            part[rows[:, None], groups]
            for part in (self.totals, self.trails, self.done, self.scores, self.finished)
        )

    def hypotheses(self, row: int, groups: slice | list[int] = slice(None)) -> list[Hypothesis]:
        """The finished hypotheses of these groups in one row of the batch."""
        search, found = self.search, []
        trails = self.finished[row, groups].view(-1, 2, search.max_tokens).tolist()
        for score, (ids, chances) in zip(self.scores[row, groups].flatten().tolist(), trails, strict=True):
            if score > _NEVER / 2:
                length = ids.index(search.end) if search.end in ids else len(ids)
                tokens = tuple(map(int, ids[:length]))
                found.append(Hypothesis(tokens, sum(chances), min(length + 1, len(ids)), chances[0], score))
        return found

    def _choose(self, chances: Tensor, tokens: Tensor) -> tuple[Tensor, Tensor]:
        search, width = self.search, self.search.width
        # Twice the width, since every beam may offer the end token.
        totals, picks = (self.totals[..., None] + chances).flatten(2).topk(2 * width)
        parents, tokens = picks // (2 * width), tokens.flatten(2).gather(2, picks)
        trails = _take(self.trails, parents)
        latest = torch.stack([tokens.float(), chances.flatten(2).gather(2, picks)], -1)
        trails.unflatten(-1, (2, -1)).index_copy_(-1, self.length, latest[..., None])
        self.length += 1
        full = self.length >= search.max_tokens
        ended = (tokens == search.end) | full

        closing = (ended & ~self.done & (totals > _NEVER / 2))[..., :width]
        scores = totals[..., :width] / self.length.float() ** search.length_penalty
        scores, order = torch.cat([self.scores, scores.masked_fill(~closing, _NEVER)], 2).topk(width)
        self.finished.copy_(_take(torch.cat([self.finished, trails[:, :, :width]], 2), order))
        self.scores.copy_(scores)

        totals, order = totals.masked_fill(ended, _NEVER).topk(width)
        self.totals.copy_(totals)
        self.trails.copy_(_take(trails, order))
        self.done |= (scores[..., -1:] > _NEVER / 2) | (totals[..., :1] < _NEVER / 2)
        return tokens.gather(2, order), parents.gather(2, order)


def _best(chances: Tensor, count: int, span: int = 128) -> tuple[Tensor, Tensor]:
    """`topk`, several times faster over a vocabulary: the best lie in the spans with the best maxima."""
    size = chances.shape[-1]
    whole = size // span
    if whole <= count:
        return chances.topk(count)
    spans = chances[..., : whole * span].unflatten(-1, (whole, span)).amax(-1).topk(count).indices
    inside = (spans[..., None] * span + torch.arange(span, device=chances.device)).flatten(-2)
    rest = torch.arange(whole * span, size, device=chances.device).expand(*chances.shape[:-1], -1)
    tokens = torch.cat([inside, rest], -1)
    best, picks = chances.gather(-1, tokens).topk(count)
    return best, tokens.gather(-1, picks)
