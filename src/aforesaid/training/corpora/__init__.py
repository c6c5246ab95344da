"""The corpora that a recipe can name, and which layers of which schemes each one teaches."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.formats import read
from aforesaid.training import everyday, meetings
from aforesaid.training.corpora import gum, partial, unlabelled
from aforesaid.training.example import EVERYTHING, IDENTITY, Example, Labels

OWN = "own"
"""Stands for the user's own annotated files."""
UNLABELLED = "unlabelled"
"""Its examples have no labels until a teacher gives them some."""

Folder = Callable[[str], Path]
"""Gives the train folder of a name in the corpora."""


class Corpus(NamedTuple):
    examples: Callable[[Folder], Iterable[Example]]
    dev: dict[str, str]
    """The sets to score on: each one's title, and a pattern for its files."""
    credits: tuple[tuple[str, str, str], ...]
    """For each source: its name, who made it, and its stated terms."""


def read_examples(root: Path, corpus: str, most: int | None = None) -> list[Example]:
    """The corpus's train split, or its first `most` documents."""

    def folder(name: str) -> Path:
        path = root / name if name == UNLABELLED else root / name / "train"
        if not path.is_dir():
            raise InputError(f"{path}: no such folder; the recipe's {corpus!r} is read from it")
        return path

    return list(islice((one for one in CORPORA[corpus].examples(folder) if one.document.tokens), most))


def own_examples(documents: Iterable[Document], scheme: str) -> list[Example]:
    """A user's documents teach mentions, coreference, and each other relation that any of them has."""
    documents = [document for document in documents if document.tokens]
    has = {
        "non_referring": any(document.non_referring for document in documents),
        "bridge": any(document.bridges for document in documents),
        "part": any(entity.parts for document in documents for entity in document.entities),
        **dict.fromkeys(("deixis", "segment"), any(document.deixis for document in documents)),
    }
    layers = [layer for layer in EVERYTHING if has.get(layer, True)]
    return [Example.of(document, {scheme: Labels.of(document, layers)}) for document in documents]


def _gum(folder: Folder) -> Iterator[Example]:
    return gum.examples(read(folder("gum")), read(folder("ontogum")), read(folder("gumbridge")))


def _gum_permissive(folder: Folder) -> Iterator[Example]:
    return gum.examples(filter(gum.is_permissive, read(folder("gum"))), read(folder("ontogum")), None)


def _ontogum(folder: Folder) -> Iterator[Example]:
    for document in read(folder("ontogum")):
        yield Example(document, {"ontonotes": Labels.of(document, IDENTITY)})


def _codi_crac(folder: Folder) -> Iterator[Example]:
    for document in read(folder("codi-crac")):
        expletives = tuple(item for item in document.non_referring if item.kind == "expletive")
        general = replace(document, non_referring=expletives)
        labels = {
            "arrau": Labels.of(document, EVERYTHING),
            "general": Labels.of(general, ("coreference", "non_referring", "part")),
        }
        yield Example.of(document, labels)


def _meetings(folder: Folder) -> Iterator[Example]:
    layers = [layer for layer in EVERYTHING if layer != "bridge"]
    for document in meetings.labelled(unlabelled.read_passages(folder(UNLABELLED) / meetings.TEXTS_FILE)):
        labels = {"arrau": Labels.of(document, layers), "general": Labels.of(document, ["coreference"])}
        yield Example(document, labels)


def _litbank(folder: Folder) -> Iterator[Example]:
    for document in read(folder("litbank")):
        labels = {"litbank": Labels.of(document, IDENTITY), "general": Labels.of(document, ["coreference"])}
        yield Example.of(document, labels)


def _everyday(_: Folder) -> Iterator[Example]:
    for document in everyday.read_split("train"):
        yield Example(document, {"general": Labels.of(document, EVERYTHING)})


_GUM_CREDIT = "Zeldes 2017, and the Georgetown students named in its licence"
_GUM = (
    "GUM",
    _GUM_CREDIT,
    "Labels CC BY 4.0. Texts vary by genre: some are CC BY, some share-alike, some non-commercial and "
    "share-alike, and some not listed in its licence.",
)
_ONTOGUM = ("OntoGUM", "Zhu, Pradhan and Zeldes 2021; machine-converted from GUM", "As GUM.")
_GUM_DEV = {"GUM": "gum/dev/*", "OntoGUM": "ontogum/dev/*"}
_WINOBIAS = {
    f"WinoBias type {kind}, {side}-stereotypical": f"winobias/dev/dev_type{kind}_{side}_*"
    for kind in (1, 2)
    for side in ("pro", "anti")
}
CORPORA = {
    "gum": Corpus(
        _gum,
        _GUM_DEV,
        (_GUM, _ONTOGUM, ("GUMBridge", "Levine and Zeldes 2025", "None stated. The texts are GUM's.")),
    ),
    "gum-permissive": Corpus(
        _gum_permissive,
        _GUM_DEV,
        (
            (
                f"GUM: {', '.join(gum.PERMISSIVE_GENRES)}",
                _GUM_CREDIT,
                "Labels CC BY 4.0; texts CC BY or CC BY-SA.",
            ),
            _ONTOGUM,
        ),
    ),
    "ontogum": Corpus(_ontogum, {"OntoGUM": "ontogum/dev/*"}, (_GUM, _ONTOGUM)),
    "codi-crac": Corpus(
        _codi_crac,
        {
            "CODI-CRAC LIGHT": "codi-crac/dev/light*",
            "CODI-CRAC AMI": "codi-crac/dev/AMI*",
            "CODI-CRAC Persuasion": "codi-crac/dev/Persuasion*",
        },
        (("CODI-CRAC 2022", "Yu et al. 2022; Khosla et al. 2021", "None stated."),),
    ),
    "litbank": Corpus(
        _litbank, {"LitBank": "litbank/dev/*"}, (("LitBank", "Bamman, Lewke and Mansoor 2020", "CC BY 4.0."),)
    ),
    "gap": Corpus(
        lambda folder: partial.gap(folder("gap")),
        {"GAP": "gap/dev/*", **_WINOBIAS},
        (("GAP", "Webster, Recasens, Axelrod and Baldridge 2018", "Apache 2.0. The texts are Wikipedia's."),),
    ),
    "friends": Corpus(
        lambda folder: partial.friends(folder("friends")),
        {},
        (
            (
                "Character Identification",
                "Zhou and Choi 2018",
                "Apache 2.0; silent on the television scripts.",
            ),
        ),
    ),
    "qa-it": Corpus(
        lambda folder: partial.qa_it(folder("qa-it")),
        {},
        (("QA-It", "Lee, Lutz and Choi 2016", "Apache 2.0; silent on the Yahoo Answers text."),),
    ),
    "everyday": Corpus(
        _everyday, {}, (("Everyday texts", "This project; model-written and model-labelled", "MIT."),)
    ),
    "meetings": Corpus(
        _meetings,
        {},
        (
            (
                "AMI meetings, from QMSum",
                "The AMI Consortium; Zhong et al. 2021; model-labelled for this project",
                "MIT; silent on the transcripts.",
            ),
        ),
    ),
    UNLABELLED: Corpus(
        lambda folder: unlabelled.examples(folder(UNLABELLED)),
        {},
        (("Unlabelled texts", "Labelled by the teacher", "Those of each text, and of the teacher."),),
    ),
}
