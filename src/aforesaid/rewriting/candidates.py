"""The mentions of an entity that could stand in for a pronoun, and how each reads within a sentence."""

import re
from typing import NamedTuple

from aforesaid.document import Entity, Mention
from aforesaid.document.naming import ranked
from aforesaid.document.phrase import Phrase, phrase_of, plain_text
from aforesaid.document.pronouns import is_pronoun
from aforesaid.rewriting.casing import Casing
from aforesaid.rewriting.context import Context
from aforesaid.rewriting.lexicon import COPULAS, QUANTIFIERS, looks_plural

_MOST, _LONGEST = 8, 100  # candidates, characters
_INDEFINITE = re.compile(r"\A(?:an?|some|several|many|one) (?!(?:of|lot|few|number|bit) )|(?<= and )an? ")
_COUNTED = re.compile(r"(?:two|three|four|five|six|seven|eight|nine|ten|\d{1,3}) (?!of )[a-z]")
_PRONOMINAL = re.compile(r"\Aboth\Z| of (?:them|us|you|these|those)\Z", re.I)
_MANY = re.compile(r"(?:\w+ )?(?:lots?|majority|number|rest|half|some|few) of |\d[\d,]* ", re.I)


class Candidate(NamedTuple):
    mention: Mention
    phrase: Phrase
    proper: bool
    plural: bool
    common: bool
    """Whether it owes its capital to the start of a sentence."""

    def spelled(self, text: str) -> str:
        """Its text as a later reference: "A dog" becomes "the dog"."""
        text = text[:1].lower() + text[1:] if self.common else text
        if self.proper and not text.startswith(("a ", "an ")):
            return text
        text = re.sub(r"\Aanother ", "the other ", _INDEFINITE.sub("the ", text))
        return f"the {text}" if _COUNTED.match(text) else text


def candidates_of(entity: Entity, context: Context, casing: Casing) -> list[Candidate]:
    """The best first."""
    found = []
    for mention in ranked(entity.mentions)[:_MOST]:
        phrase = phrase_of(mention)
        text = plain_text(mention.text[: phrase.short_end])
        says_nothing = is_pronoun(text) or _PRONOMINAL.search(text)
        if says_nothing or not phrase.is_nominal or not 0 < len(text) <= _LONGEST or mention.spans:
            continue
        common = casing.is_common(mention, phrase, text)
        proper = phrase.is_name and not (common and text.split()[0] == phrase.head)
        first, *rest = text.lower().split()
        # Neither "every guest" nor the "a doctor" of "she is a doctor" can take the place of a pronoun.
        quantified = first in QUANTIFIERS and not (rest and (first == "one" or text.istitle()))
        predicate = first in ("a", "an") and context.before(mention.start)[0].form in COPULAS
        if not quantified and not (predicate and mention.id != entity.mentions[0].id):
            found.append(Candidate(mention, phrase, proper, _is_plural(mention, phrase), common))
    return sorted(found, key=lambda candidate: not candidate.proper)


def _is_plural(mention: Mention, phrase: Phrase) -> bool:
    core = plain_text(mention.text[: phrase.core_end])
    noun = core.partition(" of ")[0]
    last = (
        noun.rpartition(" ")[2] if phrase.is_name else phrase.head
    )  # a corpus heads a name by its first word
    return " and " in noun or looks_plural(last) or bool(_MANY.match(core))
