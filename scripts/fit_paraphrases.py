"""Fits the map of `models/paraphrases.py` to jobs that several people described."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

import torch
import typer
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import cross_entropy, normalize, relu

from stepgraph.evaluation.library import find_runs
from stepgraph.language.manuals import read_procedures
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.retrieval import starter_corpus
from stepgraph.task.procedures import Procedure

# Chosen on dev. The pull keeps true pairs' cosines as high as the library's thresholds expect.
_PULL, _ANCHOR, _DECAY = 3.5, 100.0, 0.005
_JOBS, _BATCHES = 2400, 300


def fit(described: Path, others: Path, out: Path) -> None:
    """DESCRIBED is as for `stepgraph eval library`. Cosines among OTHERS and the starter corpus are kept."""
    random = Random(0)
    runs = find_runs(read_procedures(described))
    runs = [list(run[:3]) for run in random.sample(runs, min(_JOBS, len(runs)))]
    anchors = [*starter_corpus(), *read_procedures(others)]
    texts = list(dict.fromkeys(_texts([*anchors, *(procedure for run in runs for procedure in run)])))
    vectors = dict(zip(texts, torch.from_numpy(Embedder.load().encode_stored(texts)), strict=True))
    size = len(vectors[texts[0]])
    shift = torch.zeros(size, size, requires_grad=True)

    def embedded(own: Iterable[str]) -> Tensor:
        return torch.stack([vectors[text] for text in own])

    def mapped(rows: Tensor) -> Tensor:
        return normalize(rows + rows @ shift)

    def pairs(count: int) -> Iterable[tuple[Procedure, ...]]:
        drawn = random.sample(runs, min(count, len(runs)))
        return zip(*(random.sample(run, 2) for run in drawn), strict=True)

    optimizer = torch.optim.Adam([shift], 3e-3)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, _BATCHES)
    for _ in range(_BATCHES):
        steps, same_steps = (embedded(step for p in side for step in p.steps) for side in pairs(48))
        goals, same_goals = (embedded(p.goal for p in side) for side in pairs(256))
        kept = embedded(_texts(random.sample(anchors, 24)))
        drift = (mapped(kept) @ mapped(kept).T - kept @ kept.T).square().mean()
        approach = relu(mapped(kept) @ mapped(goals).T - kept @ goals.T).square().mean()
        loss = _ANCHOR * (drift + approach) + _DECAY * shift.square().sum()
        loss += _pairing(mapped(steps) @ mapped(same_steps).T, 12)
        loss += _pairing(mapped(goals) @ mapped(same_goals).T, 15)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        schedule.step()
    save_file({"shift": shift.detach().half()}, out)


def _pairing(cosines: Tensor, sharpness: float) -> Tensor:
    """The true pairs are on the diagonal."""
    return cross_entropy(sharpness * cosines, torch.arange(len(cosines))) - _PULL * cosines.diagonal().mean()


def _texts(procedures: Iterable[Procedure]) -> list[str]:
    return [text for procedure in procedures for text in (procedure.goal, *procedure.steps)]


if __name__ == "__main__":
    typer.run(fit)
