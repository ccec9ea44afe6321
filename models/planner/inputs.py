"""Queries and hints as marked token sequences."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from stepgraph.models.hub import model_folder
from stepgraph.models.planner.config import Architecture
from stepgraph.models.planner.query import Query
from stepgraph.models.tokenizer import Tokenizer

MARKERS = ("cls", "goal", "subgoal", "step", "caption", "hint", "world")
SEGMENT_TOKENS = 29  # the paper's 30, less the marker
TARGET_TOKENS = 40
CLS_POSITION = 1
NO_SEGMENT = -1


class Segment(NamedTuple):
    kind: str
    text: str


class Tokens(NamedTuple):
    """All are [batch, length]. Marker `n` has the id `-1 - n`, which no text can produce."""

    ids: Tensor
    mask: Tensor
    segments: Tensor

    def to(self, device: torch.device) -> Tokens:
        """The same tokens on that device."""
        return Tokens(*(tensor.to(device) for tensor in self))


@dataclass(frozen=True)
class Inputs:
    history: Tokens
    hints: Tokens | None


class Layout:
    """Lays out `<s> <cls> <goal> … <subgoal> … (<step> … <caption> …)* (<world> …)* </s>`.

    Hints are `<s> (<hint> …)* </s>`.
    """

    def __init__(self, architecture: Architecture) -> None:
        self.architecture = architecture
        self.tokenizer = Tokenizer(model_folder(architecture.base))

    def tokens(self, text: str) -> list[int]:
        """The token ids of a text, with no special ones."""
        return list(self.tokenizer.encode(" " + text).ids)

    def target(self, text: str) -> list[int]:
        """The token ids of a step that the decoder is to write, cut to its limit."""
        return self.tokens(text)[:TARGET_TOKENS]

    def text(self, tokens: Sequence[int]) -> str:
        """The text of token ids."""
        return self.tokenizer.decode(tokens).strip()

    def lower_case_tokens(self) -> list[int]:
        """The only ones that the planner writes."""
        return [n for token, n in self.tokenizer.vocabulary().items() if not re.search("[A-Z]", token)]

    def segments(self, query: Query, hints: Sequence[str] = ()) -> list[Segment]:
        """The part of a query that the history's encoder reads, in order."""
        steps = len(query.steps)
        first = max(0, steps - self.architecture.max_steps)
        scenes = [query.goal_caption, *(query.captions or [""] * steps)]
        segments = [Segment("goal", query.goal), Segment("subgoal", query.subgoal)]
        for done in range(first, steps + 1):
            if done > first:
                segments.append(Segment("step", query.steps[done - 1]))
            if steps - done < self.architecture.max_captions:
                segments.append(Segment("caption", scenes[done]))
        segments += [Segment("world", fact) for fact in query.world[: self.architecture.max_facts]]
        if self.architecture.retrieval == "concatenate":
            segments += [Segment("hint", hint) for hint in hints]
        return [segment for segment in segments if segment.text]

    def size(self, query: Query) -> int:
        """Roughly how many tokens the query takes, for putting like with like in a batch."""
        return sum(min(SEGMENT_TOKENS, len(segment.text) // 4) + 2 for segment in self.segments(query))

    def inputs(self, queries: Sequence[Query], hints: Sequence[Sequence[str]]) -> Inputs:
        """One padded batch, from queries and each one's hints."""
        start = [self.tokenizer.start]
        rows = [self.segments(query, own) for query, own in zip(queries, hints, strict=True)]
        history = self._lay_out(rows, [*start, _marker("cls")])
        if self.architecture.retrieval != "fusion" or not any(hints):
            return Inputs(history, None)
        hinted = self._lay_out([[Segment("hint", text) for text in own] for own in hints], start)
        return Inputs(history, hinted)

    def _lay_out(self, rows: Sequence[Sequence[Segment]], start: list[int]) -> Tokens:
        ids, numbers = [], []
        for segments in rows:
            row, row_numbers = list(start), [NO_SEGMENT] * len(start)
            for number, segment in enumerate(segments):
                tokens = [_marker(segment.kind), *self.tokens(segment.text)[:SEGMENT_TOKENS]]
                row += tokens
                row_numbers += [number] * len(tokens)
            ids.append(torch.tensor([*row, self.tokenizer.end]))
            numbers.append(torch.tensor([*row_numbers, NO_SEGMENT]))
        return Tokens(
            pad_sequence(ids, batch_first=True, padding_value=self.tokenizer.pad),
            pad_sequence([torch.ones_like(row, dtype=torch.bool) for row in ids], batch_first=True),
            pad_sequence(numbers, batch_first=True, padding_value=NO_SEGMENT),
        )


def _marker(kind: str) -> int:
    return -1 - MARKERS.index(kind)
