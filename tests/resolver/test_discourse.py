"""Decoding, from probabilities chosen to put each rule to the test."""

import numpy as np
import pytest

from aforesaid import Document, Span
from aforesaid.document import ENTITY_TYPES
from aforesaid.resolver.config import Calibration, Thresholds
from aforesaid.resolver.discourse import Discourse
from aforesaid.resolver.layers import LINK_LAYERS
from aforesaid.resolver.referents import Candidates, Node
from aforesaid.resolver.result import annotate
from aforesaid.text.words import Words

TYPES = dict(zip(ENTITY_TYPES, np.eye(len(ENTITY_TYPES), dtype=np.float32), strict=True))
THRESHOLDS = Thresholds(bridge=0.4, part=0.5, deixis=0.5)


def decode(turns, mentions, width=1, score=0.9, kind="person", **links):
    """Mentions are the positions of their first words. `links` map (anaphor, antecedent) to a chance."""
    document = Document.from_tokens([text.split() for _, text in turns], [speaker for speaker, _ in turns])
    discourse = Discourse(Words.of(document), THRESHOLDS, Calibration())
    earlier = []
    for word in mentions:
        head, last = (
            document.tokens[word],
            word + (width.get(word, 1) if isinstance(width, dict) else width) - 1,
        )
        node = Node(
            Span(head.start, document.tokens[last].end),
            head,
            word,
            last,
            score,
            0.0,
            TYPES[kind],
            stands_alone=False,
        )
        chances = {
            layer: [links.get(layer, {}).get((word, other.first_word), 0.0) for other in earlier]
            for layer in LINK_LAYERS
        }
        discourse.add(node, Candidates(list(earlier), chances))
        earlier.append(node)
    discourse.settle()
    return annotate(document, discourse)


def entities(document):
    return [(entity.speaker, [mention.text for mention in entity.mentions]) for entity in document.entities]


def test_an_entity_has_the_probability_of_all_its_mentions():
    links = {(1, 0): 0.9, (3, 0): 0.3, (3, 1): 0.3, (3, 2): 0.35}
    document = decode([(None, "Ann she Eve her")], range(4), coreference=links)
    assert entities(document) == [(None, ["Ann", "she", "her"]), (None, ["Eve"])]
    assert document.mentions[3].link_score == 0.6


def test_he_does_not_join_a_she():
    links = {(2, 1): 0.9, (3, 2): 0.6, (3, 0): 0.3}
    document = decode([(None, "Kim Sam she he")], range(4), coreference=links)
    assert entities(document) == [(None, ["Kim", "he"]), (None, ["Sam", "she"])]


def test_names_that_differ_in_one_word_stay_apart():
    links = {(2, 0): 0.9, (4, 0): 0.3, (4, 2): 0.6}
    document = decode([(None, "Mr Bell Mrs Bell Mr Bell")], [0, 2, 4], width=2, coreference=links)
    assert entities(document) == [(None, ["Mr Bell", "Mr Bell"]), (None, ["Mrs Bell"])]


def test_i_is_whoever_speaks():
    document = decode(
        [("Al", "I"), ("Bo", "me"), ("Al", "my")], range(3), coreference={(1, 0): 0.9, (2, 1): 0.9}
    )
    assert entities(document) == [("Al", ["I", "my"]), ("Bo", ["me"])]


def test_i_in_a_quotation_is_left_to_the_network():
    document = decode([("Al", 'I heard Eve say " I won "')], [0, 2, 5], coreference={(5, 2): 0.9})
    assert entities(document) == [("Al", ["I"]), (None, ["Eve", "I"])]


def test_you_is_the_other_of_two_speakers():
    document = decode([("Al", "I thank you"), ("Bo", "fine")], [0, 2], coreference={(2, 0): 0.9})
    assert entities(document) == [("Al", ["I"]), ("Bo", ["you"])]


def test_whoever_is_called_by_name_is_you_and_not_her():
    turns = [("Al", "Eve wrote"), ("Bo", "I see"), ("Cy", "Ida , can you call her"), ("Ida", "yes")]
    links = {(7, 2): 0.9, (9, 4): 0.6, (9, 0): 0.3}
    document = decode(turns, [0, 2, 4, 7, 9], coreference=links)
    assert entities(document) == [(None, ["Eve", "her"]), ("Bo", ["I"]), ("Ida", ["Ida", "you"])]
    assert document.mentions[4].link_score == 0.75


def test_among_several_you_leans_to_whoever_answers():
    turns = [("Al", "I"), ("Bo", "I"), ("Cy", "you"), ("Al", "yes")]
    document = decode(turns, range(3), coreference={(2, 0): 0.4, (2, 1): 0.5})
    assert entities(document) == [("Al", ["I", "you"]), ("Bo", ["I"])]


def test_you_may_be_a_speaker_who_has_not_been_mentioned():
    turns = [("Al", "I"), ("Bo", "hello"), ("Cy", "you"), ("Bo", "I")]
    document = decode(turns, [0, 2, 3], coreference={(2, 0): 0.9})
    assert entities(document) == [("Al", ["I"]), ("Bo", ["you", "I"])]


def test_turn_taking_does_not_make_a_speaker_of_a_you_that_means_anyone():
    turns = [("Al", "I"), ("Bo", "hello"), ("Cy", "you"), ("Bo", "yes")]
    document = decode(turns, [0, 2], coreference={(2, 0): 0.3})
    assert entities(document) == [("Al", ["I"]), (None, ["you"])]


@pytest.mark.parametrize(("chance", "meant"), [(0.6, None), (0.95, "Al")])
def test_between_two_he_is_the_listener_only_if_the_network_is_sure(chance, meant):
    links = {(2, 0): chance, (2, 1): 1 - chance}
    document = decode([("Al", "I Tom"), ("Bo", "he")], range(3), coreference=links)
    assert document.entities[document.mentions[2].entity].speaker == meant


def test_a_role_is_no_name():
    document = decode([("user", "I"), ("Bo Li", "user Bo")], range(3))
    assert entities(document) == [("user", ["I"]), (None, ["user"]), ("Bo Li", ["Bo"])]


def test_a_plural_is_made_of_its_likely_parts():
    document = decode([(None, "Al Bo Cy they")], range(4), part={(3, 0): 0.4, (3, 1): 0.02, (3, 2): 0.4})
    assert document.entities[3].parts == (0, 2)


def test_they_leaves_out_whoever_says_it():
    document = decode([("Al", "I Bo Cy they")], range(4), part={(3, 0): 0.3, (3, 1): 0.3, (3, 2): 0.3})
    assert document.entities[3].parts == (1, 2)


def test_bridges_and_deixis_must_pass_their_thresholds():
    bridges, deixis = {(1, 0): 0.5, (2, 0): 0.3}, {(3, 2): 0.6, (4, 2): 0.4}
    document = decode([(None, "house roof left that this")], range(5), bridge=bridges, deixis=deixis)
    assert [(link.anaphor.text, link.antecedent.text) for link in document.bridges] == [("roof", "house")]
    assert [(link.anaphor.text, link.text) for link in document.deixis] == [("that", "left")]


def test_a_returning_name_rejoins_its_bearer_however_far_back():
    document = decode([(None, "so Jane and Lydia met Jane")], [1, 3, 5], coreference={(5, 3): 0.7})
    assert entities(document) == [(None, ["Jane", "Jane"]), (None, ["Lydia"])]


def test_a_capital_that_only_opens_a_sentence_makes_no_name():
    document = decode([("Al", "People come"), ("Bo", "People go")], [0, 2])
    assert len(document.entities) == 2


def test_names_that_open_sentences_are_still_kept_apart():
    document = decode([("Al", "Ida came"), ("Bo", "Joy went")], [0, 2], coreference={(2, 0): 0.8})
    assert len(document.entities) == 2


def test_a_person_takes_a_quite_new_name_only_if_it_is_very_likely():
    turns = [(None, "so Robert or Bob met Ida")]
    document = decode(turns, [1, 3, 5], coreference={(3, 1): 0.95, (5, 1): 0.8})
    assert entities(document) == [(None, ["Robert", "Bob"]), (None, ["Ida"])]


def test_a_title_gives_the_gender():
    for pronoun, n_entities in (("he", 1), ("she", 2)):
        document = decode([(None, f"Mr Bell {pronoun}")], [0, 2], width={0: 2}, coreference={(2, 0): 0.8})
        assert len(document.entities) == n_entities


@pytest.mark.parametrize(
    ("label", "text", "is_speaker"),
    [
        ("Mr Bell", "Mr Bell rang", True),
        ("Mr Bell", "Mrs Bell , hello", False),
        ("Tom Bell", "Mrs Bell rang", False),
        ("Tom Bell", "Mr Bell , hello", True),
        ("Zoe\u0308 O’Brien", "Zoë O'Brien rang", True),
    ],
)
def test_a_name_joins_a_speaker_unless_its_title_may_mean_a_relative(label, text, is_speaker):
    document = decode([(label, "I agree"), ("Ann", text)], [0, 2], width={2: 2})
    assert len(document.entities) == (1 if is_speaker else 2)


def test_doubtful_mentions_that_nothing_links_to_are_dropped():
    assert (
        decode([(None, "The Hague , New York , New York")], [3, 6], width=2, score=0.4, kind="place").mentions
        == ()
    )


def test_a_well_known_person_does_not_take_a_relatives_name():
    text = "so " + "Mr Bell " * 13 + "Eva Bell"
    links = {(at, 1): 0.95 for at in range(3, 29, 2)}
    document = decode([(None, text)], range(1, 29, 2), width=2, coreference=links)
    assert [(entity.name, len(entity.mentions)) for entity in document.entities] == [
        ("Mr Bell", 13),
        ("Eva Bell", 1),
    ]
