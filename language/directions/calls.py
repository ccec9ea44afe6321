"""Procedures by id and by goal, and the steps that call them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stepgraph.language.directions import phrases
from stepgraph.language.directions.parameters import SLOT
from stepgraph.language.words import text_key
from stepgraph.task.directions import Call, Directions, Do
from stepgraph.task.procedures import Procedure

_LEAD_IN = re.compile(r"(?:please )?(?:(?:run|start|do|follow|perform|execute) )?(?:(?:procedure|protocol|sop) )?")


class Names:
    """Procedures go by their number in the sequence given. Several may share an id or a goal."""

    def __init__(self, procedures: Sequence[Procedure]) -> None:
        self.procedures = procedures
        self.ids: dict[str, list[int]] = defaultdict(list)
        self._goals: dict[str, list[int]] = defaultdict(list)
        for number, procedure in enumerate(procedures):
            self._goals[text_key(procedure.goal)].append(number)
            if procedure.id:
                self.ids[text_key(procedure.id)].append(number)

    def with_goal(self, goal: str) -> list[int]:
        """Those whose goal this is, word for word."""
        return self._goals.get(text_key(goal), [])

    def with_id(self, goal: str) -> tuple[list[int], str]:
        """Those that a goal such as "run DOSE-1 on well B7" names by id, and what follows the id."""
        key = text_key(goal)
        lead = _LEAD_IN.match(key)
        said = key[lead.end() if lead else 0 :]
        if numbers := self.ids.get(key) or self.ids.get(said):
            return numbers, ""
        first = re.split(r"[ ,:(]", said)[0]
        if _is_code(first) and first in self.ids:
            return self.ids[first], re.split(re.escape(first), goal, maxsplit=1, flags=re.IGNORECASE)[-1]
        return [], ""

    def read_call(self, sentence: str) -> Directions | None:
        """The call that a sentence makes, between the steps that it joins to it. None if it makes none."""
        forms = (phrases.CALL_IN_BRACKETS, phrases.CALL)
        for said in filter(None, (form.fullmatch(sentence, start) for start in _starts(sentence) for form in forms)):
            if procedure := self._called(said):
                own = sentence[: said.end("before")]
                first = re.match(r"(?i)(\S+ .+?)(?:,? and then|,? then|,? and)(?: |$)", own)
                last = re.match(r"(?i),? (?:and then|and|then) (.+)", said["after"] or "")
                steps = [[Do(phrases.as_sentence(part[1]))] if part else [] for part in (first, last)]
                return (*steps[0], Call(sentence, procedure), *steps[1])
        return None

    def _called(self, said: re.Match[str]) -> Procedure | None:
        """A goal's words are a name only where the text points to them: "run the gel" is a step."""
        name, parts = said["name"].strip("\"'“”"), said.groupdict()
        pointed = name != said["name"] or any(parts.get(key) for key in ("points", "kind", "kind_after"))
        numbers, rest = self.with_id(name)
        if not (pointed or _is_code(name.split(" ")[0])):
            return None
        numbers = numbers or (self.with_goal(name) if pointed else [])
        procedure = self.procedures[numbers[0]] if len(numbers) == 1 else None
        # "See WASH-1 for the volumes" is a reference.
        return procedure if procedure and (not rest or SLOT.search(" ".join(procedure.steps))) else None


def _starts(sentence: str) -> list[int]:
    """A sentence may hold several words that could lead to a name: "Run the wash (see WASH-1)"."""
    return [0, *(found.start() for found in re.finditer(r"(?i) (?:\(|see|per|as|follow|accord|using|run)", sentence))][:8]


def _is_code(name: str) -> bool:
    return bool(re.fullmatch(r"(?=.*[^\W\d])(?=.*[-_\d])[\w.-]+", name))
