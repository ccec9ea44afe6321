"""Captions for the photos of procedures, kept on disk: BLIP takes seconds for each on a CPU."""

from __future__ import annotations

import hashlib
import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm.auto import tqdm

from stepgraph.models.cache import cache_folder
from stepgraph.models.captioner import captioning_is_on
from stepgraph.task.files.outputs import replacing
from stepgraph.task.images import read_image
from stepgraph.task.procedures import Procedure

if TYPE_CHECKING:
    from stepgraph.models.captioner import Captioner

log = logging.getLogger(__name__)


class PhotoCaptions:
    """`name` is a BLIP model, `""` for the default or `none`. It is loaded only for a photo not yet seen."""

    def __init__(self, name: str = "", device: str = "auto") -> None:
        self._name, self._device = name, device

    def captioned(self, procedures: Sequence[Procedure]) -> list[Procedure]:
        """The procedures with a caption for each photo that has none."""
        photos = {
            image: "" for procedure in procedures for text, image in _scenes(procedure) if image and not text
        }
        if not photos or not captioning_is_on(self._name):
            return list(procedures)
        photos = {photo: self.caption(photo) for photo in tqdm(photos, desc="captions", unit="photo")}
        return [
            replace(p, captions=tuple(text or (photos[image] if image else "") for text, image in _scenes(p)))
            if p.images
            else p
            for p in procedures
        ]

    @cached_property
    def _captioner(self) -> Captioner:
        from stepgraph.models.captioner import Captioner

        return Captioner.load(self._name, device=self._device)

    def caption(self, photo: Path) -> str:
        """BLIP's caption of a picture file, or "" if captioning is off."""
        if not captioning_is_on(self._name):
            return ""
        pixels = read_image(photo)
        key = hashlib.sha256(f"{self._name} {pixels.shape}".encode() + pixels.tobytes()).hexdigest()
        file = cache_folder() / "captions" / key
        if file.is_file() and (known := file.read_text("utf-8")):
            return known
        caption = self._captioner.caption_many([pixels])[0]
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with replacing(file) as partial:
                partial.write_text(caption, "utf-8")
        except OSError as error:
            log.warning("the caption of %s cannot be kept in %s: %s", photo, file.parent, error.strerror)
        return caption


def _scenes(procedure: Procedure) -> list[tuple[str, Path | None]]:
    return list(zip(procedure.captions or [""] * len(procedure.images), procedure.images, strict=False))
