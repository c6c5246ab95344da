"""Fuzzes the parsers, one at a time. This needs the dev extra and `pip install atheris`.

    python fuzz/parsers.py [--seconds N] [PARSER]...

A parser must quickly raise InputError or give documents. Those must come back the same from JSON, be
written in every format, and be scored and rewritten. An input that fails is saved in the current folder.
"""

import argparse
import os
import random
import re
import sys
import time
import warnings
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import atheris

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

with atheris.instrument_imports(include=["aforesaid"]):
    from aforesaid import formats, rewrite, score
    from aforesaid.errors import InputError
    from aforesaid.formats.decoding import decode
    from aforesaid.formats.files import parse
    from aforesaid.formats.registry import FORMATS

    for entry in FORMATS.values():
        entry.load()
    import aforesaid.text.segment  # noqa: F401

from annotated import read_text, written
from corpus_samples import SAMPLES
from transcript_samples import OTTER, TRANSCRIPTS

SEEDS = {name: [content] for name, content in (SAMPLES | TRANSCRIPTS).items()}
SEEDS["transcript"].append(OTTER)
SEEDS["json"] = [written(read_text(SAMPLES[name]), "json") for name in ("conllu", "ua")]
SEEDS["text"] = ["# Notes\n\nDr. Lee (b. 1961) didn't come.[1] “See www.example.org,” he said.\n- It's 9a.m."]
SEEDS["detect"] = [content for contents in SEEDS.values() for content in contents]  # bytes of no known format

AWKWARD = r'0 1 2 7 -1 1e999 NaN null true [] {} "" " " \ud800 \u0000 ² ٣ İ % # _ - ( ) |'.split()  # noqa: SIM905
AWKWARD += ["", " ", "\t", "\n", "\r", "\xa0", "\x1c", "\u2028", "9" * 400, "9" * 5000]


def mutate(data, max_size, seed):
    """Most changed bytes only break the syntax, so whole lines, values and words are changed too."""
    chance = random.Random(seed)
    unit = chance.choice([None, r".*\n|.+", r"\w+|\W", r'"[^"\n]*"|\[[\d, ]*\]|[\w.]+|\W'])
    if not unit or not (pieces := re.findall(unit, data.decode(errors="replace"))):
        return atheris.Mutate(data, max_size)
    at = chance.choice([n for n, piece in enumerate(pieces) if len(piece) > 1 or piece.isalnum()] or [0])
    pieces[at] = chance.choice([chance.choice(AWKWARD), chance.choice(pieces), pieces[at] * 2, ""])
    return "".join(pieces).encode()[:max_size]


def check(data, parser):
    try:
        documents = list(parse(decode(data, "file"), "file", None if parser == "detect" else parser)[1])
    except InputError as error:
        assert str(error).startswith("file")
        return
    assert read_text(written(documents, "json"), "json") == documents
    for format in formats.WRITABLE:
        content = written(documents, format)
        if format in formats.READABLE:
            assert len(list(parse(content, "copy", format)[1])) == len(documents)
    for document in documents:
        score(document, document, match="partial")
        rewrite(document, speakers=True, plurals=True, phrases=True)


def fuzz(parser, seconds, corpus):
    for number, content in enumerate(SEEDS[parser]):
        Path(corpus, str(number)).write_text(content, encoding="utf-8")
    deadline, runs = time.process_time() + seconds, count(1)

    def target(data):
        try:
            check(data, parser)
        except Exception:
            Path(f"{parser}-fault").write_bytes(data)  # libFuzzer does not always get to save it
            raise
        done = next(runs)
        if time.process_time() > deadline:  # libFuzzer's own limit would count the time spent waiting
            print(f"{parser}: {done:,} inputs, no fault", flush=True)  # noqa: T201
            os._exit(0)

    warnings.simplefilter("ignore")
    flags = ["-timeout=5", "-max_len=8000", "-verbosity=0", f"-artifact_prefix={parser}-"]
    atheris.Setup([sys.argv[0], *flags, corpus], target, custom_mutator=mutate)
    atheris.Fuzz()


def main():
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("parsers", nargs="*", metavar="PARSER", help=f"{', '.join(SEEDS)} (default: all)")
    options.add_argument("--seconds", type=int, default=60, help="CPU time for each (default: 60)")
    arguments = options.parse_args()
    if unknown := set(arguments.parsers) - set(SEEDS):
        options.error(f"no parser is called {min(unknown)}")
    failed = []
    for parser in arguments.parsers or SEEDS:  # libFuzzer runs once in a process, and then ends it
        with TemporaryDirectory() as corpus:
            if not os.fork():
                fuzz(parser, arguments.seconds, corpus)
            if os.wait()[1]:
                failed.append(parser)
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
