"""Checks a model on short cases of the faults that users report: their links, and their rewrites.

    python benchmarks/cases.py cases/user_cases.jsonl [--model MODEL]

A case names a mention as [words, n]: the nth time that those whole words occur.
"""

import argparse
import json
import re
from pathlib import Path

import aforesaid


def faults(case, document):
    by_span = {(mention.start, mention.end): mention.entity for mention in document.mentions}

    def span(ref):
        return list(re.finditer(rf"(?<!\w){re.escape(ref[0])}(?!\w)", document.text))[ref[1] - 1].span()

    def entity(ref):
        return by_span.get(span(ref))

    for refs in case.get("same", []):
        if len(found := set(map(entity, refs))) > 1 or None in found:
            yield f"not one entity: {refs}"
    for one, other in case.get("different", []):
        if entity(one) is not None and entity(one) == entity(other):
            yield f"one entity: {one}, {other}"
    for ref in case.get("unlinked", []):
        if entity(ref) in (chain.id for chain in document.chains):
            yield f"linked: {ref}"
    for split in case.get("split", []):
        whole = entity(split["anaphor"])
        if whole is None or set(document.entities[whole].parts) != set(map(entity, split["parts"])):
            yield f"no split antecedent: {split}"
    for bridge in case.get("bridging", []):
        found = [(one.anaphor.entity, one.antecedent.entity) for one in document.bridges]
        if (entity(bridge["anaphor"]), entity(bridge["antecedent"])) not in found:
            yield f"no bridge: {bridge}"
    for deixis in case.get("deixis", []):
        anaphor, (start, end) = entity(deixis["anaphor"]), span(deixis["antecedent_contains"])
        if not any(
            d.anaphor.entity == anaphor and d.start <= start and end <= d.end for d in document.deixis
        ):
            yield f"no deixis: {deixis}"
    if case.get("no_entities") and document.entities:
        yield "it has entities"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", type=Path)
    parser.add_argument("--model", default="fast")
    arguments = parser.parse_args()

    resolver, links, rewrites = aforesaid.load(arguments.model), [], []
    for case in map(json.loads, arguments.cases.read_text(encoding="utf-8").splitlines()):
        document = resolver.resolve(
            case.get("text", [(t["speaker"], t["text"]) for t in case.get("turns", [])])
        )
        found = list(faults(case, document))
        links.append(not found)
        if "rewrite" in case:
            text = aforesaid.rewrite(document).text
            rewrites.append(text in case["rewrite"])
            found += [] if rewrites[-1] else [f"rewritten as {text!r}"]
        for fault in found:
            print(f"{case['id']}: {fault}")
    print(
        f"links right in {sum(links)} of {len(links)}; rewrites exact in {sum(rewrites)} of {len(rewrites)}"
    )


if __name__ == "__main__":
    main()
