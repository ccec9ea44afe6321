"""Idioms retold as plain clauses: "load the van with crates" is "put crates in the van".

Each idiom takes a clause, and returns the clauses that stand for it, or None if it is not that idiom.
"""

from stepgraph.language.clauses import Clause
from stepgraph.language.narration.idioms import doers, goals, handling, whereabouts

_IDIOMS = (
    doers.named_doer,
    doers.facing,
    doers.going_too,
    doers.running,
    doers.fetching,
    doers.by_whom,
    doers.leaving,
    whereabouts.absence,
    doers.having,
    whereabouts.finding,
    doers.with_person,
    handling.gripping,
    handling.switching,
    handling.measuring,
    handling.serving,
    handling.locking_in,
    handling.loading,
    handling.restoring,
    handling.replacing,
    handling.unloading,
    handling.photographing,
    handling.trading,
    handling.using_up,
    whereabouts.rolling,
    goals.on_top,
    goals.over_there,
    goals.on_a_side,
    goals.lodging,
    goals.propelling,
    goals.sharing_out,
    doers.taken_by_nobody,
)


def retold(clause: Clause) -> list[Clause]:
    """The clause as one or more clauses whose verbs and roles say plainly what moves where."""
    clauses = [clause]
    for idiom in _IDIOMS:
        clauses = [new for old in clauses for new in idiom(old) or [old]]
    return clauses
