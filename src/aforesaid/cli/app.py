"""Choosing a subcommand, and turning whatever happens in it into a message and an exit status."""

import argparse
import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NoReturn

from aforesaid.cli.messages import report, warning_printer
from aforesaid.errors import AforesaidError, AforesaidWarning

# Each is a module of this package, imported only if it is chosen. It has `configure(parser)`,
# `run(arguments)`, which returns the exit status, and a docstring, which becomes its help.
COMMANDS = {
    "resolve": "find what the expressions in a text or conversation refer to",
    "rewrite": "replace pronouns by the names of what they stand for",
    "convert": "write files in another format",
    "score": "compare a system's annotation with a key",
    "evaluate": "run a model on annotated corpora and score it",
    "train": "train a model from a recipe",
    "batch": "resolve a corpus on many cores or machines, with Ray",
    "serve": "resolve and rewrite over HTTP",
}

_EXAMPLES = """\
examples:
  aforesaid resolve --text "Maria met Tom. She gave him her keys."
  aforesaid resolve meeting.vtt -o meeting.json
  aforesaid score key.conllu response.conllu

Run `aforesaid COMMAND --help` for a command's options."""

_INTERRUPTED, _PIPE_CLOSED, _TERMINATED = 130, 141, 143  # as a shell reports SIGINT, SIGPIPE and SIGTERM


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see `{self.prog} --help`)\n")


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line. Exit status: 0 done, 1 bad input or a failure, 2 bad usage."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings(), _unwinding_on_termination():
            warnings.simplefilter("always", AforesaidWarning)
            warnings.showwarning = warning_printer()
            status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        report("interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return _PIPE_CLOSED
    except Exception as error:
        if os.environ.get("AFORESAID_DEBUG"):
            raise
        report(f"error: {_describe(error)}")
        if isinstance(error, OSError) and not error.filename:
            _discard_output()
        return 1
    return status


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """Left to itself, SIGTERM would end the process with its drafts and workers still there."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit(_TERMINATED))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _run(argv: list[str]) -> int:
    try:
        if not argv or argv[0] not in COMMANDS:
            _overview(argv)
        command = import_module(f"aforesaid.cli.{argv[0]}")
        description, _, examples = (command.__doc__ or "").partition("\n\nexamples:")
        parser = _Parser(
            prog=f"aforesaid {argv[0]}", description=description, epilog=examples and f"examples:{examples}"
        )
        parser.set_defaults(usage_error=parser.error)
        command.configure(parser)
        # Options may stand between paths, except where argparse cannot allow it.
        nested = any(action.nargs == argparse.PARSER for action in parser._actions)
        arguments = parser.parse_args(argv[1:]) if nested else parser.parse_intermixed_args(argv[1:])
        return int(command.run(arguments) or 0)
    except SystemExit as stop:
        return int(stop.code or 0)


def _overview(argv: list[str]) -> NoReturn:
    parser = _Parser(
        prog="aforesaid",
        description="Work out what every expression in an English text or conversation refers to.",
        epilog=_EXAMPLES,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if parser.parse_args(argv).version:
        from importlib.metadata import version

        sys.stdout.write(f"aforesaid {version('aforesaid')}\n")
        parser.exit()
    parser.print_help(sys.stderr)
    parser.exit(2)


def _describe(error: Exception) -> str:
    if isinstance(error, AforesaidError):
        return str(error)
    if isinstance(error, MemoryError):
        return "out of memory"
    if isinstance(error, OSError):
        return f"{error.filename or 'the output'}: {error.strerror or error}"
    return f"unexpected {type(error).__name__}: {error} (set AFORESAID_DEBUG=1 to see the traceback)"


def _discard_output() -> None:
    """Python flushes standard output again at exit, and would complain if that failed too."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
