"""The functions that foreign code may call on threads of its own, where no call is guarded."""

from __future__ import annotations

from pyopt.dialects import func, llvm
from pyopt.interfaces.functions import Function
from pyopt.ir import I64, Operation, SymbolTable
from pyopt.native.linking import FORK_CALL, suits_guarded_teams
from pyopt.passes.convert.llvm.runtime import call
from pyopt.rewrite import Builder


def callbacks_of(module: Operation) -> set[str]:
    """The functions whose address is taken, other than to start a team."""
    functions = [op for op in module.regions[0].ops if isinstance(op, Function)]
    if not any(function.is_declaration for function in functions):
        return set()
    taken = {op.value for op in module.find(func.Constant)}
    for op in module.find(llvm.AddressOf):
        if not all(_callee(user) == FORK_CALL for user in op.result.users):
            taken.add(op.global_name)
    return {f.symbol for f in functions if f.symbol in taken and not f.is_declaration}


def can_guard_teams(module: Operation) -> bool:
    """Whether the module forms all of its OpenMP teams, and they never wait inside libomp."""
    functions = [op for op in module.regions[0].ops if isinstance(op, Function)]
    if not all(suits_guarded_teams(function.symbol) for function in functions):
        return False
    return not callbacks_of(module) or not any(map(_is_orphaned, module.walk()))


def _callee(op: Operation) -> str:
    return (op.callee or "") if isinstance(op, llvm.Call | func.Call) else ""


def _is_orphaned(op: Operation) -> bool:
    is_openmp = op.name.startswith("omp.") or _callee(op).startswith("__kmpc_")
    if not is_openmp or not op.enclosing(Function):
        return False
    return all(each.name != "omp.parallel" for each in (op, *op.ancestors))


def guard_callbacks(module: Operation, names: set[str]) -> None:
    """Has the addresses lead to guarded functions, in a module that is in the llvm dialect."""
    symbols, guarded = SymbolTable(module), {}
    for name in sorted(names):
        function = symbols.get(name)
        if isinstance(function, llvm.Func) and not function.function_type.is_variadic:
            guarded[name] = _add_guarded(function)
    for op in module.find(llvm.AddressOf):
        if op.global_name in guarded:
            op.global_name = guarded[op.global_name]


def _add_guarded(function: llvm.Func) -> str:
    """Its frame has room for a failure's integers, the arguments, and a result that starts as 0."""
    b, type = Builder(function), function.function_type
    frame_type = llvm.StructType((I64, I64, *type.inputs, *type.results))
    inputs = range(2, 2 + len(type.inputs))

    def define(suffix: str, type: llvm.FunctionType) -> llvm.Func:
        b.before(function)
        added = b.insert(llvm.Func(f"{function.sym_name}.{suffix}", type, "internal"))
        b.at_end(added.add_entry_block())
        return added

    def copy_convention(op: llvm.Func | llvm.Call) -> None:
        op.cconv = function.cconv
        op.arg_attrs, op.res_attrs = function.arg_attrs, function.res_attrs

    body = define("on_frame", llvm.FunctionType(llvm.VOID, (llvm.PTR,)))
    fields = b.emit(llvm.Load(frame := body.body.arguments[0], type=frame_type))
    arguments = [b.emit(llvm.ExtractValue(fields, (index,))) for index in inputs]
    copy_convention(inner := b.insert(llvm.Call(function.sym_name, arguments, types=type.results)))
    for result in inner.results:
        b.insert(llvm.Store(b.emit(llvm.InsertValue(fields, result, (inputs.stop,))), frame))
    b.insert(llvm.Return.create(()))

    copy_convention(guarded := define("guarded", type))
    frame = b.emit(llvm.Alloca(llvm.constant(b, 1, I64), frame_type))
    fields = b.emit(llvm.Zero(type=frame_type))
    for index, argument in zip(inputs, guarded.body.arguments):
        fields = b.emit(llvm.InsertValue(fields, argument, (index,)))
    b.insert(llvm.Store(fields, frame))
    call(b, "pyopt_call_back", [b.emit(llvm.AddressOf(body.sym_name, type=llvm.PTR)), frame])
    fields = b.emit(llvm.Load(frame, type=frame_type))
    results = [b.emit(llvm.ExtractValue(fields, (inputs.stop,))) for _ in type.results]
    b.insert(llvm.Return.create(results))
    return guarded.sym_name
