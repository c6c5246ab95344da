import json
from pathlib import Path

import pytest
from annotated import marked
from corpus_samples import SAMPLES

from aforesaid import formats


@pytest.fixture(autouse=True)
def corpora(run):
    formats.write(
        [marked("[a Ann] met [b Tom] and lost [a her] hat", f"{n}_brat") for n in "xy"], "novels.conll"
    )
    formats.write(marked("[a Ann] lost [a her] keys", "GUM_demo"), "onto.conll")
    Path("gap.tsv").write_text(SAMPLES["gap"], encoding="utf-8")
    Path("talk.conllua").write_text(SAMPLES["ua"], encoding="utf-8")


def test_each_corpus_gets_its_own_conventions(run):
    result = run("evaluate", "novels.conll", "onto.conll", "talk.conllua", "gap.tsv", "--json")
    novels, onto, talk, gap = found = [json.loads(line) for line in result.out.splitlines()]
    assert [one["scheme"] for one in found] == ["litbank", "ontonotes", "arrau", "general"]
    assert (novels["singletons"], onto["singletons"], onto["conll"]["f1"]) == (True, False, 100)
    assert novels["interval"] == pytest.approx([novels["conll"]["f1"]] * 2)
    assert novels["errors"]["mentions"]["pronoun"]["found"] == 2
    assert ("deixis" in talk, "gap" in gap, gap["errors"]) == (True, True, None)


def test_raw_text_withholds_the_words_and_gold_mentions_gives_the_spans(run):
    # One word of this corpus is several to the resolver.
    line = {"doc_key": "odd", "sentences": [["Ann lost her keys", "."]], "clusters": [[[0, 0]]]}
    Path("odd.jsonlines").write_text(json.dumps(line))

    def found(*options):
        return json.loads(run("evaluate", "odd.jsonlines", "--json", *options).out)["errors"]["mentions"]

    assert found()["pronoun"]["spurious"] == 0
    assert found("--raw-text")["pronoun"]["spurious"] == 1
    result = json.loads(run("evaluate", "talk.conllua", "--raw-text", "--gold-mentions", "--json").out)
    assert result["mentions"]["f1"] == 100


def test_one_table_for_all_the_corpora_that_can_be_read(run):
    result = run("evaluate", "absent", "onto.conll", "talk.conllua", "gap.tsv", "--scheme", "gum")
    rows = [line.split() for line in result.out.splitlines()]
    assert (result.status, result.err) == (1, "aforesaid: error: absent: no such file or folder\n")
    assert rows[1] == ["onto.conll", "gum", "no", "1", *["100.00"] * 5, "-"]
    assert [row[0] for row in rows[2:4]] == ["talk.conllua", "gap.tsv"]
    assert ["Errors", "in", "onto.conll"] in rows
