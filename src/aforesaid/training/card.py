"""A model's card: what it was made from, on what terms, and how well it does."""

from collections.abc import Iterable, Mapping, Sequence

from aforesaid.training.corpora import CORPORA
from aforesaid.training.recipe import Recipe


def card(
    recipe: Recipe, steps: int, exported: Mapping[str, float], floats: Mapping[str, float], *, cut: bool
) -> str:
    """`cut` says that the run, and the dev sets with it, were cut short."""
    sources = [credit for corpus in recipe.corpora for credit in CORPORA[corpus].credits]
    scores = [(title, f"{exported[title]:.1f}", f"{floats[title]:.1f}") for title in exported]
    scope = "the first documents of each dev split, as the run was cut short" if cut else "the dev splits"
    return f"""\
# {recipe.name}

An aforesaid model for English anaphora: `{recipe.encoder}`, fine-tuned for {steps:,} steps with seed \
{recipe.seed}, and exported to ONNX with its transformer in int8.

## Training data

Only train splits were used. The encoder and each corpus have terms of their own, which may bear on your \
use of these weights.

{_table(("Corpus", "Credit", "Stated terms"), sources)}

## Scores

CoNLL F1 on {scope}, from the corpus's words with predicted mentions and exact matching. Each corpus is \
resolved under its own scheme. Singletons count, but in OntoGUM, and so do split antecedents. \
`aforesaid evaluate CORPUS --model FOLDER` gives the int8 column.

{_table(("Corpus", "int8", "Before export"), scores)}
"""


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
