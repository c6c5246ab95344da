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


def test_columns_go_by_their_titles():
    rows = [line.split("→") for line in GAP.splitlines()]
    rows[0] = [title.upper() for title in rows[0]]
    assert read_text("\n".join("→".join([*row[::-1], "note"]) for row in rows)) == read_text(GAP)


def test_any_other_table_is_refused_with_the_flag_that_reads_it():
    with pytest.raises(InputError, match=r"a.tsv, line 1: expected WebAnno's header or GAP's .* --from text"):
        read_text("name→age\nAnn→7\n", name="a.tsv")


def test_cells_that_a_spreadsheet_has_quoted():
    content = GAP.replace("→", "\t").replace("she left.", 'she said "no".')
    rows = (line.replace('"', '""').replace("\t", '"\t"') for line in content.splitlines())
    assert read_text("".join(f'"{row}"\n' for row in rows)) == read_text(content)
