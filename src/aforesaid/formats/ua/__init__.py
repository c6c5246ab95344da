"""Universal Anaphora (CONLLUA): a column each for identity, bridging and discourse deixis."""

from aforesaid.formats.ua.reader import detect, read
from aforesaid.formats.ua.writer import write

__all__ = ["detect", "read", "write"]
