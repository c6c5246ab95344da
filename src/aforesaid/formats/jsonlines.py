"""The e2e-coref layout: a JSON object a line, with clusters of inclusive token spans."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TextIO

from aforesaid.document import Document, Origin, layout
from aforesaid.document.clusters import GOLD, with_clusters
from aforesaid.document.limits import check_nesting
from aforesaid.document.record import Record
from aforesaid.formats.block import at_line, first_line, stem
from aforesaid.formats.grid import Grid
from aforesaid.formats.json import values, write_line
from aforesaid.formats.losses import Losses

_SENTENCES = re.compile(r'"sentences"\s*:\s*\[\s*(\[\s*("|$)|$)')
_OWN_KEYS = {"doc_key", "sentences", "speakers", "clusters", "predicted_clusters"}


def detect(lines: Sequence[str]) -> bool:
    return first_line(lines).startswith(("{", "[")) and any(_SENTENCES.search(line) for line in lines)


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    for number, data in values(lines, path):
        with at_line(path, number):
            document = _document(data, Origin("jsonlines", path, number))
        yield document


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
            if GOLD in others:
                line |= {"clusters": others.pop(GOLD), "predicted_clusters": line["clusters"]}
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
        return with_clusters(document, record.items("clusters"))
    with_clusters(document, record.items("clusters"))  # checked here, where the line is known
    document = replace(document, meta={**meta, GOLD: list(record.items("clusters"))})
    return with_clusters(document, record.items("predicted_clusters"))
