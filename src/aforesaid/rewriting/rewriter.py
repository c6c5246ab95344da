"""From a resolved document to its edits."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

from aforesaid.document import Document, Mention
from aforesaid.document.phrase import plain_text
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.rewriting import anaphors, wording
from aforesaid.rewriting.confidence import DEFAULT_MIN_SCORE
from aforesaid.rewriting.context import Context, Word
from aforesaid.rewriting.lexicon import COPULAS, FUNCTION_WORDS
from aforesaid.rewriting.names import Name, Names
from aforesaid.rewriting.possessives import is_possessive
from aforesaid.rewriting.result import Edit, Rewritten, apply


def rewrite(
    document: Document,
    *,
    min_score: float = DEFAULT_MIN_SCORE,
    speakers: bool = False,
    plurals: bool = False,
    phrases: bool = False,
    annotate: bool = False,
) -> Rewritten:
    """Replace third-person pronouns by their entity's best name. All else stays, character for character.

    Args:
        document: A resolved document.
        min_score: A mention stays unless its name is at least this likely to be right.
        speakers: Also replace "I" and "you" by speakers' names, and make their verbs agree.
        plurals: Name a plural by its parts: "they" becomes "Ann and Bo".
        phrases: Also replace short noun phrases, such as "the company", by names or fuller phrases.
        annotate: Keep each mention, and add the name after it: "she [Maria]".
    """
    rewriter = Rewriter(document, Options(min_score, speakers, plurals, phrases, annotate))
    return apply(document, rewriter.edits(), 0, len(document.text))


@dataclass(frozen=True)
class Options:
    min_score: float
    speakers: bool
    plurals: bool
    phrases: bool
    annotate: bool

    def __post_init__(self) -> None:
        if not isinstance(self.min_score, int | float) or not 0 <= self.min_score <= 1:
            raise InputError(f"min_score must be a number from 0 to 1, not {self.min_score!r}")


class Rewriter:
    def __init__(self, document: Document, options: Options) -> None:
        advice = "call aforesaid.rewrite(aforesaid.resolve(text))"
        if not isinstance(document, Document):
            advice = "pass spaCy's doc._.aforesaid" if hasattr(document, "vocab") else advice
            raise InputError(f"expected a resolved Document, not {type(document).__name__}; {advice}")
        is_from_corpus = document.origin and document.tokens  # where a text may have no mention
        if not (document.model or document.mentions or is_from_corpus) and document.text.strip():
            warnings.warn(
                f"this document has not been resolved, so nothing changes; {advice}", AforesaidWarning, 3
            )
        self._document = document
        self._options = options
        self._context = Context(document)
        self._names = Names(document, self._context, min_score=options.min_score, plurals=options.plurals)
        self._mentions = sorted(document.mentions, key=lambda mention: (mention.start, -mention.end))
        self._longest = {mention.start: mention.end for mention in reversed(self._mentions)}
        self._starts = {(mention.entity, mention.start) for mention in document.mentions}
        self._ends = {(mention.entity, mention.end) for mention in document.mentions}

    def edits(self, start: int = 0) -> Iterator[Edit]:
        """From `start` on, in order, none overlapping. Their new offsets are left for `apply` to fill in."""
        done = start
        for mention in (mention for mention in self._mentions if mention.start >= start):
            if self._is_wanted(mention) and (edit := self._edit(mention)) and edit.start >= done:
                done = edit.end
                yield edit

    def _is_wanted(self, mention: Mention) -> bool:
        options, voice = self._options, self._context.voice(mention.start)
        speaker = None if voice.quotation else voice.speaker
        if options.speakers and anaphors.is_participant(mention, plurals=options.plurals):
            return bool(speaker)
        if (
            speaker
            and speaker.casefold() == (self._document.entities[mention.entity].speaker or "").casefold()
        ):
            return False  # people seldom call themselves "she", so the link is more likely wrong
        return anaphors.is_third_person(mention) or (options.phrases and anaphors.is_short_phrase(mention))

    def _edit(self, mention: Mention) -> Edit | None:
        context, form = self._context, mention.text.lower()
        before, after = context.before(mention.start), context.after(mention.end)
        if not context.is_prose(mention.start, mention.end) or anaphors.is_fixed(form, before, after):
            return None
        if is_phrase := anaphors.is_short_phrase(mention):
            possessive = form.endswith(("'", "’", "'s", "’s"))
        else:
            possessive = is_possessive(form, before, after, self._longest[mention.start] > mention.end)
        name = self._names.of(mention, possessive=possessive)
        if not name or self._identifies(mention, name, before, after):
            return None
        if not (name.proper or anaphors.is_third_person(mention) or (is_phrase and _is_fuller(name, form))):
            return None
        if name.source is mention or name.text.lower() == plain_text(form):
            return None
        if self._options.annotate:
            start, end, new = wording.annotation(mention, name, after, context)
        else:
            start, end, new = wording.replacement(mention, name, possessive, before, after, context)
        source = name.source.id if name.source else None
        return Edit(
            start, end, 0, 0, context.text[start:end], new, mention.id, mention.entity, source, name.score
        )

    def _identifies(self, mention: Mention, name: Name, before: list[Word], after: list[Word]) -> bool:
        """Whether the mention is being equated with its name, which would give "Ann is Ann" or "Ann, Ann"."""
        entity = mention.entity
        copula_follows, copula_precedes = (side[0].form in COPULAS for side in (after, before))
        predicate = after[2] if after[1].form in ("called", "named") else after[1]
        if copula_follows and (entity, predicate.start) in self._starts:
            content = set(name.text.lower().split()) - FUNCTION_WORDS
            return any(word.form in content for word in after[1:5])
        if not anaphors.is_short_phrase(mention):
            return False
        left = before[1] if copula_precedes or before[0].form in (",", "(") else before[0]
        right = after[1] if after[0].form == "," else after[0]
        return (entity, left.end) in self._ends or (entity, right.start) in self._starts


def _is_fuller(name: Name, phrase: str) -> bool:
    """As "the billing service" is than "this service"."""
    fuller, shorter = (set(plain_text(text).lower().split()) - FUNCTION_WORDS for text in (name.text, phrase))
    return shorter < fuller
