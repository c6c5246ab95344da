"""Reading CorefUD CoNLL-U."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any
from urllib.parse import unquote

from aforesaid.document import ENTITY_TYPES, Builder, Document, EmptyNode, Span, layout
from aforesaid.document.limits import MAX_DEPTH
from aforesaid.formats.block import Block, blocks, comment, first_line, first_row, is_newdoc, pieces_of, stem

DEFAULT_FIELDS = ("eid", "etype", "head", "other")
_HEAD, _DEPS, _MISC = 6, 8, 9
_RANGE = re.compile(r"\d+-(\d{1,9})")
_EMPTY = re.compile(r"\d+\.\d+")
_BRACKET = re.compile(r"\(([^()]+)(\))?|(?<![^)])([^()]+)\)")
_PART = re.compile(r"(.+)\[(\d{1,9})/(\d{1,9})\]")


@dataclass(slots=True)
class _Node:
    """A word, or an empty node. `index` is its position among the document's tokens or its empty nodes."""

    row: int
    sentence: int
    index: int
    empty: bool
    columns: list[str]

    def misc(self, name: str) -> str:
        return f"|{self.columns[_MISC]}".partition(f"|{name}=")[2].partition("|")[0]


@dataclass
class _Bracketed:
    entity: str
    fields: dict[str, str]
    nodes: list[_Node] = field(default_factory=list)


def detect(lines: Sequence[str]) -> bool:
    columns = first_row(lines).rstrip().split("\t")
    return (
        len(columns) == 10
        and columns[0].partition("-")[0] in ("1", "0.1")
        and not first_line(lines).startswith("#begin")
    )


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    starts = [row for row, line in enumerate(lines) if is_newdoc(line)]
    names: Sequence[str] = DEFAULT_FIELDS
    for block in blocks(lines, path, starts):
        names = fields_of(block.lines) or names
        document, nodes = _words(block)
        yield _annotate(document, block, nodes, names)


def fields_of(lines: Sequence[str]) -> tuple[str, ...]:
    """The fields of an opening bracket, if these lines declare them."""
    declared = (comment(line)[1] for line in lines if line.startswith(("# global.Entity", "#global.Entity")))
    return tuple(name for name in next(declared, "").split("-") if name)


def _words(block: Block) -> tuple[Document, list[_Node]]:
    name = stem(block.path)
    words: list[str] = []
    sentences = [words]
    speakers: list[str | None] = [None]
    gaps: list[str] = []
    nodes: list[_Node] = []
    empty = 0
    joined_until, after_joined = 0, " "
    for row, line in enumerate(map(str.rstrip, block.lines)):
        if not line:
            if words:
                sentences.append(words := [])
                speakers.append(None)
                gaps[-1], joined_until = " ", 0
        elif line[0] == "#":
            key, value = comment(line)
            if key == "newdoc id":
                name = value
            elif key == "speaker":
                speakers[-1] = value
            elif key in ("newpar", "newpar id") and gaps:
                gaps[-1] = "\n\n"
        elif len(columns := line.split("\t")) != 10:
            raise block.error(row, f"expected 10 columns separated by tabs, found {len(columns)}")
        elif columns[0] == str(position := len(words) + 1):
            nodes.append(_Node(row, len(sentences) - 1, len(gaps), False, columns))
            words.append(columns[1])
            if position > joined_until:
                gaps.append(_gap(columns))
            else:
                gaps.append(after_joined if position == joined_until else "")
        elif joined := _RANGE.fullmatch(columns[0]):
            joined_until, after_joined = int(joined[1]), _gap(columns)
        elif _EMPTY.fullmatch(columns[0]):
            nodes.append(_Node(row, len(sentences) - 1, empty, True, columns))
            empty += 1
        else:
            raise block.error(row, f"expected word number {position}, found {columns[0][:40]!r}")
    fields = layout.of_tokens(sentences, speakers, gaps)
    origin = block.origin("conllu", [node.row for node in nodes if not node.empty])
    empty_nodes = tuple(_empty_nodes(block, nodes, fields["tokens"], fields["sentences"])) if empty else ()
    return Document(id=name, origin=origin, empty_nodes=empty_nodes, **fields), nodes


def _gap(columns: list[str]) -> str:
    return "" if "SpaceAfter=No" in columns[_MISC] else " "


def _empty_nodes(
    block: Block, nodes: list[_Node], tokens: Sequence[Span], sentences: Sequence[Span]
) -> Iterator[EmptyNode]:
    offset = 0
    for node in nodes:
        if not node.empty:
            offset = tokens[node.index].end
        elif node.sentence == len(sentences):
            raise block.error(node.row, "an empty node stands in a sentence with no words")
        else:
            yield EmptyNode(
                node.columns[0],
                node.sentence,
                max(offset, sentences[node.sentence].start),
                node.columns[_DEPS],
            )


def _bracketed(block: Block, nodes: list[_Node], names: Sequence[str]) -> list[_Bracketed]:
    mentions: list[_Bracketed] = []
    opened: dict[str, list[tuple[int, _Bracketed]]] = {}
    unfinished: dict[str, list[_Bracketed]] = {}
    depth = 0
    for position, node in enumerate(nodes):
        if "Entity=" not in node.columns[_MISC]:
            continue
        cell = node.misc("Entity")
        if _BRACKET.sub("", cell):
            raise block.error(node.row, f"Entity={cell} is not a run of brackets")
        for opening, closes, label in _BRACKET.findall(cell):
            if opening:
                label, *values = opening.split("-", len(names) - 1) if len(names) > 1 else [opening]
                part = _PART.fullmatch(label)
                if part and int(part[2]) > 1:
                    if not unfinished.get(part[1]):
                        raise block.error(node.row, f"{label} continues a mention that has no first part")
                    mention = unfinished[part[1]].pop()
                else:
                    mention = _Bracketed(
                        part[1] if part else label, dict(zip(names[1:], values, strict=False))
                    )
                    mentions.append(mention)
                opened.setdefault(label, []).append((position, mention))
                if (depth := depth + 1) > MAX_DEPTH:
                    raise block.error(node.row, f"more than {MAX_DEPTH} mentions overlap, or never close")
            if closes or not opening:
                if not opened.get(label):
                    raise block.error(node.row, f"a mention of entity {label} closes but was never opened")
                first, mention = opened[label].pop()
                depth -= 1
                mention.nodes += nodes[first : position + 1]
                if (part := _PART.fullmatch(label)) and int(part[2]) < int(part[3]):
                    unfinished.setdefault(part[1], []).append(mention)
    for label, stack in opened.items():
        if stack:
            raise block.error(nodes[stack[0][0]].row, f"a mention of entity {label} opens but never closes")
    for label, waiting in unfinished.items():
        if waiting:
            raise block.error(waiting[0].nodes[0].row, f"a mention of entity {label} lacks its last part")
    return mentions


def _annotate(document: Document, block: Block, nodes: list[_Node], names: Sequence[str]) -> Document:
    builder = Builder(document)
    found: dict[str, list[tuple[int, int]]] = {}  # entity -> first row and handle of each mention
    for mention in _bracketed(block, nodes, names):
        handle = builder.add_mention(mention.entity, **_mention_fields(document, mention))
        found.setdefault(mention.entity, []).append((mention.nodes[0].row, handle))
        if (entity_type := mention.fields.get("etype")) in ENTITY_TYPES:
            builder.set_type(mention.entity, entity_type)
    for node in [
        node for node in nodes if "Bridge=" in node.columns[_MISC] or "SplitAnte=" in node.columns[_MISC]
    ]:
        for part, plural, _ in _links(block, node, "SplitAnte", found):
            builder.add_part(plural, part)
        for anchor, entity, relation in _links(block, node, "Bridge", found):
            anaphor = _nearest(found[entity], node.row)
            # The anchor is an entity: its latest mention so far stands for it.
            so_far = bisect_right(found[anchor], node.row, key=itemgetter(0))
            earlier = [
                handle for _, handle in found[anchor][max(so_far - 2, 0) : so_far] if handle != anaphor
            ]
            builder.add_bridge(anaphor, earlier[-1] if earlier else found[anchor][0][1], relation=relation)
    return block.build(builder)


def _nearest(mentions: list[tuple[int, int]], row: int) -> int:
    """The handle of the first mention to begin nearest to a row."""
    after = bisect_left(mentions, (row,))
    nearest, _ = min(mentions[max(after - 1, 0) : after + 1], key=lambda mention: abs(mention[0] - row))
    return mentions[bisect_left(mentions, (nearest,))][1]


def _links(
    block: Block, node: _Node, name: str, known: dict[str, Any]
) -> Iterator[tuple[str, str, str | None]]:
    for link in filter(None, node.misc(name).split(",")):
        pair, _, relation = link.partition(":")
        left, _, right = pair.partition("<")
        if left not in known or right not in known:
            raise block.error(node.row, f"{name}={link} does not join two entities of this document")
        yield left, right, unquote(relation) or None


def _mention_fields(document: Document, mention: _Bracketed) -> dict[str, Any]:
    words = [node for node in mention.nodes if not node.empty]
    empty = tuple(node.index for node in mention.nodes if node.empty)
    offset = document.empty_nodes[empty[0]].offset if empty else 0
    pieces = pieces_of(document.tokens, (word.index for word in words)) or (Span(offset, offset),)
    fields = dict(mention.fields)
    fields |= [item.partition(":")[::2] for item in fields.pop("other", "").split(",") if item]
    stated = _nodes_at(mention, fields.pop("head", ""))
    head = stated[0] if stated else mention.nodes[0] if mention.nodes[0].empty else _syntactic_head(words)
    minimal = _nodes_at(mention, unquote(fields.pop("minspan", "")))
    if fields.get("etype") in ENTITY_TYPES:
        del fields["etype"]
    return {
        "start": pieces[0].start,
        "end": pieces[-1].end,
        "head": None if head.empty else document.tokens[head.index],
        "head_inferred": not stated and not head.empty,
        "spans": pieces if len(pieces) > 1 else (),
        "min": pieces_of(document.tokens, (node.index for node in minimal if not node.empty)),
        "empty_nodes": empty,
        "attributes": tuple((unquote(key), unquote(value)) for key, value in fields.items() if value),
    }


def _nodes_at(mention: _Bracketed, positions: str) -> list[_Node]:
    numbers = [int(number) for number in positions.split(",") if number.isdecimal() and len(number) < 10]
    return [mention.nodes[number - 1] for number in numbers if 0 < number <= len(mention.nodes)]


def _syntactic_head(words: list[_Node]) -> _Node:
    """Of the words that depend on something outside the mention, the one that governs most of it."""
    inside = {(word.sentence, word.columns[0]): word for word in words}
    tops: dict[int, int] = {}
    for word in inside.values():
        path = []
        while word.index not in tops:  # each word is climbed from once, even in a cycle
            tops[word.index] = word.index
            path.append(word.index)
            word = inside.get((word.sentence, word.columns[_HEAD]), word)
        tops |= dict.fromkeys(path, tops[word.index])
    sizes = Counter(tops.values())
    return max(words, key=lambda word: sizes[word.index])
