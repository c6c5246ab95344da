import pickle

import pytest

import aforesaid

spacy = pytest.importorskip("spacy")

TEXT = "Maria lost her keys."
OTHER = "Tom said that he was tired."


def pipeline(**config):
    """No test imports the component, so spaCy can find it only through the entry point."""
    nlp = spacy.blank("en")
    nlp.add_pipe("aforesaid", config=config)
    return nlp


def clusters(doc):
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_the_model_is_opened_on_first_use():
    nlp = pipeline(model="nowhere")
    with pytest.raises(aforesaid.AforesaidError, match="unknown model"):
        nlp(TEXT)


def test_chains_are_span_groups_numbered_from_one():
    doc = pipeline()(TEXT)
    assert clusters(doc) == {"coref_clusters_1": ["Maria", "her"]}
    assert doc.spans["coref_clusters_1"].attrs["name"] == "Maria"
    assert doc._.aforesaid == aforesaid.resolve(TEXT)


def test_mentions_grow_to_the_pipelines_own_tokens():
    nlp = pipeline()
    doc = nlp(spacy.tokens.Doc(nlp.vocab, words=["Maria lost", "her", "keys", "."]))
    assert clusters(doc) == {"coref_clusters_1": ["Maria lost", "her"]}


def test_settings_survive_saving_the_pipeline(tmp_path):
    pipeline(prefix="chain", singletons=True).to_disk(tmp_path)
    assert clusters(spacy.load(tmp_path)(TEXT)) == {"chain_1": ["Maria", "her"], "chain_2": ["her keys"]}


def test_a_second_run_replaces_only_its_own_groups():
    doc = pipeline(singletons=True)(TEXT)
    doc.spans["mine"] = [doc[:1]]
    assert set(pipeline()(doc).spans) == {"coref_clusters_1", "mine"}


def test_results_survive_a_docbin_and_the_component_a_pickle():
    nlp = pipeline()
    doc = pickle.loads(pickle.dumps(nlp.get_pipe("aforesaid")))(nlp.make_doc(TEXT))
    data = spacy.tokens.DocBin(docs=[doc], store_user_data=True).to_bytes()
    (loaded,) = spacy.tokens.DocBin(store_user_data=True).from_bytes(data).get_docs(nlp.vocab)
    assert clusters(loaded) == {"coref_clusters_1": ["Maria", "her"]}
    assert loaded._.aforesaid == doc._.aforesaid


@pytest.mark.parametrize("n_process", [1, 2])
def test_pipe_gives_what_single_calls_give(n_process):
    nlp, texts = pipeline(), [TEXT, "", OTHER]
    alone = [(clusters(doc), doc._.aforesaid) for doc in map(nlp, texts)]
    piped = nlp.pipe(texts, batch_size=2, n_process=n_process)
    assert [(clusters(doc), doc._.aforesaid) for doc in piped] == alone
