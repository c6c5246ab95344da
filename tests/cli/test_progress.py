import contextlib
import os
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")


def test_a_long_text_gets_a_bar_on_a_terminal_and_clean_results(tmp_path):
    (tmp_path / "long.txt").write_text("and so on " * 700)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "aforesaid", "rewrite", tmp_path / "long.txt"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        with contextlib.suppress(OSError):  # how a terminal says that its last writer has gone
            while more := os.read(screen, 4096):
                shown += more
        assert process.stdout.read().split() == [b"and", b"so", b"on"] * 700
    os.close(screen)
    assert b"Words" in shown
