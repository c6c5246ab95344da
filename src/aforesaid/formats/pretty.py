"""For reading in a terminal: the text with its chains marked, then its entities and other relations."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from rich.console import Console
from rich.text import Text

from aforesaid.document import Document, Entity, Mention
from aforesaid.formats.brackets import Run, bracket, distribute, subscript
from aforesaid.formats.visible import visible

# The terminal's own colours, which suit its background.
_COLOURS = ("cyan", "yellow", "magenta", "green", "blue", "red")
_LISTED = 8  # different wordings in one list

Row = tuple[Text, Text]
"""A label, and a body that is wrapped beside it."""


def write(documents: Iterable[Document], stream: TextIO) -> None:
    console = Console(file=stream, force_jupyter=False)
    for number, document in enumerate(documents):
        if number:
            stream.write("\n")
        for line in _Report(document, console).lines():
            # Left to write for itself, rich would end the program when a pipe closes.
            with console.capture() as capture:
                console.print(line, soft_wrap=True)
            stream.write(capture.get())


class _Report:
    def __init__(self, document: Document, console: Console) -> None:
        self._document = document
        self._console = console
        self._colours = _colours(document)

    def lines(self) -> Iterator[Text]:
        document = self._document
        counts = f"{counted(len(document.mentions), 'mention')}, {counted(len(document.chains), 'chain')}"
        yield Text.assemble((f"{_brief(document.id)}: " if document.id else "", "bold"), (counts, "dim"))
        if document.text.strip():
            yield Text()
            yield from self._table(list(self._text()))
        for heading, rows in self._sections().items():
            if rows:
                yield Text(f"\n{heading}", "bold")
                yield from self._table(rows, indent=2)

    def _text(self) -> Iterator[Row]:
        document = self._document
        # Whatever lies between turns goes with the turn before, so that no text is left out.
        starts = [0, *(turn.start for turn in document.turns[1:])]
        speakers = [turn.speaker for turn in document.turns] or [None]
        marked = distribute((m for m in document.mentions if m.entity in self._colours), starts)
        styles = {e.speaker: self._colours[e.id] for e in document.entities if e.speaker}
        ends = [*starts[1:], len(document.text)]
        for speaker, start, end, mentions in zip(speakers, starts, ends, marked, strict=True):
            label = _span(f"{_brief(speaker, 24)}:", f"bold {styles.get(speaker, '')}") if speaker else Text()
            end = start + len(document.text[start:end].rstrip())
            yield label, Text.assemble(*map(self._styled, bracket(document.text, mentions, start, end)))

    def _styled(self, run: Run) -> tuple[str, str]:
        colour = "" if run.entity is None else self._colours[run.entity]
        return visible(run.text), f"dim {colour}" if run.is_bracket else colour

    def _sections(self) -> dict[str, list[Row]]:
        document, quote = self._document, self._quote
        entities = document.entities
        others = [entity.name for entity in entities if not _is_listed(entity)]
        arrow = _span("→  ", "dim")
        return {
            "Entities": [self._entity(entity) for entity in entities if _is_listed(entity)],
            f"Mentioned once ({len(others)})": [(Text(), _listing(others))] if others else [],
            "Bridges": [(quote(link.anaphor), arrow + quote(link.antecedent)) for link in document.bridges],
            "Split antecedents": [
                (quote(plural.mentions[0]), arrow + Text(" + ").join(map(self._name, plural.parts)))
                for plural in entities
                if plural.parts
            ],
            "Discourse deixis": [
                (quote(link.anaphor), arrow + f"“{_brief(link.text, 120)}”") for link in document.deixis
            ],
            "Non-referring": [
                (Text(_brief(item.text)), Text(self._context(item.start, item.end), "dim"))
                for item in document.non_referring
            ],
        }

    def _entity(self, entity: Entity) -> Row:
        number = str(entity.id).rjust(len(str(len(self._document.entities) - 1)))
        kind = ", ".join(filter(None, [entity.type, entity.speaker and "speaker"]))
        label = Text.assemble(
            (f"{number} {_brief(entity.name)}", self._colours[entity.id]), (kind and f" ({kind})", "dim")
        )
        return label, _listing([mention.text for mention in entity.mentions])

    def _quote(self, mention: Mention) -> Text:
        return self._numbered(mention.text, mention.entity)

    def _name(self, entity: int) -> Text:
        return self._numbered(self._document.entities[entity].name, entity)

    def _numbered(self, text: str, entity: int) -> Text:
        return _span(f"[{_brief(text)}]{subscript(entity)}", self._colours[entity])

    def _context(self, start: int, end: int) -> str:
        """The expression with the few words after it, up to the end of their line."""
        following = self._document.text[end : end + 80].partition("\n")[0]
        return f"“{_brief(self._document.text[start:end] + following, 50)}”"

    def _table(self, rows: Sequence[Row], indent: int = 0) -> Iterator[Text]:
        """Lines are wrapped only for a terminal, so that a file can be searched."""
        widest = max(label.cell_len for label, _ in rows)
        margin = indent + (widest and widest + 2)
        room = self._console.width - margin
        for label, body in rows:
            head = Text(" " * indent) + label + " " * (margin - indent - label.cell_len)
            wraps = self._console.is_terminal and room >= 20
            lines = body.wrap(self._console, room) if wraps else body.split(allow_blank=True)
            for number, line in enumerate(lines):
                line = (Text(" " * margin) if number else head) + line
                line.rstrip()
                yield line


def _colours(document: Document) -> dict[int, str]:
    """The entities to mark. Neighbouring chains differ in colour; a singleton in a relation has none."""
    related = [end.entity for link in document.bridges for end in (link.anaphor, link.antecedent)]
    related += [link.anaphor.entity for link in document.deixis]
    related += [one for plural in document.entities if plural.parts for one in (plural.id, *plural.parts)]
    colours = dict.fromkeys(related, "")
    idle = list(_COLOURS)  # the one unseen for longest is first
    for mention in document.mentions:
        if _is_listed(document.entities[mention.entity]):
            colour = colours[mention.entity] = colours.get(mention.entity) or idle[0]
            idle.remove(colour)
            idle.append(colour)
    return colours


def _is_listed(entity: Entity) -> bool:
    return len(entity.mentions) > 1 or bool(entity.speaker)


def _listing(texts: Sequence[str]) -> Text:
    """Each wording once, with how often it occurs."""
    counts = list(Counter(map(_brief, texts)).items())
    items = [Text.assemble(text, (f" ×{n}" if n > 1 else "", "dim")) for text, n in counts[:_LISTED]]
    if rest := sum(n for _, n in counts[_LISTED:]):
        items.append(Text(f"{rest} more", "dim"))
    return Text(" · ").join(items)


def _span(text: str, style: str) -> Text:
    """Unlike `Text(text, style)`, this does not lend its style to what is added to it."""
    return Text.assemble((text, style))


def _brief(text: str, limit: int = 32) -> str:
    line = " ".join(text[: 100 * limit].split())
    return visible(line if len(line) <= limit else line[: limit - 1].rstrip() + "…")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
