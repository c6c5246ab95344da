"""The dev splits, against the counts in the corpora's README."""

import pytest
import udapi
from annotated import read_text, written

from aforesaid import formats
from aforesaid.evaluation.conventions import marks_singletons, scheme_of
from aforesaid.scoring import score

# documents, tokens, mentions, chains, bridges; then the scheme, and whether singletons are marked
EXPECTED = {
    "codi-crac": ((51, 42_282, 10_931, 1_194, 1_378), "arrau", True),
    "gum": ((30, 28_119, 7_897, 1_102, 232), "gum", True),
    "ontogum": ((30, 28_119, 3_818, 855, 0), "ontonotes", False),
    "gumbridge": ((30, 28_119, 7_910, 1_104, 698), "gum", True),
    "litbank": ((10, 20_438, 3_053, 213, 0), "litbank", True),
    "mudoco": ((691, 29_256, 6_513, 2_224, 0), None, False),
    "winobias": ((1_584, 21_680, 3_198, 1_584, 0), "ontonotes", False),
}


@pytest.mark.parametrize("corpus", EXPECTED)
@pytest.mark.filterwarnings("ignore:.*leaving out")
def test_counts_conventions_and_round_trip(shared, corpus):
    documents = list(formats.read(shared / "corpora" / corpus / "dev"))
    sizes = [
        (1, len(d.tokens), len(d.mentions), len(d.chains), len(d.bridges + d.loose_bridges))
        for d in documents
    ]
    counts = tuple(map(sum, zip(*sizes, strict=True)))
    assert (counts, scheme_of(documents), marks_singletons(documents)) == EXPECTED[corpus]

    some = documents[::8]
    format = some[0].origin.format.replace("webanno", "ua")
    content = written(some, format)
    assert {one.f1 for one in score(some, read_text(content)).metrics.values()} == {100}
    if format == "conllu":
        checked = udapi.Document()
        checked.from_conllu_string(content)
        assert len(checked.coref_mentions) == sum(len(document.mentions) for document in some)
