"""Reading and writing files. `registry` lists the formats."""

from aforesaid.formats.files import find, read, render, write
from aforesaid.formats.registry import READABLE, WRITABLE

__all__ = ["READABLE", "WRITABLE", "find", "read", "render", "write"]
