"""One training run, from procedures to a checkpoint."""

from __future__ import annotations

import logging
import math
from collections.abc import Sequence
from pathlib import Path
from random import Random

from accelerate import PartialState
from accelerate.utils import set_seed

from stepgraph.evaluation.planner.episodes import Episode
from stepgraph.evaluation.planner.samples import samples_of
from stepgraph.models.checkpoint import CARD, read_checkpoint, write_checkpoint
from stepgraph.models.embedder import Embedder
from stepgraph.models.planner.config import PlannerConfig
from stepgraph.models.planner.planner import Planner
from stepgraph.models.planner.retrieval import starter_corpus
from stepgraph.task.procedures import Procedure
from stepgraph.training.loop import train
from stepgraph.training.planner.calibration import calibrate
from stepgraph.training.planner.examples import Examples
from stepgraph.training.planner.objective import PlannerObjective
from stepgraph.training.planner.recipe import Recipe
from stepgraph.training.planner.start import starting_config
from stepgraph.training.recipe_files import with_changes
from stepgraph.training.schedule import Progress

_HELD_OUT = 0.1

log = logging.getLogger(__name__)


def train_planner(
    procedures: Sequence[Procedure],
    dev: Sequence[Procedure],
    recipe: Recipe,
    out: Path,
    device: str = "auto",
    episodes: Sequence[Episode] = (),
) -> Progress:
    """With no `dev`, a tenth of the procedures is held out to choose the checkpoint."""
    if not dev:
        procedures, dev = hold_out(procedures)
    recipe = _fitted(recipe, procedures)
    set_seed(recipe.schedule.seed)
    config, embedder = run_config(recipe), Embedder.load(device)
    progress = train(
        PlannerObjective(procedures, dev, recipe, config, embedder, episodes), recipe.schedule, out, device
    )
    if recipe.calibration_samples and PartialState().is_main_process and any(p.steps[1:] for p in dev):
        log.info("fitting the probabilities to dev")
        samples = samples_of(dev, limit=recipe.calibration_samples)
        # A recalled step's probability can be fitted only with a corpus that sometimes holds the answer.
        corpus = [
            *starter_corpus(),
            *Examples(procedures, recipe).procedures(recipe.corpora.large_size, Random(0)),
        ]
        known = {procedure.steps for procedure in dev}
        planner = Planner.load(out.resolve(), [p for p in corpus if p.steps not in known], device)
        findings = planner.examine([sample.query for sample in samples])
        config = config.model_copy(update={"calibration": calibrate(config, samples, findings, embedder)})
        _, tensors = read_checkpoint(out, "planner")
        write_checkpoint(out, "planner", config.model_dump(), tensors, (out / CARD).read_text("utf-8"))
    return progress


def run_config(recipe: Recipe) -> PlannerConfig:
    """The start's settings with the recipe's changes."""
    start = starting_config(recipe.start)
    changes = {"architecture": recipe.architecture, "decoding": recipe.decoding}
    return with_changes(start, {**changes, "licence": recipe.licence or start.licence})


def hold_out(procedures: Sequence[Procedure]) -> tuple[list[Procedure], list[Procedure]]:
    """By goal where there are enough of them. Under ten procedures, all train and all choose."""
    usable = [procedure for procedure in procedures if procedure.steps]
    keys: list[object] = [procedure.goal for procedure in usable]
    if len(set(keys)) < 50:
        keys = list(range(len(usable)))
    different = list(dict.fromkeys(keys))
    held = set(Random(0).sample(different, int(len(different) * _HELD_OUT)))
    dev = [procedure for procedure, key in zip(usable, keys, strict=True) if key in held]
    return [procedure for procedure, key in zip(usable, keys, strict=True) if key not in held], dev or usable


def _fitted(recipe: Recipe, procedures: Sequence[Procedure]) -> Recipe:
    """The recipe with no more steps than its epochs allow."""
    if recipe.epochs is None or not recipe.schedule.steps:
        return recipe
    samples = recipe.epochs * sum(len(procedure.steps) + 1 for procedure in procedures)
    steps = min(recipe.schedule.steps, max(1, math.ceil(samples / recipe.batch_size)))
    changes = {"steps": steps, "warmup_steps": min(recipe.schedule.warmup_steps, steps // 5)}
    return with_changes(recipe, {"schedule": changes})
