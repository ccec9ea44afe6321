"""Giving a clause's pieces their roles: which says where a thing goes, and which only describe a noun."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from stepgraph.language.clauses import Link, NounPhrase, Role
from stepgraph.language.complements import EXCEPT, Piece
from stepgraph.language.grammar import AT, GENERAL_NOUNS, PERSONAL, TOWARDS, listed
from stepgraph.language.lexicon import Action, Motion, lexicon
from stepgraph.language.relatives import role_of

_TOWARDS = TOWARDS | {"towards"}
_SIDE_WORDS = listed("side, hand, most, very, end")
_MOVING = (Motion.PUT, Motion.MOVE, Motion.POUR, Motion.FALL, Motion.GO, Motion.GIVE, Motion.DISCARD)
_HANDLING = (Motion.TAKE, Motion.GIVE, Motion.MOVE, Motion.DISCARD, Motion.PUT)
_PLACING = listed(", be, want, keep, belong, have, stay")  # "" is a clause with no verb
_OWN_ARTICLE = re.compile(r"(?:the|an?|my|all)(?!\S)", re.IGNORECASE)


def is_person(phrase: NounPhrase) -> bool:
    """Whether a phrase is a personal pronoun, a kind of person, or what looks like someone's name."""
    named = phrase.text.istitle() and not (phrase.determiner or phrase.codes or phrase.plural)
    unlisted = not (lexicon().is_thing(phrase.name) or phrase.is_pronoun)
    return phrase.head in PERSONAL or phrase.is_a("person") or (named and unlisted)


def attachments(pieces: Sequence[Piece], action: Action) -> list[tuple[Link, ...]]:
    """Each way to read the pieces, the likeliest first. They differ in which piece is the destination."""
    bare = [piece for piece in pieces if not piece.preposition]
    rest = _without_back_references([piece for piece in pieces if piece.preposition])
    links = []
    if len(bare) > 1 and action.motion == Motion.PUT and not is_person(bare[0].noun):
        rest.append(bare.pop()._replace(preposition="on"))  # a preposition was left out
    elif len(bare) > 1:
        links.append(Link(Role.RECIPIENT, "", bare.pop(0).phrases))
    governed = ("of", "at", "for") if action.name in ("check", "find") else ("of",)  # "look for the keys"
    if not bare and rest and rest[0].preposition in governed:
        bare = [rest.pop(0)._replace(preposition="")]
    companions = [phrase for piece in rest if piece.preposition == "along with" for phrase in piece.phrases]
    rest = [piece for piece in rest if piece.preposition != "along with"]
    readings = []
    for goal in _destinations(rest, action, bool(links)):
        read = (*links, *_links(bare[:1], rest, goal, action))
        readings.append((*read, Link(Role.OBJECT, "", tuple(companions))) if companions else read)
    return list(dict.fromkeys(readings))


def _without_back_references(pieces: Sequence[Piece]) -> list[Piece]:
    """ "With a spoon in it" is what a thing holds, and "it" says nothing more."""
    kept: list[Piece] = []
    for piece in pieces:
        refers_back = piece.preposition in AT and piece.noun.head in ("it", "them")
        if refers_back and kept and kept[-1].preposition in ("with", "without"):
            kept[-1] = kept[-1]._replace(preposition="holding", negated=kept[-1].preposition == "without")
        else:
            kept.append(piece)
    return kept


def _destinations(pieces: Sequence[Piece], action: Action, has_recipient: bool) -> list[int | None]:
    """The pieces that may say where the object ends up, the likeliest first. None: no piece does."""
    usable = [(n, piece) for n, piece in enumerate(pieces) if not piece.negated]
    if towards := [n for n, piece in usable if piece.preposition in _TOWARDS]:
        return [towards[0]]
    if has_recipient or (action.motion not in _MOVING and action.name not in _PLACING):
        return [None]
    places = [n for n, p in usable if p.preposition in AT or role_of(p.preposition) == Role.LANDMARK]
    if action.name == "be":
        return [*places[:1], None][:1]

    def describes(n: int) -> bool:
        """In "the cup on the table in the sink", the table is only where the cup is."""
        if n == places[-1]:
            return False
        piece, after = pieces[n], pieces[places[places.index(n) + 1]]
        inner = after.preposition in AT and not after.noun.is_a("room") and not _side(after)
        follows_source = n > 0 and pieces[n - 1].preposition in ("from", EXCEPT, "with")
        return (
            bool(_side(piece))
            or (inner and (follows_source or piece.noun.is_a("table", "counter", "desk", "floor", "room")))
            or (follows_source and piece.noun.is_a("room"))
        )

    ranked: list[int | None] = [*sorted(places, key=describes)]
    if action.name == "bring" or action.motion in (Motion.GIVE, Motion.DISCARD):
        ends = [
            pieces[n].noun.is_a("bin", "trash") or pieces[n].noun.head in ("here", "there") for n in places
        ]
        return [*compress(places, ends), None, *ranked]
    return [*ranked, None]


def _links(objects: Sequence[Piece], pieces: Sequence[Piece], goal: int | None, action: Action) -> list[Link]:
    first_role = Role.DESTINATION if action.motion == Motion.GO else Role.OBJECT
    groups: list[tuple[Role | None, list[Piece]]] = [(first_role, [piece]) for piece in objects]
    for n, piece in enumerate(pieces):
        before_goal = goal is not None and n < goal
        role = _goal_role(piece, action) if n == goal else _own_role(piece, action, before_goal, groups)
        if role or piece.preposition == EXCEPT:
            groups.append((role, [piece]))
        elif not groups:
            groups.append((role_of(piece.preposition), [piece]))
        else:
            groups[-1][1].append(piece)
    links = [_link(role, group) for role, group in groups if role]
    for exception in (nested(group) for role, group in groups if role is None):
        links = _with_exception(links, exception)
    return links


def _goal_role(piece: Piece, action: Action) -> Role:
    if role_of(piece.preposition) == Role.LANDMARK and (action.name, piece.preposition) != ("stack", "above"):
        return Role.LANDMARK
    if action.name == "be":
        return Role.PLACE
    given = action.motion == Motion.GIVE or (action.motion != Motion.GO and is_person(piece.noun))
    return Role.RECIPIENT if given and piece.preposition == "to" else Role.DESTINATION


def _own_role(
    piece: Piece, action: Action, before_goal: bool, groups: Sequence[tuple[Role | None, list[Piece]]]
) -> Role | None:
    """The role of a piece that belongs to the verb, or None for one that describes the noun before it."""
    preposition, after = piece.preposition, groups[-1][0] if groups else None
    if groups and _side(piece):
        return None
    if preposition == "from" or (preposition == "far from" and action.motion == Motion.TAKE):
        return Role.SOURCE
    if preposition in _TOWARDS or (piece.negated and preposition in AT):
        refines = after == Role.DESTINATION and not piece.negated and groups[-1][1][0].noun.is_a("room")
        return None if refines else Role.DESTINATION
    if preposition == "with":
        means = piece.noun.is_a("robot part") or piece.noun.head == "care"
        handles = action.motion in _HANDLING or action.name == "want"
        describes = before_goal or handles or after in (Role.DESTINATION, Role.SOURCE, None)
        return None if groups and describes and not means else Role.INSTRUMENT
    if preposition == "for":
        return Role.RECIPIENT if is_person(piece.noun) else Role.OTHER
    return Role.OTHER if preposition in ("through", "according to", "about") else None


def _link(role: Role, group: Sequence[Piece]) -> Link:
    first, *rest = group
    within = (
        rest and rest[0].preposition in AT | _TOWARDS and not (rest[0].noun.is_a("room") or _side(rest[0]))
    )
    if within and role != Role.OBJECT and first.noun.is_a("room"):
        group = [*rest, first._replace(preposition="in")]  # "to the kitchen on the table"
    return Link(role, group[0].preposition, nested(group), first.negated, group[0].either)


def _side(piece: Piece) -> tuple[str, ...]:
    """The words of "on the far left", or nothing for any other piece."""
    phrase = piece.noun
    words = tuple(word for word in phrase.words if word not in _SIDE_WORDS)
    placed = piece.preposition in AT | {"from"} and not phrase.links and len(piece.phrases) == 1
    return words if placed and all(lexicon().quality(word) == "position" for word in words) else ()


def nested(pieces: Sequence[Piece]) -> tuple[NounPhrase, ...]:
    """The phrases of the first piece, with each later piece describing the one before it."""
    phrases, rest = list(pieces[0].phrases), list(pieces[1:])
    # In "the cup and plate on the tray", the place is said of both.
    own = (n for n, p in enumerate(phrases) if p.count is not None or _OWN_ARTICLE.match(p.text))
    shared = max(own, default=0)
    while rest:
        piece = rest.pop(0)
        if side := _side(piece):
            phrases[-1] = replace(phrases[-1], modifiers=(*side, *phrases[-1].modifiers))
            continue
        inner = [piece]
        while rest and not (inner[-1].noun.is_a("room") and not rest[0].noun.is_a("room")):
            inner.append(rest.pop(0))
        preposition = "with" if piece.preposition == "holding" else piece.preposition
        negated = piece.negated or preposition == "without"
        link = Link(role_of(preposition), preposition, nested(inner), negated, piece.either)
        phrases[shared:] = [replace(phrase, links=(*phrase.links, link)) for phrase in phrases[shared:]]
    return tuple(phrases)


def _with_exception(links: Sequence[Link], exception: tuple[NounPhrase, ...]) -> list[Link]:
    """The links, with the exception on the phrases that it most likely limits."""

    def breadth(link: Link) -> tuple[bool, ...]:
        return max(
            (
                phrase.head == exception[0].head != "one",
                phrase.determiner in ("all", "each", "any") or phrase.head in GENERAL_NOUNS - {"one"},
                phrase.plural or phrase.determiner == "a",
                link.role == Role.OBJECT,
            )
            for phrase in link.phrases
        )

    if not links:
        return [Link(Role.OBJECT, EXCEPT, exception, negated=True)]
    limited = max(links, key=breadth)
    phrases = tuple(replace(phrase, excepted=(*phrase.excepted, *exception)) for phrase in limited.phrases)
    return [replace(link, phrases=phrases) if link is limited else link for link in links]
