"""How often the default rewrite names the right entity, and how many pronouns it reaches.

    python benchmarks/rewriting.py CORPORA/gum/dev --results resolved.jsonl

The corpus is resolved from its raw text, once: `--results` is written if it is missing, and read otherwise.
"""

import argparse
from collections import Counter
from dataclasses import replace
from pathlib import Path

import aforesaid
from aforesaid import Document, Mention
from aforesaid.document.pronouns import is_pronoun, person_of
from aforesaid.rewriting import DEFAULT_MIN_SCORE, Edit
from aforesaid.rewriting.anaphors import is_third_person


class Key:
    """The gold chains of a document."""

    def __init__(self, gold: Document) -> None:
        self._gold = gold
        self._by_span = {(mention.start, mention.end): mention.entity for mention in gold.mentions}
        self._by_head = {mention.head: mention.entity for mention in gold.mentions if mention.head}
        named = [entity for entity in gold.entities if not all(is_pronoun(m.text) for m in entity.mentions)]
        self.nameable = {m.start for entity in named for m in entity.mentions if is_third_person(m)}

    def entity(self, mention: Mention) -> int | None:
        """By its span or, where its edges differ, by its head."""
        return self._by_span.get((mention.start, mention.end), self._by_head.get(mention.head))

    def is_right(self, edit: Edit, edits: tuple[Edit, ...], result: Document) -> bool:
        """The name is of the pronoun's gold entity, and so are the names within it ("Daniel's sister")."""
        if not self._links(edit, result):
            return False
        if edit.antecedent is None:
            return True
        source = result.mentions[edit.antecedent]
        inner = (one for one in edits if source.start <= one.start < source.end)
        return all(self._links(one, result) for one in inner if one.new[1:].lower() in edit.new.lower())

    def _links(self, edit: Edit, result: Document) -> bool:
        entity = self.entity(result.mentions[edit.mention])
        if entity is None or edit.antecedent is not None:
            return entity is not None and entity == self.entity(result.mentions[edit.antecedent])
        # A speaker's label: the gold entity must be that speaker's "I", or share a word of the name.
        label = edit.new.lower()
        return any(
            (self._speaker(mention) if person_of(mention.text) == "i" else mention.text).lower() in label
            for mention in self._gold.entities[entity].mentions
            if person_of(mention.text) == "i" or (mention.text.istitle() and not is_pronoun(mention.text))
        )

    def _speaker(self, mention: Mention) -> str:
        return (mention.turn is not None and self._gold.turns[mention.turn].speaker) or "\0"


def resolved(golds: list[Document], arguments: argparse.Namespace) -> list[Document]:
    if arguments.results and arguments.results.exists():
        results = list(aforesaid.read(arguments.results))
        if [result.text for result in results] != [gold.text for gold in golds]:
            raise SystemExit(f"{arguments.results} holds other documents than the corpus")
        return results
    resolver = aforesaid.load(arguments.model, threads=arguments.threads)
    results = [resolver.resolve(Document(id=gold.id, text=gold.text, turns=gold.turns)) for gold in golds]
    if arguments.results:
        aforesaid.write(results, arguments.results, format="json")
    return results


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpus", type=Path, help="a file or a folder with gold chains")
    parser.add_argument("--results", type=Path, help="result JSON, to read or to keep")
    parser.add_argument("--model", default="fast")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--min-scores", type=float, nargs="+", default=[0, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95])
    arguments = parser.parse_args()

    golds = [replace(gold, origin=None) for gold in aforesaid.read(arguments.corpus)]
    pairs = list(zip(map(Key, golds), resolved(golds, arguments), strict=True))
    nameable = sum(len(key.nameable) for key, _ in pairs)
    ceiling = sum(len(aforesaid.rewrite(gold).edits) for gold in golds)
    print(f"{len(golds)} documents, {nameable} third-person pronouns whose gold chain has more than pronouns")
    print(f"With gold chains, {ceiling} are replaced ({ceiling / nameable:.1%}).\n")
    print("| `min_score` | Edits | Precision | Coverage |\n| --- | --- | --- | --- |")
    for least in sorted({*arguments.min_scores, DEFAULT_MIN_SCORE}):
        tally: Counter[bool] = Counter()
        for key, result in pairs:
            edits = aforesaid.rewrite(result, min_score=least).edits
            tally.update(key.is_right(edit, edits, result) for edit in edits)
        label = f"{least:g}" + " (default)" * (least == DEFAULT_MIN_SCORE)
        precision = tally[True] / max(tally.total(), 1)
        print(f"| {label} | {tally.total()} | {precision:.1%} | {tally[True] / nameable:.1%} |")


if __name__ == "__main__":
    main()
