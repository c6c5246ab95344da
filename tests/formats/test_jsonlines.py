import json

import pytest
from annotated import chains, read_text, written
from corpus_samples import JSONLINES

import aforesaid
from aforesaid.errors import InputError
from aforesaid.formats.annotated import read_annotated

WITH_PREDICTIONS = JSONLINES.replace('"genre"', '"predicted_clusters": [[[0, 0], [3, 3]]], "genre"')


def test_spans_are_inclusive_and_other_keys_are_meta():
    [document] = read_text(JSONLINES)
    assert (chains(document), document.meta) == ([["aunt Zoë", "her"]], {"genre": "tc"})
    assert [turn.speaker for turn in document.turns] == ["user", "system"]


@pytest.mark.parametrize("content", [JSONLINES, WITH_PREDICTIONS, JSONLINES.replace('"aunt"', '""')])
def test_a_round_trip_changes_nothing(content):
    assert json.loads(written(read_text(content), "jsonlines")) == json.loads(content)


def test_one_file_can_be_both_key_and_response(tmp_path):
    (path := tmp_path / "both.jsonl").write_text(WITH_PREDICTIONS, encoding="utf-8")
    assert chains(read_annotated(path, key=True)[0]) == [["aunt Zoë", "her"]]
    assert chains(read_annotated(path, key=False)[0]) == [["Call", "Calling"]]
    assert aforesaid.score(aforesaid.read(path), aforesaid.read(path))["muc"].f1 == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[4, 4]", "[4, 5]", r"line 2: \[4, 5\] is not a first and last token among 5"),
        ('"system", "system"', '"system"', "line 2: sentence 2 has 2 words but 1 speakers"),
        ('"her"', "7", "line 2: sentence 2 must be a list of words"),
        ('"tc"}', '"tc"', "line 2: not valid JSON"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(JSONLINES + JSONLINES.replace(old, new))
