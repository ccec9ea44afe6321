"""From a task so far to its likely next steps."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path

import torch

from stepgraph.language.plain_steps import plain_step, sentence, unpunctuated
from stepgraph.models.checkpoint import find_checkpoint
from stepgraph.models.decoding import Engine, Search
from stepgraph.models.device import pick_device
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.config import PlannerConfig, read_planner_config
from stepgraph.models.planner.evidence import weigh
from stepgraph.models.planner.inputs import SEGMENT_TOKENS, TARGET_TOKENS, Layout
from stepgraph.models.planner.loading import frozen_network
from stepgraph.models.planner.network import Context
from stepgraph.models.planner.query import Proposal, Query, plain_query
from stepgraph.models.planner.ranking import Draft, candidates, rank, sigmoid
from stepgraph.models.planner.recall import recall, with_recalled
from stepgraph.models.planner.retrieval import Neighbour, StepRetriever, hints_from, starter_corpus
from stepgraph.models.precision import pick_precision
from stepgraph.task.procedures import Procedure

_BATCH = 16
_REPEATABLE = "the a an your it of to in on and, turn left right"


@dataclass(frozen=True)
class Findings:
    """What the network says about a plain query, before ranking and calibration."""

    query: Query  # without the captions that the gate shut out
    neighbours: tuple[Neighbour, ...]
    drafts: tuple[Draft, ...]
    done_logit: float


class Planner:
    """The paper's model with retrieval and ranking. It holds no state between queries."""

    def __init__(
        self,
        folder: Path,
        config: PlannerConfig,
        retriever: StepRetriever | None,
        name: str,
        device: torch.device,
        precision: str,
    ) -> None:
        self.config, self.name, self.precision = config, name, precision
        self.layout = Layout(config.architecture)
        self._retriever = retriever
        self.network = network = frozen_network(folder, self.layout, device, precision)
        self.engine = Engine.for_bart(network.bart, network.fusions, self.layout.lower_case_tokens())
        network.fast_encoder = self.engine.encode
        decoding = config.decoding
        self.search = Search(
            network.prefix,
            network.end,
            decoding.beams,
            max_tokens=TARGET_TOKENS,
            min_tokens=2,
            length_penalty=decoding.length_penalty,
            per_opening=decoding.per_opening,
            repeat_penalty=decoding.repeat_penalty,
            repeatable=tuple(self.layout.tokens(_REPEATABLE)),
        )
        self.engine.prepare(self.search)

    @classmethod
    def load(
        cls,
        checkpoint: str | Path = "general",
        corpus: Sequence[Procedure] | None = None,
        device: str = "auto",
        precision: str = "auto",
    ) -> Planner:
        """`corpus` is where hints come from: None for the starter corpus, empty for no hints."""
        folder, place = find_checkpoint("planner", checkpoint), pick_device(device)
        precision = pick_precision(precision, place)
        config = read_planner_config(folder)
        corpus = starter_corpus() if corpus is None else corpus
        retrieves = corpus and config.architecture.retrieval != "none"
        retriever = (
            StepRetriever(corpus, Embedder.load(place), config.architecture.context) if retrieves else None
        )
        return cls(
            folder, config, retriever, Path(checkpoint).name or folder.resolve().name, place, precision
        )

    @property
    def done_threshold(self) -> float:
        return self.config.calibration.done_threshold

    def propose(self, query: Query, *, count: int = 5, explain: bool = False) -> Proposal:
        """At most `count` different actions. `explain` says how much each input counted for the first."""
        return self.propose_many([query], count=count, explain=explain)[0]

    def propose_many(
        self, queries: Sequence[Query], *, count: int = 5, explain: bool = False
    ) -> list[Proposal]:
        """`propose` for each query, in batches."""
        return [self.proposal(findings, count, explain) for findings in self.examine(queries, count)]

    @torch.no_grad()
    def score(self, query: Query, texts: Sequence[str]) -> list[float]:
        """Each text's mean log-probability a token, as the next step."""
        (query,) = self._gated([plain_query(query)])
        context = self._encode([query], [self._hints(*self._neighbours([query]))])
        steps = [self.layout.target(plain_step(text)) for text in texts]
        return self.engine.score(context.memory, self.search, steps)

    @torch.no_grad()
    def examine(self, queries: Sequence[Query], count: int = 5) -> list[Findings]:
        """The costly half of `propose_many`, in batches of like length. A count of 0 writes no drafts."""
        queries = self._gated([plain_query(query) for query in queries])
        near = self._neighbours(queries) if count or not self.network.fusions else [()] * len(queries)
        search, each = self.search, self.search.per_opening or 1
        if count > max(5, search.beams // each):
            search = replace(search, beams=(count + 2) * each)
        order = sorted(range(len(queries)), key=lambda n: self.layout.size(queries[n]))
        found = {}
        for start in range(0, len(order), _BATCH):
            rows = order[start : start + _BATCH]
            context = self._encode([queries[n] for n in rows], [self._hints(near[n]) for n in rows])
            beams = self.engine.generate(context.memory, search) if count else [[] for _ in rows]
            for n, hypotheses, logit in zip(rows, beams, context.done_logit.tolist(), strict=True):
                drafts = (
                    Draft(sentence(text), h.log_probability, h.length, h.opening)
                    for h in hypotheses
                    if unpunctuated(text := self.layout.text(h.tokens))
                )
                found[n] = Findings(queries[n], near[n], tuple(drafts), logit)
        return [found[n] for n in range(len(queries))]

    @torch.no_grad()
    def proposal(self, findings: Findings, count: int = 5, explain: bool = False) -> Proposal:
        """The cheap half."""
        query, calibration = findings.query, self.config.calibration
        ranked = candidates(rank(findings.drafts, query, self.config.decoding), calibration)
        if self.config.decoding.recall and ranked:
            ranked = with_recalled(ranked, recall(findings.neighbours, ranked, query), calibration.recalled)
        scale, bias = calibration.done
        proposal = Proposal(
            tuple(ranked[:count]),
            sigmoid(scale * findings.done_logit + bias),
            weak_below=calibration.weak,
            warnings=tuple(
                f'the {part.kind} "{part.text[:30]}..." was cut to its first {SEGMENT_TOKENS} tokens'
                for part in self.layout.segments(query)
                if part.kind not in ("caption", "world")
                and len(self.layout.tokens(part.text)) > SEGMENT_TOKENS
            ),
        )
        if not (explain and ranked):
            return proposal
        hints = self._hints(findings.neighbours)
        context, step = self._encode([query], [hints]), self.layout.target(ranked[0].text)
        segments = self.layout.segments(query, hints)
        return replace(proposal, evidence=weigh(self.network, self.engine, context, step, segments, hints))

    def _gated(self, queries: Sequence[Query]) -> list[Query]:
        """The queries without the captions that the gate shuts out, so that those can change nothing."""
        gated, gates = list(queries), self.config.architecture.caption_gate and self.network.selective
        parts = [self.layout.segments(query) if gates else [] for query in queries]
        captioned = [n for n, own in enumerate(parts) if any(part.kind == "caption" for part in own)]
        for start in range(0, len(captioned), _BATCH):
            rows = captioned[start : start + _BATCH]
            logits = self._encode([queries[n] for n in rows], [()] * len(rows)).shut
            assert logits is not None
            for n, own in zip(rows, logits.tolist(), strict=True):
                gated[n] = queries[n].with_only(
                    {
                        part.text
                        for part, logit in zip(parts[n], own, strict=False)
                        if part.kind == "caption" and logit < 0
                    }
                )
        return gated

    def _neighbours(self, queries: Sequence[Query]) -> Sequence[tuple[Neighbour, ...]]:
        if self._retriever is None:
            return [()] * len(queries)
        least = self.config.architecture.min_similarity
        with self.engine.sole_pool() if len(queries) == 1 else nullcontext():
            found = self._retriever.neighbours(queries)
        return [tuple(n for n in own if n.similarity >= least) for own in found]

    def _hints(self, neighbours: Sequence[Neighbour]) -> tuple[str, ...]:
        settings = self.config.architecture
        return hints_from(neighbours, settings.hints, settings.min_similarity)

    def _encode(self, queries: Sequence[Query], hints: Sequence[Sequence[str]]) -> Context:
        with self.engine.sole_pool():
            return self.network.encode(self.layout.inputs(queries, hints))
