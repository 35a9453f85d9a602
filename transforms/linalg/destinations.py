"""Lets structured ops write to tensors that are there already, and tensors have their own."""

from __future__ import annotations

from pyopt.dialects import arith, bufferization, linalg, tensor
from pyopt.hints import Callable, Sequence
from pyopt.ir import Attribute, Dominance, Use, Value
from pyopt.rewrite import Builder, Replacement, Rewriter


def promote_tensor(b: Builder, value: Value, space: Attribute | None) -> Value:
    """Gives the users of `value` a tensor with a new buffer, and its contents if they read them."""
    uses = value.uses
    with b.after_value(value), b.located(value.location):
        dims = [dim for dim, size in enumerate(value.type.shape) if size < 0]
        sizes = [b.emit(tensor.Dim(value, arith.index(b, dim))) for dim in dims]
        new = b.emit(bufferization.AllocTensor(sizes, memory_space=space, type=value.type))
        if any(not isinstance(u.op, linalg.Structured) or u.op.needs_contents(u) for u in uses):
            new = b.emit(bufferization.MaterializeInDestination(value, new))
    for use in uses:
        use.set(new)
    return new


def start_from_inits(
    op: linalg.Structured, rw: Rewriter, origins: Callable[[Use], Sequence[Value]]
) -> None:
    """Computes an input in an init that `op` only overwrites, which then stands for that input.

    `origins` gives the empty tensors in whose buffers an operand is computed.
    """
    dominance = Dominance()
    for input in op.input_uses if op.is_parallel else ():
        type, map = input.value.type, op.map_of(input)
        alike = [use for use in op.init_uses if (use.value.type, op.map_of(use)) == (type, map)]
        init = next((use for use in alike if not op.needs_contents(use)), None)
        empties = origins(input) if init and op.is_on_tensors and map.is_permutation else ()
        if init is None or not empties:
            continue
        if all(v.producer and dominance.is_available(init.value, v.producer) for v in empties):
            for empty in empties:
                rw.replace_uses(empty, init.value)
            init.set(input.value)
            input.set(empties[0])  # it is no longer read
            rw.replace_uses(op.argument_of(input), op.argument_of(init))


def read_through_last_operand(op: linalg.Generic, rw: Rewriter) -> Replacement:
    """An input is read through the last operand that has the same value and map."""
    changed = None
    for input in filter(op.reads, op.input_uses):
        map = op.map_of(input)
        # An init holds what the input does only until it is first written.
        last = len(op.uses) if map.is_permutation else op.num_inputs
        later = op.uses[input.index + 1 : last]
        twins = [use for use in later if use.value is input.value and op.map_of(use) is map]
        if twins:
            rw.replace_uses(op.argument_of(input), op.argument_of(twins[-1]))
            changed = op
    return changed


def _is_zero(value: Value) -> bool:
    while isinstance(value.producer, linalg.Fill | linalg.Copy):
        value = value.producer.inputs[0]
    number = value.const
    return number == 0 if number is None or isinstance(number, int) else number.is_zero


def add_in_contraction(op: linalg.Structured, rw: Rewriter) -> Replacement:
    """x + contract(a, b, init=0)  ->  contract(a, b, init=x)"""
    if not op.is_on_tensors or len(set(op.operand_types)) != 1:
        return None
    for term, other in op.input_values, op.input_values[::-1]:
        product = term.producer
        if not isinstance(product, linalg.Structured) or linalg.contraction_problem(product):
            continue
        loops = product.maps[2].dim_positions
        is_fit = term.has_one_use and _is_zero(product.init_values[0]) and loops == sorted(loops)
        if is_fit and Dominance().is_available(other, product):
            product.set_operand(2, other)
            rw.modified(product)
            return term
    return None
