"""WebAnno TSV 3, with one layer of mentions and one of links between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aforesaid.document import ENTITY_TYPES, Builder, Document, layout
from aforesaid.formats.block import Block, first_line, stem

_TOKEN_ID = re.compile(r"(\d+)-\d+(\.\d+)?")
_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_VALUE = re.compile(r"(.*?)(?:(?<!\\)\[(\d+)\])?")
_TARGET = re.compile(r"(\d+-\d+)(?:\.\d+)?(?:\[(\d{1,9})_(\d{1,9})\])?")
_ESCAPE = re.compile(r"\\(->|[\\\[\]|_;*])")
_FIRST_FEATURE = 3

Key = str
"""A span's number, or the id of its token if it has no number."""


@dataclass
class _Span:
    first: int
    last: int
    features: dict[str, str] = field(default_factory=dict)


@dataclass
class _Link:
    row: int
    type: str
    anaphor: Key
    antecedent: Key

    @property
    def is_bridge(self) -> bool:
        return self.type.lower().startswith("bridg")


def detect(lines: Sequence[str]) -> bool:
    return first_line(lines).startswith("#FORMAT=WebAnno")


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    block = Block(path, 1, lines)
    if not any(line.strip() for line in lines):
        return
    if not any(line.startswith("#FORMAT=WebAnno TSV 3") for line in lines):
        raise block.error(0, "expected the header #FORMAT=WebAnno TSV 3")
    features, link_features = _layer(block, "#T_SP="), _layer(block, "#T_RL=")
    width = _FIRST_FEATURE + len(features) + len(link_features)
    sentences: dict[str, list[str]] = {}
    rows: list[int] = []
    spans: dict[Key, _Span] = {}
    links: list[_Link] = []
    for row, line in enumerate(lines):
        if line.startswith("#") or not line.strip():
            continue
        columns = line.rstrip().split("\t")
        token_id = _TOKEN_ID.fullmatch(columns[0])
        # A surplus of blank cells, as in one row of GUMBridge, can shift nothing.
        surplus = len(columns) > width and set(columns[_FIRST_FEATURE:]) != {"_"}
        if not token_id or len(columns) < width or surplus:
            raise block.error(row, f"expected a token id such as 1-1 and {width} columns separated by tabs")
        if token_id[2] and rows:  # part of the token before, whose span stands in for it
            columns[0] = columns[0].partition(".")[0]
        else:
            sentences.setdefault(token_id[1], []).append(_ESCAPE.sub(r"\1", columns[2].strip()))
            rows.append(row)
        for name, cell in zip(features, columns[_FIRST_FEATURE:], strict=False):
            for value, number in _values(cell):
                span = spans.setdefault(number or columns[0], _Span(len(rows) - 1, 0))
                span.last = len(rows) - 1
                if value != "*":
                    span.features[name] = _ESCAPE.sub(r"\1", value)
        if link_features:
            links += _links(block, row, columns[0], columns[-len(link_features)], columns[-1])
    fields = layout.of_tokens(list(sentences.values()))
    yield _annotate(
        Document(id=stem(block.path), origin=block.origin("webanno", rows), **fields), block, spans, links
    )


def _layer(block: Block, prefix: str) -> list[str]:
    rows = [row for row, line in enumerate(block.lines) if line.startswith(prefix)]
    if len(rows) > 1:
        raise block.error(rows[1], "only one layer of spans and one of relations can be read")
    return block.lines[rows[0]].rstrip().split("|")[1:] if rows else []


def _values(cell: str) -> list[tuple[str, str | None]]:
    matches = (_VALUE.fullmatch(item) for item in _STACKED.findall(cell) if item != "_")
    return [(match[1], match[2]) for match in matches if match]


def _links(block: Block, row: int, token_id: str, types: str, targets: str) -> Iterator[_Link]:
    if targets == "_":
        return
    kinds, ends = _STACKED.findall(types), [_TARGET.fullmatch(target) for target in targets.split("|")]
    for position, end in enumerate(ends):
        if not end or len(kinds) != len(ends):
            raise block.error(row, f"the relations {types!r} do not fit their targets {targets!r}")
        anaphor = end[2] if int(end[2] or 0) else end[1]
        yield _Link(
            row, _ESCAPE.sub(r"\1", kinds[position]), anaphor, end[3] if int(end[3] or 0) else token_id
        )


def _annotate(document: Document, block: Block, spans: dict[Key, _Span], links: list[_Link]) -> Document:
    entity_of = {key: key for key in spans}

    def entity(key: Key) -> Key:
        while entity_of[key] != key:
            entity_of[key] = entity_of[entity_of[key]]
            key = entity_of[key]
        return key

    for link in links:
        if link.anaphor not in spans or link.antecedent not in spans:
            raise block.error(link.row, "a relation names a span that does not exist")
        if not link.is_bridge:
            entity_of[entity(link.anaphor)] = entity(link.antecedent)
            if link.type not in ("coref", "*"):
                spans[link.anaphor].features["link"] = link.type
    builder = Builder(document)
    handles = {}
    for key, span in spans.items():
        if span.features.get("entity") in ENTITY_TYPES:
            builder.set_type(entity(key), span.features.pop("entity"))
        start, end = document.tokens[span.first].start, document.tokens[span.last].end
        handles[key] = builder.add_mention(entity(key), start, end, attributes=tuple(span.features.items()))
    for link in links:
        split = link.type == "bridge" and spans[link.anaphor].features.get("infstat") == "split"
        if split or link.type == "bridge:aggr":
            builder.add_part(entity(link.anaphor), entity(link.antecedent))
        elif link.is_bridge:
            relation = link.type.partition(":")[2] or None
            builder.add_bridge(handles[link.anaphor], handles[link.antecedent], relation=relation)
    return block.build(builder)
