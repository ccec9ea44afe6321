"""One report that tells of several steps."""

import re
from functools import lru_cache

from stepgraph.language.clauses import Clause
from stepgraph.language.directions import phrases
from stepgraph.language.reader import read

_MOST_PARTS = 12
_SAME_AGAIN = re.compile(
    r"(?i)(?:(?:i|we) )?(?:(?:did )?(?:the )?same|likewise|repeated(?: it| that)?) (?:for|with|on|to) the \w+"
)
_ALL_DONE = re.compile(
    r"(?i)(?:(?:i|we) )?(?:did|finished|completed|done with) the \w+|the \w+ (?:is |are )?(?:done|finished)"
)
_BY_NUMBER = re.compile(
    r"(?:(?:i|we)(?: have|['’]ve)? )?"
    r"(?:(?:did|done|finished|completed)(?: with)? (?P<after>steps? [\d, -]+.*)"
    r"|(?P<before>steps? .+?) (?:(?:is|are) )?(?:done|finished|completed?))",
    re.IGNORECASE,
)


@lru_cache(maxsize=4096)
def parts_of(report: str) -> tuple[str, ...]:
    """Each thing that a report says, in the order in which they happened. A report of one thing has none.

    "Added four screws and two brackets" says two, each with the verb.
    """
    pieces = re.split(r"(?i)[,;:] (?=no |nothing |not )", report)  # "scanned it, no damage"
    parts = [part for piece in pieces for clause in read(piece) for part in by_object(clause, piece)]
    return tuple(parts) if 1 < len(parts) <= _MOST_PARTS else ()


def numbers_reported(report: str) -> list[int]:
    """The steps of "step 2 is done" or "did steps 3 to 5". Any other report names none."""
    said = _BY_NUMBER.fullmatch(phrases.bare(report))
    steps = (said["after"] or said["before"]) if said else ""
    if not re.fullmatch(r"(?i)steps?(?:[-–, ]|\d{1,4}\b|and|to|through)+", steps):
        return []
    numbers = [int(number) for number in re.findall(r"\d+", steps)]
    return list(range(numbers[0], numbers[-1] + 1)) if phrases.RANGE.search(steps) else numbers


def is_the_same_again(report: str) -> bool:
    """Whether a report is only "did the same for the tube"."""
    return bool(_SAME_AGAIN.fullmatch(phrases.bare(report)))


def is_all_done(report: str) -> bool:
    """Whether a report is only "finished the tube", or "the tube is done"."""
    return bool(_ALL_DONE.fullmatch(phrases.bare(report)))


def by_object(clause: Clause, report: str) -> list[str]:
    """A clause of the text, once for each of its objects."""
    objects = clause.objects
    own = report[clause.start : clause.end]
    if len(objects) < 2 or objects[0].start < clause.start:
        return [own]
    ends = [max(inner.end for inner in phrase.walk()) for phrase in objects]
    before, after = report[clause.start : objects[0].start], report[max(ends) : clause.end]
    return [before + report[phrase.start : end] + after for phrase, end in zip(objects, ends, strict=True)]
