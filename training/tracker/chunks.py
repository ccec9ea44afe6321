"""Labels for the mention finder, from a lexicon. A word that the rules cannot be sure of gets no label."""

from collections.abc import Sequence

from stepgraph.language.inflection import singular, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration import ABSTRACT_NOUNS
from stepgraph.language.quantities import unit_named
from stepgraph.models.tracker.mentions import BEGIN, INSIDE, OUTSIDE
from stepgraph.models.tracker.words import Span, runs

UNSURE = -100

_DETERMINERS = frozenset(
    "the a an your my its their his her our some each every another other both all any two three four "
    "five six ten few several more remaining same".split()
)
_PREPOSITIONS = frozenset(
    "in into on onto at from of with without under underneath beneath over above below behind beside "
    "besides near by for off inside outside within through across along around against between toward "
    "towards past upon atop among during".split()
)
_BEFORE_VERB = frozenset(
    "then please don't not never didn't i we you robot now finally carefully gently slowly . ;".split()
)
_FUNCTION = (
    _DETERMINERS
    | _PREPOSITIONS
    | _BEFORE_VERB
    | frozenset(
        "and or but so to up down out away again it them they he she this that these those one ones there "
        "here is are was were be been being has have had do does did will would should could may if when "
        "while until till as than once after before where which what who how just also very too only about "
        "aside together apart ahead forward forwards backward backwards upside upright overnight instead "
        "everything anything nothing something itself yourself no yet still it's you're that's closest "
        "sitting lying laying located facing using containing holding "
        "must nearest well because am gripper arm".split()
    )
)


def _is_no_thing(word: str) -> bool:
    return singular(word) in ABSTRACT_NOUNS or bool(unit_named(word))


def _is_content(word: str) -> bool:
    return word[0].isalpha() and word not in _FUNCTION and word_classes(word) != {"ADV"}


def label_words(words: Sequence[str], known: Sequence[Span] = ()) -> list[int]:
    """OUTSIDE, BEGIN, INSIDE or UNSURE for each word of one step. `known` are spans that are surely names."""
    labels = [OUTSIDE] * len(words)
    command = bool(words) and (
        words[0] in _BEFORE_VERB or ("VERB" in word_classes(words[0]) and _is_content(words[0]))
    )
    for start, end in runs([_is_content(word) for word in words]):
        labels[start:end] = _label_run(words, start, end, command)
    _join(words, labels)
    for start, end in known:
        adjectives = start and labels[start] == INSIDE
        labels[start:end] = [INSIDE if adjectives else BEGIN] + [INSIDE] * (end - start - 1)
    return labels


def _label_run(words: Sequence[str], start: int, end: int, command: bool) -> list[int]:
    run, lead = list(words[start:end]), words[start - 1] if start else "."
    if lead in _DETERMINERS or lead in _PREPOSITIONS or lead[0].isdigit():
        return _label_phrase(run, command)
    verb, following = "VERB" in word_classes(run[0]), words[end] if end < len(words) else "."
    if verb and command and lead in _BEFORE_VERB:
        return [OUTSIDE, *_label_phrase(run[1:], command)]
    if len(run) == 1 and (following in _DETERMINERS or following in ("it", "them", "up", "down")) and verb:
        return [OUTSIDE]
    if not verb:
        return _label_phrase(run, command)
    if "NOUN" not in word_classes(run[0]) and not run[0].endswith(("ed", "ing")):
        return [OUTSIDE, *_label_phrase(run[1:], command)]
    return [OUTSIDE if _is_no_thing(word) else UNSURE for word in run]


def _label_phrase(run: Sequence[str], command: bool) -> list[int]:
    if not run:
        return []
    if _is_no_thing(run[-1]):
        return [OUTSIDE if _is_no_thing(w) or "NOUN" not in word_classes(w) else UNSURE for w in run]
    if "NOUN" not in word_classes(run[-1]):
        # The lexicon lacks some nouns: it has "pan" only as a verb.
        return [*_label_phrase(run[:-1], command), OUTSIDE if run[-1].endswith("ed") else UNSURE]
    # "The water flows" and "wipe the table clean" end in words that can be nouns too.
    last = word_classes(run[-1])
    doubtful = "ADJ" in last or run[-1].endswith("ing") or (not command and "VERB" in last)
    if len(run) > 1 and (doubtful or any(word.endswith("s") and "ss" not in word for word in run[:-1])):
        return [BEGIN] + [UNSURE] * (len(run) - 1)
    return [BEGIN] + [INSIDE] * (len(run) - 1)


def _join(words: Sequence[str], labels: list[int]) -> None:
    """ "Slice of bread" and "tube 3" are one name each."""
    for index in range(1, len(words)):
        if labels[index - 1] not in (BEGIN, INSIDE):
            continue
        following = labels[index + 1] if index + 1 < len(words) else OUTSIDE
        if (
            words[index] == "of"
            and following == BEGIN
            and lexicon().is_a(words[index - 1], "portion", "packaging")
        ):
            labels[index : index + 2] = INSIDE, INSIDE
        elif words[index][0].isdigit():
            labels[index] = UNSURE


def spans_of(labels: Sequence[int]) -> list[Span]:
    spans: list[Span] = []
    for index, label in enumerate(labels):
        if label == INSIDE and spans and spans[-1][1] == index:
            spans[-1] = (spans[-1][0], index + 1)
        elif label in (BEGIN, INSIDE):
            spans.append((index, index + 1))
    return spans
