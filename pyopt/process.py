"""What a small run needs of its process, without `os` and `site`: they would take a tenth of it."""

from __future__ import annotations

import sys

from pyopt.hints import NoReturn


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
    if sys.flags.no_site and "site" not in sys.modules:
        import site

        if sys.path[-1] == __file__.rsplit("/", 2)[0]:
            sys.path.pop()  # `site` puts it in its proper place
        site.main()
    return sys.path
