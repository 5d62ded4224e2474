"""A row typed as a datasheet prints it, without its column headings: `22" 2 4+ -1`."""

import re

from referee.rules.pack import Form
from referee.rules.rulebook import Rulebook

_INCHES = r'\d+(?:\.\d+)?"'
_CELLS: dict[Form | None, str] = {
    "range": rf'(?:\d+"? ?- ?)?{_INCHES}|T|Template',
    "inches": _INCHES,
    "dice": r"\d*D\d+(?:[+-]\d+)?|\d+",
    "score": r"\d\+",
    "signed": r"[+-]?\d+",
    "number": r"\d+",
}
_GAP = r"[\s,|/]"


def headed(line: str, book: Rulebook, columns: tuple[str, ...]) -> str:
    """The line with a heading before each cell, if it holds a whole row."""
    if not columns:
        return line
    cells = f"{_GAP}+".join(f"({_CELLS[book.rules[id].x]}|-)" for id in columns)
    # In `22" 2 4+ -1 to hit` and `22" 2 4+ -1 ap-2`, the -1 is no cell.
    last = re.escape(book.label(columns[-1]))
    row = re.search(rf"(?<![^\s,|/:]){cells}(?={_GAP}|$)(?! (?:to )?(?:hit|wound)\b)", line, re.IGNORECASE)
    if not row or re.search(rf"\b{last}(?![a-z])", line, re.IGNORECASE):
        return line
    named = ", ".join(f"{book.label(id)} {cell}" for id, cell in zip(columns, row.groups(), strict=True))
    return f"{line[: row.start()]}{named},{line[row.end() :]}"
