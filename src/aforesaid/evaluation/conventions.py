"""Telling from a corpus's files which scheme it follows, and how it is customarily scored."""

import re
from collections.abc import Sequence

from aforesaid.document import Document

_ONTONOTES_ID = re.compile(r"(bc|bn|mz|nw|pt|tc|wb)/")
_FEW = 0.01


def scheme_of(documents: Sequence[Document]) -> str | None:
    """The scheme that all the documents follow, where that can be told."""
    schemes = {_scheme_of(document) for document in documents if document.mentions}
    return schemes.pop() if len(schemes) == 1 else None


def marks_singletons(documents: Sequence[Document]) -> bool:
    """Whether the corpus sets out to. If it does not, a response should not be charged for finding them."""
    if scheme := scheme_of(documents):
        return scheme != "ontonotes"
    sizes = [len(entity.mentions) for document in documents for entity in document.entities]
    return sizes.count(1) >= _FEW * len(sizes)


def _scheme_of(document: Document) -> str | None:
    name, labels = document.id or "", dict(document.mentions[0].attributes)
    if "infstat" in labels:
        return "gum"
    if "MarkableID" in labels:
        return "arrau"
    if name.endswith("_brat"):
        return "litbank"
    if name.startswith("GUM_"):  # OntoGUM has GUM's texts, without its singletons
        alone = len(document.entities) - len(document.chains)
        return "gum" if alone > len(document.chains) / 2 else "ontonotes"
    return "ontonotes" if _ONTONOTES_ID.match(name) else None
