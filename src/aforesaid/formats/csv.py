"""A row for each mention, for spreadsheets and data frames."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import TextIO

from aforesaid.document import Document
from aforesaid.formats.visible import visible

COLUMNS = (
    *("document", "mention", "start", "end", "text", "head", "score", "link_score"),
    *("entity", "entity_name", "entity_type", "entity_size", "entity_parts"),
    *("turn", "speaker", "start_time", "end_time", "bridges_to", "deixis_to"),
)
_FORMULA = ("=", "+", "-", "@")


def write(documents: Iterable[Document], stream: TextIO) -> None:
    writer = csv.DictWriter(stream, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for document in documents:
        writer.writerows({name: _inert(cell) for name, cell in row.items()} for row in _rows(document))


def _rows(document: Document) -> Iterator[dict[str, object]]:
    bridges: dict[int, list[str]] = defaultdict(list)
    deixis: dict[int, list[str]] = defaultdict(list)
    for bridge in document.bridges:
        bridges[bridge.anaphor.id].append(str(bridge.antecedent.id))
    for link in document.deixis:
        deixis[link.anaphor.id] += [f"{start}:{end}" for start, end in link.pieces]
    for mention in document.mentions:
        entity = document.entities[mention.entity]
        turn = None if mention.turn is None else document.turns[mention.turn]
        yield {
            "document": document.id,
            "mention": mention.id,
            "start": mention.start,
            "end": mention.end,
            "text": mention.text,
            "head": mention.head and document.text[mention.head.start : mention.head.end],
            "score": mention.score,
            "link_score": mention.link_score,
            "entity": entity.id,
            "entity_name": entity.name,
            "entity_type": entity.type,
            "entity_size": len(entity.mentions),
            "entity_parts": " ".join(map(str, entity.parts)),
            "turn": mention.turn,
            "speaker": turn and turn.speaker,
            "start_time": turn and turn.start_time,
            "end_time": turn and turn.end_time,
            "bridges_to": " ".join(bridges[mention.id]),
            "deixis_to": " ".join(deixis[mention.id]),
        }


def _inert(cell: object) -> object:
    """A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    text = visible(cell)
    return f"'{text}" if text.lstrip().startswith(_FORMULA) else text
