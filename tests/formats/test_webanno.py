import pytest
from annotated import chains, read_text
from corpus_samples import WEBANNO

from aforesaid.errors import InputError


def test_links_make_chains_bridges_and_plurals():
    [document] = read_text(WEBANNO)
    assert document.text == "A bus lost its door ; Zoë saw both"
    assert chains(document) == [["A bus", "its"], ["its door"], ["Zoë"], ["both"]]
    assert [(b.anaphor.text, b.antecedent.text, b.relation) for b in document.bridges] == [
        ("its door", "A bus", "entity-meronomy")
    ]
    assert [(entity.type, entity.parts) for entity in document.entities[2:]] == [
        ("person", ()),
        ("object", (0, 1)),
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("lost→_→", "lost→", "line 9: expected a token id such as 1-1 and 7 columns"),
        ("→bus→", "→b→us→", "line 8: expected a token id such as 1-1 and 7 columns"),
        ("1-9[0_2]", "1-9[8_2]", "line 10: a relation names a span that does not exist"),
        ("coref|", "", "line 7: the relations .* do not fit their targets"),
        ("#FORMAT=WebAnno TSV 3.2", "#", "line 1: expected the header"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(WEBANNO.replace(old, new), "webanno")


def test_a_bridge_by_another_spelling_joins_no_chain():
    [document] = read_text(WEBANNO.replace("bridge:entity", "Bridging:entity"))
    assert [bridge.relation for bridge in document.bridges] == ["entity-meronomy"]
