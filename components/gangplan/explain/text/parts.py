"""What the sections are built from. All text goes through `line`, so none is read as markup or as a control code."""

import json
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from gangplan.kube.quantity import parse_quantity
from gangplan.reporting.words import harmless

Section = list[RenderableType]

_LONGEST_AMOUNT = 7
_LONGEST_RIGID_CELL = 32


def line(text: str, style: str = "") -> Text:
    return Text.assemble((harmless(text), style))


def heading(text: str) -> Text:
    return line(text, "bold")


def indented(part: str | RenderableType, depth: int = 1, style: str = "") -> Padding:
    return Padding(line(part, style) if isinstance(part, str) else part, (0, 0, 0, 2 * depth), expand=False)


def table(headers: Sequence[str], rows: Sequence[Sequence[str | Text]], depth: int = 1) -> Padding:
    """A column that is empty throughout is left out, and so is a row of empty headers."""
    kept = [index for index in range(len(headers)) if any(row[index] for row in rows)]
    # A row of a tree must stay on one line, so only the last column and those that hold long text may wrap.
    rigid = {index for index in kept[:-1] if all(len(row[index]) <= _LONGEST_RIGID_CELL for row in rows)}
    columns = (Column(line(headers[index], "dim"), overflow="fold", no_wrap=index in rigid) for index in kept)
    grid = Table(*columns, box=None, pad_edge=False, header_style="", show_header=any(headers))
    for row in rows:
        grid.add_row(*(line(cell) if isinstance(cell := row[index], str) else cell for index in kept))
    return indented(grid, depth)


def amount(quantity: str) -> str:
    """Exact where that is short, else rounded: nodes report their memory to the kibibyte."""
    number = parse_quantity(quantity)
    if number is None or len(quantity) <= _LONGEST_AMOUNT or number < 2**20:
        return f"{number.normalize():f}" if number and number > 1 and quantity.endswith("m") else quantity
    power = min((int(number).bit_length() - 1) // 10, 6)
    return f"~{number / Decimal(1024**power):.1f}{'KMGTPE'[power - 1]}i"


def amounts(resources: Mapping[str, str]) -> str:
    return ", ".join(f"{amount(quantity)} {name}" for name, quantity in resources.items())


def settings(values: Mapping[str, Any], changed: Mapping[str, Any]) -> Text:
    """`key=value` pairs. Those that are not the default come first, with a star."""
    ordered = sorted(values, key=lambda key: key not in changed)
    pairs = ((key in changed, f"{key}={_written(values[key])}") for key in ordered)
    return Text("  ").join(line(f"*{pair}", "bold") if is_changed else line(pair) for is_changed, pair in pairs)


def _written(value: Any) -> str:
    return value if value and isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)
