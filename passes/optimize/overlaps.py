"""--version-on-overlap: lets the other passes take a function's memrefs to be distinct."""

from __future__ import annotations

from functools import reduce
from itertools import combinations

from pyopt.analysis.aliases import CHECKED_DISTINCT, Aliases, buffers_among, may_be_written
from pyopt.dialects import arith, func, linalg, llvm, memref
from pyopt.hints import TypeAlias
from pyopt.interfaces.tiling import tiling_model
from pyopt.ir import (
    DYNAMIC,
    I1,
    I64,
    INDEX,
    UNIT,
    MemRefType,
    Operation,
    SymbolTable,
    SymbolTables,
    Value,
)
from pyopt.passes.convert.llvm.types import LLVMTypes
from pyopt.pipeline import Pass
from pyopt.rewrite import Builder, Rewriter
from pyopt.transforms.building.emitter import Emitter, Number
from pyopt.transforms.linalg.decomposing import decompose_softmax
from pyopt.transforms.linalg.loops import to_loops

UNOPTIMIZED = "pyopt.unoptimized"
"""Marks a function whose loops must run as they are written."""

_Pairs: TypeAlias = "list[tuple[Value, Value]]"


class VersionOnOverlap(Pass, name="version-on-overlap"):
    """Make functions test whether their memrefs overlap, and run plain loops if so."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        aliases, symbols = Aliases(distinct_arguments=False), SymbolTables()
        functions = [f for f in op.regions[0].ops if isinstance(f, func.Func) and _has_nests(f)]
        doubts = {function: _doubtful_pairs(function, aliases, symbols) for function in functions}
        for function, pairs in doubts.items():
            if pairs:
                _version(function, pairs, symbols.table(op))


def _has_nests(function: func.Func) -> bool:
    return any(map(tiling_model, function.walk()))


def _doubtful_pairs(function: func.Func, aliases: Aliases, symbols: SymbolTables) -> _Pairs:
    """The arguments and globals that may overlap, where one of the two may be written."""
    arguments = buffers_among(function.body.arguments)
    written = {buffer for buffer in arguments if may_be_written(buffer, symbols)}
    pairs = list(combinations(arguments, 2)) if written else []
    variables: dict[str, Value] = {}
    for op in function.find(memref.GetGlobal) if arguments else ():
        variable = symbols.lookup(op, op.global_name)
        if isinstance(variable, memref.Global) and not variable.constant:
            first = variables.setdefault(op.global_name, op.result)
            written |= {first} if may_be_written(op.result, symbols) else set()
    pairs += [(argument, variable) for argument in arguments for variable in variables.values()]
    return [pair for pair in pairs if written.intersection(pair) and aliases.may_alias(*pair)]


def _version(function: func.Func, pairs: _Pairs, symbols: SymbolTable) -> None:
    """The body moves to one new function and a copy to another, and `function` chooses."""
    b = Builder(location=function.location)
    b.after(function)
    distinct, overlapping = (
        b.insert(func.Func(f"{function.sym_name}_{kind}", function.function_type, "private"))
        for kind in ("distinct", "overlapping")
    )
    overlapping.body.take_blocks(function.clone().body)
    overlapping.set_attr(UNOPTIMIZED, UNIT)
    _write_as_loops(overlapping)
    distinct.body.take_blocks(function.body)
    attrs = function.argument_attrs()
    for buffer in buffers_among(distinct.body.arguments):
        attrs[buffer.index][CHECKED_DISTINCT] = UNIT
    distinct.set_argument_attrs(attrs)
    for version in (distinct, overlapping):
        symbols.add(version)

    b.at_end(function.add_entry_block())
    e, arguments = Emitter(b), function.body.arguments
    extents = {}
    for buffer in dict.fromkeys(buffer for pair in pairs for buffer in pair):
        here = e(buffer.producer.clone()) if buffer.producer else arguments[buffer.index]
        extents[buffer] = _extent(e, here)
    tests = [_overlap(e, extents[first], extents[second]) for first, second in pairs]

    def call(version: func.Func) -> list[Value]:
        types = function.result_types
        return list(b.insert(func.Call(version.sym_name, arguments, types=types)).results)

    results = e.branch(
        reduce(lambda x, y: e(arith.OrI(x, y)), tests),
        lambda: call(overlapping),
        lambda: call(distinct),
        function.result_types,
    )
    b.insert(func.Return(results))


def _write_as_loops(function: func.Func) -> None:
    for softmax in function.find(linalg.Softmax):
        if softmax.is_on_buffers:
            decompose_softmax(softmax, Rewriter(softmax))
    for op in function.find(linalg.Structured):
        to_loops(op, Rewriter(op))


def _extent(e: Emitter, buffer: Value) -> tuple[Number, Number] | None:
    """The address of the lowest byte of `buffer` and that past the highest, if its type tells."""
    type = buffer.type
    layout = type.strides_and_offset() if isinstance(type, MemRefType) else None
    element = LLVMTypes().convert(type.element_type)
    if layout is None or element is None:
        return None
    _, *metadata = e.b.insert(memref.ExtractStridedMetadata(buffer)).results
    stated = [layout[1], *type.shape, *layout[0]]
    offset, *extents = [e.number(v if n == DYNAMIC else n) for n, v in zip(stated, metadata)]
    lowest, highest = offset, offset + 1
    for size, stride in zip(extents, extents[type.rank :]):
        reach = (size - 1) * stride
        lowest, highest = lowest + e.min(reach, 0), highest + e.max(reach, 0)
    base = e.number(e(memref.ExtractAlignedPointerAsIndex(buffer)))
    second = e(llvm.PtrToInt(e(llvm.gep(e(llvm.Zero(type=llvm.PTR)), element, [1])), type=I64))
    width = e.number(e(arith.IndexCast(second, type=INDEX)))
    return base + lowest * width, base + highest * width


def _overlap(
    e: Emitter, first: tuple[Number, Number] | None, second: tuple[Number, Number] | None
) -> Value:
    if first is None or second is None:
        return e.constant(1, I1)
    before, after = e.values([first[0], second[1]]), e.values([second[0], first[1]])
    return e(arith.AndI(e(arith.CmpI("ult", *before)), e(arith.CmpI("ult", *after))))
