import string

import pytest

SENTENCES = [
    # word, part of speech, parent, relation, brackets
    """{name} PROPN 4 nsubj (1-person-new-coref)
    is AUX 4 cop _
    a DET 4 det (1-person-giv-pred
    pilot NOUN 0 root 1)""",
    """It PRON 2 expl _
    rained VERB 0 root (2-event-new-disc)|Bridge=1<2""",
    """That PRON 2 nsubj (2-event-giv-coref)
    upset VERB 0 root _
    her PRON 2 obj (1-person-giv-ana)""",
]


def gum_document(name):
    lines = [f"# newdoc id = GUM_{name}", "# global.Entity = GRP-etype-infstat-link"]
    for sentence in SENTENCES:
        for number, row in enumerate(sentence.format(name=name).splitlines(), 1):
            word, tag, parent, relation, brackets = row.split()
            misc = "_" if brackets == "_" else f"Entity={brackets}"
            lines.append("\t".join([str(number), word, "_", tag, tag, "_", parent, relation, "_", misc]))
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """An invented corpus in the layout of GUM and its two companions."""
    root = tmp_path_factory.mktemp("corpora")
    for folder in ("gum/train", "gum/dev", "ontogum/train", "gumbridge/train"):
        (root / folder).mkdir(parents=True)
        for name in ("Ann", "Eve", "Ida", "Joy"):
            (root / folder / f"{name}.conllu").write_text(gum_document(name))
    return root


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """A real BERT, tiny and untrained, that spells every word out."""
    transformers = pytest.importorskip("transformers", reason="needs the train extra")
    folder = tmp_path_factory.mktemp("encoder")
    letters = string.ascii_lowercase
    vocabulary = [
        "[PAD]",
        "[UNK]",
        "[CLS]",
        "[SEP]",
        "[MASK]",
        *"?:",
        *letters,
        *(f"##{letter}" for letter in letters),
    ]
    (folder / "vocab.txt").write_text("\n".join(vocabulary))
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    transformers.set_seed(0)
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(
        folder
    )
    return folder


@pytest.fixture
def untrained(corpora, encoder):
    """Makes the network of a published system's recipe."""
    from aforesaid.training.corpora import read_examples
    from aforesaid.training.published import new_system
    from aforesaid.training.recipe import read_recipe

    def make(name):
        recipe = read_recipe(name, {"encoder.name": str(encoder), "stages": "[{corpora.gum = 1}]"})
        return new_system(recipe, {"gum": read_examples(corpora, "gum")}).eval()

    return make
