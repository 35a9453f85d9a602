"""Parallel regions, and the constructs that choose or hold back threads."""

from __future__ import annotations

from pyopt.dialects import llvm, omp
from pyopt.dialects.omp.translate.expander import Expander, expansions, unsupported
from pyopt.dialects.omp.translate.sharing import with_own_variables
from pyopt.ir import CONSTANT, I32, Value

_BINDINGS = {"primary": 2, "master": 2, "close": 3, "spread": 4}  # as libomp numbers them


@expansions.on(omp.Parallel)
def expand_parallel(op: omp.Parallel, e: Expander) -> None:
    """The region becomes a function, which gets what it uses in a struct."""
    used = list(dict.fromkeys(op.bound_values + op.region.captured_values()))
    constants = [v for v in used if v.producer is not None and v.producer.has_trait(CONSTANT)]
    passed = [value for value in used if value not in constants]
    layout = llvm.StructType(tuple([value.type for value in passed]))
    shared = e.slot(layout)
    for position, value in enumerate(passed):
        e.insert(llvm.Store(value, e.emit(llvm.gep(shared, layout, [0, position]))))

    home = op.enclosing(llvm.Func)
    assert home is not None
    type = llvm.FunctionType(llvm.VOID, (llvm.PTR,) * 3)  # two thread numbers, and the struct
    function = llvm.Func(f"{home.sym_name}..omp_par", type, "internal")
    name = e.define(function)
    with e.guard():
        given = e.add_block(function.body, [llvm.PTR] * 3).arguments[2]
        inner: dict[Value, Value] = {}
        for value in constants:
            assert value.producer is not None
            e.clone(value.producer, inner)
        for position, value in enumerate(passed):
            inner[value] = e.load(e.emit(llvm.gep(given, layout, [0, position])), value.type)
        for nested in op.region.walk():
            nested.set_operands([inner.get(value, value) for value in nested.operands])
        originals = [inner[value] for value in op.bound_values]
        with_own_variables(op, originals, e, lambda own: e.splice(op.region, own))
        e.insert(llvm.Return())

    def fork(count: Value | None) -> None:
        if count is not None:
            e.tell("push_num_threads", e.resized(count, I32))
        if op.proc_bind_kind:
            e.tell("push_proc_bind", e.number(_BINDINGS[op.proc_bind_kind], I32))
        e.call("fork_call", e.number(1, I32), e.address(name), extra=[shared])

    if op.if_expr is None:
        fork(op.num_threads)
    else:
        e.when(op.if_expr, lambda: fork(op.num_threads))
        is_serial = e.emit(llvm.XOr(op.if_expr, e.number(1, op.if_expr.type)))
        e.when(is_serial, lambda: fork(e.number(1, I32)))


@expansions.on(omp.Single)
def expand_single(op: omp.Single, e: Expander) -> None:
    def run() -> None:
        with_own_variables(op, op.bound_values, e, lambda own: e.splice(op.region, own))
        e.tell("end_single")

    is_chosen = e.ask("single")
    e.when(is_chosen, run)
    for variable, copier in zip(op.copyprivate_vars, op.copyprivate_syms):
        e.recipe(op, copier, llvm.Func)
        has_value = e.resized(is_chosen, I32, is_signed=False)
        e.tell("copyprivate", e.number(0), variable, e.address(copier), has_value)
    if not op.nowait and not op.copyprivate_vars:  # copying waits too
        e.tell("barrier")


@expansions.on(omp.Master, omp.Masked)
def expand_masked(op: omp.Master | omp.Masked, e: Expander) -> None:
    def run() -> None:
        e.splice(op.region)
        e.tell("end_masked")

    e.when(e.ask("masked", e.resized(op.operands[0], I32) if op.uses else e.number(0, I32)), run)


@expansions.on(omp.Critical)
def expand_critical(op: omp.Critical, e: Expander) -> None:
    e.exclusively(op.lock or "", lambda: e.splice(op.region))


@expansions.on(omp.OrderedRegion)
def expand_ordered(op: omp.OrderedRegion, e: Expander) -> None:
    if op.par_level_simd:
        raise unsupported(op, "parallelization-level")
    e.tell("ordered")
    e.splice(op.region)
    e.tell("end_ordered")


@expansions.on(omp.Barrier)
def expand_barrier(op: omp.Barrier, e: Expander) -> None:
    e.tell("barrier")


@expansions.on(omp.Flush)
def expand_flush(op: omp.Flush, e: Expander) -> None:
    e.insert(llvm.Fence("seq_cst"))
