"""Rules for what traps: integer division in all its forms, loops that run away, and traps."""

from __future__ import annotations

from pyopt.dialects import affine, arith, func, index, llvm, math, scf, tensor, ub, vector
from pyopt.hints import Callable, Sequence
from pyopt.ir import (
    I1,
    AffineMap,
    BaseTensorType,
    DenseElementsAttr,
    Operation,
    TensorType,
    Type,
    Value,
    VectorType,
)
from pyopt.ir.affine import AffineBinary, AffineConstant, symbol_exprs
from pyopt.rewrite import Builder
from pyopt.transforms.checks.checker import Checker, rules
from pyopt.transforms.checks.claims import Span
from pyopt.transforms.checks.polynomials import ZERO
from pyopt.transforms.checks.quantities import Item
from pyopt.transforms.checks.shapes import check_elementwise, each_point

_QUOTIENTS = (
    *(arith.DivSI, arith.CeilDivSI, arith.FloorDivSI),
    *(index.DivS, index.CeilDivS, index.FloorDivS, llvm.SDiv),
)
_REMAINDERS = (arith.RemSI, index.RemS, llvm.SRem)
_UNSIGNED = (arith.UnsignedDivision, index.DivU, index.CeilDivU, index.RemU, llvm.UDiv, llvm.URem)
_BY_ZERO = "integer division by zero"
_LOWER, _UPPER, _STEP = symbol_exprs(3)
_LAST_VALUE = AffineMap(0, 3, [_LOWER + (_UPPER - _LOWER - 1) // _STEP * _STEP])


def can_flatten(type: Type) -> bool:
    return isinstance(type, VectorType) and (type.rank == 1 or not type.is_scalable)


def flattened(b: Builder, lanes: Value) -> Value:
    type = lanes.type
    if type.rank == 1:
        return lanes
    return b.emit(vector.ShapeCast(lanes, type=VectorType([type.num_elements], type.element_type)))


def _may_be(value: Value, number: int) -> bool:
    known = value.constant
    if isinstance(known, DenseElementsAttr) and not known.is_splat:
        return number in known.integers()
    return not isinstance(value.const, int) or value.const == number


def _forbid(
    c: Checker, error: type[Exception], message: str, *tests: tuple[str, Value, int]
) -> None:
    """Fails if, for some element, all the comparisons of a value with a number are true."""
    b, type = c.b, tests[0][1].type

    def check(element: Callable[[Value], Value]) -> None:
        is_bad = None
        for predicate, operand, number in tests:
            value = element(operand)
            test = b.emit(arith.CmpI(predicate, value, arith.constant(b, number, value.type)))
            is_bad = test if is_bad is None else b.emit(arith.AndI(is_bad, test))
        assert is_bad is not None
        if isinstance(type, VectorType):
            is_bad = b.emit(vector.Reduction("or", flattened(b, is_bad), type=I1))
        c.holds(b.emit(arith.XOrI(is_bad, arith.constant(b, 1, I1))), error, message)

    if isinstance(type, TensorType):
        with each_point(c, c.q.shape(tests[0][1])) as point:
            check(lambda operand: b.emit(tensor.Extract(operand, point)))
    elif not isinstance(type, VectorType | BaseTensorType) or can_flatten(type):
        check(lambda operand: operand)


@rules.on(*_QUOTIENTS, *_REMAINDERS, *_UNSIGNED)
def check_division(op: Operation, c: Checker) -> None:
    check_elementwise(op, c)
    b, (dividend, divisor) = c.b, op.operands
    if _may_be(divisor, 0):
        _forbid(c, ZeroDivisionError, _BY_ZERO, ("eq", divisor, 0))
    least = -(1 << op.type.element_type.width - 1)
    if isinstance(op, _UNSIGNED) or not _may_be(divisor, -1) or not _may_be(dividend, least):
        return
    if isinstance(op, _QUOTIENTS) or isinstance(op.type, BaseTensorType):
        message = f"integer overflow in {least} / -1"
        _forbid(c, OverflowError, message, ("eq", divisor, -1), ("eq", dividend, least))
    else:  # the remainder is 0, but the instruction traps as for the quotient
        is_minus_one = b.emit(arith.CmpI("eq", divisor, arith.constant(b, -1, op.type)))
        op.uses[1].set(b.emit(arith.Select(is_minus_one, arith.constant(b, 1, op.type), divisor)))


@rules.on(math.IPowI)
def check_power(op: math.IPowI, c: Checker) -> None:
    check_elementwise(op, c)
    base, exponent = op.operands
    if _may_be(base, 0) and not (isinstance(exponent.const, int) and exponent.const >= 0):
        message = "0 cannot be raised to a negative power"
        _forbid(c, ZeroDivisionError, message, ("eq", base, 0), ("slt", exponent, 0))


def _check_divisor(c: Checker, divisor: Item) -> None:
    c.claim("sge", [divisor, 1], ZeroDivisionError, "an index cannot be divided by {0}")


def check_divisors(c: Checker, map: AffineMap, operands: Sequence[Value]) -> None:
    pending = list(map.results)
    for expr in pending:
        if isinstance(expr, AffineBinary):
            pending += [expr.lhs, expr.rhs]
            if expr.kind not in ("+", "*") and not isinstance(expr.rhs, AffineConstant):
                divisor = AffineMap(map.num_dims, map.num_symbols, [expr.rhs])
                _check_divisor(c, c.q.apply(divisor, operands)[0])


@rules.on(affine.MapEvaluation)
def check_map(op: affine.MapEvaluation, c: Checker) -> None:
    check_divisors(c, op.map, op.map_operands)


@rules.on(affine.If)
def check_condition(op: affine.If, c: Checker) -> None:
    check_divisors(c, op.condition.as_map, op.operands)


@rules.on(affine.For)
def check_affine_bounds(op: affine.For, c: Checker) -> None:
    check_divisors(c, op.lower_bound_map, op.lower_bound_operands)
    check_divisors(c, op.upper_bound_map, op.upper_bound_operands)


@rules.on(affine.Parallel)
def check_parallel_bounds(op: affine.Parallel, c: Checker) -> None:
    check_divisors(c, op.lower_bounds_map, op.lower_bounds_operands)
    check_divisors(c, op.upper_bounds_map, op.upper_bounds_operands)


@rules.on(affine.DelinearizeIndex)
def check_basis(op: affine.DelinearizeIndex, c: Checker) -> None:
    sizes = op.basis[len(op.basis) - len(op.results) + 1 :]
    for size in sizes:
        _check_divisor(c, size)
    if len(sizes) > 1:
        c.claim("fits", sizes, OverflowError, "the product of the basis is too large")


@rules.on(scf.For, scf.ParallelLoop)
def check_steps(op: scf.For | scf.ParallelLoop, c: Checker) -> None:
    if isinstance(op, scf.For) and (op.unsigned_cmp or op.step.type.width > 64):
        b, kind = c.b, "u" if op.unsigned_cmp else "s"
        is_empty = b.emit(arith.CmpI(f"{kind}ge", op.lower_bound, op.upper_bound))
        moves = b.emit(arith.CmpI(f"{kind}gt", op.step, arith.constant(b, 0, op.step.type)))
        c.holds(b.emit(arith.OrI(is_empty, moves)), ValueError, "a loop's step must be positive")
        return
    for lower, upper, step in op.bounds or ():
        runs = [Span(ZERO, c.q[upper], c.q[lower])]
        c.claim("sge", [step, 1], ValueError, "a loop cannot have the step {0}", runs)
        # With a small step, only bounds that no memory could match take an index past its end.
        if isinstance(step, Value) and step.const != 1 and (step.type.width < 64 or not step.const):
            last = c.q.apply(_LAST_VALUE, [lower, upper, step])[0]
            room = c.q[(1 << step.type.width - 1) - 1] - c.q[step]
            c.claim("sge", [room, last], OverflowError, "the loop's variable would overflow", runs)


@rules.on("omp.loop_nest")
def check_shared_steps(op: Operation, c: Checker) -> None:
    for step in op.operands[len(op.uses) // 3 * 2 :]:
        if _may_be(step, 0):
            _forbid(c, ValueError, "a loop cannot have the step 0", ("eq", step, 0))


@rules.on(func.Call, llvm.Call)
def check_abort(op: func.Call | llvm.Call, c: Checker) -> None:
    """This is what an assertion has become, in a module that comes lowered or from C."""
    if op.callee in ("abort", "__assert_fail"):  # a definition of that name has been renamed
        c.fail(AssertionError, f"'{op.callee}' was called")


@rules.on(ub.Unreachable, llvm.Unreachable, llvm.Trap, llvm.DebugTrap, llvm.UBSanTrap)
def check_never_reached(op: Operation, c: Checker) -> None:
    c.fail(AssertionError, f"'{op.name}' was reached")
