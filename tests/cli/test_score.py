import json
from pathlib import Path

import pytest
from annotated import marked

from aforesaid import formats


@pytest.fixture(autouse=True)
def files(run):
    formats.write(marked("[a Ann] [a she] [b tea] cake"), "key.conll")
    formats.write(marked("[a Ann] [a she] tea [b cake]"), "response.conllu")


def test_a_table_across_formats(run):
    result = run("score", "key.conll", "response.conllu")
    rows = [line.split() for line in result.out.splitlines()]
    assert (result.status, result.err) == (0, "")
    assert ["Mentions", "66.67", "66.67", "66.67"] in rows
    assert ["CoNLL", "72.22"] in rows


def test_json(run):
    result = json.loads(run("score", "key.conll", "response.conllu", "--json", "--no-singletons").out)
    assert (result["conll"], result["lea"]) == ({"f1": 100}, {"recall": 100, "precision": 100, "f1": 100})


def test_against(run):
    arguments = ["score", "key.conll", "key.conll", "--against", "response.conllu"]
    assert "a difference of +27.78, p = 1.0000" in run(*arguments).out
    assert json.loads(run(*arguments, "--json").out)["against"]["difference"] == pytest.approx(
        27.78, abs=0.01
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [("a.txt", "Ann she tea cake", "holds no annotation"), ("a.conll", "", "no annotated document")],
)
def test_a_response_with_nothing_to_score_is_refused(run, name, content, message):
    Path(name).write_text(content)
    result = run("score", "key.conll", name)
    assert (result.status, result.out) == (1, "")
    assert message in result.err
