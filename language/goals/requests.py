"""What a clause of a goal asks for, as plain data."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role
from stepgraph.language.grammar import CONDITIONAL, EXCEPTIONS, PREPOSITIONS, listed
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import State
from stepgraph.task.vocabulary import Term


class Intent(Term):
    PLACE = "place"
    TAKE = "take"
    FETCH = "fetch"  # to the speaker, unless someone else is named
    DISCARD = "discard"
    STORE = "store"
    CLEAR = "clear"  # of a place: what is in or on it has to go
    FILL = "fill"
    SWAP = "swap"
    SET = "set"
    GO = "go"
    FIND = "find"
    LEAVE = "leave"  # as it is, if the world already shows what is said
    FORBID = "forbid"
    OTHER = "other"  # only a skill with such a phrase can do it
    FRAGMENT = "fragment"  # no whole clause: talk, unless it names something
    HEADING = "heading"  # announces what the next requests spell out
    REMARK = "remark"
    LIKING = "liking"
    AVERSION = "aversion"  # also a thing that the speaker is using


REMARKS = (Intent.FRAGMENT, Intent.HEADING, Intent.REMARK, Intent.LIKING, Intent.AVERSION)
MOVES = (Intent.PLACE, Intent.TAKE, Intent.FETCH, Intent.DISCARD, Intent.STORE, Intent.CLEAR, Intent.SWAP)
RULING_OUT = (Intent.FORBID, Intent.LEAVE)
TARGETS = (Role.DESTINATION, Role.RECIPIENT)
_ANY_DOING = frozenset({"touch", "use", "skip", "be", "", "avoid", "bother", "worry", "include"})
_LIMITING = {*PREPOSITIONS, *EXCEPTIONS} - listed("for, about, of, as, like")
_LIMITING |= listed("never, no, than, is, whichever, whatever, whoever")
IT, THERE, ME = (NounPhrase(word, head=word) for word in ("it", "there", "me"))


@dataclass(frozen=True)
class Request:
    """`states` are those asked for or forbidden. An `implied` one gives way to what is said outright.

    `lead` is the last of the text before it, with the punctuation and fillers that the clause leaves out.
    """

    intent: Intent
    clause: Clause
    states: tuple[State, ...] = ()
    implied: bool = False
    lead: str = ""

    @property
    def is_command(self) -> bool:
        return self.intent not in REMARKS

    @property
    def is_deed(self) -> bool:
        """Whether it asks for something to be done, and not left undone."""
        return self.is_command and self.intent not in RULING_OUT

    @property
    def fetches(self) -> bool:
        """Whether it is a "get", which means "bring me" unless it is "get it out"."""
        said = self.clause.text.casefold().split()
        return self.clause.verb in ("get", "retrieve") and not {"out", "off", "down", "up"} & {*said}

    @property
    def forbids_touching(self) -> bool:
        """Whether, denied, it rules out all that could be done to its objects."""
        return self.clause.action in _ANY_DOING or self.clause.verb in _ANY_DOING

    @property
    def says_inside(self) -> bool:
        """Whether its "with" is plainly of what a thing holds: "a mug with a pen in it"."""
        return bool(re.search(r"(?i)\b(?:(?:in|on) it|inside|contain(?:s|ing)|holding)\b", self.clause.text))

    @property
    def may_matter(self) -> bool:
        """Whether it is a scrap that could change what the rest asks for."""
        return not _LIMITING.isdisjoint(self.clause.unread) or self.clause.connective in CONDITIONAL

    @property
    def targets(self) -> list[Link]:
        """The links that say where, or to whom, things go."""
        return self.links(*TARGETS)

    def links(self, *roles: Role) -> list[Link]:
        """The clause's links in those roles, but not the negated ones."""
        return [link for link in self.clause.links if link.role in roles and not link.negated]

    def with_links(self, links: Iterable[Link]) -> Request:
        """The request with just those links, and no other way to read them."""
        return replace(self, clause=replace(self.clause, links=tuple(links), alternatives=()))

    def with_objects(self, phrases: Iterable[NounPhrase]) -> Request:
        """The same request, made of other things."""
        others = (link for link in self.clause.links if link.role != Role.OBJECT)
        return self.with_links((Link(Role.OBJECT, "", tuple(phrases)), *others))


def is_gapped(clause: Clause) -> bool:
    """Whether it has no verb of its own, and takes that of the clause before it."""
    return bool(clause.verb) and clause.verb not in lemmas(clause.text) and not clause.ensured


def opposite(state: State) -> State:
    """Shut for open, and on for off."""
    return state[0], "false" if state[1] == "true" else "true"
