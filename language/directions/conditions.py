"""Whether what was said, or what is known of the world, shows a procedure's condition true or false."""

import math
import re
from collections.abc import Iterator, Sequence

from stepgraph.language.grammar import FUNCTION_WORDS
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.quantities import Quantity, find_quantities
from stepgraph.language.reader import read
from stepgraph.task.directions import Condition
from stepgraph.task.messages import UNKNOWN, Entity

_DENIALS = frozenset(lemmas("not no never none nothing without"))
_SOFT = frozenset(
    lemmas("look seem appear feel see find still now very quite slightly bit little really too more left yes")
)
_DOUBTS = frozenset(lemmas("maybe perhaps might may if whether sure unsure check should will need"))
_BEFORE_A_VALUE = lemmas("is reads shows of about got")
_EARLIER = frozenset(lemmas("before earlier previously yesterday"))
_NEITHER = "on off up down in out".split()  # small words that are states too
_EMPTY = FUNCTION_WORDS | _DENIALS | _SOFT
_COMPARISON = re.compile(
    r"\b(?:(?P<outside>outside|out of)|(?P<within>between|within|in the range)|(?P<least>at least)"
    r"|(?P<most>at most|up to)|(?P<above>above|over|exceeds?|"
    r"(?:more|greater|higher|longer|larger|hotter|thicker|heavier) than)"
    r"|(?P<below>below|under|(?:less|fewer|lower|shorter|smaller|colder|thinner|lighter) than))\b|"
    r"(?P<gt>>)=?|(?P<lt><)=?",
    re.IGNORECASE,
)
_OR_BEYOND = {"below|less|lower|under|fewer": "at most", "above|more|higher|over|greater": "at least"}
_FIGURE = r"-?\d+(?:\.\d+)?"
_COPULA = re.compile(r"(?i)(.+?) (is|are|was|were) (.+)")
_ABOUT_IT = re.compile("(?i)it |they ")


def as_question(condition: Condition) -> str:
    """ "Is the supernatant cloudy?" A yes means that the condition's statement is true."""
    if condition.wish:
        return f'Is this wanted: "{condition.text.removesuffix(".")}"?'
    if condition.text.endswith("?"):
        return condition.text
    if (said := _COPULA.fullmatch(condition.text)) and not re.search(r"\b(?:and|or|not)\b", condition.text):
        return f"{said[2].capitalize()} {said[1]} {said[3]}?"
    return f'Is this so: "{condition.text}"?'


def truth_in(report: str, condition: Condition, after: str) -> bool | None:
    """Whether a report says that the condition's statement is true or false. None if it does not say.

    `after` is the step before the condition. Its words may stand for "it", and its numbers are no findings.
    """
    if condition.wish or report.endswith("?"):
        return None
    statements = re.split(r"(?i)[,;:] | [-–—] |\. | (?:and|but|so) ", report)
    truth = _truth(condition.text, statements, after)
    # "Check that it turns freely. If it binds…": to turn freely is not to bind.
    if truth is None and condition.checked not in ("", condition.text) and _ABOUT_IT.match(condition.text):
        return False if _truth(condition.checked, statements, "") else None
    return truth


def truth_among(entities: Sequence[Entity], condition: Condition, after: str) -> bool | None:
    """Whether the world shows the statement true or false. None if it does not, or says both."""
    if condition.wish:
        return None
    filled = _COPULA.fullmatch(condition.text)
    if filled and re.match(_FIGURE, filled[1]):  # {volume} is over 5 µL
        return _truth(f"it is {filled[3]}", [filled[1]], "")
    words = set(lemmas(f"{condition.text} {after}"))
    named = [e for e in entities if e.exists and words.issuperset(lemmas(e.name))]
    named = [e for e in named if words.issuperset(lemmas(e.id))] or named
    truths = {_truth(condition.text, list(_facts(entity)), after) for entity in named} - {None}
    return truths.pop() if len(truths) == 1 else None


def one_or_other(first: Condition, second: Condition) -> bool | None:
    """True if just one of two conditions is always met, False if at most one is, and otherwise None."""
    if first.text == second.text or first.negated or second.negated or first.wish or second.wish:
        return (first.text == second.text and first.negated != second.negated) or None
    claims = [_with_limit_last(condition.text) for condition in (first, second)]
    if all(comparisons := [_COMPARISON.search(claim) for claim in claims]):
        ours, theirs = (set(_content(found.string[: found.start()])) for found in comparisons if found)
        units = {quantity.unit for claim in claims for quantity in find_quantities(claim)} - {""}
        probes = [figure + off for claim in claims for figure in _figures(claim) for off in (-1e-4, 0, 1e-4)]
        met = {sum(bool(_truth(claim, [f"{probe:.6f}"], "")) for claim in claims) for probe in probes}
        return met == {1} if theirs <= ours and len(units) < 2 and 1 in met and 2 not in met else None
    context = f"check {first.text}"
    if _truth(second.text, [first.text], context) is not False:
        return None
    one_denies = _is_denied(first.text) != _is_denied(second.text)
    return one_denies or bool(_truth(second.text, [f"not {first.text}"], context))


def _with_limit_last(claim: str) -> str:
    """ "Is at most 5 °C", for "is 5 °C or below"."""
    for words, comparison in _OR_BEYOND.items():
        claim = re.sub(rf"(?i)({_FIGURE}(?: ?\S+)?) or (?:{words})\b", rf"{comparison} \1", claim)
    return claim.replace("≤", "<=").replace("≥", ">=")


def _figures(limits: str) -> list[float]:
    spaced = re.sub(r"(?<=\d)[-–]", " ", limits.replace(",", ""))
    return [float(figure) for figure in re.findall(rf"(?<![\w.]){_FIGURE}", spaced)]


def _facts(entity: Entity) -> Iterator[str]:
    if entity.location != UNKNOWN:
        yield from (f"the {entity.name} is {word} the {entity.location}" for word in ("in", "on", "at"))
    for pair in (pair for pair in entity.attributes if pair.value != UNKNOWN):
        if pair.value in ("true", "false"):
            yield f"the {entity.name} is {'not ' * (pair.value == 'false')}{pair.key}"
        else:
            yield f"the {entity.name} {pair.key} is {pair.value}"
            if not find_quantities(pair.value):
                yield f"the {entity.name} is {pair.value}"


def _truth(claim: str, statements: Sequence[str], after: str) -> bool | None:
    claim = _with_limit_last(claim)
    comparison = _COMPARISON.search(claim)
    if comparison and (within := _measured(comparison, statements, after)) is not None:
        return within != _is_denied(claim[: comparison.start()])
    for joint, settles in ((" or ", True), (" and ", False)):
        if len(parts := claim.split(joint)) > 1 and not re.search(rf"\d\S*(?: \S+)?{joint}-?\d", claim):
            truths = [_truth(part, statements, f"{after} {claim}") for part in parts]
            return settles if settles in truths else None if None in truths else not settles
    ends = [value.end for value in find_quantities(claim)]
    judge = _same_value if ends == [len(claim.rstrip("?"))] and not comparison else _stated
    truths = [judge(claim, statement, after) for statement in statements]
    return next((truth for truth in reversed(truths) if truth is not None), None)


def _same_value(claim: str, statement: str, after: str) -> bool | None:
    """For "it is grade A" or "the count is 10": whether a statement about just that gives that value."""
    padded = f"is {statement}"  # a letter is a code only after a word
    (wanted,), given = find_quantities(claim), find_quantities(padded)
    if len(given) != 1 or given[0].kind != wanted.kind or _DOUBTS.intersection(lemmas(statement)):
        return None
    ours = set(_content(claim[: wanted.start] + claim[wanted.end :]))
    theirs = set(_content(padded[: given[0].start] + padded[given[0].end :]))
    same, denied = wanted.agrees(given[0]), _is_denied(statement)
    about_it = theirs <= ours | set(_content(after)) and (len(ours) < 2 or ours <= theirs)
    if not about_it or (denied and not same):
        return None
    return (same != denied) != _is_denied(claim)


def _stated(claim: str, statement: str, after: str) -> bool | None:
    """The statement may leave out the subject, but must have what is said of it, and add nothing new."""
    ours, theirs, known = _content(claim), _content(statement), set(_content(after)[1:])  # not its verb
    copula = _COPULA.fullmatch(claim)
    said = (_content(copula[3]) if copula else ours[-1:]) or ours[-1:]
    if not said or _DOUBTS.intersection(lemmas(statement)):
        return None
    agrees = _is_denied(claim) == _is_denied(statement)
    new, lacking = [w for w in theirs if w not in ours], [w for w in said if w not in theirs]
    if not lacking:
        return agrees if known.issuperset(new) else None
    other = next((word for word in new if len(lacking) == 1 and _excludes(word, lacking[0])), None)
    if other is None or not known.issuperset(set(new) - {other}):
        return None
    # Not green is not yet red.
    return not agrees if lexicon().are_opposite(other, lacking[0]) or not _is_denied(statement) else None


def _excludes(one: str, other: str) -> bool:
    words = lexicon()
    return words.are_opposite(one, other) or words.quality(one) == words.quality(other) == "colour"


def _content(text: str) -> list[str]:
    words = lemmas(text)
    kept = [word for word in words if word not in _EMPTY]
    return [*map(lexicon().canonical, kept), *(last for last in words[-1:] if last in _NEITHER)]


def _is_denied(text: str) -> bool:
    return not _DENIALS.isdisjoint(lemmas(text))


def _measured(comparison: re.Match[str], statements: Sequence[str], after: str) -> bool | None:
    """Whether the one measurement among the statements lies where a claim such as "is above 8 °C" says."""
    claim, limits = comparison.string, comparison.string[comparison.end() :]
    figures = _figures(limits)
    unit = next((quantity.unit for quantity in find_quantities(limits) if quantity.unit), "")
    subject, own = set(_content(claim.replace(comparison[0], " ", 1))), find_quantities(after)
    amounts = {
        quantity.amount(unit)
        for statement in statements
        for quantity in find_quantities(statement)
        if not any(map(quantity.agrees, own)) and _is_measurement(quantity, unit, statement, subject)
    } - {None}
    changed = len(statements) > 1 and not _EARLIER.isdisjoint(lemmas(" ".join(statements)))
    if changed or len(amounts) != 1 or not figures or (amount := amounts.pop()) is None:
        return None
    low, high = figures[0], figures[1] if len(figures) > 1 else math.nan
    if comparison.lastgroup in ("outside", "within"):
        low, high = (low - high, low + high) if re.search(r"±|\+/-", limits) else (low, high)
        return None if math.isnan(high) else (low <= amount <= high) == (comparison.lastgroup == "within")
    inclusive = comparison.lastgroup in ("least", "most") or comparison[0].endswith("=")
    upwards = comparison.lastgroup in ("least", "above", "gt")
    return inclusive if amount == low else (amount > low) == upwards


def _is_measurement(quantity: Quantity, unit: str, statement: str, subject: set[str]) -> bool:
    """A bare number counts only where it is said of what is measured. "Tank 3" and an amount added do not."""
    if any(clause.motion != Motion.NONE for clause in read(statement)):
        return False
    if unit and quantity.unit:
        return True
    before, after = statement[: quantity.start], _content(statement[quantity.end :])
    words, last = _content(before), lemmas(before)[-1:]
    said_of = not last or last[0] in (*_BEFORE_A_VALUE, *_SOFT, *subject)
    return said_of and subject.issuperset(after) and (not words or not subject.isdisjoint(words))
