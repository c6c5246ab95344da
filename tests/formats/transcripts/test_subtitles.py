import pytest
from transcribed import turns_of

from aforesaid.errors import InputError
from aforesaid.formats.files import parse

SRT = (
    "1\n00:00:01,000 --> 00:00:02,000\n<i>Ann: R&D is\nlate.</i>\n\n"
    "2\n00:00:02,500 --> 00:00:03,000\nOne thing: it costs\n42\n\n"
    "3\n00:00:04.000 --> 00:00:05.000\n{\\an8}[SPEAKER_01]: Why?\n"
)


def cues(*texts: str) -> str:
    return "WEBVTT\n\n" + "".join(f"00:0{n}.000 --> 00:0{n}.500\n{text}\n\n" for n, text in enumerate(texts))


@pytest.mark.parametrize(
    "content",
    [
        SRT,
        "A title\n" + "Some: Detail\n" * 6 + "\n" + SRT,
        SRT.replace("\n", "  \r"),
        SRT.replace("\n\n", "\n"),
        SRT.replace("\n", "\n\n"),
    ],
    ids=["as written", "title", "CR", "no blank lines", "double spaced"],
)
def test_srt(content):
    assert turns_of(content, "srt", times=True) == [
        ("Ann", "R&D is late. One thing: it costs 42", 1, 3),
        ("SPEAKER_01", "Why?", 4, 5),
    ]


def test_vtt_blocks_tags_and_voices():
    content = (
        "WEBVTT - a talk\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n"
        "0:0:1.5 --> 0:0:2.0 align:start\n<v.loud Ann &amp; Co>Is 1 &lt;b&gt; <b>two</b>?</v> <v Bo>No.\n\n"
        "NOTE not\nspeech\n\nsecond cue\n100:00:00.000 --> 100:00:01.000\nNever<00:00:03.200>.\n"
    )
    assert turns_of(content, "vtt", times=True) == [
        ("Ann & Co", "Is 1 <b> two?", 1.5, 2),
        ("Bo", "No. Never.", 1.5, 360001),
    ]


@pytest.mark.parametrize(
    ("texts", "turns"),
    [
        (("ann lee: Hi.", "", "bo: So", "it is."), [("ann lee", "Hi."), ("bo", "So it is.")]),
        (("Ann Lee\nHi.", "Bo\nSo."), [("Ann Lee", "Hi."), ("Bo", "So.")]),
        (("It is", "Monday: a bad day."), [(None, "It is Monday: a bad day.")]),
        (("- Who?\n- Me,", "of course."), [(None, "Who?"), (None, "Me, of course.")]),
        (("so<00:00.200><c> we</c>", "so we", "so we\nleft<00:02.100><c> it</c>"), [(None, "so we left it")]),
        ((), []),
    ],
    ids=["Zoom", "Teams for Word", "no speakers", "dashes", "rolling captions", "no cues"],
)
def test_vtt_without_voice_tags(texts, turns):
    assert turns_of(cues(*texts), "vtt") == turns


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.srt", SRT.replace("02,500 -->", "02,500 ->"), "a.srt, line 7: expected times"),
        ("a.vtt", cues("Hi.") + "00:01.000 --> soon\nHo.", "a.vtt, line 6: expected times"),
        ("a.srt", "Just prose.", "a.srt, line 1: no subtitle has times"),
        ("a.vtt", "Just prose.", "a.vtt, line 1: expected WEBVTT"),
    ],
)
def test_broken_files(name, content, message):
    with pytest.raises(InputError, match=message):
        list(parse(content, name)[1])


def test_prose_about_subtitles_is_not_lost():
    assert (
        parse("A cue has a timing, like this one.\n\n    00:00:01,000 --> 00:00:02,000\n", "a.md")[0]
        == "text"
    )
    with pytest.raises(InputError, match="for prose, use --from text"):
        list(parse("WEBVTT files hold subtitles.\nThey are plain text.", "a.txt")[1])


@pytest.mark.parametrize(
    "name",
    [
        "cy ito",
        "cy@example.org",
        "+1 202 555 0143",
        "(202) 555-0143",
        "12025550143",
        "Cy's phone",
        "cy (she/her)",
    ],
)
def test_where_every_cue_has_a_label_any_name_is_a_speaker(name):
    turns = [("Ann Lee", "Hi."), (name, "I am here."), ("Bo Ek", "Good."), ("Ann Lee", "So.")]
    assert turns_of(cues(*map(": ".join, turns)), "vtt") == turns


@pytest.mark.parametrize(
    "rest", [["the plan is this: we wait."], ["Note: we wait."], ["we have", "bad news: we wait", "a week."]]
)
def test_a_cue_that_merely_holds_a_colon_continues_the_turn(rest):
    content = cues("Ann: Well,", *rest, "Bo: Why?", "Ann: Rain.", "Bo: Oh.")
    assert turns_of(content, "vtt")[0] == ("Ann", " ".join(["Well,", *rest]))
