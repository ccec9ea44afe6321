"""What "it", "them", "the red one" and "two more" stand for, judged by what was said before."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from stepgraph.language.clauses import Role
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import name_words, singular
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration.closures import named_owner
from stepgraph.language.narration.happenings import LETTING_GO, PLACES, Effect, Happening, Mention, Unstated
from stepgraph.language.narration.nouns import is_a, is_a_spot, is_fixture, is_listed
from stepgraph.language.narration.people import named_belonging, named_person
from stepgraph.language.narration.references import Reference, Which
from stepgraph.language.reader import read_phrase
from stepgraph.language.things import holds_things

_REACH = 4  # happenings, within which a thing of the right kind is preferred to the nearest
_BEARERS = {
    "open": ("openable", "container", "vehicle"),
    "locked": ("openable", "container", "vehicle", "room"),
    "sealed": ("openable", "container", "envelope"),
    "full": ("holder of things", "container", "vehicle", "device"),
    "on": ("device", "candle", "vehicle"),
}
_EDIBLE = ("food", "drink", "medicine")
_DRIVING = listed("wheel, drive, tow, push, pull, park, roll")
_WHEELED = ("cart", "vehicle", "wheelchair", "pallet", "stretcher", "bed", "bin", "suitcase", "barrel")

_Said = tuple[Happening, Mention]


def with_antecedents(now: Happening, story: Sequence[Happening], names: Collection[str]) -> Happening:
    """The happening with a noun for each mention that borrows one. `names` are the world's entities'."""
    now = replace(now, doer=now.doer and named_person(now.doer, now, story))
    mentions: list[Mention] = []
    for mention in now.mentions:
        if mention.is_person:
            mentions.append(named_person(mention, now, story))
        elif not mention.is_thing or mention.is_everything:
            mentions.append(mention)
        elif mention.is_owned:
            mentions.append(named_belonging(mention, now, story))
        elif (mention := _shortened(mention, story)).said.borrows:
            found = _things(mention, replace(now, mentions=(*mentions, *now.mentions)), story)
            mentions += [_named_after(mention, *said) for said in found] or [mention]
        else:
            mentions.append(named_owner(mention, now, story, names))
    return replace(now, mentions=tuple(mentions))


def _shortened(mention: Mention, story: Sequence[Happening]) -> Mention:
    """ "The Phillips" and "the blue" leave out a noun that was said before."""
    phrase = mention.phrase
    recent = (other for _, other in _before(story[-_REACH:]))
    if mention.name == "leftovers" and any(_is_divisible(other, counted=False) for other in recent):
        return replace(mention, said=Reference("", Which.REST, borrows=True))
    describes = lexicon().quality(phrase.head) or not phrase.text.islower()
    if mention.said.borrows or phrase.codes or lexicon().is_thing(phrase.head) or not describes:
        return mention
    elided = phrase.determiner == "the" and any(phrase.head in m.phrase.modifiers for _, m in _before(story))
    return replace(mention, said=replace(mention.said, borrows=True)) if elided else mention


def _before(story: Sequence[Happening]) -> list[_Said]:
    """The things named so far, the likeliest antecedent first."""
    return [(earlier, mention) for earlier in reversed(story) for mention in earlier.things]


def _things(mention: Mention, now: Happening, story: Sequence[Happening]) -> list[_Said]:
    taken = set() if mention.said.name or mention.said.count else {m.name for m in now.mentions}
    before = [(earlier, m) for earlier, m in _before(story) if m.name not in taken]
    if mention.phrase.head == "there":
        return _last_place(story, taken)
    if mention.said.count and mention.phrase.text.lower().endswith(" of each"):
        return [(h, m) for h, m in reversed(before) if h is before[0][0] and m.is_object]
    if mention.is_pronoun and mention.is_several:
        eaten = [said for said in before if is_a(said[1].name, *_EDIBLE)]
        return _several(eaten if now.clause.action == "eat" and eaten else before)
    if mention.said.name or mention.said.which == Which.OTHER:
        own = [(now, m) for m in now.objects if not (m.said.borrows or mention.is_object)]
        return _twin(mention, [*own[:1], *before])
    if mention.is_pronoun and mention.is_object and (carried := _carried(now, before)):
        return carried
    if mention.is_pronoun:
        before = [said for said in before if not said[1].is_several] or before[:1]
    if mention.is_pronoun and mention.is_object and "again" in now.clause.manner:  # "locked it again"
        alike = [(h, m) for h, m in before if m.is_object and h.states.keys() & now.states.keys()]
        before = alike or before
    recent = [said for said in before if said[0] in story[-_REACH:] or not mention.is_pronoun]
    return ([said for said in recent if _suits(mention, now, *said)] or before)[:1]


def _last_place(story: Sequence[Happening], taken: Collection[str]) -> list[_Said]:
    """ "There" is the place named last. That of a spot or a space is the place that it is said to be in."""
    for earlier in reversed(story):
        for spot in (mention for mention in earlier.objects if is_a_spot(mention.phrase)):
            places = [*earlier.inside(spot, Role.PLACE), *earlier.in_roles(*PLACES)]
            return [(earlier, place) for place in places[:1]]
        for mention in (mention for mention in earlier.things if mention.name not in taken):
            looked_at = mention.is_object and not earlier.moves and holds_things(mention.name)
            if looked_at or mention.role in PLACES or earlier.states.get("open") == "true":
                return [(earlier, mention)]
    return []


def _carried(now: Happening, before: Sequence[_Said]) -> list[_Said]:
    """After "took the wrench" and "tightened the bolt", what is put down is the wrench."""
    for earlier, taken in [said for said in before if said[0].moves and said[1].is_object][:1]:
        held = earlier.effect == Effect.TAKE and earlier.doer_name == now.doer_name and not taken.is_several
        remade = any(h.products and m.is_object and m.name == taken.name for h, m in before)
        if (
            held
            and not remade
            and now.effect in LETTING_GO
            and not now.dishes_up(before[0][1].name, taken.name)
        ):
            return [(earlier, taken)]
    return []


def _several(before: Sequence[_Said]) -> list[_Said]:
    """ "Them" is a plural, the objects of one clause, or those of the last two if these did alike."""
    handled = [(h, m) for h, m in before if m.is_object and not (h.states and is_fixture(m.name))]
    for number, (latest, mention) in enumerate(handled):
        together = [said for said in reversed(handled) if said[0] is latest]
        if len(together) > 1 or mention.is_several:
            return together
        for earlier, other in handled[number + 1 : number + 2]:
            if earlier.effect == latest.effect != Effect.NONE and other.name != mention.name:
                return [(earlier, other), (latest, mention)]
    return [said for said in before if said[1].is_several][:1]


def _twin(mention: Mention, before: Sequence[_Said]) -> list[_Said]:
    """ "The red one" was called red before, and "the other one" has a namesake."""
    words = {*name_words(mention.name)}
    alike = [said for said in before if said[1].is_object == mention.is_object] or list(before)
    described = [said for said in (*alike, *before) if words and words <= {*name_words(said[1].name)}]

    def has_namesake(one: Mention) -> bool:
        others = (m for _, m in alike if m is not one and _noun(m.name) == _noun(one.name))
        return one.is_several or any(m.name != one.name or m.said.which == Which.ANY for m in others)

    return (described or [said for said in alike if has_namesake(said[1])] or alike)[:1]


def _suits(mention: Mention, now: Happening, earlier: Happening, other: Mention) -> bool:
    """Whether `other`, which was named in an earlier happening, can be what the clause needs."""
    if mention.is_object and not mention.is_pronoun:  # "two more", "some", "the rest"
        return other.is_object and _is_divisible(other, counted=bool(mention.said.count))
    if kinds := _kinds_needed(mention, now):
        unfamiliar = (earlier.moves or earlier.states) and not is_listed(other.name)
        return is_a(other.name, *kinds) or bool(unfamiliar and kinds != _WHEELED)
    # "Open the microwave and take it out" does not take the microwave.
    topic = other.is_object or other in earlier.products
    reached_into = is_fixture(other.name) or ("open" in earlier.states and now.unstated == Unstated.INSIDE)
    return topic and not (now.moves and earlier.states and reached_into)


def _kinds_needed(mention: Mention, now: Happening) -> tuple[str, ...]:
    if not mention.is_object:
        holds = mention.role in (*PLACES, Role.SOURCE) and "on top" not in now.clause.text
        return ("holder of things", "vehicle", "room") if holds else ()
    if now.clause.action in ("eat", "drink"):
        return _EDIBLE
    bearers = next((_BEARERS[key] for key in now.states if key in _BEARERS), ())
    travels = all(goal.preposition in ("to", "into") for goal in now.in_roles(Role.DESTINATION))
    return bearers or (_WHEELED if now.clause.verb in _DRIVING and travels else ())


def _is_divisible(mention: Mention, *, counted: bool) -> bool:
    several = mention.is_several or mention.said.count or read_phrase(mention.name).plural
    return bool(several or (not counted and (mention.said.amount or is_a(mention.name, "substance"))))


def _noun(name: str) -> str:
    """A name's last word as it was written, without its codes."""
    phrase = read_phrase(name)
    return next((word for word in reversed(name.split()) if name_words(word)[-1:] == (phrase.head,)), name)


def _named_after(mention: Mention, earlier: Happening, antecedent: Mention) -> Mention:
    """ "The grey one" and "the other one" take only the noun; "it" takes the whole name."""
    said, name = mention.said, antecedent.name
    described = said.name and {*name_words(said.name)} <= {*name_words(name)}
    ordinal = mention.phrase.ordinal or (said.name == "top" and not mention.is_several)
    if ordinal and read_phrase(name).plural and not described:  # "the second" of two, "the top one"
        said = replace(said, which=Which.ANY if ordinal == 1 else Which.FURTHER, count=1)
    elif (said.name and not described) or (said.which == Which.OTHER and not antecedent.is_several):
        noun = _noun(name) if mention.is_several or not antecedent.is_several else singular(_noun(name))
        name = f"{said.name} {noun}".strip()
    elif said.amount and " of " in name and is_a(name.partition(" of ")[0], "container"):
        name = name.partition(" of ")[2]  # some of a bottle of ethanol is ethanol
    set_apart = earlier.moves or (earlier.happens and earlier.states)
    if mention.is_pronoun and not set_apart:  # "checked two boxes and moved them" moves two
        said = replace(antecedent.said, borrows=True)
    return replace(mention, said=replace(said, name=name), antecedent=earlier)
