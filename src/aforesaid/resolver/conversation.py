"""Resolving a conversation a turn at a time, at a cost that doesn't grow with its history."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from aforesaid.document import Builder, Document, Mention, Span, Turn
from aforesaid.document.layout import checked_turn
from aforesaid.document.naming import ranked
from aforesaid.document.speakers import Spellings
from aforesaid.resolver import saved
from aforesaid.resolver.pipeline import Pipeline, Reading
from aforesaid.resolver.referents import Node, Referent
from aforesaid.resolver.result import annotate, describe, mention_fields
from aforesaid.rewriting import DEFAULT_MIN_SCORE
from aforesaid.rewriting.result import apply
from aforesaid.rewriting.rewriter import Options, Rewriter
from aforesaid.text.language import warn_if_foreign
from aforesaid.text.words import Words

_CONTEXT_SHARE = 0.5  # of a window, for the turns before the new one
_SENTENCES_BEFORE = 3
_NAMING_MENTIONS, _LATEST_MENTIONS = 3, 4  # of each entity, that the rewriting of a turn looks at


@dataclass(frozen=True)
class ResolvedTurn:
    """A turn as it was added. Offsets and ids are those of the conversation's `document`."""

    speaker: str | None
    start: int
    end: int
    text: str
    mentions: tuple[Mention, ...]
    rewritten: str


class Conversation:
    """A conversation that is still going on. Get one from `Resolver.conversation`."""

    def __init__(self, pipeline: Pipeline, scheme: str, prepare: Callable[[Document, int], Document]) -> None:
        config = pipeline.config
        if config.schemes[scheme].singleton == 1:  # a later turn may take up any mention, so all are kept
            config = replace(config, schemes={scheme: replace(config.schemes[scheme], singleton=0)})
        self._pipeline = pipeline
        self._scheme = scheme
        self._prepare = prepare
        self._words = Words()
        self._reading = Reading(config, pipeline.graphs, self._words, scheme, None)
        self._turns: list[Turn] = []
        self._sentences: list[Span] = []
        self._nodes: defaultdict[int, list[Node]] = defaultdict(list)
        """By sentence."""
        self._ids: dict[Referent, int] = {}
        self._naming: dict[Referent, list[Mention]] = {}
        self._n_mentions = 0
        self._spellings = Spellings()
        self._is_foreign = False
        self._saved = Document(text="")
        """Holds the `id` and `meta` that it was picked up with."""

    def __repr__(self) -> str:
        return f"Conversation({len(self._turns)} turns, {len(self._ids)} entities)"

    def add(
        self,
        speaker: str | None,
        text: str,
        *,
        min_score: float = DEFAULT_MIN_SCORE,
        speakers: bool = False,
        plurals: bool = False,
        phrases: bool = False,
        annotate: bool = False,
    ) -> ResolvedTurn:
        """Resolves the next turn. The options are those of `aforesaid.rewrite`, for its `rewritten`."""
        options = Options(min_score, speakers, plurals, phrases, annotate)
        start = self._turns[-1].end + 1 if self._turns else 0
        piece = self._prepare(Document.from_turns([checked_turn((speaker, text))]), start)
        speaker = self._spellings[piece.turns[0].speaker]
        turn = replace(piece.turns[0], speaker=speaker, start=start, end=start + len(text))
        first_sentence = len(self._sentences)
        first_word, windower, reading = len(self._words), self._pipeline.windower, self._reading
        self._words.extend(piece, start)
        self._is_foreign = self._is_foreign or warn_if_foreign(self._words.forms[first_word:])
        self._turns.append(turn)
        self._sentences += [Span(start + a, start + b) for a, b in piece.sentences]

        nodes: list[Node] = []
        context = int(_CONTEXT_SHARE * windower.config.size)
        for window in windower.windows(self._words, first_word, context=context):
            found = reading.finder.find(window)
            # In 16 bits, as they are saved, so that saving changes nothing.
            reading.take(found._replace(vectors=found.vectors.astype(np.float16).astype(np.float32)))
            nodes += found.nodes
        reading.discourse.settle()
        reading.memory.withdraw(len(nodes))
        mentions = tuple(self._number(node, node.referent) for node in nodes if node.referent)
        return ResolvedTurn(
            turn.speaker, start, turn.end, text, mentions, self._rewritten(options, first_sentence)
        )

    @property
    def document(self) -> Document:
        """The whole conversation so far, with all its relations."""
        plain = replace(
            self._saved,
            text="\n".join(turn.text for turn in self._turns),
            model=self._pipeline.name,
            scheme=self._scheme,
            tokens=tuple(self._words.tokens),
            sentences=tuple(self._sentences),
            turns=tuple(self._turns),
        )
        return annotate(plain, self._reading.discourse)

    def to_dict(self) -> dict[str, Any]:
        """The conversation as JSON data, which `Resolver.conversation` picks up again."""
        return saved.dump(self.document, self._reading.memory, self._pipeline)

    def _pick_up(self, document: Document, data: Mapping[str, Any]) -> None:
        self._saved = Document(text="", id=document.id, meta=document.meta)
        self._spellings.update({turn.speaker: self._spellings[turn.speaker] for turn in document.turns})
        self._words.extend(document)
        self._turns += document.turns
        self._sentences += document.sentences
        for node in saved.restore(document, data, self._reading, self._pipeline):
            if node.referent:
                self._number(node, node.referent)

    def _number(self, node: Node, referent: Referent) -> Mention:
        position = int(self._words.turn[node.first_word])
        turn = self._turns[position]
        mention = Mention(
            id=self._n_mentions,
            text=turn.text[node.span.start - turn.start : node.span.end - turn.start],
            entity=self._ids.setdefault(referent, len(self._ids)),
            turn=position,
            **mention_fields(node),
        )
        self._n_mentions += 1
        self._nodes[self._sentence_at(node.span.start)].append(node)
        self._naming[referent] = ranked([*self._naming.get(referent, ()), mention])[:_NAMING_MENTIONS]
        return mention

    def _rewritten(self, options: Options, first_sentence: int) -> str:
        """Works on an excerpt: the new turn, what led up to it, and where its entities were mentioned."""
        new = [node for at in range(first_sentence, len(self._sentences)) for node in self._nodes[at]]
        referents = [node.referent for node in new if node.referent]
        chosen = set(range(max(first_sentence - _SENTENCES_BEFORE, 0), first_sentence))
        for referent in {*referents, *(part for plural in referents for part in plural.parts)}:
            chosen |= {self._sentence_at(mention.start) for mention in self._naming[referent]}
            chosen |= {self._sentence_at(node.span.start) for node in referent.mentions[-_LATEST_MENTIONS:]}
        pieces = [(self._sentences[at], self._nodes[at]) for at in sorted(chosen) if at < first_sentence]
        pieces.append((Span(self._turns[-1].start, self._turns[-1].end), new))
        excerpt = Document.from_turns(self._said(span) for span, _ in pieces)
        builder = Builder(replace(excerpt, model=self._pipeline.name))
        for (span, nodes), turn in zip(pieces, excerpt.turns, strict=True):
            for node in nodes:
                if node.referent and node.span.end <= span.end:
                    builder.add_mention(node.referent, **mention_fields(node, turn.start - span.start))
                    describe(builder, node.referent, self._words)
        excerpt, start = builder.build(), excerpt.turns[-1].start
        return apply(excerpt, Rewriter(excerpt, options).edits(start), start, len(excerpt.text)).text

    def _sentence_at(self, offset: int) -> int:
        return max(bisect_right(self._sentences, offset, key=lambda span: span.start) - 1, 0)

    def _said(self, span: Span) -> tuple[str | None, str]:
        turn = self._turns[bisect_right(self._turns, span.start, key=lambda turn: turn.start) - 1]
        return turn.speaker, turn.text[span.start - turn.start : span.end - turn.start]
