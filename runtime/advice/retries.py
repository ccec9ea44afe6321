"""A step that keeps failing makes way for the alternatives."""

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.words import stems
from stepgraph.runtime.advice.proposals.english import SWITCHES
from stepgraph.runtime.advice.proposals.sentences import read_sentence
from stepgraph.task.messages import Candidate

_FILLER = frozenset(stems("a an the to of from off on onto in into at up it its . , ; : ! ( )"))


def demote_failed(
    candidates: Sequence[Candidate], failed: Sequence[Candidate], max_retries: int
) -> list[Candidate]:
    """The candidates in their order, except that those that failed `max_retries` times come last."""
    kept, dropped = [], []
    for candidate in candidates:
        failures = sum(same_step(candidate, attempt) for attempt in failed)
        if failures < max_retries:
            kept.append(candidate)
        else:
            dropped.append(replace(candidate, conflict=f"failed {failures} time{'s' * (failures > 1)}"))
    return kept + dropped


def same_step(candidate: Candidate, attempt: Candidate) -> bool:
    if candidate.skill and attempt.skill:
        tried = {argument.name: argument for argument in attempt.arguments}
        pairs = [
            (argument, tried[argument.name]) for argument in candidate.arguments if argument.name in tried
        ]
        return candidate.skill == attempt.skill and all(
            a.entity_id == b.entity_id if a.entity_id and b.entity_id else a.value == b.value
            for a, b in pairs
        )
    # One may say more than the other: where the thing was, or why the attempt failed.
    said = _words(candidate.text), _words(attempt.text)
    if _switch(candidate.text) != _switch(attempt.text):
        return False
    shorter, longer = sorted(said, key=len)
    return shorter == longer or (len(shorter) > 1 and shorter < longer)


def _words(text: str) -> set[str]:
    return set(stems(text)) - _FILLER


def _switch(text: str) -> frozenset[str]:
    """Turning a thing on and turning it off differ in a word that is otherwise filler."""
    sentence = read_sentence(text)
    return sentence.particles(min(sentence.verbs)) & SWITCHES if sentence.verbs else frozenset()
