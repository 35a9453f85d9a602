"""Programs of scalars, control flow, calls, memrefs and views."""

from __future__ import annotations

import math
from dataclasses import replace

from tests.fuzz import arithmetic
from tests.fuzz.arithmetic import FLOATS, INTEGERS, any_scalar, index_below, operand, show_scalar
from tests.fuzz.builder import I1, INDEX, Type, joined, listed
from tests.fuzz.control import ControlFlow
from tests.fuzz.profile import GENERAL_PASSES, SCALAR_LOWERING, Profile

SCALARS = [*INTEGERS, *FLOATS]
STORABLE = [type for type in SCALARS if type.width <= 64]
FIXED_WIDTH = [type for type in INTEGERS if type not in (INDEX, I1)]


# Scalars


def compute(b):
    b.publish(arithmetic.elementwise(b, any_scalar(b)))


def compare(b):
    b.publish(arithmetic.compare(b, any_scalar(b)))


def choose(b):
    value = any_scalar(b)
    b.publish(arithmetic.select(b, arithmetic.condition(b), value, operand(b, value.type)))


def convert(b):
    """A chain of casts, which may return to the type it came from."""
    value = source = any_scalar(b)
    for _ in range(b.between(1, 2)):
        value = arithmetic.convert(b, value, b.choose([*SCALARS, *[source.type] * 4]).element)
    if value is not source:
        b.publish(value)


def compute_widened(b):
    """An op on two values that were extended in the same way."""
    narrow = any_scalar(b, INTEGERS[1:-2])
    name = b.choose("extsi extui")
    lhs, rhs = (arithmetic.cast(b, name, x, "i64") for x in (narrow, operand(b, narrow.type)))
    if b.chance(0.3):
        b.publish(arithmetic.compare(b, lhs, rhs))
    else:
        b.publish(arithmetic.binary(b, b.choose("andi ori xori muli addi"), lhs, rhs))


def compute_extended(b):
    lhs = any_scalar(b, FIXED_WIDTH[:-1])
    type, rhs = lhs.type, operand(b, lhs.type, constants=0.5)
    if b.chance(0.4):
        b.ops(f"arith.addui_extended {lhs}, {rhs} : {type}, i1", [type, I1])
    else:
        b.ops(f"arith.mul{b.choose('si ui')}_extended {lhs}, {rhs} : {type}", [type, type])


def compute_index(b):
    lhs, kind = operand(b, INDEX), b.choose("total total divide compare")
    if kind == "compare":
        predicate = b.choose(arithmetic.INTEGER_PREDICATES)
        b.op(f"index.cmp {predicate}({lhs}, {operand(b, INDEX)})", I1)
    elif kind == "divide":
        name = b.choose("divs divu rems remu ceildivs ceildivu floordivs shl shrs shru")
        b.op(f"index.{name} {lhs}, {arithmetic.divisor(b, INDEX)}", INDEX)
    else:
        name = b.choose("add sub mul and or xor mins maxs minu maxu")
        b.op(f"index.{name} {lhs}, {operand(b, INDEX)}", INDEX)


def show(b):
    show_scalar(b, any_scalar(b))


# Memrefs. Every element is written before any is read, and every access is in bounds.


def is_memref(type):
    return type.container == "memref"


def allocate(b):
    shape = tuple(b.choose([1, 2, 3, 4, 6]) for _ in range(b.choose([0, 1, 1, 2, 2])))
    value = any_scalar(b, STORABLE)
    type = Type(value.type.element, "memref", shape, dynamic=bool(shape) and b.chance(0.2))
    sizes = [b.index(size) for size in shape if type.dynamic]
    memref = b.temporary(
        f"memref.{b.choose('alloc alloca alloca')}({joined(sizes)}) : {type}", type
    )
    fill(b, memref, value, [])
    return b.publish(memref)


def fill(b, memref, value, indices):
    """Writes values that depend on their position; small arrays without a loop, to suit sroa."""
    type = memref.type
    if len(indices) == type.rank:
        b.line(f"memref.store {value}, {memref}{listed(indices)} : {type}")
    elif type.size <= 3:
        for position in range(type.shape[len(indices)]):
            fill(b, memref, operand(b, value.type), [*indices, b.index(position)])
    else:
        i, upper = b.value(INDEX), b.index(type.shape[len(indices)])
        with b.region(f"scf.for {i} = {b.index(0)} to {upper} step {b.index(1)}"):
            varied = arithmetic.combine(b, [value, arithmetic.convert(b, i, type.element)])
            fill(b, memref, varied, [*indices, i])


def any_memref(b):
    return b.find(is_memref) or allocate(b)


def element_of(b, memref):
    indices = [index_below(b, size) for size in memref.type.shape]
    return f"{memref}{listed(indices)} : {memref.type}"


def load(b, memref=None):
    memref = memref or any_memref(b)
    return b.op(f"memref.load {element_of(b, memref)}", memref.type.scalar)


def store(b):
    memref = any_memref(b)
    b.line(f"memref.store {operand(b, memref.type.scalar)}, {element_of(b, memref)}")


def layout_of(type):
    if type.layout:
        return type.layout
    strides = [math.prod(type.shape[axis + 1 :]) for axis in range(type.rank)]
    if type.dynamic:
        strides = [*[None] * (type.rank - 1), 1]
    return (*strides, 0)


def subview(b, source):
    *strides, offset = layout_of(source.type)
    starts, sizes, steps, new_strides = [], [], [], []
    for extent, stride in zip(source.type.shape, strides):
        step = b.choose([1, 1, 2])
        size = b.between(1, (extent - 1) // step + 1)
        slack = extent - (size - 1) * step
        start = index_below(b, slack) if b.chance(0.4) else b.between(0, slack - 1)
        if start != 0:
            is_known = isinstance(start, int) and None not in (offset, stride)
            offset = offset + start * stride if is_known else None
        starts.append(start)
        sizes.append(size)
        steps.append(step)
        new_strides.append(stride and stride * step)
    type = replace(source.type.shaped(sizes), layout=(*new_strides, offset))
    return f"memref.subview {source}{joined(map(listed, [starts, sizes, steps]), ' ')} :", type


def view(b):
    source = any_memref(b)
    old = source.type
    if old.rank == 0:
        return
    kind = b.choose("subview subview cast reshape reshape reinterpret transpose")
    is_plain = not old.layout and not old.dynamic
    if kind == "cast":
        text = f"memref.cast {source} :"
        type = replace(old, dynamic=True, layout=(None,) * (old.rank + 1))
    elif kind == "reshape" and is_plain and old.rank == 2:
        text, type = f"memref.collapse_shape {source} [[0, 1]] :", old.shaped([old.size])
    elif kind == "reshape" and is_plain:
        rows = b.choose([n for n in (1, 2, 3) if old.size % n == 0])
        type = old.shaped([rows, old.size // rows])
        text = f"memref.expand_shape {source} [[0, 1]] output_shape {listed(type.shape)} :"
    elif kind == "reinterpret" and is_plain:
        offset = b.between(0, old.size - 1)
        type = replace(old.shaped([old.size - offset]), layout=(1, offset))
        geometry = f"offset: [{offset}], sizes: [{type.size}], strides: [1]"
        text = f"memref.reinterpret_cast {source} to {geometry} :"
    elif kind == "transpose" and old.rank == 2:
        rows, columns, offset = layout_of(old)
        text = f"memref.transpose {source} (i, j) -> (j, i) :"
        type = replace(old, shape=old.shape[::-1], layout=(columns, rows, offset))
    else:
        text, type = subview(b, source)
    result = b.op(f"{text} {old} {'into' if '_shape' in text else 'to'} {type}", type)
    load(b, result)


def copy(b):
    """Reads through a short-lived copy."""
    source = any_memref(b)
    if source.type.width in (8, 16, 32, 64):  # A strided copy moves whole bytes.
        type = source.type.shaped(source.type.shape)
        target = b.temporary(f"memref.alloc() : {type}", type)
        b.line(f"memref.copy {source}, {target} : {source.type} to {type}")
        load(b, target)
        b.line(f"memref.dealloc {target} : {type}")


def grow(b):
    """Reads an element that a reallocation must have kept."""
    value, size = any_scalar(b, FLOATS), b.between(1, 4)
    old, new = (Type(value.type.element, "memref", (n,)) for n in (size, size + b.between(0, 3)))
    memref, position = b.temporary(f"memref.alloc() : {old}", old), index_below(b, size)
    b.line(f"memref.store {value}, {memref}[{position}] : {old}")
    memref = b.temporary(f"memref.realloc {memref} : {old} to {new}", new)
    b.op(f"memref.load {memref}[{position}] : {new}", value.type)
    b.line(f"memref.dealloc {memref} : {new}")


def dimension(b):
    memref = any_memref(b)
    if memref.type.rank:
        axis = b.index(b.between(0, memref.type.rank - 1))
        b.op(f"memref.dim {memref}, {axis} : {memref.type}", INDEX)


# Programs


def carried(b):
    values = [any_scalar(b) for _ in range(b.between(1, 3))]
    if b.chance(0.15) and (memref := b.find(is_memref)):
        values.append(memref)
    return values


def carried_operand(b, type):
    return b.find(lambda other: other == type) if is_memref(type) else operand(b, type)


FLOW = ControlFlow(carried, lambda b: b.run_steps(STEPS, b.between(1, 3)), carried_operand)

STEPS = {
    **{compute: 36, compare: 3, choose: 3, convert: 8, compute_widened: 2, compute_extended: 2},
    **{compute_index: 3, show: 2},
    **{allocate: 1, load: 4, store: 6, view: 5, copy: 1, grow: 0.5, dimension: 1},
    **{FLOW.for_loop: 4, FLOW.while_loop: 1.5, FLOW.if_else: 4, FLOW.if_then: 1},
    **{FLOW.index_switch: 1, FLOW.execute_region: 1, FLOW.call: 2},
}


def write_program(b):
    """Calls a kernel twice, so that its arguments stay unknown unless it is inlined."""
    types = [b.choose(SCALARS) for _ in range(3)]
    kernel = f"{b.name}_kernel"
    with b.function(kernel, [b.value(type) for type in types]):
        b.run_steps(STEPS | {FLOW.branches: 4, FLOW.counted_branch: 2}, b.between(6, 12))
        for memref in [value for value in b.visible if is_memref(value.type)][:2]:
            load(b, memref)
        for value in b.visible[len(types) :]:
            if not value.is_used and not is_memref(value.type):
                show_scalar(b, value)
        b.line("return")
    for _ in range(2):
        b.call(kernel, [arithmetic.constant(b, type) for type in types])


PASSES = (
    *GENERAL_PASSES,
    *("mem2reg", "sroa", "arith-expand", "memref-expand", "expand-realloc"),
    *("fold-memref-alias-ops", "expand-strided-metadata", "duplicate-function-elimination"),
    *("convert-scf-to-cf", "scf-for-loop-peeling", "scf-for-to-while"),
    *("math-expand-ops{ops=ceil,round,roundeven,ctlz}", "math-sincos-fusion"),
    "convert-math-to-funcs{convert-ctlz}",
    *("scf-for-loop-range-folding", "scf-for-loop-canonicalization"),
    # As in MLIR, a symbol stops being one when lift-cf-to-scf moves it into a region.
    "func.func(affine-raise-from-memref),canonicalize,lower-affine",
)

PROFILE = Profile("scalar", write_program, stages=(PASSES, PASSES), lowering=SCALAR_LOWERING)
