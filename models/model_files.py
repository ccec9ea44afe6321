"""What a model's folder must hold, and which weights those are. Nothing here imports torch."""

import json
import re
from pathlib import Path
from typing import IO, Any

from safetensors import SafetensorError, safe_open
from xxhash import xxh3_64

from stepgraph.task.errors import ModelError

_VOCABULARIES = (("tokenizer.json",), ("vocab.txt",), ("vocab.json", "merges.txt"), ("*.model",))
# Heads and poolers come and go with the class that saved the model.
_TRUNK = re.compile(r"embed|shared|layers?\.\d")
_CHUNK = 1 << 20


def check_model(folder: Path) -> None:
    """Raise ModelError unless the folder holds a whole transformers model.

    Given no vocabulary, transformers makes an empty tokenizer and says nothing.
    """
    check_weights(folder)
    try:
        config = json.loads((folder / "config.json").read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"{folder} lacks a readable config.json; fetch the whole model again") from error

    def holds(*patterns: str) -> bool:
        return all(any(file.is_file() for file in folder.glob(pattern)) for pattern in patterns)

    if {"vocab_size", "text_config"} & {*config} and not any(holds(*files) for files in _VOCABULARIES):
        raise ModelError(f"{folder} lacks its vocabulary (tokenizer.json); fetch the whole model again")
    if {"image_size", "vision_config"} & {*config} and not holds("*processor_config.json"):
        raise ModelError(f"{folder} lacks preprocessor_config.json; fetch the whole model again")


def check_weights(folder: Path) -> None:
    """Raise ModelError if the folder's weights are missing or cut short. Only the files' headers are read."""
    files = sorted(folder.glob("*.safetensors"))
    if not files:
        raise ModelError(f"{folder} holds no .safetensors weights; pickled weights are never loaded")
    for file in files:
        if damage := damage_to(file):
            raise ModelError(f"{file} is damaged or cut short ({damage}); delete it and fetch it again")


def damage_to(weights: Path) -> str:
    """Why a safetensors file cannot be opened, or "" if it can."""
    try:
        with safe_open(weights, framework="numpy"):
            return ""
    except (SafetensorError, OSError) as error:
        return str(error)


def read_header(file: IO[bytes]) -> dict[str, Any]:
    """What a safetensors file says of its tensors. Their offsets count from where the file then stands."""
    return dict(json.loads(file.read(int.from_bytes(file.read(8), "little"))))


def fingerprint(folder: Path) -> str:
    """A short digest of every value in a whole model's embeddings and layers.

    It leaves out names, order and tied copies, so the same weights saved afresh have the same one.
    """
    digests = set()
    for path in folder.glob("model*.safetensors"):
        with path.open("rb") as file:
            tensors = read_header(file)
            origin = file.tell()
            for name, tensor in tensors.items():
                if _TRUNK.search(name) and "F" in tensor["dtype"]:
                    (start, end), digest = tensor["data_offsets"], xxh3_64()
                    file.seek(origin + start)
                    for at in range(start, end, _CHUNK):
                        digest.update(file.read(min(_CHUNK, end - at)))
                    digests.add(digest.digest())
    return xxh3_64(b"".join(sorted(digests))).hexdigest()
