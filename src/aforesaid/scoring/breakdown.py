"""Where a response goes wrong: its mentions and its links, by kind of mention and by distance."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, get_args

from aforesaid.document import Document, Mention
from aforesaid.document.naming import Kind, kind_of
from aforesaid.scoring import pairing
from aforesaid.scoring.assignment import best_pairs
from aforesaid.scoring.side import Place, Side

KINDS = get_args(Kind)[::-1]
MENTION_OUTCOMES = ("found", "wrong_boundaries", "missed", "spurious")
LINK_OUTCOMES = ("right", "wrong", "missed", "spurious")
DISTANCES = {"same sentence": 0, "1 sentence": 1, "2-5 sentences": 5, "6+ sentences": float("inf")}

Tally = Counter[tuple[str, str]]
Chains = Sequence[Sequence[Place]]


@dataclass
class Breakdown:
    """Counts by row and outcome. Links are judged only for mentions that were found exactly."""

    mentions: Tally = field(default_factory=Counter)
    links_by_kind: Tally = field(default_factory=Counter)
    links_by_distance: Tally = field(default_factory=Counter)

    def to_dict(self) -> dict[str, Any]:
        def table(tally: Tally, rows: Iterable[str], outcomes: Sequence[str]) -> dict[str, dict[str, int]]:
            return {row: {outcome: tally[row, outcome] for outcome in outcomes} for row in rows}

        return {
            "mentions": table(self.mentions, KINDS, MENTION_OUTCOMES),
            "links_by_kind": table(self.links_by_kind, KINDS, LINK_OUTCOMES),
            # A spurious link has no antecedent in the key to measure the distance to.
            "links_by_distance": table(self.links_by_distance, DISTANCES, LINK_OUTCOMES[:-1]),
        }


def breakdown(
    keys: Sequence[Document], responses: Sequence[Document], *, singletons: bool = True
) -> Breakdown:
    result = Breakdown()
    for both in pairing.by_name(keys, responses):
        pair = pairing.pair(*both)
        ours, our_chains = _mentions(Side(pair.key), singletons)
        theirs, their_chains = _mentions(Side(pair.response, pair.translate), singletons)
        _count_mentions(result.mentions, ours, theirs)
        _count_links(result, pair.key, ours, our_chains, their_chains)
    return result


def _mentions(side: Side, singletons: bool) -> tuple[dict[Place, Mention], Chains]:
    mention_at = dict(zip(side.places, side.document.mentions, strict=True))
    chains: Any = side.identity(singletons=singletons, split=False).entities
    return {place: mention_at[place] for chain in chains for place in chain}, chains


def _count_mentions(tally: Tally, ours: Mapping[Place, Mention], theirs: Mapping[Place, Mention]) -> None:
    missed = [place for place in ours if place not in theirs]
    spurious = sorted(place for place in theirs if place not in ours)
    near = best_pairs(_overlaps(missed, spurious))
    shifted, excused = {missed[k] for k, _ in near}, {spurious[r] for _, r in near}
    for place, mention in ours.items():
        tally[
            kind_of(mention),
            "found" if place in theirs else "wrong_boundaries" if place in shifted else "missed",
        ] += 1
    tally.update((kind_of(theirs[place]), "spurious") for place in spurious if place not in excused)


def _overlaps(missed: Sequence[Place], spurious: Sequence[Place]) -> dict[tuple[int, int], float]:
    """For each pair that overlaps, the share of their joint extent that both cover."""
    extents = [_extent(place) for place in spurious]
    longest = max((end - start for start, end in extents), default=0)
    shares = {}
    for k, (start, end) in enumerate(map(_extent, missed)):
        for r in range(bisect_left(extents, (start - longest,)), bisect_left(extents, (end,))):
            if (common := min(end, extents[r][1]) - max(start, extents[r][0])) > 0:
                shares[k, r] = common / (max(end, extents[r][1]) - min(start, extents[r][0]))
    return shares


def _extent(place: Place) -> tuple[int, int]:
    pieces = place[0]
    return (pieces[0][0], pieces[-1][1]) if pieces else (0, 0)


def _count_links(
    result: Breakdown, key: Document, ours: Mapping[Place, Mention], chains: Chains, theirs: Chains
) -> None:
    """A mention's link is to the nearest earlier mention of its response entity that the key also has."""
    starts = [sentence.start for sentence in key.sentences]
    entity_of = {place: number for number, chain in enumerate(chains) for place in chain}
    antecedent = {later: earlier for chain in chains for earlier, later in pairwise(chain)}
    for chain in theirs:
        previous = None
        for position, place in enumerate(chain):
            if place not in ours:
                continue
            if place in antecedent:
                right = previous is not None and entity_of[previous] == entity_of[place]
                outcome = "right" if right else "wrong" if position else "missed"
                apart = bisect_right(starts, ours[place].start) - bisect_right(
                    starts, ours[antecedent[place]].start
                )
                result.links_by_kind[kind_of(ours[place]), outcome] += 1
                result.links_by_distance[
                    next(name for name, most in DISTANCES.items() if apart <= most), outcome
                ] += 1
            elif position:
                result.links_by_kind[kind_of(ours[place]), "spurious"] += 1
            previous = place
