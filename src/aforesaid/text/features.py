"""The hand-over from words to the network: numbers that describe words and spans."""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from aforesaid.document.pronouns import PERSONS
from aforesaid.text.cast import NOBODY
from aforesaid.text.windows import Window
from aforesaid.text.words import SHAPES, Floats, Ints, Words

N_WORD_FEATURES = len(SHAPES) + len(PERSONS) + 1 + 8
DETERMINERS = frozenset({"the", "a", "an", "this", "that", "these", "those"})
_POSSESSIVES = frozenset({"'s", "'"})


class Fact(IntEnum):
    """The columns of `span_facts`. Words are counted through the whole document."""

    FIRST = 0
    LAST = 1
    HEAD = 2
    SENTENCE = 3
    TURN = 4
    SPEAKER = 5
    LISTENER = 6
    NAMED = 7
    QUOTATION = 8
    PERSON = 9
    TEXT_KEY = 10
    HEAD_KEY = 11
    HEAD_STEM = 12
    FIRST_KEY = 13
    LAST_KEY = 14
    IS_MENTION = 15
    IS_SEGMENT = 16


def word_features(words: Words, window: Window) -> Floats:
    """[words, N_WORD_FEATURES], starting with the casing, which an uncased encoder loses."""
    here = slice(window.offset, window.end)
    sentence, speaker, named = words.sentence[here], words.speaker[here], words.named[here]
    flags = [
        np.diff(sentence, prepend=words.sentence[window.offset - 1] if window.offset else -1) != 0,
        np.diff(sentence, append=-1) != 0,
        np.diff(words.turn[here], append=-1) != 0,
        words.quotation[here] > 0,
        speaker != NOBODY,
        named != NOBODY,
        (named != NOBODY) & (named == speaker),
        np.full(len(sentence), len(words.speakers) > 2),
    ]
    shape, person = np.eye(len(SHAPES))[words.shape[here]], np.eye(len(PERSONS) + 1)[words.person[here]]
    return np.column_stack([shape, person, *flags]).astype(np.float32)


def span_facts(words: Words, spans: Ints, heads: Ints, is_mention: ArrayLike, is_segment: ArrayLike) -> Ints:
    """[spans, len(Fact)]. A segment is a stretch of discourse that deixis may point to."""
    first, last = spans.T
    cores = [_core(words, *span) for span in spans.tolist()]
    core_first, core_last = np.array(cores, dtype=np.int64).reshape(-1, 2).T
    facts = np.empty((len(spans), len(Fact)), dtype=np.int64)
    for fact, column in {
        Fact.FIRST: first,
        Fact.LAST: last,
        Fact.HEAD: heads,
        Fact.SENTENCE: words.sentence[first],
        Fact.TURN: words.turn[first],
        Fact.SPEAKER: words.speaker[first],
        Fact.LISTENER: words.listener[first],
        Fact.NAMED: words.named[heads],
        Fact.QUOTATION: words.quotation[heads],
        Fact.PERSON: words.person[first] * (first == last),
        Fact.TEXT_KEY: [hash(tuple(words.key[start : end + 1].tolist())) for start, end in cores],
        Fact.HEAD_KEY: words.key[heads],
        Fact.HEAD_STEM: words.stem[heads],
        Fact.FIRST_KEY: words.key[core_first],
        Fact.LAST_KEY: words.key[core_last],
        Fact.IS_MENTION: is_mention,
        Fact.IS_SEGMENT: is_segment,
    }.items():
        facts[:, fact] = column
    return facts


def _core(words: Words, first: int, last: int) -> tuple[int, int]:
    """A span without its determiner and its possessive ending."""
    first += first < last and words.forms[first].lower() in DETERMINERS
    last -= first < last and words.forms[last] in _POSSESSIVES
    return first, last
