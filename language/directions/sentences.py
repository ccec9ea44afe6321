"""The sentences of one entry as directions."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from stepgraph.language.directions import phrases
from stepgraph.language.directions.conditions import one_or_other
from stepgraph.language.directions.instructions import commanding
from stepgraph.language.directions.numbering import Numbering, beside, order_of
from stepgraph.language.directions.parameters import SLOT
from stepgraph.language.directions.phrases import as_sentence, bare, number_in
from stepgraph.task.directions import (
    MAX_ROUNDS,
    AnyOrder,
    Branch,
    Condition,
    Directions,
    Do,
    Entry,
    ForEach,
    Jump,
    Redo,
    Repeat,
    Stop,
    Until,
    Warn,
)
from stepgraph.task.files.procedure_lines import is_warning

_LONGEST = 400  # characters; a longer sentence is a step, whatever it holds


def with_otherwise(directions: Directions, otherwise: Directions) -> Directions | None:
    """The directions with `otherwise` given to their last open branch, or None if they end in none."""
    match directions[-1:]:
        case (Branch(_, _, ()) as branch,):
            return (*directions[:-1], replace(branch, otherwise=otherwise))
        case (Branch() as branch,) if inner := with_otherwise(branch.otherwise, otherwise):
            return (*directions[:-1], replace(branch, otherwise=inner))
        case (Entry() as entry,) if inner := with_otherwise(entry.body, otherwise):
            return (*directions[:-1], replace(entry, body=inner))
    return None


def with_alternative(directions: Directions, later: Directions) -> Directions | None:
    """The directions with a later branch as their last one's other arm, if the two exclude each other."""
    branch = later[0].body if len(later) == 1 and isinstance(later[0], Entry) else later
    match branch, directions[-1:]:
        case _, (Entry() as entry,) if inner := with_alternative(entry.body, later):
            return (*directions[:-1], replace(entry, body=inner))
        case (Branch(second, body, rest),), (Branch(first, _, ()),):
            if (either := one_or_other(first, second)) is not None:
                return with_otherwise(directions, body if either and not rest else later)
        case (Branch(),), (Branch() as last,) if inner := with_alternative(last.otherwise, later):
            return (*directions[:-1], replace(last, otherwise=inner))
    return None


class SentenceReader:
    """Reads the entries of one procedure in their order, since a sentence may refer to those before it."""

    def __init__(
        self, read_call: Callable[[str], Directions | None], numbering: Numbering, questions: Collection[str]
    ) -> None:
        """`questions` are those that a branch goes on from, and so are no steps."""
        self._read_call, self._numbering, self._questions = read_call, numbering, questions
        self._entries: dict[str, Entry] = {}
        self._place = self._previous = ""  # the entry being read, and the words of the step before

    def keep(self, entry: Entry) -> Entry:
        """Let later sentences repeat this entry. It is returned."""
        self._entries[entry.number] = entry
        return entry

    def read(self, text: str, place: str) -> Directions:
        """The directions of the entry at `place`. Sentences that only say what to do stay one step."""
        self._place, directions = place, Directions()
        for sentence in filter(None, phrases.sentences(text)):
            directions = self._added(directions, sentence)
        return directions

    def read_arm(self, said: str, place: str) -> Directions:
        """The directions of the words after an "otherwise" that opens the entry at `place`."""
        self._place = place
        arm = self._arm(said) if len(phrases.sentences(said)) == 1 else None
        return self.read(as_sentence(said), place) if arm is None else arm

    def read_head(self, head: str) -> Callable[[Directions], Directions]:
        """What a line such as "For each tube:" makes of the directions under it. A title leaves them be."""
        said = bare(head)
        if (each := phrases.FOR_EACH.fullmatch(said)) and not each["rest"]:
            return lambda body: (ForEach(each["things"], body),)
        if (times := phrases.BLOCK_TIMES.fullmatch(said)) and (loop := _so_often(times["times"], ())):
            return lambda body: (replace(loop, body=body),)
        if until := phrases.BLOCK_UNTIL.fullmatch(said):
            return lambda body: (_until(until, body, at_least_once=bool(until["first"])),)
        if test := phrases.IF.fullmatch(said):
            words = re.sub(r"(?i),? (?:then|do (?:the following|this))$", "", test["rest"])
            condition = self._condition(words, test["word"])
            return lambda body: (Branch(condition, body),)
        if phrases.BLOCK_ANY_ORDER.fullmatch(said):
            return lambda body: (AnyOrder(body),)
        if phrases.ONLY_SOMETIMES.fullmatch(said) and not commanding(said):
            return lambda body: (Branch(Condition(said, wish=True), body),)
        return lambda body: (Warn(said), *body) if phrases.SETTING.fullmatch(said) else body

    def _added(self, directions: Directions, sentence: str) -> Directions:
        said, last = bare(sentence), directions[-1] if directions else None
        if directions and is_warning(sentence):
            return (Warn(sentence), *directions)
        if sentence in self._questions:
            self._previous = said
            return directions
        otherwise = phrases.OTHERWISE.fullmatch(said)
        rest = self._arm(otherwise["rest"]) if otherwise and otherwise["rest"] else None
        if rest is not None and (joined := with_otherwise(directions, rest)):
            return joined
        if isinstance(last, Branch) and sentence.startswith("Then") and (more := self._arm(said)):
            arm = "otherwise" if last.otherwise else "body"
            return (*directions[:-1], replace(last, **{arm: getattr(last, arm) + more}))
        if len(said) <= _LONGEST and (special := self._directive(said, directions)) is not None:
            return special
        self._previous = said
        if isinstance(last, Do):
            return (*directions[:-1], Do(f"{last.text} {sentence}"))
        return (*directions, Do(sentence) if not directions or commanding(said) else Warn(sentence))

    def _directive(self, said: str, before: Directions) -> Directions | None:
        """`before` and what the sentence directs, or None if it is a plain step."""
        if repeated := self._repeat(said, before):
            return repeated
        own = self._branch(said) or self._each(said) or self._jump(said) or self._read_call(said)
        return with_alternative(before, own) or (*before, *own) if own else None

    def _branch(self, said: str) -> Directions | None:
        if optional := phrases.OPTIONAL.fullmatch(said):
            return self._branched("needed", "if", optional["step"] or optional["before"])
        if test := phrases.IF.fullmatch(said):
            rest = test["rest"]
            cuts = re.finditer(r"(?i)[,:] (?:then )?| then | (?=(?:go back|go|return|skip) to|repeat )", rest)
            ways = (self._branched(rest[: cut.start()], test["word"], rest[cut.end() :]) for cut in cuts)
            return next(filter(None, ways), None)
        test = phrases.IF_AFTER.fullmatch(said)
        return self._branched(test["condition"], test["word"], test["step"]) if test else None

    def _branched(self, words: str, word: str, consequence: str) -> Directions | None:
        condition, body = self._condition(words, word), self._arm(consequence)
        if phrases.WISH.fullmatch(words):
            condition = Condition(as_sentence(consequence), wish=True)
        return None if body is None else (Branch(condition, body),)

    def _condition(self, words: str, word: str) -> Condition:
        check = phrases.CHECK.match(self._previous)
        claim, negated = check["claim"].strip() if check else "", word.lower() == "unless"
        if (short := phrases.ELLIPSIS.fullmatch(words)) and self._previous:
            return Condition(claim or self._previous, negated != bool(short["no"] or short["denied"]), claim)
        return Condition(words, negated, claim)

    def _arm(self, said: str) -> Directions | None:
        """What a branch leads to, or None if the words give no order: "If it is old, it may be weak"."""
        if phrases.GO_ON.fullmatch(said):
            return ()
        if stop := phrases.STOP.fullmatch(said):
            return (Stop(bool(stop["finished"])),)
        for cut in phrases.THEN.finditer(said):
            first, last = said[: cut.start()], said[cut.end() :]
            if phrases.STOP.fullmatch(first):  # "stop and call the supervisor"
                return (*(self._arm(last) or ()), Stop(finished=False))
            ending = phrases.STOP.fullmatch(last) or phrases.JUMP.fullmatch(last) or self._repeat(last, ())
            if ending and not phrases.IF.match(first) and not phrases.JUMP.fullmatch(said):
                return (*(self._arm(first) or ()), *(self._arm(last) or ()))
        return self._directive(said, ()) or ((Do(as_sentence(said)),) if commanding(said) else None)

    def _each(self, said: str) -> Directions | None:
        each = phrases.FOR_EACH.fullmatch(said)
        body = self._arm(each["rest"]) if each and each["rest"] else None
        return (ForEach(each["things"], body),) if each and body else None

    def _jump(self, said: str) -> Directions | None:
        if skip := phrases.SKIP.fullmatch(said):
            first = last = following = beside(self._place, 1)
            if skip["first"]:
                first = self._numbering.find(skip["first"], self._place) or ""
                last = self._numbering.find(skip["last"] or skip["first"], self._place, last=True) or ""
            return (Jump(last, past=True),) if first == following and last else None
        jump = phrases.JUMP.fullmatch(said)
        names_step = re.search(r"(?i)\bstep |^go_?to:? |\b(?:back to|from) \d| to \d+\.\d", said)
        if jump is None or not (jump["start"] or names_step):
            return None
        target = "1" if jump["start"] else self._numbering.find(jump["number"] or jump["label"], self._place)
        return (Jump(target, limit=number_in(jump["limit"] or "") or MAX_ROUNDS),) if target else None

    def _repeat(self, said: str, before: Directions) -> Directions | None:
        repeat = phrases.REPEAT.fullmatch(said)
        again = self._repeated(repeat, before) if repeat else None
        if not (repeat and again):
            return None
        if repeat["things"]:
            loop = ForEach(re.sub("(?i)^(?:the )?(?:remaining|other) ", "", repeat["things"]), again)
            return (loop,) if again == before else (*before, loop)
        if repeat["condition"]:
            return (*before, _until(repeat, again, at_least_once=False))
        rounds = _so_often(repeat["times"] or "once", again)
        return (*before, replace(rounds, times=rounds.times - bool(repeat["total"]))) if rounds else None

    def _repeated(self, repeat: re.Match[str], before: Directions) -> Directions | None:
        if before and not (repeat["first"] or repeat["count"]):
            return before
        first = last = beside(self._place, -1)
        if repeat["count"] or repeat["all"]:
            first = beside(self._place, -(number_in(repeat["count"] or "") or order_of(self._place)[-1] - 1))
        if repeat["first"]:
            first = self._numbering.find(repeat["first"], self._place) or "0"
            last = self._numbering.find(repeat["last"] or repeat["first"], self._place, last=True) or "0"
        entries = [
            entry
            for place, entry in self._entries.items()
            if place.count(".") == first.count(".") and order_of(first) <= order_of(place) <= order_of(last)
        ]
        if repeat["last"] and not phrases.RANGE.search(repeat[0]):  # "steps 2 and 5"
            listed = {self._numbering.find(n, self._place) for n in phrases.STEP_NUMBER.findall(repeat[0])}
            entries = [entry for entry in entries if entry.number in listed]
        own = before if last == self._place else ()
        return (Redo(tuple(entries)), *own) if entries and (own or last in self._entries) else None


def _so_often(times: str, body: Directions) -> Repeat | None:
    if slot := SLOT.match(times):
        return Repeat(1, body, slot[0])
    return Repeat(count, body) if (count := number_in(times)) else None


def _until(said: re.Match[str], body: Directions, at_least_once: bool) -> Until:
    condition = Condition(said["condition"], negated=said["word"].lower() != "until")
    return Until(condition, body, at_least_once, number_in(said["limit"] or "") or MAX_ROUNDS)
