"""The encoder's input: `<s> e1 </s> e2 </s> earlier steps </s> this step </s>` (equation 5).

Offline, `later steps </s>` may follow.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from stepgraph.language.words import stem
from stepgraph.models.tokenizer import Tokenizer
from stepgraph.models.tracker.words import WORD, Span, readable
from stepgraph.task.errors import InputError
from stepgraph.task.messages import ROBOT

MAX_TOKENS = 500
MAX_STEP_TOKENS = 250
ROBOT_STEPS, ROBOT_WORDS = 3, 24


@dataclass(frozen=True)
class Word:
    text: str
    start: int  # characters of the input's text
    end: int
    first: int  # tokens, both included
    last: int


@dataclass(frozen=True)
class TokenizedStep:
    """One step as tokens. In `words`, this step starts at `now` and the later ones at `later`."""

    ids: tuple[int, ...]
    step_tokens: range
    names: tuple[str, ...]
    slots: tuple[range, ...]  # each name's tokens in the list
    robot: bool
    text: str
    words: tuple[Word, ...]
    stems: tuple[str, ...]
    now: int
    later: int

    def phrase(self, span: Span) -> str:
        """The text of a span of words, without a final possessive."""
        return self.text[self.words[span[0]].start : self.words[span[1] - 1].end].removesuffix("'s")

    def tokens(self, span: Span) -> range:
        """The indices of the tokens of a span of words."""
        return range(self.words[span[0]].first, self.words[span[1] - 1].last + 1)


def recent_steps(earlier: Sequence[str]) -> list[str]:
    """The few steps that are read with a robot's next one. The scene graph remembers the rest."""
    kept = list(earlier[-ROBOT_STEPS:])
    while len(kept) > 1 and sum(len(step.split()) for step in kept) > ROBOT_WORDS:
        del kept[0]
    return kept


class StepTokenizer:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer

    def __call__(
        self,
        step: str,
        earlier: Sequence[str] = (),
        names: Sequence[str] = (),
        *,
        robot: bool = False,
        later: Sequence[str] = (),
    ) -> TokenizedStep:
        """A robot's input opens with the word `robot`, so that it can be pointed at as a place."""
        separator = self._tokenizer.end
        step = " " + self.cut(step)
        step_ids, step_words = self.split(step)
        ids, slots = self._list(names)
        room = MAX_TOKENS - len(ids) - len(step_ids)
        if room < 0:
            raise InputError(f"{len(names)} entities and their step do not fit in {MAX_TOKENS} tokens")
        history = self._history(recent_steps(earlier) if robot else earlier, robot, room)
        history_ids, history_words = self.split(history)
        words = _shifted(history_words, 0, len(ids))
        ids += [*history_ids, separator] if history or names else []
        words += _shifted(step_words, len(history), len(ids))
        step_tokens = range(len(ids), len(ids) + len(step_ids) + 1)
        ids += [*step_ids, separator]
        future = self._future(later, MAX_TOKENS - len(ids))
        future_ids, future_words = self.split(future)
        words += _shifted(future_words, len(history + step), len(ids))
        return TokenizedStep(
            ids=(*ids, *future_ids, separator) if future else tuple(ids),
            step_tokens=step_tokens,
            names=tuple(names),
            slots=tuple(slots),
            robot=robot,
            text=history + step + future,
            words=tuple(words),
            stems=tuple(stem(word.text) for word in words),
            now=len(history_words),
            later=len(history_words) + len(step_words),
        )

    def cut(self, step: str) -> str:
        """The step in plain form, without the words past its first MAX_STEP_TOKENS tokens."""
        step = readable(step)
        if len(step.encode()) < MAX_STEP_TOKENS:
            return step
        ends = [word.end - 1 for word in self.split(" " + step)[1] if word.last < MAX_STEP_TOKENS]
        return step[: max(ends, default=0)]

    def masked(self, tokenized: TokenizedStep, hidden: Callable[[], bool]) -> TokenizedStep:
        """With the mask token in place of the words that `hidden` picks. The list of entities stays."""
        ids = list(tokenized.ids)
        for word in tokenized.words:
            if hidden():
                ids[word.first] = self._tokenizer.mask
        return replace(tokenized, ids=tuple(ids))

    def token_ids(self, text: str) -> list[int]:
        """A text's tokens, with no special ones."""
        return self.split(text)[0]

    def _list(self, names: Sequence[str]) -> tuple[list[int], list[range]]:
        ids, slots = [self._tokenizer.start], []
        for index, name in enumerate(names):
            text = " or ".join(readable(synonym) for synonym in name.split(";")) or "?"
            name_ids, words = self.split(f"{' ' if index else ''}{text} ")
            slots.append(range(len(ids), len(ids) + (words[-1].last + 1 if words else 1)))
            ids += [*name_ids, self._tokenizer.end]
        return ids, slots

    def _history(self, earlier: Sequence[str], robot: bool, room: int) -> str:
        opening = [f"{ROBOT} ."] if robot else []
        steps = [self.cut(step) for step in earlier[-MAX_TOKENS // 4 :]]
        while steps and len(self.token_ids(" ".join(["", *opening, *steps, ""]))) > room:
            del steps[0]
        return " ".join(["", *opening, *steps, ""]) if opening or steps else ""

    def _future(self, later: Sequence[str], room: int) -> str:
        text = ""
        for step in later:
            if len(self.token_ids(longer := f"{text} {self.cut(step)}")) > room:
                break
            text = longer
        return text

    def split(self, text: str) -> tuple[list[int], list[Word]]:
        """A text's tokens, with no special ones, and its words."""
        encoded = self._tokenizer.encode(text)
        real = [(i, start, end) for i, (start, end) in enumerate(encoded.offsets) if end > start]
        starts, ends = [start for _, start, _ in real], [end for _, _, end in real]
        words = []
        for match in WORD.finditer(text):
            first, last = bisect_left(ends, match.start() + 1), bisect_left(starts, match.end()) - 1
            if first <= last:
                words.append(Word(match[0], *match.span(), real[first][0], real[last][0]))
        return list(encoded.ids), words


def _shifted(words: Sequence[Word], characters: int, tokens: int) -> list[Word]:
    return [
        Word(w.text, w.start + characters, w.end + characters, w.first + tokens, w.last + tokens)
        for w in words
    ]
