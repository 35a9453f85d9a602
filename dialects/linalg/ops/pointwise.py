"""Named ops that compute each element of their init on its own."""

from __future__ import annotations

from pyopt.define import AttrConstraint, attribute, attrs, optional_attribute
from pyopt.define.enums import Enum
from pyopt.dialects.linalg.indexing import array_shape, is_array
from pyopt.dialects.linalg.ops.named import CAST_KIND, FixedMaps, Named, declare_named
from pyopt.dialects.linalg.ops.structured import PARALLEL
from pyopt.dialects.linalg.scalars import ARITIES, BINARY, UNARY, Scalars
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import F64, I32, AffineMap, Value


def _function_attribute(name: str, mnemonic: str, functions: Sequence[str]) -> AttrConstraint:
    numbers = ", ".join(map(str, range(len(functions))))
    return Enum(f"::mlir::linalg::{name}", " ".join(functions)).as_attribute(
        f"linalg.{mnemonic}", f"allowed 32-bit signless integer cases: {numbers}"
    )


ELEMENTWISE_KIND = _function_attribute("ElementwiseKind", "elementwise_kind", list(ARITIES))
_function_attribute("UnaryFn", "unary_fn", list(UNARY))
_function_attribute("BinaryFn", "binary_fn", list(BINARY))
_function_attribute("TernaryFn", "ternary_fn", ["select"])


class Pointwise(Named):
    """A named op of any rank, with a parallel loop for each dimension of its init."""

    @property
    def iterators(self) -> Sequence[str]:
        return [PARALLEL] * len(array_shape(self.uses[-1].value.type)) if self.uses else []

    @property
    def maps(self) -> Sequence[AffineMap]:
        identity = AffineMap.identity(self.num_loops)
        scalar = identity.with_results(())
        return [identity if array_shape(type) else scalar for type in self.operand_types]


class Copy(Pointwise, name="linalg.copy"):
    """Copies its input, converting the elements."""

    cast: str = optional_attribute(CAST_KIND, default="cast_signed")
    arity = 2

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        return s.cast(arguments[0], arguments[1].type)


class Fill(Pointwise, name="linalg.fill"):
    """Sets every element to one value."""

    arity = 2

    @property
    def value(self) -> Value:
        return self.uses[0].value

    @property
    def output(self) -> Value:
        return self.uses[1].value

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        return arguments[0]

    def verify_types(self) -> None:
        if len(self.inputs) != 1 or len(self.outputs) != 1:
            raise self.plain_error("expected op with 1 input and 1 output")
        if is_array(self.value.type):
            raise self.plain_error("expected op with scalar input")
        element = self.output.type.element_type
        if self.value.type is not element:
            raise self.error(
                f"expected fill value type ('{self.value.type}') to match output element type "
                f"('{element}')"
            )


class FillRng2D(FixedMaps, name="linalg.fill_rng_2d"):
    """Fills a matrix with pseudo-random numbers between two bounds, from a seed."""

    signature = "mn: . . . -> mn"

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        low, high, state, out = arguments
        offset = s.literal(2**31 - 1, F64)
        column, row = [s.cast(s.index(loop), I32) for loop in (1, 0)]
        for position in row, column:  # a step of a linear congruential generator for each
            state = s.apply("mul", s.apply("add", position, state), s.literal(1103515245, I32))
            state = s.apply("add", state, s.literal(12345, I32))
        number = s.apply("add", offset, s.cast(state, F64))
        scale = s.apply("mul", s.apply("sub", high, low), s.literal(2.3283064e-10, F64))
        return s.cast(s.apply("add", s.apply("mul", number, scale), low), out.type)


class Arithmetic(Pointwise):
    """An op such as `linalg.add`: one scalar function of its inputs."""

    function: ClassVar[str]

    @property
    def arity(self) -> int:
        return ARITIES[self.function] + 1

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        return s.apply(self.function, *arguments[:-1])


declare_named("exp", Arithmetic, function="exp")
declare_named("log", Arithmetic, function="log")
declare_named("abs", Arithmetic, function="abs")
declare_named("ceil", Arithmetic, function="ceil")
declare_named("floor", Arithmetic, function="floor")
declare_named("negf", Arithmetic, function="negf")
declare_named("reciprocal", Arithmetic, function="reciprocal")
declare_named("round", Arithmetic, function="round")
declare_named("sqrt", Arithmetic, function="sqrt")
declare_named("rsqrt", Arithmetic, function="rsqrt")
declare_named("square", Arithmetic, function="square")
declare_named("tanh", Arithmetic, function="tanh")
declare_named("erf", Arithmetic, function="erf")
declare_named("add", Arithmetic, function="add")
declare_named("sub", Arithmetic, function="sub")
declare_named("mul", Arithmetic, function="mul")
declare_named("div", Arithmetic, function="div")
declare_named("div_unsigned", Arithmetic, function="div_unsigned")
declare_named("max", Arithmetic, function="max_signed")
declare_named("min", Arithmetic, function="min_signed")
declare_named("powf", Arithmetic, function="powf")
declare_named("select", Arithmetic, function="select")


class Elementwise(Pointwise, name="linalg.elementwise"):
    """The scalar function `kind` of its inputs, which maps may transpose and broadcast."""

    kind: str = attribute(ELEMENTWISE_KIND, kw_only=True)
    indexing_maps: Sequence[AffineMap] = optional_attribute(attrs.affine_map_array, default=())

    @property
    def arity(self) -> int:
        return ARITIES[self.kind] + 1

    @property
    def maps(self) -> Sequence[AffineMap]:
        return self.indexing_maps

    @property
    def default_maps(self) -> Sequence[AffineMap]:
        return (AffineMap.identity(self.num_loops),) * self.arity

    def compute(self, s: Scalars, arguments: Sequence[Value]) -> Value:
        return s.apply(self.kind, *arguments[:-1])

    def after_construction(self) -> None:
        self.indexing_maps = self.indexing_maps or self.default_maps
        super().after_construction()
