"""A procedure's outline as directions. Whatever is not understood stays one step, in the author's words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from graphlib import CycleError, TopologicalSorter
from statistics import fmean

from stepgraph.language.directions import phrases
from stepgraph.language.directions.calls import Names, may_call
from stepgraph.language.directions.instructions import commanding, is_prohibition
from stepgraph.language.directions.loops import noun_of
from stepgraph.language.directions.numbering import Numbering, beside, order_of
from stepgraph.language.directions.parameters import Parameter, Values, fill, parameters_of
from stepgraph.language.directions.sentences import SentenceReader, with_alternative, with_otherwise
from stepgraph.task.directions import (
    AnyOrder,
    Call,
    Direction,
    Directions,
    Do,
    Entry,
    ForEach,
    Redo,
    Warn,
    walk,
)
from stepgraph.task.errors import InputError
from stepgraph.task.files.procedure_lines import is_warning
from stepgraph.task.outlines import Item
from stepgraph.task.procedures import Procedure


def read_directions(procedure: Procedure, names: Names, values: Values) -> Directions:
    """What a procedure directs, with `values` for its parameters. It may call those in `names`."""
    items = procedure.outline or map(Item, procedure.steps)
    filled = (item.reworded(lambda text: " ".join(fill(text, values).split())) for item in items)
    outline = list(map(_spelled_out, filled))
    numbering = Numbering(outline)
    questions = phrases.questions_in(" ".join(phrases.as_sentence(item.whole) for item in outline))
    written = {str(number): fill(step, values) for number, step in enumerate(procedure.steps, 1)}
    sentences = SentenceReader(partial(names.read_call, procedure), numbering, questions)
    directions = _ListReader(sentences, numbering, written).read(outline, "")
    if any(isinstance(direction, Do | Call) for direction in walk(directions)):
        return directions
    return tuple(Entry(str(n), item.whole, (Do(item.whole),)) for n, item in enumerate(outline, 1))


def refuse_cycles(names: Names) -> None:
    """Raise InputError if procedures call each other in a circle."""
    calls = {}
    for procedure in filter(may_call, names.procedures):
        directions = walk(read_directions(procedure, names, {}))
        calls[procedure] = [call.procedure for call in directions if isinstance(call, Call)]
    try:
        TopologicalSorter(calls).prepare()
    except CycleError as error:
        circle: list[Procedure] = error.args[1][::-1]
        chain = " → ".join(procedure.name for procedure in circle)
        where = circle[0].origin or "the library"
        raise InputError(f"{where}: procedures call each other without end: {chain}") from error


def parameters_needed(procedure: Procedure, directions: Directions) -> list[Parameter]:
    """The parameters of a procedure, without those that its own loops fill, as "for each {tube}" does."""
    looped = {noun_of(loop.things) for loop in walk(directions) if isinstance(loop, ForEach)}
    looped -= {parameter.name for parameter in parameters_of([procedure.goal])}
    return [p for p in parameters_of([procedure.goal, *procedure.steps]) if p.name not in looped]


def _spelled_out(item: Item, after_question: bool = False) -> Item:
    """The item with its shorthands in full: replies to a question, cases, and things that share a verb."""
    head = phrases.bare(item.text) if item.text.endswith(":") else ""
    parts = [_spelled_out(part, item.text.endswith("?")) for part in item.parts]
    notes = [part for part in parts if phrases.NOTE.fullmatch(part.text)]
    parts = [part for part in parts if part not in notes]
    cases = [case for p in parts if (case := phrases.CASE.fullmatch(p.text)) and commanding(case["step"])]
    shared = phrases.FOR_ITEMS.fullmatch(head)
    if phrases.BY_CASE.fullmatch(head) and len(cases) == len(parts) > 1 and not phrases.IF.match(cases[0][0]):
        texts = (f"If it is {case['case']}, {case['step']}" for case in cases)
        parts = [replace(part, text=next(texts)) for part in parts]
    elif shared and commanding(head) and not phrases.DOING.match(head) and _are_things(parts):
        texts = (f"{shared['before']} {part.whole.rstrip('.,;')}{shared['after']}" for part in parts)
        parts = [replace(part, text=phrases.as_sentence(next(texts))) for part in parts]
    text, warnings = phrases.answered(item.text, after_question), (*item.warnings, *(n.whole for n in notes))
    return replace(item, text=text, parts=tuple(parts), warnings=warnings)


def _are_things(parts: Sequence[Item]) -> bool:
    directs = (part.parts or commanding(part.text) == 1 or phrases.IF.match(part.text) for part in parts)
    return bool(parts) and not any(directs)


class _ListReader:
    def __init__(self, sentences: SentenceReader, numbering: Numbering, written: Mapping[str, str]) -> None:
        """`written` has the procedure's own words for an entry, which a report may quote."""
        self._sentences, self._numbering, self._written = sentences, numbering, written

    def read(self, items: Sequence[Item], outer: str) -> Directions:
        """The entries of one list, which stands under the entry at the place `outer`."""
        entries: list[Entry] = []
        places = [f"{outer}.{count}".lstrip(".") for count in range(1, len(items) + 1)]
        for item, place in zip(items, places, strict=True):
            if entries and (joined := self._with_otherwise(entries[-1].body, item, place)):
                entries[-1] = self._sentences.keep(replace(entries[-1], body=joined))
                continue
            entry = self._entry(item, place)
            # One numbered step may bring about what the next one tests, so only other items are alternatives.
            may_exclude = entries and (outer or not item.number)
            if may_exclude and (joined := with_alternative(entries[-1].body, (entry,))):
                entries[-1] = self._sentences.keep(replace(entries[-1], body=joined))
                continue
            match entry.body:
                case (ForEach(things, (Redo(again),)),) if tuple(entries[-len(again) :]) == again:
                    # "Repeat steps 2 to 4 for each tube": they were the first round of that loop.
                    entries[-len(again) :] = [Entry(again[0].number, "", (ForEach(things, again),))]
                case (Warn() as warning,) if entries and is_prohibition(warning.text):
                    # "Do not vortex" may be about the step before it, or the one after.
                    entries[-1:] = [replace(entries[-1], body=(warning, *entries[-1].body)), entry]
                case _:
                    entries.append(self._sentences.keep(entry))
        directions: list[Direction] = list(entries)
        for item, place in zip(items, places, strict=True):
            for first, last in self._free_ranges(item, place, places):
                directions = _in_any_order(directions, first, last)
        return tuple(directions)

    def _with_otherwise(self, directions: Directions, item: Item, place: str) -> Directions | None:
        """The directions with the item as their last branch's other arm, if that is what it is."""
        otherwise = phrases.OTHERWISE.fullmatch(phrases.bare(item.text))
        if otherwise is None or with_otherwise(directions, ()) is None:
            return None
        if otherwise["rest"] and not item.parts:
            body = self._sentences.read_arm(otherwise["rest"], place)
        elif otherwise["rest"]:
            body = self._entry(replace(item, text=otherwise["rest"] + ":", warnings=()), place).body
        else:
            body = self.read(item.parts, place)
        return with_otherwise(directions, (Entry(place, item.whole, (*map(Warn, item.warnings), *body)),))

    def _block(self, item: Item, place: str) -> Directions:
        """An item that governs its parts, or only names them. An "otherwise" may be the last of them."""
        *earlier, head = phrases.sentences(item.text)
        *parts, last = item.parts
        body = self._sentences.read(" ".join(earlier), place)
        govern = self._sentences.read_head(head)
        inner = any(phrases.IF.match(part.text) for part in parts)
        if phrases.IF.match(head) and phrases.OTHERWISE.match(last.text) and not inner:
            body += govern(self.read(parts, place))
            return self._with_otherwise(body, last, f"{place}.{len(item.parts)}") or body
        return (*body, *govern(self.read(item.parts, place)))

    def _entry(self, item: Item, place: str) -> Entry:
        warnings = item.warnings
        if _is_only_advice(item):
            body: Directions = (Warn(item.whole),) if not _frees_order(item.text) else ()
        elif item.parts and (_governs(item) or _is_title(item)):
            body = self._block(item, place)
        elif any(phrases.opens_block(part.text + ":") for part in item.parts):
            body = (*self._sentences.read(item.text, place), *self.read(item.parts, place))
        else:
            body, warnings = self._sentences.read(item.whole, place), tuple(_all_warnings(item))
        for note in filter(phrases.names_steps, item.notes):
            body += self._sentences.read(note, place)
        return Entry(place, self._written.get(place, item.whole), (*map(Warn, warnings), *body))

    def _free_ranges(self, item: Item, place: str, places: Sequence[str]) -> Iterator[tuple[str, str]]:
        """The first and last place of each run of entries that a note leaves in any order."""
        for sentence in (one for text in (*item.notes, item.text) for one in phrases.sentences(text)):
            note = phrases.ANY_ORDER_NOTE.fullmatch(phrases.bare(sentence))
            if note is None or (item.parts and sentence in item.text and not note["first"]):
                continue
            if note["first"]:
                first = self._numbering.find(note["first"], place)
                last = self._numbering.find(note["last"] or note["first"], place, last=True)
                listed = len(phrases.STEP_NUMBER.findall(sentence))
                if first and last and (phrases.RANGE.search(sentence) or beside(first, listed - 1) == last):
                    yield first, last
            elif count := phrases.number_in(note["count"] or ""):
                first = beside(place, int(sentence in item.text))
                yield first, beside(first, count - 1)
            elif place in (places[0], places[-1]):
                yield places[0], places[-1]


def _frees_order(text: str) -> bool:
    return bool(phrases.ANY_ORDER_NOTE.fullmatch(phrases.bare(text))) and len(phrases.sentences(text)) == 1


def _is_only_advice(item: Item) -> bool:
    """A numbered "Caution: pour it slowly" is still a step."""
    labelled = is_warning(item.text) or phrases.NOTE.fullmatch(item.text)
    said = item.text.partition(":")[2].strip() if labelled else item.text
    if is_prohibition(said) or (labelled and commanding(said) < 0.5 and not _frees_order(item.text)):
        return True
    return not item.parts and _frees_order(item.text)


def _governs(item: Item) -> bool:
    """ "If it leaks:" governs its parts. "If it leaks, replace:" only lists things, and is a step."""
    head = phrases.sentences(item.text)[-1]
    whole_branch = phrases.IF.match(head) and ", " in head and (head.endswith(".") or _are_things(item.parts))
    return phrases.opens_block(head + ":") and not whole_branch


def _is_title(item: Item) -> bool:
    """Whether an item only names its parts, which are the steps."""
    numbered = len(item.parts) > 1 and item.parts[0].number and not item.text.endswith(".")
    commands = fmean(phrases.opens_block(part.text) or commanding(part.text) for part in item.parts)
    return bool((numbered or item.text.endswith(":")) and commands >= 0.5)


def _all_warnings(item: Item) -> Iterator[str]:
    yield from item.warnings
    for part in item.parts:
        yield from _all_warnings(part)


def _in_any_order(directions: list[Direction], first: str, last: str) -> list[Direction]:
    inside = [
        index
        for index, entry in enumerate(directions)
        if isinstance(entry, Entry) and order_of(first) <= order_of(entry.number) <= order_of(last)
    ]
    if len(inside) < 2:
        return directions
    start, end = inside[0], inside[-1] + 1
    return [*directions[:start], AnyOrder(tuple(directions[start:end])), *directions[end:]]
