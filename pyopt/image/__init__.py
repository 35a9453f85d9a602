"""The image: pyopt's modules, stored so that a command creates only the definitions it uses.

Importing a module creates every class and function in it, and a small run needs one in twenty. So
an install compiles each top-level statement on its own, runs it once to see what it does (`survey`,
by the rules in `statements`), and writes them all to one file (`build`). In a command, `loader`
then runs a statement

- that defines a name, when the name is first used;
- that declares an op, type or attribute, or adds to an `OpTable` or a `PatternSet`, when that is
  first looked up (`pyopt.ir.postponed`);
- that does anything else, when its module is imported.

The result is that of importing the source, which is what editable installs and the library do.
`python -m pyopt.image` checks source against the rules.
"""

from __future__ import annotations

import sys

from pyopt.hints import TypeVar

T = TypeVar("T")

FRAMEWORK = (
    "pyopt.ir",
    "pyopt.syntax",
    "pyopt.bytecode",
    "pyopt.rewrite",
    "pyopt.interfaces.bufferizable",
    "pyopt.interfaces.bufferizing",
    "pyopt.analysis.in_place",
    "pyopt.bufferize",
    "pyopt.dialects.affine.syntax.maps",
    "pyopt.dialects.affine.validity",
    "pyopt.dialects.linalg.indexing",
)
"""Packages that add nothing to tables, so that it does not matter when they are imported."""
COMPILED = (*FRAMEWORK, "pyopt.image.loader", "pyopt.llvmir.emitter")
"""What mypyc compiles, and the image therefore leaves out."""

# An installer writes this after the sources, so their dates show that they have not changed since.
FILE = f"pyopt_image/{sys.implementation.cache_tag}.bin"


def at_build_time(value: T) -> T:
    """In `NAME = at_build_time(...)`, has the image store the value, which must be plain data."""
    return value
