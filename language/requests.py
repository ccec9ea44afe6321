"""What each clause of a goal asks for, before anything is looked up in the world."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.grammar import GENERAL_NOUNS, listed
from stepgraph.language.inflection import name_words, verb_lemma
from stepgraph.language.lexicon import Motion, State, lexicon
from stepgraph.language.reader import read
from stepgraph.task.vocabulary import Term


class Intent(Term):
    PLACE = "place"
    TAKE = "take"
    FETCH = "fetch"  # to the speaker, unless someone else is named
    DISCARD = "discard"
    STORE = "store"
    CLEAR = "clear"  # of a place: what is in or on it has to go
    FILL = "fill"
    SWAP = "swap"
    SET = "set"
    GO = "go"
    FIND = "find"
    LEAVE = "leave"  # as it is, if the world already shows what is said
    FORBID = "forbid"
    OTHER = "other"  # only a skill with such a phrase can do it
    REMARK = "remark"
    LIKING = "liking"
    AVERSION = "aversion"  # also a thing that the speaker is using, or will see to


REMARKS = (Intent.REMARK, Intent.LIKING, Intent.AVERSION)
MOVES = (Intent.PLACE, Intent.TAKE, Intent.FETCH, Intent.DISCARD, Intent.STORE, Intent.CLEAR, Intent.SWAP)
TARGETS = (Role.DESTINATION, Role.RECIPIENT)


@dataclass(frozen=True)
class Request:
    """`states` are those asked for or forbidden. An `implied` one gives way to what is said outright."""

    intent: Intent
    clause: Clause
    states: tuple[State, ...] = ()
    implied: bool = False

    @property
    def is_command(self) -> bool:
        return self.intent not in REMARKS


_BY_ACTION = {
    action: intent
    for intent, actions in {
        Intent.PLACE: "put, drop, release, insert, load, pack, stack, hang, add, throw, arrange, move, belong,"
        "be, have, stay, keep,",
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
_MEANS = listed("press, toggle, use, pull, push, slide, flip, rotate, take, touch, move, lower, raise")
_HEADINGS = listed(
    "tidy, clear, arrange, make, help, pack, clean, finish, start, do, unpack, decorate, store"
)
_OCCASIONS = listed(
    "breakfast, lunch, dinner, supper, brunch, meal, party, picnic, workspace, bed, bedtime, guest, meeting,"
    "work, school, trip, day, night, mess, room, space, place, house, home, up, chore, task, job, favor, favour"
)
_HARMS = listed(
    "drop, spill, break, crush, knock, fall, worry, rush, bother, forget, skip, wait, damage, mix"
)
_FOND = listed("like, love, enjoy, prefer, adore")
_AVERSE = listed("hate, dislike, allergic, intolerant, sick, tired, detest, avoid")
_COURTESIES = listed(
    "thank, listen, look, see, note, remember, hurry, guess, mind, wait, sorry, excuse, come, say, appreciate,"
    "know, think, worry, bother, do, help, hear, bless"
)


def read_requests(text: str, names: Iterable[str] = ()) -> list[Request]:
    """A request for each clause of a goal that says anything. `names` are as for `read`."""
    requests: list[Request] = []
    for clause in read(text, names):
        request = _request(_with_appositions(clause), requests[-1] if requests else None)
        if requests and _is_means(requests[-1], request) and clause.connective in ("to", "and", "then", ""):
            requests[-1] = replace(requests[-1], intent=Intent.REMARK)
        elif requests and clause.connective == "by" and _is_means(request, requests[-1]):
            continue
        requests.append(request)
    return [
        replace(request, intent=Intent.REMARK) if _is_heading(request, requests[n + 1 :]) else request
        for n, request in enumerate(requests)
    ]


def with_links(clause: Clause, links: Iterable[Link]) -> Clause:
    """The clause with just those links, and no other way to read them."""
    return replace(clause, links=tuple(links), alternatives=())


def _with_appositions(clause: Clause) -> Clause:
    """In "the book, the red one" the second phrase only describes the first."""
    links = []
    for link in clause.links:
        phrases: list[NounPhrase] = []
        for phrase in link.phrases:
            between = (
                clause.text[phrases[-1].end - clause.start : phrase.start - clause.start] if phrases else ""
            )
            if (
                phrase is link.phrases[-1]
                and phrase.head == "one"
                and between.strip() in (",", "(", "-", "—")
            ):
                first = phrases.pop()
                described = (*phrase.modifiers, *first.modifiers)
                phrase = replace(first, modifiers=described, links=(*first.links, *phrase.links))
            phrases.append(phrase)
        links.append(replace(link, phrases=tuple(phrases)))
    return clause if tuple(links) == clause.links else with_links(clause, links)


def _request(clause: Clause, previous: Request | None) -> Request:
    states = _states(clause)
    if clause.action == "want" and not clause.ensured and (clause.agent is None or is_person(clause.agent)):
        return _wish(clause, states)
    if not _is_asked_for(clause, previous):
        return _remark(clause, states)
    if clause.stance == Stance.DENIED:
        return _prohibition(clause, states)
    intent = _intent(clause, states)
    if intent == Intent.PLACE and not clause.verb and not clause.phrases(*TARGETS, Role.LANDMARK):
        return Request(Intent.FETCH if clause.objects else Intent.REMARK, clause, implied=True)
    if intent in (Intent.OTHER, Intent.GO) and _is_courtesy(clause):
        return Request(Intent.REMARK, clause)
    return Request(intent, clause, states)


def _is_courtesy(clause: Clause) -> bool:
    """ "Listen", "come on", "help me out", and the "before you go" that leads nowhere."""
    about_us = all(phrase.head in ("me", "you", "it", "thing") for phrase in clause.phrases())
    leaving = clause.connective in ("before", "after") and not clause.links
    return leaving or (
        clause.verb in _COURTESIES and about_us and not clause.quantities and not clause.manner
    )


def _states(clause: Clause) -> tuple[State, ...]:
    words = lexicon()
    said = [words.state(word) or (word, "true") for word in clause.states]
    left = words.action(clause.action).state
    if not left and clause.verb in ("put", "get", "toggle", "flip") and clause.particle in ("on", "off"):
        left = None if clause.phrases(*TARGETS, Role.SOURCE) else words.state(clause.particle)
    return tuple(dict.fromkeys([*said, *filter(None, [left])]))


def _is_asked_for(clause: Clause, previous: Request | None) -> bool:
    if clause.stance == Stance.ASKED or (
        clause.connective in ("because", "so") and clause.tense != Tense.COMMAND
    ):
        return clause.ensured
    if clause.connective == "to" and previous:  # a purpose is asked for only if the rest just leads up to it
        leads = previous.intent in (Intent.GO, Intent.FIND) or previous.clause.action in _MEANS - {
            "take",
            "move",
        }
        opens = previous.clause.action == "open" and _BY_ACTION.get(clause.action) in MOVES
        return previous.is_command and (
            leads or opens or (bool(_states(clause)) and _on_control(previous.clause))
        )
    if clause.ensured or (clause.tense == Tense.COMMAND and clause.agent is None):
        return True
    if clause.agent:
        return (
            (clause.agent.head == "you" or lexicon().is_a(clause.agent.head, "robot"))
            and (clause.tense != Tense.PAST or clause.connective == "after")
            and clause.action not in ("see", "have", "want", "find", "be")
            and clause.stance != Stance.ATTEMPTED
        )
    if clause.action == "stay":
        return clause.tense != Tense.PAST
    opening = name_words(clause.text)[:1]  # "Putting the cup away"
    return (
        clause.tense == Tense.PRESENT and clause.verb != "be" and [*map(verb_lemma, opening)] == [clause.verb]
    )


def _intent(clause: Clause, states: Sequence[State]) -> Intent:
    action, placed = clause.action, bool(clause.phrases(*TARGETS, Role.LANDMARK))
    if clause.verb in ("leave", "keep", "stay", "remain") and (clause.objects or placed) and action != "exit":
        return Intent.LEAVE if clause.objects else Intent.OTHER
    if action in ("fill", "load", "pack", "cover", "store") and _what_with(clause) and not placed:
        return Intent.FILL
    if _BY_ACTION.get(action) in (Intent.STORE, Intent.CLEAR) and not clause.states:
        return _BY_ACTION[action]
    if states and not (placed and action in _BY_ACTION):
        return Intent.SET
    if action in ("throw", "drop") and not placed and (action == "throw" or clause.particle == "away"):
        return Intent.DISCARD
    if action == "pull" and clause.phrases(Role.SOURCE):
        return Intent.TAKE
    intent = _BY_ACTION.get(action, Intent.OTHER)
    if intent == Intent.PLACE and not placed and not clause.phrases(Role.PLACE):
        homeward = action == "pack" or any(way == "back" or way.startswith("where") for way in clause.manner)
        return Intent.STORE if homeward else Intent.REMARK if clause.verb == "leave" else intent
    if intent in (Intent.TAKE, Intent.FIND) and clause.phrases(Role.RECIPIENT):
        return (
            Intent.TAKE
            if clause.verb in ("pick", "lift", "hold", "grasp", "remove", "raise")
            else Intent.FETCH
        )
    return intent


def _what_with(clause: Clause) -> bool:
    inner = (link.role for phrase in clause.objects for link in phrase.links)
    return bool(clause.phrases(Role.INSTRUMENT)) or Role.CONTENT in inner


def _wish(clause: Clause, states: tuple[State, ...]) -> Request:
    """ "I want the lamp off", "Bob needs a pen", and the "I love tea" that asks for nothing."""
    if clause.stance == Stance.DENIED:
        return (
            _prohibition(clause, states)
            if states or clause.phrases(*TARGETS)
            else Request(Intent.AVERSION, clause)
        )
    if clause.verb in _FOND and clause.stance == Stance.ASSERTED and clause.agent:
        return Request(Intent.LIKING, clause)
    said = name_words(clause.text)
    if clause.tense == Tense.PAST or not clause.objects or clause.connective in ("because", "so"):
        return Request(Intent.REMARK, clause)
    if "still" in said or (
        clause.verb == "need"
        and clause.objects[0].head in ("it", "them")
        and not states
        and not clause.phrases(*TARGETS)
    ):
        return Request(Intent.AVERSION if "still" in said else Intent.REMARK, clause)
    if states or clause.phrases(Role.DESTINATION):
        return Request(Intent.SET if states else Intent.PLACE, replace(clause, ensured=True), states)
    if clause.agent and clause.agent.head != "me":
        clause = with_links(clause, (*clause.links, Link(Role.RECIPIENT, "to", (clause.agent,))))
    return Request(Intent.FETCH, clause, implied=clause.agent is not None)


def _prohibition(clause: Clause, states: tuple[State, ...]) -> Request:
    none = any(phrase.determiner == "no" or phrase.head == "nothing" for phrase in clause.objects)
    if clause.action in _HARMS and not (
        clause.phrases(*TARGETS) or clause.verb in ("skip", "ignore", "bother")
    ):
        named = clause.verb == "forget" and clause.objects and "not" in name_words(clause.text)
        if named:  # "don't forget the spoon" asks for something, and does not say what
            return Request(Intent.OTHER, replace(clause, stance=Stance.ASSERTED))
        if clause.verb != "forget":
            return Request(Intent.REMARK, clause)
    if not clause.links and not clause.states:
        return Request(Intent.OTHER if clause.verb in ("", "move") else Intent.REMARK, clause)
    if states and (clause.ensured or clause.verb in ("leave", "want", "keep")):
        flipped = tuple((key, "false" if value == "true" else "true") for key, value in states)
        if (
            clause.ensured
            and clause.verb not in ("be", "leave")
            and "ed" in clause.text
            and not none
            and "be" in name_words(clause.text)
        ):
            return Request(Intent.FORBID, clause, states)  # "it must not be opened"
        return Request(Intent.SET, _about_all(clause), flipped)
    if none and clause.ensured:
        return Request(Intent.CLEAR, _about_all(clause))
    return Request(Intent.FORBID, _about_all(clause), states)


def _about_all(clause: Clause) -> Clause:
    """What is denied of "no lamp" or "any lamp" holds of them all."""

    def every(phrase: NounPhrase) -> NounPhrase:
        if phrase.head in ("nothing", "something"):
            return replace(phrase, head="everything", plural=True)
        return replace(phrase, determiner="all") if phrase.determiner in ("no", "any", "a") else phrase

    return with_links(
        clause, (replace(link, phrases=tuple(map(every, link.phrases))) for link in clause.links)
    )


def _remark(clause: Clause, states: tuple[State, ...]) -> Request:
    said = {*name_words(clause.text)}
    switched = [(key, value) for key, value in states if key in ("open", "on")]
    if switched and clause.objects and clause.stance != Stance.ASKED:
        if clause.stance == Stance.DENIED and "forgot" in said:
            return Request(Intent.SET, clause, tuple(switched), implied=True)
        if clause.stance == Stance.ASSERTED and (clause.verb == "leave" or "still" in said):
            flipped = tuple((key, "false" if value == "true" else "true") for key, value in switched)
            return Request(Intent.SET, clause, flipped, implied=True)
    mine = clause.agent is not None and is_person(clause.agent)
    in_use = (
        mine
        and clause.tense == Tense.PRESENT
        and clause.verb in ("use", "read", "watch", "drink", "eat", "work", "keep", "save")
    )
    refused = (
        mine
        and clause.stance in (Stance.DENIED, Stance.ATTEMPTED)
        and clause.verb in ("eat", "drink", "have", "stand", "like")
    )
    if said & _AVERSE or refused or (in_use and clause.stance == Stance.ASSERTED):
        return Request(Intent.AVERSION, clause)
    return Request(
        Intent.LIKING if said & {"favorite", "favourite"} or clause.verb in _FOND else Intent.REMARK, clause
    )


def _on_control(clause: Clause) -> bool:
    return bool(clause.objects) and all(lexicon().is_a(phrase.head, "control") for phrase in clause.objects)


def _is_means(means: Request, end: Request) -> bool:
    """ "Press the button" is only the way to "turn on the lamp", which the skill sees to."""
    if not (means.is_command and end.is_command and means.clause.action in _MEANS):
        return False
    if means.clause.action == "use":
        return end.clause.connective == "to" and (
            _on_control(means.clause)
            or all(lexicon().is_a(p.head, "robot part") for p in means.clause.objects)
        )
    tied = {"to", "by"} & {means.clause.connective, end.clause.connective}
    same = (
        bool(end.clause.objects)
        and end.clause.objects[0].head == "it"
        and means.clause.action in ("pull", "push", "slide")
    )
    handled = _on_control(means.clause) and (bool(tied) or means.clause.objects[0].head in ("handle", "knob"))
    return end.intent == Intent.SET and (
        handled or same or (bool(tied) and means.clause.action in ("pull", "push", "slide"))
    )


def _is_heading(request: Request, later: Sequence[Request]) -> bool:
    """Whether it only announces what the next requests spell out: "Let's tidy up. Put the..."."""
    clause = request.clause
    following = next((other for other in later if other.is_command and other.intent != Intent.FORBID), None)
    if not request.is_command or request.intent == Intent.FORBID or following is None or clause.ensured:
        return False
    if following.clause.connective == "by":
        return True
    if clause.phrases(*TARGETS) and clause.action != "help":
        return False
    heads = [phrase.head for phrase in clause.objects]
    vague = all(
        head in _OCCASIONS | GENERAL_NOUNS - {"one"} or lexicon().is_a(" ".join(phrase.words), "room")
        for head, phrase in zip(heads, clause.objects, strict=True)
    ) and not any(
        link.role == Role.PLACE and not lexicon().is_a(" ".join(link.phrases[0].words), "room")
        for phrase in clause.objects
        for link in phrase.links
    )
    apart = following.clause.sentence > clause.sentence or following.clause.connective == ""
    if clause.verb in ("set", "lay") and heads == ["table"]:
        return apart
    if (
        "ready" in clause.states
        or clause.verb in ("help", "prepare")
        or (clause.verb, clause.particle) == ("set", "up")
    ):
        return apart and (vague or not any(lexicon().is_a(head, "food", "drink") for head in heads))
    moves = lexicon().action(clause.action).motion in (Motion.MOVE, Motion.PUT) and bool(heads)
    if moves and all(head in GENERAL_NOUNS - {"everything", "one"} for head in heads):
        return apart
    return (
        vague
        and clause.action in _HEADINGS
        and "bed" not in heads
        and (apart or (not heads and clause.action != "clean"))
    )
