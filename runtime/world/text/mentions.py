"""The things and people that clauses name, each in its role."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration import (
    Reference,
    is_abstract,
    is_robot,
    is_robot_part,
    is_somebody,
    reference,
)

PLACES = (Role.RECIPIENT, Role.DESTINATION, Role.PLACE)
LETTING_GO = (Motion.PUT, Motion.MOVE, Motion.GIVE, Motion.POUR, Motion.FALL, Motion.DISCARD)
_DESCRIBING = (Role.WHOLE, Role.LIKENESS)  # they are part of a name


@dataclass(frozen=True, eq=False)
class Mention:
    """`role` is None for the one who acts. A mention that is `within` another describes that one."""

    phrase: NounPhrase
    said: Reference
    role: Role | None
    clause: Clause
    within: Mention | None = None

    @property
    def is_object(self) -> bool:
        return self.role == Role.OBJECT and self.within is None

    @property
    def is_person(self) -> bool:
        return is_somebody(self.phrase, self.role)

    @property
    def is_robot(self) -> bool:
        """Whether it is the robot or one of its parts, which are no entities."""
        return (
            is_robot(self.phrase)
            if self.role is None
            else self.phrase.head == "you" or is_robot_part(self.phrase)
        )

    @property
    def is_abstract(self) -> bool:
        """A side, a moment or a direction."""
        return not self.phrase.codes and is_abstract(self.phrase)

    @property
    def is_thing(self) -> bool:
        return not (self.is_person or self.is_robot or self.is_abstract or self.phrase.head == "me")


def motion_of(clause: Clause) -> Motion:
    """How the clause's action moves its object."""
    return lexicon().action(clause.action).motion


def mentions_in(clause: Clause) -> list[Mention]:
    """Whoever acts, then each noun phrase followed by those within it."""
    agent = [Mention(clause.agent, reference(clause.agent), None, clause)] if clause.agent else []
    return [*agent, *_linked(clause.links, clause, None)]


def _linked(links: tuple[Link, ...], clause: Clause, within: Mention | None) -> Iterator[Mention]:
    for link in (link for link in links if not link.negated and link.role not in _DESCRIBING):
        for phrase in link.phrases:
            mention = Mention(phrase, reference(phrase), link.role, clause, within)
            # "The left side of the table" stands for the table.
            while mention.is_abstract and (whole := _whole(mention.phrase)):
                mention = Mention(whole, reference(whole), link.role, clause, within)
            yield mention
            yield from _linked(mention.phrase.links, clause, mention)


def _whole(phrase: NounPhrase) -> NounPhrase | None:
    return next((whole for link in phrase.links if link.role == Role.WHOLE for whole in link.phrases), None)
