"""The set phrases by which a procedure directs. Each matches a whole sentence, with no full stop."""

import re
from itertools import pairwise

from stepgraph.language import grammar
from stepgraph.language.directions.instructions import commanding
from stepgraph.language.quantities import find_quantities


def _form(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_NUMBER = r"#?\d{1,4}(?:\.\d{1,3})*[a-z]?\b"
_STEPS = (
    rf"steps? (?P<first>{_NUMBER})(?:(?: ?[-–—] ?| to | through |,? and |, )(?:step )?(?P<last>{_NUMBER}))*"
)
_FOLLOWING = r"(?:the following(?: steps)?|these(?: steps)?|this|the steps below)"
_EACH = r"(?:for[ _]?each|for every|for all|for)(?: of)?:?"
_ANY_ORDER = r"(?:any|either|no particular|whichever|whatever)[ _](?:order|sequence)"
TIMES = r"(?:once|twice|thrice|(?:\w+|\{\w+\})(?: more| further| additional)? times?|\d+ ?[x×]|[x×] ?\d+)"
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
    r"(?:check|verify|confirm|ensure|make sure|test|see|inspect|examine|look|weigh|measure|read|taste"
    r"|count)\b"
    r"(?: (?:that|whether|if) )?(?P<claim>.*)"
)
OTHERWISE = _form(
    r"(?:otherwise|else|or else|if (?:not?|(?:it|they|there) (?:is|are|does|do|has|have)(?: not|n['’]t))"
    r"(?=[,:]|$))"
    r"(?:[,:]? (?P<rest>.+))?"
)
ONLY_SOMETIMES = _form(r"for (?!the |each |every |all |\d).+|.*\bonly\b.*|in (?:the )?(?:event|case) of .+")
SETTING = _form(r"(?:when|after|before|while|once|with|using|at|in|on) .+")
FOR_EACH = _form(
    rf"(?:(?:do|repeat|perform)(?: {_FOLLOWING})?,? )?(?:for[ _]?each|for every|for all)(?: of)?:? "
    rf"(?P<things>(?:[^,:]|, (?=\w*\d|[A-Z]\b|and ))+?)(?:,? (?:do|repeat)(?: {_FOLLOWING})?)?"
    r"(?:[,:] (?P<rest>(?!\w*\d).+))?"
)
BLOCK_TIMES = _form(rf"(?:do|repeat|perform|times)(?: {_FOLLOWING})?:? (?P<times>{TIMES}|\d+)")
BLOCK_UNTIL = _form(
    rf"(?P<first>(?:do|repeat)(?: {_FOLLOWING})?,? )?(?P<word>until|while|as long as):? "
    rf"(?P<condition>.+?){_LIMIT}"
)
_FREE_ORDER = rf"(?:{_ANY_ORDER}|order\b.* (?:does not|doesn['’]t) matter)"
BLOCK_ANY_ORDER = _form(rf".*\b{_FREE_ORDER}\b.*")
FOR_ITEMS = _form(
    r"(?P<before>.+?) (?:(?:each|all) of )?(?:the following|these)"
    r"(?: (?!(?:to|in|into|on|onto|from|with)\b)[\w-]+){0,3}"
    rf"(?P<after>.*?)(?:,? \(?(?:in )?{_FREE_ORDER}[^()]*\)?)?"
)
DOING = _form(r"(?:do|repeat|perform|complete|follow|carry out|if|for)\b")
NOTE = _form(r"\W*(?:notes?|tips?|hint|n\.?b\.?) ?: ?(?P<said>.+)")
BY_CASE = _form(r".*\b(?:by|depending on|according to|based on) .+")
CASE = _form(r"(?P<case>[^:.]{1,40}?)(?::| [-–—→]) (?P<step>.+)")
REPEAT = _form(
    rf"(?:repeat|redo)(?: {_STEPS}| (?:the (?:previous|last|preceding|above)|these) (?P<count>\w+) steps"
    r"| (?P<all>(?:these|all|(?:all )?the (?:above|previous)) steps|the steps above)"
    r"| (?:this|that|the (?:previous|last|above))(?: step)?)?(?: again)?,?"
    rf"(?: (?:a further |another )?(?P<times>{TIMES})(?: more)?(?P<total> in (?:total|all))?"
    rf"| (?P<word>until|while|as long as) (?P<condition>.+?)| {_EACH} "
    r"(?:each|every|all|the(?= (?:remaining|other)))"
    rf"(?: of)? (?P<things>.+)|)(?:,? for a total of .+)?{_LIMIT}"
)
JUMP = _form(
    r"(?:go|return|jump|skip|proceed|continue|move|start|restart|resume|repeat|loop|go_?to:?)"
    r"(?: (?:back|on|ahead|again|over|directly|straight))*(?: (?:to|onto|with|at|from))? (?:step )?"
    rf"(?P<number>{_NUMBER})"
    rf"(?: and (?:repeat|try again|continue))?{_LIMIT}"
    r"|go_?to:? (?P<label>[^\W\d][\w-]*)|(?P<start>start (?:over|again)|go back to the (?:start|beginning))"
)
SKIP = _form(rf"(?:skip|omit) (?:the next step|{_STEPS})")
GO_ON = _form(r"(?:continue|proceed|carry on|go on|go)(?: (?:to|with) the next step)?|do nothing")
STOP = _form(
    r"(?:stop|abort|halt|do not (?:continue|proceed))"
    r"(?: (?:here|work|immediately|at once|the (?:procedure|job|run)))*"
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
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!\bmax\.)(?<!\bNo\.) "
    r"(?=[A-Z(])|[;,] (?=(?i:otherwise|else)\b)|; (?=if )"
)


def sentences(text: str) -> list[str]:
    """The sentences of a step, with an "otherwise" as one of its own."""
    return _SENTENCE_END.split(text)


def answered(text: str, after_question: bool) -> str:
    """A text with the "Yes: …", "No: …" or bare command after a question written as "If yes, …"."""
    if not (after_question or "? " in text):
        return text
    reply = r"(?i)(?:^|(?<=[.?;] ))(yes|no)(?: ?(?::|[-–—=]+>|→)| [-–—]) ?(?=(.?))"
    text = re.sub(reply, lambda said: f"If {said[1].lower()}{', ' if said[2] else ':'}", text)
    question, _, rest = text.partition("? ")
    return f"{question}? If yes, {rest}" if commanding(rest) >= 0.5 and not IF.match(rest) else text


def as_command(step: str) -> str:
    """A step without the "should" or "must" that a report of it would lack."""
    duty = r"(?:should|must|shall|will|(?:needs?|ha(?:s|ve)|is|are) to)"
    step = re.sub(rf"(?i)^(?:you|the operator|operators|staff) {duty} (?!not|never)", "", step)
    return re.sub(rf"(?i) {duty} (?:then |now )?be (?=\w+(?:ed|en|t)\b)", " is ", step)


def questions_in(text: str) -> list[str]:
    """The questions of a text that an "if yes" or "if not" goes on from."""
    pairs = pairwise(sentences(text))
    goes_on = _form("if (?:yes|not?|so)[,:]")
    return [one for one, other in pairs if one.endswith("?") and goes_on.match(other)]


def bare(sentence: str) -> str:
    """A sentence without its final mark or an opening "then"."""
    return re.sub(r"(?i)^(?:then|now|next),? ", "", sentence.rstrip(".:;,! "))


def as_sentence(words: str) -> str:
    """Part of a sentence as one of its own."""
    return words[:1].upper() + words[1:] + "." * (words[-1:] not in ".!?")


def number_in(words: str) -> int | None:
    """The whole number of "twice", "3 more times" or "x4"."""
    figures = find_quantities(re.sub(r"(?i)(?<![a-z])[x×](?![a-z])", " ", words))
    amounts = [grammar.TIMES.get(words.lower()), *(figure.amount() for figure in figures)]
    return next((int(amount) for amount in amounts if amount and amount == int(amount) > 0), None)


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
    signs = r"(?i)(?:^|\. )(?:if|repeat|otherwise|for each|go back)\b|\?|\bto step \d|\(see \S*\d"
    return bool(re.search(signs, step))


def is_check(step: str) -> bool:
    """Whether a step only finds something out, so that giving the finding shows it done."""
    return bool(CHECK.match(step)) and not THEN.search(step)


def repeats(step: str, earlier: str) -> bool:
    """Whether a step such as "Spin again" has the verb of an earlier one, and leaves the rest to it."""
    again = re.fullmatch(r"(?i)(?:(\w+)(?: it| them)? (?:again|once more)|re-(\w+))\.?", step)
    return again is not None and earlier.lower().startswith(f"{again[1] or again[2]} ".lower())
