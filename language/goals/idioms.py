"""Set phrases of a request, each rewritten as the plain words that mean the same."""

import re
from collections.abc import Iterable
from functools import partial

_THING = r"(?:(?!\b(?:and|then|but|so)\b)[^,.;!?]){1,80}?"
_START = r"(?:^|(?<=[,.;!?] )|(?<=\band )|(?<=\bthen )|(?<=\bbut )|(?<=\bplease ))"
_END = r"(?=\s*(?:$|[,.;!?]|and\b|then\b|but\b|please\b|for me\b))"
_DETERMINER = r"(?:the|a|an|my|your|all|both|it|them|that|this|those|these|everything)\b"
_BE = r"(?:'s|'re|'m| is| are| am)"
_COMMAND = r"(?:turn|switch|shut|close|open|put|take|bring|move|get|give|throw|leave|grab|pick|place)\b"

_IDLE = (  # these say nothing about what is to be done
    r"[:;]-?[()DP](?!\w)|\b(?:lol|haha+|btw|tho|kinda|yo|hiya|umm+|uhh+|erm?|pretty please)\b",
    r"(?<!\bin )(?<!\bon )(?<!\binto )(?<!\bonto )(?<!\binside )(?<!\bof )\bitself\b",
    r"\bbe a (?:dear|pal|love|star|sport)(?: and)?\b|\bdo (?:me|us) a (?:\w+ )?(?:favou?r|solid)(?: and)?\b",
    r"\bbe (?:so )?kind (?:as to|enough to|to|and)\b|\b(?:robot,? )?do something"
    r"(?: about (?:it|that))?(?=\W*$)",
    r" by (?:its|the|their) (?:handle|rim|edge|neck|strap)s?\b",
    r"\b(?:when(?:ever)?|if|once) you(?: have|'ve| get)?(?: got)? (?:a |the )?"
    r"(?:sec|second|chance|moment|minute|min|time)\b",
    rf"\b(?:if|when(?:ever)?|once) you{_BE} (?:free|ready|able|not (?:too )?busy|finished|through)(?! \w)",
    rf"\bif (?:it|that){_BE} "
    rf"(?:ok|okay|alright|not too much (?:trouble|to ask)|no (?:trouble|bother|problem)|possible)"
    rf"(?: with you)?\b",
    r"\bif you (?:would|do)n'?t mind\b|\bwhen convenient\b|\bno (?:rush|hurry|worries|pressure)\b",
    r"\bat all(?= possible)",
    r",? (?:will|would|can|could|won't) ?(?:you|ya)(?: please)?(?=\s*(?:$|[.?!]))",
    r"\b(?:behind|after) you(?:rself)?\b(?! \w)|\bon (?:your|the) way(?: back| out| in| there| over)?\b",
    r"\bfor (?:safe ?keeping|later(?: use)?|tomorrow|tonight|the night|a (?:bit|while|sec|minute)|good)\b",
    r"\bfrom (?:its|their) (?:current )?(?:place|position|location|spot)\b|\bof your (?:choice|choosing)\b",
    r",? (?:under any circumstances|at any (?:point|time|cost)|no matter what|at all times|this time)\b,?",
    rf"\bthat(?:{_BE}|s) (?:all|it)(?: for now)?(?=\W*$)|\b(?:take care of|see to|deal with) "
    rf"(?:it|that)(?=\W*$)",
    r"\b(?:\w+'s|your|the|my|our) (?:\w+ )?(?:task|job|goal|mission|chore)(?: \w+){0,2}? is(?: to\b|:)",
    r"\b(?:all|what) (?:i|we) (?:want|need|would like)(?: you to do| from you) is(?: to)?\b",
    r"\ball you (?:have|need) to do is(?: to)?\b|^(?:your )?(?:task|goal|instruction|command|request) ?:",
    r",? \b(?:um|uh|er|like|you know|i guess|i think|i suppose)\b,(?= )|,? \b"
    r"(?:i guess|i think|i suppose)(?=\W*$)",
    r"\bdo the needful(?: and)?\b|\bsorry (?:to|for) (?:be|being) an? \w+|\bsorry to \w+(?: you)?(?: but)?\b",
    r", (?:the )?whole lot\b|\bpoor (?:thing|soul|dear)\b|\border up\b:?",
    r"\b(?:next|first|new|last|final|second|another) (?:task|job|thing)(?: is(?: to)?\b| ?[-:,])",
    r"\b(?:damn|darn|bloody|stupid|freaking|silly|blasted)(?= \w)",
)
_SLIPS = {  # these make another word, so no dictionary finds them
    rf"\bform(?= {_DETERMINER})": "from",
    r"(?<!\bis )\btoo(?= (?:the|me|my)\b)": "to",
    r"\b(turn|switch|shut|power) of\b": r"\1 off",
    rf"\b((?:turn|switch) {_THING}) of{_END}": r"\1 off",
    r"(?<=\w\w) (?:'?n'?|an')(?= (?:[a-z]+ (?:it|them|the|me)|the)\b)": " and",
    r"\bits (?=\w+\s*(?:$|[,.!]))(?!own|place|spot|home|colou?r|lid|box|door|holder|stand|rack|case)"
    r"(?<!\bin its )(?<!\bon its )(?<!to its )(?<!of its )": ", it is ",
    r"\bmine'?s\b": "it is",
    r"\bjust the one\b(?= \w)(?! (?:on|in|that|with|by|from)\b)": "one",
    r"\bin side(?= the\b)": "inside",
    r"\b(throw|chuck|toss|put) way\b": r"\1 away",
    r"(\d) ?mil\b": r"\1 mm",
    r"'s (?=(?:rubbish|trash|garbage|junk)\W*(?:$|[,.!]))": " is ",
    r"\b(left|forgot|lost|dropped) there(?= \w+s\b)": r"\1 their",
    r"\b(there|they|we) r\b": r"\1 are",
    r"\band than\b": "and then",
    r"\bits(?= (?:an?|the|in|on|at|too|so|not|still|there|been|getting|going|really|very|time)\b)": "it is",
    r"\bid (?=like|love)": "I would ",
    r"\bw/ ?": "with ",
    r" ?(?:->|→|=>) ?": " to ",
    r" \+ ": " and ",
}
_FRAMES = {
    r"\b(?:these|the following)(?: \w+)? ((?:in|on|into|onto|to) [^:.]{1,60}): ?([^.;]+)": r"\2 \1",
    r"\b(?:these|the following)(?: things| items| objects)?: ": "",
    r": (?=[a-z])": ". ",
    r"\b(?:someone|somebody) (?:should|must|(?:needs|has|ought) to)\b": "please",
    rf"\bit(?: would|'d) (?:be (?:great|nice|good|lovely|helpful|better)|help(?: a lot)?) if(?! you\b) "
    rf"({_THING}) "
    rf"(?:was|were|could be)\b": r"\1 should be",
    rf"\bi(?:'d| would) (?:also )?appreciate ({_THING}) being\b": r"\1 should be",
    r"\b(?:i'd|i would) (?:appreciate|be grateful for|kill for)(?! it\b)": "I want",
    rf"\b(?:i|we){_BE} (?:dying for|desperate for|craving|in the mood for|looking for)\b": "I want",
    r"\bi (?:feel like(?: having| eating| drinking)?|could (?:really )?(?:go for|use|do with))"
    r"(?= (?:an?|some|my|the)\b)": "I want",
    r"(?:'s| is| are) (?:(?:asking|looking|waiting|calling|shouting) for|waiting on)\b|"
    r"(?: has| have)? asked for\b": " wants",
    r"\b(wants?|needs?|would like|'d like) to (?:try(?: on)?|borrow|have|use|read)"
    r"(?= (?:the|an?|my|some)\b)": r"\1",
    r"\b(?:how|what) about(?= (?:a|an|some)\b)": "I want",
    rf"\b(i|we|he|she|\w+)({_BE}(?: still)?) using(?= {_DETERMINER})": r"\1 still needs",
    r"\b(?:double[ -])?(?:check|verify|confirm) that\b": "make sure that",
    rf"\b(?:check|see) (?:if|whether)(?! you\b) ({_THING}),? and(?: if so,?)?": r"if \1,",
    rf"\b(if {_THING}{_BE} (?:still |not )?(?:on|off|open|closed|shut|there|empty)) (?={_COMMAND})": r"\1, ",
    rf",? or ({_THING}),? if "
    rf"(?:not|there(?: is|'s| are) none|there (?:is|are)n't (?:one|any)|we(?:'re| are) out)\b": r" or \1",
    r",? but only if\b": " if",
    rf"\b(?:don't|do not) forget(?: that)?,?(?= {_THING} (?:goes|go|belongs?|should|must|needs?)\b)": "",
    r"\b(wants?)(?= \w+ing\W*$)": "needs",
    r"\bneeds? recycling(?=\W*$|,| and\b)": "should be recycled",
    rf"\b\w+ (?:wants?|would like|needs?) (?!you\b)({_THING}) to (?:have|get)\b": r"give \1",
    r",? and (?:neither|nor|so) (?:should|must)\b": ", and repeat with",
    r"\bif (?:it is|it's|they are|there is|there are),": "if so,",
    r"\b(?:do )?(?:the )?(?:same(?: thing)?(?: goes)?|likewise|ditto)(?: with| for| to)"
    r"(?= (?:the|my|all|both)\b)": "repeat with",
    r",? (?:as|and so) (?:does|do)(?= (?:the|my)\b)": ", and repeat with",
    r"\bi(?:'d| would) rather have\b": "I want",
    rf", (?:sorry|oops|or better(?: yet| still)?|better (?:yet|still)),?"
    rf"(?= {_DETERMINER} ?[\w ]{{1,24}}[.!]?$)"
    rf"(?![\w ]* (?:is|are|was|were)\b)": ", I mean",
    r",? (?:including|and that includes)\b": ", and repeat with",
}
_CONDITIONS = {
    rf",? \b(?:even (?:if|when|though)|whether or not|regardless of whether|no matter (?:if|whether)) "
    rf"{_THING}(?: or not)?(?:,|(?=[.;!?]|$))(?<=\w\w)": "",
    rf"(?:\bbut )?(?:\bonly )?\b(?:(?:as|so) long as|providing|assuming|supposing|on (?:the )?condition"
    rf"|in the (?:event|case) that|if and only if)(?: that)?(?= {_THING}(?:{_BE}|n't| has| have)\b)": "if",
    rf"{_START}should (?!i\b|we\b|you\b)({_THING}) be ({_THING}),": r"if \1 is \2,",
    r",? but not (?:if|when)\b": " unless",
    r"\b(?:as soon as|(?:the )?(?:next|every|each) time|the moment)(?! possible| you can\b)(?= \w)": "when",
    rf"\b(?:if|as|when|where) (?:(?:it{_BE} )?(?:necessary|needed|required|appropriate|need be)"
    r"(?! to\b| for\b| by\b)"
    rf"|you (?:(?:have|need) to|must){_END})": "if it is necessary",
    r"\bshould it (?:be|prove) (?:necessary|needed)\b": "if it is necessary",
    rf"(?<=if it is necessary) (?={_COMMAND})": ", ",
    r"\b(?:by the time|in time for)\b": "before",
    rf",? (?:if (?:(?:it|they){_BE}(?: not|n't)|not)|unless (?:it|they){_BE}) "
    rf"(?:already(?: there)?|there already)(?=[.;!?]|$)": "",
    rf"{_START}(?:beforehand|before (?:you do|doing)(?: so| that| this)?(?=,| {_COMMAND}))": "before that",
    r"\bbut (?:start|begin) by\b": "but first",
}
_PROHIBITIONS = {
    rf"{_START}(?:rather than(?= {_COMMAND})|it{_BE} (?:forbidden|prohibited|not (?:allowed|permitted)) to"
    rf"|(?:nobody|no one) (?:may|should|must|is (?:allowed )?to)(?! be\b))": "do not",
    r"\bi(?:'d| would)? (?:prefer|rather)(?: it if| that| if)? you (?:did|do)(?:n't| not)(?= \w)": "do not",
    r"\b(?:(?:is|are) not to|can ?not|can't) be(?= (?:opened|closed|switched|turned)\b)": "must not be",
    r"\b(?:quit|cease)(?= \w+ing\b)": "stop",
    rf"\bkeep ({_THING}) out of(?= the (?!way))": r"\1 should not be in",
    r"\b(?:stay|keep|steer) (?:away from|clear of)\b|\b(?:keep your )?hands off\b": "do not touch",
    r"\b(?:stay|keep) out of\b": "do not enter",
    rf"{_START}({_THING}){_BE} (?:off[ -]limits|not to be (?:touched|moved))": r"do not touch \1",
    rf"{_START}no (touching|moving|opening|closing|using)\b": r"avoid \1",
    rf"\b(?:leave|let|keep) ({_THING}) "
    rf"(?:be|untouched|undisturbed|unmoved|put|behind){_END}": r"leave \1 alone",
    rf"\b(?:exactly |right |just )?(?:where|as|how) (?:it|they){_BE}{_END}": "in place",
    r"\bstay(s?) put\b": r"stay\1",
    r"\b(?:but|and) leave out\b|,? \bleaving out\b|, (?:skipping|ignoring|bar)(?= the\b)": " except",
    rf"\b(all|every\w*) ({_THING}) (?:bar|save for|save|ignoring|skipping)(?= the\b)": r"\1 \2 except",
}
_THINGS = {
    r"\b(?:whatever|what|all that|anything)(?:'s| is)(?= (?:left |sitting |lying )?(?:in|on|inside)\b)"
    r"(?<!^what's)(?<!^what is)": "everything that is",
    r"\bwhatever(?:'s| is| has(?= \w+ed\b))(?= \w)": "everything that is",
    r"\bwhichever (\w+(?: \w+)?) (is|are|has)\b": r"any \1 that \2",
    rf"(\bor {_THING}),? (?:but )?not both\b": r"\1",
    rf"\bnot (?:only|just) ({_THING}),? but(?: also)?(?= {_DETERMINER})": r"\1 and",
    r"\bthe former\b(?! \w+ (?:in|on|to)\b)": "the first one",
    r"\bthe latter\b": "the last one",
    r"\b(it|them) (?:over |right )?there,?(?= (?:on|in) the\b)": r"\1",
    rf"{_START}there{_BE} (?:an? |some )?({_THING}) (?:that|which)"
    rf"(?= (?:needs?|should|must|belongs?|ha(?:s|ve) to)\b)": r"the \1",
    r"\b(?:that |which )?you can (?:find|see)\b": "you find",
    r"(?: that (?:is|are))? (?:sitting|lying|laying) (?:out|around|about)\b"
    r"(?! (?:on|in|of|the)\b)": " that is not stored",
    r" (?:sitting|lying|laying) (?:out|around|about)(?= (?:on|in)\b)": "",
    r" in an? (small|medium|large)\b(?=\W*$|,| and| for| to)": r" that is \1",
    r"\bof (?:the )?colou?r (\w+)": r"that is \1",
    r"\b(by|at|near|on|to|from|in) the till\b": r"\1 the cash register",
    rf"\b(the contents? of {_THING}) (and|with)(?= the (?!content))"
    rf"(?! (?:\w+ ){{1,3}}(?:in|on|to|into|onto)\b)": r"\1 \2 the contents of",
    r" of (?:all|any|every) (?:kind|sort|type|colou?r|size)s?\b|\b(?:altogether|in total|in all)\b": "",
    rf"({_BE}) neither\b": r"\1 not",
    rf"\bneither ({_THING}) nor ({_THING}) (should|must|is|are)\b": r"\1 and \2 \3 not",
    r"\b(the(?: \w+){1,3}?), which "
    r"((?:go|goes|belongs?|should|must|needs? to|stays?)\b[^,.]*),?([^.]*)": r"\1\3. \1 \2",
    r"\b(?:from|at|in) (?:the )?table cent(?:er|re)\b": "in the middle",
    r"\bnon[- ]?(\w{3,}) (\w+)": r"\2 that are not \1",
    r"\b(?:that (?:has|have|is|are|shares?) |with |of |in )?the same colou?r as\b": "matching",
    r"\b(?:that|which) match(?:es)? the colou?r of\b|\bwhose colou?r matches\b": "matching",
    r"\b(?:in|on|to|into) the same (?:place|spot|location) as\b": "with",
    r"\bwhat (?:i|we) need\b": "something helpful",
    r"\ban? (?:replacement|refill)\b(?! \w)|\ba (?:new|fresh) one\b": "another one",
    r"\b(?:according to|based on|sorted by|by) (?:matching |its |their |the )?"
    r"(colou?r|size|type|kind|shape)s?\b": r"by \1",
    r"\b(?:colou?r[- ]matched|same[- ]colou?red|like[- ]colou?red)\b": "matching colour",
}
_ACTIONS = {
    r"\b(?:go|goes) (?:for|in the|into the) (?:washing|wash)\b(?! \w)": "go in the hamper",
    r"\b((?:turn|shut|switch) (?:on |off )?the) water\b(?=\W*$|,| and| off| on| in)": r"\1 faucet",
    r"\b(?:run|runs|running|nip|zip|walk)"
    r"(?= (?:it|them|th[eia]\w* (?:\w+ ){0,2}?\w+) (?:over |up |down |across |back )?to\b)": "take",
    r"\bend(s?) up(?= (?:back )?(?:in|on|at|inside|with)\b)": r"is",
    r"\bends? up(?= (?:there|here)\b)": "goes",
    r"\bkeep (?:holding|hold of)\b": "hold",
    r", respectively\b": " respectively",
    r"\b(?:the )?(?:back|tank lid) of (?:the |a )?toilet\b": "the top of the toilet",
    r",? one at a time\b": "",
    rf"{_START}({_THING}) is where ({_THING}) "
    rf"(?:should go|should be|goes|go|belongs?){_END}": r"move \2 to \1",
    rf"\b((?:off|out of|from) {_THING}) and (?=(?:into|onto|to) )": r"\1 ",
    r"\b(?:press|push|hit) the (start|stop) button (?:on|of)\b": r"\1",
    r",? one after (?:another|the other)\b": "",
    r"(?<=\w) (?:all|both) (?=go\b|belong\b|need\b)": " ",
    rf"{_START}(?:go|come|run|head) back for(?= {_DETERMINER})": "get",
    rf"{_START}(?:come back|return) with(?= {_DETERMINER})": "bring back",
    rf"{_START}head(?= (?:back |over )?(?:to|into)\b)": "go",
    r"\bthe (?:whole )?lot\b(?! of)": "everything",
    r"\b(?:can|should|must) (?:go|come) (on|off)(?: now)?(?=\W*$|,| and\b| thanks)": r"should be \1",
    r"\bcan (?:now )?be (?=(?:recycled|composted|binned|thrown|put|moved|taken|switched"
    r"|turned)\b)": "should be ",
    r"\bits contents\b|\beverything (?:in|on|inside) it\b": "everything from it",
    rf"\bdump(?= {_THING}{_END})(?![^,.]* (?:in|into|on|onto|out)\b)": "discard",
    r"^((?:the|my|that) (?:\w+ ){1,3})(?=(?:put|take|move|bring|place|throw) (?:it|them)\b)": r"\1, ",
    r"\bpick and place\b": "move",
    r"\b(?:in|to|into) (?:its|their) (?:proper |usual |right |original |rightful )?"
    r"(?:place|spot|home|position|location|container)s?\b": "where it belongs",
    r"\bwhere (?:it|they) (?:came from|started|should (?:be|go)|lives?)\b": "where it was",
    r"\bwhere you (?:found|got) (?:it|them)(?: from)?": "where it was",
    r"\b(?:to )?where (?:i am|i'm)(?: sitting| standing)?\b|\bmy way\b|\b(?:in|into|to) my hands?\b": "to me",
    r"\b(?:swap|switch|exchange) the (?:places?|positions?|locations?) of\b": "swap",
    rf"\bswitch ({_THING} and {_THING}) (?:a)?round\b": r"swap \1",
    rf"\b(?:take|put) out the (?:trash|garbage|rubbish){_END}": "throw away the trash",
    r"\b(?:hook|set|sort|fix|kit) (me|him|her|\w+) (?:up|out) with\b": r"bring \1",
    r"\b(?:get|take|grab) (?:a )?hold of\b|\bhold on ?to\b": "hold",
    r"\b(?:hit|kill|cut) the lights\b|^lights out\b": "turn off the lights",
    r"\b(?:cut|kill) (?:the )?power (?:to|on|of)\b": "turn off",
    rf"\bget ({_THING}) (?:going|running|started){_END}": r"start \1",
    r"\b(turn|switch|power) back (on|off)\b": r"\1 \2",
    r"\b(?:blow|put) out(?= the (?:candle|light|lamp))": "turn off",
}
_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for table in (dict.fromkeys(_IDLE, ""), _SLIPS, _FRAMES, _CONDITIONS, _PROHIBITIONS, _THINGS, _ACTIONS)
    for pattern, plain in table.items()
]
_RANGE = re.compile(
    r"(?<=[a-z]s )(\d{1,3})(?: ?[-–] ?| to | through | thru )(\d{1,3})\b(?! ?(?:cm|mm|times))", re.IGNORECASE
)
_LONGEST_RANGE = 96
_NUMBERED = re.compile(r"(?:^|\s)(?:step )?\(?\d[.):] ", re.IGNORECASE)


def plainly(text: str, names: Iterable[str] = ()) -> str:
    """The text with its idioms, and the slips that no dictionary finds, in plain words.

    What is part of one of the `names`, like the "non" of "non slip mat", stays.
    """
    spelled = [name.casefold() for name in names]

    def rewritten(match: re.Match[str], plain: str) -> str:
        said = match[0].casefold().replace("-", " ")
        named = any(f" {said} " in f" {name.replace('-', ' ')} " for name in spelled)
        return match[0] if named else match.expand(plain)

    text = re.sub(r"[^\S\n]+", " ", text.replace("’", "'")).strip()
    if re.search(r"(?:^|[:\n] ?)(?:step )?\(?1[.):] ", text, re.IGNORECASE):
        text = _NUMBERED.sub(". ", text).lstrip(". ")
    text = _RANGE.sub(_spelled_out, text)
    for pattern, plain in _REWRITES:
        text = re.sub(" +", " ", pattern.sub(partial(rewritten, plain=plain), text)).strip()
    return text


def _spelled_out(ends: re.Match[str]) -> str:
    """The "1, 2, 3" of "tubes 1-3"."""
    numbers = range(int(ends[1]), int(ends[2]) + 1)
    return ", ".join(map(str, numbers)) if 1 < len(numbers) <= _LONGEST_RANGE else ends[0]
