"""A loaded model, and the way of a document through it."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from tokenizers import Tokenizer

from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.resolver.config import ModelConfig
from aforesaid.resolver.discourse import Discourse
from aforesaid.resolver.graphs import Graphs
from aforesaid.resolver.memory import Memory
from aforesaid.resolver.mentions import GivenMentions, SpanFinder
from aforesaid.resolver.result import annotate
from aforesaid.text.language import looks_foreign
from aforesaid.text.segment import segment
from aforesaid.text.sources import Source, as_document
from aforesaid.text.windows import Windower
from aforesaid.text.words import Words

MAX_CHARACTERS = 20_000_000


class Resolver:
    """Resolves texts and conversations. Get one from `aforesaid.load`. Threads may share it."""

    def __init__(
        self, config: ModelConfig, tokenizer: Tokenizer, graphs: Graphs, max_characters: int = MAX_CHARACTERS
    ) -> None:
        self._config = config
        self._windower = Windower(tokenizer, config.windows)
        self._graphs = graphs
        self._max_characters = max_characters

    def __repr__(self) -> str:
        return f"Resolver({self._config.name!r})"

    def resolve(
        self, source: Source, *, scheme: str | None = None, mentions: Iterable[tuple[int, int]] | None = None
    ) -> Document:
        """Works out what the expressions in a text, a list of turns or messages, or a document refer to.

        `scheme` picks an annotation convention. With `mentions`, as character offsets, just those spans are
        linked. A document keeps its tokens and sentences, and loses any annotation that it had.
        """
        scheme = self._known(scheme)
        document = as_document(source).without_annotation()
        if len(document.text) > self._max_characters:
            raise InputError(
                f"the text has {len(document.text):,} characters, over the limit of "
                f"{self._max_characters:,}; split it, or raise max_characters in aforesaid.load"
            )
        if not document.tokens:
            document = segment(document)
        words = Words.of(document)
        if looks_foreign(words.forms):
            warnings.warn("the text does not look like English, so expect poor results", AforesaidWarning, 2)

        thresholds = self._config.schemes[scheme]
        given = None if mentions is None else GivenMentions(document, mentions)
        finder = SpanFinder(self._graphs, document, words, scheme, thresholds, given)
        memory = Memory(self._graphs, scheme)
        discourse = Discourse(words, thresholds)
        for window in self._windower.windows(words):
            found = finder.find(window)
            discourse.non_referring += found.non_referring
            for mention, candidates in memory.recall(found):
                discourse.add(mention, candidates)
            memory.forget()
        return replace(annotate(document, discourse), model=self._config.name, scheme=scheme)

    def resolve_many(self, sources: Iterable[Source], *, scheme: str | None = None) -> Iterator[Document]:
        """Resolves each source when it is asked for, in order, with the same result as `resolve`."""
        scheme = self._known(scheme)
        if isinstance(sources, str | bytes | Mapping) or not isinstance(sources, Iterable):
            raise InputError(
                f"resolve_many takes many sources, not one {type(sources).__name__}: use resolve"
            )
        return (self.resolve(source, scheme=scheme) for source in sources)

    def _known(self, scheme: Any) -> str:
        name = next(iter(self._config.schemes), None) if scheme is None else scheme
        if not isinstance(name, str) or name not in self._config.schemes:
            known = ", ".join(self._config.schemes)
            raise InputError(f"unknown scheme {name!r}; {self._config.name} has {known}")
        return name
