"""Our checkpoints: a folder with a versioned config, the weights that differ from the base, and a card."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stepgraph.models.hub import local_folder, model_folder
from stepgraph.models.model_files import check_weights, fingerprint
from stepgraph.task.errors import InputError, ModelError
from stepgraph.task.files.outputs import replacing

if TYPE_CHECKING:
    from torch import Tensor

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
CONFIG, WEIGHTS, CARD = "config.json", "weights.safetensors", "README.md"
_FINGERPRINTS = "base_fingerprints"


def shipped_checkpoints(kind: str) -> dict[str, Path]:
    """The checkpoints of one kind, such as `planner`, that come with the package, by name."""
    folders = sorted(SHIPPED.glob(f"{kind}*"))
    return {folder.name.partition("-")[2] or "default": folder for folder in folders}


def find_checkpoint(kind: str, name: str | Path) -> Path:
    """The folder of a checkpoint given by its shipped name or its path."""
    shipped = shipped_checkpoints(kind)
    folder = shipped.get(str(name), Path(name).expanduser())
    if not (folder / CONFIG).is_file():
        raise ModelError(
            f"there is no {kind} checkpoint at {name}: give a folder written by "
            f"`stepgraph train {kind}`, or one of: {', '.join(shipped)}"
        )
    return folder


def read_config(folder: Path, kind: str) -> dict[str, Any]:
    """The model's own settings, once the kind and the format version have been checked."""
    config = _stored_config(folder, kind)
    config.pop(_FINGERPRINTS, None)
    return config


def bases_of(config: Mapping[str, Any]) -> list[str]:
    """The ids or folders of the base models that a config names."""
    settings = config.get("architecture", config)
    return [settings["base"]] if "base" in settings else list(settings.get("bases", {}).values())


def check_bases(folder: Path, kind: str) -> None:
    """Raise ModelError if a base model's weights are not those that the checkpoint was trained on.

    A checkpoint that records no fingerprints passes.
    """
    config = _stored_config(folder, kind)
    for name, recorded in zip(bases_of(config), config.get(_FINGERPRINTS, ()), strict=False):
        if fingerprint(base := model_folder(name)) != recorded:
            raise ModelError(
                f"{folder} was trained on other weights of {name} than those in {base}; restore those, "
                f"or train again. To use it regardless, delete {_FINGERPRINTS} from its {CONFIG}"
            )


def _stored_config(folder: Path, kind: str) -> dict[str, Any]:
    path = folder / CONFIG
    try:
        config = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"{path} cannot be read: {error}") from error
    if not isinstance(config, dict) or config.pop("kind", None) != kind:
        raise ModelError(f"{folder} is not a stepgraph {kind} checkpoint")
    if (version := config.pop("format_version", None)) != FORMAT_VERSION:
        raise ModelError(f"{path} has format version {version}; this release reads version {FORMAT_VERSION}")
    return config


def read_checkpoint(folder: Path, kind: str) -> tuple[dict[str, Any], dict[str, Tensor]]:
    """The config, and the weights in single precision, once they are known to fit their base."""
    from safetensors.torch import load_file

    config = read_config(folder, kind)
    check_weights(folder)
    check_bases(folder, kind)
    tensors = load_file(folder / WEIGHTS)
    return config, {name: t.float() if t.is_floating_point() else t for name, t in tensors.items()}


def check_unused(folder: Path) -> None:
    """Raise InputError if writing a checkpoint into the folder would replace a file."""
    if any((folder / name).exists() for name in (CONFIG, WEIGHTS, CARD)):
        raise InputError(f"{folder} holds files that the checkpoint would replace; choose another folder")


def write_checkpoint(
    folder: Path, kind: str, config: Mapping[str, Any], tensors: Mapping[str, Tensor], card: str
) -> None:
    """Store the weights in half precision, and the bases' fingerprints. A kill leaves no file torn."""
    from safetensors.torch import save

    stored = {"format_version": FORMAT_VERSION, "kind": kind, **config}
    bases = [local_folder(name) for name in bases_of(config)]
    if bases and all(bases):
        stored[_FINGERPRINTS] = [fingerprint(base) for base in bases if base]
    halved = {name: t.half() if t.is_floating_point() else t for name, t in tensors.items()}
    files = {
        WEIGHTS: save({name: t.detach().cpu().contiguous().clone() for name, t in halved.items()}),
        CARD: card.encode(),
        CONFIG: (json.dumps(stored, indent=2) + "\n").encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        with replacing(folder / name) as partial:
            partial.write_bytes(content)
