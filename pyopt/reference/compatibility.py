"""Writes the page that says which dialects and passes pyopt has, and which it lacks."""

from __future__ import annotations

import textwrap

from pyopt.compat.flags import lacking_passes
from pyopt.ir import Dialect
from pyopt.ir.dialect import dialect_names, find_dialect
from pyopt.pipeline import registered_passes
from pyopt.reference.markdown import cell, code, table
from pyopt.syntax.foreign import missing_dialects

_PAGE = """\
# Compatibility

pyopt takes the flags of MLIR 22 and prints the same bytes, apart from the
[differences](differences.md) that it makes on purpose. It also reads much that was written for
[older versions](older-versions.md). `make docs` writes this page from pyopt's own tables.

## Dialects

{dialects}

## Passes

`pyopt --list-passes` explains the options.

{passes}

## What is missing

Each of these is refused by name.

- Action tracing and exported remarks.
- The passes with which MLIR tests itself, and the passes of the dialects below.

These dialects, although one can be [loaded from its TableGen files](tablegen.md):

{other_dialects}

These passes:

{other_passes}

`llvm-target-to-target-features` would need LLVM's table of each CPU's features, which llvmlite
does not expose.
"""


def built_in_dialects() -> list[Dialect]:
    return [dialect for name in dialect_names() if (dialect := find_dialect(name))]


def compatibility_page() -> str:
    dialects = [(f"[{d.name}](dialects/{d.name}.md)", *_counts(d)) for d in built_in_dialects()]
    passes = [
        (code(f"--{flag}"), cell(entry.summary), ", ".join(map(code, entry.load().options)))
        for flag, entry in sorted(registered_passes().items())
    ]
    return _PAGE.format(
        dialects=table(("Dialect", "Ops", "Types of its own", "Attributes of its own"), dialects),
        passes=table(("Flag", "Job", "Options"), passes),
        other_dialects=_listed(missing_dialects()),
        other_passes=_listed(lacking_passes()),
    )


def _counts(dialect: Dialect) -> list[str]:
    counts = len(dialect.ops), len(dialect.types), len(dialect.attributes)
    return [str(count or "") for count in counts]


def _listed(names: list[str]) -> str:
    return textwrap.fill(", ".join(map(code, names)), 100, break_on_hyphens=False)
