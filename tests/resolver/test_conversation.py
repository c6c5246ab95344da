import json
from pathlib import Path

import pytest

import aforesaid
from aforesaid import AforesaidError
from aforesaid.resolver.default import shared_resolver

TURNS = [
    ("user", "Tell me about Marie Curie."),
    ("assistant", "Marie Curie was a physicist. She won two Nobel Prizes."),
    ("user", ""),
    ("user", "Where was she born? I forget."),
    ("assistant", "In Warsaw, I think."),
]


def talk(turns, saved=None, **options):
    chat = shared_resolver().conversation(saved, **options)
    return chat, [chat.add(*turn) for turn in turns]


@pytest.fixture(scope="module")
def whole():
    return talk(TURNS)


def through_json(chat):
    return json.loads(json.dumps(chat.to_dict()))


def test_a_question_is_rewritten_to_stand_alone(whole):
    assert whole[1][3].rewritten == "Where was Marie Curie born? I forget."


def test_what_a_turn_returned_is_what_the_document_holds_later(whole):
    chat, turns = whole
    document = chat.document
    assert [mention for turn in turns for mention in turn.mentions] == list(document.mentions)
    assert [(turn.speaker, turn.text) for turn in document.turns] == TURNS
    assert all(document.text[m.start : m.end] == m.text for m in document.mentions)
    assert {entity.speaker for entity in document.entities} == {"user", "assistant", None}


@pytest.mark.parametrize("n_before", [0, 3])
def test_saving_and_picking_up_changes_nothing(whole, n_before):
    chat, turns = talk(TURNS[n_before:], through_json(talk(TURNS[:n_before])[0]))
    assert (chat.document, turns) == (whole[0].document, whole[1][n_before:])


def test_a_conversation_that_another_model_saved_in_format_1_goes_on():
    saved = json.loads((Path(__file__).parent / "conversation_format_1.json").read_bytes())
    chat, _ = talk([], saved)
    assert chat.document.to_dict() | {"model": None} == saved["conversation"] | {"model": None}
    assert chat.add("user", "Where was she born?").rewritten == "Where was Marie Curie born?"


def test_a_turn_takes_the_options_of_rewrite():
    chat, _ = talk([("Ann", "Hello, Bo.")])
    assert chat.add("Bo", "I am late.", speakers=True).rewritten == "Bo is late."


def test_a_scheme_without_singletons_can_still_link_back():
    chat, _ = talk([("Ann", "Maria called."), ("Bo", "What did she want?")], scheme="ontonotes")
    assert [m.text for m in chat.document.chains[0].mentions] == ["Maria", "she"]


def test_it_starts_from_chat_messages():
    said = [(speaker, text) for speaker, text in TURNS if text]
    messages = [{"role": role, "content": text} for role, text in [("system", "Be brief."), *said]]
    assert shared_resolver().conversation(messages).document == talk(said)[0].document


def test_a_refused_turn_leaves_the_conversation_as_it_was():
    chat = aforesaid.load(max_characters=20).conversation()
    chat.add("Ann", "Maria called.")
    for turn, message in [
        (("Bo", "What did she want?"), "limit of 20"),
        (("Bo", b"Why?"), "^the text must be a string"),
    ]:
        with pytest.raises(AforesaidError, match=message):
            chat.add(*turn)
    assert chat.add("Bo", "Why?").start == len("Maria called.\n")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved["conversation"], "expected a saved conversation"),
        (lambda saved: saved | {"format": 2}, "needs a newer aforesaid"),
        (lambda saved: saved | {"cache": saved["cache"] | {"facts": "AAAA"}}, "damaged"),
        (lambda saved: saved | {"cache": saved["cache"] | {"vectors": ""}}, "damaged"),
    ],
)
def test_bad_saved_data_is_refused(whole, change, message):
    with pytest.raises(AforesaidError, match=message):
        shared_resolver().conversation(change(through_json(whole[0])))


def test_two_spellings_of_a_name_are_one_speaker_and_a_saved_id_is_kept():
    saved = talk([("Ann Lee", "I rang.")])[0].to_dict()
    saved["conversation"] |= {"id": "call", "meta": {"room": 4}}
    document = talk([("Ann  Lee ", "I left.")], saved)[0].document
    assert {turn.speaker for turn in document.turns} == {"Ann Lee"}
    assert (document.id, document.meta) == ("call", {"room": 4})
