import math

import pytest

torch = pytest.importorskip("torch", reason="needs the train extra")

from aforesaid import Document  # noqa: E402
from aforesaid.document import Builder  # noqa: E402
from aforesaid.training.published.mrc import Dialogue, answer_loss  # noqa: E402
from aforesaid.training.recipe import MrcSettings  # noqa: E402


def asked(untrained, **settings):
    builder = Builder(Document.from_tokens([["a", "hut"], ["its", "roof"], ["no"]], ["Al", "Bo", "Al"]))
    builder.add_mention("hut", 0, 5)
    builder.add_mention("roof", 6, 14)
    document, windower = builder.build(), untrained("mrc-bridging").windower
    questions = Dialogue(document, windower, MrcSettings(**settings)).questions(document.mentions[1])

    def spelt(subwords):
        return " ".join(map(windower.tokenizer.id_to_token, subwords)).replace(" ##", "")

    return [
        (spelt(q.subwords), [spelt(q.subwords[a : b + 1]) for a, b in q.answers.values()]) for q in questions
    ]


def test_the_query_comes_before_the_separated_utterances(untrained):
    query = "[CLS] what is related of its roof ? [SEP]"
    whole = f"{query} [SEP] al : a hut [SEP] bo : its roof [SEP] al : no [SEP]"
    assert asked(untrained) == [(whole, ["a hut"])]
    assert asked(untrained, context=15) == [(f"{query} a hut [SEP] bo : its roof [SEP]", ["a hut"])]
    assert asked(untrained, context=14) == []


def test_the_loss_is_the_likelihood_of_the_start_and_the_end():
    logits = torch.tensor([[0.2, 0.5, 0.3], [0.1, 0.1, 0.8]]).log()
    assert answer_loss(logits, torch.tensor([1, 2])).item() == pytest.approx(-math.log(0.5 * 0.8))
