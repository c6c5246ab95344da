"""The things that a document holds. Offsets count code points of its text, end exclusive."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

ENTITY_TYPES = (
    "person",
    "organization",
    "place",
    "time",
    "event",
    "object",
    "substance",
    "animal",
    "plant",
    "abstract",
)


class Span(NamedTuple):
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Turn:
    """What one speaker says before the next one speaks. Times are in seconds."""

    speaker: str | None
    start: int
    end: int
    text: str
    start_time: float | None = None
    end_time: float | None = None


@dataclass(frozen=True, slots=True)
class EmptyNode:
    """An unspoken word of a treebank. `id` is its number in its sentence, such as "3.1"."""

    id: str
    sentence: int
    offset: int
    dependencies: str = "_"
    """Its DEPS column, such as "2:nsubj"."""


@dataclass(frozen=True, slots=True, repr=False)
class Mention:
    """An expression that refers to an entity."""

    id: int
    start: int
    end: int
    text: str
    entity: int
    head: Span | None = None
    turn: int | None = None
    score: float | None = None
    link_score: float | None = None
    spans: tuple[Span, ...] = ()
    """The pieces of a discontinuous mention; empty for any other."""
    min: tuple[Span, ...] = ()
    """The pieces of the minimal span, where a corpus gives one."""
    empty_nodes: tuple[int, ...] = ()
    """Positions in `Document.empty_nodes`. A mention of nothing else has `start == end`."""
    attributes: tuple[tuple[str, str], ...] = ()
    """A corpus's own labels, as name and value."""
    head_inferred: bool = False
    """Whether `head` was worked out from a treebank's syntax, because the file states none."""

    @property
    def pieces(self) -> tuple[Span, ...]:
        """`spans`, or the one span from `start` to `end`."""
        return self.spans or (Span(self.start, self.end),)

    def __repr__(self) -> str:
        return f"Mention({self.text!r}, {self.start}:{self.end}, entity={self.entity})"


@dataclass(frozen=True, slots=True, repr=False)
class Entity:
    """Something that the text refers to. `parts` holds the ids of the entities that a plural is made of."""

    id: int
    name: str
    mentions: tuple[Mention, ...]
    type: str | None = None
    speaker: str | None = None
    parts: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        # Choosing a name costs more than scoring a corpus, so a blank one is chosen when it is first read.
        if not self.name:
            object.__delattr__(self, "name")

    if not TYPE_CHECKING:

        def __getattr__(self, attribute: str) -> str:
            if attribute != "name":
                raise AttributeError(f"'Entity' object has no attribute {attribute!r}")
            from aforesaid.document.naming import name_of

            object.__setattr__(self, "name", name_of(self.mentions))
            return self.name

    def __repr__(self) -> str:
        return f"Entity({self.name!r}, {self.type}, {[mention.text for mention in self.mentions]})"


@dataclass(frozen=True, slots=True)
class Bridge:
    """A mention that is understood through another, without being the same thing."""

    anaphor: Mention
    antecedent: Mention
    score: float | None = None
    relation: str | None = None


@dataclass(frozen=True, slots=True)
class Deixis:
    """A mention that points to a stretch of the discourse, which runs from `start` to `end`."""

    anaphor: Mention
    start: int
    end: int
    text: str
    score: float | None = None
    spans: tuple[Span, ...] = ()
    """The pieces of an antecedent that has several; empty for any other."""

    @property
    def pieces(self) -> tuple[Span, ...]:
        """`spans`, or the one span from `start` to `end`."""
        return self.spans or (Span(self.start, self.end),)


@dataclass(frozen=True, slots=True)
class NonReferring:
    """An expression that looks like a mention and refers to nothing."""

    start: int
    end: int
    text: str
    score: float | None = None
    kind: str | None = None
    spans: tuple[Span, ...] = ()
    min: tuple[Span, ...] = ()
    attributes: tuple[tuple[str, str], ...] = ()
    part_of: tuple[int, ...] = ()
    """The ids of the plural entities that a corpus counts it into."""

    @property
    def pieces(self) -> tuple[Span, ...]:
        """`spans`, or the one span from `start` to `end`."""
        return self.spans or (Span(self.start, self.end),)


@dataclass(frozen=True, slots=True)
class LooseBridge:
    """A corpus's bridge that `Bridge` cannot hold, because an end is non-referring. Each end is in pieces."""

    anaphor: tuple[Span, ...]
    antecedent: tuple[Span, ...]
    relation: str | None = None


@dataclass(frozen=True, slots=True)
class Cluster:
    """Expressions, each in pieces, that stand for one thing. `parts` are positions of other clusters."""

    members: tuple[tuple[Span, ...], ...]
    parts: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, repr=False)
class Origin:
    """The part of a corpus file that a document was read from, so that writers can keep its other columns."""

    format: str
    path: str
    first_line: int
    """The number in the file, from 1, of `lines[0]`."""
    lines: tuple[str, ...] = ()
    token_lines: tuple[int, ...] = ()
    """For each token, its position in `lines`."""
