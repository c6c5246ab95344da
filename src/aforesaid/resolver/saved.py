"""A saved conversation: its result, which any model can go on from, and one model's memory of it."""

import base64
from collections.abc import Mapping
from typing import Any

import numpy as np

from aforesaid.document import ENTITY_TYPES, Document, Span
from aforesaid.errors import InputError, refuse_newer
from aforesaid.resolver.memory import Memory
from aforesaid.resolver.mentions import Found, GivenMentions, SpanFinder
from aforesaid.resolver.pipeline import Pipeline, Reading
from aforesaid.resolver.referents import Node, Referent
from aforesaid.text.cast import NOBODY
from aforesaid.text.features import Fact
from aforesaid.text.words import Words

FORMAT = 1
_CACHE_LAYOUT = 1  # goes up when `Fact` changes, so that older caches are passed over
_ONE_HOT = dict(zip(ENTITY_TYPES, np.eye(len(ENTITY_TYPES), dtype=np.float32), strict=True))


def dump(document: Document, memory: Memory, pipeline: Pipeline) -> dict[str, Any]:
    cache = {
        "model": _cache_key(pipeline, document.scheme),
        "spans": [[*node.span, node.segment_logit] for node in memory.nodes],
        "width": memory.vectors.shape[1],
        "vectors": base64.b64encode(memory.vectors.astype("<f2").tobytes()).decode(),
        "facts": base64.b64encode(memory.facts.astype("<i8").tobytes()).decode(),
    }
    return {"format": FORMAT, "conversation": document.to_dict(), "cache": cache}


def document_of(data: object) -> Document:
    if not isinstance(data, Mapping) or "conversation" not in data or type(data.get("format")) is not int:
        raise InputError("expected a saved conversation: the dict that its to_dict gave, or a list of turns")
    refuse_newer(data["format"], FORMAT, "conversation")
    document = Document.from_dict(data["conversation"])
    if document.text != "\n".join(turn.text for turn in document.turns):
        raise InputError("the saved conversation's text is not its turns, a line each")
    return document


def restore(document: Document, data: Mapping[str, Any], reading: Reading, pipeline: Pipeline) -> list[Node]:
    """Brings a new reading to the end of the document, and gives a node for each of its mentions."""
    discourse, words = reading.discourse, reading.discourse.words
    given = GivenMentions(document, [(mention.start, mention.end) for mention in document.mentions])
    places = {place.span: place for place in given.places}
    speakers = {name: number for number, name in enumerate(words.speakers)}
    referents = [Referent(type=entity.type or "abstract") for entity in document.entities]
    nodes = []
    for mention in document.mentions:
        first, last, span = places[Span(mention.start, mention.end)]
        referent, speaker = referents[mention.entity], document.entities[mention.entity].speaker
        types = _ONE_HOT.get(referent.type or "", _ONE_HOT["abstract"])
        nodes.append(
            Node(span, mention.head or span, first, last, mention.score, None, types, stands_alone=True)
        )
        nodes[-1].link_score = mention.link_score
        discourse.join(nodes[-1], referent, speakers.get(speaker or "", NOBODY))
    for referent, entity in zip(referents, document.entities, strict=True):
        referent.parts = [referents[part] for part in entity.parts]
    discourse.referents += referents
    discourse.bridges += [
        (nodes[b.anaphor.id], nodes[b.antecedent.id], b.score or 0) for b in document.bridges
    ]
    discourse.deixis += [(nodes[d.anaphor.id], Span(d.start, d.end), d.score or 0) for d in document.deixis]
    discourse.non_referring += [
        (Span(item.start, item.end), item.score or 0) for item in document.non_referring
    ]

    known, cache = {node.span: node for node in nodes}, data.get("cache")
    if isinstance(cache, Mapping) and cache.get("model") == _cache_key(pipeline, document.scheme):
        reading.memory.add(_known(_cached(cache, words), known))
    else:
        finder = SpanFinder(pipeline.graphs, words, document.scheme or "", discourse.thresholds, given)
        for window in pipeline.windower.windows(words):
            reading.memory.forget()
            reading.memory.add(_known(finder.find(window), known))
    return nodes


def _cache_key(pipeline: Pipeline, scheme: str | None) -> str:
    return f"{pipeline.config.fingerprint} {scheme} {_CACHE_LAYOUT}"


def _cached(cache: Mapping[str, Any], words: Words) -> Found:
    try:
        spans = [(Span(int(a), int(b)), logit and float(logit)) for a, b, logit in cache["spans"]]
        facts = np.frombuffer(base64.b64decode(cache["facts"]), "<i8").reshape(len(spans), len(Fact))
        vectors = np.frombuffer(base64.b64decode(cache["vectors"]), "<f2").reshape(len(spans), cache["width"])
    except (KeyError, OverflowError, TypeError, ValueError):
        raise InputError('the saved conversation has a damaged "cache"; it opens without that key') from None
    edges = facts[:, [Fact.FIRST, Fact.LAST]].tolist()
    nodes = [
        Node(span, span, first, last, None, logit, _ONE_HOT["abstract"], stands_alone=False)
        for (span, logit), (first, last) in zip(spans, edges, strict=True)
    ]
    return Found(nodes, vectors.astype(np.float32), facts.astype(np.int64), [], len(words))


def _known(found: Found, known: Mapping[Span, Node]) -> Found:
    """With the document's own mentions in place of the nodes that have their spans."""
    for node in found.nodes:
        known.get(node.span, node).segment_logit = node.segment_logit
    return found._replace(nodes=[known.get(node.span, node) for node in found.nodes])
