"""Plain tables, which read the same in a terminal, a log and an email."""

from collections.abc import Sequence

Cell = str | int | float | None

LABELS = {
    "mentions": "Mentions",
    "muc": "MUC",
    "bcubed": "B-cubed",
    "ceafe": "CEAF-e",
    "ceafm": "CEAF-m",
    "lea": "LEA",
    "blanc": "BLANC",
    "conll": "CoNLL",
    "non_referring": "Non-referring",
    "split": "Split antecedents",
    "bridging_ar": "Bridging AR",
    "bridging_fbm": "Bridging FBM",
    "bridging_fbe": "Bridging FBE",
    "deixis": "Deixis",
    "deixis_anaphors": "Deictic anaphors",
    "link_score_calibration": "Calibration error",
    "gap": "GAP",
    "gap_masculine": "GAP masculine",
    "gap_feminine": "GAP feminine",
    "gap_bias": "GAP bias",
}


def table(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> str:
    """The first column is aligned left, and the others right."""
    cells = [list(header), *([_shown(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]).rstrip() for row in cells
    )
    return "\n".join(lines) + "\n"


def _shown(cell: Cell) -> str:
    return "" if cell is None else f"{cell:.2f}" if isinstance(cell, float) else str(cell)
