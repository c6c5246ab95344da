"""A stand-in for a text that is just as long, so that patterns need know only one form of each character."""

import unicodedata
from functools import lru_cache

ACCENT = "ª"
"""Stands for a combining mark. It counts as a letter, so that a decomposed word stays whole."""
EMOJI, MODIFIER, JOINER, FLAG = "☺", "\ufe0f", "\u200d", "\U0001f1e6"

PUNCTUATION = {
    **dict.fromkeys("‘’ʼ´", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("\u2010\u2011", "-"),
}
"""Typeset marks, and how a keyboard has them."""
_PLAIN = {
    **PUNCTUATION,
    **dict.fromkeys("\n\x0b\x0c\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\ufe0e\ufe0f\u20e3", MODIFIER),
    "\r": "\r",
    "\xad": ACCENT,  # a soft hyphen lies inside a word
    JOINER: JOINER,
}


def simplify(text: str) -> str:
    """The text with straight quotes, spaces for invisible characters, and the stand-ins above."""
    table = {ord(character): _stand_in(character) for character in set(text)}
    return text.translate(table)


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    if character in _PLAIN:
        return _PLAIN[character]
    code, category = ord(character), unicodedata.category(character)
    if 0x1F3FB <= code <= 0x1F3FF or 0xE0020 <= code <= 0xE007F:  # skin tones, and the tags of flags
        return MODIFIER
    if 0x1F1E6 <= code <= 0x1F1FF:
        return FLAG
    if 0x1F000 <= code <= 0x1FAFF or 0x2600 <= code <= 0x27BF:
        return EMOJI
    if category in ("Cc", "Cf", "Zs"):
        return " "
    return ACCENT if category.startswith("M") else character
