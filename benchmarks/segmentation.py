"""How well raw text is split, compared with a corpus's own tokens and sentences.

    python benchmarks/segmentation.py CORPORA/gum/dev

A mention can be found only if its edges are token edges and it lies within one sentence.
"""

import argparse
from bisect import bisect_right
from collections import Counter

import aforesaid
from aforesaid.text.segment import segment


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", help="a file or a folder that keeps its text's spacing, as CoNLL-U does")
    right: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for gold in aforesaid.read(parser.parse_args().corpus):
        ours = segment(gold)
        for measure, key, response in (
            ("Token F1", gold.tokens, ours.tokens),
            ("Sentence F1", gold.sentences, ours.sentences),
        ):
            right[measure] += 2 * len(set(key) & set(response))
            total[measure] += len(key) + len(response)
        starts, ends = ({*edges} for edges in zip(*ours.tokens, strict=True))
        breaks = [sentence.start for sentence in ours.sentences]
        for mention in gold.mentions:
            whole = bisect_right(breaks, mention.start) == bisect_right(breaks, mention.end - 1)
            right["Mentions that can be found"] += whole and mention.start in starts and mention.end in ends
            total["Mentions that can be found"] += 1
    for measure in total:
        print(f"{measure}: {right[measure] / total[measure]:.2%} ({right[measure]} of {total[measure]})")


if __name__ == "__main__":
    main()
