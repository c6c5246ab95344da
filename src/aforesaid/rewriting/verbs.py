"""Keeping a verb right when its subject changes: contractions and agreement."""

from collections.abc import Sequence

from aforesaid.document.phrase import word_set
from aforesaid.rewriting import lexicon
from aforesaid.rewriting.context import Word
from aforesaid.rewriting.lexicon import is_adverb, is_regular_past

CONTRACTIONS = {"'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'s": None, "'d": None}

_SINGULAR = {"am": "is", "are": "is", "were": "was", "have": "has", "do": "does"}
_SINGULAR |= {f"{plural}n't": f"{singular}n't" for plural, singular in _SINGULAR.items()}
_SINGULAR |= {"wanna": "wants to", "gotta": "has to"}
_STATES = word_set(
    """worried tired married engaged divorced interested excited pleased scared bored annoyed confused
    surprised disappointed concerned embarrassed exhausted thrilled satisfied convinced determined supposed
    allowed based located called named related involved qualified retired complicated closed broken stuck
    born frozen drunk"""
)
_NEVER_PASSIVE = word_set(
    "been got gotten had become come arrived died happened fallen risen lived stayed seemed"
)
_OBJECTS = lexicon.DETERMINERS | lexicon.PRONOUNS
_BEFORE_CLAUSE = (
    lexicon.CONJUNCTIONS
    | lexicon.QUESTION_WORDS
    | word_set(
        """that as before after since until now then well yes yeah no ok okay oh um uh maybe perhaps
        sometimes also think thought know knew hope guess said say says mean suppose believe sure glad bet
        wish assume imagine is was realize realise heard seems something anything everything all thing
        things way time today"""
    )
)


def spelled_out(contraction: str, after: Sequence[Word]) -> str | None:
    """The verb that a contraction stands for, or None if the next words leave that open ("she's left")."""
    if verb := CONTRACTIONS[contraction]:
        return verb
    first, second, *_ = [word.form for word in after if not is_adverb(word.form)]
    either = first in lexicon.UNCHANGING | lexicon.BASE_OR_PARTICIPLE
    participle = is_regular_past(first) or first in lexicon.PAST_OR_PARTICIPLE | lexicon.PARTICIPLE_ONLY
    if contraction == "'d":
        return (
            None
            if either or not first[-1:].isalpha()
            else "had"
            if participle or first == "better"
            else "would"
        )
    if first in _NEVER_PASSIVE:
        return "has"
    if not (participle or either) or second == "by":
        return "is"
    if second in _OBJECTS or second.isdigit():
        return None if first in ("called", "named", "considered") else "has"
    return "is" if first in _STATES else None


def singular(verb: str) -> str:
    """The form that goes with "Ann", of a verb that went with "I", "you", "we" or "they"."""
    if verb in _SINGULAR:
        return _SINGULAR[verb]
    past = (
        is_regular_past(verb) or verb in lexicon.PAST_ONLY | lexicon.PAST_OR_PARTICIPLE | lexicon.UNCHANGING
    )
    unfit = verb in lexicon.PARTICIPLE_ONLY or verb in ("gonna", "better", "all", "both")
    inflected = (verb.endswith("s") and not verb.endswith(("ss", "cus"))) or (
        verb.endswith("ing") and len(verb) > 5
    )
    if past or unfit or inflected or not verb.isalpha() or verb in lexicon.FUNCTION_WORDS - {"like"}:
        return verb
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "go", "do", "cho")) else "s")


def verb_of(form: str, before: Sequence[Word], after: Sequence[Word]) -> Word | None:
    """The verb that agrees with a subject pronoun: the next one, or the auxiliary before it in a question."""
    if after[0].form in ("and", "or") or before[0].form in ("or", "nor"):
        return None
    following = next(word for word in after if not is_adverb(word.form))
    auxiliary = before[0].form.removesuffix("n't") in lexicon.AUXILIARIES or before[0].form.endswith("n't")
    if auxiliary and _is_inverted(before, following):
        return before[0]
    if (
        before[0].form == "and"
        and form in ("i", "you")
        and not before[1].is_pause
        and _is_coordinated(before)
    ):
        return None
    if following.capitalised:  # "you Tom"
        return None
    certain = form != "you" or following.form.removesuffix("n't") in lexicon.AUXILIARIES - {
        "do",
        "have",
        "be",
    }
    return following if certain or before[0].is_pause or before[0].form in _BEFORE_CLAUSE else None


def _is_inverted(before: Sequence[Word], following: Word) -> bool:
    """ "What do you want", but not "the point is you want it" or "if you do they will"."""
    if following.form in lexicon.AUXILIARIES - {"have", "do", "be", "been", "had"} or before[0].form == "is":
        return False
    asks = any(word.form in lexicon.QUESTION_WORDS for word in before[1:5])
    return before[1].form not in lexicon.PRONOUNS and (
        before[1].is_pause or before[1].form in _BEFORE_CLAUSE or asks
    )


def _is_coordinated(before: Sequence[Word]) -> bool:
    """Whether "and" joins the pronoun to a short subject ("Tom and I"), rather than to a clause."""
    length = 2 if before[2].form in lexicon.DETERMINERS - {"that"} else 1
    opening = before[length + 1]
    return opening.is_pause or opening.form in _BEFORE_CLAUSE or opening.form in ("do", "are", "have", "were")
