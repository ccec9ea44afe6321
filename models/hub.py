"""Base models: from a folder, from a prepared robot's folder, from the cache, or else from the hub."""

import filecmp
import logging
import os
import shutil
import sys
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError
from huggingface_hub.utils import are_progress_bars_disabled, enable_progress_bars, validate_repo_id

from stepgraph.models.model_files import check_model, damage_to
from stepgraph.task.errors import InputError, ModelError
from stepgraph.task.files.outputs import replacing

MODELS_VARIABLE = "STEPGRAPH_MODELS"
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]

log = logging.getLogger(__name__)


def model_folder(name: str | Path) -> Path:
    """The folder of a model given by hub id or path. The network is used only if it is not on disk."""
    folder = local_folder(name) or download(str(name))
    check_model(folder)
    if sys.modules.get("transformers"):
        _hide_loading_bars()
    return folder


def _hide_loading_bars() -> None:
    """transformers has one switch for its bar on every load and for the hub's bars, which we want."""
    from transformers.utils.logging import disable_progress_bar

    shown = not are_progress_bars_disabled()
    disable_progress_bar()
    if shown:
        enable_progress_bars()


def local_folder(name: str | Path) -> Path | None:
    """Where the model is on this machine, or None if it has to be downloaded."""
    path = Path(name).expanduser()
    if path.is_dir():
        return path
    if path.is_absolute() or str(name).startswith(".") or len(path.parts) > 2:
        raise ModelError(f"the model folder {path} does not exist")
    if prepared := os.environ.get(MODELS_VARIABLE):
        folder = Path(prepared).expanduser() / name
        if not folder.is_dir():
            raise ModelError(
                f"{name} is not in {prepared}, which {MODELS_VARIABLE} names; "
                f"fetch it with `stepgraph download {prepared} --model {name}`"
            )
        return folder
    return _cached(str(name))


def _cached(name: str) -> Path | None:
    try:
        cached = Path(snapshot_download(name, allow_patterns=_FILES, local_files_only=True))
    except LocalEntryNotFoundError:
        return None
    except ValueError as error:
        raise ModelError(f"{name!r} is neither a folder nor a hub model id") from error
    # An interrupted download leaves only some files, and other programs fetch only those that they need.
    return cached if _is_whole(cached) else None


def _is_whole(folder: Path) -> bool:
    try:
        check_model(folder)
    except ModelError:
        return False
    return True


def download(name: str) -> Path:
    """Fetch what the hub's cache lacks of a model, with progress bars, and return its folder there."""
    log.info("downloading %s; this happens once", name)
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # the hub client raises its own errors and its HTTP library's
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"the model {name} is not whole on this machine, and could not be downloaded ({cause}); "
            "check its name, or prepare an offline machine with `stepgraph download`"
        ) from error


def prepare(name: str, folder: Path) -> Path:
    """Put a whole copy of a hub model under `folder`, where `STEPGRAPH_MODELS` finds it; return its folder.

    Other files there stay. One that is in the way of the model's own is an InputError.
    """
    try:
        validate_repo_id(name)
    except ValueError as error:
        raise ModelError(
            f"{name!r} is not a hub model id; copy a model folder to the robot as it is"
        ) from error
    target = folder / name
    if _is_whole(target):
        return target
    source = _cached(name) or download(name)
    check_model(source)
    copies = {file: target / file.relative_to(source) for file in source.rglob("*") if file.is_file()}
    for file, copy in copies.items():
        broken = copy.suffix == ".safetensors" and damage_to(copy)
        if copy.exists() and not broken and not filecmp.cmp(file, copy, shallow=False):
            raise InputError(f"{copy} is not the file that {name} has; move it away or choose another folder")
    # Weights go last, so that a copy that is interrupted is not taken for whole.
    for file in sorted(copies, key=lambda file: file.suffix == ".safetensors"):
        copies[file].parent.mkdir(parents=True, exist_ok=True)
        with replacing(copies[file]) as partial:
            shutil.copyfile(file, partial)
    return target
