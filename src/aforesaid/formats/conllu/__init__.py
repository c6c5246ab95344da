"""CorefUD: CoNLL-U with mentions as brackets in the MISC column."""

from aforesaid.formats.conllu.reader import detect, read
from aforesaid.formats.conllu.writer import write

__all__ = ["detect", "read", "write"]
