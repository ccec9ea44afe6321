"""Reading the text files that users write."""

import gzip
import zlib
from pathlib import Path

from stepgraph.task.errors import InputError


def read_text(path: Path) -> str:
    """The text of a UTF-8 file, gzipped if its name says so, with any BOM and line ends evened out."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            return file.read()
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path} cannot be read: {getattr(error, 'strerror', None) or error}") from error
