"""The reply to each kind of question. The world is open: what it does not hold is unknown, not false."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from stepgraph.language.lexicon import lexicon
from stepgraph.language.naming import state_in_words
from stepgraph.language.narration.nouns import is_a
from stepgraph.language.questions import Question, Topic, read_question
from stepgraph.language.reader import read_phrase
from stepgraph.runtime.world.questions.evidence import (
    Past,
    cause,
    changes,
    how_described,
    how_placed,
    place_of,
)
from stepgraph.runtime.world.questions.lookup import Lookup, is_placed, value_of
from stepgraph.runtime.world.text.amounts import count_of, is_pile, is_portion
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.scenes import Scene, is_missing
from stepgraph.task.vocabulary import Source

_MAX_LISTED = 12
_DOUBTFUL = 0.6  # a place with less confidence is only probable
_ANSWERABLE = (
    "I don't know how to answer that. Ask where a thing is, what is in it, how many there are, "
    "whether it is open or on, who has it, or when it moved."
)
_Sentence = tuple[bool, str]  # whether it tells what was asked, and its words


@dataclass(frozen=True)
class Reply:
    """`known` is false for "I don't know". `text` says how the answer is known. It is about `entities`."""

    known: bool
    text: str
    entities: tuple[Entity, ...] = ()

    def opened_with(self, words: str, *, known: bool) -> "Reply":
        """The reply with a verdict before it."""
        return Reply(known, f"{words} {self.text}".strip(), self.entities)


def answer_question(question: str, scene: Scene, past: Past = ()) -> Reply:
    """The reply to any text, from the present `scene`.

    `past` has the events that stand, oldest first, each with the scene after it.
    """
    asked = read_question(question.rstrip("?!. \t\r\n") + "?")
    if asked is None or asked.topic == Topic.OTHER:
        return Reply(False, _ANSWERABLE)
    world = Lookup(scene)
    for words in filter(None, (asked.thing, asked.place)):
        if read_phrase(words).is_pronoun and not read_phrase(words).modifiers:
            return Reply(False, f'I don\'t know what "{words}" means here. Please name the thing.')
    things, sure = world.named(asked.thing) if asked.thing else (list(scene), True)
    if asked.thing and not things:
        return Reply(False, f'I don\'t know: I have not seen or heard of "{asked.thing}".')
    for words, fits in ((asked.thing, sure), (asked.place, world.named(asked.place)[1])):
        if not fits:
            nearest = _Answer(Question(Topic.WHERE), world.named(words)[0], world, past).where()
            return nearest.opened_with(f'I don\'t know of "{words}" as such.', known=False)
    return _Answer(asked, things, world, past).reply()


@dataclass(frozen=True)
class _Answer:
    asked: Question
    things: Sequence[Entity]
    world: Lookup
    past: Past

    def reply(self) -> Reply:
        history = self._switched if self.asked.attribute else self._moved
        return {
            Topic.WHERE: self.where,
            Topic.HOLDER: self._holder,
            Topic.CONTENTS: self._contents,
            Topic.COUNT: self._count,
            Topic.PRESENCE: self._presence,
            Topic.STATE: self._state,
            Topic.WHICH: self._which,
            Topic.HISTORY: lambda: _each(self.things, history),
        }[self.asked.topic]()

    def where(self, things: Sequence[Entity] = ()) -> Reply:
        return _each(things or self.things, self._place)

    def _place(self, thing: Entity) -> _Sentence:
        subject, world = self.world.subject(thing), self.world
        if not thing.exists:
            return True, f"{subject} gone ({how_placed(thing, self.past)})"
        if thing.location in ("", UNKNOWN):
            return False, f"I don't know where {subject}"
        if is_missing(thing):
            return False, f"I don't know where {subject}: last seen {world.place(thing)}, but no longer there"
        doubt = "probably " if thing.confidence < _DOUBTFUL else ""
        return is_placed(thing), f"{subject} {doubt}{world.place(thing)} ({how_placed(thing, self.past)})"

    def _holder(self) -> Reply:
        held = [thing for thing in self.things if thing.exists and self.world.is_held(thing)]
        reply = self.where(held)
        return reply if held or not reply.known else reply.opened_with("Nobody that I know of.", known=True)

    def _contents(self) -> Reply:
        place, holders = self.asked.place, self.world.named(self.asked.place)[0]
        things = [thing for thing in self.things if thing.id != ROBOT]  # it stands at a place, not on it
        if inside := self.world.within(place, things, under=self.asked.under):
            return self.where(inside)
        if emptied := [entity for entity in holders if value_of(entity, "full") == "false"]:
            return replace(self, asked=Question(Topic.STATE, attribute="full"), things=emptied)._state()
        return Reply(False, f'I don\'t know of anything at "{place}".')

    def _there(self) -> list[Entity]:
        """The things at the place that was asked about, or anywhere."""
        if self.asked.place:
            return self.world.within(self.asked.place, self.things, under=self.asked.under)
        return [thing for thing in self.things if thing.exists and not is_missing(thing)]

    def _are_elsewhere(self) -> bool:
        return all(self.world.is_elsewhere(thing, self.asked.place) for thing in self.things)

    def _count(self) -> Reply:
        there = self._there()
        details, counts = self.where(there), [_number(thing, self.asked.thing) for thing in there]
        if there and all(counts):
            return details.opened_with(f"{sum(counts)} that I know of.", known=True)
        if there and all(map(is_portion, there)):
            return details
        place_known = not self.asked.place or self.world.named(self.asked.place)[0]
        if not there and place_known and self._are_elsewhere():
            return details.opened_with("None that I know of.", known=True)
        return details.opened_with("I don't know the amount.", known=False)

    def _presence(self) -> Reply:
        there = self._there()
        details = self.where(there)
        if there and (details.known or not self.asked.place):
            return details.opened_with("Yes.", known=True)
        if not there and self._are_elsewhere():
            phrase = read_phrase(self.asked.thing)
            definite = phrase.determiner == "the" or phrase.codes
            return details.opened_with("No." if definite else "Not that I know of.", known=True)
        return details.opened_with("I don't know.", known=False)

    def _state(self) -> Reply:
        key, wanted = self.asked.attribute, self.asked.value
        inside = self.world.within(self.asked.thing, self.world.scene) if key == "full" else []
        if inside and wanted == "false":
            return self.where(inside).opened_with("No.", known=True)
        reply = _each(self.things, self._value)
        verdicts = {_agrees(value_of(thing, key), wanted) for thing in self.things}
        if wanted and len(verdicts) == 1 and all(t.exists and value_of(t, key) for t in self.things):
            return reply.opened_with("Yes." if True in verdicts else "No.", known=True)
        return reply

    def _value(self, thing: Entity) -> _Sentence:
        key, wanted, subject = self.asked.attribute, self.asked.value, self.world.subject(thing)
        if not thing.exists:
            return False, self._place(thing)[1]
        if value := value_of(thing, key):
            return True, f"{subject} {state_in_words(key, value)} ({how_described(thing, key, self.past)})"
        if wanted:
            return False, f"I don't know whether {subject} {state_in_words(key, wanted)}"
        if lexicon().state(key):
            return False, f"I don't know whether {subject} {key}"
        return False, f"I don't know the {key} of {self.world.title(thing)}"

    def _which(self) -> Reply:
        key, wanted = self.asked.attribute, self.asked.value
        if things := [t for t in self.things if t.exists and _agrees(value_of(t, key), wanted)]:
            return _each(things, self._value)
        return Reply(False, f"I don't know of any that is {state_in_words(key, wanted)}.")

    def _moved(self, thing: Entity) -> _Sentence:
        title = self.world.title(thing)
        for change in changes(self.past, thing, place_of):
            was = change.before if change.before and is_placed(change.before) else None
            told = change.after.source in (Source.TEXT, Source.SKILL) and place_of(change.after) != UNKNOWN
            if was or told:
                now = self.world.place(change.after) if is_placed(change.after) else "somewhere unknown"
                start = f"moved: first {self.world.place(was)}, then" if was else "turned up"
                end = now if change.after.exists else "gone"
                return True, f"{title} {start} {end} ({cause(change.event)})"
        return False, f"I don't know when {title} moved: none of the events that I still have moved it"

    def _switched(self, thing: Entity) -> _Sentence:
        key, wanted = self.asked.attribute, self.asked.value
        became = f"{self.world.title(thing)} became {state_in_words(key, wanted)}"
        for change in changes(self.past, thing, lambda entity: value_of(entity, key)):
            if value_of(change.after, key) == wanted:
                return True, f"{became} ({cause(change.event)})"
        return False, f"I don't know when {became}"


def _number(thing: Entity, asked: str) -> int:
    """How many of what was asked for the entity stands for, or 0 if that is unknown."""
    package, wanted = read_phrase(thing.name).portion, read_phrase(asked)
    if package not in ("", wanted.portion, wanted.head):  # three boxes of syringes are not three syringes
        return 0
    stuff = is_a(thing.name, "liquid", "chemical", "grain", "spice") and thing.source == Source.TEXT
    return count_of(thing) or int(not (is_pile(thing) or is_portion(thing) or stuff))


def _agrees(value: str, wanted: str) -> bool:
    return wanted in map(lexicon().canonical, (value, *value.split()))


def _each(things: Sequence[Entity], tell: Callable[[Entity], _Sentence]) -> Reply:
    """A sentence for each thing, those that tell something first. The reply is known if any of them does."""
    told = sorted(map(tell, things[:_MAX_LISTED]), key=lambda sentence: not sentence[0])
    sentences = [f"{text[0].upper()}{text[1:]}." for _, text in told]
    more = [f"There are {len(things) - _MAX_LISTED} more."] if len(things) > _MAX_LISTED else []
    return Reply(told[0][0], " ".join(sentences + more), tuple(things))
