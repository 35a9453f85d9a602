"""The structured form that most linalg ops share, and `linalg.generic`, which spells it out."""

from __future__ import annotations

from pyopt.define import Op, attribute, attrs, optional_attribute, region, result, results, variadic
from pyopt.define.enums import Enum
from pyopt.define.types import any_shaped, any_type, index, ranked_tensor
from pyopt.dialects.linalg import indexing
from pyopt.dialects.linalg.sizes import loop_sizes, result_sizes
from pyopt.hints import TYPE_CHECKING, Sequence
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.mixed import Mixed
from pyopt.interfaces.shapes import ReifiesShapes
from pyopt.ir import (
    PURE,
    READ,
    RECURSIVE_EFFECTS,
    RECURSIVELY_SPECULATABLE,
    RETURN_LIKE,
    TERMINATOR,
    WRITE,
    AffineMap,
    Attribute,
    Block,
    Effect,
    MemRefType,
    Operation,
    Region,
    TensorType,
    Type,
    Use,
    Value,
    declare_dialect,
)
from pyopt.ir.purity import pure
from pyopt.ir.signature import per_signature

if TYPE_CHECKING:
    from pyopt.rewrite import Builder

PARALLEL = "parallel"
REDUCTION = "reduction"
MEMOIZED_MAPS = "linalg.memoized_indexing_maps"
"""The attribute in which the generic form of some named ops shows their indexing maps."""

ITERATOR_TYPE = Enum("::mlir::utils::IteratorType", "parallel reduction").as_attribute(
    "linalg.iterator_type", "Iterator type"
)


def iterators_of(init_map: AffineMap) -> list[str]:
    """The loops that index an init are parallel, and the others reduce into it."""
    return [PARALLEL if init_map.uses_dim(loop) else REDUCTION for loop in range(init_map.num_dims)]


class Structured(
    DestinationStyle, ReifiesShapes, traits=RECURSIVE_EFFECTS | RECURSIVELY_SPECULATABLE
):
    """A perfect loop nest around a scalar body.

    The operands are inputs and then inits. Each has a map in `maps`, from the loop indices to the
    element that an iteration visits, and an argument of `body`, which receives that element. The
    body yields a new element for each init. The loops' ranges follow from the operands' shapes.
    """

    init_field = "outputs"
    implicit_terminator = "linalg.yield"

    @property
    def maps(self) -> Sequence[AffineMap]:
        raise NotImplementedError

    @property
    def iterators(self) -> Sequence[str]:
        """PARALLEL or REDUCTION for each loop."""
        return iterators_of(self.maps[-1])

    @property
    def body(self) -> Block:
        return self.regions[0].entry

    # Operands

    @property
    def num_inputs(self) -> int:
        return len(self.uses) - len(self.init_uses)

    @property
    def input_uses(self) -> Sequence[Use]:
        return self.uses[: self.num_inputs]

    def map_of(self, use: Use) -> AffineMap:
        return self.maps[use.index]

    def argument_of(self, use: Use) -> Value:
        return self.body.arguments[use.index]

    def reads(self, use: Use) -> bool:
        """Whether the body uses the elements of an operand."""
        return self.regions[0].arguments[use.index].is_used

    def needs_contents(self, use: Use) -> bool:
        """Whether it reads an operand, or leaves a part of an init as it is."""
        return self.reads(use) or use.index in self._partial_inits()

    @per_signature
    def _partial_inits(self) -> list[int]:
        inits = self.init_uses
        return [use.index for use in inits if not indexing.covers(self.map_of(use), use.value.type)]

    @property
    def yielded(self) -> list[Value]:
        return self.body.terminator.operands

    # Loops

    @property
    def num_loops(self) -> int:
        return len(self.iterators)

    @property
    def is_parallel(self) -> bool:
        return REDUCTION not in self.iterators

    @property
    def loop_sources(self) -> list[tuple[int, int]]:
        """For each loop, the operand and the dimension of it that give its range."""
        return indexing.loop_sources(self.maps)

    @property
    def static_loop_sizes(self) -> list[int]:
        """The trip count of each loop, or DYNAMIC."""
        return [self.uses[operand].value.type.shape[dim] for operand, dim in self.loop_sources]

    @property
    def index_ops(self) -> list[Index]:
        return [op for op in self.body.ops if isinstance(op, Index)]

    # Hooks

    def add_body(self) -> Block:
        """Adds an empty body, with an argument for each operand."""
        return self.regions[0].add_block(map(indexing.scalar_type, self.operand_types))

    def after_construction(self) -> None:
        self.add_body()

    def infer_types(self) -> list[Type]:
        return [init.type for init in self.init_values if isinstance(init.type, TensorType)]

    def reify_shapes(self, b: Builder) -> Sequence[Sequence[Mixed]]:
        return result_sizes(b, self, loop_sizes(b, self))

    def is_speculatable(self) -> bool:
        return self.is_on_tensors

    def effects(self) -> list[Effect]:
        buffers = [use for use in self.uses if isinstance(use.value.type, MemRefType)]
        if not buffers:
            return []
        effects, num_inputs = [], self.num_inputs
        for use in buffers:
            if use.index < num_inputs or self.reads(use):
                effects.append(Effect(READ, use.value))
            if use.index >= num_inputs:
                effects.append(Effect(WRITE, use.value))
        return effects

    @pure
    def verify_regions(self) -> None:
        types = self.operand_types
        if types and not indexing.has_one_kind_of_array(types):
            raise self.error("expected to have pure tensor or buffer semantics")
        problem = indexing.indexing_problem(self.maps, types, self.num_loops)
        if problem:
            raise self.error(problem)
        if not self.regions[0].has_one_block:
            raise self.error("expects to have 1 region with 1 block")
        arguments = self.body.arguments
        if len(arguments) != len(types):
            raise self.error(
                "expected as many non-induction variable region arguments as the number of "
                "input/output operands"
            )
        for argument, type in zip(arguments, map(indexing.scalar_type, types)):
            if argument.type is not type:
                raise self.error(
                    f"expected type of bb argument #{argument.index} ('{argument.type}') to match "
                    f"element or self type of the corresponding operand ('{type}')"
                )


class Generic(Structured, name="linalg.generic"):
    """A structured op with any maps, iterators and body. It is constructed with an empty body."""

    inputs: Sequence[Value] = variadic(any_type)
    outputs: Sequence[Value] = variadic(any_shaped)
    indexing_maps: Sequence[AffineMap] = attribute(attrs.affine_map_array)
    iterator_types: Sequence[str] = attribute(
        attrs.array_of(ITERATOR_TYPE, "Iterator type should be an enum.")
    )
    doc: str | None = optional_attribute(attrs.string)
    library_call: str | None = optional_attribute(attrs.string)
    result_tensors: Sequence[Value] = results(ranked_tensor)
    region: Region = region()

    @property
    def maps(self) -> Sequence[AffineMap]:
        return self.indexing_maps

    @property
    def iterators(self) -> Sequence[str]:
        return self.iterator_types

    def argument_names(self, region: Region) -> Sequence[str]:
        return ["in"] * len(self.inputs) + ["out"] * len(self.outputs)


class Yield(Op, name="linalg.yield", traits=PURE | TERMINATOR | RETURN_LIKE):
    """Ends the body of a structured op with an element for each init."""

    values: Sequence[Value] = variadic(any_type, default=())

    def verify(self) -> None:
        parent = self.parent_op
        if parent is None or len(parent.regions) != 1:
            raise self.error("expected single non-empty parent region")
        if not isinstance(parent, Structured):
            raise self.error("expected parent op with LinalgOp interface")
        inits = parent.init_uses
        if len(self.uses) != len(inits):
            raise self.error(
                f"expected number of yield values ({len(self.uses)}) to match the number of "
                f"inits / outs operands of the enclosing LinalgOp ({len(inits)})"
            )
        for use, init in zip(self.uses, inits):
            type = indexing.scalar_type(init.value.type)
            if use.value.type is not type:
                raise self.error(
                    f"type of yield operand {use.index + 1} ('{use.value.type}') doesn't match the "
                    f"element type of the enclosing linalg.generic op ('{type}')"
                )


class Index(Op, name="linalg.index", traits=PURE):
    """The index of loop `dim` of the structured op around it."""

    dim: int = attribute(attrs.at_least(attrs.i64, 0))
    result: Value = result(index)
    syntax = "$dim attr-dict `:` type($result)"

    def verify(self) -> None:
        parent = self.parent_op
        if not isinstance(parent, Structured):
            raise self.error("expected parent op with LinalgOp interface")
        if self.dim >= parent.num_loops:
            raise self.error(
                f"expected dim ({self.dim}) to be lower than the number of loops "
                f"({parent.num_loops}) of the enclosing LinalgOp"
            )


def _verify_op_attribute(op: Operation, name: str, value: Attribute) -> None:
    if name != MEMOIZED_MAPS:
        raise op.plain_error(f"attribute '\"{name}\"' not supported by the linalg dialect")


declare_dialect("linalg").verify_op_attribute = _verify_op_attribute
