"""What is known about spans and entities while a document is being read."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from aforesaid.document import Span
from aforesaid.text.cast import NOBODY
from aforesaid.text.words import Floats


class Name(NamedTuple):
    words: tuple[str, ...]
    """In lower case, without the title."""
    title: str | None
    personal: bool


@dataclass(eq=False, slots=True)
class Referent:
    """An entity in the making."""

    mentions: list["Node"] = field(default_factory=list)
    speaker: int = NOBODY
    type: str | None = None
    """None until it is settled, and for ever if it turns out to be no entity."""
    persons: Counter[str] = field(default_factory=Counter)
    """The pronouns that have stood for it, each as its subject form."""
    names: set[Name] = field(default_factory=set)
    parts: list["Referent"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Node:
    """A span that the network proposed as a mention, as a segment for deixis to point to, or as both."""

    span: Span
    head: Span
    first_word: int
    last_word: int
    score: float | None
    """The probability that it is a mention; None if it is only a segment."""
    segment_logit: float | None
    types: Floats
    """The probability of each entity type."""
    stands_alone: bool
    """Whether it is kept even if nothing links to it: the caller named it, or its score is high."""
    referent: Referent | None = None
    link_score: float | None = None


class Candidates(NamedTuple):
    """The earlier spans that a mention may point to."""

    nodes: list[Node]
    probabilities: dict[str, list[float]]
    """For each link layer, a probability for each node. What they leave of 1 is for "no link"."""
