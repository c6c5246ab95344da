"""Raw text to tokens and sentences."""

from dataclasses import replace
from itertools import pairwise

from aforesaid.document import Document, Span
from aforesaid.text.blocks import find_blocks
from aforesaid.text.characters import simplify
from aforesaid.text.sentences import find_sentences
from aforesaid.text.tokens import find_tokens


def segment(document: Document) -> Document:
    """The document with tokens and sentences found in its text. None of them crosses a turn."""
    text = simplify(document.text).replace("\r\r\n", " \r\n")  # one line end, converted for Windows twice
    edges = {0, len(text), *(edge for turn in document.turns for edge in (turn.start, turn.end))}
    tokens: list[Span] = []
    sentences: list[Span] = []
    for stretch in pairwise(sorted(edges)):
        for block in find_blocks(text, *stretch):
            found = list(find_tokens(text, *block))
            tokens += found
            sentences += find_sentences(text, found)
    return replace(document, tokens=tuple(tokens), sentences=tuple(sentences))
