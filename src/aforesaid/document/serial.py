"""Result JSON, format 1: a document's fields as plain data, and back."""

import re
import reprlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from aforesaid.document.items import (
    ENTITY_TYPES,
    Bridge,
    Cluster,
    Deixis,
    EmptyNode,
    Entity,
    LooseBridge,
    Mention,
    NonReferring,
    Span,
    Turn,
)
from aforesaid.document.limits import check_overlap
from aforesaid.document.record import Record, is_integer
from aforesaid.errors import refuse_newer

FORMAT = 1

Json = dict[str, Any]


def dump(fields: Mapping[str, Any]) -> Json:
    return {
        "format": FORMAT,
        **{name: fields[name] for name in ("id", "text", "model", "scheme")},
        "meta": dict(fields["meta"]),
        "tokens": _pairs(fields["tokens"]),
        "sentences": _pairs(fields["sentences"]),
        "turns": [_of(turn, "speaker start end start_time end_time") for turn in fields["turns"]],
        "mentions": [_dump_mention(mention) for mention in fields["mentions"]],
        "entities": [_dump_entity(entity) for entity in fields["entities"]],
        "bridges": [_dump_bridge(bridge) for bridge in fields["bridges"]],
        "deixis": [_dump_deixis(link) for link in fields["deixis"]],
        "non_referring": [_dump_non_referring(item) for item in fields["non_referring"]],
    } | _if_any(
        empty_nodes=[_of(node, "id sentence offset dependencies") for node in fields["empty_nodes"]],
        loose_bridges=[_dump_loose_bridge(bridge) for bridge in fields["loose_bridges"]],
        deixis_clusters=[_dump_cluster(cluster) for cluster in fields["deixis_clusters"]],
    )


def _of(item: object, names: str) -> Json:
    return {name: getattr(item, name) for name in names.split()}


def _if_any(**optional: object) -> Json:
    return {name: value for name, value in optional.items() if value}


def _pairs(spans: Iterable[Span]) -> list[list[int]]:
    return [[start, end] for start, end in spans]


def _dump_extras(item: Mention | NonReferring) -> Json:
    return _if_any(spans=_pairs(item.spans), min=_pairs(item.min), attributes=dict(item.attributes))


def _dump_mention(mention: Mention) -> Json:
    return (
        _of(mention, "id start end text")
        | {"head": list(mention.head) if mention.head else None}
        | _of(mention, "turn entity score link_score")
        | _dump_extras(mention)
        | _if_any(empty_nodes=list(mention.empty_nodes), head_inferred=mention.head_inferred)
    )


def _dump_entity(entity: Entity) -> Json:
    mentions = [mention.id for mention in entity.mentions]
    return _of(entity, "id name type speaker") | {"mentions": mentions, "parts": list(entity.parts)}


def _dump_bridge(bridge: Bridge) -> Json:
    ends = {"anaphor": bridge.anaphor.id, "antecedent": bridge.antecedent.id}
    return ends | _of(bridge, "score") | _if_any(relation=bridge.relation)


def _dump_deixis(link: Deixis) -> Json:
    return {"anaphor": link.anaphor.id} | _of(link, "start end score") | _if_any(spans=_pairs(link.spans))


def _dump_non_referring(item: NonReferring) -> Json:
    optional = _if_any(kind=item.kind, part_of=list(item.part_of))
    return _of(item, "start end text score") | optional | _dump_extras(item)


def _dump_loose_bridge(bridge: LooseBridge) -> Json:
    ends = {"anaphor": _pairs(bridge.anaphor), "antecedent": _pairs(bridge.antecedent)}
    return ends | _if_any(relation=bridge.relation)


def _dump_cluster(cluster: Cluster) -> Json:
    return {
        "members": [{"spans": _pairs(pieces)} for pieces in cluster.members],
        "parts": list(cluster.parts),
    }


def load(data: object) -> Json:
    """The fields of the document that `data` describes. Lists that are left out are empty."""
    root = Record(data)
    _check_format(root)
    text = root.string("text")
    root.length = len(text)
    for name in ("mentions", "non_referring"):
        check_overlap([record.extent() for record in root.records(name)], f"items of {name}")
    mentions = tuple(_mention(record, number, text, root) for number, record in _numbered(root, "mentions"))
    entities = _entities(root, mentions)
    sentences = root.spans("sentences")
    clusters = len(root.items("deixis_clusters"))
    return {
        "text": text,
        **{name: root.optional_string(name) for name in ("id", "model", "scheme")},
        "meta": root.mapping("meta"),
        "tokens": root.spans("tokens"),
        "sentences": sentences,
        "turns": _turns(root, text),
        "empty_nodes": tuple(_empty_node(record, len(sentences)) for record in root.records("empty_nodes")),
        "mentions": mentions,
        "entities": entities,
        "bridges": tuple(_bridge(record, mentions) for record in root.records("bridges")),
        "deixis": _deixis(root, mentions, text),
        "non_referring": tuple(
            _non_referring(record, text, len(entities)) for record in root.records("non_referring")
        ),
        "loose_bridges": tuple(
            LooseBridge(_pieces(one, "anaphor"), _pieces(one, "antecedent"), _label(one, "relation"))
            for one in root.records("loose_bridges")
        ),
        "deixis_clusters": tuple(
            Cluster(
                tuple(_pieces(m, "spans") for m in one.records("members")), one.indices("parts", clusters)
            )
            for one in root.records("deixis_clusters")
        ),
    }


def _check_format(root: Record) -> None:
    version = root.get("format")
    refuse_newer(version, FORMAT, "result")
    if not is_integer(version) or version != FORMAT:
        raise root.error("format", f"{FORMAT} in a result of aforesaid")


def _numbered(root: Record, name: str) -> Iterable[tuple[int, Record]]:
    for position, record in enumerate(root.records(name)):
        if record.get("id") not in (position, None):
            raise record.error("id", f"its position in the list, {position}")
        yield position, record


def _quoted(record: Record, text: str) -> tuple[int, int, str]:
    """A span and its text. A quotation that differs shows miscounted offsets, or an edited text."""
    start, end = record.extent()
    if record.get("text") not in (text[start:end], None):
        raise record.error("text", f"what stands at {start}:{end}, {reprlib.repr(text[start:end])}")
    return start, end, text[start:end]


def _label(record: Record, name: str) -> str | None:
    """An empty one is left out when it is written, so it is read as none."""
    return record.optional_string(name) or None


def _pieces(record: Record, name: str) -> tuple[Span, ...]:
    if not (pieces := record.spans(name)):
        raise record.error(name, "one span or more")
    return pieces


def _inside(record: Record, name: str) -> tuple[Span, ...]:
    spans = record.spans(name)
    if spans and not (record.get("start") <= spans[0].start and spans[-1].end <= record.get("end")):
        raise record.error(name, "between start and end")
    return spans


def _extras(record: Record) -> Json:
    return {
        "score": record.optional_number("score"),
        "spans": _inside(record, "spans"),
        "min": _inside(record, "min"),
        "attributes": record.labels("attributes"),
    }


def _mention(record: Record, number: int, text: str, root: Record) -> Mention:
    start, end, quoted = _quoted(record, text)
    head = record.optional_span("head")
    if head and not (start <= head.start and head.end <= end):
        raise record.error("head", "between start and end")
    return Mention(
        number,
        start,
        end,
        quoted,
        entity=record.index("entity", len(root.items("entities"))),
        head=head,
        turn=None if record.get("turn") is None else record.index("turn", len(root.items("turns"))),
        link_score=record.optional_number("link_score"),
        empty_nodes=record.indices("empty_nodes", len(root.items("empty_nodes"))),
        head_inferred=bool(record.get("head_inferred")),
        **_extras(record),
    )


def _entities(root: Record, mentions: Sequence[Mention]) -> tuple[Entity, ...]:
    members: list[list[Mention]] = [[] for _ in root.items("entities")]
    for mention in mentions:
        members[mention.entity].append(mention)
    entities = []
    for number, record in _numbered(root, "entities"):
        own = [mention.id for mention in members[number]]
        if not own or sorted(record.indices("mentions", len(mentions))) != own:
            raise record.error("mentions", f"the mentions whose entity is {number}, and at least one")
        if record.get("type") not in (*ENTITY_TYPES, None):
            raise record.error("type", f"null or one of {', '.join(ENTITY_TYPES)}")
        entities.append(
            Entity(
                number,
                record.optional_string("name") or "",
                tuple(members[number]),
                type=record.get("type"),
                speaker=record.optional_string("speaker"),
                parts=record.indices("parts", len(members)),
            )
        )
    return tuple(entities)


def _turns(root: Record, text: str) -> tuple[Turn, ...]:
    turns: list[Turn] = []
    for record in root.records("turns"):
        start, end = record.extent()
        if turns and start < turns[-1].end:
            raise record.error("start", f"at least {turns[-1].end}, where the turn before ends")
        times = record.optional_number("start_time"), record.optional_number("end_time")
        turns.append(Turn(record.optional_string("speaker"), start, end, text[start:end], *times))
    return tuple(turns)


def _empty_node(record: Record, sentences: int) -> EmptyNode:
    if not re.fullmatch(r"\d+\.\d+", record.string("id")):
        raise record.error("id", 'a number such as "3.1"')
    place = record.index("sentence", sentences), record.index("offset", record.length + 1)
    return EmptyNode(record.string("id"), *place, record.optional_string("dependencies") or "_")


def _bridge(record: Record, mentions: Sequence[Mention]) -> Bridge:
    anaphor, antecedent = (mentions[record.index(end, len(mentions))] for end in ("anaphor", "antecedent"))
    return Bridge(anaphor, antecedent, record.optional_number("score"), _label(record, "relation"))


def _deixis(root: Record, mentions: Sequence[Mention], text: str) -> tuple[Deixis, ...]:
    extents = {record.extent() for record in root.records("deixis")}
    check_overlap(extents, "items of deixis")
    segments = {span: (*span, text[span.start : span.end]) for span in extents}  # many anaphors may share one
    return tuple(
        Deixis(
            mentions[record.index("anaphor", len(mentions))],
            *segments[record.extent()],
            record.optional_number("score"),
            record.spans("spans", may_overlap=True),
        )
        for record in root.records("deixis")
    )


def _non_referring(record: Record, text: str, entities: int) -> NonReferring:
    kind, plurals = _label(record, "kind"), record.indices("part_of", entities)
    return NonReferring(*_quoted(record, text), kind=kind, part_of=plurals, **_extras(record))
