"""The table of formats, and telling which one a file is in."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath
from typing import Any

from aforesaid.errors import InputError
from aforesaid.formats.block import AS_TEXT


@dataclass(frozen=True)
class Format:
    """A module under `aforesaid.formats`, imported when it is first needed.

    One that reads has `read(lines, path)`, which gives documents, and `detect(lines)`, which says whether
    the content looks like its own. One that writes has `write(documents, stream)`.
    """

    module: str
    extensions: tuple[str, ...] = ()
    reads: bool = True
    writes: bool = False
    annotated: bool = False
    """Whether its files can be scored."""

    def load(self) -> Any:
        return import_module(f"aforesaid.formats.{self.module}")


# Content is tried in this order. Of the formats that share an extension, the first is its default.
FORMATS = {
    "text": Format("text", (".txt", ".text", ".md")),
    "json": Format("json", (".json", ".jsonl", ".ndjson"), writes=True, annotated=True),
    "jsonlines": Format("jsonlines", (".jsonlines", ".jsonl"), writes=True, annotated=True),
    "whisper": Format("transcripts.whisper", (".json",)),
    "chat": Format("transcripts.chat", (".json", ".jsonl")),
    "vtt": Format("transcripts.vtt", (".vtt",)),
    "srt": Format("transcripts.srt", (".srt",)),
    "transcript": Format("transcripts.plain", (".txt", ".md")),
    "gap": Format("gap", (".tsv",), annotated=True),
    "webanno": Format("webanno", (".tsv",), annotated=True),
    "ua": Format("ua", (".conllua", ".ua"), writes=True, annotated=True),
    "conllu": Format("conllu", (".conllu",), writes=True, annotated=True),
    "conll": Format("conll", (".conll",), writes=True, annotated=True),
    "pretty": Format("pretty", reads=False, writes=True),
    "html": Format("html", (".html", ".htm"), reads=False, writes=True),
    "csv": Format("csv", (".csv",), reads=False, writes=True),
}
READABLE = tuple(name for name, entry in FORMATS.items() if entry.reads)
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.writes)


def check(name: str, among: Sequence[str]) -> str:
    if name not in among:
        verb = "read" if among is READABLE else "written"
        raise InputError(f"{name!r} is not a format that can be {verb}; choose from {', '.join(among)}")
    return name


def by_extension(path: str) -> list[str]:
    name = PurePath(path).name.lower().removesuffix(".gz")
    extension = ".conll" if name.endswith("_conll") else PurePath(name).suffix  # as in OntoNotes
    return [name for name, entry in FORMATS.items() if extension in entry.extensions]


def for_input(path: str, lines: Sequence[str]) -> str:
    """Content decides. Where it fits nothing the extension does, lest a broken file be read as prose."""
    claimed = by_extension(path)
    readable = [name for name in claimed if name in READABLE]
    if claimed and not readable:
        raise InputError(f"{path}: {claimed[0]} is only written; to read it as plain text, {AS_TEXT}")
    default = readable[0] if readable else "text"
    others = [name for name in READABLE if default == "text" or name != "transcript"]
    # "Name: text" is the loosest test, so it comes after every other.
    candidates = sorted(dict.fromkeys([*readable, *others]), key=lambda name: name == "transcript")
    return next((name for name in candidates if FORMATS[name].load().detect(lines)), default)


def for_output(path: str) -> str:
    for name in by_extension(path):
        if name in WRITABLE and not path.lower().endswith(".gz"):
            return name
    raise InputError(
        f"{path}: the extension names no format to write; "
        f"use --to (format= in Python) with one of {', '.join(WRITABLE)}"
    )
