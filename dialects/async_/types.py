"""The types of the async dialect."""

from __future__ import annotations

from pyopt.define.terms import TYPE, DialectType, parameter
from pyopt.define.types import any_of, exactly
from pyopt.ir import Type


class TokenType(DialectType, name="async.token"):
    """Stands for the end of a task."""


class ValueType(DialectType, name="async.value"):
    """A value that a task has yet to give."""

    value_type: Type = parameter(TYPE)
    syntax = "`<` $value_type `>`"


class GroupType(DialectType, name="async.group"):
    """A number of tokens that are awaited together."""


class CoroIdType(DialectType, name="async.coro.id"):
    """Identifies a coroutine."""


class CoroHandleType(DialectType, name="async.coro.handle"):
    """The frame of a coroutine, by which it is resumed."""


class CoroStateType(DialectType, name="async.coro.state"):
    """A coroutine that is about to be suspended."""


TOKEN, GROUP = TokenType(), GroupType()

token = exactly(TOKEN, "async token type")
group = exactly(GROUP, "async group type")
future = ValueType.constraint("async value type")
future_or_token = any_of(future, token)
awaitable = any_of(future, token, group)
coro_id = exactly(CoroIdType(), "switched-resume coroutine identifier")
coro_handle = exactly(CoroHandleType(), "coroutine handle")
coro_state = exactly(CoroStateType(), "saved coroutine state")


def payload(type: Type) -> Type:
    """What awaiting an `!async.value` gives. Any other type stands for itself."""
    return type.value_type if isinstance(type, ValueType) else type
