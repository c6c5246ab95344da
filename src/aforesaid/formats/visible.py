"""Text that is safe to print, because nothing in it can command a terminal."""

import re

# Control characters but for tab and line feed, and the marks that reorder the text after them.
_COMMANDING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    r"""The text with every line end as a line feed, and other control characters spelt out, as in `\x1b`."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return _COMMANDING.sub(lambda found: ascii(found[0])[1:-1], text)
