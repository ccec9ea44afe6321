"""From pictures to captions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image
from torch import nn

from stepgraph.models.captioner import DEFAULT_CAPTIONER
from stepgraph.models.captioner.storage import read_blip
from stepgraph.models.captioner.vision import VisionTower
from stepgraph.models.decoding import Engine, Memory, Search
from stepgraph.models.device import pick_device
from stepgraph.models.hub import model_folder
from stepgraph.models.precision import pick_precision, set_precision
from stepgraph.task.errors import InputError
from stepgraph.task.images import Pixels
from stepgraph.task.stillness import Thumbnail

PROMPT = "a picture of"  # without one, the large model opens with junk words
MAX_TOKENS = 30
MIN_SIZE, MAX_SIZE = 64, 768
_BATCH = 4
_TYPICAL = (
    "a picture of a robot arm putting two red blocks into the bowl on a wooden table, next to someone's cup"
)


class Captioner:
    """Pictures are [height, width, 3] RGB bytes."""

    def __init__(self, name: str, folder: Path, device: torch.device, precision: str, size: int) -> None:
        blip, self._tokenizer, images = read_blip(folder, name)
        self.name, self.size = name, size or blip.config.vision_config.image_size
        text = blip.config.text_config
        self.search = Search(self._start(text, PROMPT), text.sep_token_id, 1, MAX_TOKENS, min_tokens=1)
        self._tower = VisionTower(blip.vision_model, self.size, images.image_mean, images.image_std)
        self.engine = Engine.for_blip(blip.text_decoder, self._tower.positions.shape[1])
        parts = nn.ModuleList([self._tower, blip.text_decoder])
        self.precision = set_precision(parts, precision, device, lambda: self._calibrate(blip.text_decoder))
        self._tower.prepare()
        self.engine.prepare(self.search)
        self.engine.detach()
        self._last: tuple[Thumbnail, str] | None = None

    @classmethod
    def load(
        cls,
        name: str | Path = "",
        *,
        device: str | torch.device = "auto",
        precision: str = "auto",
        size: int = 0,
    ) -> Captioner:
        """`name` is a BLIP model's id or folder. `size` is the side in pixels, by default the model's own."""
        if size and not (MIN_SIZE <= size <= MAX_SIZE and size % 16 == 0):
            raise InputError(
                f"the caption size is {size}; it must be a multiple of 16 from {MIN_SIZE} to {MAX_SIZE}"
            )
        name, where = str(name) or DEFAULT_CAPTIONER, pick_device(device)
        precision = pick_precision(precision, where)
        return cls(name, model_folder(name), where, precision, size)

    def caption(self, pixels: Pixels) -> str:
        """The last caption is reused for as long as its picture differs from this one only by noise."""
        picture = self._resize(pixels)
        thumbnail, last = Thumbnail.of(np.asarray(picture)), self._last
        if last is None or thumbnail.differs_from(last[0]):
            last = self._last = thumbnail, self._describe([picture])[0]
        return last[1]

    def caption_many(self, images: Iterable[Pixels]) -> list[str]:
        """In batches. Identical pictures are captioned once."""
        keys = [self._resize(pixels).tobytes() for pixels in images]
        distinct, captions = list(dict.fromkeys(keys)), []
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            captions += self._describe([Image.frombytes("RGB", (self.size, self.size), key) for key in batch])
        known = dict(zip(distinct, captions, strict=True))
        return [known[key] for key in keys]

    def _resize(self, pixels: Pixels) -> Image.Image:
        if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
            raise InputError(f"a picture must be height x width x 3 bytes, not {pixels.dtype} {pixels.shape}")
        return Image.fromarray(pixels).resize((self.size, self.size), Image.Resampling.BICUBIC)

    def _describe(self, pictures: Sequence[Image.Image]) -> list[str]:
        batch = torch.from_numpy(np.stack(pictures))  # type: ignore[arg-type]
        # One picture already fills a CPU, and more would only take memory.
        parts = batch.split(1) if self._tower.mean.is_cpu else [batch]
        found = self.engine.generate(Memory(torch.cat([self._tower(part) for part in parts])), self.search)
        texts = [self._tokenizer.decode(best.tokens, skip_special_tokens=True) for best, *_ in found]
        return [text.replace(" ' ", "'").replace(" - ", "-").strip() for text in texts]

    def _start(self, config: Any, text: str) -> tuple[int, ...]:
        return (config.bos_token_id, *self._tokenizer.encode(text, add_special_tokens=False))

    def _calibrate(self, text_decoder: Any) -> None:
        """Outlier channels belong to the model more than to the picture, so coloured blobs show them."""
        blobs = Image.fromarray(np.random.default_rng(0).integers(256, size=(6, 6, 3), dtype=np.uint8))
        states = self._tower(torch.from_numpy(np.array(blobs.resize((112, 112))))[None])
        text_decoder(torch.tensor([self._start(text_decoder.config, _TYPICAL)]), encoder_hidden_states=states)
