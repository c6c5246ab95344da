"""What the line-per-token formats share: one document's lines, and spans made of its tokens."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import PurePath

from aforesaid.document import Builder, Document, Origin, Span
from aforesaid.errors import InputError

AS_TEXT = 'use --from text (format="text" in Python)'


def bad_line(path: str, number: int, cause: str) -> InputError:
    return InputError(f"{path}, line {number}: {cause}")


@contextmanager
def at_line(path: str, number: int) -> Iterator[None]:
    """Says where the fault is, for code that doesn't know of files."""
    try:
        yield
    except InputError as error:
        raise bad_line(path, number, str(error)) from None


def stem(path: str) -> str:
    """What to call a document that has no name."""
    return PurePath(path.removesuffix(".gz")).stem


def first_line(lines: Sequence[str]) -> str:
    """The first line that is not blank, stripped."""
    return next((line.strip() for line in lines if line.strip()), "")


def first_row(lines: Sequence[str]) -> str:
    """The first line that is neither blank nor a comment."""
    return next((line for line in lines if line.strip() and not line.startswith("#")), "")


@dataclass(frozen=True)
class Block:
    """The lines of one document. A `row` is a position among them."""

    path: str
    first_line: int
    lines: Sequence[str]

    def error(self, row: int, cause: str) -> InputError:
        return bad_line(self.path, self.first_line + row, cause)

    def build(self, builder: Builder) -> Document:
        with at_line(self.path, self.first_line):
            return builder.checked().build()

    def origin(self, format: str, token_rows: Iterable[int]) -> Origin:
        return Origin(format, self.path, self.first_line, tuple(self.lines), tuple(token_rows))


def blocks(lines: Sequence[str], path: str, starts: Sequence[int]) -> Iterator[Block]:
    """The file cut before each of `starts`. Comments ahead of the first go with the first document."""
    head = lines[: starts[0]] if starts else lines
    if any(line.strip() and not line.startswith("#") for line in head):
        starts = [0, *starts]
    elif starts:
        starts = [0, *starts[1:]]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        yield Block(path, start + 1, lines[start:end])


def is_newdoc(line: str) -> bool:
    return line.startswith(("# newdoc", "#newdoc"))


def comment(line: str) -> tuple[str, str]:
    """The name and value of `# name = value`."""
    name, _, value = line[1:].partition("=")
    return name.strip(), value.strip()


def pieces_of(tokens: Sequence[Span], positions: Iterable[int]) -> tuple[Span, ...]:
    """A span for each run of neighbouring tokens."""
    pieces: list[Span] = []
    previous = None
    for position in sorted(set(positions)):
        start = pieces.pop().start if previous == position - 1 else tokens[position].start
        pieces.append(Span(start, tokens[position].end))
        previous = position
    return tuple(pieces)
