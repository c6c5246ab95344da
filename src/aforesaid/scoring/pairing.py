"""Pairing key and response documents, and making sure that they hold the same words."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from aforesaid.document import Document, Span
from aforesaid.errors import InputError

Translate = Callable[[int, int], tuple[int, int]]

# What stands in for a word: in files whose text is withheld, and in the reference scorer's own test data.
_PLACEHOLDERS = {"", "_", "[WORD]", "jnk"}
_VISIBLE = re.compile(r"\S")


@dataclass(frozen=True)
class Pair:
    """`translate` takes a span of the response's text to the same words in the key's."""

    key: Document
    response: Document
    translate: Translate


def same_place(start: int, end: int) -> tuple[int, int]:
    return start, end


def documents_of(given: Document | Iterable[Document], side: str) -> list[Document]:
    documents = list(given) if isinstance(given, Iterable) else [given]
    if not all(isinstance(document, Document) for document in documents):
        raise InputError(f"the {side} must be documents, such as those that aforesaid.read(path) gives")
    return documents


def by_name(keys: Sequence[Document], responses: Sequence[Document]) -> list[tuple[Document, Document]]:
    """Documents go together by id. Those left over go together in order, as formats name them differently."""
    named: defaultdict[str | None, deque[int]] = defaultdict(deque)
    for number, response in enumerate(responses):
        named[response.id].append(number)
    partners = [named[key.id].popleft() if named[key.id] else None for key in keys]
    alone = [key for key, partner in zip(keys, partners, strict=True) if partner is None]
    spare = deque(sorted(number for numbers in named.values() for number in numbers))
    if len(alone) != len(spare):
        extra, side = (alone[0], "response") if len(alone) > len(spare) else (responses[spare[0]], "key")
        raise InputError(
            f"{where(extra)}: the {side} lacks document {extra.id!r} "
            f"(documents in the key: {len(keys)}; in the response: {len(responses)})"
        )
    numbers = [spare.popleft() if partner is None else partner for partner in partners]
    return [(key, responses[number]) for key, number in zip(keys, numbers, strict=True)]


def pair(key: Document, response: Document) -> Pair:
    """Corpus files must have the same tokens. Other documents need only have the same visible characters."""
    if key.text == response.text and key.tokens == response.tokens:
        return Pair(key, response, same_place)
    difference = _first_different_word(key, response)
    if difference is None and key.tokens:
        return Pair(key, response, _by_token(key.tokens, response.tokens))
    if difference is not None and _is_tokenised(key) and _is_tokenised(response):
        ours, theirs = _word(key, difference), _word(response, difference)
        raise _differ(key, response, ours, theirs, difference, difference)
    return Pair(key, response, same_place if key.text == response.text else _by_character(key, response))


def where(document: Document, token: int | None = None) -> str:
    """The file and line of a document, or of one of its tokens."""
    if not (origin := document.origin):
        return f"document {document.id!r}"
    rows = origin.token_lines
    row = rows[min(token, len(rows) - 1)] if rows and token is not None else 0
    return f"{origin.path}, line {origin.first_line + row}"


def _is_tokenised(document: Document) -> bool:
    return bool(document.tokens and document.origin and document.origin.format != "json")


def _first_different_word(key: Document, response: Document) -> int | None:
    for number, ((a, b), (c, d)) in enumerate(zip(key.tokens, response.tokens, strict=False)):
        ours, theirs = key.text[a:b], response.text[c:d]
        if ours == theirs or ours in _PLACEHOLDERS or theirs in _PLACEHOLDERS:
            continue
        if "_".join(ours.split()) != "_".join(theirs.split()):  # a column cannot hold a space
            return number
    return None if len(key.tokens) == len(response.tokens) else min(len(key.tokens), len(response.tokens))


def _word(document: Document, token: int) -> str:
    return document.text[slice(*document.tokens[token])] if token < len(document.tokens) else ""


def _differ(key: Document, response: Document, ours: str, theirs: str, at_key: int, at: int) -> InputError:
    ours, theirs = (repr(word[:40]) if word else "the end of the document" for word in (ours, theirs))
    names = "" if key.id == response.id else f"; the key calls it {key.id!r} and the response {response.id!r}"
    return InputError(
        f"{where(response, at)}: the words differ: the response has {theirs} "
        f"where the key has {ours} ({where(key, at_key)}){names}"
    )


def _by_token(ours: Sequence[Span], theirs: Sequence[Span]) -> Translate:
    starts, ends = [token.start for token in theirs], [token.end for token in theirs]

    def translate(start: int, end: int) -> tuple[int, int]:
        first, last = max(bisect_right(starts, start) - 1, 0), min(bisect_left(ends, end), len(ends) - 1)
        return ours[first].start + start - starts[first], ours[last].end + end - ends[last]

    return translate


def _by_character(key: Document, response: Document) -> Translate:
    ours, theirs = ([found.start() for found in _VISIBLE.finditer(side.text)] for side in (key, response))
    if "".join(key.text.split()) != "".join(response.text.split()):
        ours.append(len(key.text))
        theirs.append(len(response.text))
        i, j = next(
            (i, j)
            for i, j in zip(ours, theirs, strict=False)
            if key.text[i : i + 1] != response.text[j : j + 1]
        )
        tokens = bisect_right(key.tokens, i, key=_end), bisect_right(response.tokens, j, key=_end)
        raise _differ(key, response, key.text[i : i + 20], response.text[j : j + 20], *tokens)

    def translate(start: int, end: int) -> tuple[int, int]:
        first, last = bisect_left(theirs, start), bisect_left(theirs, end) - 1
        return (ours[first], ours[last] + 1) if first <= last else (-1, -1)

    return translate


def _end(span: Span) -> int:
    return span.end
