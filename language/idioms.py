"""Set phrases of a request, each rewritten as the plain words that mean the same."""

import re

_THING = r"(?:(?!\b(?:and|then|but|so)\b)[^,.;!?])+?"
_START = r"(?:^|(?<=[,.;!?] )|(?<=\band )|(?<=\bthen )|(?<=\bbut )|(?<=\bplease ))"
_END = r"(?=\s*(?:$|[,.;!?]|and\b|then\b|but\b|please\b|for me\b))"
_DETERMINER = r"(?:the|a|an|my|your|all|both|it|them|that|this|those|these|everything)\b"
_REWRITES = {
    # Words that say nothing about what is to be done
    r"[:;]-?[()DP](?!\w)|\b(?:lol|haha+|btw|tho|kinda|yo|hiya|umm+|uhh+|erm?|pretty please)\b": "",
    r"\b(?:be a (?:dear|pal|love|star|sport)|do (?:me|us) a (?:\w+ )?(?:favou?r|solid)|be so kind)(?: and| as to)?\b": "",
    r"\b(?:when(?:ever)?|if|once) you(?: have|'ve| get|'ve got| have got)? (?:a|the) (?:sec|second|chance|moment|minute|min|time)\b": "",
    r"\b(?:if|when(?:ever)?) (?:you(?:'re| are) (?:free|ready|able|not (?:too )?busy)|it(?:'s| is) (?:ok|okay|not too much trouble|no trouble)|that(?:'s| is) (?:ok|okay|alright)|you (?:would|do)n'?t mind|convenient)\b": "",
    r",? (?:will|would|can|could|won't) you(?: please)?(?=\s*(?:$|[.?!]))": "",
    r"\b(?:behind|after) you(?:rself)?\b|\bon your way(?: back| out| in| there| over)?\b|\bthis time\b": "",
    r"\bfor (?:safe ?keeping|later(?: use)?|tomorrow|tonight|the night|a (?:bit|while|sec|minute)|good)\b": "",
    r"\bfrom (?:its|their) (?:current )?(?:place|position|location|spot)\b|\bof your (?:choice|choosing)\b": "",
    r"\b(?:that |which )?you can (?:find|see)\b": "you find",
    rf"{_START}(?:step )?\d[.):] (?=[a-z])": "",
    # Slips that make another word
    rf"\bform(?= {_DETERMINER})": "from",
    r"(?<!\bthat is )\btoo(?= (?:the|me|my)\b)": "to",
    r"\b(turn|switch|shut|power) of\b": r"\1 off",
    rf"\b((?:turn|switch) {_THING}) of{_END}": r"\1 off",
    r"\band than\b": "and then",
    r"\b(the|a) (?:the|a)\b(?= \w\w)": r"\1",
    r"\bits(?= (?:a|an|the|in|on|at|too|so|not|still|there|been|getting|going|really|very|time)\b)": "it is",
    r"\b(?:id|i'd|i would) (?:appreciate|be grateful for|kill for)(?! it\b)": "I want",
    r"\bid (?=like|love)": "I would ",
    r"\bw/ ?": "with ",
    r" ?(?:->|→|=>) ?": " to ",
    r" \+ ": " and ",
    # Prohibitions
    r"\b(?:stay|keep|steer) (?:away from|clear of)\b|\b(?:keep your )?hands off\b": "do not touch",
    r"\b(?:stay|keep) out of\b": "do not enter",
    rf"{_START}({_THING}) (?:is|are) (?:off[ -]limits|not to be (?:touched|moved))": r"do not touch \1",
    rf"{_START}no (touching|moving|opening|closing|using)\b": r"avoid \1",
    rf"\b(?:leave|let) ({_THING}) (?:be|untouched|undisturbed|unmoved|put){_END}": r"leave \1 alone",
    r"\b(?:exactly |right |just )?(?:where|as|how) (it is|it's|they are|they're)\b(?! (?:not|safe|\w+ed)\b)": "in place",
    r"\bstay(s?) put\b": r"stay\1",
    r"\b(?:but|and) leave out\b|,? \bleaving out\b|,? \b(?:skipping|ignoring|bar|save)(?= the\b)": " except",
    # Moves
    r"\bpick and place\b": "move",
    r"\bget me what i need\b|\bbring me what i need\b": "bring me something helpful",
    r"\ban? (?:replacement|refill)\b(?! \w)|\ba (?:new|fresh) one\b": "another one",
    r"\b(?:back )?(?:in|to|into) (?:its|their) (?:(?:proper|usual|right|original|rightful) )?(?:place|spot|home|position|location)s?\b": "where it belongs",
    r"\bwhere (?:it|they) (?:came from|started|should (?:be|go)|lives?)\b|\bwhere you (?:found|got) (?:it|them)(?: from)?": "where it was",
    r"\bwhere (?:i am|i'm)(?: sitting| standing)?\b|\bmy way\b|\b(?:in|into|to) my hands?\b": "to me",
    r"\bswap the (?:places?|positions?|locations?) of\b|\bswitch the (?:places?|positions?) of\b": "swap",
    rf"\bswitch ({_THING} and {_THING}) (?:a)?round\b": r"swap \1",
    rf"\b(?:take|put) out the (?:trash|garbage|rubbish){_END}": "throw away the trash",
    r"\b(?:i'm|i am|we're|we are) (?:dying|desperate) for\b|\bi(?:'m| am) (?:craving|in the mood for|looking for)\b|\bi feel like(?: having| eating| drinking)?(?= (?:a|an|some)\b)|\bi could (?:really )?(?:go for|use|do with)\b": "I want",
    r"\b(?:hook|set) me up with\b": "bring me",
    r"\b(?:how|what) about(?= (?:a|an|some)\b)": "I want",
    r"\bget (?:a )?hold of\b|\btake hold of\b|\bhold on ?to\b": "hold",
    r"\b(?:in|into) (?:the )?bowls? (?:with|of|in) (?:the |a )?(?=matching|same|different)": "into the bowls of the ",
    r"\b(?:according to|based on|matching(?: them)? by|sorted by|by) (?:its |their |the )?(colou?r|size|type|kind|shape)s?\b": r"by \1",
    # Switches
    r"\b(?:hit|kill|cut) the lights\b": "turn off the lights",
    r"\b(?:cut|kill) (?:the )?power (?:to|on|of)\b": "turn off",
    rf"\bget ({_THING}) (?:going|running|started){_END}": r"start \1",
    r"\b(turn|switch|power) back (on|off)\b": r"\1 \2",
    r"\b(?:blow|put) out(?= the (?:candle|light|lamp))": "turn off",
}
_COMPILED = [(re.compile(pattern, re.IGNORECASE), plain) for pattern, plain in _REWRITES.items()]


def plainly(text: str) -> str:
    """The text with its idioms, and the slips that no dictionary finds, in plain words."""
    text = re.sub(r"[^\S\n]+", " ", text.replace("’", "'")).strip()
    for pattern, plain in _COMPILED:
        text = pattern.sub(plain, text)
    return re.sub(" +", " ", text).strip()
