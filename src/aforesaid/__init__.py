"""Works out what every expression in an English text or conversation refers to.

>>> import aforesaid
>>> doc = aforesaid.resolve("Maria met Tom. She gave him her keys.")
>>> [[mention.text for mention in chain.mentions] for chain in doc.chains]
[['Maria', 'She', 'her'], ['Tom', 'him']]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from aforesaid.document import Bridge, Deixis, Document, Entity, Mention, NonReferring, Span, Turn
from aforesaid.errors import AforesaidError, AforesaidWarning, InputError, ModelError

if TYPE_CHECKING:
    from aforesaid.formats import read, write
    from aforesaid.resolver import Conversation, ResolvedTurn, Resolver, load, resolve, resolve_many
    from aforesaid.rewriting import Edit, Rewritten, rewrite, rewrite_chunks
    from aforesaid.scoring import Score, Scores, score

__all__ = [
    "AforesaidError",
    "AforesaidWarning",
    "Bridge",
    "Conversation",
    "Deixis",
    "Document",
    "Edit",
    "Entity",
    "InputError",
    "Mention",
    "ModelError",
    "NonReferring",
    "ResolvedTurn",
    "Resolver",
    "Rewritten",
    "Score",
    "Scores",
    "Span",
    "Turn",
    "load",
    "read",
    "resolve",
    "resolve_many",
    "rewrite",
    "rewrite_chunks",
    "score",
    "write",
]

# Imported on first use, so that scoring a file doesn't wait for ONNX Runtime.
_PACKAGES = {
    "formats": ("read", "write"),
    "resolver": ("Conversation", "ResolvedTurn", "Resolver", "load", "resolve", "resolve_many"),
    "rewriting": ("Edit", "Rewritten", "rewrite", "rewrite_chunks"),
    "scoring": ("Score", "Scores", "score"),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("aforesaid")
        for package, names in _PACKAGES.items():
            if name in names:
                return getattr(import_module(f"aforesaid.{package}"), name)
        raise AttributeError(f"module 'aforesaid' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
