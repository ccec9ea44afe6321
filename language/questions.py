"""Questions about the world: where, what is in, how many, is it open, who has it, when did it move."""

import re
from dataclasses import dataclass

from stepgraph.language.clauses import Stance, Tense
from stepgraph.language.grammar import DETERMINERS, PRONOUNS
from stepgraph.language.inflection import verb_lemma, word_classes
from stepgraph.language.lexicon import lexicon
from stepgraph.language.reader import read
from stepgraph.language.words import plain
from stepgraph.task.messages import ROBOT
from stepgraph.task.vocabulary import Term


class Topic(Term):
    """What a question asks for. `OTHER` is a question that the world cannot answer."""

    WHERE = "where"
    HOLDER = "holder"
    CONTENTS = "contents"
    COUNT = "count"
    PRESENCE = "presence"  # is the mug in the sink?
    STATE = "state"  # is it open? what colour is it?
    WHICH = "which"  # which doors are open?
    HISTORY = "history"  # when did it move? who opened it? where was it before?
    OTHER = "other"


@dataclass(frozen=True)
class Question:
    """`thing` and `place` are noun phrases in lower case. The robot and its hand are `robot`.

    `attribute` and `value` are the state asked about: `open` and `false` for "is it shut?".
    """

    topic: Topic
    thing: str = ""
    place: str = ""
    attribute: str = ""
    value: str = ""
    under: bool = False  # whether the thing is asked to be under the place, and not in or on it


_LONGEST = 200  # characters
_GREETING = re.compile(r"(?:(?:hey|hi|hello|ok|okay|so|and|robot|please|sorry|excuse me|question)[,:]? )*")
_EMBEDDING = re.compile(
    r"(?:(?:(?:can|could|would|will) you (?:please )?)?(?:tell me|tell us|remind me|let me know)"
    r"|do you (?:happen to )?(?:know|remember)|any idea|i wonder"
    r"|i(?:'d| would)? (?:want|need|like) to know),? "
    r"(?=(?:where|what|who|which|when|how|if|whether|is|are)\b)"
)
_CLOSING = re.compile(
    r"(?:,? (?:please|thanks|robot(?<!the robot)|right now|now|currently|again|at the moment|exactly|in total"
    r"|altogether|today|yet))+$"
)
_CONTRACTED = re.compile(r"\b(where|what|who|when)(?:'?s|'re)\b")
_INDIRECT = re.compile(r"^(?:if|whether) (.+?) (is|are|was|were|has|have)\b")
_PARTS = {
    "BE": "(?:is|are|was|were)",
    "THING": "(?P<thing>[^,;?]+?)",
    "PLACE": "(?P<place>[^,;?]+?)",
    "INSIDE": "(?:inside of|inside|on top of|in|on|at|(?P<under>under|underneath|beneath)|with)",
    "HOLDING": "(?:holding|carrying)",
    "STILL": "(?: still| left| there| now| currently| already| remaining| stored| kept| sitting| lying)*",
    "VERB": r"(?P<verb>\w+(?: on| off| up| down| out)?)",
    "AFTER": "(?: last| (?:to|into|onto|in|on|from) .+)?",
    "STATE": r"(?: been)?(?: turned| switched)? (?P<state>\w+)",
    "SOMEONE": r"(?:you|i|we|someone|anyone|anybody|they|he|she)",
}
_FORMS = (
    (Topic.HISTORY, "where (?:BE|did) THING (?:before(?: that)?|earlier|previously|come from|use to be)"),
    (Topic.WHERE, r"where (?:can|do|would|will) (?:i|we) find THING"),
    (Topic.WHERE, r"where (?:did |has |have )?.+? (?:put|leave|left|see|seen|take|move) THING(?: to)?"),
    (Topic.WHERE, "where (?:did|does|has|have) THING (?:go|gone|end up|ended up|got to|get to)"),
    (Topic.WHERE, "where(?:abouts)? (?:BE|am) THING(?: last seen| put| located| at)?STILL"),
    (Topic.WHERE, "where THING (?:BE|went)"),
    (Topic.WHERE, r"what BE the (?:location|whereabouts) of THING"),
    (Topic.WHERE, r"(?:which|what) (?!things?|items?|objects?|else)\w+ BE THING INSIDE"),
    (Topic.WHERE, r"INSIDE (?:which|what) \w+ BE THING"),
    (Topic.WHERE, r"(?:which|what) \w+ (?:has|holds|contains) THING(?: in it)?"),
    (Topic.WHERE, "what BE THING (?:in|on)"),
    (Topic.WHERE, "(?:(?:has|have) SOMEONE seen|(?:can|do) you see) THING"),
    (Topic.HOLDER, "who(?: is)?(?: still| currently)? (?:has got|has|got|HOLDING|holds|using) THING"),
    (Topic.HOLDER, "(?:does|has|is) (?:anyone|anybody|someone|somebody) (?:have|got|HOLDING) THING"),
    (Topic.CONTENTS, "(?:what|who)(?: else| things| items| objects)?(?: BE| do we have)STILL INSIDE PLACE"),
    (Topic.CONTENTS, "what (?:BE|am) PLACE HOLDING"),
    (Topic.CONTENTS, "what (?:does|do|has|have) PLACE (?:have|hold|contain|got)(?: in it| on it)?"),
    (Topic.CONTENTS, "what BE the contents of PLACE"),
    (Topic.CONTENTS, "what PLACE (?:contains|holds|has|BE HOLDING)"),
    (Topic.PRESENCE, "(?:which|what) THING BESTILL INSIDE PLACE"),
    (Topic.WHICH, r"(?:which|what)(?: THING)? BESTILLSTATE"),
    (Topic.STATE, "what BE the (?P<quality>[^,;]+?) of THING"),
    (Topic.STATE, r"what (?P<quality>(?!time )\w+) BE THING"),
    (Topic.COUNT, "how (?:many|much) THING (?:does|do|BE) (?!we |there )PLACE (?:have|hold|contain|HOLDING)"),
    (Topic.COUNT, "how (?:many|much) THING(?: there)?(?: BE| do we have| remains?)?STILL(?: INSIDE PLACE)?"),
    (Topic.HISTORY, "when did SOMEONE(?: last)? VERB THING(?: last)?"),
    (Topic.HISTORY, "when (?:did|BE|has|have) THING(?: last| get| been)* VERBAFTER"),
    (Topic.HISTORY, r"when did \w+(?: last)? VERB THING"),
    (Topic.HISTORY, "who(?: last)? (?!BE )VERB THING"),
    (Topic.HISTORY, "what happened to THING"),
    (Topic.HISTORY, "(?:has|have|did|BE) THING(?: been)? moved?"),
    (Topic.PRESENCE, "BE there THINGSTILL(?: INSIDE PLACE)?"),
    (Topic.PRESENCE, "BE THINGSTILL INSIDE (?!or )PLACE"),
    (Topic.PRESENCE, "BE PLACESTILL HOLDING THING"),
    (Topic.PRESENCE, "(?:does|do|has|have) PLACESTILL (?:have|hold|contain|got) THINGSTILL"),
    (Topic.STATE, "(?:did|has|have) SOMEONE(?: already)? VERB THING(?P<particle> on| off)?"),
    (Topic.STATE, r"(?:BE|has|have) THINGSTILLSTATE(?: in|(?P<either> or \w+))?"),
)  # fmt: skip
_PATTERNS = [(topic, re.compile(re.sub("|".join(_PARTS), lambda m: _PARTS[m[0]], f))) for topic, f in _FORMS]
_AUXILIARY = "(?:is|are|was|were|am|did|does|do|has|have|can|could|should|will)"
_QUESTION_WORD = re.compile(
    rf"(?:where|when|why) {_AUXILIARY}\b|how (?:many|much|long|do|did|is|are)\b"
    r"|(?:who|whose|what(?! an? )|which)\b[^,]*$"
)
_INVERTED = re.compile(r"(is|are|does|has|was|were|did|have|do|can) (\S+)")
_REQUEST = re.compile(
    r"(?:how|what) about|why (?:not|don'?t|do not)|is it (?:possible|ok)|is there any (?:way|chance)"
    r"|are you able|do you mind"
    r"|(?:can|could|would|will|may|shall) (?!you see\b)(?:you|u|i|we|someone|somebody|the robot)\b"
)
_OWN_HAND = re.compile(r"you|the robot|(?:your|the|the robot's) (?:hands?|grippers?)")


def read_question(text: str) -> Question | None:
    """The question that a text asks, or None if it asks none: "can you bring the mug?" is a request."""
    marked = text.rstrip(" !\t\r\n").endswith("?")
    words = _CONTRACTED.sub(r"\1 is", plain(text[: 2 * _LONGEST]).rstrip("?!. "))
    words = _CLOSING.sub("", _GREETING.sub("", words, count=1))
    if embedding := _EMBEDDING.match(words):
        words = _INDIRECT.sub(r"\2 \1", words[embedding.end() :])
    elif _REQUEST.match(words) or not (marked or _asks_without_mark(words)):
        return None
    for topic, pattern in _PATTERNS if len(words) <= _LONGEST else ():
        if (match := pattern.fullmatch(words)) and (question := _question(topic, match.groupdict(""))):
            return question
    asks = embedding or _asks_without_mark(words) or not _commands(text)
    return Question(Topic.OTHER) if asks else None


def _asks_without_mark(words: str) -> bool:
    """ "Is the lid shut" asks. "Was unable to shut the lid" reports, and "have the lid shut" commands."""
    if _QUESTION_WORD.match(words) or re.fullmatch(r"where [^,]+ (?:is|are|went)", words):
        return True
    if not (inverted := _INVERTED.match(words)):
        return False
    verb, after = inverted.groups()
    if verb in ("have", "do", "did", "can"):
        return after in ("i", "you", "we", "they", "anyone", "someone") or words.endswith(" move")
    if verb == "has" and after in ("a", "an", "no"):
        return False
    names = lexicon().is_thing(after) or word_classes(after) == {"NOUN"}
    return after in DETERMINERS or after in PRONOUNS or (names and after != "not")


def _commands(text: str) -> bool:
    """ "Bring me the mug?" and "take the mug, will you?" are commands."""
    return any(c.verb and c.tense == Tense.COMMAND and c.stance != Stance.ASKED for c in read(text))


def _question(topic: Topic, parts: dict[str, str]) -> Question | None:
    """None if the words only look like that form."""
    names = (parts.get(part, "") for part in ("thing", "place"))
    thing, place = (ROBOT if _OWN_HAND.fullmatch(name) else name for name in names)
    if topic == Topic.PRESENCE and thing in ("anything", "something", "anyone", "anybody") and place:
        topic, thing = Topic.CONTENTS, ""
    if quality := parts.get("quality"):
        return Question(topic, thing, attribute=lexicon().canonical(quality))
    if verb := parts.get("verb"):
        first, _, particle = (verb + parts.get("particle", "")).partition(" ")
        if "VERB" not in word_classes(first) or thing.endswith((" the", " a")):
            return None
        action = lexicon().sense(verb_lemma(first), particle) or lexicon().sense(verb_lemma(first))
        state = lexicon().action(action).state
        return Question(topic, thing, "", *(state or ())) if state or topic == Topic.HISTORY else None
    if word := parts.get("state"):
        quality = lexicon().quality(word)
        described = (quality, lexicon().canonical(word)) if quality in ("colour", "size") else (word, "true")
        if topic == Topic.WHICH and not quality:
            return None
        attribute, value = lexicon().state(word) or described
        return Question(topic, thing, "", attribute, "" if parts.get("either") else value)
    return Question(topic, thing, "" if place == "we" else place, under=bool(parts.get("under")))
