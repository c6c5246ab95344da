import os
import subprocess
import sys
from pathlib import Path

import pytest
from corpus_samples import SAMPLES

from aforesaid import formats
from aforesaid.cli.app import COMMANDS

COMMAND = [sys.executable, "-m", "aforesaid"]


@pytest.mark.parametrize("command", [[], *([name] for name in COMMANDS)])
def test_help_has_examples(run, command):
    result = run(*command, "--help")
    assert (result.status, result.err) == (0, "")
    assert f"  aforesaid {''.join(command)}" in result.out.lower().partition("examples:")[2]


@pytest.mark.parametrize(
    "arguments",
    [
        "unheard-of",
        "score only-one",
        "convert a.conll",
        "convert a.conll --to docx",
        "convert a.conll -o a.docx",
        "resolve a.txt --text Hi",
        "resolve a.txt --threads 0",
    ],
)
def test_bad_usage_is_one_line_and_status_2(run, arguments):
    result = run(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)


@pytest.mark.parametrize(
    ("fault", "status", "message"),
    [
        (KeyboardInterrupt(), 130, "aforesaid: interrupted\n"),
        (MemoryError(), 1, "aforesaid: error: a.txt: out of memory while reading it"),
        (KeyError("x"), 1, "aforesaid: error: unexpected KeyError: 'x' (set AFORESAID_DEBUG=1 to see"),
    ],
)
def test_faults_give_no_traceback(run, monkeypatch, fault, status, message):
    def failing(*_, **__):
        raise fault

    monkeypatch.setattr(formats, "read", failing)
    result = run("convert", "a.txt", "--to", "json")
    assert (result.status, result.err[: len(message)], result.err.count("\n")) == (status, message, 1)


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [*COMMAND, "convert", "-", "--to", "json"]
    result = subprocess.run(arguments, input=b"Ann left.", stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_line():
    with Path("/dev/full").open("wb") as full:
        arguments = [*COMMAND, "convert", "-", "--to", "json"]
        result = subprocess.run(arguments, input=b"Ann left.", stdout=full, stderr=subprocess.PIPE)
    assert (result.returncode, result.stderr) == (
        1,
        b"aforesaid: error: the output: No space left on device\n",
    )


def test_scoring_imports_nothing_heavy(tmp_path):
    (path := tmp_path / "a.conll").write_text(SAMPLES["conll"], encoding="utf-8")
    script = "import sys; from aforesaid.cli import main; main(sys.argv[1:]); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, "score", path, path], text=True).split()
    assert "CoNLL" in printed
    assert not {"numpy", "onnxruntime", "rich", "tokenizers"} & set(printed)
