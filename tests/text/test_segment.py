import textwrap
import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aforesaid.document import Document
from aforesaid.text.segment import segment


def pieces(text: str, layer: str) -> list[str]:
    return [text[start:end] for start, end in getattr(segment(Document(text=text)), layer)]


@pytest.mark.parametrize(
    "split",
    [
        "Anna|'s dog does|n't bite|, ca|n't bark|, and should|n't|'ve come|.",
        "Anna|’s and the twins|’ toys are|n’t O’Brien|’s|.",
        "I|'m gon|na say I can|not|, i|m sure you do|nt mind",
        "a well|-|known co-author of non-fiction e-mail",
        "Dr. J. K. Lee|, Ph.D.|, left the U.S.|'s coast at 9|a.m. etc.",
        "So did I|. We chose plan B|. It failed|.",
        "$|1,200.50 is 5|% of 1/2|, at 10:30|, in the '90s|, 5|km away",
        "(|see https://example.org/a_(b)?c=d|)|, www.example.org|. Or ann.lee@example.org|!",
        "**|Hannah|** and _|Bo|_ use `|snake_case|` in [|the wiki|]|(|setup.md|)",
        "## R&D|—|now|--|or never|...|?!",
        "🎉|🎉|Rene\u0301e|👍🏽|👨‍👩‍👧|🇳🇴|❤️",
        "“|Hi|,|” said @ann|, '|ok|'|.",
    ],
)
def test_words(split):
    assert pieces(split.replace("|", ""), "tokens") == split.replace("|", " ").split()


@pytest.mark.parametrize(
    "split",
    [
        "Ann left. |Did Bo? |Yes! |2020 was long.",
        'She said, "Go home." |He went. |"Why?" he asked.',
        "Mr. Lee met Prof. A. Smith in St. Louis, i.e. The Gateway.",
        "She lives in the U.S. |He does not.",
        "The U.S. Army bought No. 5 (b. 1961. Aarhus) today.",
        "It is old.[12] |Few come.",
        "Well... maybe not... |I wonder.",
        "we met susan. |she left",
        "Notes\n\n|Ann came\r\n \r\n|Bo left",
        "# Notes\n|Ann came:\n|- She sat\n  and ate\n|- He left\n|1. First thing\n|2. Second thing",
        "Ann was born in May\n19. |Bo - her son\n- came later.",
    ],
)
def test_sentences(split):
    assert pieces(split.replace("|", ""), "sentences") == [part.strip() for part in split.split("|")]


_PROSE = (
    "Dr. Renée Ito, the U.S. envoy, didn't come. \"Her train (the 9:15) was late,\" said É. Roy's aide - a "
    "tall man. He waited until 10. Then he left for No. 4 Mill Rd. on foot."
)


@pytest.mark.parametrize(
    "variant",
    [
        *(textwrap.fill(_PROSE, width, break_long_words=False) for width in range(12, 80, 3)),
        textwrap.fill(_PROSE, 30).replace("\n", "\r\n"),
        textwrap.fill(_PROSE, 30).replace("\n", "\r\r\n"),
        _PROSE.replace(" ", "\xa0"),
        _PROSE.replace("'", "’").replace(' "', " “").replace('"', "”"),
        unicodedata.normalize("NFD", _PROSE),
    ],
)
def test_typesetting_changes_nothing(variant):
    def plain(text):
        return " ".join(unicodedata.normalize("NFC", text).translate(str.maketrans("’“”", '\'""')).split())

    for layer in ("tokens", "sentences"):
        assert list(map(plain, pieces(variant, layer))) == pieces(_PROSE, layer)


@pytest.mark.parametrize(
    ("text", "tokens"),
    [("", 0), (" \n\0\ufeff", 0), ("a" * 1_000_000, 1), ("word " * 20_000, 20_000), ("a\0b\ud800c", 4)],
    ids=["empty", "blank", "one long word", "no punctuation", "NUL and surrogate"],
)
def test_extremes(text, tokens):
    document = segment(Document(text=text))
    assert (len(document.tokens), len(document.sentences)) == (tokens, min(tokens, 1))


_PARTS = st.sampled_from(
    [*"aI1 \n\r.?'’\"()[]-_*#@/\u0301\u200d🎉\0\ud800", "n't", "Mr.", "www.", "The", "[1]"]
)


@given(st.lists(st.lists(_PARTS).map("".join) | st.text(), max_size=3))
def test_spans_are_ordered_cover_every_letter_and_stay_in_their_turn(texts):
    document = segment(Document.from_turns(("Ann", text) for text in texts))
    for spans in (document.tokens, document.sentences):
        assert all(one.end <= other.start for one, other in pairwise(spans))
        assert all(
            any(turn.start <= start < end <= turn.end for turn in document.turns) for start, end in spans
        )
        covered = {offset for span in spans for offset in range(*span)}
        assert all(offset in covered for offset, letter in enumerate(document.text) if letter.isalnum())
    assert {sentence.start for sentence in document.sentences} <= {token.start for token in document.tokens}
    assert {sentence.end for sentence in document.sentences} <= {token.end for token in document.tokens}
