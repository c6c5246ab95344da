"""Scoring a model on the dev splits of a recipe's corpora."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from aforesaid.document import Document
from aforesaid.evaluation.run import evaluate
from aforesaid.formats import read
from aforesaid.resolver import Resolver
from aforesaid.training.corpora import CORPORA

DevSets = Mapping[str, list[Document]]

_TITLES = {
    "conll": "CoNLL F1",
    "mentions": "Mention F1",
    "bridging_ar": "Bridging AR",
    "bridging_fbm": "Bridging FBM",
    "bridging_fbe": "Bridging FBE",
}


def read_dev(root: Path, corpora: Iterable[str], most_words: int | None = None) -> DevSets:
    """The dev sets that are there, by title, each whole or cut down to about `most_words`."""
    sets = {}
    for corpus in corpora:
        for title, pattern in CORPORA[corpus].dev.items():
            documents = (document for path in sorted(root.glob(pattern)) for document in read(path))
            sets[title] = list(documents if most_words is None else _within(documents, most_words))
    return {title: documents for title, documents in sets.items() if documents}


def sample(sets: DevSets, most_words: int) -> DevSets:
    """Documents from all through each set, since corpora are sorted by genre."""
    strides = {
        title: sum(len(d.tokens) for d in documents) // most_words + 1 for title, documents in sets.items()
    }
    return {title: documents[:: strides[title]] for title, documents in sets.items()}


def scores(
    resolver: Resolver, keys: Sequence[Document], measures: Iterable[str] = ("conll",)
) -> dict[str, float]:
    """F1 as `aforesaid evaluate` gives it, by each measure's title."""
    result = evaluate(resolver, keys).scores.to_dict()
    return {_TITLES[name]: result[name]["f1"] for name in measures if name in result}


def _within(documents: Iterable[Document], most_words: int) -> Iterator[Document]:
    """The first documents. If the very first is several times too long, there are none."""
    total = 0
    for document in documents:
        total += len(document.tokens)
        if total > 3 * most_words:
            return
        yield document
        if total >= most_words:
            return
