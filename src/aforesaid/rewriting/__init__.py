"""Replacing anaphors by names, grammatically, and leaving everything else as it is."""

from aforesaid.rewriting.chunks import rewrite_chunks
from aforesaid.rewriting.confidence import DEFAULT_MIN_SCORE
from aforesaid.rewriting.result import Edit, Rewritten
from aforesaid.rewriting.rewriter import rewrite

__all__ = ["DEFAULT_MIN_SCORE", "Edit", "Rewritten", "rewrite", "rewrite_chunks"]
