"""Numbers and free text, taken from a sentence exactly as written or not at all."""

from __future__ import annotations

import re
from collections.abc import Collection

from stepgraph.runtime.grounding import english
from stepgraph.runtime.grounding.phrases import Slot
from stepgraph.runtime.grounding.sentences import Sentence
from stepgraph.task.skills import Parameter

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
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
        places = [i for i in places if _code(parameter, sentence.words[i].text)]
        places = [
            i for i in places if slot.follows_verb or english.can_stand_for(slot.role, sentence.roles[i])
        ]
    if not places:
        return None
    index = max(
        places,
        key=lambda i: (
            sentence.stem(i - 1) in slot.before,
            english.can_stand_for(slot.role, sentence.roles[i]),
        ),
    )
    return _number(sentence, index) if parameter.is_numeric else _code(
        parameter, sentence.words[index].text
    ), range(index, index + 1)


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
