"""What `stepgraph doctor` checks of the checkpoints and their base models."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from stepgraph.cli.checkup import Finding, Health
from stepgraph.models.base_models import base_models, checkpoints
from stepgraph.models.checkpoint import bases_of, check_bases, read_config
from stepgraph.models.hub import local_folder
from stepgraph.models.model_files import check_model, check_weights
from stepgraph.task.errors import ModelError


def models(planner: str, tracker: str, captioner: str, checkers: Sequence[str] = ()) -> Iterator[Finding]:
    """A finding for each checkpoint, shipped or named, and each base model. Nothing is fetched."""
    try:
        ours = checkpoints([planner], [tracker], checkers)
        names = base_models([planner], [tracker], captioner, checkers)
    except ModelError as error:
        yield Finding("checkpoint", Health.ERROR, str(error))
        return
    bases = {name: _base_model(name) for name in names}
    whole = {name for name, finding in bases.items() if finding.status == Health.OK}
    yield from (_checkpoint(folder, kind, whole) for folder, kind in ours.items())
    yield from bases.values()


def _checkpoint(folder: Path, kind: str, whole_bases: set[str]) -> Finding:
    try:
        check_weights(folder)
        if whole_bases.issuperset(bases_of(read_config(folder, kind))):
            check_bases(folder, kind)
    except ModelError as error:
        return Finding(folder.name, Health.ERROR, str(error))
    return Finding(folder.name, Health.OK, str(folder.resolve()))


def _base_model(name: str) -> Finding:
    try:
        if (folder := local_folder(name)) is None:
            fix = "it downloads on first use; for a robot with no network, run `stepgraph download DIR`"
            return Finding(name, Health.WARNING, "not on this machine yet, or only in part", fix)
        check_model(folder)
    except ModelError as error:
        return Finding(name, Health.ERROR, str(error))
    return Finding(name, Health.OK, str(folder))
