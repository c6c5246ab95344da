import pytest
from marked import marked

from aforesaid.document.naming import kind_of


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("{She:a} is {a vet:a}, {Dr. Lee:a}, {Ann Lee:a}", "Ann Lee"),
        ("{my sister Ann:a} or {Ann:a}", "Ann"),
        ("{that one:a}, {the red van:a}, {the van:a}", "the red van"),
        ("{It:a} and {its:a} wheel", "It"),
        ("{Ann Lee's:a}", "Ann Lee"),
        ("{the twins’:a}", "the twins"),
        ("{Ann Lee (b. 1961), a vet:a}", "Ann Lee"),
        ("{the World Health Organization (WHO) report:a}", "the World Health Organization report"),
        ("{**Ann**\nLee:a}", "Ann Lee"),
        ("{Ann, Bo and Cy:a}", "Ann, Bo and Cy"),
        ("{the head of sales who joined us from Norvale last May:a}", "the head of sales"),
        ("{the memo signed by all of the partners last May:a}", "the memo"),
        ("{(…):a}", "(…)"),
    ],
)
def test_names(text, name):
    assert marked(text).entities[0].name == name


def test_kinds():
    document = marked(
        "{Her:a} {Ann's:a} {the shop on Kiln Street:b} {the Bank of England:c} {eBay:d} {that:e}"
    )
    kinds = ["pronoun", "name", "noun phrase", "name", "name", "pronoun"]
    assert [kind_of(mention) for mention in document.mentions] == kinds
