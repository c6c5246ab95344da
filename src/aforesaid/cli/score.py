"""Compare a system's annotation with a key. The two may be in different formats.

examples:
  aforesaid score key.conll response.conll
  aforesaid score key.conllu response.json --match head --no-singletons
  aforesaid score corpus/dev new.json --against old.json
"""

import gc
import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import Any

from aforesaid.cli import options
from aforesaid.cli.tables import LABELS, Cell, table
from aforesaid.formats.annotated import read_annotated
from aforesaid.scoring import MATCHES, score


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help="the right answers: a file or a folder")
    parser.add_argument("response", metavar="RESPONSE", help="the system's answers, for the same documents")
    options.add_input_format(parser)
    parser.add_argument("--no-singletons", action="store_true", help="leave out entities with one mention")
    parser.add_argument("--no-split", action="store_true", help="leave out split antecedents")
    parser.add_argument(
        "--match", choices=MATCHES, default="exact", help="how mentions match (default: exact)"
    )
    parser.add_argument("--against", metavar="RESPONSE", help="test the difference from another response")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    # Documents are many small objects with no cycles, which the collector would only scan again and again.
    gc.disable()
    try:
        result = _result(arguments)
    finally:
        gc.enable()
    sys.stdout.write(json.dumps(result) + "\n" if arguments.json else _shown(result))
    return 0


def _result(arguments: Namespace) -> dict[str, Any]:
    keys = read_annotated(arguments.key, key=True, format=arguments.input_format)
    scores, *others = (
        score(
            keys,
            read_annotated(path, key=False, format=arguments.input_format),
            singletons=not arguments.no_singletons,
            split=not arguments.no_split,
            match=arguments.match,
        )
        for path in [arguments.response, *filter(None, [arguments.against])]
    )
    if not others:
        return scores.to_dict()
    from aforesaid.scoring.statistics import paired_test  # NumPy takes time to import

    test = {"f1": others[0].headline, "documents": len(keys)} | asdict(paired_test(scores, others[0]))
    return scores.to_dict() | {"against": test}


def _shown(result: dict[str, Any]) -> str:
    rows: list[list[Cell]] = []
    for name, label in LABELS.items():
        if name in result:
            values = result[name] if isinstance(result[name], dict) else {"f1": result[name] or "-"}
            rows.append([label, values.get("recall"), values.get("precision"), values["f1"]])
    shown = table(["", "Recall", "Precision", "F1"], rows)
    if test := result.get("against"):
        shown += (
            f"\nThe other response scores {test['f1']:.2f}: a difference of {test['difference']:+.2f}, "
            f"p = {test['p_value']:.4f} (paired randomisation; documents: {test['documents']})\n"
        )
    return shown
