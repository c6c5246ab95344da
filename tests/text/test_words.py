import pytest

from aforesaid import Document
from aforesaid.text.cast import NOBODY
from aforesaid.text.forms import plain
from aforesaid.text.segment import segment
from aforesaid.text.words import Words


def words_of(source):
    return Words.of(
        segment(Document(text=source) if isinstance(source, str) else Document.from_turns(source))
    )


def quoted(words):
    return " ".join(form for form, number in zip(words.forms, words.quotation, strict=True) if number)


@pytest.mark.parametrize(
    ("typeset", "expected"), [("’s", "'s"), ("“", '"'), ("``", '"'), ("Jose\u0301", "José"), ("\ud800", "?")]
)
def test_typesetting_is_hidden_from_the_network(typeset, expected):
    assert plain(typeset) == expected


def test_forms_of_one_pronoun_share_a_key():
    key = words_of("I me we US us").key
    assert key[0] == key[1] != key[2] == key[4] != key[3]


@pytest.mark.parametrize("text", ['Al said, "I won." I left.', "Al said, “I won.” I left."])
def test_quotations_run_between_their_marks(text):
    assert quoted(words_of(text)) == '" I won . "'


def test_a_stray_mark_opens_no_quotation():
    assert quoted(words_of('The 5" disk broke and I said "oh" twice.')) == '" oh "'
    assert quoted(words_of([("Al", 'I said "go'), ("Bo", 'I went" there')])) == ""


def test_the_listener_is_the_last_other_speaker_or_else_the_next():
    words = words_of([("Al", "one"), ("Bo", "two"), ("BO", "three"), (None, "four"), ("Cy", "five")])
    assert words.speakers == ["Al", "Bo", "Cy"]
    assert words.speaker.tolist() == [0, 1, 1, NOBODY, 2]
    assert words.listener.tolist() == [1, 0, 0, NOBODY, 1]


def test_a_word_names_a_speaker_only_if_no_other_has_it():
    words = words_of([("Al Roy", "Bo Roy"), ("Bo Roy", "al me"), ("me", "yes")])
    assert words.named.tolist() == [1, NOBODY, 0, NOBODY, NOBODY]


def test_words_added_a_turn_at_a_time_are_those_of_the_whole():
    turns = [("Al", 'Bo, I said "go".'), ("Bo", ""), ("Bo", 'No. You said "stay", Al.')]
    whole, grown, offset = words_of(turns), Words(), 0
    for turn in turns:
        grown.extend(segment(Document.from_turns([turn])), offset)
        offset += len(turn[1]) + 1
    assert grown.tokens == whole.tokens
    for column in ("key", "named", "sentence", "turn", "speaker", "listener", "quotation"):
        assert getattr(grown, column).tolist() == getattr(whole, column).tolist(), column
