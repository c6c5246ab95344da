"""JSON lists of chat messages or turns: bare, under "messages" or "turns", or a message a line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from aforesaid.document import Document
from aforesaid.errors import InputError
from aforesaid.formats.block import at_line, stem
from aforesaid.formats.json import values
from aforesaid.text.sources import as_document

_JSON = re.compile(r'\s*(?:\[\s*){0,2}\{\s*"')
_PAIRS = re.compile(r'\s*\[\s*\[\s*"')
_KEY = re.compile(r'"(?:role|speaker)"\s*:|"(?:messages|turns)"\s*:\s*\[')


def detect(lines: Sequence[str]) -> bool:
    content = "\n".join(lines)
    return bool(_PAIRS.match(content) or (_JSON.match(content) and _KEY.search(content)))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    conversations = list(_conversations(list(values(lines, path))))
    for position, (number, name, messages) in enumerate(conversations, 1):
        with at_line(path, number):
            if not isinstance(messages, list) or any(isinstance(message, str) for message in messages):
                raise InputError("expected a list of messages, each an object or a [speaker, text] pair")
            document = as_document(messages)
        unnamed = stem(path) if len(conversations) == 1 else f"{stem(path)}-{position}"
        yield replace(document, id=str(name) if isinstance(name, str | int) else unnamed)


def _conversations(items: list[tuple[int, Any]]) -> Iterator[tuple[int, object, object]]:
    """The line, the id and the messages of each. `values` has already taken the outer arrays apart."""
    if any(_messages_in(item) is not None for _, item in items):
        for number, item in items:
            yield number, item.get("id") if isinstance(item, dict) else None, _messages_in(item)
    elif items and len({number for number, _ in items}) == len(items):
        yield items[0][0], None, [item for _, item in items]
    else:
        for number, array in groupby(items, lambda item: item[0]):
            yield number, None, [item for _, item in array]


def _messages_in(item: object) -> object:
    match item:
        case {"turns": [], "text": str(text)} if text:
            return [{"text": text}]
        case {"messages": messages} | {"turns": messages}:
            return messages
        case [dict() | list(), *_]:
            return item
    return None
