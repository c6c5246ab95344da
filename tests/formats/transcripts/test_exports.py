import json

from hypothesis import given
from hypothesis import strategies as st

import aforesaid
from aforesaid.errors import InputError
from aforesaid.formats.files import parse


def test_one_meeting_in_seven_exports(shared):
    folder = shared / "cases" / "transcripts"
    for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items():
        (document,) = aforesaid.read(folder / name)
        turns = [(turn.speaker, turn.text, turn.start_time, turn.end_time) for turn in document.turns]
        assert turns == [(one["speaker"], one["text"], one["start"], one["end"]) for one in expected["turns"]]


_PARTS = "Ann|: |\n|\n\n|  |0:01|0:01.0 --> 0:02.0|WEBVTT|NOTE|<v |>|[|]|**|- |1|&amp;|Transcript|it.|(|)|\0"


@given(
    st.lists(st.sampled_from(_PARTS.split("|"))).map("".join),
    st.sampled_from(["transcript", "vtt", "srt", None]),
)
def test_any_content_is_read_with_true_offsets_or_refused_by_line(content, format):
    try:
        (document,) = parse(content, "talk", format)[1]
    except InputError as error:
        assert str(error).startswith("talk, line ")
    else:
        assert all(document.text[turn.start : turn.end] == turn.text != "" for turn in document.turns)
