"""The families of transform ops."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, flag, operand
from pyopt.dialects.transform.types import op_handle
from pyopt.hints import ClassVar, Sequence
from pyopt.ir import ALLOCATE, FREE, READ, WRITE, Effect, Use, Value, pure

FUNCTIONAL = "attr-dict `:` functional-type(operands, results)"
"""How the syntax of most steps ends."""


class Step(Op):
    """An op that the interpreter runs.

    An operand declared with `effects=FREE` is consumed: the step may erase what it stands for, so
    no handle to that, or to anything in it, may be used again.
    """

    changes_payload: ClassVar[bool] = True
    allows_repeats: ClassVar[bool] = False
    """Whether consumed handles may stand for the same op more than once."""
    reports_lost_ops: ClassVar[bool] = False
    """Whether it fails if an op that a later step needs is replaced by one of another kind."""

    @property
    def is_matcher(self) -> bool:
        return False

    def consumed_uses(self) -> Sequence[Use]:
        fields = [field for field in self.definition.layout.operands if field.effects & FREE]
        return [use for field in fields for use in field.uses(self)]

    def writes_payload(self) -> bool:
        """As `changes_payload`, counting the steps inside."""
        inner = [op for region in self.regions for op in region.ops if isinstance(op, Step)]
        return self.changes_payload or any(step.writes_payload() for step in inner)

    @pure
    def result_names(self) -> Sequence[str | None]:
        """Those of the fields, if there are several."""
        fields = self.definition.layout.results
        groups = [(field.mlir_name, len(field.values(self))) for field in fields]
        names = [None if index else name for name, count in groups for index in range(count)]
        return names if len(fields) > 1 else ()

    def effects(self) -> list[Effect]:
        return [
            Effect(WRITE if self.writes_payload() else READ),
            *[Effect(FREE, use.value) for use in self.consumed_uses()],
            *[Effect(ALLOCATE, result) for result in self.results],
        ]


class Query(Step):
    """A step that leaves the payload as it is."""

    changes_payload = False


class Matcher(Query):
    """A query that may be a part of the sequences that `foreach_match` tries."""

    @property
    def is_matcher(self) -> bool:
        return True


class Rewrite(Step):
    """A step that consumes one handle and gives new ones."""

    target: Value = operand(op_handle, effects=FREE)
    syntax = f"$target {FUNCTIONAL}"


class Update(Step):
    """A step that changes what is inside some ops, which stay."""

    target: Value = operand(op_handle)
    syntax = "$target attr-dict `:` type($target)"


class Patterns(Op):
    """Stands for rewrite patterns, in `apply_patterns`."""

    syntax = "attr-dict"


class ConversionPatterns(Op):
    """Stands for conversion patterns, in `apply_conversion_patterns`."""

    syntax = "attr-dict"
    needs_llvm_types: ClassVar[bool] = False


class TypeConverterOp(Op):
    """Stands for a type converter, in `apply_conversion_patterns`."""

    syntax = "attr-dict"
    gives_llvm_types: ClassVar[bool] = False


class Positions(Op):
    """An op that picks positions in a list: `all`, `0, -1` or `except(0)`."""

    positions: Sequence[int] = attribute(attrs.dense_i64_array, name="raw_position_list")
    is_inverted: bool = flag()
    is_all: bool = flag()

    def verify_types(self) -> None:
        if self.is_all and self.is_inverted:
            raise self.error("cannot request both 'all' and 'inverted' values in the list")
        if self.is_all and self.positions:
            raise self.error("cannot both request 'all' and specific values in the list")
        if not self.is_all and not self.positions:
            raise self.error("must request specific values in the list if 'all' is not specified")
        if any(a == b for a, b in zip(self.positions, self.positions[1:])):
            raise self.error("expected the listed values to be unique")


def consumers_of(handle: Value) -> list[Use]:
    return [u for u in handle.uses if isinstance(u.op, Step) and u in u.op.consumed_uses()]
