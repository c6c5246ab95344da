import pytest
from annotated import read_text, written
from corpus_samples import UA

from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning, InputError


def test_all_the_layers():
    [document] = read_text(UA)
    bikes, that, chains, both = document.mentions
    assert [(t.speaker, t.text) for t in document.turns] == [
        ("Zoë", "Bikes break That ruins the chains"),
        ("Bo", "It seems both"),
    ]
    assert [(b.anaphor, b.antecedent, b.relation) for b in document.bridges] == [(chains, bikes, "poss")]
    assert [(link.anaphor, link.text) for link in document.deixis] == [(that, "Bikes break")]
    assert [(item.text, item.kind) for item in document.non_referring] == [("It", "expletive")]
    assert document.entities[both.entity].parts == (bikes.entity, chains.entity)
    assert document.entities[bikes.entity].type == "substance"
    assert document.text[slice(*chains.min[0])] == "chains"
    assert document.deixis_clusters == ()


def test_a_minimal_span_outside_its_markable_is_only_a_label():
    both = read_text(UA)[0].mentions[-1]
    assert (both.min, dict(both.attributes)["Min"]) == ((), "1")


def test_a_bridge_to_a_non_referring_expression_is_kept_apart():
    [document] = read_text(UA)
    assert [(b.anaphor, b.antecedent) for b in document.loose_bridges] == [
        (document.mentions[-1].pieces, document.non_referring[0].pieces)
    ]


@pytest.mark.parametrize(
    "content",
    [UA, UA.replace("(EntityID=1-DD|MarkableID=m2)", "_"), UA.replace("=expletive", "=idiom|ElementOf=4")],
    ids=["regular", "a segment with no anaphor", "a non-referring member"],
)
def test_round_trips(content):
    [document] = read_text(content)
    again = written([document], "ua")
    assert read_text(again) == [document] == [Document.from_dict(document.to_dict())]
    assert "# turn_id = 1-t2\n" in again
    assert "1\tBikes\tbike\t" in again


def test_an_unknown_anchor_is_skipped_with_a_warning():
    with pytest.warns(AforesaidWarning, match="names a markable that does not exist"):
        assert read_text(UA.replace("MentionAnchor=m1", "MentionAnchor=m77"))[0].bridges == ()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (") ) _ _", "_ ) _ _", "line 12: a markable in column 11 opens but never closes"),
        ("ruins _ _ _ _ _ _ _ _ _", "ruins _ _ _ _ _ _ _ _ )", "line 11: .* closes but was never opened"),
        ("ruins _ _", "ruins _", "line 11: expected 14 or 15 columns, found 13"),
        ("Bikes bike", "Bikes", "line 6: a markable stands in column 10"),
        ("That _", "That _ _", "line 10: a markable in column 12 has no MentionAnchor"),
        ("EntityID=2|", "", "line 10: a markable in column 11 has no EntityID"),
        (") ) _ _", ")x ) _ _", "line 13: .* is not a run of brackets"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(UA.replace(old, new))
