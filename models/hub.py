"""Base models: from a folder, from a prepared robot's folder, from the cache, or else from the hub."""

import logging
import os
import shutil
from contextlib import suppress
from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError
from huggingface_hub.utils import are_progress_bars_disabled, enable_progress_bars, validate_repo_id
from safetensors import SafetensorError, safe_open

from stepgraph.task.errors import ModelError

MODELS_VARIABLE = "STEPGRAPH_MODELS"
_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]

log = logging.getLogger(__name__)


def model_folder(name: str | Path) -> Path:
    """The folder of a model given by hub id or path. The network is used only if it is not on disk."""
    folder = local_folder(name) or download(str(name))
    check_weights(folder)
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
    # An interrupted download leaves the small files without the weights.
    return cached if any(cached.glob("*.safetensors")) else None


def download(name: str) -> Path:
    """Fetch a model into the hub's cache, with progress bars."""
    log.info("downloading %s; this happens once", name)
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # the hub client raises its own errors and its HTTP library's
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"the model {name} is not on this machine and could not be downloaded ({cause}); "
            "check its name, or prepare an offline machine with `stepgraph download`"
        ) from error


def prepare(name: str, folder: Path) -> Path:
    """Put a whole copy of a hub model under `folder`, where `STEPGRAPH_MODELS` will find it."""
    try:
        validate_repo_id(name)
    except ValueError as error:
        raise ModelError(
            f"{name!r} is not a hub model id; copy a model folder to the robot as it is"
        ) from error
    target = folder / name
    with suppress(ModelError):
        check_weights(target)
        return target
    source = _cached(name) or download(name)
    check_weights(source)
    partial = target.with_name(f"{target.name}.partial")
    shutil.copytree(source, partial, dirs_exist_ok=True)
    shutil.rmtree(target, ignore_errors=True)
    return partial.rename(target)


def check_weights(folder: Path) -> None:
    """Refuse a folder whose weights are missing or cut short. Only the files' headers are read."""
    files = sorted(folder.glob("*.safetensors"))
    if not files:
        raise ModelError(f"{folder} holds no .safetensors weights; pickled weights are never loaded")
    for file in files:
        try:
            with safe_open(file, framework="numpy"):
                pass
        except (SafetensorError, OSError) as error:
            raise ModelError(
                f"{file} is damaged or cut short ({error}); delete it and fetch it again"
            ) from error
