"""OWL-ViT (Minderer et al. 2022), which finds things by name."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import torch
from torch.nn import functional
from transformers import CLIPTokenizer, OwlViTForObjectDetection
from transformers.utils.constants import OPENAI_CLIP_MEAN, OPENAI_CLIP_STD

from stepgraph.models.checker.backbones import BLOBS, inference, normalised, read_pretrained
from stepgraph.models.checker.blocks import Block, prepare
from stepgraph.models.checker.boxes import Array
from stepgraph.models.device import pick_device
from stepgraph.models.hub import model_folder
from stepgraph.task.images import Pixels

DEFAULT_DETECTOR = "google/owlvit-base-patch32"
_PROMPTS = ("{}", "a {}", "a photo of a {}")
_NAMES_KEPT = 1024
# The detector finds a best box for any name. These show whether the box is more like something else.
_EVERYDAY = """
    apple banana orange lemon pear strawberry grape peach tomato carrot corn broccoli cucumber eggplant
    pepper potato onion mushroom bread cake egg cheese sausage cup mug glass bottle can jar bowl plate pot
    pan lid tray basket box bag bin kettle spoon fork knife spatula sponge brush towel cloth tissue paper
    block ball doll car ring pen book scissors tape phone laptop keyboard mouse remote cable key
    screwdriver hammer wrench screw tube shoe flower candle lamp clock drawer door cabinet shelf sink
    stove oven microwave toaster fridge table chair wall curtain hand
""".split()


@dataclass(frozen=True)
class Regions:
    """One picture's [n, 4] `boxes`, each with what it takes to score it against any name."""

    boxes: Array
    embeddings: Array
    shifts: Array
    scales: Array


class Detector:
    """A picture is read once, and can then be asked for any number of names."""

    def __init__(self, name: str, device: torch.device, precision: str) -> None:
        self._network = read_pretrained(OwlViTForObjectDetection, name)
        self._tokenizer = CLIPTokenizer.from_pretrained(model_folder(name))
        self._query = lru_cache(_NAMES_KEPT)(self._embed)
        vision = self._network.owlvit.vision_model
        self.precision = prepare(
            self._network, vision.encoder.layers, _parts, vision.config, precision, device, self._calibrate
        )

    @classmethod
    def load(cls, device: str = "auto", precision: str = "auto") -> Detector:
        """The default detector, for use without a checker."""
        return cls(DEFAULT_DETECTOR, pick_device(device), precision)

    def regions(self, pixels: Pixels) -> Regions:
        """The boxes that may hold a thing in an RGB picture."""
        network, side = self._network, self._network.config.vision_config.image_size
        with inference(network):
            picture = normalised(pixels, (side, side), OPENAI_CLIP_MEAN, OPENAI_CLIP_STD, network)
            grid, _ = network.image_embedder(picture)
            states, head = grid.flatten(1, 2), network.class_head
            centres, sizes = network.box_predictor(states, grid).split(2, dim=-1)
            parts = (
                torch.cat([centres - sizes / 2, centres + sizes / 2], dim=-1).clamp(0, 1),
                functional.normalize(head.dense0(states).float(), dim=-1),
                head.logit_shift(states)[..., 0],
                head.elu(head.logit_scale(states))[..., 0] + 1,
            )
            return Regions(*(part[0].float().numpy(force=True) for part in parts))

    def logits(self, regions: Regions, *names: str) -> Array:
        """The log odds that each region shows the named thing, averaged over the names."""
        query = np.mean([self._query(name)[0] for name in names], axis=0)
        return np.asarray((regions.embeddings @ query + regions.shifts) * regions.scales)

    def everyday_logits(self, regions: Regions) -> Array:
        """The [names, regions] log odds that each region shows each of some everyday things."""
        return np.asarray((self._everyday @ regions.embeddings.T + regions.shifts) * regions.scales)

    @cached_property
    def _everyday(self) -> Array:
        return self._embed(*_EVERYDAY)

    def _embed(self, *names: str) -> Array:
        clip = self._network.owlvit
        tokens = self._tokenizer(
            [prompt.format(name) for name in names for prompt in _PROMPTS],
            padding=True,
            truncation=True,
            max_length=clip.config.text_config.max_position_embeddings,
            return_tensors="pt",
        )
        with inference(clip):
            vectors = clip.text_projection(clip.text_model(**tokens.to(clip.device)).pooler_output).float()
            by_name = functional.normalize(vectors).unflatten(0, (len(names), -1))
            return functional.normalize(by_name.mean(1)).numpy(force=True)

    def _calibrate(self) -> None:
        self.regions(BLOBS)
        self._embed("small red bowl on a wooden table")


def _parts(layer: Any) -> Block:
    own = layer.self_attn
    return Block(
        (layer.layer_norm1, layer.layer_norm2), own.q_proj, own.k_proj, own.v_proj, own.out_proj, layer.mlp
    )
