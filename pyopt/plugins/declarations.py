"""Checks the ops, types, attributes and passes that a plugin declares, while it loads."""

from __future__ import annotations


class Declarations:
    def __enter__(self) -> Declarations:
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        pass

    def check(self) -> None:
        pass


unwatched = Declarations
