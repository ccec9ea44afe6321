"""Samples as the pretrained networks have read them, so that any number of judges can be tried on them."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tqdm import tqdm

from stepgraph.evaluation.checker.samples import Outcome, Sample
from stepgraph.models.checker.alignment import Unseen
from stepgraph.models.checker.boxes import Array
from stepgraph.models.checker.checker import Networks
from stepgraph.models.checker.evidence import LocatedClaim
from stepgraph.task.checks import Check, Claim


@dataclass(frozen=True)
class Reading:
    """A sample with each claim as located, or the check of one that its pictures cannot settle.

    `robot` is the boxes that may hold the robot, and `bystander` the box of a thing that was left alone.
    """

    source: str
    attempt: str
    claims: tuple[Claim, ...]
    outcome: Outcome
    found: tuple[LocatedClaim | Check, ...] = (Check(),)
    robot: Array | None = None
    bystander: Array | None = None

    @property
    def located(self) -> list[LocatedClaim]:
        return [one for one in self.found if isinstance(one, LocatedClaim)]


def read_all(networks: Networks, samples: Iterable[Sample]) -> list[Reading]:
    """Runs the networks on each sample, with a progress bar. A reading takes about 1.5 MB."""
    return [_read(networks, sample) for sample in tqdm(samples, unit=" pairs", mininterval=1, disable=None)]


def _read(networks: Networks, sample: Sample) -> Reading:
    reading = Reading(sample.source, sample.attempt, sample.claims, sample.outcome)
    if not sample.claims:
        return reading
    try:
        comparison = networks.compare(sample.before, sample.after)
    except Unseen as reason:
        return replace(reading, found=(reason.check(),))
    reading = replace(reading, found=tuple(map(comparison.locate, sample.claims)))
    named = [found.boxes[0] for one in reading.located for found in (one.things, one.targets) if found]
    if not named:
        return reading
    return replace(reading, robot=comparison.locator.robot(), bystander=comparison.locator.bystander(*named))
