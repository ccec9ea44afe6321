"""Procedures by id and by goal, and the steps that call them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stepgraph.language.comparison import missing
from stepgraph.language.directions.parameters import SLOT
from stepgraph.language.directions.phrases import as_sentence
from stepgraph.language.gists import gist
from stepgraph.language.words import text_key
from stepgraph.task.directions import Call, Directions, Do
from stepgraph.task.procedures import Procedure

_LEAD_IN = re.compile(
    r"(?:please )?(?:(?:run|start|do|follow|perform|execute) )?(?:(?:procedure|protocol|sop) )?"
)
_CUE = re.compile(
    r"\b(?:(?P<points>see|refer to|(?:as )?per|follow(?:ing)?|according to|call|as (?:described )?in)"
    r"|run|do|perform|execute|carry out|using)\b:? |\(",
    re.IGNORECASE,
)
_NAME = re.compile(
    r"(?:the |an? )?(?P<kind>(?:procedure|protocol|sop) )?(?P<name>[^()]+?)"
    r"(?P<kind_after> procedure| protocol)?(?: below| above)?"
    r"(?:\)(?P<after>.*))?",
    re.IGNORECASE,
)
_CODE = r"(?P<code>[A-Z]{1,6}(?:-[A-Z]+)*-\d[\w.-]*|[A-Z]{2,6} ?\d[\d.]*)"
_CODE_FIRST = re.compile(rf"(?:(?:\w+ ){{1,3}}(?=\S+(?::| [-–—]) ))?{_CODE}(?::| [-–—|])? (?P<title>[A-Z].+)")
_CODE_LAST = re.compile(rf"(?P<title>.+) [(\[]{_CODE}[)\]]")


class Names:
    """Procedures go by their number in the sequence given. Several may share an id or a goal.

    A code in a title, as in "SOP-12 Close the bar", serves as an id too.
    """

    def __init__(self, procedures: Sequence[Procedure]) -> None:
        self.procedures = procedures
        self._ids: dict[str, list[int]] = defaultdict(list)
        self._goals: dict[str, list[int]] = defaultdict(list)
        self._titles: dict[str, list[int]] = defaultdict(list)
        for number, procedure in enumerate(procedures):
            self._goals[text_key(procedure.goal)].append(number)
            if procedure.id:
                self._ids[text_key(procedure.id)].append(number)
        self.shared_ids = [numbers for numbers in self._ids.values() if len(numbers) > 1]
        given = set(self._ids)
        for number, procedure in enumerate(procedures):
            code, title = code_and_title(procedure.goal)
            for short in {text_key(title), text_key(short_title(title))} - {text_key(procedure.goal)}:
                self._titles[short].append(number)
            if code and text_key(code) not in given:
                self._ids[text_key(code)].append(number)

    def with_goal(self, goal: str) -> list[int]:
        """Those whose goal this is, word for word, or else is so without its code or a remark."""
        return self._goals.get(text_key(goal)) or self._titles.get(text_key(goal), [])

    def with_id(self, goal: str) -> tuple[list[int], str]:
        """Those that a goal such as "run DOSE-1 on well B7" names by id, and what follows the id."""
        key = text_key(goal)
        lead = _LEAD_IN.match(key)
        said = key[lead.end() if lead else 0 :]
        if numbers := self._ids.get(key) or self._ids.get(said):
            return numbers, ""
        first = re.split(r"[ ,:(]", said)[0]
        if _is_code(first) and first in self._ids:
            return self._ids[first], re.split(re.escape(first), goal, maxsplit=1, flags=re.IGNORECASE)[-1]
        return [], ""

    def mentioned_in(self, goal: str) -> tuple[list[int], str]:
        """As `with_id`, for an id anywhere in the goal, with all the words around it."""
        if (named := self.with_id(goal))[0]:
            return named
        words = re.finditer(r"[\w.-]*\w", goal)
        codes = [word for word in words if _is_code(word[0]) and text_key(word[0]) in self._ids]
        if len(codes) != 1:
            return [], ""
        before, code, after = goal[: codes[0].start()], codes[0][0], goal[codes[0].end() :].lstrip(") ")
        before = re.sub(rf"(?i)(?:{_CUE.pattern}| with )(?:procedure |protocol )?$", "", before)
        return self._ids[text_key(code)], f"{before.strip()} {after}".strip()

    def read_call(self, caller: Procedure, sentence: str) -> Directions | None:
        """The call that a sentence makes, between the steps that it joins to it. None if it makes none."""
        nearby = re.fullmatch(r"(?i)(.+?),? \(?(?:see|as) (?:below|above)\)?", sentence)
        named = self.with_goal(nearby[1]) if nearby else []
        if len(named) == 1 and self.procedures[named[0]] is not caller:
            return (Call(sentence, self.procedures[named[0]]),)
        for cue in _CUE.finditer(sentence):
            said = _NAME.fullmatch(sentence, cue.end())
            procedure = self._called(said, bool(cue["points"])) if said else None
            if procedure is caller and not (cue["points"] or _is_code(sentence[cue.end() :].lower())):
                continue
            if said and procedure and not _only_refers(sentence[: cue.start()], procedure, cue[0] == "("):
                first = re.match(r"(?i)(\S+ .+?),? (?:and then|then|and) ", sentence[: cue.start()])
                last = re.match(r"(?i),? (?:and then|and|then) (.+)", said["after"] or "")
                steps = [[Do(as_sentence(part[1]))] if part else [] for part in (first, last)]
                return (*steps[0], Call(sentence, procedure), *steps[1])
        return None

    def _called(self, said: re.Match[str], pointed: bool) -> Procedure | None:
        """Plain words are a name only where the text points to them: "run the gel" is a step."""
        name = said["name"].strip("\"'“”")
        pointed = pointed or name != said["name"] or bool(said["kind"] or said["kind_after"])
        pointed = pointed or (name[:1].isupper() and not said.string.isupper())
        if not (pointed or _is_code(name.split(" ")[0].lower())):
            return None
        numbers, rest = self.with_id(name)
        numbers = numbers or self.with_goal(name) or self.with_goal(said[0].partition(")")[0])
        procedure = self.procedures[numbers[0]] if len(numbers) == 1 else None
        # "See WASH-1 for the volumes" is only a reference.
        return procedure if procedure and (not rest or SLOT.search(" ".join(procedure.steps))) else None


def code_and_title(goal: str) -> tuple[str, str]:
    """The two parts of "SOP-12: Close the bar" or "Close the bar (SOP-12)". Other goals have no code."""
    said = _CODE_FIRST.fullmatch(goal) or _CODE_LAST.fullmatch(goal)
    return (said["code"], said["title"]) if said else ("", goal)


def short_title(title: str) -> str:
    """A title without "How to", and without a remark in brackets that gives no value."""
    return re.sub(r"(?i)^how to | \([^()\d{]*\)$", "", title)


def _only_refers(step: str, procedure: Procedure, in_brackets: bool) -> bool:
    """Whether a step has to be done as written, as "Add 5 mL of buffer (see BUF-1)" has."""
    own, title = gist(step.rstrip(" (,")), gist(code_and_title(procedure.goal)[1])
    if any(value.unit for value in own.quantities) and not SLOT.search(" ".join(procedure.steps)):
        return bool(missing(own, title)) and not re.search(r"\b(?:and|then) $", step)
    if in_brackets and not re.match(r"(?i)(?:perform|run|do|complete|carry out|execute|follow)\b", step):
        return not set(own.actions) & set(title.actions)
    return False


def call_words(sentence: str, called: Procedure) -> str:
    """A call without its reference: "Wash the probe" of "Wash the probe (see WASH-1)"."""
    name = "|".join(map(re.escape, filter(None, (called.name, *code_and_title(called.goal)))))
    reference = rf"(?i),? ?\(?(?:{_CUE.pattern})(?:the )?(?:\w+ )?\W?(?:{name})\W?\)?"
    return re.sub(reference, "", sentence).strip()


def may_call(procedure: Procedure) -> bool:
    """False if a procedure surely calls none, which is quick to tell."""
    return any(map(_CUE.search, procedure.steps))


def _is_code(name: str) -> bool:
    return bool(re.fullmatch(r"(?=.*[^\W\d])(?=.*[-_\d])[\w.-]+", name))
