"""Telling talk from documents that have labels too: glossaries, release notes, agendas and FAQs."""

import re
from collections.abc import Sequence
from itertools import groupby

from aforesaid.formats.transcripts.cues import Cue
from aforesaid.formats.transcripts.labels import split_label

TALK = re.compile(
    r"[?!]|\b(?:i|me|my|we|us|our|you|your|"
    r"yes|yeah|no|ok|okay|sure|hi|hey|hello|morning|afternoon|evening|welcome|thanks|please|sorry)\b",
    re.IGNORECASE,
)
_THIRD_PERSON = re.compile(r"\b(?:he|him|his|she|her|it|they|them|their)\b", re.IGNORECASE)
# A glossary's pronouns follow its definitions. One in a turn's first sentence points to the turn before.
_REPLY = re.compile(r"(?:it|they)\b|[^.]{0,200}\b(?:(?:he|him|his|she|her|them)\b|it\.)", re.IGNORECASE)
_MARKDOWN = re.compile(r"(?:#{1,6}|[-*+]|\d{1,2}\.)\s|\*\*|```|~~~|===")
_FAQ_LABEL = re.compile(r"(?:Q|A|Question|Answer)\s?\d*", re.IGNORECASE)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me)\b")


def is_talk(cues: Sequence[Cue], *, in_sections: bool = False) -> bool:
    """One sign will do where speakers take turns. Otherwise a stray "you" proves nothing."""
    runs = groupby((cue for cue in cues if cue.speaker), lambda cue: cue.speaker)
    turns = [(speaker, " ".join(cue.text for cue in run)) for speaker, run in runs]
    talking = sum(bool(TALK.search(text) or _REPLY.match(text)) for _, text in turns)
    if len(dict(turns)) < len(turns) and not in_sections:
        return talking > 0 or any(_THIRD_PERSON.search(text) for _, text in turns)
    return talking > 0 and 2 * talking >= len(turns)


def is_faq(cues: Sequence[Cue], lines: Sequence[str]) -> bool:
    """Questions and answers in Markdown, unless whoever answers says "I", as in an interview."""
    said = [(cue.speaker.upper(), cue.text) for cue in cues if cue.speaker]
    return (
        all(_FAQ_LABEL.fullmatch(label) for label, _ in said)
        and any(map(_MARKDOWN.match, lines))
        and not any(_FIRST_PERSON.search(text) for label, text in said if label.startswith("A"))
    )


def without_code(lines: Sequence[str]) -> list[str]:
    """Blanks fenced code, which names no speakers. A fence may open after a label."""
    kept = list(lines)
    opened = None
    for row, line in enumerate(lines):
        # Tildes above a blank line part the scenes of a story.
        tildes = line.startswith("~~~") and (opened is not None or any(lines[row + 1 : row + 2]))
        if not (tildes or line.count("```") % 2):
            continue
        if split_label(line):
            opened = row + 1
        elif opened is None:
            opened = row
        else:
            kept[opened : row + 1] = [""] * (row + 1 - opened)
            opened = None
    return kept
