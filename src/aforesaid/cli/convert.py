"""Write files in another format, and say once what that format cannot hold.

examples:
  aforesaid convert dev.conllu --to jsonlines
  aforesaid convert corpus/dev -o dev.conll
  aforesaid convert corpus/dev --to ua -o converted/
"""

from argparse import ArgumentParser, Namespace

from aforesaid.cli import options
from aforesaid.cli.inputs import Inputs
from aforesaid.cli.outputs import Output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a folder, or - for standard input")
    options.add_input_format(parser)
    options.add_output(parser)


def run(arguments: Namespace) -> int:
    if not arguments.to and not arguments.output:
        arguments.usage_error("name a format with --to, or a file with -o")
    inputs = Inputs(arguments)
    Output(arguments, inputs).write(inputs)
    return inputs.status
