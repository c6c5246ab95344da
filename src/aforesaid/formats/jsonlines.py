"""The e2e-coref layout: a JSON object a line, with clusters of inclusive token spans."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TextIO

from aforesaid.document import Builder, Document, Origin, layout
from aforesaid.document.limits import check_nesting
from aforesaid.document.record import Record
from aforesaid.errors import InputError
from aforesaid.formats.block import at_line, first_line, stem
from aforesaid.formats.grid import Grid
from aforesaid.formats.json import values, write_line
from aforesaid.formats.losses import Losses

_SENTENCES = re.compile(r'"sentences"\s*:\s*\[\s*(\[\s*("|$)|$)')
_OWN_KEYS = {"doc_key", "sentences", "speakers", "clusters", "predicted_clusters"}
_GOLD = "gold_clusters"
"""Where `meta` keeps `clusters` if a line has `predicted_clusters` too."""


def detect(lines: Sequence[str]) -> bool:
    return first_line(lines).startswith(("{", "[")) and any(_SENTENCES.search(line) for line in lines)


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    for number, data in values(lines, path):
        with at_line(path, number):
            document = _document(data, Origin("jsonlines", path, number))
        yield document


def gold(document: Document) -> Document:
    """The document with its line's `clusters`, where it was read with its `predicted_clusters`."""
    return _annotate(document, document.meta[_GOLD]) if _GOLD in document.meta else document


def write(documents: Iterable[Document], stream: TextIO) -> None:
    with Losses("jsonlines", holds={"speakers", "meta"}) as losses:
        for number, document in enumerate(documents, 1):
            grid = Grid(document, number, losses)
            clusters: list[list[list[int]]] = [[] for _ in document.entities]
            for mention in document.mentions:
                if runs := grid.runs(mention.pieces):
                    clusters[mention.entity].append([runs[0][0], runs[-1][1]])
            others = {key: value for key, value in document.meta.items() if key not in _OWN_KEYS}
            line = {
                "doc_key": grid.name,
                "sentences": [[grid.words[token] for token in tokens] for tokens in grid.sentences],
                "speakers": [[grid.speakers[token] or "-" for token in tokens] for tokens in grid.sentences],
                "clusters": [cluster for cluster in clusters if cluster],
            }
            if _GOLD in others:
                line |= {"clusters": others.pop(_GOLD), "predicted_clusters": line["clusters"]}
            write_line(line | others, stream)


def _document(data: Any, origin: Origin) -> Document:
    record = Record(data)
    if record.get("sentences") is None:
        raise record.error("sentences", "a list of lists of words")
    if not isinstance(name := record.get("doc_key"), str | int | None):
        raise record.error("doc_key", "a string")
    meta = {key: value for key, value in data.items() if key not in _OWN_KEYS}
    check_nesting(meta, "the line")
    document = Document(
        id=stem(origin.path) if name is None else str(name),
        meta=meta,
        origin=origin,
        **layout.of_tokens(record.items("sentences"), record.items("speakers") or None),
    )
    if "predicted_clusters" not in data:
        return _annotate(document, record.items("clusters"))
    _annotate(document, record.items("clusters"))  # checked here, where the line is known
    document = replace(document, meta={**meta, _GOLD: list(record.items("clusters"))})
    return _annotate(document, record.items("predicted_clusters"))


def _annotate(document: Document, clusters: Any) -> Document:
    builder, tokens = Builder(document), document.tokens
    if not isinstance(clusters, list | tuple) or not all(isinstance(cluster, list) for cluster in clusters):
        raise InputError("each cluster must be a list of [first, last] token numbers")
    for entity, cluster in enumerate(clusters):
        for span in cluster:
            match span:
                case [int(first), int(last)] if 0 <= first <= last < len(tokens):
                    builder.add_mention(entity, tokens[first].start, tokens[last].end)
                case _:
                    raise InputError(
                        f"{reprlib.repr(span)} is not a first and last token among {len(tokens)}"
                    )
    return builder.checked().build()
