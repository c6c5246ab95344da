import re

import pytest
from marked import marked

from aforesaid.errors import InputError
from aforesaid.rewriting import rewrite_chunks


def by_line(source, **options):
    document = marked(source)
    lines = [match.span() for match in re.finditer(".+", document.text)]
    return [chunk.text for chunk in rewrite_chunks(document, lines, **options)]


def test_only_the_first_reference_to_what_is_named_outside_changes():
    assert by_line(
        "{Ann Lee:a} built {a boat:b}. {She:a} sold {it:b}.\n"
        "{She:a} missed {it:b}, so {she:a} bought {it:b} back.\n"
        "{Her:a} friends say {Lee:a} loves {the boat:b} and sails {it:b}."
    ) == [
        "Ann Lee built a boat. She sold it.",
        "Ann Lee missed the boat, so she bought it back.",
        "Her friends say Lee loves the boat and sails it.",
    ]


def test_a_noun_phrase_is_a_reference_too():
    text = "{Norvale:a} grew.\n{The company:a} hired, and {it:a} moved."
    assert by_line(text)[1] == "Norvale hired, and it moved."
    assert by_line(text, phrases=False)[1] == "The company hired, and Norvale moved."


def test_a_shortened_phrase_is_said_in_full_once():
    assert by_line(
        "{The billing service:a} broke, so {the service:a} slept.\n{The service:a} woke, and {it:a} ran."
    ) == ["The billing service broke, so the service slept.", "The billing service woke, and it ran."]


def test_a_doubtful_reference_gives_way_to_the_next():
    text = "{She:a} sat. {She:a=0.2} ate.\n{Ann:a=0.9} left."
    assert by_line(text, min_score=0.5)[0] == "She sat. Ann ate."


def test_chunks_may_overlap_cut_words_and_run_past_the_end():
    document = marked("{Maria:a} came. {She:a} left.")
    whole, cut, last, empty = rewrite_chunks(document, [(0, 21), (6, 14), (6, 800), (21, 21)])
    assert [whole.text, cut.text, last.text, empty.text] == [
        document.text,
        "came. Sh",
        "came. Maria left.",
        "",
    ]
    assert (last.edits[0].start, last.edits[0].new_start, last.to_old(0), last.to_new(21)) == (12, 6, 6, 17)


def test_a_chunk_of_a_conversation_has_its_own_turns():
    document = marked(
        [("Ann", "{Maria:a} came."), ("Bo", "Oh. Did {she:a}?"), ("Ann", "{I:Ann} saw {her:a}.")]
    )
    (chunk,) = rewrite_chunks(document, [(16, len(document.text))], speakers=True)
    assert str(chunk) == "Bo: Did Maria?\nAnn: Ann saw her."


@pytest.mark.parametrize("chunks", [[(5, 2)], [(-1, 3)], [(99, 100)], [(0.5, 3)], ["Ann left."], (0, 5), 800])
def test_bad_chunks(chunks):
    with pytest.raises(InputError, match="chunk"):
        rewrite_chunks(marked("{Ann:a} left."), chunks)
