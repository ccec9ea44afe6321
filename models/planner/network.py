"""BART with the markers, the selective encoder, the retrieval-augmented decoder and the heads."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from stepgraph.models.decoding import Memory
from stepgraph.models.planner.config import Architecture
from stepgraph.models.planner.inputs import CLS_POSITION, MARKERS, NO_SEGMENT, Inputs, Tokens
from stepgraph.models.planner.modules import RetrievalFusion, SelectiveEncoder


@dataclass(frozen=True)
class Encoding:
    """States are [batch, length, width]; masks are True at real tokens; `faded` is [batch, segments]."""

    states: Tensor
    mask: Tensor
    segments: Tensor
    faded: Tensor | None = None

    def rows(self, rows: slice) -> Encoding:
        """The encoding of these rows of the batch."""
        faded = None if self.faded is None else self.faded[rows]
        return Encoding(self.states[rows], self.mask[rows], self.segments[rows], faded)


@dataclass(frozen=True)
class Context:
    """All that the decoder conditions on. `shut` is [batch, segments]: logits that captions are no help."""

    history: Encoding
    hints: Encoding | None
    done_logit: Tensor
    shut: Tensor | None = None

    def rows(self, rows: slice) -> Context:
        """The context of these rows of the batch."""
        return Context(self.history.rows(rows), self.hints and self.hints.rows(rows), self.done_logit[rows])

    @property
    def memory(self) -> Memory:
        hinted = (self.hints.states, self.hints.mask) if self.hints else ()
        return Memory(self.history.states, self.history.mask, *hinted)


@dataclass(frozen=True)
class Decoded:
    """The decoder's states over given steps, with the token that each one should predict."""

    states: Tensor
    labels: Tensor
    mask: Tensor


class PlannerNetwork(nn.Module):
    """Figure 2 of the paper."""

    def __init__(self, bart: Any, architecture: Architecture) -> None:
        super().__init__()
        self.bart = bart
        self.architecture = architecture
        self.fast_encoder: Callable[[Tensor, Tensor], Tensor] | None = (
            None  # stands in for BART's at inference
        )
        width, layers = bart.config.d_model, bart.model.decoder.layers
        self.prefix: tuple[int, int] = (bart.config.decoder_start_token_id, bart.config.bos_token_id)
        self.end: int = bart.config.eos_token_id
        markers = len(MARKERS) - (not architecture.max_facts)  # the world's is the last
        self.markers = nn.Parameter(torch.randn(markers, width) * bart.config.init_std)
        top = bart.model.encoder.layers[-1].self_attn
        fused = architecture.retrieval == "fusion"
        self.selective = (
            SelectiveEncoder(top, width, architecture.caption_gate) if architecture.selective else None
        )
        self.hint_selective = SelectiveEncoder(top, width) if fused else None
        self.fusions = nn.ModuleList(RetrievalFusion(layer.encoder_attn, width) for layer in layers if fused)
        self.done = nn.Linear(width, 1)
        self.contrast = nn.Linear(width, 1)  # W_y of equation 3; used in training only
        for parameter in (*self.done.parameters(), *self.contrast.parameters()):
            nn.init.zeros_(parameter)

    @property
    def device(self) -> torch.device:
        return self.markers.device

    def embed(self, ids: Tensor) -> Tensor:
        """From [batch, length] ids of words and markers to [batch, length, width] vectors."""
        words = self.bart.model.encoder.embed_tokens(ids.clamp(min=0))
        markers = functional.embedding((-1 - ids).clamp(min=0), self.markers)
        return torch.where(ids[..., None] < 0, markers, words)

    def encode(self, inputs: Inputs) -> Context:
        """The history and the hints, each faded by its selective encoder, and the done head's logit."""
        tokens = inputs.history.to(self.device)
        states = self._read(tokens)
        cls = states[:, CLS_POSITION]
        history, shut = Encoding(states, tokens.mask, tokens.segments), None
        if self.selective is not None:
            states, faded, shut = self.selective(states, tokens.segments, cls, self._blank())
            history = Encoding(states, tokens.mask, tokens.segments, faded)
        hints = None if inputs.hints is None else self._encode_hints(inputs.hints.to(self.device), cls)
        return Context(history, hints, self.done(cls).squeeze(-1).float(), shut)

    def decode(self, context: Context, steps: Sequence[Sequence[int]]) -> Decoded:
        """Read the given steps: the same number of adjacent ones for each row of the context."""
        rows = [torch.tensor([*self.prefix, *step, self.end], device=self.device) for step in steps]
        ids = pad_sequence(rows, batch_first=True, padding_value=-1)
        copies = len(steps) // len(context.history.mask)
        with self.hinted(context.hints):
            states = self.bart.model.decoder(
                input_ids=ids[:, :-1].clamp(min=0),
                encoder_hidden_states=context.history.states.repeat_interleave(copies, 0),
                encoder_attention_mask=context.history.mask.repeat_interleave(copies, 0),
                use_cache=False,
            ).last_hidden_state
        labels = ids[:, len(self.prefix) :]
        return Decoded(states[:, len(self.prefix) - 1 :], labels, labels >= 0)

    def log_probabilities(self, decoded: Decoded) -> Tensor:
        """Of each token [steps, length], 0 at padding, for which no logits are computed."""
        logits = self.bart.lm_head(decoded.states[decoded.mask]) + self.bart.final_logits_bias
        chosen = -functional.cross_entropy(logits.float(), decoded.labels[decoded.mask], reduction="none")
        return chosen.new_zeros(decoded.mask.shape).masked_scatter(decoded.mask, chosen)

    @contextmanager
    def hinted(self, hints: Encoding | None) -> Iterator[None]:
        """Inside this, transformers' own decoder is the retrieval-augmented one."""
        with ExitStack() as hooks:
            if hints is not None:
                fusion: Any
                for layer, fusion in zip(self.bart.model.decoder.layers, self.fusions, strict=True):
                    fuse = partial(_fuse, fusion, fusion.attention.remember(hints.states), hints.mask)
                    hooks.enter_context(layer.encoder_attn_layer_norm.register_forward_hook(fuse))
            yield

    def _read(self, tokens: Tokens) -> Tensor:
        words = self.embed(tokens.ids)
        if self.fast_encoder:
            return self.fast_encoder(words, tokens.mask)
        states: Tensor = self.bart.model.encoder(inputs_embeds=words, attention_mask=tokens.mask)[0]
        return states

    def _encode_hints(self, tokens: Tokens, cls: Tensor) -> Encoding:
        assert self.hint_selective is not None
        mask = tokens.segments != NO_SEGMENT
        hinted = mask.any(-1)
        # Low-rank tuning treats the hints' states as given, which saves a third of a training step.
        with torch.set_grad_enabled(torch.is_grad_enabled() and not self.architecture.rank):
            read = self._read(Tokens(*(tensor[hinted] for tensor in tokens)))
        states = read.new_zeros(len(mask), *read.shape[1:]).index_put((hinted,), read)
        states, faded, _ = self.hint_selective(states, tokens.segments, cls, self._blank())
        return Encoding(states, mask, tokens.segments, faded)

    def _blank(self) -> Tensor:
        """The embedding of [MASK], the last word of BART's vocabulary."""
        last = torch.tensor(self.bart.config.vocab_size - 1, device=self.device)
        blank: Tensor = self.bart.model.encoder.embed_tokens(last)
        return blank


def _fuse(
    fusion: nn.Module, memory: tuple[Tensor, Tensor], mask: Tensor, _: nn.Module, __: object, states: Tensor
) -> Tensor:
    fused: Tensor = fusion(states, memory, mask)
    return fused
