"""Everything that is drawn in colour. Only a run on a terminal imports this, and with it rich."""

from __future__ import annotations

import sys

from rich.console import Console
from rich.highlighter import RegexHighlighter
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from pyopt.hints import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import TextIO

_MAX_HIGHLIGHTED = 200_000  # characters; beyond this, colouring would take longer than the run
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan", "/": "bold"}
_THEME = Theme(
    {
        "error": "bold red",
        "warning": "bold magenta",
        "remark": "bold blue",
        "note": "bold cyan",
        "caret": "bold green",
        "flag": "cyan",
        "ir.comment": "dim",
        "ir.string": "green",
        "ir.value": "cyan",
        "ir.symbol": "yellow",
        "ir.type": "blue",
        "ir.op": "bold",
        "ir.number": "magenta",
    }
)


class _IRHighlighter(RegexHighlighter):
    base_style = "ir."
    highlights = [
        r'(?P<comment>//.*)|(?P<string>"(?:[^"\\\n]|\\.)*")|(?P<value>[%^][\w.$#-]+)'
        r"|(?P<symbol>[@#][\w.$-]+)"
        r"|(?P<type>![\w.]+|\b(?:[su]?i\d+|b?f\d+\w*|index|memref|tensor|vector|complex)\b(?!\.))"
        r"|(?P<op>\b[a-z_]\w*(?:\.\w+)+|\b(?:module|return|call)\b)"
        r"|(?P<number>\b\d+(?:\.\d+(?:[eE][+-]?\d+)?)?)"
    ]


def _console(stream: TextIO) -> Console:
    return Console(file=stream, theme=_THEME, force_terminal=True, highlight=False, markup=False)


def print_ir(text: str, stream: TextIO) -> None:
    if len(text) > _MAX_HIGHLIGHTED:
        stream.write(text)
    else:
        _console(stream).print(_IRHighlighter()(text), end="", soft_wrap=True)


def print_diff(text: str, stream: TextIO) -> None:
    if len(text) > _MAX_HIGHLIGHTED:
        stream.write(text)
    else:
        lines = [(line, _DIFF_STYLES.get(line[0], "")) for line in text.splitlines(keepends=True)]
        _console(stream).print(Text.assemble(*lines), end="", soft_wrap=True)


def print_diagnostic(
    place: str, severity: str, message: str, excerpt: tuple[str, str] | None
) -> None:
    headline, newline, rest = message.partition("\n")
    text = Text.assemble((f"{place}: ", "bold"), (f"{severity}: ", severity), (headline, "bold"))
    text.append(newline + rest)
    if excerpt:
        text.append(f"\n{excerpt[0]}\n").append(excerpt[1], "caret")
    _console(sys.stderr).print(text, soft_wrap=True)


def print_timing(rows: list[tuple[int, str, float]]) -> None:
    total = rows[-1][2]
    table = Table(title="Execution time")
    table.add_column("Name")
    table.add_column("Seconds", justify="right")
    table.add_column("Share", justify="right")
    for depth, name, seconds in rows:
        table.add_row(Text("  " * depth + name), f"{seconds:.4f}", f"{seconds / total:.1%}")
    table.rows[-1].style = "bold"
    _console(sys.stderr).print(table)


def print_help(usage: str, summary: str, sections: dict[str, list[tuple[str, str]]]) -> None:
    console = _console(sys.stdout)
    console.print(Text.assemble((usage, "bold"), f"\n\n{summary}"))
    for title, rows in sections.items():
        table = Table.grid(padding=(0, 2))
        table.add_column(style="flag", overflow="fold", max_width=48)
        table.add_column()
        for flag, description in rows:
            table.add_row(Text(f"  {flag}"), Text(description))
        console.print(Text(f"\n{title}:", "bold"), table)
