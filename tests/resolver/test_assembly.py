"""The first use of `accurate`. Each case is a process, as the hub's client reads its settings once."""

import os
import subprocess
import sys

import pytest

from aforesaid.resolver.assembly import BASE_FILE
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.loading import find_model

TEXT = "Maria met Tom. She gave him her keys."


def start(cache, **settings):
    command = [sys.executable, "-m", "aforesaid", "rewrite", "--model", "accurate", "--text", TEXT]
    environment = os.environ | {"AFORESAID_CACHE": str(cache)} | settings
    return subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def offline(tmp_path):
    return start(tmp_path / "cache", HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path / "hub")).communicate()


def test_offline_and_with_no_cache_it_says_how_to_prepare(tmp_path):
    (line,) = offline(tmp_path)[1].splitlines()
    assert "Load the model once with a connection" in line
    assert line.endswith(str(tmp_path / "cache"))


def test_another_encoder_than_the_one_it_was_trained_on_is_refused(tmp_path):
    base = ModelConfig.read(find_model("accurate")).base
    snapshot = (
        tmp_path / "hub" / f"models--{base.repository.replace('/', '--')}" / "snapshots" / base.revision
    )
    snapshot.mkdir(parents=True)
    (snapshot / BASE_FILE).write_text("not the encoder")
    assert f"is not the {base.repository}" in offline(tmp_path)[1]
    assert not (tmp_path / "cache").exists()


@pytest.mark.skipif(
    not os.environ.get("AFORESAID_TEST_HUB"), reason="set AFORESAID_TEST_HUB=1 to fetch 500 MB"
)
def test_two_processes_prepare_it_at_once_and_it_then_works_offline(tmp_path):
    outputs = [process.communicate()[0] for process in [start(tmp_path / "cache") for _ in range(2)]]
    assert outputs[0].startswith("Maria met Tom. Maria gave Tom ")
    assert outputs[0] == outputs[1] == offline(tmp_path)[0]
    assert len(list((tmp_path / "cache").iterdir())) == 1
