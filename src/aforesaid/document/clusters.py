"""Annotation as the e2e-coref layout has it: clusters of first and last token numbers."""

import reprlib
from typing import Any

from aforesaid.document.builder import Builder
from aforesaid.document.document import Document
from aforesaid.errors import InputError

GOLD = "gold_clusters"
"""Where `meta` keeps a line's `clusters` if it has `predicted_clusters` too."""


def gold(document: Document) -> Document:
    """The document with its line's `clusters`, where it was read with its `predicted_clusters`."""
    return with_clusters(document, document.meta[GOLD]) if GOLD in document.meta else document


def with_clusters(document: Document, clusters: Any) -> Document:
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
