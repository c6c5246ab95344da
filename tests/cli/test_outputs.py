"""Real processes that are stopped, or run out of room, while they write over an older file."""

import signal
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

COMMAND = [sys.executable, "-m", "aforesaid"]
RESULT = '{"format": 1, "model": "any", "text": "%s"}\n' % ("Ann left. " * 2000)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in.json").write_text(RESULT)
    (tmp_path / "out.json").write_text("older")
    return tmp_path


def contents(folder, pattern="*"):
    return {file.name: file.read_text() for file in folder.glob(pattern)}


@pytest.mark.parametrize("command", ["convert", "rewrite"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_stopped_halfway(folder, command, stop):
    before = contents(folder)
    # It reports the absent file once the first is written, and then waits for standard input.
    arguments = [*COMMAND, command, "in.json", "absent", "-", "-o", "out.json"]
    with subprocess.Popen(
        arguments,
        cwd=folder,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # background jobs ignore it
    ) as process:
        assert b"absent" in process.stderr.readline()
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == (-stop if stop == signal.SIGKILL else 128 + stop)
    assert contents(folder, "[!.]*" if stop == signal.SIGKILL else "*") == before


@pytest.mark.parametrize("command", ["convert", "rewrite"])
def test_out_of_room(folder, command):
    before = contents(folder)
    result = subprocess.run(
        [*COMMAND, command, "in.json", "-o", "out.json"],
        cwd=folder,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)),
    )
    assert result.returncode == 1
    assert result.stderr == b"aforesaid: error: out.json: cannot be written (File too large)\n"
    assert contents(folder) == before


def test_a_file_given_as_standard_input_is_not_written_over(folder):
    with (folder / "in.json").open() as given:
        arguments = [*COMMAND, "convert", "-", "--to", "conll", "-o", "in.json"]
        result = subprocess.run(arguments, cwd=folder, stdin=given, stderr=subprocess.PIPE)
    assert b"is also an input" in result.stderr


def test_a_file_behind_standard_output_is_added_to(folder):
    with (folder / "out.json").open("a") as log:
        arguments = [*COMMAND, "convert", "in.json", "--to", "json", "-o", "/dev/stdout"]
        subprocess.run(arguments, cwd=folder, stdout=log, check=True)
    assert (folder / "out.json").read_text().startswith('older{"format": 1')
