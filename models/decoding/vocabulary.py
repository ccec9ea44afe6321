"""The part of a vocabulary that a model ever writes, which is all that its output projection needs."""

from collections.abc import Iterable
from dataclasses import replace

from stepgraph.models.decoding.beams import Hypothesis, Search


class Vocabulary:
    """Translates between the model's token ids and places among the kept ones."""

    def __init__(self, tokens: Iterable[int]) -> None:
        self.tokens = sorted(set(tokens))
        self._places = {token: place for place, token in enumerate(self.tokens)}

    def inward(self, search: Search) -> Search:
        """The search with places in place of token ids."""
        places = self._places
        return replace(
            search,
            prefix=tuple(places[token] for token in search.prefix),
            end=places[search.end],
            penalties=tuple((places[token], amount) for token, amount in search.penalties if token in places),
            repeatable=tuple(places[token] for token in search.repeatable if token in places),
        )

    def places(self, tokens: Iterable[int]) -> list[int]:
        """The place of each token."""
        return [self._places[token] for token in tokens]

    def outward(self, hypothesis: Hypothesis) -> Hypothesis:
        """The hypothesis with token ids in place of places."""
        return replace(hypothesis, tokens=tuple(self.tokens[place] for place in hypothesis.tokens))
