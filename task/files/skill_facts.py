"""The few sentences in which a skill file states preconditions and effects. Any other is refused."""

import re
from collections.abc import Collection
from dataclasses import replace

from stepgraph.task.errors import InputError
from stepgraph.task.facts import Fact, Form
from stepgraph.task.messages import ROBOT
from stepgraph.task.skills import NUMBER, SLOT

FORMS = (
    "hand empty, holding X, near X, X at Y, X exists, X is gone, X is WORD, X is a KIND, "
    "X has KEY VALUE, X has KEY > NUMBER, A or B"
)
_SIGNS = {
    ">=": ">=|≥|at least",
    "<=": "<=|≤|at most",
    "!=": "!=|≠",
    ">": ">|above|over|(?:more|greater|higher) than",
    "<": "<|below|under|(?:less|fewer|lower) than",
    "=": "==?|exactly",
}
_SIGN = "|".join(_SIGNS.values())
# A name that has one of these in it is a condition of some other form, which must not pass for a name.
_GRAMMAR = frozenset(
    "is are has have was can must and or nor no if unless when while than with without within of near next "
    "to from at in on inside under over above below behind beside between least most more less".split()
)
_NAME = re.compile(r"[^\W_][\w./-]*(?: [\w./-]+){0,3}")


def read_fact(text: str, arguments: Collection[str]) -> Fact:
    """The fact that a line states, or an InputError.

    An argument is named bare or in braces. Any other words name a thing or a place outright.
    """
    for name in SLOT.findall(text):
        if name not in arguments:
            raise InputError(f"{{{name}}} is not an argument; there are: {', '.join(arguments) or 'none'}")
    line = _Line(text, arguments)
    first, *others = re.split(r",? or |, ", re.sub(r"(?i)\beither ", "", " ".join(text.split())), flags=re.I)
    if others and " or " not in text.lower():
        raise line.refusal()
    options = [line.fact(first)]
    for other in others:
        options.append(line.alternative(other, options[-1]))
    return replace(Fact(Form.ANY, options=tuple(options)) if others else options[0], text=text)


class _Line:
    def __init__(self, text: str, arguments: Collection[str]) -> None:
        self._text = text
        self._arguments = {name.casefold(): f"{{{name}}}" for name in arguments}

    def refusal(self) -> InputError:
        return InputError(f"{self._text!r} is not one of the forms: {FORMS}")

    def alternative(self, part: str, before: Fact) -> Fact:
        """A whole fact, or just the end of one: "X at table or shelf", "X is a cup or a mug"."""
        try:
            return self.fact(part)
        except InputError:
            if before.negated or before.value == "false" or before.kind == Form.HAND_EMPTY:
                raise  # "not A or B" can be read two ways
        words = re.sub(r"(?i)^(?:(?:at|in|on) )?(?:(?:the|an?) )?", "", part.strip(" ."))
        if before.kind == Form.HAS and before.value == "true":
            return self.fact(f"{before.subject} is {part}")
        if before.is_holding or before.kind == Form.NEAR:
            return replace(before, subject=self._term(words))
        if before.kind in (Form.AT, Form.HAS, Form.IS_A):
            relation = re.match(r"(?i)(in|on) ", part) if before.kind == Form.AT else None
            value = self._name(words).casefold() if before.kind == Form.IS_A else self._term(words)
            return replace(before, value=value, key=relation[1].lower() if relation else before.key)
        raise self.refusal()

    def fact(self, part: str) -> Fact:
        words = [word for word in part.strip(" .").split() if word.lower() != "the"]
        denials = [word.lower() for word in words].count("not")
        said = " ".join(word for word in words if word.lower() != "not")
        negated = denials == 1
        if denials > 1 or not (fact := self._about_robot(said, negated) or self._about_thing(said, negated)):
            raise self.refusal()
        return fact

    def _about_robot(self, said: str, negated: bool) -> Fact | None:
        if found := _match(
            r"(?:(?:an?|one|(both|all)) )?(?:hand|gripper)(s)?[ _-](?:is |are )?(?:empty|free)", said
        ):
            return None if negated else Fact(Form.HAND_EMPTY, key="all" if found[1] or found[2] else "")
        if found := _match(r"(?:robot (?:is )?)?holding (.+)", said):
            return Fact(Form.AT, self._term(found[1]), ROBOT, negated=negated)
        if found := _match(r"(?:robot (?:is )?)?near (.+)", said):
            return Fact(Form.NEAR, self._term(found[1]), negated=negated)
        return None

    def _about_thing(self, said: str, negated: bool) -> Fact | None:
        if found := _match(r"(.+?) (?:does )?(exists?|(?:is )?(?:gone|destroyed))", said):
            gone = not found[2].lower().startswith("exist")
            return Fact(Form.EXISTS, self._term(found[1]), negated=negated != gone)
        if found := _match(
            rf"(.+?) has (\w+?) ?(?<![^\W\d](?=[a-z]))({_SIGN}) ?({NUMBER.pattern}|[{{\w}}]+)", said
        ):
            sign = next(sign for sign, spellings in _SIGNS.items() if _match(spellings, found[3]))
            argument = self._arguments.get(found[4].strip("{}").casefold())
            if not (limit := found[4] if NUMBER.fullmatch(found[4]) else argument):
                return None
            return Fact(Form.COMPARES, self._term(found[1]), limit, found[2].lower(), negated, sign)
        if found := _match(r"(.+?) (?:is )?(at|in|on|inside|on top of) (?!top of)(.+)", said):
            relation = found[2].lower()[:2].replace("at", "")
            return Fact(Form.AT, self._term(found[1]), self._term(found[3]), relation, negated)
        if found := _match(r"(.+?) has (\w+) (.+)", said):
            return Fact(Form.HAS, self._term(found[1]), self._value(found[3]), self._name(found[2]), negated)
        if found := _match(r"(.+?) is an? (.+)", said):
            return Fact(Form.IS_A, self._term(found[1]), self._name(found[2]).casefold(), negated=negated)
        if found := _match(r"(.+?) is (\w+)", said):
            return Fact(Form.HAS, self._term(found[1]), "false" if negated else "true", found[2].lower())
        return None

    def _term(self, written: str) -> str:
        name = self._arguments.get(written.strip("{}").casefold())
        return name or (ROBOT if written.lower() == ROBOT else self._name(written))

    def _value(self, written: str) -> str:
        return written if NUMBER.fullmatch(written) or written.lower() in _GRAMMAR else self._term(written)

    def _name(self, written: str) -> str:
        if not _NAME.fullmatch(written) or _GRAMMAR.intersection(written.lower().split()):
            raise self.refusal()
        return written


def _match(form: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(form, text, re.IGNORECASE)
