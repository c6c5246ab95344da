"""What `aforesaid batch` does inside and around its workers. tests/cli/test_batch.py runs it on Ray."""

import gzip
import io
import json
from pathlib import Path

import pytest

import aforesaid
from aforesaid.errors import AforesaidWarning, InputError

pytest.importorskip("ray.data", reason="needs the ray extra")

import numpy
import pandas
import pyarrow
import pyarrow.parquet

from aforesaid.integrations.ray import BatchResolver, parquet
from aforesaid.integrations.ray.corpus import Corpus, find_files
from aforesaid.integrations.ray.files import Outcome
from aforesaid.integrations.ray.journal import Journal

TEXT = "Maria lost her keys."
LINE = json.dumps({"text": TEXT})


def outcome_of(path, order=list):
    corpus, outcome = Corpus(find_files(str(path))), Outcome()
    for shard in order(corpus.shards):
        for piece in shard:
            piece.file.resolve(piece.records, "text", BatchResolver(), outcome)
    outcome.errors += corpus.errors
    return outcome


@pytest.mark.parametrize("kind", [dict, pandas.DataFrame, pyarrow.table])
def test_a_batch_keeps_its_kind_its_rows_and_its_columns(kind):
    batch = kind({"id": numpy.arange(2), "text": numpy.array([TEXT, None])})
    result = BatchResolver(rewrite=True)(batch)
    good, bad = pyarrow.table(result).to_pylist()
    assert type(result) is type(batch)
    assert pyarrow.table(batch).column_names == ["id", "text"]
    assert json.loads(good["aforesaid"]) == aforesaid.resolve(TEXT).to_dict()
    assert good["aforesaid_rewritten"] == aforesaid.rewrite(aforesaid.resolve(TEXT)).text
    assert (good["id"], good["aforesaid_error"]) == (0, None)
    assert (bad["id"], bad["aforesaid"], bad["aforesaid_error"]) == (1, None, "the column 'text' is null")


@pytest.mark.parametrize("convert", [lambda table: table, pyarrow.Table.to_pandas])
@pytest.mark.parametrize(
    "turns",
    [
        [["Ann", "Hi."], ["Bo", "Yes?"]],
        [{"speaker": "Ann", "text": "Hi."}, {"role": "Bo", "content": "Yes?"}],
    ],
)
def test_conversations_survive_arrow(convert, turns):
    [row] = pyarrow.table(BatchResolver()(convert(pyarrow.table({"text": [turns]})))).to_pylist()
    assert [turn["speaker"] for turn in json.loads(row["aforesaid"])["turns"]] == ["Ann", "Bo"]


def test_mistakes_that_concern_every_row_are_raised():
    with pytest.raises(InputError, match="unknown scheme"):
        BatchResolver(scheme="none")
    with pytest.raises(InputError, match="already a column 'aforesaid'"):
        BatchResolver()({"text": [TEXT], "aforesaid": ["mine"]})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    ("name", "pack"), [("a.jsonl", bytes), ("a.jsonl.gz", gzip.compress), ("a.json", bytes)]
)
def test_lines_are_read_as_people_save_them(tmp_path, encoding, name, pack):
    (tmp_path / name).write_bytes(pack(f"{LINE}\r\n\r\n{LINE}".encode(encoding)))
    outcome = outcome_of(tmp_path / name)
    assert (outcome.n_results, outcome.errors) == (2, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"text": "Zo\xc3\xab, caf\xe9"}', "not valid UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b'"Hi."', "expected a JSON object"),
        (b'{"text": 3}', "a string or a list of turns, not int"),
        (b'{"text": ["Hi.", "Yes?"]}', "not a list of strings"),
        (b'{"text": [{"who": "Ann"}]}', "item 1 of the conversation"),
        (b'{"text": "Hi.", "aforesaid": 1}', "already a column"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_has_its_place_and_cause(tmp_path, line, cause):
    (tmp_path / "a.jsonl").write_bytes(b"\n" + line + b"\n" + LINE.encode())
    outcome = outcome_of(tmp_path / "a.jsonl")
    [error] = outcome.errors
    assert (outcome.n_results, error["path"], error["line"]) == (1, "a.jsonl", 2)
    assert cause in error["error"]


@pytest.mark.parametrize("encoding", ["windows-1252", "utf-16-le"])
def test_lines_with_no_byte_order_mark_keep_their_accents(tmp_path, encoding):
    (tmp_path / "a.jsonl").write_bytes('{"text": "Zoë left."}\n'.encode(encoding))
    assert json.loads(outcome_of(tmp_path / "a.jsonl").results)["text"] == "Zoë left."


def test_other_values_stay_as_they_were_written(tmp_path):
    start = '{"n":1e400, "price": 1.10, "text": "Half an emoji: \\ud83d"'
    (tmp_path / "a.jsonl").write_text(start + "}")
    line = outcome_of(tmp_path / "a.jsonl").results.decode()
    assert line.startswith(start)
    assert json.loads(line)["aforesaid"]["text"] == json.loads(line)["text"]


def test_shards_may_come_in_any_order_and_damage_costs_only_what_follows_it(tmp_path):
    lines = "".join(json.dumps({"id": n, "text": "", "pad": "x" * 5000}) + "\n" for n in range(9))
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(lines.encode(), 0)[:-9000])
    outcome = outcome_of(tmp_path, reversed)
    ids = [json.loads(line)["id"] for line in outcome.results.splitlines()]
    assert len(ids) > 4
    assert ids != sorted(ids) == list(range(len(ids)))
    assert "cannot be read" in outcome.errors[0]["error"]


def test_a_damaged_row_group_costs_only_its_rows(tmp_path):
    path = tmp_path / "a.parquet"
    pyarrow.parquet.write_table(pyarrow.table({"text": [TEXT] * 3}), path, row_group_size=2)
    path.write_bytes(b"PAR1" + b"\xff" * 20 + path.read_bytes()[24:])
    outcome = outcome_of(path)
    assert (outcome.n_results, [error["row"] for error in outcome.errors]) == (1, [1, 2])


def test_parquet_files_with_different_columns_make_one_output(tmp_path):
    strict = pyarrow.schema([("text", pyarrow.string_view()), pyarrow.field("n", pyarrow.int8(), False)])
    texts = pyarrow.array([None, TEXT, None], pyarrow.string_view())
    pyarrow.parquet.write_table(pyarrow.table([texts, [1, 2, 3]], schema=strict), tmp_path / "a.parquet")
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), tmp_path / "b.parquet")
    schema = parquet.output_schema(find_files(str(tmp_path)), rewrite=False)
    parquet.write_results(schema, [bytes(outcome_of(tmp_path).results)], output := io.BytesIO())
    assert pyarrow.parquet.read_table(output)["n"].to_pylist() == [2, None]

    pyarrow.parquet.write_table(pyarrow.table({"n": ["one"]}), tmp_path / "c.parquet")
    with pytest.raises(InputError, match=r"c\.parquet: its columns don't fit"):
        parquet.output_schema(find_files(str(tmp_path)), rewrite=False)


def test_files_that_are_left_out_are_counted(tmp_path):
    for name in ("a.parquet", "README.md", "_SUCCESS", ".hidden.parquet"):
        (tmp_path / name).touch()
    with pytest.warns(AforesaidWarning, match=r"not Parquet \(1, such as README.md\)"):
        assert [file.name for file in find_files(str(tmp_path))] == ["a.parquet"]


def test_two_runs_cannot_write_one_output(tmp_path):
    first, second = Journal(tmp_path / "out.jsonl"), Journal(tmp_path / "out.jsonl")
    with first.opened_for({}), pytest.raises(InputError, match="another"), second.opened_for({}):
        pass


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="needs Linux")
def test_a_full_disk_leaves_no_output_and_loses_no_work(tmp_path):
    import resource

    journal, limits = Journal(tmp_path / "out.jsonl"), resource.getrlimit(resource.RLIMIT_FSIZE)
    with journal.opened_for({}):
        for shard in range(2):
            journal.save(shard, Outcome(bytearray(600), 1))
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            with pytest.raises(InputError, match=r"out\.jsonl.*cannot be written"):
                journal.finish(2, [], lambda results, stream: stream.writelines(results))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert not journal.output.exists()
        assert journal.finish(2, [], lambda results, stream: stream.writelines(results)) == 2
    assert journal.output.read_bytes() == bytes(1200)
