"""A step cut into acts, which the network reads one at a time."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from stepgraph.language.clauses import Clause
from stepgraph.language.lexicon import Motion
from stepgraph.runtime.world.text.mentions import Mention, motion_of


@dataclass
class Act:
    """Clauses in a row that have one doer and move the same things. The robot is no `doer`."""

    doer: Mention | None = None
    happens: bool = True
    clauses: list[Clause] = field(default_factory=list)
    mentions: list[Mention] = field(default_factory=list)

    def said_in(self, clause: Clause) -> list[Mention]:
        """The mentions of one of its clauses."""
        return [mention for mention in self.mentions if mention.clause is clause]


def split_acts(clauses: Sequence[Clause], mentions: Sequence[Mention]) -> list[Act]:
    """The acts of a step, given its clauses and their mentions, in the order in which they happen."""
    acts: list[Act] = []
    for clause in clauses:
        own = [mention for mention in mentions if mention.clause is clause]
        doer = next((mention for mention in own if mention.role is None and not mention.is_robot), None)
        act = Act(doer, clause.happens, [clause], own)
        if acts and _continues(acts[-1], act):
            acts[-1].clauses.append(clause)
            acts[-1].mentions += own
        else:
            acts.append(act)
    return acts


def _continues(act: Act, following: Act) -> bool:
    doers = [own.doer.said.name if own.doer else None for own in (act, following)]
    if act.happens != following.happens or doers[0] != doers[1]:
        return False
    earlier, now = ([m for m in own.mentions if m.is_object and _moves(m.clause)] for own in (act, following))
    if earlier and any(mention.said.count or mention.said.amount for mention in now):
        return False
    nouns = {mention.phrase.head for mention in earlier}
    return not earlier or all(
        (m.phrase.is_pronoun and not m.said.name)
        or m.said.name in {e.said.name for e in earlier}
        or (m.phrase.head in nouns and not m.phrase.modifiers and not m.phrase.codes)
        for m in now
    )


def _moves(clause: Clause) -> bool:
    return motion_of(clause) not in (Motion.NONE, Motion.GO) or clause.verb == "be"
