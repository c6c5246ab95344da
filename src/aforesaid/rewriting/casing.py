"""Moving a phrase to another place in a sentence, where it may gain or lose a capital."""

import re
from functools import cached_property
from itertools import pairwise

from aforesaid.document import Document, Entity, Mention
from aforesaid.document.phrase import Phrase, word_set
from aforesaid.document.pronouns import person_of
from aforesaid.rewriting.context import Context
from aforesaid.rewriting.lexicon import DETERMINERS, IRREGULAR_PLURALS, looks_plural

_COMMON = (
    DETERMINERS
    | IRREGULAR_PLURALS
    | word_set(
        "seven eight nine ten other such new old young small large big good bad high low former senior"
    )
)
_COMMON_ENDING = re.compile(r"\w{3}(?:al|ic|ous|ive|ed|ing|ent|ary|ful|less|tion|ity)\Z")
_NATIONALITY = re.compile(
    r"\w+(?:(?<!ic)(?<!or)ians?|icans?|eans?|ese|ish)\Z|French|Dutch|Germans?|Greeks?|Swiss|Romans?|Jews|Muslims?"
)
_PARTITIVE = re.compile(r"(?:One|Two|Three|Four|Five|Half|Many|Several|Both|Part) of ")
_LONGER_NAME = re.compile(r"\S+ (?:and |& |de |van |von )?[A-ZÀ-Þ]")
_INNER_WORD = re.compile(r"(?<=[a-z,] )\w+")


def capitalised(name: str) -> str:
    """For the start of a sentence. "iPhone" and "eBay" stay as they are."""
    return name if name[1:2].isupper() else name[0].upper() + name[1:]


class Casing:
    """Tells whether a mention owes its capital to the start of a sentence, by how the document spells it."""

    def __init__(self, document: Document, context: Context) -> None:
        self._document = document
        self._context = context

    def is_common(self, mention: Mention, phrase: Phrase, text: str) -> bool:
        """Whether `text`, the plain form of the mention, starts in lower case within a sentence."""
        first = re.split(r"[\s'’-]", text)[0]
        if not (first.istitle() or first == "A") or not self._context.starts_sentence(mention.start):
            return False
        if first.lower() in DETERMINERS or _PARTITIVE.match(text):
            return True
        if first in self._inner_words or _NATIONALITY.fullmatch(first):
            return False
        entity = self._document.entities[mention.entity]
        seen = first.lower() in self._inner_words or first.lower() in _COMMON
        if first == phrase.head:
            return not _LONGER_NAME.match(text) and _is_common_noun(first, entity, seen)
        if phrase.is_name or text[len(first) : len(first) + 1] in "'’":
            return False
        # A model would have marked a name that stands first, as in "Norvale staff".
        return (
            seen
            or bool(_COMMON_ENDING.search(first))
            or (bool(mention.head) and mention.start not in self._nested_names)
        )

    @cached_property
    def _inner_words(self) -> frozenset[str]:
        return frozenset(_INNER_WORD.findall(self._document.text))

    @cached_property
    def _nested_names(self) -> frozenset[int]:
        """Where a mention of a person, an organisation or a place begins a longer mention."""
        mentions, entities = self._document.mentions, self._document.entities
        return frozenset(
            inner.start
            for outer, inner in pairwise(mentions)
            if inner.start == outer.start
            and entities[inner.entity].type in ("person", "organization", "place", None)
        )


def _is_common_noun(word: str, entity: Entity, seen_in_lower_case: bool) -> bool:
    persons = {person_of(mention.text) for mention in entity.mentions}
    if persons & {"he", "she"} or entity.type in ("organization", "place"):
        return False
    plural = "they" in persons and looks_plural(word)
    return plural or entity.type in ("substance", "plant") or (seen_in_lower_case and entity.type != "person")
