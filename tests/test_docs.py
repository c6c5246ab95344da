"""The manual's examples run, and its links lead somewhere."""

import json
import re
import shlex
import shutil
import subprocess
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

import pytest

import aforesaid
from aforesaid.cli import main

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MEETING = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>Maria lost her keys.</v>\n"
ANNOTATED = (
    *("dev.conllu", "key.conll", "key.conllu", "response.conllu", "response.json", "new.json", "old.json"),
    *("corpus/dev/one.conllu", "corpora/gum/dev/one.conllu", "corpora/codi-crac/dev/light_dev.2022.CONLLUA"),
)

pytestmark = pytest.mark.filterwarnings("ignore::aforesaid.AforesaidWarning")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    """Each command of a page, with the output that is shown under it."""
    plain = "".join(blocks(page, "sh"))
    found = [(line, "") for line in re.findall(r"^aforesaid (.*)", plain, re.M)]
    for block in blocks(page, "console"):
        found += re.findall(r"^\$ aforesaid (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
    # These don't end by themselves, or not soon: tests/cli and tests/training run them.
    return [(line, shown) for line, shown in found if not line.startswith(("batch", "serve", "train"))]


def each_page(condition):
    return pytest.mark.parametrize("page", [*filter(condition, PAGES)], ids=lambda page: page.name)


@pytest.fixture(autouse=True)
def with_the_files_that_examples_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    Path("meeting.vtt").write_text(MEETING)
    document = aforesaid.resolve("Maria met Tom. She gave him her keys.")
    for name in ANNOTATED:
        aforesaid.write(document, name)


@pytest.fixture
def with_ray_if_needed(page):
    """Left to itself, an example would start a Ray that listens on every interface."""
    if not any(re.search(r"^import ray", block, re.M) for block in blocks(page, "python")):
        yield
        return
    pytest.importorskip("ray.data", reason="an example needs ray")
    from aforesaid.integrations.ray.cluster import connected

    with connected(None, n_cpus=2):
        yield


@each_page(lambda page: blocks(page, "python"))
@pytest.mark.usefixtures("with_ray_if_needed")
def test_python_examples_run_and_print_what_they_say(page, capsys):
    names = {"aforesaid": aforesaid}
    for block in blocks(page, "python"):
        for library in re.findall(
            r"^(?:from|import) (spacy|langchain_core|llama_index|fastapi)", block, re.M
        ):
            pytest.importorskip(library, reason=f"an example needs {library}")
        exec(compile(block, str(page), "exec"), names)
        printed = capsys.readouterr().out
        for line in re.findall(r"^# → (.*)", block, re.M):
            assert line in printed


@each_page(commands)
def test_commands_succeed_and_print_what_is_shown(page, capsys):
    for command, shown in commands(page):
        assert main(shlex.split(command, comments=True)) == 0, command
        printed = capsys.readouterr().out
        assert not shown or printed.split() == shown.split(), command


@pytest.mark.parametrize("command", ["batch", "serve", "train"])
def test_the_commands_that_run_long_have_real_flags(command):
    parser = ArgumentParser(exit_on_error=False)
    import_module(f"aforesaid.cli.{command}").configure(parser)
    examples = "".join(block for page in PAGES for block in blocks(page, "sh")).replace("\\\n", "")
    lines = re.findall(rf"^aforesaid {command}\b(.*)", examples, re.M)
    assert lines
    assert [line for line in lines if parser.parse_known_args(shlex.split(line, comments=True))[1]] == []


@pytest.mark.skipif(not shutil.which("curl"), reason="needs curl")
def test_requests_to_the_server_succeed(server):
    requests = re.findall(r"^curl .*", "".join(block for page in PAGES for block in blocks(page, "sh")), re.M)
    assert requests
    for request in requests:
        command = shlex.split(request.replace("localhost:8000", server))
        assert json.loads(subprocess.check_output([*command, "--fail", "--silent", "--noproxy", "*"]))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]
