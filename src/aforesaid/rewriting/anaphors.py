"""Which mentions may give way to a name."""

import re
from collections.abc import Sequence

from aforesaid.document import Mention
from aforesaid.document.phrase import plain_text, word_set
from aforesaid.document.pronouns import person_of
from aforesaid.rewriting.context import Word
from aforesaid.rewriting.lexicon import AUXILIARIES, COPULAS

_THIRD_PERSON = word_set("he him his she her hers it its they them their theirs")
_SPEAKERS = word_set("i me my mine you your yours")
_GROUP = word_set("we us our ours")
_SHORT_PHRASE = re.compile(r"(?i:the|this|that|these|those)(?: [a-z][a-z-]*){1,2}")
_OTHER_SEX = word_set("he him his she her hers")
_STYLES = word_set("majesty highness excellency holiness honour honor lordship ladyship")
_FORMULA = re.compile(
    r"(?:you (?:guys|all|both|two|three|people|folks|lot|(?:know|see) what i mean)"
    r"|my (?:god|gosh|goodness|name is|name 's)) "
)


def is_third_person(mention: Mention) -> bool:
    return mention.text.lower() in _THIRD_PERSON and person_of(mention.text) is not None


def is_participant(mention: Mention, *, plurals: bool) -> bool:
    form = mention.text.lower()
    return form in _SPEAKERS or (plurals and form in _GROUP and person_of(mention.text) is not None)


def is_short_phrase(mention: Mention) -> bool:
    """Whether it is like "the company" or "this firm's"."""
    return len(mention.text) < 50 and bool(_SHORT_PHRASE.fullmatch(plain_text(mention.text)))


def is_fixed(form: str, before: Sequence[Word], after: Sequence[Word]) -> bool:
    """Whether a pronoun stands in a construction that no name fits."""
    previous, following = before[0].form, after[0].form
    auxiliary = previous in AUXILIARIES or previous.endswith("n't")
    opening = before[2] if previous == "n't" else before[1]
    tag = auxiliary and opening.form == "," and after[0].is_pause  # "…, isn't it?"
    presents = previous in ("here", "there") and following in COPULAS and after[1].is_pause  # "Here it is."
    either = form in _OTHER_SEX and any(  # "he or she"
        side[0].form == "or" and side[1].form in _OTHER_SEX for side in (before, after)
    )
    return (
        ((tag or presents) and form in _THIRD_PERSON)
        or either
        or (form in ("he", "she", "they") and following == "who")
        or (form in ("his", "her", "your") and after[0].capitalised and following in _STYLES)
        or _is_idiom(form, before, after)
    )


def _is_idiom(form: str, before: Sequence[Word], after: Sequence[Word]) -> bool:
    if form not in _SPEAKERS | _GROUP:
        return False
    previous, following = before[0].form, after[0].form
    if (previous, form) in (("thank", "you"), ("excuse", "me"), ("bless", "you"), ("let", "us")):
        return True
    filler = (form, following) in (("you", "know"), ("i", "mean"), ("you", "see"))
    if filler and after[1].is_pause and previous not in AUXILIARIES and not previous.endswith("n't"):
        return True
    if _FORMULA.match(" ".join([form, *(word.form for word in after)])):
        return True
    # A reflexive has no third-person form while the speaker's gender is unknown, so its subject stays too.
    reflexive = {"i": "myself", "you": "yourself", "we": "ourselves"}.get(form)
    return (
        next((word.form for word in after if word.is_pause or word.form in (reflexive, form)), "")
        == reflexive
    )
