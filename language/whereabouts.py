"""Where a world's things are, in words: as facts for the planner to read, and in the steps that it writes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from stepgraph.language.clauses import Clause, NounPhrase, Role, Tense
from stepgraph.language.deeds import Deed, any_of, deeds
from stepgraph.language.grammar import GENERAL_NOUNS
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.naming import Names, definite
from stepgraph.language.reader import read
from stepgraph.language.resolver import Fit, Resolver
from stepgraph.language.surroundings import Surroundings, is_room
from stepgraph.task.messages import ROBOT, UNKNOWN, Entity
from stepgraph.task.places import attribute
from stepgraph.task.scenes import is_missing
from stepgraph.task.vocabulary import Source

_NAMESAKES = 3  # the most facts that one phrase of a goal gets
_USED_IN_PLACE = ("appliance", "lamp", "furniture", "machine")
_WHERE = (Role.SOURCE, Role.PLACE)


class Whereabouts:
    """One scene, as it bears on one goal."""

    def __init__(self, scene: Sequence[Entity], goal: str) -> None:
        self._scene = [entity for entity in scene if entity.exists and not is_missing(entity)]
        self._goal, self._goal_phrases = goal, tuple(_phrases_of(goal))
        self._around = Surroundings(self._scene)
        self._resolver = Resolver([*self._scene, *(e for e in self._around.unlisted if e.id != ROBOT)])
        self._names = Names(self._scene, self._around)

    def facts(self, limit: int) -> tuple[str, ...]:
        """At most `limit` short statements: what is held, what the goal names, and then the rest."""
        things = {entity.id: entity for entity in self._by_relevance() if self._is_worth_telling(entity)}
        return tuple(map(self._fact, list(things.values())[:limit]))

    def placed(self, step: str) -> str:
        """A step that takes a thing, made to say which and from where it really is. Any other is kept."""
        if not (take := _taking(step)):
            return step
        if len(things := self._meant(take)) != 1:
            return self._without_guessed_place(step, take) if self.doubt(step) else step
        (thing,) = things
        around = self._around.around(thing)
        shut = next((place for place in reversed(around) if _is_shut(place)), None)
        opens = any(clause.action == "open" for clause in read(step))
        if self._is_said(take, around[:1]) and (opens or not shut):
            return step
        name, place = self._name(thing.id), self._name(around[0].id)
        if shut is None:
            words = f"pick up {name} from {place}"
        else:
            inner = f" from {place}" * (shut is not around[0])
            words = f"open {self._name(shut.id)} and take out {name}{inner}"
        return (words + step[take.end :]).lower()

    def doubt(self, step: str) -> str:
        """What the world leaves open about the thing that a step takes, or ""."""
        take = _taking(step)
        if len(things := self._meant(take) if take else ()) > 1:
            return f"it may mean {self._names.listed([thing.id for thing in things], 'or', placed=True)}"
        if take and take.objects[0].head in GENERAL_NOUNS and not things:
            return "nothing tells which thing is meant"
        if not (take and any(e.source in (Source.WORLD, Source.OBSERVATION) for e in self._scene)):
            return ""
        if not any(map(self._around.place, self._fitting(take.objects[0], Fit.RELATED))):
            return f"the world does not say where {take.objects[0].text} is"
        named = [e for phrase in self._goal_phrases for e in self._fitting(phrase, Fit.RELATED)]
        lying = [inner for place in named for inner in self._around.contents(place)]
        if things and things[0] not in (*named, *lying):
            return f"the goal does not name {self._name(things[0].id)}"
        return ""

    def tool_step(self) -> str:
        """The step that fetches the tool with which the goal begins, while the hand is empty; or ""."""
        clause = next((c for c in read(self._goal) if c.happens and c.tense == Tense.COMMAND), Clause())
        tools = clause.objects if clause.action == "use" else clause.phrases(Role.INSTRUMENT)
        if len(tools) != 1 or any(entity.location == ROBOT for entity in self._scene):
            return ""
        step = f"pick up {tools[0].text}.".lower()
        things = self._meant(take) if (take := _taking(step)) else ()
        loose = [
            e for e in things if self._is_worth_telling(e) and not lexicon().is_a(e.name, *_USED_IN_PLACE)
        ]
        return step if len(loose) == 1 and loose[0].source != Source.TEXT else ""

    def way_to(self, step: str, walk: str) -> str:
        """`walk`, or else a better one if it does not lead to the thing that `step` takes."""
        if not (take := _taking(step)) or len(things := self._meant(take)) != 1:
            return walk
        around = self._around.around(things[0])
        named = {e.id for c in read(walk) for phrase in c.walk() for e in self._fitting(phrase, Fit.RELATED)}
        if named.intersection(entity.id for entity in (*things, *around)):
            return walk
        furniture = next((place for place in reversed(around) if not is_room(place)), around[0])
        return f"go to {self._name(furniture.id)}.".lower()

    def touched_by(self, step: str) -> set[str]:
        """The ids of what a step may move or change: what is held, what it names, and what it empties."""
        touched = {entity.id for entity in self._scene if ROBOT in (entity.location, entity.id)}
        for deed in deeds([step]):
            for things in (self._fitting(phrase, Fit.RELATED) for phrase in deed.clause.walk()):
                if deed.motion == Motion.TAKE and deed.clause.objects:  # of namesakes, the one at that place
                    singled = [e for e in things if self._is_said(deed.clause, self._around.around(e))]
                else:  # or the one in use
                    singled = [e for e in things if e.location in (ROBOT, UNKNOWN)]
                touched |= {entity.id for entity in singled or things}
            if deed.thing and deed.motion != Motion.GO and deed.clause.action != "open":
                holders = self._fitting(deed.thing, Fit.RELATED)
                touched |= {inner.id for holder in holders for inner in self._around.contents(holder)}
        return touched

    def _without_guessed_place(self, step: str, take: Clause) -> str:
        if any(any_of(place, self._goal_phrases) for place in _places(take)):
            return step
        return step[: take.objects[0].end] + step[take.end :] if _places(take) else step

    def _by_relevance(self) -> Iterator[Entity]:
        yield from (entity for entity in self._scene if ROBOT in (entity.location, entity.id))
        named = [e for phrase in self._goal_phrases for e in self._fitting(phrase, Fit.RELATED)[:_NAMESAKES]]
        yield from named
        yield from (inner for thing in named for inner in self._around.contents(thing)[:_NAMESAKES])
        # What only the steps' own words gave is in the planner's input already.
        yield from (entity for entity in reversed(self._scene) if entity.source != Source.TEXT)

    def _is_worth_telling(self, entity: Entity) -> bool:
        still = "true" in (attribute(entity, "fixed"), attribute(entity, "person"))
        return self._around.place(entity) is not None and not still

    def _name(self, id_: str) -> str:
        """As `Names.of`, but with "the cone" for the first of several, and "lane 1" for no entity."""
        name = self._names.of(id_)
        only_id = name.islower() and name.removeprefix("the ") == id_.replace("_", " ")
        return definite(id_) if only_id else name

    def _fact(self, entity: Entity) -> str:
        name, around = self._name(entity.id), self._around.around(entity)
        if not around or around[0].id == ROBOT:
            return f"holding {name}".lower()
        preposition = "at" if entity.id == ROBOT else self._names.preposition(around[0].id)
        return f"{name} {preposition} {self._name(around[0].id)}{', shut' * _is_shut(around[0])}".lower()

    def _fitting(self, phrase: NounPhrase, fit: Fit) -> Sequence[Entity]:
        found = self._resolver.find(_bare(phrase))
        return found.entities if found.fit >= fit else ()

    def _meant(self, take: Clause) -> Sequence[Entity]:
        """The things with a known place that a clause may take. Where any of several will do, the first."""
        said = take.objects[0]
        found = self._resolver.find(_bare(said))
        if found.fit < Fit.KIND or found.doubtful:
            return ()
        chores = [deed for deed in deeds([self._goal]) if any_of(said, [deed.thing])]
        things = [thing for thing in found.entities if not self._is_where_wanted(thing, chores)]
        named = [phrase for phrase in self._goal_phrases if any_of(said, [phrase])]
        asked = [t for t in things if any(t in self._resolver.find(phrase).entities for phrase in named)]
        if named and things[1:] and not asked:
            return ()
        things = asked or things
        things = [thing for thing in things if thing.location != ROBOT] if things[1:] else things
        if any_will_do := any(map(_is_any, named or [said])):
            things = [thing for thing in things if self._around.place(thing)]
        if not all(self._around.place(thing) and thing.location != ROBOT for thing in things):
            return ()
        if said.determiner == "another" or said.ordinal or {"other", "next"} & {*said.modifiers}:
            things = [thing for thing in things if thing.source != Source.TEXT]  # a step has moved those
        there = [thing for thing in things if self._is_said(take, self._around.around(thing))]
        return (there or things)[:1] if any_will_do else things

    def _is_where_wanted(self, thing: Entity, chores: Sequence[Deed]) -> bool:
        """Of "put two bolts in the bin", one that is in the bin is not the one to take."""
        several = [chore for chore in chores if chore.thing and (chore.thing.plural or chore.thing.count)]
        targets = {e.id for chore in several for p in chore.places[:1] for e in self._fitting(p, Fit.KIND)}
        return any(place.id in targets for place in self._around.around(thing)[:1])

    def _is_said(self, take: Clause, places: Sequence[Entity]) -> bool:
        """Whether the clause says that its thing is at one of the places, and at no other."""
        said = [self._fitting(phrase, Fit.SYNONYM) for phrase in _places(take)[:1]]
        return any(len(fitting) == 1 and fitting[0] in places for fitting in said)


def _phrases_of(goal: str) -> Iterator[NounPhrase]:
    """The goal's noun phrases. Where it says that a thing is taken from, that describes the thing."""
    for clause in read(goal):
        sources = tuple(replace(k, role=Role.PLACE) for k in clause.links if k.role == Role.SOURCE)
        for phrase in clause.walk():
            yield replace(phrase, links=(*phrase.links, *sources)) if phrase in clause.objects else phrase


def _taking(step: str) -> Clause | None:
    """The clause that takes one thing, if nothing but going or opening comes before it."""
    for deed in deeds([step]):
        clause = deed.clause
        if clause.action == "take" and clause.happens and len(clause.objects) == 1:
            return None if clause.objects[0].is_pronoun else clause
        if deed.motion != Motion.GO and clause.action != "open":
            return None
    return None


def _bare(phrase: NounPhrase) -> NounPhrase:
    """The phrase without where its thing is said to be, or which in turn it is."""
    return replace(phrase, links=tuple(k for k in phrase.links if k.role == Role.WHOLE), ordinal=None)


def _places(take: Clause) -> list[NounPhrase]:
    links = (*take.links, *take.objects[0].links)
    return [phrase for link in links if link.role in _WHERE for phrase in link.phrases]


def _is_any(phrase: NounPhrase) -> bool:
    return phrase.plural or bool(phrase.count) or phrase.determiner in ("a", "any", "some", "each", "another")


def _is_shut(place: Entity) -> bool:
    return attribute(place, "open") == "false" and not is_room(place)
