"""Reading what stands beside a verb, as a flat row of pieces. `attachment` then gives them roles."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from stepgraph.language import grammar
from stepgraph.language.clauses import Amount, NounPhrase
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import EXCEPTIONS, FILLERS, MANNERS, PARTICLES, PREPOSITIONS
from stepgraph.language.inflection import verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.noun_lists import noun_list
from stepgraph.language.noun_phrases import quantity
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
        readers = (
            self._filler,
            self._exception,
            self._manner,
            self._preposition,
            self._particle,
            self._state,
            self._bare,
        )
        while not self.cursor.done and len(self.pieces) < _MOST_PIECES and any(read() for read in readers):
            pass
        return self

    def read_fronted(self) -> None:
        """Read the pieces that open a clause: "From the fridge, ...", "Instead of the mug, ..."."""
        while len(self.pieces) < _MOST_PIECES and (self._exception() or self._preposition()):
            self.cursor.take((",",))

    def _filler(self) -> bool:
        cursor = self.cursor
        if cursor.word() == ",":
            ahead = 1 + len(cursor.peek(FILLERS, 1).split())
            if self._is_exception(ahead) or (ahead > 1 and self._is_exception(1)):
                return bool(cursor.advance())
            goes_on = cursor.peek(MANNERS, ahead) not in ("", "first", "last") and not is_content(
                cursor, ahead + 1
            )
            placed = cursor.peek(PREPOSITIONS, ahead) and not self._verb_after_preposition(ahead)
            return bool((goes_on or placed) and not starts_verb(cursor, ahead) and cursor.advance())
        if cursor.word() in ("right", "straight") and (
            cursor.peek(PREPOSITIONS, 1) or cursor.word(1) in ("here", "there", "back")
        ):
            return (
                " " not in cursor.peek(PREPOSITIONS)
                and cursor.word(-1) not in ("turn", "turned")
                and bool(cursor.advance())
            )
        return not self._is_exception(0) and bool(cursor.take(FILLERS))

    def _is_exception(self, ahead: int) -> bool:
        found = self.cursor.peek(EXCEPTIONS, ahead)
        after = ahead + len(found.split())
        if (
            not found
            or " " in self.cursor.peek(grammar.CONNECTIVES, ahead)
            or starts_verb(self.cursor, after)
        ):
            return False
        if found in ("but", "not", "but not", "and not") and starts_clause(
            self.cursor, after, reported=self.reported
        ):
            return False
        return noun_follows(self.cursor, after) or bool(
            found != "but" and self.cursor.peek(PREPOSITIONS, after)
        )

    def _exception(self) -> bool:
        if not self._is_exception(0):
            return False
        self.cursor.take(EXCEPTIONS)
        return self._preposition(negated=True) or self._piece(EXCEPT) or True

    def _manner(self) -> bool:
        cursor = self.cursor
        manner = cursor.peek(MANNERS) or cursor.word() * is_adverb(cursor.word())
        length, preposition = len(manner.split()), cursor.peek(PREPOSITIONS)
        if (
            cursor.word() in ("exactly", "precisely", "approximately", "roughly")
            and cursor.token(1).number is not None
        ):
            return False
        if not manner or (
            len(preposition.split()) >= length and noun_follows(cursor, len(preposition.split()))
        ):
            return False
        names = is_content(cursor, 1) or cursor.token(1).is_code
        if (
            manner in ("left", "right", "first", "last", "well", "each", "hard")
            and names
            and cursor.word(1) not in MANNERS
        ):
            return False
        if (manner == "each" and not self.bare) or (manner == "left" and self.subject and self.pieces):
            return False
        cursor.at += length
        self.manner.append(manner)
        return True

    def _verb_after_preposition(self, ahead: int) -> bool:
        written = self.cursor.peek(PREPOSITIONS, ahead)
        after = ahead + len(written.split())
        word = self.cursor.token(after).word
        if PREPOSITIONS.get(written) != "to":
            leads = written in ("by", "for", "without", "of", "about")
            return (
                leads and is_gerund(word) and not lexicon().is_thing(word) and starts_verb(self.cursor, after)
            )
        is_listed = (
            (word in lexicon().verbs or word_classes(word) == {"VERB"})
            and word == verb_lemma(word)
            and (word == "stand" or not lexicon().is_thing(word))
            and word not in MANNERS
        )
        labelled = self.cursor.token(after + 1).number is not None and not is_content(self.cursor, after + 2)
        named = self.cursor.token(after).text.istitle() and self.cursor.token(after - 1).text == "to"
        if (
            (named and not starts_object(self.cursor, after + 1))
            or labelled
            or (lexicon().quality(word) and is_content(self.cursor, after + 1))
        ):
            return False  # "to step 3", "to close counter"
        return word in ("be", "not", "have") or (
            starts_verb(self.cursor, after) and (is_listed or starts_object(self.cursor, after + 1))
        )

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
        if written and noun_follows(cursor, 0) and self._piece(PREPOSITIONS[written], negated):
            return True
        cursor.at = before
        if cursor.peek(("on top", "at the top", "from inside", "from within")) and self.bare:
            self.manner.append(cursor.take(("on top", "at the top", "from inside", "from within")))
        return cursor.at > before

    def _particle(self) -> bool:
        if particle := self.cursor.take(PARTICLES):
            self.particle = particle if particle in ("on", "off") else self.particle or particle
        return bool(particle)

    def _state(self) -> bool:
        cursor, word = self.cursor, self.cursor.word()
        if not is_content(cursor) or not word.isalpha() or not (lexicon().state(word) or is_describing(word)):
            return False
        if word in ("twice", "thrice") or (word in lexicon().verbs and not lexicon().quality(word)):
            return False
        is_verb = is_past(word) or is_gerund(word) or word.endswith("s")
        if (is_verb and (self.subject or not lexicon().quality(word))) or starts_object(cursor, 1):
            return False
        before_noun = (is_content(cursor, 1) and cursor.word(1) not in MANNERS) or cursor.word(1) == "one"
        in_list = (
            not self.bare
            and cursor.word(1) in ("and", ",")
            and is_describing(cursor.word(2))
            and is_content(cursor, 3)
        )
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
            complement = (
                cursor.word() == "that" and not self.subject and starts_clause(cursor, 1, reported=True)
            )
            return (
                not complement and not (cursor.word() in ("i", "we") and not self.subject) and self._piece("")
            )
        before = cursor.at
        if (amount := quantity(cursor)) and cursor.word() != "of" and not is_content(cursor):
            self.quantities.append(amount)
            return True
        cursor.at = before
        if len(self.bare) > 1 or starts_clause(cursor, 0, reported=self.reported):
            return False
        is_verb = is_past(cursor.word()) or (
            self.subject and is_content(cursor) and not lexicon().is_thing(cursor.word())
        )
        return not is_verb and self._piece("")

    def _piece(self, preposition: str, negated: bool = False) -> bool:
        cursor = self.cursor
        if not preposition and (name := self._recipient_name()):
            self.pieces.append(Piece("", (name,)))
            return True

        def belongs(before: NounPhrase, further: NounPhrase) -> bool:
            return self._belongs(preposition, before, further)

        checked = belongs if preposition or self.pieces else None
        phrases, either = noun_list(cursor, subject=self.subject, reported=self.reported, belongs=checked)
        for phrase in phrases:
            if phrase.quantity and not phrase.head and not phrase.codes:
                self.quantities.append(replace(phrase.quantity, preposition=preposition))
            elif preposition and phrase.text.isdigit() and phrase.head == "one":
                self.quantities.append(Amount(phrase.text, phrase.count, preposition=preposition))
        if things := tuple(
            p for p in phrases if p.codes or (p.head and not (preposition and p.text.isdigit()))
        ):
            self.pieces.append(Piece(preposition, things, either, negated))
        return bool(phrases)

    def _recipient_name(self) -> NounPhrase | None:
        """The Alice of "give Alice water", which would otherwise run into one name."""
        cursor, token = self.cursor, self.cursor.token()
        giving = lexicon().sense(cursor.word(-1)) in ("give", "bring") or cursor.word(-1) in (
            "gave",
            "handed",
            "brought",
            "get",
        )
        if (
            not giving
            or self.pieces
            or not token.text.istitle()
            or not cursor.word()
            or lexicon().is_thing(token.word)
        ):
            return None
        thing_follows = (is_content(cursor, 1) and cursor.token(1).text.islower()) or cursor.token(
            1
        ).number is not None
        if (
            not thing_follows
            or is_describing(token.word)
            or cursor.word(1) in MANNERS
            or not is_content(cursor)
        ):
            return None
        return NounPhrase(token.text, token.start, token.end, cursor.advance().word)

    def _belongs(self, preposition: str, before: NounPhrase, further: NounPhrase) -> bool:
        """Whether "...and the plate" goes on with this list, or starts a clause that leaves its verb out."""
        cursor = self.cursor
        following = PREPOSITIONS.get(cursor.peek(PREPOSITIONS), "")
        counting = any(phrase.count for piece in self.bare for phrase in piece.phrases)
        if counting and further.text.isdigit() and following in ("in", "on", "to", "into", "onto"):
            return False  # "5 in rack A and 2 in rack B"
        if preposition in ("between", "of") or (not further.head and before.codes) or further.text.isdigit():
            return not further.quantity
        if cursor.word() == "respectively" or cursor.word(1) == "respectively":
            return not following
        if preposition == EXCEPT:
            return cursor.word(-len(further.text.split()) - 1) != "," or cursor.word() in (",", "and")
        if not preposition:
            return not (starts_object(cursor, 0) or following in ("to", "into", "onto"))
        if (
            further.quantity
            or cursor.peek(_AFTERTHOUGHTS)
            or (cursor.word() in ("back", "on", "off", "away") and not following)
        ):
            return False
        if is_describing(before.head) and not lexicon().is_thing(before.head) and not following:
            return True
        places = is_place(" ".join(before.words)) and is_place(" ".join(further.words))
        if following and following != "with":
            return (
                preposition == "from"
                and following in ("to", "into", "onto", "in", "on")
                and (before.head == further.head or places)
            )
        things = [phrase for piece in self.bare for phrase in piece.phrases]
        several = len(things) != 1 or things[0].plural
        return (
            before.head == further.head
            or (places and several)
            or preposition == "with"
            or (
                preposition in ("to", "into", "onto")
                and cursor.word(-len(further.text.split()) - 1) != "also"
            )
        )
