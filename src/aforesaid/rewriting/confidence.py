"""How likely it is that a mention stands for the same thing as a name."""

from itertools import pairwise

from aforesaid.document import Entity, Mention
from aforesaid.document.phrase import phrase_of, plain_text
from aforesaid.document.pronouns import is_pronoun, person_of

DEFAULT_MIN_SCORE = 0.6
"""The least score of an edit, unless the caller asks for another."""

_MISMATCH = 0.4  # what is left of the score of a "they" or an "it" in the chain of a "he" or a "she"


def scores_of(entity: Entity, source: Mention | None) -> dict[int, float]:
    """By mention id, for the name that `source` gives or, without one, for a speaker's. Empty if unscored.

    A link score only says that a mention goes with some earlier one, so a sure "he" after a doubtful
    "he" is doubtful too. Scores are therefore multiplied along the chain, from where the name was last said.
    """
    mentions = entity.mentions
    if all(mention.link_score is None for mention in mentions):
        return {}
    links = [1.0 if mention.link_score is None else mention.link_score for mention in mentions]
    for at, (before, mention) in enumerate(pairwise(mentions), 1):
        if 0 < mention.start - before.end <= len(", ") and not is_pronoun(mention.text):
            links[at] = 1.0  # corpora disagree on linking appositives, so the model's doubt says nothing
    repeats = _repeats(entity, source)
    first = repeats.index(True) if any(repeats) else 0
    scores = [1.0] * len(mentions)
    for at in reversed(range(first)):
        scores[at] = links[at + 1] * scores[at + 1]
    if source and not all(is_pronoun(mention.text) for mention in mentions[:first]):
        scores[first] = links[first]  # what follows may be about those earlier words instead
    is_noun = bool(source and not phrase_of(source).is_name)  # one noun is often said of two things
    for at in range(first + 1, len(mentions)):
        scores[at] = links[at] * scores[at - 1] if not repeats[at] else links[at] if is_noun else 1.0

    persons = [person_of(mention.text) for mention in mentions]
    gendered = persons.count("he") + persons.count("she")
    odd = {person for person in ("it", "they") if persons.count(person) <= gendered}
    return {
        mention.id: round(score * (_MISMATCH if person in odd else 1), 4)
        for mention, person, score in zip(mentions, persons, scores, strict=True)
    }


def _repeats(entity: Entity, source: Mention | None) -> list[bool]:
    """Which mentions say the name again, as "Lee" does for "Ann Lee", and "I" for a speaker."""
    if source is None:
        words = set((entity.speaker or "").lower().split())
        return [person_of(mention.text) == "i" or _head(mention) in words for mention in entity.mentions]
    if not phrase_of(source).is_name:
        return [_head(mention) == _head(source) for mention in entity.mentions]
    name = plain_text(source.text).lower()
    if entity.type not in ("person", None):  # "the House" need not be "the White House"
        return [plain_text(mention.text).lower() == name for mention in entity.mentions]
    words = {*name.split(), _head(source)}
    return [not is_pronoun(mention.text) and _head(mention) in words for mention in entity.mentions]


def _head(mention: Mention) -> str:
    return phrase_of(mention).head.lower()
