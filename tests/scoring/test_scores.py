from dataclasses import replace

import pytest
from annotated import marked, read_text
from corpus_samples import CONLL, CONLLU, GAP, UA

from aforesaid.document import Builder, Document
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.scoring import score
from aforesaid.scoring.partition import Partition

KEY = marked("[x a] [x b] [x c] [y d] [y e] [y f] [y g] h i")
RESPONSE = marked("[x a] [x b] [y c] [y d] e [z f] [z g] [z h] [z i]")


def annotate(document, *mentions):
    builder = Builder(document)
    for entity, words in mentions:
        builder.add_mention(entity, start := document.text.index(words), start + len(words))
    return builder.build()


@pytest.mark.parametrize(
    ("metric", "recall", "precision"),
    [
        ("mentions", 6 / 7, 6 / 8),
        ("muc", 2 / 5, 2 / 5),
        ("bcubed", (5 / 3 + 5 / 4) / 7, 4 / 8),
        ("ceafm", 4 / 7, 4 / 8),
        ("ceafe", (4 / 5 + 4 / 8) / 2, (4 / 5 + 4 / 8) / 3),
        ("lea", (3 / 3 + 4 / 6) / 7, (2 + 4 / 6) / 8),
        ("blanc", (2 / 9 + 8 / 12) / 2, (2 / 8 + 8 / 20) / 2),
    ],
)
def test_values_worked_out_from_the_definitions(metric, recall, precision):
    found = score([KEY], [RESPONSE])[metric]
    assert (found.recall, found.precision) == pytest.approx((100 * recall, 100 * precision))


def test_relations_are_reported_only_where_the_key_has_them():
    always = ["mentions", "muc", "bcubed", "ceafe", "ceafm", "lea", "blanc"]
    relations = ["non_referring", "split", "bridging_ar", "bridging_fbm", "bridging_fbe", "deixis"]
    [full] = read_text(UA)
    with pytest.warns(AforesaidWarning, match="the key marks no mention"):
        assert list(score(full.without_annotation(), full).to_dict()) == [*always, "conll"]
    assert list(score(full, full).to_dict()) == [*always, *relations, "conll"]
    assert {score(full, full)[name].f1 for name in relations} == {100}
    assert {score(full, full.without_annotation())[name].f1 for name in relations} == {0}
    assert "split" not in score(full, full, split=False).to_dict()


def test_singletons_can_be_left_out():
    key, response = marked("[a Ann] [a she] [b tea] cake"), marked("[a Ann] [a she] tea [c cake]")
    assert score(key, response).conll < score(key, response, singletons=False).conll == 100


@pytest.mark.parametrize(
    ("words", "exact", "head", "partial"),
    [("Tom's van", 1, 1, 1), ("van", 0, 1, 1), ("van hit", 0, 1, 0), ("'s", 0, 0, 0)],
)
def test_matching(words, exact, head, partial):
    [key] = read_text(CONLLU)
    builder, start = Builder(key), key.text.index(words)
    builder.add_mention(0, start, start + len(words), head=key.tokens[2 if "van" in words else 1])
    found = [
        score(key, builder.build(), match=match)["mentions"].precision
        for match in ("exact", "head", "partial")
    ]
    assert found == [100 * exact, 100 * head, 100 * partial]


def test_a_key_without_heads_is_pointed_out():
    with pytest.warns(AforesaidWarning, match="the key states no heads, so first words stand in"):
        assert score(KEY, KEY, match="head").conll == 100


def test_a_response_to_raw_text_is_compared_by_its_characters():
    key = marked("[a Ann] 's dog likes [a her] .")
    response = annotate(Document(text="Ann's dog\nlikes her."), (0, "Ann"), (0, "her"))
    assert score(key, response).conll == 100
    with pytest.raises(InputError, match=r"the response has 'cat.*' where the key has 'dog"):
        score(key, replace(response, text="Ann's cat\nlikes her."))


def test_documents_go_together_by_id():
    other = marked("[a Ann] [a she]", id="other")
    assert score([KEY, other], [other, KEY]).conll == 100
    with pytest.raises(InputError, match="the response lacks document 'other'"):
        score([KEY, other], [KEY])
    with pytest.raises(InputError, match="the key lacks document 'other'"):
        score([KEY], [other, KEY])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("→dog→", "→cat→", r"ours, line 3: .* has 'cat' where the key has 'dog' \(demo, line 3\)"),
        ("demo→1→1→ran→VBD→*→-→-→-→Bo→*→-\n", "", "ours, line 6: .* has the end of the document"),
    ],
)
def test_words_that_differ_are_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        score(read_text(CONLL), read_text(CONLL.replace(old, new), name="ours"))


def test_withheld_words_match_any():
    assert score(read_text(CONLL), read_text(CONLL.replace("→barked→", "→[WORD]→"))).conll == 100


def test_bad_arguments():
    with pytest.raises(InputError, match="the key must be documents"):
        score("key.conll", [KEY])
    with pytest.raises(InputError, match="choose from exact, head, partial"):
        score(KEY, KEY, match="fuzzy")


def test_repeats_are_dropped_and_a_cycle_of_plurals_ends():
    partition = Partition.of([["b", "c"], ["a", "b", "b"], ["d"]], {0: [1, 2], 1: [0]})
    assert partition.entities == [["c", "a", "b"], ["d"]]
    assert partition.sets[0].entities == [["d"]]


def test_gap_from_chains_and_from_answers():
    first, second = keys = read_text(GAP)
    chains = [
        annotate(first, (0, "Zoë"), (1, "Joan"), (0, "she")),
        annotate(second, (0, "Al"), (0, "Ed Fox"), (1, "Ed Fox and his dog"), (0, "his")),
    ]
    for response in (chains, read_text("demo-2→TRUE→TRUE\ndemo-1→TRUE→FALSE\n")):
        result = score(keys, response).to_dict()
        assert result["gap"] == pytest.approx({"recall": 100, "precision": 200 / 3, "f1": 80})
        assert result["gap_bias"] == pytest.approx(1.5)
    with pytest.raises(InputError, match="no answer for 'demo-2'"):
        score(keys, read_text("demo-1→TRUE→TRUE\ndemo-9→TRUE→FALSE\n"))
