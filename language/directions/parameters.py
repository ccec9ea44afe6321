"""A procedure's `{parameters}`, and their values in a goal or an answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from stepgraph.language.grammar import FUNCTION_WORDS, listed
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import lexicon
from stepgraph.language.quantities import Figure, Quantity, find_quantities, unit_named

Values = Mapping[str, str]
SLOT = re.compile(r"\{\{? ?([^\W\d][\w-]*(?: \w+){0,2}) ?\}?\}")
_VALUE = r"((?:(?!(?:and|or|not|then|except|but)\b)[^\s,;]+ ?){1,4}?)"
_RESERVATIONS = frozenset("not no never without except but skip only instead twice".split())
_IDLE = frozenset("please now run start do procedure protocol use each".split())
_PLAIN_KINDS = listed("drink, food, fruit, vegetable, tool, room, liquid")  # which the lexicon lists well
_NEVER_NEGATIVE = ("liter", "gram", "second", "minute", "hour")
_LIST = r"(.+?)"


class Parameter(NamedTuple):
    """`unit` is what the procedure writes after it. `before` and `after` are the words beside it."""

    name: str
    unit: str = ""
    before: frozenset[str] = frozenset()
    after: frozenset[str] = frozenset()

    @property
    def is_list(self) -> bool:
        return self.name.endswith("s") and not self.unit and bool(self.before & {"in", "of"})

    @property
    def is_count(self) -> bool:
        return bool(self.after & {"time"}) or bool(re.search(r"^n$|count|quantity|qty|^num", self.name))


def fill(text: str, values: Values) -> str:
    """The text with each parameter that has a value replaced by it."""
    return SLOT.sub(lambda slot: values.get(slot[1].lower(), slot[0]), text)


def without_slots(text: str) -> str:
    """The text without the parameters that are still in it, and without their units."""
    text = re.sub(rf"{SLOT.pattern} ?([^\s.,]*)", lambda slot: "" if unit_named(slot[2]) else slot[2], text)
    return " ".join(text.split())


def parameters_of(texts: Sequence[str]) -> list[Parameter]:
    """The parameters of a procedure's goal and steps, in the order in which they first appear."""
    found: dict[str, Parameter] = {}
    for text in texts:
        for slot in SLOT.finditer(text):
            name, following = slot[1].lower(), re.match(r" ?([^\s.,;:)]*)", text[slot.end() :])
            after, known = following[1] if following else "", found.get(name, Parameter(name))
            found[name] = Parameter(
                name,
                known.unit or unit_named(after),
                known.before.union(lemmas(text[: slot.start()])[-1:]),
                known.after.union(lemmas(after)[:1]),
            )
    return list(found.values())


def values_in(text: str, parameters: Sequence[Parameter], title: str = "") -> dict[str, str]:
    """The values that a text gives beyond doubt. `title` is the procedure's goal, which it may reword."""
    said = dict(_named(text, parameters)) or _by_template(text, title, parameters)
    values = {p.name: value for p in parameters if (value := _checked(p, said.get(p.name, "")))}
    fixed = find_quantities(SLOT.sub("", title))
    spare = [
        quantity
        for quantity in find_quantities(text)
        if not any(map(quantity.agrees, fixed)) and not any(quantity.text in value for value in said.values())
    ]
    for fits in (_is_labelled, _has_unit, _is_bare):
        for parameter in (p for p in parameters if p.name not in values):
            rivals = [p for p in parameters if p.name not in values and p is not parameter]
            own = [q for q in spare if fits(parameter, q, text) and _checked(parameter, q.text)]
            if len(own) == 1 and not any(fits(p, own[0], text) and _checked(p, own[0].text) for p in rivals):
                values[parameter.name] = _checked(parameter, own[0].text)
                spare.remove(own[0])
    return values | _by_neighbours(text, title, [p for p in parameters if p.name not in values])


def fits_template(goal: str, title: str) -> bool:
    """Whether a goal is a title word for word, with a fitting value for each of its parameters."""
    parameters = parameters_of([title])
    said = _by_template(goal, title, parameters) if SLOT.sub("", title).strip() else {}
    return all(_checked(parameter, said.get(parameter.name, "")) for parameter in parameters)


def says_more(words: str, texts: Sequence[str]) -> bool:
    """Whether the words beside an id ask for something that none of its procedure's `texts` has."""
    known = {word for text in texts for word in lemmas(text)}
    values = [value for text in texts for value in find_quantities(text)]
    for value in reversed(find_quantities(words)):
        if any(map(value.agrees, values)):
            words = words[: value.start] + words[value.end :]
    said = set(lemmas(words.replace("=", " ")))
    return bool(said & _RESERVATIONS or said - known - FUNCTION_WORDS - _IDLE)


def value_for(parameter: Parameter, answer: str) -> str:
    """An answer to the question for that one parameter, as its value. "" if it cannot be one."""
    opening = rf"(?i)^(?:it is |it['’]s |use )?(?:the )?(?:{re.escape(parameter.name)} (?:is )?)?"
    said = re.sub(opening, "", answer).rstrip(".!")
    return _checked(parameter, said) if parameter.is_list or re.fullmatch(_VALUE, said) else ""


def _named(text: str, parameters: Sequence[Parameter]) -> Iterator[tuple[str, str]]:
    """`well=B7`, `volume: 25`."""
    for parameter in parameters:
        name = re.sub("[ _-]", "[ _-]", parameter.name)
        if said := re.search(rf"(?i)\b{name} ?[=:] ?(.+?)(?=,? (?:and )?[\w-]+ ?[=:]|;|\.?$)", text):
            yield parameter.name, said[1]


def _by_template(text: str, title: str, parameters: Sequence[Parameter]) -> dict[str, str]:
    pieces, lists = SLOT.split(title.rstrip(".")), {p.name for p in parameters if p.is_list}
    names = [name.lower() for name in pieces[1::2]]
    pattern = re.escape(pieces[0]) + "".join(
        (_LIST if name in lists else _VALUE) + re.escape(piece)
        for name, piece in zip(names, pieces[2::2], strict=True)
    )
    said = re.fullmatch(rf"(?i)(?:please )?{pattern}(?:,? please)?[.!]?", text) if len(names) < 6 else None
    return dict(zip(names, map(str.strip, said.groups()), strict=True)) if said else {}


def _by_neighbours(text: str, title: str, parameters: Sequence[Parameter]) -> dict[str, str]:
    """A value in words stands where the title has it, and is new: "brew a latte" for "Make a {drink}"."""
    values, known = {}, {*lemmas(SLOT.sub("", title)), *FUNCTION_WORDS, "please"}
    new_words = rf"(?i)(?:(?!(?:{'|'.join(map(re.escape, known))})(?:e?s|e)?\b)[^\W\d]+\b ?){{1,3}}"
    for parameter in parameters_of([title]):
        if parameter.unit or parameter.is_count or parameter.name not in {p.name for p in parameters}:
            continue
        if not parameter.after - FUNCTION_WORDS <= set(lemmas(text)):  # a "{size} latte" needs its latte
            continue
        before = {*parameter.before, *(("a", "an") if parameter.before & {"a", "an"} else ())}
        rests = (rest for word in before for rest in re.split(rf"(?i)\b{re.escape(word)}e?s? ", text)[1:])
        if len(found := [run[0].strip() for rest in rests if (run := re.match(new_words, rest))]) == 1:
            values[parameter.name] = found[0]
    return values if len(set(values.values())) == len(values) else {}


def _is_labelled(parameter: Parameter, quantity: Quantity, text: str) -> bool:
    before, after = lemmas(text[: quantity.start])[-1:], lemmas(text[quantity.end :])[:1]
    labels = {*parameter.before, *lemmas(parameter.name)} - (FUNCTION_WORDS - {"from"})
    one_of_several = re.match(r"(?:,| and| or) \w*\d\w*(?! ?[^\W\d])", text[quantity.end :])
    counted = not (parameter.unit or quantity.unit) and (parameter.after - FUNCTION_WORDS).intersection(after)
    return bool(labels.intersection(before) or counted) and not one_of_several


def _has_unit(parameter: Parameter, quantity: Quantity, _: str) -> bool:
    return bool(parameter.unit and quantity.unit)


def _is_bare(parameter: Parameter, quantity: Quantity, _: str) -> bool:
    """A code is no amount."""
    return bool(parameter.unit or parameter.is_count) == (
        quantity.kind == Figure.NUMBER and not quantity.unit
    )


def _checked(parameter: Parameter, said: str) -> str:
    """The value as the procedure's text needs it: a number in its unit, or a code in capitals."""
    quantities = find_quantities(said)
    if not (parameter.unit or parameter.is_count):
        is_code = len(quantities) == 1 and quantities[0].kind == Figure.CODE and quantities[0].text == said
        return said.upper() if is_code else "" if _is_another_kind(said, parameter.name) else said
    amount = quantities[0].amount(parameter.unit) if len(quantities) == 1 else None
    if amount is None or (parameter.is_count and (quantities[0].unit or amount != int(amount) or amount < 1)):
        return ""
    return "" if amount < 0 and parameter.unit.endswith(_NEVER_NEGATIVE) else f"{amount:.12g}"


def _is_another_kind(value: str, name: str) -> bool:
    """A bed is no `{drink}`."""
    words = lexicon()
    return name in _PLAIN_KINDS and words.is_thing(value) and not words.is_a(value, name)
