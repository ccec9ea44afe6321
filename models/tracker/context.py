"""The context encoder: a BERT-like model that can be run in two parts."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from stepgraph.models.decoding import Stack
from stepgraph.models.decoding.families import bert_encoder, place_bert
from stepgraph.models.tracker.tokenizing import TokenizedStep


class ContextEncoder(nn.Module):
    """Equation 5, in one pass for all entities. It returns every token's vector, not only [CLS].

    The lower layers can be run alone: they are enough to find nouns, and training can freeze them.
    """

    def __init__(self, base: Any) -> None:
        super().__init__()
        self.base = base
        self.size: int = base.config.hidden_size
        self.depth: int = base.config.num_hidden_layers
        self.now = nn.Embedding(2, self.size)  # marks this step's tokens
        nn.init.zeros_(self.now.weight)
        self._stacks: dict[int, Stack] | None = None  # by the layer that each stops after

    def prepare(self, *stops: int) -> None:
        """From now on run on the fast path, to one of these layers. Call it once the precision is set."""
        blocks, ends = bert_encoder(self.base), sorted({0, *(min(stop, self.depth) for stop in stops)})
        self._stacks = {stop: Stack(blocks[start:stop]) for start, stop in pairwise(ends)}

    def forward(self, inputs: Sequence[TokenizedStep], stop: int | None = None) -> list[Tensor]:
        """Each input's [tokens, size] states after `stop` layers, by default all."""
        device = self.now.weight.device
        ids = pad_sequence([torch.tensor(tokenized.ids) for tokenized in inputs], batch_first=True).to(device)
        ends = ids.new_tensor([(p.step_tokens.start, p.step_tokens.stop) for p in inputs])
        positions = torch.arange(ids.shape[1], device=device)
        now = (positions >= ends[:, :1]) & (positions < ends[:, 1:])
        vectors = self.base.embeddings.word_embeddings(ids) + self.now(now.long())
        tables = self.base.embeddings
        states = tables(inputs_embeds=vectors) if self._stacks is None else place_bert(tables, vectors)
        return self.resume([row[: len(p.ids)] for row, p in zip(states, inputs, strict=True)], 0, stop)

    def resume(self, rows: Sequence[Tensor], start: int, stop: int | None = None) -> list[Tensor]:
        """Carry on from states that have been through `start` layers."""
        states = pad_sequence(list(rows), batch_first=True)
        lengths = [len(row) for row in rows]
        mask = None
        if min(lengths) < max(lengths):
            mask = (torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]).to(states.device)
        if self._stacks is not None:
            for end, stack in self._stacks.items():
                if end > start and (stop is None or end <= stop):
                    states = stack(states, mask)
        else:
            for layer in self.base.encoder.layer[start:stop]:
                states = layer(states, None if mask is None else mask[:, None, None])
        return [row[:length] for row, length in zip(states, lengths, strict=True)]

    def name_vector(self, ids: Sequence[int]) -> Tensor:
        """Stands for a node that the text does not mention."""
        table: Tensor = self.base.embeddings.word_embeddings.weight
        return table[list(ids) or [0]].mean(0)
