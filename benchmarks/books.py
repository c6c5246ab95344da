"""Resolves a book, its first tenth and several copies of it, each in a process of its own.

    python benchmarks/books.py novel.txt [--model MODEL] [--copies 10]

It gives the time and the peak memory of each, and the book's largest entities with the names in them.
"""

import argparse
import resource
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import aforesaid
from aforesaid.document.naming import kind_of

LARGEST = 20


def resolve(model, text):
    resolver = aforesaid.load(model)
    began = time.perf_counter()
    document = resolver.resolve(text)
    seconds = time.perf_counter() - began
    return seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000, list(cast(document))


def cast(document):
    for entity in sorted(document.entities, key=lambda entity: -len(entity.mentions))[:LARGEST]:
        names = Counter(
            m.text.removesuffix("’s").removesuffix("'s") for m in entity.mentions if kind_of(m) == "name"
        )
        shown = ", ".join(f"{name} {count}" for name, count in names.most_common(5))
        yield f"{len(entity.mentions):6}  {entity.name[:30]}: {shown}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("book", type=Path)
    parser.add_argument("--model", default="fast")
    parser.add_argument("--copies", type=int, default=10, help="0 leaves the copies out")
    arguments = parser.parse_args()

    book = arguments.book.read_text(encoding="utf-8")
    texts = {"a tenth": book[: len(book) // 10], "the book": book}
    if arguments.copies:
        texts[f"{arguments.copies} copies"] = "\n\n".join([book] * arguments.copies)
    results = {}
    for name, text in texts.items():
        with ProcessPoolExecutor(1) as process:
            results[name] = seconds, megabytes, _ = process.submit(resolve, arguments.model, text).result()
        print(
            f"{name}: {seconds / results['a tenth'][0]:.1f} times a tenth's time, {megabytes:.0f} MB",
            flush=True,
        )
    print(*results["the book"][2], sep="\n")


if __name__ == "__main__":
    main()
