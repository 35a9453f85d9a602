"""Lets the image postpone a statement that adds to a table until someone looks there.

A table announces each addition under a topic, and recalls a topic before it reads what may be under
it. Without the image nothing is postponed.
"""

from __future__ import annotations

from pyopt.hints import Callable, Final

_STATEMENTS_PER_TURN: Final = 1 << 32
_WAITING: Final[dict[str, list[Callable[[], None]]]] = {}
_RECALLED: Final[set[str]] = set()
_TURNS: Final = [0]

ranks: Final[list[int]] = []
"""Of the postponed statements that are running, innermost last."""
listeners: Final[list[Callable[[str], None]]] = []
"""While the image is built, these are told of each topic that is announced."""


def next_rank() -> int:
    """A place after all so far, followed by room for the statements of one module."""
    _TURNS[0] += 1
    return _TURNS[0] * _STATEMENTS_PER_TURN


def announce(topic: str) -> int:
    """The rank of the addition: where it would stand in order had nothing been postponed."""
    for listener in listeners:
        listener(topic)
    return ranks[-1] if ranks else next_rank()


def postpone(topics: list[str], run: Callable[[], None]) -> bool:
    """Has `run` called for each of `topics` that is recalled. False if one already has been."""
    if not _RECALLED.isdisjoint(topics):
        return False
    for topic in topics:
        _WAITING.setdefault(topic, []).append(run)
    return True


def recall(topic: str) -> None:
    _RECALLED.add(topic)
    if topic in _WAITING:
        for run in _WAITING.pop(topic):
            run()


def recall_all(prefix: str) -> None:
    for topic in [topic for topic in _WAITING if topic.startswith(prefix)]:
        recall(topic)
