"""Putting the viewer's markup, styles, scripts and data into one page."""

import json
from base64 import b64encode
from collections.abc import Iterable, Mapping
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import Any

Result = Mapping[str, Any]

# The scripts are joined into one module, so each sees what the others define.
_SCRIPTS = ("dom.js", "model.js", "passages.js", "text.js", "arrows.js", "entities.js", "viewer.js")
_DRAWN = ("id", "text", "model", "turns", "mentions", "entities", "bridges", "deixis", "non_referring")
_FRAME = (
    '<iframe title="aforesaid" style="width: 100%; height: 420px; max-height: 640px; '
    'border: 1px solid #8884; border-radius: 8px" srcdoc="{}"></iframe>'
)


def page(results: Iterable[Result]) -> str:
    """A page that shows the results, and loads nothing else."""
    drawn = [{name: result[name] for name in _DRAWN} for result in results]
    # With no "<" in it, the data cannot close its element.
    data = json.dumps(drawn, separators=(",", ":")).replace("<", "\\u003c")
    return assemble(f'<script id="results" type="application/json">{data}</script>', _asset("saved.js"))


def frame(result: Result) -> str:
    """The page for a notebook's cell, in a frame that keeps their styles and scripts apart."""
    return _FRAME.format(escape(page([result])))


def assemble(markup: str, script: str, style: str = "") -> str:
    """A page with `markup` above the viewer. `script` is to call `show(results)`."""
    script = "\n".join([*map(_asset, _SCRIPTS), script])
    style = _asset("viewer.css") + style
    policy = (
        f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; "
        "img-src data:; connect-src 'self'; base-uri 'none'"
    )
    return Template(_asset("page.html")).substitute(policy=policy, style=style, markup=markup, script=script)


def _asset(name: str) -> str:
    return files("aforesaid.viewer").joinpath("assets").joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
