"""Where the files that are not code are."""

from pathlib import Path


def share_folder() -> Path:
    """The folder that holds `msg/` and `config/`, in a checkout or an install."""
    package = Path(__file__).resolve().parents[1]
    return package if (package / "package.xml").exists() else package / "share"
