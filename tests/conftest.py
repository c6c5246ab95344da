import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared() -> Path:
    """The folder beside the repository that holds the corpora and the official scorers' results."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the corpora in ../shared, which are not part of the repository")
    return folder


@pytest.fixture(scope="session")
def server():
    """The address of `aforesaid serve`, on a free port."""
    pytest.importorskip("fastapi", reason="needs the serve extra")
    command = [sys.executable, "-m", "aforesaid", "serve", "--port", "0", "--max-bytes", "1000"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            assert "listening" in line
            yield re.search(r"http://\S+", line)[0]
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
