"""GAP: a pronoun and two names a row. Also reads a system's answers: an id and two labels a row."""

import re
from collections.abc import Iterator, Sequence

from aforesaid.document import Builder, Document, Origin
from aforesaid.formats.block import AS_TEXT, bad_line, first_line

_HEADER = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref URL"
_COLUMNS = {name.lower(): name for name in _HEADER.split()}
_REQUIRED = set(_COLUMNS.values()) - {"URL"}
_ANSWERS = ["ID", "A-coref", "B-coref"]
_LABELS = {"true": True, "false": False}
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def detect(lines: Sequence[str]) -> bool:
    return bool(_names(first_line(lines)))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    """`meta["gap"]` holds the labels of `A` and `B`. A mention's attribute `gap` is Pronoun, A or B."""
    names = _names(header := first_line(lines))
    for number, line in enumerate(lines, 1):
        columns = _cells(line)
        if not line.strip() or (line.strip() == header and "A-coref" in _titles(header)):
            continue
        if not names:
            cause = f"expected WebAnno's header or GAP's ({_HEADER}); for plain text, {AS_TEXT}"
            raise bad_line(path, number, cause)
        if len(columns) > len(names) or _REQUIRED.intersection(names[len(columns) :]):
            raise bad_line(path, number, f"expected GAP's {len(names)} columns, found {len(columns)}")
        yield _document(dict(zip(names, columns, strict=False)), Origin("gap", path, number))


def _cells(line: str) -> list[str]:
    """GAP quotes nothing, but spreadsheets and pandas do when they save it."""
    cells = line.rstrip().split("\t")
    return [quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def _titles(line: str) -> list[str]:
    return [_COLUMNS.get(title.strip().lower(), title) for title in _cells(line)]


def _names(line: str) -> list[str]:
    """The columns of a file that opens with this line, if it is GAP. Answers need no header."""
    titles = _titles(line)
    if _REQUIRED.issubset(titles) or titles == _ANSWERS:
        return titles
    return _ANSWERS if len(titles) == 3 and all(one.strip().lower() in _LABELS for one in titles[1:]) else []


def _document(row: dict[str, str], origin: Origin) -> Document:
    labels = {name: _LABELS.get(row[f"{name}-coref"].strip().lower()) for name in "AB"}
    if None in labels.values():
        raise bad_line(origin.path, origin.first_line, "A-coref and B-coref must be TRUE or FALSE")
    meta = {"gap": labels} | ({"url": row["URL"]} if "URL" in row else {})
    builder = Builder(Document(id=row["ID"].strip(), text=row.get("Text", ""), meta=meta, origin=origin))
    for role in ("Pronoun", "A", "B") if "Text" in row else ():
        words, offset = row[role].strip(), row[f"{role}-offset"].strip()
        start = int(offset) if offset.isdecimal() and len(offset) < 10 else None
        if start is None or not words or not row["Text"].startswith(words, start):
            raise bad_line(origin.path, origin.first_line, f"{words!r} is not at offset {offset} of the text")
        entity = "Pronoun" if labels.get(role) else role
        builder.add_mention(entity, start, start + len(words), attributes=(("gap", role),))
    return builder.build()
