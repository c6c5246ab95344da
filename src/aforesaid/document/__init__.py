"""The one data model, for gold and predicted annotation alike."""

from aforesaid.document.builder import Builder
from aforesaid.document.document import Document
from aforesaid.document.items import (
    ENTITY_TYPES,
    Bridge,
    Cluster,
    Deixis,
    EmptyNode,
    Entity,
    LooseBridge,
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
    "Cluster",
    "Deixis",
    "Document",
    "EmptyNode",
    "Entity",
    "LooseBridge",
    "Mention",
    "NonReferring",
    "Origin",
    "Span",
    "Turn",
]
