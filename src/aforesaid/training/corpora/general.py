"""The `general` scheme, which no corpus has: derived from GUM's link types and syntax."""

from typing import NamedTuple

from aforesaid.document import Builder, Document, Mention, Span
from aforesaid.errors import InputError

_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM", "DET")


class Syntax(NamedTuple):
    part_of_speech: str
    tag: str
    relation: str
    parent: int | None
    """The position of the word that governs this one."""


def syntax_of(document: Document) -> list[Syntax]:
    """The tags and the dependency tree of a document that was read from CoNLL-U."""
    if not document.origin or document.origin.format != "conllu":
        raise InputError(f"{document.id}: GUM must be in CoNLL-U, because training needs its syntax")
    words = []
    for index, row in enumerate(document.origin.token_lines):
        number, _, _, part_of_speech, tag, _, parent, relation, *_ = document.origin.lines[row].split("\t")
        governor = None if parent in ("0", "_") else index + int(parent) - int(number)
        words.append(Syntax(part_of_speech, tag, relation, governor))
    return words


def to_general(document: Document, syntax: list[Syntax]) -> Document:
    """GUM's annotation with predicates set apart, clauses turned into deixis, and expletives marked."""
    position = {token: index for index, token in enumerate(document.tokens)}
    copular = {word.parent for word in syntax if word.relation == "cop"}
    builder = Builder(document)
    handles: dict[int, int] = {}
    for entity in document.entities:
        heads = [position[mention.head] if mention.head else 0 for mention in entity.mentions]
        has_subject = {syntax[head].parent for head in heads if syntax[head].relation.startswith("nsubj")}
        clause = None
        for mention, head in zip(entity.mentions, heads, strict=True):
            nominal = syntax[head].part_of_speech in _NOMINAL
            if _link(mention) == "disc" and (not nominal or head in copular or mention is entity.mentions[0]):
                clause = Span(mention.start, mention.end)
                continue
            predicate = head in has_subject or (
                _link(mention) == "pred" and mention is not entity.mentions[0]
            )
            # "I'm Ann" identifies rather than describes, and later mentions need the name.
            apart = predicate and syntax[head].part_of_speech not in ("PROPN", "PRON")
            key = (entity.id, mention.id) if apart else entity.id
            handles[mention.id] = builder.add_mention(key, mention.start, mention.end)
            if clause and not apart:
                builder.add_deixis(handles[mention.id], [clause])
                clause = None
        for part in entity.parts:
            builder.add_part(entity.id, part)
    for bridge in document.bridges:
        if bridge.anaphor.id in handles and bridge.antecedent.id in handles:
            builder.add_bridge(handles[bridge.anaphor.id], handles[bridge.antecedent.id])
    mentioned = {(mention.start, mention.end) for mention in document.mentions}
    for token, word in zip(document.tokens, syntax, strict=True):
        # GUM marks every pronoun that refers, and parses the "it" of weather and time as a plain subject.
        is_it = document.text[token.start : token.end].lower() == "it"
        if (is_it or word.relation == "expl") and token not in mentioned:
            builder.add_non_referring(*token)
    return builder.build()


def _link(mention: Mention) -> str | None:
    return dict(mention.attributes).get("link")
