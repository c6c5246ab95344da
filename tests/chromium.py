"""Fixtures for headless Chromium, for the test modules that name this in `pytest_plugins`."""

import shutil

import pytest


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="browser tests need playwright")
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path:
        pytest.skip("browser tests need chromium on PATH")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium.new_context()
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab in which a script's error, or anything that the page's policy blocks, fails the test."""
    page = browser.new_page()
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    yield page
    page.close()
    assert not faults
