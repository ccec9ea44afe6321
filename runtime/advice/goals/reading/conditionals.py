"""The "if" and "unless" of a goal, judged once against the world as the task found it."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.attachment import is_person
from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance
from stepgraph.language.goals.quantifiers import is_general
from stepgraph.language.goals.requests import Request
from stepgraph.language.lexicon import lexicon
from stepgraph.language.naming import in_full
from stepgraph.language.resolver import Fit
from stepgraph.runtime.advice.goals.reading.draft import Draft
from stepgraph.runtime.advice.goals.reading.mentions import Mention, Use
from stepgraph.runtime.advice.goals.reading.outcomes import Unclear, refusal


def applying(request: Request, draft: Draft) -> Request | None:
    """The request as it applies: narrowed to the things that meet its conditions, or None if they fail.

    Raises Unclear for a condition that the world does not decide.
    """
    for condition in request.clause.conditions:
        if condition.connective == "until" or not _is_about_the_world(condition):
            raise _undecided(condition)
        wanted = (condition.connective == "unless") == (condition.stance == Stance.DENIED)
        subject, told, things = condition.objects[0], _description(condition), request.clause.objects
        if subject.is_pronoun and len(things) == 1 and not things[0].is_pronoun:
            if things[0].plural or things[0].determiner in ("each", "any"):
                limits = tuple(replace(link, negated=link.negated == wanted) for link in told)
                request = request.with_objects([replace(things[0], links=things[0].links + limits)])
                continue
            subject = things[0] if subject.head != "one" or not draft.steps else subject
        if _holds(condition, subject, told, draft) != wanted:
            if condition.connective == "when":
                raise refusal(f'I cannot wait until "{condition.text}"')
            return None
    return request


def _is_about_the_world(condition: Clause) -> bool:
    stated = (
        condition.action in ("be", "see", "find", "have") or condition.verb == "leave" or condition.states
    )
    things = [phrase for phrase in condition.objects if phrase.head not in ("me", "you") and not phrase.bound]
    return bool(stated) and len(things) == len(condition.objects) == 1 and not condition.quantities


def _undecided(condition: Clause) -> Unclear:
    return refusal(f'the world does not show whether "{condition.text}"')


def _description(condition: Clause) -> list[Link]:
    """What a condition says of its subject, as links that could follow a noun."""
    subject = condition.objects[0]
    states = [Link(Role.LIKENESS, "", (NounPhrase(word, head=word),)) for word in condition.states]
    places = [k for k in condition.links if k.role != Role.OBJECT and k.phrases[0].head != "there"]
    places = [replace(link, role=Role.PLACE) if link.role == Role.DESTINATION else link for link in places]
    return [*states, *places, *(subject.links if subject.is_pronoun else ())]


def _holds(condition: Clause, subject: NounPhrase, told: list[Link], draft: Draft) -> bool:
    world, referents = draft.world, draft.referents
    if subject.head == "one" and not subject.modifiers:  # "if there isn't one"
        subject = next(referents.mentions.completions(subject, Use.NAMED), subject)
    known = subject.head in ("it", "them") or subject.determiner in ("the", "my", "your")
    if told and (known or (is_person(subject) and not subject.determiner and world.ids(subject))):
        selections = referents.of(Link(Role.OBJECT, "", (subject,)), Use.NAMED)
        things = {thing for selection in selections for thing in selection.settle(world)}
        found = world.find(NounPhrase(head="thing", plural=True, links=tuple(told)), among=things)
        holds = len(found.entities) == len(things)
    else:
        described = replace(subject, links=(*subject.links, *told))
        described = (
            replace(described, head="thing") if subject.head in ("nothing", "something") else described
        )
        found = world.resolver.find(described, lambda e: world.is_thing(e.id) or not is_general(described))
        holds = found.fit > Fit.GUESS and len(found.entities) >= (subject.count or 1)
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
