"""The report as one page that needs no network."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from stepgraph.evaluation.replay.judging import Judged
from stepgraph.evaluation.replay.report.branches import branches
from stepgraph.evaluation.replay.score_lines import outcome_lines, score_lines
from stepgraph.task.vocabulary import Kind

_ENTITIES_DRAWN = 16


def render_page(summary: dict[str, Any], judged: Sequence[Judged]) -> str:
    """The HTML: the summary's scores, then a card for each event."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.filters["percent"] = "{:.0%}".format
    environment.filters["branches"] = lambda scene: branches(scene, _ENTITIES_DRAWN)
    page = environment.get_template("page.html")
    # A call's one card tells how it ended.
    cards = [item for item in judged if item.attempt or item.row.event.kind not in (Kind.CALL, Kind.REFRESH)]
    return page.render(
        summary=summary, lines=score_lines(summary), outcomes=outcome_lines(summary), judged=cards
    )
