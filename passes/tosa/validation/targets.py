"""--tosa-attach-target and --tosa-validate."""

from __future__ import annotations

from pyopt.dialects import tosa
from pyopt.hints import Callable
from pyopt.ir import CompileError, FloatType, IntegerType, Operation, Type
from pyopt.passes.tosa.validation import conditions, levels, profiles
from pyopt.pipeline import Pass, option

_TARGET = "tosa.target_env"
_FLOATS = "f32 f16 bf16 f8E4M3FN f8E5M2 f4E2M1FN f6E2M3FN f6E3M2FN f8E8M0FNU"


class TosaAttachTarget(Pass, name="tosa-attach-target"):
    """Say on the module which parts of the tosa specification its device implements."""

    anchor = "builtin.module"
    specification_version: str = option(
        default="1.0",
        name="specification_version",
        choices=("1.0", "1.1.draft"),
        help="The version of the specification.",
    )
    level: str = option(default="8k", choices=("8k", "none"), help="The limits on sizes.")
    profiles: list[str] = option(default=[], help="The sets of ops and types: pro_int, pro_fp.")
    extensions: list[str] = option(default=[], help="The optional ops and types, such as bf16.")

    def run(self, op: Operation) -> None:
        for noun, given, known in (
            ("profile", self.profiles, tosa.PROFILES.cases),
            ("extension", self.extensions, tosa.EXTENSIONS.cases),
        ):
            for name in given:
                if name not in known:
                    supported = ", ".join([case for case in known if case != "none"])
                    raise op.plain_error(
                        f"Unknown TOSA {noun} name passed in '{name}', supported {noun}s are: "
                        + supported
                    )
        lists = tuple(self.profiles), tuple(self.extensions)
        op.set_attr(_TARGET, tosa.TargetEnv(self.specification_version, self.level, *lists))


class TosaValidation(Pass, name="tosa-validate"):
    """Check tosa ops against the specification, and against the module's target."""

    anchor = "builtin.module"
    read_only = True
    strict_op_spec_alignment: bool = option(
        default=False, help="Check profiles, extensions and every condition on operands too."
    )
    allow_invalid_op_datatype_combinations: bool = option(
        default=False, help="Accept element types that the specification does not give an op."
    )

    def run(self, op: Operation) -> None:
        self._target = _target_of(op)
        self._failure: CompileError | None = None
        for inner in op.find(tosa.Operator, post_order=True):
            self._check(inner)
        if self._failure is not None:
            raise self._failure

    def _passes(self, check: Callable[..., None], *arguments: object) -> bool:
        try:
            check(*arguments)
        except CompileError as error:
            self._failure = self._failure.followed_by(error) if self._failure else error
            return False
        return True

    def _check(self, op: Operation) -> None:
        target = self._target
        if not self._passes(self._check_types, op):
            return
        if "dynamic" not in target.extensions:
            self._passes(conditions.check_constants, op)
        if target.level != "none":
            self._passes(levels.check_level, op, target.version)
        self._passes(conditions.check_rounding, op, target.extensions)
        if self.strict_op_spec_alignment:
            self._passes(conditions.check_conditions, op)

    def _check_types(self, op: Operation) -> None:
        may_be_unsigned = isinstance(op, tosa.Rescale) and not self.strict_op_spec_alignment
        for type in op.operand_types + op.types:
            if not _is_element(type.element_type, may_be_unsigned):
                raise op.error(
                    f"is not profile-aligned: element type '{type.element_type}' is not legal"
                )
        if self.strict_op_spec_alignment:
            profiles.check_target(op, self._target)
        if not self.allow_invalid_op_datatype_combinations:
            profiles.check_types(op)


def _is_element(type: Type, may_be_unsigned: bool) -> bool:
    if isinstance(type, FloatType):
        return type.name in _FLOATS.split()
    if isinstance(type, IntegerType) and type.signedness:
        return may_be_unsigned and type.width in (8, 16, 32)
    if isinstance(type, IntegerType):
        return type.width in (1, 4, 8, 16, 32, 48, 64)
    return isinstance(type, (tosa.ShapeType, tosa.MXInt8Type))


def _target_of(module: Operation) -> tosa.TargetEnv:
    stated = [outer.attr(_TARGET) for outer in (module, *module.ancestors)]
    default = tosa.TargetEnv("1.0", "8k", ("pro_int", "pro_fp"), ())
    target = next((attr for attr in stated if isinstance(attr, tosa.TargetEnv)), default)
    for extension in target.extensions if target.version == "1.0" else ():
        if extension in profiles.NEW_EXTENSIONS:
            raise module.plain_error(
                f"extension '{extension}' is not compatible with the target version 1.0, minimum "
                "required version is 1.1"
            )
    return target
