"""GAP: a pronoun and two names a row. Also reads a system's answers: an id and two labels a row."""

from collections.abc import Iterator, Sequence

from aforesaid.document import Builder, Document, Origin
from aforesaid.formats.block import bad_line, first_line

_HEADER = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref URL"
_COLUMNS = _HEADER.split()
_ANSWERS = ["ID", "A-coref", "B-coref"]
_LABELS = {"true": True, "false": False}


def detect(lines: Sequence[str]) -> bool:
    columns = first_line(lines).split("\t")
    return columns in (_COLUMNS, _ANSWERS) or (len(columns) == 3 and _is_answer(columns))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    """`meta["gap"]` holds the labels of `A` and `B`. A mention's attribute `gap` is Pronoun, A or B."""
    names = _ANSWERS if first_line(lines).count("\t") == len(_ANSWERS) - 1 else _COLUMNS
    for number, line in enumerate(lines, 1):
        columns = line.rstrip().split("\t")
        if not line.strip() or [column.strip() for column in columns] == names:
            continue
        if names[len(columns) :] not in ([], ["URL"]) or len(columns) > len(names):
            raise bad_line(path, number, f"expected GAP's {len(names)} columns, found {len(columns)}")
        yield _document(dict(zip(names, columns, strict=False)), Origin("gap", path, number))


def _is_answer(columns: Sequence[str]) -> bool:
    return all(column.strip().lower() in _LABELS for column in columns[1:])


def _document(row: dict[str, str], origin: Origin) -> Document:
    labels = {name: _LABELS.get(row[f"{name}-coref"].strip().lower()) for name in "AB"}
    if None in labels.values():
        raise bad_line(origin.path, origin.first_line, "A-coref and B-coref must be TRUE or FALSE")
    meta = {"gap": labels} | ({"url": row["URL"]} if "URL" in row else {})
    builder = Builder(Document(id=row["ID"].strip(), text=row.get("Text", ""), meta=meta, origin=origin))
    for role in ("Pronoun", "A", "B") if "Text" in row else ():
        words, offset = row[role], row[f"{role}-offset"].strip()
        start = int(offset) if offset.isdecimal() and len(offset) < 10 else None
        if start is None or not words or not row["Text"].startswith(words, start):
            raise bad_line(origin.path, origin.first_line, f"{words!r} is not at offset {offset} of the text")
        entity = "Pronoun" if labels.get(role) else role
        builder.add_mention(entity, start, start + len(words), attributes=(("gap", role),))
    return builder.build()
