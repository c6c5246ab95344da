"""How well "I" and "you" are tied to speakers, and what a conversation loses in the forms that users have.

    python benchmarks/speakers.py corpora/gum/dev corpora/codi-crac/dev/* [--model MODEL]

"I" counts where it is outside quotation marks. "You" counts where the corpus puts it in the entity of another
speaker's "I"; the baseline answers with the previous speaker.
"""

import argparse
from collections import Counter
from dataclasses import replace

import aforesaid
from aforesaid.document import Builder
from aforesaid.document.pronouns import person_of
from aforesaid.evaluation.conventions import scheme_of
from aforesaid.rewriting.context import Context


def tally(key, response):
    counts, context = Counter(), Context(key)
    found = {(m.start, m.end): response.entities[m.entity].speaker for m in response.mentions}
    spoken = [(m, person_of(m.text), context.voice(m.start)) for m in key.mentions]
    spoken = [
        (m, person, voice.speaker) for m, person, voice in spoken if voice.speaker and not voice.quotation
    ]
    votes = Counter((m.entity, speaker) for m, person, speaker in spoken if person == "i")
    speaker_of = dict(pair for pair, _ in reversed(votes.most_common()))
    for mention, person, speaker in spoken:
        answer, meant = (
            (found.get((mention.start, mention.end)) or "").casefold(),
            speaker_of.get(mention.entity),
        )
        if person == "i":
            counts.update({"I": 1, "I right": answer == speaker.casefold()})
        elif person == "you" and meant not in (None, speaker):
            earlier = (
                turn.speaker for turn in reversed(key.turns[: mention.turn]) if turn.speaker != speaker
            )
            counts.update(
                {"you": 1, "you right": answer == meant.casefold(), "baseline": next(earlier, None) == meant}
            )
    return counts


def anonymous(key):
    numbers = {}
    labels = [
        turn.speaker and f"SPEAKER_{numbers.setdefault(turn.speaker, len(numbers)):02}" for turn in key.turns
    ]
    return replace(
        key, turns=tuple(replace(t, speaker=label) for t, label in zip(key.turns, labels, strict=True))
    )


def bare(key):
    """Each turn as one run of lower-case words, with the mentions moved to match."""
    turns, starts, ends, at = [], {}, {}, 0
    for turn in key.turns:
        words = []
        for start, end in (token for token in key.tokens if turn.start <= token.start < turn.end):
            word = key.text[start:end].lower()
            starts[start] = at
            if any(map(str.isalnum, word)):
                words.append(word)
                at += len(word) + 1
            ends[end] = at - 1
        turns += [(turn.speaker, " ".join(words))] if words else []
    builder = Builder(replace(aforesaid.Document.from_turns(turns), id=key.id))
    for mention in key.mentions:
        if starts[mention.start] < ends[mention.end]:
            builder.add_mention(mention.entity, starts[mention.start], ends[mention.end])
    return builder.build()


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--model", default="fast")
    parser.add_argument(
        "--genres", nargs="+", default=["conversation", "interview"], help="those of GUM to keep"
    )
    arguments = parser.parse_args()

    resolver, genres = aforesaid.load(arguments.model), tuple(f"GUM_{genre}" for genre in arguments.genres)
    for corpus in arguments.corpora:
        keys = [
            d
            for d in aforesaid.read(corpus)
            if d.turns and (not d.id.startswith("GUM_") or d.id.startswith(genres))
        ]
        print(corpus)
        for name, variant in (("as labelled", keys), ("anonymous", list(map(anonymous, keys)))):
            counts = sum((tally(key, resolver.resolve(key)) for key in variant), Counter())
            i, you, baseline = (
                100 * counts[part] / max(counts[whole], 1)
                for part, whole in (("I right", "I"), ("you right", "you"), ("baseline", "you"))
            )
            print(
                f"  {name}: I {i:.1f}% of {counts['I']}; "
                f"you {you:.1f}% of {counts['you']}, baseline {baseline:.1f}%"
            )
        clean, stripped = (
            aforesaid.score(
                variant, resolver.resolve_many(variant, scheme=scheme_of(keys)), split=False
            ).conll
            for variant in (keys, list(map(bare, keys)))
        )
        print(
            f"  CoNLL F1 {clean:.1f}; in lower case, without punctuation or sentences, {stripped:.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
