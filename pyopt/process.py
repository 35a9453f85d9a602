"""What a small run needs of `os`, `importlib` and `site`, which would take a fifth of its time."""

from __future__ import annotations

import sys

from pyopt.hints import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from importlib.machinery import ExtensionFileLoader as ExtensionFileLoader
    from importlib.machinery import ModuleSpec as ModuleSpec
    from importlib.machinery import SourceFileLoader as SourceFileLoader
    from importlib.util import MAGIC_NUMBER as MAGIC_NUMBER
else:
    from _frozen_importlib import ModuleSpec  # noqa: F401
    from _frozen_importlib_external import (  # noqa: F401
        MAGIC_NUMBER,
        ExtensionFileLoader,
        SourceFileLoader,
    )


def dirname(path: str) -> str:
    return path.rpartition("\\" if sys.platform == "win32" else "/")[0]


HOME = dirname(dirname(__file__))
"""The folder that pyopt is installed in."""

in_place_of_site: list[str] = []
"""The folder that the commands' launcher has added to `sys.path`, until `site` runs."""


def variable(name: str) -> str:
    """The value of an environment variable; empty if it is not set."""
    if not sys.flags.no_site:
        import os

        return os.environ.get(name, "")
    import posix

    return posix.environ.get(name.encode(), b"").decode(errors="surrogateescape")


def exit_at_once(status: int) -> NoReturn:
    import posix

    posix._exit(status)


def search_path() -> list[str]:
    """`sys.path`, completed now if the commands' launcher has put off `site`."""
    if in_place_of_site:
        sys.path.remove(in_place_of_site.pop())
        import site

        site.main()
    return sys.path
