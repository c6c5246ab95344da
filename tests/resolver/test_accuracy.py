import re
from pathlib import Path

import pytest

import aforesaid
from aforesaid.evaluation.run import evaluate

CARD = (Path(aforesaid.__file__).parent / "models/fast/README.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("title", "path"),
    [("GUM", "gum/dev"), ("CODI-CRAC Persuasion", "codi-crac/dev/Persuasion_dev.2022.CONLLUA")],
)
def test_the_bundled_model_scores_what_its_card_says(shared, title, path):
    stated = float(re.search(rf"\| {title} \| ([\d.]+) \|", CARD)[1])
    result = evaluate(aforesaid.load(), list(aforesaid.read(shared / "corpora" / path)))
    # Rounding in int8 products differs a little between processors.
    assert result.scores.conll == pytest.approx(stated, abs=0.5)
