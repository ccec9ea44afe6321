"""The "if" and "unless" of a goal, judged once against the world as the task found it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance
from stepgraph.language.goals.manners import unmet_manner
from stepgraph.language.goals.quantifiers import is_general
from stepgraph.language.goals.reading.draft import Draft
from stepgraph.language.goals.reading.mentions import Mention, Use
from stepgraph.language.goals.reading.outcomes import Unclear, refusal
from stepgraph.language.goals.requests import Request
from stepgraph.language.lexicon import lexicon
from stepgraph.language.naming import in_full
from stepgraph.language.resolver import Fit


def applying(request: Request, draft: Draft) -> Request | None:
    """The request as it applies: narrowed to the things that meet its conditions, or None if they fail.

    Raises Unclear for a condition that the world does not decide.
    """
    for group in _groups(request.clause.conditions):
        opening, joins = group[0].connective, {condition.connective for condition in group[1:]}
        for condition in group:
            if opening == "until" or len(joins) > 1 or not _is_about_the_world(condition):
                raise _undecided(condition)
        if any(_is_about_each(condition, request) for condition in group):
            request = _narrowed(request, group)
            continue
        truths = [_is_true(condition, request, draft) for condition in group]
        if (any(truths) if "or" in joins else all(truths)) == (opening == "unless"):
            if opening == "when":
                raise refusal(f'I cannot wait until "{group[0].text}"')
            return None
    return request


def _groups(conditions: Sequence[Clause]) -> list[list[Clause]]:
    """Each "if" or "unless", with the conditions that "and" or "or" join to it."""
    groups: list[list[Clause]] = []
    for condition in conditions:
        if groups and condition.connective in ("and", "or"):
            groups[-1].append(condition)
        else:
            groups.append([condition])
    return groups


def _is_about_each(condition: Clause, request: Request) -> bool:
    """Whether it picks among the request's things, as in "wash the cups if they are dirty"."""
    things = request.clause.objects
    if not condition.objects[0].is_pronoun or len(things) != 1 or things[0].is_pronoun:
        return False
    return things[0].plural or things[0].determiner in ("each", "any")


def _narrowed(request: Request, group: Sequence[Clause]) -> Request:
    unless, thing = group[0].connective == "unless", request.clause.objects[0]
    for condition in group:
        if not _is_about_each(condition, request) or condition.connective == ("and" if unless else "or"):
            raise _undecided(condition)
        wanted = unless == (condition.stance == Stance.DENIED)
        limits = tuple(replace(link, negated=link.negated == wanted) for link in _description(condition))
        thing = thing.plus(*limits)
    return request.with_objects([thing])


def _is_true(condition: Clause, request: Request, draft: Draft) -> bool:
    subject, things = condition.objects[0], request.clause.objects
    if subject.is_pronoun and len(things) == 1 and not things[0].is_pronoun:
        subject = things[0] if subject.head != "one" or not draft.steps else subject
    elif subject.head in ("nobody", "someone"):
        subject = replace(subject, head="person", determiner="a")
    elif subject.head == "him" and len(people := [*filter(is_person, request.clause.phrases())]) == 1:
        subject = people[0]
    told = _description(condition)
    if any(
        phrase.head == "there" for phrase in condition.phrases()
    ):  # "open it and get the milk if it is there"
        last = draft.referents.mentions.selections(Use.PLACE, Use.WORKED)[:1]
        told += [Link(Role.PLACE, "in", (place.phrase,)) for place in last]
    return _holds(condition, subject, told, draft) != (condition.stance == Stance.DENIED)


def _is_about_the_world(condition: Clause) -> bool:
    left = condition.verb == "leave" and len(condition.links) > 1  # somewhere, and not "when Anna leaves"
    stated = condition.action in ("be", "see", "find", "have") or left or condition.states
    things = [phrase for phrase in condition.objects if phrase.head not in ("me", "you") and not phrase.bound]
    if (
        condition.unread
        or unmet_manner(condition)
        or condition.stance not in (Stance.ASSERTED, Stance.DENIED, Stance.ASKED)
    ):
        return False
    bare = condition.verb == "be" and len(condition.links) == 1 and not condition.states
    if condition.phrases(Role.LANDMARK) or (bare and (condition.particle or condition.manner)):
        return False  # "if Anna is out" is not "if there is Anna"
    if condition.agent and condition.agent.head not in ("me", "you") and condition.action != "have":
        return False  # what someone else sees or finds
    return bool(stated) and len(things) == len(condition.objects) == 1 and not condition.quantities


def _undecided(condition: Clause) -> Unclear:
    return refusal(f'the world does not show whether "{condition.text}"')


def _description(condition: Clause) -> list[Link]:
    """What a condition says of its subject, as links that could follow a noun."""
    subject = condition.objects[0]
    states = [Link(Role.DESCRIPTION, "", (NounPhrase(word, head=word),)) for word in condition.states]
    places = [k for k in condition.links if k.role != Role.OBJECT and k.phrases[0].head != "there"]
    places = [replace(link, role=Role.PLACE) if link.role == Role.DESTINATION else link for link in places]
    owner = condition.agent if condition.action == "have" else None
    if owner and (
        owner.head not in ("me", "you") or subject.determiner in ("the", "my")
    ):  # "Tom has the key"
        places = [Link(Role.PLACE, "with", (owner,))]
    return [*states, *places, *(subject.links if subject.is_pronoun else ())]


def _holds(condition: Clause, subject: NounPhrase, told: list[Link], draft: Draft) -> bool:
    world, referents = draft.world, draft.referents
    if subject.head == "one" and not subject.modifiers:  # "if there isn't one"
        subject = next(referents.mentions.completions(subject, Use.NAMED), subject)
    known = subject.points_back or subject.determiner in ("the", "my", "your")
    universal = subject.determiner in ("all", "both", "each") or subject.head == "everything"
    known |= universal
    if told and (known or (is_person(subject) and not subject.determiner and world.ids(subject))):
        selections = referents.of(Link(Role.OBJECT, "", (subject,)), Use.NAMED)
        things = {thing for selection in selections for thing in selection.settle(world)}
        found = world.find(NounPhrase(head="thing", plural=True, links=tuple(told)), among=things)
        holds = len(found.entities) == len(things)
        if found.entities and not holds and (not universal or condition.stance == Stance.DENIED):
            raise refusal(f'"{condition.text}" is true of some and not of others')
    else:
        described = subject.plus(*told)
        described = (
            replace(described, head="thing") if subject.head in ("nothing", "something") else described
        )
        found = world.resolver.find(described, lambda e: world.is_thing(e.id) or not is_general(described))
        holds = found.fit > Fit.GUESS and len(found.entities) >= (subject.count or 1)
        if holds and subject.count and len(found.entities) > subject.count:
            raise refusal(f'there are more than "{subject.text}", so I cannot tell if "{condition.text}"')
        draft.wanting = draft.wanting if holds else in_full(described)
        if not (
            holds or lexicon().is_thing(subject.head) or is_general(subject) or subject.head in world.words
        ):
            raise _undecided(condition)
        every = subject.plural or subject.head == "something"
        mention = replace(described, determiner="all" if every else "any")
        referents.mentions.append(Mention((mention,), Use.NAMED))
    if found.unverified:
        raise _undecided(condition)
    return holds
