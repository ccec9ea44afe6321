"""Idioms retold as plain clauses: "load the van with crates" is "put crates in the van"."""

from collections.abc import Iterable
from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas, name_words
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration.happenings import LOSE
from stepgraph.language.narration.nouns import is_a, is_piece, is_robot, is_somebody
from stepgraph.language.narration.references import reference

_SEEING = listed("find, see, count, discover")
_FILLING = listed("load, fill, pack, stock, restock, refill, top, stuff")
_STILL = listed("show, point, say, check, see, find, face, compare, listen, talk, read, want, set, adjust, turn")
_STILL_ACTIONS = listed("rotate, increase, decrease, check, say, find, wait, want, keep, raise, lower, face")
_ROLLING = listed("roll, slip, slide, bounce, fly, blow, run, go, end, land")
_SOME = NounPhrase("some", head="one", determiner="some")
_HANDLING = listed("pick, lift, grasp, grab, grip, hold")  # in the passive these are still the robot's doing


def retold(clause: Clause) -> list[Clause]:
    """The clause as one or more clauses whose verbs and roles say plainly what moves where."""
    clauses = [clause]
    for retell in (
        _named_doer, _by_whom, _leaving, _absence, _having, _finding, _with_person, _gripping, _switching, _measuring,
        _filling, _replacing, _unloading, _trading, _using_up, _rolling, _on_top, _propelling,
        _sharing_out, _taken_by_nobody,
    ):  # fmt: skip
        clauses = [new for old in clauses for new in retell(old) or [old]]
    return clauses


def is_intransitive(clause: Clause) -> bool:
    """Whether the object stands before the verb: "the box fell", "the box was moved"."""
    if not clause.objects or not clause.start <= (start := clause.objects[0].start) < clause.end:
        return False
    return bool(clause.verb) and clause.verb not in lemmas(clause.text[: start - clause.start])


def _as(clause: Clause, action: str, objects: Iterable[NounPhrase], *links: Link) -> Clause:
    things = Link(Role.OBJECT, "", tuple(objects))
    return replace(clause, action=action, links=(things, *links) if things.phrases else links, alternatives=())


def _others(clause: Clause, *roles: Role) -> list[Link]:
    return [link for link in clause.links if link.role not in (Role.OBJECT, *roles)]


def _lifted(clause: Clause, *roles: Role) -> tuple[list[NounPhrase], Link | None]:
    """The objects without the first link in those roles that hangs on the last of them, and that link."""
    links = clause.objects[-1].links if clause.objects else ()
    link = next((link for link in links if link.role in roles and not link.negated), None)
    return [replace(p, links=tuple(own for own in p.links if own != link)) for p in clause.objects], link


def _named_doer(clause: Clause) -> list[Clause] | None:
    """With no object after the verb, the reader takes the Kate of "Kate left" for one."""
    if clause.agent or len(clause.objects) != 1 or not is_intransitive(clause):
        return None
    subject = clause.objects[0]
    if {"be", "is", "was"} & {*lemmas(clause.text)} or not subject.text[0].isupper() or subject.determiner:
        return None
    if not is_somebody(replace(subject, start=1), Role.OBJECT):
        return None
    return [replace(_as(clause, clause.action, (), *subject.links, *_others(clause)), agent=replace(subject, links=()))]


def _by_whom(clause: Clause) -> list[Clause] | None:
    """The Lucia of "key taken from the safe by Lucia" is its doer, and no landmark."""
    links = (*clause.links, *(link for phrase in clause.walk() for link in phrase.links))
    people = [p for link in links if link.preposition == "by" for p in link.phrases if is_somebody(p, link.role)]
    if clause.agent or not people or clause.verb == "be" or not is_intransitive(clause):
        return None
    return [replace(clause, agent=people[0])]


def _leaving(clause: Clause) -> list[Clause] | None:
    """ "Hugo left with the umbrella": he has it, and is somewhere else."""
    going = lexicon().action(clause.action).motion == Motion.GO or (clause.verb == "leave" and not clause.objects)
    if not going or not clause.agent or is_robot(clause.agent) or clause.agent.head == "me":
        return None
    links = [*clause.links, *(link for phrase in clause.phrases(Role.DESTINATION) for link in phrase.links)]
    load = [p for link in links if link.preposition == "with" for p in link.phrases if not is_somebody(p, link.role)]
    exits = clause.action == "exit" and clause.verb == "leave"
    goals = [] if exits else _others(clause, Role.CONTENT, Role.INSTRUMENT)
    going_on = _as(clause, "go", (), *goals)
    return [_as(clause, "take", load), going_on] if load else [going_on]


def _absence(clause: Clause) -> list[Clause] | None:
    """ "The wallet is missing", "it is not on the desk", "there are none left"."""
    words = name_words(clause.text)
    if clause.ensured or clause.stance not in (Stance.ASSERTED, Stance.DENIED):
        return None
    if words[-1:] in (("missing",), ("gone",), ("disappeared",), ("vanished",)) and not clause.agent:
        return [replace(_as(clause, LOSE, clause.phrases()), stance=Stance.ASSERTED)] * ("not" not in words)
    if clause.verb == "be" and clause.stance == Stance.DENIED and not clause.states:
        objects, inner = _lifted(clause, Role.PLACE)
        place = inner or next((link for link in clause.links if link.role == Role.PLACE), None)
        if place:
            return [replace(_as(clause, LOSE, objects, replace(place, role=Role.SOURCE)), stance=Stance.ASSERTED)]
    return None


def _having(clause: Clause) -> list[Clause] | None:
    """A person who has a thing holds it. A shelf that has or holds one is its place."""
    if not clause.agent or not clause.objects or not (clause.action in ("have", "keep") or clause.verb == "hold"):
        return None
    if is_somebody(clause.agent, Role.OBJECT) or clause.agent.head == "me" or is_robot(clause.agent):
        eats = clause.action == "have" and clause.tense == Tense.PAST
        return None if eats or clause.states or _others(clause) else [replace(clause, action="take")]
    if not lexicon().is_thing(clause.agent.head) and is_somebody(clause.agent, None):
        return [replace(clause, action="take")]
    return [replace(_as(clause, "be", clause.objects, Link(Role.PLACE, "in", (clause.agent,))), agent=None)]


def _finding(clause: Clause) -> list[Clause] | None:
    """ "Found it under the sofa", "it ended up in the sink", "three are left"."""
    remains = clause.verb == "leave" and clause.tense == Tense.PRESENT and is_intransitive(clause)
    if remains and any(phrase.count for phrase in clause.objects):
        return [replace(clause, action="be", links=tuple(_placed(link) for link in clause.links))]
    seen = clause.action in _SEEING and clause.tense != Tense.COMMAND and "for" not in name_words(clause.text)
    objects, place = _lifted(clause, Role.PLACE, Role.LANDMARK)
    if place and (seen or (clause.verb, clause.particle) == ("end", "up")):
        return [replace(_as(clause, "be", objects, place), agent=None)]
    return None


def _placed(link: Link) -> Link:
    return replace(link, role=Role.PLACE) if link.role == Role.DESTINATION else link


def _with_person(clause: Clause) -> list[Clause] | None:
    """ "The keys are with Bob", "left the keys with Bob"."""
    if clause.action != "be" and clause.verb != "leave":
        return None
    objects, inner = _lifted(clause, Role.CONTENT)
    link = inner or next((link for link in clause.links if link.preposition == "with"), None)
    if link and (is_somebody(link.phrases[0], Role.OBJECT) or link.phrases[0].head == "me"):
        return [_as(clause, clause.action, objects, replace(link, role=Role.RECIPIENT))]
    return None


def _gripping(clause: Clause) -> list[Clause] | None:
    """Closing the gripper on a thing takes it, and opening it lets go."""
    if not clause.objects or not is_a(clause.objects[0].head, "gripper", "hand", "finger", "claw"):
        return None
    _, link = _lifted(clause, Role.PLACE, Role.LANDMARK)
    if clause.action == "close" and link:
        return [_as(clause, "take", link.phrases)]
    if clause.action in ("open", "release") and is_robot(clause.objects[0]):
        return [replace(_as(clause, "release", (), *filter(None, [link])), verb="release")]
    return None


def _switching(clause: Clause) -> list[Clause] | None:
    """ "The light went off", "the lamp came on"."""
    switches = clause.verb in ("go", "come") and clause.particle in ("on", "off", "out") and not _others(clause)
    if switches and is_intransitive(clause) and any(is_a(" ".join(p.words), "device", "candle") for p in clause.objects):
        return [replace(clause, action="turn on" if clause.particle == "on" else "turn off")]
    return None


def _measuring(clause: Clause) -> list[Clause] | None:
    """ "Poured 20 ml into the beaker" and "left the 10 mm on the bench" leave out a noun that was said before."""
    amount = next((q for q in clause.quantities if not q.preposition), None)
    if clause.objects or not clause.phrases(Role.DESTINATION, Role.SOURCE, Role.RECIPIENT):
        return None
    action, motion = clause.action, lexicon().action(clause.action).motion
    if amount and f"the {amount.text}" in clause.text:
        phrase = NounPhrase(f"the {amount.text} one", head="one", determiner="the")
    elif amount and _is_volume_or_mass(amount.unit):
        phrase = NounPhrase(amount.text, head="one", quantity=amount)
        action = "pour" if motion == Motion.NONE else action
    elif motion in (Motion.POUR, Motion.PUT) and {"a little", "a bit"} & {*clause.manner}:
        phrase = _SOME
    else:
        return None
    return [replace(_as(clause, action, [phrase], *clause.links), quantities=())]


def _is_volume_or_mass(unit: str) -> bool:
    return unit.endswith(("liter", "gram", "ounce", "pound", "spoon", "cup", "gallon", "pint"))


def _filling(clause: Clause) -> list[Clause] | None:
    """ "Load the van with crates", "fill the glass from the jug"."""
    if clause.verb not in _FILLING or not clause.objects or clause.phrases(Role.DESTINATION):
        return None
    holders, inner = _lifted(clause, Role.CONTENT)
    link = inner or next((link for link in clause.links if link.role == Role.INSTRUMENT), None)
    fills = clause.action == "fill"
    if link is None and not (fills and clause.phrases(Role.SOURCE)):
        return None
    contents = link.phrases if link else (_SOME,)
    into = Link(Role.DESTINATION, "into", tuple(holders))
    moved = _as(clause, "pour" if fills else "put", contents, into, *_others(clause, Role.INSTRUMENT))
    return [moved, _as(clause, "fill", holders)] if fills else [moved]


def _replacing(clause: Clause) -> list[Clause] | None:
    """ "Replace the bulb in the lamp with a new one", "swap the mug with the cup"."""
    new = [p for link in clause.links if link.preposition in ("with", "for") for p in link.phrases]
    if clause.action not in ("replace", "swap") or not new or not clause.objects:
        return None
    if clause.action == "swap" and new[0].determiner != "a":
        return [_as(clause, "swap", (*clause.objects, *new))]
    return [_as(clause, "swap", (*clause.objects, *new)), _as(clause, LOSE, clause.objects)]


def _unloading(clause: Clause) -> list[Clause] | None:
    """ "Unloaded four at the depot" leaves them there, and "cleared the table" takes all off it."""
    objects, place = _lifted(clause, Role.PLACE)
    if clause.action == "unload" and place and place.preposition == "at":
        return [_as(clause, "put", objects, replace(place, role=Role.DESTINATION), *_others(clause))]
    holds = clause.objects and is_a(" ".join(clause.objects[0].words), "holder of things", "vehicle")
    whole = holds and not clause.objects[0].plural and not clause.phrases(Role.SOURCE)
    if whole and (clause.action in ("unpack", "clear") or (clause.action == "unload" and not _others(clause))):
        return [replace(clause, action="empty")]
    return None


def _trading(clause: Clause) -> list[Clause] | None:
    """What is bought is taken, and what is sold to someone is given."""
    if clause.action == "sell" and clause.phrases(Role.RECIPIENT):
        return [replace(clause, action="give")]
    return [replace(clause, action="take")] if clause.verb in ("buy", "purchase") else None


def _using_up(clause: Clause) -> list[Clause] | None:
    """ "Used four screws" leaves fewer, though "used the drill" changes nothing."""
    if clause.action == "use" and any(p.count or p.determiner == "some" or p.quantity and not p.determiner for p in clause.objects):
        objects, place = _lifted(clause, Role.PLACE)
        return [_as(clause, "put", objects, replace(place, role=Role.DESTINATION)) if place else replace(clause, action="destroy")]
    return None


def _rolling(clause: Clause) -> list[Clause] | None:
    """ "The ball rolled under the bed", "it slipped out of the gripper", "it smashed on the floor"."""
    if clause.agent or not clause.objects or clause.objects[0].start > clause.start or clause.ensured:
        return None
    breaks = clause.verb in ("smash", "shatter", "break")
    objects, inner = _lifted(clause, Role.LANDMARK, *[Role.PLACE] * breaks)
    links = [replace(k, role=Role.DESTINATION) if k.role == Role.PLACE else k for k in (inner, *_others(clause)) if k]
    if breaks:
        return [replace(_as(clause, "fall" if links else "break", objects, *links), states=("broken",))]
    if clause.verb == "slip" or (inner and clause.verb in _ROLLING):
        return [_as(clause, "fall", objects, *links)]
    return None


def _on_top(clause: Clause) -> list[Clause] | None:
    """ "On top" is on top of it."""
    tops = [p for p in clause.phrases(Role.DESTINATION) if p.text.lower() == "top" and not p.links]
    if not tops and "on top" not in clause.manner:
        return None
    on_it = Link(Role.DESTINATION, "on", (NounPhrase("it", head="it"),))
    return [_as(clause, clause.action, clause.objects, on_it, *_others(clause, Role.DESTINATION))]


def _propelling(clause: Clause) -> list[Clause] | None:
    """Almost any verb moves its object if it has a goal: "knock it onto the floor", "tape it to the wall"."""
    action = lexicon().action(clause.action)
    still = clause.verb in _STILL or clause.action in {"be", "swap", LOSE} | _STILL_ACTIONS
    if not clause.objects or still or (action.motion not in (Motion.NONE, Motion.MAKE) and action.name != "add"):
        return None
    measured = reference(clause.objects[0]).amount
    objects, over = _lifted(clause, Role.LANDMARK) if measured else (list(clause.objects), None)
    goals = [link for link in (*clause.links, over) if link and not link.negated]
    goal = next((k for k in goals if k.role == Role.DESTINATION or k.preposition == "above"), None)
    if goal is None or goal.preposition == "towards" or not _is_a_place(goal.phrases[0]):
        return None
    moved = _as(clause, "pour" if measured else "put", objects, *filter(None, [over]), *_others(clause))
    return [replace(moved, states=(*clause.states, *filter(None, [_state_word(clause)])))]


def _state_word(clause: Clause) -> str:
    """A word for the state that the clause's action leaves."""
    attribute, value = lexicon().action(clause.action).state or ("", "")
    return attribute if value == "true" else ""


def _is_a_place(phrase: NounPhrase) -> bool:
    """The bowl of "chop it into a bowl" is one. The cubes of "chop it into cubes" are not."""
    particular = phrase.determiner in ("the", "my", "your", "its") or phrase.codes or phrase.is_pronoun
    return not is_piece(phrase.text) and bool(particular or is_a(phrase.head, "holder of things"))


def _sharing_out(clause: Clause) -> list[Clause] | None:
    """ "Pour some into tube 1 and tube 2" pours some into each."""
    goal = next((k for k in clause.links if k.role in (Role.DESTINATION, Role.RECIPIENT) and k.phrases[1:]), None)
    if goal is None or goal.either or goal.negated or len(clause.objects) != 1:
        return None
    each = "each" in name_words(clause.text) and clause.objects[0].determiner != "the"
    if not (each or reference(clause.objects[0], poured=clause.action == "pour").amount):
        return None
    others = [link for link in clause.links if link is not goal]
    return [replace(clause, links=(*others, replace(goal, phrases=(place,)))) for place in goal.phrases]


def _taken_by_nobody(clause: Clause) -> list[Clause] | None:
    """ "The parcel was collected" does not say who has it."""
    taken = lexicon().action(clause.action).motion == Motion.TAKE and clause.verb not in _HANDLING
    if taken and not clause.agent and is_intransitive(clause) and not clause.ensured:
        return [replace(clause, agent=NounPhrase("someone", head="someone"))]
    return None
