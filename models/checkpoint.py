"""Our checkpoints: a folder with a versioned config, the weights that differ from the base, and a card."""

from __future__ import annotations

import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from stepgraph.models.hub import check_weights
from stepgraph.task.errors import ModelError

if TYPE_CHECKING:
    from torch import Tensor

FORMAT_VERSION = 1
SHIPPED = Path(__file__).parent / "weights"
CONFIG, WEIGHTS, CARD = "config.json", "weights.safetensors", "README.md"


def shipped_checkpoints(kind: str) -> dict[str, Path]:
    """The checkpoints of one kind (`planner` or `tracker`) that come with the package, by name."""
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
    """The config, and the weights in single precision."""
    from safetensors.torch import load_file

    config = read_config(folder, kind)
    check_weights(folder)
    tensors = load_file(folder / WEIGHTS)
    return config, {name: t.float() if t.is_floating_point() else t for name, t in tensors.items()}


def write_checkpoint(
    folder: Path, kind: str, config: Mapping[str, Any], tensors: Mapping[str, Tensor], card: str
) -> None:
    """Store the weights in half precision. Each file is replaced whole, so a kill leaves none torn."""
    from safetensors.torch import save

    halved = {name: t.half() if t.is_floating_point() else t for name, t in tensors.items()}
    files = {
        WEIGHTS: save({name: t.detach().cpu().contiguous().clone() for name, t in halved.items()}),
        CARD: card.encode(),
        CONFIG: (
            json.dumps({"format_version": FORMAT_VERSION, "kind": kind, **config}, indent=2) + "\n"
        ).encode(),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        partial = folder / f"{name}.partial"
        partial.write_bytes(content)
        partial.replace(folder / name)
