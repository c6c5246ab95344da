import pytest

from aforesaid import Document, Span
from aforesaid.document import Builder
from aforesaid.evaluation.extras import calibration_error, deictic_anaphors, link_outcomes


def annotated(entities, link_scores=(None,) * 4, deictic=()):
    builder = Builder(Document.from_tokens([["a", "b", "c", "d"]]))
    for at, (entity, score) in enumerate(zip(entities, link_scores, strict=True)):
        if entity != " ":
            handle = builder.add_mention(entity, 2 * at, 2 * at + 1, link_score=score)
        if at in deictic:
            builder.add_deixis(handle, [Span(0, 1)])
    return builder.build()


def test_a_link_is_judged_against_the_last_mention_that_the_key_has():
    pair = annotated("x xy"), annotated("xxxx", (None, 0.9, 0.8, 0.7))
    assert list(link_outcomes([pair])) == [(0.8, True), (0.7, False)]


def test_the_error_weighs_each_bins_gap_by_its_size():
    outcomes = [(0.9, True), (1.0, False), (0.25, True), (0.25, False)]
    assert calibration_error(outcomes) == pytest.approx(0.5 * (0.95 - 0.5) + 0.5 * (0.5 - 0.25))


def test_deictic_anaphors_are_counted_whatever_they_point_to():
    pair = annotated("abcd", deictic=[1]), annotated("abcd", deictic=[1, 2])
    assert deictic_anaphors([pair]) == pytest.approx({"recall": 100, "precision": 50, "f1": 200 / 3})
