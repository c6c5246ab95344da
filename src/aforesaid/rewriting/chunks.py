"""Rewriting just enough for each piece of a document to be understood alone."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import index

from aforesaid.document import Document, Mention, Span
from aforesaid.document.naming import kind_of
from aforesaid.errors import InputError
from aforesaid.rewriting.confidence import DEFAULT_MIN_SCORE
from aforesaid.rewriting.result import Edit, Rewritten, apply
from aforesaid.rewriting.rewriter import Options, Rewriter


def rewrite_chunks(
    document: Document,
    chunks: Iterable[Sequence[int]],
    *,
    min_score: float = DEFAULT_MIN_SCORE,
    speakers: bool = False,
    plurals: bool = False,
    phrases: bool = True,
    annotate: bool = False,
) -> list[Rewritten]:
    """Each chunk, with a name for its first reference to each entity that is named only outside it.

    `chunks` are `(start, end)` character offsets, and may overlap. The options are those of `rewrite`,
    but `phrases` is on, since "the company" says no more than "it" in a chunk that stands alone.
    """
    edits = list(Rewriter(document, Options(min_score, speakers, plurals, phrases, annotate)).edits())
    if not isinstance(chunks, Iterable):
        raise InputError(f"chunks must be a list of (start, end) offsets, not {type(chunks).__name__}")
    mentions = sorted(document.mentions, key=lambda mention: mention.start)
    return [
        apply(document, _needed(document, edits, mentions, chunk), *chunk)
        for chunk in [_checked(chunk, len(document.text)) for chunk in chunks]
    ]


def _checked(chunk: Sequence[int], length: int) -> Span:
    try:
        start, end = map(index, chunk)
    except (TypeError, ValueError):
        raise InputError(
            f"a chunk must be a (start, end) pair of character offsets, not {chunk!r:.40}"
        ) from None
    if not 0 <= start <= min(end, length):
        raise InputError(
            f"the chunk ({start}, {end}) does not run forwards within the text's {length} characters"
        )
    return Span(start, min(end, length))  # as in a slice, so that the last of equal chunks needs no care


def _needed(document: Document, edits: list[Edit], mentions: list[Mention], chunk: Span) -> Iterator[Edit]:
    first, last = (bisect_left(mentions, edge, key=lambda mention: mention.start) for edge in chunk)
    inside = [mention for mention in mentions[first:last] if mention.end <= chunk.end]
    first, last = (bisect_left(edits, edge, key=lambda edit: edit.start) for edge in chunk)
    replaceable = {edit.mention for edit in edits[first:last]}
    said = {(mention.entity, kind_of(mention)) for mention in inside if mention.id not in replaceable}
    done = set()
    for edit in edits[first:last]:
        kind = "name" if edit.antecedent is None else kind_of(document.mentions[edit.antecedent])
        named = (edit.entity, "name") in said or (edit.entity, kind) in said
        if not named and edit.entity not in done and edit.end <= chunk.end:
            done.add(edit.entity)
            yield edit
