import json
from pathlib import Path

import pytest
from corpus_samples import SAMPLES

from aforesaid import formats


@pytest.mark.parametrize(("arguments", "stdin"), [(["--text", "Ann met Tom."], ""), ([], "Ann met Tom.")])
def test_json_is_printed_off_a_terminal(run, arguments, stdin):
    result = run("resolve", *arguments, stdin=stdin)
    assert (result.status, result.err) == (0, "")
    assert [mention["text"] for mention in json.loads(result.out)["mentions"]] == ["Ann", "Tom"]


def test_a_corpus_file_keeps_its_columns_and_loses_its_annotation(run):
    assert run("resolve", "-o", "out.conllu", stdin=SAMPLES["conllu"]).status == 0
    lines = Path("out.conllu").read_text(encoding="utf-8").splitlines()
    assert [line.split("\t")[:9] for line in lines] == [
        row.split("\t")[:9] for row in SAMPLES["conllu"].splitlines()
    ]
    [document] = formats.read("out.conllu")
    assert "Tom's" in [mention.text for mention in document.mentions]
    assert not any(mention.attributes for mention in document.mentions)


def test_gold_mentions_and_the_scheme_reach_the_resolver(run):
    result = json.loads(run("resolve", "--gold-mentions", "--scheme", "gum", stdin=SAMPLES["conll"]).out)
    assert [(m["start"], m["end"]) for m in result["mentions"]] == [(0, 7), (0, 3), (15, 17)]
    assert result["scheme"] == "gum"


def test_gold_mentions_need_an_annotated_file(run):
    result = run("resolve", "--gold-mentions", "--text", "Ann left")
    assert (result.status, result.out) == (1, "")
    assert "--gold-mentions needs an annotated" in result.err


def test_a_refused_document_is_named_and_the_rest_are_done(run):
    Path("a.txt").write_text("x" * 20_000_001)
    Path("b.txt").write_text("Ann left")
    result = run("resolve", "a.txt", "b.txt")
    assert (result.status, json.loads(result.out)["id"]) == (1, "b")
    assert result.err.startswith(
        "aforesaid: error: a.txt: the text has 20,000,001 characters, over the limit"
    )


@pytest.mark.parametrize("option", ["--scheme", "--model"])
def test_an_unknown_scheme_or_model_is_one_line_for_all_files(run, option):
    for name in ("a.txt", "b.txt"):
        Path(name).write_text("Ann left")
    result = run("resolve", "a.txt", "b.txt", option, "unheard-of")
    [line] = result.err.splitlines()
    assert (result.status, result.out) == (1, "")
    assert line.startswith(f"aforesaid: error: unknown {option[2:]} 'unheard-of'")
