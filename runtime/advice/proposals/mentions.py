"""Finding where a sentence names list values and entities, in time that does not grow with the lists."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from stepgraph.language.words import split_words, stems
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.sentences import Sentence
from stepgraph.task.messages import Entity
from stepgraph.task.skills import Value

# How well a name fits what it names.
_OWN_NAME, _SYNONYM, _HEAD_NOUN = 1.0, 0.8, 0.5
_MATCHING_MODIFIER = 0.7


class Referent(NamedTuple):
    """A list value (no id) or an entity."""

    value: str
    entity_id: str = ""


@dataclass(frozen=True)
class Mention:
    """Words `start` to `end` and all that they could mean. No meanings: a thing like ours, but not ours."""

    start: int
    end: int
    role: str
    meanings: dict[Referent, float]
    wants_another: bool

    @property
    def namesakes(self) -> list[Referent]:
        """The meanings, if several share just the noun: "screws" for M3 screws and M4 screws."""
        tied = len(self.meanings) > 1 and max(self.meanings.values()) == _HEAD_NOUN
        return list(self.meanings) if tied else []


class Lexicon:
    """Names, and what each can mean."""

    def __init__(self, values: Iterable[Value] = (), entities: Iterable[Entity] = ()) -> None:
        self.names: dict[tuple[str, ...], dict[Referent, float]] = defaultdict(dict)
        self.traits: dict[Referent, set[str]] = defaultdict(set)
        self.longest = 0
        for value in values:
            self._add(Referent(value.value), value.value, value.names)
        for entity in entities:
            referent = Referent(entity.name or entity.id, entity.id)
            self._add(referent, referent.value, [entity.id])
            self.traits[referent].update(stems(entity.id), *(stems(pair.value) for pair in entity.attributes))

    def _add(self, referent: Referent, name: str, synonyms: Sequence[str]) -> None:
        own = stems(name)
        self.traits[referent].update(own)
        nouns = tuple(word.stem for word in split_words(name) if not word.is_code)
        entries = [(own, _OWN_NAME)]
        entries += [
            (stems(other), _OWN_NAME if "".join(stems(other)) in own else _SYNONYM) for other in synonyms
        ]
        entries += [(nouns[start:], _HEAD_NOUN) for start in range(len(nouns))]
        for words, fit in entries:
            if words:
                meanings = self.names[words]
                meanings[referent] = max(fit, meanings.get(referent, 0.0))
                self.longest = max(self.longest, len(words))


def find_mentions(sentence: Sentence, lexicons: Sequence[Lexicon]) -> list[Mention]:
    """Left to right, the longest name first. Of two names side by side ("table lamp") the last counts."""
    spans = list(_spans(sentence, lexicons))
    starts = {start for start, _ in spans}
    return [_mention(sentence, start, end, lexicons) for start, end in spans if end not in starts]


def _spans(sentence: Sentence, lexicons: Sequence[Lexicon]) -> Iterator[tuple[int, int]]:
    longest = max(lexicon.longest for lexicon in lexicons)
    start, last_end = 0, -1
    while start < len(sentence.stems):
        ends = range(min(start + longest, len(sentence.stems)), start, -1)
        named = (end for end in ends if any(sentence.stems[start:end] in each.names for each in lexicons))
        end = next(named, start)
        is_part = start == last_end and sentence.stems[start] in english.PARTS  # "the couch cushion"
        if end > start and not (is_part or _is_verb(sentence, start, end)):
            last_end = end
            yield start, end
        start = max(end, start + 1)


def _is_verb(sentence: Sentence, start: int, end: int) -> bool:
    """Neither "microwave the soup" nor "go and stand by the bed" names a piece of furniture."""
    if end == start + 1 and sentence.stems[start] in english.RELATIVES:
        in_phrase = sentence.stem(start - 1) in english.DETERMINERS or sentence.is_content(start - 1)
        return not in_phrase or sentence.words[start].text.endswith("ing")
    return start in sentence.verbs and sentence.stem(end) in english.DETERMINERS | english.PRONOUNS


def _mention(sentence: Sentence, start: int, end: int, lexicons: Sequence[Lexicon]) -> Mention:
    first = sentence.phrase_start(start)
    modifiers = set(sentence.stems[first:start])
    code = _trailing_code(sentence, end)
    modifies = _is_noun(sentence, end)
    meanings: dict[Referent, float] = {}
    for lexicon in lexicons:
        for referent, fit in lexicon.names.get(sentence.stems[start:end], {}).items():
            traits = lexicon.traits[referent]
            if (not code or code in traits) and not (modifies or _clash(modifiers - traits, traits)):
                meanings[referent] = fit + _MATCHING_MODIFIER * len(modifiers & traits)
    wants_another = bool(english.OTHERS & {*modifiers, sentence.stem(first - 1)})
    return Mention(start, end + bool(code), sentence.roles[start], meanings, wants_another)


def _trailing_code(sentence: Sentence, index: int) -> str:
    """The 13 of "tube 13 into the rack", but not the 90 of "turn the knob 90 degrees"."""
    if index >= len(sentence.words) or not sentence.words[index].is_code:
        return ""
    return "" if sentence.is_content(index + 1) else sentence.stems[index]


def _is_noun(sentence: Sentence, index: int) -> bool:
    """Whether a further noun follows a name: a "tube rack" is no tube, but a "tomato slice" is tomato."""
    if not sentence.is_content(index) or index in sentence.verbs or sentence.words[index].is_code:
        return False
    other = english.PARTS | english.BEFORE_OF | english.BEFORE_TO | {"just"}
    return sentence.stems[index] not in other and not sentence.words[index].text.endswith(
        ("ing", "ed", "est")
    )


def _is_part_code(stem: str) -> bool:
    return stem[0].isalpha() and any(map(str.isdigit, stem))


def _clash(modifiers: set[str], traits: set[str]) -> bool:
    """The green block is not the red block, the top drawer not the bottom one, an M5 screw no M3 screw."""
    if any(map(_is_part_code, modifiers)) and any(map(_is_part_code, traits)):
        return True
    if modifiers & english.COLOURS and traits & english.COLOURS:
        return True
    return any(english.are_opposite(modifier, trait) for modifier in modifiers for trait in traits)
