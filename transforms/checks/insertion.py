"""Checks the ops of a module on their way to the llvm dialect, so that none is ever undefined."""

from __future__ import annotations

from pyopt.analysis.aliases import is_buffer
from pyopt.analysis.graphs import blocks_in_loops, nodes_in_cycles
from pyopt.dialects import cf, llvm, memref
from pyopt.hints import Sequence
from pyopt.ir import I64, TERMINATOR, Operation, SymbolTables, Type, Use, Value
from pyopt.rewrite import Builder
from pyopt.transforms.checks import accesses, arithmetic, shapes, structures  # noqa: F401
from pyopt.transforms.checks.checker import Checker, Failure, Failures, literal
from pyopt.transforms.checks.lifetimes import FREES, Lifetimes, is_plain_buffer, may_outlive_call
from pyopt.transforms.checks.verification import verify_alignment
from pyopt.transforms.memref.pointers import allocated_address

_RUNTIME_PREFIX = "pyopt_"
_SMALL_BYTES = 1 << 12  # for which a stack that has been checked has room


def check_ops(
    module: Operation, ops: Sequence[Operation], failures: Failures, names: dict[str, str]
) -> None:
    Checker(module, failures, names).check(ops)
    for use in kept_buffers(ops):
        if is_plain_buffer(use.value):
            _call(b := Builder(use.op), "pyopt_share", allocated_address(b, use.value))


def kept_buffers(ops: Sequence[Operation]) -> list[Use]:
    """The uses after which something may still point to a buffer when the call has failed."""
    symbols = SymbolTables()
    uses = [use for op in ops if not op.has_trait(TERMINATOR) for use in op.uses]
    return [use for use in uses if is_buffer(use.value) and may_outlive_call(use, symbols)]


def check_lifetimes(module: Operation, failures: Failures, names: dict[str, str]) -> None:
    """This follows `check_ops`, whose checks do not move above calls."""
    if any(isinstance(op, FREES) for op in module.walk()):
        Lifetimes(module, Checker(module, failures, names)).check()


def check_assertions(module: Operation, failures: Failures) -> None:
    """This comes late, since lowerings add some."""
    for op in module.find(cf.Assert):
        failures.require(Builder(op), op.arg, Failure(AssertionError, op.location, literal(op.msg)))
        op.erase()


def check_alignments(module: Operation, failures: Failures) -> None:
    """This comes late, since a buffer whose address is taken is no longer freed."""
    for op in module.find(memref.AssumeAlignment):
        for holds, problem in verify_alignment(op, b := Builder(op)):
            failures.require(b, holds, Failure(ValueError, op.location, problem))


def check_memory(module: Operation, failures: Failures) -> None:
    """Checks a module in the llvm dialect for a lack of heap or of stack."""
    defined = [f for f in module.find(llvm.Func) if not f.is_declaration]
    functions = {f.sym_name: f for f in defined if not f.sym_name.startswith(_RUNTIME_PREFIX)}
    pointed_to = [op.global_name for op in module.find(llvm.AddressOf)]
    # The empty name stands for a call through a pointer.
    callees: dict[str, list[str]] = {"": [name for name in pointed_to if name in functions]}
    for name, function in functions.items():
        callees[name] = []
        ops = function.walk()
        may_repeat = any(isinstance(op, llvm.Alloca) and not op.block.is_entry for op in ops)
        looping = blocks_in_loops(function) if may_repeat else ()
        for op in ops:
            if isinstance(op, llvm.Alloca) and (op.block in looping or not _is_small(op)):
                _check_alloca(op, failures)
            elif isinstance(op, llvm.Call):
                if op.callee is None or op.callee in functions:
                    callees[name].append(op.callee or "")
                _check_heap(op, failures)
    recursive = nodes_in_cycles(callees)
    for name in sorted(recursive - {""}):
        calls = [op for op in functions[name].find(llvm.Call) if (op.callee or "") in recursive]
        for op in {op.block: op for op in reversed(calls)}.values():  # the first of each block
            b = Builder(op)
            failure = Failure(RecursionError, op.location, "the calls are nested too deeply")
            _call(b, "pyopt_need_stack", llvm.constant(b, 0, I64), failures.number(b, failure))


def check_returned_buffers(entry: llvm.Func, failures: Failures) -> None:
    """`entry` stores the results of a function, of which none may be a buffer on the stack."""
    for op in entry.find(llvm.Store):
        b, fields = Builder(op), op.value.type.parts()[:2]
        if fields == [llvm.PTR, llvm.PTR]:
            address = b.emit(llvm.ExtractValue(op.value, (0,)))
        elif fields == [I64, llvm.PTR]:  # it has no rank
            address = b.emit(llvm.Load(b.emit(llvm.ExtractValue(op.value, (1,))), type=llvm.PTR))
        else:
            continue
        failure = Failure(ValueError, entry.location, accesses.RETURNS_STACK)
        _call(b, "pyopt_need_no_stack", address, failures.number(b, failure))


def _check_heap(op: llvm.Call, failures: Failures) -> None:
    b = Builder(op)
    if op.callee == "_mlir_memref_to_llvm_alloc":
        site = _lack_of_memory(b, failures)
        op.replace_uses(_call(b, "pyopt_allocate", op.operands[0], site, result=llvm.PTR))
        op.erase()
    elif op.callee == "aligned_alloc" and _is_coroutine(op.result.users):
        own(op.result, op.operands[1], failures)
    elif op.callee == "_mlir_memref_to_llvm_free" or (
        op.callee == "free" and _is_coroutine([each.producer for each in op.operands])
    ):
        op.callee = "pyopt_free"


def _is_coroutine(ops: Sequence[Operation | None]) -> bool:
    return any(isinstance(op, llvm.CoroBegin | llvm.CoroFree) for op in ops)


def own(memory: Value, size: Value, failures: Failures) -> None:
    """Checks `memory`, which something other than a memref's allocation has made."""
    b = Builder(location=memory.location)
    b.after_value(memory)
    _call(b, "pyopt_own", memory, size, _lack_of_memory(b, failures))


def _lack_of_memory(b: Builder, failures: Failures) -> Value:
    return failures.number(b, Failure(MemoryError, b.location, "cannot allocate {0} bytes"))


def _is_small(op: llvm.Alloca) -> bool:
    count, element = op.array_size.const, op.elem_type
    is_number = element.width > 0 or isinstance(element, llvm.StructType | llvm.PointerType)
    return is_number and isinstance(count, int) and count <= _SMALL_BYTES // 8


def _check_alloca(op: llvm.Alloca, failures: Failures) -> None:
    b, count, element = Builder(op), op.array_size, op.elem_type
    end = b.emit(llvm.gep(b.emit(llvm.Zero(type=llvm.PTR)), element, [count]))
    failure = Failure(MemoryError, op.location, "cannot allocate {0} bytes on the stack")
    _call(b, "pyopt_need_stack", b.emit(llvm.PtrToInt(end, type=I64)), failures.number(b, failure))


def _call(b: Builder, name: str, *arguments: Value, result: Type | None = None) -> list[Value]:
    types = [result] if result else []
    return list(b.insert(llvm.Call(callee=name, callee_operands=arguments, types=types)).results)
