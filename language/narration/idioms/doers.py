"""Idioms that hide who acts, or that say what a doer has."""

from dataclasses import replace

from stepgraph.language.clauses import Clause, Link, NounPhrase, Role, Tense
from stepgraph.language.comparison import as_going
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import lemmas
from stepgraph.language.lexicon import Motion, lexicon
from stepgraph.language.narration.idioms.rewriting import is_intransitive, lifted, other_links, told_as
from stepgraph.language.narration.nouns import is_a, is_robot, is_somebody

_HANDLING = listed("pick, lift, grasp, grab, grip, hold")  # in the passive these are still the robot's doing


def named_doer(clause: Clause) -> list[Clause] | None:
    """With no object after the verb, the reader takes the Kate of "Kate left" for one."""
    if clause.agent or len(clause.objects) != 1 or not is_intransitive(clause) or "be" in lemmas(clause.text):
        return None
    subject = clause.objects[0]
    named = not (subject.text.islower() or subject.determiner)
    if not (named and is_somebody(replace(subject, start=1), Role.OBJECT)):
        return None
    return [_done_by(subject, clause, clause.action)]


def _done_by(doer: NounPhrase, clause: Clause, action: str) -> Clause:
    return replace(
        told_as(clause, action, (), *doer.links, *other_links(clause)), agent=replace(doer, links=())
    )


def by_whom(clause: Clause) -> list[Clause] | None:
    """The Lucia of "key taken from the safe by Lucia" is its doer, and no landmark."""
    links = [link for link in clause.all_links if link.preposition == "by"]
    people = [phrase for link in links for phrase in link.phrases if is_somebody(phrase, link.role)]
    if clause.agent or not people or clause.verb == "be" or not is_intransitive(clause):
        return None
    return [replace(clause, agent=people[0])]


def leaving(clause: Clause) -> list[Clause] | None:
    """ "Hugo left with the umbrella": he has it, and is somewhere else."""
    leaves = clause.verb == "leave" and not clause.objects
    going = leaves or clause.motion == Motion.GO
    if not going or not clause.agent or is_robot(clause.agent) or clause.agent.head == "me":
        return None
    links = [*clause.links, *(link for phrase in clause.phrases(Role.DESTINATION) for link in phrase.links)]
    company = [phrase for link in links if link.preposition == "with" for phrase in link.phrases]
    load = [phrase for phrase in company if not is_somebody(phrase, Role.OBJECT)]
    goals = [] if leaves and clause.action == "exit" else other_links(clause, Role.CONTENT, Role.INSTRUMENT)
    return [told_as(clause, "take", load)] * bool(load) + [told_as(clause, "go", (), *goals)]


def having(clause: Clause) -> list[Clause] | None:
    """A person who has a thing holds it. A shelf that has or holds one is its place."""
    owner, having = clause.agent, clause.action in ("have", "keep") or clause.verb == "hold"
    if not (owner and having and clause.objects) or clause.states:
        return None
    if not (is_somebody(owner, None) or owner.head in ("me", "them") or is_robot(owner)):
        objects = [replace(phrase, links=()) for phrase in clause.objects]  # "has tea in it"
        return [replace(told_as(clause, "be", objects, Link(Role.PLACE, "in", (owner,))), agent=None)]
    objects, inner = lifted(clause, Role.PLACE)
    place = inner or clause.link(Role.DESTINATION)
    if place and clause.verb != "hold":  # "we keep the chairs in the hall"
        return [told_as(clause, "be", objects, replace(place, role=Role.PLACE))]
    eats = clause.tense == Tense.PAST and is_a(clause.objects[0].head, "food", "drink")
    return None if eats and clause.verb == "have" else [replace(clause, action="take")]


def with_person(clause: Clause) -> list[Clause] | None:
    """ "The keys are with Bob", "left the keys with Bob"."""
    if clause.action != "be" and clause.verb != "leave":
        return None
    objects, inner = lifted(clause, Role.CONTENT)
    link = inner or next((link for link in clause.links if link.preposition == "with"), None)
    if link and (is_somebody(link.phrases[0], Role.OBJECT) or link.phrases[0].head == "me"):
        return [told_as(clause, clause.action, objects, replace(link, role=Role.RECIPIENT))]
    return None


def taken_by_nobody(clause: Clause) -> list[Clause] | None:
    """ "The parcel was collected" does not say who has it."""
    taken = clause.motion == Motion.TAKE and clause.verb not in _HANDLING
    if taken and not clause.agent and is_intransitive(clause) and not clause.ensured:
        return [replace(clause, agent=NounPhrase("someone", head="someone"))]
    return None


def facing(clause: Clause) -> list[Clause] | None:
    """To face a thing is to have gone to it."""
    return [as_going(clause)] if clause.action == "face" else None


def going_too(clause: Clause) -> list[Clause] | None:
    """In "Bob went to the lab and Ann to the office", it is Ann who goes to the office."""
    gapped = lexicon().motion(clause.verb) == Motion.GO and clause.verb not in lemmas(clause.text)
    people = [phrase for phrase in clause.objects if gapped and is_somebody(phrase, Role.OBJECT)]
    return [_done_by(person, clause, "go") for person in people]


def running(clause: Clause) -> list[Clause] | None:
    """A pump that runs is on. A person who runs goes somewhere."""
    if clause.verb != "run" or not (clause.agent or is_intransitive(clause)):
        return None
    runner = clause.agent or clause.objects[0]
    goes = not (clause.agent and clause.objects) and is_somebody(runner, Role.OBJECT)
    return [_done_by(runner, clause, "go")] if goes else None


def fetching(clause: Clause) -> list[Clause] | None:
    """What was fetched for someone has reached them. Otherwise whoever fetched it has it."""
    if clause.verb != "fetch" or clause.tense != Tense.PAST or clause.phrases(Role.DESTINATION):
        return None
    links = [replace(k, preposition="to") if k.role == Role.RECIPIENT else k for k in clause.links]
    return [replace(clause, action="give" if clause.phrases(Role.RECIPIENT) else "take", links=tuple(links))]
