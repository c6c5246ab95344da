"""Fitting a name into the place of a pronoun."""

from collections.abc import Sequence
from typing import NamedTuple

from aforesaid.document import Mention
from aforesaid.document.pronouns import person_of
from aforesaid.rewriting.casing import capitalised
from aforesaid.rewriting.context import Context, Word
from aforesaid.rewriting.names import Name
from aforesaid.rewriting.possessives import possessive_of
from aforesaid.rewriting.verbs import CONTRACTIONS, singular, spelled_out, verb_of


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


def annotation(mention: Mention, name: Name, after: Sequence[Word], context: Context) -> Replacement:
    """ "she [Maria]", or "she's [Maria]", so that a contraction stays whole."""
    end = after[0].end if after[0].form in CONTRACTIONS else mention.end
    return Replacement(mention.start, end, f"{context.text[mention.start : end]} [{name.text}]")


def replacement(
    mention: Mention,
    name: Name,
    possessive: bool,
    before: Sequence[Word],
    after: Sequence[Word],
    context: Context,
) -> Replacement:
    text, form = context.text, mention.text.lower()
    words = capitalised(name.text) if _takes_capital(mention, name, context) else name.text
    if possessive:
        person = person_of(mention.text) or ("they" if name.plural else None)
        words = possessive_of(words, person, context.apostrophe)
        return Replacement(mention.start, mention.end, words.upper() if mention.text.isupper() else words)
    if text.startswith(".", mention.end):  # the sentence's full stop serves "Acme Inc." too
        words = words.removesuffix(".")
    becomes_singular = form in ("i", "you", "we", "they") and not name.plural
    if after[0].form in CONTRACTIONS and (verb := spelled_out(after[0].form, after[1:])):
        verb = singular(verb) if becomes_singular else verb
        return Replacement(mention.start, after[0].end, f"{words} {verb}")
    agreeing = verb_of(form, before, after) if becomes_singular else None
    if not agreeing or singular(agreeing.form) == agreeing.form:
        return Replacement(mention.start, mention.end, words)
    verb = _spelled_like(text[agreeing.start : agreeing.end], singular(agreeing.form))
    if agreeing.start < mention.start:
        return Replacement(agreeing.start, mention.end, verb + text[agreeing.end : mention.start] + words)
    return Replacement(mention.start, agreeing.end, words + text[mention.end : agreeing.start] + verb)


def _takes_capital(mention: Mention, name: Name, context: Context) -> bool:
    """The pronoun shows whether this text capitalises its sentences, and "I" has a capital anywhere."""
    source = name.source
    is_word = source and source.text.islower() and " " not in name.text and not name.plural
    if source and is_word and context.before(source.start)[0].form in ("", "."):
        return False  # "npm" has opened a sentence just as it is
    return mention.text[0].isupper() and context.starts_sentence(mention.start)


def _spelled_like(old: str, new: str) -> str:
    new = new.replace("'", "’") if "’" in old else new
    return new.upper() if old.isupper() else capitalised(new) if old[0].isupper() else new
