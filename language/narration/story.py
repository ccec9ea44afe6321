"""Several steps, read in order."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, Role, Tense
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration.antecedents import with_antecedents
from stepgraph.language.narration.attempts import with_outcomes
from stepgraph.language.narration.happenings import Happening, happening
from stepgraph.language.narration.retelling import is_intransitive, retold
from stepgraph.language.reader import read

_MEMORY = 40  # happenings


def narrate(steps: Sequence[str], names: Collection[str] = ()) -> list[list[Happening]]:
    """What happens in each step, in order. `names` are those of the world's entities."""
    story: list[Happening] = []
    told = []
    for step in steps:
        start = len(story)
        clauses = with_outcomes(list(_completed(read(step, names))), [h.clause for h in story[-_MEMORY:]])
        for clause in (plain for clause in clauses for plain in retold(clause)):
            story.append(with_antecedents(happening(clause), story[-_MEMORY:], names))
        told.append(story[start:])
    return told


def _completed(clauses: Sequence[Clause]) -> Iterator[Clause]:
    """The clauses with the past events that they name in passing, and with the subjects that they share."""
    previous = None
    for clause in clauses:
        if clause.tense == Tense.PAST:  # "when Bob arrived, I..."
            yield from (c for c in clause.conditions if c.connective == "when" and c.tense == Tense.PAST)
        if previous and clause.connective in ("and", "then", "") and not (clause.objects or clause.agent):
            falls = lexicon().action(clause.action).motion == Motion.FALL or clause.verb in ("roll", "break")
            if falls and previous.objects and (is_intransitive(previous) or previous.action == "drop"):
                clause = replace(clause, links=(Link(Role.OBJECT, "", previous.objects), *clause.links))
            elif clause.states and not (clause.verb or clause.links):  # "turned it on and off"
                clause = replace(previous, action="be", states=clause.states)
        yield (previous := clause)
