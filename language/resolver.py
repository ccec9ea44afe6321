"""Which entities a noun phrase means."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from stepgraph.language.clauses import NounPhrase
from stepgraph.language.descriptions import Verdict, extreme, is_comparative, judge_words, nth
from stepgraph.language.grammar import GENERAL_NOUNS, listed
from stepgraph.language.inflection import TWO_SENSES
from stepgraph.language.lexicon import key_of, lexicon
from stepgraph.language.profiles import Fit, Profile, profile
from stepgraph.language.reader import read_phrase
from stepgraph.language.relations import Relations
from stepgraph.language.tokens import tokenize
from stepgraph.task.messages import Entity

__all__ = ["Fit", "Found", "Resolver", "same_thing"]

_ANY_AMOUNT = listed(
    "piece, bit, set, pair, couple, bunch, stack, pile, batch, rest, remainder, kind, type, sort, unit,"
    "item, container"
)
_CUT = listed("slice, chunk, wedge, section, half")
_SEVERAL = listed("all, each, any, both, a")


@dataclass(frozen=True)
class Found:
    """The entities that fit best, in the scene's order.

    The world neither confirms nor contradicts the words in `unverified`. Those in `doubtful` are the ones
    among them that may name another thing altogether, and not only its looks or whereabouts.
    """

    entities: tuple[Entity, ...] = ()
    fit: Fit = Fit.NONE
    unverified: tuple[str, ...] = ()
    doubtful: tuple[str, ...] = ()

    @property
    def is_sure(self) -> bool:
        """Whether there are some, and the world confirms every word."""
        return bool(self.entities) and not self.unverified

    @property
    def ids(self) -> list[str]:
        return [entity.id for entity in self.entities]


@dataclass(frozen=True)
class _Match:
    entity: Entity
    fit: Fit
    verdicts: tuple[tuple[str, Verdict], ...] = ()

    def count(self, verdict: Verdict) -> int:
        return sum(given == verdict for _, given in self.verdicts)

    def rank(self, several: bool) -> tuple[int, ...]:
        """A plural takes in all that are of its kind; a singular prefers the very name."""
        fit = min(self.fit, Fit.KIND) if several else self.fit
        doubts = (-self.count(verdict) for verdict in (Verdict.UNKNOWN, Verdict.UNSEEN))
        return (self.fit > Fit.GUESS, *doubts, min(fit, Fit.KIND), -self.count(Verdict.LOOSELY), fit)


class Resolver:
    """Indexes a scene once, so that finding a name takes no longer in a large one."""

    def __init__(self, entities: Sequence[Entity]) -> None:
        self.entities = tuple(entities)
        self.relations = Relations(self.entities, self.find)
        self._order = {entity.id: n for n, entity in enumerate(self.entities)}
        self._nouns = {profile(entity).noun for entity in self.entities}
        self._found: dict[NounPhrase, Found] = {}
        self._named: dict[str, list[Entity]] = defaultdict(list)
        self._coded: dict[str, list[Entity]] = defaultdict(list)
        for entity in self.entities:
            for name in profile(entity).names:
                self._named[name].append(entity)
            for code in profile(entity).codes:
                self._coded[code].append(entity)

    def find(self, phrase: NounPhrase, among: Callable[[Entity], bool] | None = None) -> Found:
        """All that a phrase may mean, of the entities that `among` allows. A pronoun means none."""
        if among is None and phrase in self._found:
            return self._found[phrase]
        several = phrase.plural or (phrase.count or 0) > 1 or phrase.determiner in _SEVERAL
        sides = [
            word for word in phrase.modifiers if phrase.ordinal and lexicon().quality(word) == "position"
        ]
        ranking = [word for word in phrase.modifiers if word in sides or is_comparative(word)]
        plain = replace(phrase, modifiers=tuple(word for word in phrase.modifiers if word not in ranking))
        best = self._best(plain, among, several or bool(ranking or phrase.ordinal))
        if ranking or phrase.ordinal:
            best = self._ranked(best, phrase, ranking) or self._best(phrase, among, several, ordered=True)
        elif not best and (size := next((w for w in phrase.modifiers if lexicon().quality(w) == "size"), "")):
            sized = replace(phrase, modifiers=tuple(word for word in phrase.modifiers if word != size))
            best = self._ranked(self._best(sized, among, True), phrase, [size])
        found = Found(
            tuple(match.entity for match in best),
            min((match.fit for match in best), default=Fit.NONE),
            tuple({word: 0 for m in best for word, verdict in m.verdicts if verdict <= Verdict.UNSEEN}),
            tuple({word: 0 for m in best for word, verdict in m.verdicts if verdict <= Verdict.UNKNOWN}),
        )
        if among is None:
            self._found[phrase] = found
        return found

    def _best(
        self, phrase: NounPhrase, among: Callable[[Entity], bool] | None, several: bool, ordered: bool = False
    ) -> list[_Match]:
        matches: dict[str, _Match] = {}
        for match in self._by_words(phrase, among):
            old = matches.get(match.entity.id)
            if not match.count(Verdict.NO) and (old is None or match.rank(False) > old.rank(False)):
                matches[match.entity.id] = match
        possible = []
        for match in matches.values():
            more = (*self.relations.judge(phrase, match.entity), *_ordinal(phrase, match.entity, ordered))
            if all(verdict != Verdict.NO for _, verdict in more):
                possible.append(replace(match, verdicts=match.verdicts + more))
        top = max((match.rank(several) for match in possible), default=())
        best = [match for match in possible if match.rank(several) == top]
        return sorted(best, key=lambda match: self._order[match.entity.id])

    def _ranked(self, matches: Sequence[_Match], phrase: NounPhrase, ranking: Sequence[str]) -> list[_Match]:
        things = [match.entity for match in matches]
        if phrase.ordinal:
            things = nth(phrase.ordinal, lexicon().canonical(ranking[0]) if ranking else "", things)
        for word in () if phrase.ordinal else ranking:
            things = extreme(word, things)
        return [match for match in matches if match.entity in things]

    def _by_words(self, phrase: NounPhrase, among: Callable[[Entity], bool] | None) -> Iterator[_Match]:
        """Each way to take some of the words as an entity's name, and the rest as its description."""
        for noun, describing, portion in self._readings(phrase):
            for entity, fit in self._bearers(noun, phrase, describing):
                if among is None or among(entity):
                    thing = profile(entity)
                    verdicts = [*judge_words(describing, thing, partial(self.relations.judge_word, entity))]
                    verdicts += _portion(portion, thing) + _numbers(phrase, thing)
                    yield _Match(entity, fit, tuple(verdicts))

    def _readings(self, phrase: NounPhrase) -> Iterator[tuple[str, tuple[str, ...], str]]:
        words, portion = phrase.words, phrase.portion
        if single := TWO_SENSES.get(phrase.head):  # "glasses" may be spectacles, or several of a glass
            as_said = any(self._named.get(" ".join(words[n:])) for n in range(len(words)))
            if not as_said or (portion != "pair" and len(self._named.get(single, ())) > 1):
                words = (*phrase.modifiers, single)
        for cut in range(len(words)):
            yield " ".join(words[cut:]), words[:cut], portion
            if lexicon().is_misnomer(" ".join(words[cut:])):
                return
        if portion:
            yield " ".join((*words, portion)), (), ""
            yield portion, words, ""
        elif len(words) > 1 and lexicon().is_a(words[-1], "packaging", "portion"):
            for cut in range(len(words) - 1):
                noun = " ".join(words[cut:-1])
                listed = lexicon().is_thing(noun) or lexicon().quality(noun)
                if lexicon().is_a(noun, "substance") or not listed:
                    yield noun, words[:cut], words[-1]
        if len(words) > 1 and words[-1] in ("location", "receptacle", "object", "area", "unit"):
            yield words[-2], words[:-2], portion
        if len(words) > 1 and words[-1] in ("toy", "figure", "figurine", "model"):
            yield words[-2], (*words[:-2], "toy"), portion
        describes = lexicon().quality(phrase.head) or lexicon().canonical(phrase.head) in lexicon().features
        names = lexicon().is_thing(phrase.head) or lexicon().canonical(phrase.head) in self._nouns
        if not phrase.head or (describes and not names):
            yield "one", words, portion

    def _bearers(
        self, noun: str, phrase: NounPhrase, describing: Sequence[str]
    ) -> Iterator[tuple[Entity, Fit]]:
        words = lexicon()
        name = words.canonical(noun)
        if noun in GENERAL_NOUNS:
            pool = self._coded.get(phrase.codes[0], []) if phrase.codes else self.entities
            yield from ((entity, Fit.KIND) for entity in pool)
        for entity in self._named.get(name, ()):
            fit = Fit.NAME if key_of(noun) in profile(entity).spellings else profile(entity).names[name]
            yield entity, Fit.KIND if fit == Fit.RELATED and "toy" in describing else fit
        if name != "person" and words.is_a(name, "person"):  # someone known only by name may be "the child"
            strangers = (e for e in self._named.get("person", ()) if not words.is_thing(profile(e).noun))
            yield from ((entity, Fit.RELATED if phrase.links else Fit.GUESS) for entity in strangers)
        for other in sorted(words.alike(name)):
            least = Fit.PART if words.is_a(name, other) else Fit.KIND  # a mug is a dish too, but no plate
            alike = (entity for entity in self._named.get(other, ()) if profile(entity).names[other] >= least)
            yield from ((entity, Fit.RELATED) for entity in alike)
        stuff = words.is_a(name, "substance")
        for broader in sorted(words.broader(name)):  # "the armchair", where a detector only says "chair"
            for entity in self._named.get(broader, ()):
                thing = profile(entity)
                packed = stuff and thing.package and thing.names[broader] == Fit.PART and not thing.variety
                if packed or thing.noun == broader:
                    yield entity, Fit.GUESS if stuff else Fit.RELATED


def _portion(said: str, thing: Profile) -> list[tuple[str, Verdict]]:
    """Whether a thing comes as a "bottle of" or a "slice of"."""
    words = lexicon()
    if not said or words.canonical(said) in (words.canonical(thing.package), *thing.traits):
        return []
    packed = words.is_a(thing.package, "packaging")
    if said in _CUT or (said == "piece" and "loaf" in (thing.package, *thing.traits)):
        return [(said, Verdict.YES if thing.states.get("sliced") == "true" else Verdict.UNKNOWN)]
    if said in _ANY_AMOUNT:
        return [(said, Verdict.LOOSELY)] * (packed and said == "piece")
    if thing.package:
        return [(said, Verdict.LOOSELY if thing.package in words.alike(said) else Verdict.UNKNOWN)]
    vessel = words.is_a(said, "tableware") and "liquid" not in thing.kinds
    unpackable = "substance" not in thing.kinds and words.is_a(said, "packaging")
    return [(said, Verdict.UNKNOWN if vessel or unpackable else Verdict.LOOSELY)]


def _numbers(phrase: NounPhrase, thing: Profile) -> list[tuple[str, Verdict]]:
    """Tube 3 is not tube 4, nor the 10 mm wrench the 13 mm one."""
    missing = Verdict.NO if thing.codes else Verdict.UNKNOWN
    verdicts = [(c, Verdict.YES if c in thing.codes or c in thing.traits else missing) for c in phrase.codes]
    amount = phrase.quantity
    if amount and amount.value is not None and "substance" not in thing.kinds:
        measured = any(code.endswith(amount.unit) for code in thing.codes)
        same = f"{amount.value:.15g}{amount.unit}" in thing.codes
        verdicts.append((amount.text, Verdict.YES if same else Verdict.NO if measured else Verdict.UNKNOWN))
    elif amount:
        verdicts.append((amount.text, Verdict.UNKNOWN))
    return verdicts


def _ordinal(phrase: NounPhrase, entity: Entity, ordered: bool) -> list[tuple[str, Verdict]]:
    if not ordered or not phrase.ordinal:
        return []
    thing = profile(entity)
    word = next((token.word for token in tokenize(phrase.text) if token.ordinal), "last")
    named = str(phrase.ordinal) in read_phrase(entity.name).codes or str(phrase.ordinal) in thing.traits
    if any(map(is_comparative, phrase.modifiers)):
        return [(word, Verdict.UNKNOWN)]  # "the second largest" is not the largest
    return [(word, Verdict.YES if word in thing.traits or word in thing.codes or named else Verdict.UNSEEN)]


def same_thing(first: str, second: str) -> bool:
    """Whether two bare names may be one thing's: "mug" and "red mug", but not "apple" and "pineapple"."""
    for said, name in ((first, second), (second, first)):
        found = Resolver([Entity(name, name)]).find(read_phrase(said))
        if key_of(said) == key_of(name) or (found.fit >= Fit.PART and not found.unverified):
            return True
    return False
