"""Writing Universal Anaphora. A document that was read from it keeps every other column and comment."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from aforesaid.document import Document, Mention, NonReferring, Origin, Span
from aforesaid.document.deixis import clusters_of
from aforesaid.formats.block import is_newdoc
from aforesaid.formats.grid import Grid, Run, cell, one_line
from aforesaid.formats.losses import Losses
from aforesaid.formats.ua.markables import BRIDGING, DEIXIS, IDENTITY, NOM_SEM, PSEUDO, write_column

_HEADER = (
    "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC "
    "IDENTITY BRIDGING DISCOURSE_DEIXIS REFERENCE NOM_SEM"
)
_HOLDS = {
    *("speakers", "entity types", "heads", "minimal spans", "gaps in mentions", "corpus labels"),
    *("split antecedents", "bridging", "deixis", "non-referring expressions"),
}
_SEMANTIC = ("Entity_Type", "Genericity")

Entry = tuple[list[Run], dict[str, str]]


def write(documents: Iterable[Document], stream: TextIO) -> None:
    with Losses("ua", holds=_HOLDS) as losses:
        stream.write(f"{_HEADER}\n")
        for number, document in enumerate(documents, 1):
            grid = Grid(document, number, losses)
            origin, cells = grid.source("ua"), _Columns(grid).cells()
            stream.write(f"# newdoc id = {one_line(grid.name)}\n")
            token = 0
            for line in _old_lines(origin) if origin else _new_lines(grid):
                if line and not line.startswith("#"):
                    columns = line.split()
                    columns += ["_"] * (NOM_SEM + 1 - len(columns))
                    for column, found in cells.items():
                        columns[column] = found.get(token, "_")
                    line, token = "\t".join(columns), token + 1
                stream.write(f"{line}\n")


def _old_lines(origin: Origin) -> Iterator[str]:
    stripped = map(str.strip, origin.lines)
    lines = [line for line in stripped if not is_newdoc(line) and not line.startswith("# global.columns")]
    yield from lines
    if lines and lines[-1]:
        yield ""


def _new_lines(grid: Grid) -> Iterator[str]:
    name, turn = cell(grid.name), None
    for number, tokens in enumerate(grid.sentences, 1):
        if grid.document.turns and turn != grid.turn_of[tokens[0]]:
            turn = grid.turn_of[tokens[0]]
            yield f"# turn_id = {name}-t{turn + 1}"
            yield f"# speaker = {one_line(grid.speakers[tokens[0]]) or '-'}"
        yield f"# sent_id = {name}-{number}"
        yield f"# text = {' '.join(cell(grid.words[token]) for token in tokens)}"
        yield from (f"{token + 1} {cell(grid.words[token])}" for token in tokens)
        yield ""


class _Columns:
    def __init__(self, grid: Grid) -> None:
        self._grid, self._document = grid, grid.document
        items: list[Mention | NonReferring] = [*self._document.mentions, *self._document.non_referring]
        own_ids = [dict(item.attributes).get("MarkableID", "") for item in items]
        if not all(own_ids) or len(set(own_ids)) < len(items):
            own_ids = [f"markable_{number}" for number in range(1, len(items) + 1)]
        plurals = defaultdict(list)
        for entity in self._document.entities:
            for part in entity.parts:
                plurals[part].append(entity.id)
        # Mentions come first, so a mention's id is its position here.
        self._entries = [
            self._entry(n, *pair, plurals) for n, pair in enumerate(zip(items, own_ids, strict=True))
        ]
        self._by_pieces = {item.pieces: self._entries[n] for n, item in reversed(list(enumerate(items)))}

    def cells(self) -> dict[int, dict[int, str]]:
        identity = [
            (runs, {k: v for k, v in fields.items() if k not in _SEMANTIC}) for runs, fields in self._entries
        ]
        semantics = [
            (runs, {k: fields[k] for k in ("MarkableID", *_SEMANTIC) if k in fields})
            for runs, fields in self._entries
            if any(name in fields for name in _SEMANTIC)
        ]
        columns = {IDENTITY: identity, BRIDGING: self._bridges(), DEIXIS: self._deixis(), NOM_SEM: semantics}
        return {column: write_column(entries) for column, entries in columns.items()}

    def _entry(
        self, number: int, item: Mention | NonReferring, id: str, plurals: dict[int, list[int]]
    ) -> Entry:
        labels: dict[str, str | None]
        if isinstance(item, Mention):
            entity = self._document.entities[item.entity]
            first = item.id == entity.mentions[0].id
            name, minimal = str(entity.id + 1), item.min or ([item.head] if item.head else [])
            labels = {"SemType": "dn" if first else "do", "Entity_Type": entity.type}
            element_of: Sequence[int] = plurals.get(entity.id, ()) if first else ()
        else:
            name, minimal = f"{len(self._document.entities) + number + 1}{PSEUDO}", item.min
            labels, element_of = {"SemType": item.kind or "unknown"}, item.part_of
        runs = self._grid.runs(item.pieces)
        fields = {"EntityID": name, "MarkableID": id, "Min": _range(self._grid.runs(minimal))} | labels
        fields |= dict(item.attributes) | {"EntityID": name, "MarkableID": id}
        fields["ElementOf"] = ",".join(str(plural + 1) for plural in element_of)
        return runs, {name: value for name, value in fields.items() if value}

    def _bridges(self) -> Iterator[Entry]:
        at, by_pieces = self._entries, self._by_pieces
        links = [(at[b.anaphor.id], at[b.antecedent.id], b.relation) for b in self._document.bridges] + [
            (by_pieces[b.anaphor], by_pieces[b.antecedent], b.relation)
            for b in self._document.loose_bridges
            if b.anaphor in by_pieces and b.antecedent in by_pieces
        ]
        for (runs, anaphor), (anchor_runs, anchor), relation in links:
            if anchor_runs:
                fields = {"MarkableID": anaphor["MarkableID"]} | ({"Rel": relation} if relation else {})
                yield (
                    runs,
                    fields | {"MentionAnchor": anchor["MarkableID"], "EntityAnchor": anchor["EntityID"]},
                )

    def _deixis(self) -> Iterator[Entry]:
        clusters = self._document.deixis_clusters or clusters_of(self._document.deixis)
        anaphors = {link.anaphor.pieces: self._entries[link.anaphor.id] for link in self._document.deixis}
        plurals = defaultdict(list)
        for number, cluster in enumerate(clusters, 1):
            for part in cluster.parts:
                plurals[part + 1].append(f"{number}-DD")
        for number, cluster in enumerate(clusters, 1):
            for position, pieces in enumerate(cluster.members):
                # Only a plural begins with an anaphor. Each anaphor's id can be used once.
                anaphor = anaphors.pop(pieces, None) if position or cluster.parts else None
                yield self._deictic(number, position, pieces, anaphor, plurals[number])

    def _deictic(
        self, number: int, position: int, pieces: Sequence[Span], anaphor: Entry | None, plurals: list[str]
    ) -> Entry:
        runs = self._grid.runs(pieces)
        fields = {
            "EntityID": f"{number}-DD",
            "MarkableID": anaphor[1]["MarkableID"] if anaphor else f"dd_markable_{number}_{position + 1}",
            "Min": _range(runs),
            "SemType": "do" if position else "dn",
        }
        return runs, fields | ({"ElementOf": ",".join(plurals)} if plurals and not position else {})


def _range(runs: Sequence[Run]) -> str:
    return ",".join(str(token + 1) for token in sorted({runs[0][0], runs[-1][1]})) if runs else ""
