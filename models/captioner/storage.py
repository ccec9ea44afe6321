"""A BLIP captioning model from its folder."""

from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor
from transformers import BlipConfig, BlipForConditionalGeneration, BlipImageProcessorPil

from stepgraph.task.errors import ModelError

_MATRICES_A_MAPPING = 6


def read_blip(folder: Path, name: str) -> Any:
    """The model, with the `image_mean` and `image_std` that its pictures are normalised by."""
    try:
        settings, _ = BlipConfig.get_config_dict(folder)
        if (kind := settings.get("model_type", "of no known type")) != "blip":
            raise ModelError(f"the captioner must be a BLIP captioning model, and {name} is {kind}")
        images = BlipImageProcessorPil.from_pretrained(folder)
        with torch.device("meta"):
            model = BlipForConditionalGeneration(BlipConfig.from_dict(settings))
        extra = model.load_state_dict(_tensors(folder), strict=False, assign=True).unexpected_keys
    except (OSError, ValueError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:200]
        raise ModelError(f"the captioner {name} cannot be loaded: {cause}") from error
    tables, head = model.text_decoder.bert.embeddings, model.text_decoder.cls.predictions
    tables.position_ids = torch.arange(tables.position_embeddings.num_embeddings)[None]
    # Of two tied tensors, a file may hold either.
    for one, other, key in ((head.decoder, tables.word_embeddings, "weight"), (head.decoder, head, "bias")):
        for absent, present in ((one, other), (other, one)):
            if getattr(absent, key).is_meta:
                setattr(absent, key, getattr(present, key))
    if any(p.is_meta for p in model.parameters()) or any(key.startswith("text_encoder.") for key in extra):
        raise ModelError(f"{name} is a BLIP model, but its weights are not those of one that writes captions")
    model.image_mean, model.image_std = images.image_mean, images.image_std
    return model


def _tensors(folder: Path) -> dict[str, Tensor]:
    """Matrices are mapped a few at a time, so that each leaves memory once it has been rounded to int8.

    `from_pretrained` maps the file as a whole, which would hold all 1.9 GB of BLIP-large at once.
    """
    tensors = {}
    for path in folder.glob("model*.safetensors"):
        with safe_open(path, framework="pt") as file:
            names = file.keys()
            matrices = [name for name in names if len(file.get_slice(name).get_shape()) == 2]
            tensors.update({name: file.get_tensor(name).clone() for name in set(names) - set(matrices)})
        for start in range(0, len(matrices), _MATRICES_A_MAPPING):
            with safe_open(path, framework="pt") as file:
                tensors.update({n: file.get_tensor(n) for n in matrices[start : start + _MATRICES_A_MAPPING]})
    return tensors
