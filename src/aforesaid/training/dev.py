"""Scoring a model on the dev splits of a recipe's corpora."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from aforesaid.document import Document
from aforesaid.evaluation.conventions import marks_singletons, scheme_of
from aforesaid.formats import read
from aforesaid.resolver import Resolver
from aforesaid.scoring import score
from aforesaid.training.corpora import CORPORA

DevSets = Mapping[str, list[Document]]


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


def conll_scores(resolver: Resolver, sets: DevSets) -> dict[str, float]:
    """CoNLL F1 as `aforesaid evaluate` gives it."""
    scores = {}
    for title, keys in sets.items():
        responses = list(resolver.resolve_many(keys, scheme=scheme_of(keys)))
        scores[title] = score(keys, responses, singletons=marks_singletons(keys)).conll
    return scores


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
