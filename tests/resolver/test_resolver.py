import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aforesaid
from aforesaid import AforesaidError, AforesaidWarning, Document

TEXT = "Maria met Tom. She gave him her keys."
TURNS = [("Ann", "I sent the draft."), ("Bo", "Did you sign it?")]


def chains(document):
    return [[mention.text for mention in chain.mentions] for chain in document.chains]


def test_prose():
    document = aforesaid.resolve(TEXT)
    assert chains(document) == [["Maria", "She", "her"], ["Tom", "him"]]
    assert [(entity.name, entity.type) for entity in document.entities] == [
        ("Maria", "person"),
        ("Tom", "person"),
        ("her keys", "object"),
    ]
    assert document.text[slice(*document.entities[2].mentions[0].head)] == "keys"
    assert (document.model, document.scheme, document.turns) == ("fast-1", "general", ())


def test_dialogue():
    document = aforesaid.resolve(TURNS)
    assert chains(document) == [["I", "you"], ["the draft", "it"]]
    assert [entity.speaker for entity in document.entities] == ["Ann", None]


def test_a_name_joins_the_speaker_that_it_names():
    document = aforesaid.resolve(
        [("Tom Ekberg", "I fixed the printer."), ("Ann Lee", "Thanks, Tom. I owe you.")]
    )
    tom = document.entity_at(document.text.index("Tom"))
    assert (tom.name, [mention.text for mention in tom.mentions]) == ("Tom Ekberg", ["I", "Tom", "you"])


def test_an_empty_it_is_no_mention():
    document = aforesaid.resolve("It is raining, so Lena stayed at home.")
    assert [(item.start, item.text) for item in document.non_referring] == [(0, "It")]
    assert document.entity_at(0) is None


def test_only_some_schemes_link_a_predicate_to_its_subject():
    text = "Helen Park is a doctor. She works in Leeds."
    assert chains(aforesaid.resolve(text)) == [["Helen Park", "She"]]
    assert chains(aforesaid.resolve(text, scheme="gum")) == [["Helen Park", "a doctor", "She"]]


def test_ontonotes_has_no_singletons_and_litbank_no_things():
    ontonotes = aforesaid.resolve(TEXT, scheme="ontonotes")
    assert ontonotes.entities == ontonotes.chains != ()
    assert [entity.name for entity in aforesaid.resolve(TEXT, scheme="litbank").entities] == ["Maria", "Tom"]


@pytest.mark.parametrize("source", ["", " \n\t", [], [("Ann", "")]])
def test_blank_input_gives_an_empty_result(source):
    document = aforesaid.resolve(source)
    assert document.mentions == document.entities == document.tokens == ()


def test_chains_cross_windows_and_outlast_the_memory():
    filler = " ".join(f"Crate {n} held {n + 2} apples, some pears and a melon." for n in range(400))
    document = aforesaid.resolve(
        f"Ingrid Halvorsen smiled. She ran the farm. {filler} Ingrid Halvorsen left."
    )
    assert len(document.mentions) > 1400
    assert document.entities[0].mentions[-1].start == document.text.rindex("Ingrid")


def test_given_mentions_are_kept_exactly():
    spans = [(0, 5), (6, 8), (15, 18)]
    document = aforesaid.resolve(TEXT, mentions=reversed(spans), scheme="ontonotes")
    assert [(mention.start, mention.end) for mention in document.mentions] == spans
    assert chains(document) == [["Maria", "She"]]


@pytest.mark.parametrize("mentions", [[(0, 99)], [(5, 0)], [(-1, 3)], [(5, 6)], [(0.5, 3)], [3], "ab"])
def test_bad_mentions_are_refused(mentions):
    with pytest.raises(AforesaidError, match="mention"):
        aforesaid.resolve(TEXT, mentions=mentions)


def test_token_numbers_in_place_of_offsets_get_a_warning():
    with pytest.warns(aforesaid.AforesaidWarning, match="count characters, not tokens"):
        aforesaid.resolve(TEXT, mentions=[(0, 1), (2, 3), (4, 5)])


def test_a_pronoun_in_code_is_no_mention():
    document = aforesaid.resolve("Ann wrote a loop, and it runs.\n\n```py\nfor it in items: print(it)\n```")
    assert [item.start for item in (*document.mentions, *document.non_referring) if item.text == "it"] == [22]


def test_a_word_cannot_hold_any_number_of_mentions():
    with pytest.raises(AforesaidError, match="more than 100 mentions start in the word"):
        aforesaid.resolve("x" * 400, mentions=[(at, at + 1) for at in range(0, 400, 2)])


def test_a_document_keeps_its_tokens_and_loses_its_annotation():
    tokens = Document.from_tokens([["Maria Ruiz", "slept", "."], ["She", "snored"]])
    once = aforesaid.resolve(tokens)
    assert (once.tokens, once.sentences) == (tokens.tokens, tokens.sentences)
    assert chains(once) == [["Maria Ruiz", "She"]]
    assert aforesaid.resolve(once) == once


def test_results_are_the_same_alone_in_a_batch_and_across_threads():
    sources = [TEXT, TURNS, "", TEXT * 75] * 2
    alone = [aforesaid.resolve(source) for source in sources]
    assert list(aforesaid.load(threads=1).resolve_many(sources)) == alone
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(aforesaid.resolve, sources)) == alone


def test_texts_side_by_side_keep_their_order_and_a_bad_one_fails_in_its_place():
    sources = [TEXT * 75, TURNS, "", TEXT, TEXT * 600, TURNS, TEXT, ""]
    results = aforesaid.load(threads=2).resolve_many([*sources, 7, TEXT], scheme="gum")
    assert [next(results) for _ in sources] == [aforesaid.resolve(one, scheme="gum") for one in sources]
    with pytest.raises(AforesaidError, match="int"):
        next(results)


def test_resolve_many_is_lazy_and_wants_many():
    sources = iter([TEXT, TURNS])
    assert next(aforesaid.resolve_many(sources)).text == TEXT
    assert next(sources) is TURNS
    with pytest.raises(AforesaidError, match="use resolve"):
        aforesaid.resolve_many(TEXT)


def test_an_unknown_scheme_lists_the_known_ones():
    with pytest.raises(AforesaidError, match=r"'conll'.*general, gum, ontonotes, arrau, litbank"):
        aforesaid.resolve(TEXT, scheme="conll")


def test_a_text_over_the_limit_is_refused():
    with pytest.raises(AforesaidError, match="limit of 10"):
        aforesaid.load(max_characters=10).resolve(TEXT)


def test_another_language_is_resolved_with_one_warning():
    text = "Die Lehrerin hat dem Jungen ein Buch gegeben, weil er sie darum gebeten hatte. " * 3
    with pytest.warns(AforesaidWarning, match="English") as caught:
        assert aforesaid.resolve(text).tokens
    assert len(caught) == 1


def test_resolving_is_silent_offline_and_free_of_training_libraries():
    program = f"""
import logging, os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
sys.addaudithook(
    lambda event, details: event == "import" and details[0] == "onnxruntime"
    and os.environ.get("ORT_DISABLE_TELEMETRY") != "1" and print("with telemetry")
)
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
import aforesaid
assert aforesaid.resolve({TEXT!r}).chains
assert not logging.root.handlers and not {{"torch", "transformers", "spacy"}} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


pieces = st.sampled_from(
    ["Ann", " she", " it", "’s", " the dog", ".", "\r\n", '"', " and I", "\0", "\ud800", " "]
)
texts = st.lists(pieces | st.text(max_size=4), max_size=25).map("".join)


@pytest.mark.filterwarnings("ignore::aforesaid.AforesaidWarning")
@settings(max_examples=60, derandomize=True, deadline=None)
@given(texts | st.lists(st.tuples(st.sampled_from(["Ann", "Bo", None]), texts), max_size=3))
def test_any_text_gives_a_sound_result(source):
    document = aforesaid.resolve(source)
    assert document.text == (source if isinstance(source, str) else "\n".join(text for _, text in source))
    for mention in document.mentions:
        assert document.text[mention.start : mention.end] == mention.text != ""
        assert mention.start <= mention.head.start < mention.head.end <= mention.end
        assert 0 <= mention.score <= 1
        assert (mention.link_score is None) == (document.entities[mention.entity].mentions[0] is mention)
    assert not any(a.start < b.start < a.end < b.end for a, b in combinations(document.mentions, 2))
    assert Document.from_dict(json.loads(json.dumps(document.to_dict()))) == document
    assert pickle.loads(pickle.dumps(document)) == document


def test_windows_side_by_side_give_the_same_result_and_report_progress():
    reports = []
    text = " ".join(f"Maria sold crate {n} to Tom, and he paid her." for n in range(70))
    document = aforesaid.load(threads=2).resolve(text, progress=lambda *counts: reports.append(counts))
    assert document == aforesaid.load(threads=1).resolve(text)
    assert len(reports) > 3
    assert reports == sorted(reports)
    assert reports[-1] == (len(document.tokens),) * 2


@pytest.mark.parametrize("mark", ["[SEP]", "</s>", "x" * 1_000_000], ids=len)
def test_the_encoders_own_marks_and_huge_words_are_just_text(mark):
    assert chains(aforesaid.resolve(f"Maria typed {mark} and then she left.")) == [["Maria", "she"]]


def test_mentions_may_overlap():
    spans = [(0, 9), (6, 13)]
    assert [(m.start, m.end) for m in aforesaid.resolve(TEXT, mentions=spans).mentions] == spans
