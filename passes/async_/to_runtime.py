"""--async-to-async-runtime and --async-func-to-async-runtime."""

from __future__ import annotations

from pyopt.dialects import arith, async_, cf, func
from pyopt.ir import I1, Operation, SymbolTable
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.passes.async_.outlining import Coroutine, outline_task
from pyopt.passes.convert.scf_to_cf import as_branches
from pyopt.pipeline import Pass
from pyopt.rewrite import Rewriter, Target, convert

_WAITS = (async_.Await, async_.AwaitAll)


class AsyncToAsyncRuntime(Pass, name="async-to-async-runtime"):
    """Turn async.execute into coroutines, and waits and groups into async.runtime ops."""

    anchor = "builtin.module"
    display_name = "AsyncToAsyncRuntimePass"

    def run(self, op: Operation) -> None:
        tables: dict[Operation, SymbolTable] = {}
        coroutines = []
        for task in list(op.find(async_.Execute, post_order=True)):
            home = nearest_symbol_table(task) or op
            if home not in tables:
                tables[home] = SymbolTable(home)
            coroutines.append(outline_task(task, tables[home]))
        _fill_in(op, coroutines)
        for nested in op.walk():
            if isinstance(nested, _WAITS):
                _wait(nested, None)
            elif isinstance(nested, async_.CreateGroup):
                Rewriter(nested).replace(nested, async_.RuntimeCreateGroup(nested.size))
            elif isinstance(nested, async_.AddToGroup):
                Rewriter(nested).replace(nested, async_.RuntimeAddToGroup(*nested.operands))


class AsyncFuncToAsyncRuntime(Pass, name="async-func-to-async-runtime"):
    """Turn async.func into coroutines, and async.call into plain calls."""

    anchor = "builtin.module"
    display_name = "AsyncFuncToAsyncRuntimePass"

    def run(self, op: Operation) -> None:
        coroutines = []
        for nested in op.walk():
            if isinstance(nested, async_.Call):
                call = func.Call(nested.callee, nested.arguments, types=nested.types)
                Rewriter(nested).replace(nested, call)
            elif isinstance(nested, async_.Func):
                function = func.Func.create(attrs=nested.attrs, regions=nested.regions)
                Rewriter(nested).replace(nested, function)
                if not function.is_declaration:
                    coroutines.append(Coroutine(function))
        _fill_in(op, coroutines)


def _fill_in(root: Operation, coroutines: list[Coroutine]) -> None:
    """Lowers what suspends or ends them, which first has to come out of structured control flow."""
    functions = {coroutine.function for coroutine in coroutines}

    def may_stay(op: Operation) -> bool:
        if op.enclosing(func.Func) not in functions or op.enclosing(async_.Execute):
            return True
        return not any(nested.dialect_name == "async" for nested in op.walk())

    target = Target().legal("async", "cf", arith.XOrI, arith.Constant, func.Constant)
    convert(root, as_branches, target.legal_if(may_stay, "scf"))
    for coroutine in coroutines:
        for op in coroutine.function.body.ops:
            rw = Rewriter(op)
            if isinstance(op, _WAITS):
                _wait(op, coroutine)
            elif isinstance(op, async_.Yield | async_.Return):
                coroutine.succeed(rw, op.values)
                rw.erase(op)
            elif isinstance(op, cf.Assert):
                rest = rw.split_block(op.block, op.next)
                rw.replace(op, cf.CondBranch(op.arg, rest, coroutine.failure()))


def _wait(op: async_.Await | async_.AwaitAll, coroutine: Coroutine | None) -> None:
    """A coroutine is suspended, and passes a failure on. Anything else blocks, and aborts."""
    rw, awaited = Rewriter(op), op.operand
    if coroutine is None:
        rw.insert(async_.RuntimeAwait(awaited))
        has_failed = rw.emit(async_.RuntimeIsError(awaited))
        is_fine = rw.emit(arith.XOrI(has_failed, arith.constant(rw, 1, I1)))
        rw.insert(cf.Assert(is_fine, "Awaited async operand is in error state"))
    else:
        before = op.block
        resumed = rw.split_block(before, op)
        rest = rw.split_block(resumed, op)
        rw.at_end(before)
        coroutine.suspend(rw, async_.RuntimeAwaitAndResume(awaited, coroutine.handle), resumed)
        rw.at_end(resumed)
        has_failed = rw.emit(async_.RuntimeIsError(awaited))
        rw.insert(cf.CondBranch(has_failed, coroutine.failure(), rest))
        rw.before(op)
    rw.replace(op, [rw.emit(async_.RuntimeLoad(awaited)) for _ in op.results])
