"""How much each history segment and each retrieved step counted towards a proposed step."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import torch
from torch import Tensor

from stepgraph.models.decoding import Engine
from stepgraph.models.planner.inputs import Segment
from stepgraph.models.planner.network import Context, Encoding, PlannerNetwork
from stepgraph.task.messages import Evidence


def weigh(
    network: PlannerNetwork,
    engine: Engine,
    context: Context,
    step: Sequence[int],
    segments: Sequence[Segment],
    hints: Sequence[str],
) -> tuple[Evidence, ...]:
    """Shares of the decoder's attention while it writes `step`, after the gates alpha, beta and gamma."""
    layers: list[Any] = list(network.bart.model.decoder.layers)
    fusions: list[Any] = list(network.fusions) if context.hints else []
    watched = [layer.encoder_attn.q_proj for layer in layers]
    watched += [part for fusion in fusions for part in (fusion.attention.q_proj, fusion.gate)]
    outputs: dict[object, Tensor] = {}
    with ExitStack() as hooks:
        for module in watched:
            hooks.enter_context(module.register_forward_hook(lambda m, _, out: outputs.update({m: out[0]})))
        engine.trace(context.memory, [*network.prefix, *step])

    gammas = [outputs[fusion.gate].float().sigmoid() for fusion in fusions] or [torch.tensor(0.0)] * len(
        layers
    )
    weights = sum(
        _shares(layer.encoder_attn, outputs, context.history, 1 - gamma)
        for layer, gamma in zip(layers, gammas, strict=True)
    )
    parts = list(zip(segments, torch.as_tensor(weights).tolist(), strict=True))
    if context.hints:
        weights = sum(
            _shares(fusion.attention, outputs, context.hints, gamma)
            for fusion, gamma in zip(fusions, gammas, strict=True)
        )
        parts += zip(
            (Segment("hint", hint) for hint in hints), torch.as_tensor(weights).tolist(), strict=True
        )
    total = sum(weight for _, weight in parts) or 1.0
    return tuple(Evidence(segment.kind, segment.text, weight / total) for segment, weight in parts)


def _shares(attention: Any, outputs: dict[object, Tensor], source: Encoding, gate: Tensor) -> Tensor:
    """One attention block's weight on each segment, as a mean over heads and written tokens."""
    queries, keys = (
        states.float().unflatten(-1, (attention.num_heads, -1)).transpose(0, 1)
        for states in (outputs[attention.q_proj], attention.k_proj(source.states)[0])
    )
    scores = (queries @ keys.mT / queries.shape[-1] ** 0.5).masked_fill(~source.mask, -torch.inf)
    tokens = (scores.softmax(-1).mean(0) * gate).mean(0)
    numbers = source.segments[0]
    shares = torch.stack([tokens[numbers == number].sum() for number in range(int(numbers.max()) + 1)])
    return shares if source.faded is None else shares * (1 - source.faded[0].float())
