"""Draws viewer.png from the bundled model's output. Needs playwright, and chromium on PATH."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import aforesaid

TURNS = [
    ("Ann", "I viewed a house with Maria. She loved it, but the roof leaks."),
    ("Bo", "That worries me. Did you tell Tom?"),
    ("Ann", "Maria rang him. They are meeting a builder at the house tomorrow."),
    ("Bo", "Good. It is raining all week, so she should ask for a quote soon."),
]

with TemporaryDirectory() as folder, sync_playwright() as playwright:
    html = Path(folder, "viewer.html")
    aforesaid.write(aforesaid.resolve(TURNS), html)
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 1060, "height": 600}, device_scale_factor=1.5)
    page.goto(html.as_uri())
    page.wait_for_selector(".mention")
    page.locator("#viewer").screenshot(path=Path(__file__).with_name("viewer.png"))
