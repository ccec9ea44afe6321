"""Requests in the order in which they are to be done, where "first" or "last" changes it."""

from __future__ import annotations

from collections.abc import Sequence

from stepgraph.language.goals.requests import Intent, Request

_LEADING_UP = (Intent.GO, Intent.TAKE, Intent.FIND)


def in_order(requests: Sequence[Request]) -> list[Request]:
    """ "Shut the door, but turn off the lamp first" starts with the lamp."""
    ordered = list(requests)
    deeds = [request for request in requests if request.is_deed]
    for n, request in enumerate(deeds):
        clause, later = request.clause, deeds[n + 1 :]
        if "last" in clause.manner and later and not any(map(_points_back, later)):
            ordered.append(ordered.pop(ordered.index(request)))
        if n and clause.connective == "while" and clause.verb in ("hold", "carry"):
            ordered.insert(ordered.index(deeds[n - 1]), ordered.pop(ordered.index(request)))
        afterthought = clause.connective == "but" or not later
        if not (n and afterthought and "first" in clause.manner) or deeds[n - 1] not in ordered:
            continue
        before = deeds[n - 1]
        opens = ("open", "true") in request.states
        if before.intent in _LEADING_UP or (opens and _points_back(request)):
            continue  # the search opens what is in the way
        ordered.remove(request)
        named = _points_back(request) and all(phrase.is_pronoun for phrase in clause.objects)
        ordered.insert(
            ordered.index(before), request.with_objects(before.clause.objects) if named else request
        )
    return ordered


def _points_back(request: Request) -> bool:
    return any(phrase.head in ("it", "them", "there") for phrase in request.clause.walk())
