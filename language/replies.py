"""What is said after a goal: a choice among the things that a question named, or a correction."""

from __future__ import annotations

import re
from dataclasses import replace

from stepgraph.language.clauses import NounPhrase, Stance, Tense
from stepgraph.language.commands import agrees, bare_command
from stepgraph.language.cursor import sentences
from stepgraph.language.grammar import PREPOSITIONS
from stepgraph.language.reader import read, read_phrase

_SECOND_THOUGHTS = (
    r"actually|i meant?|scratch that|on second thoughts?|correction|change of plans?|make (?:that|it)(?= (?:the|an?|\d|two|three)\b)"
    r"|(?:i(?:'ve| have)? )?changed my mind|never ?mind(?: that)?|forget (?:that|it)|(?:or )?rather(?! than)"
)
_OBJECTION = r"no+|nope|nah|wait|sorry|oops|oh|hold on|wrong(?: one| \w+(?=[,.!]))?|not (?:that|this)(?: one)?(?=\W*[,.!;])|my (?:bad|mistake)"
_OPENING = re.compile(rf"\W*(?:(?:{_OBJECTION}|{_SECOND_THOUGHTS})\b[\s,.!:;—–-]*)+", re.IGNORECASE)
_TURN = re.compile(
    rf"(?:[,.;!?…—–]|\s-)[\s.]*(?=(?:(?:oh|wait|sorry|oops|um|uh|er|or)\W+)*(?:no+\s*(?:[,.!—–-]|wait\b|sorry\b|actually\b)|wait,? no\b|(?:{_SECOND_THOUGHTS})\b))"
    r"|\s(?=(?:no wait|wait no|no sorry|sorry i meant?|i mean|actually no|scratch that)\b)",
    re.IGNORECASE,
)
_LEAD = re.compile(
    r"\W*(?:(?:please|just|ok|okay|yes|yeah|um|uh|oh|well|maybe|i (?:meant?|said|want(?:ed)?|would like|prefer)|i'd (?:like|prefer)"
    r"|(?:can|could) you|let's|use|try|choose|go (?:with|for)|make (?:it|that)|it(?:'s| is| should be)|that would be)\b\W*)*",
    re.IGNORECASE,
)
_TAIL = re.compile(
    r"(?:\W+(?:please|thanks|thank you|instead|then|rather|i mean|of course|will do|is fine))*\W*$",
    re.IGNORECASE,
)
_NOT_THIS_BUT = re.compile(r"not (.+?)(?:,? but|[,;.]|\s-) (?:use |take |i meant? )?(.+)", re.IGNORECASE)
_ANY = re.compile(
    r"(?:any|either|whichever|whatever|you (?:choose|pick|decide)|your (?:choice|pick|call)|up to you|surprise me"
    r"|(?:it )?does(?:n'?t| not) matter|(?:i )?do(?:n'?t| not) (?:care|mind))"
    r"(?: one| of (?:them|those|the two)| which(?: one)?| you (?:like|want|prefer)| works| is (?:ok|okay|closest))*",
    re.IGNORECASE,
)
_ALL = re.compile(
    r"(?:both|all|each|every one|everything)(?: of (?:them|those)| \w+)?|them (?:all|both)", re.IGNORECASE
)


def is_correction(text: str) -> bool:
    """Whether a text changes the goal that is open: "No, use the blue block instead", "I meant the mug".

    A bare "no", a stop word and a report such as "Sorry, I dropped it" do not.
    """
    text = text.replace("’", "'")
    opening = _OPENING.match(text)
    rest = without_opening(text)
    if not rest or agrees(text) is not None or bare_command(rest):
        return False
    said = opening[0].casefold() if opening else ""
    if re.fullmatch(r"\W*no\s+", said) and not re.match(
        r"(?i)(?:the|an?|not|use|put|take|bring|in|on|to|i|do|don'?t)\b", rest
    ):
        return False  # "no milk left"
    marked = re.search(rf"\b(?:no+|nope|nah|wrong|not|{_SECOND_THOUGHTS})\b", said)
    if not (marked or re.search(r"(?i)\binstead\b|^not (?:the|that|in|on|to)\b|\bi meant\b", text)):
        return False
    commands = [c for c in read(rest) if c.tense == Tense.COMMAND or c.ensured or c.action == "want"]
    return bool(named_in(text)) or any(c.links and c.stance != Stance.ASKED for c in commands)


def without_opening(text: str) -> str:
    """A correction without the "No, sorry," that starts it."""
    opening = _OPENING.match(text)
    return text[opening.end() :] if opening else text


def with_second_thoughts(text: str) -> list[str]:
    """A goal, then each correction that its own text goes on to make: "..., no wait, the blue one"."""
    parts: list[str] = []
    for part in _TURN.split(text):
        if parts and not without_opening(parts[-1]).strip():
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


def named_in(reply: str) -> tuple[str, NounPhrase] | None:
    """The thing that a reply names, if it does no more, after its evened preposition ("" for none).

    What it turns down is the phrase's exception: "not the red one, the blue one".
    """
    core = _core(reply)
    if swapped := _NOT_THIS_BUT.fullmatch(core):
        core = f"{swapped[2]} instead of {swapped[1]}"
    core = re.sub(r"(?i)^not ", "the one except ", core)
    said, *others = re.split(
        r"(?i),? (?:instead of|rather than|in place of|and not|but not|not|except) ", core, maxsplit=1
    )
    read_as = [_phrase(part) for part in (said, *others)]
    if not all(read_as) or read_as[0] is None:
        return None
    preposition, phrase = read_as[0]
    return preposition, replace(phrase, excepted=tuple(other[1] for other in read_as[1:] if other))


def _phrase(text: str) -> tuple[str, NounPhrase] | None:
    cursors = [cursor for cursor, _ in sentences(text)]
    if len(cursors) != 1:
        return None
    preposition = PREPOSITIONS.get(cursors[0].take(PREPOSITIONS), "")
    rest = text[cursors[0].token().start :]
    has_verb = any(clause.verb and clause.links and clause.verb != "be" for clause in read(rest))
    phrase = read_phrase(rest)
    statement = any(word in ("i", "is", "are", "it", "you", "and") for word in phrase.modifiers)
    return None if cursors[0].done or has_verb or statement else (preposition, phrase)


def _core(reply: str) -> str:
    rest = without_opening(reply.replace("’", "'"))
    lead = _LEAD.match(rest)
    return _TAIL.sub("", rest[lead.end() if lead else 0 :])


def takes_any(reply: str) -> bool:
    """Whether a reply leaves the choice to the robot."""
    return bool(_ANY.fullmatch(_core(reply)))


def takes_all(reply: str) -> bool:
    """Whether a reply chooses everything that was offered."""
    return bool(_ALL.fullmatch(_core(reply)))
