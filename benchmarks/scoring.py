"""Time `aforesaid score` as a whole command, on invented corpora of a realistic shape. Needs Linux.

python benchmarks/scoring.py [FOLDER]

With a folder, the files are kept there, for timing other scorers on them.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import aforesaid
from aforesaid.document import Builder, Document

CASES = [  # name, documents, tokens in each, mentions in each, extensions
    ("corpus", 100, 2_000, 300, (".conll", ".jsonlines", ".conllua", ".conllu")),
    ("book", 1, 200_000, 30_000, (".conll",)),
]


def key_and_response(name: str, tokens: int, mentions: int, rng: random.Random) -> tuple[Document, Document]:
    """A few long chains and many short ones. The response gets a third of the mentions wrong."""
    sentences = [[f"word{rng.randrange(5000)}" for _ in range(20)] for _ in range(tokens // 20)]
    document = Document.from_dict(Document.from_tokens(sentences).to_dict() | {"id": name})
    key, response = Builder(document), Builder(document)

    def entity() -> int:
        return int(rng.paretovariate(1)) if rng.random() < 0.6 else rng.randrange(mentions // 3)

    for slot in rng.sample(range(tokens // 4), mentions):
        first, *others = document.tokens[4 * slot : 4 * slot + 4]
        end, own, luck = rng.choice([first, first, *others[:2]]).end, entity(), rng.random()
        key.add_mention(own, first.start, end)
        if luck > 0.08:
            response.add_mention(
                entity() if luck > 0.8 else own, first.start, others[2].end if luck < 0.14 else end
            )
    return key.build(), response.build()


def measure(key: Path, response: Path) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "aforesaid", "score", str(key), str(response), "--json"]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def write_files(folder: Path) -> None:
    for name, documents, tokens, mentions, extensions in CASES:
        rng = random.Random(0)
        pairs = [key_and_response(f"{name}{number}", tokens, mentions, rng) for number in range(documents)]
        for extension in extensions:
            for side, written in zip(("key", "response"), zip(*pairs, strict=True), strict=True):
                aforesaid.write(written, folder / f"{name}.{side}{extension}")


def main(folder: Path) -> None:
    # A child's peak memory starts from its parent's, so the files are made in a process of their own.
    if not (child := os.fork()):
        write_files(folder)
        os._exit(0)
    os.waitpid(child, 0)
    print(f"{'Case':8}{'Format':12}{'Tokens':>9}{'Mentions':>10}{'Wall s':>8}{'CPU s':>8}{'Peak MB':>9}")
    for name, documents, tokens, mentions, extensions in CASES:
        for extension in extensions:
            files = [folder / f"{name}.{side}{extension}" for side in ("key", "response")]
            wall, cpu, peak = measure(*files)
            size = f"{documents * tokens:9,}{documents * mentions:10,}"
            print(f"{name:8}{extension:12}{size}{wall:8.2f}{cpu:8.2f}{peak:9.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1] if sys.argv[1:] else scratch))
