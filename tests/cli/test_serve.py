import re
import socket

import pytest

pytest.importorskip("fastapi")

import httpx

from aforesaid.cli import main

pytest_plugins = ["chromium"]

TRANSCRIPT = "Ann: Maria lost her keys.\nBo: Oh no.\nAnn: Yes."


def test_it_listens_on_loopback(server):
    assert server.startswith("http://127.0.0.1:")
    assert httpx.get(f"{server}/health", trust_env=False, timeout=60).json()["status"] == "ok"


def test_a_port_in_use_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["serve", "--port", str(taken.getsockname()[1])]) == 1
    assert re.fullmatch(r"aforesaid: error: cannot listen on .*--port\n", capsys.readouterr().err)


def test_the_page_shows_a_pasted_transcript(page, server):
    page.goto(server)
    page.get_by_role("textbox", name="Text").fill(TRANSCRIPT)
    page.get_by_role("button", name="Resolve").click()
    page.locator(".mention:text-is('her')").hover()
    assert page.locator(".mention.lit").all_text_contents() == ["Maria", "her"]
    assert page.locator(".who").all_text_contents() == ["Ann", "Bo", "Ann"]


def test_the_page_shows_a_dropped_file(page, server):
    page.goto(server)
    files = page.evaluate_handle("new DataTransfer()")
    files.evaluate("(files, text) => files.items.add(new File([text], 'call.txt'))", TRANSCRIPT)
    page.dispatch_event("body", "drop", {"dataTransfer": files})
    assert page.locator(".passage p").first.text_content() == "Maria lost her keys."
    assert page.title() == "call"


def test_the_page_says_why_a_file_is_refused(page, server):
    page.goto(server)
    page.set_input_files("#file", {"name": "long.txt", "mimeType": "text/plain", "buffer": b"a" * 1001})
    assert "over the limit of 1,000 bytes" in page.locator("#status.error").text_content()
