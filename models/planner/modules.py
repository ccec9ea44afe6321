"""The boxes that the paper adds to BART."""

from __future__ import annotations

from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

_NEARLY_CLOSED = -4.0  # a new gate lets 2% through, so it does not wreck a tuned model


class MultiHead(nn.Module):
    """Multi-head attention that starts as a copy of one of BART's own."""

    def __init__(self, source: Any) -> None:
        super().__init__()
        self.num_heads: int = source.num_heads
        self.q_proj, self.k_proj = deepcopy(source.q_proj), deepcopy(source.k_proj)
        self.v_proj, self.out_proj = deepcopy(source.v_proj), deepcopy(source.out_proj)

    def remember(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """The keys and values of [batch, length, width] states."""
        return self._heads(self.k_proj(states)), self._heads(self.v_proj(states))

    def forward(self, queries: Tensor, memory: tuple[Tensor, Tensor], allowed: Tensor) -> Tensor:
        """`allowed` is [batch, queries or 1, length]. A query allowed nothing gives a value to discard."""
        allowed = allowed | ~allowed.any(-1, keepdim=True)
        mixed = functional.scaled_dot_product_attention(
            self._heads(self.q_proj(queries)), *memory, attn_mask=allowed[:, None]
        )
        output: Tensor = self.out_proj(mixed.transpose(1, 2).flatten(2))
        return output

    def _heads(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self.num_heads, -1)).transpose(1, 2)


def _closed_gate(width: int, bias: float = _NEARLY_CLOSED) -> nn.Linear:
    gate = nn.Linear(2 * width, 1)
    nn.init.zeros_(gate.weight)
    nn.init.constant_(gate.bias, bias)
    return gate


class SelectiveEncoder(nn.Module):
    """Fades each segment towards [MASK]: by alpha for the history (section 4.2), beta for hints (4.3).

    By then the other segments have read it. So with `shuts`, it also says which are better not read at all.
    """

    def __init__(self, attention: Any, width: int, shuts: bool = False) -> None:
        super().__init__()
        self.attention = MultiHead(attention)
        self.gate = _closed_gate(width)
        self.shutter = _closed_gate(width, bias=0.0) if shuts else None

    def forward(
        self, states: Tensor, segments: Tensor, cls: Tensor, blank: Tensor
    ) -> tuple[Tensor, Tensor, Tensor | None]:
        """The faded [batch, length, width] states, and each segment's mask probability and logit to shut."""
        numbers = torch.arange(int(segments.max()) + 1, device=segments.device)
        member = segments[:, None, :] == numbers[None, :, None]
        query = cls[:, None].expand(-1, len(numbers), -1)
        # The authors' code overwrites this summary, so that their attention has no effect.
        summary = self.attention(query, self.attention.remember(states), member)
        judged = torch.cat([query, summary], -1)
        masked = self.gate(judged).sigmoid()
        shut = None if self.shutter is None else self.shutter(judged).squeeze(-1).float()
        share = member.transpose(1, 2).to(masked.dtype) @ masked
        return share * blank + (1 - share) * states, masked.squeeze(-1), shut


class RetrievalFusion(nn.Module):
    """Mixes the retrieved steps into one decoder layer (equation 1)."""

    def __init__(self, attention: Any, width: int) -> None:
        super().__init__()
        self.attention = MultiHead(attention)
        self.norm = nn.LayerNorm(width)
        self.gate = _closed_gate(width)

    def forward(self, states: Tensor, memory: tuple[Tensor, Tensor], mask: Tensor) -> Tensor:
        """`states` may hold several adjacent rows (beams, negatives) for each row of `mask`."""
        grouped = states.reshape(len(mask), -1, states.shape[-1])
        retrieved = self.attention(grouped, memory, mask[:, None])
        gamma = self.gate(torch.cat([grouped, retrieved], -1)).sigmoid() * mask.any(-1)[:, None, None]
        fused: Tensor = gamma * self.norm(retrieved) + (1 - gamma) * grouped
        return fused.view_as(states)
