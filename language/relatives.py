"""Reading what describes a noun from behind: "that is in the sink", "labelled B", "to write with"."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language import grammar
from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import FILLERS, LANDMARKS, PREPOSITIONS, listed
from stepgraph.language.inflection import verb_lemma
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.noun_phrases import noun_phrase
from stepgraph.language.tagging import is_content, is_gerund, is_past, starts_clause, starts_verb

_HAVING = listed("have, contain, hold, carry, fill, full")
_NAMING = listed("label, mark, name, call, color, colour, paint, make, say, number, tag, read, shape")
_OWNING = listed("belong, own, address")
_REDUCED = listed(
    "labelled, labeled, marked, named, called, numbered, tagged, made, filled, full, located, situated,"
    "placed, stored, kept, addressed, owned, shaped"
)
_PURPOSEFUL = listed("something, everything, thing, tool, item, object, stuff")
_PURPOSES = listed(
    "to, to help, to help me, for, i can, i can use to, i could, can, will, we can, you can, you could,"
    "used to, used for, you use to"
)
_STATIVE = grammar.RESTING | _HAVING | _OWNING | listed("lay, hang, wait, match")
_HELPING = grammar.AUXILIARIES | FILLERS
_SPEAKERS = listed("i, you, we")
_TELLERS = grammar.SUBJECT_PRONOUNS | {"someone", "somebody"}
_DEEPEST = 2
_ROLES = dict.fromkeys([*LANDMARKS.values(), "by"], Role.LANDMARK)
_ROLES |= dict.fromkeys([*grammar.AT, "from", "into", "onto"], Role.PLACE)
_ROLES |= {"with": Role.CONTENT, "without": Role.CONTENT, "of": Role.WHOLE, "as": Role.DESCRIPTION}


def role_of(preposition: str) -> Role:
    """What an evened preposition says of the noun before it."""
    return _ROLES.get(preposition, Role.OTHER)


def described_phrase(cursor: Cursor, *, subject: bool = False, depth: int = 0) -> NounPhrase | None:
    """The noun phrase that starts here, with its relative clauses."""
    phrase = noun_phrase(cursor, subject=subject)
    if (
        not phrase
        or depth > _DEEPEST
        or phrase.head in (*grammar.PERSONAL - {"someone"}, "it", "them", "there")
    ):
        return phrase
    for _ in range(_DEEPEST):
        phrase = _with_purpose(cursor, phrase, depth)
        before = cursor.at
        if (link := _relative(cursor, phrase, subject, depth + 1)) is None:
            cursor.at = before
            break
        phrase = replace(phrase, links=(*phrase.links, link))
    return phrase


def _with_purpose(cursor: Cursor, phrase: NounPhrase, depth: int) -> NounPhrase:
    """ "Something to cut the rope with"."""
    if phrase.head not in _PURPOSEFUL or (phrase.determiner == "the" and cursor.word() == "to"):
        return phrase
    before = cursor.at
    cursor.take(("that", "which", "that is", "which is"))
    opened = "" if cursor.peek(("can go", "can stay", "will go", "to go")) else cursor.take(_PURPOSES)
    is_verb = starts_verb(cursor, expected=True) or verb_lemma(cursor.word()) in lexicon().verbs
    if not (opened and is_verb) or (opened.endswith("for") and not is_gerund(cursor.word())):
        cursor.at = before
        return phrase
    phrase = replace(phrase, purpose=verb_lemma(cursor.advance().word))
    cursor.take(grammar.PARTICLES)
    if cursor.word() not in ("go", "goes") and (target := described_phrase(cursor, depth=depth + 1)):
        phrase = replace(phrase, links=(*phrase.links, Link(Role.OBJECT, "", (target,))))
    while cursor.word() in (*grammar.PARTICLES, "with", "from") and (
        not noun_follows(cursor, 1) or cursor.word(1) in ("go", "goes", "belongs")
    ):
        cursor.advance()
    return phrase


def noun_follows(cursor: Cursor, ahead: int) -> bool:
    """Whether a noun phrase starts there."""
    before = cursor.at
    cursor.at += ahead
    found = noun_phrase(cursor) is not None and cursor.tokens[before + ahead].word not in _SPEAKERS - {"you"}
    cursor.at = before
    return found


def _relative(cursor: Cursor, phrase: NounPhrase, subject: bool, depth: int) -> Link | None:
    word = cursor.word()
    if cursor.take(("where", "on which", "in which")):
        inner = noun_phrase(cursor, subject=True)
        rests = verb_lemma(cursor.advance().word) in grammar.RESTING | {"keep", "are"}
        if inner is None or inner.is_pronoun or not rests:
            return None
        cursor.take(("kept", "located", "sitting", "stored"))
        return Link(Role.CONTENT, "with", (inner,))
    if cursor.take(("that", "which", "who", ", which", ", who")):
        if word == "that" and is_content(cursor) and not starts_verb(cursor, expected=True):
            return None  # "give Bob that cup"
        return _told(cursor, depth) or _predicate(cursor, depth)
    told = word in _TELLERS and phrase.determiner in ("the", "all", "")
    if told and ((word in _SPEAKERS and not subject) or (phrase.determiner and is_past(cursor.word(1)))):
        return _told(cursor, depth)
    reduced = word in _REDUCED or (word == "left" and cursor.word(1) in ("on", "in"))
    if subject and verb_lemma(word) not in ("name", "call", "mark", "number", "full", "locate"):
        reduced = False
    resting = is_gerund(word) and verb_lemma(word) in _STATIVE
    return _predicate(cursor, depth) if reduced or resting else None


def _told(cursor: Cursor, depth: int) -> Link | None:
    """ "(That) I left on the desk", "you are holding", "the cup is on"."""
    before = cursor.at
    speaker = noun_phrase(cursor, subject=True) if cursor.word() in (*_TELLERS, "the") else None
    if speaker is None:
        return None
    helped = [cursor.advance().word for _ in range(3) if cursor.word() in _HELPING]
    verb = cursor.word()
    if verb in ("on", "in") and not noun_follows(cursor, 1):
        return Link(Role.CONTENT, "with", (speaker,)) if cursor.advance() else None
    if verb in ("like", "love", "enjoy") and not noun_follows(cursor, 1) and cursor.word(1) != "to":
        return Link(Role.OTHER, "liked") if cursor.advance() else None
    if not is_content(cursor) or {"will", "would"} & {*helped} or ("am" in helped and not is_gerund(verb)):
        cursor.at = before
        return None
    action = lexicon().sense(verb_lemma(cursor.advance().word))
    while cursor.word() in ("up", "down", "earlier", "before") and not noun_follows(cursor, 1):
        cursor.advance()
    if lexicon().action(action).motion == Motion.TAKE and is_gerund(verb):
        return Link(Role.PLACE, "with", (speaker,))
    if action in ("find", "see") and not is_past(verb):
        return Link(Role.OTHER, "you find")
    if cursor.preposition() in grammar.AT and is_past(verb):
        return _predicate(cursor, depth)
    return Link(Role.OTHER, f"{speaker.text} {verb}")


def _predicate(cursor: Cursor, depth: int) -> Link | None:
    negated, verb = False, ""
    while cursor.word() in _HELPING or cursor.word() in ("not", "currently", "got"):
        word = cursor.advance().word
        negated ^= word == "not"
        verb = "have" if word in ("has", "have") else "" if word in grammar.BE else verb
    lemma = verb_lemma(cursor.word())
    listed_verb = lemma in _STATIVE or lemma in _NAMING
    placed = cursor.word(1) in PREPOSITIONS and lexicon().motion(lemma) in (Motion.PUT, Motion.FALL)
    if (listed_verb and (lemma != "full" or cursor.word(1) == "of")) or placed or cursor.word() == "kept":
        verb = verb_lemma(cursor.advance().word)
    before = cursor.at
    preposition = PREPOSITIONS.get(cursor.take(PREPOSITIONS), "")
    if (phrases := _alternatives(cursor, depth)) == ():
        cursor.at = before if cursor.word(-1) in PREPOSITIONS else before - bool(verb)
        state = cursor.advance()
        described = NounPhrase(state.text, state.start, state.end, state.word)
        return Link(Role.DESCRIPTION, "", (described,), negated) if state.is_word else None
    if verb in _HAVING:
        cursor.take(("in it", "on it", "inside", "inside it", "in them", "on them", "on top", "on top of it"))
        return Link(Role.CONTENT, "with", phrases, negated)
    if verb in _OWNING:
        return Link(Role.WHOLE, "of", phrases, negated)
    if verb in _NAMING or not preposition:
        return Link(Role.DESCRIPTION, "matching" * (verb == "match"), phrases, negated)
    return Link(role_of(preposition), preposition, phrases, negated)


def _alternatives(cursor: Cursor, depth: int) -> tuple[NounPhrase, ...]:
    phrases: list[NounPhrase] = []
    while len(phrases) < 8 and (phrase := described_phrase(cursor, depth=depth)):
        phrases.append(phrase)
        family = lexicon().quality(phrase.head)
        in_list = cursor.word() == "," and family and family == lexicon().quality(cursor.word(1))
        join = cursor.peek(("or", "nor", ", or", ", nor")) or "," * bool(in_list)
        if not join or starts_clause(cursor, len(join.split()), reported=False):
            break
        cursor.at += len(join.split())
    return tuple(phrases)
