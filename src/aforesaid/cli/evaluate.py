"""Run a model on annotated corpora, score it, and break its errors down.

Each file or folder is one corpus. The scheme is the corpus's own, where its files tell it.

examples:
  aforesaid evaluate corpora/gum/dev corpora/litbank/dev
  aforesaid evaluate corpora/gum/dev --raw-text
  aforesaid evaluate dev.conllu --model my-model --gold-mentions --json
"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from aforesaid.cli import options
from aforesaid.cli.messages import report
from aforesaid.cli.progress import progress
from aforesaid.cli.tables import LABELS, Cell, table
from aforesaid.errors import InputError
from aforesaid.evaluation.run import evaluate
from aforesaid.formats.annotated import read_annotated

Result = dict[str, Any]

_SHOWN = ("mentions", "muc", "bcubed", "ceafe", "conll", "gap")
_OTHERS = (
    "non_referring",
    "split",
    "bridging_ar",
    "bridging_fbm",
    "bridging_fbe",
    "deixis",
    "deixis_anaphors",
    "link_score_calibration",
    "gap_masculine",
    "gap_feminine",
    "gap_bias",
)
_ERRORS = {"mentions": "Mentions", "links_by_kind": "Links by kind", "links_by_distance": "Links by distance"}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("corpora", nargs="+", metavar="CORPUS", help="an annotated file or folder")
    options.add_input_format(parser)
    options.add_model(parser)
    options.add_scheme(parser, "the corpus's own")
    parser.add_argument("--gold-mentions", action="store_true", help="give the model the corpus's mentions")
    parser.add_argument("--raw-text", action="store_true", help="withhold the corpus's words and sentences")
    parser.add_argument(
        "--json", action="store_true", help="print a JSON object for each corpus, a line each"
    )


def run(arguments: Namespace) -> int:
    resolver = options.load_resolver(arguments)
    resolver.resolve("", scheme=arguments.scheme)  # an unknown scheme is one error, not one for each corpus
    results = []
    for corpus in arguments.corpora:
        try:
            keys = read_annotated(corpus, key=True, format=arguments.input_format)
            evaluation = evaluate(
                resolver,
                keys,
                scheme=arguments.scheme,
                gold_mentions=arguments.gold_mentions,
                raw_text=arguments.raw_text,
                progress=partial(progress, description=corpus, total=len(keys)),
            )
        except InputError as error:
            report(f"error: {error}")
            continue
        results.append({"corpus": corpus, "model": arguments.model} | evaluation.to_dict())
        if arguments.json:
            sys.stdout.write(json.dumps(results[-1]) + "\n")
    if results and not arguments.json:
        sys.stdout.write("\n".join(_tables(results)))
    return int(len(results) < len(arguments.corpora))


def _tables(results: Sequence[Result]) -> Iterator[str]:
    names = [name for name in _SHOWN if any(name in result for result in results)]
    header = ["F1", "Scheme", "Singletons", "Documents", *map(LABELS.__getitem__, names), "95% interval"]
    yield table(header, [_row(result, names) for result in results])
    if names := [name for name in _OTHERS if any(name in result for result in results)]:
        rows = [[result["corpus"], *(_f1(result, name) for name in names)] for result in results]
        yield table(["F1", *map(LABELS.__getitem__, names)], [row for row in rows if set(row[1:]) != {None}])
    for result in results:
        if result["errors"]:
            yield f"Errors in {result['corpus']}\n"
            for name, counts in result["errors"].items():
                outcomes = [outcome.replace("_", " ").capitalize() for outcome in next(iter(counts.values()))]
                yield table([_ERRORS[name], *outcomes], [[row, *one.values()] for row, one in counts.items()])


def _row(result: Result, names: Sequence[str]) -> list[Cell]:
    singletons = "" if "gap" in result else "yes" if result["singletons"] else "no"
    interval = "{:.1f}-{:.1f}".format(*result["interval"]) if result["interval"] else "-"
    scores = (_f1(result, name) for name in names)
    return [result["corpus"], result["scheme"], singletons, result["documents"], *scores, interval]


def _f1(result: Result, name: str) -> float | None:
    value = result.get(name)
    return value["f1"] if isinstance(value, dict) else value
