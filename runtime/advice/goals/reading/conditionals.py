"""The "if" and "unless" of a goal, judged once against the world as the task found it."""

from __future__ import annotations

from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Stance
from stepgraph.language.lexicon import lexicon
from stepgraph.language.requests import Request, with_links
from stepgraph.language.resolver import Fit
from stepgraph.runtime.advice.goals.reading.outcomes import Unclear, refusal
from stepgraph.runtime.advice.goals.reading.referents import Mention, Referents, Use
from stepgraph.runtime.advice.goals.reading.world import World


def applying(request: Request, world: World, referents: Referents) -> Request | None:
    """The request as it applies: narrowed to the things that meet its conditions, or None if they fail.

    Raises Unclear for a condition that the world does not decide.
    """
    clause = request.clause
    for condition in clause.conditions:
        if condition.connective == "until" or not _is_about_the_world(condition):
            raise _undecided(condition)
        wanted = (condition.connective == "unless") == (condition.stance == Stance.DENIED)
        subject, told = condition.objects[0], _description(condition)
        if (
            subject.is_pronoun
            and len(clause.objects) == 1
            and (subject.plural or clause.objects[0].plural)
            and not clause.objects[0].is_pronoun
        ):
            limits = tuple(replace(link, negated=link.negated == wanted) for link in told)
            narrowed = (replace(clause.objects[0], links=(*clause.objects[0].links, *limits)),)
            clause = with_links(
                clause,
                (
                    replace(link, phrases=narrowed) if link.role == Role.OBJECT else link
                    for link in clause.links
                ),
            )
            continue
        if subject.is_pronoun and clause.objects and not clause.objects[0].is_pronoun:
            subject = clause.objects[0]
        holds = _holds(condition, subject, told, world, referents)
        if holds != wanted:
            if condition.connective == "when":
                raise refusal(f'I cannot wait until "{condition.text}"')
            return None
    return replace(request, clause=clause)


def _is_about_the_world(condition: Clause) -> bool:
    stated = (
        condition.verb in ("be", "leave")
        or bool(condition.states)
        or condition.action in ("see", "find", "have")
    )
    return (
        stated
        and len(condition.objects) == 1
        and condition.objects[0].head not in ("me", "you")
        and not condition.unread
        and not condition.quantities
    )


def _undecided(condition: Clause) -> Unclear:
    return refusal(f'the world does not show whether "{condition.text}"')


def _description(condition: Clause) -> list[Link]:
    """What a condition says of its subject, as links that could follow a noun."""
    states = [Link(Role.LIKENESS, "", (NounPhrase(word, head=word),)) for word in condition.states]
    places = [
        replace(link, role=Role.PLACE) if link.role == Role.DESTINATION else link
        for link in condition.links
        if link.role != Role.OBJECT
    ]
    inner = [link for link in condition.objects[0].links if condition.objects[0].is_pronoun]
    return [*states, *places, *inner]


def _holds(
    condition: Clause, subject: NounPhrase, told: list[Link], world: World, referents: Referents
) -> bool:
    known = subject.is_pronoun or subject.determiner in ("the", "my", "your")
    described = replace(subject, links=(*subject.links, *told))
    if known and told:
        selections = referents.of(Link(Role.OBJECT, "", (subject,)), Use.NAMED)
        things = {thing for selection in selections for thing in selection.settle(world)}
        found = world.resolver.find(
            NounPhrase(head="thing", plural=True, links=tuple(told)), lambda entity: entity.id in things
        )
        holds = len(found.entities) == len(things)
    else:
        found = world.resolver.find(described, lambda entity: not lexicon().is_a(entity.name, "room"))
        holds = found.fit > Fit.GUESS and len(found.entities) >= (subject.count or 1)
        if subject.bound:
            raise _undecided(condition)
        if subject.determiner == "no" or subject.head == "nothing":
            described = replace(described, determiner="a")
        if holds:
            many = replace(
                described, determiner="all" if subject.plural or subject.head == "something" else "any"
            )
            selections = referents.of(Link(Role.OBJECT, "", (many,)), Use.NAMED)
        else:
            referents.mentions.append(Mention((replace(described, links=()),), Use.NAMED))
    if found.unverified:
        raise _undecided(condition)
    return holds
