"""Reading one clause: what opens it, its subject, its verb and what follows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language import grammar
from stepgraph.language.attachment import attachments, is_person, nested
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance, Tense
from stepgraph.language.complements import EXCEPT, Complements, Piece
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import PREPOSITIONS, listed
from stepgraph.language.inflection import verb_lemma, word_classes
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.tagging import is_content, is_gerund, is_past, is_place, starts_object, starts_verb
from stepgraph.language.tokens import Token
from stepgraph.language.verb_groups import VerbGroup

_FINITE = grammar.AUXILIARIES - {"do", "be", "have"} | {"needs", "wants", "belongs", "goes"}
_KEEPING = listed("be, keep, leave, want, need, like, have, stay, remain")  # "on" after these is a state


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
    subject_follows = cursor.word(1) in (
        "i",
        "you",
        "we",
        "he",
        "she",
        "they",
        "there",
        "it",
    ) or starts_object(cursor, 1)
    word = cursor.word()
    if word in grammar.AUXILIARIES - {"be", "been", "being"} and subject_follows:
        if (
            word in ("do", "have", "did", "had")
            and cursor.word(1) not in ("i", "you", "we", "they")
            and Stance.ASKED not in group.stances
            and cursor.text.rstrip()[-1:] != "?"
        ):
            return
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
        group.written, group.after_be, group.ensured, group.tense = (
            "",
            not infinitive and word != "stay",
            True,
            Tense.COMMAND,
        )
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
    moves = words.action(words.sense(verb)).motion != Motion.NONE
    ahead = 1 + starts_object(cursor, 1)
    name = [
        cursor.token(n).word
        for n in range(ahead, ahead + 3)
        if all(is_content(cursor, m) for m in range(ahead, n + 1))
    ]
    name = [part for part in name if part not in grammar.MANNERS]
    if (verb, word) == ("drop", "off") and not words.is_a(" ".join(name), "furniture"):
        return cursor.advance().word  # a parcel is dropped off, and not dropped from
    if (
        moves
        and word in ("in", "on", "off", "over")
        and (is_place(" ".join(name)) or (verb == "go" and name))
    ):
        return ""
    return cursor.advance().word


def _assembled(group: VerbGroup, subject: list[Piece], after: Complements, previous: Clause | None) -> Clause:
    verb = verb_lemma(group.written)
    clause = Clause(
        verb=verb,
        particle=after.particle,
        tense=group.tense or Tense.COMMAND,
        stance=group.stance,
        ensured=group.ensured,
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
    if subject and subject[0].phrases[0].head == "there":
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
    going = lexicon().action(lexicon().sense(clause.verb)).motion == Motion.GO
    if going and not is_person(phrases[0]) and lexicon().is_thing(phrases[0].head):  # "the cups go there"
        pieces = [
            p._replace(preposition=p.preposition or "at") if p.phrases[0].head == "there" else p
            for p in pieces
        ]
    has_object = any(not piece.preposition for piece in pieces)
    person = is_person(phrases[0]) and (
        going or has_object or not phrases[0].text.istitle() or phrases[0].head in grammar.PERSONAL
    )
    acts = person or lexicon().is_a(phrases[0].head, "robot") or has_object
    if group.obliged and phrases[0].head in ("you", "robot"):
        return replace(clause, tense=Tense.COMMAND), pieces, states
    if group.obliged:
        wish = replace(clause, stance=Stance.INTENDED) if clause.stance == Stance.ASSERTED else clause
        clause = (
            wish if person and not group.passive and clause.verb != "be" else replace(clause, ensured=True)
        )
    if acts and not group.passive and clause.verb != "be":
        tense = group.tense or (
            Tense.PAST if clause.verb in ("put", "set", "cut", "shut", "let") else Tense.PRESENT
        )
        return replace(clause, agent=phrases[0], tense=tense), pieces, states
    if clause.verb == "be" and has_object:  # "this is a mug"
        likeness = next(piece for piece in pieces if not piece.preposition)
        pieces = [piece for piece in pieces if piece is not likeness]
        if all(map(_is_adjective, likeness.phrases)) and not likeness.either:
            states = [*(phrase.head for phrase in likeness.phrases), *states]
        else:
            link = Link(Role.LIKENESS, "is", likeness.phrases, either=likeness.either)
            phrases = tuple(replace(phrase, links=(*phrase.links, link)) for phrase in phrases)
    by = next((piece for piece in pieces if piece.preposition == "by" and is_person(piece.phrases[0])), None)
    if group.passive and by:
        clause, pieces = replace(clause, agent=by.phrases[0]), [piece for piece in pieces if piece is not by]
    if group.passive and lexicon().state(group.written):
        states = [group.written, *states]
    if (
        going
        and clause.verb in ("go", "come")
        and group.tense != Tense.PAST
        and not is_gerund(group.written)
        and any(p.preposition for p in pieces)
    ):
        clause = replace(clause, verb="belong")
    ensured = clause.ensured or clause.verb == "belong"
    return (
        replace(clause, ensured=ensured, tense=group.tense or Tense.PRESENT),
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
    if (
        action == "wear"
        and clause.verb == "put"
        and not any(words.is_a(p.head, "clothing", "ppe", "shoe", "accessory") for p in objects)
    ):
        return "put"
    if clause.verb == "leave" and objects and all(words.is_a(" ".join(p.words), "room") for p in objects):
        return "exit"
    if clause.verb in ("look", "reach") and "for" in prepositions:
        return "find"
    if not objects and (
        clause.verb in ("move", "return", "get", "run", "continue", "pass")
        or (clause.verb == "turn" and action == "rotate")
    ):
        heads = prepositions & {"to", "towards", "into"} or (clause.verb == "move" and prepositions)
        return "go" if manner or heads else action
    if (
        motion == Motion.GO
        and objects
        and (
            clause.verb not in ("enter", "approach", "reach", "visit", "cross", "meet")
            and (prepositions - {""} or clause.tense == Tense.PAST)
        )
    ):
        return "move"  # "the box went into the van", "drive the cart to the dock"
    if motion == Motion.TAKE and sum(not piece.preposition for piece in pieces) > 1:
        return "bring"
    if motion == Motion.TAKE and prepositions & {"to", "into", "onto"}:
        return "move"
    return action


def _refined(clause: Clause, group: VerbGroup) -> Clause:
    """The clause with the denials and failures that its nouns and adverbs express."""
    nouns: list[NounPhrase] = [*clause.objects, *filter(None, [clause.agent])]
    none = any(phrase.determiner == "no" or phrase.head in ("nothing", "nobody") for phrase in nouns)
    if clause.stance == Stance.ASSERTED and (none or (clause.action == "skip" and not group.denied)):
        return replace(clause, stance=Stance.DENIED)
    if (
        {"unsuccessfully", "without success"} & {*clause.manner}
        or clause.action == "fail"
        or clause.verb == "try"
    ):
        return replace(clause, stance=Stance.ATTEMPTED)
    return clause


def verb_is_next(cursor: Cursor) -> bool:
    """Whether a verb, or "not" and a verb, starts here."""
    return starts_verb(cursor, int(cursor.word() == "not"), expected=True) or cursor.word() in ("be", "have")
