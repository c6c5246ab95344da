import json
from pathlib import Path

import pytest
from annotated import marked
from corpus_samples import SAMPLES

from aforesaid import formats


@pytest.fixture(autouse=True)
def corpora(run, stand_in):
    formats.write([marked("[a Ann] met [b Bo] and [a her] dog", f"{n}_brat") for n in "xy"], "novels.conll")
    formats.write(marked("[a Ann] likes [a Ann]", "GUM_demo"), "onto.conll")
    Path("gap.tsv").write_text(SAMPLES["gap"], encoding="utf-8")
    Path("talk.conllua").write_text(SAMPLES["ua"], encoding="utf-8")


def test_each_corpus_gets_its_own_conventions(run, stand_in):
    result = run("evaluate", "novels.conll", "onto.conll", "talk.conllua", "gap.tsv", "--json")
    novels, onto, talk, gap = found = [json.loads(line) for line in result.out.splitlines()]
    assert [one["scheme"] for one in found] == ["litbank", "ontonotes", "arrau", "general"]
    assert [call.scheme for call in stand_in.calls[1:5]] == ["litbank", "ontonotes", "arrau", "general"]
    assert (novels["singletons"], onto["singletons"], onto["conll"]["f1"]) == (True, False, 100)
    assert novels["interval"] == pytest.approx([novels["conll"]["f1"]] * 2)
    assert novels["errors"]["mentions"]["pronoun"]["missed"] == 2
    assert (talk["deixis"]["f1"], gap["gap"]["f1"], gap["errors"]) == (0, 0, None)
    assert not any(call.source.mentions for call in stand_in.calls)


def test_raw_text_keeps_only_the_text_and_turns(run, stand_in):
    result = json.loads(run("evaluate", "talk.conllua", "--raw-text", "--gold-mentions", "--json").out)
    [call] = stand_in.calls
    assert (call.source.tokens, call.source.sentences, len(call.source.turns)) == ((), (), 2)
    assert result["mentions"]["f1"] == 100


def test_one_table_for_all_the_corpora_that_can_be_read(run):
    result = run("evaluate", "absent", "onto.conll", "talk.conllua", "gap.tsv", "--scheme", "gum")
    rows = [line.split() for line in result.out.splitlines()]
    assert (result.status, result.err) == (1, "aforesaid: error: absent: no such file or folder\n")
    assert rows[1] == ["onto.conll", "gum", "no", "1", *["100.00"] * 5, "-"]
    assert [row[0] for row in rows[2:4]] == ["talk.conllua", "gap.tsv"]
    assert ["Errors", "in", "onto.conll"] in rows
