"""A BLIP captioning model from its folder."""

from pathlib import Path
from typing import Any

from safetensors import safe_open
from transformers import AutoTokenizer, BlipConfig, BlipForConditionalGeneration, BlipImageProcessorPil

from stepgraph.task.errors import ModelError

_TENSORS_A_MAPPING = 8


def read_blip(folder: Path, name: str) -> tuple[Any, Any, Any]:
    """The model, its tokenizer and its image settings."""
    try:
        config, _ = BlipConfig.get_config_dict(folder)
        if (kind := config.get("model_type", "of no known type")) != "blip":
            raise ModelError(f"the captioner must be a BLIP captioning model, and {name} is {kind}")
        tokenizer = AutoTokenizer.from_pretrained(folder)
        images = BlipImageProcessorPil.from_pretrained(folder)
        model, report = BlipForConditionalGeneration.from_pretrained(folder, output_loading_info=True)
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(f"the captioner {name} cannot be loaded: {cause}") from error
    if report["missing_keys"] or "BlipForQuestionAnswering" in config.get("architectures", ()):
        raise ModelError(f"{name} is a BLIP model, but not one that writes captions")
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ModelError(f"the captioner {name} lacks its vocabulary (tokenizer.json or vocab.txt)")
    return model, tokenizer, images


def map_in_pieces(model: Any, folder: Path) -> None:
    """Map the weights a few at a time, so that each piece leaves memory once it has been rounded to int8.

    transformers maps the whole file at once, which would put all 1.9 GB of BLIP-large in memory together.
    """
    matrices = {name: p for name, p in model.named_parameters() if p.ndim == 2 and "embedding" not in name}
    names = list(matrices)
    for path in folder.glob("model*.safetensors"):
        for start in range(0, len(names), _TENSORS_A_MAPPING):
            with safe_open(path, framework="pt") as file:
                for name in set(names[start : start + _TENSORS_A_MAPPING]).intersection(file.keys()):
                    matrices[name].data = file.get_tensor(name)
