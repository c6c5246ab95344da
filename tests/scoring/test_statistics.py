import pytest
from annotated import marked

from aforesaid.scoring import score
from aforesaid.scoring.statistics import interval, paired_test

RIGHT, WRONG = marked("[a Ann] [a she] [b Bo] [b he]"), marked("[a Ann] [b she] [b Bo] [a he]")


def scored(right, wrong):
    return score([RIGHT] * (right + wrong), [RIGHT] * right + [WRONG] * wrong)


def test_the_interval_holds_the_score_and_narrows_with_more_documents():
    (low, high), (lower, higher) = interval(scored(40, 40)), interval(scored(5, 5))
    assert lower < low < scored(5, 5).conll < high < higher
    assert interval(scored(3, 0)) == pytest.approx((100, 100))
    assert interval(scored(1, 0)) is None


def test_the_p_value_is_that_of_a_sign_test_when_documents_are_alike():
    result = paired_test(scored(4, 0), scored(0, 4))
    assert result.difference == pytest.approx(100 - scored(0, 4).conll)
    assert result.p_value == pytest.approx(2 / 2**4, abs=0.01)
    assert paired_test(scored(2, 2), scored(2, 2)).p_value == 1
