"""The decoding engine: captured on CUDA at batch 1, and the same steps uncaptured everywhere else."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from stepgraph.models.decoding.beams import Hypothesis, Search, best_first
from stepgraph.models.decoding.compiled import CompiledDecoder, can_compile
from stepgraph.models.decoding.decoder import Decoder, Memory
from stepgraph.models.decoding.families import bart_decoder, bart_encoder, blip_decoder, place_bart
from stepgraph.models.decoding.graphs import BUCKETS, Graphs, Recorder, Replay, fill
from stepgraph.models.decoding.int8 import is_int8, release
from stepgraph.models.decoding.onnx_graph import sole_pool
from stepgraph.models.decoding.run import Rules, Run
from stepgraph.models.decoding.stack import Stack
from stepgraph.models.decoding.vocabulary import Vocabulary

_SCORED_AT_ONCE = 16


class _Captured(NamedTuple):
    memory: Memory
    run: Run
    start: Replay
    step: Replay


class Engine:
    """Generates with a transformers model's own layers. Make it, then set their precision, then `prepare`."""

    def __init__(self, model: nn.Module, decoder: Decoder, memory_width: int, lengths: Sequence[int]) -> None:
        self._model: Any = model
        self._decoder, self._memory_width, self._lengths = decoder, memory_width, lengths
        self._graphs: Graphs[_Captured] = Graphs("the decoder")
        self._vocabulary: Vocabulary | None = None

    @staticmethod
    def for_bart(bart: Any, fusions: Any = (), vocabulary: Sequence[int] = ()) -> BartEngine:
        """`fusions` has the planner's `RetrievalFusion` for each layer, or is empty.

        `vocabulary` is the tokens worth writing, special ones included. int8 computes logits for no others.
        """
        return BartEngine(bart, fusions, vocabulary)

    @staticmethod
    def for_blip(text_decoder: Any, image_tokens: int) -> Engine:
        """The engine for BLIP's `text_decoder`, which reads `image_tokens` states a picture."""
        width = text_decoder.config.encoder_hidden_size
        return Engine(text_decoder, blip_decoder(text_decoder), width, [image_tokens])

    def prepare(self, search: Search) -> None:
        """Compile an int8 decoder. On CUDA, capture this search; any other runs uncaptured."""
        _ = self._step
        like = next(self._model.parameters())
        for length in self._lengths:
            for hinted in {False, self._fused}:
                capture = partial(self._capture, like, search, length, hinted)
                self._graphs.capture(like.device, (search, length, hinted), capture)

    @torch.no_grad()
    def generate(self, memory: Memory, search: Search) -> list[list[Hypothesis]]:
        """For each row of the memory, its hypotheses, best first."""
        memory = self._readable(memory)
        longest = max(part.shape[1] for part in memory if part is not None)
        length = next((length for length in self._lengths if length >= longest), None)
        key = (search, length, memory.hints is not None) if len(memory.states) == 1 else None
        words = self._words
        plain = partial(self._plain, memory, words.inward(search) if words else search)
        with self.sole_pool():
            found = self._graphs.run(key, partial(self._replay, memory), plain)
        return [list(map(words.outward, row)) for row in found] if words else found

    @torch.no_grad()
    def score(self, memory: Memory, search: Search, texts: Sequence[Sequence[int]]) -> list[float]:
        """Each text's mean log-probability a token, between the search's prefix and end, given one memory.

        The texts lie side by side after one prefix, as beams do. Their tokens must be in the vocabulary.
        """
        device, scores = memory.states.device, []
        inward = self._words.places if self._words else list
        prefix = inward(search.prefix)
        with self.sole_pool():
            slots = len(prefix) + _SCORED_AT_ONCE * max(map(len, texts), default=0)
            cache = self._step.cache(self._readable(memory), slots)
            for start in range(0, len(texts), _SCORED_AT_ONCE):
                batch = [inward([*text, search.end]) for text in texts[start : start + _SCORED_AT_ONCE]]
                inputs, rows = _side_by_side(prefix, [text[:-1] for text in batch], device)
                chances = self._step(replace(cache), *inputs)[0].log_softmax(-1, dtype=torch.float32)
                scores += [chances[own, text].mean().item() for own, text in zip(rows, batch, strict=True)]
        return scores

    @torch.no_grad()
    def trace(self, memory: Memory, tokens: Sequence[int]) -> None:
        """Run the decoder over the tokens layer by layer, for the hooks on its layers to see."""
        with self.sole_pool():
            cache = self._decoder.cache(self._readable(memory), len(tokens))
            self._decoder(cache, *_side_by_side(tokens, [], memory.states.device)[0])

    def sole_pool(self) -> AbstractContextManager[None]:
        """For all the work around the engine's: in int8, torch's threads would take ONNX Runtime's cores."""
        return sole_pool(self._int8)

    def _readable(self, memory: Memory) -> Memory:
        return memory if self._fused else Memory(memory.states, memory.mask)

    @property
    def _words(self) -> Vocabulary | None:
        return self._vocabulary if isinstance(self._step, CompiledDecoder) else None

    @cached_property
    def _int8(self) -> bool:
        return is_int8(self._model)

    def detach(self) -> None:
        """Free what the model's own layers need to run in int8. Only the engine can use them afterwards."""
        if isinstance(self._step, CompiledDecoder):
            release(self._decoder.step_layers)

    @cached_property
    def _step(self) -> Decoder | CompiledDecoder:
        if not can_compile(self._decoder.activation, self._decoder.step_layers):
            return self._decoder
        return CompiledDecoder(self._decoder, self._vocabulary.tokens if self._vocabulary else ())

    @property
    def _fused(self) -> bool:
        return self._decoder.blocks[0].fusion is not None

    @torch.inference_mode()
    def _plain(self, memory: Memory, search: Search) -> list[list[Hypothesis]]:
        run = Run(self._step, Rules.on(memory.states.device, search), memory)
        while run.shed():
            run.step(trimmed=True)
        return run.found

    def _capture(
        self, like: Tensor, search: Search, length: int, hinted: bool, recorder: Recorder
    ) -> _Captured:
        def side() -> tuple[Tensor, Tensor]:
            return like.new_zeros(1, length, self._memory_width), like.new_ones(1, length, dtype=torch.bool)

        memory = Memory(*side(), *side()) if hinted else Memory(*side())
        begin = partial(Run, self._decoder, Rules.on(like.device, search), memory)
        start, run = recorder.record(begin, begin)
        step, _ = recorder.record(run.step, lambda: begin().step())
        return _Captured(memory, run, start, step)

    def _replay(self, memory: Memory, captured: _Captured) -> list[list[Hypothesis]]:
        if memory.mask is None:
            memory = memory._replace(mask=torch.ones_like(memory.states[..., 0]))
        for buffer, values in zip(captured.memory, memory, strict=True):
            if buffer is not None and values is not None:
                fill(buffer, values)
        captured.start()
        while not captured.run.beams.done.all():
            captured.step()
        return [best_first(captured.run.beams.hypotheses(0), captured.run.beams.search)]


def _side_by_side(
    prefix: Sequence[int], texts: Sequence[Sequence[int]], device: torch.device
) -> tuple[tuple[Tensor, Tensor, Tensor, Tensor], list[list[int]]]:
    """A decoder's inputs in which each text sees the prefix and itself, and the rows that predict each."""
    laid = [(token, position, -1) for position, token in enumerate(prefix)]
    rows = []
    for number, text in enumerate(texts):
        rows.append([len(prefix) - 1, *range(len(laid), len(laid) + len(text))])
        laid += [(token, position, number) for position, token in enumerate(text, len(prefix))]
    tokens, positions, owners = torch.tensor(laid, device=device).T
    seen = (positions[:, None] >= positions) & ((owners[:, None] == owners) | (owners < 0))
    return (tokens[None], positions, torch.arange(len(laid), device=device), seen[None]), rows


class BartEngine(Engine):
    """BART's encoder too. In int8, `encode` takes the encoder's layers over."""

    def __init__(self, bart: Any, fusions: Any, vocabulary: Sequence[int]) -> None:
        super().__init__(bart, bart_decoder(bart, fusions), bart.config.d_model, BUCKETS)
        self._vocabulary = Vocabulary(vocabulary) if vocabulary else None
        self._encoder = bart.model.encoder
        # One answer may read its history for the gate, the search, the scores and the evidence.
        self._recent: deque[tuple[Tensor, Tensor, Tensor]] = deque(maxlen=3)

    def prepare(self, search: Search) -> None:
        """As `Engine.prepare`, for the encoder too."""
        _ = self._stack
        super().prepare(search)

    @torch.no_grad()
    def encode(self, words: Tensor, mask: Tensor) -> Tensor:
        """The encoder's states for [batch, length, width] word embeddings."""
        with self.sole_pool():
            for seen_words, seen_mask, states in tuple(self._recent):
                if torch.equal(seen_words, words) and torch.equal(seen_mask, mask):
                    return states
            positions = torch.arange(words.shape[1], device=words.device)
            states = self._stack(place_bart(self._encoder, words, positions), mask)
        if len(words) == 1:
            self._recent.append((words, mask, states))
        return states

    @cached_property
    def _stack(self) -> Stack:
        return Stack(bart_encoder(self._model))
