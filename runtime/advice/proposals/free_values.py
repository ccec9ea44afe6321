"""Numbers and free text, taken from a sentence exactly as written or not at all."""

from __future__ import annotations

import re
from collections.abc import Collection

from stepgraph.language.words import stems
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.phrases import Slot
from stepgraph.runtime.advice.proposals.sentences import Sentence
from stepgraph.task.skills import Parameter

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_UNBROKEN = re.compile(r"""(?:[^\s,;()"“”]|(?<=\d),(?=\d))*[^\s,;()"“”.:!?]""")
_JOINING = frozenset(stems("and or , to through"))
_UNSAID = re.compile(r"[<>≤≥±×^*/⁄¼-¾⅐-⅞²³⁰-⁹]")


def find_free(
    parameter: Parameter, slot: Slot, sentence: Sentence, verb: int, taken: Collection[int]
) -> tuple[str, range] | None:
    """The value and the words that it stands in. `taken` are the words that other arguments have."""
    if parameter.type == "text" and not parameter.pattern:
        return _text(slot, sentence, verb)
    places = [index for index in range(verb + 1, len(sentence.words)) if index not in taken]
    if parameter.is_numeric:
        places = [i for i in places if _is_number(sentence, i)]
        places = [i for i in places if not slot.unit or sentence.stem(i + 1) in slot.unit]
    else:
        places = _code_places(parameter, slot, sentence, places)
    if not places:
        return None
    index = max(
        places,
        key=lambda i: (
            sentence.stem(i - 1) in slot.before,
            english.can_stand_for(slot.role, sentence.roles[i]),
        ),
    )
    if parameter.is_numeric:
        return _number(sentence, index), range(index, index + 1)
    word, span = _unbroken(sentence, index)
    return _code(parameter, word) or word, span


def second_code(parameter: Parameter, sentence: Sentence, first: range) -> range | None:
    """The B1 of "A1 and B1", "A1 to well B1" or "A1 - B1"."""
    index = first.stop
    while sentence.stem(index) in _JOINING or sentence.stem(index) == sentence.stem(first.start - 1) != "":
        index += 1
    if index >= len(sentence.words):
        return None
    word, span = _unbroken(sentence, index)
    return span if _is_code(sentence, span) and _code(parameter, word) else None


def _code_places(parameter: Parameter, slot: Slot, sentence: Sentence, places: list[int]) -> list[int]:
    """Where the pattern matches, or else where a code stands that is to be refused by name."""
    words = {
        i: _unbroken(sentence, i)
        for i in places
        if slot.follows_verb or english.can_stand_for(slot.role, sentence.roles[i])
    }
    matching = [i for i, (word, _) in words.items() if _code(parameter, word)]
    return matching or [
        i
        for i, (_, span) in words.items()
        if sentence.stem(i - 1) in slot.before and _is_code(sentence, span)
    ]


def _unbroken(sentence: Sentence, index: int) -> tuple[str, range]:
    """All that is written without a space around a word: "L-204" and "A1-A6" are not cut at the hyphen."""
    words = sentence.words
    match = next((m for m in _UNBROKEN.finditer(sentence.text) if m.end() > words[index].start), None)
    if match is None or match.start() > words[index].start:
        return "", range(index, index)
    inside = [i for i, word in enumerate(words) if match.start() <= word.start < match.end()]
    return match[0], range(inside[0], inside[-1] + 1)


def _is_code(sentence: Sentence, span: range) -> bool:
    return any(sentence.words[index].is_code for index in span)


def _code(parameter: Parameter, word: str) -> str:
    """The word in the letter case that the pattern asks for, or "": the planner writes in lower case."""
    return next((form for form in (word, word.upper(), word.lower()) if not parameter.objection(form)), "")


def _is_number(sentence: Sentence, index: int) -> bool:
    stem = sentence.stem(index)
    spelled = stem in english.NUMBER_WORDS or stem in english.LARGE_NUMBER_WORDS
    return bool(stem) and (spelled or sentence.words[index].is_number)


def _number(sentence: Sentence, index: int) -> str:
    """Part of a longer figure ("twenty five", "1 000", "5 to 10") is given whole, and so is refused later."""
    start = index - 1 if _is_number(sentence, index - 1) else index
    if sentence.stem(index - 1) in ("to", "or", "x") and _is_number(sentence, index - 2):
        start = index - 2
    end = index + 2 if _is_number(sentence, index + 1) else index + 1
    word = sentence.words[index]
    around = sentence.text[max(0, word.start - 1) : word.start + len(word.text) + 1]
    if _UNSAID.search(around):
        return around.strip()
    text = sentence.span(start, end).replace("−", "-")
    if end - start == 1 and word.stem in english.NUMBER_WORDS:
        return english.NUMBER_WORDS[word.stem]
    return text.replace(",", "") if _THOUSANDS.fullmatch(text) else text


def _text(slot: Slot, sentence: Sentence, verb: int) -> tuple[str, range] | None:
    count = len(sentence.words)
    rest = range(verb + 1, count)
    start = next(
        (i + 1 for i in rest if sentence.stems[i] in slot.before), count if slot.before else verb + 1
    )
    end = next((i for i in range(start + 1, count) if sentence.stems[i] in slot.after), count)
    if start >= end:
        return None
    previous = sentence.words[start - 1]
    last = sentence.words[end].start if end < count else None
    text = (
        sentence.text[previous.start + len(previous.text) : last]
        .strip(" :")
        .removesuffix(".")
        .strip("\"“”' ")
    )
    return (text, range(start, end)) if text else None
