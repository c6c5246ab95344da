from dataclasses import replace

import pytest
import udapi
from annotated import chains, documents, read_text, written
from corpus_samples import CONLLU, SAMPLES
from hypothesis import given

from aforesaid.document import Builder, Document
from aforesaid.errors import InputError

OWN_LAYOUT = """\
# newdoc id = demo
# global.Entity = GRP-etype-infstat-minspan-identity
1→The→_→_→_→_→2→det→_→Entity=(1-place-new-2-Red%2DHill
2→hill→_→_→_→_→0→root→_→_
3→there→_→_→_→_→2→advmod→_→Entity=1)

""".replace("→", "\t")


def with_udapi(content):
    document = udapi.Document()
    document.from_conllu_string(content)
    return document


def test_the_text_follows_the_spacing_and_has_only_words():
    [document] = read_text(CONLLU)
    assert document.text == "Tom's van hit Al.\nSaw a door fall off"
    assert len(document.tokens) == 11
    assert [turn.speaker for turn in document.turns] == ["Zoë", None]
    assert read_text(CONLLU.replace("# speaker = Zoë\n", ""))[0].text.count(".\n\nSaw") == 1
    assert document.origin.lines[document.origin.token_lines[3]].startswith("4\thit")


def test_annotation():
    [document] = read_text(CONLLU)
    van, tom, al, zero, door = document.mentions
    assert (document.text[slice(*van.head)], van.attributes) == ("van", (("infstat", "new"),))
    assert [document.text[slice(*piece)] for piece in door.spans] == ["a door", "off"]
    assert (zero.text, document.empty_nodes[zero.empty_nodes[0]].id) == ("", "0.1")
    assert document.entities[zero.entity].parts == (tom.entity, al.entity)
    assert [(b.anaphor, b.antecedent, b.relation) for b in document.bridges] == [(door, van, "part")]
    assert [entity.type for entity in document.entities] == ["object", "person", "person", "person", "object"]


def test_a_head_comes_from_the_tree_if_the_file_states_none():
    [document] = read_text(OWN_LAYOUT)
    [mention] = document.mentions
    assert (mention.head, mention.head_inferred, mention.min) == ((4, 8), True, ((4, 8),))
    assert dict(mention.attributes) == {"infstat": "new", "identity": "Red-Hill"}


@pytest.mark.parametrize("content", [SAMPLES["conllu"], OWN_LAYOUT])
def test_a_round_trip_changes_nothing(content):
    assert written(read_text(content), "conllu") == content


def test_a_response_keeps_the_columns_and_states_its_heads():
    [document] = read_text(OWN_LAYOUT)
    builder = Builder(replace(document, model="any"))
    builder.add_mention("x", 4, 14, head=document.tokens[2])
    assert written([builder.build()], "conllu").splitlines()[1:5] == [
        "# global.Entity = eid-etype-head-other",
        "1\tThe\t_\t_\t_\t_\t2\tdet\t_\t_",
        "2\thill\t_\t_\t_\t_\t0\troot\t_\tEntity=(e1--2",
        "3\tthere\t_\t_\t_\t_\t2\tadvmod\t_\tEntity=e1)",
    ]


def test_empty_nodes_and_gaps_survive_a_trip_through_json():
    [document] = read_text(CONLLU)
    content = written([Document.from_dict(document.to_dict())], "conllu")
    assert read_text(content) == [document]
    assert len(with_udapi(content).coref_mentions) == 5


def test_raw_text_is_split_into_words():
    [document] = read_text(written([Document(text="Ann didn't go. She slept.")], "conllu"))
    assert (document.text, len(document.tokens), len(document.sentences)) == (
        "Ann didn't go. She slept.",
        8,
        2,
    )


@given(documents(relations=True, gaps=True), documents(relations=True))
def test_udapi_finds_the_same_entities(first, second):
    expected = sorted(
        sorted(" ".join(one.text[slice(*piece)] for piece in m.pieces) for m in entity.mentions)
        for one in (first, second)
        for entity in one.entities
    )
    entities = with_udapi(written([first, second], "conllu")).coref_entities
    assert sorted(sorted(" ".join(w.form for w in m.words) for m in e.mentions) for e in entities) == expected


def test_the_layout_holds_for_later_documents():
    later = OWN_LAYOUT.replace("# global.Entity = GRP-etype-infstat-minspan-identity\n", "")
    first, second = read_text(OWN_LAYOUT + later)
    assert (chains(second), second.mentions) == ([["The hill there"]], first.mentions)
    assert written([first, second], "conllu") == OWN_LAYOUT * 2


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Entity=e1)|", "", "line 7: a mention of entity e1 opens but never closes"),
        ("Entity=e1)|", "Entity=e9)|", "line 9: a mention of entity e9 closes but was never opened"),
        ("Entity=e1)|", "Entity=e1|", "line 9: Entity=e1 is not a run of brackets"),
        ("4→hit→hit→", "4→hit→", "line 10: expected 10 columns separated by tabs, found 9"),
        ("4→hit", "7→hit", "line 10: expected word number 4, found '7'"),
        ("Bridge=e1<", "Bridge=e8<", "line 19: Bridge=e8<e5:part does not join two entities"),
        ("Entity=(e5[2/2]-object-2)", "_", "line 19: a mention of entity e5 lacks its last part"),
    ],
)
def test_faults_are_named(old, new, message):
    with pytest.raises(InputError, match=message):
        read_text(CONLLU.replace(old, new))
