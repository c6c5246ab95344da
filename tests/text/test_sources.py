from pathlib import Path

import pytest

from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.text.sources import as_document


def turns(source):
    return [(turn.speaker, turn.text) for turn in as_document(source).turns]


def test_prose_documents_and_nothing():
    document = as_document("Ann: hello\r\n")
    assert document == Document(text="Ann: hello\r\n")
    assert as_document(document) is document
    assert as_document([]) == Document(text="")


def test_turns_are_kept_as_given():
    source = [("Ann", " Hi "), ["Ann", ""], {"speaker": "Bo", "text": "Yes.", "start_time": 2}, (None, "Hm")]
    assert turns(source) == [("Ann", " Hi "), ("Ann", ""), ("Bo", "Yes."), (None, "Hm")]
    assert (as_document(source).text, as_document(source).turns[2].start_time) == (" Hi \n\nYes.\nHm", 2)


def test_messages_give_only_what_people_and_assistants_say():
    class Reply:
        def model_dump(self):
            return {"role": "assistant", "content": "Done."}

    source = [
        {"role": "system", "content": "Be brief."},
        {
            "role": "user",
            "name": "Ann",
            "content": [{"type": "input_text", "text": "Look."}, {"type": "image"}],
        },
        {"role": "assistant", "content": None, "tool_calls": []},
        {"type": "function_call", "name": "look"},
        {"role": "user", "content": [{"type": "tool_result", "content": "42"}]},
        {
            "role": "assistant",
            "content": [{"type": "thinking"}, *({"type": "text", "text": t} for t in "AB")],
        },
        Reply(),
    ]
    assert turns(source) == [("Ann", "Look."), ("assistant", "A\nB"), ("assistant", "Done.")]


def test_messages_may_have_the_keys_of_chat_exports():
    turns = as_document([{"sender": "Ann", "text": "Hi"}, {"from": "Bo", "value": "Hello"}]).turns
    assert [(turn.speaker, turn.text) for turn in turns] == [("Ann", "Hi"), ("Bo", "Hello")]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["One text.", "Another."], "resolve_many"),
        (b"Ann left.", "decode"),
        (Path("notes.txt"), "aforesaid.read"),
        ({"messages": []}, "list of messages"),
        (iter([]), "list"),
        (None, "NoneType"),
        ([("Ann", "Hi"), "no"], "item 2"),
        ([("Ann", b"Hi")], "text must be a string"),
        ([(["Ann"], "Hi")], "speaker must be a string"),
        ([{"speaker": "Ann"}], "expected a"),
        ([{"role": "user", "words": "Hi"}], "expected a"),
        ([{"role": "user", "content": 3}], "text must be a string"),
        ([{"text": "Hi", "start_time": "0:01"}], "seconds"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(InputError, match=message):
        as_document(source)


@pytest.mark.parametrize(
    "item",
    [
        {"role": "Ann", "content": [{"text": "Hi"}]},
        {"role": "agent", "speaker": "Ann", "content": "Hi"},
        {"name": "Ann", "text": "Hi"},
        ("Ann", "Hi", 0.5, 1.5),
    ],
)
def test_other_layouts_keep_their_speaker_and_text(item):
    assert turns([item]) == [("Ann", "Hi")]


def test_a_message_whose_text_cannot_be_found_is_refused():
    with pytest.raises(InputError, match="item 1"):
        as_document([{"type": "message", "speaker": "Ann", "utterance": "Hi"}])
