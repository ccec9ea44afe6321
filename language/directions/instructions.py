"""Whether a line tells someone to do something, by how it opens."""

import re

from stepgraph.language.inflection import verb_lemma, word_classes

_PROHIBITION = re.compile(r"\W*(?:please )?(?:never|do not|don['’]?t|avoid) (?!forget)", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:(?:if|when|once|after|before|while|in|on|with|using|for|at|from|to)\b[^,:]*[,:] "
    r"|(?:then|now|first|next|please|always|just|how to|\w+ly|(?:do not|never)),? |re-)*",
    re.IGNORECASE,
)
_ARTICLE = r"(?:the|an?|it|them|your|all|each|both|up|off|out|down)\b"
_LINKING = re.compile(rf"\b(?:{_ARTICLE}|(?:to|into|in|on|with|for|at|until|from)\b)|\.$", re.IGNORECASE)


def is_prohibition(text: str) -> bool:
    """Whether a text only says what not to do."""
    return bool(_PROHIBITION.match(text)) and not re.search(r"\?|[.!;:] \w|\b(?:instead|but)\b", text)


def commanding(text: str) -> float:
    """How surely a text is an instruction, 0 to 1. "Drill bits" may be one, and "Drill the hole" is."""
    lead = _LEAD_IN.match(text)
    opening = re.match(r"\W?([^\W\d_]+)\b(?!:) ?(.*)", text[lead.end() if lead else 0 :])
    if not opening:
        return 0.0
    word, rest = opening[1].lower(), opening[2]
    classes = word_classes(word)
    if "VERB" not in classes or verb_lemma(word) != word or re.search("(?<!e)ed$", word):
        unlisted_verb = not (_LINKING.match(word) or word.endswith(("ed", "ing", "s")))  # "Vortex the tube"
        return 0.5 if unlisted_verb and re.match(_ARTICLE, rest) else 0.0
    return 1.0 if classes == {"VERB"} or _LINKING.search(rest) else 0.5 if rest else 0.25
