"""Converts articles of the CRAFT corpus (Cohen et al. 2017) to result JSON, for `aforesaid train finetune`.

    python examples/craft.py craft/train train.jsonl --articles 8

Each article is NAME.txt with its Knowtator labels in NAME.xml or NAME.xml.gz. Chains are kept. Mentions in
several pieces, and appositions, are left out.
"""

import argparse
import gzip
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import aforesaid


def article(labels):
    name = labels.name.partition(".")[0]
    text = labels.with_name(f"{name}.txt").read_bytes().decode()
    content = labels.read_bytes()
    root = ElementTree.fromstring(gzip.decompress(content) if labels.suffix == ".gz" else content)
    spans = {one.get("id"): one.findall("span") for one in root.iter("annotation")}
    pieces = {vertex.get("id"): spans[vertex.get("annotation")] for vertex in root.iter("vertex")}
    chain_of = {
        (int(piece.get("start")), int(piece.get("end"))): link.get("subject")
        for link in root.iterfind(".//triple[@property='Coreferring strings']")
        for piece in pieces[link.get("object")]
        if len(pieces[link.get("object")]) == 1
    }
    sizes = Counter(chain_of.values())
    linked = [span for span, chain in chain_of.items() if sizes[chain] > 1]
    mentions, chains = [], {}
    for start, end in sorted(linked, key=lambda span: (span[0], -span[1])):
        chain = chains.setdefault(chain_of[start, end], {"id": len(chains), "mentions": []})
        chain["mentions"].append(len(mentions))
        mentions.append({"id": len(mentions), "start": start, "end": end, "entity": chain["id"]})
    result = {"format": 1, "id": name, "text": text, "mentions": mentions, "entities": list(chains.values())}
    return aforesaid.Document.from_dict(result)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("output")
    parser.add_argument("--articles", type=int, help="how many to take (default: all)")
    arguments = parser.parse_args()
    aforesaid.write(
        map(article, sorted(arguments.folder.glob("*.xml*"))[: arguments.articles]), arguments.output
    )
