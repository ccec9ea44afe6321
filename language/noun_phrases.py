"""Reading one noun phrase: its determiners and numbers, the words of its name, and "of"."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Amount, Link, NounPhrase, Role
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import (
    DETERMINERS,
    GENERAL_NOUNS,
    MANNERS,
    PRONOUNS,
    SUBJECT_PRONOUNS,
    TIMES,
    evened,
    listed,
)
from stepgraph.language.inflection import TWO_SENSES, singular
from stepgraph.language.lexicon import lexicon
from stepgraph.language.quantities import unit_named
from stepgraph.language.tagging import (
    follows_noun_as_verb,
    is_adverb,
    is_content,
    is_describing,
    is_finite_verb,
    is_past,
    is_place,
    starts_object,
)

BOUNDS = evened(
    at_least="at least, no fewer than, no less than",
    at_most="at most, no more than",
    more_than="more than",
    fewer_than="fewer than, less than",
    exactly="exactly, precisely, only, just",
    about="about, approximately, approx, roughly",
)
_COUNTS = {"a couple of": 2, "a couple": 2, "half a dozen": 6}
_NOUNS_AFTER_ARTICLE = listed("inside, outside, next, near, nearest, nearby, opposite, only, very")
_GROUPS = listed("stack, pile, bunch, batch, set, pair, couple, rest, remainder")
_LONGEST = 12  # words
_DEEPEST = 3


def quantity(cursor: Cursor) -> Amount | None:
    """The number and unit that start here, if any do."""
    first, token = cursor.at, cursor.token()
    if token.unit:
        return Amount(cursor.advance().text, token.number, token.unit, token.upto)
    if token.word in TIMES and not (
        starts_object(cursor, 1) or cursor.word(1) in (*SUBJECT_PRONOUNS, "done")
    ):
        return Amount(cursor.advance().text, float(TIMES[token.word]), "times")
    length = 1 + (cursor.word(1) == "more")
    written = cursor.token(length).text
    unit = "times" if written in ("time", "times") else unit_named(written)
    one = token.word in ("a", "an") and len(written) > 3 and not is_content(cursor, 2)  # not "a second cup"
    counts = token.number is not None and (length > 1 or unit == "times")
    if not (unit and (one or counts or token.is_slot)):
        return None
    cursor.at += length + 1
    return Amount(cursor.since(first)[0], 1.0 if one else token.number, unit, token.upto)


def noun_phrase(cursor: Cursor, *, subject: bool = False, depth: int = 0) -> NounPhrase | None:
    """The phrase that starts here, without the prepositions and relative clauses that follow it."""
    first = cursor.at
    phrase = _determiners(cursor)
    phrase = _pronoun(cursor, phrase) or _named(cursor, phrase, subject, cursor.at > first)
    if not (phrase.head or phrase.codes or phrase.quantity):
        article = phrase.determiner in ("", "the", "a", "my", "your", "its")
        if article and not (phrase.count or phrase.ordinal or cursor.since(first)[0].lower() == "his"):
            cursor.at = first
            return None
        many = (phrase.count or 0) > 1 or phrase.determiner in ("all", "both", "each", "some")
        phrase = replace(phrase, head="one", plural=many)
    if depth < _DEEPEST:
        phrase = _possessed(cursor, _spanned(cursor, first, phrase), subject, depth)
        phrase = _with_of(cursor, phrase, subject, depth)
    return _spanned(cursor, first, phrase)


def _spanned(cursor: Cursor, first: int, phrase: NounPhrase) -> NounPhrase:
    text, start, end = cursor.since(first)
    return replace(phrase, text=text, start=start, end=end)


def _determiners(cursor: Cursor) -> NounPhrase:
    phrase = NounPhrase()
    for _ in range(_LONGEST):
        token = cursor.token()
        if cursor.peek(BOUNDS) and cursor.token(cursor.past(BOUNDS)).number is not None:
            phrase = replace(phrase, bound=BOUNDS[cursor.take(BOUNDS)])
            continue
        if not phrase.quantity and (amount := quantity(cursor)):
            phrase = _with_strength(cursor, replace(phrase, quantity=amount))
        elif counted := cursor.take(_COUNTS):
            phrase = replace(phrase, count=_COUNTS[counted])
        elif _is_determiner(cursor):
            said = DETERMINERS[cursor.take(DETERMINERS)]
            partitive = phrase.count is not None and said in ("the", "my", "your", "its")
            phrase = replace(phrase, determiner=phrase.determiner or ("any" if partitive else said))
        elif token.number is not None and not cursor.token(1).glued:
            phrase = _counted(cursor, phrase)
        else:
            break
        if cursor.word() == "of" and (is_content(cursor, 1) or cursor.word(1) in (*DETERMINERS, *PRONOUNS)):
            cursor.advance()
    return phrase


def _with_strength(cursor: Cursor, phrase: NounPhrase) -> NounPhrase:
    """The "80%" of 5 mL of 80% ethanol tells it from other ethanol, as a code does."""
    if cursor.word() != "of" or not (cursor.token(1).unit and is_content(cursor, 2)):
        return phrase
    cursor.advance()
    return replace(phrase, codes=(*phrase.codes, cursor.advance().text.casefold().replace(" ", "")))


def _counted(cursor: Cursor, phrase: NounPhrase) -> NounPhrase:
    token = cursor.advance()
    if token.number is None or token.upto or token.number < 0 or not token.number.is_integer():
        return replace(phrase, quantity=Amount(token.text, token.number, upto=token.upto))
    if phrase.count is not None:  # "one of the two"
        return phrase
    return replace(phrase, count=int(token.number), bound=cursor.take(("more",)) or phrase.bound)


def _is_determiner(cursor: Cursor) -> bool:
    found = cursor.peek(DETERMINERS)
    if found in PRONOUNS or cursor.peek(PRONOUNS) == "no one":  # "that cup", but not "put that back"
        names = is_content(cursor, 1) and (cursor.word(1) not in MANNERS or is_content(cursor, 2))
        return found != "no" and (names or cursor.token(1).number is not None)
    return bool(found)


def _pronoun(cursor: Cursor, phrase: NounPhrase) -> NounPhrase | None:
    if not (written := cursor.take(PRONOUNS)):
        return None
    head = PRONOUNS[written]
    phrase = replace(phrase, head=head, plural=head in ("them", "everything", "everyone"))
    if head in ("it", "them") and cursor.word() in ("all", "both") and not starts_object(cursor, 1):
        return replace(phrase, determiner=cursor.advance().word, plural=True)
    while head in GENERAL_NOUNS and len(phrase.modifiers) < _LONGEST:  # "something cold"
        word, words = cursor.word(), lexicon()
        is_verb = not words.quality(word) and (
            word in words.verbs or (is_past(word) and word not in words.words)
        )
        describes = is_content(cursor) and is_describing(word) and word not in MANNERS and not is_verb
        if not describes and word != "else":
            break
        phrase = replace(phrase, modifiers=(*phrase.modifiers, "other" if word == "else" else word))
        cursor.advance()
    return phrase


def _named(cursor: Cursor, phrase: NounPhrase, subject: bool, determined: bool) -> NounPhrase:
    """The phrase with the words and codes of its name."""
    words: list[str] = []
    for _ in range(_LONGEST):
        token = cursor.token()
        if _is_code(cursor, words):
            words = words[:-1] if words[-1:] == ["number"] else words
            code = token.word if token.number is None or token.upto else f"{token.number:.12g}"
            phrase = replace(phrase, codes=(*phrase.codes, code))
        elif token.number is not None and all(map(is_describing, words)) and (amount := quantity(cursor)):
            phrase = replace(phrase, quantity=amount)
            continue
        elif (token.ordinal or token.word == "last") and (determined or is_content(cursor, 1)) and not words:
            phrase = replace(phrase, ordinal=token.ordinal or -1)
        elif _goes_on(cursor, words, subject, determined, bool(phrase.codes)):
            words.append(token.word)
        elif not (words and _joins_adjectives(cursor, words[-1])):
            break
        cursor.advance()
    if not words:
        return phrase
    plural = singular(words[-1]) != words[-1] or words[-1] in TWO_SENSES or words[-1] in ("clothes", "stuff")
    plural &= phrase.count != 1
    *modifiers, head = map(singular, words)
    return replace(phrase, head=head, modifiers=tuple(modifiers), plural=plural)


def _is_code(cursor: Cursor, words: list[str]) -> bool:
    token, following = cursor.token(), cursor.token(1)
    if token.is_code:
        return not lexicon().is_thing(token.word)
    if token.unit or not words:
        return token.number is not None and following.glued and not token.unit
    only_described, before_noun = all(map(is_describing, words)), is_content(cursor, 1)
    if token.number is not None:
        plural = singular(following.word) != following.word
        counts = before_noun and (plural or only_described) and not is_finite_verb(cursor, 1)
        describes = is_describing(words[-1]) or not lexicon().is_thing(words[-1]) or words[-1] == "orange"
        is_one = token.word == "one" and describes
        return token.glued or not (is_one or counts or cursor.word(1) in ("more", "of", "time", "times"))
    if token.is_slot:
        return not only_described and not unit_named(following.text)
    if token.word in ("a", "i"):
        is_word = before_noun or following.number is not None or token.word == "i"
        acts = token.text == "A" and (is_past(cursor.word(1)) or is_finite_verb(cursor, 1))  # "rack A fell"
        return token.glued or acts or not is_word
    is_letter = len(token.word) == 1 and token.is_word and not following.glued
    return is_letter and not (before_noun and only_described)


def _goes_on(cursor: Cursor, words: list[str], subject: bool, determined: bool, coded: bool) -> bool:
    """Whether the next word belongs to the name that has begun with `words`."""
    token, word = cursor.token(), cursor.word()
    only_described = all(map(is_describing, words))
    if token.glued or word == "one":
        return True
    stresses = word in _NOUNS_AFTER_ARTICLE or (is_adverb(word) and is_content(cursor, 1))
    if determined and only_described and stresses:
        return not words or is_content(cursor, 1)
    if not is_content(cursor) or (token.is_slot and not only_described):
        return False
    if manner := cursor.peek(MANNERS):
        before_noun = is_content(cursor, 1) and cursor.word(1) not in MANNERS - {"left", "right"}
        article = determined and (bool(words) or cursor.token(-1).number is None)  # not "put one back"
        in_name = before_noun or (article and all(lexicon().quality(w) == "position" for w in words))
        is_well = word == "well" and cursor.token(1).is_code
        return " " not in manner and ((only_described and in_name) or is_well)
    if not words:
        if cursor.token(-1).number is not None and is_past(word) and not is_content(cursor, 1):
            return lexicon().is_thing(word)  # "two went to the shop"
        return not (coded and follows_noun_as_verb(cursor, 0, subject=subject))
    if follows_noun_as_verb(cursor, 0, subject=subject):
        return False
    describes = is_describing(word) and not lexicon().is_thing(word) and word != "most"
    goes_on = is_content(cursor, 1) and cursor.word(1) not in MANNERS
    lacks_noun = only_described and not lexicon().is_thing(words[-1])
    return goes_on or lacks_noun or not (describes or lexicon().state(word))


def _joins_adjectives(cursor: Cursor, last: str) -> bool:
    """The comma of "the small, black shelf", but not of "the red, green and blue blocks"."""
    families = {lexicon().quality(last), lexicon().quality(cursor.word(1))} - {""}
    return cursor.word() in (",", "and") and len(families) == 2 and not lexicon().is_thing(last)


def _possessed(cursor: Cursor, owner: NounPhrase, subject: bool, depth: int) -> NounPhrase:
    if cursor.word() != "'s":
        return owner
    is_verb = not is_content(cursor, 1) or (is_describing(cursor.word(1)) and not is_content(cursor, 2))
    if subject and is_verb:
        return owner
    cursor.advance()
    owned = None if is_verb else noun_phrase(cursor, subject=subject, depth=depth + 1)
    if owned is None:
        return replace(owner, plural=True)  # "the CD's"
    outer = owner.determiner if owner.determiner in ("all", "both", "each", "any") else "the"
    link = Link(Role.WHOLE, "'s", (replace(owner, count=None, determiner="the"),))
    return replace(owned, determiner=outer, count=owned.count or owner.count, links=(*owned.links, link))


def _with_of(cursor: Cursor, outer: NounPhrase, subject: bool, depth: int) -> NounPhrase:
    before = cursor.at
    inner = noun_phrase(cursor, subject=subject, depth=depth + 1) if cursor.take(("of",)) else None
    if inner is None:
        cursor.at = before
        return outer
    one_place = not inner.plural and is_place(inner.name)
    the_rest = outer.head == "rest" and one_place
    if outer.head == "content" or the_rest:
        where = (Link(Role.PLACE, "in", (inner,)),)
        return replace(outer, head="everything", modifiers=("other",) * the_rest, plural=True, links=where)
    ranks = is_describing(outer.head) and not lexicon().is_a(outer.head, "part") and inner.plural
    if outer.head == "one" or ranks:  # "the bigger of the two clamps"
        described = (*(word for word in outer.words if word != "one"), *inner.modifiers)
        return replace(outer, head=inner.head, modifiers=described, codes=inner.codes, links=inner.links)
    fitted = inner.determiner and one_place  # the drawer of the desk
    measures = lexicon().is_a(outer.head, "portion", "packaging") and not fitted
    if inner.head in ("colour", "color", "size") or not measures:
        return replace(outer, links=(*outer.links, Link(Role.WHOLE, "of", (inner,))))
    rest = ("other",) * (outer.head in ("rest", "remainder"))
    return replace(
        inner,
        modifiers=(*rest, *outer.modifiers, *inner.modifiers),
        determiner=outer.determiner,
        plural=outer.plural or (outer.head in _GROUPS and inner.plural),
        count=outer.count,
        bound=outer.bound,
        ordinal=outer.ordinal,
        codes=(*outer.codes, *inner.codes),
        portion=outer.head,
        quantity=outer.quantity or inner.quantity,
    )
