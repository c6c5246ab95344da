"""One invented conversation in each transcript format."""

import json

_TURNS = [("Zoë", "Did you see René’s café?"), ("Bo", "Yes, it was “closed”."), ("Zoë", "He told me so.")]
_SEGMENTS = [
    {"start": n, "end": n + 0.5, "text": text, "speaker": name} for n, (name, text) in enumerate(_TURNS)
]


def _each(layout: str) -> str:
    return "".join(layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(_TURNS, 1))


TRANSCRIPTS = {
    "transcript": _each("{name}: {text}\n"),
    "vtt": "WEBVTT\n\n" + _each("{n}\n00:0{n}.000 --> 00:0{n}.500\n<v {name}>{text}</v>\n\n"),
    "srt": _each("{n}\n00:00:0{n},000 --> 00:00:0{n},500\n{name}: {text}\n\n"),
    "whisper": json.dumps({"segments": _SEGMENTS}, ensure_ascii=False, indent=1) + "\n",
    "chat": _each('{{"role": "user", "name": "{name}", "content": "{text}"}}\n'),
}
OTTER = _each("{name}  0:0{n}\n{text}\n\n")
