"""Linear layers in 8 bits."""

import torch
from torch import Tensor, nn

from stepgraph.models.decoding.kernels import Int8Product


def is_int8(module: nn.Module) -> bool:
    return any(isinstance(layer, Int8Linear) for layer in module.modules())


class Int8Linear(nn.Linear):
    """A linear layer that rounds its weights when it first sees input, and then lets the originals go."""

    _product: Int8Product | None = None

    def pack(self, typical: Tensor | None = None) -> None:
        if self._product is None:
            bias = None if self.bias is None else self.bias.detach().numpy()
            rows = None if typical is None else typical.flatten(0, -2).numpy()
            self._product = Int8Product(self.weight.detach().numpy(), bias, rows)
            del self.weight

    def forward(self, states: Tensor) -> Tensor:
        if not states.numel():
            return states.new_empty(*states.shape[:-1], self.out_features)
        if self._product is None:
            self.pack(states)
        assert self._product is not None
        return torch.from_numpy(self._product(states.numpy(force=True)))
