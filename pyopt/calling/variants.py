"""Optimised code takes its memrefs not to overlap. A call in which they do gets other code."""

from __future__ import annotations

import warnings
from itertools import combinations

from pyopt.calling.entries import Entry
from pyopt.calling.functions import CompiledFunction, Signature
from pyopt.calling.overlaps import are_same, share_memory
from pyopt.dialects import linalg, llvm, memref
from pyopt.hints import Any, Callable, Sequence, TypeAlias
from pyopt.interfaces.functions import Call, Function
from pyopt.ir import Operation, StringAttr, SymbolTable, Value
from pyopt.ir.symbols import SYMBOL_VISIBILITY
from pyopt.pipeline import PassManager, parse_pipeline
from pyopt.syntax.loading import COMPILER_LOCK

Pairs: TypeAlias = "tuple[tuple[int, int], ...]"
"""Arguments, by their positions."""

Loader: TypeAlias = "Callable[[Operation, Signature, bool], Entry]"
"""Compiles one function of a module, with `--optimize` or without."""

_DIRECT_USERS = (linalg.Structured, linalg.Softmax, memref.Load, memref.Store, memref.Dim)


class GuardedFunction(CompiledFunction):
    """Compiles a variant of itself, from `source`, for each way in which arguments overlap.

    An array that is passed twice becomes one argument, and the function is optimised again.
    Any other overlap gets the ordinary lowering, which assumes nothing.
    """

    def __init__(self, signature: Signature, entry: Entry, source: Operation, load: Loader) -> None:
        super().__init__(signature, entry)
        self._source = source
        self._load = load
        self._variants: dict[Pairs, Entry] = {}  # by the pairs that are merged
        pairs = combinations(signature.memrefs, 2)
        self._pairs = [pair for pair in pairs if not set(pair).isdisjoint(signature.written)]
        function = self._function_in(source)
        parameters = function.function_body.arguments
        candidates = [] if function.find(Call) else self._pairs  # it might call itself
        self._mergeable = {
            (i, j) for i, j in candidates if _can_merge(parameters[i], parameters[j])
        }

    def _function_in(self, module: Operation) -> Function:
        function = SymbolTable(module).get(self.__name__)
        assert isinstance(function, Function)
        return function

    def _entry_for(self, arguments: Sequence[Any]) -> Entry:
        shared = [(i, j) for i, j in self._pairs if share_memory(arguments[i], arguments[j])]
        if not shared:
            return self._entry
        is_exact = all(are_same(arguments[i], arguments[j]) for i, j in shared)
        merged = tuple(shared) if is_exact and self._mergeable.issuperset(shared) else ()
        if merged not in self._variants:
            self._add_variant(merged, *shared[0])
        return self._variants[merged]

    def _add_variant(self, merged: Pairs, first: int, second: int) -> None:
        overlap = f"{self._signature.subject(second)} overlaps argument {first}"
        with COMPILER_LOCK:
            if merged in self._variants:  # another thread was first
                return
            module = self._source.clone()
            function = self._function_in(module)
            _keep_only(function, module)
            if any(map(_is_state, module.regions[0].ops)):
                raise ValueError(
                    f"{overlap}, which optimize=True does not allow in a function that uses "
                    "mutable globals; pass a copy"
                )
            if not merged:
                warnings.warn(f"{overlap}, so this call is not optimised", RuntimeWarning, 4)
            _merge(list(function.function_body.arguments), merged)
            self._variants[merged] = self._load(module, self._signature, bool(merged))


def _can_merge(first: Value, second: Value) -> bool:
    """Whether the passes would see every meeting of the two. A view could hide one."""
    users = [*first.users, *second.users]
    return first.type is second.type and all(isinstance(user, _DIRECT_USERS) for user in users)


def _merge(parameters: list[Value], pairs: Pairs) -> None:
    for i, j in pairs:
        kept, dropped = parameters[i], parameters[j]
        if kept is not dropped:
            dropped.replace_uses(kept)
            parameters = [kept if value is dropped else value for value in parameters]


def _keep_only(function: Function, module: Operation) -> None:
    """Erases the symbols that `function` does not need."""
    for other in module.regions[0].ops:
        if other is not function and isinstance(other, Function | memref.Global | llvm.Global):
            other.set_attr(SYMBOL_VISIBILITY, StringAttr("private"))
    PassManager(verify_each=False).run(parse_pipeline("symbol-dce", module.name), module)


def _is_state(op: Operation) -> bool:
    """Whether two copies of the module would each have their own."""
    if isinstance(op, memref.Global | llvm.Global):
        return not op.constant and not op.is_declaration
    return isinstance(op, llvm.GlobalCtors | llvm.GlobalDtors)
