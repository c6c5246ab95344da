import json

import pytest
from transcribed import turns_of

from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.formats.files import parse

MESSAGES = [{"role": "user", "content": "Is it late?"}, {"role": "assistant", "content": "It is."}]


def test_whisper_has_no_speakers():
    segments = [{"start": n, "end": n + 1, "text": text} for n, text in enumerate([" It is", "", " late."])]
    content = json.dumps({"text": " It is late.", "segments": segments})
    assert turns_of(content, "whisper", times=True) == [(None, "It is late.", 0, 3)]


@pytest.mark.parametrize("wrapped", [True, False])
def test_whisperx(wrapped):
    segments = [
        {"start": 0, "end": 1, "text": "It is", "speaker": "A", "words": [{"word": "It", "speaker": "B"}]},
        {"start": 1, "end": 2, "text": "late.", "words": [{"word": "late.", "speaker": "A"}]},
        {"start": float("nan"), "end": 3, "text": "Oh."},
    ]
    content = json.dumps({"segments": segments} if wrapped else segments, indent=1)
    assert turns_of(content, "whisper", times=True) == [("A", "It is late.", 0, 2), (None, "Oh.", None, 3)]


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(MESSAGES, indent=2),
        json.dumps({"model": "any", "messages": MESSAGES}),
        "\n".join(map(json.dumps, MESSAGES)),
        json.dumps([list(message.values()) for message in MESSAGES]),
        json.dumps({"turns": [{"speaker": one["role"], "text": one["content"]} for one in MESSAGES]}),
    ],
)
def test_chat(content):
    assert turns_of(content, "chat") == [("user", "Is it late?"), ("assistant", "It is.")]


@pytest.mark.parametrize(
    ("content", "ids"),
    [
        (f"{json.dumps(MESSAGES)}\n{json.dumps(MESSAGES)}", ["log-1", "log-2"]),
        (json.dumps([MESSAGES, MESSAGES]), ["log-1", "log-2"]),
        (json.dumps({"id": 7, "messages": MESSAGES}) + json.dumps({"messages": MESSAGES}), ["7", "log-2"]),
    ],
)
def test_several_chats_in_a_file(content, ids):
    assert [(one.id, len(one.turns)) for one in parse(content, "log.jsonl")[1]] == [(name, 2) for name in ids]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"segments": [{"start": 0}]}', r"line 1: segments\[0\].text is missing"),
        ('{"segments": [{"start": "0:01", "text": ""}]}', "start must be a number"),
        ('\n{"messages": [{"role": "user", "content": 3}]}', "line 2: item 1 of the conversation"),
        ('{"messages": ["Hi"]}', "expected a list of messages"),
        ('[{"role": "user",\n"content": ', "line 2: not valid JSON"),
    ],
)
def test_broken_files(content, message):
    with pytest.raises(InputError, match=message):
        list(parse(content, "talk.json")[1])


def exported(layout):
    return [layout(one["role"], one["content"]) for one in MESSAGES]


@pytest.mark.parametrize(
    "layout",
    [
        lambda name, text: {"sender": name, "text": text},
        lambda name, text: {"sender": {"id": 4, "name": name}, "body": text},
        lambda name, text: {"sender_name": name, "content": text},
        lambda name, text: {"type": "message", "user": name, "text": text, "ts": "1.5"},
        lambda name, text: {"user": "U1", "user_profile": {"real_name": name}, "text": text, "ts": "1.5"},
        lambda name, text: {"from": name, "value": text},
        lambda name, text: {"role": name, "message": text},
        lambda name, text: {"role": name, "parts": [{"text": "Hm.", "thought": True}, {"text": text}]},
        lambda name, text: {"speaker": name, "content": text},
    ],
)
def test_messages_under_other_keys(layout):
    messages = exported(layout)
    for content in json.dumps(messages), "\n".join(map(json.dumps, messages)):
        assert turns_of(content, "chat") == [("user", "Is it late?"), ("assistant", "It is.")]


@pytest.mark.parametrize(
    "data",
    [
        {"conversations": [{"from": role, "value": "Hi."} for role in ("system", "human", "observation")]},
        [{"type": role, "content": "Hi."} for role in ("human", "system", "tool")],
        [
            {"user": "human", "ts": "1", "subtype": "channel_join", "text": "<@U1> has joined the channel"},
            {"user": "human", "ts": "2", "text": ""},
            {"user": "human", "ts": "3", "text": "Hi."},
        ],
    ],
    ids=["ShareGPT", "LangChain", "Slack"],
)
def test_what_nobody_said_gives_no_turn(data):
    assert turns_of(json.dumps(data), "chat") == [("human", "Hi.")]


@pytest.mark.parametrize(("key", "others"), [("author", {}), ("user", {}), ("sender", {"subject": "Late"})])
def test_records_that_may_be_reviews_or_emails_are_a_chat_only_on_request(key, others):
    content = json.dumps(exported(lambda name, text: {key: name, "text": text, **others}))
    assert [one.meta[key] for one in parse(content, "a.json")[1]] == ["user", "assistant"]
    (chat,) = parse(content, "a.json", "chat")[1]
    assert [turn.speaker for turn in chat.turns] == ["user", "assistant"]


def test_a_chat_without_speakers_is_warned_of():
    with pytest.warns(AforesaidWarning, match=r"a\.json: a conversation names no speakers"):
        list(parse('[{"who": "Ann", "text": "Hi."}]', "a.json", "chat")[1])


def test_turns_keep_their_times():
    content = '{"turns": [{"sender": "Ann", "text": "Hi.", "start_time": 1, "end_time": 2.5}]}'
    assert turns_of(content, "chat", times=True) == [("Ann", "Hi.", 1, 2.5)]
