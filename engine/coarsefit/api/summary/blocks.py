"""Paragraphs and tables, as text or HTML. Every string in them stays text: names come from users' files."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

WIDTH = 100
_TONES = {"reliable": ("32", "#1a7f37"), "doubtful": ("33", "#b26a00"), "unsupported": ("31", "#cf222e")}
_UNSEEN = ("Cc", "Cs", "Zl", "Zp")
_REORDERING = frozenset(map(chr, [*range(0x202A, 0x202F), *range(0x2066, 0x206A)]))


Line = tuple[str, str]  # a label, which may be empty, and its text


@dataclass(frozen=True)
class Notes:
    """Lines of prose, each behind a label or none."""

    lines: Sequence[Line]
    tone: str = ""  # the verdict that colours the first label


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    align: str  # < or > for each column


Block = Notes | Table


def printable(text: str) -> str:
    """With whatever would steer a terminal spelled out."""
    if text.isprintable():
        return text
    return "".join(ascii(c)[1:-1] if unicodedata.category(c) in _UNSEEN or c in _REORDERING else c for c in text)


def as_text(blocks: Iterable[Block], width: int = WIDTH, colour: bool = False) -> str:
    def styled(text: str, style: str = "1") -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colour and text.strip() else text

    parts = []
    for block in blocks:
        if isinstance(block, Table):
            header, *lines = _aligned(_without_empty_columns(block))
            lines.insert(0, styled(header))
        else:
            style = f"1;{_TONES[block.tone][0]}" if block.tone in _TONES else "1"
            labelled = [(printable(label), text) for label, text in block.lines]
            widest, lines = max(_cells(label) for label, _ in labelled), []
            indent = widest and widest + 2
            for label, text in labelled:
                first, *rest = textwrap.wrap(
                    printable(text),
                    max(width - indent, 30),
                    subsequent_indent="  " * text.startswith("- "),
                    break_long_words=False,
                    break_on_hyphens=False,
                ) or [""]
                lines += [styled(label, style) + " " * (indent - _cells(label)) * bool(first) + first]
                lines += [" " * indent + line for line in rest]
        parts.append("\n".join(lines))
    return "\n\n".join(parts)


def _without_empty_columns(table: Table) -> Table:
    kept = [k for k in range(len(table.header)) if any(row[k] for row in table.rows)]
    header, *rows = ([row[k] for k in kept] for row in (table.header, *table.rows))
    return Table(header, rows, "".join(table.align[k] for k in kept))


def _aligned(table: Table) -> list[str]:
    rows = [[printable(cell) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(_cells, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            f"{cell:{side}{width + len(cell) - _cells(cell)}}"
            for cell, side, width in zip(row, table.align, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def _cells(text: str) -> int:
    """The width on a terminal."""
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)


def as_html(blocks: Iterable[Block]) -> str:
    def cell(tag: str, text: str, side: str = "<", style: str = "") -> str:
        align = "left" if side == "<" else "right"
        return f'<{tag} style="text-align:{align};vertical-align:top;{style}">{escape(printable(text))}</{tag}>'

    tables = []
    for block in blocks:
        if isinstance(block, Table):
            table = _without_empty_columns(block)
            tagged = [("th", table.header), *(("td", row) for row in table.rows)]
            rows = ["".join(map(cell, [tag] * len(row), row, table.align)) for tag, row in tagged]
        else:
            style = f"color:{_TONES[block.tone][1]}" if block.tone in _TONES else ""
            rows = [cell("th", label, style=style) + cell("td", text) for label, text in block.lines]
        tables.append('<table style="margin:0 0 1em 0">' + "".join(f"<tr>{row}</tr>" for row in rows) + "</table>")
    # The classes keep notebooks from typesetting a name with dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(tables)}</div>'
