"""From pictures to captions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from PIL import Image

from stepgraph.models.captioner import DEFAULT_CAPTIONER
from stepgraph.models.captioner.loading import frozen_blip
from stepgraph.models.captioner.vision import VisionTower
from stepgraph.models.decoding import Engine, Memory, Search
from stepgraph.models.device import pick_device
from stepgraph.models.hub import model_folder
from stepgraph.models.memory import trim
from stepgraph.models.precision import pick_precision
from stepgraph.models.tokenizer import Tokenizer
from stepgraph.task.errors import InputError
from stepgraph.task.images import Pixels
from stepgraph.task.stillness import Thumbnail

PROMPT = "a picture of"  # without one, the large model opens with junk words
MAX_TOKENS = 30
MIN_SIZE, MAX_SIZE = 64, 768
_BATCH = 4


class Captioner:
    """Pictures are [height, width, 3] RGB bytes."""

    def __init__(self, name: str, folder: Path, device: torch.device, precision: str, size: int) -> None:
        blip = frozen_blip(folder, name, device, precision)
        self.name, self.precision = name, precision
        self.size: int = size or blip.vision_model.config.image_size
        self._tokenizer, text = Tokenizer(folder), blip.text_decoder.config
        prefix = (text.bos_token_id, *self._tokenizer.encode(PROMPT).ids)
        self.search = Search(prefix, text.sep_token_id, 1, MAX_TOKENS, min_tokens=1)
        self._tower = VisionTower(blip.vision_model, self.size, blip.image_mean, blip.image_std)
        self.engine = Engine.for_blip(blip.text_decoder, self._tower.tokens)
        if device.type != "cpu":  # a CPU waits for a picture, which spares a robot with no camera 0.5 GB
            self._prepare()
        self._last: tuple[Thumbnail | None, str] = (None, "")
        self._begun: tuple[Thumbnail, Iterator[None]] | None = None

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
        self.begin(pixels)
        while self.advance():
            pass
        return self._last[1]

    def begin(self, pixels: Pixels) -> None:
        """Make this the picture that `advance` works on. Work already done on one like it is kept."""
        picture = self._resize(pixels)
        thumbnail = Thumbnail.of(np.asarray(picture))
        if not thumbnail.differs_from(self._last[0]):
            self._begun = None
        elif self._begun is None or thumbnail.differs_from(self._begun[0]):
            self._begun = thumbnail, self._captioning(picture, thumbnail)

    def advance(self) -> bool:
        """Do a short piece of the work on the picture that was begun, and say whether more is left."""
        begun, self._begun = self._begun, None  # work that raises cannot go on
        if begun is not None and next(begun[1], False) is None:
            self._begun = begun
        return self._begun is not None

    def caption_many(self, images: Iterable[Pixels]) -> list[str]:
        """In batches. Identical pictures are captioned once."""
        keys = [self._resize(pixels).tobytes() for pixels in images]
        distinct, captions = list(dict.fromkeys(keys)), []
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            captions += self._describe([Image.frombytes("RGB", (self.size, self.size), key) for key in batch])
        known = dict(zip(distinct, captions, strict=True))
        return [known[key] for key in keys]

    def _prepare(self) -> None:
        """The decoder goes first, since compiling it is a peak of memory. A second call does nothing."""
        self.engine.prepare(self.search)
        self.engine.detach()
        self._tower.prepare()

    def _resize(self, pixels: Pixels) -> Image.Image:
        if pixels.dtype != np.uint8 or pixels.ndim != 3 or pixels.shape[2] != 3 or not pixels.size:
            raise InputError(f"a picture must be height x width x 3 bytes, not {pixels.dtype} {pixels.shape}")
        return Image.fromarray(pixels).resize((self.size, self.size), Image.Resampling.BICUBIC)

    def _captioning(self, picture: Image.Image, thumbnail: Thumbnail) -> Iterator[None]:
        self._prepare()
        for stage in self._tower.stages(torch.from_numpy(np.array(picture))[None]):
            states = stage
            yield
        self._last = thumbnail, self._write(states)[0]

    def _describe(self, pictures: Sequence[Image.Image]) -> list[str]:
        self._prepare()
        batch = torch.from_numpy(np.stack(pictures))  # type: ignore[arg-type]
        # One picture already fills a CPU, and more would only take memory.
        parts = batch.split(1) if self._tower.device.type == "cpu" else [batch]
        return self._write(torch.cat([self._tower(part) for part in parts]))

    def _write(self, states: torch.Tensor) -> list[str]:
        if states.is_cpu:
            trim()  # the decoder's keys of the picture are the process's peak
        found = self.engine.generate(Memory(states), self.search)
        texts = [self._tokenizer.decode(best.tokens) for best, *_ in found]
        return [text.replace(" ' ", "'").replace(" - ", "-").strip() for text in texts]
