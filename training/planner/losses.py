"""The training objective (section 4.6), and terms for when the task is over and when a caption helps."""

import torch
from torch import Tensor
from torch.nn import functional

from stepgraph.models.planner.network import Decoded, PlannerNetwork
from stepgraph.training.planner.batches import Batch
from stepgraph.training.planner.recipe import Recipe


def planner_losses(network: PlannerNetwork, batch: Batch, recipe: Recipe) -> dict[str, Tensor]:
    """The batch's weighted terms by name: `done`, and any of `gate`, `generation` and `contrastive`."""
    context = network.encode(batch.inputs)
    going = len(batch.targets)
    over = (torch.arange(len(context.done_logit), device=network.device) >= going).float()
    terms = {
        "done": recipe.done_weight * functional.binary_cross_entropy_with_logits(context.done_logit, over)
    }
    if context.shut is not None and batch.captions:
        rows, segments, helps = zip(*batch.captions, strict=True)
        shut = 1 - torch.tensor(helps, dtype=torch.float32, device=network.device)
        logits = context.shut[list(rows), list(segments)]
        loss = functional.binary_cross_entropy_with_logits(logits, shut, reduction="sum")
        terms["gate"] = recipe.gate_weight * loss / len(over)
    if not going:
        return terms
    context = context.rows(slice(going))
    positive = network.decode(context, batch.targets)
    terms["generation"] = -network.log_probabilities(positive).sum() / positive.mask.sum()  # equation 2
    if steps := [step for row in batch.negatives for step in row]:
        real = torch.tensor([bool(step) for step in steps], device=network.device).view(going, -1)
        negatives = _pooled(network, network.decode(context, steps)).view(going, -1)
        loss = contrastive_loss(_pooled(network, positive), negatives, real, recipe.contrast.temperature)
        terms["contrastive"] = recipe.contrast.weight * loss
    return terms


def contrastive_loss(positive: Tensor, negatives: Tensor, real: Tensor, temperature: float) -> Tensor:
    """Equation 3, with the negative log that the paper's formula lacks. `negatives` is [batch, count]."""
    scores = torch.cat([positive[:, None], negatives.masked_fill(~real, -torch.inf)], 1)
    return -(scores / temperature).log_softmax(1)[:, 0].mean()


def _pooled(network: PlannerNetwork, decoded: Decoded) -> Tensor:
    """y of equation 3. The authors' code averages padding into the positive's score; this leaves it out."""
    scores: Tensor = network.contrast(decoded.states).squeeze(-1).float()
    return ((scores * decoded.mask).sum(1) / decoded.mask.sum(1)).sigmoid()
