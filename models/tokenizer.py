"""A base model's tokenizer. Only the first use of a model imports transformers, to read its files."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import tokenizers

from stepgraph.models.cache import Contents, cached


class Tokenizer:
    """`start`, `end`, `pad` and `mask` are the special tokens' ids. A user's "</s>" stays text."""

    def __init__(self, folder: Path) -> None:
        @cache
        def read() -> Contents:
            from transformers import AutoTokenizer

            found = AutoTokenizer.from_pretrained(folder)
            special = [found.cls_token_id, found.sep_token_id, found.pad_token_id, found.mask_token_id]
            return Contents([found.backend_tokenizer.to_str(), special], {})

        rules, special = (cached([folder, Path(__file__)], read) or read()).settings
        self.start, self.end, self.pad, self.mask = special
        self._rules = tokenizers.Tokenizer.from_str(rules)
        self._rules.encode_special_tokens = True
        self._rules.no_padding()
        self._rules.no_truncation()

    def encode(self, text: str) -> tokenizers.Encoding:
        """The text's `ids`, with no special ones, and the `offsets` of each in the text."""
        return self._rules.encode(text, add_special_tokens=False)

    def decode(self, ids: Sequence[int]) -> str:
        """The text of token ids, without the special ones."""
        return str(self._rules.decode(list(ids)))

    def vocabulary(self) -> dict[str, int]:
        """Each token's id."""
        return dict(self._rules.get_vocab())
