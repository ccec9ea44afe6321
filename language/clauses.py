"""What a text says, as plain data. `reader.read` makes it; offsets count the characters of that text."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.task.vocabulary import Term


class Stance(Term):
    """Whether the action happens. A command is asserted, and a prohibition is denied."""

    ASSERTED = "asserted"
    DENIED = "denied"  # didn't, don't, never, forgot to, skipped
    ATTEMPTED = "attempted"  # tried to, couldn't, failed to, almost
    INTENDED = "intended"  # will, was about to, need to, want
    ASKED = "asked"


class Tense(Term):
    """A request, however polite, is a command."""

    COMMAND = "command"
    PAST = "past"
    PRESENT = "present"
    FUTURE = "future"


class Role(Term):
    """What a noun phrase is to its verb, or to the noun that it follows."""

    OBJECT = "object"  # also the subject of a passive, of "be" and of "the box fell"
    SOURCE = "source"
    DESTINATION = "destination"
    RECIPIENT = "recipient"
    INSTRUMENT = "instrument"
    PLACE = "place"  # where it is or happens, with no move
    LANDMARK = "landmark"  # next to, left of, under
    CONTENT = "content"  # the bowl with the apple
    WHOLE = "whole"  # the lid of the jar, Bob's mug
    DESCRIPTION = "description"  # the cup that is (not) red; the rack of its own colour
    OTHER = "other"


@dataclass(frozen=True)
class Amount:
    """A number with its unit, as Pint names it ("" for none, "times" for repeats). `upto` ends a range.

    `value` is None for a `{parameter}`. `preposition` is the one before it: for, at, to, by.
    """

    text: str
    value: float | None
    unit: str = ""
    upto: float | None = None
    preposition: str = ""


@dataclass(frozen=True)
class NounPhrase:
    """ "Two of the red test tubes in rack B": head `tube`, modifiers `red` and `test`, count 2, one link.

    Words are lower case, and nouns singular. A pronoun is its own head: it, them, me, you, one, there,
    something, everything. `text` runs from `start` to `end`, and leaves out what the links hold.
    """

    text: str = ""
    start: int = 0
    end: int = 0
    head: str = ""
    modifiers: tuple[str, ...] = ()
    determiner: str = ""  # the, a, all, each, both, any, some, no, another, my, your, its
    plural: bool = False
    count: int | None = None
    bound: str = ""  # of the count: at least, at most, more than, fewer than, exactly, about, more
    ordinal: int | None = None  # "last" is -1
    codes: tuple[str, ...] = ()  # "b7" of well B7, "3" of tube 3, "m3", "{well}"
    portion: str = ""  # "slice" of a slice of bread; bottle, pair, rest, some
    quantity: Amount | None = None  # 5 mL of buffer; the 10 mm wrench
    links: tuple[Link, ...] = ()
    excepted: tuple[NounPhrase, ...] = ()
    purpose: str = ""  # "eat" of something to eat

    @property
    def words(self) -> tuple[str, ...]:
        """The modifiers and the head."""
        return (*self.modifiers, self.head) if self.head else self.modifiers

    @property
    def name(self) -> str:
        """Its words, as the lexicon would list them."""
        return " ".join(self.words)

    def is_a(self, *kinds: str) -> bool:
        """Whether the lexicon has its name under any of those kinds."""
        return lexicon().is_a(self.name, *kinds)

    def linked(self, role: Role) -> list[NounPhrase]:
        """The phrases that describe it in that role: the jar, for the `WHOLE` of "the lid of the jar"."""
        return [phrase for link in self.links if link.role == role for phrase in link.phrases]

    @property
    def is_pronoun(self) -> bool:
        """Whether it stands for something said before, and names nothing itself."""
        return self.head in ("it", "them", "there") or (self.head == "one" and not self.codes)

    @property
    def points_back(self) -> bool:
        """Whether it is "it" or "them"."""
        return self.head in ("it", "them")

    @property
    def unlinked(self) -> NounPhrase:
        """The phrase without what follows its noun."""
        return replace(self, links=())

    def plus(self, *links: Link) -> NounPhrase:
        """The phrase, described by those links too."""
        return replace(self, links=(*self.links, *links))

    def minus(self, *links: Link) -> NounPhrase:
        """The phrase without those of its links."""
        return replace(self, links=tuple(link for link in self.links if link not in links))

    def walk(self) -> Iterator[NounPhrase]:
        """This phrase, then every phrase within it."""
        yield self
        for inner in (*(phrase for link in self.links for phrase in link.phrases), *self.excepted):
            yield from inner.walk()


@dataclass(frozen=True)
class Link:
    """Noun phrases in one role. `either` is true if "or" joins them.

    `preposition` is evened out: in, into, on, onto, to, at, from, with, for, by, near, under, left of...
    """

    role: Role
    preposition: str = ""
    phrases: tuple[NounPhrase, ...] = ()
    negated: bool = False
    either: bool = False


@dataclass(frozen=True)
class Clause:
    """One action or state. What a clause leaves out ("...and the cup in the sink") is filled in.

    `verb` is a lemma: `be` for a state, and "" where there is none. `action` is its name in the lexicon,
    with the particle taken into account, or else the verb itself.
    """

    text: str = ""
    start: int = 0
    end: int = 0
    verb: str = ""
    particle: str = ""
    action: str = ""
    agent: NounPhrase | None = None  # None in a command, and where nobody is named
    links: tuple[Link, ...] = ()
    states: tuple[str, ...] = ()  # the lid is "open"; leave it "on"
    manner: tuple[str, ...] = ()  # again, back, slowly, left, together
    quantities: tuple[Amount, ...] = ()  # those that belong to no noun phrase
    tense: Tense = Tense.COMMAND
    stance: Stance = Stance.ASSERTED
    # and, then, but, or, otherwise, before, after, while, because, so, to, by, without, that
    connective: str = ""
    conditions: tuple[Clause, ...] = ()  # their connective is if, unless, until or when
    ensured: bool = False  # "make sure that...", "...should be": a state that is asked for
    sentence: int = 0
    unread: tuple[str, ...] = ()  # words that found no place
    alternatives: tuple[tuple[Link, ...], ...] = ()  # other ways to attach the links, the likelier first

    def phrases(self, *roles: Role) -> tuple[NounPhrase, ...]:
        """The noun phrases in those roles, or in any role if none is given, but not those within them."""
        links = (link for link in self.links if not link.negated and (not roles or link.role in roles))
        return tuple(phrase for link in links for phrase in link.phrases)

    @property
    def objects(self) -> tuple[NounPhrase, ...]:
        return self.phrases(Role.OBJECT)

    def link(self, *roles: Role) -> Link | None:
        """The first link in any of those roles that is not negated."""
        return next((link for link in self.links if link.role in roles and not link.negated), None)

    @property
    def all_links(self) -> list[Link]:
        """Its own links, then those of every phrase within them."""
        return [*self.links, *(link for phrase in self.walk() for link in phrase.links)]

    @property
    def motion(self) -> Motion:
        return lexicon().action(self.action).motion

    @property
    def happens(self) -> bool:
        """Whether it is commanded or reported outright, and not only wished for."""
        return self.stance == Stance.ASSERTED and not self.ensured

    def walk(self) -> Iterator[NounPhrase]:
        """Every noun phrase of the links, however deep."""
        return (inner for link in self.links for phrase in link.phrases for inner in phrase.walk())
