import pytest
from transcribed import turns_of

from aforesaid.errors import InputError
from aforesaid.formats.files import parse

TURNS = [("Ann", "Did you send it?"), ("Bo", "Yes, at 10:30.")]
OTTER_LAYOUT = "Ann  0:01\nDid you send it?\n\nBo  0:03\nYes, at 10:30."


@pytest.mark.parametrize(
    ("line", "starts"),
    [
        ("{name}: {text}\n", [None, None]),
        ("  {name}:\xa0{text}  \r\n\r\n", [None, None]),
        ("**{name}:** {text}\n\n", [None, None]),
        ("**{name}**: {text}\n", [None, None]),
        ("[{name}]: {text}\n", [None, None]),
        ("\x1b[32m{name}: {text}\x1b[0m\n", [None, None]),
        ("[00:01:0{n}] {name}: {text}\n", [61, 62]),
        ("0:0{n}.5\t{name}:\t{text}\n", [1.5, 2.5]),
        ("{name} (1:00:0{n}): {text}\n", [3601, 3602]),
        ("{name} [0:0{n}]:\n{text}\n\n", [1, 2]),
        ("[0:0{n} --> 0:09] {name}: {text}\n", [1, 2]),
        ("[10:3{n} AM] {name}: {text}\n", [None, None]),
        ("12/03/2024, 10:3{n} - {name}: {text}\n", [None, None]),
        ("{name}  0:0{n}  \n{text}\n\n", [1, 2]),
        ("{name} 0:0{n}\n{text}\n\n", [1, 2]),
        ("{name}\t0:0{n}\n{text}\n", [1, 2]),
        ("{name} (10:3{n} AM): {text}\n", [None, None]),
        ("{name} [2024-05-03 10:3{n}]: {text}\n", [None, None]),
        ("[{name}] 00:00:0{n}\n{text}\n\n", [1, 2]),
        ("{name}  10:3{n} AM\n{text}\n", [None, None]),
        ("{name} [10:3{n}\u202fp.m.]\n{text}\n\n", [None, None]),
        ("{name}\n  10:3{n} AM\n{text}\n\n", [None, None]),
        ("{name} — 03/05/2024 10:3{n} AM\n{text}\n\n", [None, None]),
        ("{name}\n00:0{n}\n{text}\n\n", [1, 2]),
        ("{name}\n00:00:0{n}\n{text}\n", [1, 2]),
        ("{name} 0:0{n}\n{text}\n", [1, 2]),
        ("00:00:0{n} {name}\n{text}\n", [1, 2]),
        ("[10:3{n} AM] {name}\n{text}\n\n", [None, None]),
        ("{name}\n  Yesterday at 10:3{n} AM\n{text}\n\n", [None, None]),
        ("{name}\n  Mar 3rd at 10:3{n} AM\n{text}\n\n", [None, None]),
        ("{name} — Today at 10:3{n} AM\n{text}\n", [None, None]),
        ("00:00:0{n} From {name} to Everyone:\n\t{text}\n", [1, 2]),
        ("00:00:0{n}\t From  {name} : {text}\n", [1, 2]),
        ("2024-05-03 10:30:0{n} From  {name}  To  Cy van Ito(Direct Message):\n\t{text}\n", [None, None]),
    ],
)
@pytest.mark.parametrize(
    "title",
    [
        "",
        "Weekly sync\n\n",
        "Budget review\n",
        "Call: budget review\n\n",
        "Meeting notes: budget\nDate: 3 May 2024\n\n",
    ],
)
def test_layouts(title, line, starts):
    content = title + "".join(
        line.format(n=n, name=name, text=text) for n, (name, text) in enumerate(TURNS, 1)
    )
    expected = [(*turn, start) for turn, start in zip(TURNS, starts, strict=True)]
    assert [turn[:3] for turn in turns_of(content, "transcript", times=True)] == expected


@pytest.mark.parametrize(
    "names",
    [("Q", "A"), ("user", "assistant"), ("SPEAKER_00", "Speaker 2"), ("Dr. van Dyke", "Lee, Émile (he/him)")],
)
def test_labels_are_kept_as_written(names):
    content = f"{names[0]}: Is it late?\n{names[1]}: It is."
    assert [speaker for speaker, _ in turns_of(content, "transcript")] == list(names)


def test_other_lines_continue_the_turn():
    content = (
        "Ann: Hi.\nAnn: I read\nit.\nOne thing: the date.\nNote: see https://example.org\nBo: Oh.\nAnn: Yes."
    )
    assert turns_of(content, "transcript")[:2] == [
        ("Ann", "Hi. I read it. One thing: the date. Note: see https://example.org"),
        ("Bo", "Oh."),
    ]


def test_prose_above_the_first_turn_is_kept():
    content = "A talk\n\nWe met Ann Lee.\n\nQ: Why eels?\nA: I like them.\nQ: Really?\nA: Yes."
    assert turns_of(content, "transcript")[:2] == [(None, "We met Ann Lee."), ("Q", "Why eels?")]


@pytest.mark.parametrize("body", ["Ann: Did you send it?\nBo: Yes, at 10:30.", OTTER_LAYOUT])
@pytest.mark.parametrize(
    "title",
    [
        "Budget Review: Q3 Planning\n",
        "Acme: Third Quarter\n\n",
        "Acme: third quarter\nAttendees\nAnn, Bo\nTranscript\n",
        "Call with Acme Inc.\n\n",
        "# Why did it fail?\n\n",
        "Sync\nHost: Ann Lee\nTeam: Sales\nPlace: Room 4\n\n",
    ],
)
def test_a_title_is_neither_a_speaker_nor_prose(title, body):
    assert turns_of(title + body, "transcript") == TURNS


@pytest.mark.parametrize("words", ["Right", "Good Afternoon", "Ann Lee.", "Over to Ann then"])
def test_a_lone_first_turn_is_no_title(words):
    content = f"Cy: {words}\n\nAnn: Did you send it?\nBo: Yes, at 10:30."
    assert turns_of(content, "transcript") == [("Cy", words), *TURNS]


def test_a_name_is_one_speaker_however_it_is_encoded():
    content = "Zoë: Hi.\nZoe\u0308: You came?\n\u200e[0:05] Bo: Yes.\nZoe\u0308: Good."
    assert turns_of(content, "transcript") == [("Zoë", "Hi. You came?"), ("Bo", "Yes."), ("Zoë", "Good.")]


def test_google_meet():
    content = (
        "# Budget - 2024/05/03\n\n## Attendees\n\nAnn, Bo\n\n## Transcript\n\n### 00:00:00\n\n"
        "**Ann:** Did you\n\n### 00:05:00\n\n**Ann:** send it?\n**Bo:** Yes, at 10:30.\n\n"
        "### Meeting ended after 00:05:40 👋\n\n"
        "*This editable transcript was computer generated and might\nerr.*"
    )
    assert turns_of(content, "transcript") == TURNS


def test_otter():
    content = (
        "Ann  0:01\nLunch at 12:30\n\nAnn  0:09\nNote: bring it.\n\n0:15\nWho?\n\n"
        "Unknown Speaker  1:02:03\nMe.\n\nTranscribed by https://otter.ai\n"
    )
    assert turns_of(content, "transcript", times=True) == [
        ("Ann", "Lunch at 12:30 Note: bring it.", 1, None),
        (None, "Who?", 15, None),
        ("Unknown Speaker", "Me.", 3723, None),
    ]


@pytest.mark.parametrize(
    "content",
    [
        "",
        "Ann: I sent it.",
        "Note: it is late.\nWarning: you may slip.",
        "Note: Ann left.\nShe was ill.\nNote: Bo stayed.\nHe was well.",
        "From: Ann\nTo: Bo\nSubject: It is late\n\nCan you come?",
        "Python: a language.\nJava: an island.",
        "Pros: it is fast.\nCons: it is dear.\nPros: it is red.\nCons: it is loud.",
        "name: web\nimage: nginx\nname: db\nimage: postgres",
        "She had one rule: never lie.\nHe had another: never ask.",
        "Ann wrote to the board last week.\nNorvale: it is a mess.\nAcme: it is worse.",
        "We leave at 10:30\nand land at 12:45\nif it is dry.",
        "Ann Lee  10:30\nBo Ek  11:00\nCy Ito  11:30",
        "Breakfast (8:00 AM): Served in the hall.\nKeynote (9:00 AM): The state of eels.",
        "Breakfast  8:00 AM\nServed in the hall.\n\nKeynote  9:00 AM\nThe state of eels.",
        "Programme\n\n9:00\nAnn Lee opens the day. She is our chair.\n\n10:30\nCoffee in the hall.",
        "Keynote  9:00\nAnn Lee opens the day.\n\nCoffee Break  10:30\nServed in the hall.",
        "9:00 Welcome\nWe begin.\n10:30 Break\nJoin us.\n11:00 Eels\nA talk.\n12:00 Break\nTea.",
        "00:00 Intro\nWe talk of eels.\n02:17 Setup\nYou need a net.",
        "The X2 review\n\nDesign: I like it.\nBattery: It lasts a day.\nVerdict: You should buy it.",
        "Decision: Ann will send it.\nAction: She will call Tom.\nDecision: Tom signs.\nAction: He posts it.",
        "Elver: A young eel. It swims upriver.\n\nWeir: A low dam. They are old.",
        "# Terms\n\nElver: A young eel.\n\nWeir: A dam that you can wade.\n\nFyke: A net.",
        "# News\n\nAdded: Maps. You can zoom them.\nFixed: Our icon.\nAdded: Tides.",
        "## May\n\nServer: We moved.\nClient: Faster.\n\n## June\n\nServer: Smaller.\nClient: Redder.",
        "# Help\n\nQ: Can I leave?\n\nA: Yes, you can.\n\nQ: When?\n\nA: Today.",
        "**Q:** How do I stop it?\n\n**A:** Run:\n\n```sh\neel stop\n```\n\n**Q:** Why?\n\n**A:** Rust.",
        "# Logs\n\n```\nAnn: Did you?\nBo: Yes.\nAnn: Good.\n```",
        "# Setup\n\n~~~sh\nmake\n~~~\n\nLinux: You are done.\nWindows: You must restart.",
    ],
)
def test_prose_with_colons_is_prose(content):
    assert parse(content, "notes.txt")[0] == "text"


def test_a_transcript_without_speakers_is_refused():
    with pytest.raises(InputError, match=r"notes\.txt, line 2: no line begins with a speaker"):
        list(parse("\nJust prose.", "notes.txt", "transcript")[1])


@pytest.mark.parametrize("role", ["Author", "Subject", "Project Coordinator"])
def test_a_role_that_is_a_heading_elsewhere_is_a_speaker_if_it_recurs(role):
    content = f"Ann: Why did you?\n{role}: I had to.\nAnn: When?\n{role}: In May."
    (document,) = parse(content, "a.txt")[1]
    assert [turn.speaker for turn in document.turns] == ["Ann", role] * 2


def test_notes_in_sections_are_not_a_transcript():
    content = "# Plan\n\nFrontend: Maria owns it.\nBackend: Tom owns it.\n\n## Risks\n\nCost: it may double."
    assert parse(content, "plan.md")[0] == "text"


def test_talk_after_a_notice_is_kept():
    (document,) = parse("Ann: Is it on?\nTranscribed by otter.ai\nBo: Yes, it is.", "a.txt")[1]
    assert document.text == "Is it on?\nYes, it is."


@pytest.mark.parametrize(
    "content",
    [
        "# Eels\n\n**Q:** Why eels?\n\n**A:** I like them.",
        "# Eels\n\n**Ann:** Why eels?\n\n**Bo:** I like them.\n\n## Later\n\n**Ann:** Now?\n\n**Bo:** No.",
        "# Sync\n\nAnn: The build broke.\nBo: It is fixed.\nAnn: Good.\nBo: Merged.\nAnn: Thanks.",
    ],
)
def test_a_conversation_in_markdown_is_a_transcript(content):
    assert len({speaker for speaker, _ in turns_of(content, "transcript")}) == 2


@pytest.mark.parametrize("reply", ["He was ill.", "They want more.", "Cy drove him home.", "Cy read it."])
def test_a_reply_with_a_pronoun_is_talk(reply):
    assert turns_of(f"Ann: Tom left.\nBo: {reply}", "transcript") == [("Ann", "Tom left."), ("Bo", reply)]


@pytest.mark.parametrize("opening", ["Why?\n```yaml", "Why? ```"])
def test_pasted_code_stays_in_its_turn(opening):
    content = f"Ann: {opening}\n# the app\nKind: Pod\n\nImage: eel\n```\nBo: You forgot the port."
    (ann, code), (bo, _) = turns_of(content, "transcript")
    assert (ann, bo) == ("Ann", "Bo")
    assert code.endswith("# the app Kind: Pod Image: eel ```")


def test_a_fence_that_never_closes_hides_no_speaker():
    content = "Ann: Why?\n```\nx = 1\nBo: Try ```\nx = 2\n```\nAnn: Thanks."
    assert [speaker for speaker, _ in turns_of(content, "transcript")] == ["Ann", "Bo", "Ann"]


@pytest.mark.parametrize("layout", ["(10:00:01 AM) {}: {}\n", "{}: {}\n", "{}   0:03\n{}\n\n"])
@pytest.mark.parametrize(
    "notice",
    [
        "Ann Lee stopped transcription",
        "(10:00:05 AM) *** Cy was added by Bo ***",
        "--- Visitor 12 has left the chat. ---",
        "[10:00] Cy joined the meeting",
        "Chat ended: 2024-05-03 10:00 UTC",
    ],
)
def test_notices_are_nobodys_words(layout, notice):
    content = "".join(f"{layout.format(*turn)}{notice}\n" for turn in TURNS)
    assert turns_of(f"{notice}\n\n{content}", "transcript") == TURNS


@pytest.mark.parametrize(
    "said",
    [
        "Ann: Oh.\nCy left the meeting.",
        "Ann: Oh.\nI left the call",
        "Ann:\nCy left the chat",
        "Ann: Cy left the chat",
    ],
)
def test_speech_that_resembles_a_notice_is_kept(said):
    assert " left the " in turns_of(f"{said}\nBo: Why?\nAnn: No idea.", "transcript")[0][1]


@pytest.mark.parametrize(
    ("time", "pasted"),
    [
        ("[10:00 AM] ", "Order ID: 7\nModel: Mini\nIssue: I hear a hum."),
        ("", "Model: EL-300\nColour: red\nPhone: 555-0143"),
        ("", "Order ID: 7"),
    ],
)
def test_pasted_fields_stay_in_their_turn(time, pasted):
    content = f"{time}Agent: Which?\n{time}Customer: Mine.\n{pasted}\n{time}Agent: Thanks."
    assert turns_of(content, "transcript")[1] == ("Customer", " ".join(["Mine.", *pasted.split()]))


@pytest.mark.parametrize(
    "content",
    [
        "[0:01] Ann: How many?\nBo: Few.\n[0:09] Cy: More.\nAnn: Oh.",
        "Ann: How many?\nBo: 100\nCy: 200\nAnn: Oh.",
    ],
)
def test_a_short_answer_without_a_time_is_no_field(content):
    assert [speaker for speaker, _ in turns_of(content, "transcript")] == ["Ann", "Bo", "Cy", "Ann"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "first", [("Ann", "Good Luck Tom"), ("DISPATCH", "UNIT FOUR RESPOND TO MAIN STREET")]
)
def test_capitals_make_no_title_of_a_first_turn(first, gap):
    turns = [first, ("Bo", "He needs it."), ("Cy", "I agree.")]
    assert turns_of(gap.join(map(": ".join, turns)), "transcript") == turns


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize("title", ["Call: budget review", "Acme Corp: Third Quarter"])
def test_a_title_leaves_two_lines_a_transcript(title, gap):
    turns = [("Ann", "The draft is late."), ("Bo", "Tom has it.")]
    assert turns_of(gap.join([f"{title}\n", *map(": ".join, turns)]), "transcript") == turns


@pytest.mark.parametrize("reply", ["10:30", "10:30\nor later", "Either\n10:30\nor later", "Say\n10:30"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}:\n{}\n",
        "10:01:30 From {} to Everyone:\n\t{}\n",
        "12/03/2024, 10:01 - {}: {}\n",
        "{}  10:01 AM\n{}\n",
        "{}\n10:01 AM\n{}\n\n",
        "[10:01 AM] {}\n{}\n",
    ],
)
def test_a_time_that_is_said_is_kept(layout, reply):
    turns = [("Ann", "When do we meet?"), ("Bo", reply), ("Ann", "Thanks.")]
    content = "".join(layout.format(*turn) for turn in turns)
    assert turns_of(content, "transcript") == [(name, text.replace("\n", " ")) for name, text in turns]


def test_whatsapp():
    content = (
        "12/03/2024, 10:29 - Messages and calls are end-to-end encrypted. Tap to learn more.\n"
        "12/03/2024, 10:30 - Ann: Who sent it?\n"
        "12/03/2024, 10:31 - Ann added Cy\n"
        "12/03/2024, 10:34 - ❤️ Mum: Not I\n"
        "[12/03/2024, 10:35:09] ~\u202fCy Dee: I did\n"
        "[12/03/2024, 10:35:29] \u202a+44\xa07700\xa0900123\u202c: me too\n"
    )
    assert turns_of(content, "transcript") == [
        ("Ann", "Who sent it?"),
        (None, "Ann added Cy"),
        ("❤️ Mum", "Not I"),
        ("Cy Dee", "I did"),
        ("+44 7700 900123", "me too"),
    ]


def test_a_number_makes_no_form_of_short_answers():
    turns = [("Ann", "Who is on what?"), ("Bo", "ticket 4521"), ("Cy", "the parser"), ("Di", "I am off")]
    assert turns_of("\n".join(map(": ".join, turns)), "transcript") == turns


def test_a_follow_up_in_slack_keeps_its_speaker():
    content = "Ann\n  12:59 PM\nThanks\n1:01\nAnd the other?\n\nbo.chan\n  1:04 PM\nSent."
    assert turns_of(content, "transcript", times=True) == [
        ("Ann", "Thanks And the other?", None, None),
        ("bo.chan", "Sent.", None, None),
    ]


def test_words_under_a_missed_name_go_to_nobody():
    content = "Ann\n10:02 AM\nDid you?\n\nthe bot that builds it\n10:04 AM\nYes."
    assert turns_of(content, "transcript")[-1] == (None, "Yes.")


def test_captions_without_names_lose_no_line_to_a_name():
    content = "Eels\n0:00\nHello\n0:03\nOkay\n0:05\nwe go\nNorth\n0:09\nRight"
    assert turns_of(content, "transcript") == [(None, "Hello Okay we go North Right")]


def test_a_message_that_resembles_a_notice_is_kept_under_any_header():
    content = "[10:02 AM] Ann\nCy left the meeting\n[10:03 AM] Bo\nWhy?"
    assert turns_of(content, "transcript") == [("Ann", "Cy left the meeting"), ("Bo", "Why?")]


def test_a_stage_direction_makes_no_other_speaker():
    content = "ANN: Go.\nBO [offstage]: I heard you!\nANN (aside, with a sigh and a smile): He lies."
    assert turns_of(content, "transcript") == [
        ("ANN", "Go."),
        ("BO", "[offstage] I heard you!"),
        ("ANN", "(aside, with a sigh and a smile) He lies."),
    ]


@pytest.mark.parametrize("names", [("Ann", "Ann (Legal)"), ("Voice (male)", "Voice (female)")])
def test_a_remark_that_tells_people_apart_stays_in_the_label(names):
    content = f"{names[0]}: Is it late?\n{names[1]}: It is."
    assert [speaker for speaker, _ in turns_of(content, "transcript")] == list(names)


def test_a_message_without_text_takes_nobodys_words():
    content = "[10:01 AM] Ann\nSeen it?\n[10:02 AM] Cy\n[10:03 AM] Bo\nYes."
    assert turns_of(content, "transcript") == [("Ann", "Seen it?"), ("Bo", "Yes.")]
