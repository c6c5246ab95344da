import csv
import io

import pytest
from showcase import conversation, quoting

from aforesaid import formats
from aforesaid.document import Document
from aforesaid.formats.csv import COLUMNS


def rows(documents):
    stream = io.StringIO()
    formats.render(documents, stream, format="csv")
    return list(csv.DictReader(io.StringIO(stream.getvalue())))


def test_a_row_for_each_mention_under_one_header():
    document = conversation()
    table = rows([document, document])
    assert [row["text"] for row in table] == 2 * [mention.text for mention in document.mentions]
    assert all(document.text[int(row["start"]) : int(row["end"])] == row["text"] for row in table)


def test_a_row_holds_its_entity_turn_and_relations():
    document = conversation()
    row = {row["text"]: row for row in rows(document)}
    expected = {"entity_name": "Ann", "entity_size": "2", "speaker": "Bo", "start_time": "6.5", "head": ""}
    assert row["you"].items() >= expected.items()
    assert row["the roof"]["bridges_to"] == row["a house"]["mention"]
    assert row["They"]["entity_parts"].split() == [row["Maria"]["entity"], row["Tom"]["entity"]]
    assert document.text[slice(*map(int, row["That"]["deixis_to"].split(":")))] == "the roof leaks"


@pytest.mark.parametrize(
    ("words", "cell"),
    [
        *((formula, f"'{formula}") for formula in ("=SUM(A1)", "+1", "-1", "@A1", "\t=A1")),
        ("\x1b[2J\x00", r"\x1b[2J\x00"),
        ('a, "b"\r\nc', 'a, "b"\nc'),
    ],
)
def test_text_stays_text(words, cell):
    row = rows(quoting(words))[0]
    assert {row[name] for name in ("document", "text", "head", "speaker", "entity_name")} == {cell}


def test_a_document_without_mentions_gives_the_header(tmp_path):
    formats.write(Document(text=""), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == ",".join(COLUMNS) + "\n"
