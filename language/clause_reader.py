"""Reading one clause: what opens it, its subject, its verb and what follows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from stepgraph.language import grammar
from stepgraph.language.attachment import attachments, is_person, nested
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.complements import EXCEPT, Complements, Piece
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import PREPOSITIONS, SAME_IN_THE_PAST, SUBJECT_PRONOUNS, TOWARDS, listed
from stepgraph.language.inflection import verb_lemma, word_classes
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.tagging import is_content, is_gerund, is_past, is_place, starts_object, starts_verb
from stepgraph.language.tokens import Token
from stepgraph.language.verb_groups import VerbGroup

_FINITE = grammar.AUXILIARIES - {"do", "be", "have"} | {"needs", "wants", "belongs", "goes"}
_KEEPING = listed("be, keep, leave, want, need, like, have, stay, remain")  # "on" after these is a state
_MAY_GO = listed("move, return, get, run, continue, pass")
_GOING_TO = listed("enter, approach, reach, visit, cross, meet")  # their object is where one goes


def read_clause(cursor: Cursor, previous: Clause | None, *, expected: bool) -> Clause:
    """The clause that starts here. One with no verb takes that of `previous`, the clause before it.

    A verb is `expected` at the start of a sentence, and after "then".
    """
    first, group = cursor.at, VerbGroup(cursor)
    reported = previous is not None and previous.tense != Tense.COMMAND
    group.read_frames()
    fronted = Complements(cursor)
    if not group.written and not group.starts_here(expected=False):
        fronted.read_fronted()
        group.read_frames()
    _read_question(group)
    subject = Complements(cursor, subject=True, reported=reported)
    expected = (expected or group.tense == Tense.COMMAND) and not group.ensured
    if not group.written:
        if Stance.ASKED in group.stances or not group.starts_here(expected=expected):
            subject.read()
        group.read()
    if previous and not subject.pieces and _shares_subject(previous, cursor.tokens[first:], group):
        subject.pieces.append(Piece("", previous.objects))
    subject = _raised(group, subject)
    after = subject
    if group.written:
        after = Complements(cursor, reported=group.tense not in (None, Tense.COMMAND))
        after.particle = _particle(cursor, verb_lemma(group.written))
        after.read()
        after.states += subject.states + [subject.particle] * (subject.particle in ("on", "off"))
    after.pieces += fronted.pieces
    after.quantities += fronted.quantities
    clause = _assembled(group, [] if after is subject else subject.pieces, after, previous)
    text, start, end = cursor.since(first)
    return replace(clause, text=text, start=start, end=end)


def _shares_subject(previous: Clause, tokens: Sequence[Token], group: VerbGroup) -> bool:
    """ "The lid is cracked and should be thrown away" says both of the lid."""
    finite = bool(tokens) and tokens[0].word in _FINITE
    stated = previous.agent is None and bool(previous.objects) and previous.objects[0].start == previous.start
    return finite and stated and group.tense != Tense.COMMAND and previous.tense != Tense.COMMAND


def _read_question(group: VerbGroup) -> None:
    """Move past the words that open a question, up to its subject."""
    cursor = group.cursor
    if group.written or group.tense == Tense.COMMAND:
        return
    if cursor.take(grammar.QUESTION_WORDS):
        group.stances.add(Stance.ASKED)
        cursor.take(("many", "much"))
    word, following = cursor.word(), cursor.word(1)
    subject_follows = following in (*SUBJECT_PRONOUNS, "there") or starts_object(cursor, 1)
    # "Have a look" and "did the dishes" ask nothing.
    may_be_main = word in ("do", "have", "did", "had") and following not in ("i", "you", "we", "they")
    asks = not may_be_main or Stance.ASKED in group.stances or cursor.text.rstrip().endswith("?")
    if word in grammar.AUXILIARIES - {"be", "been", "being"} and subject_follows and asks:
        group.stances.add(Stance.ASKED)
        group.after_be = cursor.advance().word in grammar.BE
        group.tense = Tense.PAST if word in ("did", "was", "were", "have", "has") else Tense.PRESENT


def _raised(group: VerbGroup, subject: Complements) -> Complements:
    """The subject of what is asked for in "I want the cup moved" and "have the lid be shut"."""
    cursor, before = group.cursor, group.cursor.at
    wanting = lexicon().sense(verb_lemma(group.written)) == "want"
    if not wanting and not (group.written in ("have", "get", "let") and not subject.pieces):
        return subject
    inner = Complements(cursor, subject=True).read()
    word = cursor.word()
    infinitive = word == "to" and cursor.word(1) in ("be", "go", "stay", "remain", "end")
    if inner.bare and (infinitive or is_past(word) or word in ("put", "set", "be", "stay")):
        cursor.at += infinitive
        group.written, group.ensured, group.tense = "", True, Tense.COMMAND
        group.after_be = not infinitive and word != "stay"
        group.stances.discard(Stance.INTENDED)
        group.read()
        return inner
    cursor.at = before
    return subject


def _particle(cursor: Cursor, verb: str) -> str:
    """The particle straight after a verb: the "on" of "turn on the lamp", but not of "put on the shelf"."""
    word, words = cursor.token().word, lexicon()
    if not word or not words.sense(verb, word) or cursor.peek(PREPOSITIONS).endswith((" of", " to", " from")):
        return ""
    ahead = 1 + starts_object(cursor, 1)
    naming = takewhile(lambda n: is_content(cursor, n), range(ahead, ahead + 3))
    name = " ".join(part for n in naming if (part := cursor.token(n).word) not in grammar.MANNERS)
    if (verb, word) == ("drop", "off") and not words.is_a(name, "furniture"):
        return cursor.advance().word  # a parcel is dropped off, and not dropped from
    placed = word in ("in", "on", "off", "over") and (is_place(name) or (verb == "go" and name))
    return "" if placed and words.motion(verb) != Motion.NONE else cursor.advance().word


def _assembled(group: VerbGroup, subject: list[Piece], after: Complements, previous: Clause | None) -> Clause:
    verb, tense = verb_lemma(group.written), group.tense or Tense.COMMAND
    clause = Clause(
        verb=verb, particle=after.particle, tense=tense, stance=group.stance, ensured=group.ensured
    )
    if (not verb and group.after_be) or (not verb and after.states and not previous):
        clause = replace(clause, verb="be", tense=group.tense or Tense.PRESENT)
    elif not verb and previous and (after.pieces or after.quantities):
        clause = replace(previous, particle=after.particle or previous.particle, conditions=(), unread=())
        clause = replace(clause, stance=Stance.DENIED) if group.denied else clause  # "..., never in the bin"
    pieces, states = list(after.pieces), list(after.states)
    if clause.verb in _KEEPING | {""} and clause.particle in ("on", "off"):
        states, clause = [*states, clause.particle], replace(clause, particle="")
    if clause.verb in grammar.RESTING - {"stay", "remain"} and subject and not after.bare:
        clause = replace(clause, verb="be")
    if subject and subject[0].noun.head == "there":
        subject, clause = [], replace(clause, ensured=clause.ensured or group.obliged)
    clause, pieces, states = _with_subject(clause, group, subject, pieces, states)
    clause = replace(clause, action=_action(clause, pieces, after.manner))
    links, *others = attachments(pieces, lexicon().action(clause.action))
    clause = replace(
        clause,
        links=links,
        alternatives=tuple(others),
        states=tuple(states),
        manner=(*group.manner, *after.manner),
        quantities=tuple(after.quantities),
    )
    return _refined(clause, group)


def _with_subject(
    clause: Clause, group: VerbGroup, subject: list[Piece], pieces: list[Piece], states: list[str]
) -> tuple[Clause, list[Piece], list[str]]:
    """The subject is the agent, or else the object: of a passive, of "be", of "the box fell"."""
    if not subject:
        return clause, pieces, states
    exceptions = [piece for piece in subject if piece.preposition == EXCEPT]
    phrases = nested([piece for piece in subject if piece.preposition != EXCEPT] or subject)
    going = lexicon().motion(clause.verb) == Motion.GO
    if going and not is_person(phrases[0]) and lexicon().is_thing(phrases[0].head):  # "the cups go there"
        pieces = [p._replace(preposition=p.preposition or "at" * (p.noun.head == "there")) for p in pieces]
    has_object = any(not piece.preposition for piece in pieces)
    unmistakable = going or has_object or not phrases[0].text.istitle() or phrases[0].head in grammar.PERSONAL
    person, active = is_person(phrases[0]) and unmistakable, not group.passive and clause.verb != "be"
    acts = person or lexicon().is_a(phrases[0].head, "robot") or has_object
    if group.obliged and phrases[0].head in ("you", "robot"):
        return replace(clause, tense=Tense.COMMAND), pieces, states
    if group.obliged and not (person and active):
        clause = replace(clause, ensured=True)
    elif group.obliged and clause.stance == Stance.ASSERTED:
        clause = replace(clause, stance=Stance.INTENDED)
    if acts and active:
        tense = group.tense or (Tense.PAST if clause.verb in SAME_IN_THE_PAST else Tense.PRESENT)
        return replace(clause, agent=phrases[0], tense=tense), pieces, states
    if clause.verb == "be" and has_object:  # "this is a mug"
        predicate = next(piece for piece in pieces if not piece.preposition)
        pieces = [piece for piece in pieces if piece is not predicate]
        if all(map(_is_adjective, predicate.phrases)) and not predicate.either:
            states = [*(phrase.head for phrase in predicate.phrases), *states]
        else:
            link = Link(Role.DESCRIPTION, "is", predicate.phrases, either=predicate.either)
            phrases = tuple(replace(phrase, links=(*phrase.links, link)) for phrase in phrases)
    by = next((piece for piece in pieces if piece.preposition == "by" and is_person(piece.noun)), None)
    if group.passive and by:
        clause, pieces = replace(clause, agent=by.noun), [piece for piece in pieces if piece is not by]
    if group.passive and lexicon().state(group.written):
        states = [group.written, *states]
    habit = (
        going and clause.verb in ("go", "come") and group.tense != Tense.PAST and not is_gerund(group.written)
    )
    if clause.verb == "belong" or (habit and any(piece.preposition for piece in pieces)):
        clause = replace(clause, verb="belong", ensured=True)
    return (
        replace(clause, tense=group.tense or Tense.PRESENT),
        [Piece("", phrases), *pieces, *exceptions],
        states,
    )


def _is_adjective(phrase: NounPhrase) -> bool:
    word = phrase.text.casefold()
    return word == phrase.head and "ADJ" in word_classes(word) and not lexicon().is_thing(word)


def _action(clause: Clause, pieces: list[Piece], manner: list[str]) -> str:
    """The lexicon's name for the verb, in the sense that its company gives it."""
    words = lexicon()
    action = words.sense(clause.verb, clause.particle) or words.sense(clause.verb) or clause.verb
    objects = [phrase for piece in pieces if not piece.preposition for phrase in piece.phrases]
    prepositions = {piece.preposition for piece in pieces}
    motion = words.action(action).motion
    worn = any(words.is_a(phrase.head, "clothing", "ppe", "shoe", "accessory") for phrase in objects)
    if action == "wear" and clause.verb == "put" and not worn:
        return "put"
    if clause.verb == "leave" and objects and all(p.is_a("room") for p in objects):
        return "exit"
    if clause.verb in ("look", "reach") and "for" in prepositions:
        return "find"
    if not objects and (clause.verb in _MAY_GO or (clause.verb, action) == ("turn", "rotate")):
        heads = prepositions & {"to", "towards", "into"} or (clause.verb == "move" and prepositions)
        return "go" if manner or heads else action
    carries = clause.verb not in _GOING_TO and (prepositions - {""} or clause.tense == Tense.PAST)
    if motion == Motion.GO and objects and carries:
        return "move"  # "the box went into the van", "drive the cart to the dock"
    if motion == Motion.TAKE and sum(not piece.preposition for piece in pieces) > 1:
        return "bring"
    if motion == Motion.TAKE and any(p.preposition in TOWARDS and not _is_ones_side(p.noun) for p in pieces):
        return "move"
    return action


def _is_ones_side(phrase: NounPhrase) -> bool:
    """The knife of "take the knife to your left" lies there, and does not go there."""
    return phrase.determiner in ("your", "my") and phrase.head in ("left", "right")


def _refined(clause: Clause, group: VerbGroup) -> Clause:
    """The clause with the denials and failures that its nouns and adverbs express."""
    nouns: list[NounPhrase] = [*clause.objects, *filter(None, [clause.agent])]
    none = any(phrase.determiner == "no" or phrase.head in ("nothing", "nobody") for phrase in nouns)
    if clause.stance == Stance.ASSERTED and (none or (clause.action == "skip" and not group.denied)):
        return replace(clause, stance=Stance.DENIED)
    in_vain = {"unsuccessfully", "without success"} & {*clause.manner}
    failed = in_vain or clause.action == "fail" or clause.verb == "try"
    return replace(clause, stance=Stance.ATTEMPTED) if failed else clause


def verb_is_next(cursor: Cursor) -> bool:
    """Whether a verb, or "not" and a verb, starts here."""
    return starts_verb(cursor, int(cursor.word() == "not"), expected=True) or cursor.word() in ("be", "have")
