"""Typing names that cost nothing at start-up.

Importing `typing` takes longer than a whole small run of pyopt, so source files take these names
from here: the real ones for type checkers, and inert twins at run time. Every file also has
`from __future__ import annotations`, so annotations are never evaluated.
"""

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
    from typing import (
        Any,
        ClassVar,
        Final,
        Generic,
        Literal,
        NoReturn,
        ParamSpec,
        Protocol,
        Self,
        TypeAlias,
        TypeGuard,
        TypeVar,
        cast,
        dataclass_transform,
        final,
        overload,
    )

    from mypy_extensions import i64, mypyc_attr
else:

    class _Inert(type):
        def __getitem__(cls, _parameters):
            return cls

    class Generic:
        __slots__ = ()

        def __class_getitem__(cls, _parameters):
            return cls

    Protocol = object
    Any = _Inert("Any", (), {})
    Callable = Collection = Iterable = Iterator = Mapping = Sequence = Any
    ClassVar = Final = Literal = NoReturn = Self = TypeAlias = TypeGuard = Any

    def TypeVar(*_constraints, **_options):  # noqa: N802
        return Any

    ParamSpec = TypeVar

    def cast(_type, value):
        return value

    def final(definition):
        return definition

    def mypyc_attr(**_options):
        return final

    i64 = int  # a machine word in compiled code
    overload = final
    dataclass_transform = mypyc_attr

__all__ = [
    "TYPE_CHECKING",
    "Any",
    "Callable",
    "ClassVar",
    "Collection",
    "Final",
    "Generic",
    "Iterable",
    "Iterator",
    "Literal",
    "Mapping",
    "NoReturn",
    "ParamSpec",
    "Protocol",
    "Self",
    "Sequence",
    "TypeAlias",
    "TypeGuard",
    "TypeVar",
    "cast",
    "dataclass_transform",
    "final",
    "i64",
    "mypyc_attr",
    "overload",
]
