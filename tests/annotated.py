"""Invented annotated documents for the tests of formats and scoring."""

import io
import re
import warnings
from dataclasses import replace

from hypothesis import strategies as st

from aforesaid import formats
from aforesaid.document import ENTITY_TYPES, Builder, Document, Span
from aforesaid.formats.files import parse


def marked(markup: str, id: str = "demo") -> Document:
    """A document from "[a Ann] lost [b [a her] keys] . / Oh", where a slash ends a sentence."""
    sentences, opened, spans, count = [[]], [], [], 0
    for piece in re.findall(r"\[\w+|\]|[^\s\[\]]+", markup):
        if piece == "/":
            sentences.append([])
        elif piece == "]":
            spans.append((*opened.pop(), count - 1))
        elif piece.startswith("["):
            opened.append((piece[1:], count))
        else:
            sentences[-1].append(piece)
            count += 1
    document = replace(Document.from_tokens(sentences), id=id)
    builder = Builder(document)
    for entity, first, last in spans:
        builder.add_mention(entity, document.tokens[first].start, document.tokens[last].end)
    return builder.build()


def read_text(content: str, format: str | None = None, name: str = "demo") -> list[Document]:
    """In `content`, an arrow stands for a tab."""
    return list(parse(content.replace("→", "\t"), name, format)[1])


def written(documents, format: str) -> str:
    stream = io.StringIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        formats.render(documents, stream, format=format)
    return stream.getvalue()


def chains(document: Document) -> list[list[str]]:
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


_WORDS = st.sampled_from(["Ann", "it", "the", "boat", "#1", "(", ")", "|", "-", "é", "=", "%41", "🙂"])


@st.composite
def documents(draw, *, relations: bool = False, gaps: bool = False) -> Document:
    """Mentions nest and cross freely, but not within one entity, which the bracket formats cannot write."""
    sentences = draw(st.lists(st.lists(_WORDS, min_size=1, max_size=7), min_size=1, max_size=3))
    speakers = [draw(st.sampled_from([None, "Ann", "Bo"])) for _ in sentences]
    document = replace(
        Document.from_tokens(sentences, speakers), id=draw(st.sampled_from(["a", "b/c_part_002"]))
    )
    builder, tokens = Builder(document), document.tokens
    runs, start = [], 0
    for sentence in sentences:
        runs += [(a, b) for a in range(start, start + len(sentence)) for b in range(a, start + len(sentence))]
        start += len(sentence)

    def span(first: int, last: int) -> Span:
        return Span(tokens[first].start, tokens[last].end)

    placed: list[tuple[int, int, int]] = []
    for first, last in draw(st.lists(st.sampled_from(runs), unique=True, max_size=12)):
        entity, pieces = draw(st.integers(0, 3)), ()
        if gaps and last - first > 1 and draw(st.booleans()):
            entity, pieces = 100 + len(placed), (span(first, first), span(first + 2, last))
        if not any(e == entity and (a < first <= b < last or first < a <= last < b) for e, a, b in placed):
            placed.append((entity, first, last))
            builder.add_mention(entity, *span(first, last), spans=pieces)
    if relations and placed:
        handles = st.integers(0, len(placed) - 1)
        for entity in range(4):
            builder.set_type(entity, draw(st.sampled_from(ENTITY_TYPES)))
        for part in draw(st.sets(st.integers(1, 3))):
            builder.add_part(0, part)
        for anaphor in draw(st.sets(handles, max_size=2)):
            builder.add_bridge(anaphor, draw(handles), relation=draw(st.sampled_from([None, "part-of"])))
        for anaphor in draw(st.sets(handles, max_size=2)):
            builder.add_deixis(anaphor, list(draw(st.sets(st.sampled_from(document.sentences), min_size=1))))
        builder.add_non_referring(*span(*draw(st.sampled_from(runs))), kind="idiom")
    return builder.build()
