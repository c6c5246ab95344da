"""Whatever a caller may pass as a text or a conversation, to a document."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from aforesaid.document import Document
from aforesaid.document.layout import Said, checked_text, checked_turn
from aforesaid.errors import InputError
from aforesaid.text.messages import standard

Source = str | Document | Sequence[Sequence[str | None] | Mapping[str, Any]]

_SILENT_ROLES = ("system", "developer", "tool", "function")
_MESSAGE_KEYS = {"content", "text", "tool_calls", "function_call", "refusal"}
_TEXT_PARTS = ("text", "input_text", "output_text")
_A_TURN = 'a (speaker, text) pair, {"speaker": …, "text": …} or {"role": …, "content": …}'


def as_document(source: object) -> Document:
    """A string is prose, and a list of turns or chat messages is a conversation. No text is altered.

    Each pair or `{"speaker", "text"}` is one turn. Messages that hold nobody's words are left out:
    those of the system and of tools, and those without text.
    """
    if isinstance(source, Document):
        return source
    if isinstance(source, str):
        return Document(text=source)
    if not isinstance(source, list | tuple):
        raise InputError(f"expected a string, a list of turns or a Document, not {_describe(source)}")
    if source and all(isinstance(item, str | Document) for item in source):
        raise InputError(
            "a list of texts is not one document: pass it to resolve_many, "
            "or give a conversation as a list of (speaker, text) pairs"
        )
    turns: list[Said] = []
    for number, item in enumerate(source, 1):
        try:
            turns += _turns(item)
        except InputError as error:
            raise InputError(f"item {number} of the conversation: {error}") from None
    return Document.from_turns(turns)


def _describe(source: object) -> str:
    kind = type(source).__name__
    if isinstance(source, bytes | bytearray | memoryview):
        return f"{kind}; decode it first, as in data.decode('utf-8')"
    if isinstance(source, os.PathLike):
        return "a path; open the file with aforesaid.read"
    if isinstance(source, Mapping):
        return f"{kind}; pass the list of messages itself, or a saved result to Document.from_dict"
    if isinstance(source, Iterator):
        return f"{kind}; pass many documents, as read gives them, to resolve_many, or wrap turns in list()"
    return kind


def _turns(item: object) -> list[Said]:
    """The turn that an item holds, if it holds one."""
    if hasattr(item, "model_dump"):  # a reply as the OpenAI and Anthropic clients return it
        item = item.model_dump()
    match item := standard(item):
        case [_, _] | [_, _, _, _]:
            return [checked_turn(item)]
        case {"role": role} if role in _SILENT_ROLES:
            return []
        case {"role": role, **rest} if not _MESSAGE_KEYS.isdisjoint(rest):
            text = checked_text(rest["text"]) if "text" in rest else _content(rest.get("content"))
            return (
                [checked_turn((rest.get("speaker") or rest.get("name") or role, text))]
                if text.strip()
                else []
            )
        case {"text": text, **rest}:
            speaker = rest.get("speaker", rest.get("name"))
            return [checked_turn((speaker, text, rest.get("start_time"), rest.get("end_time")))]
        case {"type": str(kind), **rest} if kind != "message" and _is_silent(rest):
            return []  # a function call, its output or a model's reasoning
    raise InputError(f"expected {_A_TURN}")


def _is_silent(item: Mapping[Any, Any]) -> bool:
    return "speaker" not in item and ("content" not in item or item.get("summary") is not None)


def _content(content: object) -> str:
    if not isinstance(content, list | tuple):
        return "" if content is None else checked_text(content)
    texts = []
    for part in content:
        if not isinstance(part, Mapping):
            texts.append(checked_text(part))
        elif part.get("type") in _TEXT_PARTS or (part.get("type") is None and part.get("text")):
            texts.append(checked_text(part.get("text")))
    return "\n".join(filter(None, texts))
