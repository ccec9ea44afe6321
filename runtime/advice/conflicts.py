"""Candidates that the world rules out drop in rank, and say why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from stepgraph.language.words import stems
from stepgraph.runtime.advice.preconditions import KnownWorld, Preconditions, is_placed, whereabouts
from stepgraph.runtime.advice.proposals import english
from stepgraph.runtime.advice.proposals.mentions import Lexicon, Mention, find_mentions
from stepgraph.runtime.advice.proposals.sentences import DIRECT, Sentence, read_sentence
from stepgraph.task.messages import ROBOT, Candidate, Entity
from stepgraph.task.skills import SkillSet

# These may speak of a thing that is not there: they make it, or bring another.
_SUPPLYING = frozenset(stems("make create form produce build prepare buy replace order bake brew grow"))
_LETTING_GO = frozenset(stems("drop release"))


def check(candidates: Sequence[Candidate], world: KnownWorld, skills: SkillSet | None) -> list[Candidate]:
    """Those with nothing against them first, in their order, then the rest by probability.

    With no skills, the words are judged.
    """
    rules = Preconditions(skills, world) if skills else None
    words = None if skills else _WordRules(world)
    judged = []
    for candidate in candidates:
        reason = candidate.conflict
        if not reason and skills and rules and candidate.skill:
            reason = rules.objection(skills[candidate.skill], candidate.arguments)
        elif not reason and words:
            reason = words.objection(read_sentence(candidate.text))
        judged.append(replace(candidate, conflict=reason))
    return sorted(judged, key=lambda c: (True, -c.probability) if c.conflict else (False, 0.0))


class _WordRules:
    """Only what a step plainly says counts against it."""

    def __init__(self, world: KnownWorld) -> None:
        self._world = world
        self._lexicon = Lexicon(entities=world.entities)

    def objection(self, sentence: Sentence) -> str:
        """Judges the first action only, since that may change what the later ones meet."""
        if not sentence.verbs or sentence.is_negated(verb := min(sentence.verbs)):
            return ""
        mentions = [m for m in find_mentions(sentence, [self._lexicon]) if m.start in sentence.reach(verb)]
        named = [(mention, things) for mention in mentions if (things := self._meant(sentence, mention))]
        for mention, things in named:
            made = sentence.stems[verb] in _SUPPLYING and mention.role == DIRECT
            if not made and not any(thing.exists for thing in things):
                return f"{things[0].name} no longer exists"
        moved = next((things for mention, things in named if mention.role == DIRECT), [])
        reasons = [self._against_move(sentence, verb, thing) for thing in moved if thing.exists]
        return reasons[0] if reasons and all(reasons) else ""

    def _meant(self, sentence: Sentence, mention: Mention) -> list[Entity]:
        """Nothing for "another egg", "the melted ice" or "a slice of bread": those may be new things."""
        start = sentence.phrase_start(mention.start)
        new = mention.wants_another or sentence.stem(start - 1) in ("a", "an", "of", "some")
        if (
            new
            or start < mention.start
            or sentence.stem(mention.end) in english.PARTS - english.VERB_PARTICLES
        ):
            return []
        things = [self._world.find((), referent.entity_id)[0] for referent in mention.meanings]
        said = sentence.stems[mention.start : mention.end]
        return things if any(said in (stems(thing.name), stems(thing.id)) for thing in things) else []

    def _against_move(self, sentence: Sentence, verb: int, thing: Entity) -> str:
        action, held = sentence.stems[verb], self._world.held
        if action in english.TAKING and "up" in sentence.particles(verb) and thing.location == ROBOT:
            return f"{thing.name} is already held"
        if action not in english.PUTTING | english.MOVING or thing.location == ROBOT or not is_placed(thing):
            return ""
        reach = [i for i in sentence.reach(verb) if sentence.is_content(i) and sentence.roles[i] != DIRECT]
        target = tuple(sentence.stems[i] for i in reach if sentence.roles[i] not in english.SOURCES)
        if reach and sentence.roles[reach[-1]] in english.DESTINATIONS and target == stems(thing.location):
            return f"{thing.name} is already {whereabouts(thing)}"
        # "Put the egg in the bowl" may include picking it up, unless the hand is seen to be busy.
        if (
            action in _LETTING_GO
            or "down" in sentence.particles(verb)
            or (held and action in english.PUTTING)
        ):
            return f"{thing.name} is not held: it is {whereabouts(thing)}"
        return ""
