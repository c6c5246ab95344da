"""One window's spans: choosing them from the network's scores, or taking them as given."""

import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import index
from typing import NamedTuple

import numpy as np

from aforesaid.document import Document, Span
from aforesaid.document.limits import MAX_DEPTH, check_overlap
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.resolver.config import Thresholds
from aforesaid.resolver.graphs import Graphs
from aforesaid.resolver.layers import SCHEMES, SPAN_LAYERS, best_segments
from aforesaid.resolver.referents import Node
from aforesaid.text.features import span_facts, word_features
from aforesaid.text.windows import Window
from aforesaid.text.words import Floats, Ints, Words


class Found(NamedTuple):
    """A window's mentions and segments in text order, each with a row of `vectors` and of `facts`."""

    nodes: list[Node]
    vectors: Floats
    facts: Ints
    non_referring: list[tuple[Span, float]]
    end: int
    """The number of words up to the window's end."""


class Place(NamedTuple):
    first_word: int
    last_word: int
    span: Span


class GivenMentions:
    """The caller's own mentions. Each keeps its offsets, and is judged by the words that it touches."""

    def __init__(self, document: Document, mentions: Iterable[tuple[int, int]]) -> None:
        try:
            spans = {Span(index(start), index(end)) for start, end in mentions}
        except (TypeError, ValueError):
            raise InputError("mentions must be (start, end) pairs of character offsets") from None
        check_overlap(spans, "mentions")
        starts, ends = [token.start for token in document.tokens], [token.end for token in document.tokens]
        self.places = []
        for span in sorted(spans):
            place = Place(bisect_right(ends, span.start), bisect_left(starts, span.end) - 1, span)
            if not 0 <= span.start < span.end <= len(document.text):
                raise InputError(
                    f"mention {tuple(span)} is not a span of the {len(document.text)} characters"
                )
            if place.first_word > place.last_word:
                raise InputError(f"mention {tuple(span)} holds no word; offsets count characters")
            self.places.append(place)
            if len(self.places) > MAX_DEPTH and self.places[-MAX_DEPTH - 1].first_word == place.first_word:
                raise InputError(
                    f"more than {MAX_DEPTH} mentions start in the word at character {span.start}"
                )
        n_cut = sum((starts[first], ends[last]) != span for first, last, span in self.places)
        if n_cut > len(self.places) / 2:
            message = "most mentions start or end inside a word; their offsets count characters, not tokens"
            warnings.warn(message, AforesaidWarning, 3)

    def starting_in(self, window: Window) -> list[Place]:
        first, last = (bisect_left(self.places, (word,)) for word in (window.start, window.end))
        return self.places[first:last]


class SpanFinder:
    def __init__(
        self,
        graphs: Graphs,
        words: Words,
        scheme: str,
        thresholds: Thresholds,
        given: GivenMentions | None,
    ) -> None:
        self._graphs = graphs
        self._tokens = words.tokens
        self._words = words
        self._scheme = SCHEMES.index(scheme)
        self._thresholds = thresholds
        self._given = given

    def find(self, window: Window) -> Found:
        states, all_logits = encoded(self._graphs, self._words, window)
        logits = dict(zip(SPAN_LAYERS, all_logits[:, :, self._scheme].T, strict=True))
        mentions, non_referring = self._choose(window, logits)
        segments = {}
        if self._thresholds.deixis < 1:
            best = best_segments(logits["segment"], self._words.sentence[window.spans[:, 0] + window.offset])
            segments = {self._place(window, row): float(logits["segment"][row]) for row in best}

        places = sorted(mentions | segments, key=lambda place: (place.span.start, -place.span.end))
        if not places:
            return Found([], np.empty(0, np.float32), np.empty(0, np.int64), non_referring, window.end)
        spans = np.minimum([place[:2] for place in places], window.end - 1).astype(np.int64)
        vectors, heads, types = self._graphs("spans", (states, spans - window.offset))
        heads = heads + window.offset
        nodes = [
            self._node(place, head, mentions.get(place), segments.get(place), probabilities)
            for place, head, probabilities in zip(places, heads.tolist(), types, strict=True)
        ]
        _drop_second_guesses(nodes)
        is_mention = [node.score is not None for node in nodes]
        facts = span_facts(self._words, spans, heads, is_mention, [place in segments for place in places])
        return Found(nodes, vectors, facts, non_referring, window.end)

    def _choose(
        self, window: Window, logits: dict[str, Floats]
    ) -> tuple[dict[Place, float], list[tuple[Span, float]]]:
        """The mentions and the non-referring spans, with their scores. They may nest, but never cross."""
        referring, empty = _sigmoid(logits["mention"]), _sigmoid(logits["non_referring"])
        # Corpora leave many an empty "it" unmarked, so for this word it is enough not to be a mention.
        first, last = window.spans.T
        is_it = np.array([form.lower() == "it" for form in self._words.forms[window.offset : window.end]])
        empty = np.where(is_it[first] & (first == last), np.maximum(empty, 1 - referring), empty)
        # In code or an address, "it" and "i" are names, not pronouns.
        at = first + window.offset
        is_prose = (first < last) | (self._words.person[at] * self._words.is_code[at] == 0)
        is_empty = (empty > self._thresholds.non_referring) & (empty > referring) & is_prose
        is_mention = (referring > self._thresholds.mention) & (self._given is None) & is_prose
        scores = np.where(is_empty, empty, referring)
        mentions = dict.fromkeys(self._given.starting_in(window), 1.0) if self._given else {}
        non_referring = []
        taken = [place.span for place in mentions]
        for row in sorted(np.flatnonzero(is_empty | is_mention).tolist(), key=lambda row: -scores[row]):
            place = self._place(window, row)
            start, end = place.span
            if (
                start == end
                or place in mentions
                or any(a < start < b < end or start < a < end < b for a, b in taken)
            ):
                continue
            taken.append(place.span)
            if is_empty[row]:
                non_referring.append((place.span, float(scores[row])))
            else:
                mentions[place] = float(scores[row])
        return mentions, non_referring

    def _place(self, window: Window, row: int) -> Place:
        first, last = (word + window.offset for word in window.spans[row].tolist())
        return Place(first, last, Span(self._tokens[first].start, self._tokens[last].end))

    def _node(
        self, place: Place, head: int, score: float | None, segment: float | None, types: Floats
    ) -> Node:
        word = self._tokens[head]
        inside = Span(max(word.start, place.span.start), min(word.end, place.span.end))
        return Node(
            place.span, inside, place.first_word, place.last_word, score, segment, types, bool(self._given)
        )


def encoded(graphs: Graphs, words: Words, window: Window) -> Sequence[Floats]:
    """The states of a window's words, and the logits of its spans."""
    return graphs("encoder", (window.subwords, window.edges, word_features(words, window), window.spans))


def _sigmoid(logits: Floats) -> Floats:
    probabilities: Floats = (1 + np.tanh(logits / 2)) / 2
    return probabilities


def _drop_second_guesses(nodes: list[Node]) -> None:
    """A doubtful mention with the head of a better one is the same mention with other boundaries."""
    best: dict[Span, float] = {}
    for node in nodes:
        best[node.head] = max(best.get(node.head, 0), node.score or 0)
    for node in nodes:
        if node.score is not None and node.score < min(best[node.head], 0.5):
            node.score = None
