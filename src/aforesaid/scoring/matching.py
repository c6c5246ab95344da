"""Deciding which response mention stands for which key mention, one to one, as the CorefUD scorer does."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from aforesaid.document import Mention, Span
from aforesaid.scoring.assignment import Cell, best_pairs
from aforesaid.scoring.counts import Counts
from aforesaid.scoring.partition import Partition
from aforesaid.scoring.side import Node, Place, Side

Word = int | Node
"""A token's position in the key, or an empty node."""


@dataclass(frozen=True)
class _Candidate:
    place: Place
    words: frozenset[Word]
    head: Word | None
    core: frozenset[Word]
    """What a partial match must include. If it is empty, only an exact match will do."""
    dependencies: frozenset[str] | None
    """Those of the head, if that is an empty node."""


def aligned(key: Side, response: Side, ours: Partition, theirs: Partition, match: str) -> Partition:
    """The response's partition, with each mention made equal to its twin in the key and to no other."""
    if match == "exact" and not any(map(_is_zero, key.document.mentions)):
        return theirs
    words = key.document.tokens or [Span(at, at + 1) for at in range(len(key.document.text))]
    keys, responses = _candidates(key, ours, words), _candidates(response, theirs, words)
    names: dict[Hashable, Hashable] = {one.place: ("twinless", one.place) for one in responses}
    for weigh in (_zeros, _identical, _overlapping):
        # The least of nudges gives a tie to the mentions that come first.
        nudge = 1e-7 / (len(keys) + len(responses) + 1)
        cells = best_pairs(
            {(k, r): weight - nudge * (k + r) for (k, r), weight in weigh(keys, responses, match)}
        )
        names |= {responses[r].place: keys[k].place for k, r in cells}
        rows, columns = {k for k, _ in cells}, {r for _, r in cells}
        keys = [one for k, one in enumerate(keys) if k not in rows]
        responses = [one for r, one in enumerate(responses) if r not in columns]
    return theirs.renamed(names)


def _is_zero(mention: Mention) -> bool:
    return bool(mention.empty_nodes) and mention.head is None


def _candidates(side: Side, partition: Partition, tokens: Sequence[Span]) -> list[_Candidate]:
    starts, ends = [token.start for token in tokens], [token.end for token in tokens]

    def words_in(spans: Iterable[tuple[int, int]]) -> list[int]:
        return [n for start, end in spans for n in range(bisect_right(ends, start), bisect_left(starts, end))]

    scored = partition.entity_of()
    found: dict[Place, _Candidate] = {}
    for mention, place in zip(side.document.mentions, side.places, strict=True):
        if place in found or place not in scored:
            continue
        words, nodes = words_in(place[0]), [side.node(position) for position in mention.empty_nodes]
        core: Sequence[Word]
        dependencies = None
        if _is_zero(mention):
            core = nodes[:1]
            dependencies = frozenset(
                side.document.empty_nodes[mention.empty_nodes[0]].dependencies.split("|")
            )
        elif mention.head_inferred:
            core = words[:1]
        else:
            core = words_in(side.place([mention.head] if mention.head else mention.min)[0])
        head = core[-1] if core else next(iter(words), None)
        found[place] = _Candidate(place, frozenset([*words, *nodes]), head, frozenset(core), dependencies)
    return [found[place] for place in sorted(found, key=_position)]


def _position(place: Place) -> tuple[tuple[int, ...], tuple[Node, ...]]:
    pieces, nodes = place
    return (pieces[0][0], pieces[-1][1]) if pieces else (), nodes


Weights = Iterator[tuple[Cell, float]]


def _zeros(keys: Sequence[_Candidate], responses: Sequence[_Candidate], match: str) -> Weights:
    """Empty nodes of one sentence go together by what they depend on, wherever they were put."""
    in_sentence = _index((r, [one.head[0]]) for r, one in enumerate(responses) if isinstance(one.head, tuple))
    for k, ours in enumerate(keys):
        for r in in_sentence.get(ours.head[0], ()) if isinstance(ours.head, tuple) else ():
            both = [(one.dependencies or frozenset()) - {"_"} for one in (ours, responses[r])]
            parents = [frozenset(link.partition(":")[0] for link in links) for links in both]
            yield (k, r), 10 * _f1(*both) + _f1(*parents)


def _identical(keys: Sequence[_Candidate], responses: Sequence[_Candidate], match: str) -> Weights:
    row_of = {one.place: k for k, one in enumerate(keys)}
    for r, theirs in enumerate(responses):
        if (k := row_of.get(theirs.place)) is not None and (match != "head" or keys[k].head == theirs.head):
            yield (k, r), 1.0


def _overlapping(keys: Sequence[_Candidate], responses: Sequence[_Candidate], match: str) -> Weights:
    if match == "exact":
        return
    holding = _index((r, [one.head] if match == "head" else one.words) for r, one in enumerate(responses))
    for k, ours in enumerate(keys):
        for r in holding.get(ours.head, ()) if ours.words else ():
            if match == "head" or (ours.core and ours.core <= responses[r].words <= ours.words):
                yield (k, r), len(ours.words & responses[r].words) / len(ours.words)


def _index(items: Iterable[tuple[int, Iterable[Hashable]]]) -> Mapping[Hashable, list[int]]:
    index = defaultdict(list)
    for number, labels in items:
        for label in labels:
            index[label].append(number)
    return index


def _f1(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return Counts(len(ours & theirs), len(ours), len(ours & theirs), len(theirs)).f1
