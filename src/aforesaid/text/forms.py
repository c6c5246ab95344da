"""Words as the network sees them: the same however they were typeset, and of bounded length."""

import unicodedata

from aforesaid.text.characters import PUNCTUATION

_PLAIN = str.maketrans({**PUNCTUATION, "—": "--", "–": "-", "…": "...", "\xad": ""})
_ESCAPES = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"}
_LONGEST_FORM = 60  # characters


def plain(word: str) -> str:
    word = word[:_LONGEST_FORM]
    if not word.isascii():
        word = unicodedata.normalize("NFKC", word.encode(errors="replace").decode().translate(_PLAIN))
    return _ESCAPES.get(word, word)
