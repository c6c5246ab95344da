"""CoNLL-2012: a token a line, with coreference in the last column."""

from aforesaid.formats.conll.reader import detect, read
from aforesaid.formats.conll.writer import write

__all__ = ["detect", "read", "write"]
