"""Made-up robot tasks with exact labels, told with the sentence patterns of `stories.yaml`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from random import Random

from stepgraph.evaluation.tracker.grids import Grid
from stepgraph.task.messages import ROBOT, UNKNOWN
from stepgraph.task.procedures import GONE
from stepgraph.training.tracker.patterns import Pattern, Voice, inflect, read_book, vocabulary

STORY = "story"  # the id of every made-up grid
_CHOICE, _SLOT, _VERB = re.compile(r"\(([^()]*)\)"), re.compile(r"<(\w)>"), re.compile(r"\*([\w-]+)")
_SLOTS = {
    "thing": "abh",
    "holder": "cd",
    "place": "st",
    "stuff": "mn",
    "tool": "k",
    "made": "p",
    "person": "u",
}
_UNSAID = {"here", "source", "vessel"}
_KINDS = {slot: kind for kind, slots in _SLOTS.items() for slot in slots}


@dataclass(eq=False)
class _Thing:
    kind: str
    noun: str
    name: str
    counted: bool = False
    states: list[str] = field(default_factory=list)  # the last is the state during the step being told


class _Story:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.things: list[_Thing] = []
        self.steps: list[str] = []
        self.topic: _Thing | None = None  # what "it" would mean
        self.unsaid: dict[str, _Thing] = {}  # places that the next clause need not name

    def add_step(self) -> None:
        voices = read_book().voices
        (voice,) = self.random.choices(voices, [voice.weight for voice in voices])
        for thing in self.things:
            thing.states.append(thing.states[-1])
        text = self._clause(voice, first=True)
        if "*" in text:
            if voice.happens and self.random.random() < 0.2:
                text += self.random.choice([" and ", " and ", ", then ", " and then "]) + self._clause(voice)
            elif not voice.happens and self.random.random() < 0.15:
                other = self._clause(voices[0]).replace("*", "")
                text += self.random.choice(["; {} instead", ", {} instead", ", just {}"]).format(other)
            frame = self._choose(voice.say).replace("<u>", self._refer(self._new("person", {}), "u", None))
            text = frame.format(_VERB.sub(lambda verb: inflect(verb[1], voice.tense), text))
        if self.random.random() < 0.12:
            text = text.replace("the ", "")
        self.steps.append(" ".join(text.split()) + self.random.choice([".", ".", ""]))

    def _choose(self, text: str) -> str:
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda choice: self.random.choice(choice[1].split("|")), text)
        return text

    def _clause(self, voice: Voice, first: bool = False) -> str:
        patterns = read_book().patterns
        while True:
            (pattern,) = self.random.choices(patterns, [pattern.weight for pattern in patterns])
            text = self._choose(self.random.choice(pattern.say))
            if "*" not in text and not (first and voice.happens):
                continue
            slots = set(_SLOT.findall(text))
            if (filled := self._fill(pattern, slots)) is not None and self._agrees(pattern, filled):
                break
        subject = next((filled[slot] for slot in _SLOT.findall(text) if slot not in "stu"), None)
        spoken = _SLOT.sub(lambda slot: self._refer(filled[slot[1]], slot[1], subject), text)
        self._apply(pattern, filled, voice.happens)
        self.unsaid = {
            word: filled[slot] for word, slot in pattern.leaves.items() if voice.happens and slot in filled
        }
        self.topic = subject or next((thing for thing in self.things if thing.states[-1] == ROBOT), None)
        return spoken

    def _fill(self, pattern: Pattern, slots: set[str]) -> dict[str, _Thing] | None:
        """Something for each slot, or None if the pattern does not fit the story so far."""
        filled: dict[str, _Thing] = {}
        held = [thing for thing in self.things if thing.states[-1] == ROBOT]
        wanted = [slot for slot in "hg" if slot in slots or slot in pattern.does]
        if len(held) < len(wanted) or ("h" not in slots and wanted and len(held) > len(wanted)):
            return None
        filled.update(zip(wanted, self.random.sample(held, len(wanted)), strict=True))
        for place in {place for places in pattern.does.values() for place in places.split()} & _UNSAID:
            if place not in self.unsaid or self.unsaid[place] in filled.values():
                return None
            filled[place] = self.unsaid[place]
        for slot in sorted(slots - {"h"}):
            kinds = ("thing", "tool", "holder", "made") if slot in "ab" else (_KINDS[slot],)
            free = [t for t in self.things if t.kind in kinds and t.states[-1] not in (ROBOT, GONE)]
            free = [thing for thing in free if thing not in filled.values() and not _within(thing, filled)]
            if free and slot != "p" and self.random.random() < 0.5:
                filled[slot] = self.topic if self.topic in free else self.random.choice(free)
            else:
                filled[slot] = self._new(
                    self.random.choice(["thing", *kinds[:3]]) if slot in "ab" else kinds[0], filled
                )
        return filled

    def _agrees(self, pattern: Pattern, filled: dict[str, _Thing]) -> bool:
        """Nothing is taken from a place where it is known not to be."""
        return all(
            not filled[slot].states or filled[slot].states[-1] in (UNKNOWN, filled[place].name)
            for slot, places in pattern.was.items()
            for place in places.split()
            if slot in filled and place in filled
        )

    def _new(self, kind: str, filled: dict[str, _Thing]) -> _Thing:
        others = [*self.things, *filled.values()]
        twins = [t.noun for t in others if t.kind == kind and t.noun != t.name]
        while True:
            twin = bool(twins) and self.random.random() < 0.4
            words = self.random.choice(["person", "name"]) if kind == "person" else kind
            name = noun = self.random.choice(twins if twin else vocabulary(words))
            roll = self.random.random() * (0.38 if twin else 1)
            if roll < 0.24 and kind not in ("stuff", "made", "person"):
                name = f"{self.random.choice(vocabulary('adjective'))} {noun}"
            elif roll < 0.38 and kind not in ("stuff", "made", "tool", "person"):
                name = f"{noun} {self.random.choice(vocabulary('label'))}"
            counted = roll > 0.85 and kind in ("thing", "holder") and " " not in noun
            if counted and not noun.endswith("s"):
                name = noun = inflect(noun, "NNS")
            if not any(f" {name} " in f" {t.name} " or f" {t.name} " in f" {name} " for t in others):
                return _Thing(kind, noun, name, counted)

    def _refer(self, thing: _Thing, slot: str, subject: _Thing | None) -> str:
        if thing is self.topic and (thing is subject or slot == "c") and self.random.random() < 0.55:
            return "them" if re.search("[^su]s$", thing.name) else "it"
        alone = thing in self.things and sum(other.noun == thing.noun for other in self.things) == 1
        if thing.name.startswith(f"{thing.noun} ") or thing.name in vocabulary("name"):
            return thing.name
        if thing.counted and slot in "ab" and self.random.random() < 0.8:
            some = self._choose("(||more |of the )") if thing.states else ""
            return f"{self.random.choice(vocabulary('number'))} {some}{thing.name}"
        if not thing.states and self.random.random() < (0.5 if thing.kind in ("stuff", "made") else 0.15):
            if thing.kind == "stuff":
                return f"{self._choose(self.random.choice(vocabulary('amount')))} {thing.name}"
            article = "some" if thing.name.endswith("s") else "an" if thing.name[0] in "aeiou" else "a"
            return f"{article} {thing.name}"
        return f"the {thing.noun if alone and self.random.random() < 0.5 else thing.name}"

    def _apply(self, pattern: Pattern, filled: dict[str, _Thing], happens: bool) -> None:
        for slot, thing in filled.items():
            if not thing.states:
                thing.states = [GONE if slot == "p" else UNKNOWN] * (len(self.steps) + 2)
                self.things.append(thing)
        for slot, places in pattern.was.items():
            place = next((p for p in places.split() if p in filled), None)
            if slot in filled and place and set(filled[slot].states) == {UNKNOWN}:
                filled[slot].states = [filled[place].name] * len(filled[slot].states)
        for slot, places in pattern.does.items():
            if happens and slot in filled:
                place = next((p for p in places.split() if p in filled or p not in _KINDS), UNKNOWN)
                filled[slot].states[-1] = filled[place].name if place in filled else place


def _within(thing: _Thing, filled: dict[str, _Thing]) -> bool:
    return any(thing.states[-1] == other.name for other in filled.values())


def tell_story(random: Random) -> Grid:
    """A story of one to five steps, with where each thing is after each."""
    story = _Story(random)
    for _ in range(random.choice([1, 2, 2, 3, 3, 4, 5])):
        story.add_step()
    return Grid(STORY, tuple(story.steps), {t.name: tuple(t.states) for t in story.things}, robot=True)
