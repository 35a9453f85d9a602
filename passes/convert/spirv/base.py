"""What the conversions to spirv have in common.

A pattern gives up as soon as it asks for an op that the target does not have.
"""

from __future__ import annotations

from pyopt.define.op import op_class
from pyopt.dialects import spirv
from pyopt.hints import Any, ClassVar
from pyopt.ir import (
    I32,
    I64,
    Operation,
    Type,
    Value,
)
from pyopt.passes.convert.spirv.types import SpirvTypes
from pyopt.pipeline import Pass, option
from pyopt.rewrite import Converter, PatternSet, Target, convert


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


def _build(new: Converter, name: str, arguments: tuple[Any, ...], named: Any) -> Operation:
    """`name` may be two, as in "GL.Exp CL.exp": for shaders, and for other targets."""
    names = name.split()
    op = op_class(f"spirv.{names[0] if has(new, 'Shader') else names[-1]}")(*arguments, **named)
    return _checked(new, op)


def _checked(new: Converter, op: Operation) -> Operation:
    if not types_of(new).environment.allows(op):
        new.insert(op)  # to be removed with the rest
        new.require(False)
    return op


def insert(new: Converter, name: str, *arguments: Any, **named: Any) -> Operation:
    return new.insert(_build(new, name, arguments, named))


def emit(new: Converter, name: str, *arguments: Any, **named: Any) -> Value:
    return insert(new, name, *arguments, **named).result


def fold(new: Converter, name: str, *arguments: Any, **named: Any) -> Value:
    return new.fold(_build(new, name, arguments, named))


def constant(new: Converter, number: float, type: Type) -> Value:
    """A scalar, or a vector with `number` everywhere."""
    return new.emit(_checked(new, spirv.constant(number, type)))


def extract(new: Converter, composite: Value, index: int) -> Value:
    type = spirv.member_type(composite.type, index)
    return emit(new, "CompositeExtract", composite, [index], type=type)


def from_boolean(new: Converter, truth: Value, type: Type) -> Value:
    zero = constant(new, 0, type)
    return emit(new, "Select", truth, constant(new, 1, type), zero)
