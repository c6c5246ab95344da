"""Invented documents for the tests of everything that shows a result."""

import re

from aforesaid.document import Builder, Document, Span

TURNS = [
    ("Ann", "I viewed a house with Maria on Monday. She loved it, but the roof leaks.", 1.0, 6.0),
    ("Bo", "That worries me. Did you tell Tom?", 6.5, 9.0),
    ("Ann", "Maria rang him. They are meeting his builder at the house tomorrow.", 9.5, 15.0),
    ("Bo", "Good. It is raining all week, so she should ask him for a quote.", 75.0, 80.0),
]


def annotated(text: str, *mentions: tuple[str, int, int]) -> Document:
    """The text with `(entity, start, end)` mentions."""
    builder = Builder(Document(text=text))
    for mention in mentions:
        builder.add_mention(*mention)
    return builder.build()


def conversation() -> Document:
    """Four turns that hold all six relations."""
    document = Document.from_turns(TURNS)
    builder = Builder(document)

    def find(words: str, number: int = 1) -> Span:
        return Span(*list(re.finditer(rf"\b{words}\b", document.text))[number - 1].span())

    def add(entity: str, entity_type: str, *places: Span) -> int:
        builder.set_type(entity, entity_type)
        return min(builder.add_mention(entity, *place, score=0.9) for place in places)

    add("Ann", "person", find("I"), find("you"))
    add("Bo", "person", find("me"))
    add("Maria", "person", find("Maria"), find("She"), find("Maria", 2), find("she"))
    add("Tom", "person", find("Tom"), find("him"), find("his"))
    add("builder", "person", find("his builder"), find("him", 2))
    add("both", "person", find("They"))
    for words, entity_type in [("Monday", "time"), ("tomorrow", "time"), ("a quote", "abstract")]:
        add(words, entity_type, find(words))
    house = add("house", "place", find("a house"), find("it"), find("the house"))
    builder.add_bridge(add("roof", "object", find("the roof")), house)
    builder.add_deixis(add("leak", "event", find("That")), [find("the roof leaks")])
    builder.add_non_referring(*find("It"))
    for speaker in ("Ann", "Bo"):
        builder.set_speaker(speaker, speaker)
    for part in ("Maria", "Tom"):
        builder.add_part("both", part)
    return builder.build()


def quoting(words: str) -> Document:
    """A document with the words in every place where a user's text can stand."""
    document = Document.from_turns([(words, words)] * 3)
    builder = Builder(Document(id=words, text=document.text, turns=document.turns))
    first, second, third = (Span(turn.start, turn.end) for turn in document.turns)
    one, other = builder.add_mention("x", *first, head=first), builder.add_mention("x", *second)
    builder.set_speaker("x", words)  # which makes them its name, unaltered
    builder.add_bridge(other, one)
    builder.add_deixis(other, [first])
    builder.add_non_referring(*third, kind=words)
    return builder.build()
