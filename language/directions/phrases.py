"""The set phrases by which a procedure directs. Each is matched against a whole sentence, with no full stop."""

import re
import unicodedata

from stepgraph.language.quantities import find_quantities


def _form(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_NUMBER = r"#?\d{1,4}(?:\.\d{1,3})*[a-z]?\b"
_STEPS = (
    rf"steps? (?P<first>{_NUMBER})(?:(?: ?[-–—] ?| to | through |,? and |, )(?:step )?(?P<last>{_NUMBER}))*"
)
_FOLLOWING = r"(?:the following(?: steps)?|these(?: steps)?|this|the steps below)"
_EACH = r"(?:for[ _]?each|for every|for all|for)(?: of)?:?"
_ANY_ORDER = r"(?:any|either|no particular|whichever|whatever)[ _]order"
TIMES = r"(?:once|twice|thrice|\w+(?: more| further| additional)? times?|\d+ ?[x×]|[x×] ?\d+)"
_LIMIT = (
    r"(?:,? \(?(?:up to|at most|no more than|(?:a )?max(?:imum)?\.?(?: of)?) (?P<limit>\w+)(?: \w+){0,2}\)?)?"
)

IF = _form(r"(?P<word>if|unless|in case):? (?P<rest>.+)")
IF_AFTER = _form(
    r"(?P<step>(?:(?! and | then )[^,;:(])+?)(?<!check)(?<!see)(?<!ask)(?<!test)(?<!verify)(?<! as)(?<!even)"
    r"(?<!mine)(?<!note)(?<!firm)(?<! out),? \(?(?:only )?(?P<word>if|unless) (?P<condition>[^,;:()]+)\)?"
)
OPTIONAL = _form(r"\(?optional(?:ly)?[:,)]+ (?P<step>.+)|(?P<before>.+?)\.? \(optional\)")
WISH = _form(
    r"(?:it is )?(?:necessary|needed|required|desired|wanted|applicable|possible)|you (?:like|wish|want)"
)
ELLIPSIS = _form(r"so|yes|(?P<no>not?)|(?:it|they|there) (?:is|are|does|do|has|have)(?P<denied> not|n['’]t)?")
CHECK = _form(
    r"(?:check|verify|confirm|ensure|make sure|test|see|inspect|examine|look|weigh|measure|read|taste|count)\b"
    r"(?: (?:that|whether|if) )?(?P<claim>.*)"
)
OTHERWISE = _form(r"(?:otherwise|else|or else)(?:[,:]? (?P<rest>.+))?")
FOR_EACH = _form(
    rf"(?:(?:do|repeat|perform)(?: {_FOLLOWING})?,? )?(?:for[ _]?each|for every|for all)(?: of)?:? "
    rf"(?P<things>(?:[^,:]|, (?=\w*\d|[A-Z]\b|and ))+?)(?:,? (?:do|repeat)(?: {_FOLLOWING})?)?(?:[,:] (?P<rest>(?!\w*\d).+))?"
)
BLOCK_TIMES = _form(rf"(?:do|repeat|perform|times)(?: {_FOLLOWING})?:? (?P<times>{TIMES}|\d+)")
BLOCK_UNTIL = _form(
    rf"(?P<first>(?:do|repeat)(?: {_FOLLOWING})?,? )?(?P<word>until|while|as long as):? (?P<condition>.+?){_LIMIT}"
)
BLOCK_ANY_ORDER = _form(rf".*\b{_ANY_ORDER}\b.*")
REPEAT = _form(
    rf"(?:repeat|redo)(?: {_STEPS}| (?P<previous>this|that|the (?:previous|last|above))(?: step)?)?(?: again)?,?"
    rf"(?: (?:a further |another )?(?P<times>{TIMES})(?: more)?(?P<total> in (?:total|all))?"
    rf"| (?P<word>until|while|as long as) (?P<condition>.+?)| {_EACH} (?:each|every|all|the(?= (?:remaining|other)))"
    rf"(?: of)? (?P<things>.+)|)(?:,? for a total of .+)?{_LIMIT}"
)
JUMP = _form(
    r"(?:go|return|jump|skip|proceed|continue|move|start|restart|resume|repeat|loop|go_?to:?)"
    rf"(?: (?:back|on|ahead|again|over|directly|straight))*(?: (?:to|with|at|from))? (?:step )?(?P<number>{_NUMBER})"
    rf"(?: and (?:repeat|try again|continue))?{_LIMIT}"
    r"|(?P<start>start (?:over|again)|go back to the (?:start|beginning))"
)
SKIP = _form(rf"(?:skip|omit) (?:the next step|{_STEPS})")
GO_ON = _form(r"(?:continue|proceed|carry on|go on|go)(?: (?:to|with) the next step)?|do nothing")
STOP = _form(
    r"(?:stop|abort|halt|do not (?:continue|proceed))(?: (?:here|work|immediately|at once|the (?:procedure|job|run)))*"
    r"|(?P<finished>you are (?:done|finished)|(?:end|finish)(?: here| the procedure)?)"
)
ANY_ORDER_NOTE = _form(
    rf"(?=.*(?:{_ANY_ORDER}|order\b.* (?:does not|doesn['’]t) matter|interchangeable)).*?"
    rf"(?:{_STEPS}|(?:next|following) (?P<count>\w+) steps|(?:these|the|all) steps).*"
)
STEP_NUMBER = _form(_NUMBER)
RANGE = _form(r"steps? \S+?(?: ?[-–—] ?| to | through )(?:step )?#?\d")
THEN = _form(r",? and (?:then )?|[,;] (?:then )?| then ")
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bmax\.)(?<!\bNo\.) (?=[A-Z(])|[;,] (?=(?i:otherwise|else)\b)|; (?=if )"
)


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, spacing and the full stop."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).rstrip(".!; ")


def sentences(text: str) -> list[str]:
    """The sentences of a step, with an "otherwise" as one of its own."""
    return _SENTENCE_END.split(text)


def bare(sentence: str) -> str:
    """A sentence without its final mark or an opening "then"."""
    return re.sub(r"(?i)^(?:then|now|next),? ", "", sentence.rstrip(".:;,! "))


def as_sentence(words: str) -> str:
    """Part of a sentence as one of its own."""
    return words[:1].upper() + words[1:] + "." * (words[-1:] not in ".!?")


def number_in(words: str) -> int | None:
    """The whole number of "twice", "3 more times" or "x4"."""
    named = {"once": 1, "twice": 2, "thrice": 3}.get(words.lower())
    amounts = [
        found.amount() for found in find_quantities(re.sub(r"(?i)(?<![a-z])[x×](?![a-z])", " ", words))
    ]
    return named or next((int(amount) for amount in amounts if amount and amount == int(amount) > 0), None)


def opens_block(text: str) -> bool:
    """Whether a line governs the list below it: "For each tube:", "If it leaks:", "In any order:"."""
    said = bare(text)
    if (each := FOR_EACH.fullmatch(said)) and not each["rest"]:
        return True
    forms = (IF, OTHERWISE, BLOCK_TIMES, BLOCK_UNTIL, BLOCK_ANY_ORDER)
    numbered = (note := ANY_ORDER_NOTE.fullmatch(said)) and note["first"]
    return text.endswith(":") and not numbered and any(form.fullmatch(said) for form in forms)


def names_steps(text: str) -> bool:
    """Whether prose sends the reader to other steps: "Repeat steps 2 to 4", "If so, go back to step 1"."""
    return bool(re.search(r"(?i)(?:^|, )(?:repeat|go(?: back)? to|return to|skip to) steps? \d", text))


def may_direct(step: str) -> bool:
    """Whether a plain step has words that its author may have meant as a loop, branch, jump or call."""
    return bool(re.search(r"(?i)(?:^|\. )(?:if|repeat|otherwise|for each)\b|\bto step \d|\(see \S*\d", step))


def is_check(step: str) -> bool:
    """Whether a step only finds something out, so that giving the finding shows it done."""
    return bool(CHECK.match(step)) and not THEN.search(step)


def repeats(step: str, earlier: str) -> bool:
    """Whether a step such as "Spin again" has the verb of an earlier one, and leaves the rest to it."""
    again = re.fullmatch(r"(?i)(?:(\w+)(?: it| them)? (?:again|once more)|re-(\w+))\.?", step)
    return again is not None and earlier.lower().startswith(f"{again[1] or again[2]} ".lower())
