import asyncio
import pickle

import pytest

pytest.importorskip("llama_index.core")

from llama_index.core import Document
from llama_index.core.ingestion import IngestionCache, IngestionPipeline
from llama_index.core.node_parser import SentenceSplitter
from llama_index.core.schema import TextNode

from aforesaid.integrations.llamaindex import AforesaidTransformer

TEXT, REWRITTEN = "Maria lost her keys.", "Maria lost Maria's keys."


def test_a_pipeline_splits_the_rewritten_text_and_leaves_its_input_alone():
    document = Document(text=TEXT, id_="a", metadata={"page": 1})
    steps = [AforesaidTransformer(min_score=0), SentenceSplitter(tokenizer=str.split)]
    (node,) = IngestionPipeline(transformations=steps).run(documents=[document])
    assert (node.text, node.ref_doc_id, node.metadata) == (REWRITTEN, "a", {"page": 1})
    assert document.text == TEXT


def test_the_cache_tells_settings_apart():
    cache = IngestionCache()

    def run(**options):
        pipeline = IngestionPipeline(
            transformations=[AforesaidTransformer(min_score=0, **options)], cache=cache
        )
        return pipeline.run(nodes=[TextNode(text=TEXT)])[0].text

    assert run() == REWRITTEN != run(annotate=True)


def test_a_pickled_transformer_can_be_awaited():
    transformer = pickle.loads(pickle.dumps(AforesaidTransformer(min_score=0)))
    nodes = asyncio.run(transformer.acall([TextNode(text=TEXT), TextNode(text="")]))
    assert [node.text for node in nodes] == [REWRITTEN, ""]


def test_a_misspelt_option_is_refused():
    with pytest.raises(ValueError, match="speaker"):
        AforesaidTransformer(speaker=True)


@pytest.mark.parametrize("wrong", [[TEXT], Document(text=TEXT)])
def test_anything_but_a_list_of_its_own_kind_is_refused(wrong):
    with pytest.raises(ValueError, match="a list of LlamaIndex nodes"):
        AforesaidTransformer()(wrong)
