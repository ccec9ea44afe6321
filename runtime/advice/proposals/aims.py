"""A goal that is itself made of calls, such as "put the red block in the bowl", held against the world.

The planner reads only text, so it cannot know that someone has taken the block out again.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from stepgraph.runtime.advice.preconditions import Preconditions
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.context import Call, Context
from stepgraph.runtime.advice.proposals.filling import Reading
from stepgraph.runtime.advice.proposals.mentions import Referent
from stepgraph.runtime.advice.proposals.sentences import Sentence, read_sentence
from stepgraph.task.messages import Argument
from stepgraph.task.skills import Fact, SkillSet, bind

_MAX_DETOURS = 3


@dataclass(frozen=True)
class Progress:
    """`call` is the next call towards a goal not yet reached, if one is known."""

    reached: bool
    call: Call | None = None


def without_conjunctions(goal: Sentence) -> Sentence:
    """Reads "put the cup and the fork in the sink" as one clause for the cup and one for the fork."""
    labelled = {i - 1 for i, word in enumerate(goal.words) if word.is_code and not goal.is_content(i + 1)}
    if len(goal.verbs - labelled) != 1:  # the "tube" of "and tube 2" is no verb
        return goal
    verb = min(goal.verbs - labelled)
    start = verb + 1 + (goal.stem(verb + 1) in english.VERB_PARTICLES)
    end = next((i for i in range(start, len(goal.stems)) if goal.stems[i] in english.PREPOSITIONS), start)
    things = re.split(r",? and |, ", goal.span(start, end)) if end > start else []
    if len(things) < 2:
        return goal
    action, rest = goal.span(verb, start), goal.span(end, len(goal.stems)).rstrip(".")
    return read_sentence(", ".join(f"{action} {thing} {rest}" for thing in things))


def read_aims(goal: Sentence, readings: Sequence[Reading], context: Context) -> list[Call]:
    """The goal's calls in order, or none unless they account for all its words and name sure things."""
    best = {reading.verb: reading for reading in sorted(readings, key=lambda reading: reading.score)}
    told = {index for reading in best.values() for span in reading.spans for index in span}
    for index, stem in enumerate(goal.stems):
        aside = goal.roles[index] in english.SOURCES or stem in english.PARTS or stem in english.OPENERS
        keyword = any(stem in reading.keywords for reading in best.values())
        if goal.is_content(index) and not (index in told or index in best or aside or keyword):
            return []
    aims = [_spelled_out(goal, best[verb], context) for verb in sorted(best)]
    return [call for calls in aims for call in calls] if all(aims) else []


def _spelled_out(goal: Sentence, reading: Reading, context: Context) -> list[Call]:
    """One call, or one for each thing that a plural stands for: "put the tubes in the rack"."""
    calls = [reading.call]
    for position, argument in enumerate(reading.call.arguments):
        parameter, mention = reading.call.skill.parameters[argument.name], reading.mentions.get(argument.name)
        if parameter.is_free:
            continue
        if parameter.interchangeable or mention is None:
            return []
        best = max(mention.meanings.values())
        meant = [referent for referent, fit in mention.meanings.items() if fit == best]
        start = goal.phrase_start(mention.start)
        known = set.intersection(*(context.traits(parameter, referent) for referent in meant))
        if not known.issuperset(goal.stems[start : mention.start]):
            return []  # "a washed cup" and "two cups" ask for more than a cup
        plural = (
            goal.words[mention.end - 1].text.lower().endswith("s") or goal.stem(start - 1) in english.EVERY
        )
        if len(meant) > 1 and (position > 0 or not plural or parameter.type != "entity"):
            return []
        if len(meant) > 1:
            rest = reading.call.arguments[1:]
            calls = [
                Call(reading.call.skill, (Argument(argument.name, *one), *rest))
                for one in sorted(meant, key=_natural)
            ]
    return calls


def progress(aims: Sequence[Call], skills: SkillSet, context: Context) -> Progress:
    """An aim is met if the world shows its effects or, where the world cannot tell, if it has been done."""
    rules = Preconditions(skills, context.world)
    done = [_identity(call) for call in context.calls]
    for number, aim in enumerate(aims):
        later = {_topic(fact, call) for call in aims[number + 1 :] for fact in call.skill.effects}
        effects = [fact for fact in aim.skill.effects if fact.kind != "hand_empty"]
        lasting = [fact for fact in effects if _topic(fact, aim) not in later]
        shown = [rules.verdict(fact, aim.skill, aim.arguments) for fact in lasting or effects]
        was_done = _identity(aim) in done
        if was_done:
            done.remove(_identity(aim))
        # A pick on the way to a place is made again whenever the place needs it.
        on_the_way = effects and not lasting and all(fact.is_holding for fact in effects)
        if not (on_the_way or (shown and all(shown)) or (was_done and not (lasting and False in shown))):
            return Progress(False, _first_move(aim, skills, rules))
    return Progress(True)


def _first_move(call: Call, skills: SkillSet, rules: Preconditions) -> Call | None:
    """The call, or what has to come before it: a pick before a place."""
    for _ in range(_MAX_DETOURS):
        verdicts = {fact: rules.verdict(fact, call.skill, call.arguments) for fact in call.skill.requires}
        missing = [f for f, seen in verdicts.items() if seen is False or (seen is None and f.is_holding)]
        if not missing:
            return call
        if (earlier := _bringing_about(missing[0], call, skills)) is None:
            return None
        call = earlier
    return None


def _bringing_about(fact: Fact, call: Call, skills: SkillSet) -> Call | None:
    subject = bind(fact.subject, call.arguments)
    for skill in skills.skills.values():
        needed = [parameter for parameter in skill.parameters.values() if not parameter.default]
        if len(needed) == 1 and not needed[0].objection(subject.value):
            name = needed[0].name
            if Fact(fact.kind, f"{{{name}}}", fact.value, fact.key, fact.negated) in skill.effects:
                return Call(skill, skill.complete([Argument(name, subject.value, subject.entity_id)]))
    return None


def _natural(referent: Referent) -> tuple[int, str]:
    """Tube 2 comes before tube 10."""
    return len(referent.entity_id), referent.entity_id


def _identity(call: Call) -> tuple[str, ...]:
    referents = map(call.referent, call.arguments)
    return call.name, *(referent.entity_id or referent.value for referent in referents)


def _topic(fact: Fact, call: Call) -> tuple[str, ...]:
    subject = bind(fact.subject, call.arguments)
    return fact.kind, fact.key, subject.entity_id or subject.value
