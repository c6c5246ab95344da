from hypothesis import given
from hypothesis import strategies as st
from showcase import annotated

from aforesaid.document import Mention, Span
from aforesaid.formats.brackets import bracket, distribute

TEXT = "a b c d"


def drawn(mentions, start=0, end=7):
    return "".join(run.text for run in bracket(TEXT, mentions, start, end))


def test_nested_mentions_close_from_the_inside():
    assert drawn(annotated(TEXT, ("x", 0, 5), ("y", 0, 1), ("z", 4, 5)).mentions) == "[[a]₁ b [c]₂]₀ d"


def test_a_mention_that_crosses_another_is_numbered_at_both_ends():
    assert drawn(annotated(TEXT, ("x", 0, 3), ("y", 2, 5)).mentions) == "[a [₁b]₀ c]₁ d"


def test_each_piece_of_a_mention_gets_brackets_and_an_empty_mention_none():
    gapped = Mention(0, 0, 7, TEXT, 12, spans=(Span(0, 1), Span(6, 7)))
    assert drawn([gapped, Mention(1, 2, 2, "", 3)]) == "[a]₁₂ b c [d]₁₂"


def test_a_mention_over_two_turns_is_closed_in_each():
    first, second = distribute(annotated(TEXT, ("x", 2, 5), ("y", 6, 7)).mentions, [0, 4])
    assert (drawn(first, 0, 3), drawn(second, 4, 7)) == ("a [b]₀", "[c]₀ [d]₁")


@given(st.lists(st.sets(st.integers(0, 7), min_size=2, max_size=2), max_size=6))
def test_brackets_enclose_exactly_their_mentions(extents):
    document = annotated(TEXT, *((str(number), *sorted(ends)) for number, ends in enumerate(extents)))
    text, found = "", {}
    for run in bracket(TEXT, document.mentions, 0, 7):
        if run.is_bracket:
            found.setdefault(run.entity, []).append(len(text))
        else:
            text += run.text
    assert text == TEXT
    assert found == {mention.entity: [mention.start, mention.end] for mention in document.mentions}
