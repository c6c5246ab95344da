"""What to call an entity at a given place in a document."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from aforesaid.document import Document, Entity, Mention
from aforesaid.document.phrase import plain_text
from aforesaid.document.pronouns import person_of
from aforesaid.rewriting.candidates import Candidate, candidates_of
from aforesaid.rewriting.casing import Casing
from aforesaid.rewriting.confidence import scores_of
from aforesaid.rewriting.context import Context, Voice
from aforesaid.rewriting.possessives import is_possessive, possessive_of
from aforesaid.rewriting.speakers import is_anonymous, speaker_name, speaker_of

_DEEPEST, _MOST_PARTS = 3, 6  # names within names; parts in a list
_PRONOUN = re.compile(
    r"(?<![\w-])(?:[Mm][ye]|[Yy]our?|[Oo]ur|[Ww]e|us|I|[Hh]i[sm]|[Hh]er|[Ii]ts|[Tt]heir)(?![\w-])"
)


class Name(NamedTuple):
    text: str
    """As it is spelled within a sentence."""
    proper: bool
    plural: bool
    source: Mention | None = None
    score: float | None = None


class _Place(NamedTuple):
    """Where a name is wanted."""

    voice: Voice
    possessive: bool
    within: tuple[int, ...] = ()
    """The entities whose names it is to be a part of."""


class Names:
    def __init__(self, document: Document, context: Context, *, min_score: float, plurals: bool) -> None:
        self._entities = entities = document.entities
        self._context = context
        self._min_score = min_score
        self._plurals = plurals
        self._by_span = {(mention.start, mention.end): mention for mention in document.mentions}
        casing = Casing(document, context)
        self._candidates = cache(lambda entity: candidates_of(entities[entity], context, casing))
        self._scores = cache(lambda entity, source: scores_of(entities[entity], source))
        self._speaker = cache(lambda entity: speaker_of(entities[entity], context))

    def of(self, mention: Mention, *, possessive: bool) -> Name | None:
        """The best name to put for a mention, of those that are likely enough to be right."""
        return self._best(mention, _Place(self._context.voice(mention.start), possessive))

    def _best(self, mention: Mention, place: _Place) -> Name | None:
        for name in self._all(self._entities[mention.entity], place):
            score = self._scores(mention.entity, name.source).get(mention.id)
            if score is None or score >= self._min_score:
                return name._replace(score=score)
        return None

    def _all(self, entity: Entity, place: _Place) -> Iterator[Name]:
        if entity.id in place.within or len(place.within) >= _DEEPEST:
            return
        place = place._replace(within=(*place.within, entity.id))
        candidates = self._candidates(entity.id)
        proper = bool(candidates) and candidates[0].proper
        speaker = entity.speaker or (None if proper else self._speaker(entity.id))
        if speaker and not (proper and is_anonymous(speaker)):
            yield Name(speaker_name(speaker), proper=True, plural=False)
        if self._plurals and 1 < len(entity.parts) <= _MOST_PARTS and not proper:
            yield from self._by_parts(entity, place)
        for candidate in candidates:
            phrase = candidate.phrase
            brief = place.possessive and phrase.has_clause  # "the man who called's" is not English
            text = None if brief else self._wording(candidate, phrase.short_end, place)
            if text := text or self._wording(candidate, phrase.core_end, place):
                yield Name(text, candidate.proper, candidate.plural, candidate.mention)

    def _by_parts(self, entity: Entity, place: _Place) -> Iterator[Name]:
        parts = [next(self._all(self._entities[part], place), None) for part in entity.parts]
        texts = list(dict.fromkeys(part.text for part in parts if part))
        if len(texts) == len(parts):
            yield Name(f"{', '.join(texts[:-1])} and {texts[-1]}", proper=True, plural=True)

    def _wording(self, candidate: Candidate, end: int, place: _Place) -> str | None:
        """A candidate up to `end`, with names for the pronouns in it."""
        text = candidate.mention.text
        in_title = candidate.proper and not candidate.common  # as in "Elizabeth I" and "Our Town"
        pieces, done = [], 0
        for match in _PRONOUN.finditer(text, 0, end):
            word = self._inner(match[0], candidate.mention.start + match.start(), place, in_title)
            if word is None:
                return None
            if not match.start() and word != match[0]:
                candidate = candidate._replace(common=False)
            pieces += [text[done : match.start()], word]
            done = match.end()
        opening, closing = self._context.rest_of_code(candidate.mention.start, candidate.mention.start + end)
        return candidate.spelled(plain_text("".join([opening, *pieces, text[done:end], closing])))

    def _inner(self, word: str, start: int, place: _Place, in_title: bool) -> str | None:
        """What a pronoun inside a name becomes. None if the name would be wrong or circular."""
        context, end, person = self._context, start + len(word), person_of(word)
        mention, home = self._by_span.get((start, end)), context.voice(start)
        third = person in ("he", "she", "it", "they")
        if not third and (home == place.voice or (in_title and not mention)):
            return word
        name = self._best(mention, place._replace(possessive=True)) if mention else None
        if mention and not name and self._is_circular(self._entities[mention.entity], place):
            return None
        text = name and name.text
        if not text and person == "i" and home.speaker and not home.quotation:
            text = speaker_name(home.speaker)
        if not text or word.lower() in ("i", "we", "you"):  # a subject would need its verb changed
            return word if third else None
        if is_possessive(word.lower(), context.before(start), context.after(end), begins_mention=False):
            return possessive_of(text, person, context.apostrophe)
        return text

    def _is_circular(self, entity: Entity, place: _Place) -> bool:
        """As for "her" in "a woman with her dog", or in "her husband" if she is only "his wife"."""
        named = bool(self._candidates(entity.id))
        return entity.id in place.within or (named and not any(self._all(entity, place)))
