"""What reading a goal gives when it gives no `Goal`."""

from __future__ import annotations

from dataclasses import dataclass, field

from stepgraph.language.clauses import Link, NounPhrase
from stepgraph.language.replies import Named

Key = tuple[str, int]


def key_of(phrase: NounPhrase) -> Key:
    """What a phrase is known by, whatever is added to its description."""
    return phrase.text, phrase.start


@dataclass(frozen=True)
class Question:
    """A reply picks `count` (None: any number) of `choices` for the phrase `about`.

    With no choices it says where that phrase's things go, or what a correction's `replacement` replaces.
    """

    text: str
    about: NounPhrase | None = None
    choices: tuple[str, ...] = ()
    count: int | None = None
    otherwise: tuple[str, ...] = ()  # what a no picks
    replacement: Named | None = None
    polar: bool = False  # it is about no phrase, and takes a yes or a no

    @property
    def is_yes_or_no(self) -> bool:
        return bool(self.choices) and self.count in (None, len(self.choices))


@dataclass(frozen=True)
class Refusal:
    """The goal cannot be met in this world or with these skills, for the reason in `text`."""

    text: str


@dataclass(frozen=True)
class Hint:
    """The text asks for nothing outright, though it may call for something."""

    text: str = "it does not say what to do"


class Unclear(Exception):
    """Ends a reading early."""

    def __init__(self, outcome: Question | Refusal) -> None:
        self.outcome = outcome


def refusal(reason: str) -> Unclear:
    """What to raise for a goal that cannot be met."""
    return Unclear(Refusal(reason))


def question(text: str, about: NounPhrase | None = None) -> Unclear:
    """What to raise for a question with no choices. A reply may say where the things it is `about` go."""
    return Unclear(Question(text, about))


@dataclass
class Settled:
    """What replies have settled: which things phrases mean, where those go, and each yes or no."""

    things: dict[Key, tuple[str, ...]] = field(default_factory=dict)
    targets: dict[Key, Link] = field(default_factory=dict)
    agreed: dict[str, bool] = field(default_factory=dict)

    def says_yes(self, question: str) -> bool:
        """The reply to a question. Raises Unclear, to ask it, if there is none yet."""
        if question not in self.agreed:
            raise Unclear(Question(question, polar=True))
        return self.agreed[question]
