"""JSON lists of chat messages or turns: bare, under a key such as "messages", or a message a line."""

import json
import re
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from aforesaid.document import Document
from aforesaid.errors import AforesaidWarning, InputError
from aforesaid.formats.block import at_line, stem
from aforesaid.formats.json import values
from aforesaid.text.messages import is_message
from aforesaid.text.sources import as_document

_JSON = re.compile(r'\s*(?:\[\s*){0,2}\{\s*"')
_PAIRS = re.compile(r'\s*\[\s*\[\s*"')
_KEY = re.compile(r'"(?:role|speaker)"\s*:|"(?:messages|turns)"\s*:\s*\[|"conversations?"\s*:\s*\[\s*\{')


def detect(lines: Sequence[str]) -> bool:
    content = "\n".join(lines)
    if not _JSON.match(content):
        return bool(_PAIRS.match(content))
    try:
        return bool(_KEY.search(content)) or is_message(
            json.JSONDecoder().raw_decode(content, content.index("{"))[0]
        )
    except (RecursionError, ValueError):
        return False


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    conversations = list(_conversations(list(values(lines, path))))
    for position, (number, name, messages) in enumerate(conversations, 1):
        with at_line(path, number):
            if not isinstance(messages, list) or any(isinstance(message, str) for message in messages):
                raise InputError("expected a list of messages, each an object or a [speaker, text] pair")
            document = as_document(messages)
        if document.turns and not any(turn.speaker for turn in document.turns):
            message = f'{path}: a conversation names no speakers; give each message a "speaker" or a "role"'
            warnings.warn(message, AforesaidWarning, 2)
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
        case {"conversations": list(messages)} | {"conversation": list(messages)}:
            return messages
        case [dict() | list(), *_]:
            return item
    return None
