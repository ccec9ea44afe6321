"""How an attempt turned out, where the next clause tells: "...but it didn't fit", "...and it worked"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, Stance, Tense
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas, name_words
from stepgraph.language.lexicon import Motion
from stepgraph.language.narration.idioms.rewriting import is_intransitive

_WORKING = listed("work, succeed, manage")
_YIELDING = _WORKING | listed("fit, budge, move, open, start, go, come, reach, miss, turn, close")
_MEANS = listed("use, press, flick, enter, type, swipe")
_SAVING = listed("catch, stop, save")  # "caught it before it fell"
_OTHER_TIMES = listed("usually, normally, always, often, sometimes, typically, tomorrow")
_OBSTACLES = listed("stuck, jammed, locked, heavy, blocked")


def with_outcomes(clauses: Sequence[Clause], earlier: Sequence[Clause]) -> list[Clause]:
    """One step's clauses, each with the stance that the next gives it. `earlier` came before the step."""
    told = list(clauses)
    for number, clause in enumerate(clauses):
        before = [*earlier[-3:], *told[:number]]
        averted = clause.connective == "before" and before and before[-1].verb in _SAVING
        if number and clause.connective == "but" and _tells_failure(clause, told[number - 1]):
            told[number - 1] = replace(told[number - 1], stance=Stance.ATTEMPTED)
        elif (
            clause.verb in (*_WORKING, "do")
            and clause.happens
            and all(p.is_pronoun for p in clause.phrases())
        ):
            tried = [
                old for old in before if old.stance in (Stance.ATTEMPTED, Stance.INTENDED) and old.objects
            ]
            for last in tried[-1:]:
                told[number] = replace(last, stance=Stance.ASSERTED, agent=clause.agent or last.agent)
        elif _nearly_happened(clause):
            told[number] = replace(clause, stance=Stance.ATTEMPTED)
        elif number and _is_achieved(clause, told[number - 1]):
            told[number] = replace(clause, stance=Stance.ASSERTED)
        elif _is_not_now(clause) or clause.verb == "offer" or averted:
            told[number] = replace(clause, stance=Stance.INTENDED)
    return told


def _nearly_happened(clause: Clause) -> bool:
    """The reader takes the "almost" of "Eve almost dropped it" for a part of the subject."""
    following = re.search(r"\b(?:almost|nearly) (\w+)", clause.text, re.IGNORECASE)
    return bool(following and clause.verb in lemmas(following[1]))


def _is_achieved(purpose: Clause, means: Clause) -> bool:
    """ "Used the key to open the door" opened it, though "went to open the door" need not have."""
    done = means.happens and means.tense == Tense.PAST and means.verb in _MEANS and not is_intransitive(means)
    return done and purpose.connective == "to" and purpose.stance == Stance.INTENDED


def _is_not_now(clause: Clause) -> bool:
    """A habit or a plan: "Pete usually keeps it in the garage", "it goes out tomorrow"."""
    other_time = "used to" in clause.text or not _OTHER_TIMES.isdisjoint(name_words(clause.text))
    return other_time and clause.happens and clause.tense != Tense.COMMAND


def _tells_failure(clause: Clause, attempt: Clause) -> bool:
    if not attempt.happens or attempt.verb == "be":
        return False
    words = {*name_words(clause.text)}
    about_it = all(phrase.is_pronoun for phrase in clause.objects)
    refused = clause.stance in (Stance.DENIED, Stance.ATTEMPTED) and clause.verb in _YIELDING and about_it
    letting_go = attempt.motion == Motion.PUT or attempt.action in ("close", "lock")
    stuck = clause.happens and words & _OBSTACLES and (about_it or attempt.action == "open")
    return bool(refused or (stuck and not letting_go) or {"nothing", "happened"} <= words)
