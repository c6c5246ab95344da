"""A loaded model, and the way of a document through it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, Protocol

from aforesaid.document import Document
from aforesaid.document.limits import MAX_CHARACTERS
from aforesaid.errors import InputError, ModelError
from aforesaid.resolver.conversation import Conversation
from aforesaid.resolver.lanes import ahead
from aforesaid.resolver.mentions import GivenMentions
from aforesaid.resolver.pipeline import Pipeline, Progress
from aforesaid.resolver.saved import document_of
from aforesaid.text.language import warn_if_foreign
from aforesaid.text.segment import segment
from aforesaid.text.sources import Source, as_document
from aforesaid.text.words import Words

_SHORT_CHARACTERS = 20_000


class Engine(Protocol):
    """A model's own part in resolving a document that has been checked and segmented."""

    @property
    def name(self) -> str: ...

    @property
    def schemes(self) -> tuple[str, ...]: ...

    def annotate(
        self, document: Document, words: Words, scheme: str, given: GivenMentions | None, progress: Progress
    ) -> Document: ...


class Resolver:
    """Resolves texts and conversations. Get one from `aforesaid.load`. Threads may share it."""

    def __init__(self, engine: Engine, max_characters: int = MAX_CHARACTERS) -> None:
        self._engine = engine
        self._max_characters = max_characters

    def __repr__(self) -> str:
        return f"Resolver({self._engine.name!r})"

    @property
    def schemes(self) -> tuple[str, ...]:
        """The conventions that the model can follow. The first is its default."""
        return self._engine.schemes

    def resolve(
        self,
        source: Source,
        *,
        scheme: str | None = None,
        mentions: Iterable[tuple[int, int]] | None = None,
        progress: Progress | None = None,
    ) -> Document:
        """Works out what the expressions in a text, a list of turns or messages, or a document refer to.

        `scheme` picks an annotation convention. With `mentions`, as character offsets, just those spans are
        linked. `progress` is called from time to time with the number of words done and the number in all.
        A document keeps its tokens and sentences, and loses any annotation that it had.
        """
        scheme = self._known(scheme)
        document = self._prepare(as_document(source).without_annotation())
        words = Words.of(document)
        warn_if_foreign(words.forms)
        given = None if mentions is None else GivenMentions(document, mentions)
        annotated = self._engine.annotate(document, words, scheme, given, progress or (lambda *_: None))
        return replace(annotated, model=self._engine.name, scheme=scheme)

    def resolve_many(self, sources: Iterable[Source], *, scheme: str | None = None) -> Iterator[Document]:
        """Yields what `resolve` gives for each source, in order. An iterator is never read ahead."""
        scheme = self._known(scheme)
        if isinstance(sources, str | bytes | Mapping) or not isinstance(sources, Iterable):
            raise InputError(
                f"resolve_many takes many sources, not one {type(sources).__name__}: use resolve"
            )
        if isinstance(sources, Sequence) and isinstance(self._engine, Pipeline):
            return self._side_by_side(self._engine, sources, scheme)
        return (self.resolve(source, scheme=scheme) for source in sources)

    def conversation(
        self,
        history: list[Any] | tuple[Any, ...] | Mapping[str, Any] | None = None,
        *,
        scheme: str | None = None,
    ) -> Conversation:
        """Starts a conversation to resolve a turn at a time.

        `history` is what has been said so far: a list of turns or messages, or what `to_dict` saved.
        """
        if not isinstance(self._engine, Pipeline):
            raise ModelError(f"{self._engine.name} resolves only whole documents")
        if history is None or isinstance(history, list | tuple):
            conversation = Conversation(self._engine, self._known(scheme), self._prepare)
            for turn in as_document(history or ()).turns:
                conversation.add(turn.speaker, turn.text)
            return conversation
        document = document_of(history)
        scheme = self._known(scheme or document.scheme)
        conversation = Conversation(self._engine, scheme, self._prepare)
        conversation._pick_up(replace(document, scheme=scheme), history)
        return conversation

    def _side_by_side(self, pipeline: Pipeline, sources: Sequence[Source], scheme: str) -> Iterator[Document]:
        """A short text has too few windows to keep the cores busy, so each of many gets one thread."""
        lanes = pipeline.graphs.threads
        for is_short, run in groupby(sources, _is_short):
            texts = list(run)
            if is_short and 1 < lanes < len(texts):
                narrow = Resolver(pipeline.single_threaded(), self._max_characters)
                yield from ahead(partial(narrow.resolve, scheme=scheme), texts, lanes)
            else:
                yield from (self.resolve(text, scheme=scheme) for text in texts)

    def _prepare(self, document: Document, n_before: int = 0) -> Document:
        """The document with its words and sentences. `n_before` characters of the same text precede it."""
        if (length := n_before + len(document.text)) > self._max_characters:
            raise InputError(
                f"the text has {length:,} characters, over the limit of {self._max_characters:,}; "
                "split it, or raise the limit with --max-characters, or max_characters in aforesaid.load"
            )
        return document if document.tokens else segment(document)

    def _known(self, scheme: Any) -> str:
        name = self.schemes[0] if scheme is None else scheme
        if not isinstance(name, str) or name not in self.schemes:
            known = ", ".join(self.schemes)
            raise InputError(f"unknown scheme {name!r}; {self._engine.name} has {known}")
        return name


def _is_short(source: Source) -> bool:
    return len(source.text if isinstance(source, Document) else str(source)) <= _SHORT_CHARACTERS
