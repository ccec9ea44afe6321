"""Labels for the mention finder, from the noun phrases that the shared reader finds."""

from collections.abc import Sequence
from itertools import accumulate

from stepgraph.language.narration.nouns import is_abstract, is_robot
from stepgraph.language.narration.references import reference
from stepgraph.language.reader import read
from stepgraph.models.tracker.mentions import BEGIN, INSIDE, OUTSIDE
from stepgraph.models.tracker.words import Span

UNSURE = -100


def label_words(words: Sequence[str], known: Sequence[Span] = ()) -> list[int]:
    """OUTSIDE, BEGIN, INSIDE or UNSURE for each word of one step. `known` are spans that are surely names."""
    text, starts = " ".join(words), [0, *accumulate(len(word) + 1 for word in words)][:-1]
    clauses = read(text)
    unread = {word for clause in clauses for word in clause.unread}
    labels = [UNSURE if word in unread else OUTSIDE for word in words]
    agents = [clause.agent for clause in clauses if clause.agent]
    for phrase in (*agents, *(phrase for clause in clauses for phrase in clause.walk())):
        said = reference(phrase)
        if not (said.borrows or is_abstract(phrase) or is_robot(phrase)):
            inside = [
                at for at, start in enumerate(starts) if phrase.end - len(said.name) <= start < phrase.end
            ]
            for at in inside:
                labels[at] = BEGIN if at == inside[0] else INSIDE
    for start, end in known:
        adjectives = start and labels[start] == INSIDE
        labels[start:end] = [INSIDE if adjectives else BEGIN] + [INSIDE] * (end - start - 1)
    return labels


def spans_of(labels: Sequence[int]) -> list[Span]:
    """The names that such labels mark."""
    spans: list[Span] = []
    for index, label in enumerate(labels):
        if label == INSIDE and spans and spans[-1][1] == index:
            spans[-1] = (spans[-1][0], index + 1)
        elif label in (BEGIN, INSIDE):
            spans.append((index, index + 1))
    return spans
