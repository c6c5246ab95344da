"""From a column of texts or conversations to columns of results."""

import io
import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy
import pandas
import pyarrow

from aforesaid.document.limits import MAX_CHARACTERS
from aforesaid.errors import InputError
from aforesaid.formats.json import write_line
from aforesaid.resolver.default import shared_resolver
from aforesaid.rewriting import rewrite

RESULT, REWRITTEN, ERROR = "aforesaid", "aforesaid_rewritten", "aforesaid_error"


class BatchResolver:
    """A callable for `Dataset.map_batches`. Pass the class itself, and each worker loads one model.

    It keeps every row and column, and adds `aforesaid`, the result JSON as a string; with `rewrite`,
    `aforesaid_rewritten`; and `aforesaid_error`, the cause for which a row has no result.
    """

    def __init__(
        self,
        *,
        column: str = "text",
        rewrite: bool = False,
        model: str | os.PathLike[str] = "fast",
        scheme: str | None = None,
        threads: int = 1,
        device: str = "cpu",
        max_characters: int = MAX_CHARACTERS,
    ) -> None:
        self._column, self._rewrite, self._scheme = column, rewrite, scheme
        self._resolver = shared_resolver(os.fspath(model), threads, device, max_characters)
        self._resolver.resolve("", scheme=scheme)  # an unknown scheme is not the fault of each row

    def __call__(self, batch: Any) -> Any:
        """Takes a dict of arrays, a pandas frame or an Arrow table, and returns a new one of that kind."""
        if isinstance(batch, pyarrow.Table):
            for name, values in self._added(batch.column_names, batch, batch.num_rows).items():
                batch = batch.append_column(name, values)
            return batch
        if isinstance(batch, pandas.DataFrame):
            added = self._added(list(batch.columns), batch, len(batch))
            return batch.assign(**{name: pandas.array(added[name].tolist(), "string") for name in added})
        return {**batch, **self._added(list(batch), batch, len(next(iter(batch.values()), ())))}

    def _added(self, names: list[str], batch: Any, n_rows: int) -> dict[str, pyarrow.Array]:
        if cause := name_clash(names):
            raise InputError(cause)
        if self._column in names:
            rows = [self._row(value) for value in _plain(batch[self._column])]
        else:
            rows = [{ERROR: no_column(self._column, names)}] * n_rows
        # The type is given, because a column of nulls would otherwise differ from that of the next batch.
        return {
            name: pyarrow.array([_utf8(row.get(name)) for row in rows], pyarrow.string())
            for name in ([RESULT, REWRITTEN, ERROR] if self._rewrite else [RESULT, ERROR])
        }

    def _row(self, value: Any) -> dict[str, str]:
        if value is None or value is pandas.NA or (isinstance(value, float) and numpy.isnan(value)):
            return {ERROR: f"the column {self._column!r} is null"}
        if isinstance(value, int | float | dict) or (value and _is_list_of_strings(value)):
            kind = "a list of strings" if isinstance(value, list) else type(value).__name__
            return {ERROR: f"the column {self._column!r} must hold a string or a list of turns, not {kind}"}
        try:
            document = self._resolver.resolve(value, scheme=self._scheme)
            write_line(document.to_dict(), line := io.StringIO())
            row = {RESULT: line.getvalue().rstrip()}
            return row | {REWRITTEN: str(rewrite(document))} if self._rewrite else row
        except InputError as error:
            return {ERROR: str(error)}
        except Exception as error:  # one odd record must not cost the rest of a corpus
            return {ERROR: f"unexpected {type(error).__name__}: {error}"}


def no_column(column: str, names: Iterable[str]) -> str:
    return f"there is no column {column!r}; the columns are {list(names)}"


def name_clash(names: Iterable[str]) -> str | None:
    """Why results cannot be added beside these columns, if they cannot."""
    taken = sorted({RESULT, REWRITTEN, ERROR}.intersection(names))
    return f"there is already a column {taken[0]!r}; rename or drop it" if taken else None


def _is_list_of_strings(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


def _plain(value: Any, depth: int = 0) -> Any:
    """Lists in place of arrays, down to the parts of a message's content."""
    if hasattr(value, "tolist") or isinstance(value, pyarrow.ChunkedArray):
        value = value.tolist() if hasattr(value, "tolist") else value.to_pylist()
    if isinstance(value, list) and depth < 4:
        return [_plain(item, depth + 1) for item in value]
    if isinstance(value, Mapping) and depth < 4:
        # Arrow gives each turn the keys of all the others, as nulls. Only a null content means something.
        kept = (key for key in value if value[key] is not None or key == "content")
        return {key: _plain(value[key], depth + 1) for key in kept}
    return value


def _utf8(text: str | None) -> bytes | None:
    # A lone surrogate has no UTF-8 form. Its escape is also what JSON reads back as the same character.
    return None if text is None else text.encode("utf-8", "backslashreplace")
