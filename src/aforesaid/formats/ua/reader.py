"""Reading Universal Anaphora."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from aforesaid.document import ENTITY_TYPES, Builder, Cluster, Document, LooseBridge, Span, layout
from aforesaid.document.deixis import clusters_of
from aforesaid.errors import AforesaidWarning
from aforesaid.formats.block import Block, blocks, comment, first_row, is_newdoc, stem
from aforesaid.formats.ua.markables import (
    BRIDGING,
    DEIXIS,
    IDENTITY,
    NOM_SEM,
    PSEUDO,
    Markable,
    read_column,
)


def detect(lines: Sequence[str]) -> bool:
    opening = lines[:20]
    if any(line.startswith("# global.columns") and "IDENTITY" in line for line in opening):
        return True
    columns = first_row(lines).split()
    fits = len(columns) > IDENTITY and (columns[IDENTITY] == "_" or "EntityID=" in columns[IDENTITY])
    return fits and any(map(is_newdoc, opening))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    starts = [row for row, line in enumerate(lines) if is_newdoc(line.lstrip())]
    for block in blocks(lines, path, starts):
        yield _Annotator(block, *_words(block)).document()


def _words(block: Block) -> tuple[Document, list[int], list[list[str]]]:
    """The bare document, and each token's row and columns."""
    name, speaker = stem(block.path), None
    sentences: list[list[str]] = []
    speakers: list[str | None] = []
    words: list[str] = []
    rows, table = [], []
    for row, columns in enumerate(map(str.split, block.lines)):
        if not columns:
            words = []
        elif columns[0][0] == "#":
            key, value = comment(block.lines[row].strip())
            if key == "newdoc id":
                name = value
            elif key in ("speaker", "setting"):
                speaker = value if key == "speaker" else None
        elif len(columns) > IDENTITY:
            if not words:
                sentences.append(words)
                speakers.append(speaker)
            words.append(columns[1])
            rows.append(row)
            table.append(columns)
        else:
            raise block.error(row, f"expected at least {IDENTITY + 1} columns, found {len(columns)}")
    _check_widths(block, rows, table)
    return (
        Document(id=name, origin=block.origin("ua", rows), **layout.of_tokens(sentences, speakers)),
        rows,
        table,
    )


def _check_widths(block: Block, rows: list[int], table: list[list[str]]) -> None:
    """Rows are equally wide, though NOM_SEM may be blank. A shifted cell would pass for no annotation."""
    widths = Counter(map(len, table))
    usual = max(widths, key=widths.__getitem__, default=0)
    allowed = (NOM_SEM, NOM_SEM + 1) if usual in (NOM_SEM, NOM_SEM + 1) else (usual,)
    for row, columns in zip(rows, table, strict=True):
        if len(columns) not in allowed:
            raise block.error(row, f"expected {' or '.join(map(str, allowed))} columns, found {len(columns)}")
        if "MarkableID=" in columns[IDENTITY - 1]:
            raise block.error(
                row, f"a markable stands in column {IDENTITY}, so a column is missing before it"
            )


class _Annotator:
    def __init__(self, block: Block, document: Document, rows: list[int], table: list[list[str]]) -> None:
        self._block, self._rows, self._tokens = block, rows, document.tokens
        self._cells = list(zip_longest(*table, fillvalue="_"))
        self._builder = Builder(document)
        self._identity = {markable.id: markable for markable in self._column(IDENTITY)}
        self._handles: dict[str, int] = {}

    def document(self) -> Document:
        self._add_markables()
        loose, clusters = self._add_bridges(), self._add_deixis()
        document = self._block.build(self._builder)
        expressed = _unordered(clusters) == _unordered(clusters_of(document.deixis))
        return replace(document, loose_bridges=loose, deixis_clusters=() if expressed else clusters)

    def _column(self, column: int) -> list[Markable]:
        return read_column(
            self._block, self._rows, column, self._cells[column] if self._cells[column:] else ()
        )

    def _pieces(self, markable: Markable) -> tuple[Span, ...]:
        pieces: list[Span] = []
        reached = -2
        for first, last in sorted(markable.runs):
            start = pieces.pop().start if first <= reached + 1 else self._tokens[first].start
            reached = max(reached, last)
            pieces.append(Span(start, self._tokens[reached].end))
        return tuple(pieces)

    def _add_markables(self) -> None:
        semantics = {markable.id: markable.fields for markable in self._column(NOM_SEM)}
        pseudo: set[str] = set()
        for markable in self._identity.values():
            labels = markable.fields | semantics.get(markable.id, {})
            entity = labels.pop("EntityID")
            labels.pop("ElementOf", None)
            if entity in pseudo:
                cause = (
                    f"non-referring markables share the id {entity}; as in the UA scorer, the first counts"
                )
                warnings.warn(f"{self._block.path}: {cause}", AforesaidWarning, stacklevel=2)
            elif entity.endswith(PSEUDO):
                pseudo.add(entity)
                kind = labels.pop("SemType", None) or None
                self._builder.add_non_referring(
                    kind=kind, part_of=markable.plurals, **self._fields(markable, labels)
                )
            else:
                self._handles[markable.id] = self._builder.add_mention(
                    entity, **self._fields(markable, labels)
                )
                if labels.get("Entity_Type") in ENTITY_TYPES:
                    self._builder.set_type(entity, labels["Entity_Type"])
                for plural in markable.plurals:
                    self._builder.add_part(plural, entity)

    def _fields(self, markable: Markable, labels: dict[str, str]) -> dict[str, Any]:
        pieces = self._pieces(markable)
        minimal = self._minimal(markable)
        if minimal:  # one that lies outside its markable is kept as a mere label
            del labels["Min"]
        return {
            "start": pieces[0].start,
            "end": pieces[-1].end,
            "spans": pieces if len(pieces) > 1 else (),
            "min": minimal,
            "attributes": tuple(labels.items()),
        }

    def _minimal(self, markable: Markable) -> tuple[Span, ...]:
        numbers = markable.fields.get("Min", "").split(",")
        if not all(number.isdecimal() and len(number) < 10 for number in numbers):
            return ()
        first, last = int(numbers[0]) - 1, int(numbers[-1]) - 1
        inside = min(markable.runs)[0] <= first <= last <= max(end for _, end in markable.runs)
        return (Span(self._tokens[first].start, self._tokens[last].end),) if inside else ()

    def _add_bridges(self) -> tuple[LooseBridge, ...]:
        loose: list[LooseBridge] = []
        unusual: set[str] = set()  # an anaphor's later links join its loose one, so that their order is kept
        for link in self._column(BRIDGING):
            ends, relation = (link.id, link.fields["MentionAnchor"]), link.fields.get("Rel") or None
            if not all(end in self._identity for end in ends):
                cause = "a bridge names a markable that does not exist; as in the UA scorer, it is skipped"
                warnings.warn(f"{self._block.path}: {cause}", AforesaidWarning, stacklevel=2)
            elif all(end in self._handles for end in ends) and link.id not in unusual:
                self._builder.add_bridge(self._handles[ends[0]], self._handles[ends[1]], relation=relation)
            else:
                unusual.add(link.id)
                anaphor, anchor = (self._pieces(self._identity[end]) for end in ends)
                loose.append(LooseBridge(anaphor, anchor, relation))
        return tuple(loose)

    def _add_deixis(self) -> tuple[Cluster, ...]:
        members: defaultdict[str, list[Markable]] = defaultdict(list)
        parts: defaultdict[str, set[str]] = defaultdict(set)
        for markable in self._column(DEIXIS):
            members[markable.entity].append(markable)
            for plural in markable.plurals:
                parts[plural].add(markable.entity)
        for entity, own in members.items():
            related = (markable for other in {entity, *parts[entity]} for markable in members[other])
            segments = {span for one in related if one.id not in self._identity for span in self._pieces(one)}
            for anaphor in own:
                if segments and anaphor.id in self._handles:
                    self._builder.add_deixis(self._handles[anaphor.id], list(segments))
        position = {entity: number for number, entity in enumerate(members)}
        return tuple(
            Cluster(tuple(map(self._pieces, own)), tuple(sorted(position[part] for part in parts[entity])))
            for entity, own in members.items()
        )


def _unordered(clusters: Sequence[Cluster]) -> Counter[object]:
    return Counter(
        (frozenset(cluster.members), frozenset(frozenset(clusters[part].members) for part in cluster.parts))
        for cluster in clusters
    )
