"""Steps that are done bit by bit: "Rinse the probe 3 times", "Put 4 screws in the tote"."""

import re
from typing import NamedTuple

from stepgraph.language.directions.phrases import number_in
from stepgraph.language.grammar import FUNCTION_WORDS
from stepgraph.language.inflection import singular
from stepgraph.language.quantities import Figure, find_quantities

_TIMES = re.compile(
    r",? \(?(?:a total of |for (?!the))?(?P<times>once|twice|thrice|(?<![-–] )\w+(?: more)? times?"
    r"|(?:\d+ ?[x×]|[x×] ?\d+)(?=[.)]|$))(?: more| again| in total)?\)?(?!\w| (?:as|the|a|per|daily)\b)",
    re.IGNORECASE,
)
_ROUND = re.compile(r",? (?:for )?(?:the|an?) \w+ time\b|,? again\b", re.IGNORECASE)
_PROGRESS = re.compile(r",? \(?\d+ of \d+\)?(?=\.?$)")
_SEVERAL_ACTS = re.compile(
    r"\b(?:and(?! down| forth)|then|or|until|least|most|about|up to|\d to \d)\b|[,;.:] "
)
_OBJECT = re.compile(r"\w+(?: (?:up|in|out|on|off|down))?(?P<article> (?:all )?the| all)? ")
_MORE = re.compile(r"\b(?:more|another|other|additional|further|remaining|last)\b", re.IGNORECASE)
_UNCOUNTED = ("step", "pace", "time", "foot", "yard", "turn")
_MOST = 1000


class Count(NamedTuple):
    """A step counts `total` times, or else pieces of `noun`. `bare` is the step without the number."""

    total: int
    noun: str
    bare: str
    more: str = ""  # the step with `{}` for how many are left


class Tally(NamedTuple):
    """What a report adds. `number` is None for all that is left. `bare` is the report without the number."""

    number: int | None
    bare: str
    on_top: bool = True  # False if the number may be the total so far
    named: bool = True  # False for "two more", which does not say of what


def count_of(step: str) -> Count | None:
    """What a step of one action counts, if anything."""
    if _SEVERAL_ACTS.search(_TIMES.sub("", step)):
        return None
    if times := _TIMES.search(step):
        total = number_in(times["times"]) or 0
        return Count(total, "", step[: times.start()] + step[times.end() :]) if 1 < total <= _MOST else None
    verb = _OBJECT.match(step)
    number = next((q for q in find_quantities(step) if verb and q.start == verb.end() and not q.unit), None)
    total = number_in(number.text) or 0 if number and number.kind == Figure.NUMBER else 0
    if not (verb and number and 1 < total <= _MOST):
        return None
    rest, opening = step[number.end :], step[: verb.start("article") if verb["article"] else verb.end() - 1]
    for word in re.findall(r"[\w.-]*\w", rest.lower())[:4]:
        if word in FUNCTION_WORDS or singular(word) in _UNCOUNTED:
            break
        if singular(word) != word:
            return Count(total, singular(word), f"{opening} the{rest}", f"{opening} {{}} more{rest}")
    return None


def tally_of(report: str, count: Count) -> Tally:
    """How much of a counted step a report says was done."""
    if _PROGRESS.search(report):
        return Tally(1, _PROGRESS.sub("", report))
    more = bool(_MORE.search(report))
    if not count.noun:
        report = _ROUND.sub("", report)
        times = _TIMES.search(report)
        rounds = number_in(times["times"]) if times else None
        return Tally(rounds or 1, _TIMES.sub("", report), more or not times)
    noun = next((w for w in re.finditer(r"\w+", report) if singular(w[0].lower()) == count.noun), None)
    if noun is None:
        return _with_no_noun(report, count.noun, more)
    for number in find_quantities(report):
        between = report[number.end : noun.start()].lower().split()
        before = number.end <= noun.start() and len(between) <= 4
        apart = number.unit or set(between) & FUNCTION_WORDS - {"of", "the"}
        if before and not apart and number.kind != Figure.CODE:
            bare = " ".join(_MORE.sub("", report[: number.start] + report[number.end :]).split())
            return Tally(number_in(number.text) if number.kind == Figure.NUMBER else 1, bare, more)
    if noun[0].lower() == count.noun:
        label = rf"(?i)(?<={re.escape(noun[0])}) \d+\b(?! ?[^\W\d]{{1,2}}\b(?<!in|to|on))"  # of "screw 2"
        return Tally(1, re.sub(label, "", report))
    return Tally(None, report)


def _with_no_noun(report: str, noun: str, more: bool) -> Tally:
    """ "Put 2 more in the tote"."""
    report = re.sub(
        r"(?i)\banother(?: one)?(?= (?:in|on|into|onto|to)\b|\.?$)|\bthe last one\b", "1 more", report
    )
    said = re.search(r"(?i)\b(\w+)(?: more| of them)?(?<!\bthe)(?= (?:in|on|into|onto|to)\b|\.?$)", report)
    start = report[: said.start()].split()[-1:] if said else []
    number = number_in(said[1]) if said and len(report[: said.start()].split()) <= 3 else None
    if not (said and number and start):
        return Tally(None, report)
    return Tally(number, f"{report[: said.start()]}the {noun}{report[said.end() :]}", more, named=False)


def adds_more(report: str) -> bool:
    """Whether a report is of a further helping, and so is no repeat of an earlier report."""
    return bool(_MORE.search(report))


def with_plain_counts(step: str) -> str:
    """ "4 M2 screws", for "4x M2 screws". The "10x" of a buffer stays."""
    return re.sub(r"\b(\d+) ?[x×](?= (?:\S+ ){0,2}[a-z]+[^s\W]s\b)", r"\1", step)


def with_progress(step: str, done: int, total: int) -> str:
    """A step as the one round, or piece, that follows `done` others: "Rinse the probe (2 of 3)."."""
    return f"{step.removesuffix('.')} ({done + 1} of {total})" + "." * step.endswith(".")


def pieces_left(count: Count, left: int) -> str:
    """The step for the pieces that are left: "Put 2 more screws in the tote."."""
    text = count.more.replace("{}", str(left), 1)
    return text if left > 1 else _in_singular(text, count.noun)


def one_piece(count: Count) -> str:
    """The step for a single piece: "Put a screw in the tote."."""
    return _in_singular(count.more.replace("{} more", "a", 1), count.noun)


def _in_singular(text: str, noun: str) -> str:
    return re.sub(r"\w+", lambda word: noun if singular(word[0].lower()) == noun else word[0], text)
