"""Products and convolutions."""

from __future__ import annotations

from pyopt.dialects import stablehlo
from pyopt.hints import Sequence
from pyopt.ir import F32, AffineExpr, AffineMap, FloatType, OpTable, Type, Value
from pyopt.ir.affine import dim_exprs
from pyopt.passes.convert.stablehlo.elements import Element, signless
from pyopt.passes.convert.stablehlo.lowering import Lowering, Rule
from pyopt.passes.convert.stablehlo.movement import flipped, padded, reshaped
from pyopt.transforms.building import tensors

products: OpTable[Rule] = OpTable()


def zero(new: Lowering, type: Type) -> Value:
    return Element(new.b, new.constant(0)).constant(0, signless(type.element_type)).value


def _sum_products(
    op: stablehlo.Product, new: Lowering, factors: Sequence[tensors.Indexed], shape: Sequence[int]
) -> Value:
    """The first loops are those of the result. Narrow floats are summed as f32."""
    element = op.type.element_type
    total = F32 if isinstance(element, FloatType) and element.width < F32.width else element
    init = tensors.full(new.b, shape, zero(new, total))

    def step(x: Element, y: Element, sum: Element) -> list[Value]:
        return [(sum + x.to(total) * y.to(total)).value]

    kept = AffineMap.projection(factors[0][1].num_dims, range(len(shape)))
    return new.converted(new.generic(factors, [init], kept, step)[0], signless(element))


@products.on(stablehlo.Contraction)
def lower_dot(op: stablehlo.Contraction, new: Lowering) -> Value:
    dims, rank = op.roles, op.type.rank
    free = iter(range(len(dims.lhs_batch), rank))

    def indexed(factor: Value, batch: Sequence[int], summed: Sequence[int]) -> tensors.Indexed:
        loops = {dim: loop for loop, dim in [*enumerate(batch), *enumerate(summed, rank)]}
        order = [loops[dim] if dim in loops else next(free) for dim in range(factor.type.rank)]
        return factor, AffineMap.projection(rank + len(summed), order)

    lhs = indexed(op.lhs, dims.lhs_batch, dims.lhs_summed)
    rhs = indexed(op.rhs, dims.rhs_batch, dims.rhs_summed)
    return _sum_products(op, new, [lhs, rhs], op.type.shape)


_Roles = Sequence[str | int]


def _grouped(
    roles: _Roles, shape: Sequence[int], role: str, groups: int
) -> tuple[_Roles, Sequence[int]]:
    """The roles and shape with a dimension `g` for the groups, taken from that of `role`."""
    dim = roles.index(role)
    if groups == 1:
        return roles, shape
    sizes = [*shape[:dim], groups, shape[dim] // groups, *shape[dim + 1 :]]
    return [*roles[:dim], "g", *roles[dim:]], sizes


@products.on(stablehlo.Convolution)
def lower_convolution(op: stablehlo.Convolution, new: Lowering) -> Value:
    dims, window, groups = op.dims, op.window, op.feature_group_count * op.batch_group_count
    if not (op.lhs.type.num_elements and op.rhs.type.num_elements):
        return new.full(op.type.shape, zero(new, op.type))
    padding = [window.padding[role] if isinstance(role, int) else (0, 0) for role in dims.input]
    spread = [window.spread[role] if isinstance(role, int) else 1 for role in dims.input]
    image = padded(new, new[op.lhs], zero(new, op.lhs.type), padding, spread)
    turned = [dims.kernel.index(axis) for axis, on in enumerate(op.window_reversal or ()) if on]
    kernel = flipped(new, new[op.rhs], turned)

    output, shape = _grouped(dims.output, op.type.shape, "f", groups)
    summed = [role for role in dims.kernel if role != "o"]
    loops = dim_exprs(len(output) + len(summed))
    outer, inner = dict(zip(output, loops)), dict(zip(summed, loops[len(output) :]))
    in_kernel = outer | inner | {"o": outer["f"]}
    in_image = outer | {"f": inner["i"]}
    for axis, (stride, dilation) in enumerate(zip(window.strides, window.dilations)):
        in_image[axis] = outer[axis] * stride + inner[axis] * dilation

    def indexed(
        value: Value, written: Value, roles: _Roles, split: str, at: dict[str | int, AffineExpr]
    ) -> tensors.Indexed:
        roles, sizes = _grouped(roles, value.type.shape, split, groups)
        value = reshaped(new, value, sizes)
        value = new.cast(value, value.type.with_element_type(written.type.element_type))
        return value, AffineMap(len(loops), 0, [at[role] for role in roles])

    lhs = indexed(image, op.lhs, dims.input, "b" if op.batch_group_count > 1 else "f", in_image)
    rhs = indexed(kernel, op.rhs, dims.kernel, "o", in_kernel)
    return reshaped(new, _sum_products(op, new, [lhs, rhs], shape), op.type.shape)
