"""The training loop that the planner and the tracker share."""

import json
import logging
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any, Protocol

import torch
from accelerate import Accelerator
from accelerate.utils import DistributedDataParallelKwargs, set_seed
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from tqdm.auto import tqdm

from stepgraph.models.checkpoint import check_unused
from stepgraph.models.device import pick_device
from stepgraph.task.errors import InputError, ModelError
from stepgraph.training.resume import load_state, save_state
from stepgraph.training.schedule import Progress, Schedule

STATE = "training-state/state.safetensors"
log = logging.getLogger(__name__)


class Objective(Protocol):
    """What is particular to one model's training."""

    @property
    def model(self) -> nn.Module: ...

    @property
    def fingerprint(self) -> str:
        """Stands for the data and the settings, so that only the same run is resumed."""

    def rate_factor(self, parameter_name: str) -> float:
        """What the learning rate is multiplied by for one parameter."""

    def batch(self, number: int) -> tuple[Any, int]:
        """The run's batch of that number, always the same, and how many samples it holds."""

    def losses(self, batch: Any) -> Mapping[str, Tensor]:
        """Named, weighted terms whose sum is minimised. The batch is still on the CPU."""

    def dev_score(self) -> float:
        """Higher is better."""

    def export(self, folder: Path, progress: Progress) -> None:
        """Write the model as it now is, as a checkpoint."""


class _Losses(nn.Module):
    """Gradients are shared between processes only for what runs inside one module's `forward`."""

    def __init__(self, objective: Objective, autocast: torch.autocast) -> None:
        super().__init__()
        self.model = objective.model
        self._losses = objective.losses
        self._autocast = autocast

    def forward(self, batch: Any) -> dict[str, Tensor]:
        # On a CPU, the fused kernel's backward pass takes a fifth of a bf16 step.
        attention = sdpa_kernel(SDPBackend.MATH) if self._autocast.device == "cpu" else nullcontext()
        with self._autocast, attention:
            return dict(self._losses(batch))


def train(objective: Objective, schedule: Schedule, out: Path, device: str = "auto") -> Progress:
    """Train, keeping in `out` the checkpoint that is best on dev. The same call after a kill carries on.

    Batches and dropout depend only on the seed and the step, so a resumed run equals an unbroken one.
    """
    if (place := pick_device(device)).index is not None:
        torch.cuda.set_device(place)
    accelerator = Accelerator(
        cpu=place.type == "cpu",
        kwargs_handlers=[DistributedDataParallelKwargs(find_unused_parameters=True)],
    )
    model = objective.model.to(accelerator.device)
    parameters = {name: p for name, p in model.named_parameters() if p.requires_grad}
    optimizer = _optimizer(objective, parameters, schedule)
    run = json.dumps([objective.fingerprint, schedule.model_dump(), accelerator.num_processes])
    progress = _resume(out, run, parameters, optimizer)
    autocast = _precision(model, accelerator.device, schedule.bf16)
    losses, stepper = accelerator.prepare(_Losses(objective, autocast), optimizer)

    if not schedule.steps:
        with autocast:
            _select(objective, progress, out, accelerator)
    bar = tqdm(
        total=schedule.steps, initial=progress.step, unit="step", disable=not accelerator.is_main_process
    )
    while progress.step < schedule.steps and not _out_of_patience(progress, schedule):
        number = progress.step * accelerator.num_processes + accelerator.process_index
        set_seed((schedule.seed * 1_000_003 + number) % 2**32)
        batch, size = objective.batch(number)
        for group in optimizer.param_groups:
            group["lr"] = schedule.learning_rate * group["factor"] * schedule.rate(progress.step)
        model.train()
        terms = losses(batch)
        accelerator.backward(_total(terms, progress.step))
        accelerator.clip_grad_norm_(parameters.values(), schedule.max_gradient_norm)
        stepper.step()
        stepper.zero_grad()
        progress.step += 1
        progress.samples += int(accelerator.reduce(torch.tensor(size, device=accelerator.device), "sum"))
        bar.set_postfix({name: f"{term.item():.3f}" for name, term in terms.items()}, refresh=False)
        bar.update()

        evaluate = progress.step % schedule.evaluate_every == 0 or progress.step == schedule.steps
        if evaluate:
            with autocast:
                _select(objective, progress, out, accelerator)
        if (evaluate or progress.step % schedule.save_every == 0) and accelerator.is_main_process:
            save_state(
                out / STATE, parameters, optimizer, {"run": run, "progress": json.dumps(asdict(progress))}
            )
    bar.close()
    accelerator.wait_for_everyone()
    return progress


def _precision(model: nn.Module, device: torch.device, wanted: bool) -> torch.autocast:
    """Emulated bf16 is slower than fp32, so it is used only where the hardware has it."""
    if device.type == "cuda":
        on = wanted and torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        on = wanted and torch.cpu._is_avx512_bf16_supported()
    for layer in model.modules():
        # Autocast would round each frozen weight again at every step.
        if on and isinstance(layer, nn.Linear) and not layer.weight.requires_grad:
            layer.weight = nn.Parameter(layer.weight.bfloat16(), requires_grad=False)
    return torch.autocast(device.type, torch.bfloat16, enabled=on)


def _optimizer(
    objective: Objective, parameters: Mapping[str, Tensor], schedule: Schedule
) -> torch.optim.AdamW:
    groups: dict[float, list[Tensor]] = {}
    for name, parameter in parameters.items():
        groups.setdefault(objective.rate_factor(name), []).append(parameter)
    return torch.optim.AdamW(
        [{"params": members, "factor": factor} for factor, members in groups.items()],
        weight_decay=schedule.weight_decay,
        eps=schedule.epsilon,
        fused=True,
    )


def _resume(
    out: Path, run: str, parameters: Mapping[str, Tensor], optimizer: torch.optim.Optimizer
) -> Progress:
    if not (out / STATE).parent.is_dir():
        check_unused(out)
    try:
        (out / STATE).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{out} cannot be written: {error.strerror}") from error
    if not (out / STATE).exists():
        return Progress()
    progress = Progress(**json.loads(load_state(out / STATE, parameters, optimizer, run)["progress"]))
    log.info("resuming from step %d", progress.step)
    return progress


def _total(terms: Mapping[str, Tensor], step: int) -> Tensor:
    total = torch.stack(list(terms.values())).sum()
    if not total.isfinite():
        raise ModelError(f"the loss is not finite at step {step + 1}; try a lower learning rate")
    return total


def _select(objective: Objective, progress: Progress, out: Path, accelerator: Accelerator) -> None:
    objective.model.eval()
    with torch.no_grad():
        own = objective.dev_score() if accelerator.is_main_process else 0.0
    score = float(accelerator.reduce(torch.tensor(own, device=accelerator.device), "sum"))
    progress.scores.append((progress.step, score))
    best = progress.best_score is None or score > progress.best_score
    if best:
        progress.best_step, progress.best_score = progress.step, score
    if accelerator.is_main_process:
        log.info("step %d: dev score %.4f%s", progress.step, score, ", the best so far" if best else "")
        if best:
            objective.export(out, progress)


def _out_of_patience(progress: Progress, schedule: Schedule) -> bool:
    return 0 < schedule.patience <= sum(step > progress.best_step for step, _ in progress.scores)
