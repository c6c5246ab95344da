"""Parquet files. Each row is a record, and results travel as Arrow streams, which keep every type."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise, repeat
from pathlib import Path, PurePosixPath
from typing import BinaryIO
from urllib.parse import unquote

import pyarrow
import pyarrow.parquet

from aforesaid.errors import InputError
from aforesaid.integrations.ray.columns import ERROR, RESULT, REWRITTEN, BatchResolver, name_clash
from aforesaid.integrations.ray.files import InputFile, Outcome

_LEAST_ROW_SIZE = 64  # repeated values take next to no room, but as long as any others to resolve


class ParquetFile(InputFile):
    def record_sizes(self) -> Iterator[int]:
        names = self.empty_table().column_names
        if len(set(names)) < len(names):
            raise InputError("two of its columns have the same name")
        if cause := name_clash(names):
            raise InputError(cause)
        for rows, size in _row_groups(self.path):
            yield from repeat(max(size // max(len(rows), 1), _LEAST_ROW_SIZE), len(rows))

    def resolve(self, records: range, column: str, resolver: BatchResolver, outcome: Outcome) -> None:
        for group, (rows, _) in enumerate(_row_groups(self.path)):
            if not (wanted := range(max(rows.start, records.start), min(rows.stop, records.stop))):
                continue
            try:
                table = _read_group(self.path, group).slice(wanted.start - rows.start, len(wanted))
                table.validate(full=True)
            except (OSError, pyarrow.ArrowException) as error:
                outcome.errors += (self.error(f"cannot be read ({error})", row=row + 1) for row in wanted)
                continue
            table = resolver(self._with_partitions(table))
            causes = zip(wanted, table[ERROR].to_pylist(), strict=True)
            outcome.errors += (self.error(cause, row=row + 1) for row, cause in causes if cause)
            good = _good_rows(table)
            outcome.results += _as_stream(good)
            outcome.n_results += good.num_rows

    def columns(self) -> set[str]:
        return set(self.empty_table().column_names)

    def empty_table(self) -> pyarrow.Table:
        return self._with_partitions(pyarrow.parquet.read_schema(self.path).empty_table())

    def _with_partitions(self, table: pyarrow.Table) -> pyarrow.Table:
        """Spark and Hive keep some columns in the names of folders, as in `year=2024/`."""
        for folder in PurePosixPath(self.name).parts[:-1]:
            name, is_partition, value = map(unquote, folder.partition("="))
            if is_partition and name not in table.column_names:
                table = table.append_column(name, pyarrow.repeat(value, table.num_rows))
        return table


def output_schema(files: list[ParquetFile], *, rewrite: bool) -> pyarrow.Schema:
    """The columns of all the files, and then those of the results."""
    joined = files[0].empty_table() if files else pyarrow.table({})
    for file in files[1:]:
        try:
            joined = _concatenate(joined, file.empty_table())
        except pyarrow.ArrowException as error:
            raise InputError(
                f"{file.path}: its columns don't fit those of the other files ({error})"
            ) from None
    given = [field.with_nullable(True) for field in joined.schema]  # a file may lack a column of another
    added = [(name, pyarrow.string()) for name in ([RESULT, REWRITTEN] if rewrite else [RESULT])]
    return pyarrow.schema(given + added, joined.schema.metadata)


def write_results(schema: pyarrow.Schema, results: Iterable[bytes], stream: BinaryIO) -> None:
    with pyarrow.parquet.ParquetWriter(stream, schema) as writer:
        for streams in map(pyarrow.BufferReader, results):
            while streams.tell() < streams.size():
                if table := pyarrow.ipc.open_stream(streams).read_all():
                    writer.write_table(_conformed(table, schema))


def _conformed(table: pyarrow.Table, schema: pyarrow.Schema) -> pyarrow.Table:
    try:
        return _concatenate(schema.empty_table(), table)
    except pyarrow.ArrowInvalid as error:
        raise InputError(
            f"the input's files give a column different types that don't fit ({error})"
        ) from None


def _good_rows(table: pyarrow.Table) -> pyarrow.Table:
    """By slicing, since `filter` does not know every type."""
    bad = [row for row, cause in enumerate(table[ERROR].to_pylist()) if cause]
    runs = [table[after + 1 : before] for after, before in pairwise([-1, *bad, table.num_rows])]
    return pyarrow.concat_tables(runs).drop_columns(ERROR)


def _concatenate(first: pyarrow.Table, second: pyarrow.Table) -> pyarrow.Table:
    return pyarrow.concat_tables([first, second], promote_options="permissive")


def _as_stream(table: pyarrow.Table) -> bytes:
    sink = pyarrow.BufferOutputStream()
    options = pyarrow.ipc.IpcWriteOptions(compression="zstd")
    with pyarrow.ipc.new_stream(sink, table.schema, options=options) as writer:
        writer.write_table(table)
    return bytes(sink.getvalue())


def _row_groups(path: Path) -> Iterator[tuple[range, int]]:
    """The rows of each group, and its size when unpacked."""
    metadata, start = pyarrow.parquet.read_metadata(path), 0
    for group in map(metadata.row_group, range(metadata.num_row_groups)):
        yield range(start, start + group.num_rows), group.total_byte_size
        start += group.num_rows


@lru_cache(maxsize=1)  # a group can only be read whole, and usually holds the worker's next shard too
def _read_group(path: Path, group: int) -> pyarrow.Table:
    with pyarrow.parquet.ParquetFile(path) as file:
        return file.read_row_group(group, use_threads=False)
