"""Reading the words that lead up to a verb, which give its tense and say whether it happens."""

from __future__ import annotations

from dataclasses import dataclass, field

from stepgraph.language import grammar
from stepgraph.language.clauses import Stance, Tense
from stepgraph.language.cursor import Cursor
from stepgraph.language.grammar import BE, CATENATIVES, FILLERS, MANNERS, PROHIBITIONS, REQUESTS, listed
from stepgraph.language.inflection import verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tagging import is_adverb, is_content, is_gerund, is_past, starts_object, starts_verb

_WISHES = listed(
    "can i have, could i have, may i have, can i get, could i get, may i get, can we have, can we get,"
    "could we have, could we get, can i please have, could i please have, i could use, i could do with,"
    "i will have, i will take, can i borrow, could i borrow, may i borrow"
)
_ADDRESSES = listed("robot, hey robot, ok robot, dear robot, first, last, second, third, lastly, no, well")
_DUTIES = listed("should, must, shall, need, have, ought, suppose")
_ALSO_VERBS = listed("help, avoid, avoiding, mind, how about, not, help me, i need help")
_NEARLY = listed("almost, nearly, unsuccessfully")
_NEVER = listed("not, never, no longer")


@dataclass
class VerbGroup:
    """What has been read of one clause's verb. `written` is the main verb, once it is reached."""

    cursor: Cursor
    written: str = ""
    tense: Tense | None = None
    denied: bool = False
    ensured: bool = False
    obliged: bool = False
    after_be: bool = False
    stances: set[Stance] = field(default_factory=set)
    manner: list[str] = field(default_factory=list)

    @property
    def stance(self) -> Stance:
        for stance in (Stance.ASKED, Stance.ATTEMPTED):
            if stance in self.stances:
                return stance
        if self.denied:
            return Stance.DENIED
        return Stance.INTENDED if Stance.INTENDED in self.stances else Stance.ASSERTED

    @property
    def passive(self) -> bool:
        return self.after_be and not is_gerund(self.written) and self.written != "be"

    def read_frames(self) -> None:
        """Move past politeness, and the set phrases that make a request or a prohibition."""
        cursor = self.cursor
        while not cursor.done:
            frames = (REQUESTS, PROHIBITIONS, grammar.ENSURING, _WISHES, FILLERS)
            frame = max(frames, key=lambda entries: len(cursor.peek(entries)))
            if not cursor.peek(frame) or not self._is_frame(frame):
                if not self._skip_aside():
                    return
                continue
            cursor.take(frame)
            if frame is FILLERS:
                continue
            self.tense = Tense.COMMAND
            self.denied ^= frame is PROHIBITIONS
            if frame is grammar.ENSURING:
                self.ensured = True
                cursor.take(("that",))
            elif frame is _WISHES:
                self.written = "want"
                return

    def _is_frame(self, frame: frozenset[str]) -> bool:
        """ "Help" and "avoid" are frames before a verb, and verbs themselves before a noun."""
        cursor, after = self.cursor, self.cursor.past(frame)
        before_noun = starts_object(cursor, after) or cursor.word(after) in ("", "with", "out")
        return not (before_noun and cursor.peek(frame) in _ALSO_VERBS)

    def _skip_aside(self) -> bool:
        cursor, word = self.cursor, self.cursor.word()
        if (after := cursor.past(_ADDRESSES)) and self._request_starts(after):
            cursor.at += after
        elif is_adverb(word) and word not in _NEARLY:
            self.manner.append(cursor.advance().word)
        elif word == "," or (
            word in ("go", "come") and cursor.word(1) not in MANNERS and starts_verb(cursor, 1)
        ):
            cursor.advance()
        else:
            return False
        return True

    def _request_starts(self, ahead: int) -> bool:
        cursor, word = self.cursor, self.cursor.word(ahead)
        ordered = cursor.word() in ("first", "second", "third", "last") and starts_object(cursor, ahead)
        framed = word == "," or cursor.peek(REQUESTS, ahead) or cursor.peek(FILLERS, ahead)
        return bool(ordered or framed or (word == verb_lemma(word) and starts_verb(cursor, ahead)))

    def starts_here(self, *, expected: bool) -> bool:
        """Whether the verb group starts here, with no subject before it."""
        word = self.cursor.word()
        helps = word in grammar.AUXILIARIES and not is_content(self.cursor)
        leads = helps or word in _NEARLY | _NEVER or self._catenative() > 0
        return leads or starts_verb(self.cursor, expected=expected)

    def read(self) -> None:
        """Move past the auxiliaries and the main verb, if there is one."""
        cursor = self.cursor
        while self._adverb() or self._chained() or self._auxiliary():
            pass
        word = cursor.token().word
        if cursor.peek(("get rid", "got rid", "getting rid", "gets rid")):
            self._set_tense(cursor.advance().word)
            word = "rid"
        if self._is_main_verb(word):
            self._set_tense(word)
            self.written = cursor.advance().word
        elif self.after_be:
            self.written = "be"
        elif cursor.word(-1) in ("have", "has", "had", "do", "did", "does"):
            self.written = cursor.word(-1)

    def _is_main_verb(self, word: str) -> bool:
        cursor, words = self.cursor, lexicon()
        if not (is_content(cursor) or word in ("like", "can")) or not cursor.token().is_word:
            return False
        known, is_thing = verb_lemma(word) in words.verbs, words.is_thing(word)
        if self.after_be:
            participle = is_past(word) or is_gerund(word) or word in grammar.SAME_IN_THE_PAST
            describes = is_past(word) and is_content(cursor, 1) and words.is_thing(cursor.word(1))
            return participle and not (is_thing or describes) and (known or "ADJ" not in word_classes(word))
        if cursor.word(-1) in ("have", "has", "had") and self.tense != Tense.COMMAND:
            return is_past(word) or starts_object(cursor, 1)
        return known or "VERB" in word_classes(word) or not is_thing or starts_object(cursor, 1)

    def _set_tense(self, word: str) -> None:
        if self.tense is None and word != verb_lemma(word):
            self.tense = Tense.PAST if is_past(word) or word == "was" else Tense.PRESENT

    def _adverb(self) -> bool:
        cursor = self.cursor
        if cursor.take(_NEVER):
            self.denied = not self.denied
        elif cursor.take(_NEARLY):
            self.stances.add(Stance.ATTEMPTED)
        elif is_adverb(cursor.word()):
            self.manner.append(cursor.advance().word)
        elif cursor.word() in ("then", "all", "both", "always", "first") and not starts_object(cursor, 1):
            cursor.advance()
        else:
            return not self._catenative() and bool(cursor.take(FILLERS))
        return True

    def _catenative(self) -> int:
        """How many words stand before the next verb, if one like "forgot to" or "tried" starts here."""
        cursor, word = self.cursor, self.cursor.word()
        lemma = word if word in CATENATIVES else verb_lemma(word)
        if lemma not in CATENATIVES or (lemma == "go" and word != "going"):
            return 0
        if cursor.word(1) == "to":
            always = lemma in ("unable", "fail", "forget", "try", "about") and is_content(cursor, 2)
            may_be = lemma != "go" and "VERB" in word_classes(cursor.word(2))
            return 2 * (always or may_be or cursor.word(2) in ("be", "have", "") or starts_verb(cursor, 2))
        takes_gerund = is_gerund(cursor.word(1)) and not lexicon().is_thing(cursor.word(1))
        takes_noun = lemma in ("have", "go") or (lemma == "need" and is_content(cursor, 2))
        return int(takes_gerund and not takes_noun)

    def _chained(self) -> bool:
        if not (length := self._catenative()):
            return False
        word = self.cursor.word()
        lemma = word if word in CATENATIVES else verb_lemma(word)
        self._set_tense(word)
        stance = CATENATIVES[lemma]
        if stance == Stance.DENIED:
            self.denied = not self.denied
        elif lemma in ("able", "manage") and self.denied:
            self.stances.add(Stance.ATTEMPTED)
        elif lemma in _DUTIES and self.tense != Tense.PAST:
            self.obliged = True
        elif word != "had" and not (
            word in ("start", "begin", "try") and self.tense in (None, Tense.COMMAND)
        ):
            self.stances.add(stance)
        self.tense = self.tense or (Tense.PAST if lemma in ("unable", "done") else None)
        self.after_be = lemma == "need" and length == 1  # "needs washing"
        self.cursor.at += length
        return True

    def _auxiliary(self) -> bool:
        cursor, word = self.cursor, self.cursor.word()
        participle = (is_past(cursor.word(1)) or cursor.word(1) == "put") and not is_content(cursor, 2)
        gets = word in ("got", "get", "gets") and participle
        if not (word in grammar.AUXILIARIES or word == "'s" or gets) or (
            word == "can" and is_content(cursor)
        ):
            return False
        cursor.advance()
        self.after_be = word in BE or word == "'s" or gets
        if word in _DUTIES - {"have"} and cursor.word() != "have":
            self.obliged = True
        elif word in ("can", "could") and cursor.word() == "not":
            self.stances.add(Stance.ATTEMPTED)
        elif word in grammar.MODALS and self.tense != Tense.COMMAND:
            self.stances.add(Stance.INTENDED)
        if word in ("is", "are") and cursor.peek(("to be", "to go")):
            self.obliged, self.after_be = True, False
            cursor.advance()
        done = is_past(cursor.word()) or cursor.word() in ("been", "put", "not", "just")
        perfect = word in ("have", "has") and done
        if self.tense is None and word not in ("do", "be"):
            past = word in ("was", "were", "did", "had", "could", "got") or perfect
            self.tense = Tense.PAST if past else Tense.FUTURE if word == "will" else Tense.PRESENT
        return True
