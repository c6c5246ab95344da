"""GUM, OntoGUM and GUMBridge label the same text, so one pass of the encoder learns from all three."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from aforesaid.document import Bridge, Document, Mention
from aforesaid.training.corpora.general import syntax_of, to_general
from aforesaid.training.example import EVERYTHING, IDENTITY, Example, Labels

PERMISSIVE_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")
"""Those whose texts GUM's licence lists as CC BY or CC BY-SA."""


def examples(
    gum: Iterable[Document], ontogum: Iterable[Document], gumbridge: Iterable[Document] | None
) -> Iterator[Example]:
    """Without GUMBridge, bridges are learnt from GUM's own."""
    converted, bridged = _Twins(ontogum), _Twins(gumbridge or ())
    for document in gum:
        syntax, unknown = syntax_of(document), set()
        if twin := bridged.of(document):
            document = _with_bridges_of(twin, document)
        elif gumbridge is not None:
            unknown.add("bridge")  # beside GUMBridge's, GUM's own are too sparse to say where there is none
        labels = {
            "gum": Labels.of(document, {*IDENTITY, "bridge", "part"} - unknown),
            "general": Labels.of(to_general(document, syntax), {*EVERYTHING} - unknown),
        }
        if twin := converted.of(document):
            labels["ontonotes"] = Labels.of(twin, IDENTITY)
        yield Example.of(document, labels, [(word.tag, word.relation) for word in syntax])


def is_permissive(document: Document) -> bool:
    return (document.id or "").startswith(tuple(f"GUM_{genre}_" for genre in PERMISSIVE_GENRES))


class _Twins:
    """Finds the document with the same words, reading no further than it must: a trial run needs few."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._unread = iter(documents)
        self._read: dict[tuple[str, ...], Document] = {}

    def of(self, document: Document) -> Document | None:
        forms = _forms(document)
        while forms not in self._read and (other := next(self._unread, None)):
            self._read[_forms(other)] = other
        return self._read.get(forms)


def _forms(document: Document) -> tuple[str, ...]:
    return tuple(document.text[start:end] for start, end in document.tokens)


def _with_bridges_of(source: Document, document: Document) -> Document:
    """The two have the same words, but not the same spaces between them."""
    starts = {old.start: new.start for old, new in zip(source.tokens, document.tokens, strict=True)}
    ends = {old.end: new.end for old, new in zip(source.tokens, document.tokens, strict=True)}
    mentions = {(mention.start, mention.end): mention for mention in document.mentions}

    def twin(mention: Mention) -> Mention | None:
        return mentions.get((starts[mention.start], ends[mention.end]))

    pairs = [(twin(bridge.anaphor), twin(bridge.antecedent)) for bridge in source.bridges]
    return replace(document, bridges=tuple(Bridge(one, other) for one, other in pairs if one and other))
