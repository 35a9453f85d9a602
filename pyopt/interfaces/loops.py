"""Ops that run a region repeatedly."""

from __future__ import annotations

from pyopt.define import Op
from pyopt.define.terms import DialectAttribute
from pyopt.hints import Sequence
from pyopt.interfaces.mixed import Mixed, constant_int
from pyopt.ir import Region, Use, Value, unsigned
from pyopt.ir.purity import pure


class Loop(Op):
    """A loop. The defaults describe one with unknown bounds that carries no values."""

    @property
    def loop_regions(self) -> Sequence[Region]:
        return self.regions

    @property
    def is_parallel(self) -> bool:
        """Whether iterations may run at the same time."""
        return False

    @property
    def induction_variables(self) -> Sequence[Value]:
        return ()

    @property
    def bounds(self) -> Sequence[tuple[Mixed, Mixed, Mixed]] | None:
        """The lower bound, upper bound and step of each induction variable, if they are plain."""
        return None

    @property
    def has_unsigned_bounds(self) -> bool:
        return False

    @property
    def trip_counts(self) -> list[int | None]:
        """The number of iterations along each induction variable, where it is a constant."""
        if (bounds := self.bounds) is None:
            return [None] * len(self.induction_variables)
        return [self._trip_count(*each) for each in bounds]

    def _trip_count(self, lower: Mixed, upper: Mixed, step: Mixed) -> int | None:
        first, end, stride = map(self._number, (lower, upper, step))
        if first is None or end is None:
            span = self._number(self.span(lower, upper))
        else:
            span = end - first
        if stride == 0 or (span is not None and span <= 0):
            return 0
        return None if span is None or stride is None else max(0, -(-span // stride))

    def span(self, lower: Mixed, upper: Mixed) -> Mixed | None:
        """`upper` less `lower`, if the program has that at hand."""
        return 0 if lower is upper else None

    def _number(self, item: Mixed | None) -> int | None:
        number = None if item is None else constant_int(item)
        if number is not None and self.has_unsigned_bounds and isinstance(item, Value):
            return unsigned(number, item.type.width)
        return number

    @property
    def init_uses(self) -> Sequence[Use]:
        """The operands that start the carried values."""
        return ()

    @property
    def carried_arguments(self) -> Sequence[Value]:
        return ()

    @property
    def yielded_uses(self) -> Sequence[Use] | None:
        """The terminator's operands that become the next iteration's carried values."""
        return None

    @property
    def loop_results(self) -> Sequence[Value] | None:
        """The results that are the carried values after the last iteration."""
        return None

    def is_defined_outside(self, value: Value) -> bool:
        return not self.encloses(value.block.parent_op)

    @pure
    def verify_regions(self) -> None:
        arguments, yielded, results = self.carried_arguments, self.yielded_uses, self.loop_results
        inits = self.init_uses
        if len(inits) != len(arguments):
            raise self.error(
                f"different number of inits and region iter_args: {len(inits)} != {len(arguments)}"
            )
        if yielded and len(yielded) != len(arguments):
            raise self.error(
                "different number of region iter_args and yielded values: "
                f"{len(arguments)} != {len(yielded)}"
            )
        if results is not None and len(results) != len(arguments):
            raise self.error(
                "different number of loop results and region iter_args: "
                f"{len(results)} != {len(arguments)}"
            )
        for index, argument in enumerate(arguments):
            self._verify_same_type(index, "init", inits[index].value, "region iter_arg", argument)
            if yielded:
                value = yielded[index].value
                self._verify_same_type(index, "region iter_arg", argument, "yielded value", value)
        for index, result in enumerate(results or ()):
            self._verify_same_type(
                index, "region iter_arg", arguments[index], "loop result", result
            )

    def _verify_same_type(
        self, index: int, left_role: str, left: Value, right_role: str, right: Value
    ) -> None:
        if left.type is not right.type:
            raise self.error(
                f"{index}-th {left_role} and {index}-th {right_role} have different type: "
                f"'{left.type}' != '{right.type}'"
            )


class ParallelUpdate(Op):
    """An op in the terminator of a parallel loop that writes a part of a shared tensor."""

    @property
    def destination_use(self) -> Use:
        """The operand that is the shared tensor; by default the second."""
        return self.uses[1]


class DeviceMapping(DialectAttribute):
    """Names the processors that run one dimension of a parallel loop."""


class DeviceMask(DialectAttribute):
    """Says which of those processors take part."""
