"""Whether rewritten chunks are easier to find: BM25 over chunks, with queries made from gold chains.

    python benchmarks/retrieval.py CORPORA/gum/dev CORPORA/codi-crac/dev

A query stands for "what was said about X?". There is one for each sentence and each entity with a proper
name that the sentence refers to: the name, and two other words of the sentence. Its answer is the
sentence's chunk. Queries whose chunk already has the name show what rewriting costs.
"""

import argparse
import math
import random
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import aforesaid
from aforesaid import Document, Span
from aforesaid.document.naming import kind_of
from aforesaid.rewriting.lexicon import FUNCTION_WORDS

SYSTEMS = {
    "`rewrite_chunks`, `phrases=False`": {"phrases": False},
    "`rewrite_chunks`": {},
    "`rewrite_chunks`, `speakers` and `plurals`": {"speakers": True, "plurals": True},
}


class Query(NamedTuple):
    words: list[str]
    chunk: int
    named_inside: bool


class Index:
    """Okapi BM25 with its usual constants."""

    def __init__(self, texts: list[str], k1: float = 1.2, b: float = 0.75) -> None:
        counts = [Counter(words_of(text)) for text in texts]
        mean = sum(count.total() for count in counts) / len(counts)
        holding = Counter(word for count in counts for word in count)
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for chunk, count in enumerate(counts):
            damping = k1 * (1 - b + b * count.total() / mean)
            for word, times in count.items():
                rarity = math.log(1 + (len(counts) - holding[word] + 0.5) / (holding[word] + 0.5))
                self._weights[word][chunk] = rarity * times * (k1 + 1) / (times + damping)

    def rank(self, query: Query) -> int:
        """The place of the right chunk, from 1. It loses ties."""
        scores: Counter[int] = Counter()
        for word in query.words:
            scores.update(self._weights[word])
        return sum(score >= scores[query.chunk] for score in scores.values())


def words_of(text: str) -> list[str]:
    return [word for word in re.findall(r"\w\w+", text.lower()) if word not in FUNCTION_WORDS]


def chunks_of(document: Document, size: int) -> list[Span]:
    """Whole sentences, up to `size` characters."""
    chunks: list[Span] = []
    for start, end in document.sentences:
        chunks.append(Span(chunks.pop().start if chunks and end - chunks[-1].start <= size else start, end))
    return chunks


def queries_of(document: Document, chunks: list[Span], texts: list[str], first: int) -> Iterator[Query]:
    pick = random.Random(0)
    for entity in document.entities:
        if not any(kind_of(mention) == "name" for mention in entity.mentions) or len(entity.mentions) < 2:
            continue
        name = words_of(entity.name)
        places = {
            bisect_right(document.sentences, (mention.start, math.inf)) - 1 for mention in entity.mentions
        }
        for start, end in (document.sentences[place] for place in sorted(places)):
            others = sorted(set(words_of(document.text[start:end])) - set(name))
            if name and len(others) >= 2:
                chunk = bisect_right(chunks, (start, math.inf)) - 1
                named_inside = not set(name).isdisjoint(words_of(texts[chunk]))
                yield Query(name + pick.sample(others, 2), first + chunk, named_inside)


def unchanged(document: Document, chunks: list[Span]) -> list[str]:
    """The chunks as they are, with their speakers' labels like the rewritten ones."""
    return [str(chunk) for chunk in aforesaid.rewrite_chunks(document.without_annotation(), chunks)]


def report(corpus: Path, size: int) -> None:
    texts: dict[str, list[str]] = defaultdict(list)
    queries: list[Query] = []
    for document in aforesaid.read(corpus):
        chunks = chunks_of(document, size)
        plain = unchanged(document, chunks)
        queries += queries_of(document, chunks, plain, len(texts["As written"]))
        texts["As written"] += plain
        for system, options in SYSTEMS.items():
            texts[system] += map(str, aforesaid.rewrite_chunks(document, chunks, **options))
    groups = {
        "Name outside the chunk": [query for query in queries if not query.named_inside],
        "Name inside": [query for query in queries if query.named_inside],
        "All": queries,
    }
    print(f"\n{corpus}: {len(texts['As written'])} chunks; % found first / among the first five\n")
    print("| Chunks |", " | ".join(f"{name} ({len(group)})" for name, group in groups.items()), "|")
    print("| --- " * (len(groups) + 1) + "|")
    for system, chunk_texts in texts.items():
        index = Index(chunk_texts)
        ranks = [[index.rank(query) for query in group] for group in groups.values()]
        cells = (
            " / ".join(f"{100 * sum(rank <= k for rank in of) / max(len(of), 1):.1f}" for k in (1, 5))
            for of in ranks
        )
        print(f"| {system} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, nargs="+", help="files or folders with gold chains")
    parser.add_argument("--size", type=int, default=400, help="characters in a chunk (default: 400)")
    arguments = parser.parse_args()
    for corpus in arguments.corpora:
        report(corpus, arguments.size)


if __name__ == "__main__":
    main()
