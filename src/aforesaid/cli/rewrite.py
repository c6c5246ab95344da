"""Replace pronouns by the names of what they stand for, and leave everything else as it is.

Prose is printed as it came, and a conversation as "Name: text" lines. A result that `aforesaid resolve`
saved as JSON is rewritten with its own chains.

examples:
  aforesaid rewrite --text "Maria met Tom. She gave him her keys."
  aforesaid rewrite meeting.vtt --speakers --plurals -o meeting.txt
  aforesaid rewrite notes/ -o rewritten/
  aforesaid rewrite report.md --annotate --min-score 0.9 --to json
"""

import sys
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from contextlib import nullcontext
from functools import cache, partial
from pathlib import Path

from aforesaid.cli import options
from aforesaid.cli.inputs import Inputs, Source
from aforesaid.cli.outputs import Output
from aforesaid.cli.progress import words_bar
from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning
from aforesaid.formats import registry
from aforesaid.formats.json import write_line
from aforesaid.formats.saving import whole_file
from aforesaid.formats.visible import visible
from aforesaid.rewriting import DEFAULT_MIN_SCORE, rewrite

_SWITCHES = {
    "speakers": 'also replace "I" and "you" by speakers\' names',
    "plurals": 'name a plural by its parts: "Ann and Bo"',
    "phrases": 'also replace short noun phrases, such as "the company", by names or fuller phrases',
    "annotate": 'add names instead of replacing: "she [Maria]"',
}


def configure(parser: ArgumentParser) -> None:
    options.add_inputs(parser)
    parser.add_argument("--to", choices=("text", "json"), help="json has the turns, times and edits too")
    parser.add_argument("-o", "--output", metavar="PATH", help="a file; or a folder/, for a file per input")
    parser.add_argument(
        "--min-score",
        type=_probability,
        default=DEFAULT_MIN_SCORE,
        metavar="P",
        help="keep a pronoun unless its name is this likely to be right (default: %(default)s)",
    )
    for name, summary in _SWITCHES.items():
        parser.add_argument(f"--{name}", action="store_true", help=summary)
    options.add_model(parser)


def run(arguments: Namespace) -> int:
    inputs = Inputs(arguments)
    output = _RewritingOutput(arguments, inputs)
    resolver = cache(lambda: options.load_resolver(arguments))  # saved results need no model

    def resolved(document: Document) -> Document:
        if arguments.speakers and not any(turn.speaker for turn in document.turns):
            warnings.warn("no speakers were found, so --speakers changes nothing", AforesaidWarning, 1)
        with words_bar() as progress:
            return document if _is_result(document) else resolver().resolve(document, progress=progress)

    output.write(inputs.map(resolved))
    return inputs.status


class _RewritingOutput(Output):
    def __init__(self, arguments: Namespace, inputs: Inputs) -> None:
        super().__init__(arguments, inputs)
        switches = {name: getattr(arguments, name) for name in _SWITCHES}
        self._rewrite = partial(rewrite, min_score=arguments.min_score, **switches)

    def _send(self, documents: Iterator[Document], path: str | None) -> None:
        with whole_file(path) if path else nullcontext(sys.stdout) as stream:
            for number, result in enumerate(map(self._rewrite, documents)):
                if self._format == "json":
                    write_line(result.to_dict(), stream)
                    continue
                text = str(result)
                # Prose that came with its last line end, or goes to a file, is kept to the character.
                is_whole = not text or text.endswith(("\n", "\r")) or (path and not result.turns)
                text = ("\n" if number else "") + text + ("" if is_whole else "\n")
                stream.write(visible(text) if stream.isatty() else text)

    def _default_format(self, arguments: Namespace) -> str:
        named = registry.by_extension(self._path or "") or ["text"]
        if named[0] not in ("text", "json"):
            arguments.usage_error(f"rewrite writes text or JSON, not {named[0]}; name a .txt or a .json file")
        return named[0]

    def _extension(self, source: Source) -> str:
        return (
            ".json"
            if self._format == "json"
            else ".md"
            if Path(source.path).suffix.lower() == ".md"
            else ".txt"
        )


def _is_result(document: Document) -> bool:
    return bool(
        document.origin and document.origin.format == "json" and (document.model or document.mentions)
    )


def _probability(value: str) -> float:
    try:
        if 0 <= float(value) <= 1:
            return float(value)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number from 0 to 1, not {value!r}")
