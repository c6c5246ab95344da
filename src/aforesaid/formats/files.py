"""Documents from files, folders and standard input, and back to files and streams."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TextIO

from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.formats import registry, text
from aforesaid.formats.decoding import decode, split_lines
from aforesaid.formats.registry import FORMATS, READABLE, WRITABLE
from aforesaid.formats.saving import whole_file

StrPath = str | os.PathLike[str]


def read(path: StrPath, *, format: str | None = None) -> Iterator[Document]:
    """The documents of a file, of the files under a folder, or of standard input if `path` is "-".

    The format is told from the content and the extension, unless `format` names it.
    """
    return (document for file in find(path, format=format) for document in load(file, format)[1])


def write(documents: Document | Iterable[Document], path: StrPath, *, format: str | None = None) -> None:
    """Write a file whole or not at all. Its extension picks the format, unless `format` names it."""
    format = registry.check(format, WRITABLE) if format else registry.for_output(_as_string(path))
    if _as_string(path).lower().endswith(".gz"):
        raise InputError(f"{path}: files are not written compressed; leave out .gz")
    with whole_file(_as_string(path)) as stream:
        render(documents, stream, format=format)


def render(documents: Document | Iterable[Document], stream: TextIO, *, format: str) -> None:
    """Write documents to a text stream, each as soon as it comes."""
    FORMATS[registry.check(format, WRITABLE)].load().write(_checked(documents), stream)


def find(path: StrPath, *, format: str | None = None) -> list[str]:
    """The files to read for a path. Under a folder, these are the ones with an extension that we know."""
    path = _as_string(path)
    wanted = {registry.check(format, READABLE)} if format else set(READABLE)
    if path == "-" or not os.path.isdir(path):  # noqa: PTH112 (Path raises on a name that is too long)
        return [path]
    files = visible_paths(path)
    known = [
        file for file in files if wanted.intersection(registry.by_extension(file)) or Path(file).is_dir()
    ]
    if not known and not (format and files):
        raise InputError(
            f"{path}: this folder holds no file with a known extension; "
            "name a format with --from (format= in Python)"
        )
    if known:
        warn_of_others(
            path, sorted({*files} - {*known}), f"are not {format}" if format else "have no known extension"
        )
    return known or files


def load(path: str, format: str | None = None) -> tuple[str, Iterator[Document]]:
    """The format of one file, and its documents."""
    name = "stdin" if path == "-" else path
    return parse(decode(_bytes_of(path), name), name, format)


def parse(content: str, name: str, format: str | None = None) -> tuple[str, Iterator[Document]]:
    """The format of some content, and its documents. Errors cite `name` as its path."""
    lines = split_lines(content)
    format = format or registry.for_input(name, lines)
    if format == "text":  # the one format whose line ends are part of the document
        return format, iter([text.document_of(content, name)])
    return format, iter(FORMATS[format].load().read(lines, name))


def _bytes_of(path: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder") from None
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: cannot be read ({getattr(error, 'strerror', None) or error})") from None


def visible_paths(folder: StrPath) -> list[str]:
    """The files, and the folders that cannot be listed, so that these are reported too."""
    paths: list[str] = []
    refusals: list[OSError] = []
    for parent, folders, files in os.walk(folder, onerror=refusals.append):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (str(Path(parent, name)) for name in files if not name.startswith("."))
    return sorted([*paths, *(refusal.filename for refusal in refusals)])


def warn_of_others(folder: str, others: Sequence[str], kind: str) -> None:
    if others:
        message = (
            f"{folder}: leaving out the files that {kind} ({len(others):,}, such as {Path(others[0]).name})"
        )
        warnings.warn(message, AforesaidWarning, 3)


def _as_string(path: object) -> str:
    if not isinstance(path, str | os.PathLike) or not os.fspath(path):
        raise InputError(
            f"expected the path of a file, not {'nothing' if path == '' else type(path).__name__}"
        )
    if "\0" in (name := os.fsdecode(path)):
        raise InputError(f"{name[:60]!r} is not the path of a file")
    return name


def _checked(documents: Document | Iterable[Document]) -> Iterator[Document]:
    for document in documents if isinstance(documents, Iterable) else [documents]:
        if not isinstance(document, Document):
            raise InputError(f"expected documents to write, not {type(document).__name__}")
        yield document
