import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("torch", reason="needs the train extra")

from aforesaid.training.everyday import parse
from aforesaid.training.example import EVERYTHING, Example, Labels
from aforesaid.training.joint.variants import varied
from aforesaid.training.recipe import Variants

DOCUMENT = parse(
    "@Ann Lee: [I|1] met [Mark Hill|2], and {[he|2] lost [[his|2] hat|3]|a}.\n"
    "@Bo: [It|-] seems [that|4>a] upset [him|2], [Ann|1]!"
)
EXAMPLE = Example(DOCUMENT, {"general": Labels.of(DOCUMENT, EVERYTHING)})
NONE = dict.fromkeys(vars(Variants()), 0)


def mentions(example):
    tokens, text = example.document.tokens, example.document.text
    return [(text[tokens[a].start : tokens[b].end], n) for (a, b), n in example.own_labels.entity.items()]


def test_with_no_shares_nothing_changes():
    assert varied(EXAMPLE, Variants(**NONE), random.Random(0)) is EXAMPLE


@given(st.integers())
def test_labels_follow_their_words_through_speech_and_markdown(seed):
    example = varied(EXAMPLE, Variants(**NONE | {"spoken_dialogue": 0.5, "markdown": 1}), random.Random(seed))
    assert example.document.text != DOCUMENT.text
    for (new, entity), (old, same) in zip(mentions(example), mentions(EXAMPLE), strict=True):
        kept = [word for word in new.lower().split() if word in old.lower().split()]
        assert (kept, entity) == (old.lower().split(), same)


def test_a_person_changes_name_and_gender_throughout():
    document = parse(
        "[Mark Hill|1] lost [[his|1] hat|2], and [[his|1] brother|3] told [Mark|1] to call [him|3]."
    )
    example = Example(document, {"general": Labels.of(document, EVERYTHING)})
    versions = [varied(example, Variants(**NONE | {"renamed": 1}), random.Random(seed)) for seed in range(8)]
    wordings = [[text for text, _ in mentions(version)] for version in versions]
    assert all(words[0].split()[0] == words[5] != "Mark" for words in wordings)
    assert {(words[1], words[3], words[6]) for words in wordings} == {
        ("his hat", "his brother", "him"),
        ("her hat", "her sister", "her"),
    }


def test_anonymous_speakers_stay_apart():
    example = varied(EXAMPLE, Variants(**NONE | {"anonymous": 1}), random.Random(0))
    labels = {turn.speaker for turn in example.document.turns}
    assert len(labels) == 2
    assert not labels & {"Ann Lee", "Bo"}
