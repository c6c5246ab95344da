"""Writing CorefUD CoNLL-U. A document that was read from it keeps every other column and comment."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TextIO

from aforesaid.document import Document, Origin
from aforesaid.formats.block import is_newdoc
from aforesaid.formats.conllu.brackets import Brackets
from aforesaid.formats.conllu.reader import DEFAULT_FIELDS, fields_of
from aforesaid.formats.grid import Grid, cell, one_line
from aforesaid.formats.losses import Losses

_HOLDS = {
    *("speakers", "empty nodes", "entity types", "heads", "minimal spans", "gaps in mentions"),
    *("corpus labels", "split antecedents", "bridging"),
}
_ANNOTATION = ("Entity=", "Bridge=", "SplitAnte=")


def write(documents: Iterable[Document], stream: TextIO) -> None:
    fields, documents = _layout(iter(documents))
    with Losses("conllu", holds=_HOLDS) as losses:
        entities, sentences = 0, Counter[str]()
        for number, document in enumerate(documents, 1):
            grid = Grid(document, number, losses)
            origin = grid.source("conllu")
            lines = _old_lines(origin) if origin else _new_lines(grid, sentences)
            annotation = Brackets(grid, fields, entities).misc()
            entities += len(document.entities)
            stream.write(f"# newdoc id = {one_line(grid.name)}\n# global.Entity = {'-'.join(fields)}\n")
            stream.writelines(f"{line}\n" for line in _annotated(lines, annotation))


def _layout(documents: Iterator[Document]) -> tuple[Sequence[str], Iterable[Document]]:
    """A file has one layout of bracket fields: the corpus's own if all its annotation was read in that."""
    seen: list[Document] = []
    layouts: dict[str, Sequence[str]] = {}  # by path, as a file may declare its layout only once
    for document in documents:
        seen.append(document)
        origin = document.origin
        if not origin or origin.format != "conllu" or document.model is not None:
            return DEFAULT_FIELDS, chain(seen, documents)
        inherited = layouts.setdefault(origin.path, fields_of(origin.lines) or DEFAULT_FIELDS)
        if fields_of(origin.lines) not in ((), inherited):
            return DEFAULT_FIELDS, chain(seen, documents)
    return next(iter(layouts.values())) if len(set(layouts.values())) == 1 else DEFAULT_FIELDS, seen


def _old_lines(origin: Origin) -> Iterator[str]:
    in_sentence = False
    for line in [*origin.lines, ""]:
        line = line.rstrip()
        if is_newdoc(line) or line.startswith(("# global.Entity", "#global.Entity")):
            continue
        if line or in_sentence:
            yield line
        in_sentence = bool(line) and (in_sentence or line[0].isdigit())


def _new_lines(grid: Grid, sentences: Counter[str]) -> Iterator[str]:
    """`sentences` counts by document name, since a sentence's id must be unique even if that is not."""
    name = cell(grid.name.replace("/", "_"))
    text, tokens = grid.document.text, grid.document.tokens
    nodes = iter(grid.nodes)
    node = next(nodes, None)
    for number, sentence in enumerate(grid.sentences, 1):
        if sentence[0] and text[tokens[sentence[0] - 1].end : tokens[sentence[0]].start].count("\n") > 1:
            yield "# newpar"
        sentences[name] += 1
        yield f"# sent_id = {name}-{sentences[name]}"
        if speaker := one_line(grid.speakers[sentence[0]]):
            yield f"# speaker = {speaker}"
        words = [one_line(grid.words[token]) or "_" for token in sentence]
        joined = [token < sentence[-1] and tokens[token].end == tokens[token + 1].start for token in sentence]
        yield "# text = " + "".join(w + " " * (not j) for w, j in zip(words, joined, strict=True)).rstrip()
        position = 0
        while node and node.sentence == number - 1:
            if node.empty:
                empty = grid.document.empty_nodes[node.number]
                yield f"{empty.id}\t_\t_\t_\t_\t_\t_\t_\t{cell(empty.dependencies)}\t_"
            else:
                # There is no syntax to give, but readers of the format want a tree.
                tree = "1\tdep" if position else "0\troot"
                misc = "SpaceAfter=No" if joined[position] else "_"
                yield f"{position + 1}\t{words[position]}\t_\t_\t_\t_\t{tree}\t_\t{misc}"
                position += 1
            node = next(nodes, None)
        yield ""


def _annotated(lines: Iterable[str], annotation: dict[int, list[str]]) -> Iterator[str]:
    """`annotation` goes by the position of a word or an empty node among all of them."""
    position = 0
    for line in lines:
        if line[:1].isdigit() and "-" not in line.partition("\t")[0]:
            columns, _, misc = line.rpartition("\t")
            items = [item for item in misc.split("|") if item != "_" and not item.startswith(_ANNOTATION)]
            for new in annotation.get(position, ()):
                items.insert(next((n for n, item in enumerate(items) if item > new), len(items)), new)
            line = f"{columns}\t{'|'.join(items) or '_'}"
            position += 1
        yield line
