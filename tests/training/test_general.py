import aforesaid
from aforesaid import Document
from aforesaid.document import Builder
from aforesaid.training.corpora import read_examples
from aforesaid.training.corpora.general import syntax_of, to_general
from aforesaid.training.example import Labels


def test_general_parts_predicates_clauses_and_expletives_from_the_chains(corpora):
    (gum,) = aforesaid.read(corpora / "gum/train/Ann.conllu")
    general = to_general(gum, syntax_of(gum))
    assert [[mention.text for mention in entity.mentions] for entity in general.entities] == [
        ["Ann", "her"],
        ["a pilot"],
        ["That"],
    ]
    assert [(link.anaphor.text, link.text) for link in general.deixis] == [("That", "rained")]
    assert [item.text for item in general.non_referring] == ["It"]


def test_one_text_teaches_three_schemes_their_own_layers(corpora):
    (example,) = read_examples(corpora, "gum", most=1)
    assert example.labels["ontonotes"].layers == {"mention", "coreference"}
    assert "deixis" in example.labels["general"].layers - example.labels["gum"].layers
    assert example.heads[2, 3] == 3


def test_a_pronoun_for_a_coordination_has_its_conjuncts_as_parts():
    builder = Builder(Document.from_tokens([["Al", "and", "Bo", "say", "they", "won"]]))
    for entity, start, end in [("both", 0, 9), ("al", 0, 2), ("bo", 7, 9), ("both", 14, 18)]:
        builder.add_mention(entity, start, end)
    assert Labels.of(builder.build(), ["part"]).targets["part"][4, 4] == [1, 2]
