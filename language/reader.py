"""Text, read into clauses. Any text can be read: words that find no place are kept in `unread`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from stepgraph.language import grammar
from stepgraph.language.attachment import nested
from stepgraph.language.clause_reader import read_clause, verb_is_next
from stepgraph.language.clauses import Clause, NounPhrase, Role, Stance, Tense
from stepgraph.language.complements import Complements
from stepgraph.language.cursor import Cursor, sentences
from stepgraph.language.grammar import CONDITIONAL, CONNECTIVES, FILLERS, evened
from stepgraph.language.inflection import name_words, singular, verb_lemma
from stepgraph.language.lexicon import Action, Lexicon, Motion, lexicon
from stepgraph.language.tagging import is_gerund

_BEFORE_VERBS = evened(to="to, for", by="by", without="without, instead of, rather than")
_COORDINATING = ("", "and", "or", "but")
_GOALS = (Role.DESTINATION, Role.RECIPIENT, Role.LANDMARK)


def read(text: str, names: Iterable[str] = ()) -> tuple[Clause, ...]:
    """The clauses of a text, in the order in which they happen.

    `names`, such as those of entities, are kept whole even if their words could be taken for grammar.
    """
    return _read(text, frozenset(filter(None, map(_compound, names))), lexicon())


def read_phrase(text: str) -> NounPhrase:
    """A bare name, such as "bag of chips" or "tube_3", as a noun phrase."""
    return _read_phrase(text, lexicon())


@lru_cache(maxsize=16384)
def _compound(name: str) -> tuple[str, ...]:
    words = name_words(name)
    plain = all(word.isalpha() and len(word) > 1 for word in words) and not {"of", "the"} & {*words}
    return words if plain and len(words) > 1 else ()


@lru_cache(maxsize=16384)
def _read_phrase(text: str, _: Lexicon) -> NounPhrase:
    for cursor, _mark in sentences(text.replace("_", " ")):
        pieces = Complements(cursor).read().pieces
        if cursor.done and pieces and not pieces[0].preposition and len(pieces[0].phrases) == 1:
            phrase = nested(pieces)[0]
            whole = phrase.start == cursor.tokens[0].start and (
                pieces[1:] or phrase.end == cursor.tokens[-1].end
            )
            if whole and all(piece.preposition for piece in pieces[1:]):
                return phrase
        break
    words = name_words(text)
    codes = tuple(word for word in words if any(map(str.isdigit, word)))
    *modifiers, head = [singular(word) for word in words if word not in codes] or [""]
    return NounPhrase(text, 0, len(text), head, tuple(modifiers), codes=codes)


@lru_cache(maxsize=8192)
def _read(text: str, names: frozenset[tuple[str, ...]], _: Lexicon) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    for number, (cursor, mark) in enumerate(sentences(text, names)):
        for clause in _in_order(_with_conditions(_shared(list(_clauses(cursor))))):
            asked = mark == "?" and clause.tense != Tense.COMMAND and clause.end == cursor.tokens[-1].end
            if asked and not (clause.ensured or clause.action == "want"):
                clause = replace(clause, stance=Stance.ASKED)
            clauses.insert(len(clauses) - (clause.connective == "first"), replace(clause, sentence=number))
    return tuple(clauses)


def _clauses(cursor: Cursor) -> Iterator[tuple[Clause, bool]]:
    """Each clause of a sentence, and whether it opens the sentence or a new part of it."""
    previous: Clause | None = None
    while not cursor.done:
        connectives = _connectives(cursor, previous)
        connective = connectives[-1] if connectives else ""
        before = cursor.at
        opened = previous is None or previous.connective in CONDITIONAL
        expected = opened or connective not in (*_COORDINATING, *CONDITIONAL)
        lends = previous if previous and previous.verb and connective in (*_COORDINATING, "then") else None
        clause = replace(read_clause(cursor, lends, expected=expected), connective=connective)
        if cursor.at == before and not cursor.done:
            stray = cursor.advance()
            clause = Clause(stray.text, stray.start, stray.end, connective=connective, unread=(stray.word,))
        said = clause.verb or clause.links or clause.unread or clause.quantities or clause.states
        if said or clause.stance != Stance.ASSERTED:
            previous = _continued(clause, previous)
            yield previous, len(connectives) > 1 or before == len(connective.split())


def _connectives(cursor: Cursor, previous: Clause | None) -> list[str]:
    found: list[str] = []
    reporting = (
        previous and not previous.links and lexicon().action(previous.action) == Action(previous.action)
    )
    while not cursor.done:
        written = cursor.peek(CONNECTIVES)
        frame = max(cursor.peek(grammar.REQUESTS), cursor.peek(grammar.PROHIBITIONS), key=len)
        if len(cursor.peek(FILLERS)) > max(len(written), len(frame)):
            cursor.take(FILLERS)
        elif written:
            found.append(CONNECTIVES[cursor.take(CONNECTIVES)])
        elif cursor.word() == "that" and reporting and cursor.word(1) not in grammar.AUXILIARIES:
            found.append(cursor.advance().word)
        elif lead := cursor.peek(_BEFORE_VERBS):
            cursor.at += len(lead.split())
            if not verb_is_next(cursor) or (lead != "to" and not is_gerund(cursor.word())):
                cursor.at -= len(lead.split())
                break
            if previous or lead != "to" or "," in (token.word for token in cursor.tokens):
                found.append(_BEFORE_VERBS[lead])
        elif not cursor.take((",",)):
            break
    return found


def _continued(clause: Clause, previous: Clause | None) -> Clause:
    """The clause with the subject, tense and stance that it takes over from the one before."""
    if clause.connective == "without":
        return replace(clause, stance=Stance.DENIED, tense=previous.tense if previous else Tense.COMMAND)
    if clause.connective == "that":
        return replace(clause, ensured=True)
    if previous is None or clause.agent or not clause.verb:
        return clause
    if previous.ensured and clause.connective in ("and", "") and clause.tense == Tense.PRESENT:
        return replace(clause, ensured=True)
    opens_with_verb = [*map(verb_lemma, name_words(clause.text)[:1])] == [clause.verb]
    follows_condition = previous.connective in CONDITIONAL and clause.connective not in ("and", "or")
    return _with_subject_of(previous, clause) if opens_with_verb and not follows_condition else clause


def _with_subject_of(previous: Clause, clause: Clause) -> Clause:
    connective, shared = clause.connective, replace(clause, agent=previous.agent, tense=previous.tense)
    if connective == "to" and previous.tense == Tense.PAST:
        return replace(shared, stance=Stance.INTENDED)
    if connective == "or" or (connective in ("to", "by") and previous.tense == Tense.COMMAND):
        return replace(shared, stance=previous.stance)
    if connective in ("to", "by", "before", "after", "while"):
        return shared
    if clause.tense != Tense.COMMAND:
        return replace(clause, agent=previous.agent)
    unrealised = previous.stance in (Stance.ATTEMPTED, Stance.INTENDED) and previous.action != "want"
    if connective in ("and", "then") and previous.tense != Tense.COMMAND and not previous.ensured:
        if unrealised or (previous.stance == Stance.DENIED and previous.agent):
            return replace(shared, stance=previous.stance)
        if previous.tense == Tense.PAST and clause.verb in grammar.SAME_IN_THE_PAST:
            return shared
    return clause


def _shared(read: list[tuple[Clause, bool]]) -> list[tuple[Clause, bool]]:
    """Clauses with what they share: "grasp and lift the block", "move it to the sink, then to the rack"."""
    clauses = [clause for clause, _ in read]
    for n in range(1, len(clauses)):
        before, clause = clauses[n - 1], clauses[n]
        if _is_gapped(clause, before):
            roles = [role for role in (Role.OBJECT, Role.RECIPIENT) if not clause.phrases(role)]
            if not clause.phrases(*_GOALS) and not clause.states:
                roles += [Role.DESTINATION]
            elif Role.RECIPIENT in roles and clause.objects:
                roles.remove(Role.RECIPIENT)
            clause = replace(clause, action=before.action) if clause.action == "go" else clause
            clauses[n] = _with_links(clause, before, *roles)
    for n in range(len(clauses) - 2, -1, -1):
        clause, after = clauses[n], clauses[n + 1]
        goes = clause.motion == Motion.GO or clause.action in ("wait", "be", "check")
        bare = clause.verb and not (clause.links or clause.manner or clause.quantities or goes)
        in_step = (after.agent, after.tense) == (clause.agent, clause.tense)
        if after.connective == "but" and after.stance == Stance.ATTEMPTED and not after.links:
            clauses[n] = replace(clause, stance=Stance.ATTEMPTED)  # "...but failed"
        elif bare and in_step and after.connective in ("and", "or", ""):
            clauses[n] = _with_links(clause, after, Role.OBJECT)
        elif _is_gapped(after, clause) and not clause.phrases(*_GOALS):
            clauses[n] = _with_links(clause, after, Role.DESTINATION, Role.RECIPIENT)
    return [(clause, opens) for clause, (_, opens) in zip(clauses, read, strict=True)]


def _is_gapped(clause: Clause, before: Clause) -> bool:
    written = map(verb_lemma, clause.text.lower().split())
    return clause.verb == before.verb and clause.verb not in ("", "be", "belong", *written)


def _with_links(clause: Clause, lender: Clause, *roles: Role) -> Clause:
    links = tuple(link for link in lender.links if link.role in roles)
    alternatives = tuple(other + links for other in clause.alternatives)
    return replace(clause, links=clause.links + links, alternatives=alternatives)


def _with_conditions(read: list[tuple[Clause, bool]]) -> list[tuple[Clause, bool]]:
    """The main clauses, each holding the conditions that govern it."""
    main: list[tuple[Clause, bool]] = []
    leading: list[Clause] = []
    open_condition = False
    for n, (clause, opens) in enumerate(read):
        # In "if it is hot, stop, if it is cold, go on", each condition has its own request.
        following = next((other.connective for other, _ in read[n + 1 :]), None)
        anew = bool(main and leading) and following in ("", "then") and clause.connective == "if"
        if open_condition and clause.connective in ("and", "or") and clause.tense != Tense.COMMAND:
            conditional = True
        elif conditional := clause.connective in CONDITIONAL:
            leading = [] if opens or anew or not main else leading
            trailing = bool(main) and not (opens or anew)
        open_condition = conditional
        if not conditional:
            leading = [] if clause.connective == "otherwise" else leading
            main.append((replace(clause, conditions=tuple(leading)), opens))
        elif trailing:
            main[-1] = (replace(main[-1][0], conditions=(*main[-1][0].conditions, clause)), main[-1][1])
        else:
            leading.append(clause)
    return main + [(clause, False) for clause in leading if not main or clause not in main[-1][0].conditions]


def _in_order(read: list[tuple[Clause, bool]]) -> list[Clause]:
    """ "Wash it after you empty it" and "before you wash it, empty it" both start with the emptying."""
    clauses = [clause for clause, _ in read]
    for n, (clause, opens) in enumerate(read):
        first = n if opens else n - 1
        if clause.connective == ("before" if opens else "after") and 0 <= first < len(clauses) - 1:
            clauses[first], clauses[first + 1] = _named_first(clauses[first + 1], clauses[first])
    return clauses


def _named_first(earlier: Clause, later: Clause) -> tuple[Clause, Clause]:
    """Clauses that have changed places, with an "it" that now comes first given its noun."""
    if [phrase.head for phrase in earlier.objects] in (["it"], ["them"]) and later.objects:
        links = (replace(k, phrases=later.objects) if k.role == Role.OBJECT else k for k in earlier.links)
        return replace(earlier, links=tuple(links), alternatives=()), later
    return earlier, later
