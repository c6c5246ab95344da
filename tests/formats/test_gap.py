import pytest
from annotated import chains, read_text
from corpus_samples import GAP

from aforesaid.errors import InputError


def test_the_pronoun_joins_the_true_name():
    assert [chains(row) for row in read_text(GAP)] == [[["Zoë", "she"], ["Joan"]], [["Al"], ["Ed", "his"]]]


def test_a_systems_answers():
    [row] = read_text("demo-1→true→False\n")
    assert (row.id, row.meta) == ("demo-1", {"gap": {"A": True, "B": False}})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("she→20", "she→21", "line 2: 'she' is not at offset 21"),
        ("→0→TRUE", "→0→yes", "line 2: A-coref and B-coref must be TRUE or FALSE"),
        ("→Ed→7", "", "line 3: expected GAP's 11 columns, found 9"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(GAP.replace(old, new))
