import pytest

from aforesaid import AforesaidError
from aforesaid.training.everyday import parse, read_split


def test_every_mark_is_read():
    document = parse(
        "[Al|1] met [Bo|2] at [a hut|3]. {[The roof|4~3] fell|a}. [It|-] seems [that|5>a] hit [them|6=1+2]."
    )
    assert document.text == "Al met Bo at a hut. The roof fell. It seems that hit them."
    assert [(link.anaphor.text, link.antecedent.text) for link in document.bridges] == [("The roof", "a hut")]
    assert [(link.anaphor.text, link.text) for link in document.deixis] == [("that", "The roof fell")]
    assert ([item.text for item in document.non_referring], document.entities[-1].parts) == (["It"], (0, 1))


@pytest.mark.parametrize(
    "marked", ["[Al|1 left", "Al|1] left", "[A|1]l left", "[Al|1~2] left", "[Al|1?] left"]
)
def test_a_slip_in_the_marks_is_refused(marked):
    with pytest.raises(AforesaidError):
        parse(marked)


def test_the_splits_are_well_formed_and_share_no_text():
    train, dev = ({document.text for document in read_split(split)} for split in ("train", "dev"))
    assert len(train) > len(dev) > 100
    assert not train & dev
