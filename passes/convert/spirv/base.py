"""What the conversions to spirv have in common.

A pattern gives up as soon as it asks for an op that the target does not have.
"""

from __future__ import annotations

from pyopt.dialects import spirv
from pyopt.hints import Any, Callable, ClassVar, ParamSpec, TypeAlias
from pyopt.ir import I32, I64, Operation, Type, Value
from pyopt.passes.convert.spirv.types import SpirvTypes
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Converter, PatternSet, Target, convert

P = ParamSpec("P")
Kind: TypeAlias = "Callable[..., Operation]"
Kinds: TypeAlias = "dict[type[Operation], Kind]"

# Patterns ask for GLSL's function, and get OpenCL's on a target that runs no shaders.
_IN_OPENCL: dict[Kind, Kind] = {
    spirv.GLAcos: spirv.CLAcos,
    spirv.GLAcosh: spirv.CLAcosh,
    spirv.GLAsin: spirv.CLAsin,
    spirv.GLAsinh: spirv.CLAsinh,
    spirv.GLAtan: spirv.CLAtan,
    spirv.GLAtanh: spirv.CLAtanh,
    spirv.GLCeil: spirv.CLCeil,
    spirv.GLCos: spirv.CLCos,
    spirv.GLCosh: spirv.CLCosh,
    spirv.GLExp: spirv.CLExp,
    spirv.GLFAbs: spirv.CLFabs,
    spirv.GLFMax: spirv.CLFmax,
    spirv.GLFMin: spirv.CLFmin,
    spirv.GLFloor: spirv.CLFloor,
    spirv.GLFma: spirv.CLFma,
    spirv.GLInverseSqrt: spirv.CLRsqrt,
    spirv.GLLog: spirv.CLLog,
    spirv.GLRoundEven: spirv.CLRint,
    spirv.GLSAbs: spirv.CLSAbs,
    spirv.GLSMax: spirv.CLSMax,
    spirv.GLSMin: spirv.CLSMin,
    spirv.GLSin: spirv.CLSin,
    spirv.GLSinh: spirv.CLSinh,
    spirv.GLSqrt: spirv.CLSqrt,
    spirv.GLTan: spirv.CLTan,
    spirv.GLTanh: spirv.CLTanh,
    spirv.GLUMax: spirv.CLUMax,
    spirv.GLUMin: spirv.CLUMin,
}


class LowerToSpirv(Pass):
    lowerings: ClassVar[PatternSet]
    illegal: ClassVar[tuple[str, ...]] = ()
    folds_casts: ClassVar[bool] = False

    def types(self, environment: spirv.Environment) -> SpirvTypes:
        return SpirvTypes(environment)

    def run(self, op: Operation) -> None:
        self.lower(op, full=False)

    def lower(self, op: Operation, full: bool) -> None:
        environment = spirv.environment_of(op)
        target = Target().legal_if(environment.allows, "spirv").illegal(*self.illegal)
        if not full and not self.folds_casts:
            target.legal("builtin.unrealized_conversion_cast")
        convert(op, self.lowerings, target, self.types(environment), full=full)


class Emulating(LowerToSpirv):
    emulate_lt_32_bit_scalar_types: bool = option(
        default=True, help="Use 32 bits for narrower scalars that the target lacks."
    )
    emulate_unsupported_float_types: bool = option(
        default=True, help="Hold 8-bit floats in integers."
    )

    def types(self, environment: spirv.Environment) -> SpirvTypes:
        scalars, floats = self.emulate_lt_32_bit_scalar_types, self.emulate_unsupported_float_types
        return SpirvTypes(environment, I32, scalars, floats)


class Indexing(LowerToSpirv):
    use_64bit_index: bool = option(default=False, help="Make an index 64 bits wide, not 32.")

    def types(self, environment: spirv.Environment) -> SpirvTypes:
        return SpirvTypes(environment, I64 if self.use_64bit_index else I32)


def types_of(new: Converter) -> SpirvTypes:
    assert isinstance(new.type_converter, SpirvTypes)
    return new.type_converter


def has(new: Converter, *needs: str) -> bool:
    return types_of(new).environment.has(*needs)


def _build(new: Converter, kind: Kind, fields: tuple[Any, ...], named: Any) -> Operation:
    kind = kind if has(new, "Shader") else _IN_OPENCL.get(kind, kind)
    return _checked(new, kind(*fields, **named))


def _checked(new: Converter, op: Operation) -> Operation:
    if not types_of(new).environment.allows(op):
        new.insert(op)  # to be removed with the rest
        new.require(False)
    return op


def insert(
    new: Converter, kind: Callable[P, Operation], *fields: P.args, **named: P.kwargs
) -> Operation:
    return new.insert(_build(new, kind, fields, named))


def emit(new: Converter, kind: Callable[P, Operation], *fields: P.args, **named: P.kwargs) -> Value:
    return insert(new, kind, *fields, **named).result


def fold(new: Converter, kind: Callable[P, Operation], *fields: P.args, **named: P.kwargs) -> Value:
    return new.fold(_build(new, kind, fields, named))


def constant(new: Converter, number: float, type: Type) -> Value:
    """A scalar, or a vector with `number` everywhere."""
    return new.emit(_checked(new, spirv.constant(number, type)))


def extract(new: Converter, composite: Value, index: int) -> Value:
    type = spirv.member_type(composite.type, index)
    return emit(new, spirv.CompositeExtract, composite, [index], type=type)


def from_boolean(new: Converter, truth: Value, type: Type) -> Value:
    zero = constant(new, 0, type)
    return emit(new, spirv.Select, truth, constant(new, 1, type), zero)
