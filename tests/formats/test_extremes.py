"""Input that is very large or odd in one way, and what fuzzing has found."""

import json

import pytest
from annotated import chains, marked, read_text, written
from corpus_samples import SAMPLES

from aforesaid import formats
from aforesaid.document import Builder, Document
from aforesaid.errors import InputError

CORPUS_FORMATS = ["json", "jsonlines", "conll", "conllu", "ua"]


def nested(depth):
    builder = Builder(document := Document.from_tokens([["a"] * depth]))
    for entity, token in enumerate(document.tokens):
        builder.add_mention(entity, token.start, len(document.text))
    return builder.build()


@pytest.mark.parametrize("format", CORPUS_FORMATS)
def test_a_hundred_mentions_may_overlap_and_no_more(format):
    assert len(read_text(written(nested(100), format))[0].mentions) == 100
    with pytest.raises(InputError, match=r"demo, line \d+: more than 100 .*mentions overlap"):
        read_text(written(nested(101), format))


@pytest.mark.parametrize("depth", [101, 100_000])
@pytest.mark.parametrize(
    "line", ['{"format": 1, "text": "", "meta": {"a": X}}', '{"sentences": [["a"]], "a": X}']
)
def test_deep_json(line, depth):
    with pytest.raises(InputError, match=r"demo, line 1: .* nested"):
        read_text(line.replace("X", "[" * depth + "]" * depth))


def test_numbers_that_json_lacks_are_missing_values():
    documents = read_text('{"sentences": [["a"]], "rank": NaN, "size": 1e999}')
    assert json.loads(written(documents, "json"))["meta"] == {"rank": None, "size": None}


@pytest.mark.filterwarnings("ignore::aforesaid.errors.AforesaidWarning")
@pytest.mark.parametrize("format", formats.WRITABLE)
def test_nul_and_lone_surrogates_can_be_saved(tmp_path, format):
    document = marked("[a Ann\ud800] lost [a h\0er] [b </s>]", id="\udc80")
    formats.write(document, path := tmp_path / "out", format=format)
    if format == "json":
        assert list(formats.read(path)) == [document]
    elif format in formats.READABLE:
        assert [len(chain) for chain in chains(next(formats.read(path)))] == [2, 1]


def test_surrogates_that_json_would_join_are_refused():
    with pytest.raises(InputError, match="shift every offset"):
        written(Document(text="\ud83d\ude00 Ann"), "json")


def test_a_word_of_a_million_characters_is_not_repeated_as_a_name():
    document = marked(f"[a {'A' * 1_000_000}]" + " [a she]" * 20)
    assert len(written(document, "csv")) < 1_100_000


def test_ten_thousand_speakers():
    [document] = read_text("".join(f"Speaker {number}: I left.\n" for number in range(10_001)))
    assert len({turn.speaker for turn in document.turns}) == 10_001


@pytest.mark.parametrize("format", CORPUS_FORMATS)
def test_mentions_listed_in_any_order(format):
    data = marked("[a [a her] dog] bit [a it]").to_dict()
    data["mentions"] = [mention | {"id": None} for mention in reversed(data["mentions"])]
    assert sorted(*chains(*read_text(written(Document.from_dict(data), format)))) == ["her", "her dog", "it"]


@pytest.mark.parametrize(
    ("format", "old", "new"),
    [
        ("conllu", "# newdoc id", "# newdoc_id"),
        ("conllu", "\n\n# newpar", "\n# checked\n\n# newpar"),
        ("ua", "# speaker", " # speaker"),
        ("ua", "# newdoc", "#newdoc"),
        ("conll", "#begin", "\n# exported on Monday\n#begin"),
    ],
)
def test_unusual_comments_survive_a_round_trip(format, old, new):
    documents = read_text(SAMPLES[format].replace(old, new) * 2)
    assert list(map(chains, documents)) == list(map(chains, read_text(SAMPLES[format] * 2)))
    assert read_text(written(documents, format)) == documents


def test_an_empty_label_survives_a_round_trip():
    content = written(read_text(SAMPLES["ua"]), "json").replace('"poss"', '""').replace('"expletive"', '""')
    documents = read_text(content)
    assert read_text(written(documents, "json")) == documents
    documents = read_text(SAMPLES["ua"].replace("=expletive", "="))
    assert read_text(written(documents, "json")) == documents


def test_an_empty_node_needs_a_number():
    with pytest.raises(InputError, match=r"empty_nodes\[0\].id must be a number"):
        read_text(written(read_text(SAMPLES["conllu"]), "json").replace('"0.1"', '"first"'))
