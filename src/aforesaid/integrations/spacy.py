"""The spaCy component. spaCy imports this for every pipeline, so the model is loaded only on first use."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from aforesaid.document import Document, Entity
from aforesaid.errors import MissingExtraError

try:
    from spacy.language import Language
    from spacy.tokens import Doc, Span, SpanGroup
    from spacy.util import minibatch
except ImportError as error:
    raise MissingExtraError.of("spacy", error) from error

__all__ = ["make_component"]

_KEY = "aforesaid"


@Language.factory(
    _KEY,
    assigns=["doc.spans", f"doc._.{_KEY}"],
    default_config={
        "model": "fast",
        "scheme": None,
        "threads": None,
        "device": "cpu",
        "prefix": "coref_clusters",
        "singletons": False,
    },
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    scheme: str | None,
    threads: int | None,
    device: str,
    prefix: str,
    singletons: bool,
) -> "_Component":
    """What `nlp.add_pipe("aforesaid")` calls."""
    return _Component(model, scheme, threads, device, prefix, singletons)


@dataclass(frozen=True)
class _Component:
    model: str
    scheme: str | None
    threads: int | None
    device: str
    prefix: str
    singletons: bool

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        from aforesaid.resolver.default import shared_resolver  # ONNX Runtime takes time to import

        resolver = shared_resolver(self.model, self.threads, self.device)
        for batch in minibatch(stream, batch_size):
            results = resolver.resolve_many([doc.text for doc in batch], scheme=self.scheme)
            yield from map(self._annotate, batch, results)

    def _annotate(self, doc: Doc, result: Document) -> Doc:
        for key in list(doc.spans):
            if re.fullmatch(rf"{re.escape(self.prefix)}_\d+", key):  # left by an earlier run
                del doc.spans[key]
        groups = (_group(doc, entity) for entity in result.entities)
        for number, group in enumerate((one for one in groups if len(one) > 1 or self.singletons), 1):
            group.name = f"{self.prefix}_{number}"
            doc.spans[group.name] = group
        doc.user_data[_KEY] = result.to_dict()  # plain data, which `DocBin` can hold
        return doc


def _group(doc: Doc, entity: Entity) -> SpanGroup:
    """Mentions grow outward to spaCy's tokens, where two of them may become one span."""
    spans: dict[tuple[int, int], Span] = {}
    for mention in entity.mentions:
        if span := doc.char_span(mention.start, mention.end, alignment_mode="expand"):
            spans[span.start, span.end] = span
    attrs = {"entity": entity.id, "name": entity.name, "type": entity.type}
    return SpanGroup(doc, attrs=attrs, spans=list(spans.values()))


def _result_of(doc: Doc) -> Document | None:
    return Document.from_dict(doc.user_data[_KEY]) if _KEY in doc.user_data else None


Doc.set_extension(_KEY, getter=_result_of, force=True)
