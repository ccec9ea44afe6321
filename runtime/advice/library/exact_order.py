"""`library_only`: each report must be a step that is due. Words decide, and embeddings do not."""

import math

from stepgraph.language.comparison import difference, overlap
from stepgraph.language.gists import gist
from stepgraph.language.topics import is_reordered
from stepgraph.runtime.advice.library.matching import fits_of
from stepgraph.runtime.advice.library.place import Place, due
from stepgraph.runtime.advice.library.route import Route
from stepgraph.task.procedures import Procedure

_ODDS = 10.0


def exact_odds(report: str, steps: tuple[str, ...]) -> list[float]:
    """For each step, the odds that the report is it in other words. Only the closest in words can be."""
    said = gist(report)
    fitting = {step for step in steps if not (difference(report, step) or is_reordered(said, gist(step)))}
    shares = [overlap(said.words, gist(step).words) if step in fitting else -math.inf for step in steps]
    return [_ODDS + share if share == max(shares) else -math.inf for share in shares]


def deviation(procedure: Procedure, route: Route, place: Place, report: str) -> str:
    """Why a report does not keep to the procedure at that place."""
    others = [route.steps[at] for at in fits_of(route, report, exact_odds).steps]
    station = next((route.steps[owed.at] for owed in due(route, place)), route.at(place.at))
    if station is None:
        problem = f'"{report}" came after the last step of {procedure.name}'
    elif text := getattr(station, "text", ""):
        other = next((f"is step {step.number}" for step in others if step.text != text), "")
        reason = other or difference(report, text) or "does not fit it"
        problem = f'step {station.number} of {procedure.name} is "{text}", but "{report}" {reason}'
    else:
        problem = f'"{report}" is not what step {station.number} of {procedure.name} leads to'
    return f"{problem}; take it back with `undo:`"
