"""The coreference metrics of one document, worked out from the mentions that each pair of entities shares.

Split antecedents follow the Universal Anaphora scorer: a key set and a response set are
scored against each other as a miniature key and response, and count as that fraction of a shared mention.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property

from aforesaid.scoring.assignment import Cell, best_pairs
from aforesaid.scoring.counts import Counts, pooled
from aforesaid.scoring.partition import Partition

Metric = Callable[["Overlap"], Counts]


class Overlap:
    """A cell is a key entity and a response entity. `miniature` marks the comparison of two sets."""

    def __init__(self, key: Partition, response: Partition, *, miniature: bool = False) -> None:
        self.key, self.response, self.miniature = key, response, miniature
        self.key_sizes, self.response_sizes = key.sizes(), response.sizes()
        entity_of = key.entity_of()
        self.shared: Counter[Cell] = Counter(
            (entity_of[mention], number)
            for number, entity in enumerate(response.entities)
            for mention in entity
            if mention in entity_of
        )

    @cached_property
    def set_overlaps(self) -> dict[Cell, "Overlap"]:
        """Every pair of sets that have a mention in common."""
        holders = defaultdict(list)
        for plural, members in self.key.sets.items():
            for mention in members.entity_of():
                holders[mention].append(plural)
        return {
            (k, r): Overlap(self.key.sets[k], members, miniature=True)
            for r, members in self.response.sets.items()
            for k in sorted({k for mention in members.entity_of() for k in holders.get(mention, ())})
        }

    def paired_sets(self, metric: Metric) -> dict[Cell, Counts]:
        counts = {cell: metric(overlap) for cell, overlap in self.set_overlaps.items()}
        return {cell: counts[cell] for cell in best_pairs({cell: one.f1 for cell, one in counts.items()})}

    def shared_with(self, fractions: Mapping[Cell, float]) -> Mapping[Cell, float]:
        if not fractions:
            return self.shared
        return {**self.shared, **{cell: self.shared[cell] + part for cell, part in fractions.items()}}

    def shared_singletons(self) -> int:
        return sum(self.key_sizes[k] == self.response_sizes[r] == 1 for k, r in self.shared)


def mentions(overlap: Overlap) -> Counts:
    found = overlap.shared.total()
    return Counts(found, sum(map(len, overlap.key.entities)), found, sum(map(len, overlap.response.entities)))


def muc(overlap: Overlap) -> Counts:
    found = overlap.shared.total() - len(overlap.shared)
    least = 0
    if overlap.miniature:  # a member with one mention has one link to find
        found, least = found + overlap.shared_singletons(), 1
    sets = [counts for cell, counts in overlap.paired_sets(muc).items() if cell in overlap.shared]
    return Counts(
        found + sum(counts.recall for counts in sets),
        sum(max(size - 1, least) for size in overlap.key_sizes),
        found + sum(counts.precision for counts in sets),
        sum(max(size - 1, least) for size in overlap.response_sizes),
    )


def bcubed(overlap: Overlap) -> Counts:
    sets = overlap.paired_sets(bcubed)
    recalled = overlap.shared_with({cell: counts.recall for cell, counts in sets.items()})
    correct = overlap.shared_with({cell: counts.precision for cell, counts in sets.items()})
    return Counts(
        sum(shared**2 / overlap.key_sizes[k] for (k, _), shared in recalled.items()),
        sum(overlap.key_sizes),
        sum(shared**2 / overlap.response_sizes[r] for (_, r), shared in correct.items()),
        sum(overlap.response_sizes),
    )


def ceafm(overlap: Overlap) -> Counts:
    similarity = overlap.shared_with({cell: one.f1 for cell, one in overlap.paired_sets(ceafm).items()})
    total = sum(similarity[cell] for cell in best_pairs(similarity))
    return Counts(total, sum(overlap.key_sizes), total, sum(overlap.response_sizes))


def ceafe(overlap: Overlap) -> Counts:
    shared = overlap.shared_with({cell: one.f1 for cell, one in overlap.paired_sets(ceafe).items()})
    similarity = {
        (k, r): 2 * n / (overlap.key_sizes[k] + overlap.response_sizes[r]) for (k, r), n in shared.items()
    }
    total = sum(similarity[cell] for cell in best_pairs(similarity))
    return Counts(total, len(overlap.key_sizes), total, len(overlap.response_sizes))


def lea(overlap: Overlap) -> Counts:
    sets = overlap.paired_sets(lea)
    recalled = correct = float(overlap.shared_singletons())
    for (k, r), shared in overlap.shared.items():
        key_size, response_size = overlap.key_sizes[k], overlap.response_sizes[r]
        if key_size > 1 and response_size > 1:
            of_set = sets.get((k, r), _NOTHING)
            recalled += key_size * (_links(shared) + shared * of_set.recall) / _links(key_size)
            correct += response_size * (_links(shared) + shared * of_set.precision) / _links(response_size)
    return Counts(recalled, sum(overlap.key_sizes), correct, sum(overlap.response_sizes))


def blanc_coreferent(overlap: Overlap) -> Counts:
    found = sum(map(_links, overlap.shared.values())) + sum(
        overlap.shared[cell] * part for cell, part in _blanc_sets(overlap, blanc_coreferent).items()
    )
    return Counts(found, sum(map(_links, overlap.key_sizes)), found, sum(map(_links, overlap.response_sizes)))


def blanc_apart(overlap: Overlap) -> Counts:
    """Pairs in different entities on both sides, counted by inclusion and exclusion and never listed."""
    cells = overlap.shared_with(_blanc_sets(overlap, blanc_apart))
    rows, columns = [0.0] * len(overlap.key_sizes), [0.0] * len(overlap.response_sizes)
    for (k, r), shared in cells.items():
        rows[k] += shared
        columns[r] += shared
    squares = sum(n * n for n in cells.values()) - sum(n * n for n in rows) - sum(n * n for n in columns)
    found = max((sum(rows) ** 2 + squares) / 2, 0)
    return Counts(found, _pairs_apart(overlap.key_sizes), found, _pairs_apart(overlap.response_sizes))


def of_sets(overlap: Overlap, metric: Metric) -> Counts:
    """A metric on the split antecedents alone."""
    found = pooled(overlap.paired_sets(metric).values())
    in_key, in_response = (
        sum(metric(Overlap(members, members, miniature=True)).in_key for members in side.sets.values())
        for side in (overlap.key, overlap.response)
    )
    return Counts(found.recalled, in_key, found.correct, in_response)


METRICS: dict[str, Metric] = {
    metric.__name__: metric
    for metric in (mentions, muc, bcubed, ceafe, ceafm, lea, blanc_coreferent, blanc_apart)
}
CONLL = ("muc", "bcubed", "ceafe")
BLANC = ("blanc_coreferent", "blanc_apart")
_NOTHING = Counts()


def _blanc_sets(overlap: Overlap, half: Metric) -> dict[Cell, float]:
    """Identical sets count in full, even if they have no links of this kind to be paired by."""
    identical = {cell: 1.0 for cell, sets in overlap.set_overlaps.items() if ceafe(sets).f1 == 1}
    paired = {cell: counts.f1 for cell, counts in overlap.paired_sets(half).items()}
    rows, columns = {k for k, _ in paired}, {r for _, r in paired}
    return paired | {(k, r): 1.0 for k, r in identical if k not in rows and r not in columns}


def _links(size: int) -> int:
    return size * (size - 1) // 2


def _pairs_apart(sizes: list[int]) -> int:
    return _links(sum(sizes)) - sum(map(_links, sizes))
