"""Quoted words, sealed as one meaningless word while a goal is read: to say "open the door" opens nothing."""

import re

_QUOTED = re.compile(r"(?<=\w[ :])[\"“]([^\"“”]+)[\"”]|(?<=\w[ :])'([^']+)'(?!\w)")
_SEALED = re.compile(r"\bqq((?:[a-p]{2})+)qq\b")
_DIGITS, _LETTERS = "0123456789abcdef", "abcdefghijklmnop"


def sealed(text: str) -> str:
    """The text with each quotation that follows a word as one word."""

    def seal(quoted: re.Match[str]) -> str:
        code = (quoted[1] or quoted[2]).encode(errors="replace").hex()
        return f"qq{code.translate(str.maketrans(_DIGITS, _LETTERS))}qq"

    return _QUOTED.sub(seal, text)


def unsealed(text: str) -> str:
    """The text with what `sealed` hid, less the quotation marks."""

    def unseal(word: re.Match[str]) -> str:
        return bytes.fromhex(word[1].translate(str.maketrans(_LETTERS, _DIGITS))).decode(errors="replace")

    return _SEALED.sub(unseal, text)
