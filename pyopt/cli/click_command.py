"""The commands as click commands, which give help, usage errors and shell completion."""

from __future__ import annotations

import sys
from typing import IO

import click

from pyopt.cli.command import Command
from pyopt.cli.listing import describe_value, plugin_pass_rows
from pyopt.cli.scanner import scan
from pyopt.pipeline.options import Option, UsageError
from pyopt.pipeline.registry import registered_passes

_NAMING_PASSES = ("mlir-print-ir-before", "mlir-print-ir-after")


class _UsageError(click.UsageError):
    """A usage error in the manner of LLVM's tools: the message first, and exit status 1."""

    exit_code = 1

    def show(self, file: IO[str] | None = None) -> None:
        click.echo(self.message, file, err=True)


def _dashed(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name}"


def _as_click_option(declared: Option) -> click.Option:
    spellings = [_dashed(name) for name in (declared.name, *declared.aliases)]
    if declared.bare is not None:
        return click.Option([declared.attribute, *spellings], is_flag=True, help=declared.help)
    choices = sorted(registered_passes()) if declared.name in _NAMING_PASSES else declared.choices
    kind = click.Choice(choices) if choices else click.Path()
    return click.Option([declared.attribute, *spellings], type=kind, help=declared.help)


class ClickCommand(click.Command):
    """One of the commands. Its parameters come from the same options that the scanner reads."""

    def __init__(self, command_class: type[Command]) -> None:
        self.command_class = command_class
        parameters: list[click.Parameter] = [
            click.Argument(["input"], type=click.Path(), required=False),
            *map(_as_click_option, command_class.options.values()),
        ]
        for flag, summary in command_class().extra_flags().items():
            parameters.append(click.Option([f"--{flag}"], is_flag=True, help=summary))
        super().__init__(command_class.program, params=parameters, help=command_class.__doc__)

    def get_help_option(self, ctx: click.Context) -> None:
        """`--help` is among the command's own options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:  # completing a line that is still being typed
            # Click would stop at LLVM's spellings, and offer no flag a second time.
            return super().parse_args(ctx, [])
        command = ctx.obj = self.command_class()
        try:
            scan(command, args)
        except UsageError as error:
            hint = f"Try '{command.program} --help' for help."
            raise _UsageError(f"{command.program}: error: {error}\n{hint}", ctx) from None
        return []

    def invoke(self, ctx: click.Context) -> None:
        command: Command = ctx.obj
        ctx.exit(command.execute((lambda: self._print_help(ctx)) if command.help else None))

    def run_for_status(self) -> int:
        try:
            self.main(prog_name=self.name)
        except SystemExit as end:
            return int(end.code or 0)

    def _print_help(self, ctx: click.Context) -> int:
        if ctx.obj.use_color(sys.stdout):
            from pyopt.cli import terminal

            terminal.print_help(self.get_usage(ctx), self.help or "", self._sections())
        else:
            click.echo(self.get_help(ctx))
        return 0

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, rows in self._sections().items():
            with formatter.section(title):
                formatter.write_dl(rows)

    def _sections(self) -> dict[str, list[tuple[str, str]]]:
        options = [
            (_dashed(name) + describe_value(declared), declared.help)
            for name, declared in sorted(self.command_class.options.items())
        ]
        extra = [(f"--{flag}", text) for flag, text in self.command_class().extra_flags().items()]
        added = plugin_pass_rows({flag for flag, _ in extra})
        sections = {
            "Options": options,
            self.command_class.extra_flags_title: [row for row in extra if row not in added],
            "Passes from plugins": added,
        }
        return {title: rows for title, rows in sections.items() if rows}
