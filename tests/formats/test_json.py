import json
from dataclasses import replace

import pytest
from annotated import marked, read_text, written

from aforesaid import formats
from aforesaid.document import Document
from aforesaid.errors import InputError

DOCUMENT = marked("[a Ann] left . / [a She] ran")
DATA = DOCUMENT.to_dict()


@pytest.mark.parametrize(
    "content",
    [
        json.dumps([DATA, DATA], indent=2),
        f"{json.dumps(DATA, indent=1)}\n\n{json.dumps(DATA, sort_keys=True)}",
    ],
    ids=["array", "one after another"],
)
def test_any_arrangement_is_read(content):
    assert read_text(content) == [DOCUMENT, DOCUMENT]


def test_any_character_survives_on_one_line(tmp_path):
    document = Document(text="a\u2028b\x00\ud800\r\n")
    formats.write([document], tmp_path / "out.json")
    assert len((tmp_path / "out.json").read_text(encoding="utf-8").splitlines()) == 1
    assert list(formats.read(tmp_path / "out.json")) == [document]


def test_faults_are_named():
    with pytest.raises(InputError, match="demo, line 2: result format 2"):
        read_text(f"{json.dumps(DATA)}\n{json.dumps(DATA | {'format': 2})}")
    with pytest.raises(InputError, match="nested too deeply"):
        read_text("[" * 200_000, "json")
    with pytest.raises(InputError, match="meta cannot be written as JSON"):
        written([replace(DOCUMENT, meta={"when": object()})], "json")
