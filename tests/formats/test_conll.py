import pytest
from annotated import chains, marked, read_text, written
from corpus_samples import CONLL

from aforesaid import formats
from aforesaid.document import Builder
from aforesaid.errors import AforesaidWarning, InputError


def test_words_speakers_parts_and_chains():
    [document] = read_text(CONLL)
    assert document.id == "demo_part_001"
    assert [(turn.speaker, turn.text) for turn in document.turns] == [
        ("Zoë", "Her dog barked"),
        ("Bo", "It ran"),
    ]
    assert chains(document) == [["Her dog", "It"], ["Her"]]


def test_other_columns_survive_new_annotation():
    [document] = read_text(CONLL)
    builder = Builder(document)
    builder.add_mention("x", *document.tokens[2])
    lines = written([builder.build()], "conll").splitlines()
    assert [line.rpartition("\t")[0] for line in lines] == [
        line.rpartition("→")[0].replace("→", "\t") for line in CONLL.splitlines()
    ]
    assert [line.split("\t")[-1] for line in lines[:4]] == [
        "#begin document (demo); part 001",
        "-",
        "-",
        "(0)",
    ]


@pytest.mark.parametrize(
    "content",
    [
        "#begin document (a); part 0\na→0→0→Her→_→(1|(0)\na→0→1→old→_→\na→0→2→dog→_→1)\n",
        "#begin document (a); part 0\na→0→0→Her→_→(1|(0)\na→0→1→old→_\na→0→2→dog→_→1)\n",
        "#begin document (a); part 0\na→0→0→Her→*→(1|(0)→\na→0→1→old→*→\na→0→2→dog→*→1)\n",
        "# begin document \n0→Her→(1(0)\n1→old→_\n2→dog→1)\n# end document\n",
        "#begin document (a); part 000\na  0  0  Her  _  (1|(0)\na  0  1  old  _  -\na  0  2  dog  _  1)\n",
    ],
    ids=["empty cell", "empty cell stripped", "stray tab", "three columns", "spaces"],
)
def test_dialects(content):
    [document] = read_text(content)
    assert chains(document) == [["Her old dog"], ["Her"]]
    assert read_text(written([document], "conll")) == [document]


def test_openings_come_before_closings_as_in_the_scorers():
    [document] = read_text("0→a→(7\n1→b→7)|(7\n2→c→7)\n", "conll")
    assert chains(document) == [["a b c", "b"]]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("*→1)", "*→-", "demo, line 2: a mention of entity 1 opens but never closes"),
        ("(1|(0)", "(0)", "demo, line 3: a mention of entity 1 closes but was never opened"),
        ("dog→NN→", "dog→", "demo, line 3: expected 12 columns .* found 11"),
        ("dog→NN→", "dog→NN→NN→", "demo, line 3: expected 12 columns .* found 13"),
        ("*→(1)", "*→(x)", r"demo, line 6: '\(x\)' is not a coreference cell"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(CONLL.replace(old, new))


def test_crossing_mentions_of_one_entity_are_dropped_and_said_to_be(tmp_path):
    builder = Builder(marked("a b c"))
    builder.add_mention(0, 0, 3)
    builder.add_mention(0, 2, 5)
    with pytest.warns(AforesaidWarning, match="crossing mentions of one entity"):
        formats.write([builder.build()], tmp_path / "out.conll")
    assert chains(next(formats.read(tmp_path / "out.conll"))) == [["a b"]]
