"""What is said after a goal: a choice among the things that a question named, or a correction."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from stepgraph.language.clauses import NounPhrase, Stance, Tense
from stepgraph.language.commands import agrees, bare_command
from stepgraph.language.cursor import sentences
from stepgraph.language.grammar import PREPOSITIONS
from stepgraph.language.lexicon import lexicon
from stepgraph.language.reader import read, read_phrase


def _form(*parts: str) -> re.Pattern[str]:
    return re.compile("".join(parts), re.IGNORECASE)


_SECOND_THOUGHTS = (
    r"actually|i meant?|scratch that|on second thoughts?|correction|change of plans?|(?:or )?rather(?! than)"
    r"|make (?:that|it)(?= (?:the|an?|\d|two|three)\b)|(?:i(?:'ve| have)? )?changed my mind"
    r"|never ?mind(?: that)?(?=\W\W)|forget (?:that|it)"
)
_OBJECTION = r"no+|nope|nah|wrong(?: one| \w+(?=[,.!]))?|not (?:that|this)(?: one)?(?=\W*[,.!;])"
_APOLOGY = r"wait|sorry|oops|oh|um|uh|er|h[ao](?:ld|ng) on|my (?:bad|mistake)"
_OPENING = _form(rf"\W*(?:(?:{_OBJECTION}|{_APOLOGY}|{_SECOND_THOUGHTS})\b[\s,.!:;—–-]*)+")
_MARKED = _form(rf"\b(?:{_OBJECTION}|{_SECOND_THOUGHTS})\b|\bnot\b")
_WITHDRAWAL = _form(r"scratch|second thought|change|never ?mind|forget|wait|\bno+\b")
_CONTRASTED = _form(r"\binstead\b|^not (?:(?:the|that|in|on|to)\b|\w+(?:,| but) \w+\W*$)|\bi meant\b")
_REVERSED = _form(
    r"^(?:please )?do(?:n'?t| not)(?: do (?:it|that))?\W*$|",
    r"\bother way\b|\bvice versa\b|\bthe opposite\b|\bnot what i\b|(?:'s| is) wrong\b",
)
_NO_THEN_WORDS = _form(r"(?:the|an?|not|use|put|take|bring|give|leave|in|on|to|i|do|don'?t|it|just)\b")
_TURN = _form(
    rf"(?:[,.;!?…—–]|\s-)[\s.]*(?=(?:(?:{_APOLOGY}|or)\W+){{0,3}}",
    rf"(?:no+\s*(?:[,.!—–-]|wait\b|sorry\b|actually\b)|wait,? no\b|(?:{_SECOND_THOUGHTS})\b(?!\W*$)))",
    r"|\s(?=(?:no wait|wait no|no sorry|sorry i meant?|i mean|actually no|scratch that)\W+\w)",
)
_LEAD = _form(
    r"\W*(?:(?:please|just|ok|okay|yes|yeah|well|maybe|i (?:meant?|said|want(?:ed)?|would like|prefer)",
    r"|i'd (?:like|prefer)|(?:can|could) you|let's|use|try|choose|go (?:with|for)|make (?:it|that)",
    r"|it(?:'s| is| should be)|that would be)\b\W*)*",
)
_TAIL = _form(r"(?:\W+(?:please|thanks|thank you|instead|then|rather|i mean|of course|will do|is fine))+$")
_NOT_THIS_BUT = _form(r"not (.+?)(?:,? but|[,;.]|\s-) (?:use |take |i meant? )?(.+)")
_INSTEAD_OF = _form(r",? (?:instead of|rather than|in place of|and not|but not|not|except) ")
_ALL_BUT = _form(r"^(?:not|(?:any|either|whichever)(?: one)? (?:but|except)) ")
_ANY = _form(
    r"(?:any|either|whichever|whatever|you (?:choose|pick|decide)|your (?:choice|pick|call)|up to you",
    r"|(?:it )?does(?:n'?t| not) matter|(?:i )?do(?:n'?t| not) (?:care|mind))",
    r"(?: one| of (?:them|those|the two)| which| you (?:like|want|prefer)| works| is (?:ok|okay|closest))*",
)
_ALL = _form(r"(?:both|all|each|every one|everything)(?: of (?:them|those)| three| four)?|them (?:all|both)")
_ADDS_ON = _form(r"\balso\b|\b(?:too|as well|(?<!the )first)\W*$")


class Named(NamedTuple):
    """A thing that a reply names, after its evened preposition ("" for none).

    What the reply turns down is the phrase's exception: "not the red one, the blue one".
    """

    preposition: str
    phrase: NounPhrase


def is_correction(text: str) -> bool:
    """Whether a text changes the goal that is open: "No, use the blue block instead", "I meant the mug".

    A bare "no", a stop word and a report such as "Sorry, I dropped it" do not.
    """
    text = text.replace("’", "'")
    rest = without_opening(text)
    opening = text[: len(text) - len(rest)]
    if not rest or agrees(text) is not None or bare_command(rest):
        return False
    if opening.strip().casefold() == "no" and not _NO_THEN_WORDS.match(rest):
        return False  # "no milk left"
    if not (_MARKED.search(opening) or _CONTRASTED.search(text)):
        return False
    if _REVERSED.search(rest):
        return True
    commands = (c for c in read(rest) if c.tense == Tense.COMMAND or c.ensured or c.action == "want")
    named = named_in(text)
    if named and lexicon().state(named.phrase.head):
        return False  # "no, it is still open"
    return bool(named) or any(c.verb and c.links and c.stance != Stance.ASKED for c in commands)


def takes_back(text: str) -> bool:
    """Whether a text opens by withdrawing what was asked: "never mind, I'll do it"."""
    return bool(_WITHDRAWAL.search(text[: len(text) - len(without_opening(text))]))


def adds_on(correction: str) -> bool:
    """Whether it asks for something more, and overrules nothing."""
    return bool(_ADDS_ON.search(correction))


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


def named_in(reply: str) -> Named | None:
    """The thing that a reply names, if it does no more than that."""
    core = _core(reply)
    if _REVERSED.search(core):
        return None
    if swapped := _NOT_THIS_BUT.fullmatch(core):
        core = f"{swapped[2]} instead of {swapped[1]}"
    said, *others = map(_named, _INSTEAD_OF.split(_ALL_BUT.sub("the one not ", core), maxsplit=1))
    if said is None or not all(others):
        return None
    return said._replace(phrase=replace(said.phrase, excepted=tuple(o.phrase for o in others if o)))


def each_named_in(reply: str) -> list[Named]:
    """The things that a reply lists, or none if it says anything else."""
    parts = [named_in(reply)] if named_in(reply) else [*map(named_in, re.split(r",? and |, ", _core(reply)))]
    return [part for part in parts if part] if all(parts) else []


def takes_any(reply: str) -> bool:
    """Whether a reply leaves the choice to the robot."""
    return bool(_ANY.fullmatch(_core(reply)))


def takes_all(reply: str) -> bool:
    """Whether a reply chooses everything that was offered."""
    return bool(_ALL.fullmatch(_core(reply)))


def _named(text: str) -> Named | None:
    cursors = [cursor for cursor, _ in sentences(text)]
    if len(cursors) != 1:
        return None
    preposition = PREPOSITIONS.get(cursors[0].take(PREPOSITIONS), "")
    rest = text[cursors[0].token().start :]
    phrase = read_phrase(f"the {rest}" if rest.casefold() in ("first", "second", "third", "last") else rest)
    says_more = any(clause.verb and (clause.links or clause.agent) for clause in read(rest))
    joined = {"and", "is", "are"} & {*phrase.modifiers}
    return None if cursors[0].done or says_more or joined else Named(preposition, phrase)


def _core(reply: str) -> str:
    rest = without_opening(reply.replace("’", "'")).rstrip(" \t\n.,!?")
    lead = _LEAD.match(rest)
    return _TAIL.sub("", rest[lead.end() if lead else 0 :])
