import json

import pytest
from marked import marked

import aforesaid
from aforesaid.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *argv: (main(["rewrite", *argv]), *capsys.readouterr())


def test_text_and_its_options(run):
    assert run("--text", "Maria came. She left.") == (0, "Maria came. Maria left.\n", "")
    assert run("--text", "Maria came. She left.", "--annotate")[1] == "Maria came. She [Maria] left.\n"
    assert run("--text", "Maria came. She left.", "--min-score", "1")[1] == "Maria came. She left.\n"


def test_speakers_in_prose_get_a_warning(run):
    status, printed, errors = run("--text", "I agree.", "--speakers")
    assert (status, printed) == (0, "I agree.\n")
    assert "no speakers were found" in errors


def test_a_file_keeps_every_other_character(run, tmp_path):
    (tmp_path / "in.md").write_bytes(b"# Notes\r\n\r\nMaria came.  \r\nShe left.")
    assert run("in.md", "-o", "out/")[0] == 0
    assert (tmp_path / "out" / "in.md").read_bytes() == b"# Notes\r\n\r\nMaria came.  \r\nMaria left."


def test_a_transcript_prints_as_lines_or_as_json(run, tmp_path):
    (tmp_path / "talk.txt").write_text("[0:01] Ann: Is Maria in?\n[0:04] Bo: She left.\n")
    assert run("talk.txt")[1] == "Ann: Is Maria in?\nBo: Maria left.\n"
    run("talk.txt", "-o", "talk.json")
    result = json.loads((tmp_path / "talk.json").read_text())
    assert (result["turns"][1]["start_time"], result["edits"][0]["new"]) == (4, "Maria")


def test_a_saved_result_is_rewritten_with_its_own_chains(run, tmp_path):
    aforesaid.write(marked("{Bo:b} came. {He:b} left."), tmp_path / "saved.json")
    assert run("saved.json")[1] == "Bo came. Bo left.\n"


def test_a_bad_file_is_reported_and_the_rest_are_done(run, tmp_path):
    (tmp_path / "good.txt").write_text("Maria came. She left.\n")
    status, output, errors = run("missing.txt", "good.txt")
    assert (status, output) == (1, "Maria came. Maria left.\n")
    assert "missing.txt: no such file" in errors


def test_an_input_is_never_overwritten(run, tmp_path):
    (tmp_path / "in.txt").write_text("Maria came. She left.")
    assert run("in.txt", "-o", "in.txt")[0] == 1
    assert (tmp_path / "in.txt").read_text() == "Maria came. She left."


@pytest.mark.parametrize("value", ["90", "high", "nan"])
def test_a_bad_least_score_is_bad_usage(run, value):
    status, _, errors = run("--text", "x", "--min-score", value)
    assert (status, "from 0 to 1" in errors) == (2, True)
