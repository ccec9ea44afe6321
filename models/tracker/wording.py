"""Two rewrites of a step before the network reads it."""

import re
from collections.abc import Sequence

from stepgraph.models.tracker.identity import QUALITIES, last_handled, parse_name
from stepgraph.models.tracker.words import plain
from stepgraph.task.messages import Entity

_ONE = re.compile(r"\b(?:the (\w+)|(another)) one\b")
_DENIAL = re.compile(
    r"(?:(?:please|and|but|then|now|i|we|you|it|the robot|robot),? ){0,2}"
    r"(?:do not|don'?t|did not|didn'?t|never|must not|mustn'?t|could not|couldn'?t|failed to) "
    r"(?!forget|hesitate)"
)
# A comma before a verb and its object ends a clause; one within a list of things does not.
_CLAUSE_END = re.compile(
    r"[;.] |,? (?=but |and (?:do not|don'?t|never) )"
    r"|, (?=(?:just|instead|then|so|i) |(?!and |or |in |on )\w+ (?:up |down )?(?:it|them|the)\b)"
)


def spelled_out(step: str, known: Sequence[Entity]) -> str:
    """ "The red one" takes its noun from the latest thing that is red, or else from one described alike."""

    def with_noun(match: re.Match[str]) -> str:
        word, names = match[1] or match[2], [plain(entity.name) for entity in reversed(known)]
        fitting = [name for name in names if parse_name(word).words < parse_name(name).words]
        if word in ("other", "another", "same") and known:
            fitting = [plain(last_handled(known).name)]
        elif parse_name(word).words <= QUALITIES:
            fitting += [name for name in names if parse_name(name).words & QUALITIES]
        return match[0].removesuffix("one") + (fitting[0].rpartition(" ")[2] if fitting else "one")

    return _ONE.sub(with_noun, plain(step))


def split_denials(step: str) -> tuple[list[str], str]:
    """The clauses that say what was not done, and the rest of the step."""
    clauses = _CLAUSE_END.split(step)
    denied = [clause for clause in clauses if _DENIAL.match(clause)]
    rest = [clause.removeprefix("but ") for clause in clauses if clause not in denied]
    return denied, ". ".join(rest) if denied else step
