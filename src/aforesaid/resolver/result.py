"""From a discourse that has been settled, to an annotated document."""

from typing import Any

from aforesaid.document import Builder, Document, Span
from aforesaid.resolver.discourse import Discourse
from aforesaid.resolver.referents import Node, Referent
from aforesaid.text.cast import NOBODY
from aforesaid.text.words import Words


def annotate(document: Document, discourse: Discourse) -> Document:
    builder = Builder(document)
    handles: dict[Node, int] = {}
    for referent in discourse.referents:
        describe(builder, referent, discourse.words)
        handles |= {node: builder.add_mention(referent, **mention_fields(node)) for node in referent.mentions}
    for anaphor, antecedent, score in discourse.bridges:
        if anaphor in handles and antecedent in handles:
            builder.add_bridge(handles[anaphor], handles[antecedent], score=_rounded(score))
    for anaphor, segment, score in discourse.deixis:
        if anaphor in handles:
            builder.add_deixis(handles[anaphor], [segment], score=_rounded(score))
    for span, score in discourse.non_referring:
        builder.add_non_referring(*span, score=_rounded(score))
    return builder.build()


def describe(builder: Builder, referent: Referent, words: Words) -> None:
    if referent.type:
        builder.set_type(referent, referent.type)
    if referent.speaker != NOBODY:
        builder.set_speaker(referent, words.speakers[referent.speaker])
    for part in referent.parts:
        builder.add_part(referent, part)


def mention_fields(node: Node, shift: int = 0) -> dict[str, Any]:
    return {
        "start": node.span.start + shift,
        "end": node.span.end + shift,
        "head": Span(node.head.start + shift, node.head.end + shift),
        "score": _rounded(node.score),
        "link_score": _rounded(node.link_score),
    }


def _rounded(probability: float | None) -> float | None:
    return None if probability is None else round(probability, 4)
