"""Everything that is counted for one key document and its response."""

from aforesaid.scoring.counts import Counts
from aforesaid.scoring.matching import aligned
from aforesaid.scoring.metrics import CONLL, METRICS, Overlap, of_sets
from aforesaid.scoring.pairing import Pair
from aforesaid.scoring.partition import Partition
from aforesaid.scoring.side import Side


def compare(pair: Pair, *, singletons: bool, split: bool, match: str) -> dict[str, Counts]:
    """Counts by name. Those of a relation that neither side has are left out."""
    key, response = Side(pair.key), Side(pair.response, pair.translate)
    ours, theirs = (side.identity(singletons=singletons, split=split) for side in (key, response))
    overlap = Overlap(ours, aligned(key, response, ours, theirs, match))
    counts = {name: metric(overlap) for name, metric in METRICS.items()}
    if ours.sets or theirs.sets:
        counts |= {f"split_{name}": of_sets(overlap, METRICS[name]) for name in CONLL}
    if any(document.deixis or document.deixis_clusters for document in (pair.key, pair.response)):
        deixis = Overlap(key.deixis(), response.deixis())
        counts |= {f"deixis_{name}": METRICS[name](deixis) for name in CONLL}
    expected, found = key.non_referring(), response.non_referring()
    counts["non_referring"] = _hits(len(expected & found), len(expected), len(found))
    return counts | _bridging(key, response, ours)


def _bridging(key: Side, response: Side, entities: Partition) -> dict[str, Counts]:
    expected, found = key.anchors(), response.anchors()
    anchors = [(expected[anaphor], anchor) for anaphor, anchor in found.items() if anaphor in expected]
    entity_of = entities.entity_of() if anchors else {}
    hits = {
        "bridging_ar": len(anchors),
        "bridging_fbm": sum(ours == theirs for ours, theirs in anchors),
        "bridging_fbe": sum(
            entity_of.get(ours, ours) == entity_of.get(theirs, theirs) for ours, theirs in anchors
        ),
    }
    return {name: _hits(count, len(expected), len(found)) for name, count in hits.items()}


def _hits(hits: int, in_key: int, in_response: int) -> Counts:
    return Counts(hits, in_key, hits, in_response)
