import datetime
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import pytest

import aforesaid

pytest.importorskip("ray.data", reason="needs the ray extra")

import psutil  # Ray brings it
import pyarrow
import pyarrow.parquet
import ray

from aforesaid.integrations.ray import BatchResolver
from aforesaid.integrations.ray.cluster import _LOCAL_ENVIRONMENT, connected

TEXT = "Maria met Tom. She gave him her keys."
MESSAGES = [{"role": "user", "content": "Maria lost her keys."}, {"role": "assistant", "content": "Did she?"}]
COMMAND = [sys.executable, "-m", "aforesaid", "batch"]


@pytest.fixture(scope="module")
def cluster():
    """The address of a local Ray with room for two workers. Commands in this process use it too."""
    with connected(None, n_cpus=2):
        yield ray.get_runtime_context().gcs_address


def records(count):
    """They are padded, so that a few short texts make many shards."""
    return [json.dumps({"id": number, "text": TEXT, "pad": "x" * 4000}) for number in range(count)]


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_json_lines_keep_their_order_and_columns_and_bad_ones_are_set_aside(run, cluster):
    lines = ["{oops", *records(8), '{"text": null}', '{"body": ""}', json.dumps({"text": MESSAGES})]
    Path("in.jsonl").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    command = ("batch", "in.jsonl", "-o", "out.jsonl", "--rewrite", "--workers", 2)

    result = run(*command)
    *prose, chat = read_lines("out.jsonl")
    document = aforesaid.resolve(TEXT)
    added = {"aforesaid": document.to_dict(), "aforesaid_rewritten": aforesaid.rewrite(document).text}
    assert (result.status, result.out) == (1, "")
    assert prose == [json.loads(line) | added for line in records(8)]
    assert chat["aforesaid_rewritten"] == str(aforesaid.rewrite(aforesaid.resolve(MESSAGES)))
    assert [error["line"] for error in read_lines("out.errors.jsonl")] == [1, 10, 11]
    assert "in.jsonl, line 10: the column 'text' is null" in result.err
    assert "left out 3 bad records; see out.errors.jsonl" in result.err

    written = Path("out.jsonl").read_bytes()
    again, other = run(*command), run(*command, "--scheme", "gum")
    assert (again.status, other.status) == (1, 1)
    assert "already complete" in again.err
    assert "was made with a different --scheme" in other.err
    assert Path("out.jsonl").read_bytes() == written


def test_workers_that_the_cluster_has_no_room_for_are_not_waited_for(run, cluster):
    Path("in.jsonl").write_text("\n".join(records(8)))
    result = run("batch", "in.jsonl", "-o", "out.jsonl", "--workers", 2, "--threads", 2)
    assert "room for 1 of 2 workers with 2 CPUs" in result.err
    assert len(read_lines("out.jsonl")) == 8


def test_parquet_keeps_its_types(run, cluster):
    day = datetime.date(2024, 5, 1)
    first = pyarrow.table({"id": [0, 1, 2], "chat": [MESSAGES, None, MESSAGES], "day": [day] * 3})
    second = pyarrow.table({"chat": [MESSAGES], "id": [3], "raw": [b"\xff\0"]})
    for year, table in enumerate([first, second], 2024):
        Path(f"in/year={year}").mkdir(parents=True)
        pyarrow.parquet.write_table(table, f"in/year={year}/part.parquet", row_group_size=2)
    Path("in/broken.parquet").write_text("not Parquet")

    assert run("batch", "in", "-o", "out/", "--column", "chat").status == 1
    table = pyarrow.parquet.read_table("out/results.parquet")
    assert table.drop_columns("aforesaid").to_pydict() == {
        "id": [0, 2, 3],
        "chat": [MESSAGES] * 3,
        "day": [day, day, None],
        "year": ["2024", "2024", "2025"],
        "raw": [None, None, b"\xff\0"],
    }
    assert json.loads(table["aforesaid"][0].as_py()) == aforesaid.resolve(MESSAGES).to_dict()
    places = [(error["path"], error.get("row")) for error in read_lines("out/results.errors.jsonl")]
    assert places == [("broken.parquet", None), ("year=2024/part.parquet", 2)]


def test_a_folder_of_files_gives_a_record_for_each_document(run, cluster):
    Path("in/calls").mkdir(parents=True)
    Path("in/a.txt").write_text(TEXT, encoding="utf-8-sig")
    Path("in/b.txt").write_bytes(b"%PDF-1.7")
    Path("in/calls/c.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>I lost my keys.</v>\n")
    Path("in/d.txt").write_text("Der Hund ist in dem Haus und die Katze ist nicht auf dem Dach. " * 2)

    result = run("batch", "in", "-o", "out.jsonl")
    prose, call, _ = read_lines("out.jsonl")
    assert result.status == 1
    assert (prose["path"], prose["aforesaid"]["text"]) == ("a.txt", TEXT)
    assert (call["path"], call["aforesaid"]["turns"][0]["speaker"]) == ("calls/c.vtt", "Ann")
    assert "error: in/b.txt: this is a PDF file" in result.err
    assert result.err.count("does not look like English") == 1


@pytest.mark.skipif(sys.platform != "linux", reason="looks at the sockets of other processes")
def test_a_local_ray_keeps_to_loopback_and_a_killed_run_is_finished_by_the_next(run, cluster):
    Path("in.jsonl").write_text(content := "\n".join(["{oops", *records(40)]))
    arguments, parts = ["in.jsonl", "-o", "out.jsonl"], Path(".out.jsonl.batch/parts")
    unconfined = {name: value for name, value in os.environ.items() if name not in _LOCAL_ENVIRONMENT}
    with subprocess.Popen([*COMMAND, *arguments, "--workers", "2"], env=unconfined) as process:
        try:
            wait_until(lambda: any(parts.glob("*.shard")) or process.poll() is not None)
            (driver := psutil.Process(process.pid)).suspend()
            family = {member: " ".join(member.cmdline()) for member in [driver, *driver.children(True)]}
            sockets = [found for member in family for found in member.net_connections()]
        finally:
            process.kill()
    workers = [member for member, line in family.items() if "MapWorker" in line]
    wait_until(lambda: not any(map(is_alive, workers)))
    for member in family:  # one of Ray's agents would stay for a minute
        with suppress(psutil.NoSuchProcess):
            member.kill()
    hosts = {end.ip.removeprefix("::ffff:") for found in sockets for end in (found.laddr, found.raddr) if end}
    assert hosts and all(ip_address(host).is_loopback for host in hosts)
    assert not any("dashboard.py" in line for line in family.values())  # it probes metadata addresses
    assert len(workers) == 2
    assert not Path("out.jsonl").exists()

    assert "was begun with a different --rewrite;" in run("batch", *arguments, "--rewrite").err
    Path("in.jsonl").write_text(content.replace("Tom", "Tim"))
    assert "was begun with a different input;" in run("batch", *arguments).err
    Path("in.jsonl").write_text(content)

    resumed = subprocess.run([*COMMAND, *arguments, "--address", cluster], capture_output=True, text=True)
    assert (resumed.returncode, resumed.stdout) == (1, "")
    assert [line.split()[1] for line in resumed.stderr.splitlines()] == [
        "resuming,",
        "wrote",
        "error:",
        "left",
    ]
    assert [record["id"] for record in read_lines("out.jsonl")] == list(range(40))
    assert len(read_lines("out.errors.jsonl")) == 1
    assert not parts.exists()


def test_the_callable_works_in_map_batches(cluster):
    rows = [{"id": 0, "chat": MESSAGES}, {"id": 1, "chat": None}, {"id": 2, "chat": MESSAGES}]
    resolved = ray.data.from_items(rows).map_batches(
        BatchResolver,
        fn_constructor_kwargs={"column": "chat"},
        batch_size=1,
        compute=ray.data.ActorPoolStrategy(size=1),
    )
    resolved = resolved.materialize()
    good, bad, _ = sorted(resolved.take_all(), key=lambda row: row["id"])
    assert json.loads(good["aforesaid"]) == aforesaid.resolve(MESSAGES).to_dict()
    assert bad["aforesaid_error"] == "the column 'chat' is null"
    assert resolved.schema().types[-2:] == [pyarrow.string()] * 2


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("none.jsonl -o out.jsonl", 1, "none.jsonl: no such file"),
        ("in/a.jsonl -o in/a.jsonl", 1, "would be part of the input"),
        ("in -o in/out.jsonl", 1, "would be part of the input"),
        ("in -o old.jsonl", 1, "old.jsonl already exists"),
        ("in -o old.jsonl/out.jsonl", 1, "cannot be written"),
        ("in -o out.parquet", 2, "must be a .jsonl file"),
        ("in -o out.jsonl --column txt", 1, "there is no column 'txt'"),
        ("in -o out.jsonl --scheme none", 1, "unknown scheme"),
        ("in -o out.jsonl --model none", 1, "unknown model"),
        ("in -o out.jsonl --workers 0", 2, "from 1 up"),
    ],
)
def test_a_mistake_is_one_line_and_harms_nothing(run, arguments, status, message):
    Path("in").mkdir()
    for name in ("in/a.jsonl", "old.jsonl"):
        Path(name).write_text('{"text": ""}')
    result = run("batch", *arguments.split())
    assert (result.status, result.err.count("\n")) == (status, 1)
    assert message in result.err
    assert Path("in/a.jsonl").read_text() == Path("old.jsonl").read_text() == '{"text": ""}'


def test_an_empty_input_gives_an_empty_output_and_an_unreadable_one_gives_none(run):
    Path("empty.jsonl").touch()
    Path("broken.parquet").touch()
    assert run("batch", "empty.jsonl", "-o", "out.jsonl").status == 0
    assert Path("out.jsonl").read_text() == ""
    assert run("batch", "broken.parquet", "-o", "rows.parquet").status == 1
    assert not Path("rows.parquet").exists()


def test_a_cluster_that_is_not_there_is_an_error_at_once(tmp_path):
    (tmp_path / "in.jsonl").write_text('{"text": ""}')
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unheard.getsockname()[1]}"
        command = [*COMMAND, "in.jsonl", "-o", "out.jsonl", "--address", address]
        result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr == f"aforesaid: error: cannot join a Ray cluster at {address} (Connection refused)\n"


def test_a_missing_extra_gives_the_command_that_installs_it(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "ray.data", None)
    monkeypatch.delitem(sys.modules, "aforesaid.integrations.ray")
    assert run("batch", "--help").status == 0
    assert 'pip install ".[ray]"' in run("batch", "in.jsonl", "-o", "out.jsonl").err
