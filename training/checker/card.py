"""The README of a fitted checker."""

from collections.abc import Mapping

from stepgraph.evaluation.checker.samples import Outcome
from stepgraph.evaluation.checker.scores import Score


def card(start: str, scores: Mapping[str, Score]) -> str:
    """From where the fit started, and its held-out scores. It names none of the recordings."""
    rows = [
        f"| {outcome} | {one.pairs} | {one.confirmed} | {one.contradicted} | {one.unsure} |"
        for outcome in Outcome
        if (one := scores.get(outcome))
    ]
    return "\n".join(
        [
            "# A stepgraph checker\n",
            f"Fitted by `stepgraph train checker`, from `{start}`.",
            "Each pair was judged by a fit that left it out.\n",
            "| The step | Pairs | Confirmed | Contradicted | Unsure |",
            "| --- | --- | --- | --- | --- |",
            *rows,
            "",
        ]
    )
