import io
import re

import pytest
from showcase import annotated, conversation, quoting

from aforesaid import formats
from aforesaid.document import Document

COLOUR = re.compile(r"\x1b\[[\d;]*m")


@pytest.fixture(autouse=True)
def plain_environment(monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "60")


class Terminal(io.StringIO):
    def isatty(self):
        return True


def pretty(documents, stream=None):
    stream = stream or io.StringIO()
    formats.render(documents, stream, format="pretty")
    return stream.getvalue()


def test_every_relation_can_be_read_without_colour():
    assert pretty(conversation()).splitlines() == [
        "21 mentions, 5 chains",
        "",
        "Ann:  [I]₀ viewed [a house]₁ with [Maria]₂ on Monday. [She]₂ loved [it]₁, but [the roof]₄ leaks.",
        "Bo:   [That]₅ worries [me]₆. Did [you]₀ tell [Tom]₇?",
        "Ann:  [Maria]₂ rang [him]₇. [They]₈ are meeting [[his]₇ builder]₉ at [the house]₁ tomorrow.",
        "Bo:   Good. It is raining all week, so [she]₂ should ask [him]₉ for a quote.",
        "",
        "Entities",
        "   0 Ann (person, speaker)  I · you",
        "   1 a house (place)        a house · it · the house",
        "   2 Maria (person)         Maria ×2 · She · she",
        "   6 Bo (person, speaker)   me",
        "   7 Tom (person)           Tom · him · his",
        "   9 his builder (person)   his builder · him",
        "",
        "Mentioned once (6)",
        "  Monday · the roof · That · They · tomorrow · a quote",
        "",
        "Bridges",
        "  [the roof]₄  →  [a house]₁",
        "",
        "Split antecedents",
        "  [They]₈  →  [Maria]₂ + [Tom]₇",
        "",
        "Discourse deixis",
        "  [That]₅  →  “the roof leaks”",
        "",
        "Non-referring",
        "  It  “It is raining all week, so she should ask him for…”",
    ]


def test_a_terminal_gets_a_colour_for_each_chain_and_lines_that_fit():
    shown = pretty(conversation(), Terminal())
    maria, she, tom = (re.search(rf"(\x1b\[\d+m){word}\x1b", shown)[1] for word in ("Maria", "She", "Tom"))
    assert maria == she != tom
    lines = COLOUR.sub("", shown).splitlines()
    assert max(map(len, lines)) <= 60
    assert lines[3] == "      loved [it]₁, but [the roof]₄ leaks."


def test_no_color_is_honoured(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    assert not re.search(r"\x1b\[[\d;]*3\dm", pretty(conversation(), Terminal()))


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("\x1b]0;owned\x07", r"\x1b]0;owned\x07"),
        ("\x9b2J\x00\u202e", r"\x9b2J\x00\u202e"),
        ("[red]a[/b] :smile:", "[red]a[/b] :smile:"),
    ],
)
def test_escapes_and_markup_stay_text(words, shown):
    output = COLOUR.sub("", pretty(quoting(words), Terminal()))
    assert f"[{shown}]₀" in output
    assert output.replace("\n", "").isprintable()


def test_prose_keeps_its_lines():
    document = annotated("Ann left.\r\n\r\n  She ran.\n", ("a", 0, 3), ("a", 15, 18))
    assert "\n[Ann]₀ left.\n\n  [She]₀ ran.\n" in pretty(document)


def test_long_lists_are_summarised():
    document = annotated("abcdefghijkl", *((str(start), start, start + 1) for start in range(12)))
    assert pretty(document).endswith("Mentioned once (12)\n  a · b · c · d · e · f · g · h · 4 more\n")


def test_empty_documents_are_a_line_each():
    documents = [Document(id="a", text=""), Document(id="b", text=" \n")]
    assert pretty(documents) == "a: 0 mentions, 0 chains\n\nb: 0 mentions, 0 chains\n"


def test_a_closed_pipe_is_left_to_the_caller():
    class Closed(io.StringIO):
        def write(self, text):
            if text:
                raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        pretty(conversation(), Closed())
