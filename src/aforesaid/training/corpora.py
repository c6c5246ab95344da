"""The corpora that a recipe can name, and which layers of which schemes each one teaches."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from aforesaid.document import Bridge, Document, Mention, NonReferring
from aforesaid.errors import InputError
from aforesaid.formats import conll, conllu, ua, webanno
from aforesaid.training.example import Example, Labels
from aforesaid.training.general import syntax_of, to_general

_IDENTITY = ("mention", "coreference")
_EVERYTHING = (*_IDENTITY, "non_referring", "segment", "bridge", "part", "deixis")


def read_examples(root: Path, corpus: str) -> list[Example]:
    if corpus not in _CORPORA:
        raise InputError(f"unknown corpus {corpus!r} in the recipe; the corpora are {', '.join(_CORPORA)}")
    return list(_CORPORA[corpus](root))


def _gum(root: Path) -> Iterator[Example]:
    """GUM, OntoGUM and GUMBridge label the same text, so one pass of the encoder learns from all three."""
    ontogum, gumbridge = (
        {tuple(_forms(document)): document for document in _train_split(root, name)}
        for name in ("ontogum", "gumbridge")
    )
    for document in _train_split(root, "gum"):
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


def _codi_crac(root: Path) -> Iterator[Example]:
    for document in _train_split(root, "codi-crac"):
        expletives = tuple(item for item in document.non_referring if _is_expletive(document, item))
        general = replace(document, non_referring=expletives)
        labels = {
            "arrau": Labels.of(document, _EVERYTHING),
            "general": Labels.of(general, ("coreference", "non_referring", "part")),
        }
        yield Example(document, labels)


def _litbank(root: Path) -> Iterator[Example]:
    for document in _train_split(root, "litbank"):
        labels = {"litbank": Labels.of(document, _IDENTITY), "general": Labels.of(document, ["coreference"])}
        yield Example(document, labels)


_CORPORA: dict[str, Callable[[Path], Iterator[Example]]] = {
    "gum": _gum,
    "codi-crac": _codi_crac,
    "litbank": _litbank,
}


def _train_split(root: Path, corpus: str) -> Iterator[Document]:
    folder = root / corpus / "train"
    if not folder.is_dir():
        raise InputError(
            f"{folder}: no such folder; --corpora must hold NAME/train and NAME/dev for each corpus"
        )
    reader = {"gum": conllu, "ontogum": conllu, "gumbridge": webanno, "codi-crac": ua, "litbank": conll}[
        corpus
    ]
    return (d for p in sorted(folder.iterdir()) for d in reader.read(p.read_text().split("\n"), str(p)))


def _forms(document: Document) -> Iterator[str]:
    return (document.text[start:end] for start, end in document.tokens)


def _is_expletive(document: Document, item: NonReferring) -> bool:
    return item.kind == "expletive"


def _with_bridges_of(source: Document, document: Document) -> Document:
    """The two have the same words, but not the same spaces between them."""
    starts = {old.start: new.start for old, new in zip(source.tokens, document.tokens, strict=True)}
    ends = {old.end: new.end for old, new in zip(source.tokens, document.tokens, strict=True)}
    mentions = {(mention.start, mention.end): mention for mention in document.mentions}

    def twin(mention: Mention | NonReferring) -> Mention | None:
        return mentions.get((starts[mention.start], ends[mention.end]))

    pairs = [(twin(bridge.anaphor), twin(bridge.antecedent)) for bridge in source.bridges]
    return replace(document, bridges=tuple(Bridge(one, other) for one, other in pairs if one and other))
