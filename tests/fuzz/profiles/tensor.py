"""Programs of tensors and linalg ops, in which overwritten values are often read again."""

from __future__ import annotations

from dataclasses import replace

from tests.fuzz import arithmetic
from tests.fuzz.arithmetic import index_below
from tests.fuzz.builder import F32, I32, INDEX, Type, affine_map, declared, joined, listed, typed
from tests.fuzz.control import ControlFlow
from tests.fuzz.profile import GENERAL_PASSES, PRINTING, SCALAR_LOWERING, Profile, digest_function
from tests.fuzz.profiles.heap import ALLOCATOR, HEAP_REPORT

# Few sizes, so that types often coincide and one tensor can serve as another op's destination.
SIZES = [1, 2, 2, 4, 4, 4]


def is_tensor(type):
    return type.container == "tensor"


def any_tensor(b, *ranks):
    """A visible tensor, of one of the ranks if any is given. A program has one element type."""
    found = b.find(lambda type: is_tensor(type) and (not ranks or type.rank in ranks))
    if found:
        return found
    shape = [b.choose(SIZES) for _ in range(ranks[0])]
    return operand(b, any_tensor(b).type.shaped(shape))


def operand(b, type):
    if not is_tensor(type):
        return arithmetic.operand(b, type)
    return b.find(lambda other: other == type) or b.publish(create(b, type))


def empty(b, type):
    """A tensor without contents, to be overwritten in full."""
    name = "tensor.empty" if b.chance(0.8) else "bufferization.alloc_tensor"
    return b.temporary(f"{name}() : {type}", type)


def destination(b, type):
    """A tensor that is about to be overwritten in full, perhaps one that is still needed."""
    return (b.chance(0.7) and b.find(lambda other: other == type)) or empty(b, type)


def create(b, type):
    kind = b.choose("constant constant fill splat generate elements")
    if kind == "constant" or (kind == "elements" and type.size > 4):
        return arithmetic.dense(b, type)
    if kind == "elements":
        elements = [operand(b, type.scalar) for _ in range(type.size)]
        return b.temporary(f"tensor.from_elements {joined(elements)} : {type}", type)
    value = operand(b, type.scalar)
    if kind == "splat":
        return b.temporary(f"tensor.splat {value} : {type}", type)
    if kind == "fill":
        return named_op(b, "fill", [value], empty(b, type))
    result, indices = b.value(type), [b.value(INDEX) for _ in type.shape]
    with b.region(f"{result} = tensor.generate", footer=f": {type}"):
        b.line(f"^bb0({declared(indices)}):")
        positions = [arithmetic.convert(b, index, type.element) for index in indices]
        b.line(f"tensor.yield {typed([arithmetic.combine(b, [value, *positions])])}")
    return result


# The tensor dialect


def element_of(b, tensor):
    indices = [index_below(b, size) for size in tensor.type.shape]
    return f"{tensor}{listed(indices)} : {tensor.type}"


def extract(b):
    tensor = any_tensor(b)
    b.op(f"tensor.extract {element_of(b, tensor)}", tensor.type.scalar)


def insert(b):
    tensor = any_tensor(b)
    value = operand(b, tensor.type.scalar)
    b.op(f"tensor.insert {value} into {element_of(b, tensor)}", tensor.type)


def random_slice(b, type):
    """A slice's offsets, sizes and strides as text, and its type, which may drop an axis."""
    sizes = [b.choose([n for n in (*SIZES, extent) if n <= extent]) for extent in type.shape]
    offsets, strides = [], []
    for size, extent in zip(sizes, type.shape):
        strides.append(2 if 2 * size - 1 <= extent and b.chance(0.25) else 1)
        slack = extent - (size - 1) * strides[-1]
        offsets.append(index_below(b, slack) if b.chance(0.25) else b.between(0, slack - 1))
    text = joined(map(listed, [offsets, sizes, strides]), " ")
    if type.rank == 2 and sizes.count(1) == 1 and b.chance(0.4):
        sizes.remove(1)
    return text, type.shaped(sizes)


def extract_slice(b):
    source = any_tensor(b)
    where, type = random_slice(b, source.type)
    b.op(f"tensor.extract_slice {source}{where} : {source.type} to {type}", type)


def insert_slice(b):
    target = any_tensor(b)
    where, type = random_slice(b, target.type)
    text = f"tensor.insert_slice {operand(b, type)} into {target}{where}"
    b.op(f"{text} : {type} into {target.type}", target.type)


def update_slice(b):
    """Extracts a tile, computes on it and puts it back: the shape that should need no copy."""
    whole = any_tensor(b)
    where, type = random_slice(b, whole.type)
    tile = b.op(f"tensor.extract_slice {whole}{where} : {whole.type} to {type}", type)
    updated = generic(b, tile)
    updated.is_used = tile.is_used = True
    b.op(
        f"tensor.insert_slice {updated} into {whole}{where} : {type} into {whole.type}", whole.type
    )


def pad(b):
    source = any_tensor(b)
    low, high = ([b.between(0, 1) for _ in source.type.shape] for _ in range(2))
    type = source.type.shaped(map(sum, zip(source.type.shape, low, high)))
    value, indices = operand(b, type.scalar), [b.value(INDEX) for _ in low]
    header = f"tensor.pad {source} low{listed(low)} high{listed(high)}"
    with b.region(header, results=[b.value(type)], footer=f": {source.type} to {type}"):
        b.line(f"^bb0({declared(indices)}):")
        b.line(f"tensor.yield {typed([value])}")


def expand(b, source):
    size = source.type.size
    rows = b.choose([n for n in (1, 2, 4) if size % n == 0])
    type = source.type.shaped([rows, size // rows])
    text = f"tensor.expand_shape {source} [[0, 1]] output_shape {listed(type.shape)}"
    return b.temporary(f"{text} : {source.type} into {type}", type)


def reshape(b):
    source = any_tensor(b)
    if source.type.rank == 1:
        b.publish(expand(b, source))
    else:
        type = source.type.shaped([source.type.size])
        b.op(f"tensor.collapse_shape {source} [[0, 1]] : {source.type} into {type}", type)


def concatenate(b):
    first = any_tensor(b)
    axis = b.between(0, first.type.rank - 1)
    type = first.type.shaped(n * 2 if i == axis else n for i, n in enumerate(first.type.shape))
    if type.size <= 64:
        text = f"tensor.concat dim({axis}) {first}, {operand(b, first.type)}"
        b.op(f"{text} : ({first.type}, {first.type}) -> {type}", type)


def cast(b, source, *, dynamic):
    type = replace(source.type, dynamic=dynamic)
    return b.temporary(f"tensor.cast {source} : {source.type} to {type}", type)


def compute_dynamically(b):
    """Computes on tensors whose sizes the types do not tell."""
    lhs = any_tensor(b)
    tensors = [lhs, operand(b, lhs.type), destination(b, lhs.type)]
    *inputs, output = (cast(b, tensor, dynamic=True) for tensor in tensors)
    b.publish(cast(b, named_op(b, b.choose("add sub"), inputs, output), dynamic=False))


def compute_elementwise(b):
    lhs = any_tensor(b)
    name = b.choose("addf subf mulf" if lhs.type.is_float else "addi subi muli xori")
    b.publish(arithmetic.binary(b, name, lhs, operand(b, lhs.type)))


def choose(b):
    tensor = any_tensor(b)
    b.publish(arithmetic.select(b, arithmetic.condition(b), tensor, operand(b, tensor.type)))


# The linalg dialect


def operand_lists(inputs, output):
    return f"ins({typed(inputs)}) outs({typed([output])})"


def named_op(b, name, inputs, output):
    text = f"linalg.{name} {operand_lists(inputs, output)} -> {output.type}"
    return b.temporary(text, output.type)


def write_payload(b, arguments, *, rank=0):
    """The body of a structured op, which reads all of `arguments` and perhaps a loop index."""
    if rank and b.chance(0.25):
        index = b.temporary(f"linalg.index {b.between(0, rank - 1)} : index", INDEX)
        arguments = [*arguments, arithmetic.convert(b, index, arguments[0].type.element)]
    result = arithmetic.combine(b, arguments)
    if b.chance(0.3):
        result = arithmetic.elementwise(b, result)
    b.line(f"linalg.yield {typed([result])}")


def generic(b, output=None):
    """A linalg.generic whose inputs may be transposed or broadcast, with or without a reduction."""
    type = (output or any_tensor(b)).type
    reduces = b.chance(0.25)
    reads_output = reduces or b.chance(0.4)
    output = output or (operand if reads_output else destination)(b, type)
    extents = [*type.shape, *[b.choose(SIZES)] * reduces]
    loops = range(len(extents))
    accesses = [b.permutation(len(loops))[: b.between(1, 2)] for _ in range(b.between(0, 1))]
    accesses.append(list(loops[-2:]))
    inputs = [operand(b, type.shaped(extents[loop] for loop in access)) for access in accesses]
    maps = [
        affine_map(len(loops), [f"d{loop}" for loop in access])
        for access in [*accesses, range(type.rank)]
    ]
    iterators = ['"parallel"'] * type.rank + ['"reduction"'] * reduces
    traits = f"{{indexing_maps = {listed(maps)}, iterator_types = {listed(iterators)}}}"
    header = f"linalg.generic {traits} {operand_lists(inputs, output)}"
    result, arguments = b.value(type), [b.value(type.scalar) for _ in maps]
    with b.region(header, results=[result], footer=f"-> {type}"):
        b.line(f"^bb0({declared(arguments)}):")
        write_payload(b, arguments if reads_output else arguments[:-1], rank=len(loops))
    return result


def named_elementwise(b):
    source = any_tensor(b)
    name = b.choose("add sub mul max min copy fill")
    if name == "fill":
        inputs = [operand(b, source.type.scalar)]
    else:
        inputs = [source] if name == "copy" else [source, operand(b, source.type)]
    b.publish(named_op(b, name, inputs, destination(b, source.type)))


def contract(b):
    lhs = any_tensor(b)
    shaped = lhs.type.shaped
    if lhs.type.rank == 1:
        size = b.between(1, min(3, lhs.type.size))
        name, rhs, output = "conv_1d", [size], [lhs.type.size - size + 1]
    else:
        (m, k), n = lhs.type.shape, b.choose(SIZES)
        window = [min(m, 2), min(k, 2)]
        convolution = "conv_2d", window, [m - window[0] + 1, k - window[1] + 1]
        matmul = "matmul", [k, n], [m, n]
        name, rhs, output = b.choose([matmul, matmul, ("matvec", [k], [m]), convolution])
    b.publish(named_op(b, name, [lhs, operand(b, shaped(rhs))], operand(b, shaped(output))))


def rearrange(b):
    source = any_tensor(b)
    shape = list(source.type.shape)
    if len(shape) == 2:
        name, shape, suffix = "transpose", shape[::-1], "permutation = [1, 0]"
    else:
        axis = b.between(0, 1)
        shape.insert(axis, b.choose(SIZES))
        name, suffix = "broadcast", f"dimensions = [{axis}]"
    output = destination(b, source.type.shaped(shape))
    b.op(f"linalg.{name} {operand_lists([source], output)} {suffix}", output.type)


def reduce(b):
    source, axis = any_tensor(b, 2), b.between(0, 1)
    output = operand(b, source.type.shaped([source.type.shape[1 - axis]]))
    arguments = [b.value(source.type.scalar) for _ in range(2)]
    header = f"linalg.reduce {operand_lists([source], output)} dimensions = [{axis}]"
    with b.region(f"{header} ({declared(arguments)})", results=[b.value(output.type)]):
        write_payload(b, arguments)


# Programs


def show(b, tensor=None):
    tensor = tensor or any_tensor(b)
    matrix = tensor if tensor.type.rank == 2 else expand(b, tensor)
    b.call(f"show_tensor_{tensor.type.element}", [cast(b, matrix, dynamic=True)])


def carried(b):
    return [any_tensor(b) for _ in range(b.between(1, 2))]


FLOW = ControlFlow(carried, lambda b: b.run_steps(STEPS, b.between(1, 3)), operand)

STEPS = {
    **{extract: 4, insert: 8, extract_slice: 5, insert_slice: 6, update_slice: 5, pad: 2},
    **{reshape: 3, concatenate: 1, compute_dynamically: 2, compute_elementwise: 3, choose: 1},
    **{generic: 12, named_elementwise: 6, contract: 5, rearrange: 3, reduce: 2, show: 2},
    **{FLOW.for_loop: 6, FLOW.if_else: 5, FLOW.while_loop: 1, FLOW.index_switch: 1, FLOW.call: 3},
}


def write_program(b):
    type = Type(b.choose("i32 i32 f32"), "tensor", (4, b.choose([2, 4, 4])))
    inputs = [b.publish(arithmetic.dense(b, type)), b.publish(create(b, type))]
    kernel, parameters = f"{b.name}_kernel", [*b.values_like(inputs), b.value(INDEX)]
    with b.function(kernel, parameters, [type]):
        b.run_steps(STEPS, b.between(3, 7))
        result = operand(b, type)
        for value in list(b.visible):
            if not is_tensor(value.type):
                if not value.is_used:
                    arithmetic.show_scalar(b, value)
            elif not value.is_used or b.chance(0.25):
                show(b, value)
        b.line(f"return {typed([result])}")
    show(b, *b.call(kernel, [*inputs, b.index(b.between(0, 99))], [type]))
    show(b, b.choose(inputs))


def bufferization(*options):
    options = ["bufferize-function-boundaries", "allow-return-allocs-from-loops", *options]
    return "convert-elementwise-to-linalg", f"one-shot-bufferize{{{joined(options, ' ')}}}"


COUNTED_ALLOCATION = {"finalize-memref-to-llvm": "finalize-memref-to-llvm{use-generic-functions}"}

LOWERING = (
    "buffer-deallocation-pipeline",
    "convert-bufferization-to-memref",
    "convert-linalg-to-loops",
    *(COUNTED_ALLOCATION.get(name, name) for name in SCALAR_LOWERING),
)

TENSOR_PASSES = (
    # Two can make a tensor of poison, which has no buffer.
    *(name for name in GENERAL_PASSES if name not in ("remove-dead-values", "lift-cf-to-scf")),
    *("linalg-fuse-elementwise-ops",) * 3,
    *("linalg-generalize-named-ops", "linalg-fold-unit-extent-dims", "convert-tensor-to-linalg"),
    *("convert-elementwise-to-linalg", "eliminate-empty-tensors", "empty-tensor-to-alloc-tensor"),
    *("linalg-specialize-generic-ops", "linalg-inline-scalar-operands", "simplify-depthwise-conv"),
    *("fold-tensor-subset-ops", "reify-result-shapes", "resolve-shaped-type-result-dims"),
    "resolve-ranked-shaped-type-result-dims",
    "linalg-generalize-named-ops,linalg-morph-ops{generic-to-named}",
    "linalg-morph-ops{named-to-category},linalg-fold-into-elementwise",
    "linalg-fold-unit-extent-dims,func.func(linalg-detensorize{aggressive-mode})",
    "linalg-block-pack-matmul{block-factors=2,3,2 mnk-order=1,2,0},decompose-tensor-ops",
)

BUFFER_PASSES = (
    *("canonicalize", "cse", "drop-equivalent-buffer-results", "fold-memref-alias-ops"),
    "func.func(buffer-hoisting)",
    "func.func(buffer-loop-hoisting)",
    "func.func(promote-buffers-to-stack)",
    *("convert-linalg-to-affine-loops", "convert-linalg-to-parallel-loops"),
    "convert-linalg-to-loops,flatten-memref",
    "convert-linalg-to-parallel-loops,cse,scf-parallel-loop-fusion",
    "scf-for-loop-canonicalization",
)

DIGESTS = "".join(
    digest_function(f"show_tensor_{t}", Type(t.element, "tensor", (0, 0), True), "tensor.extract")
    for t in (I32, F32)
)

PROFILE = Profile(
    "tensor",
    write_program,
    stages=(TENSOR_PASSES, *bufferization(), BUFFER_PASSES),
    lowering=LOWERING,
    bufferization=bufferization(),
    copying_bufferization=bufferization("copy-before-write"),
    support=PRINTING + DIGESTS + ALLOCATOR,
    epilogue=HEAP_REPORT,
)
