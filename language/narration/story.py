"""Several steps, read in order."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Tense
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import Motion
from stepgraph.language.narration.antecedents import with_antecedents
from stepgraph.language.narration.attempts import with_outcomes
from stepgraph.language.narration.happenings import Happening, happening
from stepgraph.language.narration.idioms import retold
from stepgraph.language.narration.idioms.rewriting import IT, is_intransitive, told_as
from stepgraph.language.narration.nouns import is_somebody
from stepgraph.language.narration.shorthand import written_out
from stepgraph.language.reader import read
from stepgraph.language.resolver import same_thing

_MEMORY = 40  # happenings
_HEDGE = re.compile(r"\b(?:think|thought|believed?|guess|maybe|perhaps|probably|possibly|not sure)\b", re.I)
_DOUBT = Clause(connective="if")


def narrate(steps: Sequence[str], names: Collection[str] = ()) -> list[list[Happening]]:
    """What happens in each step, in order. `names` are those of the world's entities."""
    story: list[Happening] = []
    told = []
    for step in steps:
        start = len(story)
        clauses = with_outcomes([*_completed(written_out(step), names)], [h.clause for h in story[-_MEMORY:]])
        for clause in chain.from_iterable(map(retold, clauses)):
            story.append(with_antecedents(happening(clause), story[-_MEMORY:], names))
        told.append(story[start:])
    return told


def last_moves(name: str, story: Sequence[Happening]) -> list[Happening]:
    """The happenings that moved or placed a thing of that name, in order."""
    return [h for h in story if h.moves and any(m.name and same_thing(m.name, name) for m in h.objects)]


def _completed(step: str, names: Collection[str]) -> Iterator[Clause]:
    """The step's clauses, with the past events that they name in passing and the subjects that they share."""
    previous = None
    clauses = read(step, names)
    for clause, following in zip(clauses, (*clauses[1:], None), strict=False):
        if following and _is_preamble(clause, following):
            clause = replace(clause, agent=following.agent or _acting(following, clause))
        if clause.tense == Tense.PAST:  # "when Bob arrived, I..."
            yield from (c for c in clause.conditions if c.connective == "when" and c.tense == Tense.PAST)
        if previous and previous.sentence == clause.sentence and not clause.objects:
            clause = _with_subject_of(previous, clause)
        elif previous and previous.sentence == clause.sentence and clause.connective == "and":
            clause = replace(clause, agent=clause.agent or _acting(previous, clause))
        sentence = re.split(r"[.;!]|\bbut\b", step[: clause.end])[-1]
        if clause.tense != Tense.COMMAND and _HEDGE.search(sentence):
            clause = replace(clause, conditions=(*clause.conditions, _DOUBT))
        bare_noun = not (clause.verb or clause.states or clause.links[1:])
        if not bare_noun and not (previous and _is_only_a_landmark(clause, previous)):
            yield (previous := clause)


def _is_preamble(clause: Clause, following: Clause) -> bool:
    """Whether it shares the next clause's subject: "After taking the keys, Ben left"."""
    opens = clause.connective in ("after", "while") and clause.end <= following.start
    participle = clause.text.partition(" ")[0].endswith("ing")
    return opens and participle and not clause.agent and clause.sentence == following.sentence


def _is_only_a_landmark(clause: Clause, previous: Clause) -> bool:
    """Whether it only goes on with the landmarks before it: "next to the cup and plate", "and by the jug"."""
    if clause.verb != previous.verb or clause.verb in lemmas(clause.text):
        return False
    own = [link for link in clause.links if link.phrases[0].start >= clause.start]
    if previous.motion == Motion.GO and not previous.objects:
        return not previous.agent
    if [link.role for link in own] == [Role.LANDMARK]:
        return clause.connective == "and"
    if len(clause.objects) != 1 or clause.objects[0].text != clause.text or clause.objects[0].count:
        return False
    last = [link for link in previous.all_links if link.phrases[-1].end == previous.end]
    return any(link.role in (Role.LANDMARK, Role.CONTENT) for link in last) or not clause.connective


def _with_subject_of(previous: Clause, clause: Clause) -> Clause:
    """ "It slipped and fell", "it was brought in and placed on the table", "Tom says it is here"."""
    if clause.states and not (clause.verb or clause.links):  # "turned it on and off"
        return replace(previous, action="be", states=clause.states)
    falls = clause.motion == Motion.FALL or clause.verb in ("roll", "break", "smash", "shatter")
    counted = any(phrase.count and phrase.is_pronoun for phrase in previous.objects)
    sent = counted and clause.connective == "and"  # "two were bent and went in the bin"
    stays = clause.motion != Motion.GO or sent
    continues = is_intransitive(previous) and clause.agent == previous.agent and stays
    if (previous.motion, clause.motion) == (Motion.PUT, Motion.TAKE) and not (clause.links or clause.states):
        return told_as(clause, clause.action, [IT])  # "put it in the oven and remove after heating"
    reported = previous.action == "say" and clause.verb == "be"
    if previous.objects and (continues or reported or (falls and previous.action == "drop")):
        links = (Link(Role.OBJECT, "", tuple(map(_said_again, previous.objects))), *clause.links)
        return replace(clause, links=links, agent=None if falls or reported else clause.agent)
    return clause


def _said_again(subject: NounPhrase) -> NounPhrase:
    """In "two fell and broke", what broke is those two and not two more."""
    if not subject.count:
        return subject
    pronoun = "them" if subject.count > 1 else "it"
    return NounPhrase(pronoun, subject.start, subject.end, pronoun, plural=subject.count > 1)


def _acting(previous: Clause, clause: Clause) -> NounPhrase | None:
    """Who goes on acting: the porter of "a porter ran over and took it"."""
    if previous.agent and previous.tense == clause.tense == Tense.PAST and not is_intransitive(clause):
        return previous.agent
    active = is_intransitive(previous) and "be" not in lemmas(previous.text)
    if active and not is_intransitive(clause) and is_somebody(previous.objects[0], Role.OBJECT):
        return replace(previous.objects[0], links=())
    return None
