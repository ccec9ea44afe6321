"""DINOv2 (Oquab et al. 2023), whose patch features tell one thing from another with no name for either."""

from __future__ import annotations

from typing import Any

import torch
from torch.nn import functional
from transformers import Dinov2Model
from transformers.utils.constants import IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD

from stepgraph.models.checker.backbones import BLOBS, inference, normalised, read_pretrained
from stepgraph.models.checker.blocks import Block, prepare
from stepgraph.models.checker.boxes import Array
from stepgraph.task.images import Pixels

DEFAULT_PATCH_ENCODER = "facebook/dinov2-small"
_PATCHES = 768


class PatchEncoder:
    """Cuts a picture of any shape into about the same number of square patches."""

    def __init__(self, name: str, device: torch.device, precision: str) -> None:
        network = self._network = read_pretrained(Dinov2Model, name)
        prepare(
            network,
            network.encoder.layer,
            _parts,
            network.config,
            precision,
            device,
            lambda: self.encode(BLOBS),
        )

    def encode(self, pixels: Pixels) -> Array:
        """From an RGB picture to [rows, columns, width] unit vectors."""
        network, (height, width) = self._network, pixels.shape[:2]
        scale, side = (_PATCHES / (height * width)) ** 0.5, network.config.patch_size
        rows, columns = max(1, round(height * scale)), max(1, round(width * scale))
        with inference(network):
            size = columns * side, rows * side
            picture = normalised(pixels, size, IMAGENET_DEFAULT_MEAN, IMAGENET_DEFAULT_STD, network)
            states = network(picture).last_hidden_state[0, 1:].float()
            return functional.normalize(states).unflatten(0, (rows, columns)).numpy(force=True)


def _parts(layer: Any) -> Block:
    own, scales = layer.attention, (layer.layer_scale1.lambda1, layer.layer_scale2.lambda1)
    return Block(
        (layer.norm1, layer.norm2), own.q_proj, own.k_proj, own.v_proj, own.o_proj, layer.mlp, scales
    )
