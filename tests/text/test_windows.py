from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

import aforesaid
from aforesaid import Document
from aforesaid.text.features import N_WORD_FEATURES, word_features
from aforesaid.text.windows import MOST_EXTRA_SUBWORDS, WindowConfig, Windower
from aforesaid.text.words import Words

TOKENIZER = Tokenizer.from_file(str(Path(aforesaid.__file__).parent / "models/fast/tokenizer.json"))
START, SEPARATOR, UNKNOWN = map(TOKENIZER.token_to_id, ["[CLS]", "[SEP]", "[UNK]"])
CONFIG = WindowConfig(START, SEPARATOR, UNKNOWN, size=64, context=16, widest_span=5)
WINDOWER = Windower(TOKENIZER, CONFIG)


def windows_of(sentences, speakers=None):
    return list(WINDOWER.windows(Words.of(Document.from_tokens(sentences, speakers))))


words = st.sampled_from(["a", "dog", "", "\0", "antidisestablishmentarianism", "x-" * 500, "[SEP]", "é"])
speakers = st.sampled_from([None, "Al", "A very long name for one single speaker to have"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.lists(words, min_size=1, max_size=80), speakers), max_size=6))
def test_windows_cover_every_word_once_and_fit_the_encoder(spoken):
    document = Document.from_tokens([words for words, _ in spoken], [speaker for _, speaker in spoken])
    words = Words.of(document)
    covered = []
    for window in WINDOWER.windows(words):
        covered += range(window.start, window.end)
        assert len(window.subwords) <= CONFIG.size + MOST_EXTRA_SUBWORDS
        assert len(window.edges) == window.end - window.offset
        assert word_features(words, window).shape == (len(window.edges), N_WORD_FEATURES)
        first, last = (window.spans + window.offset).T
        assert (window.start <= first).all() and (last < window.end).all()
        assert (words.sentence[first] == words.sentence[last]).all()
        assert (last - first < CONFIG.widest_span).all()
    assert covered == list(range(len(words)))


def test_windows_end_with_a_sentence_and_repeat_some_context():
    first, second = windows_of([["dog"] * 30] * 3)
    assert (first.offset, first.start, first.end) == (0, 0, 60)
    assert (second.offset, second.start, second.end) == (44, 60, 90)


def test_each_turn_opens_with_its_speaker():
    (window,) = windows_of([["Hello"], ["Hi"]], ["Ann", "Bo"])
    pieces = [TOKENIZER.id_to_token(number) for number in window.subwords]
    assert pieces == ["[CLS]", "[SEP]", "ann", ":", "hello", "[SEP]", "bo", ":", "hi", "[SEP]"]
    assert window.edges.tolist() == [[4, 4], [8, 8]]


def test_special_tokens_in_the_text_are_only_text():
    (window,) = windows_of([["[SEP]", "[CLS]"]])
    assert not {START, SEPARATOR} & set(window.subwords[1:-1].tolist())
