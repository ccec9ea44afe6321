"""What words mean. `english/` holds the data, and a site can add to it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from stepgraph.language.inflection import name_words
from stepgraph.language.lexicon_files import ActionEntry, Entries, Motion, read_entries

__all__ = ["Action", "Lexicon", "Motion", "key_of", "lexicon", "use_lexicon"]

State = tuple[str, str]  # an attribute, and "true" or "false"


@dataclass(frozen=True)
class Action:
    """`state` is what it leaves its object in. `broader` is an action of which it is one way."""

    name: str
    motion: Motion = Motion.NONE
    state: State | None = None
    broader: str = ""
    opposite: str = ""


@lru_cache(maxsize=65536)
def key_of(name: str) -> str:
    """Equal for names that differ only in case, number and spacing: "Tool boxes" and "toolbox"."""
    return "".join(name_words(name))


class Lexicon:
    """The entries of several files as one. A later file adds to the earlier ones."""

    def __init__(self, files: Sequence[Entries]) -> None:
        self.words: set[str] = set()  # every single word that the entries use
        self.compounds: set[tuple[str, ...]] = set()  # names of several words
        self._canonical: dict[str, str] = {}
        for group in (group for file in files for group in file.synonyms):
            first = next((self._canonical[k] for k in map(key_of, group) if k in self._canonical), group[0])
            self._canonical |= {self._learn(name): " ".join(name_words(first)) for name in group}
        self._qualities = {
            word: family for f in files for family, words in f.qualities.items() for word in self._all(words)
        }
        self._states: dict[str, State] = {
            word: (attribute, value)
            for file in files
            for attribute, (holds, fails) in file.states.items()
            for value, words in (("true", holds), ("false", fails))
            for word in self._all(words)
        }
        self._broader = self._inverted(item for file in files for item in file.kinds.items())
        self._things = {*self._broader, *(kind for kinds in self._broader.values() for kind in kinds)}
        self._features = self._inverted(item for file in files for item in file.features.items())
        self.features = frozenset().union(*self._features.values())
        self._uses = self._inverted(item for file in files for item in file.uses.items())
        self._alike = self._inverted((name, group) for f in files for group in f.alike for name in group)
        self._opposites = {frozenset(self._all(pair)) for file in files for pair in file.opposites}
        self._misnomers = {name for file in files for name in self._all(file.misnomers)}
        self._homes = {self.canonical(k): self._all(places) for f in files for k, places in f.homes.items()}
        self.needs = {word: use for f in files for use, signs in f.needs.items() for word in signs}
        self._actions: dict[str, Action] = {}
        self._verbs: dict[str, str] = {}
        for name, entry in (item for file in files for item in file.actions.items()):
            self._add_action(name.casefold(), entry)
        self.verbs = frozenset(verb.split()[0] for verb in self._verbs)
        self.words |= self.verbs
        # Comparing a report with each step of a procedure asks these of the same words over and over.
        self.canonical = lru_cache(maxsize=65536)(self.canonical)  # type: ignore[method-assign]
        self.are_opposite = lru_cache(maxsize=65536)(self.are_opposite)  # type: ignore[method-assign]

    def _learn(self, name: str) -> str:
        words = name_words(name)
        self.words.update(words)
        if len(words) > 1:
            self.compounds.add(words)
        return key_of(name)

    def _all(self, names: Iterable[str]) -> list[str]:
        """The canonical form of each name, which is learned if it is new."""
        return [self._canonical.setdefault(self._learn(name), " ".join(name_words(name))) for name in names]

    def _inverted(self, groups: Iterable[tuple[str, Sequence[str]]]) -> dict[str, set[str]]:
        inverted = defaultdict(set)
        for name, members in groups:
            title, *rest = self._all([name, *members])
            for member in rest:
                inverted[member].add(title)
        return dict(inverted)

    def _add_action(self, name: str, entry: ActionEntry) -> None:
        name = self._verbs.get(name, name) if entry == ActionEntry(say=entry.say) else name
        old = self.action(name)
        state = self.state(entry.leaves) or (entry.leaves, "true") if entry.leaves else old.state
        broader, opposite = entry.broader or old.broader, entry.opposite or old.opposite
        self._actions[name] = Action(name, entry.motion or old.motion, state, broader, opposite)
        self._verbs |= {" ".join(verb.casefold().split()): name for verb in (name, *entry.say)}

    def sense(self, verb: str, particle: str = "") -> str:
        """The action that a verb's lemma names with just that particle, or "" if it is not listed."""
        return self._verbs.get(f"{verb} {particle}".strip(), "")

    def action(self, name: str) -> Action:
        """The action of that name. One that is not listed has no known effect."""
        return self._actions.get(name) or Action(name)

    def motion(self, verb: str) -> Motion:
        """That of the action which a verb's lemma names."""
        return self.action(self.sense(verb)).motion

    def covers(self, general: str, specific: str) -> bool:
        """Whether doing `specific` is a way of doing `general`, as pouring is of adding."""
        seen = set()
        while specific and specific != general and specific not in seen:
            seen.add(specific)
            specific = self.action(specific).broader
        return specific == general

    def are_opposite(self, first: str, second: str) -> bool:
        """Whether two actions, or two describing words, undo or exclude each other."""
        one, other = self.state(first), self.state(second)
        return (
            second in (self.action(first).opposite or None, f"un{first}")
            or first in (self.action(second).opposite or None, f"un{second}")
            or frozenset(map(self.canonical, (first, second))) in self._opposites
            or bool(one and other and one[0] == other[0] and one != other)
        )

    def canonical(self, name: str) -> str:
        """The one name that stands for all of a name's synonyms."""
        return self._canonical.get(key_of(name)) or " ".join(name_words(name))

    def state(self, word: str) -> State | None:
        """What a word says of a thing: ("open", "false") for "shut"."""
        return self._states.get(self.canonical(word))

    def quality(self, word: str) -> str:
        """The respect in which a word describes: colour, size, position, material, shape, condition or ""."""
        return self._qualities.get(self.canonical(word)) or ("condition" if self.state(word) else "")

    def is_thing(self, name: str) -> bool:
        """Whether the name is listed as a thing, or as a kind of thing."""
        return self.canonical(name) in self._things

    def only_describes(self, word: str) -> bool:
        """Whether a word is a quality and names no thing: "red", but not "orange"."""
        return bool(self.quality(word)) and not self.is_thing(word)

    def only_names(self, word: str) -> bool:
        """Whether a word is a thing and no quality: "apple", but not "orange"."""
        return self.is_thing(word) and not self.quality(word)

    def is_misnomer(self, name: str) -> bool:
        """Whether a name is not what its last word says, as a hot plate is no plate."""
        return self.canonical(name) in self._misnomers

    def kinds(self, name: str) -> frozenset[str]:
        """All that a thing is, itself included: a green apple is an apple, a fruit and food."""
        found: set[str] = set()
        waiting = [self.canonical(name)]
        while waiting:
            if (kind := waiting.pop()) not in found:
                found.add(kind)
                waiting += self._broader.get(kind, ())
                if " " in kind and " of " not in kind and kind not in self._misnomers:
                    waiting.append(self.canonical(kind.partition(" ")[2]))
        return frozenset(found)

    def broader(self, name: str) -> frozenset[str]:
        """The kinds under which a thing is directly listed."""
        return frozenset(self._broader.get(self.canonical(name), ()))

    def is_a(self, name: str, *kinds: str) -> bool:
        """Whether a thing is of any of those kinds."""
        return not self.kinds(name).isdisjoint(map(self.canonical, kinds))

    def alike(self, name: str) -> frozenset[str]:
        """What people loosely call by that name: a mug, for "cup"."""
        return frozenset(self._alike.get(self.canonical(name), ()))

    def features_of(self, kinds: Iterable[str]) -> frozenset[str]:
        """What things of those kinds are known to be: salty, sharp."""
        return frozenset(feature for kind in kinds for feature in self._features.get(kind, ()))

    def features_named(self, noun: str) -> frozenset[str]:
        """The features that a noun stands for: spicy for "spice"."""
        return self.features & {self.canonical(noun), self.canonical(f"{noun.rstrip('e')}y")}

    def uses_of(self, kinds: Iterable[str]) -> frozenset[str]:
        """The verbs that things of those kinds are for."""
        return frozenset(use for kind in kinds for use in self._uses.get(kind, ()))

    def homes(self, kinds: frozenset[str]) -> Sequence[str]:
        """Where a thing of those kinds is put away, the best place first. The last entry that fits counts."""
        return next((places for kind, places in reversed(self._homes.items()) if kind in kinds), ())


_site: list[Entries] = []


@lru_cache(maxsize=1)
def lexicon() -> Lexicon:
    """The lexicon in use, which is read when it is first needed."""
    shipped = sorted(Path(__file__).with_name("english").glob("*.yaml"))
    return Lexicon([*map(read_entries, shipped), *_site])


def use_lexicon(path: Path | str | None) -> None:
    """Add a site's file to the shipped lexicon, in place of any earlier one, for the whole process.

    Raises InputError, naming the line, if the file cannot be used.
    """
    entries = [read_entries(Path(path).expanduser())] if path else []
    if entries != _site:
        _site[:] = entries
        lexicon.cache_clear()
