"""Scoring a model on the dev splits of a recipe's corpora."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from aforesaid.document import Document
from aforesaid.evaluation.run import evaluate
from aforesaid.formats import read
from aforesaid.resolver import Resolver
from aforesaid.training.corpora import CORPORA

DevSets = Mapping[str, list[Document]]

_TITLES = {
    "conll": "CoNLL F1",
    "gap": "GAP F1",
    "mentions": "Mention F1",
    "bridging_ar": "Bridging AR",
    "bridging_fbm": "Bridging FBM",
    "bridging_fbe": "Bridging FBE",
}


def read_dev(root: Path, corpora: Iterable[str], most_words: int | None = None) -> DevSets:
    """The dev sets that are there, by title."""
    patterns = {title: pattern for corpus in corpora for title, pattern in CORPORA[corpus].dev.items()}
    files = {title: sorted(root.glob(pattern)) for title, pattern in patterns.items()}
    return within(
        {title: chain.from_iterable(map(read, paths)) for title, paths in files.items()}, most_words
    )


def within(sets: Mapping[str, Iterable[Document]], most_words: int | None) -> DevSets:
    """Each set whole, or cut down to about `most_words`. Those left empty are dropped."""
    cut = {title: list(one if most_words is None else _first(one, most_words)) for title, one in sets.items()}
    return {title: documents for title, documents in cut.items() if documents}


def sample(sets: DevSets, most_words: int) -> DevSets:
    """Documents from all through each set, since corpora are sorted by genre."""
    strides = {title: sum(map(_length, documents)) // most_words + 1 for title, documents in sets.items()}
    return {title: documents[:: strides[title]] for title, documents in sets.items()}


def scores(
    resolver: Resolver, keys: Sequence[Document], measures: Iterable[str] = ("conll", "gap")
) -> dict[str, float]:
    """F1 as `aforesaid evaluate` gives it, by each measure's title."""
    result = evaluate(resolver, keys).scores.to_dict()
    return {_TITLES[name]: result[name]["f1"] for name in measures if name in result}


def _first(documents: Iterable[Document], most_words: int) -> Iterator[Document]:
    """The first documents. If the very first is several times too long, there are none."""
    total = 0
    for document in documents:
        total += _length(document)
        if total > 3 * most_words:
            return
        yield document
        if total >= most_words:
            return


def _length(document: Document) -> int:
    return len(document.tokens or document.text.split())
