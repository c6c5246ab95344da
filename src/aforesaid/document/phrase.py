"""The shape of a mention, as far as it shows without tags: its head, and where its modifiers begin."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from aforesaid.document.items import Mention

SHORT = 7  # words
_LONGEST = 10
READ = 300  # characters; the head of any mention worth naming lies within them


def word_set(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


PREPOSITIONS = word_set(
    """about above across after against along among around as at before behind below beside between beyond by
    despite during except for from in including inside into like near of on onto outside over since such than
    through throughout till to toward towards under until upon via with within without"""
)
_SUBJECTS = word_set("i I you he she it we they")
_CLAUSE = _SUBJECTS | word_set("who whom whose which that where when why who's that's I'm you're we're")
_FINITE = word_set(
    """is are was were am has have had do does did will would could should isn't aren't wasn't don't doesn't
    didn't can't won't i'm it's he's she's we're you're they're there's"""
)
_NEVER_FIRST = _SUBJECTS | word_set("to for if whether because how what why when there")
_PAUSES = word_set(", ; : ( — – … - --")
_ARTICLES = word_set("the a an")

_ASIDE = r"\([^()]{0,200}\)|\[[\d\s,]{1,9}\]"
_WORD = re.compile(rf"(\w[^\s,;:()\[\]—…*`]*(?:[,:]\d+)*)|{_ASIDE}|([&,;:(—–…]|(?<!\S)--?(?!\S))")
_MARKUP = re.compile(rf"`([^`]+)`|\s?(?:{_ASIDE})|</?\w{{1,9}}>|[*`\[\]]|~~|(?<![^\W_])_|_(?![^\W_])")
_SPECIAL = re.compile(r"""[^\w\s.,-]|_""")
_POSSESSIVE = re.compile(r"(?<=\S) ?['’][sS]\Z|(?<=[sS]) ?['’]\Z")


class Phrase(NamedTuple):
    """Offsets count from the start of the mention."""

    head: str
    core_end: int
    """Where the head and what goes before it end: "the old bakery" in "the old bakery on Kiln Street"."""
    short_end: int
    """The same, but with the modifiers that follow if they are few and set off by no comma."""
    has_clause: bool
    """Whether those modifiers hold a relative clause."""
    is_nominal: bool
    """False for a clause or a verb, which some schemes link."""

    @property
    def is_name(self) -> bool:
        return self.is_nominal and self.head != self.head.lower() and not self.head[0].isdigit()


def phrase_of(mention: Mention) -> Phrase:
    return _parse(mention.text[:READ], mention.head.start - mention.start if mention.head else None)


def plain_text(text: str) -> str:
    """A phrase on one line, without asides, markup or a possessive ending."""
    if not _SPECIAL.search(text):
        return " ".join(text.split())
    text = " ".join(_MARKUP.sub(_unmarked, text).split())
    if sum(map(text.count, '"“”')) % 2:
        text = re.sub('["“”]', "", text).strip()
    return text if text[:1] in "'‘" and text[-1:] in "'’" else _POSSESSIVE.sub("", text)


def _unmarked(markup: re.Match[str]) -> str:
    """Code keeps its backticks where it would otherwise be read as markup, or be given a capital."""
    code = markup[1] or ""
    return markup[0] if code and (not markup.start() or _SPECIAL.search(code)) else code


@lru_cache(maxsize=4096)
def _parse(text: str, head_offset: int | None) -> Phrase:
    words = [word for word in islice(_WORD.finditer(text), 2 * _LONGEST) if word.lastindex]
    if not words:
        return Phrase(text, len(text), len(text), False, False)
    forms = [word[0].replace("’", "'") for word in words]
    starts = [*(word.start() for word in words), len(text)]
    head = max(sum(start <= head_offset for start in starts[:-1]) - 1, 0) if head_offset else 0
    pause = _first_pause(forms, head)
    cuts = [*(at for at in range(head + 1, pause) if _begins_modifier(forms, at)), pause]
    # "The University of Oslo" and "the head of sales" are nothing without their complements.
    complete = next(cut for cut in cuts if cut == pause or forms[cut] != "of")
    core = complete if complete <= _LONGEST else cuts[0]
    unfinished = forms[pause - 1] in PREPOSITIONS or forms[pause - 1] in _CLAUSE
    short = pause if pause <= SHORT and not unfinished else core
    return Phrase(
        head=forms[cuts[0] - 1 if head_offset is None else head].removesuffix("'s").rstrip("'_") or forms[0],
        core_end=starts[core],
        short_end=starts[short],
        has_clause=not _CLAUSE.isdisjoint(forms[core:short]),
        is_nominal=core <= _LONGEST and _is_nominal(forms[: core + 1], core),
    )


def _first_pause(forms: list[str], head: int) -> int:
    """The first comma or dash after the head, unless it belongs to a list, as in "Ann, Bo and Cy"."""
    for at in range(head + 1, len(forms)):
        if forms[at] in _PAUSES:
            rest = forms[at:]
            listed = "and" in rest[2:] and all(form in (",", "and") or form[0].isupper() for form in rest)
            return len(forms) if listed and len(forms) <= _LONGEST else at
    return len(forms)


def _begins_modifier(forms: list[str], at: int) -> bool:
    form = forms[at]
    if form in PREPOSITIONS or form in _CLAUSE:
        in_name = form == "I" and forms[at - 1].istitle() and at + 1 == len(forms)  # "Elizabeth I"
        return not in_name and forms[at - 1] not in ("and", "or")
    if not (form.endswith(("ed", "ing")) and form.islower() and 1 < at < len(forms) - 1):
        return False
    following = forms[at + 1]  # "the report written by Ann", but not "the old building on the corner"
    return following in _ARTICLES or following == "by" or (form.endswith("ed") and following in PREPOSITIONS)


def _is_nominal(forms: list[str], core: int) -> bool:
    first = forms[0].lower()
    if core > 1 and forms[0][0].isupper() and forms[core - 1][0].isupper():
        return True  # a title may be any words
    if len(forms) == 1:
        return not (forms[0].islower() and first.endswith("ed") and len(first) > 4 and first[-3] != "e")
    clause = first == "that" and (forms[1] in _ARTICLES or forms[1] in _SUBJECTS)
    opens = first in _NEVER_FIRST and forms[1] != "and" and not forms[0].isupper()
    return not (clause or opens or first in _FINITE - {"will"} or not _FINITE.isdisjoint(forms[1 : core - 1]))
