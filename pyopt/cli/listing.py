"""The text of `--list-passes`, and the spelling of options in help."""

from __future__ import annotations

from pyopt.pipeline import registered_passes
from pyopt.pipeline.options import Option

_COLUMN = 56


def describe_value(declared: Option) -> str:
    """What follows an option's name: nothing, `=<int>`, `[=all|only-expected]` and so on."""
    if declared.kind == "bool" and not declared.is_list:
        return ""
    kind = {"str": "string"}.get(declared.kind, declared.kind.lower())
    value = "|".join(declared.choices) or f"<{kind}>"
    if declared.is_list and declared.splits:
        value += ",..."
    return f"={value}" if declared.bare is None else f"[={value}]"


def plugin_pass_rows(flags: set[str]) -> list[tuple[str, str]]:
    """Those of `flags` that are plugins' passes, each followed by its options, with their help."""
    rows = []
    for flag, entry in sorted(registered_passes().items()):
        if not entry.is_built_in and f"--{flag}" in flags:
            rows.append((f"--{flag}", entry.summary))
            for name, declared in sorted(entry.load().options.items()):
                rows.append((f"  {name}{describe_value(declared)}", declared.help))
    return rows


def list_passes() -> str:
    lines = ["Passes:"]
    for flag, entry in sorted(registered_passes().items()):
        lines.append(f"{'  --' + flag:{_COLUMN}} -   {entry.summary}")
        for name, declared in sorted(entry.load().options.items()):
            lines.append(f"{f'    --{name}{describe_value(declared)}':{_COLUMN}} - {declared.help}")
    return "\n".join(lines) + "\n"
