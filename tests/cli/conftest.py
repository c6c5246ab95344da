import io
from types import SimpleNamespace

import pytest

from aforesaid.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(argument) for argument in arguments])
        return SimpleNamespace(status=status, **capsys.readouterr()._asdict())

    return command
