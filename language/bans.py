"""What a goal forbids, and whether a step does it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from stepgraph.language.clauses import Clause, Link, Role, Stance, Tense
from stepgraph.language.deeds import EMPTYING, PLACING, Deed, any_of, deeds, is_reminder
from stepgraph.language.grammar import EXCEPTIONS
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.reader import read
from stepgraph.language.tokens import tokenize

_SHUNNING = ("far from", "from", "outside")  # after "stay" or "keep"


def is_ban(clause: Clause, goal: Sequence[Clause]) -> bool:
    """Whether a clause of a goal only says what not to do, or what to leave as it is."""
    if clause.stance == Stance.DENIED:
        wished = clause.tense == Tense.COMMAND or clause.ensured or clause.action == "want"
        return wished and not is_reminder(clause)
    named = [phrase for other in goal if other != clause for phrase in other.walk()]
    fresh = not any(phrase.is_pronoun or any_of(phrase, named) for phrase in clause.objects)
    told = clause.tense == Tense.COMMAND or clause.stance == Stance.INTENDED or clause.ensured
    leaves = clause.verb == "leave" and clause.action != "exit" and told  # "he left it on" forbids nothing
    leaves &= bool(clause.states or clause.manner or (named and fresh) or not clause.links[1:])
    return leaves or clause.action in ("avoid", "keep", "stay")


def doubtfully_banned(goal: str) -> str:
    """The clause that a "don't" before it may or may not reach ("don't open it and take the milk"), or ""."""
    for denial, clause in pairwise(read(goal)):
        runs_on = goal[denial.end : clause.end].split()[:1] == ["and"]
        if runs_on and denial.stance == Stance.DENIED and is_ban(denial, ()) and clause.happens:
            return clause.text
    return ""


def without_bans(goal: str) -> str:
    """The goal without its exceptions and the clauses that forbid, whose things would tempt the planner."""
    for spared in (phrase.excepted for c in read(goal) for phrase in c.walk() if phrase.excepted):
        before = [token for token in tokenize(goal) if token.end <= spared[0].start]
        openings = (n for n in range(len(before)) if " ".join(t.word for t in before[n:]) in EXCEPTIONS)
        if (first := next(openings, None)) is not None:
            end = max(inner.end for inner in spared[-1].walk())
            return without_bans(goal[: before[first].start].rstrip(", (") + goal[end:].lstrip(",)"))
    clauses = sorted(read(goal), key=lambda clause: clause.start)
    kept = [(number, clause) for number, clause in enumerate(clauses) if not is_ban(clause, clauses)]
    if len(kept) == len(clauses):
        return goal
    starts = [
        clauses[number - 1].end if index else clause.start for index, (number, clause) in enumerate(kept)
    ]
    return "".join(goal[start : clause.end] for start, (_, clause) in zip(starts, kept, strict=True))


def broken_ban(goal: str, done: Sequence[str], step: str) -> str:
    """The words of the goal that forbid a step, or "". `done` are the steps so far."""
    bans = list(_bans(goal, done))
    if not bans:
        return ""
    doing = [deed for deed in deeds([*done, step])[len(deeds(done)) :] if deed.clause.happens]
    wanted = [p for c in read(goal) if not is_ban(c, read(goal)) for p in c.phrases()]
    for ban, deed in ((ban, deed) for ban in bans for deed in doing):
        if ban.thing and "other" in ban.thing.modifiers and any_of(deed.thing, wanted):
            continue  # "anything else"
        if _breaks(deed, ban):
            return ban.clause.text
    return ""


def _bans(goal: str, done: Sequence[str]) -> Iterator[Deed]:
    clauses = read(goal)
    for deed in deeds([goal]):
        clause = deed.clause
        waited = (*clause.conditions, *(c for c in clauses if c.connective == "before"))
        waited = tuple(c for c in waited if c.connective != "if" and c.sentence == clause.sentence)
        lifted = waited and any(
            lexicon().covers(c.action, d.clause.action) for c in waited for d in deeds(done)
        )
        if is_ban(clause, clauses) and not lifted:
            yield deed
        elif clause.conditions and clause.happens and deed.state and len(clauses) == 1:  # nor its opposite
            yield replace(deed, clause=replace(clause, verb="keep", links=()))
        if clause.verb in EMPTYING and clause.happens and deed.thing:  # nothing goes back there
            there = Link(Role.DESTINATION, "on", (deed.thing,))
            yield Deed(Clause(clause.text, action="put", stance=Stance.DENIED), None, there)
        spared = [
            p for link in clause.links if link.negated and link.role == Role.OBJECT for p in link.phrases
        ]
        for thing in (*(deed.thing.excepted if deed.thing else ()), *spared):
            yield Deed(Clause(f"not {thing.text}", action="handle", stance=Stance.DENIED), thing)
        links = (*clause.links, *(link for phrase in clause.walk() for link in phrase.links))
        for thing in (phrase for link in links if link.preposition == "without" for phrase in link.phrases):
            yield Deed(Clause(f"without {thing.text}", action="use", stance=Stance.DENIED), thing)
        for link in (link for link in clause.links if link.negated and link.role == Role.DESTINATION):
            said = f"not {link.preposition} {link.phrases[0].text}"
            yield Deed(replace(clause, text=said, stance=Stance.DENIED), deed.thing, link)


def _breaks(deed: Deed, ban: Deed) -> bool:
    action, denied = ban.clause.action, ban.clause.stance == Stance.DENIED
    on_thing = ban.thing is None or any_of(ban.thing, [deed.thing])
    moves = deed.motion in (Motion.TAKE, *PLACING)
    shunned = [p for link in ban.clause.links if link.preposition in _SHUNNING for p in link.phrases]
    if action == "avoid" or ban.motion == Motion.GO or (shunned and not denied and not ban.thing):
        return any(any_of(place, deed.clause.walk()) for place in (*shunned, *ban.clause.phrases()))
    if not denied:  # what is to be left as it is
        if shunned:
            return on_thing and any(any_of(place, deed.places) for place in shunned)
        if ban.state:
            return (
                on_thing
                and deed.state is not None
                and deed.state[0] == ban.state[0]
                and deed.state != ban.state
            )
        return bool(ban.thing) and on_thing and deed.motion != Motion.GO
    if ban.thing and action in ("touch", "use", "handle"):
        involved = [deed.thing, *deed.clause.phrases(Role.DESTINATION, Role.INSTRUMENT)]
        involved += [*deed.clause.walk()] * (action == "use")
        return deed.clause.verb == ban.thing.head or (
            deed.motion != Motion.GO and any_of(ban.thing, involved)
        )
    if ban.target and ban.motion in PLACING:
        return on_thing and deed.motion in PLACING and any(any_of(p, deed.places) for p in ban.target.phrases)
    same = lexicon().covers(action, deed.clause.action) or (ban.state is not None and ban.state == deed.state)
    return on_thing and (
        same or (moves and bool(ban.thing) and action in ("take", "move", "remove", "bring"))
    )
