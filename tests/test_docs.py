"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from aforesaid.cli import main

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def examples(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.name
    )


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@examples("python")
def test_python_examples_run_and_print_what_they_say(page, capsys):
    names = {}
    for block in blocks(page, "python"):
        for library in re.findall(
            r"^(?:from|import) (spacy|langchain_core|llama_index|fastapi)", block, re.M
        ):
            pytest.importorskip(library, reason=f"an example needs {library}")
        exec(compile(block, str(page), "exec"), names)
        printed = capsys.readouterr().out
        for line in re.findall(r"^# → (.*)", block, re.M):
            assert line in printed


@examples("console")
def test_commands_succeed_and_print_what_is_shown(page, capsys):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ aforesaid (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            assert main(shlex.split(command)) == 0, command
            printed = capsys.readouterr().out
            assert not shown or printed.split() == shown.split(), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
