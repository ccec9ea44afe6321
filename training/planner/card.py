"""The card that goes with a trained planner."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import yaml

from stepgraph.models.planner.config import PlannerConfig
from stepgraph.task.procedures import Procedure
from stepgraph.training.planner.recipe import Recipe
from stepgraph.training.schedule import Progress

_FILES_NAMED = 10


def card(recipe: Recipe, config: PlannerConfig, procedures: Sequence[Procedure], progress: Progress) -> str:
    """The card as Markdown: base, data, licence, progress and recipe."""
    files = Counter("/".join(Path(p.origin.rsplit(":", 1)[0].split(", ")[0]).parts[-2:]) for p in procedures)
    data = [f"`{name}` ({count:,})" for name, count in files.most_common(_FILES_NAMED)]
    if len(files) > _FILES_NAMED:
        data.append(f"{len(files) - _FILES_NAMED:,} more files")
    start = Path(recipe.start).name
    settings = yaml.safe_dump({**recipe.model_dump(mode="json"), "start": start}, sort_keys=False)
    return f"""# A stepgraph planner

| | |
| --- | --- |
| Base model | `{config.architecture.base}` |
| Started from | `{start}` |
| Data | {len(procedures):,} procedures: {", ".join(data)} |
| Licence | {config.licence or "That of the start and of the data"} |
| Samples seen | {progress.samples:,}, in {progress.step:,} steps |
| Dev loss (all but the contrastive) | {-progress.scores[-1][1]:.4f} |

## Recipe

```yaml
{settings}```
"""
