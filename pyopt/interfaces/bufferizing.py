"""What one-shot-bufferize offers to the models of `pyopt.interfaces.bufferizable`."""

from __future__ import annotations

from pyopt.hints import TYPE_CHECKING, Protocol, Sequence, mypyc_attr
from pyopt.ir import Attribute, BaseMemRefType, Block, Operation, SymbolTables, Type, Value
from pyopt.rewrite import Rewriter

if TYPE_CHECKING:
    from pyopt.interfaces.functions import Function


class Summary:
    """What a function does with its tensor arguments. Arguments and results are indices."""

    def __init__(self, is_assumed: bool = False) -> None:
        self.is_assumed = is_assumed  # the worst, for want of an analysis
        self.read: set[int] = set()
        self.written: set[int] = set()
        self.aliases: dict[int, list[int]] = {}  # for an argument, the results that may share it
        self.returned: dict[int, int] = {}  # for a result, the argument that it always is
        self.twins: list[list[int]] = []  # groups of results that may share a buffer
        self.constants: set[int] = set()  # the results that may be read-only buffers


class Policy(Protocol):
    """What the analysis and the driver go by, among the options of one-shot-bufferize."""

    allow_return_allocs_from_loops: bool
    allow_unknown_ops: bool
    analysis_fuzzer_seed: int
    analysis_heuristic: str
    buffer_alignment: int
    check_parallel_regions: bool
    must_infer_memory_space: bool
    use_encoding_for_memory_space: bool

    def allows(self, dialect: str) -> bool:
        """Whether the ops of `dialect` are to be bufferized."""

    def is_contiguous(self, at_boundary: bool) -> bool:
        """Whether a buffer in a signature, or else one of unknown origin, is taken to be so."""


class Facts(Protocol):
    """What is known about tensors. Until the analysis is over, no two are equivalent."""

    symbols: SymbolTables
    summaries: dict[Function, Summary]
    """Of the functions that have been analyzed. Callees come before their callers."""
    is_analyzed: bool
    """False when every write goes to a copy instead."""
    allows_new_buffers_from_loops: bool

    def is_read(self, value: Value) -> bool:
        """Whether some op reads `value` or a view of it."""

    def is_written(self, value: Value) -> bool:
        """Whether some op writes in place to a buffer that `value` may have."""

    def may_be_constant(self, value: Value) -> bool:
        """Whether `value` may have the buffer of a result that is known to be read-only."""

    def sharing(self, value: Value) -> Sequence[Value]:
        """The values that may share a buffer with `value`, itself included."""

    def are_equivalent(self, left: Value, right: Value) -> bool:
        """Whether two values always have the same buffer."""


class BufferTypes:
    """The types of the buffers that tensors will get."""

    def of(self, value: Value) -> BaseMemRefType:
        """The type for `value`, which is a tensor or already a buffer."""
        raise NotImplementedError

    def assuming(self, argument: Value, type: BaseMemRefType, value: Value) -> BaseMemRefType:
        """The type for `value` if that for a loop's `argument` were `type`."""
        raise NotImplementedError

    def is_pending(self, value: Value) -> bool:
        """Whether the type for `value` waits for the one that is being worked out."""
        raise NotImplementedError

    def any(self, value: Value) -> BaseMemRefType:
        """The type for a tensor about whose buffer nothing is known."""
        raise NotImplementedError

    def at_boundary(self, tensor: Type, function: Operation) -> BaseMemRefType:
        """The type for a tensor in the signature of `function`."""
        raise NotImplementedError

    def default_space(self, tensor: Type, op: Operation) -> Attribute | None:
        """The memory space where nothing else gives one. Fails at `op` if there is none."""
        raise NotImplementedError


@mypyc_attr(allow_interpreted_subclasses=True)
class BufferRewriter(Rewriter):
    """A rewriter that connects tensors and buffers. Ops on tensors that it inserts are bufferized.

    Each `why` ends a sentence such as "copies tensor<4xf32> ...", which `--remarks` shows.
    """

    types: BufferTypes
    alignment: int

    # On tensors

    def copy_operands(self, op: Operation) -> None:
        """Makes the copies that the analysis has found `op` to need."""
        raise NotImplementedError

    def allocate(self, like: Value, why: str, copy: bool = False) -> Value:
        """A tensor with a new buffer, the sizes of `like` and, with `copy`, its contents."""
        raise NotImplementedError

    # From tensors to buffers

    def buffer(self, value: Value) -> Value:
        """The buffer of a tensor. Any other value is returned as it is."""
        raise NotImplementedError

    def cast(self, buffer: Value, type: Type) -> Value:
        """`buffer` as a `type`, which it is known to fit."""
        raise NotImplementedError

    def convert(self, buffer: Value, type: Type) -> Value | None:
        """The contents of `buffer` as a `type`, copied if it may not fit; None if impossible."""
        raise NotImplementedError

    def copy(self, source: Value, target: Value, why: str) -> None:
        raise NotImplementedError

    def retype(self, argument: Value, type: Type) -> None:
        """Makes a block argument a buffer. Its users go on seeing a tensor."""
        raise NotImplementedError

    def bufferize_block(self, block: Block) -> None:
        """Retypes the tensor arguments of `block`, and has branches to it pass buffers."""
        raise NotImplementedError

    def constant_buffer(self, value: Attribute, type: BaseMemRefType, user: Operation) -> Value:
        """A read-only buffer that holds `value`."""
        raise NotImplementedError
