"""What the checker's two pretrained networks have in common: how they are read, and fed."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import Tensor, nn

from stepgraph.models.decoding.int8 import is_int8
from stepgraph.models.decoding.onnx_graph import sole_pool
from stepgraph.models.hub import model_folder
from stepgraph.task.errors import ModelError
from stepgraph.task.images import Pixels

# Outlier channels belong to a model more than to a picture, so coloured blobs show them to int8.
BLOBS: Pixels = np.array(
    Image.fromarray(np.random.default_rng(0).integers(256, size=(6, 8, 3), dtype=np.uint8)).resize((320, 240))
)


def read_pretrained(kind: Any, name: str) -> Any:
    """The model `name` (a hub id or a folder) as transformers' class `kind`, or a ModelError."""
    try:
        model, found = kind.from_pretrained(
            model_folder(name), use_safetensors=True, output_loading_info=True
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise ModelError(f"{name} cannot be loaded: {' '.join(str(error).split())[:200]}") from error
    if found["missing_keys"]:
        raise ModelError(f"the weights of {name} are not those of a {kind.__name__}")
    return model


@contextmanager
def inference(network: nn.Module) -> Iterator[None]:
    """Run a network with no gradients, and with the processor's threads where its precision needs them."""
    with torch.no_grad(), sole_pool(is_int8(network)):
        yield


def normalised(
    pixels: Pixels, size: tuple[int, int], mean: list[float], deviation: list[float], network: Any
) -> Tensor:
    """A picture at `size` (width, height) as a batch of one, with the device and the type of `network`."""
    resized = torch.from_numpy(np.array(Image.fromarray(pixels).resize(size, Image.Resampling.BICUBIC)))
    values = (resized / 255 - torch.tensor(mean)) / torch.tensor(deviation)
    return values.permute(2, 0, 1)[None].to(network.device, network.dtype)
