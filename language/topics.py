"""The words of a goal or step that tell which job or step it is, however loosely it is put."""

import re
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from itertools import product

from stepgraph.language.clauses import Role
from stepgraph.language.comparison import SHORTFALLS, Match, compare, difference, missing, same_action
from stepgraph.language.gists import Gist, gist, senses
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import Lexicon, Motion, State, lexicon
from stepgraph.language.quantities import TIME_UNITS, Figure

Distance = Callable[[str, Collection[str]], float]  # from a word to the nearest of some others, 0 to 1
# Two people who describe one job choose these freely.
_INCIDENTAL = listed(
    "turn, hold, face, stand, sit, step, find, reach, stop, open, close, start, use, continue, leave,"
    "keep, veer, cross, look, around, forward, ahead, straight, front, side, end, edge, corner, room, wall,"
    "door, floor, area, way, direction, other, next, near, few, bit, slightly, away, piece, hand, back,"
    "again, under, above, behind"
)
_MOTIONS = (Motion.GO, Motion.TAKE, Motion.PUT, Motion.MOVE)
_PUTTING = (Motion.MOVE, Motion.POUR, Motion.DISCARD)
_ANY_JOB = listed("make, run, use, do, perform, prepare, set up, build, assemble")
_BEARINGS = listed("rotate, face, check, find, stop, see, move")
_BLUNDERS = SHORTFALLS | listed("break, knock, spill, fall")
_PARTLY = re.compile(r"\b(?:half(?! an?\b)|(?:some|most|part|\d+|two|three|four) of the|by hand)\b")
# The distances from which two words are taken to differ.
_OTHER_KNOWN_ACTION, _OTHER_ACTION, _OTHER_THING, _OTHER_SUBSTANCE, _OTHER_WORD = 0.5, 0.6, 0.52, 0.25, 0.3


@lru_cache(maxsize=8192)
def topics(said: Gist) -> frozenset[str]:
    """The senses of a text, without ways of moving, positions, sizes, materials and colours."""
    words = lexicon()
    return frozenset(
        word
        for word in said.sequence
        if word not in _INCIDENTAL
        and not (word in said.actions and words.action(word).motion in _MOTIONS)
        and (word in said.things or words.quality(word) in ("", "condition"))
        and words.quality(word) != "position"
        and " of" not in word
    )


def is_same_job(goal: str, title: str) -> bool:
    """Whether a goal is a title in other words, strictly. A dilution may be made, run, or just named.

    "Prepare plate 7" is a job that "Prepare a plate" does not describe, but a part number says it all.
    """
    ours, theirs = gist(goal), gist(title)
    if _times(ours) != _times(theirs):
        return False
    coded = any(value.kind == Figure.CODE and len(value.value) > 2 for value in theirs.quantities)
    unsaid = theirs.words - ours.words - set(theirs.actions) if coded and ours.things <= theirs.words else ()
    described = any(map(lexicon().state, (ours.words ^ theirs.words) - {*ours.actions, *theirs.actions}))
    if not coded and (described or heads(ours, Role.OBJECT)[:1] != heads(theirs, Role.OBJECT)[:1]):
        return ours.words - _ANY_JOB == theirs.words - _ANY_JOB and not difference(goal, title, _ANY_JOB)
    return not missing(ours, theirs) and not difference(goal, title, {*_ANY_JOB, *unsaid}, leeway=1)


def _times(said: Gist) -> list[float | None]:
    return [amount.value for clause in said.clauses for amount in clause.quantities if amount.unit == "times"]


def are_kin(one: str, other: str) -> bool:
    """Whether one word may be said for the other: it is a kind of it, or loosely called so."""
    words = lexicon()
    return other in _kin(one, words) or one in _kin(other, words)


@lru_cache(maxsize=16384)
def _kin(word: str, words: Lexicon) -> frozenset[str]:
    return words.alike(word) | words.kinds(word)


def states(*texts: Gist) -> set[State]:
    """The conditions that texts ask for or bring about: hot, clean, open."""
    return set().union(*(_states(said, lexicon()) for said in texts))


@lru_cache(maxsize=8192)
def _states(said: Gist, words: Lexicon) -> frozenset[State]:
    return frozenset(state for word in said.words if (state := words.state(word) or words.action(word).state))


def heads(said: Gist, *roles: Role) -> list[str]:
    """The nouns that have those roles, in order."""
    return [word for clause in said.clauses for p in clause.phrases(*roles) for word in senses(p)[-1:]]


def is_other_step(report: Gist, step: Gist, own_names: Collection[str], distance: Distance) -> bool:
    """Whether a report, however like a step it sounds, tells of a blunder, another action or another thing.

    `own_names` are the task's words for things, which need not be the procedure's.
    """
    dropped = report.actions == ("drop",) and not heads(report, Role.DESTINATION, Role.PLACE)
    if _BLUNDERS & (report.words - step.words) or (dropped and "drop" not in step.words):
        return True
    if _is_only_part(report, step):
        return True
    # A way is described in many words, and so is a step of several actions.
    if any(is_a_way(side) or len(side.actions) > 1 for side in (report, step)):
        return False
    timed = any(value.unit for value in step.quantities) and not missing(step, report) and not report.things
    if _is_other_action(report, step, distance) and not timed:  # "waited 2 min", for "Leave it for 2 min"
        return True
    most = _OTHER_SUBSTANCE if any(value.unit for value in step.quantities) else _OTHER_THING
    for ours, theirs in zip(_namings(report), _namings(step), strict=True):
        swapped = ours and theirs and not (ours & _all_words(step) or theirs & _all_words(report))
        if swapped and ours.isdisjoint(own_names) and min(distance(w, step.sequence) for w in ours) > most:
            return True
    return False


def is_reordered(report: Gist, step: Gist) -> bool:
    """Whether a report gives the values of "Close V2, then close V1" the other way round."""
    ours, theirs = ([value.value for value in side.quantities] for side in (report, step))
    several = len(report.clauses) > 1 and any(clause.connective == "then" for clause in step.clauses)
    inverted = any(clause.connective in ("after", "before") for clause in report.clauses)
    return several and not inverted and ours != theirs and sorted(ours) == sorted(theirs)


def _is_only_part(report: Gist, step: Gist) -> bool:
    """Half of an amount, the start of what takes a time, or one of two things named by their codes."""
    if _PARTLY.search(report.key) and not _PARTLY.search(step.key) and step.quantities:
        return True
    timed = any(value.unit in TIME_UNITS for value in missing(step, report))
    begun = [side.clauses[0].verb in ("start", "begin") for side in (report, step) if side.clauses]
    sides = (report.quantities, missing(step, report))
    coded = all(any(value.kind == Figure.CODE for value in values) for values in sides)
    return (timed and begun == [True, False]) or (coded and len(step.actions) > len(report.actions))


def _all_words(said: Gist) -> frozenset[str]:
    """The senses, and also "carton" of a carton of milk."""
    return said.words.union(lemmas(said.key))


def _namings(said: Gist) -> tuple[set[str], ...]:
    """What is handled, which sort of it ("wash" of the wash buffer), and where it goes."""
    handled = set(heads(said, Role.OBJECT))
    sorts = {word for word, noun in said.traits if noun in handled and word in topics(said)}
    sorts = {word for word in sorts if not lexicon().quality(word)}
    return handled, sorts, set(heads(said, Role.DESTINATION))


def is_a_way(said: Gist) -> bool:
    """Whether a text tells of going, turning or carrying, which people describe in many ways."""
    return any(
        c.motion == Motion.GO
        or c.action == "bring"
        or (c.action == "take" and bool(c.phrases(Role.DESTINATION)))
        or (c.action in _BEARINGS and not topics(said) & set(heads(said, Role.OBJECT)))
        for c in said.clauses
    )


def _is_other_action(report: Gist, step: Gist, distance: Distance) -> bool:
    ours, theirs = ([action for action in side.actions if action != "be"] for side in (report, step))
    if not (ours and theirs) or same_action(ours[0], theirs[0]) or ours[0] in ("do", "finish"):
        return False
    if not {clause.verb for clause in report.clauses}.isdisjoint(clause.verb for clause in step.clauses):
        return False
    actions = [lexicon().action(action) for action in (*ours, *theirs)]
    motions = {Motion.PUT if action.motion in _PUTTING else action.motion for action in actions}
    same_result = actions[0].state and actions[0].state == actions[1].state
    if same_result or (len(motions) == 1 and Motion.NONE not in motions):
        return False
    # "Took a photo" is to photograph, and "do a rinse" to rinse.
    apart = min(
        distance(theirs[0], report.words - step.things), distance(ours[0], step.words - report.things)
    )
    return apart > (_OTHER_KNOWN_ACTION if all(lexicon().sense(a.name) for a in actions) else _OTHER_ACTION)


def is_near_miss(goal: str, title: str, distance: Distance) -> bool:
    """Whether a goal is a title with one thing or the action exchanged: "dry the dishes" for "wash" them."""
    ours, theirs = gist(goal), gist(title)
    new = topics(ours) - topics(theirs) - set(ours.actions)
    gone = topics(theirs) - topics(ours) - set(theirs.actions)
    if len(new) == len(gone) == 1 and not are_kin(min(new), min(gone)):
        return True
    if any(noun in new and word in heads(theirs, Role.OBJECT) for word, noun in ours.traits):  # probe holder
        return True
    if not len(ours.actions) == len(theirs.actions) == 1 or same_action(*ours.actions, *theirs.actions):
        return False
    action, titled = (lexicon().action(side.actions[0]) for side in (ours, theirs))
    shared = action.name in theirs.words or titled.name in ours.words or action.state in states(theirs)
    vague = action.motion in _MOTIONS or action.name in _ANY_JOB or titled.motion in _MOTIONS
    return not (shared or vague) and distance(action.name, [titled.name]) > _OTHER_WORD


def is_one_step(goal: str, title: str, steps: Sequence[str]) -> bool:
    """Whether a goal asks for just one of a procedure's steps, and not for what its title says."""
    other = not any(same_action(*pair) for pair in product(gist(goal).actions, gist(title).actions))
    return other and any(compare(goal, step) == Match.SAME for step in steps)


def differ_in_values(goal: str, title: str, steps: Sequence[str]) -> bool:
    """Whether a goal lacks a code of the title, or gives an amount or code that the procedure nowhere has."""
    ours, theirs = gist(goal), gist(title)
    extra = [value for value in missing(ours, theirs) if value.unit or value.kind == Figure.CODE]
    known = [value for step in steps for value in gist(step).quantities] if extra else []
    unsaid = any(value.kind == Figure.CODE and len(value.value) > 1 for value in missing(theirs, ours))
    unknown = not all(any(map(value.agrees, known)) for value in extra)
    return unsaid or unknown or _times(ours) != _times(theirs)
