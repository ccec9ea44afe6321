"""Steps of several actions, and reports of only some of them."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache

from stepgraph.language.clauses import Clause, Tense
from stepgraph.language.comparison import same_action
from stepgraph.language.deeds import PLACING, deeds
from stepgraph.language.directions.reports import by_object
from stepgraph.language.gists import gist, marks
from stepgraph.language.lexicon import Motion
from stepgraph.language.reader import read
from stepgraph.language.topics import is_a_way

_MOST = 12
_DOORS = ("open", "close")


@lru_cache(maxsize=4096)
def actions_in(step: str, loosely: bool) -> tuple[str, ...]:
    """The words for each thing that a step has done outright. Getting there is none.

    Whoever tells a job `loosely` leaves out the doors, and the putting in and taking out, around a deed.
    """
    clauses = [c for c in _deeds(step) if c.tense == Tense.COMMAND and not c.conditions]
    if any(clause.connective == "or" for clause in clauses):
        return ()
    clauses = [clause for clause in clauses if clause.connective in ("", "and", "then")]
    if loosely:
        clauses = [clause for clause in clauses if not _is_around(clause, clauses)]
    parts = [part for clause in clauses for part in by_object(clause, step) if read(part)[0].verb]
    return tuple(parts) if len(parts) <= _MOST else ()


def left_out(
    report: str, actions: Sequence[str], undone: Collection[str], nearest: Callable[[str], str]
) -> tuple[str, ...]:
    """Those of a step's `actions` that are left after a report. `undone` were left before, if it was begun.

    For words with none of their verbs, `nearest` gives the action meant, or the step if they sum it up.
    """
    due, reported = {action: read(action)[0] for action in actions}, set[str]()
    places = any(clause.motion == Motion.PUT for clause in due.values())
    if places and is_a_way(gist(report)) and not _deeds(report):  # it has only got there
        return tuple(undone or actions)
    for clause in _deeds(report) if len(actions) > 1 else ():
        fitting = {action: gist(action).words for action in actions if _is_report_of(clause, due[action])}
        if not fitting and (meant := nearest(clause.text)) not in actions:
            return ()
        fitting = fitting or {meant: frozenset()}
        telling = frozenset().union(*map(marks, clause.phrases())) - frozenset.intersection(*fitting.values())
        reported.update([action for action, words in fitting.items() if words & telling] or fitting)
    # What has been put somewhere was picked up, and what it went into or came out of was opened.
    for number, action in enumerate(actions):
        later = {due[other].motion for other in actions[number + 1 :] if other in reported}
        taken, opened = due[action].motion == Motion.TAKE, due[action].action == "open"
        if ((taken or opened) and later.intersection(PLACING)) or (opened and Motion.TAKE in later):
            reported.add(action)
    return tuple(action for action in undone or actions if reported and action not in reported)


def _deeds(text: str) -> list[Clause]:
    clauses = dict.fromkeys(deed.clause for deed in deeds([text]))  # these know "hang a left" for a way
    acts = (c for c in clauses if c.happens and c.action not in ("", "be", "go", "face"))
    return [clause for clause in acts if not is_a_way(gist(clause.text))]


def _is_around(clause: Clause, clauses: Sequence[Clause]) -> bool:
    motions = [other.motion for other in clauses if other.action not in _DOORS]
    if clause.action in _DOORS:
        return bool(motions) and not any(
            phrase.codes or phrase.is_a("valve", "tap") for phrase in clause.objects
        )
    in_and_out = {Motion.PUT, Motion.NONE} & {*motions[:-1]} and motions[-1] == Motion.TAKE
    return bool(in_and_out) and clause.motion in (Motion.PUT, Motion.TAKE)


def _is_report_of(told: Clause, due: Clause) -> bool:
    alike = told.motion == due.motion != Motion.NONE or {told.motion, due.motion} <= {*PLACING}
    return alike or told.verb == due.verb or same_action(told.action, due.action)
