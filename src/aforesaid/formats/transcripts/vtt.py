"""WebVTT, as Teams, Zoom and YouTube write it."""

import html
import re
from collections.abc import Iterator, Sequence

from aforesaid.document import Document
from aforesaid.formats.block import AS_TEXT, bad_line
from aforesaid.formats.transcripts import subtitles
from aforesaid.formats.transcripts.cues import Cue, document_of
from aforesaid.formats.transcripts.subtitles import Caption

_HEADER = re.compile(r"WEBVTT(?:\s|\Z)")
_NO_SPEECH = re.compile(r"|WEBVTT(?:\s-.*)?|(?:Kind|Language|X-[A-Z-]+)[:=].*")
_ASIDE = re.compile(r"NOTE(?:\s|\Z)|(?:STYLE|REGION)\s*\Z")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?(?:\s([^<>]*))?>")
_TAG = re.compile(r"<rt>[^<>]*</rt>|</?\w[^<>]*>")
_WORD_TIME = re.compile(r"\d><c>")
_LONG_NUMBER = re.compile(r"&#(?=\d{10})")  # no character, and more than `html.unescape` may convert


def detect(lines: Sequence[str]) -> bool:
    opening = subtitles.opening(lines)
    return "WEBVTT" in opening or any(map(_HEADER.match, opening[:1]))


def read(lines: Sequence[str], path: str) -> Iterator[Document]:
    kept = list(_without_asides(lines))
    captions = subtitles.captions(kept, path)
    if not captions and not all(map(_NO_SPEECH.fullmatch, map(str.strip, kept))):
        raise bad_line(path, 1, f"expected WEBVTT and timed cues; for prose, {AS_TEXT}")
    if any(map(_VOICE.search, lines)):
        yield document_of(_cues_by_voice(captions), path)
        return
    captions = [one._replace(lines=list(filter(None, map(_plain, one.lines)))) for one in captions]
    if any(map(_WORD_TIME.search, lines)):
        captions = list(_without_repeats(captions))
    yield document_of(subtitles.cues_by_label(captions), path)


def _without_asides(lines: Sequence[str]) -> Iterator[str]:
    """Blanks comments and styles, so that the other lines keep their numbers."""
    aside = False
    for before, line in zip(["", *lines], lines, strict=False):
        if not before.strip():
            aside = bool(_ASIDE.match(line))
        aside = aside and not subtitles.TIMING.match(line)
        yield "" if aside else line


def _cues_by_voice(captions: Sequence[Caption]) -> Iterator[Cue]:
    speaker = None
    for lines, start, end in captions:
        unvoiced, *voiced = _VOICE.split(" ".join(lines))
        yield Cue(speaker, _plain(unvoiced), start, end)
        for name, text in zip(voiced[::2], voiced[1::2], strict=True):
            speaker = " ".join(_plain(name or "").split()) or None
            yield Cue(speaker, _plain(text), start, end)


def _without_repeats(captions: Sequence[Caption]) -> Iterator[Caption]:
    """Automatic captions roll: each cue shows the line before it again."""
    shown: list[str] = []
    for caption in captions:
        yield caption._replace(lines=caption.lines[1:] if caption.lines[:1] == shown else caption.lines)
        shown = caption.lines[-1:] or shown


def _plain(text: str) -> str:
    return html.unescape(_LONG_NUMBER.sub("&amp;#", _TAG.sub("", text))).strip()
