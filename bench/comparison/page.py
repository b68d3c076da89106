"""Markdown tables, and their places between marker comments in a page."""

import re
from dataclasses import dataclass
from pathlib import Path

from .running import BenchError


@dataclass(frozen=True)
class Table:
    headings: list[str]
    rows: list[list[str]]


def at_least(value: float, target: float) -> list[str]:
    """The cells for a ratio and its target."""
    return [f"{value:.1f}x", verdict(f"{target:g}x", value >= target)]


def at_most(value: float, target: float) -> list[str]:
    return [f"{value:.2f}x", verdict(f"{target:g}x", value <= target)]


def verdict(target: str, holds: bool) -> str:
    return target if holds else f"{target}, **missed**"


def markdown(table: Table) -> str:
    """Columns of numbers are aligned to the right."""
    rule = "|".join("---:" if cell[0].isdigit() else "---" for cell in table.rows[0])
    headings, *rows = (f"| {' | '.join(cells)} |" for cells in (table.headings, *table.rows))
    return "\n".join((headings, f"|{rule}|", *rows))


def find_block(path: Path, name: str) -> re.Match[str]:
    opening, closing = f"<!-- bench: {name} -->", "<!-- end -->"
    block = re.search(f"{opening}\n(.*?){closing}", path.read_text(encoding="utf-8"), re.DOTALL)
    if not block or "<!--" in block[1]:
        raise BenchError(f"{path} needs the lines {opening} and {closing}")
    return block


def write(path: Path, name: str, table: Table) -> None:
    block = find_block(path, name)
    text = f"{block.string[:block.start(1)]}\n{markdown(table)}\n\n{block.string[block.end(1):]}"
    path.write_text(text, encoding="utf-8")


def read(path: Path, name: str) -> Table:
    lines = [[cell.strip() for cell in line.strip("|").split("|")]
             for line in find_block(path, name)[1].splitlines() if line]
    return Table(lines[0], lines[2:]) if lines else Table([], [])
