"""The throughput of `aforesaid batch` with two workers against one, beside that of plain processes.

python benchmarks/batch.py CORPUS [--words N]

The texts of CORPUS, a file or a folder, are repeated to about N words. Each way of running is timed on that
and on a tenth of it. Start-up is the same in both, so the difference leaves it out. Needs two idle cores.
"""

import json
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from itertools import cycle
from pathlib import Path

import aforesaid

# The same work as a worker's, on every nth line.
PLAIN = """
import json, sys, aforesaid
source, output, first, step = sys.argv[1:]
resolver = aforesaid.load(threads=1)
with open(source) as lines, open(output, "w") as stream:
    for line in list(lines)[int(first) :: int(step)]:
        record = json.loads(line)
        print(json.dumps(record | {"aforesaid": resolver.resolve(record["text"]).to_dict()}), file=stream)
"""


def write_records(texts: list[str], n_words: int, path: Path) -> int:
    """Each text comes twice in a row, so that two plain processes get equal work. Returns the words."""
    written, supply = 0, cycle(texts)
    with path.open("w") as stream:
        while written < n_words:
            text = next(supply)
            stream.write(2 * (json.dumps({"text": text}) + "\n"))
            written += 2 * len(text.split())
    return written


def batch(source: Path, n_workers: int) -> list[list[object]]:
    output = source.with_suffix(f".batch{n_workers}.jsonl")
    return [["-m", "aforesaid", "batch", source, "-o", output, "--workers", n_workers]]


def plain(source: Path, n_workers: int) -> list[list[object]]:
    return [["-c", PLAIN, source, source.with_suffix(f".plain{n}"), n, n_workers] for n in range(n_workers)]


def seconds(commands: list[list[object]]) -> float:
    """Until all have ended, side by side."""
    started = time.perf_counter()
    processes = [subprocess.Popen([sys.executable, *map(str, command)]) for command in commands]
    if {process.wait() for process in processes} != {0}:
        raise SystemExit("a run failed")
    return time.perf_counter() - started


def main(corpus: str, n_words: int, folder: Path) -> None:
    texts = [document.text for document in aforesaid.read(corpus) if document.text.strip()]
    small, large = folder / "small.jsonl", folder / "large.jsonl"
    n_more = write_records(texts, n_words, large) - write_records(texts, n_words // 10, small)
    rows = []
    for name, commands in (("aforesaid batch", batch), ("plain processes", plain)):
        one, two = (n_more / (seconds(commands(large, n)) - seconds(commands(small, n))) for n in (1, 2))
        rows.append(f"{name:16}{one:10,.0f}{two:10,.0f}{two / one:8.2f}")
    print(f"{'Words a second':16}{'One':>10}{'Two':>10}{'Ratio':>8}", *rows, sep="\n")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus")
    parser.add_argument("--words", type=int, default=400_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        main(arguments.corpus, arguments.words, Path(scratch))
