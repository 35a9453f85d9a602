"""Steps that run the steps in their regions."""

from __future__ import annotations

from pyopt.define import attribute, flag, optional, region, regions, results, variadic
from pyopt.dialects.transform.base import Step, consumers_of
from pyopt.dialects.transform.ops.sequences import failure_mode
from pyopt.dialects.transform.types import any_handle, op_handle, same_family
from pyopt.hints import Sequence
from pyopt.ir import FREE, ISOLATED, Region, Use, Value


class Nest(Step):
    """A step whose operands become the arguments of its first region."""

    changes_payload = False

    def consumed_uses(self) -> Sequence[Use]:
        blocks = self.regions[0].blocks if self.regions else []
        arguments = blocks[0].arguments if blocks else []
        return [use for use, argument in zip(self.uses, arguments) if consumers_of(argument)]


class Outermost(Nest):
    """A nest that, given no operand, works on the whole payload."""

    def verify(self) -> None:
        if not self.regions:
            raise self.error("expects at least one region")
        arguments = self.regions[0].arguments
        if not arguments:
            raise self.error("expects the entry block to have at least one argument")
        if not op_handle.accepts(arguments[0].type):
            raise self.error(
                "expects the first entry block argument to be of type implementing "
                "TransformHandleTypeInterface"
            )
        if self.uses and arguments[0].type is not self.operand_types[0]:
            raise self.error(
                "expects the type of the block argument to match the type of the operand"
            )
        for argument in arguments[1:]:
            if not any_handle.accepts(argument.type):
                raise self.error(
                    "expects trailing entry block arguments to be of type implementing "
                    "TransformHandleTypeInterface, TransformValueHandleTypeInterface or "
                    "TransformParamTypeInterface"
                ).note(f"argument #{argument.index} does not")
        outer = self.enclosing(Outermost)
        if outer is not None and len(self.uses) != len(arguments):
            error = self.error("expects operands to be provided for a nested op")
            raise error.note("nested in another possible top-level op", outer.location)


class SequenceOp(Outermost, name="transform.sequence"):
    """Runs steps in turn."""

    failure_propagation_mode: str = attribute(failure_mode)
    root: Value | None = optional(op_handle)
    extra_bindings: Sequence[Value] = variadic(any_handle, default=())
    outputs: Sequence[Value] = results(op_handle, name="results")
    body: Region = region(blocks=1)
    syntax = """custom<bindings>($root, type($root), $extra_bindings, type($extra_bindings))
        (`->` type($outputs)^)? `failures` `(` $failure_propagation_mode `)`
        attr-dict-with-keyword $body"""
    implicit_terminator = "transform.yield"
    default_dialect = "transform"

    @property
    def is_matcher(self) -> bool:
        return True

    def verify(self) -> None:
        if self.root is None and self.extra_bindings:
            raise self.error("does not expect extra operands when used as top-level")
        for argument in self.body.arguments:
            self._verify_consumed_once(argument, f"block argument #{argument.index}", self)
        for op in self.body.entry.ops_without_terminator:
            if not isinstance(op, Step):
                error = self.error("expected children ops to implement TransformOpInterface")
                raise error.note("op without interface", op.location)
            for handle in op.results:
                self._verify_consumed_once(handle, f"result #{handle.index}", op)
        last = self.body.entry.last
        if last is None or last.name != "transform.yield":
            raise self.error("expects to have a terminator in the body")
        if last.operand_types != self.types:
            raise self.error(
                "expects the types of the terminator operands to match the types of the result"
            ).note("terminator", last.location)

    def _verify_consumed_once(self, handle: Value, name: str, owner: Step) -> None:
        consumers = consumers_of(handle)
        if len(consumers) > 1:
            complain = owner.error if owner is self else owner.plain_error
            error = complain(f"{name} has more than one potential consumer")
            for use in consumers[:2]:
                error.note(f"used here as operand #{use.index}", use.op.location)
            raise error


class Alternatives(Outermost, name="transform.alternatives", traits=ISOLATED):
    """Tries its regions in turn, each on a copy of the scope, and keeps the first that succeeds."""

    scope: Value | None = optional(op_handle, effects=FREE)
    outputs: Sequence[Value] = results(op_handle, name="results")
    alternatives: Sequence[Region] = regions(blocks=1)
    syntax = """($scope^ `:` type($scope))? (`->` type($outputs)^)? attr-dict-with-keyword
        $alternatives"""
    implicit_terminator = "transform.yield"
    changes_payload = True

    def consumed_uses(self) -> Sequence[Use]:
        return self.uses

    def verify(self) -> None:
        for alternative in self.alternatives:
            last = alternative.entry.last
            if last is not None and last.operand_types != self.types:
                raise self.error(
                    "expects terminator operands to have the same type as results of the operation"
                ).note("terminator", last.location)


class Foreach(Nest, name="transform.foreach"):
    """Runs its region for each item of its handles, and gathers what that yields."""

    targets: Sequence[Value] = variadic(any_handle)
    with_zip_shortest: bool = flag()
    outputs: Sequence[Value] = results(any_handle, name="results")
    body: Region = region(blocks=1)
    syntax = """$targets oilist(`with_zip_shortest` $with_zip_shortest) `:` type($targets)
        (`->` type($outputs)^)? $body attr-dict"""
    implicit_terminator = "transform.yield"

    def verify(self) -> None:
        taken = self.body.entry.argument_types
        if len(taken) != len(self.uses):
            raise self.error("expects the same number of targets as the body has block arguments")
        if taken != self.operand_types:
            raise self.error(
                "expects co-indexed targets and the body's block arguments to have the same "
                "op/value/param type"
            )
        last = self.body.entry.last
        yielded = last.operand_types if last else []
        if len(yielded) != len(self.results):
            raise self.error(
                "expects the same number of results as the yield terminator has operands"
            )
        if not all(map(same_family, yielded, self.types)):
            raise self.error(
                "expects co-indexed results and yield operands to have the same op/value/param type"
            )
