"""--convert-scf-to-openmp."""

from __future__ import annotations

from math import isfinite

from pyopt.dialects import arith, llvm, memref, omp, scf
from pyopt.dialects.arith.reductions import ReductionKind, atomic_kind, kind_of
from pyopt.ir import I32, I64, Block, Float, Operation, SymbolTable, Type, Value, VectorType
from pyopt.ir.operation import clone_region
from pyopt.ir.symbols import nearest_symbol_table
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Rewriter

_ATOMICS = {"addf": "fadd", "addi": "add", "andi": "_and", "ori": "_or", "xori": "_xor"}
_ATOMICS |= {"maxs": "max", "mins": "min", "maxu": "umax", "minu": "umin"}


class ConvertScfToOpenMP(Pass, name="convert-scf-to-openmp"):
    """Turn scf.parallel into OpenMP's shared loops."""

    anchor = "builtin.module"
    display_name = "ConvertSCFToOpenMPPass"
    num_threads: int = option(default=0, minimum=0, help="How many; 0 leaves it to the runtime.")

    def run(self, op: Operation) -> None:
        loops = list(op.find(scf.Parallel, post_order=True))
        kinds = [[_kind(part.entry) for part in loop.body.terminator.regions] for loop in loops]
        tables: dict[Operation, SymbolTable] = {}
        for loop, reductions in zip(loops, kinds):
            home = nearest_symbol_table(loop) or op
            if home not in tables:
                tables[home] = SymbolTable(home)
            _share(loop, reductions, self.num_threads, tables[home])


def _kind(combiner: Block) -> ReductionKind:
    """What reduction this is, by one op or by a comparison and a choice."""
    kind, pair = None, combiner.arguments
    match combiner.ops:
        case [step, end] if set(step.operands) == set(pair) and end.operands == list(step.results):
            kind = kind_of(step)
        case [arith.CmpI() | arith.CmpF() as test, arith.Select() as choice, end] if (
            set(test.operands) == set(choice.operands[1:]) == set(pair)
            and choice.condition is test.result
            and end.operands[0] is choice.result
            and test.predicate[1:] in ("lt", "le", "gt", "ge")
        ):
            is_least = (test.predicate[1] == "l") == (test.lhs is choice.operands[1])
            suffix = "imumf" if isinstance(test, arith.CmpF) else test.predicate[0]
            kind = atomic_kind(("min" if is_least else "max") + suffix)
    reduce = combiner.region.op
    if kind is None:
        raise reduce.plain_error("unconverted operation found").note(
            "OpenMP needs a neutral value, and none is known for this reduction"
        )
    if not llvm.is_compatible(pair[0].type):
        raise reduce.error(f"cannot reduce '{pair[0].type}' in OpenMP: it is no type of llvm")
    return kind


def _neutral(kind: ReductionKind, type: Type, start: Value, is_choice: bool) -> int | float:
    """MLIR starts a choice among floats at the largest finite one, which hides an infinity."""
    number = kind.neutral(type, keeps_zero_sign=False)
    if is_choice and isinstance(start.const, Float) and isfinite(float(start.const)):
        return float(start.const.format.largest(negative=number < 0))
    return number


def _declare(combiner: Block, kind: ReductionKind, start: Value, symbols: SymbolTable) -> str:
    type, reduce = start.type, combiner.region.op
    rw = Rewriter(symbols.op.regions[0].entry.ancestor_of(reduce), reduce.location)
    recipe = rw.insert(omp.DeclareReduction("__scf_reduction", type))
    rw.add_block(recipe.initializer, [type])
    neutral = _neutral(kind, type, start, is_choice=len(combiner.ops) == 3)
    rw.insert(omp.Yield([llvm.constant(rw, neutral, type)]))
    end = clone_region(combiner.region, recipe.combiner)[0].terminator
    rw.before(end)
    rw.replace(end, omp.Yield(end.operands))
    if kind.name in _ATOMICS and not isinstance(type, VectorType):
        total, part = rw.add_block(recipe.atomic, [llvm.PTR, llvm.PTR]).arguments
        value = rw.emit(llvm.Load(part, type=type))
        rw.insert(llvm.AtomicRMW(_ATOMICS[kind.name], total, value, "monotonic"))
        rw.insert(omp.Yield())
    return symbols.add(recipe)


def _share(
    loop: scf.Parallel, kinds: list[ReductionKind], threads: int, symbols: SymbolTable
) -> None:
    rw, reduce = Rewriter(loop), loop.body.terminator
    combiners = [region.entry for region in reduce.regions]
    recipes = [_declare(*each, symbols) for each in zip(combiners, kinds, loop.init_vals)]
    one, totals = llvm.constant(rw, 1, I64), []
    for start in loop.init_vals:
        totals.append(rw.emit(llvm.Alloca(one, elem_type=start.type, type=llvm.PTR)))
        rw.insert(llvm.Store(start, totals[-1]))
    team = rw.insert(omp.Parallel(num_threads=llvm.constant(rw, threads, I32) if threads else None))
    rw.add_block(team.region)
    shared = rw.insert(omp.Wsloop(reduction_vars=totals))
    if totals:
        shared.reduction_syms, shared.reduction_byref = recipes, [False] * len(totals)
    rw.insert(omp.Terminator())
    parts = rw.add_block(shared.region, [llvm.PTR] * len(totals)).arguments
    nest = rw.insert(omp.LoopNest(loop.lower_bound, loop.upper_bound, loop.step, len(loop.step)))
    variables = rw.add_block(nest.region, loop.body.argument_types).arguments
    scope = rw.insert(memref.AllocaScope(types=[]))
    rw.insert(omp.Yield())

    rw.before(reduce)
    for combiner, value, part in zip(combiners, reduce.operands, parts):
        so_far = rw.emit(llvm.Load(part, type=value.type))
        rw.insert(llvm.Store(rw.inline_body(combiner, reduce, [so_far, value])[0], part))
    rw.replace(reduce, memref.AllocaScopeReturn())
    if not scope.body.is_empty:
        rw.erase_block(scope.body.entry)
    rw.inline_block(loop.body, scope.body.add_block(), variables)
    rw.before(loop)
    rw.replace(loop, [rw.emit(llvm.Load(t, type=type)) for t, type in zip(totals, loop.types)])
