"""Replaces a structured op by one on padded operands, and slices of its results."""

from __future__ import annotations

from pyopt.analysis.bounds import Bounds
from pyopt.dialects import affine, arith, complex, linalg, tensor, ub
from pyopt.dialects.linalg.indexing import array_shape, is_array, scalar_type
from pyopt.dialects.linalg.sizes import result_sizes
from pyopt.dialects.linalg.tiling.structured import StructuredModel
from pyopt.hints import Callable, Mapping, Sequence, TypeAlias
from pyopt.interfaces.mixed import Mixed, as_mixed, constant_int, same_mixed
from pyopt.ir import DYNAMIC, AffineExpr, ArrayAttr, Attribute, ComplexType, Type, Use, Value
from pyopt.ir.affine import AffineConstant, AffineDim, AffineSymbol, dim_exprs
from pyopt.rewrite import Builder, Rewriter
from pyopt.rewrite.folding import constant_attr
from pyopt.transforms.linalg.padding.zeros import zeros_problem
from pyopt.transforms.refusals import Refusal
from pyopt.transforms.tensor.padding import corner, is_corner, pad_to, type_with_sizes

ROUNDED_UP = AffineDim(0).ceildiv(AffineSymbol(0)) * AffineSymbol(0)

Sizes: TypeAlias = "list[Mixed | None]"


class Padded:
    """The new op, the pads that it takes, and the ops that copy its results to the old inits."""

    def __init__(self, op: linalg.Structured) -> None:
        self.op = op
        self.pads = [v.producer for v in op.operands if isinstance(v.producer, tensor.Pad)]
        self.copies: list[Value] = []


def rounded_up(b: Builder, size: Mixed, multiple: Mixed) -> Mixed:
    """The least multiple of `multiple` that is not below `size`."""
    least = size.producer if isinstance(size, Value) else None
    if isinstance(least, affine.Min):
        bounds = Bounds(thorough=False)
        limits = bounds.apply(least.map, least.operands)
        if bounds[multiple] in limits and bounds.proves(*[limit - 1 for limit in limits]):
            return multiple
    return affine.folded_apply(b, ROUNDED_UP, [size, multiple])


def _zero(type: Type) -> Attribute | None:
    if isinstance(type, ComplexType):
        part = _zero(type.part_type)
        return None if part is None else ArrayAttr([part, part])
    return constant_attr(0, type)


def _constant(b: Builder, value: Attribute, type: Type) -> Value:
    if isinstance(value, ub.PoisonAttr):
        return b.emit(ub.Poison(type=type))
    if isinstance(value, ArrayAttr):
        return b.emit(complex.Constant(value, type=type))
    return arith.constant(b, value)


def _border_values(
    op: linalg.Structured, given: Sequence[Attribute], grown: Sequence[int]
) -> Sequence[Attribute | None] | Refusal:
    """What to pad each operand with. Zeros will do only if they cannot change the results."""
    if given:
        return [*given, *[None] * (len(op.uses) - len(given))]
    if problem := zeros_problem(op, grown):
        return Refusal(f"{problem}; give padding_values")
    return [_zero(scalar_type(type)) for type in op.operand_types]


def _before_slicing(op: linalg.Structured, use: Use, type: Type, border: Value) -> Value | None:
    """The padded tensor that an operand was cut from, if it will do in place of a new one."""
    slice = use.value.producer
    if not isinstance(slice, tensor.ExtractSlice) or slice.source.type is not type:
        return None
    start, content = slice.source, None
    while isinstance(writer := start.producer, linalg.Structured):
        content = content or (writer.inputs[0] if isinstance(writer, linalg.Fill) else start)
        start = writer.tied_init(start).value
    pad = start.producer
    if not isinstance(pad, tensor.Pad) or not pad.has_zero_low or not is_corner(slice):
        return None
    first, old = pad.source.producer, pad.uniform_value
    if not isinstance(first, tensor.ExtractSlice) or not old or old.constant is not border.constant:
        return None
    sizes, same = slice.mixed_sizes, first.mixed_sizes
    if len(sizes) != len(same) or not all(map(same_mixed, sizes, same)):
        return None
    # What the ops in between have left in the border matters if it is reduced.
    exprs = [op.map_of(use).results[dim] for dim in pad.padded_dims]
    reduced = [loop for loop, kind in enumerate(op.iterators) if kind == linalg.REDUCTION]
    matters = any(expr.uses_dim(loop) for expr in exprs for loop in reduced)
    is_spoiled = content is not None and content.constant is not border.constant
    return None if (matters and is_spoiled) or not type.has_static_shape else slice.source


def _pad_operand(
    b: Builder, op: linalg.Structured, use: Use, sizes: Sizes, border: Value, nofold: bool = False
) -> Value:
    reused = _before_slicing(op, use, type_with_sizes(use.value, sizes), border)
    return reused or pad_to(b, use.value, sizes, border, nofold).result


def _replace(
    op: linalg.Structured,
    rw: Rewriter,
    operands: Sequence[Value],
    copy_back: Callable[[Builder, Value, Value], Value] | None = None,
) -> Padded:
    shapes, inits = result_sizes(rw, op, StructuredModel(op).domain(rw)), op.init_values
    types = [init.type for init in operands[op.num_inputs :]]
    padded = Padded(rw.insert_like(op, operands, types))
    results = [corner(rw, r, sizes).result for r, sizes in zip(padded.op.results, shapes)]
    if copy_back:
        results = padded.copies = [copy_back(rw, *pair) for pair in zip(results, inits)]
    rw.replace(op, results)
    return padded


def _by_dimension(op: linalg.Structured, use: Use, multiples: Mapping[int, int]) -> dict[int, int]:
    exprs = list(enumerate(op.map_of(use).results))
    return {dim: n for loop, n in multiples.items() for dim, expr in exprs if expr.uses_dim(loop)}


def _has_multiples(value: Value, multiples: Mapping[int, int]) -> bool:
    shape = array_shape(value.type)
    return all(shape[dim] != DYNAMIC and shape[dim] % n == 0 for dim, n in multiples.items())


def _bounds(use: Use, multiples: Mapping[int, int], keeps_dynamic: bool) -> Sizes | Refusal:
    """The static sizes of the padded operand."""
    sizes: Sizes = [None if size == DYNAMIC else size for size in use.value.type.shape]
    for dim, multiple in multiples.items():
        if sizes[dim] is not None or not keeps_dynamic:
            bounds = Bounds(thorough=False)
            bound = bounds.upper(bounds.size(use.value, dim))
            if bound is None:
                return Refusal(f"dimension {dim} of operand #{use.index} has no constant bound")
            sizes[dim] = -(-bound // multiple) * multiple
    return sizes


def pad_to_bounds(
    op: linalg.Structured,
    rw: Rewriter,
    multiples: Mapping[int, int],
    values: Sequence[Attribute] = (),
    nofold: Sequence[int] = (),
    copy_back: Callable[[Builder, Value, Value], Value] | None = None,
    keeps_dynamic: bool = False,
) -> Padded | Refusal:
    """Pads along each loop in `multiples` to a constant bound, rounded up to its multiple.

    With `keeps_dynamic`, a dynamic size is itself rounded up. An operand whose entry in `nofold`
    is 1 gets a pad even if it does not grow.
    """
    if not op.is_on_tensors or min(multiples.values(), default=1) < 1:
        return Refusal("it is not on tensors, or a multiple is not positive")
    extents = op.static_loop_sizes
    grown = [i for i, n in enumerate(extents) if i in multiples and (n < 0 or n % multiples[i])]
    borders = _border_values(op, values, grown)
    if isinstance(borders, Refusal):
        return borders
    forced = [use for use, flag in zip(op.uses, nofold) if flag and is_array(use.value.type)]
    plans: dict[Use, tuple[Sizes, Attribute]] = {}
    for use, border in zip(op.uses, borders):
        if use in forced or not _has_multiples(use.value, _by_dimension(op, use, multiples)):
            sizes = _bounds(use, _by_dimension(op, use, multiples), keeps_dynamic)
            if border is None:
                return Refusal(f"there is no padding value for operand #{use.index}")
            if isinstance(sizes, Refusal):
                return sizes
            plans[use] = sizes, border

    rw.before(op)
    measured = [use for use in op.uses if keeps_dynamic and is_array(use.value.type)]
    given, operands = {use: tensor.mixed_sizes(rw, use.value) for use in measured}, op.operands
    for use, (sizes, border) in plans.items():
        own = _by_dimension(op, use, multiples)
        constant = _constant(rw, border, use.value.type.element_type)
        for dim in [] if _has_multiples(use.value, own) else range(len(sizes)):
            if sizes[dim] is None and dim in own:
                sizes[dim] = arith.value_of(rw, rounded_up(rw, given[use][dim], own[dim]))
            elif sizes[dim] is None:
                sizes[dim] = tensor.mixed_size(rw, use.value, dim)
        operands[use.index] = _pad_operand(rw, op, use, sizes, constant, use in forced)
    return _replace(op, rw, operands, copy_back)


def _extent(b: Builder, expr: AffineExpr, sizes: Callable[[int], Mixed], rank: int) -> Mixed:
    """One more than `expr` is in the last iteration."""
    loops = [loop for loop in range(rank) if expr.uses_dim(loop)]
    last: list[AffineExpr] = [AffineConstant(0)] * rank
    for loop, dim in zip(loops, dim_exprs(len(loops))):
        last[loop] = dim
    ends = [affine.folded_apply(b, AffineDim(0) - 1, [sizes(loop)]) for loop in loops]
    return affine.folded_apply(b, expr.replace_dims_and_symbols(last, ()) + 1, ends)


def pad_loops(
    op: linalg.Structured,
    rw: Rewriter,
    sizes: Sequence[Mixed],
    values: Sequence[Attribute] = (),
    are_multiples: bool = False,
) -> Padded | Refusal:
    """Pads every operand so that each loop with a size other than 0 has it, or a multiple of it."""
    wanted = {i: as_mixed(n) for i, n in enumerate(sizes[: op.num_loops]) if constant_int(n) != 0}
    if not op.is_on_tensors:
        return Refusal("it is not on tensors")
    grown = []
    for loop, size in wanted.items():
        extent = op.static_loop_sizes[loop]
        if isinstance(size, int) and size < (1 if are_multiples else max(extent, 1)):
            return Refusal(f"loop {loop} cannot be padded to {size}")
        if (
            isinstance(size, Value)
            or extent < 0
            or (extent % size if are_multiples else size - extent)
        ):
            grown.append(loop)
    borders = _border_values(op, values, grown)
    if isinstance(borders, Refusal):
        return borders
    arrays = [use for use in op.uses if is_array(use.value.type)]
    if any(borders[use.index] is None for use in arrays):
        return Refusal("there is no padding value for some operand")
    rw.before(op)
    domain, operands = StructuredModel(op).domain(rw), op.operands

    def padded_size(loop: int) -> Mixed:
        if are_multiples:
            return rounded_up(rw, domain[loop], wanted.get(loop, 1))
        return wanted.get(loop, domain[loop])

    for use in arrays:
        shape: Sizes = []
        for dim, (expr, old) in enumerate(zip(op.map_of(use).results, use.value.type.shape)):
            new = _extent(rw, expr, padded_size, op.num_loops) if expr.dim_mask else None
            new = as_mixed(tensor.mixed_size(rw, use.value, dim) if new is None else new)
            shape.append(max(new, old) if isinstance(new, int) else new)
        border = borders[use.index]
        assert border is not None
        constant = _constant(rw, border, use.value.type.element_type)
        operands[use.index] = _pad_operand(rw, op, use, shape, constant)
    return _replace(op, rw, operands)
