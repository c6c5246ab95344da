"""The keys under which chat exports and data sets keep a message's speaker and text."""

from collections.abc import Mapping, Sequence
from typing import Any

_SPEAKER_KEYS = (
    "speaker",
    "name",
    "sender",
    "sender_name",
    "from",
    "author",
    "user_profile",
    "username",
    "user",
)
_NAME_KEYS = ("real_name", "name", "username", "id")
_TEXT_KEYS = ("text", "content", "message", "body", "value")
_DOCUMENT_KEYS = ("subject", "title", "label")
_SHAREGPT_TOOLS = ("function_call", "observation")


def is_message(record: Mapping[str, Any]) -> bool:
    """Whether only a chat has these keys. Reviews have an author or a user too, and emails a sender."""
    match record:
        case {"from": str(), "value": str()} | {"user": _, "ts": _} | {"type": "human" | "ai", "content": _}:
            return True
        case {"sender": _} | {"sender_name": _}:
            return _first(record, _TEXT_KEYS) is not None and record.keys().isdisjoint(_DOCUMENT_KEYS)
    return False


def standard(message: object) -> object:
    """A message under the keys that `as_document` reads. What is unknown is left for it to refuse."""
    if not isinstance(message, Mapping):
        return message
    match message:
        case {"role": _, "parts": list(parts)}:  # Gemini
            said = [part for part in parts if not (isinstance(part, dict) and part.get("thought"))]
            return {"content": said, **message}
        case {"role": _} if (text := _first(message, _TEXT_KEYS)) is not None:
            return {"content": text, **message}
        case {"role": _} | {"speaker": _, "text": _}:
            return message
        case {"from": str(role), "value": text}:  # ShareGPT
            return {"role": "tool" if role in _SHAREGPT_TOOLS else role, "content": text}
        case {"type": "human" | "ai" | "system" | "tool" as role, "content": _}:  # LangChain
            return {"role": role, **message}
        case {"subtype": "channel_join" | "channel_leave"}:  # Slack
            return {"role": "system"}
        case {"type": str(kind)} if kind != "message" and _first(message, ("text", *_SPEAKER_KEYS)) is None:
            return message  # a model's reasoning, or a tool's output
        case _ if (text := _first(message, _TEXT_KEYS)) is not None:
            speaker = _first(message, _SPEAKER_KEYS)
            name = _first(speaker, _NAME_KEYS) if isinstance(speaker, dict) else speaker
            return {**message, "speaker": name, "text": text} if text else {"role": name, "content": text}
    return message


def _first(record: Mapping[str, Any], keys: Sequence[str]) -> object:
    return next((record[key] for key in keys if record.get(key) is not None), None)
