"""What a dictionary knows about a word: its classes and its base forms."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache

from stepgraph.language.tokens import tokenize

# Plurals that name another thing than their singular does.
TWO_SENSES = {"glasses": "glass", "shorts": "short", "greens": "green", "sweets": "sweet", "goods": "good"}
_SINGULARS = {"leaves": "leaf", "dice": "die", "people": "person", "bases": "base", "axes": "axe"}
_UNCHANGED = frozenset({*TWO_SENSES, "clothes", "lens", "media", "data", "pasta", "its", "this", "as", "us"})
_ENDINGS = {"VERB": ("ed",), "ADV": ("ly",), "ADJ": ("ible", "ous", "less")}
_VERBS = {"lay": "lay", "saw": "see", "ground": "grind", "fell": "fall", "found": "find", "wound": "wind"}


@lru_cache(maxsize=65536)
def _entries(word: str) -> Mapping[str, tuple[str, ...]]:
    from lemminflect import getAllLemmas  # it loads numpy, which importing this package should not

    return dict(getAllLemmas(word))


def in_dictionary(word: str) -> bool:
    """Whether a lower-case word is an English noun, verb, adjective or adverb."""
    return bool(_entries(word))


def word_classes(word: str) -> frozenset[str]:
    """A lower-case word's possible classes: NOUN, VERB, ADJ, ADV. An unknown word is judged by its ending."""
    guess = next((guess for guess, endings in _ENDINGS.items() if word.endswith(endings)), "NOUN")
    return frozenset(_entries(word) or [guess])


@lru_cache(maxsize=65536)
def singular(word: str) -> str:
    """The singular of a lower-case noun. Any other word comes back as it is."""
    if word in _UNCHANGED or word in _SINGULARS:
        return _SINGULARS.get(word, word)
    if not word.endswith(("s", "men", "ren", "eet", "eeth", "ice", "i")) or word.endswith(("ss", "us")):
        return word
    if bases := _entries(word).get("NOUN") or (word.endswith("s") and _entries(word).get("VERB")):
        return bases[0]
    if _entries(word) or len(word) < 3 or not word.endswith("s") or not word.isalpha():
        return word
    return word[:-2] if word.endswith(("xes", "shes", "ches", "sses")) else word[:-1]


@lru_cache(maxsize=65536)
def verb_lemma(word: str) -> str:
    """The base form of a lower-case word, taken as a verb."""
    if bases := _entries(word).get("VERB"):
        return _VERBS.get(word) or (word if word in bases else bases[0])
    ending = next((ending for ending in ("ed", "ing") if word.endswith(ending)), "")
    if _entries(word) or len(word) < 5 or not ending:
        return word if _entries(word) else singular(word)
    stem = word.removesuffix(ending)
    if stem.startswith(("un", "re", "de")) and "VERB" in _entries(word[2:]):
        return stem[:2] + verb_lemma(word[2:])
    if stem.endswith(("ett", "at", "iz", "is", "ug", "av")):
        return stem + "e"
    return stem[:-1] if stem[-1] == stem[-2] and stem[-1] not in "ls" else stem


def adjective_lemma(word: str) -> str:
    """ "Big" for "bigger" and "biggest", and "left" for "leftmost"."""
    if word.endswith("most") and len(word) > 6:
        return word.removesuffix("most")
    return _entries(word).get("ADJ", (word,))[-1] if word.endswith(("er", "est")) else word


def name_words(name: str) -> tuple[str, ...]:
    """A name's words in the form that is compared: "Tubes_07" and "tube 7" are the same."""
    return tuple(singular(token.word) for token in tokenize(name) if token.word[0].isalnum())


def lemmas(text: str) -> tuple[str, ...]:
    """The base form of each word, number and code of a text, for comparing texts as bags of words."""
    return tuple(singular(verb_lemma(word)) for word in name_words(text))
