"""How an op on tensors becomes ops on buffers.

A dialect's `bufferize` module registers a model for each of its ops on tensors. A model tells the
analysis what the op would do to the buffers of its operands, and then rewrites the op:

    @bufferizable.on(Scale)
    class ScaleModel(Bufferizable[Scale]):
        def bufferize(self, rw: BufferRewriter) -> Replacement:
            buffer = rw.buffer(self.op.dest)
            rw.insert(ScaleBuffer(buffer, self.op.factor))
            return buffer
"""

from __future__ import annotations

from pyopt.hints import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Final,
    Generic,
    Sequence,
    TypeVar,
    final,
    mypyc_attr,
)
from pyopt.interfaces.concurrency import Concurrent
from pyopt.interfaces.destinations import DestinationStyle
from pyopt.interfaces.loops import Loop
from pyopt.interfaces.regions import RegionBranch
from pyopt.ir import (
    DYNAMIC,
    SYMBOL,
    Attribute,
    BaseMemRefType,
    BaseTensorType,
    Block,
    MemRefType,
    Operation,
    OpTable,
    Region,
    StridedLayoutAttr,
    Type,
    TypeAttr,
    UnrankedMemRefType,
    UnrankedTensorType,
    Use,
    Value,
)
from pyopt.ir.tensors import is_tensor as is_tensor
from pyopt.ir.tensors import tensor_uses as tensor_uses

if TYPE_CHECKING:
    from pyopt.interfaces.bufferizing import BufferRewriter, BufferTypes, Facts
    from pyopt.rewrite import Builder, Replacement

OpT = TypeVar("OpT", bound=Operation)


@mypyc_attr(allow_interpreted_subclasses=True)
class Bufferizable(Generic[OpT]):
    """The model of one op. Only `bufferize` must be overridden.

    By default the op reads all its tensor operands. If it is in destination style it writes its
    inits, whose buffers then hold its results; other results get new buffers. The methods that
    take a use or a value are asked only about tensors.
    """

    allows_branches: ClassVar[bool] = False
    """Whether the op's regions may have several blocks."""

    def __init__(self, op: OpT, facts: Facts) -> None:
        self.op = op
        self.facts = facts
        self.inits: Sequence[Use] = op.init_uses if isinstance(op, DestinationStyle) else ()

    # What the op would do if its operands were not copied

    def reads(self, use: Use) -> bool:
        """Whether the old contents of an operand matter, as they do if only a part is written."""
        return True

    def writes(self, use: Use) -> bool:
        return use in self.inits

    def aliases(self, use: Use) -> Sequence[Value]:
        """The values that may share the buffer of an operand."""
        return (self.op.results[self.inits.index(use)],) if use in self.inits else ()

    def sources(self, value: Value) -> Sequence[Use]:
        """The inverse of `aliases`, for a result or a block argument."""
        return [use for use in tensor_uses(self.op) if value in self.aliases(use)]

    def twins(self) -> Sequence[Sequence[Value]]:
        """Groups of results that may share a buffer even if all their sources are copied."""
        return ()

    def is_whole(self, value: Value) -> bool:
        """Whether `value` is always the entire buffer of one of its sources."""
        return True

    def is_blank(self, value: Value) -> bool:
        """Whether a result that has no sources has undefined contents."""
        return False

    def is_writable(self, value: Value) -> bool:
        """Whether the buffer of a result or a block argument may be overwritten."""
        return value.producer is not None

    def must_be_in_place(self, use: Use) -> bool:
        """Whether an operand may never be copied."""
        return isinstance(use.value.type, UnrankedTensorType)

    def is_elementwise(self, read: Use, write: Use) -> bool:
        """Whether each element of `read` is last read before that of `write` is written."""
        return False

    def repeats(self, region: Region) -> bool:
        """Whether `region` may run more than once each time that the op does."""
        if isinstance(self.op, RegionBranch):
            return leads_to(self.op, region, region)
        return isinstance(self.op, (Loop, Concurrent))

    def is_parallel(self, region: Region) -> bool:
        """Whether those runs may overlap in time."""
        op = self.op
        return isinstance(op, Concurrent) or (isinstance(op, Loop) and op.is_parallel)

    def subset(self) -> Subset | None:
        """For an op that puts one tensor into a part of another: which part."""
        return None

    def verify_input(self) -> None:
        """Raises an error if the op, as it is written, cannot be analyzed."""

    # After the analysis

    def verify_analysis(self) -> None:
        """Raises an error if the op cannot be bufferized with what has been decided."""

    def insert_copies(self, rw: BufferRewriter) -> None:
        """Replaces the operands that cannot be used in place with copies."""
        rw.copy_operands(self.op)

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        """The type that `bufferize` will give the buffer of a result or a block argument."""
        sources = self.sources(value)
        return types.of(sources[0].value) if sources and self.is_whole(value) else types.any(value)

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        """What replaces the op, as in a pattern, with buffers for tensors; None if nothing does.

        Every operand can be written in place by now.
        """
        raise NotImplementedError


bufferizable: Final[OpTable[type[Bufferizable[Any]]]] = OpTable("bufferize")


@final
class Opaque(Bufferizable[Operation]):
    """The model of an op that has none, or is not to be bufferized: it assumes the worst."""

    allows_branches: ClassVar[bool] = True

    def writes(self, use: Use) -> bool:
        return True

    def aliases(self, use: Use) -> Sequence[Value]:
        arguments = [argument for region in self.op.regions for argument in region.arguments]
        return [value for value in (*self.op.results, *arguments) if is_tensor(value)]

    def is_whole(self, value: Value) -> bool:
        return False

    def is_writable(self, value: Value) -> bool:
        return False

    def must_be_in_place(self, use: Use) -> bool:
        return False


@mypyc_attr(allow_interpreted_subclasses=True)
class ViewModel(Bufferizable[OpT]):
    """An op whose result is its first operand seen another way. It touches no element."""

    def reads(self, use: Use) -> bool:
        return False

    def aliases(self, use: Use) -> Sequence[Value]:
        return self.op.results if use.index == 0 else ()


@mypyc_attr(allow_interpreted_subclasses=True)
class YieldModel(Bufferizable[OpT]):
    """A terminator whose operands leave their region. Any copy is made before they get here."""

    def must_be_in_place(self, use: Use) -> bool:
        return True


@mypyc_attr(allow_interpreted_subclasses=True)
class BranchModel(Bufferizable[OpT]):
    """A branch between blocks. The op that holds the blocks rewrites it."""

    def reads(self, use: Use) -> bool:
        return False

    def aliases(self, use: Use) -> Sequence[Value]:
        edges = enumerate(self.op.successors)
        return [
            argument
            for edge, block in edges
            for argument, passed in zip(block.arguments, self.op.successor_uses(edge))
            if passed is use
        ]

    def bufferize(self, rw: BufferRewriter) -> Replacement:
        return None


@mypyc_attr(allow_interpreted_subclasses=True)
class BlocksModel(Bufferizable[OpT]):
    """An op whose region may have several blocks. It must call `rw.bufferize_block` on each."""

    allows_branches: ClassVar[bool] = True

    def sources(self, value: Value) -> Sequence[Use]:
        edges = incoming_edges(value.block)
        return [branch.successor_uses(edge)[value.index] for branch, edge in edges]

    def is_writable(self, value: Value) -> bool:
        return True

    def buffer_type(self, value: Value, types: BufferTypes) -> BaseMemRefType:
        passed = [use.value for use in self.sources(value) if not types.is_pending(use.value)]
        if not passed:
            raise self.op.error("could not infer buffer type of block argument")
        common = common_type([types.of(tensor) for tensor in passed])
        if common is None:
            raise self.op.error(
                "incoming operands of block argument have inconsistent memory spaces"
            )
        return common


@mypyc_attr(allow_interpreted_subclasses=True)
class Subset:
    """The part of the operand `dest` that an op overwrites with the operand `source`."""

    def __init__(self, source: Use, dest: Use) -> None:
        self.source = source
        self.dest = dest

    def is_same(self, value: Value) -> bool:
        """Whether `value` is this very part of the destination."""
        raise NotImplementedError

    def needed_values(self) -> Sequence[Value]:
        """The operands of what `extract` builds."""
        raise NotImplementedError

    def extract(self, b: Builder) -> Value | None:
        """This part of the destination as a tensor, if it can be had."""
        raise NotImplementedError


def declares_tensor(op: Operation) -> bool:
    """Whether `op` is a symbol whose attribute "type" is a tensor type."""
    type = op.attr("type") if op.has_trait(SYMBOL) else None
    return isinstance(type, TypeAttr) and isinstance(type.value, BaseTensorType)


def incoming_edges(block: Block) -> list[tuple[Operation, int]]:
    """Each branch to `block`, the latest first, with the index of that successor."""
    return [
        (branch, edge)
        for branch in dict.fromkeys(reversed(block.branches))
        for edge, successor in enumerate(branch.successors)
        if successor is block
    ]


def leads_to(op: RegionBranch, source: Region, target: Region) -> bool:
    """Whether control can get from the end of `source` to `target` without leaving `op`."""
    reached = [region for region in op.targets(source) if region is not None]
    for region in reached:
        reached += [new for new in op.targets(region) if new is not None and new not in reached]
    return target in reached


def contiguous_buffer(type: Type, space: Attribute | None) -> BaseMemRefType:
    """The type of a buffer that is shaped like `type` and has the identity layout."""
    if not type.has_rank:
        return UnrankedMemRefType(type.element_type, space)
    return MemRefType(type.shape, type.element_type, None, space)


def strided_buffer(type: Type, space: Attribute | None) -> BaseMemRefType:
    """The type of a buffer that is shaped like `type` and may have any strides and offset."""
    if not type.has_rank:
        return UnrankedMemRefType(type.element_type, space)
    layout = StridedLayoutAttr([DYNAMIC] * type.rank, DYNAMIC)
    return MemRefType(type.shape, type.element_type, layout, space)


def common_type(types: Sequence[BaseMemRefType]) -> BaseMemRefType | None:
    """A type that buffers of all these types can be cast to; None if their spaces differ."""
    first = types[0]
    if any(type.memory_space is not first.memory_space for type in types):
        return None
    is_uniform = all(type is first for type in types)
    return first if is_uniform else strided_buffer(first, first.memory_space)
