import pickle
from dataclasses import FrozenInstanceError

import pytest
from annotated import marked, read_text
from corpus_samples import UA

from aforesaid.document import Builder, Document
from aforesaid.errors import InputError


def test_entity_at_finds_the_innermost_mention():
    document = marked("[a Ann] lost [b [a her] keys]")
    assert [(found := document.entity_at(at)) and found.id for at in (0, 3, 9, 13, 99)] == [
        0,
        None,
        0,
        1,
        None,
    ]
    assert [chain.name for chain in document.chains] == ["Ann"]


def test_documents_are_immutable_and_picklable():
    document = marked("[a She] is [a Ann]")
    copy = pickle.loads(pickle.dumps(document))
    assert (copy, hash(copy), copy.entities[0].name) == (document, hash(document), "Ann")
    with pytest.raises(FrozenInstanceError):
        document.entities[0].name = "Bo"


def test_without_annotation_leaves_only_the_text_and_its_layout():
    bare = read_text(UA)[0].without_annotation().to_dict()
    assert {name for name, value in bare.items() if value} == {
        "format",
        "id",
        "text",
        "tokens",
        "sentences",
        "turns",
    }


def test_a_change_of_speaker_starts_a_turn_on_a_new_line():
    document = Document.from_tokens(
        [["Hi", "Bo"], [], ["Yes", "?"], ["Hm"]], ["Ann", None, ["Ann", "Bo"], "-"]
    )
    assert [(t.speaker, t.text) for t in document.turns] == [("Ann", "Hi Bo Yes"), ("Bo", "?"), (None, "Hm")]
    assert document.text == "Hi Bo Yes\n?\nHm"
    assert Document.from_tokens([["Hi"]], ["_"]).turns == ()
    assert Document.from_tokens([]) == Document(text="")


@pytest.mark.parametrize(
    ("sentences", "speakers", "message"),
    [
        ("Hi Bo", None, "must be a list of lists of words"),
        (["Hi", "Bo"], None, "sentence 1 must be a list of words"),
        ([["Hi"]], ["Ann", "Bo"], "1 sentences but speakers for 2"),
        ([["Hi"]], "A", "speakers must be a list"),
    ],
)
def test_bad_tokens_are_refused(sentences, speakers, message):
    with pytest.raises(InputError, match=message):
        Document.from_tokens(sentences, speakers)


def test_the_builder_numbers_everything_in_text_order():
    builder = Builder(Document.from_turns([("Ann", "my van"), ("Bo", "a door")]))
    door, _, van = (builder.add_mention(*one) for one in [("door", 7, 13), ("ann", 0, 2), ("van", 0, 6)])
    builder.add_bridge(door, van)
    builder.set_speaker("ann", "Ann")
    builder.add_part("van", "never mentioned")
    document = builder.build()
    assert [(m.id, m.text, m.turn) for m in document.mentions] == [
        (0, "my van", 0),
        (1, "my", 0),
        (2, "a door", 1),
    ]
    assert (document.bridges[0].anaphor.id, document.entities[1].name, document.entities[0].parts) == (
        2,
        "Ann",
        (),
    )


@pytest.mark.parametrize(
    ("make", "given", "message"),
    [
        (Document.from_turns, "Ann: Hi", "must be a list"),
        (Document.from_turns, ["Hi"], "turn 1: expected"),
        (Document.from_turns, [{"speaker": "Ann", "text": "Hi"}], "turn 1: expected"),
        (Document.from_turns, [("Ann", "Hi"), ("Bo", b"Hi")], "turn 2: the text must be a string"),
        (Document.from_turns, [(b"Ann", "Hi")], "speaker must be a string"),
        (Document.from_turns, [("Ann", "Hi", float("nan"))], "number of seconds"),
        (lambda names: Document.from_tokens([["Hi"]], names), [b"Ann"], "speaker must be a string"),
        (lambda text: Document(text=text), b"Hi", "text must be a string"),
    ],
)
def test_values_of_the_wrong_kind(make, given, message):
    with pytest.raises(InputError, match=message):
        make(given)


def test_a_speaker_keeps_the_first_spelling():
    document = Document.from_tokens([["a", "b", "c"]], [["Zoe\u0308", "Zoë", " Zoë"]])
    assert [turn.speaker for turn in document.turns] == ["Zoe\u0308"]
