"""Find what the expressions in a text or conversation refer to.

The result is shown in colour on a terminal, and is otherwise JSON, one document a line.

examples:
  aforesaid resolve --text "Maria met Tom. She gave him her keys."
  aforesaid resolve meeting.vtt -o meeting.html
  aforesaid resolve notes/ > notes.jsonl
  aforesaid resolve dev.conllu --scheme gum -o response.conllu
"""

from argparse import ArgumentParser, Namespace

from aforesaid.cli import options
from aforesaid.cli.inputs import Inputs
from aforesaid.cli.outputs import Output
from aforesaid.cli.progress import words_bar
from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.evaluation.inputs import gold_mentions


def configure(parser: ArgumentParser) -> None:
    options.add_inputs(parser)
    options.add_output(parser)
    options.add_model(parser)
    options.add_scheme(parser, "general")
    parser.add_argument("--gold-mentions", action="store_true", help="link the input's own mentions")


def run(arguments: Namespace) -> int:
    inputs = Inputs(arguments)
    output = Output(arguments, inputs)
    resolver = options.load_resolver(arguments)
    resolver.resolve("", scheme=arguments.scheme)  # an unknown scheme is one error, not one for each file

    def resolved(document: Document) -> Document:
        mentions = _given(document) if arguments.gold_mentions else None
        with words_bar() as progress:
            return resolver.resolve(document, scheme=arguments.scheme, mentions=mentions, progress=progress)

    output.write(inputs.map(resolved))
    return inputs.status


def _given(document: Document) -> list[tuple[int, int]]:
    if not document.origin and not document.mentions:
        raise InputError("--gold-mentions needs an annotated file, and this is plain text or a transcript")
    return gold_mentions(document)
