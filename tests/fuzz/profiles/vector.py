"""Programs of n-D vectors: transfers, masks, contractions, reductions and shuffles.

Visible vectors hold i32. Floats take part as small whole numbers, on which sums and products are
exact, so that no result depends on the order that a lowering picks.
"""

from __future__ import annotations

from tests.fuzz import arithmetic
from tests.fuzz.arithmetic import index_below, operand
from tests.fuzz.builder import I32, INDEX, Type, affine_map, joined, listed
from tests.fuzz.control import ControlFlow
from tests.fuzz.profile import GENERAL_PASSES, VECTOR_LOWERING, Profile
from tests.fuzz.profiles.arrays import EXTENT, SUPPORT, new_array, show_and_free, without_sizes

SIZES = [1, 2, 2, 3, 4, 4]
INTEGER_KINDS = "add add mul minsi maxsi minui maxui and or xor"
MAX_ELEMENTS = 32


def vector_of(shape, element="i32"):
    """A vector type, or the scalar type for no shape."""
    shape = tuple(shape)
    return Type(element, "vector" if shape else "", shape)


def random_type(b, ranks=(1, 1, 2, 2, 3)):
    rank = b.choose(ranks)
    sizes = {1: [*SIZES, 5, 8], 2: SIZES, 3: [1, 2, 2, 3]}[rank]
    return vector_of(b.choose(sizes) for _ in range(rank))


def any_vector(b, ranks=(1, 2, 3)):
    found = b.find(lambda type: type.container == "vector" and type.rank in ranks)
    return found or arithmetic.dense(b, random_type(b, ranks))


def the_array(b):
    return b.find(lambda type: type.container == "memref")


def mask_for(b, shape, *, is_prefix=False):
    type = vector_of(shape, "i1")
    kind = b.choose("create constant" if is_prefix else "create create constant compare dense")
    if kind == "create":
        limits = [index_below(b, size + 2) for size in shape]
        return b.temporary(f"vector.create_mask {joined(limits)} : {type}", type)
    if kind == "constant":
        limits = [0 for _ in shape] if b.chance(0.1) else [b.between(1, size) for size in shape]
        return b.temporary(f"vector.constant_mask {listed(limits)} : {type}", type)
    if kind == "dense":
        return arithmetic.dense(b, type)
    return arithmetic.compare(b, operand(b, vector_of(shape)))


def as_small_floats(b, value):
    return arithmetic.cast(b, "sitofp", arithmetic.with_constant(b, "andi", value, 15), "f32")


def publish_as_integers(b, value):
    b.publish(arithmetic.cast(b, "fptosi", value, "i32") if value.type.is_float else value)


def in_either_domain(b, values):
    """The values as they are, or all as floats."""
    return [as_small_floats(b, value) for value in values] if b.chance(0.3) else values


# Computation


def compute(b):
    b.publish(arithmetic.elementwise(b, any_vector(b)))


def blend(b):
    value = any_vector(b)
    b.publish(arithmetic.select(b, mask_for(b, value.type.shape), value, operand(b, value.type)))


def multiply_add(b):
    type = any_vector(b).type
    operands = [as_small_floats(b, operand(b, type)) for _ in range(3)]
    result = b.temporary(f"vector.fma {joined(operands)} : {type.of('f32')}", type.of("f32"))
    publish_as_integers(b, result)


def reduce(b):
    source, initial = in_either_domain(b, [any_vector(b, [1]), operand(b, I32)])
    kind = b.choose("add maximumf minnumf" if source.type.is_float else INTEGER_KINDS)
    operands = [source, initial][: b.between(1, 2)]
    text = f"vector.reduction <{kind}>, {joined(operands)} : {source.type} into {initial.type}"
    if b.chance(0.3) and not source.type.is_float:
        mask = mask_for(b, source.type.shape)
        text = f"vector.mask {mask} {{ {text} }} : {mask.type} -> {initial.type}"
    publish_as_integers(b, b.temporary(text, initial.type))


def reduce_axes(b):
    source = any_vector(b)
    axes = sorted(b.permutation(source.type.rank)[: b.between(1, source.type.rank)])
    type = vector_of(size for axis, size in enumerate(source.type.shape) if axis not in axes)
    text = f"vector.multi_reduction <{b.choose(INTEGER_KINDS)}>, {source}, {operand(b, type)}"
    b.op(f"{text} {listed(axes)} : {source.type} to {type}", type)


def contract(b):
    first = any_vector(b, [1, 2])
    forms = ["k,k,", "k,kn,n"] if first.type.rank == 1 else ["mk,kn,mn", "mk,nk,mn", "km,kn,nm"]
    accesses = b.choose(forms if first.type.rank == 1 else [*forms, "mk,k,m", "mk,mk,m"]).split(",")
    extents = {"n": b.choose(SIZES)} | dict(zip(accesses[0], first.type.shape))
    if max(extents.values()) > 8:
        return
    loops = [loop for loop in "mnk" if loop in "".join(accesses)]
    others = [operand(b, vector_of(extents[loop] for loop in access)) for access in accesses[1:]]
    lhs, rhs, sum = in_either_domain(b, [first, *others])
    maps = [f"affine_map<({joined(loops)}) -> ({joined(access)})>" for access in accesses]
    iterators = ['"reduction"' if loop == "k" else '"parallel"' for loop in loops]
    traits = f"{{indexing_maps = {listed(maps)}, iterator_types = {listed(iterators)}}}"
    text = f"vector.contract {traits} {lhs}, {rhs}, {sum} : {lhs.type}, {rhs.type} into {sum.type}"
    publish_as_integers(b, b.temporary(text, sum.type))


def outer_product(b):
    lhs, rhs = any_vector(b, [1]), any_vector(b, [1])
    type = vector_of([lhs.type.size, rhs.type.size])
    if type.size <= MAX_ELEMENTS:
        operands = [lhs, rhs, operand(b, type)][: b.between(2, 3)]
        b.op(f"vector.outerproduct {joined(operands)} : {lhs.type}, {rhs.type}", type)


# Rearrangement


def broadcast(b):
    source = operand(b, I32) if b.chance(0.4) else any_vector(b, [1, 2])
    stretched = [b.choose(SIZES) if size == 1 else size for size in source.type.shape]
    type = vector_of([b.choose(SIZES), *stretched])
    if type.size <= MAX_ELEMENTS:
        b.op(f"vector.broadcast {source} : {source.type} to {type}", type)


def random_position(b, type):
    """A position in a vector, and the type of what is there."""
    position = [b.between(0, size - 1) for size in type.shape[: b.between(1, type.rank)]]
    if len(position) == type.rank and b.chance(0.3):
        position[-1] = index_below(b, type.shape[-1])
    return listed(position), vector_of(type.shape[len(position) :])


def extract(b):
    source = any_vector(b)
    position, type = random_position(b, source.type)
    b.op(f"vector.extract {source}{position} : {type} from {source.type}", type)


def insert(b):
    target = any_vector(b)
    position, type = random_position(b, target.type)
    text = f"vector.insert {operand(b, type)}, {target}{position}"
    b.op(f"{text} : {type} into {target.type}", target.type)


def strided_slice(b):
    whole = any_vector(b)
    part = vector_of(b.between(1, size) for size in whole.type.shape)
    offsets = [b.between(0, extent - size) for extent, size in zip(whole.type.shape, part.shape)]
    where = f"offsets = {offsets}, strides = {[1] * part.rank}"
    if b.chance(0.5):
        text = f"vector.extract_strided_slice {whole} {{{where}, sizes = {listed(part.shape)}}}"
        b.op(f"{text} : {whole.type} to {part}", part)
    else:
        text = f"vector.insert_strided_slice {operand(b, part)}, {whole} {{{where}}}"
        b.op(f"{text} : {part} into {whole.type}", whole.type)


def shuffle(b):
    lhs = any_vector(b, [1, 2])
    rows, *rest = lhs.type.shape
    picks = [b.between(0, 2 * rows - 1) for _ in range(b.choose(SIZES))]
    text = f"vector.shuffle {lhs}, {operand(b, lhs.type)} {picks} : {lhs.type}, {lhs.type}"
    b.op(text, vector_of([len(picks), *rest]))


def interleave(b):
    source = any_vector(b)
    *outer, last = source.type.shape
    if last % 2 == 0:
        half = vector_of([*outer, last // 2])
        b.ops(f"vector.deinterleave {source} : {source.type} -> {half}", [half, half])
    elif source.type.size * 2 <= MAX_ELEMENTS:
        type, other = vector_of([*outer, last * 2]), operand(b, source.type)
        b.op(f"vector.interleave {source}, {other} : {source.type} -> {type}", type)


def transpose(b):
    source = any_vector(b, [2, 3])
    order = b.permutation(source.type.rank)
    type = vector_of(source.type.shape[axis] for axis in order)
    b.op(f"vector.transpose {source}, {order} : {source.type} to {type}", type)


def shape_cast(b, source, shape):
    type = vector_of(shape)
    return b.temporary(f"vector.shape_cast {source} : {source.type} to {type}", type)


def reshape(b):
    source = any_vector(b)
    size = source.type.size
    rows = b.choose([n for n in (1, 2, 3, 4) if size % n == 0])
    b.publish(shape_cast(b, source, b.choose([[size], [rows, size // rows]])))


def compute_on_halves(b):
    source = any_vector(b)
    *outer, last = source.type.shape
    type = vector_of([*outer, last * 2], "i16")
    halves = b.temporary(f"vector.bitcast {source} : {source.type} to {type}", type)
    halves = arithmetic.elementwise(b, halves)
    b.op(f"vector.bitcast {halves} : {type} to {source.type}", source.type)


def from_elements(b):
    type = random_type(b, [1])
    if b.chance(0.3):
        steps = b.temporary(f"vector.step : {type.of('index')}", type.of("index"))
        b.publish(arithmetic.convert(b, steps, "i32"))
    else:
        elements = [operand(b, I32) for _ in range(type.size)]
        if b.chance(0.5):
            rows = [any_vector(b, [1]) for _ in range(b.between(1, 3))]
            pieces = [
                b.ops(f"vector.to_elements {v} : {v.type}", [I32] * v.type.size) for v in rows
            ]
            elements = [b.choose(b.choose(pieces)) for _ in elements]
        b.op(f"vector.from_elements {joined(elements)} : {type}", type)


# Memory


def transfer_operands(b, type, *, may_broadcast):
    """The array, its indices, the mask and the attributes of a transfer that may overrun it."""
    array = the_array(b)
    if b.chance(0.3):
        array = without_sizes(b, array)
    axes = b.permutation(2)[: type.rank] if b.chance(0.3) else [0, 1][-type.rank :]
    starts = [b.choose([0, 1, 4, EXTENT - 3, EXTENT - 1]) for _ in range(2)]
    results = [f"d{axis}" for axis in axes]
    in_bounds = [
        starts[axis] + size <= EXTENT and b.chance(0.6) for axis, size in zip(axes, type.shape)
    ]
    mask = ""
    if may_broadcast and b.chance(0.15):
        results[0], in_bounds[0] = "0", True
    elif b.chance(0.35):
        mask = f", {mask_for(b, [size for _, size in sorted(zip(axes, type.shape))])}"
    flags = listed(str(flag).lower() for flag in in_bounds)
    attributes = f"{{in_bounds = {flags}, permutation_map = {affine_map(2, results)}}}"
    return array, listed(map(b.index, starts)), f"{mask} {attributes}"


def transfer_read(b):
    type = random_type(b, [1, 2])
    array, indices, rest = transfer_operands(b, type, may_broadcast=True)
    text = f"vector.transfer_read {array}{indices}, {operand(b, I32)}{rest}"
    b.op(f"{text} : {array.type}, {type}", type)


def transfer_write(b):
    value = any_vector(b, [1, 2])
    array, indices, rest = transfer_operands(b, value.type, may_broadcast=False)
    b.line(f"vector.transfer_write {value}, {array}{indices}{rest} : {value.type}, {array.type}")


def access_row(b):
    """A load or store within one row: plain, masked, compressed or through a vector of offsets."""
    array, value = the_array(b), any_vector(b, [1])
    type = value.type
    if type.size > EXTENT // 2:
        return
    base = f"{array}[{index_below(b, EXTENT)}, {index_below(b, EXTENT // 2)}]"
    name = b.choose("load store maskedload maskedstore expandload compressstore gather scatter")
    if name == "load":
        text = f"{base} : {array.type}, {type}"
    elif name == "store":
        text = f"{value}, {base} : {array.type}, {type}"
    else:
        mask, types = mask_for(b, type.shape), [array.type]
        if name in ("gather", "scatter"):
            base += f" [{arithmetic.with_constant(b, 'andi', operand(b, type), 7)}]"
            types.append(type)
        text = f"{base}, {mask}, {value} : {joined([*types, mask.type, type])}"
        if name in ("maskedload", "expandload", "gather"):
            text += f" into {type}"
    if name.endswith(("load", "gather")):
        b.op(f"vector.{name} {text}", type)
    else:
        b.line(f"vector.{name} {text}")


# Programs


def carried(b):
    return [any_vector(b) for _ in range(b.between(1, 2))]


FLOW = ControlFlow(carried, lambda b: b.run_steps(STEPS, b.between(1, 3)), operand)

STEPS = {
    **{compute: 6, blend: 2, multiply_add: 1, reduce: 3, reduce_axes: 3, contract: 4},
    **{outer_product: 1, broadcast: 4, extract: 5, insert: 4, strided_slice: 5, shuffle: 3},
    **{interleave: 1, transpose: 4, reshape: 4, compute_on_halves: 1, from_elements: 2},
    **{transfer_read: 6, transfer_write: 5, access_row: 5, FLOW.for_loop: 2, FLOW.if_else: 1},
}


def write_program(b):
    array = new_array(b, "i32")
    inputs = [arithmetic.constant(b, type) for type in (random_type(b), I32, INDEX)]
    kernel = f"{b.name}_kernel"
    with b.function(kernel, b.values_like([array, *inputs])):
        transfer_read(b)
        b.run_steps(STEPS, b.between(5, 10))
        for value in b.visible[1 + len(inputs) :]:
            if not value.is_used:
                flat = shape_cast(b, value, [value.type.size]) if value.type.rank > 1 else value
                b.line(f"vector.print {flat} : {flat.type}")
        b.line("return")
    b.call(kernel, [array, *inputs])
    show_and_free(b, array)


PASSES = (
    *GENERAL_PASSES,
    *("fold-memref-alias-ops", "flatten-memref", "fold-tensor-subset-ops"),
    "func.func(lower-vector-mask)",
    "func.func(lower-vector-multi-reduction)",
    "func.func(lower-vector-multi-reduction{lowering-strategy=inner-reduction})",
    "func.func(lower-vector-to-from-elements-to-shuffle-tree)",
    "convert-vector-to-scf",
    "convert-vector-to-scf{full-unroll}",
)

# The lowering of `vector.print` declares the runtime's functions itself.
PRINTING = """\
func.func private @show_i64(%value: i64) {
  vector.print %value : i64
  return
}
"""

PROFILE = Profile(
    "vector", write_program, stages=(PASSES,), lowering=VECTOR_LOWERING, support=PRINTING + SUPPORT
)
