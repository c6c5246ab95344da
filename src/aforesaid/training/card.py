"""A model's card: what it was made from, on what terms, and how well it does."""

from collections.abc import Iterable, Mapping, Sequence

from aforesaid.training.corpora import CORPORA, OWN
from aforesaid.training.recipe import Recipe

Scores = Mapping[str, Mapping[str, float]]
"""For each dev set, each measure."""

_SYSTEMS = {
    "aforesaid": "An aforesaid model for English anaphora, exported to ONNX with its transformer in int8",
    "e2e": "The end-to-end coreference model of Lai, Bui and Kim (2022)",
    "pointer": "The mention detector and pointer network of Kim, Kim and Kim (2021)",
    "mrc": "The reading-comprehension model for bridging of Kim, Kim and Kim (2021)",
}


def card(recipe: Recipe, steps: int, scores: Scores, exported: Scores | None, *, cut: bool) -> str:
    """`exported` has the scores in int8. `cut` says that the run and the dev sets were cut short."""
    sources = dict.fromkeys(credit for corpus in recipe.corpora for credit in _credits(corpus))
    if exported:
        scores = {
            title: {**exported[title], **{f"{name} before export": value for name, value in floats.items()}}
            for title, floats in scores.items()
        }
    names = list(dict.fromkeys(name for measures in scores.values() for name in measures))
    rows = [[title, *(f"{one[n]:.1f}" if n in one else "" for n in names)] for title, one in scores.items()]
    scope = "the first documents of each dev split, as the run was cut short" if cut else "the dev splits"
    entities = f" Its entities come from `{recipe.mrc.entities}`." if recipe.system == "mrc" else ""
    return f"""\
# {recipe.name}

{_SYSTEMS[recipe.system]}: `{recipe.init or recipe.encoder.name}`, fine-tuned for {steps:,} steps with seed \
{recipe.seed}.{entities}

## Training data

Only train splits were used. The model that it started from and each corpus have terms of their own, \
which may bear on your use of these weights.

{_table(("Corpus", "Credit", "Stated terms"), sources)}

## Scores

On {scope}, from the corpus's words with predicted mentions and exact matching, as \
`aforesaid evaluate CORPUS --model FOLDER` gives them. Each corpus is resolved under its own scheme. \
Singletons count, but in OntoGUM, and so do split antecedents.

{_table(("Corpus", *names), rows)}
"""


def _credits(corpus: str) -> Iterable[tuple[str, str, str]]:
    return [("The trainer's own files", "", "")] if corpus == OWN else CORPORA[corpus].credits


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
