"""A skill's binding with its ROS type: the message for a call, and whether a result is a success."""

from contextlib import suppress
from functools import reduce
from typing import Any

from rosidl_parser import definition as idl

from stepgraph.executor_node.fields import Filler, class_of, field_type, field_types, scalar
from stepgraph.node_support.topics import message_class
from stepgraph.runtime.execution.placeholders import substituted
from stepgraph.task.bindings import PLACEHOLDER, Binding
from stepgraph.task.errors import InputError
from stepgraph.task.messages import Argument, Candidate, Time
from stepgraph.task.scenes import Scene
from stepgraph.task.skills import Skill

_ALL_IS_WELL = ("SUCCESS", "SUCCESSFUL", "NONE")  # as MoveIt, ros2_control and Nav2 name it
_VERDICTS = ("success", "error_code")
_EXPLANATIONS = ("message", "error_msg", "error_string")
_LONGEST_REASON = 500


class Interface:
    """Making one checks all that can be checked without a world, and raises InputError for a mistake."""

    def __init__(self, skill: Skill, binding: Binding) -> None:
        self.binding = binding
        try:
            kind = self.kind = message_class(binding.interface)
            self._sent, result = (kind.Goal, kind.Result) if binding.action else (kind.Request, kind.Response)
        except (ImportError, AttributeError) as error:
            raise InputError(
                f"the type {binding.interface} is not installed; is its workspace sourced?"
            ) from error
        self._label = "goal" if binding.action else "request"
        named = [_expected(result, path, texts) for path, texts in binding.success.items()]
        self._success = named or _usual(result)
        for turn in range(max([1, *(len(parameter.values) for parameter in skill.parameters.values())])):
            self._try_out(_samples(skill, turn))

    def message(self, step: Candidate, scene: Scene, now: Time) -> Any:
        """The goal or request for a step. Raises InputError if the world lacks what it needs."""
        filler = Filler(lambda text: substituted(text, step.arguments, scene), now)
        return filler.message(self._sent, self.binding.fields, self._label)

    def objection(self, result: Any, aborted: bool = False) -> str:
        """Why a result or response is no success, or ""."""
        wrong = [names for names, values in self._success if reduce(getattr, names, result) not in values]
        if not (wrong or aborted):
            return ""
        reasons = [_explanation(result), *(_described(result, names) for names in wrong)]
        ending = f"{self.binding.name} {'aborted' if aborted else 'failed'}"
        return ": ".join([ending, *filter(None, reasons)][:2])[:_LONGEST_REASON]

    def _try_out(self, samples: list[Argument]) -> None:
        def resolve(text: str) -> str | None:
            known = {sample.name for sample in samples}
            open_ended = any(path or name not in known for name, path in PLACEHOLDER.findall(text))
            return None if open_ended else substituted(text, samples, ())

        Filler(resolve).message(self._sent, self.binding.fields, self._label)


def _samples(skill: Skill, turn: int) -> list[Argument]:
    """A value that each argument may have. An entity's is its argument's name, which is no number."""
    samples = []
    for name, parameter in skill.parameters.items():
        if values := list(parameter.values):
            samples.append(Argument(name, values[turn % len(values)]))
        elif parameter.type != "text":
            samples.append(Argument(name, "1" if parameter.is_numeric else name[:1].lower() + "…"))
    return samples


def _usual(result: Any) -> list[tuple[list[str], list[Any]]]:
    """A result that has one of the usual verdicts is held to it, so that forgetting `success` is harmless."""
    for name in _VERDICTS:
        with suppress(InputError):
            return [_expected(result, name, ("true",))]
    return []


def _explanation(message: Any) -> str:
    texts = (getattr(message, name, None) for name in _EXPLANATIONS)
    return next((text for text in texts if isinstance(text, str) and text), "")


def _described(result: Any, names: list[str]) -> str:
    """A field's value, with the name of its constant: "error_code.val is -1 (PLANNING_FAILED)"."""
    owner = reduce(getattr, names[:-1], result)
    value = getattr(owner, names[-1])
    constants = [n for n in dir(owner) if n.isupper() and repr(getattr(owner, n)) == repr(value)]
    said = ": ".join(filter(None, [*constants[:1], _explanation(owner)]))
    return f"{'.'.join(names)} is {value}" + f" ({said})" * bool(said)


def _expected(result: Any, path: str, texts: tuple[str, ...]) -> tuple[list[str], list[Any]]:
    """The names that lead to a field of the result, and its values that mean success."""
    names, owner, label = path.split("."), result, f"success: {path}"
    type_ = field_type(owner, names[0], label)
    depth = 1
    while isinstance(type_, idl.NamespacedType):
        owner = class_of(type_)
        if depth == len(names):  # a code that is wrapped in a message, as MoveIt's is
            names += list(field_types(owner))[:1] or [""]
        type_, depth = field_type(owner, names[depth], label), depth + 1
    if depth < len(names) or isinstance(type_, idl.AbstractNestedType):
        raise InputError(f"{label} is not a field with one value")
    if texts == ("true",) and type_ != idl.BasicType(idl.BOOLEAN_TYPE):
        texts = tuple(name for name in _ALL_IS_WELL if hasattr(owner, name))[:1]
        if not texts or not isinstance(type_, idl.BasicType):
            raise InputError(f"{label} is not true or false; give its value, as in success: {{{path}: 0}}")
    return names, [scalar(type_, text, owner, label) for text in texts]
