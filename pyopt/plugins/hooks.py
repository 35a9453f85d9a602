"""Checks the methods that a plugin overrides: what they take, and what they return.

The core trusts its hooks, so a wrong one would otherwise fail far from its line, or not at all.
"""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Any, Callable
from pyopt.ir import CompileError, Operation, Type
from pyopt.ir.constraints import Derived
from pyopt.ir.effects import Effect
from pyopt.ir.fields import Field
from pyopt.ir.purity import is_pure, pure
from pyopt.pipeline import Pass
from pyopt.plugins.mistakes import PluginError, place_of_function, unfit_result

if TYPE_CHECKING:
    from types import FunctionType

_TAKES_ANY_NUMBER = 0x04  # the flag of a code object that has *args


def _is_list_of(kind: Any) -> Callable[[object], bool]:
    def test(items: object) -> bool:
        return isinstance(items, list | tuple) and all(isinstance(item, kind) for item in items)

    return test


_RAISES = ("None (to refuse the op, raise its error)", lambda result: result in (None, True))
_RESULTS: dict[str, tuple[str, Callable[[Any], bool]]] = {
    **dict.fromkeys(("verify", "verify_types", "verify_regions", "verify_symbol_uses"), _RAISES),
    "effects": ("a list of Effect", lambda result: result is None or _is_list_of(Effect)(result)),
    "infer_types": ("a list of types", lambda r: hasattr(r, "__next__") or _is_list_of(Type)(r)),
    "result_names": ("a list of names", _is_list_of(str | None)),
    "argument_names": ("a list of names", _is_list_of(str)),
    "rule": ("a type", lambda result: isinstance(result, Type)),
}


def check_class(cls: type) -> None:
    """Checks the parameters of the overrides in `cls` now, and their results at each call."""
    for name, member in list(vars(cls).items()):
        if isinstance(member, Field):
            rule = getattr(member, "rule", None)
            if isinstance(rule, Derived):
                _check_parameters(rule.rule, ("type",))
                rule.rule = guard("rule", rule.rule)
        elif (inherited := _overridden(cls, name)) is not None:
            code = inherited.__code__
            required = code.co_argcount - len(inherited.__defaults__ or ())
            _check_parameters(member, code.co_varnames[:required], code.co_argcount)
            if issubclass(cls, Operation) and name != "rule":
                setattr(cls, name, guard(name, member))


def _overridden(cls: type, name: str) -> FunctionType | None:
    """The method of pyopt's that `cls` overrides, if pyopt will call it as such."""
    if name.startswith("__") and not (name == "__init__" and issubclass(cls, Pass)):
        return None
    for base in cls.__mro__:
        if base.__module__.startswith("pyopt.") and not base.__module__.startswith("pyopt.ir."):
            method: Any = vars(base).get(name)
            if hasattr(method, "__code__"):
                return method  # type: ignore[no-any-return]
    return None


def _check_parameters(function: Any, names: tuple[str, ...], most: int = 0) -> None:
    place = place_of_function(function)
    if place is None:
        return
    code = function.__code__
    takes_enough = code.co_argcount >= len(names) or code.co_flags & _TAKES_ANY_NUMBER
    required = code.co_argcount - len(function.__defaults__ or ())
    if not takes_enough or required > max(most, len(names)):
        raise PluginError(place, f"{code.co_name} must take the parameters ({', '.join(names)})")


def guard(hook: str, function: Any) -> Any:
    """`function`, which is a plugin's `hook`, with a check of its result if there is one."""
    if hook not in _RESULTS or place_of_function(function) is None:
        return function
    expected, fits = _RESULTS[hook]

    def guarded(subject: object, *arguments: object) -> object:
        result = function(subject, *arguments)
        if not fits(result):
            found = "an error" if isinstance(result, CompileError) else repr(result)
            raise unfit_result(function, f"expected {expected}, not {found}", subject)
        return result

    return pure(guarded) if is_pure(function) else guarded
