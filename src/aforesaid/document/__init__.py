"""The one data model, for gold and predicted annotation alike."""

from aforesaid.document.builder import Builder
from aforesaid.document.document import Document
from aforesaid.document.items import (
    ENTITY_TYPES,
    Bridge,
    Deixis,
    EmptyNode,
    Entity,
    Mention,
    NonReferring,
    Origin,
    Span,
    Turn,
)

__all__ = [
    "ENTITY_TYPES",
    "Bridge",
    "Builder",
    "Deixis",
    "Document",
    "EmptyNode",
    "Entity",
    "Mention",
    "NonReferring",
    "Origin",
    "Span",
    "Turn",
]
