"""Which files make up a bag. Light to import: nothing here opens a storage file."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

import yaml

from stepgraph.task.errors import InputError
from stepgraph.task.places import in_natural_order

METADATA = "metadata.yaml"
_METADATA_KEY = "rosbag2_bagfile_information"
_STORAGE_NAME = re.compile(r"\.(mcap|db3|bag)(\.zstd|\.active)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    files: tuple[Path, ...]
    message_count: int | None = None  # as the metadata declares it
    warnings: tuple[str, ...] = ()


def storage_kind(path: Path) -> str:
    """`mcap`, `db3`, `bag`, or "" for a file that is no bag's."""
    match = _STORAGE_NAME.search(path.name)
    return match[1].lower() if match else ""


def bag_name(path: Path) -> str:
    """The last part of a bag's path, without a storage file's suffixes."""
    return _STORAGE_NAME.sub("", path.resolve().name)


def find_bags(path: Path) -> list[Path]:
    """The bags at or under `path`. A rosbag2 folder is one bag, however many files it is split into."""
    if not path.is_dir():
        return [path] if storage_kind(path) else []
    if _is_rosbag2_folder(path):
        return [path]
    children = sorted(
        (child for child in path.iterdir() if not child.name.startswith(".")), key=in_natural_order
    )
    return [bag for child in children for bag in find_bags(child)]


def read_layout(path: Path) -> Layout:
    """The storage files of the bag at `path`, in order. Raises InputError if it is no bag."""
    if not path.exists():
        raise InputError(f"{path}: no such file or folder")
    files = _storage_files(path) if path.is_dir() else [path]
    if not files and (path / METADATA).exists():
        raise InputError(f"{path}: it has {METADATA} but no .mcap or .db3 file")
    if not files or not storage_kind(files[0]):
        raise InputError(f"{path}: not a bag. Give a rosbag2 folder, or an .mcap, .db3 or .bag file")
    if not path.is_dir():
        return Layout((path,))
    try:
        info = yaml.safe_load((path / METADATA).read_bytes())[_METADATA_KEY]
        listed = {Path(name).name.removesuffix(".zstd") for name in info["relative_file_paths"]}
        count = int(info["message_count"])
    except (OSError, yaml.YAMLError, LookupError, TypeError, ValueError):
        return Layout(tuple(files), None, (f"{METADATA} is missing or unreadable, so the end may be lost",))
    missing = sorted(listed - {file.name.removesuffix(".zstd") for file in files})
    return Layout(tuple(files), count, tuple(f"{name} is missing" for name in missing))


def _is_rosbag2_folder(folder: Path) -> bool:
    files = _storage_files(folder)
    if (folder / METADATA).is_file():  # a bag that has lost its files is still one, to be reported
        return bool(files) or _METADATA_KEY.encode() in (folder / METADATA).read_bytes()
    if not files:
        return False
    # With no metadata, NAME_0, NAME_1... are one recording. Other names are separate bags in one folder.
    splits = [re.fullmatch(r"(.*)_(\d+)", bag_name(file)) for file in files]
    numbered = [split for split in splits if split]
    if len(files) == 1 and not any(child.is_dir() for child in folder.iterdir()):
        return bool(numbered) or bag_name(files[0]) == folder.resolve().name
    return (
        len(numbered) == len(files)
        and len({split[1] for split in numbered}) == 1
        and (numbered[0][2] == "0" or numbered[0][1] == folder.resolve().name)
    )


def _storage_files(folder: Path) -> list[Path]:
    files = {
        child
        for child in folder.iterdir()
        if child.is_file() and not child.name.startswith(".") and storage_kind(child) in ("mcap", "db3")
    }
    # `ros2 bag play` leaves an unpacked copy beside each compressed file.
    copies = {file.with_name(f"{file.name}.zstd") for file in files}
    return sorted(files - copies, key=in_natural_order)
