"""Reading what stands beside a verb, as a flat row of pieces. `attachment` then gives them roles."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from stepgraph.language import grammar
from stepgraph.language.clauses import Amount, NounPhrase
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import EXCEPTIONS, FILLERS, MANNERS, PARTICLES, PREPOSITIONS, TOWARDS
from stepgraph.language.inflection import verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.noun_lists import noun_list
from stepgraph.language.noun_phrases import BOUNDS, quantity
from stepgraph.language.relatives import noun_follows
from stepgraph.language.tagging import (
    is_adverb,
    is_content,
    is_describing,
    is_gerund,
    is_past,
    is_place,
    starts_clause,
    starts_object,
    starts_verb,
)

EXCEPT = "except"
_MOST_PIECES = 12
_AFTERTHOUGHTS = grammar.listed("too, as well, also, there, here")


class Piece(NamedTuple):
    """Noun phrases, and the evened preposition before them: "" for none, or EXCEPT."""

    preposition: str
    phrases: tuple[NounPhrase, ...]
    either: bool = False
    negated: bool = False

    @property
    def noun(self) -> NounPhrase:
        return self.phrases[0]


@dataclass
class Complements:
    """Gathers one clause's pieces. In `subject` position, reading stops at anything like a verb."""

    cursor: Cursor
    subject: bool = False
    reported: bool = False
    pieces: list[Piece] = field(default_factory=list)
    particle: str = ""
    states: list[str] = field(default_factory=list)
    manner: list[str] = field(default_factory=list)
    quantities: list[Amount] = field(default_factory=list)

    @property
    def bare(self) -> list[Piece]:
        return [piece for piece in self.pieces if not piece.preposition]

    def read(self) -> Complements:
        """Read as far as the clause goes."""
        while not self.cursor.done and len(self.pieces) < _MOST_PIECES:
            aside = self._filler() or self._exception() or self._manner()
            if not (aside or self._preposition() or self._particle() or self._state() or self._bare()):
                break
        return self

    def read_fronted(self) -> None:
        """Read the pieces that open a clause: "From the fridge, ...", "Instead of the mug, ..."."""
        while len(self.pieces) < _MOST_PIECES and (self._exception() or self._preposition()):
            self.cursor.take((",",))

    def _filler(self) -> bool:
        cursor = self.cursor
        if cursor.word() == ",":
            ahead = cursor.past(FILLERS, 1)
            excepts = self._is_exception(ahead) or self._is_exception(1)
            how = cursor.peek(MANNERS, ahead) not in ("", "first", "last") and not is_content(
                cursor, ahead + 1
            )
            placed = cursor.preposition(ahead) and not self._verb_after_preposition(ahead)
            idle = excepts or ((how or placed) and not starts_verb(cursor, ahead))
        elif cursor.word() in ("right", "straight"):  # "right into the bin"
            stresses = cursor.preposition(1) or cursor.word(1) in ("here", "there", "back")
            idle = (
                stresses
                and " " not in cursor.peek(PREPOSITIONS)
                and cursor.word(-1) not in ("turn", "turned")
            )
        else:
            idle = False
        return bool(cursor.advance() if idle else not self._is_exception(0) and cursor.take(FILLERS))

    def _is_exception(self, ahead: int) -> bool:
        cursor = self.cursor
        if not (found := cursor.peek(EXCEPTIONS, ahead)):
            return False
        after = cursor.past(EXCEPTIONS, ahead)
        if " " in cursor.peek(grammar.CONNECTIVES, ahead) or starts_verb(cursor, after):
            return False
        if found in ("but", "not", "but not", "and not") and starts_clause(
            cursor, after, reported=self.reported
        ):
            return False
        return noun_follows(cursor, after) or bool(found != "but" and cursor.preposition(after))

    def _exception(self) -> bool:
        if not self._is_exception(0):
            return False
        self.cursor.take(EXCEPTIONS)
        return self._preposition(negated=True) or self._piece(EXCEPT) or True

    def _manner(self) -> bool:
        cursor = self.cursor
        manner = cursor.peek(MANNERS) or cursor.word() * is_adverb(cursor.word())
        length, past_preposition = len(manner.split()), cursor.past(PREPOSITIONS)
        if not manner or (manner in BOUNDS and cursor.token(1).number is not None):
            return False
        if past_preposition >= length and noun_follows(cursor, past_preposition):
            return False
        names = (is_content(cursor, 1) or cursor.token(1).is_code) and cursor.word(1) not in MANNERS
        if names and manner in ("left", "right", "first", "last", "well", "each", "hard"):
            return False
        if (manner == "each" and not self.bare) or (manner == "left" and self.subject and self.pieces):
            return False
        cursor.at += length
        self.manner.append(manner)
        return True

    def _verb_after_preposition(self, ahead: int) -> bool:
        cursor, words = self.cursor, lexicon()
        after = cursor.past(PREPOSITIONS, ahead)
        word = cursor.token(after).word
        if cursor.preposition(ahead) != "to":
            leads = cursor.peek(PREPOSITIONS, ahead) in ("by", "for", "without", "of", "about")
            return leads and is_gerund(word) and not words.is_thing(word) and starts_verb(cursor, after)
        has_object = starts_object(cursor, after + 1)
        labelled = cursor.token(after + 1).number is not None and not is_content(cursor, after + 2)
        named = cursor.token(after).text.istitle() and cursor.token(after - 1).text == "to" and not has_object
        if named or labelled or (words.quality(word) and is_content(cursor, after + 1)):
            return False  # "to step 3", "to close counter"
        plain_verb = (word in words.verbs or word_classes(word) == {"VERB"}) and word == verb_lemma(word)
        only_verb = plain_verb and (word == "stand" or not words.is_thing(word)) and word not in MANNERS
        return word in ("be", "not", "have") or (starts_verb(cursor, after) and (only_verb or has_object))

    def _preposition(self, negated: bool = False) -> bool:
        cursor, before = self.cursor, self.cursor.at
        if cursor.peek(("at least", "at most")) and not self.pieces:
            return False
        if self._verb_after_preposition(0) or (cursor.word() == "like" and self.subject):
            return False
        if cursor.take(("out there", "over there", "over here", "out here", "up there", "down there")):
            cursor.at -= 1
            return self._piece("at")
        if cursor.word() == "down" and self.bare and starts_object(cursor, 1):
            return bool(cursor.advance()) and self._piece("into")
        written = cursor.take(PREPOSITIONS)
        particle = written in PARTICLES and self._command_starts()  # "put it in shut the door"
        if (
            written
            and not particle
            and noun_follows(cursor, 0)
            and self._piece(PREPOSITIONS[written], negated)
        ):
            return True
        cursor.at = before
        if self.bare and (where := cursor.take(("on top", "at the top", "from inside", "from within"))):
            self.manner.append(where)
        return cursor.at > before

    def _particle(self) -> bool:
        if particle := self.cursor.take(PARTICLES):
            self.particle = particle if particle in ("on", "off") else self.particle or particle
        return bool(particle)

    def _state(self) -> bool:
        cursor, word = self.cursor, self.cursor.word()
        if not is_content(cursor) or not word.isalpha() or not (lexicon().state(word) or is_describing(word)):
            return False
        if word in grammar.TIMES or (word in lexicon().verbs and not lexicon().quality(word)):
            return False
        is_verb = is_past(word) or is_gerund(word) or word.endswith("s")
        if (is_verb and (self.subject or not lexicon().quality(word))) or starts_object(cursor, 1):
            return False
        before_noun = (is_content(cursor, 1) and cursor.word(1) not in MANNERS) or cursor.word(1) == "one"
        listing = not self.bare and cursor.word(1) in ("and", ",")
        in_list = listing and is_describing(cursor.word(2)) and all(is_content(cursor, n) for n in (2, 3))
        could_name = self.subject or lexicon().quality(word) == "colour"
        stands_alone = could_name and not self.pieces and cursor.peek(PREPOSITIONS, 1)  # "red on blue"
        if before_noun or in_list or stands_alone or (lexicon().is_thing(word) and not self.bare):
            return False
        self.states.append(cursor.advance().word)
        return True

    def _bare(self) -> bool:
        cursor = self.cursor
        if cursor.word() in ("there", "here") and self.pieces and cursor.word(1) not in grammar.BE:
            return self._piece("at")
        if not self.pieces:
            word = "" if self.subject else cursor.word()
            reports = word == "that" and starts_clause(cursor, 1, reported=True)
            new_clause = word in ("i", "we") or reports or (word and self._command_starts())
            return not new_clause and self._piece("")
        before = cursor.at
        if (amount := quantity(cursor)) and cursor.word() != "of" and not is_content(cursor):
            self.quantities.append(amount)
            return True
        cursor.at = before
        if len(self.bare) > 1 or starts_clause(cursor, 0, reported=self.reported):
            return False
        unlisted = self.subject and is_content(cursor) and not lexicon().is_thing(cursor.word())
        return not (is_past(cursor.word()) or unlisted) and self._piece("")

    def _command_starts(self) -> bool:
        """Whether a verb and its object follow, where a comma or an "and" is missing."""
        word, words = self.cursor.word(), lexicon()
        plain_verb = word in words.verbs and not words.is_thing(word) and word not in MANNERS
        return plain_verb and starts_object(self.cursor, 1)

    def _piece(self, preposition: str, negated: bool = False) -> bool:
        cursor = self.cursor
        if not preposition and (name := self._recipient_name()):
            self.pieces.append(Piece("", (name,)))
            return True
        checked = partial(self._belongs, preposition) if preposition or self.pieces else None
        phrases, either = noun_list(cursor, subject=self.subject, reported=self.reported, belongs=checked)
        for phrase in phrases:
            if phrase.quantity and not phrase.head and not phrase.codes:
                self.quantities.append(replace(phrase.quantity, preposition=preposition))
            elif preposition and phrase.text.isdigit() and phrase.head == "one":
                self.quantities.append(Amount(phrase.text, phrase.count, preposition=preposition))
        things = tuple(p for p in phrases if p.codes or (p.head and not (preposition and p.text.isdigit())))
        if things:
            self.pieces.append(Piece(preposition, things, either, negated))
        return bool(phrases)

    def _recipient_name(self) -> NounPhrase | None:
        """The Alice of "give Alice water", which would otherwise run into one name."""
        cursor, token = self.cursor, self.cursor.token()
        verb = verb_lemma(cursor.word(-1))
        giving = (lexicon().sense(verb) in ("give", "bring") or cursor.word(-1) == "get") and not self.pieces
        if not (giving and token.text.istitle() and cursor.word() and is_content(cursor)):
            return None
        named = is_content(cursor, 1) and cursor.token(1).text.islower() and cursor.word(1) not in MANNERS
        listed = lexicon().is_thing(token.word) or is_describing(token.word)
        if listed or not (named or cursor.token(1).number is not None):
            return None
        return NounPhrase(token.text, token.start, token.end, cursor.advance().word)

    def _belongs(self, preposition: str, before: NounPhrase, further: NounPhrase) -> bool:
        """Whether "...and the plate" goes on with this list, or starts a clause that leaves its verb out."""
        cursor, things = self.cursor, [phrase for piece in self.bare for phrase in piece.phrases]
        following, joint = cursor.preposition(), cursor.word(-len(further.text.split()) - 1)
        placed = following in (*TOWARDS, "in", "on")
        if placed and further.text.isdigit() and any(phrase.count for phrase in things):
            return False  # "5 in rack A and 2 in rack B"
        if preposition in ("between", "of") or (not further.head and before.codes) or further.text.isdigit():
            return not further.quantity
        if "respectively" in (cursor.word(), cursor.word(1)):
            return not following
        if preposition == EXCEPT:
            return joint != "," or cursor.word() in (",", "and")
        if not preposition:
            return not (starts_object(cursor, 0) or following in TOWARDS)
        particle = cursor.word() in ("back", "on", "off", "away") and not following
        if further.quantity or particle or cursor.peek(_AFTERTHOUGHTS):
            return False
        if is_describing(before.head) and not lexicon().is_thing(before.head) and not following:
            return True
        alike, places = before.head == further.head, is_place(before.name) and is_place(further.name)
        if following and following != "with":
            return preposition == "from" and placed and (alike or places)
        several = len(things) != 1 or things[0].plural
        shared = preposition == "with" or (preposition in TOWARDS and joint != "also")
        return alike or (places and several) or shared
