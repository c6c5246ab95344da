"""Scoring a whole response, and the result."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from aforesaid.document import Document
from aforesaid.document.clusters import gold
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.scoring import gap, pairing
from aforesaid.scoring.comparison import compare
from aforesaid.scoring.counts import Counts, Score, mean_score, pooled
from aforesaid.scoring.metrics import BLANC, CONLL

MATCHES = ("exact", "head", "partial")

# What is reported, and the counts whose mean it is.
_ALWAYS = {name: (name,) for name in ("mentions", *CONLL, "ceafm", "lea")} | {"blanc": BLANC}
_IF_IN_KEY = {
    "non_referring": ("non_referring",),
    "split": tuple(f"split_{name}" for name in CONLL),
    **{name: (name,) for name in ("bridging_ar", "bridging_fbm", "bridging_fbe")},
    "deixis": tuple(f"deixis_{name}" for name in CONLL),
}
_GAP = {name: (name,) for name in ("gap", "gap_masculine", "gap_feminine")}


@dataclass(frozen=True, repr=False)
class Scores(Mapping[str, Score]):
    """`scores.conll` is the CoNLL F1, and `scores["muc"]` a metric's recall, precision and F1."""

    _counts: Sequence[Mapping[str, Counts]]
    """The counts behind the scores, for each document of the key."""

    @cached_property
    def metrics(self) -> Mapping[str, Score]:
        listed = defaultdict(list)
        for document in self._counts:
            for name, counts in document.items():
                listed[name].append(counts)
        total = defaultdict(Counts, {name: pooled(counts) for name, counts in listed.items()})
        present = {name: parts for name, parts in _IF_IN_KEY.items() if any(total[p].in_key for p in parts)}
        metrics = {}
        for name, parts in (_GAP if self.is_gap else _ALWAYS | present).items():
            counted = [total[part] for part in parts]
            if name == "blanc":  # a kind of link that neither side has is left out
                counted = [half for half in counted if half.in_key or half.in_response]
            metrics[name] = mean_score(counted)
        return metrics

    @property
    def is_gap(self) -> bool:
        return bool(self._counts) and "gap" in self._counts[0]

    @property
    def conll(self) -> float:
        if self.is_gap:
            raise InputError('GAP has no CoNLL score; see scores["gap"]')
        return sum(self[name].f1 for name in CONLL) / len(CONLL)

    @property
    def headline(self) -> float:
        """The CoNLL F1, or for GAP its F1."""
        return self["gap"].f1 if self.is_gap else self.conll

    def to_dict(self) -> dict[str, Any]:
        """What `aforesaid score --json` prints."""
        result: dict[str, Any] = {name: asdict(one) for name, one in self.metrics.items()}
        if not self.is_gap:
            return result | {"conll": {"f1": self.conll}}
        feminine, masculine = self["gap_feminine"].f1, self["gap_masculine"].f1
        return result | {"gap_bias": feminine / masculine if feminine and masculine else None}

    def __getitem__(self, name: str) -> Score:
        return self.metrics[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.metrics)

    def __len__(self) -> int:
        return len(self.metrics)

    def __repr__(self) -> str:
        name = "gap" if self.is_gap else "conll"
        return f"Scores({name}={self.headline:.2f}, {len(self._counts)} documents)"


def score(
    key_docs: Document | Iterable[Document],
    response_docs: Document | Iterable[Document],
    *,
    singletons: bool = True,
    split: bool = True,
    match: str = "exact",
) -> Scores:
    """Score a response against a key. They must hold the same documents, with the same words.

    `singletons` and `split` say whether entities of one mention and split antecedents count.
    `match` is "exact", "head" or "partial".
    """
    if match not in MATCHES:
        raise InputError(f"{match!r} is not a way to match mentions; choose from {', '.join(MATCHES)}")
    keys = [gold(key) for key in pairing.documents_of(key_docs, "key")]
    pairs = pairing.by_name(keys, pairing.documents_of(response_docs, "response"))
    if any(map(gap.is_gap, keys)):
        if other := next((key for key in keys if not gap.is_gap(key)), None):
            raise InputError(f"{pairing.where(other)}: GAP cannot be scored together with other corpora")
        return Scores(tuple(gap.counts(*both) for both in pairs))
    if not any(key.mentions for key in keys) and any(response.mentions for _, response in pairs):
        warnings.warn("the key marks no mention, so coreference scores 0", AforesaidWarning, stacklevel=2)
    if match != "exact":
        _warn_of_missing_heads(keys, match)
    options: dict[str, Any] = {"singletons": singletons, "split": split, "match": match}
    return Scores(tuple(compare(pairing.pair(*both), **options) for both in pairs))


def _warn_of_missing_heads(keys: Sequence[Document], match: str) -> None:
    mentions = [mention for key in keys for mention in key.mentions]
    if not mentions or any(not m.head_inferred and (m.head or m.min or m.empty_nodes) for m in mentions):
        return
    first_words = match == "head" or any(mention.head_inferred for mention in mentions)
    effect = "first words stand in for them, as in the CorefUD scorer" if first_words else "matching is exact"
    warnings.warn(f"the key states no heads, so {effect}", AforesaidWarning, stacklevel=3)
