"""--decorate-spirv-composite-type-layout."""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.ir import Operation, Type, VectorType
from pyopt.pipeline import Pass


class SPIRVCompositeTypeLayoutPass(Pass, name="decorate-spirv-composite-type-layout"):
    """Give offsets and strides, by Vulkan's rules, to the bound structs that have none."""

    anchor = "builtin.module"

    def run(self, op: Operation) -> None:
        for each in op.walk():
            if isinstance(each, spirv.GlobalVariable):
                each.pointer_type = _decorated(each, each.pointer_type)
            elif isinstance(each, spirv.AddressOf):
                each.result.type = _decorated(each, each.type)
            elif isinstance(each, spirv.Chain):
                (each.result.type,) = each.infer_types()


def _decorated(op: Operation, type: Type) -> Type:
    pointer = spirv.pointer_of(type)
    struct = pointer.pointee
    if pointer.storage not in spirv.LAID_OUT or not isinstance(struct, spirv.StructType):
        return type
    return type if struct.offsets else spirv.PointerType(_laid_out(op, struct)[0], pointer.storage)


def _round_up(size: int, alignment: int) -> int:
    return size + -size % alignment


def _laid_out(op: Operation, type: Type) -> tuple[Type, int, int]:
    """`type` with its layout, its size and its alignment."""
    if isinstance(type, spirv.StructType):
        members, offsets, end, most = [], [], 0, 1
        for member, size, alignment in [_laid_out(op, member) for member in type.members]:
            members.append(member)
            offsets.append(_round_up(end, alignment))
            end, most = offsets[-1] + size, max(most, alignment)
        return spirv.StructType(members, offsets), _round_up(end, most), most
    if isinstance(type, spirv.BaseArrayType):
        element, size, alignment = _laid_out(op, type.element)
        stride = _round_up(size, alignment)
        if isinstance(type, spirv.ArrayType):
            return spirv.ArrayType(element, stride, type.length), stride * type.length, alignment
        return spirv.RuntimeArrayType(element, stride), 0, alignment
    if not spirv.scalars.accepts(type):
        raise op.error(f"cannot lay out '{type}'")
    size = max(type.element_type.width // 8, 1)
    count = type.num_elements if isinstance(type, VectorType) else 1
    return type, size * count, size * (count if count < 3 else 4)
