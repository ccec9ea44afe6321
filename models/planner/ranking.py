"""From the search's hypotheses to different actions with probabilities."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz.distance import Indel

from stepgraph.language.comparison import Match, compare
from stepgraph.language.inflection import name_words
from stepgraph.models.planner.config import Calibration, Decoding
from stepgraph.models.planner.query import Query
from stepgraph.task.messages import Candidate
from stepgraph.task.vocabulary import Origin

_REPEAT = 0.7
# "put the pot in the pot", "mark the holes holes"
_STUTTER = re.compile(
    r"\b(?:the|an?|your) (\w+(?: \w+)?) (?:in|on|into|onto|to|from|with|around|over) (?:the|an?|your) \1[.,]"
    r"|\b([a-z]{4,}) \2\b"
)


@dataclass(frozen=True)
class Draft:
    """One hypothesis. `opening` is the log-probability of its first token; `length` counts the end token."""

    text: str
    log_probability: float
    length: int
    opening: float

    @property
    def fluency(self) -> float:
        return self.log_probability / self.length


@dataclass(frozen=True)
class Option:
    """An action in its best wording. `support` is the probability of all its wordings."""

    draft: Draft
    support: float
    doubtful: bool = False  # a done step again, or nonsense

    @property
    def features(self) -> tuple[float, float, float, float]:
        return math.log(max(self.support, 1e-6)), self.draft.fluency, float(self.doubtful), 1.0


def rank(drafts: Sequence[Draft], query: Query, decoding: Decoding) -> list[Option]:
    """The different actions among the drafts, best first, with the doubtful ones last."""
    shares = _shares(drafts)

    def merit(draft: Draft) -> float:
        # Words that drafts with other openings share are the likeliest to be in the true step.
        agreement = sum(overlap(draft.text, other.text) for other in shares if other.opening != draft.opening)
        return (
            draft.fluency
            + decoding.opening_weight * draft.opening
            + decoding.consensus * agreement / len(shares)
            + decoding.length_reward * len(draft.text.split())
        )

    groups: list[list[Draft]] = []
    for draft in sorted(shares, key=merit, reverse=True):
        group = next((group for group in groups if same_action(group[0].text, draft.text)), None)
        if group is None:
            groups.append([draft])
        else:
            group.append(draft)
    options = []
    for group in groups:
        support, text = sum(shares[draft] for draft in group), group[0].text
        # The goal may really be to put a block on a block.
        stutters = bool(_STUTTER.search(text)) and support < decoding.recurrence
        again = repeats(text, query.steps, sure=support >= decoding.recurrence)
        options.append(Option(group[0], support, stutters or again))
    return sorted(options, key=lambda option: option.doubtful)


def candidates(options: Sequence[Option], calibration: Calibration) -> list[Candidate]:
    """Probabilities never rise down the ranking; what they leave of 1 is for steps not proposed."""
    chances = [1.0]
    for option in options:
        logit = sum(w * x for w, x in zip(calibration.candidate, option.features, strict=True))
        chances.append(min(chances[-1], sigmoid(logit)))
    total = max(1.0, sum(chances[1:]))
    return [
        Candidate(text=option.draft.text, probability=chance / total, source=Origin.GENERATED)
        for option, chance in zip(options, chances[1:], strict=True)
    ]


def sigmoid(logit: float) -> float:
    """The probability for a logit of any size."""
    return (1 + math.tanh(logit / 2)) / 2


def _shares(drafts: Sequence[Draft]) -> dict[Draft, float]:
    """Each first token's probability, split between the drafts that open with it.

    A whole sentence's own probability says more about its length than about its action.
    """
    totals: dict[float, float] = {}
    for draft in drafts:
        totals[draft.opening] = totals.get(draft.opening, 0.0) + math.exp(draft.log_probability)
    return {d: math.exp(d.opening + d.log_probability) / totals[d.opening] for d in drafts}


def repeats(text: str, done: Sequence[str], sure: bool) -> bool:
    """A done step may come again if the model is sure of it; at once, only if steps have been doubled."""
    if done and same_action(text, done[-1]):
        return not (sure and any(same_action(one, other) for one, other in pairwise(done)))
    return not sure and any(
        compare(text, step) >= (Match.UNRELATED if overlap(text, step) > _REPEAT else Match.ALIKE)
        for step in done
    )


def same_action(one: str, other: str) -> bool:
    """Whether two steps are one action, though either may say more."""
    return compare(one, other) >= Match.ALIKE


def overlap(one: str, other: str) -> float:
    """The F1 of the longest common run of words in order."""
    return Indel.normalized_similarity(name_words(one), name_words(other))
