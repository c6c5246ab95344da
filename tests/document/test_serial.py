import json
from pathlib import Path

import pytest
from annotated import documents
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.document import Document
from aforesaid.errors import InputError


def stored():
    """Every later version must open this file as it is."""
    return json.loads(Path(__file__).with_name("result_format_1.json").read_text())


def changed(path, value):
    data = holder = stored()
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return data


def paths(value, path=()):
    steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for step in steps:
        yield (*path, step)
        yield from paths(value[step], (*path, step))


def test_format_1_is_read_and_written_as_stored():
    document = Document.from_dict(stored())
    assert document.to_dict() == stored()
    assert (document.deixis[0].text, document.turns[0].text) == ("Ann met Bo.", "Ann met Bo.")


def test_unknown_fields_are_ignored_and_missing_lists_are_empty():
    assert Document.from_dict(changed(["mentions", 0, "mood"], "glad") | {"x": 1}).to_dict() == stored()
    assert Document.from_dict({"format": 1, "text": "Hi"}) == Document(text="Hi")


@given(documents(relations=True, gaps=True))
def test_round_trip(document):
    assert Document.from_dict(json.loads(json.dumps(document.to_dict()))) == document


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (["format"], 2, "result format 2 needs a newer aforesaid"),
        (["format"], True, "format must be 1"),
        (["text"], b"Ann", "text must be a string"),
        (["tokens", 1], [2, 7], r"tokens\[1\] starts before"),
        (["sentences", 1], [12, 41], r"sentences\[1\] must be .* within the text's 40 characters"),
        (["mentions", 1, "id"], 7, r"mentions\[1\].id must be its position"),
        (["mentions", 1, "start"], 7, r"mentions\[1\].text must be what stands at 7:10"),
        (["mentions", 1, "entity"], 0, r"entities\[0\].mentions must be the mentions whose entity is 0"),
        (["mentions", 1, "score"], float("nan"), "score must be a number"),
        (["entities", 0, "type"], "hero", "type must be null or one of person"),
        (["bridges", 0, "anaphor"], -1, r"bridges\[0\].anaphor must be a whole number from 0 to below 4"),
    ],
)
def test_faults_are_named(path, value, message):
    with pytest.raises(InputError, match=message):
        Document.from_dict(changed(path, value))


@given(st.sampled_from([None, True, -1, 99, 1.5, "x", [], [[]], [1, 0], {}, {"a": []}]))
def test_any_value_anywhere_is_refused_or_gives_a_sound_document(value):
    for path in paths(stored()):
        try:
            document = Document.from_dict(changed(path, value))
        except InputError:
            continue
        assert Document.from_dict(document.to_dict()) == document
