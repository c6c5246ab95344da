import json
from pathlib import Path

import pytest
from annotated import chains
from corpus_samples import SAMPLES

from aforesaid import formats

pytestmark = pytest.mark.usefixtures("stand_in")


@pytest.mark.parametrize(("arguments", "stdin"), [(["--text", "Ann met Bo"], ""), ([], "Ann met Bo")])
def test_json_is_printed_off_a_terminal(run, arguments, stdin):
    result = run("resolve", *arguments, stdin=stdin)
    assert (result.status, result.err) == (0, "")
    assert [mention["text"] for mention in json.loads(result.out)["mentions"]] == ["Ann", "Bo"]


def test_a_corpus_file_keeps_its_columns_and_loses_its_annotation(run):
    assert run("resolve", "-o", "out.conllu", stdin=SAMPLES["conllu"]).status == 0
    lines = Path("out.conllu").read_text(encoding="utf-8").splitlines()
    assert [line.split("\t")[:9] for line in lines] == [
        row.split("\t")[:9] for row in SAMPLES["conllu"].splitlines()
    ]
    [document] = formats.read("out.conllu")
    assert (chains(document), document.bridges) == ([["Tom", "Al", "Saw"]], ())


def test_gold_mentions_and_the_scheme_reach_the_resolver(run, stand_in):
    run("resolve", "--gold-mentions", "--scheme", "gum", stdin=SAMPLES["conll"])
    [call] = stand_in.calls
    assert (call.mentions, call.scheme, call.source.mentions) == ([(0, 7), (0, 3), (15, 17)], "gum", ())


def test_gold_mentions_need_an_annotated_file(run):
    result = run("resolve", "--gold-mentions", "--text", "Ann left")
    assert (result.status, result.out) == (1, "")
    assert "--gold-mentions needs an annotated" in result.err


def test_a_refused_document_is_named_and_the_rest_are_done(run):
    Path("a.txt").write_text("too long")
    Path("b.txt").write_text("Ann left")
    result = run("resolve", "a.txt", "b.txt")
    assert (result.status, result.err, json.loads(result.out)["id"]) == (
        1,
        "aforesaid: error: a.txt: refused\n",
        "b",
    )
    assert run("resolve", "a.txt", "b.txt", "--scheme", "unheard-of").err == "aforesaid: error: refused\n"
