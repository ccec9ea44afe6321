"""What "it", "them", "she", "the lid" and "two more" stand for, judged by what was said before."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace

from stepgraph.language.clauses import NounPhrase, Role
from stepgraph.language.grammar import listed
from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon import lexicon
from stepgraph.language.narration.happenings import PLACES, Effect, Happening, Mention
from stepgraph.language.narration.nouns import is_a, is_fixture, is_listed
from stepgraph.language.narration.references import Which, reference
from stepgraph.language.reader import read_phrase

_REACH = 4  # happenings, within which a thing of the right kind is preferred to the nearest
_BEARERS = {"open": ("openable", "container", "vehicle"), "on": ("device", "candle", "switch", "vehicle")}
_BEARERS["locked"] = (*_BEARERS["open"], "room")
_DRIVING = listed("wheel, drive, tow, push, pull, park, roll")
_FEMALE = listed("she, her, mrs, ms, miss, woman, girl, lady, mother, grandma, sister, wife, daughter, mum, mom")
_MALE = listed("he, him, mr, man, boy, father, grandpa, brother, husband, son, dad")

_Said = tuple[Happening, Mention]


def with_antecedents(now: Happening, story: Sequence[Happening], names: Collection[str]) -> Happening:
    """The happening with a noun for each mention that borrows one. `names` are those of the world's entities."""
    doer = now.doer and _person(now.doer, now, story)
    now = replace(now, doer=doer)
    mentions: list[Mention] = []
    for mention in now.mentions:
        if mention.is_person:
            mentions.append(_person(mention, now, story))
        elif not mention.is_thing or mention.is_everything:
            mentions.append(mention)
        else:
            mention = _shortened(mention, story)
            found = _things(mention, replace(now, mentions=(*mentions, *now.mentions)), story)
            mentions += [_named_after(mention, *said) for said in found] or [_owner(mention, now, story, names)]
    return replace(now, mentions=tuple(mentions))


def _person(mention: Mention, now: Happening, story: Sequence[Happening]) -> Mention:
    """ "He" is the last person named who can be meant: one who was given a thing, if he now handles one."""
    if mention.phrase.head != "him":
        return mention
    own = mention.phrase.determiner == "its"  # "her pocket"
    if own and now.doer:
        return _renamed(mention, now.doer.name)
    unlike = _MALE if mention.phrase.text.lower() in _FEMALE else _FEMALE
    people = [m for h in story for m in (h.doer, *h.mentions) if m and m.is_person and m.name]
    excluded = {m.name for m in people if unlike & {*name_words(f"{m.name} {m.phrase.text}")}}
    excluded |= {now.doer.name} if now.doer and mention.role else set()
    for earlier in reversed(story):
        named = [m for m in (earlier.doer, *earlier.mentions) if m in people and m.name not in excluded]
        if named:
            return _renamed(mention, named[-1 if now.objects else 0].name)
    return mention


def _renamed(mention: Mention, name: str) -> Mention:
    return replace(mention, said=replace(mention.said, name=name))


def _shortened(mention: Mention, story: Sequence[Happening]) -> Mention:
    """ "The Phillips" and "the blue" leave out a noun that was said before."""
    phrase = mention.phrase
    describes = lexicon().quality(phrase.head) or not phrase.text.islower()
    if mention.said.borrows or phrase.codes or lexicon().is_thing(phrase.head) or not describes:
        return mention
    elided = phrase.determiner == "the" and any(phrase.head in m.phrase.modifiers for _, m in _before(story))
    return replace(mention, said=replace(mention.said, borrows=True)) if elided else mention


def _before(story: Sequence[Happening]) -> Iterator[_Said]:
    """The things named so far, the likeliest antecedent first: in each happening, objects and then places."""
    for earlier in reversed(story):
        ranked = (*reversed(earlier.objects), *earlier.in_roles(*PLACES, Role.SOURCE, Role.INSTRUMENT, Role.OTHER), earlier.doer)
        yield from ((earlier, m) for m in ranked if m and m.is_thing and m.name)


def _things(mention: Mention, now: Happening, story: Sequence[Happening]) -> list[_Said]:
    if not mention.said.borrows or mention.is_owned:
        return []
    taken = set() if mention.said.name or mention.said.count else {m.name for m in now.mentions}
    before = [(earlier, m) for earlier, m in _before(story) if m.name not in taken]
    if mention.phrase.head == "there":
        return [said for said in before if said[1].role in PLACES][:1]
    if mention.is_pronoun and mention.is_several:
        return _several(before)
    if mention.said.name or mention.said.which == Which.OTHER:
        own = [(now, m) for m in now.mentions if m.is_thing and not m.said.borrows and m.phrase.end <= mention.phrase.start]
        return _twin(mention, [*own[:1], *before] if not mention.is_object else before)
    if mention.is_pronoun:
        before = [said for said in before if not said[1].is_several] or before[:1]
    recent = [said for said in before if said[0] in story[-_REACH:] or not mention.is_pronoun]
    return ([said for said in recent if _suits(mention, now)(*said)] or before)[:1]


def _several(before: Sequence[_Said]) -> list[_Said]:
    """ "Them" is a plural, the objects of one clause, or those of the last two."""
    handled = [said for said in before if said[1].is_object and not (said[0].states and is_fixture(said[1].name))]
    for number, (earlier, mention) in enumerate(handled):
        together = [said for said in reversed(handled) if said[0] is earlier]
        if len(together) > 1 or mention.is_several:
            return together
        following = handled[number + 1 : number + 2]
        if following and following[0][0].effect == earlier.effect != Effect.NONE and following[0][1].name != mention.name:
            return [*following, (earlier, mention)]
    return [said for said in before if said[1].is_several][:1]


def _twin(mention: Mention, before: Sequence[_Said]) -> list[_Said]:
    """ "The red one" was called red before, and "the other one" has a namesake."""
    words, role = {*name_words(mention.said.name)}, mention.is_object
    alike = [said for said in before if said[1].is_object == role] or list(before)
    described = [said for said in (*alike, *before) if words and words <= {*name_words(said[1].name)}]
    twins = [
        said
        for said in alike
        if said[1].is_several or any(_noun(m.name) == _noun(said[1].name) and (m.name != said[1].name or m.said.which == Which.ANY) and m is not said[1] for _, m in alike)
    ]
    return (described or twins or alike)[:1]


def _suits(mention: Mention, now: Happening) -> Callable[[Happening, Mention], bool]:
    """A test of whether an earlier thing can be what the clause needs."""
    kinds = next((_BEARERS[key] for key in now.states if key in _BEARERS), None)
    if not mention.is_object and "on top" in now.clause.text:
        kinds = None
    elif not mention.is_object:
        kinds = ("holder of things", "vehicle", "room") if mention.role in (*PLACES, Role.SOURCE) else None
    elif not mention.is_pronoun:  # "two more", "some", "the rest"
        return lambda _, other: other.is_object and _is_divisible(other, counted=bool(mention.said.count))
    elif now.clause.verb in _DRIVING and not kinds:
        return lambda _, other: is_a(other.name, "cart", "vehicle", "wheelchair", "pallet", "stretcher", "bed")
    elif now.effect == Effect.DESTROY and now.clause.action in ("eat", "drink"):
        kinds = ("food", "drink")
    if kinds:
        return lambda earlier, other: is_a(other.name, *kinds) or bool(
            (earlier.moves or earlier.states) and not is_listed(other.name)
        )
    # "Open the microwave and take it out" does not take the microwave.
    return lambda earlier, other: other.is_object and not (now.moves and earlier.states and is_fixture(other.name))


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
    if (said.name and not described) or (said.which == Which.OTHER and not antecedent.is_several):
        name = f"{said.name} {_noun(name)}".strip()
    elif said.amount and " of " in name and is_a(name.partition(" of ")[0], "container"):
        name = name.partition(" of ")[2]  # some of a bottle of ethanol is ethanol
    if mention.is_pronoun and not (earlier.moves or (earlier.happens and earlier.states)):  # nothing was set apart yet
        said = replace(antecedent.said, borrows=True)
    return replace(mention, said=replace(said, name=name), antecedent=earlier)


def _owner(mention: Mention, now: Happening, story: Sequence[Happening], names: Collection[str]) -> Mention:
    """To open the oven's door is to open the oven, unless the world has that door as a thing of its own."""
    phrase = mention.phrase
    if phrase.head not in ("door", "lid") or not mention.is_object or not now.states.keys() & {"open", "locked"}:
        return mention
    if name_words(mention.name) in map(name_words, names):
        return mention
    wholes = [whole for link in phrase.links if link.role == Role.WHOLE for whole in link.phrases]
    owners: list[NounPhrase] = wholes or [read_phrase(mention.name.rpartition(" ")[0])]
    if not (wholes or phrase.modifiers):
        recent = [m for _, m in _before(story[-_REACH:])] if phrase.head == "lid" else _with_doors(story)
        owners = [read_phrase(m.name) for m in sorted(recent, key=lambda m: m.is_several or not is_fixture(m.name))]
    kinds = ("openable", "container", "kitchen appliance", "instrument", "vehicle")
    owner = next((p for p in owners if is_a(p.text, *kinds) and (phrase.head == "lid" or not is_a(p.text, "closure"))), None)
    return _renamed(mention, reference(owner).name) if owner else mention


def _with_doors(story: Sequence[Happening]) -> list[Mention]:
    """The thing last opened or closed, or else a cupboard or appliance that was just used."""
    opened = [m for earlier, m in _before(story) if m.is_object and "open" in earlier.states]
    used = [m for _, m in _before(story[-2:]) if is_fixture(m.name) and not is_a(m.name, "drawer")]
    return [m for m in (*used, *opened[:1]) if is_fixture(m.name) or is_a(m.name, "vehicle", "autoclave")]
