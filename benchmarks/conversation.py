"""Resolving a turn at a time: what it costs in accuracy, and whether a turn's time grows with the history.

python benchmarks/conversation.py corpora/codi-crac/dev/* [--model MODEL]
"""

import argparse
import time
from dataclasses import replace
from itertools import cycle, islice
from statistics import fmean, median

import aforesaid
from aforesaid.evaluation.inputs import raw_text

EARLY, LATE, PROBES = 50, 1000, 30


def turn_by_turn(resolver, key):
    chat = resolver.conversation(scheme="arrau")
    for turn in key.turns:
        chat.add(turn.speaker, turn.text)
    return replace(chat.document, id=key.id)


def late_against_early(resolver, turns):
    """Both conversations end alike and then take the same turns, so only their length differs."""
    history = list(islice(cycle(turns), LATE))
    early, late = resolver.conversation(), resolver.conversation()
    for chat, past in ((early, history[-EARLY:]), (late, history)):
        for turn in past:
            chat.add(turn.speaker, turn.text)

    def seconds(chat, turn):
        began = time.perf_counter()
        chat.add(turn.speaker, turn.text)
        return time.perf_counter() - began

    return median(seconds(late, turn) / seconds(early, turn) for turn in turns[:PROBES])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--model", default="fast")
    arguments = parser.parse_args()

    resolver, losses, turns = aforesaid.load(arguments.model), [], []
    for corpus in arguments.corpora:
        keys = list(aforesaid.read(corpus))
        whole = aforesaid.score(keys, resolver.resolve_many(map(raw_text, keys), scheme="arrau")).conll
        live = aforesaid.score(keys, [turn_by_turn(resolver, key) for key in keys]).conll
        print(f"{corpus}: CoNLL F1 {whole:.1f} whole, {live:.1f} turn by turn", flush=True)
        losses.append(whole - live)
        turns += [turn for key in keys for turn in key.turns]
    print(f"turn by turn loses {fmean(losses):.1f} on average")
    print(f"turn {LATE:,} takes {late_against_early(resolver, turns):.2f} times as long as turn {EARLY}")


if __name__ == "__main__":
    main()
