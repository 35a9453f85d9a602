"""The translations of pytranslate whose subject is a dialect rather than IR."""

from __future__ import annotations

import os

from pyopt import tablegen
from pyopt.cli.files import read_input
from pyopt.hints import Sequence
from pyopt.ir.dialect import dialect_names, find_dialect, is_built_in, loaded_dialects
from pyopt.pipeline.options import UsageError, did_you_mean
from pyopt.plugins.loader import load_plugin
from pyopt.reference.dialects import dialect_page
from pyopt.syntax.loading import decode_source


def python(path: str, include_dirs: Sequence[str]) -> str:
    source = decode_source(*read_input(path))
    return tablegen.to_python(source.name, include_dirs, source.text)


def markdown(name: str, path: str, include_dirs: Sequence[str]) -> str:
    """The page of the dialect `name`, or of each that a plugin defines.

    `path` is a plugin, or "-" for none. Without a `name`, it may be a dialect's name too.
    """
    if not name and path.isidentifier() and not os.path.exists(path) and find_dialect(path):
        name = path
    elif path != "-":
        load_plugin(path, include_dirs)
    if not name:
        dialects = [dialect for dialect in loaded_dialects() if not is_built_in(dialect.name)]
        if not dialects:
            raise UsageError("--dialect-to-markdown needs a dialect's name, or a plugin with one")
        return "\n".join([dialect_page(dialect) for dialect in dialects])
    dialect = find_dialect(name)
    if dialect is None:
        raise UsageError(f"there is no dialect '{name}'{did_you_mean(name, dialect_names())}")
    return dialect_page(dialect)
