"""Universal Anaphora (CONLLUA): a column each for identity, bridging and discourse deixis."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aforesaid.document import ENTITY_TYPES, Builder, Document, layout
from aforesaid.formats.block import Block, blocks, comment, first_row, pieces_of, stem

IDENTITY, BRIDGING, DEIXIS, NOM_SEM = 10, 11, 12, 14
_BRACKET = re.compile(r"\(([^()]*)|\)")
_STRUCTURAL = {"EntityID", "MarkableID", "Min", "ElementOf"}

Rows = dict[int, list[str]]


@dataclass
class _Markable:
    row: int
    fields: dict[str, str]
    tokens: list[int] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def plurals(self) -> list[str]:
        return [plural for plural in self.get("ElementOf").split(",") if plural]


def detect(lines: Sequence[str]) -> bool:
    if any(line.startswith("# global.columns") and "IDENTITY" in line for line in lines[:20]):
        return True
    columns = first_row(lines).split()
    return (
        len(columns) > IDENTITY
        and columns[0] == "1"
        and any(line.startswith("# newdoc") for line in lines[:20])
        and (columns[IDENTITY] == "_" or "EntityID=" in columns[IDENTITY])
    )


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    starts = [row for row, line in enumerate(lines) if line.startswith("# newdoc")]
    for block in blocks(lines, path, starts):
        document, rows = _words(block)
        yield _annotate(document, block, rows)


def _words(block: Block) -> tuple[Document, Rows]:
    name, speaker = stem(block.path), None
    sentences: list[list[str]] = [[]]
    speakers: list[str | None] = [None]
    rows: Rows = {}
    for row, line in enumerate(block.lines):
        if line.startswith("#"):
            key, value = comment(line)
            if key == "newdoc id":
                name = value
            elif key in ("speaker", "setting"):
                speaker = value if key == "speaker" else None
        elif not line.strip():
            sentences.append([])
            speakers.append(None)
        else:
            rows[row] = columns = line.split()
            if len(columns) <= IDENTITY:
                raise block.error(row, f"expected at least {IDENTITY + 1} columns, found {len(columns)}")
            sentences[-1].append(columns[1])
            speakers[-1] = speaker
    return Document(id=name, origin=block.origin("ua", rows), **layout.of_tokens(sentences, speakers)), rows


def _markables(block: Block, rows: Rows, column: int) -> list[_Markable]:
    markables: list[_Markable] = []
    by_id: dict[tuple[str, str], _Markable] = {}
    opened: list[tuple[int, int, _Markable]] = []
    for token, (row, columns) in enumerate(rows.items()):
        cell = columns[column] if column < len(columns) else "_"
        if cell == "_":
            continue
        if _BRACKET.sub("", cell):
            raise block.error(row, f"{cell!r} is not a run of brackets")
        for bracket in _BRACKET.finditer(cell):
            if bracket[0] != ")":
                new = _Markable(row, dict(item.partition("=")[::2] for item in bracket[1].split("|")))
                if not new.get("MarkableID") or (column in (IDENTITY, DEIXIS) and not new.get("EntityID")):
                    raise block.error(row, "a markable lacks its EntityID or its MarkableID")
                # An id that comes again adds a part to a discontinuous markable.
                markable = by_id.setdefault((new.get("MarkableID"), new.get("MentionAnchor")), new)
                if markable is new:
                    markables.append(new)
                opened.append((token, row, markable))
            elif opened:
                first, _, markable = opened.pop()
                markable.tokens += range(first, token + 1)
            else:
                raise block.error(row, "a markable closes but was never opened")
    if opened:
        raise block.error(opened[0][1], "a markable opens but never closes")
    return markables


def _annotate(document: Document, block: Block, rows: Rows) -> Document:
    builder = Builder(document)
    semantics = {markable.get("MarkableID"): markable.fields for markable in _markables(block, rows, NOM_SEM)}
    handles: dict[str, int] = {}
    for markable in _markables(block, rows, IDENTITY):
        entity, pieces = markable.get("EntityID"), pieces_of(document.tokens, markable.tokens)
        if entity.endswith("-Pseudo"):
            builder.add_non_referring(pieces[0].start, pieces[-1].end, kind=markable.get("SemType") or None)
            continue
        fields = markable.fields | semantics.get(markable.get("MarkableID"), {})
        handles[markable.get("MarkableID")] = builder.add_mention(
            entity,
            pieces[0].start,
            pieces[-1].end,
            spans=pieces if len(pieces) > 1 else (),
            min=pieces_of(document.tokens, _minimal(markable)),
            attributes=tuple(item for item in fields.items() if item[0] not in _STRUCTURAL),
        )
        if fields.get("Entity_Type") in ENTITY_TYPES:
            builder.set_type(entity, fields["Entity_Type"])
        for plural in markable.plurals:
            builder.add_part(plural, entity)
    for link in _markables(block, rows, BRIDGING):
        anaphor, anchor = handles.get(link.get("MarkableID")), handles.get(link.get("MentionAnchor"))
        if anaphor is not None and anchor is not None:
            builder.add_bridge(anaphor, anchor, relation=link.get("Rel") or None)
    deictic = _markables(block, rows, DEIXIS)
    segments: dict[str, list[_Markable]] = {}
    for markable in deictic:
        if markable.get("MarkableID") not in handles:
            for entity in [markable.get("EntityID"), *markable.plurals]:
                segments.setdefault(entity, []).append(markable)
    for markable in deictic:
        if markable.get("MarkableID") in handles and (parts := segments.get(markable.get("EntityID"))):
            spans = [span for part in parts for span in pieces_of(document.tokens, part.tokens)]
            builder.add_deixis(handles[markable.get("MarkableID")], spans)
    return builder.build()


def _minimal(markable: _Markable) -> Sequence[int]:
    """The tokens that `Min` names, unless they lie outside the markable."""
    bounds = [int(number) - 1 for number in markable.get("Min").split(",") if number.isdecimal()]
    inside = bounds and bounds[0] in markable.tokens and bounds[-1] in markable.tokens
    return range(bounds[0], bounds[-1] + 1) if inside else ()
