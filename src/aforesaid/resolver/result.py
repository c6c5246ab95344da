"""From a discourse that has been read to its end, to an annotated document."""

import numpy as np

from aforesaid.document import ENTITY_TYPES, Builder, Document
from aforesaid.resolver.discourse import Discourse
from aforesaid.resolver.referents import Node, Referent
from aforesaid.resolver.speakers import pronoun_of, voice_of
from aforesaid.text.words import NOBODY


def annotate(document: Document, discourse: Discourse) -> Document:
    builder = Builder(document)
    handles: dict[Node, int] = {}
    kept = [referent for referent in discourse.referents if _is_kept(referent, discourse)]
    for referent in kept:
        for mention in referent.mentions:
            handles[mention] = builder.add_mention(
                referent,
                *mention.span,
                head=mention.head,
                score=_rounded(mention.score),
                link_score=_rounded(mention.link_score),
            )
        votes = np.sum([mention.types for mention in referent.mentions], axis=0)
        builder.set_type(referent, ENTITY_TYPES[votes.argmax()])
    for speaker, referent in (_addressees(discourse, kept) | discourse.speakers).items():
        builder.set_speaker(referent, discourse.words.speakers[speaker])
        builder.set_type(referent, "person")
    for referent in kept:
        parts = [part for part in referent.parts if part.mentions[0] in handles]
        for part in parts if len(parts) > 1 else ():
            builder.add_part(referent, part)
    for anaphor, antecedent, score in discourse.bridges:
        if anaphor in handles and antecedent in handles:
            builder.add_bridge(handles[anaphor], handles[antecedent], score=_rounded(score))
    for anaphor, segment, score in discourse.deixis:
        if anaphor in handles:
            builder.add_deixis(handles[anaphor], [segment], score=_rounded(score))
    for span, score in discourse.non_referring:
        builder.add_non_referring(*span, score=_rounded(score))
    return builder.build()


def _is_kept(referent: Referent, discourse: Discourse) -> bool:
    first, *others = referent.mentions
    return bool(others) or first.given or (first.score or 0) > discourse.thresholds.singleton


def _addressees(discourse: Discourse, referents: list[Referent]) -> dict[int, Referent]:
    """Between two people, the one who never says "I" is still whom the other most often calls "you"."""
    words = discourse.words
    addressees: dict[int, Referent] = {}
    if len(words.speakers) == 2:
        for referent in sorted(referents, key=lambda referent: len(referent.mentions)):
            if referent.speaker == NOBODY and referent.persons == {"you"}:
                voices = {voice_of(words, m) for m in referent.mentions if pronoun_of(words, m)}
                if voices in ({0}, {1}):
                    addressees[1 - voices.pop()] = referent
    return addressees


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 4)
