import pytest
from annotated import documents, read_text, written
from corpus_samples import SAMPLES
from hypothesis import given
from hypothesis import strategies as st

from aforesaid import formats
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.scoring import score

CORPUS_FORMATS = ["json", "jsonlines", "conll", "conllu", "ua"]


def entities(document):
    return sorted(sorted(mention.pieces for mention in entity.mentions) for entity in document.entities)


@pytest.mark.parametrize("format", CORPUS_FORMATS)
@given(st.lists(documents(), min_size=1, max_size=2))
def test_nested_and_crossing_mentions(format, originals):
    for original, copy in zip(originals, read_text(written(originals, format)), strict=True):
        assert (copy.id, copy.text, copy.tokens) == (original.id, original.text, original.tokens)
        assert (copy.sentences, copy.turns) == (original.sentences, original.turns)
        assert entities(copy) == entities(original)


@pytest.mark.parametrize("format", ["json", "conllu", "ua"])
@given(documents(relations=True, gaps=True))
def test_gaps_types_and_plurals(format, original):
    [copy] = read_text(written([original], format))
    assert entities(copy) == entities(original)
    assert {e.mentions[0].pieces: (e.type, len(e.parts)) for e in copy.entities} == {
        e.mentions[0].pieces: (e.type, len(e.parts)) for e in original.entities
    }


@pytest.mark.parametrize("format", ["json", "ua"])
@given(documents(relations=True, gaps=True))
def test_every_relation_scores_as_the_original_does(format, original):
    assert (
        score(original, read_text(written([original], format))).metrics == score(original, original).metrics
    )


def test_what_is_dropped_is_said_once(tmp_path):
    with pytest.warns(AforesaidWarning) as caught:
        formats.write(read_text(SAMPLES["ua"]) * 2, tmp_path / "out.conllu")
    assert [str(warning.message) for warning in caught] == [
        "dropped what conllu cannot hold: deixis, non-referring expressions"
    ]


@pytest.mark.filterwarnings("ignore::aforesaid.errors.AforesaidWarning")
@pytest.mark.parametrize("format", SAMPLES)
@given(data=st.data())
def test_a_damaged_file_is_refused_by_line_or_reads_as_sound_documents(format, data):
    content = SAMPLES[format]
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(content))), data.draw(st.integers(0, 4))
        content = content[:at] + data.draw(st.text("()|-_=[]#,.<0129 \t\n", max_size=2)) + content[at + cut :]
    try:
        found = read_text(content, format)
    except InputError as error:
        assert str(error).startswith("demo, line ")
        return
    assert read_text(written(found, "json"), "json") == found
    for target in CORPUS_FORMATS[1:]:
        assert len(read_text(written(found, target), target)) == len(found)
