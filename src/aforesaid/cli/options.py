"""Options that several subcommands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

from aforesaid.document.limits import MAX_CHARACTERS
from aforesaid.formats import READABLE, WRITABLE

if TYPE_CHECKING:
    from aforesaid.resolver import Resolver


def add_inputs(parser: ArgumentParser) -> None:
    """Paths, standard input or `--text`, for `Inputs`."""
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a file, a folder, or - for standard input")
    parser.add_argument("--text", help="the text itself, in place of a file")
    add_input_format(parser)


def add_input_format(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="input_format",
        choices=READABLE,
        metavar="FORMAT",
        help=f"{', '.join(READABLE)} (default: told from the content and the extension)",
    )


def add_output(parser: ArgumentParser) -> None:
    parser.add_argument("--to", choices=WRITABLE, metavar="FORMAT", help=", ".join(WRITABLE))
    parser.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        help="a file, whose extension picks the format; or a folder/, for a file per input",
    )


def add_model(parser: ArgumentParser) -> None:
    """The options for `load_resolver`."""
    parser.add_argument(
        "--model", default="fast", help="fast, accurate, a folder or a hub id (default: fast)"
    )
    parser.add_argument("--threads", type=positive, metavar="N", help="how many CPU threads to use")
    parser.add_argument("--device", default="cpu", help="where to run the model (default: cpu)")
    parser.add_argument(
        "--max-characters",
        type=positive,
        default=MAX_CHARACTERS,
        metavar="N",
        help=f"refuse a longer document (default: {MAX_CHARACTERS})",
    )


def add_scheme(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--scheme",
        help=f"general, gum, ontonotes, arrau or litbank: the conventions to follow (default: {default})",
    )


def load_resolver(arguments: Namespace) -> "Resolver":
    from aforesaid.resolver import load  # ONNX Runtime takes time to import

    return load(
        arguments.model,
        threads=arguments.threads,
        device=arguments.device,
        max_characters=arguments.max_characters,
    )


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1 up, not {value!r}")
    return int(value)
