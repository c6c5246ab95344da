"""Telling names from other mentions, and choosing what to call an entity."""

import re
from collections.abc import Sequence
from typing import Literal

from aforesaid.document.items import Mention
from aforesaid.document.pronouns import is_pronoun

Kind = Literal["name", "noun phrase", "pronoun"]

_SHORT = 6  # words
_POSSESSIVE = re.compile(r"(?<=\w) ?['’]s$|(?<=s) ?['’]$")


def kind_of(mention: Mention) -> Kind:
    """A name is a mention whose head is capitalised. Where no head is known, the last word stands in."""
    if is_pronoun(mention.text):
        return "pronoun"
    if mention.head:
        head = mention.text[mention.head.start - mention.start :]
    else:
        head = _POSSESSIVE.sub("", mention.text).rpartition(" ")[2]
    return "name" if head[:1].isupper() else "noun phrase"


def best_mention(mentions: Sequence[Mention]) -> Mention:
    """The most informative short mention: the fullest name, else the first noun phrase, else a pronoun."""

    def rank(mention: Mention) -> tuple[bool, bool, bool, int]:
        kind, words = kind_of(mention), mention.text.split()
        long = len(words) > _SHORT or "," in mention.text or "(" in mention.text
        if long:
            return False, True, kind != "name", len(words)
        capitals = sum(word[0].isupper() for word in words) if kind == "name" else 0
        return kind == "pronoun", False, kind != "name", -min(capitals, 2)

    return mentions[0] if len(mentions) == 1 else min(mentions, key=rank)


def name_of(mentions: Sequence[Mention]) -> str:
    """The best mention on one line, without a possessive ending."""
    return _POSSESSIVE.sub("", " ".join(best_mention(mentions).text.split()))
