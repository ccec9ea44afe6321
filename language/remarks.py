"""What a sentence with no prefix is: an order, a report, the report of a failure, or a fragment."""

from stepgraph.language.clauses import Clause, Stance, Tense
from stepgraph.language.lexicon import lexicon
from stepgraph.language.reader import read
from stepgraph.task.vocabulary import Term

_MISHAPS = frozenset("fail slip jam stall crash".split())
_FAULTS = frozenset("failure failed error fault timeout stuck jammed unreachable".split())


class Remark(Term):
    ORDER = "order"  # put it away; a step may be reported in these words too
    REPORT = "report"  # I put it away
    FAILURE = "failure"  # I couldn't put it away; the grasp failed
    WISH = "wish"  # I need a pen; I spilled my tea; I will put it away
    FRAGMENT = "fragment"  # the red one
    OTHER = "other"


def remark_in(text: str) -> Remark:
    """The kind of thing that a text says."""
    clauses = [clause for clause in read(text) if clause.verb]
    failed = [clause for clause in clauses if _went_wrong(clause)]
    acts = [
        c for c in clauses if c.happens and c.action != "be" and c not in failed and c.connective != "because"
    ]
    if not acts and (failed or _FAULTS.intersection(text.casefold().strip(".!").split())):
        return Remark.FAILURE
    if not clauses:
        return Remark.FRAGMENT
    if any(clause.tense == Tense.COMMAND for clause in clauses):
        return Remark.ORDER
    if any(c.stance == Stance.INTENDED or c.verb in lexicon().needs for c in clauses):
        return Remark.WISH
    return Remark.REPORT if any(clause.tense == Tense.PAST for clause in acts) else Remark.OTHER


def _went_wrong(clause: Clause) -> bool:
    undone = clause.stance in (Stance.ATTEMPTED, Stance.DENIED) and clause.action != "be"
    return clause.tense != Tense.COMMAND and (undone or (clause.happens and clause.verb in _MISHAPS))
