"""A BLIP model, ready for inference."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image

from stepgraph.models.captioner.vision import VisionTower
from stepgraph.models.frozen import cached_network
from stepgraph.models.precision import set_precision
from stepgraph.models.tokenizer import Tokenizer

_TYPICAL = (
    "a picture of a robot arm putting two red blocks into the bowl on a wooden table, next to someone's cup"
)
_TYPICAL_SIZE = 112
_CODE = [Path(__file__), Path(__file__).with_name("storage.py")]


def frozen_blip(folder: Path, name: str, device: torch.device, precision: str) -> Any:
    """As `read_blip`, with its precision set. In int8 only the engine and `VisionTower` can run it."""

    def build() -> Any:
        from stepgraph.models.captioner.storage import read_blip  # transformers takes seconds

        blip = read_blip(folder, name)
        set_precision(blip, precision, device, partial(_exercise, blip, folder))
        return blip

    return cached_network([folder, *_CODE], build, "", lambda blip: blip) if precision == "int8" else build()


def _exercise(blip: Any, folder: Path) -> None:
    """Outlier channels belong to the model more than to the picture, so coloured blobs show them."""
    blobs = Image.fromarray(np.random.default_rng(0).integers(256, size=(6, 6, 3), dtype=np.uint8))
    tower = VisionTower(blip.vision_model, _TYPICAL_SIZE, blip.image_mean, blip.image_std)
    states = tower(torch.from_numpy(np.array(blobs.resize((_TYPICAL_SIZE, _TYPICAL_SIZE))))[None])
    ids = [blip.text_decoder.config.bos_token_id, *Tokenizer(folder).encode(_TYPICAL).ids]
    blip.text_decoder(torch.tensor([ids]), encoder_hidden_states=states)
