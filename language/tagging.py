"""Whether a word is a noun or a verb where it stands."""

from __future__ import annotations

from stepgraph.language import grammar
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import AUXILIARIES, DETERMINERS, FILLERS, FUNCTION_WORDS, listed
from stepgraph.language.inflection import adjective_lemma, in_dictionary, singular, verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon

_ALWAYS_FINITE = listed("go, goes, belong, belongs, need, needs, stay, stays")
_ALWAYS_VERBS = _ALWAYS_FINITE | listed("containing, holding, using")
_PLACES = listed("furniture, room, area, container, fitting, kitchen appliance, instrument")
_OBJECT_PRONOUNS = listed("it, them, me, us, him, everything, something, anything")
_SUBJECT_PRONOUNS = grammar.SUBJECT_PRONOUNS | listed("someone, somebody, nobody")
_FRAMES = grammar.REQUESTS | grammar.ENSURING | grammar.PROHIBITIONS - {"not"}
_OPENING_A_CLAUSE = _FRAMES.union(grammar.CONNECTIVES, grammar.QUESTION_WORDS, _SUBJECT_PRONOUNS)
SUFFIXES = listed("colored, coloured, shaped, sized, flavored, flavoured, most")
_AFTER_LETTER = AUXILIARIES - {"can"} | {"", ",", "and", "to", "in", "on", "into", "onto", "from"}
_LOOKAHEAD = 12


def is_content(cursor: Cursor, ahead: int = 0) -> bool:
    """Whether the token could be part of a name."""
    token = cursor.token(ahead)
    if cursor.in_compound(ahead) or token.is_slot or token.is_code:
        return True
    if token.word == "can":
        return not _can_is_modal(cursor, ahead)
    if not token.is_word or token.word in FUNCTION_WORDS or is_adverb(token.word):
        return False
    return not cursor.peek(FILLERS, ahead) and " " not in cursor.peek(grammar.PREPOSITIONS, ahead)


def _can_is_modal(cursor: Cursor, ahead: int) -> bool:
    if cursor.word(ahead - 1) in DETERMINERS:
        return False
    following = cursor.word(ahead + 1)
    before_verb = following in lexicon().verbs and not lexicon().is_thing(following)
    return following in _SUBJECT_PRONOUNS or following in ("be", "not", "u") or before_verb


def is_adverb(word: str) -> bool:
    """Whether a word is an adverb in -ly, and no noun like "jelly"."""
    classes = word_classes(word) if word.endswith("ly") else ()
    named = "NOUN" in classes or word in lexicon().words
    return "ADV" in classes and not named and (len(word) > 5 or in_dictionary(word))


def is_describing(word: str) -> bool:
    """Whether a word is more likely to describe a noun than to be one."""
    if lexicon().quality(adjective_lemma(word)) or word in SUFFIXES or word in ("other", "same", "very"):
        return True
    classes = word_classes(word)
    return not lexicon().is_thing(word) and ("NOUN" not in classes or word in lexicon().features)


def is_past(word: str) -> bool:
    """Whether a word is a past form that differs from the base form."""
    return not word.endswith(("s", "ing")) and verb_lemma(word) != word and verb_lemma(word) != singular(word)


def is_gerund(word: str) -> bool:
    """Whether a word is the -ing form of a verb."""
    return word.endswith("ing") and verb_lemma(word) != word


def is_place(name: str) -> bool:
    """Whether things are usually put in or on what has this name."""
    return lexicon().is_a(name, *_PLACES)


def starts_object(cursor: Cursor, ahead: int) -> bool:
    """Whether a determiner or a pronoun such as "it" stands there."""
    word = cursor.word(ahead)
    if word == "a" and cursor.word(ahead + 1) in _AFTER_LETTER and not cursor.in_compound(ahead + 1):
        return False  # "rack A is full"
    return word in _OBJECT_PRONOUNS or (word in DETERMINERS and word != "that")


def starts_verb(cursor: Cursor, ahead: int = 0, *, expected: bool = False) -> bool:
    """Whether a verb with no subject starts there. It is `expected` at the start of a sentence."""
    token, following = cursor.token(ahead), cursor.word(ahead + 1)
    word, lemma, words = token.word, verb_lemma(token.word), lexicon()
    if not token.is_word or token.glued or word in FUNCTION_WORDS - {"like"} or is_adverb(word):
        return False
    listed_name = cursor.word(ahead - 1) == "and" and cursor.token(ahead - 2).text.istitle()
    if following == "'s" or (listed_name and token.text.istitle()):
        return False  # "Mark's pen", "give Alice and Bob a pen"
    if word == "left" and following in ("", ",", "and", "then", "again", "to"):
        return False
    known = lemma in words.verbs
    if expected and _names_a_subject(cursor, ahead):
        return False
    if cursor.token(ahead + 1).glued:  # "pick-up the cup" and "Wash bottle.", not "Water bottle on the tray"
        alone = expected and not cursor.token(ahead + 2).word
        return known and (alone or bool(words.sense(lemma, cursor.token(ahead + 1).word)))
    if following in AUXILIARIES or following in _ALWAYS_VERBS - {"using"} or following == "of":
        return known and lemma in ("let", "dispose", "go")
    pointed = expected and following == "that" and words.is_thing(cursor.word(ahead + 2))
    if starts_object(cursor, ahead + 1) or (pointed and known):
        return known or "VERB" in word_classes(word) or (expected and not words.is_thing(word))
    if known and words.sense(lemma, following) and following:
        return True
    if words.is_thing(word) and not is_past(word):
        return known and word == lemma and _thing_is_verb(cursor, ahead, expected)
    if not known:
        classes = word_classes(word)
        plain = expected and word == lemma and not words.quality(word) and word != "one"
        return "VERB" in classes and (len(classes) == 1 or (plain and not _is_subject(cursor, ahead)))
    if words.quality(word) and is_content(cursor, ahead + 1):
        return not _is_subject(cursor, ahead) and (expected or not _is_described_thing(cursor, ahead))
    return not (word != lemma and not is_past(word) and is_past(following))  # "housing clamped"


def _names_a_subject(cursor: Cursor, ahead: int) -> bool:
    """The Mark of "Mark took the pen" and the bin of "bin C4 holds 9 bolts" are no verbs."""
    word, label = cursor.word(ahead), cursor.token(ahead + 1)
    if word != verb_lemma(word) or word in (*grammar.CATENATIVES, "get", "let", "help", "make"):
        return False
    if label.number is not None and cursor.word(ahead + 2) in ("is", "was"):
        return True  # "order 55 is on the bench"
    letter = len(label.text) == 1 and label.text.isupper()
    labelled = lexicon().is_thing(word) and (label.is_code or letter or label.number is not None)
    acts = not labelled and label.word in grammar.SAME_IN_THE_PAST and starts_object(cursor, ahead + 2)
    return acts or is_finite_verb(cursor, ahead + 1 + labelled)


def is_finite_verb(cursor: Cursor, ahead: int) -> bool:
    """Whether a listed verb in its past or -s form stands there, with its object straight after it."""
    word = cursor.word(ahead)
    inflected = word != verb_lemma(word) and not is_gerund(word) and verb_lemma(word) in lexicon().verbs
    counted = cursor.token(ahead + 1).number is not None and not lexicon().quality(word)
    has_object = counted or starts_object(cursor, ahead + 1)
    return inflected and has_object and not lexicon().is_thing(singular(word))


def _thing_is_verb(cursor: Cursor, ahead: int, expected: bool) -> bool:
    """ "Label tubes" and "centrifuge for 5 min", but not "water in the jug" or "plate 2 moved"."""
    following = cursor.token(ahead + 1)
    if following.number is not None:
        counted = expected and cursor.word(ahead + 2) == "of"
        before_noun = is_content(cursor, ahead + 2) and not is_past(cursor.word(ahead + 2))
        return counted or bool(following.unit) or before_noun
    if cursor.word(ahead) == "stand" and cursor.peek(grammar.LANDMARKS, ahead + 1):
        return True
    if following.word in ("for", "at") or is_adverb(following.word):
        return True
    if is_content(cursor, ahead + 1):
        adjacent = lexicon().state(following.word) and not is_content(cursor, ahead + 2)
        is_noun = adjacent or _is_subject(cursor, ahead)
        return not is_noun and (expected or not _is_described_thing(cursor, ahead))
    return expected and following.word in ("", "and", "with", "until", "into")


def _is_described_thing(cursor: Cursor, ahead: int) -> bool:
    """Whether "...and empty tube" goes on with a list: a place follows, or other items have articles."""
    end = ahead
    while is_content(cursor, end) and end < ahead + _LOOKAHEAD:
        end += 1
    if cursor.word(end) in ("in", "on", "to", "into", "onto", "inside", "from"):
        return verb_lemma(cursor.word(ahead)) not in ("cut", "empty") or cursor.word(end) != "into"
    articles = any(cursor.word(back) in DETERMINERS for back in range(ahead - 5, ahead))
    return articles and cursor.word(ahead) not in ("open", "close", "shut")


def _is_subject(cursor: Cursor, ahead: int) -> bool:
    """Whether the bare words from there on run straight into a finite verb: "clean towels go here"."""
    for end in range(ahead + 1, ahead + _LOOKAHEAD):
        if not is_content(cursor, end):
            return cursor.word(end) in AUXILIARIES
        last_of_two = end == ahead + 1 and not is_content(cursor, end + 1)
        if last_of_two and follows_noun_as_verb(cursor, end, subject=True):
            return not lexicon().sense(cursor.word(ahead)) or is_past(cursor.word(end))
        if cursor.word(end) in _ALWAYS_FINITE:
            return True
    return False


def follows_noun_as_verb(cursor: Cursor, ahead: int, *, subject: bool) -> bool:
    """Whether the word there, which comes after a noun, is a verb and so no part of the name."""
    word, previous, words = cursor.word(ahead), cursor.token(ahead - 1).word, lexicon()
    if word in _ALWAYS_VERBS or (subject and is_finite_verb(cursor, ahead)):
        return True
    if not word or word in SUFFIXES or (is_describing(previous) and not words.is_thing(previous)):
        return False
    lemma, before_object = verb_lemma(word), starts_object(cursor, ahead + 1)
    known = lemma in words.verbs or lemma in grammar.RESTING
    if cursor.word(ahead + 1) in ("up", "out", "away", "down") and starts_object(cursor, ahead + 2):
        before_object = bool(words.sense(lemma, cursor.word(ahead + 1)))
    if words.is_thing(word):
        return subject and known and before_object and word != lemma
    if is_past(word):
        return True
    verbal = known or before_object or "NOUN" not in word_classes(word)
    if is_gerund(word):
        return verbal and not is_content(cursor, ahead + 1)
    if word.endswith("s") and word != lemma:
        return subject and (verbal or (cursor.word(ahead + 1) == "into" and "VERB" in word_classes(word)))
    after_plural = subject and singular(previous) != previous
    return known and (before_object or after_plural or word_classes(word) == {"VERB"})


def starts_clause(cursor: Cursor, ahead: int, *, reported: bool) -> bool:
    """Whether a clause with a verb of its own starts there. In a `reported` one, past forms are verbs."""
    while filler := cursor.peek(FILLERS, ahead) or cursor.word(ahead) * is_adverb(cursor.word(ahead)):
        ahead += len(filler.split())
    word = cursor.word(ahead)
    if cursor.peek(_OPENING_A_CLAUSE, ahead):
        return True
    if starts_verb(cursor, ahead):
        return reported or not (is_past(word) and is_content(cursor, ahead + 1))
    for end in range(ahead, ahead + _LOOKAHEAD):
        word = cursor.word(end)
        if word in AUXILIARIES and not is_content(cursor, end):
            return True
        if not cursor.token(end).word or word in (",", "where") or word in grammar.CONNECTIVES:
            break
        if end > ahead and (word in grammar.RELATIVES or word in _SUBJECT_PRONOUNS or word == "to"):
            break
        after_noun = end > ahead and (is_content(cursor, end - 1) or cursor.word(end - 1) == "it")
        if after_noun and is_content(cursor, end) and follows_noun_as_verb(cursor, end, subject=True):
            return word in _ALWAYS_FINITE or (reported and not is_gerund(word))
    return False
