"""What one clause asks for, if anything, before a word of it is looked up in the world."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.goals.requests import MOVES, TARGETS, Intent, Request, opposite
from stepgraph.language.grammar import BE, CONDITIONAL, listed
from stepgraph.language.inflection import name_words, verb_lemma
from stepgraph.language.lexicon import State, lexicon
from stepgraph.language.tagging import is_place

_BY_ACTION = {
    action: intent
    for intent, actions in {
        Intent.PLACE: "put, drop, release, insert, load, pack, stack, hang, add, throw, arrange, move,"
        "belong, be, have, stay, keep,",
        Intent.TAKE: "take, remove, raise",
        Intent.FETCH: "bring, give, want",
        Intent.DISCARD: "discard, recycle, compost",
        Intent.STORE: "store, return, refrigerate",
        Intent.CLEAR: "clear, tidy, empty, unload, unpack",
        Intent.SWAP: "swap",
        Intent.GO: "go",
        Intent.FIND: "find",
    }.items()
    for action in listed(actions)
}
_LEADING_UP = listed("press, toggle, use, pull, push, slide, flip, rotate, touch")
_DEMONSTRATED = listed("move, put, take, remove, open, close, turn on, turn off")
_FILLING = listed("fill, load, pack, cover, stock, restock, set, lay")
_HOLDING = listed("pick, lift, hold, grasp, grip, remove, raise")
_MISHAPS = listed("drop, spill, break, crush, knock, fall, worry, rush, wait, damage, mix, hurry, lose")
_FOND = listed("like, love, enjoy, prefer, adore")
_AVERSE = listed("hate, dislike, allergic, intolerant, sick, detest, avoid")
_IN_USE = listed("use, read, watch, drink, eat, work, keep, save, wear, charge")
_COURTESIES = listed(
    "thank, listen, look, see, note, remember, hurry, guess, mind, wait, sorry, excuse, come, say, know,"
    "appreciate, think, worry, bother, do, help, hear, bless, sound, hope, forgive, pardon"
)


def request_of(clause: Clause, previous: Request | None) -> Request:
    """The request that a clause makes after the `previous` one."""
    states = _states(clause)
    if clause.action == "want" and not clause.ensured and (clause.agent is None or is_person(clause.agent)):
        return _wish(clause, states)
    if outright := _stated_wish(clause, states):
        return outright
    if not _is_asked_for(clause, previous):
        return _remark(clause, states)
    if clause.stance == Stance.DENIED:
        return _prohibition(clause, states)
    intent = _intent(clause, states)
    if not clause.verb and not (clause.objects and (states or clause.phrases(*TARGETS, Role.LANDMARK))):
        return Request(Intent.FRAGMENT, clause, states)
    if intent == Intent.GO and clause.ensured and not (clause.agent and _is_robot(clause.agent)):
        return Request(Intent.FRAGMENT, clause)
    if intent in (Intent.OTHER, Intent.GO) and _is_courtesy(clause):
        return Request(Intent.REMARK, clause)
    return Request(intent, clause, states)


def _stated_wish(clause: Clause, states: tuple[State, ...]) -> Request | None:
    """Requests in the shape of statements: "vent shut", "the tea is for Bob", "it should hold two cups"."""
    said, request = {*name_words(clause.text)}, Request(Intent.PLACE, replace(clause, ensured=True))
    if clause.stance == Stance.DENIED and "forgot" in said and clause.agent and clause.agent.head == "you":
        return request_of(replace(clause, agent=None, tense=Tense.COMMAND, stance=Stance.ASSERTED), None)
    if clause.stance != Stance.ASSERTED or not clause.objects:
        return None
    if (
        clause.ensured
        and clause.verb in ("have", "contain", "hold")
        and clause.agent
        and not is_person(clause.agent)
    ):
        place = Link(Role.DESTINATION, "to", (clause.agent,))
        return request.with_links((*request.links(Role.OBJECT), place))
    due = clause.verb == "get" and clause.tense == Tense.PRESENT and not (clause.particle or said & BE)
    due &= len(clause.links) == 1 and clause.connective in ("", "and")
    if due and clause.agent and is_person(clause.agent) and clause.agent.head != "you":
        given = (*clause.links, Link(Role.RECIPIENT, "to", (clause.agent,)))  # "Wei gets the blue tube"
        return Request(Intent.FETCH, clause, implied=True).with_links(given)
    terse = not (said & BE or clause.agent or clause.connective in CONDITIONAL) and len(clause.links) == 1
    if (
        terse
        and clause.states
        and clause.tense != Tense.COMMAND
        and {key for key, _ in states} <= {"open", "on"}
    ):
        return Request(Intent.SET, clause, states) if clause.verb in ("be", "open", "close", "shut") else None
    meant = [link for link in clause.links if link.preposition == "for" and link.phrases[0].head != "you"]
    if (
        clause.verb != "be"
        or clause.tense != Tense.PRESENT
        or len(meant) != 1
        or len(clause.links) != 2
        or states
    ):
        return None
    whom = meant[0].phrases[0]
    if not (is_person(whom) or (whom.determiner and is_place(whom.name))) or clause.objects[0].is_pronoun:
        return None
    return request.with_links((*request.links(Role.OBJECT), Link(Role.DESTINATION, "to", meant[0].phrases)))


def is_on_control(clause: Clause) -> bool:
    """Whether its object is a switch, a handle or the like."""
    return bool(clause.objects) and all(lexicon().is_a(phrase.head, "control") for phrase in clause.objects)


def _is_robot(agent: NounPhrase) -> bool:
    return agent.head == "you" or lexicon().is_a(agent.head, "robot")


def _is_courtesy(clause: Clause) -> bool:
    """ "Listen", "come on", "help me out", and the "before you go" that leads nowhere."""
    about_us = all(phrase.head in ("me", "you", "it", "thing") for phrase in clause.phrases())
    plain = not clause.quantities and not clause.manner and not clause.phrases(*TARGETS)
    leaving = clause.connective in ("before", "after") and not clause.links
    checks = clause.verb in ("see", "look") and clause.conditions  # "see if it is dry"
    return leaving or (clause.verb in _COURTESIES and about_us and plain and not checks)


def _states(clause: Clause) -> tuple[State, ...]:
    words = lexicon()
    said = [words.state(word) or (word, "true") for word in clause.states]
    left = words.action(clause.action).state
    if not left and clause.verb in ("put", "get", "toggle", "flip") and clause.particle in ("on", "off"):
        left = None if clause.phrases(*TARGETS, Role.SOURCE) else words.state(clause.particle)
    lights = bool(clause.objects) and all(words.is_a(p.head, "light", "candle") for p in clause.objects)
    left = ("on", "false") if (clause.verb, clause.particle) == ("put", "out") and lights else left
    return tuple(dict.fromkeys([*said, *filter(None, [left])]))


def _is_asked_for(clause: Clause, previous: Request | None) -> bool:
    commanded = clause.tense == Tense.COMMAND and clause.agent is None
    if clause.stance == Stance.ASKED or (clause.connective in ("because", "so") and not commanded):
        return clause.ensured
    if clause.connective == "to" and previous:
        return _is_the_point(clause, previous)
    if clause.ensured or commanded:
        return True
    if clause.agent:
        told = _is_robot(clause.agent)
        ahead = (
            clause.verb in ("put", "set", "shut")
            or clause.tense != Tense.PAST
            or clause.connective in ("before", "after", "when")
        )
        doing = clause.action not in ("see", "have", "want", "find", "be")
        return told and ahead and doing and clause.stance != Stance.ATTEMPTED
    if clause.action == "stay":
        return clause.tense != Tense.PAST
    opening = [*map(verb_lemma, name_words(clause.text)[:1])]  # "Putting the cup away"
    leads = previous is None or previous.is_command
    # Demonstrations are often described afterwards: "moved the pot to the burner".
    told = clause.tense == Tense.PAST and clause.start == 0 and clause.action in _DEMONSTRATED
    return (
        (clause.tense == Tense.PRESENT or told) and clause.verb != "be" and opening == [clause.verb] and leads
    )


def _is_the_point(purpose: Clause, previous: Request) -> bool:
    """A purpose is asked for only if the request before just leads up to it: "go there to fetch it"."""
    action = previous.clause.action
    leads = previous.intent in (Intent.GO, Intent.FIND) or action in _LEADING_UP
    opens = action == "open" and _BY_ACTION.get(purpose.action) in MOVES
    carried = previous.intent in MOVES and not previous.targets  # "pick it up to put it in the box"
    leads |= carried and _BY_ACTION.get(purpose.action) in MOVES and bool(purpose.phrases(*TARGETS))
    return previous.is_command and (leads or opens or is_on_control(previous.clause))


def _intent(clause: Clause, states: Sequence[State]) -> Intent:
    action, placed = clause.action, bool(clause.phrases(*TARGETS, Role.LANDMARK))
    intent = _BY_ACTION.get(action, Intent.OTHER)
    if clause.verb in ("unload", "unpack", "offload"):
        return Intent.CLEAR
    if clause.verb in ("leave", "keep", "stay", "remain") and clause.objects and action != "exit":
        return Intent.LEAVE
    if clause.verb in ("stay", "remain") and not clause.objects:
        return Intent.OTHER  # it is the robot that is to stay
    if clause.verb in _FILLING and _says_with_what(clause) and not placed:
        return Intent.FILL
    if intent in (Intent.STORE, Intent.CLEAR) and not clause.states:
        return intent
    if states and not (placed and action in _BY_ACTION):
        return Intent.SET
    if action == "pull" and (clause.phrases(Role.SOURCE) or clause.particle == "up"):
        return Intent.TAKE
    if intent == Intent.PLACE and not placed and not clause.phrases(Role.PLACE):
        return _with_no_place(clause)
    if intent in (Intent.TAKE, Intent.FIND) and clause.phrases(Role.RECIPIENT):
        return Intent.TAKE if clause.verb in _HOLDING else Intent.FETCH
    return intent


def _with_no_place(clause: Clause) -> Intent:
    if clause.action == "throw" and clause.particle not in ("in", "inside"):
        return Intent.DISCARD
    if clause.verb in ("leave", "be", "keep") and not clause.objects:
        return Intent.REMARK
    homeward = clause.action == "hang" or any(
        way == "back" or way.startswith("where") for way in clause.manner
    )
    return Intent.STORE if homeward and clause.particle not in ("in", "down") else Intent.PLACE


def _says_with_what(clause: Clause) -> bool:
    inner = (link.role for phrase in clause.objects for link in phrase.links)
    return bool(clause.phrases(Role.INSTRUMENT)) or Role.CONTENT in inner


def _wish(clause: Clause, states: tuple[State, ...]) -> Request:
    """ "I want the lamp off", "Bob needs a pen", and the "I love tea" that asks for nothing."""
    placed = bool(clause.phrases(Role.DESTINATION))
    if clause.stance == Stance.DENIED:
        return _prohibition(clause, states) if states or placed else Request(Intent.AVERSION, clause)
    if clause.verb in _FOND and clause.stance == Stance.ASSERTED and clause.agent and not (states or placed):
        return Request(Intent.LIKING, clause)
    if clause.tense == Tense.PAST or not clause.objects or clause.connective in ("because", "so"):
        return Request(Intent.REMARK, clause)
    if states or placed:
        return Request(Intent.SET if states else Intent.PLACE, replace(clause, ensured=True), states)
    if "still" in name_words(clause.text) or "later" in clause.manner:
        return Request(Intent.AVERSION, clause)
    request = Request(Intent.FETCH, clause, implied=clause.agent is not None)
    if clause.agent and clause.agent.head == "you":
        return Request(Intent.REMARK, clause)
    if clause.agent and clause.agent.head != "me":
        return request.with_links((*clause.links, Link(Role.RECIPIENT, "to", (clause.agent,))))
    return request


def _prohibition(clause: Clause, states: tuple[State, ...]) -> Request:
    none = any(phrase.determiner == "no" or phrase.head == "nothing" for phrase in clause.objects)
    said = name_words(clause.text)
    if clause.verb == "forget" and "not" in said:  # "don't forget the spoon" does not say what to do
        return Request(Intent.FRAGMENT, replace(clause, stance=Stance.ASSERTED, manner=("too",)))
    careful = clause.verb in _MISHAPS or clause.action in ("spill", "break", "knock", "let")
    if careful and not clause.phrases(*TARGETS) and not (clause.verb == "worry" and clause.links):
        return Request(Intent.REMARK, clause)
    if not clause.links and not clause.states:
        return Request(Intent.OTHER if clause.verb in ("", "move") else Intent.REMARK, clause)
    if clause.verb == "be" and not clause.states and [p.head for p in clause.walk()] in (["it"], ["them"]):
        return Request(Intent.OTHER, clause)  # "it is open, and it shouldn't be"
    if clause.ensured and "need" in said and states and all(value == "false" for _, value in states):
        return Request(Intent.REMARK, clause)  # what need not be off need not be on either
    never = clause.ensured and "be" in said and "need" not in said and clause.verb not in ("be", "leave")
    if states and not never and (clause.ensured or clause.verb in ("leave", "want", "keep")):
        return _of_all(Request(Intent.SET, clause, tuple(map(opposite, states))))
    return _of_all(Request(Intent.CLEAR if none and clause.ensured else Intent.FORBID, clause, states))


def _of_all(request: Request) -> Request:
    """What is denied of "no lamp" or "any lamp" holds of them all."""

    def every(phrase: NounPhrase) -> NounPhrase:
        if phrase.head in ("nothing", "something"):
            return replace(phrase, head="everything", plural=True)
        return replace(phrase, determiner="all") if phrase.determiner in ("no", "any", "a") else phrase

    return request.with_links(replace(k, phrases=tuple(map(every, k.phrases))) for k in request.clause.links)


def _remark(clause: Clause, states: tuple[State, ...]) -> Request:
    said, asserted = {*name_words(clause.text)}, clause.stance == Stance.ASSERTED
    switched = tuple(state for state in states if state[0] in ("open", "on"))
    if switched and clause.objects and clause.stance == Stance.DENIED and "forgot" in said:
        return Request(Intent.SET, clause, switched, implied=True)
    if switched and clause.objects and asserted and (clause.verb == "leave" or "still" in said):
        return Request(Intent.SET, clause, tuple(map(opposite, switched)), implied=True)
    left_out = (clause.verb, clause.particle, clause.tense) == ("leave", "out", Tense.PAST) and asserted
    perishing = clause.verb in ("melt", "spoil", "thaw", "rot") and clause.tense != Tense.PAST
    if (left_out or (perishing and clause.stance != Stance.DENIED)) and clause.objects:
        stored = Request(
            Intent.STORE, replace(clause, action="store", conditions=(), states=()), implied=True
        )
        return stored.with_links(stored.links(Role.OBJECT))
    # A thing that seems to act on another is more likely a request with words left out: "keys top drawer".
    acts = clause.agent and lexicon().is_thing(clause.agent.head) and not is_person(clause.agent)
    if acts and not (clause.agent and clause.agent.determiner) and clause.verb in said and clause.objects:
        return Request(Intent.FRAGMENT, clause)
    if clause.verb == "be" and clause.states and not (clause.objects or clause.connective) and asserted:
        return Request(Intent.FRAGMENT, replace(clause, unread=("is",)))  # it has lost its subject
    if clause.unread or (clause.connective in CONDITIONAL and clause.objects):
        return Request(Intent.FRAGMENT, clause)
    personal = clause.agent is not None and is_person(clause.agent)
    in_use = personal and asserted and clause.tense == Tense.PRESENT and clause.verb in _IN_USE
    refused = personal and clause.stance in (Stance.DENIED, Stance.ATTEMPTED)
    if said & _AVERSE or in_use or (refused and clause.verb in ("eat", "drink", "have", "stand")):
        return Request(Intent.AVERSION, clause)
    welcome = said & {"favorite", "favourite"} or clause.text.casefold().endswith(" will do")
    return Request(Intent.LIKING if welcome else Intent.REMARK, clause, states)
