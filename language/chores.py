"""What a goal asks to have done to each thing that it names, and how much of that the steps' words show."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from stepgraph.language.bans import is_ban
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.comparison import SHORTFALLS
from stepgraph.language.deeds import EMPTYING, PLACING, SWITCHED, Deed, any_of, deeds
from stepgraph.language.grammar import GENERAL_NOUNS
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.reader import read, read_phrase
from stepgraph.language.tagging import is_place
from stepgraph.language.things import is_surface
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import attribute
from stepgraph.task.vocabulary import Source

_VERBS = {
    ("open", "true"): "open",
    ("open", "false"): "close",
    ("on", "true"): "turn on",
    ("on", "false"): "turn off",
}
_JOINT = ("swap", "mix", "connect", "attach", "arrange", "stack", "tie", "glue")  # not done one by one
_HANDLING = (Motion.TAKE, *PLACING)
_SIGHTING = "(seen)"  # the verb of a deed that stands for how a thing was found


@dataclass(frozen=True)
class Standing:
    """`step` leads towards the first thing that has not been dealt with; it is "" if there is none.

    `is_plain` says that no know-how comes before that step. `is_complete` says that the steps show all
    that the goal asks for. `things` are those that still wait, and `walks` is true of a task that has.
    """

    step: str = ""
    is_plain: bool = False
    is_complete: bool = False
    things: tuple[NounPhrase, ...] = ()
    walks: bool = False

    def is_served_by(self, text: str) -> bool:
        """Whether a step is about a thing that still waits."""
        return any(any_of(phrase, self.things) for clause in read(text) for phrase in clause.walk())

    def is_refined_by(self, text: str) -> bool:
        """Whether a step is the one that is due, but says which kind its thing is: "banana" for "fruit"."""
        return any(
            (one.motion, one.target) == (due.motion, due.target)
            and bool(one.thing and due.thing and _is_kind_of(one.thing, due.thing))
            for one, due in zip(deeds([text]), deeds([self.step]), strict=False)
        )

    def is_misled_by(self, captions: Sequence[str], text: str) -> bool:
        """Whether a step takes what a caption shows, although the goal is about other things."""
        shown = set(name_words(" ".join(captions)))
        taken = [deed.thing for deed in deeds([text]) if deed.motion == Motion.TAKE and deed.thing]
        about_things = bool(self.things) and not any(is_surface(thing.head) for thing in self.things)
        return about_things and any(one.head in shown and not any_of(one, self.things) for one in taken)

    def is_on_the_way(self, text: str) -> bool:
        """Whether a step only goes somewhere, in a task that walks."""
        return self.walks and any(deed.motion == Motion.GO for deed in deeds([text]))


def standing(goal: str, steps: Sequence[str], known: Sequence[Entity] = ()) -> Standing:
    """How a goal stands after those steps. `known` is the world after them."""
    names = Counter(entity.name for entity in known)
    single = [entity for entity in known if names[entity.name] == 1]  # or a step may mean its namesake
    start = [entity for entity in single if entity.source == Source.WORLD]
    seen = [entity for entity in single if entity.source == Source.OBSERVATION]
    clauses = read(goal)
    asked = [d for d in deeds([goal]) if not is_ban(d.clause, clauses) and _is_request(d.clause)]
    chores = [deed for deed in asked if _is_concrete(deed)]
    told = [deed for deed in deeds(steps) if deed.clause.happens and not _falls_short(deed)]
    before, since = (_sightings(entities, chores) for entities in (start, seen))
    done = [*before, *told, *since]
    walks = sum(deed.motion == Motion.GO for deed in told) > sum(c.motion == Motion.GO for c in chores)
    counts = dict(zip(chores, _counts(chores, done, walks), strict=True))
    passed = _passed(chores, counts, _counts(chores, told, walks))
    lying = [entity for entity in known if entity.source in (Source.WORLD, Source.OBSERVATION)]
    left = [
        chore
        for chore in chores
        if (counts[chore] < _needed(chore) and chore not in passed)
        or _has_leftovers(chore, lying, _held(told))
    ]
    if not left:
        read_whole = chores == asked and not any(clause.unread for clause in clauses)
        bounded = all(_is_plain(chore) and not _is_open_ended(chore) for chore in chores)
        return Standing(is_complete=bool(chores and done) and read_whole and bounded and not walks)
    taken = [deed for deed in before if deed.motion == Motion.TAKE]
    held = _held([*taken, *told])
    since = [deed for deed in since if deed.motion == Motion.TAKE or any_of(held, [deed.thing])]
    held = _held([*taken, *told, *sorted(since, key=lambda deed: deed.motion == Motion.TAKE)])
    waiting = (chore for chore in left if left[0].motion in _HANDLING and any_of(held, [chore.thing]))
    due = next(waiting, left[0])
    in_hand = any_of(held, [due.thing])
    picks = any(deed.motion == Motion.TAKE for deed in told) or not any(
        d.motion in PLACING and d.target for d in told
    )
    listed = len(chores) > 1 and all(chore.clause.action == due.clause.action for chore in chores)
    listed &= not any(lexicon().covers(joint, due.clause.action) for joint in _JOINT)
    is_first = all(deed in chores for deed in asked[: asked.index(due)])
    free = in_hand or not held or due.motion not in _HANDLING
    step = _step(due, counts[due], goal, pick_first=picks and not in_hand)
    if held and not (free or walks) and _is_plain(due) and not lexicon().is_a(held.head, "tool", "container"):
        step, free = f"put down {_name(held, 0).lower()}.", True
    return Standing(
        step=step,
        is_plain=(_is_plain(due) or listed) and is_first and free,
        things=tuple(filter(None, map(_subject, left))),
        walks=walks,
    )


def _passed(chores: Sequence[Deed], counts: Mapping[Deed, int], told: Sequence[int]) -> list[Deed]:
    """The walks and picks that only led to something done since. A mere sighting passes its own thing's."""
    met = [(n, chore) for n, chore in enumerate(chores) if counts[chore] >= _needed(chore)]
    return [
        chore
        for number, chore in enumerate(chores)
        if chore.motion in (Motion.GO, Motion.TAKE)
        and any(n >= number and (told[n] or chore.thing == later.thing) for n, later in met)
    ]


def _has_leftovers(chore: Deed, lying: Sequence[Entity], held: NounPhrase | None) -> bool:
    """Whether one of "all the cones" still lies elsewhere, or something on a bench to be cleared."""
    thing = chore.thing
    if thing is None or thing.links or thing.excepted or chore.clause.phrases(Role.SOURCE):
        return False
    if chore.clause.verb in EMPTYING:
        return any(_covers(read_phrase(entity.location.replace("_", " ")), thing) for entity in lying)
    if not (_is_open_ended(chore) and _is_plain(chore) and chore.target):
        return False
    found = [s for s in _sightings(lying, [chore]) if s.motion in _HANDLING and _covers(s.thing, thing)]
    return any_of(held, [thing]) or not all(_does(sighting, chore) for sighting in found)


def _covers(seen: NounPhrase | None, asked: NounPhrase | None) -> bool:
    """Whether the name of a thing that is seen has every word that is asked for."""
    said, shown = ({*map(lexicon().canonical, (*p.words, *p.codes))} if p else {""} for p in (asked, seen))
    return bool(asked and not asked.links and said <= shown)


def _is_kind_of(thing: NounPhrase, kind: NounPhrase) -> bool:
    return (
        not (kind.modifiers or kind.codes)
        and lexicon().is_a(thing.head, kind.head)
        and not lexicon().is_a(kind.head, thing.head)
    )


def _falls_short(deed: Deed) -> bool:
    said = (*deed.clause.manner, *(word for phrase in deed.clause.phrases() for word in phrase.modifiers))
    return deed.motion != Motion.GO and not SHORTFALLS.isdisjoint(
        set(said) - {"slightly", "a bit", "a little"}
    )


def _is_request(clause: Clause) -> bool:
    wished = clause.ensured or clause.action == "want" or clause.stance == Stance.INTENDED
    ordered = (
        clause.connective in ("after", "before", "while") and clause.agent and clause.agent.head == "you"
    )
    commanded = clause.stance == Stance.ASSERTED and (clause.tense == Tense.COMMAND or bool(ordered))
    return (wished or commanded) and clause.connective not in ("because", "so")


def _subject(chore: Deed) -> NounPhrase | None:
    return chore.places[0] if chore.motion == Motion.GO and chore.places else chore.thing


def _is_concrete(chore: Deed) -> bool:
    """ "Make a pizza" and "clean the kitchen" are done without any step naming their nouns."""
    thing, words = _subject(chore), lexicon()
    if thing is None or thing.is_pronoun or thing.head in GENERAL_NOUNS or chore.motion == Motion.MAKE:
        return False
    if chore.motion == Motion.PUT and not chore.target and is_surface(thing.head):  # "set the table"
        return False
    if chore.motion == Motion.GO and chore.clause.tense != Tense.COMMAND and not chore.clause.agent:
        return False  # "... can go in the sink" is said of a thing
    switches = chore.state and chore.state[0] == "on" and not (chore.clause.particle or chore.clause.states)
    if switches and not words.is_a(thing.head, "device", "faucet"):
        return False  # "run the morning check" and "start the round" switch nothing on
    if words.is_a(thing.head, "abstraction"):
        return False
    either = any(link.either for link in chore.clause.links)
    if chore.clause.conditions or either or chore.clause.connective in ("or", "otherwise", "to", "by"):
        return False
    known, definite = (
        words.is_thing(thing.head),
        (thing.determiner in ("the", "both", "all") and not thing.text.lower().startswith(("this", "that")))
        or bool(thing.codes),
    )
    if chore.motion in (Motion.GO, Motion.TAKE, *PLACING) or (chore.state and chore.state[0] in SWITCHED):
        return known or definite or bool(chore.target and words.is_thing(chore.places[0].head))
    return definite and chore.clause.verb not in ("", "do") and not words.is_a(thing.head, "room", "area")


def _is_plain(chore: Deed) -> bool:
    """Whether the goal says all that there is to do. "A clean mug" may have to be washed first."""
    thing = _subject(chore)
    if (
        thing is None
        or thing.portion == "slice"
        or any(map(lexicon().state, thing.words))
        or thing.head == "slice"
    ):
        return False
    if any(link.role == Role.CONTENT for link in thing.links):
        return False
    if chore.motion in PLACING:
        aimed = (
            bool(chore.target) or chore.motion == Motion.DISCARD or chore.clause.verb in ("bring", "fetch")
        )
        return aimed and chore.motion != Motion.POUR
    return chore.motion in (Motion.GO, Motion.TAKE) or chore.state in _VERBS


def _needed(chore: Deed) -> int:
    thing = chore.thing
    if thing is None or chore.motion not in _HANDLING:
        return 1
    return thing.count or 1 + (
        thing.plural or thing.determiner in ("each", "both") or thing.portion == "pair"
    )


def _is_open_ended(chore: Deed) -> bool:
    thing = chore.thing
    return bool(
        thing
        and not thing.count
        and thing.determiner != "both"
        and (thing.plural or thing.determiner in ("all", "each"))
    )


def _counts(chores: Sequence[Deed], done: Sequence[Deed], walks: bool) -> list[int]:
    """How many things each chore has been done to. Chores on one thing count in their order."""
    counts, used = [], set()
    reached: dict[NounPhrase | None, int] = {}
    for number, chore in enumerate(chores):
        count, needed = 0, _needed(chore)
        later = [other for other in chores[number + 1 :] if other.thing == chore.thing]
        for index in range(reached.get(chore.thing, 0), len(done)):
            deed = done[index]
            if walks and deed.clause.verb != _SIGHTING and _is_vague(deed, chore):
                deed = replace(deed, target=chore.target)  # whoever has walked there need not name the place
            counts_for = _shows(deed, chore) if deed.clause.verb == _SIGHTING else _does(deed, chore)
            if (index, chore.motion in PLACING) not in used and counts_for and count < needed:
                several = deed.thing and (deed.thing.count or needed * deed.thing.plural)
                count, reached[chore.thing] = count + (several or 1), index
                used |= {(index, True)} if chore.motion in PLACING else set()
            elif needed == 1 and _undoes(deed, chore) and not any(_may_undo(other, chore) for other in later):
                count = 0
        counts.append(count)
    return counts


def _is_vague(deed: Deed, chore: Deed) -> bool:
    """Whether a putting leaves open that it is the chore's: "beside the fork", "on the second cushion"."""
    if not (deed.target and chore.target) or not _is_plain(chore):
        return deed.motion == Motion.PUT
    ours, theirs = chore.places[0], deed.places[0]
    if deed.target.role == Role.LANDMARK:
        return deed.motion == Motion.PUT and (is_place(theirs.head) or not any_of(ours, [theirs]))
    elsewhere = is_place(ours.head) and is_place(theirs.head) and {*ours.words}.isdisjoint(theirs.words)
    return deed.motion == Motion.PUT and not elsewhere and not (ours.head == theirs.head and ours != theirs)


def _does(deed: Deed, chore: Deed) -> bool:
    if chore.motion == Motion.GO:
        return deed.motion == Motion.GO and any_of(_subject(chore), deed.places)
    if chore.motion not in _HANDLING and chore.state not in _VERBS:
        named = any_of(chore.thing, [deed.thing, *deed.clause.walk()])
        return named and (not chore.state or deed.motion not in (Motion.GO, Motion.TAKE))
    if not any_of(chore.thing, [deed.thing]):
        return False
    if chore.motion not in PLACING or (chore.clause.verb == "carry" and not chore.target):
        return deed.state == chore.state if chore.state in _VERBS else deed.motion in _HANDLING
    carrying = deed.clause.action == "bring" != chore.clause.action and deed.clause.phrases(Role.DESTINATION)
    if deed.motion not in PLACING or (carrying and chore.target and chore.target.preposition != "to"):
        return False
    if chore.motion == Motion.DISCARD:
        return deed.motion == Motion.DISCARD or any(
            lexicon().is_a(" ".join(p.words), "bin", "trash") for p in deed.places
        )
    if chore.target and chore.places[0].head in ("me", "here") and deed.motion in (Motion.GIVE, Motion.MOVE):
        return True
    if not chore.target:
        return True
    vague = lexicon().is_a(chore.places[0].head, "part", "abstraction", "room")  # "the top of the shelf"
    beside = deed.target and deed.target.role == Role.LANDMARK != chore.target.role
    beside = beside and not is_surface(deed.places[0].head)  # "the left of the table" is on it
    return any(
        any_of(place, deed.places[bool(beside) :]) for place in (chore.places if vague else chore.places[:1])
    )


def _shows(sighting: Deed, chore: Deed) -> bool:
    """That a thing lies somewhere is not that it was fetched, and "the table" is not "the other table"."""
    if not (_is_plain(chore) and _does(sighting, chore) and _covers(sighting.thing, chore.thing)):
        return False
    if chore.motion == Motion.TAKE:
        return sighting.motion == Motion.TAKE
    if chore.target and chore.motion in PLACING:
        return chore.target.role != Role.LANDMARK and _covers(sighting.places[0], chore.places[0])
    return chore.motion == Motion.DISCARD or chore.state in _VERBS


def _may_undo(deed: Deed, chore: Deed) -> bool:
    if chore.state in _VERBS:
        return deed.state is not None and deed.state[0] == chore.state[0]
    return chore.motion in PLACING and deed.motion in _HANDLING


def _undoes(deed: Deed, chore: Deed) -> bool:
    """Only the very thing counts: another that "the block" may mean undoes nothing."""
    same = bool(
        deed.thing
        and chore.thing
        and {*chore.thing.words, *chore.thing.codes} == {*deed.thing.words, *deed.thing.codes}
    )
    return same and _may_undo(deed, chore) and not _does(deed, chore)


def _held(done: Sequence[Deed]) -> NounPhrase | None:
    """What was last taken or carried, if nothing has been put anywhere since."""
    last = next((deed for deed in reversed(done) if deed.thing and deed.motion in _HANDLING), None)
    carried = last and last.clause.action == "bring" and not last.clause.phrases(Role.RECIPIENT)
    return last.thing if last and (carried or last.motion == Motion.TAKE) else None


def _sightings(entities: Sequence[Entity], chores: Sequence[Deed]) -> list[Deed]:
    """The things that are held or that a chore is about, as deeds that would leave them as they are."""
    found, things = [], {chore.thing for chore in chores}
    for entity in entities:
        looks = [attribute(entity, key) for key in ("size", "colour")]
        thing = read_phrase(" ".join(filter(None, (*looks, entity.name))))
        if entity.location != ROBOT and not any_of(thing, things):
            continue
        states = ((pair.key, pair.value) for pair in entity.attributes)
        found += [Deed(Clause(verb=_SIGHTING, action=_VERBS[s]), thing) for s in states if s in _VERBS]
        there = Link(Role.DESTINATION, "at", (read_phrase(entity.location.replace("_", " ")),))
        if entity.location == ROBOT:
            found.append(Deed(Clause(verb=_SIGHTING, action="take"), thing))
        elif entity.location not in ("", UNKNOWN):
            found.append(Deed(Clause(verb=_SIGHTING, action="put"), thing, there))
    return found


def _step(chore: Deed, count: int, goal: str, pick_first: bool) -> str:
    """The chore, or the pick that it needs, as the planner would write it."""

    def written(phrase: NounPhrase) -> str:
        return goal[phrase.start : max(inner.end for inner in phrase.walk())]

    clause, thing, target = chore.clause, chore.thing, chore.target
    name = _name(thing, count * (chore.clause.verb not in EMPTYING)) if thing else ""
    if chore.motion == Motion.TAKE or (
        pick_first and chore.motion in PLACING and chore.motion != Motion.POUR
    ):
        words = ["pick up", name, *(f"from {written(phrase)}" for phrase in clause.phrases(Role.SOURCE)[:1])]
    elif clause.verb in ("bring", "fetch") and not target:
        words = ["bring", name, "to me"]
    elif chore.state in _VERBS:
        words = [_VERBS[chore.state], name]
    else:
        own = lexicon().action(clause.action).motion == chore.motion
        words = [clause.verb, clause.particle, name] if own else ["put", name]
        side = "to the" * bool(target and target.preposition in ("left of", "right of"))
        words += [side, target.preposition or "to", written(target.phrases[0])] if target else []
    return " ".join(filter(None, words)).lower() + "."


def _name(thing: NounPhrase, count: int) -> str:
    """One of the things that a phrase names, once `count` of them have been dealt with."""
    if (
        thing.determiner in ("the", "my")
        and not (count or thing.count)
        and thing.head in name_words(thing.text)
    ):
        return thing.text
    portion = [f"{thing.portion} of"] * bool(thing.portion)
    return " ".join(("the next" if count else "the", *portion, *thing.words, *thing.codes))
