"""The corpora that a recipe can name, and which layers of which schemes each one teaches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from aforesaid.document import Bridge, Document, Mention
from aforesaid.errors import InputError
from aforesaid.formats import read
from aforesaid.training.example import Example, Labels
from aforesaid.training.general import syntax_of, to_general

_IDENTITY = ("mention", "coreference")
_EVERYTHING = (*_IDENTITY, "non_referring", "segment", "bridge", "part", "deixis")


Split = Callable[[str], Iterator[Document]]
"""Gives the train documents in a folder of the corpora."""


class Corpus(NamedTuple):
    examples: Callable[[Split], Iterator[Example]]
    dev: dict[str, str]
    """The sets to score on: each one's title, and a pattern for its files."""
    credits: tuple[tuple[str, str, str], ...]
    """For each source: its name, who made it, and its stated terms."""


def read_examples(root: Path, corpus: str, most: int | None = None) -> list[Example]:
    """The corpus's train split, or its first `most` documents."""

    def split(name: str) -> Iterator[Document]:
        folder = root / name / "train"
        if not folder.is_dir():
            raise InputError(f"{folder}: no such folder; the recipe's {corpus!r} is read from it")
        return islice((document for document in read(folder) if document.tokens), most)

    return list(CORPORA[corpus].examples(split))


def _gum(split: Split) -> Iterator[Example]:
    """GUM, OntoGUM and GUMBridge label the same text, so one pass of the encoder learns from all three."""
    ontogum, gumbridge = (
        {tuple(_forms(document)): document for document in split(name)} for name in ("ontogum", "gumbridge")
    )
    for document in split("gum"):
        forms, syntax = tuple(_forms(document)), syntax_of(document)
        unknown = set()
        if forms in gumbridge:
            document = _with_bridges_of(gumbridge[forms], document)
        else:
            unknown.add("bridge")  # GUM's own bridges are too sparse to say where there is none
        labels = {
            "gum": Labels.of(document, {*_IDENTITY, "bridge", "part"} - unknown),
            "general": Labels.of(to_general(document, syntax), {*_EVERYTHING} - unknown),
        }
        if forms in ontogum:
            labels["ontonotes"] = Labels.of(ontogum[forms], _IDENTITY)
        yield Example(document, labels, [(word.tag, word.relation) for word in syntax])


def _ontogum(split: Split) -> Iterator[Example]:
    for document in split("ontogum"):
        yield Example(document, {"ontonotes": Labels.of(document, _IDENTITY)})


def _codi_crac(split: Split) -> Iterator[Example]:
    for document in split("codi-crac"):
        expletives = tuple(item for item in document.non_referring if item.kind == "expletive")
        general = replace(document, non_referring=expletives)
        labels = {
            "arrau": Labels.of(document, _EVERYTHING),
            "general": Labels.of(general, ("coreference", "non_referring", "part")),
        }
        yield Example(document, labels)


def _litbank(split: Split) -> Iterator[Example]:
    for document in split("litbank"):
        labels = {"litbank": Labels.of(document, _IDENTITY), "general": Labels.of(document, ["coreference"])}
        yield Example(document, labels)


_GUM_TEXTS = (
    "Labels CC BY 4.0. Texts vary by genre: some are CC BY, some share-alike, some non-commercial and "
    "share-alike, and some not listed in its licence."
)
_GUM = ("GUM", "Zeldes 2017, and the Georgetown students named in its licence", _GUM_TEXTS)
_ONTOGUM = ("OntoGUM", "Zhu, Pradhan and Zeldes 2021; machine-converted from GUM", "As GUM.")
CORPORA = {
    "gum": Corpus(
        _gum,
        {"GUM": "gum/dev/*", "OntoGUM": "ontogum/dev/*"},
        (_GUM, _ONTOGUM, ("GUMBridge", "Levine and Zeldes 2025", "None stated. The texts are GUM's.")),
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
}


def _forms(document: Document) -> Iterator[str]:
    return (document.text[start:end] for start, end in document.tokens)


def _with_bridges_of(source: Document, document: Document) -> Document:
    """The two have the same words, but not the same spaces between them."""
    starts = {old.start: new.start for old, new in zip(source.tokens, document.tokens, strict=True)}
    ends = {old.end: new.end for old, new in zip(source.tokens, document.tokens, strict=True)}
    mentions = {(mention.start, mention.end): mention for mention in document.mentions}

    def twin(mention: Mention) -> Mention | None:
        return mentions.get((starts[mention.start], ends[mention.end]))

    pairs = [(twin(bridge.anaphor), twin(bridge.antecedent)) for bridge in source.bridges]
    return replace(document, bridges=tuple(Bridge(one, other) for one, other in pairs if one and other))
