"""Talk around a goal, as people type it: asides are taken out, and run-on sentences parted."""

from __future__ import annotations

import re
from collections.abc import Container

from stepgraph.language import grammar
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import name_words, verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.tagging import is_adverb, is_gerund

_SENTENCE = re.compile(r"(?<=[.!?;\n])\s+")
_SUBJECT = r"(?:it|that|she|he|they|i|we|there|this|someone|somebody|mine)"
_RUN_ON = re.compile(
    rf"(?:,| -|—) ?(?=(?:(?:but|and|so|because|as|cos) )?{_SUBJECT}(?:'(?:s|m|re|ve|ll|d)\b| (\w+)))",
    re.IGNORECASE,
)
_DEPENDENT = re.compile(
    r"(?:^|[,.] |\band )(?:if|when|once|after|before|unless|while|whenever)\b[^,]*$", re.I
)
_OPENERS = listed(
    "oi, oy, ok, okay, right, so, well, now, hey, hi, morning, evening, afternoon, look, listen, also, and,"
    "oh, robot, buddy, mate, pal, dude, bot, friend, man, love, dear, sir, ta, cheers, quick, quickly, urgent"
)
# A part with one of these in it bears on the goal, even if it names no thing.
_BEARING = frozenset(
    {*grammar.PREPOSITIONS, *grammar.EXCEPTIONS, *grammar.MANNERS, *grammar.CONDITIONAL, *grammar.PARTICLES}
    | listed("it, them, no, never, one, all, both, each, everything, me, here, there, other, rest, same, two")
    | listed("otherwise, or, then, after, before, wait, minute, hour, second, clock, am, pm, twice, only")
) - {"for", "of", "about", "as", "like", "well", "right", "to"}
_COUNTED_ASKS = re.compile(
    r"(?:(?:just|ok|okay|so|right|now) )*(?:\w+|a few|a couple of) (?:more |quick )?"
    r"(?:thing|job|task|favou?r)s?",
    re.IGNORECASE,
)
_ADDRESS = re.compile(
    r"(?<!\bi )(?<!\bmy )(?<!\bthe )(?<!\bto )\b(?:mate|buddy|pal|dude|bro|love|darling|sweetie)\b(?=\W*$)"
    r"|(?:(?<=sorry )|(?<=thanks )|(?<=please )|(?<=thank you ))robot\b",
    re.IGNORECASE,
)
# "Bring my phone it is on the desk", and the ", pillow stays" that is no part of a list.
_UNMARKED = re.compile(r"\b(\w+) (?=(?:it|they|i|she|he)(?:'s|'re|'m| is| are| am)\b)", re.IGNORECASE)
_STAYING = re.compile(
    r", (?=(?:the |my )?\w+(?: \w+)? (?:stays|can stay|stay)\b(?!.*\band\b))", re.IGNORECASE
)


def without_chatter(text: str, known: Container[str]) -> str:
    """The text without the asides at either end of a sentence, and with a full stop before a new subject.

    `known` are the words of the scene and the skills. An aside has none, and asks for nothing.
    """
    text = _STAYING.sub(". ", _UNMARKED.sub(_after_noun, _RUN_ON.sub(_parted, text)))
    sentences = (_trimmed(_ADDRESS.sub("", sentence), known) for sentence in _SENTENCE.split(text))
    return " ".join(filter(None, sentences))


def _after_noun(match: re.Match[str]) -> str:
    """A relative clause, as in "the book I am reading", has a verb in -ing and goes on with its noun."""
    rest = name_words(match.string[match.end() : match.end() + 24])
    relative = len(rest) > 2 and is_gerund(rest[2])
    ends = lexicon().is_thing(match[1]) and not _DEPENDENT.search(match.string[: match.start()])
    return f"{match[1]}. " if ends and not relative else match[0]


def _parted(match: re.Match[str]) -> str:
    word = (match[1] or "is").casefold()
    is_verb = word in grammar.AUXILIARIES or ("VERB" in word_classes(word) and not lexicon().is_thing(word))
    meant = word in ("mean", "meant")
    return (
        ". " if is_verb and not meant and not _DEPENDENT.search(match.string[: match.start()]) else match[0]
    )


def _trimmed(sentence: str, known: Container[str]) -> str:
    body = sentence.rstrip(".!?;\n ")
    parts = [part.strip() for part in body.split(", ")]
    while parts and _is_aside(parts[0], known, alone=len(parts) == 1):
        parts.pop(0)
    while len(parts) > 1 and _is_aside(parts[-1], known, alone=False):
        parts.pop()
    first, second, *_ = [*name_words(parts[0] if parts else ""), "", ""]
    named = lexicon().is_thing(first) and verb_lemma(first) != first
    if named and second in ("on", "off") and len(name_words(parts[0])) == 2:
        parts[0] = f"the {parts[0]}"  # "saw off"
    return ", ".join(parts) + sentence[len(body) :] if parts else ""


def _is_aside(part: str, known: Container[str], *, alone: bool) -> bool:
    words, entries = name_words(part), lexicon()
    if all(word in _OPENERS for word in words) or (
        _COUNTED_ASKS.fullmatch(part) and words[0] not in ("the", "all")
    ):
        return not any(word in known and entries.is_thing(word) for word in words if word != "robot")
    if is_gerund(words[0]) and words[-1] == "time":
        return True
    if alone or words[0] in grammar.DETERMINERS or words[0] in grammar.CONNECTIVES or words[0] in ("i", "we"):
        return False
    for word in words:
        named = (word in known and word not in grammar.FUNCTION_WORDS | _BEARING) or word in entries.needs
        named |= entries.is_thing(word) and not entries.is_a(word, "abstraction", "robot")
        if named or entries.quality(word) or is_adverb(word) or not word.isalpha():
            return False
    commands = "VERB" in word_classes(words[0]) and not is_gerund(words[0]) and words[0] not in _OPENERS
    idiomatic = is_gerund(words[0]) or words[0] == "sorry"
    return not commands and (idiomatic or _BEARING.isdisjoint(words))
