"""Reading a transcript from a string, with its format told from its content alone."""

from aforesaid.formats.files import parse


def turns_of(content: str, format: str, *, times: bool = False) -> list[tuple]:
    found, (document,) = parse(content, "talk")
    assert found == format
    turns = [(turn.speaker, turn.text, turn.start_time, turn.end_time) for turn in document.turns]
    return [turn if times else turn[:2] for turn in turns]
