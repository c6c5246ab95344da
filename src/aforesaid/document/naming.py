"""Telling names from other mentions, and choosing what to call an entity."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from aforesaid.document.items import Mention
from aforesaid.document.phrase import READ, SHORT, phrase_of, plain_text
from aforesaid.document.pronouns import is_pronoun

Kind = Literal["name", "noun phrase", "pronoun"]

_RARE = 30  # times fewer than the usual name
_BARE = re.compile(rf"[^\W_]+(?: [^\W_]+){{0,{SHORT - 1}}}")
_VAGUE = re.compile(
    r"(?:(?:the|an?|this|that|these|those) )?(?:ones?|others?|things?|stuff|guys?|folks)", re.I
)


def kind_of(mention: Mention) -> Kind:
    """A name is a mention whose head is capitalised."""
    if is_pronoun(mention.text):
        return "pronoun"
    return "name" if phrase_of(mention).is_name else "noun phrase"


def ranked(mentions: Iterable[Mention]) -> list[Mention]:
    """Each wording once, but for pronouns: the fullest names first, then the rest in order."""
    distinct: dict[str, Mention] = {}
    counts: Counter[str] = Counter()
    for mention in mentions:
        if not is_pronoun(mention.text):
            distinct.setdefault(mention.text, mention)
            counts[mention.text] += 1
    if len(distinct) < 2:
        return list(distinct.values())
    # Among a book's hundreds of mentions, a rare wording is as likely a slip as a full name.
    usual = max((counts[text] for text, mention in distinct.items() if phrase_of(mention).is_name), default=0)
    return sorted(distinct.values(), key=lambda m: (counts[m.text] * _RARE < usual, _rank(m)))


def name_of(mentions: Sequence[Mention]) -> str:
    """The best mention on one line, without appositions, asides, markup or a possessive ending."""
    best = mentions[0] if len(mentions) == 1 else next(iter(ranked(mentions)), mentions[0])
    if _BARE.fullmatch(text := best.text[:READ]):
        return text
    return plain_text(text[: phrase_of(best).short_end]) or " ".join(text.split())


def _rank(mention: Mention) -> tuple[int, int]:
    phrase = phrase_of(mention)
    if not phrase.is_name:
        return (4 if not phrase.is_nominal else 3 if _VAGUE.fullmatch(mention.text) else 2), 0
    words = plain_text(mention.text[: phrase.short_end]).split()
    proper = [word for word in words if not word[0].islower() and not word.endswith(".") and word != "The"]
    described = any(word[0].islower() and len(word) > 3 for word in words)  # "my sister Ann"
    return int(described), -min(len(proper), 2)
