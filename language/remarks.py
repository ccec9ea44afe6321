"""What a sentence with no prefix is: an order, a report, the report of a failure, or a fragment."""

from stepgraph.language.clauses import Clause, Stance, Tense
from stepgraph.language.lexicon import lexicon
from stepgraph.language.reader import read
from stepgraph.language.tokens import tokenize
from stepgraph.task.vocabulary import Term

_MISHAPS = frozenset("fail slip jam stall crash".split())
_FAULTS = frozenset("failure error fault timeout unreachable".split())
_SUCCESSES = frozenset("work succeed manage".split())
_REQUESTING = frozenset("please also".split())
_WANTS = frozenset("need want wish".split())


class Remark(Term):
    ORDER = "order"  # put it away; a step may be reported in these words too
    REPORT = "report"  # I put it away
    FAILURE = "failure"  # I couldn't put it away; the grasp failed
    DENIAL = "denial"  # I did not put it away; it does not leak
    WISH = "wish"  # I need a pen; I spilled my tea; I will put it away
    FRAGMENT = "fragment"  # the red one
    OTHER = "other"


def remark_in(text: str) -> Remark:
    """The kind of thing that a text says."""
    clauses = [c for c in read(text) if c.verb and (c.action != "be" or c.objects)]
    words = [token.word for token in tokenize(text) if token.text.isalpha()]
    told = [c for c in clauses if c.tense != Tense.COMMAND and c.action != "be" and c.connective != "because"]
    acts = [clause for clause in told if clause.happens and not _went_wrong(clause)]
    ordered = any(clause.tense == Tense.COMMAND for clause in clauses)
    if len(words) <= 3 and words[-1:] == ["failed"]:  # "grasp failed" reads as an order
        return Remark.FAILURE
    if ordered:
        return Remark.WISH if _REQUESTING.intersection(words[:2]) else Remark.ORDER
    if not acts and (any(map(_went_wrong, told)) or _FAULTS.intersection(words)):
        return Remark.FAILURE
    if not acts and any(clause.stance == Stance.DENIED for clause in told):
        return Remark.DENIAL
    if any(map(_wishes, clauses)):
        return Remark.WISH
    if any(clause.tense == Tense.PAST and not _could_be_a_title(clause) for clause in acts):
        return Remark.REPORT
    return Remark.OTHER if clauses else Remark.FRAGMENT


def _went_wrong(clause: Clause) -> bool:
    if clause.happens:
        return clause.verb in _MISHAPS and not (clause.agent and clause.objects)
    return clause.stance == Stance.ATTEMPTED or (clause.stance == Stance.DENIED and clause.verb in _SUCCESSES)


def _wishes(clause: Clause) -> bool:
    needy = not lexicon().needs.keys().isdisjoint((clause.verb, *clause.states))
    personal = any(phrase and phrase.head == "me" for phrase in (clause.agent, *clause.objects))
    return clause.stance == Stance.INTENDED or clause.verb in _WANTS or (needy and personal)


def _could_be_a_title(clause: Clause) -> bool:
    """ "Baked potatoes" may be a goal."""
    particular = any(p.determiner or p.count or p.quantity or p.codes or p.is_pronoun for p in clause.objects)
    return len(clause.links) == 1 and not (particular or clause.agent or clause.particle)
