import asyncio

import pytest

pytest.importorskip("langchain_core")

from langchain_core.documents import Document

from aforesaid.integrations.langchain import AforesaidTransformer

TEXT = "Maria lost her keys."


def test_documents_are_rewritten_and_the_originals_left_alone():
    original = Document(TEXT, id="a", metadata={"tags": ["x"]})
    rewritten, empty = AforesaidTransformer(min_score=0).transform_documents([original, Document("")])
    assert rewritten == Document("Maria lost Maria's keys.", id="a", metadata={"tags": ["x"]})
    assert empty.page_content == ""
    rewritten.metadata["tags"].append("y")
    assert original == Document(TEXT, id="a", metadata={"tags": ["x"]})


def test_options_apply_when_awaited():
    transformer = AforesaidTransformer(min_score=0, annotate=True)
    (document,) = asyncio.run(transformer.atransform_documents([Document(TEXT)]))
    assert document.page_content.startswith("Maria lost her [Maria")


def test_misspelt_or_misplaced_options_are_refused():
    with pytest.raises(ValueError, match="speaker"):
        AforesaidTransformer(speaker=True)
    with pytest.raises(ValueError, match="annotate"):
        AforesaidTransformer().transform_documents([], annotate=True)


@pytest.mark.parametrize("wrong", [[TEXT], Document(TEXT)])
def test_anything_but_a_list_of_its_own_kind_is_refused(wrong):
    with pytest.raises(ValueError, match="a list of LangChain Documents"):
        AforesaidTransformer().transform_documents(wrong)
