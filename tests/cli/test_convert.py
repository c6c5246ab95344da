import json
from pathlib import Path

from corpus_samples import SAMPLES

from aforesaid import formats


def save(name, format):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(SAMPLES[format], encoding="utf-8")


def test_standard_input_to_standard_output(run):
    result = run("convert", "-", "--to", "jsonlines", stdin=SAMPLES["conll"])
    assert (result.status, result.err) == (0, "")
    assert json.loads(result.out)["clusters"] == [[[0, 1], [3, 3]], [[0, 0]]]


def test_a_bad_input_is_reported_and_the_rest_are_done(run):
    save("a.conll", "conll")
    save("b.conllu", "gap")
    Path("c.conllu").write_text("1\tbroken")
    result = run("convert", "absent", "c.conllu", "-o", "out.json", "a.conll", "b.conllu")
    assert result.status == 1
    assert result.err.splitlines() == [
        "aforesaid: error: absent: no such file or folder",
        "aforesaid: error: c.conllu, line 1: expected 10 columns separated by tabs, found 2",
    ]
    assert len(list(formats.read("out.json"))) == 3


def test_a_folder_gets_a_file_per_input_and_one_warning(run):
    save("in/a.conllua", "ua")
    save("in/deep/b.conllua", "ua")
    result = run("convert", "in", "--to", "conll", "-o", "out/")
    assert (result.status, result.err.count("aforesaid: warning: dropped"), result.err.count("\n")) == (
        0,
        1,
        1,
    )
    assert sorted(Path("out").rglob("*.*")) == [Path("out/a.conll"), Path("out/deep/b.conll")]


def test_inputs_and_older_outputs_come_to_no_harm(run):
    save("a.conll", "conll")
    save("a.conllu", "conllu")
    assert "is also an input" in run("convert", "a.conll", "-o", "./a.conll").err
    assert "would both be written" in run("convert", "a.conll", "a.conllu", "-o", "out/").err
    assert run("convert", "absent.txt", "-o", "a.conll").status == 1
    assert Path("a.conll").read_text(encoding="utf-8") == SAMPLES["conll"]
    Path("alias.conll").hardlink_to("a.conll")  # as "A.conll" is on macOS
    assert "is also an input" in run("convert", "a.conll", "-o", "alias.conll").err
