"""What text for a terminal is built from. It all goes through `line`, so none is read as markup or a control code."""

from collections.abc import Iterable, Sequence
from io import StringIO

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from gangplan.reporting.words import harmless

Section = list[RenderableType]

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


def rendered(sections: Iterable[Section], width: int) -> str:
    """With colours, which click removes when the output is no terminal."""
    output = StringIO()
    console = Console(file=output, width=width, height=1, force_terminal=True, color_system="standard")
    for section in filter(None, sections):
        for part in section:
            console.print(part)
        console.print()
    return "\n".join(each.rstrip() for each in output.getvalue().rstrip().split("\n"))
