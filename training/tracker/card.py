"""The README that goes with a trained tracker."""

from collections.abc import Sequence
from pathlib import Path

import yaml

from stepgraph.models.tracker.config import TrackerConfig
from stepgraph.training.schedule import Progress
from stepgraph.training.tracker.recipe import Recipe
from stepgraph.training.tracker.sources import Source


def write_card(
    recipe: Recipe,
    config: TrackerConfig,
    data: Sequence[str],
    sources: Sequence[Source],
    knowledge: Path | None,
    progress: Progress,
) -> str:
    """The card's Markdown, for a run that has come as far as `progress`."""
    kinds = ", ".join(f"{s.name} ({len(s.grids):,} tasks)" if s.grids else s.name for s in sources)
    score = "not measured" if progress.best_score is None else f"{progress.best_score:.3f}"
    return f"""# A stepgraph tracker

| | |
| --- | --- |
| Base model | `{config.base}` |
| Started from | `{Path(recipe.start).name}` |
| Data | {", ".join(f"`{name}`" for name in data)}: {kinds} |
| Knowledge | {f"`{knowledge.name}`" if knowledge else "none"} |
| Licence | The terms of the base model, of the start and of the data all apply |
| Samples seen | {progress.samples:,} steps of text, in {progress.step:,} batches |
| Dev score | {score}: the share of changes that are right, given the true scene before each step |

## Recipe

```yaml
{yaml.safe_dump(recipe.model_dump(exclude_defaults=True, exclude={"start"}), sort_keys=False)}```
"""
