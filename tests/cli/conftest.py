import io
import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from aforesaid.cli import main, options
from aforesaid.document import Builder
from aforesaid.errors import InputError


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(argument) for argument in arguments])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return command


class CapitalsResolver:
    """Puts every capitalised word, or every given mention, in one entity, and notes what it was asked."""

    def __init__(self):
        self.calls = []

    def resolve(self, source, *, scheme=None, mentions=None):
        if scheme == "unheard-of" or "too long" in getattr(source, "text", ""):
            raise InputError("refused")
        if source == "":
            return None
        self.calls.append(SimpleNamespace(source=source, scheme=scheme, mentions=mentions))
        builder = Builder(replace(source, model="capitals"))
        for span in mentions or [found.span() for found in re.finditer(r"[A-Z]\w*", source.text)]:
            builder.add_mention(0, *span)
        return builder.build()


@pytest.fixture
def stand_in(monkeypatch):
    resolver = CapitalsResolver()
    monkeypatch.setattr(options, "load_resolver", lambda arguments: resolver)
    return resolver
