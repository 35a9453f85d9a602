"""--convert-openmp-to-llvm. The ops stay, for the translation to turn into calls."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.dialects import omp
from pyopt.ir import Operation, Type, TypeAttr
from pyopt.passes.convert.llvm.base import LowerToLLVM
from pyopt.passes.convert.llvm.combined import lowerings_of
from pyopt.rewrite import Converter, PatternSet, Replacement, Target, convert

lowerings = PatternSet()


@lowerings.on(omp.Construct, omp.LoopNest, omp.Critical, omp.Yield, omp.Flush, omp.Recipe)
@lowerings.on(omp.CanonicalLoop, omp.Offloading, omp.Ordered, omp.Threadprivate)
def convert_types(op: Op, new: Converter) -> Replacement:
    def converted(type: Type) -> Type:
        return type if isinstance(type, omp.OwnType) else new.type(type)

    held = {name: a.value for name, a in op.attr_table.items() if isinstance(a, TypeAttr)}
    blocks = [block for region in op.regions for block in region.blocks]
    types = [*held.values(), *op.operand_types, *[t for b in blocks for t in b.argument_types]]
    if all(converted(type) is type for type in (*types, *op.types)):
        return None
    operands = [new.as_type(value, converted(value.type)) for value in op.operands]
    attrs = {name: TypeAttr(converted(type)) for name, type in held.items()}
    if op.results:
        return op.create(operands, map(converted, op.types), op.attr_table | attrs)
    for name, attribute in attrs.items():
        op.set_attr(name, attribute)
    op.set_operands(operands)
    for region in op.regions:
        new.convert_region(region)
    return op


class ConvertOpenMPToLLVM(
    LowerToLLVM, name="convert-openmp-to-llvm", consumes="omp", produces="llvm"
):
    """Give omp's ops the types of llvm, and lower arith, cf, memref and func."""

    anchor = "builtin.module"
    display_name = "ConvertOpenMPToLLVMPass"
    lowerings = lowerings

    def run(self, op: Operation) -> None:
        lowerings = lowerings_of({"arith", "cf", "memref", "func", "omp"})
        target = Target().legal("llvm", "builtin.unrealized_conversion_cast")
        convert(op, lowerings, target, self.types(op), options=self)
